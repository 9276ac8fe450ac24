"""Coordinated Attacks (GURPS Powers p. 165): Overwhelm, Wound, and launching a friend."""

from typing import Literal

from msgspec import Struct

from onmark.core.table import QUIET, Table
from onmark.core.text import counted, figure, fold, listed
from onmark.gurps import (
    aftermath,
    assault,
    attack,
    defence,
    knockback,
    landing,
    locations,
    maneuvers,
    scores,
    to_hit,
    wounds,
)
from onmark.gurps.aftermath import BY_THE_RULES, Harm, Ruled
from onmark.gurps.body import Location
from onmark.gurps.defence import Slips
from onmark.gurps.fighter import Fighter
from onmark.gurps.injury import Hit
from onmark.gurps.landing import Landed
from onmark.gurps.rolls import succeeds
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.gurps.weapon import Weapon

RULE = "Powers p. 165"
Mode = Literal["overwhelm", "wound", "launch"]


class Team(Struct):
    """A coordinated attack, as declared."""

    mode: Mode
    target: Fighter
    declared: list[Strike]  # in the order named, with any who opt out
    opted_out: list[Strike] = []
    jump: bool = False
    vertical: bool = False
    ruled: Ruled = BY_THE_RULES
    distance: float | None = None  # if the referee fixes it

    @property
    def size(self) -> int:
        return len(self.declared) + self.jump

    @property
    def strikes(self) -> list[Strike]:
        return [strike for strike in self.declared if not any(strike is alone for alone in self.opted_out)]

    @property
    def fighters(self) -> list[Fighter]:
        return [strike.attacker for strike in self.declared] + [self.target] * self.jump


def penalty(fighter: Fighter, size: int) -> tuple[str, int]:
    label = f"{size} attackers" + (", with Enhanced Time Sense" if fighter.ets else "")
    return label, -(2 if fighter.ets else 3) * (size - 1)


def shared_bonus(weapons: list[Weapon]) -> tuple[str, int]:
    for field, bonus in (("power", 2), ("source", 1), ("focus", 1)):
        kinds = {fold(getattr(weapon, field)) for weapon in weapons}
        if len(kinds) == 1 and "" not in kinds and len(weapons) > 1:
            return f"same {field}", bonus
    return "", 0


def overwhelm_penalties(target: Fighter, hits: int) -> tuple[int, int]:
    """To active defences, and to resistance rolls."""
    others = max(0, hits - 1)
    return (-others, -(others // 2)) if target.ets else (-2 * others, -others)


def instruct(state: State, table: Table, leader: Fighter, signals: bool) -> None:
    if not maneuvers.take(state, table, leader, "concentrate"):
        return
    leader.signalled = leader.signalled + 1 if signals else 0
    if 0 < leader.signalled < state.options.signal_turns:
        leader.concentrating = leader.signalled
        table.ruling(
            "hand signals take signal_turns={turns}, with the roll on the last", turns=state.options.signal_turns
        )
        table.tell(
            "{who} signals[: turn {done} of {turns}].",
            who=leader,
            done=leader.signalled,
            turns=state.options.signal_turns,
        )
        return
    leader.signalled = leader.concentrating = 0
    success = table.result["success"] = table.check(leader, "leadership", scores.leadership(table, leader), succeeds)
    if success and leader.side not in state.instructed:
        state.instructed.append(leader.side)
        table.ruling("a success is good for one Coordinated Attack by that side")
    table.tell("{who} gets the plan across." if success else "{who} fails to get the plan across.", who=leader)


def begin(state: State, table: Table, team: Team, action: str = "attack", variant: str = "") -> bool:
    """All that comes before the attack rolls. False if the attack does not go off."""
    _check_ready(state, table, team)
    if not _spend_turns(state, table, team, action, variant):
        return False
    _line_up(table, team)
    return True


def _check_ready(state: State, table: Table, team: Team) -> None:
    fighters = team.fighters
    if state.options.campaign == "realistic":
        _check_communication(state, table, fighters)
    for fighter in fighters:
        maneuvers.check_able(state, table, fighter)
    late = [fighter for fighter in fighters if fighter.name != state.up and not fighter.waiting]
    if late and state.round and not state.supposing:
        names = listed([fighter.name for fighter in late])
        table.forbid(f"every attacker but the one whose turn it is must be on Wait, unlike {names}; see prepare")
    for strike in team.declared:
        attack.wield(state, table, strike.attacker, strike.weapon)
    defence.check_declared(table, team.declared)


def _check_communication(state: State, table: Table, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if fighter.mute:
            table.forbid(f"{fighter.name} cannot communicate at all, and so cannot coordinate in a realistic campaign")
    if not (state.supposing or any(fighter.side in state.instructed for fighter in fighters)):
        table.forbid("in a realistic campaign the leader must first spend a turn on instruct, and succeed")


def _spend_turns(state: State, table: Table, team: Team, action: str, variant: str) -> bool:
    """False if the one whose turn it is hesitates: then the others are still on Wait."""
    for fighter in sorted(team.fighters, key=lambda one: one.waiting is not None):
        if not maneuvers.take(
            state, table, fighter, *((action, variant) if fighter is not team.target else ("attack", ""))
        ):
            table.result["acted"] = False
            table.tell("The attack does not go off.")
            return False
        if fighter.waiting or fighter is team.target:
            fighter.attacks_left = 0  # the attack uses up the Wait
    return True


def can_all_hit(team: Team) -> bool:
    bonus = shared_bonus([strike.weapon for strike in team.declared])[1]
    return all(to_hit.needed(QUIET, one) + penalty(one.attacker, team.size)[1] + bonus >= 3 for one in team.strikes)


def _line_up(table: Table, team: Team) -> None:
    """Give each attacker the team's penalty and bonus."""
    label, bonus = shared_bonus([strike.weapon for strike in team.declared])
    for strike in team.strikes:
        strike.terms, strike.teamed = (*strike.terms, penalty(strike.attacker, team.size), (label, bonus)), True
    for strike in team.declared:
        to_hit.check_possible(table, strike)
    if bonus == 2 and all(strike.weapon.source for strike in team.declared):
        table.ruling("only the better bonus applies: +2 for one power, not +1 more for one source")
    if team.opted_out:
        who = [strike.attacker for strike in team.opted_out]
        table.ruling(
            "{who} opted out, to attack alone afterwards; the rest keep the penalty and bonus as declared", who=who
        )


def resolve(state: State, table: Table, team: Team) -> None:
    """All attack rolls, then all defences, then all damage, and only then the effects."""
    strikes, target = team.strikes, team.target
    side = next((fighter.side for fighter in team.fighters if fighter.side in state.instructed), None)
    if side is not None:
        state.instructed.remove(side)
    if table.explaining:
        verb = {"overwhelm": "try to overwhelm", "wound": "strike as one at", "launch": "launch"}[team.mode]
        if len(strikes) == 1:
            verb = {"overwhelm": "tries to overwhelm", "wound": "strikes at", "launch": "launches"}[team.mode]
        table.tell("{who} {verb} {target}.", who=[strike.attacker for strike in strikes], verb=verb, target=target)
    for strike in strikes:
        to_hit.roll(table, strike)
    jumped = team.jump and _jumps(table, team)
    resisting = _overwhelm(table, team) if team.mode == "overwhelm" else 0
    slips = _defend_all(table, strikes)
    landed = [landing.land(state, table, strike, resisting) for strike in strikes if strike.hits]
    harm = Harm(willing=team.mode == "launch")
    if team.mode == "overwhelm":
        for one in landed:
            aftermath.separately(table, target, one, harm)
    elif landed:
        _as_one(state, table, team, landed, harm)
    leap = jump_yards(target, team.vertical) if jumped else 0.0
    yards = aftermath.conclude(state, table, target, landed, harm, slips, team.ruled)
    if team.mode == "launch":
        _fly(table, team, yards, leap)
    for strike in strikes:
        attack.wrap_up(state, table, strike)
    for strike in team.opted_out:
        attack.resolve(state, table, strike)
    for strike in team.declared:
        assault.end(state, table, strike.attacker, strike.weapon)
    if team.jump:
        maneuvers.finish(state, table, target)


def _defend_all(table: Table, strikes: list[Strike]) -> Slips:
    slips = Slips()
    for strike in strikes:
        if strike.hits:
            defence.defend(table, strike, slips)
    if slips.falls:
        table.ruling("a fall in the middle does not worsen later defences against the same attack")
    for strike in strikes:
        if not strike.hits:
            attack.tell_miss(table, strike)
    return slips


def _overwhelm(table: Table, team: Team) -> int:
    """Put the penalty on every defence, and give the one for resistance rolls."""
    hits = sum(strike.hits > 0 and not strike.near_miss for strike in team.strikes)
    defending, resisting = overwhelm_penalties(team.target, hits)
    for strike in team.strikes:
        strike.guards = (*strike.guards, ("overwhelmed", defending))
    if any(strike.near_miss for strike in team.strikes):
        table.ruling("a near miss strikes the torso, but its roll failed, so it adds nothing to the penalty")
    if hits > 1:
        halved = ", halved for Enhanced Time Sense" if team.target.ets else ""
        wording = "{hits} attack rolls succeed: {defending:+} to defend and {resisting:+} to resist{halved}."
        table.explain(RULE, wording, hits=hits, defending=defending, resisting=resisting, halved=halved)
        table.ruling("hits are counted before defences; a critical counts, and a burst counts once")
    return resisting


def pooled_push(state: State, hit: Hit) -> int:
    """What one hit adds to a Wound attack's knockback."""
    damage = hit.blow.damage
    push = hit.basic if state.options.knockback_pool == "all" and not damage.no_knockback else hit.push
    return push * (2 if damage.double_knockback else 1)


def pooled_tenths(hit: Hit) -> int:
    """What one hit adds to the one wound, in tenths of a HP, so that blunt trauma is added before it is rounded."""
    return 0 if hit.blow.damage.type == "fat" else 10 * hit.injury + hit.bruise


def wound_location(team: Team, on_target: bool) -> Location:
    """Where they all aimed, unless every hit was a near miss that struck the torso."""
    aimed_at = team.strikes[0].aimed_at
    return aimed_at if aimed_at is not None and on_target else locations.torso(team.target)


def _as_one(state: State, table: Table, team: Team, landed: list[Landed], harm: Harm) -> None:
    target, hits = team.target, [hit for one in landed for hit in one.hits]
    harm.fatigue = sum(hit.injury for hit in hits if hit.blow.damage.type == "fat")
    major = any(hit.blow.critical.major and hit.through for hit in hits)
    location = wound_location(team, any(not one.strike.near_miss for one in landed))
    wound = wounds.wound_of(target, location, sum(map(pooled_tenths, hits)) // 10, major)
    for hit in hits:
        wound.toll |= aftermath.side_effects(hit)
        wound.double_shock = wound.double_shock or aftermath.doubles_shock(target, hit)
    push = sum(pooled_push(state, hit) for hit in hits)
    yards = push // knockback.points_a_yard(target)
    harm.wounds, harm.shoves = [wound], [yards] if yards else []
    if table.explaining:
        _explain_pool(state, table, team, landed, harm, push)


def _explain_pool(state: State, table: Table, team: Team, landed: list[Landed], harm: Harm, push: int) -> None:
    target, wound, hits = team.target, harm.wounds[0], [hit for one in landed for hit in one.hits]
    for one in landed:
        if one.resisted:
            table.tell(
                "{target} resists {who}'s {weapon}.",
                target=target,
                who=one.strike.attacker,
                weapon=one.strike.weapon.name,
            )
    bruise = sum(hit.bruise for hit in hits)
    parts = [str(hit.injury) for hit in hits if pooled_tenths(hit) and hit.injury]
    parts += [f"{bruise // 10} of blunt trauma"] if bruise else []
    if len(parts) > 1 or bruise:
        table.explain(
            RULE, "One wound: {parts} = {injury}.", parts=" + ".join(parts), injury=wound.uncapped or wound.injury
        )
    if len({hit.blow.damage.type == "cr" for hit in hits if hit.bruise}) > 1:
        table.ruling("mixed blunt trauma is (2 x crushing + the rest) / 10")
    if wound.uncapped > wound.injury:
        table.ruling("a limb's cap applies once, to the sum")
    if any(pooled_push(state, hit) != hit.basic or not hit.push for hit in hits):
        table.ruling(
            "knockback pools damage by knockback_pool={pool}; dkb counts double, nkb not at all",
            pool=state.options.knockback_pool,
        )
    facts = {"push": push, "each": knockback.points_a_yard(target), "yards": sum(harm.shoves)}
    table.explain(RULE, "Knockback: {push} damage in all, at {each} a yard, is {yards:yard}.", **facts)
    wording = "{who} hit {target}" if len(landed) > 1 else "{who} hits {target}"
    wording += " in the {place}" * (wound.location is not locations.torso(target))
    wording += "[ for one wound of {lost}]" if wound.injury else "" if harm.fatigue or not hits else " without harm"
    wording += "[ for {tired} FP]" * bool(harm.fatigue)
    who = [one.strike.attacker for one in landed]
    table.tell(wording + ".", who=who, target=target, place=wound.location.name, lost=wound.injury, tired=harm.fatigue)


def jump_needed(table: Table, team: Team) -> int:
    friend = team.target
    skill = table.score("DX", friend.dx) if friend.jumping is None else table.score("Jumping", friend.jumping)
    return skill + scores.hindrance(table, friend) + table.mod(*penalty(friend, team.size))


def _jumps(table: Table, team: Team) -> bool:
    return table.check(team.target, "jump", jump_needed(table, team), succeeds)


def jump_yards(fighter: Fighter, vertical: bool) -> float:
    """The standing jump (B352), not halved for haste."""
    move = max(fighter.move, (fighter.jumping or 0) // 2)
    inches = 6 * move - 10 if vertical else 12 * (2 * move - 3)
    return float(max(0, inches) * 2**fighter.super_jump * (5 - fighter.encumbrance) / (5 * 36))


def distance(yards: int, vertical: bool, leap: float) -> float:
    """With no knockback there is no launch, and no jump."""
    found = (yards / 2 if vertical else yards) + leap if yards else 0
    return int(found) if found == int(found) else found


def _fly(table: Table, team: Team, yards: int, leap: float) -> None:
    flown = distance(yards, team.vertical, leap)
    table.ruling("a friend who is launched does not defend, is hurt as usual, and makes no roll to stay standing")
    if yards:
        working = (
            f"{yards} of knockback"
            + ", halved" * team.vertical
            + f", and a standing jump of {figure(leap)}" * bool(leap)
        )
        table.explain(RULE, "Distance: {working}, is {flown:yard}.", working=working, flown=flown)
    if team.distance is not None:
        table.confide("The referee makes the distance {now} (by the rules, {was}).", now=team.distance, was=flown)
        flown = team.distance
    table.result["distance"] = flown
    wording = (
        "{who} flies {yards}" + " straight up" * team.vertical + "." if flown else "{who} does not leave the ground."
    )
    table.tell(wording, who=team.target, yards=counted(flown, "yard"))
