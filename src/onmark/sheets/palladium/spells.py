"""Spells and psionic powers, with whatever figures the block gives for each."""

import re
from itertools import pairwise

from msgspec.structs import replace

from onmark.core.limits import LONGEST_NAME, MOST_SCORE
from onmark.core.text import excerpt, fold, listed, one_line
from onmark.game.notices import Fix, Notice
from onmark.palladium.model.spell import Energy, Spell
from onmark.sheets.palladium.fields import NEXT_LABEL, Brackets
from onmark.sheets.palladium.powers import read_powers
from onmark.sheets.palladium.reading import LIKELY, READ, Reading
from onmark.sheets.palladium.spell_figures import DETAIL, with_figures
from onmark.sheets.palladium.words import COUNT, DICE, level_in, number, pattern

MOST_SPELLS = 300
_NAME = r"[a-z][a-z'&/ -]{1,50}?(?:: [a-z][a-z' -]{1,30}?)??"
# A name may wrap. But words that start small, before a line that starts with a capital, end the last spell's text.
_WRAPPED = r"(?(small)\n(?-i:(?![A-Z]))|\n)"
_HEADING = pattern(
    r"(?:^|(?<=[.;] ))(?:(?:known |common |natural )?(?:(?P<magic>magic(?:al)?|spells?|invocations?|rituals?)"
    r"|psionics?|psychic)"
    r"(?: (?:knowledge|powers|abilities|spells|magic|known|list|of note)){0,2}"
    r"(?: ?\((?P<aside>[^()\n]{0,80})\))? ?(?::|$)"
    rf"|^(?P<bare>)(?={_NAME} \(\d{{1,5}}(?: ppe| isp)?\)[:.]?\s(?:[^\n]{{0,200}}\n){{0,2}}?[^\n]{{0,200}}?"
    rf"(?:duration|saving throw):))"
)
_ENTRY = pattern(
    rf"(?:\A|^|(?<=[,;.:{READ}])\s|(?<=\))\sand\s)\s?(?:and\s)?(?:"
    rf"(?!{DETAIL}\b ?:|level\b)(?P<small>(?-i:(?=[a-z])))?+"
    rf"(?P<name>{_NAME}(?:{_WRAPPED}[a-z' -]{{1,30}}?)??) ?(?:\(|[:-] (?=\d{{1,5}} ?(?:ppe|isp)))"
    r"(?:(?:(?P<before>ppe|isp|cost):? ?)?(?P<cost>\d{1,6})(?: ?(?P<unit>ppe|isp)\b\)?|\)|(?=[;,]|(?P<varies>\+"
    r"| or |/|-\d| to \d| per )))"
    rf"|(?:varies|variable|special)\)|(?={DICE}))"
    rf"|(?<![^\n] )(?!{DETAIL} ?:)(?P<titled>{_NAME}):?(?=\n(?:{DETAIL}) ?:))"
)
_LEAD = pattern(
    r"\A(?:(?:he|she|it|also|and|plus|knows?|has|can|cast|casts|the|following|spells?|powers?|abilities|of"
    r"|includ\w{1,3}):?\s){1,8}"
)
_CATEGORY = pattern(r"\A(?:healing|physical|sensitive|super)(?: psionics| powers)?:\s")  # which heads a part of a list
_LEVEL_OF_THE_NEXT = pattern(
    rf"\blevel (?P<level>{COUNT})(?: spells)? ?:|\b(?P<ordinal>\d{{1,2}})(?:st|nd|rd|th) level ?:"
)
_RANK = pattern(r"\A\W{0,3}(master|major|minor)(?=[.,;)]|$)")
_NO_NAME = pattern(
    r"\b(?:none|no|n/a|all|any|levels?|see|as|is|are|has|can|only|standard|unknown|same|plus|with|several|many|most"
    r"|few|various|some|by|from|but|varies|yes|limited|spells|powers)\b|[^a-z' -]"
)


def read_spells(reading: Reading, block: str) -> str:
    """Gives the block without its lists of spells. They come out first, since each spell has labels of its own."""
    kept, sections, place, brackets = [], [], 0, Brackets(block)
    while heading := _HEADING.search(block, place):
        end = _end_of(block, brackets, heading.end())
        kept.append(block[place : heading.start()])
        sections.append((heading, block[heading.end() : end]))
        place = end
        if end == heading.start():
            break
    rest = "\n".join([*(text.rstrip(" \n") for text in kept), block[place:]]) if kept else block
    reading.level = level_in(rest)
    for heading, text in sections:
        energy: Energy = "ppe" if heading["magic"] or heading["bare"] is not None else "isp"
        label = heading[0].partition("(")[0].strip(" :") or "Spells"
        _read_section(reading, label, f"{heading['aside']}. {text}" if heading["aside"] else text, energy)
    if unpriced := [spell for spell in reading.spells if spell.cost is None]:
        names, first = excerpt(listed([spell.name for spell in unpriced]), 300), unpriced[0]
        fix = Fix("spell", first.energy, first.name) if len(unpriced) == 1 else None
        reading.warnings.append(Notice(f"no cost is given for {names}; give each once, with spell", fix, serious=False))
    return rest


def _end_of(block: str, brackets: Brackets, start: int) -> int:
    """At the next label that is not one of a spell's own."""
    end = next((found.start() for found in _HEADING.finditer(block, start + 1) if found["bare"] is None), len(block))
    for label in NEXT_LABEL.finditer(block, start, end):
        if not (brackets.around(label.start()) or _is_a_spells_own(block, start, label)):
            return label.start()
    return end


def _is_a_spells_own(block: str, start: int, label: re.Match[str]) -> bool:
    word, ahead = fold(label[0]).strip(" :"), block[label.end() : label.end() + 200]
    if re.match(r"(?:\w+ )?(?:ppe|isp)", word):
        return True  # the caster's own is read from within the list too
    if not re.fullmatch(rf"(?i){DETAIL}", word):
        return False
    if word == "saving throw" and not re.search(r"\+\d", ahead.partition("\n")[0]):
        return True  # a fighter's own saves are bonuses
    before = block[max(start, label.start() - 200) : label.start()]
    beside = before.rstrip("\n").rpartition("\n")[2] + " " + "\n".join(ahead.split("\n")[:2])
    described = re.search(r"(?i)\b(?:range|duration|saving throw|ppe|isp):", beside) or re.search(
        r"\(\d+\)[:.]? ?\Z", before
    )
    if "damage" in word or word == "dmg":
        return bool(described and re.match(rf"(?i) ?(?:{DICE}|\d|none|varies|special)", ahead))
    return bool(described) and not before.endswith("\n\n")


def _read_section(reading: Reading, label: str, text: str, energy: Energy) -> None:
    if energy == "isp":
        text = _RANK.sub(r"\1 psychic", text)
    entries = [found for found in _ENTRY.finditer(text) if _name(found)][:MOST_SPELLS]
    left = read_powers(reading, text[: entries[0].start()] if entries else text, LIKELY)
    level, left = _level_of_the_next(left, 0)
    _report(reading, label, left if entries else _read_bare_names(reading, left, energy))
    for entry, following in pairwise([*entries, None]):
        assert entry is not None
        next_level, body = _level_of_the_next(text[entry.end() : following.start() if following else len(text)], level)
        unit = fold(entry["unit"] or entry["before"] or "")
        spell = Spell(
            name=_name(entry),
            energy="ppe" if unit == "ppe" else "isp" if unit == "isp" else energy,
            cost=int(entry["cost"]) if entry["cost"] else None,
            level=level,
        )
        if entry["varies"]:
            text_ = f"{spell.name} has more than one cost, and the first is taken"
            reading.warnings.append(Notice(text_, Fix("spell", spell.energy, spell.name), serious=False))
        spell, body = with_figures(reading, spell, body, ritual=label.lower().startswith("ritual"))
        _add(reading, spell)
        _report(reading, spell.name, read_powers(reading, body, LIKELY, own_only=True))
        level = next_level


def _name(entry: re.Match[str]) -> str:
    name = one_line(_LEAD.sub("", _CATEGORY.sub("", entry["name"] or entry["titled"])))[:LONGEST_NAME]
    return name if len(name.split()) <= 7 and not re.fullmatch(r"(?i)ppe|isp|none|spell strength", name) else ""


def _level_of_the_next(text: str, level: int) -> tuple[int, str]:
    """As "Level 3:" heads those that follow it."""
    for found in _LEVEL_OF_THE_NEXT.finditer(text):
        level = min(number(found["level"] or found["ordinal"]), MOST_SCORE)
    return level, _LEVEL_OF_THE_NEXT.sub(READ, text)


def _read_bare_names(reading: Reading, text: str, energy: Energy) -> str:
    """A sentence that is nothing but a list of short names. Gives the others."""
    left = []
    for sentence in re.split(rf"[.{READ}]", text):
        names = [one_line(name) for name in re.split(r"[,;\n]|\band\b", _LEAD.sub("", sentence.strip(" ,;:\n")))]
        names = list(filter(None, names))
        if any(len(name.split()) > 4 or len(name) < 3 or _NO_NAME.search(name) for name in names):
            left.append(sentence)
            continue
        for name in names[:MOST_SPELLS]:
            _add(reading, Spell(name=name[:LONGEST_NAME], energy=energy, cost=None))
    return READ.join(left)


def _add(reading: Reading, spell: Spell) -> None:
    """One that is listed, and later set out in full, is one spell."""
    for place, known in enumerate(reading.spells):
        if fold(known.name) == fold(spell.name):
            if replace(known, cost=None, level=0) == Spell(name=known.name, energy=known.energy, cost=None):
                cost = known.cost if spell.cost is None else spell.cost
                reading.spells[place] = replace(spell, cost=cost, level=spell.level or known.level)
            elif spell != known:
                reading.unread.append(f"a second {spell.name}")
            return
    if len(reading.spells) < MOST_SPELLS:
        reading.spells.append(spell)
    else:
        reading.unread.append(f"the spells after the first {MOST_SPELLS}")


def _report(reading: Reading, label: str, left: str) -> None:
    clauses = [clause.strip(" \n,.;:()") for clause in left.split(READ)]
    clauses = [one for one in clauses if not re.fullmatch(r"(?i)(?:none|n/a|and|knows|has|with|\W)*", one[:400])]
    if clauses:
        reading.unread.append(excerpt(f"{label}: {'; '.join(clauses)}", 400))
