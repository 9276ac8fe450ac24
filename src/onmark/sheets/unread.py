"""Files that people bring and that we do not read, each named with what to do instead."""

import re
from typing import TYPE_CHECKING, Any

from onmark.core.text import excerpt

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

READ = "Onmark reads GCS, GCA 5, Foundry GURPS and HERO Designer characters, and stat blocks of all three games"
RESAVE = "re-save it in GCS (an older release or GCS's converter first, if today's will not open it), and load that"
_AS_TEXT = "copy the character's numbers into a text file as a stat block, and load that"
_UNPACK = "unpack it and load the sheets inside"

_SIGNATURES = (
    (rb"\s*%PDF-", f"a PDF; load the file that it was printed from, or {_AS_TEXT}"),
    (rb"PK\x03\x04.*(?:\[Content_Types\]|mimetypeapplication/vnd)", f"a document or spreadsheet; {_AS_TEXT}"),
    (rb"\xd0\xcf\x11\xe0|\{\\rtf", f"a document or spreadsheet; {_AS_TEXT}"),
    (rb"PK\x03\x04|PK\x05\x06", f"a zip archive; {_UNPACK}"),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", f"a compressed archive; {_UNPACK}"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|....ftyp(?:hei|avif)", f"an image; {_AS_TEXT}"),
    (rb"SQLite format 3\x00", "a database, not a sheet; if it is a fight, open it with onmark play"),
)
_WEB_PAGE = re.compile(
    r"\s*+(?:(?><\?.*?>|<!--.*?-->)\s*+)*+<(?:!doctype\s+html|html|head|body|meta|title|style|script|table)\b",
    re.IGNORECASE | re.DOTALL,
)
_GCS_FILES = {
    ".gct": "template",
    ".adq": "trait list",
    ".adm": "list of modifiers",
    ".eqp": "equipment list",
    ".eqm": "list of modifiers",
    ".skl": "skill list",
    ".spl": "spell list",
    ".not": "list of notes",
}


def binary(data: bytes) -> str | None:
    return next((f"this is {what}" for mark, what in _SIGNATURES if re.match(mark, data[:2000], re.DOTALL)), None)


def text(start: str) -> str | None:
    """From the first few thousand characters of a text."""
    if re.search(r"^\[System\]\s*\nversion\(", start, re.MULTILINE | re.IGNORECASE):
        return "this is a GCA 4 file; open it in GCA 5 and save it as .gca5, or export it as a text stat block"
    if _WEB_PAGE.match(start):
        return f"this is a web page; if it is a download that went wrong, fetch the raw file, or else {_AS_TEXT}"
    if start.startswith("version https://git-lfs"):
        return "this is a Git LFS pointer; fetch the file that it stands for"
    if re.match(r"(?:\s*#.*\n)*+\s*system +(?:gurps|hero|palladium)", start, re.IGNORECASE):
        return "this is a script, not a sheet; play it with onmark run"
    return None


def json(document: Any, suffix: str) -> str:
    if not isinstance(document, dict):
        return f"this JSON is no character sheet. {READ}"
    if document.get("onmark") == "roster":
        return "this is a roster; bring it in with: roster load FILE"
    if "version" in document and {"rows", "traits", "advantages", "skills", "equipment"} & document.keys():
        what = _GCS_FILES.get(suffix, "list" if "rows" in document else "template")
        return f"this is a GCS {what}, not a character; apply it to a character in GCS, and load that .gcs file"
    if tool := _palladium_tool(document):
        return f"this is a Palladium character from {tool}, which does not store the totals; {_AS_TEXT}"
    if "name" in document and ("system" in document or "data" in document):
        return f"this is a Foundry export, but not of a GURPS actor. {READ}"
    if "attribs" in document or "schema_version" in document:
        return f"this is a Roll20 export; {_AS_TEXT}"
    return f"this JSON is no character sheet that we know. {READ}"


def _palladium_tool(document: dict[str, Any]) -> str:
    if "core" in document and {"h2h", "wp", "modifiers"} & document.keys():
        return "the Roll20 sheet by Grinning Gecko"
    keys = _keys(document, 4)
    if {"hth_numberattacks", "charactertype_select"} & keys:
        return "the Roll20 Megaverse sheet"
    return "Foundry" if {"attacksPerMelee", "apmTotal"} & keys else ""


def _keys(value: Any, depth: int) -> set[str]:
    """The keys near the top, and the names in Roll20's rows of attributes."""
    if isinstance(value, dict) and depth:
        name = value.get("name")
        return {*value, name if isinstance(name, str) else ""}.union(*(_keys(one, depth - 1) for one in value.values()))
    if isinstance(value, list) and depth:
        return set().union(*(_keys(one, depth - 1) for one in value))
    return set()


def xml(root: "Element") -> str:
    if root.tag in ("template", "advantage_list", "equipment_list", "skill_list", "spell_list"):
        return "this is a template or list from an old GCS, not a character"
    if root.tag == "root" and root.get("release", "").lower() == "foundry":
        return "this is an export for Foundry; load the .gcs or .gca5 file that it came from, or the actor's JSON"
    if root.tag == "root" and root.get("release"):
        return f"this is a Fantasy Grounds export; load the .gcs or .gca5 file that it came from, or {_AS_TEXT}"
    if root.tag in ("PREFAB", "TEMPLATE"):
        return f"this is a HERO Designer {root.tag.lower()}, not a character; load a .hdc file"
    return f"XML that starts with <{excerpt(root.tag, 30)}> is no character sheet that we know. {READ}"
