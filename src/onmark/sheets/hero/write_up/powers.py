"""The clause that says what a power is: an attack, a defence, or more of a characteristic."""

import re
from xml.etree.ElementTree import Element

from onmark.core.text import fold
from onmark.sheets.hero.hdc.powers import CHARACTERISTICS
from onmark.sheets.hero.write_up.dice import DICE, with_dice
from onmark.sheets.hero.write_up.effects import read_effect
from onmark.sheets.hero.write_up.modifiers import modifier

_ATTACKS = {
    "EGOATTACK": r"ego attack|ego blast|mental blast",
    "ENERGYBLAST": r"energy blast|(?:physical )?blast|eb",
    "RKA": r"rka|ranged killing attack|killing attack ?[-(] ?ranged\)?",
    "HKA": r"hka|(?:hand-to-hand|hth) killing attack|killing attack ?[-(] ?(?:hand-to-hand|hth)\)?",
    "HANDTOHANDATTACK": r"ha|(?:hand-to-hand|hth|hand) attack",
}
_WITH_STR = re.compile(r"\([\d /]{1,8}d6(?:[+-]1)? (?:w/ ?|with )str\)")
_AGAINST = re.compile(r"\(?(?:\b(?:vs?\.?|versus:?) |(?<=\())(pd|ed|physical|energy)\b\)?")
_DEFENCE = r"\+?(\d{1,3}) ?(?:points? )?(r?pd|r?ed|mental def|power def|(?:sight (?:group )?)?flash def)(?:en[cs]e)?\b"
_ADDED = re.compile(r"\+(\d{1,3}) ([a-z]{2,4})\b(?! with| mult)")  # as in +10 str
_PROTECTIONS = {"ARMOR": r"armou?r", "FORCEFIELD": r"force field|resistant protection"}
_PROTECTIONS |= {"DAMAGERESISTANCE": r"damage resistance"}
_LEVELS_OF = {"pd": "PDLEVELS", "ed": "EDLEVELS", "mental": "MDLEVELS", "power": "POWDLEVELS"}
_SIZES = {15: ("LARGE", 25), 30: ("ENORMOUS", 50), 45: ("HUGE", 90), 60: ("GIGANTIC", 120)}  # by STR, with the points
_SIZES |= {75: ("GARGANTUAN", 150), 90: ("COLOSSAL", 215)}
_ASIDES = {r" ?\(uses end reserve\)": "USE_END_RESERVE", r" ?\(standard effect[^()]*\)": "USESTANDARDEFFECT"}
# The names of the groups are the attributes that they fill.
_OTHERS = (
    (r"knockback resistance \(?-?(?P<LEVELS>\d{1,3})(?:\"|m)\)?", "KBRESISTANCE"),
    (r"flight (?P<LEVELS>\d{1,3})(?:\"|m\b)", "FLIGHT"),
    (r"swinging (?P<LEVELS>\d{1,3})(?:\"|m\b)", "SWINGING"),
    (r"teleport(?:ation)? (?P<LEVELS>\d{1,3})(?:\"|m\b)", "TELEPORTATION"),
    (r"leaping \+(?P<LEVELS>\d{1,3})(?:\"|m\b)(?: \([^()]{1,60} (?:forward|upward|total)\))?", "LEAPING"),
    (r"density increase \((?P<LEVELS>\d\d?) levels?\)", "DENSITYINCREASE"),
    (r"lightning reflexes:? \(?\+(?P<LEVELS>\d\d?) dex to act first with all actions\)?", "LIGHTNING_REFLEXES_ALL"),
    (r"\+(?P<LEVELS>\d\d?) (?:to )?per (?:rolls )?with all sense groups", "ENHANCEDPERCEPTION"),
)


def read_power(clause: str, mental_from_ego: int) -> Element | None:
    """None if it is no power that is played. Words left over become a modifier, so that they are not lost."""
    said = re.sub("|".join(_ASIDES), "", fold(clause))
    read = _attack(said) or _protection(said) or _other(said) or _worked_out(said, mental_from_ego) or read_effect(said)
    if read is None:
        return None
    element, rest = read
    element.set(
        "ALIAS",
        re.split(r" ?[(+:]| \d| vs?\b", re.sub(r"^(?:[\d /]{0,8}d6\S{0,3}|\d{1,3} (?:PD/ED|STR)) ", "", clause))[0]
        or clause,
    )
    take_asides(element, clause)
    if rest := re.sub(r"\(max\. healed points: \d+\)", "", rest).strip(" ."):
        element.append(modifier(rest[1:-1] if rest.startswith("(") and rest.endswith(")") else rest))
    return element


def is_an_attack(element: Element) -> bool:
    return element.get("XMLID") in _ATTACKS


def take_asides(element: Element, clause: str) -> str:
    """Mark the power with what is printed as an aside, which may be after any clause. Gives the other words."""
    for aside, attribute in _ASIDES.items():
        clause, found = re.subn(aside, "", clause, flags=re.IGNORECASE)
        if found:
            element.set(attribute, "Yes")
    return clause


def defence_named(clause: str) -> str:
    """Of a clause that says no more than "vs. ED"."""
    found = _AGAINST.fullmatch(fold(clause))
    return found[1] if found else ""


def _attack(said: str) -> tuple[Element, str] | None:
    for id, name in _ATTACKS.items():
        if found := re.match(rf"(?:{name}):? {DICE}", said) or re.match(rf"{DICE} (?:{name})(?!\w)", said):
            if (element := with_dice(id, found)) is None:
                return None
            if "physical blast" in found[0]:
                element.set("INPUT", "PD")
            rest = _WITH_STR.sub("", said[found.end() :])
            if against := _AGAINST.search(rest):
                element.set("INPUT", against[1])
            return element, _AGAINST.sub("", rest, count=1)
    return None


def _protection(said: str) -> tuple[Element, str] | None:
    """Such as "Force Field (10 PD/8 ED/5 Power Defense)", "Armor (30 ED)" or "5 PD/ED armor"."""
    said = re.sub(r"(\d{1,3}) r?pd/r?ed\b", r"\1 pd/\1 ed", said)
    said = re.sub(r"^resistant \(\+1/2\) for ", "damage resistance ", said)
    said = re.sub(r"^(\d{1,3} pd/\d{1,3} ed) ([a-z]+(?: field| protection| resistance)?)", r"\2 \1", said)
    for id, name in _PROTECTIONS.items():
        if found := re.match(rf"(?:{name}):? ?\(?(?:{_DEFENCE}(?: ?[/,] ?| (?:and )?(?={_DEFENCE}))?){{1,5}}\)?", said):
            element = Element("POWER", XMLID=id)
            for points, kind in re.findall(_DEFENCE, found[0]):
                element.set(_LEVELS_OF.get(kind.split()[0].removeprefix("r"), "FDLEVELS"), points)
            return element, said[found.end() :]
    return None


def _other(said: str) -> tuple[Element, str] | None:
    for pattern, id in _OTHERS:
        if found := re.match(pattern, said):
            return Element("POWER", found.groupdict("0"), XMLID=id, OPTIONID="ALL"), said[found.end() :]
    return None


def _worked_out(said: str, mental_from_ego: int) -> tuple[Element, str] | None:
    """Those that are printed as their effect, from which what was bought has to be found."""
    if found := re.match(r"combat luck(?: \((\d\d?) ?r?pd/\1 ?r?ed\))?", said):
        element = Element("TALENT", XMLID="COMBAT_LUCK", LEVELS=str(int(found[1] or 3) // 3))
    elif found := re.match(r"mental defense \(?(\d{1,3})(?: points)?(?: total)?\)?", said):
        element = Element("POWER", XMLID="MENTALDEFENSE", LEVELS=str(int(found[1]) - mental_from_ego))
    elif found := re.match(r"(physical|energy|mental) damage reduction( resistant)? (25|50|75)%", said):
        option = f"LVL{found[3]}{'RESISTANT' if found[2] else 'NORMAL'}"
        element = Element("POWER", XMLID="DAMAGEREDUCTION", INPUT=found[1], OPTIONID=option)
    elif found := re.match(r"damage negation \(((?:-\d\d? dcs? (?:physical|energy|mental)(?:, )?){1,3})\)", said):
        element = Element("POWER", XMLID="DAMAGENEGATION")
        element.extend(Element("ADDER", XMLID=id, LEVELS=dc) for dc, id in re.findall(r"(\d+) dcs? (\w+)", found[1]))
    elif (found := _ADDED.match(said)) and found[2].upper() in CHARACTERISTICS:
        element = Element(found[2].upper(), LEVELS=found[1])
    elif (found := re.match(r"growth \(\+(\d\d) str, \+\d+ con[^()]*\)", said)) and int(found[1]) in _SIZES:
        size, points = _SIZES[int(found[1])]
        element = Element("POWER", XMLID="GROWTH", OPTIONID=size, BASECOST=str(points))
    elif found := re.match(r"(growth|density increase) \((?:[\d,.]+ kg mass, )?\+(\d?\d?[05]) str[^()]*\)", said):
        element = Element("POWER", XMLID=found[1].replace(" ", ""), LEVELS=str(int(found[2]) // 5))
    elif found := re.match(r"running \+(\d{1,3})(?:\"|m)(?: \(\d{1,4}(?:\"|m) total\))?", said):
        element = Element("RUNNING", LEVELS=found[1])
    else:
        return None
    return element, said[found.end() :]
