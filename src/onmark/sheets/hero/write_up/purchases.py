"""The lines below the characteristics: which section each is in, and what it buys."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from onmark.core.text import fold
from onmark.sheets.hero.write_up import powers, skills
from onmark.sheets.hero.write_up.effects import in_one_clause
from onmark.sheets.hero.write_up.lines import LONGEST_LINE, clauses, unwrapped
from onmark.sheets.hero.write_up.modifiers import modifier

_HEADINGS = {
    "prose": r"background(?:/history)?|history|personality(?:/motivation)?|quote|powers/tactics|tactics(?=:)"
    r"|campaign use|appearance|description|ecology|origin",
    "complications": r"(?:\d{1,3}\+?\s)?(?:matching )?(?:disadvantages?|disads|complications?)(?: \(\d{1,3}\))?",
    "skills": r"skills?|perks?|perquisites|talents?",
    "powers": r"powers?(?: (?:and|&) (?:skills|equipment))?|equipment|martial arts?(?: maneuvers?)?|maneuvers?",
}
_COLUMNS = r"(?:\s(?:end|cost|roll|name|ocv|dcv|phase|notes|effect|damage))*"
_HEADING = re.compile(
    r"(?:(?:cost|pts|points|value|val)\s)?(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _HEADINGS.items())
    + rf"){_COLUMNS}(?::\s?(?P<rest>.*)|$)",
    re.IGNORECASE | re.DOTALL,
)
# Sums of points, the cells of a table that hold only a cost or a roll, and what follows from the scores.
_BOOKKEEPING = re.compile(
    r"(?:total [a-z &/,]{0,40}(?:cost|points)|[a-z &/]{0,30}(?:cost|total)|(?:base|experience|disad) points|phases?"
    r"|per roll|pre attack):?[\s\d+=,/-]*(?:d6)?|[\d\s-]+[ufmv]?|cost|end|name|cost\sname\send|power/equipment"
    r"|(?:player(?: name)?|height|weight|hair|eyes|genre|campaign|alternate identities|total earned|(?:un)?spent) ?:.*"
    r"|character created with .*|\d{1,4} total [a-z ]{1,30}|experience points|characteristics",
    re.IGNORECASE,
)
_COST = re.compile(
    r"(?:(?P<early>[um])-\d\d?\s|-?\d{1,3}(?P<slot>[ufmv])?(?:\(\d{1,3}\))?\s(?!1/2 ?d6|r?PD\b|STR T))?"
    r"(?P<number>\d\d?\)\s)?"
)
_END = re.compile(
    r"(?:\t|(?<=[)\]]) |(?<=d6) )(?:(?P<end>\d\d?)|\[\d{1,3}[ a-z]{0,4}\])$|[ ,]+END:? (?P<named>\d\d?)$"
    r"|(?<![/,;])\s(?P<after>[1-9]\d?) END$"
)
# Where a paste has lost the gap before the END column, only the word before a last number says whose it is.
_LAST_NUMBER = re.compile(r"(?P<counted>\d )?(?P<word>[^\s\d]*[^\s\d,;:+-]|(?<=DEF )\d+|(?<=STR )\d+)(?P<end> \d\d?)$")
_TAKES_A_NUMBER = re.compile(
    r"def|defen[cs]e|str|r?[pe]d|body|min\w*\.?|autofire|af|act\w*|roll|locations?|charges|clips|shots|levels?|range"
    r"|reserve|multipower|multiplier|rec|end|x|of|to|and|or|per|at|than",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r" ?\((?:\d{1,4} Active Points|Real Cost: \d{1,4}|Total: \d{1,4} Active Cost, \d{1,4} Real Cost)\)"
    r"|; ?\d{1,4} Active Points"
    r"| \(\d{1,3}\)$| ?; Range: \d+(?=;|$| \()",
    re.IGNORECASE,
)
_RESERVE = re.compile(
    r"(?P<name>[^:,;]{0,60}?) ?\bmultipower(?:: (?P<later>[^(,;]{1,60}?))?[ ,(]{1,3}(?P<points>\d{1,4})"
    r"(?:[- ](?:point|pt)s?\.?)?(?: reserve| pool)?\)?",
    re.IGNORECASE,
)
_ANOTHER_POWER = re.compile(r'(?!side effect|only|not )[a-z -]{3,40} \+?\d{1,3}(?:d6|"|m)', re.IGNORECASE)
_WEAPONS_BONUS = re.compile(r"\+\d\d? OCV\b", re.IGNORECASE)
_COMPLICATIONS = (
    (r"vuln", "VULNERABILITY"),
    (r"susc", "SUSCEPTIBILITY"),
    (r"psych|social|hunted|watched|dnpc|dependent n|distinctive|(?:negative )?reputation|rival|secret id", "HUNTED"),
)


@dataclass
class Purchases:
    strength: int
    mental_from_ego: int
    found: dict[str, list[Element]] = field(default_factory=dict)  # by HERO Designer's sections
    _section: str = "powers"
    _multipower: str = ""  # the ID of the one whose slots are being listed
    _extra_classes: int = 0
    _has_end_column: bool = False

    def read(self, lines: list[str]) -> None:
        lines = unwrapped(_with_headings_joined(lines))
        bought = (skills.read_skill(_without_cost(line)) for line in lines if len(line) <= LONGEST_LINE)
        self._extra_classes = sum(
            int(one.attrib["LEVELS"]) for one in bought if one is not None and one.tag == "EXTRADC"
        )
        for line in lines:
            if heading := _HEADING.match(line):
                self._section = next(name for name in _HEADINGS if heading[name])
                self._has_end_column |= fold(line).endswith("end")
                line = heading["rest"] or ""
            if len(line) > LONGEST_LINE and self._section != "prose":
                self._add("POWERS", skills.unplayed(f"a very long line: {line[:40]}"))
            elif line and self._section != "prose" and not _BOOKKEEPING.fullmatch(line):
                self._read_line(line)

    def _add(self, section: str, element: Element) -> None:
        self.found.setdefault(section, []).append(element)

    def _read_line(self, line: str) -> None:
        text = _without_cost(line)
        if self._section == "complications" or re.match(r"vulnerab|susceptib", fold(text)):
            for one in clauses(text) if text == line and ";" in text else [text]:
                id = next((id for pattern, id in _COMPLICATIONS if re.match(pattern, fold(one))), "DISAD")
                self._add("DISADVANTAGES", _complication(id, one))
        elif (maneuver := skills.read_maneuver(text, self.strength, self._extra_classes)) is not None:
            self._add("MARTIALARTS", maneuver)
        elif not self._read_powers(line):
            text = _END.sub("", text).replace("\t", " ")
            is_list = self._section == "skills" and text == line and not text.startswith("+")
            for one in clauses(text) if is_list else [text]:
                skill = skills.read_skill(one)
                section = "MARTIALARTS" if skill is not None and skill.tag != "SKILL" else "SKILLS"
                self._add(section, skills.unplayed(one) if skill is None else skill)

    def _read_powers(self, line: str) -> bool:
        """False if the line holds no power that is played."""
        line = self._with_end_apart(line)
        cost, end = _COST.match(line), _END.search(line)
        is_slot = bool(cost and (cost["slot"] or cost["early"] or cost["number"]))
        text = " ".join(_POINTS.sub("", _END.sub("", _without_cost(line))).split())
        text = re.sub(r"(?i)(damage reduction),( resistant)?,?", r"\1\2", in_one_clause(text))
        if not (is_slot or re.match(r"\[?notes?:", fold(text))):
            self._multipower = ""
        if cost and fold(text) == "multipower" and cost[0].strip().isdecimal():
            text += f", {cost[0]}".rstrip()  # with no limits, its cost is its reserve
        for label, words in _ways_to_name(text):
            if reserve := _RESERVE.match(words):
                label = label or reserve["name"] or reserve["later"] or ""
                self._open_multipower(label, reserve["points"], words[reserve.end() :])
                return True
            if parts := self._parts(words, is_list=not label and line == _without_cost(line)):
                break
        else:
            return False
        if len(parts) > 1 and (label or is_slot):
            whole = Element("POWER", XMLID="COMPOUNDPOWER")
            whole.extend(parts)
            parts = [whole]
        for part in parts:
            part.set("NAME", label)
            if end and len(parts) == 1:
                part.set("PRINTED_END", end["end"] or end["named"] or end["after"] or "0")
            if len(parts) == 1 and len(active := re.findall(r"(?i)\((\d{1,4}) Active Points\)", line)) == 1:
                part.set("PRINTED_POINTS", active[0])
            if cost and is_slot and self._multipower:
                part.attrib |= {
                    "PARENTID": self._multipower,
                    "ULTRA_SLOT": "No" if (cost["slot"] or cost["early"]) in ("m", "v") else "Yes",
                }
            self._add("POWERS", part)
        return True

    def _with_end_apart(self, line: str) -> str:
        found = _LAST_NUMBER.search(line[-60:]) if line != _without_cost(line) else None
        if found is None or not (self._has_end_column or found["end"] == " 0"):
            return line
        if _TAKES_A_NUMBER.fullmatch(found["word"]) and not found["counted"]:
            return line
        return f"{line.removesuffix(found['end'])}\t{found['end'].strip()}"

    def _parts(self, text: str, is_list: bool) -> list[Element]:
        """Each power in the text, with the modifiers that follow it. Empty if none is played."""
        parts: list[Element] = []
        for clause in clauses(text):
            is_the_weapons = parts and _WEAPONS_BONUS.match(clause) and powers.is_an_attack(parts[-1])
            if not is_the_weapons and (power := powers.read_power(clause, self.mental_from_ego)) is not None:
                parts.append(power)
            elif not parts and not is_list:
                return []
            elif not parts or _ANOTHER_POWER.fullmatch(clause):
                parts.append(skills.unplayed(clause))
            elif parts[-1].tag == "OTHER":
                parts[-1].attrib["ALIAS"] += f", {clause}"
            elif defence := powers.defence_named(clause):
                parts[-1].set("INPUT", defence)
            else:
                if against := re.search(r"(?<=\)) vs\.? ([PE]D)\.?$", clause):
                    parts[-1].set("INPUT", against[1])
                    clause = clause[: against.start()]
                parts[-1].append(modifier(powers.take_asides(parts[-1], clause)))
        return parts if any(part.tag != "OTHER" for part in parts) else []

    def _open_multipower(self, name: str, reserve: str, rest: str) -> None:
        self._multipower = str(len(self.found.get("POWERS", [])) + 1)
        element = Element("MULTIPOWER", ID=self._multipower, NAME=name, BASECOST=reserve)
        element.extend(modifier(re.sub(r"(?i)^all slots ", "", clause)) for clause in clauses(rest))
        self._add("POWERS", element)


def _ways_to_name(text: str) -> list[tuple[str, str]]:
    """A name and the power's words. Any name comes before a colon, a dash or a bracket, or after a colon."""
    name, _, body = text.partition(": ")
    ways = [(name, body), ("", text)]
    later = re.fullmatch(r"([^;(]{1,60}?) ?((?:[;(].*)?)", body)
    if later and not re.search(r"\d", later[1]) and re.search(r"\dd6|^force (?:field|wall)$|^armou?r$", fold(name)):
        ways.insert(1, (later[1], f"{name} {later[2]}".strip()))
    apart = re.fullmatch(r"([^:(\d]{1,60}?)(?: --? (.+)| \((.+)\))", text)
    return [*ways, (apart[1], apart[2] or apart[3])] if apart else ways


def _with_headings_joined(lines: list[str]) -> list[str]:
    """Some tables give a slot's cost, its name, its END and its power a line each."""
    joined: list[str] = []
    for line in lines:
        found = re.search(
            r"(?:^|\n)((?:(\d{1,3}[ufmv]?)\n)?(\d\d?\) [^:\n]{1,60})(?:\n(\d\d?))?)$", "\n".join(joined[-3:])
        )
        if found and not _is_power(_without_cost(found[3])) and _is_power(line):
            del joined[-1 - found[1].count("\n") :]
            line = f"{found[2] or 0} {found[3]}: {line}" + (f"\t{found[4]}" if found[4] else "")
        joined.append(line)
    return joined


def _is_power(line: str) -> bool:
    return len(line) <= LONGEST_LINE and any(powers.read_power(one, 0) is not None for one in clauses(line)[:1])


def _complication(id: str, text: str) -> Element:
    element = Element("DISAD", XMLID=id, ALIAS=text)
    times = r"(?:x ?(?P<after>2|1 1/2|1\.5)|(?P<before>2|1 1/2|1\.5) ?x)"
    what = r"(?P<what>(?:stun|body|effect)(?: ?(?:and|&|/) ?(?:stun|body))?)"
    found = re.search(rf"{times} {what}(?: (?:from|vs\.?|to|against))? (?P<source>[^(]+)", text, re.IGNORECASE)
    if id == "VULNERABILITY" and found:
        element.attrib |= {"ALIAS": "Vulnerability", "INPUT": found["source"].strip()}
        size = "TWICE" if (found["after"] or found["before"]) == "2" else "HALF"
        for harm in re.findall("stun|body|effect", fold(found["what"])):
            element.append(Element("MODIFIER", XMLID="MULTIPLIER", OPTIONID=size + harm))
    return element


def _without_cost(line: str) -> str:
    return _COST.sub("", line, count=1)
