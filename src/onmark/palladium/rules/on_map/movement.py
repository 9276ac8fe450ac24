"""Moving a figure: one action's move, the free five feet of an attack, and a shot on the run."""

from msgspec.structs import replace

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field, hexes_apart, supposing_at
from onmark.battlefield.hexes import Facing, Hex, directions, drift, towards
from onmark.battlefield.paths import reachable
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.battlefield import moving
from onmark.palladium.model.attack import Declaration
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import FREE_STEP, HEX, Sight
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import holds, speed
from onmark.palladium.rules.on_map import sights


def gait(state: State, feet: int) -> Gait:
    """Rough ground and a low object each cost a second hex. Friends, bodies and bystanders can be passed."""
    passed = frozenset(one.name for one in state.fighters.values() if one.has_no_turns)
    return Gait(budget=feet, forward=HEX, backward=HEX, rough=HEX, climb=HEX, harmless=passed)


STEP = Gait(budget=FREE_STEP, forward=HEX, backward=HEX)


def go(
    state: State,
    table: Table,
    fighter: Fighter,
    to: Hex,
    way: Gait,
    facing: Facing | None = None,
    height: int | None = None,
) -> int:
    """Gives the feet that it took. A flier climbs first and comes down last, a foot for a foot."""
    figure = Field(state).figure(fighter.name)
    if to != figure.hex:
        holds.check_free_to_move(table, fighter)
    rise = 0 if height is None else height - figure.height
    if abs(rise) > way.budget:
        table.forbid(f"that is {abs(rise)} feet up or down, and {fighter.name} has {int(way.budget)}")
    figure.height += max(0, rise)
    route = moving.route_to(state, table, fighter, to, replace(way, budget=max(0, way.budget - abs(rise))), facing)
    spent = int(moving.walk(state, table, fighter, route))
    if height is not None:
        _level_off(state, table, fighter, height)
    part_from_those_left(state, table, fighter)
    return spent + abs(rise)


def _level_off(state: State, table: Table, fighter: Fighter, height: int) -> None:
    field = Field.known_to(state, fighter)
    figure = field.figure(fighter.name)
    if height < field.map.level(figure.hex):
        raise Refused(f"the ground at {figure.hex} is at height {field.map.level(figure.hex)}")
    if below := [one for one in field.in_hex(figure.hex, height, [fighter.name]) if not one.low]:
        table.forbid(f"{below[0].name} is in {figure.hex}")
    figure.height = height


def part_from_those_left(state: State, table: Table, fighter: Fighter) -> None:
    """No hold and no entangled weapon stretches past reach."""
    for victim in state.fighters.values():
        for holder in state.named(list({victim.held_by, victim.entangled_by} - {""})):
            if fighter in (victim, holder) and (sight := sights.between(state, holder, victim)) and not sight.in_reach:
                holds.let_go(state, holder)
                table.tell("{holder} lets go of {who}.", holder=holder, who=victim)


def take_position(
    state: State, table: Table, attacker: Fighter, targets: list[Fighter], weapon: Weapon, declared: Declaration
) -> list[Sight | None]:
    """Step, run or close, and turn to face the first target. Gives what he then sees of each."""
    before = [sights.between(state, attacker, target) for target in targets]
    first = before[0]
    if declared.step and declared.to:
        raise Refused("give step= for the free five feet, or to= for a shot on the run, and not both")
    if declared.to:
        if not weapon.gun or weapon.missile:
            table.forbid(f"only a gun is fired on the run; with the {weapon.name}, move first")
        go(state, table, attacker, declared.to, gait(state, speed.feet_per_action(attacker, table)))
    elif step := declared.step or (first and declared.feet is None and _closing(state, attacker, targets[0], weapon)):
        if not speed.spd(attacker):
            table.forbid(f"{attacker.name} cannot move")
        go(state, table, attacker, step, STEP)
        table.explain("moving", "Closing {feet} feet is free.", feet=FREE_STEP)
    else:
        face(state, attacker, first)
        return before
    after = [sights.between(state, attacker, target) for target in targets]
    face(state, attacker, after[0])
    # Whoever is seen to go round is not behind.
    return [
        now and was and replace(now, behind=now.behind and was.behind) for was, now in zip(before, after, strict=True)
    ]


def face(state: State, fighter: Fighter, sight: Sight | None) -> None:
    """Turning is free."""
    if sight and (figure := state.figure(fighter)) and figure.facing not in (ways := directions(figure.hex, sight.aim)):
        figure.facing = ways[0]


def _closing(state: State, attacker: Fighter, target: Fighter, weapon: Weapon) -> Hex:
    return hex_to_close_into(state, attacker, target) if weapon.melee else ""


def hex_to_close_into(state: State, attacker: Fighter, target: Fighter) -> Hex:
    """The straightest free step that brings the target within reach. None if it is there already, or none does."""
    field = Field.known_to(state, attacker, target)
    figure, other = field.figure(attacker.name), sights.spot_of(field, target)
    if other is None or hexes_apart(field.spot(attacker.name), other) != 2 or attacker.entangled_by:
        return ""
    start, heading = figure.hex, towards(figure.hex, other.hexes[0])
    free = reachable(field, attacker.name, STEP) if speed.spd(attacker) else {}
    for hex in sorted(free, key=lambda hex: abs(drift(heading, towards(start, hex)))):
        with supposing_at(figure, hex):
            own = field.spot(attacker.name)
        sight = sights.along(field, own, other, lying=False) if hexes_apart(own, other) == 1 else None
        if sight and sight.in_reach and not sight.barrier:
            return hex
    return ""
