"""Defending: dodging, blocking, diving for cover and rolling with a punch.

A guard is raised on one's own phase or by aborting, before the attack roll. A block and a roll with the punch are then
rolled against each attack. A note of a defence names the `foes` that it answers, so that it cannot betray a hidden one.
"""

from collections.abc import Sequence
from math import ceil
from typing import Literal, get_args

from onmark.battlefield.field import Field, hexes_apart
from onmark.core.modifiers import Modifier, summed
from onmark.core.names import pick
from onmark.core.table import QUIET, Table
from onmark.hero.model.fighter import Fighter, Guard
from onmark.hero.model.maneuvers import BLOCK, DODGE, ROLL_WITH_A_PUNCH
from onmark.hero.model.rolls import halved, succeeds
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE
from onmark.hero.rules import health, levels, modes, scores
from onmark.hero.rules.attack import combat_values
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.on_map import blasts, movement
from onmark.hero.rules.powers import senses
from onmark.hero.rules.turn import phases

Reaction = Literal["none", Guard] | None  # what a line says that the target aborts to, if it says

GUARDS: tuple[Guard, ...] = get_args(Guard)
_WORDS = {"dodge": "dodge", "block": "block", "dive": "dive for cover", "roll_with": "roll with the punch"}
_END = 1  # for raising any guard


def raise_guard(
    state: State,
    table: Table,
    fighter: Fighter,
    guard: Guard,
    named: str = "",
    distance: float | None = None,
    foes: Sequence[Fighter] = (),
    to: str = "",
) -> None:
    """`named` is a martial maneuver; without it, his best. `distance`, or on a map the hex `to`, is for a dive."""
    _check_limbs(state, table, fighter, guard)
    fighter.drop_stance()
    if guard == "dive":
        _dive(state, table, fighter, distance, foes, to)
    else:
        take_stance(fighter, guard, named)
    health.spend_end(state, table, fighter, _END)


def take_stance(fighter: Fighter, guard: Guard, named: str = "") -> None:
    maneuver = ROLL_WITH_A_PUNCH
    if guard != "roll_with":
        ways = fighter.ways_to(DODGE if guard == "dodge" else BLOCK)
        maneuver = ways[pick(named, ways, guard)] if named else next(iter(ways.values()))
    fighter.drop_stance()
    fighter.guard, fighter.guard_ocv = guard, maneuver.ocv
    fighter.stance, fighter.stance_dcv = maneuver.title, maneuver.dcv


def _check_limbs(state: State, table: Table, fighter: Fighter, guard: Guard) -> None:
    if fighter.entangle is not None:
        phases.object_to(state, table, f"{fighter.name} is entangled, and cannot dodge, block or dive")
    elif guard == "dive":
        modes.check_free(state, table, fighter)


def needed_to_dive(state: State, table: Table, fighter: Fighter, distance: float) -> int:
    """A DEX roll, at -1 for each hex."""
    return scores.for_roll(table, fighter, "dex", Modifier("distance", -ceil(distance / state.hex)))


def _dive(
    state: State, table: Table, fighter: Fighter, distance: float | None, foes: Sequence[Fighter], to: str
) -> None:
    way = movement.dive(state, table, fighter, to) if to else None
    needed = needed_to_dive(state, table, fighter, distance if distance is not None else way.cost if way else state.hex)
    fighter.prone = True
    if table.check(fighter, "dive", needed, succeeds):
        fighter.guard = "dive"
        table.tell("{who} gets clear, and is prone.", who=fighter, foes=list(foes))
        if way:
            movement.go(state, table, fighter, way)
    else:
        table.tell("{who} is too slow, and is prone.", who=fighter, foes=list(foes))


def abort_to(
    state: State,
    table: Table,
    fighter: Fighter,
    guard: Guard,
    named: str = "",
    distance: float | None = None,
    foes: Sequence[Fighter] = (),
    to: str = "",
) -> None:
    wording = "{who} uses the held action to {guard}." if fighter.halves_held else "{who} aborts to {guard}."
    table.tell(wording, who=fighter, guard=_WORDS[guard], foes=list(foes))
    phases.pay_for_abort(state, fighter)
    raise_guard(state, table, fighter, guard, named, distance, foes, to)


def new_guard(target: Fighter, reaction: Reaction) -> Guard | None:
    """The guard that he would have to abort to. One that is up already costs nothing."""
    return None if reaction is None or reaction == "none" or reaction == target.guard else reaction


def check_reaction(state: State, table: Table, target: Fighter, attacks: list[Attack], reaction: Reaction) -> None:
    if target.body <= 0 and target.dead:
        phases.object_to(state, table, f"{target.name} is dead already")
    if guard := new_guard(target, reaction):
        if _is_surprised(attacks):
            table.forbid(f"{target.name} is surprised, and cannot abort")
        phases.check_abort(state, table, target)
        if state.round:
            _check_limbs(state, table, target, guard)


def react(state: State, table: Table, target: Fighter, attacks: list[Attack], reaction: Reaction) -> None:
    """Aborting costs a phase, so it is never assumed: it is said, or asked of a target who uses real dice."""
    if reaction is None and target.real_dice:
        reaction = _ask(state, table, target, attacks)
    if reaction and (guard := new_guard(target, reaction)):
        if guard not in _useful_against(attacks):
            table.warn("It is of no use for {who} to {guard} against this attack.", who=target, guard=_WORDS[guard])
        to = blasts.dive_to(state, target, attacks) if guard == "dive" and state.figure(target) else ""
        abort_to(state, table, target, guard, foes=[attacks[0].attacker], to=to)


def _ask(state: State, table: Table, target: Fighter, attacks: list[Attack]) -> Reaction:
    if not (state.round and state.options.ask_abort):
        return None
    if _is_surprised(attacks) or phases.cannot_abort(state, target) or target.entangle is not None:
        return None
    if all(attack.is_welcome_to(target) for attack in attacks):
        return None
    is_held = target.grabbed_by or target.carried_by
    useful = [guard for guard in _useful_against(attacks) if not (is_held and guard == "dive")]
    price = price_of_aborting(target)
    choices: dict[str, str] = dict.fromkeys(["none", *useful], "")
    answer = table.choose(target, "defend", choices, "none", f"Abort? It {price}.", attacks[0].attacker)
    return next((guard for guard in useful if guard == answer), None)


def price_of_aborting(fighter: Fighter) -> str:
    return "uses the held action" if fighter.halves_held else "gives up the next phase"


def _is_surprised(attacks: list[Attack]) -> bool:
    return any(attack.declared.by_surprise for attack in attacks)


def _useful_against(attacks: list[Attack]) -> list[Guard]:
    bodily = [attack for attack in attacks if not attack.weapon.mental]
    useful: list[Guard] = []
    if any(not attack.weapon.at_a_spot for attack in bodily):
        useful.append("dodge")
    if bodily:
        useful.append("dive")
    if any(attack.blockable for attack in attacks):
        useful += ["block", "roll_with"]
    return useful


def has_dived_clear(attack: Attack, target: Fighter) -> bool:
    return target.guard == "dive" and not attack.weapon.mental


def is_blocked(state: State, table: Table, attack: Attack, target: Fighter) -> bool:
    """Each further block is harder, and one failure ends them."""
    blocker = _blocker_for(state, target)
    if blocker is None or not attack.blockable or attack.declared.by_surprise:
        return False
    earlier = Modifier("earlier blocks", -2 * blocker.blocks)
    for_another = Modifier("for someone else", 0 if blocker is target else -2)
    needed = needed_to_guard(state, table, blocker, attack, target, earlier, for_another)
    blocker.combined = None
    if not table.check(blocker, "block", needed, succeeds, attack.attacker):
        health.lower_guard(blocker)
        table.tell("{blocker} fails to block.", blocker=blocker, who=attack.attacker)
        return False
    blocker.blocks += 1
    blocker.blocked, blocker.blocked_at = attack.attacker.name, state.now
    table.tell("{blocker} blocks {who}.", blocker=blocker, who=attack.attacker)
    return True


def _blocker_for(state: State, target: Fighter) -> Fighter | None:
    if target.guard == "block":
        return target
    for one in state.fighters.values():
        if one.guard == "block" and one.guarding == target.name and _is_beside(state, one, target):
            return one
    return None


def _is_beside(state: State, one: Fighter, other: Fighter) -> bool:
    """Off the map he is taken to be."""
    if not (state.figure(one) and state.figure(other)):
        return True
    field = Field(state)
    return hexes_apart(field.spot(one.name), field.spot(other.name)) <= 1


def rolls_with_it(state: State, table: Table, attack: Attack, target: Fighter) -> bool:
    """He has been hit. One failure ends his guard."""
    if target.guard != "roll_with" or not attack.blockable:
        return False
    needed = needed_to_guard(state, table, target, attack, target)
    if not table.check(target, "roll_with", needed, succeeds, attack.attacker):
        health.lower_guard(target)
        return False
    table.tell("{target} rolls with the punch.", target=target, who=attack.attacker)
    return True


def needed_to_guard(
    state: State, table: Table, defender: Fighter, attack: Attack, target: Fighter, *situation: Modifier
) -> int:
    """To block, or to roll with a punch: OCV against OCV."""
    maneuver = next((one for one in defender.maneuvers if one.name == defender.stance), BLOCK)
    weapon = next((one for one in defender.weapons if not (one.ranged or one.dropped)), BARE)
    modifiers = [
        *scores.terms(defender, "ocv"),
        Modifier(defender.stance, defender.guard_ocv),
        Modifier("combat levels", levels.for_attack(defender.combat_levels, weapon, maneuver, ranged=False).ocv),
        Modifier("teamwork", defender.combined.bonus if defender.combined else 0),
        Modifier("attacker's OCV", -combat_values.ocv(state, QUIET, attack, target)),
        *situation,
    ]
    if unseen := senses.cannot_see(state, defender, attack.attacker, attack.declared.darkness):
        own = scores.total(modifiers[:4])
        modifiers.append(Modifier(f"half OCV, {unseen}", halved(own) - own))
    return summed(table, "base", combat_values.BASE_ROLL, modifiers)
