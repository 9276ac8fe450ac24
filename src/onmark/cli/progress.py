"""A progress bar for a simulation. Rich is imported only once there is progress to show."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_WIDTH = 20  # any wider, and an echoed ^C could wrap the line and leave the bar on screen


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A `Permissions.progress` that draws on a terminal, from its first call, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield None
        return
    bar: Progress | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            bar = _new_bar()
            bar.start()
            bar.add_task("Fights (Ctrl-C stops)", total=total)
        bar.update(bar.task_ids[0], completed=done)

    try:
        yield show
    finally:
        if bar is not None:
            bar.stop()


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = "{task.description}", BarColumn(_WIDTH), MofNCompleteColumn(), TimeRemainingColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5)
