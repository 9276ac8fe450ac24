"""The maneuvers that everyone has."""

from functools import cache

from onmark.core.text import fold
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.weapon import Maneuver

STRIKE = Maneuver(name="strike", reach="any", armed=True)
HAYMAKER = Maneuver(name="haymaker", dcv=-5, slow=True, reach="any", armed=True)
DODGE = Maneuver(name="dodge", does="dodge", dcv=3)
BLOCK = Maneuver(name="block", does="block")
ESCAPE = Maneuver(name="escape", does="escape")


@cache
def standard(edition: int) -> dict[str, Maneuver]:
    """The attacks. Velocity is in metres in 6th edition, and in inches before."""
    hexes = 2 if edition == 6 else 1
    maneuvers = [
        STRIKE,
        HAYMAKER,
        Maneuver(name="grab", does="grab", damage="none", ocv=-1, dcv=-2),
        Maneuver(name="grab_by", does="grab", damage="none", ocv=-3, dcv=-4, velocity=5 * hexes, moving=True),
        Maneuver(name="move_by", ocv=-2, dcv=-2, velocity=5 * hexes, moving=True, recoil=3, armed=True),
        Maneuver(name="move_through", dcv=-3, velocity=3 * hexes, moving=True, recoil=2, armed=True),
        Maneuver(name="disarm", does="disarm", damage="none", ocv=-2),
        Maneuver(name="squeeze", follows="grab"),
        Maneuver(name="throw", follows="grab", falls=True),
        *([Maneuver(name="slam", follows="grab", falls=True)] if edition == 6 else []),
    ]
    return {maneuver.name: maneuver for maneuver in maneuvers}


def attacks_of(fighter: Fighter, edition: int) -> dict[str, Maneuver]:
    own = {one.name: one for one in fighter.maneuvers if one.does in ("strike", "grab", "disarm")}
    taken = set(map(fold, own))
    return {name: one for name, one in standard(edition).items() if name not in taken} | own


def of_kind(fighter: Fighter, plain: Maneuver) -> list[Maneuver]:
    """His ways to dodge, block or escape, best first."""
    own = [one for one in fighter.maneuvers if one.does == plain.does]
    return sorted([*own, plain], key=lambda one: (-one.dc, -one.ocv, -one.dcv))


def spoken(maneuver: Maneuver) -> str:
    return maneuver.name if maneuver.martial else maneuver.name.replace("_", " ").title()
