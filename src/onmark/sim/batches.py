"""Sharing fights out in batches: here, among worker processes, or through someone's own executor."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from time import perf_counter

from onmark.sim.pool import WorkerPool
from onmark.sim.tally import Tally
from onmark.sim.trial import Batch, Trial, play_batch

Progress = Callable[[int, int], None]

# The clock decides only how the work is cut up, never what comes of it.
_BATCH_SECONDS = 0.2
_BRIEF_SECONDS = 0.02
_SECONDS_WORTH_A_WORKER = 0.5  # about twice what it costs to start one
_FEW = 4  # up to so many jobs, this process is one of them; past that, it has enough to do feeding the rest
_EXECUTOR_BATCH_SECONDS = 0.5
_EXECUTOR_WORKERS = 128  # an executor does not tell how many it has


def sweep(
    trials: Sequence[Trial],
    fights: int,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Tally]:
    """Play each trial `fights` times. Whatever `progress` raises stops the work, and is raised again."""
    work = _Work(trials, fights, progress)
    if executor is not None:
        work.share(lambda batch: executor.submit(play_batch, batch), jobs or _EXECUTOR_WORKERS, _EXECUTOR_BATCH_SECONDS)
    elif jobs is None:
        work.probe()
    while work.left:
        size = min(jobs or work.workers_worth_starting(), work.left)
        if size < 2:
            work.play_here(_BATCH_SECONDS)
            continue
        helping = size <= _FEW
        with WorkerPool(size - helping) as pool:
            work.share(pool.submit, size - helping, _BATCH_SECONDS, helping)
    return work.tallies


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Work:
    def __init__(self, trials: Sequence[Trial], fights: int, progress: Progress | None) -> None:
        self.tallies = [Tally() for _ in trials]
        self.left = self._total = fights * len(trials)  # those not yet handed out
        self._trials, self._fights, self._progress = trials, fights, progress
        self._pace = _BATCH_SECONDS  # seconds a fight, in the last batch that was played here

    def probe(self) -> None:
        """Play a few fights, to learn how long one takes. The very first also pays for what the rest look up."""
        for _ in range(3):
            if self.left:
                self.play_here(min(_BRIEF_SECONDS, self.left * self._pace / 10))

    def workers_worth_starting(self) -> int:
        return min(cores(), int(self.left * self._pace / _SECONDS_WORTH_A_WORKER))

    def play_here(self, seconds: float) -> None:
        which, batch = self._take(seconds / self._pace)
        start = perf_counter()
        self.tallies[which].add(play_batch(batch))
        self._pace = max(1e-5, (perf_counter() - start) / batch.count)
        self._report()

    def share(
        self, submit: Callable[[Batch], Future[Tally]], workers: int, seconds: float, helping: bool = False
    ) -> None:
        """Only a few batches are out at once, so memory does not grow with the fights. The last ones are smaller."""
        out: dict[Future[Tally], int] = {}
        self.probe()
        least = min(_BRIEF_SECONDS / self._pace, self.left / workers / 4)
        try:
            while self.left or out:
                while self.left and len(out) < 2 * workers:
                    which, batch = self._take(min(seconds / self._pace, max(least, self.left / workers / 6)))
                    out[submit(batch)] = which
                if helping and self.left:
                    self.play_here(_BRIEF_SECONDS)
                for future in wait(out, 0 if helping and self.left else 0.25, FIRST_COMPLETED).done:
                    self.tallies[out.pop(future)].add(future.result())
                self._report()
        finally:
            for future in out:
                future.cancel()

    def _take(self, most: float) -> tuple[int, Batch]:
        which, played = divmod(self._total - self.left, self._fights)
        count = min(max(1, int(most)), self._fights - played)
        self.left -= count
        return which, Batch(self._trials[which], played + 1, count)

    def _report(self) -> None:
        if self._progress:
            self._progress(sum(tally.fights for tally in self.tallies), self._total)
