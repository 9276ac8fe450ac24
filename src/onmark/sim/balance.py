"""Finding how many of a foe make a fight as hard as it is wanted."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from onmark.sim.margins import margin

_BAR = 30  # characters


class Balance(Struct, kw_only=True):
    foe: str
    side: str  # whose chance it is
    wanted: float
    fights: int  # of each size
    chances: dict[int, float]  # by the number of the foe, in order
    cautions: list[str] = []

    @property
    def count(self) -> int:
        """The number whose chance is nearest to the one wanted. Ties go to the least that is too hard, if any is."""

        def miss(size: int) -> tuple[float, bool, int]:
            is_easy = self.chances[size] >= self.wanted
            return abs(self.chances[size] - self.wanted), is_easy, -size if is_easy else size

        return min(self.chances, key=miss)

    @property
    def verdict(self) -> str:
        chance, (fewest, *_), most = self.chances[self.count], self.chances, max(self.chances)
        found = f"{self.side} win {chance:.0%} ±{margin(chance, self.fights) * 100:.0f}"
        if self.chances[most] > self.wanted and most == self.count:
            return f"Even against {self.foe} x{most}, {found}; no more were tried."
        if self.chances[fewest] < self.wanted and fewest == self.count:
            return f"Even against one {self.foe}, {found}."
        return f"Against {self.foe} x{self.count}, {found}: the nearest to {self.wanted:.0%}."

    def text(self) -> str:
        bars = [
            f"{'>' if size == self.count else ' '} {size:>3} {chance:>4.0%} {'█' * round(_BAR * chance)}".rstrip()
            for size, chance in self.chances.items()
        ]
        return "\n".join([self.verdict, *bars, f"{self.fights:,} fights of each size.", *self.cautions])

    def result(self) -> dict[str, Any]:
        chances = {str(size): chance for size, chance in self.chances.items()}
        return {"count": self.count, "side": self.side, "chances": chances, "fights": self.fights}


def search(chance_against: Callable[[int], float], wanted: float, first: int, most: int) -> dict[int, float]:
    """The chance for each size that was tried: those on either side of the one wanted, and their neighbours."""
    found: dict[int, float] = {}

    def is_too_easy(size: int) -> bool:
        if size not in found:
            found[size] = chance_against(size)
        return found[size] > wanted

    easy, hard = 0, min(first, most)
    while is_too_easy(hard) and hard < most:
        easy, hard = hard, min(2 * hard, most)
    while hard - easy > 1 and not is_too_easy(hard):
        middle = (easy + hard) // 2
        easy, hard = (middle, hard) if is_too_easy(middle) else (easy, middle)
    if not is_too_easy(hard):
        for size in range(max(1, hard - 2), min(hard + 1, most) + 1):
            is_too_easy(size)
    return dict(sorted(found.items()))
