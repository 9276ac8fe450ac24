"""Exact odds for many blows on one target, by convolving what each can do.

A pile holds, for each pose of the target, the chance of each total of STUN so far. When BODY is wanted it rides along
as a second axis, in the frequency domain: STUN decides when the target is Stunned or out, and so how later blows land.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from onmark.core.paths import TooManyPaths, outcomes
from onmark.core.table import QUIET
from onmark.hero import kernels
from onmark.hero.blow import Blow
from onmark.hero.coordinated import joins
from onmark.hero.fighter import Battle, Hero
from onmark.hero.health import is_stunning
from onmark.hero.kernels import Pose
from onmark.hero.to_hit import Landing, needed

Array = NDArray[Any]
Pile = dict[Pose, Array]
Kinds = tuple[int, ...]  # blows, with one number for those that are alike
Splits = dict[tuple[Kinds, Kinds], float]  # who strikes together and who then alone, to the chance of that

MOST_ATTACKERS = 30
_MOST_SPLITS = 1_024
_NOISE = 1e-15


@dataclass(frozen=True)
class Reckoning:
    stun: dict[int, float]
    chances: dict[str, float]

    @property
    def mean(self) -> float:
        return sum(stun * chance for stun, chance in self.stun.items())


class Reckoner:
    """Answers many questions about one target, sharing the work. `starts` are the poses that his defence can leave."""

    def __init__(self, state: Battle, target: Hero, starts: dict[Pose, float] | None = None) -> None:
        self.state, self.target = state, target
        self.starts = starts or {Pose(target.guard, target.blocks, target.prone): 1.0}
        self.blows: list[Blow] = []
        self._kinds: dict[bytes, int] = {}
        self.landings, self.harm = cache(self._landings), cache(self._harm)
        self.joining, self.needs = cache(self._joining), cache(self._needs)
        self._stun = _Pass(self, None, 1)

    def kinds(self, blows: Sequence[Blow]) -> Kinds:
        found = []
        for blow in blows:
            hero = blow.who
            nameless = msgspec.structs.replace(hero, name="", sheet="", stun=1, body=1, end=0, opened=0, left=0, held=0)
            mark = msgspec.msgpack.encode(msgspec.structs.replace(blow, who=nameless))
            if mark not in self._kinds:
                self._kinds[mark] = len(self.blows)
                self.blows.append(blow)
            found.append(self._kinds[mark])
        return tuple(found)

    def splits(self, blows: Sequence[Blow], together: bool, difficulty: int = 0) -> Splits:
        if len(blows) > MOST_ATTACKERS:
            raise TooManyPaths
        splits: Splits = {((), ()): 1.0}
        for kind in self.kinds(blows):
            before, splits = splits, defaultdict(float)
            for joined, chance in (self.joining(kind, difficulty) if together else {False: 1.0}).items():
                for (group, alone), so_far in before.items():
                    splits[((*group, kind), alone) if joined else (group, (*alone, kind))] += so_far * chance
            if len(splits) > _MOST_SPLITS:
                raise TooManyPaths
        found: Splits = defaultdict(float)
        for (group, alone), chance in splits.items():
            found[(group, alone) if len(group) > 1 else ((), group + alone)] += chance
        return found

    def stun(self, splits: Splits, relents: bool) -> Reckoning:
        """If the attackers `relent`, those still to come leave a target who has dropped."""
        pile = self._stun.run(splits, relents)
        totals = _summed([rows[:, 0] for rows in pile.values()])
        share = {pose: float(rows.sum()) for pose, rows in pile.items()}
        chances = {
            "stunned": sum(chance for pose, chance in share.items() if pose.dazed),
            "drop": sum(chance for pose, chance in share.items() if pose.down),
            "knocked_down": sum(chance for pose, chance in share.items() if pose.fell),
        }
        return Reckoning(_listed(totals), {name: _tidy(chance) for name, chance in chances.items()})

    def body(self, splits: Splits, relents: bool) -> dict[int, float]:
        everyone = next(group + alone for group, alone in splits)
        worst, most_stun = np.ones(1), 0
        for kind in everyone:  # were all to hit, which bounds the length of the axis
            rows = _summed(list(self.harm(kind, False, False).values()))
            worst, most_stun = np.convolve(worst, rows.sum(axis=0)), most_stun + len(rows) - 1
        width = int(np.count_nonzero(np.cumsum(worst[::-1]) > _NOISE))
        if width < 2:
            return {0: 1.0}
        target = self.target
        if len(everyone) == 1 or not any(alone for _, alone in splits):
            cap = 0  # no blow comes after another, so STUN does not matter
        else:
            cap = target.stun if 0 < target.stun <= most_stun else min(target.con, most_stun) + 1
        if cap * width * len(splits) > 40_000_000 or cap * width > 400_000:
            raise TooManyPaths
        pile = _Pass(self, cap, width).run(splits, relents)
        return _listed(np.fft.irfft(sum(rows.sum(axis=0) for rows in pile.values()), width))

    def hit(self, splits: Splits) -> float:
        """The chance that any blow lands."""
        none = 0.0
        for (group, alone), chance in splits.items():
            poses, crowd = self.starts, self.crowd(group)
            for kind, size in [*((kind, crowd) for kind in group), *((kind, 1) for kind in alone)]:
                before, poses = poses, defaultdict(float)
                for pose, so_far in before.items():
                    for (landing, guard, blocks), one in self.landings(kind, pose, size).items():
                        if landing is Landing.MISS:
                            poses[Pose(guard, blocks, pose.prone)] += so_far * one
            none += chance * sum(poses.values())
        return _tidy(1 - none)

    def crowd(self, group: Kinds) -> int:
        """The least number of attackers that gives this group the bonus that it has."""
        size = len(group)
        while size > 2 and all(self.needs(kind, size - 1) == self.needs(kind, size) for kind in set(group)):
            size -= 1
        return size

    def _needs(self, kind: int, crowd: int) -> int:
        return needed(self.state, QUIET, self.blows[kind], self.target, crowd)

    def _joining(self, kind: int, difficulty: int) -> dict[bool, float]:
        return outcomes(lambda table: joins(self.state, table, self.blows[kind].who, difficulty))

    def _landings(self, kind: int, pose: Pose, crowd: int) -> dict[tuple[Landing, Any, int], float]:
        return kernels.landings(self.state, self.blows[kind], self.target, pose, crowd)

    def _harm(self, kind: int, down: bool, softened: bool) -> dict[bool, Array]:
        """By whether he falls: the chance of each STUN and BODY."""
        state, target = kernels.posed(self.state, self.target, Pose("", 0, False, down=down))
        harm = kernels.harm(state, self.blows[kind], target, softened)
        stuns, bodies, falls = np.array(list(harm), dtype=int).T
        rows = np.zeros((2, stuns.max() + 1, bodies.max() + 1))
        rows[falls, stuns, bodies] = list(harm.values())
        return {bool(fell): rows[fell] for fell in (0, 1) if rows[fell].any()}


class _Pass:
    """One sweep through the blows. Totals of STUN past `cap` are lumped, and `width` is the span of BODY."""

    def __init__(self, reckoner: Reckoner, cap: int | None, width: int) -> None:
        self.reckoner, self.cap, self.width = reckoner, cap, width
        self.moves, self.spectra, self.group = cache(self._moves), cache(self._spectra), cache(self._group)

    def run(self, splits: Splits, relents: bool) -> Pile:
        waiting: dict[int, dict[Kinds, Pile]] = defaultdict(lambda: defaultdict(dict))
        for (group, alone), chance in splits.items():
            for pose, rows in self._settled(self.group(group, self.reckoner.crowd(group)), pooled=True).items():
                _add(waiting[len(alone)][alone], pose, rows * chance)
        for count in range(max(waiting), 0, -1):  # piles that face the same blows merge before they face them
            for alone, pile in waiting.pop(count, {}).items():
                for pose, rows in self._settled(self._step(pile, alone[0], 1, relents)).items():
                    _add(waiting[count - 1][alone[1:]], pose, rows)
        return waiting[0][()]

    def _group(self, group: Kinds, crowd: int) -> Pile:
        if group:
            return self._step(self.group(group[:-1], crowd), group[-1], crowd, False)
        shape, kind = (1, self.width // 2 + 1), float if self.cap is None else complex
        return {pose: np.full(shape, chance, kind) for pose, chance in self.reckoner.starts.items()}

    def _step(self, pile: Pile, kind: int, crowd: int, relents: bool) -> Pile:
        after: Pile = {}
        spectra: Pile = {}
        size = 0
        if self.cap is not None:
            awake = [(pose, rows) for pose, rows in pile.items() if not pose.down]
            longest = max((len(one) for pose, _ in awake for _, one in self.moves(kind, pose, crowd)), default=1)
            size = -(-(max((len(rows) for _, rows in awake), default=1) + longest - 1) // 16) * 16
        for pose, rows in pile.items():
            if relents and pose.down:
                _add(after, pose, rows)
            elif self.cap is None:
                for moved, kernel in self.moves(kind, pose, crowd):
                    _add(after, moved, np.convolve(rows[:, 0], kernel[:, 0])[:, None])
            elif pose.down or not self.cap:
                for moved, kernel in self.moves(kind, pose, crowd):
                    _add(after, moved, rows * kernel)
            else:
                spectrum = np.fft.fft(rows, size, axis=0)
                for moved, kernel in self.spectra(kind, pose, crowd, size):
                    _add(spectra, moved, spectrum * kernel)
        for pose, spectrum in spectra.items():
            _add(after, pose, _lumped(np.fft.ifft(spectrum, axis=0), self.cap))
        return after

    def _spectra(self, kind: int, pose: Pose, crowd: int, size: int) -> list[tuple[Pose, Array]]:
        return [(moved, np.fft.fft(kernel, size, axis=0)) for moved, kernel in self.moves(kind, pose, crowd)]

    def _moves(self, kind: int, pose: Pose, crowd: int) -> list[tuple[Pose, Array]]:
        """Each pose that the blow can leave, with its harm. In a group, no blow sees what another has done."""
        reckoner, moves = self.reckoner, dict[Pose, Array]()
        seen = pose._replace(fell=False) if crowd > 1 else pose
        for (landing, guard, blocks), chance in reckoner.landings(kind, seen, crowd).items():
            after = pose._replace(guard=guard, blocks=blocks)
            if landing is Landing.MISS:
                _add(moves, self._plain(after), self._axis(np.full((1, 1), chance)))
                continue
            for fell, harm in reckoner.harm(kind, pose.down, landing is Landing.SOFTENED).items():
                rows, hit = self._axis(harm * chance), after._replace(fell=pose.fell or fell)
                for dazed, part in self._by_stunning(rows) if crowd == 1 else [(False, rows)]:
                    _add(moves, self._plain(hit._replace(dazed=pose.dazed or dazed)), part)
        cap = 0 if pose.down and self.cap else self.cap
        return [(moved, _lumped(rows, cap)) for moved, rows in moves.items()]

    def _axis(self, rows: Array) -> Array:
        found: Array = rows.sum(axis=1, keepdims=True) if self.cap is None else np.fft.rfft(rows, self.width, axis=1)
        return found

    def _plain(self, pose: Pose) -> Pose:
        """Poses that cannot differ in what follows, or in what is asked, are one."""
        if pose.dazed or pose.down:
            pose = pose._replace(guard="", blocks=0)
        if self.cap is None:
            return pose
        return Pose("", 0, True, down=True) if pose.down else pose._replace(fell=pose.fell and not pose.dazed)

    def _by_stunning(self, rows: Array) -> list[tuple[bool, Array]]:
        target = self.reckoner.target
        if not is_stunning(target, len(rows) - 1):
            return [(False, rows)]
        return list(zip((False, True), _cut(rows, max(0, target.con) + 1), strict=True))

    def _settled(self, pile: Pile, pooled: bool = False) -> Pile:
        """Sort out who is Stunned by a `pooled` total, and who is out."""
        left, after = self.reckoner.target.stun, dict[Pose, Array]()
        for pose, whole in pile.items():
            for dazed, rows in self._by_stunning(whole) if pooled else [(False, whole)]:
                moved = self._plain(pose._replace(dazed=True)) if dazed else pose
                if not pose.down and 0 < left < len(rows):
                    rows, out = _cut(rows, left)
                    _add(after, self._plain(moved._replace(down=True)), _lumped(out, None if self.cap is None else 0))
                _add(after, moved, rows)
        return after


def _cut(rows: Array, at: int) -> tuple[Array, Array]:
    high = rows.copy()
    high[:at] = 0
    return rows[:at], high


def _lumped(rows: Array, cap: int | None) -> Array:
    if cap is None or len(rows) <= cap + 1:
        return rows
    lumped = rows[: cap + 1].copy()
    lumped[cap] = rows[cap:].sum(axis=0)
    return lumped


def _add(pile: Pile, pose: Pose, rows: Array) -> None:
    """Never in place, since piles share their arrays."""
    old = pile.get(pose)
    if old is None:
        pile[pose] = rows
    else:
        pile[pose] = old + rows if len(old) == len(rows) else _summed([old, rows])


def _summed(arrays: list[Array]) -> Array:
    longest, *rest = sorted(arrays, key=len, reverse=True)
    total = longest.copy()
    for rows in rest:
        total[: len(rows)] += rows
    return total


def _listed(chances: Array) -> dict[int, float]:
    return {value: chance for value, chance in enumerate(chances.tolist()) if chance > _NOISE}


def _tidy(chance: float) -> float:
    return 0.0 if chance < _NOISE else min(1.0, float(chance))
