"""What a fighter can do besides attacking. The commands and the simulated players both call these."""

from onmark.battlefield.field import Field
from onmark.battlefield.hexes import Facing, Hex
from onmark.core.ending import is_over
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import gear, holds, payload, speed
from onmark.palladium.rules.conditions import require_able
from onmark.palladium.rules.on_map import movement
from onmark.palladium.rules.speed import Manner
from onmark.palladium.rules.turn import melee_round

_MOVES: dict[Manner, tuple[str, str]] = {
    "on foot": ("move", "{who} moves[ {feet} feet]."),
    "flying": ("fly", "{who} flies[ {feet} feet]."),
    "swimming": ("swim", "{who} swims[ {feet} feet]."),
}


def draw(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """Draw a holstered weapon, or pick up a dropped one."""
    require_able(table, fighter)
    if why := fighter.out_of_use(weapon):
        table.forbid(f"{fighter.name}'s {weapon.name} {why}")
    fallen = weapon.name in fighter.dropped
    if fallen or not fighter.quick_draw:
        melee_round.take_turn(state, table, fighter, "draw")
    else:
        table.explain("drawing a weapon", "A quick draw costs no attack.")
    gear.pick_up(fighter, weapon.name)
    gear.unholster(fighter, weapon.name)
    wording = "{who} picks up the {weapon}." if fallen else "{who} draws the {weapon}."
    table.tell(wording, who=fighter, weapon=weapon.name)


def reload(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    require_able(table, fighter)
    if why := fighter.out_of_use(weapon):
        table.forbid(f"{fighter.name}'s {weapon.name} {why}")
    if weapon.missile and state.round and not is_over(state, lambda one: one.out):
        table.forbid(f"the {weapon.name} is a launcher, and those are not reloaded in a fight")
    melee_round.take_turn(state, table, fighter, "reload")
    payload.leave(fighter, weapon, weapon.payload)
    table.tell("{who} reloads the {weapon}[, to {shots}].", who=fighter, weapon=weapon.name, shots=weapon.payload)


def escape(state: State, table: Table, fighter: Fighter) -> None:
    begin_escape(state, table, fighter)
    table.result["success"] = holds.escape(state, table, fighter)


def begin_escape(state: State, table: Table, fighter: Fighter) -> None:
    if not (fighter.has("held") or fighter.entangled_by):
        raise Refused(f"{fighter.name} is neither held nor entangled")
    if fighter.out:
        require_able(table, fighter)
    melee_round.take_turn(state, table, fighter, "escape")


def release(state: State, table: Table, fighter: Fighter) -> None:
    victims = holds.let_go(state, fighter)
    if not victims:
        raise Refused(f"{fighter.name} is holding nobody")
    table.tell("{who} lets go of {victims}.", who=fighter, victims=victims)


def move(state: State, table: Table, fighter: Fighter, feet: int | None = None, manner: Manner = "on foot") -> None:
    """One action's move, or a part of it, with no map."""
    holds.check_free_to_move(table, fighter)
    most = _set_off(state, table, fighter, manner)
    if most and feet is not None and feet > most:
        table.forbid(f"{fighter.name} moves at most {most} feet in one action")
    table.result["feet"] = moved = most if feet is None else feet
    table.tell(_MOVES[manner][1], who=fighter, feet=moved)


def move_to(
    state: State,
    table: Table,
    fighter: Fighter,
    to: Hex | None,
    manner: Manner = "on foot",
    facing: Facing | None = None,
    height: int | None = None,
) -> None:
    to = to or Field(state).figure(fighter.name).hex
    way = movement.gait(state, _set_off(state, table, fighter, manner))
    table.result["feet"] = table.result["cost"] = movement.go(state, table, fighter, to, way, facing, height)


def _set_off(state: State, table: Table, fighter: Fighter, manner: Manner) -> int:
    """Gives the feet that the action buys."""
    require_able(table, fighter)
    most = speed.feet_per_action(fighter, table, manner)
    if not most:
        table.forbid(f"{fighter.name} cannot {_MOVES[manner][0]}")
    melee_round.take_turn(state, table, fighter, "move")
    return most


def turn(state: State, table: Table, fighter: Fighter, facing: Facing | None) -> None:
    """On the spot. It is free, in his own turn."""
    figure = Field(state).figure(fighter.name)
    if facing is None:
        raise Refused(f"{fighter.name} is at {figure.hex} already")
    require_able(table, fighter)
    if why := melee_round.out_of_turn(state, fighter):
        table.forbid(why)
    table.result["feet"] = table.result["cost"] = movement.go(state, table, fighter, figure.hex, movement.STEP, facing)


def act(state: State, table: Table, fighter: Fighter, what: str, cost: int) -> None:
    require_able(table, fighter)
    melee_round.take_turn(state, table, fighter, "act", cost)
    table.tell("{who} {what}.", who=fighter, what=what)


def let_go_by(state: State, table: Table, fighter: Fighter) -> None:
    table.tell("{who} lets an attack go by.", who=fighter)
    melee_round.take_turn(state, table, fighter, "pass")
