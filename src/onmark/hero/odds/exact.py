"""Exact odds for many blows on one target, by convolving what each can do.

Those who fail to coordinate meet the target as the whole group left him, so every grouping has a future of its own.
All of them go through the blows side by side, along one axis of a pile: it fans out as each attacker joins or not, and
folds up again as each who did not attacks alone. STUN is followed even when BODY is wanted, since it decides when the
target is Stunned or out, and so how later blows land.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import groupby
from math import comb, prod
from typing import NamedTuple

import msgspec
import numpy as np

from onmark.core.enumeration import TooManyPaths, outcomes
from onmark.core.table import QUIET
from onmark.hero.model.fighter import Fighter, Guard, State
from onmark.hero.odds import one_hit
from onmark.hero.odds.arrays import Pile, add, convolved, cut, gathered, lumped, span, summed
from onmark.hero.odds.one_hit import Array, Pose
from onmark.hero.rules.attack.coordinated import joins
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.attack.to_hit import Landing, needed
from onmark.hero.rules.health import is_stunning

MOST_ATTACKERS = 30
_MOST_GROUPINGS = 1_024
_CELLS_AT_ONCE = 100_000
_NOISE = 1e-15
# Once he is out, this one pose carries the harm done. His other poses, which are never `prone`, keep only their chance.
_OUT = Pose("", 0, prone=True, down=True)


class Run(NamedTuple):
    """Attackers in a row whose blows are alike, with the chance of each number of them joining the group."""

    kind: int
    size: int
    joining: dict[int, float]

    def digit(self, joined: int) -> int:
        """A grouping's place is a number with one digit for each run, the first run's lowest."""
        return list(self.joining).index(joined)


class Lineup(NamedTuple):
    runs: list[Run]
    together: bool  # if not, those still to come leave a target who has dropped

    @property
    def groupings(self) -> int:
        return prod(len(run.joining) for run in self.runs)

    def group_sizes(self) -> Array:
        """The chance of each number joining."""
        each = [np.array([run.joining.get(joined, 0.0) for joined in range(run.size + 1)]) for run in self.runs]
        return reduce(np.convolve, each)


@dataclass(frozen=True)
class Reckoning:
    stun: dict[int, float]
    chances: dict[str, float]

    @property
    def mean(self) -> float:
        return sum(stun * chance for stun, chance in self.stun.items())


class Reckoner:
    """Answers many questions about one target, sharing the work. `starts` are the poses that his defence can leave."""

    def __init__(self, state: State, target: Fighter, starts: dict[Pose, float] | None = None) -> None:
        self.state, self.target = state, target
        self.starts = starts or {Pose(target.guard, target.blocks, target.prone): 1.0}
        self.blows: list[Attack] = []
        self._kinds: dict[bytes, int] = {}
        self.landings, self.harm = cache(self._landings), cache(self._harm)
        self.joining, self.needs = cache(self._joining), cache(self._needs)
        self._stun = _Sweep(self)

    def lineup(self, blows: Sequence[Attack], together: bool, difficulty: int = 0) -> Lineup:
        runs = []
        for kind, alike in groupby(map(self._kind, blows)):
            size, one = len(list(alike)), self.joining(kind, difficulty) if together else 0.0
            chances = [comb(size, count) * one**count * (1 - one) ** (size - count) for count in range(size + 1)]
            runs.append(Run(kind, size, {count: chance for count, chance in enumerate(chances) if chance}))
        lineup = Lineup(runs, together)
        if len(blows) > MOST_ATTACKERS or lineup.groupings > _MOST_GROUPINGS:
            raise TooManyPaths
        return lineup

    def stun(self, lineup: Lineup) -> Reckoning:
        pile = self._stun.run(lineup)
        totals = summed(rows for pose, rows in pile.items() if pose == _OUT or not pose.down)[0, 0]
        share = {pose: float(rows.sum()) for pose, rows in pile.items() if pose != _OUT}
        chances = {
            "stunned": sum(chance for pose, chance in share.items() if pose.dazed),
            "drop": sum(chance for pose, chance in share.items() if pose.down),
            "knocked_down": sum(chance for pose, chance in share.items() if pose.fell),
        }
        return Reckoning(_listed(totals), {name: _tidy(chance) for name, chance in chances.items()})

    def body(self, lineup: Lineup) -> dict[int, float]:
        worst, most_stun = np.ones(1), 0
        for run in lineup.runs:  # were all to hit, which bounds the BODY
            harm = summed(self.harm(run.kind, False, False).values())
            worst = reduce(np.convolve, [harm.sum(axis=-1)] * run.size, worst)
            most_stun += (span(harm) - 1) * run.size
        width = int(np.count_nonzero(np.cumsum(worst[::-1]) > _NOISE))
        if width < 2:
            return {0: 1.0}
        target, runs = self.target, lineup.runs
        if sum(run.size for run in runs) == 1 or all(min(run.joining) == run.size for run in runs):
            cap = 0  # no blow comes after another, so STUN does not matter
        else:
            cap = target.stun if 0 < target.stun <= most_stun else min(target.con, most_stun) + 1
        cells = (cap + 1) * lineup.groupings
        if cells * width > 40_000_000 or cap * width > 400_000:
            raise TooManyPaths
        spectrum, frequencies, step = [], np.fft.rfftfreq(width), max(1, _CELLS_AT_ONCE // cells)
        for first in range(0, len(frequencies), step):
            pile = _Sweep(self, cap, frequencies[first : first + step]).run(lineup)
            spectrum.append(summed(pile.values()).sum(axis=(0, 2)))
        return _listed(np.fft.irfft(np.concatenate(spectrum), width))

    def hit(self, lineup: Lineup) -> float:
        """The chance that any blow lands."""
        return _tidy(1 - sum(rows.sum() for rows in _Sweep(self, cap=0, only_misses=True).run(lineup).values()))

    def crowds(self, lineup: Lineup) -> list[range]:
        """The sizes that the group can have, with those in one range that leave the target the same DCV."""
        least, most = (sum(end(run.joining) for run in lineup.runs) for end in (min, max))

        def needs(size: int) -> list[int]:
            return [self.needs(run.kind, size) for run in lineup.runs] if size > 1 else []

        alike = [list(sizes) for _, sizes in groupby(range(least, most + 1), needs)]
        return [range(sizes[0], sizes[-1] + 1) for sizes in alike]

    def _kind(self, blow: Attack) -> int:
        """Blows that are alike have one number."""
        nameless = msgspec.structs.replace(blow.who, name="", sheet="", stun=1, body=1, end=0, opened=0, left=0, held=0)
        mark = msgspec.msgpack.encode(msgspec.structs.replace(blow, who=nameless))
        if mark not in self._kinds:
            self._kinds[mark] = len(self.blows)
            self.blows.append(blow)
        return self._kinds[mark]

    def _needs(self, kind: int, crowd: int) -> int:
        return needed(self.state, QUIET, self.blows[kind], self.target, crowd)

    def _joining(self, kind: int, difficulty: int) -> float:
        return outcomes(lambda table: joins(self.state, table, self.blows[kind].who, difficulty)).get(True, 0.0)

    def _landings(self, kind: int, pose: Pose, crowd: int) -> dict[tuple[Landing, Guard, int], float]:
        return one_hit.landings(self.state, self.blows[kind], self.target, pose, crowd)

    def _harm(self, kind: int, down: bool, softened: bool) -> dict[bool, Array]:
        """By whether he falls: the chance of each BODY and STUN."""
        state, target = one_hit.posed(self.state, self.target, Pose("", 0, False, down=down))
        return one_hit.harm(state, self.blows[kind], target, softened)


class _Sweep:
    """Goes through the blows. With a `cap`, STUN is followed only so far, and only for its effect on later blows."""

    def __init__(
        self, reckoner: Reckoner, cap: int | None = None, frequencies: Array | None = None, only_misses: bool = False
    ) -> None:
        self.reckoner, self.cap, self.frequencies, self.only_misses = reckoner, cap, frequencies, only_misses
        self.moves = cache(self._moves)

    def run(self, lineup: Lineup) -> Pile:
        groups = [self._group(lineup, sizes) for sizes in self.reckoner.crowds(lineup)]
        pile = self._settled(gathered(groups, lineup.groupings), pooled=True)
        for run in lineup.runs:
            before, pile = pile, {}
            for joined in range(min(run.joining), run.size + 1):  # the fewer joined, the more blows are still to come
                pile = self._settled(self._step(pile, run.kind, 1, relents=not lineup.together))
                if joined in run.joining:
                    for pose, rows in before.items():
                        add(pile, pose, rows[run.digit(joined) :: len(run.joining)])
        return pile

    def _group(self, lineup: Lineup, sizes: range) -> tuple[Pile, Array | slice]:
        """What groups of these sizes do, and their places among all groupings. A group of one is a blow alone."""
        pile = {pose: self._weighed(np.full((1, 1), chance))[None] for pose, chance in self.reckoner.starts.items()}
        return _fanned_out(pile, lineup, sizes, partial(self._step, crowd=max(1, sizes[0])))

    def _step(self, pile: Pile, kind: int, crowd: int, relents: bool = False) -> Pile:
        spared = {pose: rows for pose, rows in pile.items() if relents and pose.down}
        struck = {pose: rows for pose, rows in pile.items() if pose not in spared}
        after = convolved(struck, partial(self.moves, kind, crowd))
        return spared | {pose: lumped(rows, self.cap) for pose, rows in after.items()}

    def _moves(self, kind: int, crowd: int, pose: Pose) -> Pile:
        """Each pose that the blow can leave, with its harm. In a group, no blow sees what another has done."""
        reckoner, moves = self.reckoner, Pile()

        def move(to: Pose, rows: Array) -> None:
            add(moves, _OUT if pose == _OUT else self._plain(to), rows)

        seen = pose._replace(fell=False) if crowd > 1 else pose
        for (landing, guard, blocks), chance in reckoner.landings(kind, seen, crowd).items():
            after = pose._replace(guard=guard, blocks=blocks)
            if landing is Landing.MISS:
                move(after, self._weighed(np.full((1, 1), chance)))
            elif not self.only_misses:
                for fell, harm in reckoner.harm(kind, pose.down, landing is Landing.SOFTENED).items():
                    rows = self._weighed(harm * chance)
                    for dazed, part in self._by_stunning(rows) if crowd == 1 else [(False, rows)]:
                        move(after._replace(fell=pose.fell or fell, dazed=pose.dazed or dazed), part)
        return {moved: lumped(rows, self._cap_for(pose)) for moved, rows in moves.items()}

    def _weighed(self, harm: Array) -> Array:
        """BODY as it is carried: at each frequency, or not at all."""
        if self.frequencies is None:
            return np.asarray(harm.sum(axis=0, keepdims=True))
        waves = np.exp(-2j * np.pi * np.outer(self.frequencies, np.arange(len(harm))))
        return np.asarray(np.einsum("fb,bs->fs", waves, harm))

    def _cap_for(self, pose: Pose) -> int | None:
        return 0 if pose.down and not (pose == _OUT and self.cap is None) else self.cap

    def _plain(self, pose: Pose) -> Pose:
        """Poses that cannot differ in what follows, or in what is asked, are one."""
        if pose.down:
            return Pose("", 0, False, pose.dazed, pose.fell, down=True)
        if pose.dazed:
            return Pose("", 0, pose.prone, dazed=True, fell=pose.fell and self.cap is None)
        return pose

    def _by_stunning(self, rows: Array) -> list[tuple[bool, Array]]:
        target = self.reckoner.target
        if not is_stunning(target, span(rows) - 1):
            return [(False, rows)]
        return list(zip((False, True), cut(rows, max(0, target.con) + 1), strict=True))

    def _settled(self, pile: Pile, pooled: bool = False) -> Pile:
        """Sort out who is Stunned by a `pooled` total, and who is out."""
        left, after = self.reckoner.target.stun, Pile()
        for pose, whole in pile.items():
            falls = not pose.down and 0 < left < span(whole)
            if falls:
                add(after, _OUT, lumped(cut(whole, left)[1], self._cap_for(_OUT)))
                whole = lumped(whole, max(left, self.reckoner.target.con + 1))
            for dazed, rows in self._by_stunning(whole) if pooled else [(False, whole)]:
                moved = self._plain(pose._replace(dazed=True)) if dazed else pose
                add(after, moved, rows[..., :left] if falls else rows)
                if falls and self.cap is None:
                    add(after, self._plain(moved._replace(down=True)), rows[..., left:].sum(axis=-1, keepdims=True))
        return after


def _fanned_out(pile: Pile, lineup: Lineup, sizes: range, strike: Callable[[Pile, int], Pile]) -> tuple[Pile, Array]:
    """Every grouping of these sizes, and its place, in one pass that carries how many have joined so far."""
    places, counts, stride = np.zeros(1, int), np.zeros(1, int), 1
    to_come = sum(max(run.joining) for run in lineup.runs)
    for run in lineup.runs:
        to_come -= max(run.joining)
        parts: list[tuple[Pile, Array | slice]] = []
        new_places, new_counts, filled = [], [], 0
        for joined in range(min(max(run.joining), sizes[-1]) + 1):
            pile = strike(pile, run.kind) if joined else pile
            (kept,) = ((counts <= sizes[-1] - joined) & (counts >= sizes[0] - joined - to_come)).nonzero()
            if joined in run.joining and len(kept):
                which = kept if len(kept) < len(counts) else slice(None)
                part = {pose: rows[which] * run.joining[joined] for pose, rows in pile.items()}
                parts.append((part, slice(filled, filled := filled + len(kept))))
                new_places.append(places[kept] + stride * run.digit(joined))
                new_counts.append(counts[kept] + joined)
        pile, places, counts = gathered(parts, filled), np.concatenate(new_places), np.concatenate(new_counts)
        stride *= len(run.joining)
    return pile, places


def _listed(chances: Array) -> dict[int, float]:
    return {value: chance for value, chance in enumerate(chances.tolist()) if chance > _NOISE}


def _tidy(chance: float) -> float:
    return 0.0 if chance < _NOISE else min(1.0, float(chance))
