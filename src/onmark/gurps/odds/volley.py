"""Attacks made at one instant: a lone attack, an Overwhelm, a Wound or a launch.

Once the number of hits is fixed, attackers are independent but for the parries and blocks that they use up.
"""

import numpy as np
from msgspec import Struct
from numpy.fft import irfft

from onmark.core.modifiers import Modifier
from onmark.gurps.odds.attacker import Attacker
from onmark.gurps.odds.footwork import Arrival, Footwork, defended, threat
from onmark.gurps.odds.hits import ON_TARGET, Hits, Intractable
from onmark.gurps.odds.pooling import in_hit_points
from onmark.gurps.odds.spectra import Chances, Space, Spectrum, Tally, cleaned, length_for
from onmark.gurps.odds.toll import LANDED, MAJOR, OUT, SHAKEN, Toll
from onmark.gurps.odds.totals import successes
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.coordinated import overwhelm
from onmark.gurps.rules.coordinated.team import Team
from onmark.gurps.rules.injury import knockback

# A bill rides along as the imaginary part of 1 + i x cost x this: so small that products simply add the costs.
_TINY = 1e-40
_AT_ONCE = 60_000  # numbers in one working array; more would fall out of the processor's cache


class Ending(Struct):
    tally: Tally
    without: list[float]  # for each toll in MARKED, the chance of this ending without it


class Volley(Struct):
    endings: dict[Footwork, Ending]  # by where the defences leave the target
    joint: Toll  # the tolls that the tallies tell apart; for the others, see `without`
    yards: Chances
    fatigue: list[float]
    successes: list[float]  # of the attack rolls
    bill: float


def volley(hits: Hits, team: Team, followed: bool, largest: int) -> Volley:
    """`followed` is whether more attacks come after, so that everything about the target's state matters."""
    target, attackers = team.target, [Attacker(hits, strike) for strike in team.attacks]
    marks = ON_TARGET * any(one.marks for one in attackers)
    joint = -1 if followed else OUT | (MAJOR | SHAKEN | ON_TARGET) * hits.pooled
    space = Space(
        [(one.possible, one.most_hits) for one in attackers], [LANDED | one.marks for one in attackers], 0, joint
    )
    if space.length > largest:
        raise Intractable
    most_push = sum([one.most_hits * max([max(hit.push) for hit in one.possible]) for one in attackers])
    start = Footwork.of(target, Botches())
    sums = _Sums(space, length_for(most_push + 1), attackers, start, followed)
    ends = sums.overwhelming() if team.mode == "overwhelm" and len(attackers) > 1 else sums.over([0], counted=False)
    start.restore(target)
    first, *rest = ends.values()
    whole = sum(rest, first)
    pushes = cleaned(irfft(whole[space.size : -1], sums.push_length)) if most_push else np.ones(1)
    if hits.pooled:
        pushes = np.bincount(np.arange(len(pushes)) // knockback.points_a_yard(target), pushes).astype(
            float, copy=False
        )
    succeed = [sum([chance for way, chance in one.arrivals.items() if way.succeeded]) for one in attackers]
    found = Volley({}, joint, pushes, [0.0] * space.depth, successes(succeed), float(whole[-1].imag) / _TINY)
    for footwork, spectrum in ends.items():
        tally = in_hit_points(hits, team, space, space.tally(spectrum), marks, found.fatigue)
        found.endings[footwork] = Ending(tally, space.without(spectrum))
    return found


class _Sums:
    """Harm, knockback and the bill lie end to end in one vector, which is multiplied attacker by attacker."""

    def __init__(
        self, space: Space, push_length: int, attackers: list[Attacker], start: Footwork, followed: bool
    ) -> None:
        self.space, self.push_length, self.attackers, self.start = space, push_length, attackers, start
        self._followed, self._tables = followed, attackers[0].hits.state.options.critical_tables
        self._size = space.size + push_length // 2 + 2
        self._vectors: dict[object, Spectrum] = {}
        self._defences: dict[object, dict[tuple[Arrival, Footwork], float]] = {}

    def overwhelming(self) -> dict[Footwork, Spectrum]:
        """Each number of successful attack rolls, under its own penalty. Several are worked at once if they fit."""
        counts, ends = len(self.attackers) + 1, dict[Footwork, Spectrum]()
        at_once = max(1, _AT_ONCE // (counts * self._size))
        for low in range(0, counts, at_once):
            for footwork, spectrum in self.over(list(range(low, min(counts, low + at_once))), counted=True).items():
                ends[footwork] = ends[footwork] + spectrum if footwork in ends else spectrum
        return ends

    def over(self, counts: list[int], counted: bool) -> dict[Footwork, Spectrum]:
        """The arrays run over: successes so far, from `low` up; which of the `counts` is supposed; and the vector."""
        target = self.attackers[0].strike.target
        penalties = [overwhelm.penalties(target, count) for count in counts]
        reached, low, high = {self.start: np.ones((1, 1, 1), complex)}, 0, 0
        for left, attacker in zip(range(len(self.attackers) - 1, -1, -1), self.attackers, strict=True):
            floor, ceiling = max(0, counts[0] - left), min(high + counted, counts[-1])
            further: dict[Footwork, Spectrum] = {}
            for footwork, so_far in reached.items():
                for (after, succeeded), step in self._step(attacker, footwork, penalties, counted).items():
                    first, last = max(floor, low + succeeded), min(ceiling, high + succeeded)
                    if first <= last:
                        if after not in further:
                            further[after] = np.zeros((ceiling - floor + 1, len(counts), self._size), complex)
                        source = so_far[first - succeeded - low : last - succeeded - low + 1]
                        further[after][first - floor : last - floor + 1] += source * step
            reached, low, high = further, floor, ceiling
        ends: dict[Footwork, Spectrum] = {}
        for footwork, found in reached.items():
            footwork = footwork if self._followed else self.start._replace(botched=footwork.botched)
            for place, count in enumerate(counts):
                ends[footwork] = (
                    ends[footwork] + found[count - low, place] if footwork in ends else found[count - low, place]
                )
        return ends

    def _step(
        self, attacker: Attacker, footwork: Footwork, penalties: list[overwhelm.Penalties], counted: bool
    ) -> dict[tuple[Footwork, int], Spectrum]:
        """What one attacker adds under each penalty, by where it leaves the target and whether his roll succeeded."""
        faced = threat(attacker.strike, footwork)
        weights: dict[tuple[Footwork, int, object], list[float]] = {}
        for place, (defending, resisting) in enumerate(penalties):
            for arrival, chance in attacker.arrivals.items():
                for (left, after), further in self._defended(attacker, arrival, footwork, faced, defending).items():
                    key = after, int(counted and arrival.succeeded), self._vector(attacker, left, resisting)
                    if key not in weights:
                        weights[key] = [0.0] * len(penalties)
                    weights[key][place] += chance * further
        steps: dict[tuple[Footwork, int], Spectrum] = {}
        for (after, succeeded, vector), column in weights.items():
            part = self._vectors[vector] * (column[0] if len(set(column)) == 1 else np.array(column, complex)[:, None])
            steps[after, succeeded] = steps[after, succeeded] + part if (after, succeeded) in steps else part
        return steps

    def _defended(
        self, attacker: Attacker, arrival: Arrival, footwork: Footwork, faced: object, penalty: int
    ) -> dict[tuple[Arrival, Footwork], float]:
        key = faced, footwork, arrival, penalty
        found = self._defences.get(key)
        if found is None:
            found = self._defences[key] = {}
            strike, guards = attacker.strike, attacker.strike.defence_modifiers
            strike.defence_modifiers = (*guards, Modifier("overwhelmed", penalty))
            for (left, after), chance in defended(strike, arrival, footwork).items():
                if not self._followed and after.slipped:
                    after = after._replace(falls=False, shield="", botched=after.botched * self._tables)
                found[left, after] = found.get((left, after), 0.0) + chance
            strike.defence_modifiers = guards
        return found

    def _vector(self, attacker: Attacker, left: Arrival, resisting: int) -> object:
        """Make sure of the vector for what is left of an attack, and give its key."""
        cost = attacker.cost(left)
        key = (attacker, attacker.likeness(left, resisting), cost) if left.hits else cost
        if key not in self._vectors:
            vector = self._vectors[key] = np.empty(self._size, complex)
            vector[: self.space.size] = attacker.harm(self.space, left, resisting)
            vector[self.space.size : -1] = attacker.push(self.push_length, left, resisting)
            vector[-1] = complex(1, cost * _TINY)
        return key
