"""The dice of the game, and the two ways in which one is judged."""

from onmark.dice.notation import Dice

D4, D100 = Dice(1, 4), Dice(1, 100)


def at_least(roll: int, needed: int) -> bool:
    return roll >= needed


def at_most(roll: int, chance: int) -> bool:
    return roll <= chance
