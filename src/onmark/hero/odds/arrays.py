"""The arrays in which exact odds are added up.

An array holds the chance of each total of harm so far. Its last axis is the STUN lost, the one before that the BODY
lost, and its first the grouping, which is who joined the coordinated attack. An axis that is not being followed has
length 1. Arrays are shared, so none is changed in place.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from onmark.dice.convolution import Chances, convolve, fft_length, from_spectrum, spectrum

K = TypeVar("K", bound=Hashable)
Axis = Literal[-2, -1]
BODY: Axis = -2
STUN: Axis = -1

_ROUNDING = 1e-17  # a total that is less likely than this is only the FFT's rounding


class Parts(NamedTuple):
    below: Chances
    at_least: Chances | None


def no_harm(chance: float) -> Chances:
    return np.full((1, 1), chance)


def add(arrays: dict[K, Chances], key: K, more: Chances) -> None:
    arrays[key] = summed([arrays[key], more]) if key in arrays else more


def summed(arrays: Iterable[Chances]) -> Chances:
    """The shorter ones count as zeros past their ends."""
    *others, longest = sorted(arrays, key=lambda array: array.size)
    body, stun = (max(array.shape[axis] for array in (longest, *others)) for axis in (BODY, STUN))
    if longest.shape[BODY:] == (body, stun):
        total = longest.copy()
    else:
        total = np.zeros((*longest.shape[:BODY], body, stun))
        others.append(longest)
    for array in others:
        total[..., : array.shape[BODY], : array.shape[STUN]] += array
    return total


def split(array: Chances, axis: Axis, threshold: int) -> Parts:
    if array.shape[axis] <= threshold:
        return Parts(array, None)
    below = (..., slice(threshold)) if axis == STUN else (..., slice(threshold), slice(None))
    at_least = array.copy()
    at_least[below] = 0
    return Parts(array[below], at_least)


def capped(array: Chances, most_stun: int) -> Chances:
    """Higher totals of STUN are counted as this one."""
    if array.shape[STUN] <= most_stun + 1:
        return array
    return np.concatenate([array[..., :most_stun], array[..., most_stun:].sum(STUN, keepdims=True)], STUN)


def chance_only(array: Chances) -> Chances:
    total: Chances = array.sum((BODY, STUN), keepdims=True)
    return total


def convolved(arrays: Mapping[K, Chances], transitions: Mapping[K, Mapping[K, Chances]]) -> dict[K, Chances]:
    """One step of a Markov chain. A transition holds the chance of each further harm on the way to its key."""
    after: dict[K, Chances] = {}
    by_fft: dict[K, Chances] = {}
    for key, array in arrays.items():
        if _is_one_total(array) or all(map(_is_one_total, transitions[key].values())):
            for moved, harm in transitions[key].items():
                add(after, moved, array * harm)
        elif array.size == array.shape[STUN] and all(len(harm) == 1 for harm in transitions[key].values()):
            for moved, harm in transitions[key].items():
                add(after, moved, convolve(array.ravel(), harm.ravel()).reshape(1, 1, -1))
        else:
            by_fft[key] = array
    for moved, array in _by_fft(by_fft, transitions).items():
        add(after, moved, array)
    return after


def _is_one_total(array: Chances) -> bool:
    return bool(array.shape[BODY] == array.shape[STUN] == 1)


class _Extent(NamedTuple):
    body: int
    stun: int


def _by_fft(arrays: Mapping[K, Chances], transitions: Mapping[K, Mapping[K, Chances]]) -> dict[K, Chances]:
    """Each array is transformed once, and each key that they lead to is transformed back once.

    Convolving along two axes is convolving along one, once the rows are padded and laid end to end (Kronecker
    substitution).
    """
    extents: dict[K, _Extent] = {}
    for key, array in arrays.items():
        for moved, harm in transitions[key].items():
            so_far = extents.get(moved, _Extent(0, 0))
            body, stun = (array.shape[axis] + harm.shape[axis] - 1 for axis in (BODY, STUN))
            extents[moved] = _Extent(max(so_far.body, body), max(so_far.stun, stun))
    if not extents:
        return {}
    row = max(extent.stun for extent in extents.values())
    length = fft_length(row * max(extent.body for extent in extents.values()))
    spectra: dict[K, Chances] = {}
    for key, array in arrays.items():
        transformed = spectrum(_end_to_end(array, row), length)
        for moved, harm in transitions[key].items():
            product = transformed * spectrum(_end_to_end(harm, row), length)
            spectra[moved] = np.add(product, spectra[moved], out=product) if moved in spectra else product
    after = {}
    for moved, (body, stun) in extents.items():
        totals = from_spectrum(spectra[moved], length)[:, : body * row]
        after[moved] = _trimmed(totals.reshape(-1, body, row)[..., :stun])
    return after


def _end_to_end(array: Chances, row: int) -> Chances:
    if array.shape[BODY] == 1:
        return array[..., 0, :]
    padded = np.zeros((*array.shape[:-1], row))
    padded[..., : array.shape[STUN]] = array
    return padded.reshape(*array.shape[:BODY], -1)


def _trimmed(array: Chances) -> Chances:
    """Without the highest totals, where nothing is left but rounding."""
    body, stun = (array.sum(axis=0) > _ROUNDING).nonzero()
    return array[:, : body.max(initial=0) + 1, : stun.max(initial=0) + 1]
