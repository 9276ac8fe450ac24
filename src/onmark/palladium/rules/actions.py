"""What a fighter can do besides attacking. The commands and the simulated players both call these."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import gear, holds
from onmark.palladium.rules.conditions import require_able
from onmark.palladium.rules.turn import melee_round


def draw(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """Draw a holstered weapon, or pick up a dropped one."""
    require_able(table, fighter)
    fallen = weapon.name in fighter.dropped
    if fallen or not fighter.quick_draw:
        melee_round.take_turn(state, table, fighter, "draw")
    else:
        table.explain("drawing a weapon", "A quick draw costs no attack.")
    gear.pick_up(fighter, weapon.name)
    gear.unholster(fighter, weapon.name)
    wording = "{who} picks up the {weapon}." if fallen else "{who} draws the {weapon}."
    table.tell(wording, who=fighter, weapon=weapon.name)


def escape(state: State, table: Table, fighter: Fighter) -> None:
    if not (fighter.has("held") or fighter.entangled_by):
        raise Refused(f"{fighter.name} is neither held nor entangled")
    if fighter.out:
        require_able(table, fighter)
    melee_round.take_turn(state, table, fighter, "escape")
    table.result["success"] = holds.escape(state, table, fighter)


def release(state: State, table: Table, fighter: Fighter) -> None:
    victims = holds.let_go(state, fighter)
    if not victims:
        raise Refused(f"{fighter.name} is holding nobody")
    table.tell("{who} lets go of {victims}.", who=fighter, victims=victims)


def act(state: State, table: Table, fighter: Fighter, what: str, cost: int) -> None:
    require_able(table, fighter)
    melee_round.take_turn(state, table, fighter, "act", cost)
    table.tell("{who} {what}.", who=fighter, what=what)


def let_go_by(state: State, table: Table, fighter: Fighter) -> None:
    table.tell("{who} lets an attack go by.", who=fighter)
    melee_round.take_turn(state, table, fighter, "pass")
