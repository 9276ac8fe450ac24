"""Damage as sheets really write it: `(2) HT-4 aff`, `R-HT-2 or KO`, `2d kb`, `3 points of fire`."""

import re

from onmark.core.text import fold
from onmark.gurps.model import forms
from onmark.gurps.model.damage_notation import TYPES, Damage, leading_damage
from onmark.gurps.model.weapon import Affliction

_PER_POINT = re.compile(r"(?:/|\bper )\s*(?:\d+ )?(?:points?|pts?|energy|level)\b")
_ROLL = r"(?:st|dx|iq|ht|will|per)\b(?: ?[+-] ?\d+)?"
_RESISTED = re.compile(rf"(?:r-|roll |resist(?:s|ed)? (?:with|by|at|vs\.?) )?({_ROLL}(?:\([^()]*\))?)")
_DIVISOR = r"\((?:[\d.]+|∞)\)"
_DICE = r"[\d()dx .+-]*[\d)d]"
_CONDITIONS: dict[str, Affliction] = {
    r"\bko\b|unconscious|knock.?out": "unconscious",
    r"sleep": "sleep",
    r"paraly": "paralysis",
    r"daze": "daze",
    r"agony": "agony",
    r"nause": "nausea",
    r"terrible pain": "terrible_pain",
    r"severe pain": "severe_pain",
    r"\bpain": "moderate_pain",
    r"blind": "blind",
    r"stun": "stun",
}
_REORDERINGS = (
    # Printed tables put the fragments before the type, and prose a comma or a unit after the number.
    (r"^([^\[a-ce-wyz]+?)\s*(\[[^\]]*\])\s*(\w+ exp?\b)", r"\1 \3 \2"),
    (r"^(\d+) (?:points?|hp)(?: of)? (?=[a-z])", r"\1 "),
    (r"^([\d()dx .+-]+), *(?=[a-z])", r"\1 "),
    (r"^([\d()dx .+-]+)(tight.beam) (burn\w*)", r"\1\3 tbb"),
    (rf"^({_DICE}) ?(spec(?:ial|\.)?) (\S+)$", r"\1 \3 (\2)"),
    (rf"^({_DICE} ?[a-z]+)(/[a-z].*)", r"\1 \2"),
    # A divisor after the type, and a second damage with no space before its plus.
    (rf"^({_DICE})(?<!\)) ([a-z]+[+-]*) ?({_DIVISOR}|\(ignores dr\))", r"\1\3 \2"),
    (rf"^({_DICE} (?!pi)[a-z]{{2,}})\+(?=\d)", r"\1 + "),
    (r"\bdbk\b", "dkb"),
    # GCS puts an affliction's divisor first, since it has no dice for it to follow.
    (rf"^((?:{_DIVISOR} ?)?)aff\.? ({_ROLL})", r"\1\2 aff"),
    (rf"^({_DIVISOR}) ?((?:r-)?{_ROLL})", r"\2\1"),
    (rf"^({_ROLL}) aff ?({_DIVISOR})", r"\1\2 aff"),
)
# Words that stand where the type should, each with the type that it is played as and a tag.
_OTHER_TYPES = {
    r"cold|freez\w*|frost": ("burn", "cold"),
    r"electric\w*|lightning|shock": ("burn", "electricity"),
    r"fire|heat|flame": ("burn", ""),
    r"acid": ("cor", ""),
    r"poison|venom": ("tox", ""),
    r"kb|knockback": ("cr nw", ""),
    r"p(?!\+)": ("pi", ""),
    r"cr\+": ("cr", ""),
    r"hp|injury|dehydrat\w*": ("tox", forms.PLAIN),
}
_NAMED_FOR = {r"fire|flam(?:e|ing)|lightning|laser": "burn", r"acid|corrod": "cor", r"poison|venom": "tox"}


def read_damage(text: str) -> tuple[Damage | None, str]:
    """The damage that a text starts with, if any, and what is left of the text."""
    words = fold(text).strip()
    if _PER_POINT.search(words):
        return None, words
    for pattern, replacement in _REORDERINGS:
        words = re.sub(pattern, replacement, words)
    if other := _other_type(words):
        found, type, _ = other
        words = f"{found[1]} {type}{words[found.end() :]}"
    try:
        if (roll := _RESISTED.match(words)) and "aff" not in words and " or " in words and condition(words):
            return leading_damage(f"{roll[1]} aff")[0], ""
        damage, rest = leading_damage(words)
    except ValueError:
        return None, words
    return damage, re.sub(r"^(?:damage|dmg)\b", "", rest).strip(" .")


def _other_type(words: str) -> tuple[re.Match[str], str, str] | None:
    for spelling, (type, tag) in _OTHER_TYPES.items():
        found = re.match(rf"({_DICE})(?: points? of)? ?(?:{spelling})(?![a-z])", words)
        if found and TYPES.keys().isdisjoint(words[found.end() :].removeprefix(" of").split()[:1]):
            return found, type, tag
    return None


def stand_in(text: str) -> str | None:
    """The tag that goes with a word that is no damage type, such as `cold`. None if there is no such word."""
    other = _other_type(fold(text).strip())
    return other[2] if other else None


def opening_damage(notes: str) -> str:
    """The damage that a note starts with. One further in may be that of anything, and `2 FP` is likelier a cost."""
    words = re.sub(r"^(?:does|deals|inflicts) ", "", fold(notes))
    damage = read_damage(re.sub(r" ?(?:/|per )sec(?:ond)?\b", "", words))[0]
    return str(damage) if damage and stand_in(words) is None and not re.match(r"\d+ ?(?:fp|fat)", words) else ""


def condition(text: str) -> Affliction | None:
    return next((name for words, name in _CONDITIONS.items() if re.search(words, fold(text))), None)


def type_in(words: str) -> str:
    """The damage type that a name gives, as in `Innate Attack (Cut)` or `Large Piercing Attack`."""
    words = re.sub(r"\bpierce\b", "piercing", fold(words))
    names = sorted((name for name in TYPES if len(name) > 3), key=len, reverse=True)
    found = re.search(rf"\b({'|'.join(map(re.escape, names))})\b|\((cr|cut|imp|pi[+-]*|cor|tox|fat)\)", words)
    return TYPES[found[1] or found[2]] if found else ""


def type_suggested(name: str) -> str:
    """A weaker guess, for dice that have no type: an Acid Ball corrodes."""
    return next((type for words, type in _NAMED_FOR.items() if re.search(rf"\b(?:{words})", fold(name))), "")


def resistance_in(text: str) -> tuple[Damage | None, str]:
    """The roll that avoids all of something, as in `(HT-2 to resist)`, and the other words."""
    found = re.search(
        rf"(?:resisted by|resist (?:with|at)|\br-) ?({_ROLL})(?: roll)?"
        rf"|\b({_ROLL})(?: roll)? (?:to resist|resists|negates)",
        text,
    )
    if found is None or re.search(r"\bhal[fv]|\bonly\b|\bor \d", text):
        return None, text
    return read_damage(f"{found[1] or found[2]} aff")[0], text.replace(found[0], "", 1)
