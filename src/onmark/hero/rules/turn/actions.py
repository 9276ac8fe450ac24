"""The ways to spend a phase, other than attacking and defending. Commands and simulated players both call these.

`along` names the others who act on the same line.
"""

from collections.abc import Collection

from onmark.battlefield.hexes import Facing, Hex
from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.maneuvers import ESCAPE
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE
from onmark.hero.rules import health, modes, multipowers, recovery, scores
from onmark.hero.rules.attack import damage_classes, grabs, knockback
from onmark.hero.rules.attack.declare import weapon_named
from onmark.hero.rules.modes import USUAL_PACE, Pace
from onmark.hero.rules.on_map import movement
from onmark.hero.rules.powers import breaking, repeating, senses
from onmark.hero.rules.turn import phases
from onmark.hero.rules.turn.phases import FULL, HALF


def tell_of(table: Table, group: list[Fighter], one: str, several: str) -> None:
    table.tell(one if len(group) == 1 else several, who=group)


def begin_together(state: State, table: Table, group: list[Fighter], along: Collection[str] = ()) -> None:
    for fighter in group:
        phases.begin(state, table, fighter, HALF, along)


def hold(
    state: State,
    table: Table,
    group: list[Fighter],
    along: Collection[str] = (),
    trigger: str = "",
    count: int | None = None,
) -> None:
    """With a `count`, each comes up again on that DEX."""
    begin_together(state, table, group, along)
    for fighter in group:
        phases.keep_held(fighter)
        fighter.trigger = trigger
        if count is not None and state.round:
            _come_up_again(state, table, fighter, count)
    tell_of(table, group, "{who} holds.", "{who} hold.")


def _come_up_again(state: State, table: Table, fighter: Fighter, count: int) -> None:
    if count >= fighter.dex_count:
        table.forbid(f"an action is held for a lower DEX count than {fighter.name}'s own {fighter.dex_count}")
    fighter.holding_for = count
    if fighter.name not in state.queue:
        fighter.back_at = state.now
    state.queue = [name for name in state.queue if name != fighter.name]
    place = sum(phases.count_now(other) >= count for other in state.named(state.queue))
    state.queue.insert(place, fighter.name)


def move(
    state: State,
    table: Table,
    fighter: Fighter,
    distance: float | None,
    full: bool,
    along: Collection[str] = (),
    pace: Pace = USUAL_PACE,
) -> None:
    """So far, with no figure moved. Without a distance it is a half move, or a `full` one."""
    most = _full_move(table, fighter, pace)
    if distance is None:
        distance = most if full else modes.half_of(most)
    _set_out(state, table, fighter, distance, full, along, pace)
    if distance > most:
        table.forbid(f"a full move of {fighter.name}'s is {state.distance(most)}")
    if pace.mode in ("flight", "running"):
        fighter.airborne = pace.mode == "flight"
    carried = state.named([fighter.grabbing]) if fighter.grabbing and not fighter.holds_with else []
    wording = "{who} moves {distance}, with {other}." if carried else "{who} moves {distance}."
    table.tell(wording, who=fighter, distance=state.distance(distance), other=carried)
    _pay_for_moving(state, table, fighter, distance, pace)


def move_to(
    state: State,
    table: Table,
    fighter: Fighter,
    to: Hex,
    pace: Pace = USUAL_PACE,
    height: int | None = None,
    facing: Facing | None = None,
    full: bool = False,
) -> float:
    """By the cheapest way on the map. Gives what that costs. Turning on the spot is free."""
    phases.check_turn(state, table, fighter)
    mode, most = pace.mode or modes.usual(fighter), _full_move(table, fighter, pace)
    if height is not None and mode == "running":
        raise Refused("height= goes with a mode= that leaves the ground, such as flight")
    way = movement.way_to(state, table, fighter, to, mode, most, height, facing)
    if way.cost:
        _set_out(state, table, fighter, way.cost, full, (), pace)
        for zone in state.zones:
            if zone.wall is not None and fighter.name in zone.inside:
                table.forbid(f"{fighter.name} is walled in by {zone.name}, until breach, or zone with out=")
    movement.go(state, table, fighter, way)
    _pay_for_moving(state, table, fighter, way.cost, pace)
    return way.cost


def _full_move(table: Table, fighter: Fighter, pace: Pace) -> int:
    mode = pace.mode or modes.usual(fighter)
    if not (most := modes.rate(fighter, mode)) and mode != "running":
        table.forbid(f"{fighter.name} has no {scores.title(mode)}; set takes {mode}=, or switch turns a power on")
    return 2 * most if pace.noncombat else most


def _set_out(
    state: State, table: Table, fighter: Fighter, distance: float, full: bool, along: Collection[str], pace: Pace
) -> None:
    """Up to half of a full move takes a half phase."""
    halves = FULL if full or distance > modes.half_of(_full_move(table, fighter, pace)) else HALF
    phases.begin(state, table, fighter, halves, along)
    modes.check_free(state, table, fighter)
    phases.spend(state, fighter, halves)
    fighter.set_on, fighter.noncombat = "", pace.noncombat or (fighter.noncombat and state.round > 0)


def _pay_for_moving(state: State, table: Table, fighter: Fighter, distance: float, pace: Pace) -> None:
    """1 END for each 5 hexes. Noncombat speed costs no more."""
    health.spend_end(state, table, fighter, damage_classes.movement_end(state, distance / (1 + pace.noncombat)))


def stand(state: State, table: Table, fallen: list[Fighter], along: Collection[str] = ()) -> None:
    """It takes a half phase, or no time with a Breakfall roll."""
    for fighter in fallen:
        phases.begin(state, table, fighter, HALF, along)
        if fighter.entangle is not None:
            phases.object_to(state, table, f"{fighter.name} is entangled, until escape")
    for fighter in fallen:
        if knockback.breakfall(table, fighter):
            table.explain("Breakfall", "{who} needs no time to stand.", who=fighter)
        else:
            phases.spend(state, fighter, HALF)
        fighter.prone = False
    tell_of(table, fallen, "{who} stands up.", "{who} stand up.")


def recover(state: State, table: Table, fighter: Fighter, along: Collection[str] = ()) -> None:
    """A full phase at half DCV, which counts at the end of the segment. If he is Stunned, it ends that instead."""
    was_stunned, fighter.stunned = fighter.stunned, False
    if state.round or fighter.dead:
        phases.begin(state, table, fighter, FULL, along)
    phases.spend(state, fighter)
    if was_stunned and not fighter.out:
        recover_from_stunning(table, fighter)
        return
    table.tell("{who} takes a Recovery.", who=fighter)
    multipowers.lapse(table, fighter)
    if fighter.kept_up:
        repeating.let_up(state, table, fighter)
    if state.round:
        fighter.recovering = True
        fighter.stance, fighter.stance_halves_dcv = "Recovery", True
    else:
        recovery.take_recovery(table, fighter)


def recover_from_stunning(table: Table, fighter: Fighter) -> None:
    fighter.stunned = False
    table.tell("{who} spends the phase recovering from being Stunned.", who=fighter)


def set_on(state: State, table: Table, fighter: Fighter, target: Fighter) -> None:
    phases.begin(state, table, fighter, FULL)
    phases.spend(state, fighter)
    fighter.set_on = target.name
    table.tell("{who} takes aim at {target}.", who=fighter, target=target)


def escape(
    state: State, table: Table, fighter: Fighter, named: str | None = None, weapon: str = "", push: int = 0
) -> bool:
    """From an Entangle first, and otherwise from a grab. `named` is a martial maneuver; without it, his best."""
    phases.begin(state, table, fighter)
    ways = fighter.ways_to(ESCAPE)
    maneuver = next(iter(ways.values())) if named is None else ways[pick(named, ways, "escape")]
    if fighter.entangle is not None:
        blow = breaking.declare_blow(state, table, fighter, Declaration(weapon=weapon or BARE.name, push=push, shots=1))
        return breaking.struggle(state, table, blow, fighter.entangle, maneuver)
    free = grabs.break_hold(state, table, fighter, maneuver)
    phases.spend(state, fighter)
    health.spend_end(state, table, fighter, damage_classes.strength_end(fighter.heroic, fighter.score("str")))
    return free


def pick_up(state: State, table: Table, fighter: Fighter, named: str | None = None) -> None:
    phases.begin(state, table, fighter)
    weapons = fighter.weapons if named is None else [weapon_named(fighter, named)]
    weapon = next((one for one in weapons if one.dropped), None)
    if weapon is None:
        raise Refused(f"{fighter.name} has not dropped {named or 'anything'}")
    for part in grabs.one_object(fighter, weapon):
        part.dropped = False
    phases.spend(state, fighter, HALF)
    table.tell("{who} picks up {weapon}.", who=fighter, weapon=weapon.name)


def search(state: State, table: Table, fighter: Fighter, foe: Fighter, modifier: int = 0) -> bool:
    phases.begin(state, table, fighter)
    phases.spend(state, fighter, HALF)
    return senses.search(table, fighter, foe, modifier)


def reload(state: State, table: Table, fighter: Fighter, named: str | None = None) -> None:
    """Changing a clip takes a full phase. What was left in the old one is lost."""
    weapons = fighter.weapons if named is None else [weapon_named(fighter, named)]
    spent = [one for one in weapons if one.charges and one.used]
    if not spent:
        raise Refused(f"{fighter.name} has used no charges of {named or 'any attack'}")
    weapon = min(spent, key=lambda one: (one.clips_used >= one.clips, one.charges_left))
    phases.begin(state, table, fighter, FULL)
    if weapon.clips_used >= weapon.clips:
        table.forbid(f"{fighter.name} has no spare clip for {weapon.name}; weapon with clips= gives some")
    weapon.used, weapon.clips_used = 0, min(weapon.clips, weapon.clips_used + 1)
    phases.spend(state, fighter)
    table.tell("{who} reloads {weapon}.", who=fighter, weapon=weapon.name)


def paramedics(state: State, table: Table, fighter: Fighter, patient: Fighter, modifier: int = 0) -> bool:
    phases.begin(state, table, fighter, FULL)
    if not patient.mortally_wounded or patient.stable or patient.dead:
        raise Refused(f"{patient.name} is {'dead' if patient.dead else 'not dying'}")
    wounds = Modifier("BODY below zero", -(abs(patient.body) // 2))
    needed = scores.for_roll(table, fighter, "paramedics", wounds, Modifier("modifier", modifier))
    patient.stable = table.check(fighter, "paramedics", needed, succeeds)
    wording = "{who} stops {patient}'s bleeding." if patient.stable else "{who} cannot stop {patient}'s bleeding."
    table.tell(wording, who=fighter, patient=patient)
    phases.spend(state, fighter)
    return patient.stable
