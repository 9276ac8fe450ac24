"""The arrays that exact odds are reckoned in.

A pile holds an array of chances for each pose of the target. Its first axis is the grouping (who joined the coordinated
attack), its second a frequency of the BODY taken, and its last the STUN taken so far. Piles share their arrays, so none
is ever changed in place.
"""

from collections.abc import Callable, Iterable

import numpy as np

from onmark.hero.odds.one_hit import Array, Pose

Pile = dict[Pose, Array]


def span(rows: Array) -> int:
    """How many totals of STUN it holds."""
    return int(rows.shape[-1])


def add(pile: Pile, pose: Pose, rows: Array) -> None:
    old = pile.get(pose)
    pile[pose] = rows if old is None else old + rows if span(old) == span(rows) else summed([old, rows])


def summed(arrays: Iterable[Array]) -> Array:
    *rest, longest = sorted(arrays, key=span)
    total = longest.copy()
    for rows in rest:
        total[..., : span(rows)] += rows
    return total


def cut(rows: Array, at: int) -> tuple[Array, Array]:
    """The totals below `at`, and the others."""
    high = rows.copy()
    high[..., :at] = 0
    return rows[..., :at], high


def lumped(rows: Array, cap: int | None) -> Array:
    """Totals past `cap` are counted as that."""
    if cap is None or span(rows) <= cap + 1:
        return rows
    return np.concatenate([rows[..., :cap], rows[..., cap:].sum(axis=-1, keepdims=True)], axis=-1)


def gathered(parts: list[tuple[Pile, Array | slice]], count: int) -> Pile:
    """One pile of `count` groupings, from piles that each come with their places in it."""
    if len(parts) == 1:
        return parts[0][0]
    whole: Pile = {}
    for pose in dict.fromkeys(pose for pile, _ in parts for pose in pile):
        own = [(pile[pose], places) for pile, places in parts if pose in pile]
        longest = max((rows for rows, _ in own), key=span)
        whole[pose] = np.zeros((count, *longest.shape[1:]), longest.dtype)
        for rows, places in own:
            whole[pose][places, :, : span(rows)] = rows
    return whole


def convolved(pile: Pile, moves: Callable[[Pose], Pile]) -> Pile:
    """`moves` gives the poses that a pose can lead to, each with the chances of the harm done on the way."""
    after: Pile = {}
    by_fourier: dict[bool, Pile] = {}
    for pose, rows in pile.items():
        if span(rows) == 1 or all(span(harm) == 1 for harm in moves(pose).values()):
            for moved, harm in moves(pose).items():
                add(after, moved, rows * harm)
        elif rows.size == span(rows):
            for moved, harm in moves(pose).items():
                add(after, moved, np.convolve(rows[0, 0], harm[0])[None, None])
        else:  # a target who is out has far longer rows, so those are transformed apart
            by_fourier.setdefault(pose.down, {})[pose] = rows
    for part in by_fourier.values():
        for moved, rows in _by_fourier(part, moves).items():
            add(after, moved, rows)
    return after


def _by_fourier(pile: Pile, moves: Callable[[Pose], Pile]) -> Pile:
    spans: dict[Pose, int] = {}
    for pose, rows in pile.items():
        for moved, harm in moves(pose).items():
            spans[moved] = max(spans.get(moved, 0), span(rows) + span(harm) - 1)
    size = _quick_size(max(spans.values()))
    real = not np.iscomplexobj(next(iter(pile.values())))
    there, back = (np.fft.rfft, np.fft.irfft) if real else (np.fft.fft, np.fft.ifft)
    spectra: Pile = {}
    for pose, rows in pile.items():
        spectrum = there(rows, size)
        for moved, harm in moves(pose).items():
            if moved in spectra:
                spectra[moved] += spectrum * there(harm, size)
            else:
                spectra[moved] = spectrum * there(harm, size)
    after = {moved: back(spectrum, size)[..., : spans[moved]] for moved, spectrum in spectra.items()}
    return {moved: _trimmed(rows) for moved, rows in after.items()} if real else after


def _trimmed(rows: Array) -> Array:
    """Without the highest totals, where their chance is smaller than the transform's own rounding."""
    (likely,) = (rows.sum(axis=(0, 1)) > 1e-17).nonzero()
    return rows[..., : likely[-1] + 1 if len(likely) else 1]


def _quick_size(least: int) -> int:
    """Transforms are quickest at sizes with small factors."""
    unit = 1 << max(0, least.bit_length() - 4)
    return next(unit * times for times in (8, 9, 10, 12, 15, 16) if unit * times >= least)
