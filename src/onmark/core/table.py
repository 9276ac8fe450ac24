"""The port through which rules get their dice and choices, and say what happened."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import floor
from typing import Any, TypeVar

from onmark.core.errors import AgainstRules
from onmark.core.notes import Fact
from onmark.core.state import Fighter
from onmark.dice.notation import THREE_D6, THREE_D6_TOTALS, Dice, Random, Rollable

T = TypeVar("T")
Facts = Fact | Fighter | Sequence[Fighter]
Judge = Callable[[int, int], T]  # the total and the number needed, to what the rule makes of them


class Table:
    """A table that keeps no notes, asks nobody, and allows no broken rule unless `forced`. Subclasses supply the dice.

    A rule may skip costly wording with `if table.explaining`. Nothing else may depend on that.
    """

    explaining = False
    summing = False  # it keeps the terms of `score` and `mod`
    forced = False

    def __init__(self) -> None:
        self.result: dict[str, Any] = {}
        self.explaining = self.explaining  # rules ask it often, and an instance's own attribute is quicker to read

    def roll(self, who: Fighter, what: str, dice: Rollable[T], versus: Fighter | None = None) -> T:
        """`versus` tells rolls of one name apart, so that each stays with its attacker when history is amended."""
        raise NotImplementedError

    def check(
        self,
        who: Fighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: Fighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        """A roll against a number. Odds merge totals that are judged alike, so a judge gives only what matters."""
        return judge(self.roll(who, what, dice, versus), target)

    def draw(self, who: Fighter, what: str, count: int) -> int:
        """A lot from 0 to `count` - 1, which no player is ever asked for."""
        return self.roll(who, what, Dice(1, count)) - 1

    def choose(
        self,
        who: Fighter,
        what: str,
        choices: Mapping[str, str],
        default: str,
        prompt: str = "",
        versus: Fighter | None = None,
    ) -> str:
        """One of `choices` (each a word, with what it costs or needs). Only someone with real dice is asked."""
        return default

    def already_chosen(self, who: Fighter, what: str, versus: Fighter, *, only_foe: bool) -> str:
        """The word that `choose` would find waiting, if there is one. Nobody is asked, and nothing is used up.

        A word that names no opponent counts only if `versus` is the line's `only_foe`.
        """
        return ""

    def has_a_total(self, who: Fighter, what: str) -> bool:
        """Whether one is waiting for a roll of that name. It is for a roll that has two names."""
        return False

    def forbid(self, why: str) -> None:
        """Refuse the line, unless the referee has forced it: then the rule carries on as best it can."""
        if not self.forced:
            raise AgainstRules(why)

    def score(self, label: str, amount: int) -> int:
        """Begin the sum behind the next check."""
        return amount

    def mod(self, label: str, amount: int) -> int:
        """Add a modifier to that sum."""
        return amount

    def begins(self, action: object) -> None:
        """The dice of an action that has been declared are about to be rolled. Only odds listen."""

    def harmed(self, victim: Fighter, points: int, by: Fighter | None = None) -> None:
        """Someone has lost points from the pool that matters most. Only a simulation listens."""

    def tell(self, wording: str, /, **facts: Facts) -> None:
        """Part of the line to read aloud. `wording` is a constant: users' text goes in the facts. See `Note`."""

    def confide(self, wording: str, /, **facts: Facts) -> None:
        """Like `tell`, but never shown to the players."""

    def explain(self, rule: str, wording: str, /, **facts: Facts) -> None:
        """A step of the arithmetic, and where to look the rule up."""

    def ruling(self, wording: str, /, **facts: Facts) -> None:
        """A point that the published rule leaves open has decided something."""

    def warn(self, wording: str, /, **facts: Facts) -> None: ...

    def tally(self, key: str, amount: float) -> None:
        self.result[key] = self.result.get(key, 0) + amount

    @contextmanager
    def apart(self) -> Iterator[dict[str, Any]]:
        """What happens meanwhile has results of its own, which are given here and are no part of the line's."""
        results, self.result = self.result, {}
        try:
            yield self.result
        finally:
            self.result = results


QUIET = Table()  # for working out a number that will not be rolled


class SummingTable(Table):
    """Keeps the terms of the sum behind the next check."""

    explaining = summing = True
    terms: Sequence[tuple[str, int]] = ()

    def score(self, label: str, amount: int) -> int:
        self.terms = [(label, int(amount))]  # a bool would be stored as true or false, and not read back
        return amount

    def mod(self, label: str, amount: int) -> int:
        if amount:
            self.terms = [*self.terms, (label, int(amount))]
        return amount


class SeededTable(Table):
    """Rolls everything, and counts the attack rolls."""

    def __init__(self, random: Random) -> None:
        super().__init__()
        self.random = random
        self.attacks = 0

    def roll(self, who: Fighter, what: str, dice: Rollable[T], versus: Fighter | None = None) -> T:
        return dice.roll(self.random)

    def draw(self, who: Fighter, what: str, count: int) -> int:
        return floor(self.random() * count)

    def check(
        self,
        who: Fighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: Fighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        if what == "hit":
            self.attacks += 1
        if dice is THREE_D6:  # nearly every check, so it is spared a call
            return judge(THREE_D6_TOTALS[floor(self.random() * 216.0)], target)
        return judge(dice.roll(self.random), target)
