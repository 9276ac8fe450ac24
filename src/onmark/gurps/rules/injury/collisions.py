"""The damage of a collision (B371, B430)."""

from onmark.core.limits import MOST_DICE
from onmark.dice.notation import Dice
from onmark.gurps.model.damage_notation import Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import scores


def collision(fighter: Fighter, speed: float) -> Damage:
    """Against something solid, his HP count double."""
    return impact(2 * scores.now(fighter).max_hp, speed)


def impact(hp: int, speed: float) -> Damage:
    """HP x speed / 100 dice, to the nearest die."""
    count = hp * speed / 100
    if count >= 1:
        dice = Dice(min(int(count + 0.5), MOST_DICE))
    elif count > 0.5:
        dice = Dice(1, add=-1)
    else:
        dice = Dice(1, add=-2 if count > 0.25 else -3)
    return Damage("cr", floored(dice, "cr"))
