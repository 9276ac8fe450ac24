"""The dice of the game, and the two ways in which one is judged."""

from onmark.dice.notation import Dice
from onmark.language import kinds

D4, D100 = Dice(1, 4), Dice(1, 100)
NATURAL = kinds.whole(1, 20)  # a d20 as it fell


def at_least(roll: int, needed: int) -> bool:
    return roll >= needed


def at_most(roll: int, chance: int) -> bool:
    return roll <= chance
