"""The command line. Each command imports what only it needs when it is called, so that `run` starts fast."""

import os
import sys
from typing import Annotated

import typer

from onmark.cli import export, play, run, serve, sheet, sim
from onmark.cli.streams import complain, make_forgiving, say
from onmark.core.errors import Refused

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def onmark(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """A referee's combat engine for GURPS, the HERO System and Palladium. With no command, it opens the web table."""
    if version:
        from importlib.metadata import version as installed

        say(f"onmark {installed('onmark')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


serve.register(app)
for _command in (play.play, play.demo, run.run, sheet.sheet, export.export):
    app.command()(_command)
sim.register(app)


def main() -> None:
    """A command may raise `Refused`: it becomes a message, and status 1."""
    make_forgiving()
    try:
        app(prog_name="onmark")
    except KeyboardInterrupt:
        sys.exit(130)
    except Refused as error:
        _fail(str(error))
    except OSError as error:
        # What is left in the buffer would fail again, with a traceback, as Python shuts down.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    except Exception as error:
        _fail(f"stopped by a fault of its own; every answered line is saved ({type(error).__name__}: {error})")


def _fail(cause: str) -> None:
    complain(f"onmark: {cause}")
    sys.exit(1)
