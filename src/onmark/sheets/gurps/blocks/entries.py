"""Cutting what is left of a stat block into entries: attacks, and lists under a label such as `Traits:`."""

import re
from dataclasses import dataclass

from onmark.core.text import fold
from onmark.sheets.gurps.blocks.attack_lines import DAMAGE
from onmark.sheets.gurps.blocks.labelled_scores import DICE
from onmark.sheets.gurps.blocks.text import masked

_SECTIONS = {
    "traits": r"traits?|(?:dis)?advantages|ads|advs|disads|perks|quirks|features|powers|(?:special )?abilities",
    "skills": r"skills|techniques",
    "attacks": r"attacks?|weapons?|melee|ranged|combat|offen[cs]e",
    "gear": r"equipment|gear|possessions",
    "spells": r"(?:(?:wizardly|clerical|druidic|bardic|known) )?spells(?: known)?(?: \(all [a-z -]{0,12}\d\d\))?",
    "notes": r"notes?|armou?r|tactics|special|weakness(?:es)?",
    "scores": r"attributes|stats|characteristics|defen[cs]es?|secondary",
    "flavour": r"class|type|description|languages?|habitat|treasure|loot|source|appearance|name|point total|points"
    r"|combat effectiveness rating|cer",
}
_SECTION = re.compile(
    r"(?:(?:racial|combat|other|melee|ranged|special|natural|secondary|primary|notable|key|active) )?(?:"
    + "|".join(f"(?P<{kind}>{words})" for kind, words in _SECTIONS.items())
    + r")(?:(?: ?[/&,] ?| and )\w+){0,3} ?(?:\[[-\d]+\] ?)?(?P<end>:|$| - | (?=(?-i:[A-Z])))",
    re.IGNORECASE | re.MULTILINE,
)
_NAME = r"(?P<name>[^\W_](?:[^\n:;()\[\].]|\.(?=\w)){0,48}?(?: ?\((?!\d|skill)[^()\n]{1,40}\))??)"
_DAMAGE_NEXT = r"(?=(?:(?:damage|dmg|for|does|swing|thrust)\W{1,3})?(?:\d+d|(?:thr|sw)\b))"
_BRACKETED = re.compile(
    rf"{_NAME} ?[(\[](?:skill:? ?)?(?P<skill>\d{{1,2}})(?![\dd])(?P<more>[^()\[\]]{{0,80}})[)\]]"
    rf"(?: ?(?P<colon>:)|[ ,.-]{{0,3}}{_DAMAGE_NEXT}|(?= - ))",
    re.IGNORECASE,
)
_BARE = re.compile(
    rf"{_NAME}[ ,:@-]{{1,3}}(?:(?:skill|at|level)[ :-]{{1,2}})?(?P<skill>\d{{1,2}})(?![\dd/])"
    rf"(?: ?:|[ ,;.-]{{1,3}}{_DAMAGE_NEXT}|(?= ?\(\d+d))",
    re.IGNORECASE,
)
_LABELLED = re.compile(rf"{_NAME}(?: ?\((?P<more>[^()]{{1,80}})\))? ?(?::|[ ,-]{{1,3}}{_DAMAGE_NEXT})", re.IGNORECASE)
# Words that carry an attack's description on, and so are never the start of another.
_CARRIES_ON = re.compile(
    r"(?:reach|range|acc|accuracy|rof|rcl|recoil|shots|bulk|st|damage|dmg|follow.?up|linked|skill|parry|block|plus"
    r"|and|or|roll|does|deals|delivers|inflicts|treat|on a|if|then|victims?|it|this|each|takes?|costs?|c|swing|thrust"
    r"|sw|thr|for|with|of|the)\b"
)
_MEASURES = re.compile(r"""(?<![\d,])[\d,]++ (?:lbs?|points)|(?<!\d)\d++'(?: ?\d+")?""")
_STARTS = re.compile(r"(?P<line>^)(?=\w)|(?P<clause>(?<=[.;:,] ))(?=\w)|(?<=[^\n] )(?=[A-Z])", re.MULTILINE)


@dataclass
class Entry:
    kind: str  # "attack", a key of _SECTIONS, or "" for text under no label
    name: str = ""
    skill: int | None = None
    text: str = ""
    whole_name: str = ""  # with the skill, where that could also be the end of the name

    def __str__(self) -> str:
        return f"{self.name}: {self.text.strip()}" if self.name else self.text.strip()

    @property
    def says_something(self) -> bool:
        """Whether the referee should hear that it went unread. Description has no numbers, and is passed over."""
        if self.kind in ("attack", "attacks", "gear", "notes", "spells"):
            return bool(re.search(r"\w", self.text))
        if self.kind not in ("", "scores"):
            return self.kind != "traits" and bool(DICE.search(self.text))
        return bool(re.search(r"\d", _MEASURES.sub("", self.text)))


def entries(text: str) -> list[Entry]:
    mask = masked(text)
    found, position = [Entry("")], 0
    for start in _STARTS.finditer(mask):
        at = start.start()
        if at < position:
            continue
        current, since = found[-1], text[max(position, at - 300) : at]
        where = start.lastgroup or ("word" if at > position + 1 else "clause")
        if head := _head(text, at, where, current, since):
            current.text += text[position:at]
            found.append(head[0])
            position = head[1]
        elif since.endswith("\n\n") and _is_finished(current, since):
            current.text += text[position:at]
            found.append(Entry(""))
            position = at
    found[-1].text += text[position:]
    return found


def _is_finished(entry: Entry, since: str) -> bool:
    """Whether text after a blank line is something new. A list may have a blank line between its items."""
    return since.rstrip().endswith(".") or (entry.kind == "attack" and bool(DAMAGE.search(since)))


def _head(text: str, at: int, where: str, current: Entry, since: str) -> tuple[Entry, int] | None:
    """The entry that starts here, if one does, and where its own text begins."""
    if (section := _SECTION.match(text, at)) and _opens_section(section, where):
        kind = next(kind for kind in _SECTIONS if section[kind])
        return Entry(kind, section[0].strip(" :-")), section.end()
    found = _BRACKETED.match(text, at)
    plainly = found and found["colon"] and where != "word" and not re.search(r"(?i)\d|^reach", found["name"])
    if _CARRIES_ON.match(fold(text[at : at + 12])) and not (plainly and text[at].isupper()):
        return None
    listing = current.kind in ("traits", "skills", "gear", "notes", "spells", "flavour")
    if where == "word":
        found = found if found and found["colon"] and not DAMAGE.search(found["name"]) else None
    elif not found and (where == "line" or not listing):
        found = _BARE.match(text, at) or _labelled(text, at, where, listing, since)
    if not found or DICE.search(found["name"]) or not re.search(r"[^\W\d]", found["name"]):
        return None
    fields = found.groupdict()
    more = f"({fields['more'].strip(' ,;')}) " if fields.get("more") else ""
    skill = int(fields["skill"]) if fields.get("skill") else None
    is_joined = found.re is _BARE and text[found.end("name") : found.start("skill")] in (" ", "-")
    whole_name = text[at : found.end("skill")] if is_joined else ""
    return Entry("attack", found["name"].strip(" ,-"), skill, more, whole_name), found.end()


def _opens_section(section: re.Match[str], where: str) -> bool:
    if section["end"] == ":":
        return where != "word" or bool(
            section["traits"] or section["skills"] or section["notes"] or section["spells"] or section[0] == "Class:"
        )
    plural = section["traits"] or section["skills"] or fold(section[0]).strip() in ("attacks", "weapons", "notes")
    return where == "line" and (section["end"] != " " or bool(plural))


def _labelled(text: str, at: int, where: str, listing: bool, since: str) -> re.Match[str] | None:
    """An attack with no skill beside its name. Only a short name counts, or any sentence with dice in it would."""
    found = _LABELLED.match(text, at)
    if not found or len(found["name"].split()) > 5 or (where != "line" and not text[at].isupper()):
        return None
    hurts = DAMAGE.search(text[found.end() : found.end() + 120].partition("\n")[0])
    if listing:
        return found if hurts and "attack" not in fold(found["name"]) else None
    if found[0].endswith(":"):
        return found
    fresh = not since.strip() or since.endswith(("\n\n", ".\n", "; ")) or (where == "line" and text[at].isupper())
    return found if hurts and fresh and len(found["name"].split()) <= 3 else None
