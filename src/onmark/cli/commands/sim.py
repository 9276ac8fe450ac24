"""`onmark sim`: the fight that a script sets up, played out many times."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from onmark.cli.script import open_script, play_through
from onmark.cli.streams import complain, say, say_json
from onmark.core.errors import Refused
from onmark.fight.engine import Engine
from onmark.fight.play.context import Permissions
from onmark.language.tokens import quote

if TYPE_CHECKING:
    from rich.progress import Progress


def sim(
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help="It sets the fight up; - is standard input.")],
    fights: Annotated[str, typer.Option("-n", "--fights", metavar="N", help="How many times to play it.")] = "1000",
    jobs: Annotated[int | None, typer.Option(metavar="J", help="Processes to use; by default, all cores.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the dice.")] = None,
    variants: Annotated[
        list[str] | None,
        typer.Option("--vs", metavar="LINES", help='A variant to compare, such as "remove Wisp" or "Thug x8".'),
    ] = None,
    tactics: Annotated[str | None, typer.Option(metavar="[SIDE:]NAME,...", help="How the sides fight.")] = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="A fight is drawn after so many rounds.")] = None,
    replay: Annotated[int | None, typer.Option(metavar="K", help="Tell only the fight of this number.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one line of JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the figures as CSV.")] = False,
) -> None:
    """Play a fight out many times, and report who wins. The result for a seed is the same for any --jobs."""
    from onmark.sim.report import Simulation

    if as_csv and (as_json or replay is not None):
        raise Refused("--csv goes with neither --json nor --replay")
    keys = {"jobs": jobs, "tactics": tactics, "rounds": rounds, "replay": replay}
    words = ["sim", quote(fights), *(["vs", *(f'"{_doubled(one)}"' for one in variants)] if variants else [])]
    words += [f"{key}={quote(str(value))}" for key, value in keys.items() if value is not None]
    source = open_script(script)
    with closing(Engine(seed=seed)) as engine:
        play_through(engine, source)
        try:
            with progress_bar() as progress:
                reply = engine.do(" ".join(words), Permissions(source.folder, progress=progress))
        except KeyboardInterrupt:
            complain("The simulation was stopped.")
            raise typer.Exit(130) from None
        dice = engine.history.file.seed
    for warning in reply.warnings:
        complain(f"warning: {warning}")
    if as_json:
        say_json(reply.result)
    elif as_csv and isinstance(reply.view, Simulation):
        say(reply.view.csv().rstrip("\n"))
    else:
        say(reply.text if seed is not None else f"{reply.text}\nFor these same fights, give --seed {dice}.")


def _doubled(text: str) -> str:
    return text.replace('"', '""')


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A `Reach.progress` that draws on a terminal, from its first call, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield None
        return
    with ExitStack() as stack:
        bars: list[Progress] = []

        def show(done: int, total: int) -> None:
            if not bars:
                bars.append(stack.enter_context(_bar()))
                bars[0].add_task("Fights (Ctrl-C stops)", total=total)
            bars[0].update(bars[0].task_ids[0], completed=done)

        yield show


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # Narrow, or an echoed ^C would wrap the line and leave the bar on screen.
    columns = "{task.description}", BarColumn(20), MofNCompleteColumn(), TimeRemainingColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5)
