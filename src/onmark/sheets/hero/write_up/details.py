"""What is printed in a modifier's brackets: an area's size, a roll's skill, a length of time."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

_NUMBER = r"\d{1,4}|one|two|three|four|five|six|twenty"
_PERIOD = rf"(?:(?:{_NUMBER}) )?(?:segment|phase|turn|min(?:ute)?|hour|day|week|month|season|year)"
_VALUE = re.compile(r"[;,:]? ?(?<![\w-])[+-][\d /]{1,6}(?=\)|$)|\(\)")


def fill_in(element: Element, clause: str, said: str) -> None:
    """`clause` is as it was printed, and `said` is that in lower case."""
    if fill := _BY_ID.get(element.attrib["XMLID"]):
        words = _VALUE.sub("", clause)
        inside = re.search(r"[(:](.*?)\)?$", words)
        fill(element, inside[1].strip() if inside else "", said)


def _autofire(element: Element, inside: str, said: str) -> None:
    if shots := re.search(r"(\d{1,3})[ -]shots?|autofire[ -]\(?x?(\d{1,3})(?![\d/])", said):
        element.set("OPTION_ALIAS", f"{shots[1] or shots[2]} Shots")
    else:
        element.set("OPTION_ALIAS", "5 Shots")  # what it is unless more or fewer were bought


def _area(element: Element, inside: str, said: str) -> None:
    shape = re.search(r"radius|cone|line|any|surface|hex", said)
    size = re.search(r"(\d{1,4}) ?(?:m\b|\")", said)
    element.attrib |= {"OPTIONID": shape[0] if shape else "radius", "LEVELS": "0"}
    if size:
        element.set("PRINTED_SIZE", size[1])
    for words, id in (
        ("explosion", "EXPLOSION"),
        ("nonselective", "NONSELECTIVETARGET"),
        (r"\bselective", "SELECTIVE"),
    ):
        if re.search(words, said) and element.attrib["XMLID"] == "AOE":
            SubElement(element, "ADDER", XMLID=id, ALIAS=id.removesuffix("TARGET").title())
    for words in re.findall(r"\b(?:damage shield|accurate|mobile|thin|conforming|two-dimensional|megascale)\b", said):
        SubElement(element, "ADDER", XMLID=re.sub(r"\W", "", words).upper(), ALIAS=words.title())


def _other_defence(element: Element, inside: str, said: str) -> None:
    defence = re.sub(r"(?i)[;,]? ?\b(?:all or nothing|nnd)\b[;,]?|(?:the )?defen[cs]e (?:is|are):? ", "", inside)
    defence = defence.strip(" ;,[]")
    defence += "]" * (defence.count("[") > defence.count("]"))  # as in Life Support [Self-Contained Breathing]
    element.set("COMMENTS" if element.attrib["XMLID"] == "NND" else "INPUT", defence)
    if element.attrib["XMLID"] != "NND" and re.search(r"all or nothing|\bnnd\b", said):
        SubElement(element, "ADDER", XMLID="NND")


def _over_time(element: Element, inside: str, said: str) -> None:
    if count := re.search(r"(\d{1,3}) (?:damage )?increments", said):
        SubElement(element, "ADDER", XMLID="INCREMENTS", OPTIONID=count[1])
    if gap := re.search(rf"(?:every|per) (other )?({_PERIOD})", said):
        SubElement(element, "ADDER", XMLID="TIMEBETWEEN", OPTIONID=f"2 {gap[2]}" if gap[1] else gap[2])
    if re.search(r"appl(?:y|ies) (?:only )?once", said):
        SubElement(element, "MODIFIER", XMLID="ONEDEFENSE", ALIAS="defences apply only once")


def _skill_roll(element: Element, inside: str, said: str) -> None:
    """The skill is in the modifier's own name, as in "Requires A Magic Roll", or in its brackets."""
    per = re.search(r"-1 per (5|20)\b", said)
    element.set("OPTIONID", f"SKILL1PER{per[1]}" if per else "SKILL")
    if "no active point penalty" in said:
        SubElement(element, "ADDER", XMLID="NOAPPENALTY")
    named = re.match(r"requires (?:an? )?(?!an? )(?!skill roll)([^(]{1,60}?)(?: skill)? roll", said)
    parts = [part.strip() for part in re.split(r"[;,]", inside)]
    usual = r"(?i)(?:skill|characteristic) roll|.*active point.*|must be made.*|"
    skill = named[1] if named else next((part for part in parts if not re.fullmatch(usual, part)), "")
    element.set("COMMENTS", skill)


def _locations(element: Element, inside: str, said: str) -> None:
    if "location" in said:
        element.set("COMMENTS", _VALUE.sub("", said))


def _extra_time(element: Element, inside: str, said: str) -> None:
    words = {"full phase": "FULL", "delayed phase": "PHASE", "extra segment": "SEGMENT", "extra phase": "EXTRA"}
    _period(element, inside, said)
    element.set("OPTIONID", next((id for name, id in words.items() if name in said), element.attrib["OPTIONID"]))
    if "regeneration" in said:
        element.set("XMLID", "REGENEXTRATIME")
    if "only to activate" in said:
        SubElement(element, "MODIFIER", XMLID="ACTIVATEONLY", ALIAS="Only to Activate")


def _period(element: Element, inside: str, said: str) -> None:
    period = re.search(rf"\b{_PERIOD}", said)
    element.set("OPTIONID", period[0] if period else "")


def _wider_effect(element: Element, inside: str, said: str) -> None:
    """In 5th edition the modifier has no name, and is only the words for what it covers."""
    words = inside if re.match("expanded|variable", said) else element.attrib["ALIAS"]
    element.attrib |= {"ALIAS": "Expanded Effect" if "simultan" in said else "Variable Effect", "OPTION_ALIAS": words}


def _concentration(element: Element, inside: str, said: str) -> None:
    element.set("OPTIONID", "ZERO" if re.search(r"\b(?:0|zero) dcv", said) else "HALF")


_BY_ID: dict[str, Callable[[Element, str, str], None]] = {
    "AUTOFIRE": _autofire,
    "AOE": _area,
    "EXPLOSION": _area,
    "NND": _other_defence,
    "AVAD": _other_defence,
    "DAMAGEOVERTIME": _over_time,
    "REQUIRESASKILLROLL": _skill_roll,
    "ACTIVATIONROLL": _locations,
    "SECTIONAL_DEFENSES": _locations,
    "EXTRATIME": _extra_time,
    "DELAYEDRETURNRATE": _period,
    "DECREASEDREUSE": _period,
    "EXPANDEDEFFECT": _wider_effect,
    "CONCENTRATION": _concentration,
}
