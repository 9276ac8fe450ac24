"""What hits can leave of one fighter's pools, for the odds. Each wound is worked out once, by the rule of play."""

from collections import defaultdict
from collections.abc import Hashable
from copy import copy
from operator import attrgetter
from typing import Any

from onmark.core.enumeration import TooManyPaths
from onmark.core.table import QUIET
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import Options
from onmark.palladium.rules.attack import landing
from onmark.palladium.rules.attack.declare import part_at
from onmark.palladium.rules.attack.landing import Hit
from onmark.palladium.rules.injury import wounds

Spread = dict[int, float]
Harm = tuple[int, int]  # ordinary damage and mega-damage
MOST_WORK = 3_000_000  # steps, a wound counting as several
_MOST_PIPS = 2_000
_pools = attrgetter("armor", "mdc", "sdc", "hp", "parts", "dead", "coma")  # all that a wound changes


class Work:
    """Counts the steps, so that a sum too big to finish gives way to sampling."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_WORK:
            raise TooManyPaths


class Injuries:
    """Each state of the pools has a number, and a `Spread` here gives the chance of each. The first is 0."""

    def __init__(self, rules: Options, fighter: Fighter, work: Work) -> None:
        self._rules, self._twin, self._work = rules, copy(fighter), work
        self._whole = wounds.points_left(fighter)
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._states: list[tuple[Any, ...]] = []
        self._guards: list[Hashable] = []
        self._harms: dict[Hit, dict[Harm, float]] = {}
        self._steps: dict[Hit, dict[int, list[tuple[int, float]]]] = defaultdict(dict)
        self._wounds: dict[tuple[int, str, str], dict[Harm, int]] = defaultdict(dict)
        self.lost: list[int] = []  # points, in each state
        self._number(fighter)

    def on(self, fighter: Fighter, state: int) -> Fighter:
        """A copy of the fighter, with the pools in this state."""
        return self._restore(copy(fighter), state)

    def after(self, before: Spread, hit: Hit | None) -> Spread:
        if hit is None or not hit.damage:
            return before
        found: Spread = defaultdict(float)
        steps = self._steps[hit]
        self._work.spend(len(before) * len(self._harm(hit)))
        for state, so_far in before.items():
            if state not in steps:
                steps[state] = self._wound(state, hit)
            for left, chance in steps[state]:
                found[left] += so_far * chance
        return found

    def by_guard(self, spread: Spread) -> dict[Hashable, Spread]:
        """Sorted by the little that a d20 can depend on: life, and what a strike would meet first."""
        found: dict[Hashable, Spread] = defaultdict(dict)
        for state, chance in spread.items():
            found[self._guards[state]][state] = chance
        return found

    def _restore(self, twin: Fighter, state: int) -> Fighter:
        twin.armor, twin.mdc, twin.sdc, twin.hp, twin.parts, twin.dead, twin.coma = self._states[state]
        return twin

    def _number(self, fighter: Fighter) -> int:
        pools = _pools(fighter)
        number = self._numbers.setdefault(pools, len(self._states))
        if number == len(self._states):
            self._work.spend(20)
            rating = wounds.armor_rating(self._rules, fighter)
            self._states.append(pools)
            self._guards.append((fighter.dead, fighter.coma, rating, fighter.armor > 0, wounds.is_mega(fighter)))
            self.lost.append(self._whole - wounds.points_left(fighter))
        return number

    def _harm(self, hit: Hit) -> dict[Harm, float]:
        """By convolving the weapons' dice."""
        if hit not in self._harms:
            sums = {(0, 0): 1.0}
            for damage in hit.damage:
                pips = damage.dice.count * damage.dice.sides
                self._work.spend(MOST_WORK + 1 if pips > _MOST_PIPS else len(sums) * pips)
                before, sums = sums, defaultdict(float)
                for total, chance in damage.dice.chances().items():
                    points = landing.multiplied(hit, damage, total)
                    for (ordinary, mega), so_far in before.items():
                        sums[(ordinary, mega + points) if damage.mega else (ordinary + points, mega)] += so_far * chance
            harms = self._harms.setdefault(hit, defaultdict(float))
            for (ordinary, mega), chance in sums.items():
                harms[landing.softened(hit, ordinary), landing.softened(hit, mega)] += chance
        return self._harms[hit]

    def _wound(self, state: int, hit: Hit) -> list[tuple[int, float]]:
        harms, part = self._harm(hit), part_at(self._twin, hit.at)
        known = self._wounds[state, hit.layer, part]
        self._work.spend(8 * len(harms))
        for harm in harms:
            if harm not in known:
                wounds.wound(QUIET, self._rules, self._restore(self._twin, state), *harm, hit.layer, part)
                known[harm] = self._number(self._twin)
        return [(known[harm], chance) for harm, chance in harms.items()]
