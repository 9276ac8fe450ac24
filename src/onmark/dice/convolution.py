"""Adding up independent amounts. An array holds the chance of each total, from 0 up, along its last axis."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[Any]

_MOST_DIRECT = 200_000  # multiplications, past which the FFT is quicker


def convolve(one: Chances, other: Chances) -> Chances:
    """The chances of the sum. Leading axes hold separate cases, and are broadcast."""
    if one.shape[-1] == 1 or other.shape[-1] == 1:
        return one * other
    if one.ndim == other.ndim == 1 and one.size * other.size <= _MOST_DIRECT:
        return np.convolve(one, other)
    totals = one.shape[-1] + other.shape[-1] - 1
    length = fft_length(totals)
    return from_spectrum(spectrum(one, length) * spectrum(other, length), length)[..., :totals]


def fft_length(totals: int) -> int:
    """A length that holds so many totals and has only small factors, which the FFT is quickest at."""
    unit = 1 << max(0, totals.bit_length() - 4)
    return next(unit * times for times in (1, 2, 4, 6, 8, 9, 10, 12, 15, 16) if unit * times >= totals)


def spectrum(chances: Chances, length: int) -> Chances:
    """The Fourier transform, in which convolving is multiplying."""
    return np.fft.rfft(chances, length)


def from_spectrum(transformed: Chances, length: int) -> Chances:
    return np.fft.irfft(transformed, length)


def as_array(distribution: Mapping[int, float]) -> Chances:
    """From each total, none of them negative, to its chance."""
    return np.bincount(list(distribution), list(distribution.values()))


def as_distribution(chances: Chances, least: float = 1e-15) -> dict[int, float]:
    """Without the totals whose chance is no more than the FFT's own rounding."""
    (totals,) = (chances > least).nonzero()
    return dict(zip(totals.tolist(), chances[totals].tolist(), strict=True))
