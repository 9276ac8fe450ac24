"""Telling a sheet's format by its content, and handing it to the reader for that format."""

from pathlib import PurePath

from onmark.core.errors import Refused
from onmark.core.text import decode
from onmark.game.sheet import Sheet


def read_sheets(data: bytes, file: str = "", system: str = "") -> list[Sheet]:
    """The fighters in a file. `system` is the fight's, if there is one. Raises `Refused`, with the cause."""
    raise Refused(f"{PurePath(file).stem} {decode(data)}")
