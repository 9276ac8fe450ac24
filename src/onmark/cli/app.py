"""`onmark` itself, and the list of its subcommands."""

from typing import Annotated

import typer

from onmark.cli.commands import export, play, run, serve, sheet, sim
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


for _command in (serve.serve, play.play, play.demo, run.run, sheet.sheet, export.export, sim.sim):
    app.command()(_command)
