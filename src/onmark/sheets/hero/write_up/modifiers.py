"""A power's advantages and limitations, as they are printed."""

import re
from xml.etree.ElementTree import Element

from onmark.core.text import fold
from onmark.sheets.hero.write_up.details import fill_in

# The first that fits the start of a clause: its XMLID, and its OPTIONID.
_KNOWN = (
    (r"(?:armou?r[- ]piercing|ap)\b", "ARMORPIERCING", ""),
    (r"penetrating", "PENETRATING", ""),
    (r"reduced penetration", "REDUCEDPENETRATION", ""),
    (r"autofire", "AUTOFIRE", ""),
    (r"(?:area of effect|area effect|aoe|ae|one hex)\b", "AOE", ""),
    (r"explosion", "EXPLOSION", ""),
    (r"(?:nnd|no normal defense)", "NND", ""),
    (r"(?:avad|avld|attack versus (?:alternate|limited))", "AVAD", ""),
    (r"(?:boecv|based on ego)", "BOECV", ""),
    (r"(?:reduced end\w* \()?(?:0|zero) end", "REDUCEDEND", "ZERO"),
    (r"(?:reduced end\w* \()?(?:1/2|half) end", "REDUCEDEND", "HALFEND"),
    (r"costs end\w* \(?(?:only (?:costs end )?to activate)", "COSTSEND", "ACTIVATE"),
    (r"costs end\w* \(?to maintain", "COSTSENDTOMAINTAIN", ""),
    (r"costs end\w*\b(?! \(only)", "COSTSEND", ""),
    (r"increased end\w* cost \(x(?P<times>\d\d?)", "INCREASEDEND", ""),
    (r"(?:\d{1,3} clips of )?(?P<number>\d{1,4}) (?:recoverable )?charges?\b", "CHARGES", ""),
    (r"(?:activation(?: roll)?|act|requires a roll):? \(?(?P<number>\d\d?)-", "ACTIVATIONROLL", ""),
    (r"(?:requires .{0,60}\broll|rsr)\b", "REQUIRESASKILLROLL", ""),
    (r"(?:sectional|(?:only )?(?:covers|protects) (?:hit )?locations?|locations? \d)", "SECTIONAL_DEFENSES", ""),
    (r"(?:continuous|constant)\b", "CONTINUOUS", ""),
    (r"damage over time", "DAMAGEOVERTIME", ""),
    (r"extra time", "EXTRATIME", ""),
    (r"concentrat(?:ion|e)\b", "CONCENTRATION", ""),
    (r"delayed (?:return|fade) rate", "DELAYEDRETURNRATE", ""),
    (r"decreased re-?use", "DECREASEDREUSE", ""),
    (r"(?:entangle )?takes no damage from (?:all )?attacks", "TAKESNODAMAGE", ""),
    (r"only restores? to starting", "ONLYTOSTARTING", ""),
    (r"(?:expanded|variable) effect|.{1,80} (?:one at a time|simultaneously)\b", "EXPANDEDEFFECT", ""),
    (r"(?:only aid self|self only)", "SELFONLY", ""),
    (r"impenetrable", "IMPENETRABLE", ""),
    (r"gestures?\b", "GESTURES", ""),
    (r"incantations?\b", "INCANTATIONS", ""),
    (r"unified power", "UNIFIEDPOWER", ""),
    (r"visible\b", "VISIBLE", ""),
    (r"restrainable", "RESTRAINABLE", ""),
    (r"invisible power effects", "INVISIBLE", ""),
    (r"str min\w* \(?(?P<number>\d{1,3})(?![\d-])", "STRMINIMUM", ""),
    (r"\+(?P<levels>\d\d?) (?:increased )?stun mult", "INCREASEDSTUNMULTIPLIER", ""),
    (r"-(?P<levels>\d\d?) (?:decreased )?stun mult", "DECREASEDSTUNMULTIPLIER", ""),
    (r"\+(?P<levels>\d\d?) ocv$", "WEAPON_OCV", ""),
    (r"[oi]af\b", "FOCUS", "OAF"),
    (r"[oi]if\b", "FOCUS", "OIF"),
    (r"(?:double|(?:does )?x1 1/2) knockback", "DOUBLEKB", ""),
    (r"does knockback", "DOESKB", ""),
    (r"no knockback", "NOKB", ""),
    (r"does body", "DOESBODY", ""),
    (r"stun only", "STUNONLY", ""),
    (r"no str bonus", "NOSTRBONUS", ""),
    (r"no range(?! mod)", "NORANGE", ""),
    (r"(?:ranged\b|range based on str)", "RANGED", ""),
    (r"hardened", "HARDENED", ""),
    (r"resistant\b", "RESISTANT", ""),
    (r"no figured", "NOFIGURED", ""),
    (r"hand-to-hand attack", "HANDTOHANDATTACK", ""),
    (r"(?:oihid|oiaid|only in (?:hero(?:ic)?|alternate) id)", "OIHID", ""),
)
_USUAL_VALUES = {"DOUBLEKB": 0.75, "NND": 1.0, "AVAD": 1.0, "EXPLOSION": 0.5, "AUTOFIRE": 0.5}
_VALUE = re.compile(r"(?<=[(; ])([+-]) ?(?:(\d) ?)??(?:([13])/([24]))?(?:\)|$)")
_ADDERS = (
    (r"no fringe", "NOFRINGE", 10),
    (r"fine manipulation", "FINEMANIPULATION", 10),
    (r"can heal limbs", "CANHEALLIMBS", 5),
    (r"resurrection", "RESURRECTION", 20),
    (r"protects? carried items", "PROTECTCARRIEDITEMS", 10),
    (r"impermeable", "IMPERMEABLE", 0),
    (r"non-anchored", "NONANCHORED", 10),
    (r"dismissable", "DISMISSABLE", 5),
    (
        r"(?:can a\w+ maximum of|increased maximum) \(?\+?(?P<levels>\d{1,3}) points(?:' worth of .*|\))?",
        "INCREASEDMAX",
        0,
    ),
)


def modifier(clause: str) -> Element:
    """One that is not known keeps its words, and so is shown to the referee."""
    said = fold(clause)
    for pattern, id, cost in _ADDERS:
        if found := re.fullmatch(pattern, said):
            adder = Element("ADDER", XMLID=id, ALIAS=clause, BASECOST=str(cost))
            adder.set("PRINTED_TOTAL" if said.startswith("can ") else "LEVELS", found.groupdict().get("levels", "0"))
            return adder
    words = re.sub(r" ?\([+-][\d /]{1,6}\)|[:,]? [+-][\d /]{1,6}$", "", clause)
    guess = re.sub(r"[^A-Z]", "", words.upper())  # so that Real Weapon, Beam and the like are known
    needs_more = any(guess == id for _, id, _ in _KNOWN)
    element = Element("MODIFIER", XMLID="MODIFIER" if needs_more else guess, ALIAS=words)
    for pattern, id, option in _KNOWN:
        if found := re.match(pattern, said):
            parts, doubled = found.groupdict(), re.search(r"\bx(\d)\b", said)
            element.set("XMLID", id)
            element.set("OPTIONID", f"{parts['times']}X" if "times" in parts else option)
            element.set("OPTION_ALIAS", f"{parts['number']}-" if id == "ACTIVATIONROLL" else parts.get("number", ""))
            element.set("LEVELS", parts.get("levels") or (doubled[1] if doubled else "1"))
            fill_in(element, clause, said)
            break
    if clips := re.match(r"\d{1,3} clips", said):
        element.append(Element("ADDER", XMLID="CLIPS", ALIAS=clips[0]))
    if "recoverable charge" in said:
        element.append(Element("ADDER", XMLID="RECOVERABLE"))
    if re.search(r"cannot add", said):
        element.append(Element("ADDER", XMLID="CANNOTADD"))
    element.set("BASECOST", str(_value(clause) or _USUAL_VALUES.get(element.attrib["XMLID"], 0)))
    return element


def _value(clause: str) -> float:
    if not (values := _VALUE.findall(clause)):
        return 0
    sign, whole, above, below = values[-1]
    return (int(whole or 0) + int(above or 0) / int(below or 1)) * (-1 if sign == "-" else 1)
