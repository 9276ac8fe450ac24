"""What powers add to their owner's scores while they are on."""

from onmark.core.modifiers import Modifier
from onmark.gurps.model.body import Tolerance
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Ability


def _gives(power: Ability, key: str) -> bool:
    return not power.off and key not in power.overruled


def from_powers(fighter: Fighter, key: str) -> list[Modifier]:
    powers = fighter.abilities
    return [Modifier(one.name, one.changes[key]) for one in powers if key in one.changes and _gives(one, key)]


def tolerances(fighter: Fighter) -> list[Tolerance]:
    return [power.tolerance for power in fighter.abilities if _gives(power, "tolerance")]


def overrule(fighter: Fighter, key: str) -> None:
    """The referee has set a score that no base would give with these powers on, so they stop adding to it."""
    for power in fighter.abilities:
        grants = power.tolerance != "none" if key == "tolerance" else key in power.changes
        if grants and _gives(power, key):
            power.overruled.append(key)
