"""Adding up independent hits quickly. As spectra, sums of injury and unions of tolls are both plain products."""

from collections.abc import Iterable
from itertools import chain
from math import gcd

import numpy as np
from numpy.fft import irfft, rfft
from numpy.typing import NDArray

from onmark.gurps.odds.hits import Effects, Intractable
from onmark.gurps.odds.toll import LANDED, MAJOR, SHAKEN, Toll

Chances = NDArray[np.float64]
Spectrum = NDArray[np.complex128]
Tally = dict[Toll, Chances]  # for each toll, the chance of it together with each injury

MARKED = (LANDED, MAJOR, SHAKEN)
LARGEST = 2**19  # totals that one spectrum can tell apart
NOISE = 2e-16  # what the transforms leave where the chance is truly 0


def length_for(totals: int) -> int:
    """A length that holds them, and that transforms quickly."""
    if totals > LARGEST:
        raise Intractable
    power = 1 << (totals - 1).bit_length()
    return power * 3 // 4 if power * 3 // 4 >= totals and power > 4 else power


def cleaned(chances: Chances) -> Chances:
    chances[chances < NOISE] = 0
    return chances


def add_into(tally: Tally, toll: Toll, chances: Chances) -> None:
    if toll in tally:
        short, long = sorted((tally[toll], chances), key=len)
        chances = long.copy()
        chances[: len(short)] += short
    tally[toll] = chances


class Space:
    """Room for the sum of some hits, each given with how many times it can count.

    A spectrum has a row for each union of the `joint` tolls, holding the outcomes whose toll lies within it. A union
    lies within it just when each of its parts does, which is why rows multiply. After the rows comes one number for
    each toll in MARKED: the chance of its absence, which multiplies too.
    """

    def __init__(
        self,
        attackers: Iterable[tuple[list[Effects], int]],
        tolls: Iterable[Toll] = (),
        start: int = 0,
        joint: Toll = -1,
    ) -> None:
        """`start` is injury that is there already."""
        found, most, most_second, unit = set(tolls), start, 0, int(start > 0)
        for hits, times in attackers:
            their_tolls, injuries, seconds = zip((0, 0, 0), *chain(*[hit.harm for hit in hits]), strict=True)
            found.update(their_tolls)
            most, most_second, unit = (
                most + times * max(injuries),
                most_second + times * max(seconds),
                gcd(unit, *injuries),
            )
        self.joint, self.unit = joint, unit or 1
        self.width, self.depth = most // self.unit + 1, most_second + 1
        self.length = length_for(self.width * self.depth)
        unions = {0}
        for toll in found:
            unions |= {toll & joint | other for other in unions}
        self.tolls = sorted(unions)
        if len(self.tolls) * self.length > 4 * LARGEST:
            raise Intractable
        self._rows = len(self.tolls) * (self.length // 2 + 1)
        self.size = self._rows + len(MARKED)
        self._holding = {toll: [place for place, row in enumerate(self.tolls) if toll | row == row] for toll in unions}

    def of_tally(self, tally: Tally, masses: dict[Toll, float] | None = None) -> Spectrum:
        """`masses` gives the chance of each whole toll, where the tally tells only the joint part."""
        spectrum = np.zeros(self.size, complex)
        rows = spectrum[: self._rows].reshape(len(self.tolls), -1)
        for toll, chances in tally.items():
            transformed = rfft(chances, self.length)
            for place in self._holding[toll]:
                rows[place] += transformed
        if masses:
            spectrum[self._rows :] = [
                sum([mass for toll, mass in masses.items() if not toll & flag]) for flag in MARKED
            ]
        return spectrum

    def of_hit(self, hit: Effects, also: Toll = 0, only: Toll = -1) -> Spectrum:
        groups: dict[Toll, tuple[list[int], list[float]]] = {}
        unit, width = self.unit, self.width
        for (toll, injury, second), chance in hit.harm.items():
            places, chances = groups.get(toll) or groups.setdefault(toll, ([], []))
            places.append(injury // unit + second * width)
            chances.append(chance)
        rows: dict[Toll, tuple[list[int], list[float]]] = {}
        masses: dict[Toll, float] = {}
        for toll, (places, chances) in groups.items():
            toll = (toll | also) & only
            masses[toll] = masses.get(toll, 0.0) + sum(chances)
            earlier = rows.get(toll & self.joint, ([], []))
            rows[toll & self.joint] = earlier[0] + places, earlier[1] + chances
        return self.of_tally({toll: np.bincount(*row).astype(float, copy=False) for toll, row in rows.items()}, masses)

    def certain(self, toll: Toll = 0) -> Spectrum:
        """That toll, and no injury."""
        return self.of_hit(Effects({(toll, 0, 0): 1.0}, {})) if toll else np.ones(self.size, complex)

    def tally(self, spectrum: Spectrum) -> Tally:
        """Injury is in steps of `unit`. Each further `width` of the chances is one more of the second amount."""
        rows = irfft(spectrum[: self._rows].reshape(len(self.tolls), -1), self.length)[:, : self.width * self.depth]
        for place, toll in enumerate(self.tolls):
            for greater in self._holding[toll][1:]:
                rows[greater] -= rows[place]
        cleaned(rows)
        return {toll: row for toll, row in zip(self.tolls, rows, strict=True) if len(rows) == 1 or row.any()}

    def without(self, spectrum: Spectrum) -> list[float]:
        return [number.real for number in spectrum[self._rows : self.size].tolist()]
