"""The critical hit and miss tables (B556)."""

from typing import Literal

from msgspec import Struct

from onmark.core.table import Table
from onmark.dice.notation import THREE_D6
from onmark.gurps.model.body import Location
from onmark.gurps.model.fighter import Effect, Fighter
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.injury.consequences import DROPS, DROPS_WEAPON, FALLS, Toll


class Critical(Struct, frozen=True):
    """What a critical hit adds."""

    words: str = ""
    times: int = 1
    maximum: bool = False
    dr: Literal["whole", "half, rounded down", "half, rounded up", "none"] = "whole"
    major: bool = False  # if anything gets through
    double_shock: bool = False
    to_the_eye: bool = False
    toll: Toll = 0
    loses_turn: bool = False
    lasting: str = ""


ORDINARY = Critical()
_TRIPLE, _DOUBLE = Critical("triple damage", 3), Critical("double damage", 2)
_MAXIMUM = Critical("maximum damage", maximum=True)
_HIT = {
    **dict.fromkeys((3, 18), _TRIPLE),
    **dict.fromkeys((5, 16), _DOUBLE),
    **dict.fromkeys((6, 15), _MAXIMUM),
    **dict.fromkeys((4, 17), Critical("half DR", dr="half, rounded down")),
    **dict.fromkeys((7, 13, 14), Critical("a major wound, if it gets through", major=True)),
    8: Critical("double shock", double_shock=True),
    12: Critical("the foe's grip fails", toll=DROPS),
}
_HEAD = {
    3: Critical("maximum damage and no DR", maximum=True, dr="none"),
    **dict.fromkeys((4, 5), Critical("half DR, and a major wound", dr="half, rounded up", major=True)),
    **dict.fromkeys((6, 7), Critical("in the eye", to_the_eye=True)),
    8: Critical("the foe is off balance", loses_turn=True),
    **dict.fromkeys((12, 13), Critical("a lasting mark", lasting="deafened or scarred")),
    14: Critical("the foe's grip fails", toll=DROPS_WEAPON),
    15: _MAXIMUM,
    16: _DOUBLE,
    17: Critical("half DR", dr="half, rounded up"),
    18: _TRIPLE,
}


def critical_hit(table: Table, attacker: Fighter, location: Location) -> Critical:
    rows = _HEAD if location.part in ("skull", "face", "eye") else _HIT
    found = rows.get(table.roll(attacker, "critical", THREE_D6), ORDINARY)
    if table.explaining:
        table.explain("B556", "Critical table: {words}.", words=found.words or "ordinary damage")
    return found


Mishap = Literal["breaks", "hits self", "grazes self", "off balance", "unready", "dropped", "strain", "falls"]
_MISS: dict[int, Mishap] = {
    **dict.fromkeys((3, 4, 17, 18), "breaks"),
    5: "hits self",
    6: "grazes self",
    **dict.fromkeys((7, 13), "off balance"),
    **dict.fromkeys((8, 12), "unready"),
    **dict.fromkeys((9, 10, 11, 14), "dropped"),
    15: "strain",
    16: "falls",
}
_STRAIN_TURNS = 30 * 60


def critical_miss(table: Table, fighter: Fighter, weapon: Weapon) -> tuple[Toll, int]:
    """What it costs him, and in how many halves of its damage his own weapon strikes him."""
    mishap = _MISS[table.roll(fighter, "critical", THREE_D6)]
    hurts_self = mishap in ("hits self", "grazes self")
    no_weapon = mishap in ("breaks", "unready", "dropped") and not weapon.held
    if no_weapon or (hurts_self and (weapon.ranged or weapon.damage is None or not weapon.damage.lethal)):
        table.ruling(
            "the table's result ({mishap}) does not fit {weapon}, so balance is lost instead",
            mishap=mishap,
            weapon=weapon.name,
        )
        mishap = "off balance"
    if mishap == "breaks" or mishap == "unready" or mishap == "dropped":
        state: Literal["broken", "unready", "dropped"] = "broken" if mishap == "breaks" else mishap
        gear.lose(fighter, weapon, state)
        table.tell("{who}'s {weapon} is {state}.", who=fighter, weapon=weapon.item or weapon.name, state=state)
    elif mishap == "off balance":
        fighter.off_balance, fighter.attacks_left = True, 0
        table.tell("{who} is off balance.", who=fighter)
    elif mishap == "strain":
        fighter.effects.append(Effect("strained arm", _STRAIN_TURNS))
        if weapon.held:
            gear.lose(fighter, weapon, "unready")
        table.tell("{who} strains an arm.", who=fighter)
    return FALLS * (mishap == "falls"), {"hits self": 2, "grazes self": 1}.get(mishap, 0)
