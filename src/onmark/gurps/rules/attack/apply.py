"""The end of an attack for its target, once every roll to hit, defend and damage is in: knockback, then the wounds."""

from collections.abc import Sequence

from msgspec import Struct

from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.gurps.model import conditions
from onmark.gurps.model.attack import BY_THE_RULES, RuledResults
from onmark.gurps.model.body import LIMBS
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import afflictions, fumbles, narration
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.options import effort
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.injury import berserk, fatigue, knockback, wounds
from onmark.gurps.rules.injury.consequences import FAILED_ROLL, MAJOR_WOUND, NOTHING, Consequences
from onmark.gurps.rules.injury.critical_tables import ORDINARY
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.injury.wounds import Wound
from onmark.gurps.rules.lasting import aftermath
from onmark.gurps.rules.on_map.things import StandIn

_NO_BOTCHES = Botches()
_UNHARMED = {"injury": 0, "knockback": 0, "hit": False, "major_wound": False, "stunned": False}


class Outcome(Struct, gc=False):
    """What the attacks on one target have come to, ready to be suffered."""

    landed: list[LandedAttack] = []
    wounds: list[Wound] = []
    knockback: list[int] = []  # in yards; each calls for its own roll to stay standing
    fatigue: int = 0
    consequences: Consequences = NOTHING  # besides those of the wounds and afflictions
    willing: bool = False  # he is being launched, and makes no roll to stay standing

    @property
    def yards(self) -> int:
        return sum(self.knockback)


def separately(table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
    """Each hit is a wound of its own, with its own knockback and blunt trauma."""
    outcome = Outcome()
    for one in landed:
        add(table, target, outcome, one)
    return outcome


def add(table: Table, target: Fighter, outcome: Outcome, landed: LandedAttack) -> None:
    """One more attack's hits, each as a wound of its own."""
    injury = tiring = 0
    for hit in landed.hits:
        if hit.damage.type == "fat":
            tiring += hit.injury
            continue
        wound = wounds.wound_from(target, hit)
        outcome.wounds.append(wound)
        injury += wound.injury
        if not hit.push or type(target) is StandIn:
            continue
        doubled = hit.damage.double_knockback and landed.attack.doubles_push
        if yards := knockback.yards_for(target, 2 * hit.push) if doubled else knockback.yards_from(target, hit):
            outcome.knockback.append(yards)
            narration.explain_knockback(table, target, hit, yards, doubled)
    outcome.landed.append(landed)
    outcome.fatigue += tiring
    if table.explaining:
        narration.tell_hit(table, landed, injury, tiring)


def conclude(
    state: State,
    table: Table,
    target: Fighter,
    outcome: Outcome,
    botches: Botches,
    ruled: RuledResults = BY_THE_RULES,
    by: Sequence[Fighter] = (),
) -> Consequences:
    """Make the target suffer the outcome, and add it to the line's results. Gives all its consequences."""
    if ruled is not BY_THE_RULES:
        _overrule(table, target, outcome, ruled)
    if botches != _NO_BOTCHES:
        _add_botches(state, table, target, outcome, botches)
    if outcome.landed or outcome.wounds or outcome.knockback or outcome.fatigue or outcome.consequences is not NOTHING:
        return _suffer(state, table, target, outcome, by)
    aftermath.of_falling(state, table, target)
    _report(table, outcome, 0, NOTHING)
    return NOTHING


def _suffer(state: State, table: Table, target: Fighter, outcome: Outcome, by: Sequence[Fighter]) -> Consequences:
    before, was_out, consequences = scores.now(target).hp, target.out, outcome.consequences
    if outcome.knockback and not outcome.willing:
        consequences = knockback.knock_back(table, target, outcome.knockback, consequences)
    if outcome.knockback and (target.grips or target.held) and not state.figure(target):
        holds.part(state, table, target)  # on a map, only if his figure does move
    if outcome.fatigue:
        table.tally("fatigue", outcome.fatigue if fatigue.tires(target) else 0)
        outcome.wounds.append(fatigue.drain(table, target, outcome.fatigue))
    hits: list[Hit] = []
    weakness = False
    for landed in outcome.landed:
        if landed.consequences is not NOTHING:
            consequences |= landed.consequences
        leave_lasting_effects(state, table, target, landed)
        hits, weakness = hits + landed.hits, weakness or landed.attack.declared.weakness
    consequences = wounds.suffer(table, target, outcome.wounds, consequences, weakness, by)
    aftermath.of_blows(state, table, target, hits, before - scores.now(target).hp, consequences)
    if target.out and not was_out:
        for attacker in dict.fromkeys(by):
            berserk.after_felling(table, attacker)
    _report(table, outcome, before - scores.now(target).hp, consequences)
    return consequences


def _add_botches(state: State, table: Table, target: Fighter, outcome: Outcome, botches: Botches) -> None:
    fumble = fumbles.after_defences(state, table, target, botches)
    outcome.wounds += fumbles.self_inflicted(table, target, fumble)
    if botches.overreached:
        outcome.wounds.append(effort.strain(table, target))
    outcome.consequences |= fumble.consequences


def _overrule(table: Table, target: Fighter, outcome: Outcome, ruled: RuledResults) -> None:
    if ruled.injury is not None:
        was = sum(wound.injury for wound in outcome.wounds)
        location = outcome.wounds[0].location if outcome.wounds else hit_locations.torso(target)
        wound = wounds.wound_of(target, location, ruled.injury)
        wound.injury = ruled.injury  # whatever a limb's cap
        outcome.wounds = [wound]
        table.confide("The referee makes the injury {now} (by the rules, {was}).", now=ruled.injury, was=was)
    if ruled.knockback is not None:
        wording = "The referee makes the knockback {now} (by the rules, {was})."
        table.confide(wording, now=ruled.knockback, was=outcome.yards)
        outcome.knockback = [ruled.knockback] if ruled.knockback else []


def leave_lasting_effects(state: State, table: Table, target: Fighter, landed: LandedAttack) -> None:
    """What an attack that has landed leaves on the target, other than wounds."""
    if landed.affliction:
        afflictions.stun(landed.attack, landed.affliction)
        afflictions.afflict(table, landed.attack, landed.failed_by)
    if landed.attack.weapon.cycles > 1:
        afflictions.linger(table, landed.attack, landed.hits)
    for strength in landed.bindings:
        afflictions.bind(table, target, strength)
    for hit in landed.hits:
        if hit.damage.type == "cor":
            _corrode(table, target, hit)
        if hit.critical is not ORDINARY:
            _after_critical_hit(state, table, target, hit)


def _corrode(table: Table, target: Fighter, hit: Hit) -> None:
    """1 DR for each 5 of basic damage."""
    place = hit.location.name
    if lost := min(hit.basic // 5, hit_locations.protection(target, hit.location, "cor").dr):
        target.corroded[place] = target.corroded.get(place, 0) + lost
        table.explain("B61", "Corrosion eats {lost} DR from the {place}.", lost=lost, place=place)


def _after_critical_hit(state: State, table: Table, target: Fighter, hit: Hit) -> None:
    critical = hit.critical
    if critical.loses_turn and not target.lost_turns:
        target.lost_turns = 2 if state.up == target.name else 1  # the rest of this turn does not count
        target.lost_to = "a blow"
        table.tell("{who} reels, and will lose a turn.", who=target)
    if critical.lasting and hit.through:
        name = "deafened" if hit.damage.type == "cr" else "scarred"
        target.effects.append(Effect(name))
        table.tell("{who} is {name}.", who=target, name=name)
    if critical.double_shock and hit.through and hit.location.part in LIMBS:
        numb = conditions.numb(hit.location.name)
        target.effects.append(Effect(numb, imposes=[numb], turns=max(2, 16 - scores.now(target).ht)))


def _report(table: Table, outcome: Outcome, injury: int, consequences: Consequences) -> None:
    result = table.result
    if "major_wound" not in result:
        result |= _UNHARMED | result
    if injury:
        result["injury"] += injury
    if outcome.knockback:
        result["knockback"] += outcome.yards
    if outcome.landed:
        result["hit"] = True
    if consequences is not NOTHING:
        result["major_wound"] |= MAJOR_WOUND in consequences
        result["stunned"] |= FAILED_ROLL in consequences


def hurt_alone(
    table: Table,
    fighter: Fighter,
    hit: Hit,
    so_far: Consequences = NOTHING,
    weakness: bool = False,
    by: Sequence[Fighter] = (),
) -> Consequences:
    """A hit that nobody's attack roll delivered, such as a collision or a fall."""
    wound = fatigue.drain(table, fighter, hit.injury) if hit.damage.type == "fat" else wounds.wound_from(fighter, hit)
    table.tell("{who} is hurt[ for {lost}]." if wound.injury else "{who} loses no HP.", who=fighter, lost=wound.injury)
    consequences = wounds.suffer(table, fighter, [wound], so_far, weakness, by)
    aftermath.of_hits(table, fighter, [hit], wound.injury, consequences)
    return consequences
