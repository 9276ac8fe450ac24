"""What every way of working out a volley ends in, and the steps that they share."""

from bisect import bisect_left

from msgspec import Struct

from onmark.core.enumeration import outcomes
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.state import State
from onmark.gurps.odds.hits import Hits
from onmark.gurps.rules.attack import collateral
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.wounds import Wound


class Totals(Struct):
    """Each list has the chance of 0, 1, 2 and so on."""

    injury: list[float]
    chances: dict[str, float]
    yards: list[float]
    fatigue: list[float]
    successes: list[float]  # of the attack rolls
    bill: float
    mean_yards: float = 0  # where later attacks add to `yards`


def successes(chances: list[float]) -> list[float]:
    found = [1.0]
    for chance in chances:
        found = [missed * (1 - chance) + hit * chance for missed, hit in zip([*found, 0], [0, *found], strict=True)]
    return found


def mean_bill(state: State, strike: Attack) -> float:
    """Of one collateral roll for this attack."""
    if not collateral.at_risk(state) or state.options.collateral != "table":
        return 0.0
    terms = collateral.modifiers(state, strike.weapon, strike.damage, strike.declared.careful, on_purpose=False)
    totals = outcomes(lambda table: collateral.rolled(table, strike.attacker, terms))
    return sum(collateral.cost_of(total) * chance for total, chance in totals.items())


def wound_runs(hits: Hits, location: Location, major: bool, sizes: int) -> list[tuple[int, int, Wound]]:
    """Runs of injury that make one kind of wound, each with its least. A larger wound is never a lesser kind."""

    def kind(injury: int) -> tuple[object, bool]:
        wound = wounds.wound_of(hits.target, location, injury, major)
        return hits.kind_of(wound), wound.injury < injury

    found, start = [], 0
    while start < sizes:
        first = kind(start)
        alike = first == kind(sizes - 1)
        end = sizes if alike else bisect_left(range(sizes), True, start, key=lambda size, of=first: kind(size) != of)  # type: ignore[misc]
        found.append((start, end, wounds.wound_of(hits.target, location, start, major)))
        start = end
    return found
