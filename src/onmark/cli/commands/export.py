"""`onmark export`: a saved fight's log, state or script."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from onmark.core.errors import Refused
from onmark.fight.engine import Engine
from onmark.fight.export import formats


def export(
    fight: Annotated[Path, typer.Argument(metavar="FIGHT", help="A saved fight.")],
    what: Annotated[
        str, typer.Argument(metavar="WHAT", help="markdown or html (the log), page (the state, to print) or script.")
    ] = "markdown",
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="Where to write it, if not to the screen.")
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="The log as the players heard it.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it is there already.")] = False,
) -> None:
    """Write out a saved fight's log, state or script."""
    if not fight.exists() or (fight.is_file() and not fight.stat().st_size):
        raise Refused(f"there is no fight at {fight}")
    with closing(Engine(fight)) as engine:
        exported = formats.export(engine.context(), what, players)
    if file is None:
        sys.stdout.buffer.write(exported.text.encode())  # UTF-8 whatever the console, since it is usually redirected
        sys.stdout.buffer.flush()
        return
    try:
        formats.save(exported, file, overwrite)
    except FileExistsError:
        raise Refused(f"{file} is there already; add --overwrite to replace it") from None
