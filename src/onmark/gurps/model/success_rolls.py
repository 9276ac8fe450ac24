"""What a success roll comes to (B343-348). Each judge tells only as much as its callers need."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple

Grade = Literal["critical success", "success", "failure", "critical failure"]
CRITICAL_SUCCESS: Final = "critical success"
SUCCESS: Final = "success"
FAILURE: Final = "failure"
CRITICAL_FAILURE: Final = "critical failure"
SUCCESSES = frozenset((SUCCESS, CRITICAL_SUCCESS))


class Graded(NamedTuple):
    grade: Grade
    margin: int  # never below 0 on a success, and always below it on a failure


def succeeds(total: int, target: int) -> bool:
    """3 and 4 always succeed, and 17 and 18 always fail."""
    return total <= 4 or (total <= target and total < 17)


@lru_cache(maxsize=1024)
def grade(total: int, target: int) -> Grade:
    if succeeds(total, target):
        critical = total <= 4 or (total <= 6 and target >= total + 10)
        return CRITICAL_SUCCESS if critical else SUCCESS
    critical = total == 18 or (total == 17 and target <= 15) or total >= target + 10
    return CRITICAL_FAILURE if critical else FAILURE


def margin_of(total: int, target: int) -> int:
    """Also one side of a Quick Contest, in which the better margin wins."""
    return max(0, target - total) if succeeds(total, target) else min(-1, target - total)


@lru_cache(maxsize=1024)
def graded(total: int, target: int) -> Graded:
    return Graded(grade(total, target), margin_of(total, target))
