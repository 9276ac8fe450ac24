"""Moving, with a map or without, and the keys by which an attack moves first."""

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import FACINGS, Facing, Hex, arcs, directions
from onmark.battlefield.paths import Route, within_budget
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.battlefield import kinds as map_kinds
from onmark.game.battlefield.moving import FACING, STEP, TO
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import Maneuver
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import condition
from onmark.gurps.rules.on_map import cover, gaits, movement, situation
from onmark.gurps.rules.on_map.movement import Going
from onmark.gurps.rules.turn import groups, maneuvers
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Maneuvers")
BEFORE_AN_ATTACK = (STEP, Key("to", map_kinds.HEX, "the hex to go to first, with moving or all_out"), FACING)
WITH_A_STEP = (STEP, FACING)


@COMMANDS.add(
    "move",
    "Move, toward the foe or away; on a map, to a hex. Given alone, it finishes a move that a Wait has stopped.",
    Word("who", kinds.GROUP),
    Word("way", kinds.choice("toward", "away"), optional=True),
    TO,
    FACING,
    players=("to", "facing"),
)
def move(state: State, table: Table, line: Line) -> None:
    way: Maneuver = "move away" if line.get("way") == "away" else "move toward"
    fighters = state.named(line["who"])
    if "to" in line or "facing" in line:
        fighter = _only(fighters)
        movement.move(
            state, table, fighter, _to(state, line, fighter), line.get("facing"), way if "way" in line else None
        )
        return

    def act(fighter: Fighter) -> None:
        if fighter.underway:
            movement.go_on(state, table, fighter)
        elif maneuvers.take(state, table, fighter, way):
            fighter.cover = fighter.cover and way == "move away"
            closes_in, leaves = "{who} closes in[, up to {yards:yard}].", "{who} moves away[, up to {yards:yard}]."
            table.tell(closes_in if way == "move toward" else leaves, who=fighter, yards=condition.move(fighter))
            if state.figure(fighter):
                table.warn("{who}'s figure has not moved: to= names a hex.", who=fighter)

    groups.each_in_turn(state, table, fighters, act)


def _only(fighters: list[Fighter]) -> Fighter:
    if len(fighters) > 1:
        raise Refused("a hex or a facing is for one fighter: give each his own line")
    return fighters[0]


def _to(state: State, line: Line, fighter: Fighter) -> Hex:
    here = Field(state).figure(fighter.name).hex
    return str(line.get("to") or line.get("step") or here)


@COMMANDS.add(
    "step",
    "On a map, take the step that goes with an attack, Aim, Ready and the like, before that maneuver.",
    Word("who", kinds.FIGHTER),
    Key("to", map_kinds.HEX, "the hex to step to"),
    FACING,
    players=("to", "facing"),
)
def step(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if "to" not in line and "facing" not in line:
        raise Refused("step needs to= or facing=")
    movement.step(state, table, fighter, _to(state, line, fighter), line.get("facing"))


@COMMANDS.add(
    "duck",
    "Duck for cover. It is full cover, unless partial. On a map he crouches, and the map says what covers him.",
    Word("who", kinds.GROUP, many=True),
    flag("partial", "better cover, but not full"),
    Key("to", map_kinds.HEX, "the hex to run to"),
    players=("partial", "to"),
)
def duck(state: State, table: Table, line: Line) -> None:
    fighters = state.named(line["who"])

    def act(fighter: Fighter) -> None:
        gait, before = gaits.running(state, fighter), cover.from_each_foe(state, fighter)
        going = movement.plan(state, table, _only(fighters), line["to"], None, gait) if "to" in line else None
        if not maneuvers.take(state, table, fighter, "duck"):
            return
        table.tell("{who} ducks for cover.", who=fighter)
        if going and not going.go():
            fighter.to_spend += bool(fighter.underway and state.up == fighter.name)
        elif not before:
            fighter.cover = not line.get("partial")
        else:
            fighter.posture = "crouching" if fighter.posture == "standing" else fighter.posture
            after = cover.from_each_foe(state, fighter)
            if sum(after) <= sum(before) and min(after) < cover.FULL:
                table.warn("{who} finds no better cover there; set +cover overrules the map.", who=fighter)

    groups.each_in_turn(state, table, fighters, act)


def steps_first(state: State, table: Table, line: Line, who: str = "who", target: Fighter | None = None) -> bool:
    """The step of a maneuver that is no attack. False if he is stopped in it, and the maneuver is still to come."""
    if not ("step" in line or "facing" in line):
        return True
    fighter = _only(state.named(line[who] if isinstance(line[who], list) else [line[who]]))
    return step_towards(state, table, fighter, _to(state, line, fighter), target, line.get("facing"))


def step_towards(
    state: State, table: Table, fighter: Fighter, to: Hex, target: Fighter | None, facing: Facing | None = None
) -> bool:
    """He turns to his target, unless a facing is given. False if he is stopped."""
    if target and not facing:
        facing = _towards(state, fighter, to, target)
    if movement.step(state, table, fighter, to, facing):
        return True
    table.result["acted"] = False
    if not maneuvers.unable(fighter):
        table.warn("Then give the line again, without {who}'s step.", who=fighter)
    return False


def before_attack(state: State, table: Table, line: Line, attacker: Fighter, target: Fighter) -> Going | None:
    """The way that `step=`, `to=` and `facing=` ask for. He turns to his target if he can, unless the line says."""
    if not ("step" in line or "to" in line or "facing" in line):
        return None
    if len(line.get("attackers", ())) > 1:
        raise Refused("step, to and facing are for one attacker: give each his own line")
    if "step" in line and "to" in line:
        raise Refused("give step= or to=, not both")
    to, facing = _to(state, line, attacker), line.get("facing")
    if line.get("all_out"):
        gait = gaits.all_out(state, attacker)
    elif line.get("moving"):
        gait = gaits.running(state, attacker)
        facing = facing or _facing_after_run(state, attacker, to, target, gait)
    elif "to" in line:
        raise Refused("to= is for moving or all_out; an ordinary attack has only step=")
    elif line.get("stand") and "step" in line:
        raise Refused("rising from kneeling takes the place of the step")
    else:
        gait, facing = gaits.stepping(attacker), facing or _towards(state, attacker, to, target)
    return movement.plan(state, table, attacker, to, facing, gait)


def _towards(state: State, attacker: Fighter, start: Hex, target: Fighter) -> Facing:
    field = Field(state)
    spot, facing = situation.spot_of(field, target), field.figure(attacker.name).facing
    ways = directions(start, spot.hexes[0]) if spot else [facing]
    return facing if facing in ways else ways[0]


def _facing_after_run(state: State, attacker: Fighter, to: Hex, target: Fighter, gait: Gait) -> Facing | None:
    """One that has the target in front. None if he ends so anyway, or cannot."""
    field, gait = Field.known_to(state, attacker), movement.left_of(gait, attacker)
    spot = situation.spot_of(field, target)
    if spot is None or to not in field.map:
        return None
    for facing in (None, _towards(state, attacker, to, target), *FACINGS):
        route = within_budget(field, attacker.name, to, gait, facing)
        if route and arcs(to, route.facing, spot.hexes[0])[0] == "front":
            return facing
    return None


def run_at(state: State, table: Table, attacker: Fighter, target: Fighter) -> tuple[Going, int] | None:
    """For a slam: the way to the hex before the target's, and the yards that he comes in all."""
    if not (state.figure(attacker) and (figure := state.figure(target))):
        return None
    going = movement.plan(state, table, attacker, figure.hex, None, gaits.running(state, attacker))
    steps = going.route.steps
    if steps:
        going.route = Route(steps[:-1], steps[-2].spent if len(steps) > 1 else 0, steps[-1].facing)
    return going, max(1, len(steps) + int(going.earlier.spent))
