"""What a power adds to its owner's own numbers while it is on."""

from typing import get_args

from onmark.gurps.model.fighter import Fighter, Tolerance
from onmark.gurps.model.weapon import Ability

TOLERANCES: tuple[Tolerance, ...] = get_args(Tolerance)  # each tougher than the last

# Besides the fighter's whole numbers and flags, `Ability.bonuses` may hold "parry", "block" and these:
QUARTERS = "speed_quarters"
TOLERANCE = "tolerance"  # a place in TOLERANCES,
OWN_TOLERANCE = "own_tolerance"  # and the one that he has with every power off


def shift(fighter: Fighter, power: Ability) -> None:
    """Add a power's share, now that it is on, or take it away, now that it is off."""
    working = [one.bonuses for one in (*fighter.weapons, *fighter.abilities) if one.bonuses and not one.off]
    for field, size in power.bonuses.items():
        amount, now = -size if power.off else size, getattr(fighter, field, None)
        if field in ("parry", "block"):
            for weapon in fighter.weapons:
                if (score := getattr(weapon, field)) is not None:
                    setattr(weapon, field, score + amount)
        elif field == QUARTERS:
            whole = int(fighter.speed + amount / 4) - int(fighter.speed)
            fighter.speed += amount / 4
            fighter.dodge, fighter.move = fighter.dodge + whole, fighter.move + whole
        elif field == TOLERANCE:
            ranks = [power.bonuses.get(OWN_TOLERANCE, 0), *(one.get(TOLERANCE, 0) for one in working)]
            fighter.tolerance = TOLERANCES[min(max(ranks), len(TOLERANCES) - 1)]
        elif isinstance(now, bool):
            setattr(fighter, field, any(field in one for one in working))
        elif isinstance(now, int) and (fighter.max_fp or field not in ("fp", "max_fp")):
            setattr(fighter, field, now + amount)
