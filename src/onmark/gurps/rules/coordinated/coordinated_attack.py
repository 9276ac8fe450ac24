"""Coordinated Attacks (GURPS Powers p. 165): Overwhelm, Wound, and launching a friend."""

from onmark.core.table import QUIET, Table
from onmark.core.text import listed
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.attack import apply, attack_maneuver, damage_roll, defence, path, to_hit
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated import launch, pooled_wound
from onmark.gurps.rules.coordinated.team import RULE, Team, overwhelm_penalties, shared_bonus, team_penalty
from onmark.gurps.rules.turn import maneuvers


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
        path.wield(state, table, strike.attacker, strike.weapon)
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
    return all(
        to_hit.needed(QUIET, one) + team_penalty(one.attacker, team.size)[1] + bonus >= 3 for one in team.strikes
    )


def _line_up(table: Table, team: Team) -> None:
    """Give each attacker the team's penalty and bonus."""
    label, bonus = shared_bonus([strike.weapon for strike in team.declared])
    for strike in team.strikes:
        strike.terms, strike.teamed = (*strike.terms, team_penalty(strike.attacker, team.size), (label, bonus)), True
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
    jumped = team.jump and launch.jumps(table, team)
    resisting = _overwhelm(table, team) if team.mode == "overwhelm" else 0
    slips = _defend_all(table, strikes)
    landed = [damage_roll.land(state, table, strike, resisting) for strike in strikes if strike.hits]
    harm = Outcome(willing=team.mode == "launch")
    if team.mode == "overwhelm":
        for one in landed:
            apply.separately(table, target, one, harm)
    elif landed:
        pooled_wound.as_one(state, table, team, landed, harm)
    leap = launch.jump_yards(target, team.vertical) if jumped else 0.0
    yards = apply.conclude(state, table, target, landed, harm, slips, team.ruled)
    if team.mode == "launch":
        launch.fly(table, team, yards, leap)
    for strike in strikes:
        path.wrap_up(state, table, strike)
    for strike in team.opted_out:
        path.resolve(state, table, strike)
    for strike in team.declared:
        attack_maneuver.end(state, table, strike.attacker, strike.weapon)
    if team.jump:
        maneuvers.finish(state, table, target)


def _defend_all(table: Table, strikes: list[Attack]) -> Botches:
    slips = Botches()
    for strike in strikes:
        if strike.hits:
            defence.defend(table, strike, slips)
    if slips.falls:
        table.ruling("a fall in the middle does not worsen later defences against the same attack")
    for strike in strikes:
        if not strike.hits:
            path.tell_miss(table, strike)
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
