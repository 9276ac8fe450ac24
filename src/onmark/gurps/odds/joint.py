"""The joint distribution of an amount and a set of events, and how independent ones combine.

Amounts add, and sets unite. Both become plain multiplication under a transform: the FFT along the amounts, and the
subset-sum (zeta) transform across the sets.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from onmark.dice.convolution import Chances, fft_length, from_spectrum, spectrum
from onmark.game.understood import NotUnderstood
from onmark.gurps.odds.events import NO_EVENTS, Events, Points, Shares, keeping

K = TypeVar("K")
Joint = dict[Events, Chances]  # for each set of events, its chance together with each amount from 0 up

_NOISE = 1e-15  # a smaller chance is only the FFT's rounding
_MOST_CELLS = 2**20


class Transform:
    """It has room for every union of the events of these joints, and for amounts up to `most`."""

    def __init__(self, joints: Iterable[Joint], most: int) -> None:
        unions = {NO_EVENTS}
        for events in {events for joint in joints for events in joint}:
            unions |= {events | other for other in unions}
        self._sets, self._length = sorted(unions, key=len), fft_length(most + 1)
        if len(self._sets) * self._length > _MOST_CELLS:
            raise NotUnderstood("too many totals")
        self._supersets = {one: [row for row, other in enumerate(self._sets) if one <= other] for one in self._sets}
        self.size = len(self._sets) * (self._length // 2 + 1)

    def forward(self, joint: Joint) -> Chances:
        return self.fft(self.subset_sums(joint, most_of([joint])))

    def subset_sums(self, joint: Joint, most: int) -> Chances:
        """A row for each set, which counts the outcomes whose events all lie within it."""
        rows = np.zeros((len(self._sets), most + 1))
        for events, chances in joint.items():
            for row in self._supersets[events]:
                rows[row, : len(chances)] += chances
        return rows

    def fft(self, rows: Chances) -> Chances:
        return spectrum(rows, self._length)

    def back(self, transformed: Chances, amounts: int | None = None) -> Joint:
        """Of only the first so many `amounts`, if that is given."""
        rows, joint = from_spectrum(transformed.reshape(len(self._sets), -1), self._length)[:, :amounts], {}
        for events, row in zip(self._sets, rows, strict=True):
            if len(chances := cleaned(row)):
                joint[events] = chances
                for superset in self._supersets[events][1:]:  # they all come later
                    rows[superset] -= row
        return joint


def cleaned(chances: Chances) -> Chances:
    """Without noise, and without the zeros at the end."""
    real = chances > _NOISE
    (amounts,) = real.nonzero()
    return (chances * real)[: amounts[-1] + 1] if len(amounts) else chances[:0]


def joint_of(kept: Events, shares: Shares, amounts: Sequence[int] | Chances) -> Joint:
    """Of one column of amounts, with all but the `kept` events forgotten."""
    column = np.asarray(amounts)
    width = int(column.max()) + 1
    if width > _MOST_CELLS:  # no transform has room for it, so no memory is spent on it
        raise NotUnderstood("too many totals")
    if not kept:
        return {NO_EVENTS: np.bincount(amounts, shares.chance)}
    rows: dict[Events, int] = {}
    row_of = {events: rows.setdefault(events & kept, len(rows)) for events in dict.fromkeys(shares.events)}
    cells = np.array([*map(row_of.get, shares.events)]) * width + column
    return dict(zip(rows, np.bincount(cells, shares.chance, len(rows) * width).reshape(-1, width), strict=True))


def accumulate_in(found: dict[K, Chances], key: K, array: Chances) -> None:
    """For arrays of one shape. The first becomes the running total, so nothing else may hold it."""
    if key in found:
        found[key] += array
    else:
        found[key] = array


def add_to(found: dict[K, Chances], key: K, chances: Chances, shift: int = 0) -> None:
    """For chances of any length, with `shift` added to every amount."""
    before = found.get(key, ())
    found[key] = total = np.zeros(max(len(before), shift + len(chances)))
    total[: len(before)] = before
    total[shift : shift + len(chances)] += chances


def add_combined(found: Joint, joint: Joint, points: Points, kept: Events) -> None:
    """Add in the sum of `joint` and an independent distribution of only a few points."""
    for point, chance in keeping(kept, points).items():
        for events, chances in joint.items():
            add_to(found, events & kept | point.events, chances * chance, point.injury)


def mapped(chances: Chances, function: Callable[[int], int], step: int = 1) -> Chances:
    """The distribution of a function of the amount, where the amounts go up by `step`."""
    return np.bincount(list(map(function, range(0, step * len(chances), step))), chances)


def summed(joints: Iterable[Joint]) -> Chances:
    """The chance of each amount, whatever the events."""
    found = {None: np.zeros(1)}
    for joint in joints:
        for chances in joint.values():
            add_to(found, None, chances)
    return found[None]


def most_of(joints: Iterable[Joint]) -> int:
    return max((len(chances) - 1 for joint in joints for chances in joint.values()), default=0)
