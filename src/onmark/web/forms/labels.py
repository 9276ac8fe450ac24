"""What the page calls a verb, a word or a key."""

import re

from onmark.language.command import Key

_LABELS = {"coord": "Coordinate", "xN": "How many", "vs": "Against", "with": "Weapon", "mod": "Modifier"}
_LABELS |= {"grabby": "Grab By a friend"}
_KEY_LABELS = {"defend": "Defence", "at": "Aimed at", "as": "Manner", "out": "Opts out"}

# A word this short is taken for an abbreviation, such as HP, unless it is listed.
_LONGEST_ABBREVIATION = 3
_SHORT_WORDS = {
    *("act", "add", "aid", "aim", "all", "as", "ask", "at", "by", "cap", "fit", "foe", "for", "gun", "hit", "how"),
    *("low", "max", "min", "mod", "no", "of", "off", "on", "one", "out", "set", "tie", "to", "up", "use", "vs"),
    *("way", "who"),
}


def label(name: str) -> str:
    if name in _LABELS:
        return _LABELS[name]
    words = (word.upper() if _is_abbreviation(word) else word for word in re.split("[_ ]", name))
    return sentence(" ".join(words))


def key_label(key: Key) -> str:
    return _KEY_LABELS.get(key.name) or label(key.name)


def sentence(text: object) -> str:
    """With a capital first letter, and the others as they are."""
    return str(text)[:1].upper() + str(text)[1:]


def _is_abbreviation(word: str) -> bool:
    return len(word) <= _LONGEST_ABBREVIATION and word not in _SHORT_WORDS
