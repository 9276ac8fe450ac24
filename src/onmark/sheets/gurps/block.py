"""GURPS stat blocks, as monsters are printed."""

import re

from onmark.core.errors import Refused
from onmark.game.sheet import Sheet


def likeness(text: str) -> int:
    return len(set(re.findall(r"\b(ST|DX|HT|FP|Will|Per|DR|SM)\W{0,4}\d", text)))


def read_blocks(text: str, fallback_name: str) -> list[Sheet]:
    raise Refused("GURPS stat blocks cannot be read yet")
