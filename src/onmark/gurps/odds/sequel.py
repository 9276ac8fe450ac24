"""Attacks made one after another, each on the target as the last one left him."""

from bisect import bisect_left

import numpy as np
from msgspec import Struct

from onmark.core.table import QUIET
from onmark.gurps import scores, toll
from onmark.gurps.defence import Slips
from onmark.gurps.odds.after import slipped, survival
from onmark.gurps.odds.attacker import Attacker
from onmark.gurps.odds.footwork import Footwork, arrivals, defended
from onmark.gurps.odds.hits import REPORTED, Effects, Hits, mixed
from onmark.gurps.odds.spectra import Space, Spectrum, Tally, add_into, cleaned
from onmark.gurps.strike import Strike
from onmark.gurps.toll import COLLAPSES, EFFECTS, LANDED, OUT, SHAKEN, Toll

Stances = dict[Footwork, Tally]
_UNSHAKEN = ~SHAKEN  # one who is already out makes no knockdown roll


class Lone(Struct):
    strike: Strike
    acts: float = 1.0  # the chance that its attacker does not hesitate


class Sequel:
    """Takes the stances that a volley has left, or the one that the target is in, through botches and more attacks."""

    def __init__(self, hits: Hits, start: Footwork, stances: Stances, attacks: list[Lone]) -> None:
        self.hits, self.target, self.bill, self.yards = hits, hits.target, 0.0, 0.0
        target = self.target
        attackers = [Attacker(hits, one.strike) for one in attacks]
        parrying = [weapon.name for weapon in target.weapons if weapon.parry is not None]
        mishaps = [
            hit for name in ["", *parrying] for _, hit, _ in slipped(hits, start._replace(falls=not name, botched=name))
        ]
        start.restore(target)
        sums = [*((one.possible, one.most_hits) for one in attackers), (mishaps, 1 + len(attacks))]
        tolls = [one for tally in stances.values() for one in tally]
        caused = {one for found, _ in sums for hit in found for one, _, _ in hit.harm}
        tolls += [*caused, *(one & _UNSHAKEN for one in caused)]
        longest = max(len(chances) for tally in stances.values() for chances in tally.values())
        self.space = Space(sums, [*map(self._down, tolls), *tolls, LANDED, self._down(0)], longest)
        self._alive = survival(target, self.space.width - 1)
        self._start, self._own = start, (target.hp, target.posture, target.stunned, target.unconscious)
        self._slips: dict[Footwork, list[tuple[Footwork, Spectrum]]] = {}
        pairs: dict[Footwork, Spectrum] = {}
        for footwork, tally in stances.items():
            for after, slip in self._slip(footwork):
                pairs[after] = pairs.get(after, 0.0) + self.space.of_tally(tally) * slip
        self.stances = self._after_death_rolls({footwork: (one, one) for footwork, one in pairs.items()})
        for attacker, attack in zip(attackers, attacks, strict=True):
            self._play(attacker, attack.acts)
        self._pose(start, 0, 0)

    def _slip(self, footwork: Footwork) -> list[tuple[Footwork, Spectrum]]:
        if footwork not in self._slips:
            found: dict[Footwork, list[tuple[Effects, float]]] = {}
            self._pose(footwork, 0, 0)
            for after, hit, chance in slipped(self.hits, footwork):
                found.setdefault(after, []).append((hit, chance))
            self._slips[footwork] = [(after, self.space.of_hit(mixed(hits))) for after, hits in found.items()]
        return self._slips[footwork]

    def _pose(self, footwork: Footwork, cost: Toll, injury: int) -> Footwork:
        """Put the target as he would then be."""
        target = self.target
        target.hp, target.posture, target.stunned, target.unconscious = self._own
        footwork.restore(target)
        target.hp -= injury
        toll.exact(QUIET, target, cost)
        return Footwork.of(target, Slips())

    def _play(self, attacker: Attacker, acts: float) -> None:
        space, reels = self.space, self._reeling_from()
        sums: dict[Footwork, tuple[Spectrum, Spectrum]] = {}
        for footwork, tally in self.stances.items():
            alike: dict[tuple[Toll, int], Tally] = {}
            for cost, chances in tally.items():
                for low, high in [(0, len(chances))] if cost & OUT else [(0, reels), (reels, len(chances))]:
                    if chances[low:high].any():
                        alike.setdefault((cost & EFFECTS, low), {})[cost] = np.concatenate(
                            [np.zeros(low), chances[low:high]]
                        )
            for (cost, injury), part in alike.items():
                step, bill, yards = self._step(attacker, footwork, cost, injury, acts)
                mass = sum(float(chances.sum()) for chances in part.values())
                self.bill, self.yards = self.bill + mass * bill, self.yards + mass * yards
                plain = space.of_tally(part)
                # Dividing out the death rolls made so far lets the next ones be read off the new total alone.
                unrolled = plain if cost & OUT or self._alive[-1] == 1 else space.of_tally(self._unrolled(part))
                for after, spectrum in step.items():
                    old = sums.get(after, (0.0, 0.0))
                    sums[after] = old[0] + plain * spectrum, old[1] + unrolled * spectrum
        self.stances = self._after_death_rolls(sums)

    def _reeling_from(self) -> int:
        """The least injury that halves his Dodge."""

        def reels(injury: int) -> bool:
            self.target.hp = self._own[0] - injury
            return scores.reeling(self.target)

        return bisect_left(range(self.space.width), True, key=reels)

    def _unrolled(self, tally: Tally) -> Tally:
        alive = np.where(self._alive > 0, self._alive, np.inf)
        return {cost: chances / alive[: len(chances)] for cost, chances in tally.items()}

    def _step(
        self, attacker: Attacker, footwork: Footwork, cost: Toll, injury: int, acts: float
    ) -> tuple[dict[Footwork, Spectrum], float, float]:
        """One attack from one stance: where it can leave him, and the bill and knockback to expect."""
        posed = self._pose(footwork, cost, injury)
        ways = [
            (left, after, acts * chance * further)
            for arrival, chance in arrivals(attacker.strike).items()
            for (left, after), further in defended(attacker.strike, arrival, posed).items()
        ]
        harms: dict[Footwork, Spectrum] = {posed: (1 - acts) * self.space.certain()} if acts < 1 else {}
        for left, after, chance in ways:
            harm = attacker.harm(self.space, left, only=_UNSHAKEN if cost & OUT else -1)
            harms[after] = harms.get(after, 0.0) + chance * harm
        step: dict[Footwork, Spectrum] = {}
        for after, harm in harms.items():
            for end, slip in self._slip(after) if after.falls or after.shield or after.botched else [(after, None)]:
                step[end] = step.get(end, 0.0) + (harm if slip is None else harm * slip)
        bill = sum(chance * attacker.cost(left) for left, _, chance in ways)
        return step, bill, sum(chance * attacker.mean_push(left) for left, _, chance in ways)

    def _after_death_rolls(self, sums: dict[Footwork, tuple[Spectrum, Spectrum]]) -> Stances:
        found: Stances = {}
        for footwork, (plain, unrolled) in sums.items():
            tally = self.space.tally(plain)
            living = tally if self._alive[-1] == 1 else self.space.tally(unrolled)
            for cost, chances in tally.items():
                standing = np.minimum(chances, living.get(cost, 0.0) * self._alive) * (not cost & OUT)
                if standing.any():
                    add_into(found.setdefault(footwork, {}), cost, standing)
                if (fallen := cleaned(chances - standing)).any():  # nothing more is asked of his defences
                    add_into(found.setdefault(self._start, {}), self._down(cost), fallen)
        return found

    def _down(self, cost: Toll) -> Toll:
        return cost & REPORTED | (COLLAPSES & self.hits.kept)
