"""What a success roll comes to (B343-348). Each judge tells only as much as its callers need."""

from typing import Final, Literal

Grade = Literal["critical success", "success", "failure", "critical failure"]
CRITICAL: Final = "critical success"
SUCCESS: Final = "success"
FAILURE: Final = "failure"
BLUNDER: Final = "critical failure"


def succeeds(total: int, target: int) -> bool:
    return total <= 4 or (total <= target and total < 17)


def grade(total: int, target: int) -> Grade:
    if total <= 4 or (total <= target and total < 17):
        return CRITICAL if total <= 4 or (total <= 6 and target >= total + 10) else SUCCESS
    return BLUNDER if total == 18 or (total == 17 and target <= 15) or total >= target + 10 else FAILURE


def graded(total: int, target: int) -> tuple[Grade, int]:
    """With the margin: never below 0 on a success, and always below it on a failure."""
    return grade(total, target), max(0, target - total) if succeeds(total, target) else min(-1, target - total)


def contest(total: int, target: int) -> int:
    """One side of a Quick Contest: the better margin wins."""
    return graded(total, target)[1]
