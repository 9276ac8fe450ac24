"""The commands and their options. Each imports what only it needs when it is called."""

from pathlib import Path
from typing import Annotated

import typer

from onmark.cli import export, play, serve, sheet, sim
from onmark.cli.run import Run
from onmark.cli.streams import say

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


def run(
    script: Annotated[str, typer.Argument(metavar="SCRIPT", help="A file of commands, or - for standard input.")],
    fight: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Run it on this saved fight, which is made if missing.")
    ] = None,
    seed: play.Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each command.")] = False,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Carry on after a refused line.")] = False,
) -> None:
    """Run a script. The status is 1 if a line was refused."""
    raise typer.Exit(Run(script, fight, seed, as_json, keep_going).carry_out())


serve.register(app)
for _command in (play.play, play.demo, run, sheet.sheet, export.export):
    app.command()(_command)
sim.register(app)
