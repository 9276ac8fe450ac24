"""Attacks made one after another, each on the target as the last one left him."""

from bisect import bisect_left

import numpy as np
from msgspec import Struct

from onmark.core.table import QUIET
from onmark.gurps.model.attack import Attack
from onmark.gurps.odds.after import slipped, survival
from onmark.gurps.odds.attacker import Attacker
from onmark.gurps.odds.footwork import Arrival, Footwork, arrivals, defended
from onmark.gurps.odds.hits import REPORTED, Effects, Hits, mixed
from onmark.gurps.odds.spectra import LARGEST, Chances, Space, Spectrum, Tally, add_into, cleaned
from onmark.gurps.odds.toll import EFFECTS, FALLS, LANDED, OUT, SHAKEN, Toll
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import condition, scores
from onmark.gurps.rules.injury import consequences

Stances = dict[Footwork, Tally]
Ways = dict[tuple[Arrival, Footwork], float]
_UNSHAKEN = ~SHAKEN  # one who is already out makes no knockdown roll
_NO_HIT = Arrival(0, False, False)
_WHOLE: Spectrum = np.ones(1, complex)


class Lone(Struct):
    strike: Attack
    acts: float = 1.0  # the chance that its attacker does not hesitate


class Sequel:
    """Takes the stances that a volley has left, or the one that the target is in, through more attacks.

    Those in which he still stands are short, since enough injury kills. Those in which he is out need no defence.
    """

    def __init__(self, hits: Hits, start: Footwork, stances: Stances, attacks: list[Lone]) -> None:
        self.hits, self.target, self.bill, self.yards = hits, hits.target, 0.0, 0.0
        target = self.target
        attackers = [Attacker(hits, one.strike) for one in attacks]
        self._start, self._own = start, (target.hp, target.posture, target.stunned, target.unconscious)
        self._slips: dict[Footwork, list[tuple[Footwork, Effects]]] = {}
        self._alive = survival(target, min(LARGEST, max(0, scores.of(target, "hp")) + 10 * scores.of(target, "max_hp")))
        self._reels = bisect_left(range(LARGEST), True, key=self._is_reeling)
        self.standing: Stances = {}
        self.fallen: Tally = {}
        self._pass([(tally, {(_NO_HIT, footwork): 1.0}) for footwork, tally in stances.items()], None)
        for attacker, attack in zip(attackers, attacks, strict=True):
            self._play(attacker, attack.acts)
        self._pose(start, 0, 0)

    def _is_reeling(self, injury: int) -> bool:
        self.target.hp = self._own[0] - injury
        return condition.reeling(self.target)

    def _pose(self, footwork: Footwork, cost: Toll, injury: int) -> Footwork:
        """Put the target as he would then be."""
        target = self.target
        target.hp, target.posture, target.stunned, target.unconscious = self._own
        footwork.restore(target)
        target.hp -= injury
        consequences.inflict(QUIET, target, consequences.Consequences(cost & EFFECTS))
        return Footwork.of(target, Botches())

    def _ways(self, attacker: Attacker, acts: float, posed: Footwork, part: Tally) -> Ways:
        """How the attack can go against the target as he is posed. Its bill and knockback are added up on the way."""
        ways: Ways = {}
        mass = sum(float(chances.sum()) for chances in part.values())
        for arrival, chance in arrivals(attacker.strike).items():
            for (left, after), further in defended(attacker.strike, arrival, posed).items():
                share = acts * chance * further
                self.bill += mass * share * attacker.cost(left)
                self.yards += mass * share * attacker.mean_push(left)
                key = left._replace(stopped_by="") if left.hits else _NO_HIT, after
                ways[key] = ways.get(key, 0.0) + share
        if acts < 1:
            ways[_NO_HIT, posed] = ways.get((_NO_HIT, posed), 0.0) + 1 - acts
        return ways

    def _play(self, attacker: Attacker, acts: float) -> None:
        standing, fallen, self.standing, self.fallen = self.standing, self.fallen, {}, {}
        if fallen:
            ways = self._ways(attacker, acts, self._pose(self._start, OUT | FALLS, 0), fallen)
            space = _room([fallen], attacker, [])
            step = sum(chance * attacker.harm(space, left, only=_UNSHAKEN) for (left, _), chance in ways.items())
            for cost, chances in space.tally(space.of_tally(fallen) * step).items():
                add_into(self.fallen, cost & REPORTED, chances)
        alike: dict[tuple[Footwork, Toll, int], Tally] = {}
        for footwork, tally in standing.items():
            for cost, chances in tally.items():
                posed = self._pose(footwork, cost, 0)
                for injury, part in _split(chances, self._reels):
                    add_into(alike.setdefault((posed, cost & EFFECTS, injury), {}), cost, part)
        self._pass(
            [(part, self._ways(attacker, acts, self._pose(*key), part)) for key, part in alike.items()], attacker
        )

    def _slip(self, footwork: Footwork) -> list[tuple[Footwork, Effects]]:
        if footwork not in self._slips:
            found: dict[Footwork, list[tuple[Effects, float]]] = {}
            self._pose(footwork, 0, 0)
            for after, hit, chance in slipped(self.hits, footwork):
                found.setdefault(after, []).append((hit, chance))
            self._slips[footwork] = [(after, mixed(hits)) for after, hits in found.items()]
        return self._slips[footwork]

    def _pass(self, stances: list[tuple[Tally, Ways]], attacker: Attacker | None) -> None:
        """Add an attack's harm, and then that of any botched defence, to each stance; then make the death rolls."""
        if not stances:
            return
        slips = {after: self._slip(after) for _, ways in stances for _, after in ways if after.slipped}
        space = _room([tally for tally, _ in stances], attacker, [hit for found in slips.values() for _, hit in found])
        alive = np.zeros(space.width) + self._alive[-1]
        alive[: len(self._alive)] = self._alive[: space.width]
        mortal = alive[-1] < 1
        sums: dict[Footwork, Spectrum] = {}
        for tally, ways in stances:
            # Dividing out the death rolls made so far lets the next ones be read off the new total alone.
            unrolled = {cost: chances / alive[: len(chances)] for cost, chances in tally.items()} if attacker else tally
            before = np.stack([space.of_tally(one) for one in (tally, unrolled)[: 1 + mortal]])
            harms: dict[Footwork, Spectrum] = {}
            for (left, after), chance in ways.items():
                harm = attacker.harm(space, left) if attacker else _WHOLE
                harms[after] = harms.get(after, 0.0) + chance * harm
            for after, harm in harms.items():
                sums[after] = sums.get(after, 0.0) + before * harm
        spectra: dict[object, Spectrum] = {}
        for after, found in slips.items():
            spectrum = sums.pop(after)
            for end, hit in found:
                key = tuple(hit.harm.items())
                spectra[key] = spectra[key] if key in spectra else space.of_hit(hit)
                sums[end] = sums.get(end, 0.0) + spectrum * spectra[key]
        for footwork, both in sums.items():
            plain = space.tally(both[0])
            self._sort(footwork, plain, space.tally(both[1]) if mortal else plain, alive)

    def _sort(self, footwork: Footwork, tally: Tally, unrolled: Tally, alive: Chances) -> None:
        """Into those who stand and those who have fallen."""
        living = int(np.count_nonzero(alive))
        for cost, chances in tally.items():
            if not cost & OUT and cost in unrolled:
                standing = np.minimum(chances, unrolled[cost] * alive)
                if standing.any():
                    add_into(self.standing.setdefault(footwork, {}), cost, np.trim_zeros(standing[:living], "b"))
                chances = cleaned(chances - standing)
            if chances.any():
                add_into(self.fallen, cost & REPORTED | OUT, np.trim_zeros(chances, "b"))


def _room(tallies: list[Tally], attacker: Attacker | None, mishaps: list[Effects]) -> Space:
    sums = [(mishaps, 1), *([(attacker.possible, attacker.most_hits)] if attacker else [])]
    tolls = [cost for tally in tallies for cost in tally]
    if attacker and all(cost & OUT for cost in tolls):
        tolls += [cost & _UNSHAKEN for hit in attacker.possible for cost, _, _ in hit.harm]
        return Space(sums, [*tolls, LANDED], max(len(one) for one in tallies[0].values()), REPORTED)
    return Space(sums, [*tolls, LANDED], max(len(chances) for tally in tallies for chances in tally.values()))


def _split(chances: Chances, at: int) -> list[tuple[int, Chances]]:
    """The part below an injury and the part from it on, each with its least injury, if there is any chance of it."""
    high = chances.copy()
    high[:at] = 0
    return [(least, part) for least, part in ((0, chances[:at]), (at, high)) if part.any()]
