"""A fight in forms that need no Onmark to read, and as a script that plays it again."""

from pathlib import Path
from typing import NamedTuple

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.text import excerpt
from onmark.fight.call import Call
from onmark.fight.export import log, page, script

FORMS = ("markdown", "html", "page", "script")


class Export(NamedTuple):
    text: str
    media_type: str
    suffix: str


def export(call: Call, what: str, players: bool = False) -> Export:
    what = pick(what, FORMS, "export")
    if not call.now.moment.system:
        raise Refused("nothing has happened yet, so there is nothing to export")
    if what == "markdown":
        return Export(log.as_markdown(call, players), "text/markdown", ".md")
    if what == "html":
        return Export(log.as_html(call, players), "text/html", ".html")
    if players:
        raise Refused(f"only the log (markdown or html) has a players' version; the {what} shows everything")
    if what == "page":
        return Export(page.as_html(call), "text/html", ".html")
    return Export(script.as_script(call), "text/plain", ".fight")


def save(found: Export, path: Path, overwrite: bool) -> None:
    """Raises FileExistsError unless `overwrite`. A file that is replaced stays whole until the new one is."""
    try:
        if path.exists():
            _check_replaceable(path)
            if not overwrite:
                raise FileExistsError
            path = path.resolve()
        draft = path.with_name(f".{path.name[:100]}.part")
        try:
            draft.write_bytes(found.text.encode())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise
    except OSError as error:
        raise Refused(f"{excerpt(str(path), 200)} cannot be written: {error.strerror}") from None


def _check_replaceable(path: Path) -> None:
    if not path.is_file():
        raise Refused(f"{path} is not a file")
    with path.open("rb") as file:
        if file.read(16) == b"SQLite format 3\0":
            raise Refused(f"{path} holds a saved fight or other database, which an export never replaces")
