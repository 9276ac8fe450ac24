"""The clause that says what a power is: an attack, a defence, or more of a characteristic."""

import re
from xml.etree.ElementTree import Element

from onmark.core.text import fold
from onmark.sheets.hero.hdc.powers import CHARACTERISTICS
from onmark.sheets.hero.write_up.modifiers import modifier

_ATTACKS = {
    "EGOATTACK": r"ego attack|ego blast|mental blast",
    "ENERGYBLAST": r"energy blast|blast|eb",
    "RKA": r"rka|ranged killing attack|killing attack ?[-(] ?ranged\)?",
    "HKA": r"hka|(?:hand-to-hand|hth) killing attack|killing attack ?[-(] ?(?:hand-to-hand|hth)\)?",
    "HANDTOHANDATTACK": r"ha|(?:hand-to-hand|hth|hand) attack",
}
_DICE = r"\+?(?:(?P<count>\d{1,4}) ?)??(?P<half>1/2 ?)?(?<=[\d ])d6(?: ?(?P<pip>[+-]) ?1)?(?![\d/]| ?[+-] ?\d)"
_WITH_STR = re.compile(r"\([\d /]{1,8}d6(?:[+-]1)? (?:w/ ?|with )str\)")
_AGAINST = re.compile(r"\(?(?:\bvs\.? |(?<=\())(pd|ed|physical|energy)\b\)?")
_PD_AND_ED = r" ?\(?\+?(?P<PDLEVELS>\d{1,3}) ?r?pd ?[/,] ?\+?(?P<EDLEVELS>\d{1,3}) ?r?ed"
_OTHER_DEFENCES = (
    r"(?:/(?P<MDLEVELS>\d{1,3}) mental defense)?(?:/(?P<POWDLEVELS>\d{1,3}) power defense)?"
    r"(?:/(?P<FDLEVELS>\d{1,3}) (?:\w{1,9} )?flash defense)?\)?"
)
# The names of the groups are the attributes that they fill.
_OTHERS = (
    (rf"armou?r{_PD_AND_ED}{_OTHER_DEFENCES}", "ARMOR"),
    (rf"(?:force field|resistant protection){_PD_AND_ED}{_OTHER_DEFENCES}", "FORCEFIELD"),
    (rf"damage resistance{_PD_AND_ED}\)?", "DAMAGERESISTANCE"),
    (r"knockback resistance \(?-?(?P<LEVELS>\d{1,3})(?:\"|m)\)?", "KBRESISTANCE"),
    (r"density increase \((?P<LEVELS>\d\d?) levels?\)", "DENSITYINCREASE"),
    (r"lightning reflexes:? \(?\+(?P<LEVELS>\d\d?) dex to act first with all actions\)?", "LIGHTNING_REFLEXES_ALL"),
    (r"\+(?P<LEVELS>\d\d?) (?:to )?per (?:rolls )?with all sense groups", "ENHANCEDPERCEPTION"),
)


def read_power(clause: str, mental_from_ego: int) -> Element | None:
    """None if it is no power that is played. Words left over become a modifier, so that they are not lost."""
    said = fold(clause)
    read = _attack(said) or _other(said) or _worked_out(said, mental_from_ego)
    if read is None:
        return None
    element, rest = read
    element.set("ALIAS", re.split(r" ?[(+]| \d", re.sub(r"^[\d /]{0,8}d6\S{0,3} ", "", clause))[0] or clause)
    if rest := rest.strip(" ."):
        element.append(modifier(rest[1:-1] if rest.startswith("(") and rest.endswith(")") else rest))
    return element


def defence_named(clause: str) -> str:
    """Of a clause that says no more than "vs. ED"."""
    found = _AGAINST.fullmatch(fold(clause))
    return found[1] if found else ""


def _attack(said: str) -> tuple[Element, str] | None:
    for id, name in _ATTACKS.items():
        if found := re.match(rf"(?:{name}):? {_DICE}", said) or re.match(rf"{_DICE} (?:{name})(?!\w)", said):
            element = Element("POWER", XMLID=id, LEVELS=found["count"] or "0")
            if found["half"] and found["pip"]:
                return None
            if found["half"]:
                element.append(Element("ADDER", XMLID="PLUSONEHALFDIE", BASECOST="10" if "KA" in id else "3"))
            elif found["pip"] == "+":
                element.append(Element("ADDER", XMLID="PLUSONEPIP", BASECOST="5" if "KA" in id else "2"))
            elif found["pip"]:
                element.set("LEVELS", str(int(found["count"] or 0) - 1))
                element.append(Element("ADDER", XMLID="MINUSONEPIP", BASECOST="10" if "KA" in id else "3"))
            rest = _WITH_STR.sub("", said[found.end() :])
            if against := _AGAINST.search(rest):
                element.set("INPUT", against[1])
            return element, _AGAINST.sub("", rest, count=1)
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
    elif (found := re.match(r"\+(\d{1,3}) ([a-z]{2,4})\b(?! with)", said)) and found[2].upper() in CHARACTERISTICS:
        element = Element(found[2].upper(), LEVELS=found[1])
    elif found := re.match(r"running \+(\d{1,3})(?:\"|m)(?: \(\d{1,4}(?:\"|m) total\))?", said):
        element = Element("RUNNING", LEVELS=found[1])
    else:
        return None
    return element, said[found.end() :]
