"""Luck (B66): one roll is the best of three. Rules that it can help make their roll through here."""

from typing import Literal, TypeVar

from onmark.core.errors import Refused
from onmark.core.table import Judge, Table
from onmark.dice.notation import THREE_D6, Dice, Random
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import scores

T = TypeVar("T")
Roll = Literal[
    "hit",
    "defence",
    "damage",
    "resist",
    "knockdown",
    "conscious",
    "death",
    "check",
    "fright",
    "contest",
    "escape",
    "cast",
]
_DEFENCES = ("dodge", "parry", "block")


class _BestOfThree(Dice, frozen=True):
    """A player with real dice rolls three times, and calls the best."""

    high_is_best: bool = False

    def __str__(self) -> str:
        return f"{Dice.__str__(self)} (best of three)"

    def roll(self, random: Random) -> int:
        totals = [Dice.roll(self, random) for _ in range(3)]
        return max(totals) if self.high_is_best else min(totals)

    def chances(self) -> dict[int, float]:
        found, no_better = {}, 0.0
        for total, chance in sorted(Dice.chances(self).items(), reverse=not self.high_is_best):
            found[total] = (no_better + chance) ** 3 - no_better**3
            no_better += chance
        return dict(sorted(found.items()))


def call_on(table: Table, fighter: Fighter, roll: Roll) -> None:
    """It serves his next roll of that kind. Until then he may change his mind."""
    if not scores.now(fighter).luck:
        raise Refused(f"{fighter.name} has no Luck; the flag of add and set is luck")
    if fighter.luck_used:
        table.forbid(f"{fighter.name} has used Luck, which serves once a fight")
    fighter.lucky = roll
    table.tell("{who} trusts to Luck[, for the next {roll} roll].", who=fighter, roll=roll)


def dice_for(table: Table, fighter: Fighter, die: str, dice: Dice = THREE_D6) -> Dice:
    """The dice that he rolls. If his Luck is for this roll, it is used up."""
    if not fighter.lucky or fighter.lucky != ("defence" if die in _DEFENCES else die):
        return dice
    fighter.lucky, fighter.luck_used = "", True
    table.explain("B66", "With Luck, {who} takes the best of three rolls.", who=fighter)
    return _BestOfThree(dice.count, dice.sides, dice.add, dice.times, dice.half, dice.least, die == "damage")


def check(table: Table, fighter: Fighter, die: str, needed: int, judge: Judge[T], versus: Fighter | None = None) -> T:
    """In place of `table.check`."""
    dice = dice_for(table, fighter, die) if fighter.lucky else THREE_D6
    return table.check(fighter, die, needed, judge, versus, dice)
