"""`onmark sheet`: what was read from each sheet, and what was not."""

from pathlib import Path
from typing import Annotated

import typer

from onmark.cli.streams import complain, say, say_json
from onmark.core.errors import Refused
from onmark.fight.play.load import read_file
from onmark.game.cards import FullCard, sheet_card
from onmark.games import game_for


def sheet(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Character sheets or stat blocks.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each fighter.")] = False,
) -> None:
    """Show what is read from each sheet. The status is 1 if one was refused."""
    refused = False
    for file in files:
        try:
            cards = _cards(Path(file))
        except Refused as error:
            refused = True
            if as_json:
                say_json({"file": file, "ok": False, "error": str(error)})
            else:
                complain(str(error) if str(error).startswith(str(Path(file))) else f"{file}: {error}")
            continue
        for card in cards:
            if as_json:
                say_json({"file": file, "ok": True, **card.result()})
            else:
                say(f"{file} ({card.system}): {card.text()}\n")
    raise typer.Exit(1 if refused else 0)


def _cards(path: Path) -> list[FullCard]:
    from onmark.sheets.read import read_sheets

    try:
        return [sheet_card(game_for(one.system), one) for one in read_sheets(read_file(path), path.name)]
    except Refused:
        raise
    except Exception as error:  # a fault of our own must not stop the other files
        raise Refused(f"Onmark tripped over this sheet ({type(error).__name__}: {error})") from error
