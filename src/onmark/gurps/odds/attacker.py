"""One attacker's part in the odds: what each way of arriving does, as a spectrum."""

import numpy as np
from numpy.fft import rfft

from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import WEAK_POINTS
from onmark.gurps.odds.footwork import Arrival, arrivals
from onmark.gurps.odds.hits import ON_TARGET, Effects, Hits
from onmark.gurps.odds.spectra import Space, Spectrum
from onmark.gurps.odds.toll import LANDED, Toll
from onmark.gurps.odds.totals import mean_bill
from onmark.gurps.rules.attack import collateral

_NOTHING = np.ones(1, complex)


class Attacker:
    def __init__(self, hits: Hits, strike: Attack) -> None:
        self.hits, self.strike = hits, strike
        self.arrivals = arrivals(strike)
        self._effects: dict[tuple[bool, bool, int], Effects] = {}
        self._spectra: dict[object, Spectrum] = {}
        self._space: Space | None = None  # the one that those spectra are for
        self._pushes: dict[Arrival, float] = {}
        riders = (strike.damage, strike.weapon.follow_up)
        self._resisted = bool(strike.weapon.link or strike.weapon.resist) or any(
            one and one.type == "aff" for one in riders
        )
        near_misses = any(arrival.hits and not arrival.succeeded for arrival in self.arrivals)
        aimed_at = strike.aimed_at
        self.marks = ON_TARGET if hits.pooled and aimed_at and aimed_at.part in WEAK_POINTS else 0
        # Worked out now, before anything changes the target.
        kinds = [(False, True), (True, True)] + [(False, False)] * near_misses
        self.possible = list({id(found): found for found in (self.effects(*kind, 0) for kind in kinds)}.values())
        self.most_hits = max(arrival.hits for arrival in self.arrivals)
        self._cost = mean_bill(hits.state, strike)

    def _kind(self, critical: bool, succeeded: bool, resisting: int) -> tuple[bool, bool, int]:
        return critical and self.hits.state.options.critical_tables, succeeded, resisting * self._resisted

    def likeness(self, arrival: Arrival, resisting: int) -> tuple[object, ...]:
        """Equal for arrivals that do the same harm."""
        return arrival.hits, *self._kind(arrival.critical, arrival.succeeded, resisting)

    def effects(self, critical: bool, succeeded: bool, resisting: int) -> Effects:
        key = self._kind(critical, succeeded, resisting)
        if key not in self._effects:
            self._effects[key] = self.hits.of(self.strike, key[0], not succeeded, resisting)
        return self._effects[key]

    def _parts(self, arrival: Arrival, resisting: int) -> list[tuple[Effects, int]]:
        first, rest = (self.effects(critical, arrival.succeeded, resisting) for critical in (arrival.critical, False))
        return [(first, 1), (rest, arrival.hits - 1)] if first is not rest else [(first, arrival.hits)]

    def harm(self, space: Space, arrival: Arrival, resisting: int = 0, only: Toll = -1) -> Spectrum:
        """`only` is the part of the toll that can still happen."""
        if not arrival.hits:
            return _NOTHING
        if space is not self._space:
            self._space, self._spectra = space, {}
        also, parts = self.marks * arrival.succeeded, self._parts(arrival, resisting)
        for hit, _ in parts:
            if (key := (id(hit), also, only)) not in self._spectra:
                self._spectra[key] = space.of_hit(hit, also, only)
        spectrum = _product([(self._spectra[id(hit), also, only], times) for hit, times in parts])
        return (
            self._resistible(spectrum, space.certain(LANDED | also), resisting)
            if self.strike.weapon.resist
            else spectrum
        )

    def push(self, length: int, arrival: Arrival, resisting: int = 0) -> Spectrum:
        if not arrival.hits or length == 1:
            return _NOTHING
        parts = self._parts(arrival, resisting)
        for hit, _ in parts:
            if id(hit) not in self._spectra:
                self._spectra[id(hit)] = rfft(np.bincount(list(hit.push), list(hit.push.values())), length)
        spectrum = _product([(self._spectra[id(hit)], times) for hit, times in parts])
        return self._resistible(spectrum, _NOTHING, resisting) if self.strike.weapon.resist else spectrum

    def mean_push(self, arrival: Arrival) -> float:
        if arrival.hits and arrival not in self._pushes:
            mean = sum(hit.mean_push() * times for hit, times in self._parts(arrival, 0))
            self._pushes[arrival] = self.hits.unresisted(self.strike, 0) * mean
        return self._pushes.get(arrival, 0.0)

    def _resistible(self, spectrum: Spectrum, resisted: Spectrum, resisting: int) -> Spectrum:
        chance = self.hits.unresisted(self.strike, resisting)
        return chance * spectrum + (1 - chance) * resisted

    def cost(self, arrival: Arrival) -> float:
        """The collateral damage to expect."""
        if not self._cost:
            return 0.0
        arrival.onto(self.strike)
        return self._cost * collateral.strays(self.strike)


def _product(parts: list[tuple[Spectrum, int]]) -> Spectrum:
    first, *rest = [spectrum if times == 1 else spectrum**times for spectrum, times in parts if times]
    return first * rest[0] if rest else first
