"""`load`: the file is read here, once, and from then on the sheet is part of the fight."""

from pathlib import Path

from onmark.core.errors import Refused
from onmark.core.limits import LARGEST_FILE
from onmark.core.text import excerpt
from onmark.fight.play.context import Context
from onmark.fight.play.lines import play
from onmark.fight.play.outcome import Reply
from onmark.game.sheet import Sheet, pack
from onmark.language.command import Line


def read_file(path: Path) -> bytes:
    """At most one byte past the limit is read, which is enough for `decode` to refuse it."""
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not a file")
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{excerpt(str(path), 200)} cannot be read: {error.strerror}") from None


def load(context: Context, line: Line, sheets: list[Sheet] | None = None) -> Reply:
    if sheets is None and "embedded" in line:
        return play(context, line)
    if sheets is None:
        from onmark.sheets.read import read_sheets

        path = context.permissions.path(line["file"])
        data = read_file(path)
        try:
            sheets = read_sheets(data, path.name, context.now.moment.system)
        except Refused as error:
            raise Refused(f"{path.name}: {error}") from None
    return play(context, line, pack(sheets))
