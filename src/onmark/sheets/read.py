"""Telling a sheet's format by its content, and handing it to the reader for that format."""

import re
from pathlib import PurePath

from onmark.core.errors import Refused
from onmark.core.limits import LONGEST_NAME
from onmark.core.text import decode, one_line
from onmark.game.sheet import Sheet
from onmark.sheets import unread
from onmark.sheets.documents import load_json, load_xml

LONGEST_TEXT = 200_000  # characters of stat blocks in one file

_WRAPPING = re.compile(r"\x1b\[[\d;]{0,20}m|^```\w{0,20}$", re.MULTILINE)  # left by a terminal, or by a chat
# Forum markup also starts with a bracket: [b]Ogre[/b], <b>Ogre</b>.
_JSON = re.compile(r'\s*(?://.*\n\s*)?(?:\{\s*(?:["}]|\Z)|\[\s*(?:[\[{"\]]|\Z))')
_XML = re.compile(r"\s*<(?!(?:b|i|u|p|br|em|strong|div|span|pre|h\d|ul|li)\b)[?!\w]", re.IGNORECASE)


def read_sheets(data: bytes, file: str = "", system: str = "") -> list[Sheet]:
    """The fighters in a file. `system` is the fight's, if there is one. Raises `Refused`, with the cause."""
    if known := unread.binary(data):
        raise Refused(known)
    text, path = decode(data), PurePath(file)
    name = one_line(path.stem)[:LONGEST_NAME] or "Unnamed"
    text = _WRAPPING.sub("", text) if len(text) <= LONGEST_TEXT else text
    if not text or text.isspace():
        raise Refused("the file is empty")
    if known := unread.text(text[:4000]):
        raise Refused(known)
    if _JSON.match(text):
        return _from_json(text, name, path.suffix.lower())
    if _XML.match(text):
        return _from_xml(text, name)
    return _from_text(text, name, system)


def _from_json(text: str, name: str, suffix: str) -> list[Sheet]:
    from onmark.sheets.gurps import foundry
    from onmark.sheets.gurps.gcs import reader as gcs

    document = load_json(text)
    if gcs.is_character(document):
        return [gcs.read_gcs(document, name)]
    if foundry.is_actor(document):
        return [foundry.read_actor(document, name)]
    if isinstance(document, list) and any(map(foundry.is_actor, document)):
        return foundry.read_actors(document, name)
    raise Refused(unread.json(document, suffix))


def _from_xml(text: str, name: str) -> list[Sheet]:
    root = load_xml(text)
    if root.tag == "CHARACTER":
        from onmark.sheets.hero.hdc.character import read_hdc

        return [read_hdc(root, name)]
    if root.tag == "gca5":
        from onmark.sheets.gurps.gca import read_gca

        return read_gca(root, name)
    if root.tag == "character":
        from onmark.sheets.gurps.gcs_xml.reader import read_gcs_xml

        return [read_gcs_xml(root, name)]
    raise Refused(unread.xml(root))


def _from_text(text: str, name: str, system: str) -> list[Sheet]:
    from onmark.sheets import palladium
    from onmark.sheets.gurps.blocks import reader as block
    from onmark.sheets.hero.write_up import reader as write_up

    if len(text) > LONGEST_TEXT:
        raise Refused(f"the text is longer than the limit of {LONGEST_TEXT:,} characters for stat blocks")
    if write_up.is_write_up(text):
        return write_up.read_write_ups(text, name)
    lead = block.likeness(text) - palladium.likeness(text)
    if lead > 0 or (lead == 0 and system == "gurps"):
        return block.read_blocks(text, name)
    if lead < 0 or system == "palladium" or palladium.likeness(text):
        return palladium.read_blocks(text, name)
    raise Refused(f"no stat block was found in this text. {unread.READ}")
