"""Adding up independent hits quickly. As spectra, sums of injury and unions of tolls are both plain products."""

from collections.abc import Iterable
from math import gcd

import numpy as np
from numpy.typing import NDArray

from onmark.gurps.odds.hits import Effects, Intractable
from onmark.gurps.toll import Toll

Chances = NDArray[np.float64]
Spectrum = NDArray[np.complex128]
Tally = dict[Toll, Chances]  # for each toll, the chance of it together with each injury

LARGEST = 2**19  # totals that one spectrum can tell apart
_NOISE = 2e-16  # what the transforms leave where the chance is truly 0


def length_for(totals: int) -> int:
    """A length that holds them, and that transforms quickly."""
    if totals > LARGEST:
        raise Intractable
    power = 1 << (totals - 1).bit_length()
    return power * 3 // 4 if power * 3 // 4 >= totals and power > 4 else power


def cleaned(chances: Chances) -> Chances:
    chances[chances < _NOISE] = 0
    return chances


def add_into(tally: Tally, toll: Toll, chances: Chances) -> None:
    if toll in tally:
        short, long = sorted((tally[toll], chances), key=len)
        chances = long.copy()
        chances[: len(short)] += short
    tally[toll] = chances


class Space:
    """Room for the sum of some hits, each given with how many times it can count.

    Row r of a spectrum holds the outcomes whose toll lies within the r-th union of tolls. A union lies within it just
    when each of its parts does, which is why rows multiply.
    """

    def __init__(
        self, attackers: Iterable[tuple[list[Effects], int]], tolls: Iterable[Toll] = (), start: int = 0
    ) -> None:
        """`start` is injury that is there already."""
        found, most, most_second, self.unit = set(tolls), start, 0, int(start > 0)
        for hits, times in attackers:
            outcomes = [outcome for hit in hits for outcome in hit.harm] or [(0, 0, 0)]
            their_tolls, injuries, seconds = zip(*outcomes, strict=True)
            found.update(their_tolls)
            most, most_second = most + times * max(injuries), most_second + times * max(seconds)
            self.unit = gcd(self.unit, *injuries)
        self.unit = self.unit or 1
        self.width, self.depth = most // self.unit + 1, most_second + 1
        self.length = length_for(self.width * self.depth)
        unions = {0}
        for toll in found:
            unions |= {toll | other for other in unions}
        self.tolls = sorted(unions)
        if len(self.tolls) * self.length > 4 * LARGEST:
            raise Intractable
        self._within = {toll: np.array([[toll | row == row] for row in self.tolls], float) for toll in self.tolls}

    def of_tally(self, tally: Tally) -> Spectrum:
        spectrum = np.zeros((len(self.tolls), self.length // 2 + 1), complex)
        for toll, chances in tally.items():
            spectrum += self._within[toll] * np.fft.rfft(chances, self.length)
        return spectrum

    def of_hit(self, hit: Effects, also: Toll = 0, only: Toll = -1) -> Spectrum:
        rows: dict[Toll, tuple[list[int], list[float]]] = {}
        unit, width = self.unit, self.width
        for (toll, injury, second), chance in hit.harm.items():
            places, chances = rows.get(toll) or rows.setdefault(toll, ([], []))
            places.append(injury // unit + second * width)
            chances.append(chance)
        tally: Tally = {}
        for toll, (places, chances) in rows.items():
            add_into(tally, (toll | also) & only, np.bincount(places, chances).astype(float, copy=False))
        return self.of_tally(tally)

    def certain(self, toll: Toll = 0) -> Spectrum:
        """That toll, and no injury."""
        return self._within[toll] * np.ones(self.length // 2 + 1, complex)

    def tally(self, spectrum: Spectrum) -> Tally:
        """Injury is in steps of `unit`. Each further `width` of the chances is one more of the second amount."""
        rows = np.fft.irfft(spectrum, self.length)[:, : self.width * self.depth]
        for place, toll in enumerate(self.tolls):
            for lesser in range(place):
                if self.tolls[lesser] | toll == toll:
                    rows[place] -= rows[lesser]
        cleaned(rows)
        return {toll: row for toll, row, some in zip(self.tolls, rows, rows.any(axis=1), strict=True) if some}
