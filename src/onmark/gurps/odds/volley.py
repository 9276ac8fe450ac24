"""Attacks made at one instant: a lone attack, an Overwhelm, a Wound or a launch.

Once the number of hits is fixed, attackers are independent but for the parries and blocks that they use up.
"""

from collections import defaultdict

import numpy as np
from msgspec import Struct

from onmark.gurps import coordinated, fatigue, knockback, wounds
from onmark.gurps.coordinated import Team
from onmark.gurps.defence import Slips
from onmark.gurps.odds.attacker import Attacker
from onmark.gurps.odds.footwork import Arrival, Footwork, defended
from onmark.gurps.odds.hits import ON_TARGET, Hits
from onmark.gurps.odds.spectra import Chances, Space, Spectrum, Tally, add_into, cleaned, length_for
from onmark.gurps.toll import FALLS, LANDED, MAJOR

# A bill rides along as the imaginary part of 1 + i x cost x this: so small that products simply add the costs.
_TINY = 1e-40


class Volley(Struct):
    tallies: dict[Footwork, Tally]  # by where the defences leave the target
    yards: Chances
    fatigue: Chances
    successes: Chances  # of the attack rolls
    bill: float


def volley(hits: Hits, team: Team, followed: bool) -> Volley:
    """`followed` is whether more attacks come after, so that everything the target has used up matters."""
    target, attackers = team.target, [Attacker(hits, strike) for strike in team.strikes]
    space = Space([(one.possible, one.most_hits) for one in attackers], [LANDED | one.marks for one in attackers])
    most_push = sum(one.most_hits * max(max(hit.push) for hit in one.possible) for one in attackers)
    sums = _Sums(space, length_for(most_push + 1), followed or hits.state.options.critical_tables, followed)
    start = Footwork.of(target, Slips())
    ends: dict[Footwork, Spectrum] = {}
    for successes in range(len(attackers) + 1) if team.mode == "overwhelm" and len(attackers) > 1 else [None]:
        for footwork, found in sums.over(attackers, start, successes).items():
            footwork = footwork if followed else start._replace(botched=footwork.botched)
            ends[footwork] = ends[footwork] + found if footwork in ends else found
    start.restore(target)
    whole = sum(ends.values(), np.zeros(1, complex))
    pushes = cleaned(np.fft.irfft(whole[sums.harm_size : -1], sums.push_length)) if most_push else np.ones(1)
    found = Volley({}, pushes, np.zeros(space.depth), _successes(attackers), float(whole[-1].imag) / _TINY)
    if hits.pooled:
        found.yards = np.bincount(np.arange(len(pushes)) // knockback.points_a_yard(target), pushes).astype(float)
    marks = ON_TARGET * any(one.marks for one in attackers)
    for footwork, spectrum in ends.items():
        tally = space.tally(spectrum[: sums.harm_size].reshape(len(space.tolls), -1))
        found.tallies[footwork] = _in_hit_points(hits, team, space, tally, marks, found.fatigue)
    return found


def _successes(attackers: list[Attacker]) -> Chances:
    found = np.ones(1)
    for one in attackers:
        chance = sum(chance for arrival, chance in one.arrivals.items() if arrival.succeeded)
        found = np.convolve(found, [1 - chance, chance])
    return found


class _Sums:
    """Harm, knockback and the bill lie end to end in one vector, which is multiplied attacker by attacker."""

    def __init__(self, space: Space, push_length: int, botches_matter: bool, falls_matter: bool) -> None:
        self.space, self.push_length = space, push_length
        self.harm_size = len(space.tolls) * (space.length // 2 + 1)
        self._botches, self._falls = botches_matter, falls_matter
        self._vectors: dict[object, Spectrum] = {}

    def over(self, attackers: list[Attacker], start: Footwork, successes: int | None) -> dict[Footwork, Spectrum]:
        """With `successes`, only the cases in which just that many attack rolls succeed."""
        target = attackers[0].strike.target
        penalties = coordinated.overwhelm_penalties(target, successes or 0)
        reached: dict[tuple[Footwork, int], Spectrum | None] = {(start, 0): None}
        for done, attacker in enumerate(attackers, 1):
            further: dict[tuple[Footwork, int], Spectrum | None] = {}
            steps = {footwork: self._step(attacker, footwork, penalties) for footwork in {one for one, _ in reached}}
            for (footwork, count), so_far in reached.items():
                for (after, succeeded), step in steps[footwork].items():
                    now = count + succeeded if successes is not None else 0
                    if successes is None or successes - (len(attackers) - done) <= now <= successes:
                        more, others = step if so_far is None else so_far * step, further.get((after, now))
                        further[after, now] = more if others is None else others + more
            reached = further
        return {footwork: found for (footwork, _), found in reached.items() if found is not None}

    def _step(
        self, attacker: Attacker, footwork: Footwork, penalties: tuple[int, int]
    ) -> dict[tuple[Footwork, bool], Spectrum]:
        strike, guards = attacker.strike, attacker.strike.guards
        strike.guards = (*guards, ("overwhelmed", penalties[0]))
        weights: dict[tuple[Footwork, bool], dict[object, float]] = defaultdict(lambda: defaultdict(float))
        for arrival, chance in attacker.arrivals.items():
            for (left, after), further in defended(strike, arrival, footwork).items():
                if (after.falls and not self._falls) or (after.botched and not self._botches):
                    after = after._replace(falls=after.falls and self._falls, botched=after.botched * self._botches)
                weights[after, arrival.succeeded][self._vector(attacker, left, penalties[1])] += chance * further
        strike.guards = guards
        steps = {}
        for outcome, parts in weights.items():
            first, *rest = [self._vectors[key] * weight for key, weight in parts.items()]
            steps[outcome] = sum(rest, first)
        return steps

    def _vector(self, attacker: Attacker, left: Arrival, resisting: int) -> object:
        """Make sure of the vector for what is left of an attack, and give its key."""
        cost = attacker.cost(left)
        key = (id(attacker), *attacker.likeness(left, resisting), cost) if left.hits else cost
        if key not in self._vectors:
            harm, push = attacker.harm(self.space, left, resisting), attacker.push(self.push_length, left, resisting)
            self._vectors[key] = np.concatenate([harm.ravel(), push, [complex(1, cost * _TINY)]])
        return key


def _in_hit_points(hits: Hits, team: Team, space: Space, tally: Tally, marks: int, tiring: Chances) -> Tally:
    """Unpack the second amount, and make one wound of pooled hits. The chances of FP lost are added to `tiring`."""
    target, found = team.target, Tally()
    injuries = np.arange(space.width) * space.unit // (10 if hits.pooled else 1)
    for toll, packed in tally.items():
        rows, alike = packed.reshape(space.depth, space.width), dict[tuple[int, int], Chances]()
        for second in np.flatnonzero(rows.any(axis=1)).tolist() if space.depth > 1 else [0]:
            if hits.joint_push:
                falls = hits.falls(second // knockback.points_a_yard(target)) * (team.mode != "launch")
                ways = [((0, 0), 1 - falls), ((0, FALLS), falls)]
            else:
                tiring[second if target.max_fp else 0] += rows[second].sum()
                ways = [(fatigue.exhaustion(target, second), 1.0)]
            for way, share in ways:
                alike[way] = alike.get(way, 0.0) + rows[second] * share
        for (further, more), row in alike.items():
            chances = np.bincount(injuries, row).astype(float, copy=False)
            for result, part in (
                _one_wound(hits, team, toll, marks, chances) if hits.pooled else {toll: chances}
            ).items():
                add_into(
                    found, (result | more) & hits.kept, np.concatenate([np.zeros(further), part]) if further else part
                )
    return found


def _one_wound(hits: Hits, team: Team, toll: int, marks: int, chances: Chances) -> Tally:
    target, location = team.target, coordinated.wound_location(team, bool(toll & ON_TARGET) or not marks)
    possible = np.flatnonzero(chances)
    found: Tally = {}
    made = [wounds.wound_of(target, location, injury, bool(toll & MAJOR)) for injury in possible.tolist()]
    lost = np.array([wound.injury for wound in made], int)
    # Wounds of neighbouring sizes mostly come to the same, so each run of them is judged once.
    kinds = [hits.kind_of(wound) for wound in made]
    starts = [place for place, kind in enumerate(kinds) if not place or kind != kinds[place - 1]]
    for start, end in zip(starts, [*starts[1:], len(made)], strict=False):
        run = np.bincount(lost[start:end], chances[possible[start:end]])
        for more, share in hits.tolls(made[start]):
            add_into(found, toll & ~MAJOR | more, run * share)
    return found
