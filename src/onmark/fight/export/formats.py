"""Choosing an export by its name, and saving it."""

import os
from pathlib import Path
from typing import NamedTuple

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.fight.export import log, page, script
from onmark.fight.play.context import Context
from onmark.fight.play.load import read_file
from onmark.fight.store.atomic_write import write_whole
from onmark.fight.store.file import SQLITE_MAGIC

FORMATS = ("markdown", "html", "page", "script")


class Export(NamedTuple):
    text: str
    media_type: str
    suffix: str


def export(context: Context, what: str, players: bool = False) -> Export:
    what = pick(what, FORMATS, "export")
    if not context.now.moment.system:
        raise Refused("nothing has happened yet, so there is nothing to export")
    if what == "markdown":
        return Export(log.as_markdown(context, players), "text/markdown", ".md")
    if what == "html":
        return Export(log.as_html(context, players), "text/html", ".html")
    if players:
        raise Refused(f"only the log (markdown or html) has a players' version; the {what} shows everything")
    if what == "page":
        return Export(page.as_html(context), "text/html", ".html")
    return Export(script.as_script(context), "text/plain", ".fight")


def save(exported: Export, path: Path, overwrite: bool) -> None:
    """Raises FileExistsError if a file is in the way, unless `overwrite`."""
    if os.path.isfile(path):
        if read_file(path).startswith(SQLITE_MAGIC):
            raise Refused(f"{path} holds a saved fight or another database, which an export never replaces")
        if not overwrite:
            raise FileExistsError
    write_whole(path, exported.text.encode())
