"""When a power adds to its owner's scores: while it is on, unless the referee has ruled otherwise."""

from onmark.gurps.model.body import Tolerance
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Ability


def gives(power: Ability, key: str) -> bool:
    return not power.off and key not in power.overruled


def tolerances(fighter: Fighter) -> list[Tolerance]:
    return [power.tolerance for power in fighter.abilities if gives(power, "tolerance")]


def overrule(fighter: Fighter, key: str) -> None:
    """The referee has set a score that no base would give with these powers on, so they stop adding to it."""
    for power in fighter.abilities:
        grants = power.tolerance != "none" if key == "tolerance" else key in power.changes
        if grants and gives(power, key):
            power.overruled.append(key)
