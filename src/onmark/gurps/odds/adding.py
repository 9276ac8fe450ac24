"""Adding up independent attackers, each of whom either lands one hit or does nothing. No rule is known here."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.fft import irfft, rfft

from onmark.gurps.odds.spectra import Spectrum, length_for


class Spread(NamedTuple):
    """Amounts, which may repeat, and their chances."""

    amounts: Sequence[int]
    chances: Sequence[float]


class Part(NamedTuple):
    """One attacker. An ordinary hit and a critical one each give a spread of every amount that is being added up."""

    misses: float
    ordinary: float
    critical: float
    hits: list[list[Spread]]  # the ordinary hit's, and then the critical one's if it differs

    def shares(self, dodged: float) -> list[float]:
        lands = self.ordinary * (1 - dodged)
        return [lands, self.critical] if len(self.hits) > 1 else [lands + self.critical]

    def most(self, amount: int) -> int:
        return max([max(hit[amount].amounts) for hit in self.hits])


def added(parts: list[Part], dodged: list[list[float]]) -> list[list[float]]:
    """The chance of each total, for each amount. `dodged[n]` has each attacker's chance of that if n of them hit."""
    amounts = range(len(parts[0].hits[0]))
    if dodged[0] == dodged[-1]:
        return [_independently(parts, dodged[0], amount) for amount in amounts]
    if len(parts) == 2:  # too few to repay the transforms
        return [_as_a_pair(parts, dodged, amount) for amount in amounts]
    return _by_count(parts, dodged, [1 + sum([part.most(amount) for part in parts]) for amount in amounts])


def _own(part: Part, dodge: float, amount: int, misses: float) -> list[float]:
    own = [0.0] * (part.most(amount) + 1)
    own[0] = misses + part.ordinary * dodge
    for hit, share in zip(part.hits, part.shares(dodge), strict=True):
        _filled(own, hit[amount], share)
    return own


def _filled(chances: list[float], spread: Spread, share: float) -> list[float]:
    for amount, chance in zip(*spread, strict=True):
        chances[amount] += share * chance
    return chances


def _summed(owns: list[list[float]]) -> list[float]:
    total: Any = [prod([own[0] for own in owns if len(own) == 1])]
    for own in owns:
        if len(own) > 1:
            total = np.correlate(total, own[::-1], "full")
    return total if isinstance(total, list) else list(total.tolist())


def _independently(parts: list[Part], dodged: list[float], amount: int) -> list[float]:
    return _summed([_own(part, dodge, amount, part.misses) for part, dodge in zip(parts, dodged, strict=True)])


def _as_a_pair(parts: list[Part], dodged: list[list[float]], amount: int) -> list[float]:
    total = _summed([_own(part, dodge, amount, 0) for part, dodge in zip(parts, dodged[2], strict=True)])
    total[0] += parts[0].misses * parts[1].misses
    for part, other, dodge in zip(parts, parts[::-1], dodged[1], strict=True):
        for value, chance in enumerate(_own(part, dodge, amount, 0)):
            total[value] += chance * other.misses
    return total


def _by_count(parts: list[Part], dodged: list[list[float]], sizes: list[int]) -> list[list[float]]:
    """As spectra, laid end to end, with a row for each number of attackers who have hit so far."""
    lengths = [length_for(size) for size in sizes]
    ends = list(accumulate(length // 2 + 1 for length in lengths))
    places = [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    def spectrum(hit: list[Spread]) -> Spectrum:
        found = np.empty(ends[-1], complex)
        for spread, place, length in zip(hit, places, lengths, strict=True):
            chances = _filled([0.0] * (max(spread.amounts) + 1), spread, 1)
            found[place] = rfft(chances, length) if len(chances) > 1 else chances[0]
        return found

    spectra = [[*map(spectrum, part.hits)] for part in parts]
    rows = np.empty((len(dodged) + 1, ends[-1]), complex)
    whole, low = rows[-1], 0
    whole[:] = 0
    while low < len(dodged):
        high = low + dodged.count(dodged[low]) - 1  # from `low` hits to `high`, the dodges are the same
        rows[0], rows[1 : high + 1] = 1, 0
        for done, (part, dodge) in enumerate(zip(parts, dodged[low], strict=True)):
            first, *rest = map(mul, spectra[done], part.shares(dodge))
            hit = sum(rest, first) + part.ordinary * dodge
            least, most = max(0, low - (len(parts) - done)), min(done, high - 1)
            moved = rows[least : most + 1] * hit
            rows[least : min(done, high) + 1] *= part.misses
            rows[least + 1 : most + 2] += moved
        for row in rows[low : high + 1]:
            whole += row
        low = high + 1
    return [
        irfft(whole[place], length)[:size].tolist() if size > 1 else [whole[place][0].real.item()]
        for place, length, size in zip(places, lengths, sizes, strict=True)
    ]
