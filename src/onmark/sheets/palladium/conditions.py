"""Words that make a bonus hold only sometimes. Such a bonus is named on the card, and never counted."""

import re

from onmark.sheets.palladium.words import LABEL_WORD, pattern

_WHERE_FROM = (
    r"addition|total|all\b|attribute|p[sp]\b|hand to|hth|h2h|skills?|training|boxing|melee|combat|incl|bonus|already"
)
_CONDITION = (
    rf"(?:when(?:ever)?|while|if|unless|until|after|once|during|against|vs\.?|versus|only|at night|under ?water"
    rf"|fl(?:ying|ight)|aerial|airborne|mounted|swimming|berserk|enraged|charging"
    rf"|(?:in|on|as|with|using)(?= (?!{_WHERE_FROM}|init|an? natural)[a-z]))(?![a-z])"
)
_BEFORE = re.compile(rf"(?i)(?:\A|[.;,(\n]) ?(?:and |but )?(?:(?:combat )?bonus(?:es)? )?({_CONDITION}[^.;()\n]*)\Z")
_IN_LABEL = pattern(rf"\((?![^()]{{0,80}}(?:incl|total|attribute|bonus))[^()]{{0,80}}?\b{_CONDITION}")
# Whatever follows a bonus limits it, unless it is known to do something else.
_NO_LIMIT = (
    rf"(?:{_WHERE_FROM}|{LABEL_WORD}\b|[a-z]{{1,12}}[+-]\d"  # the next bonus, as in "init+2 str+1"
    r"|(?:and|or|plus|but|to|an?|the|he|she|it|has|is|rolls?|each|from|for|in|on|auto"
    r"|automatic|free|paired|crit(?:ical)?s?|knock-?out|ko|death|quick|wp|mdc?|sdc?|points?|pts|base|normal)\b)"
)
_AFTER = pattern(
    rf" ?\((?![^()]{{0,60}}(?:\d|incl|total|attribute|bonus))(?!{_NO_LIMIT})[a-z][^()]{{0,60}}\)"
    rf"|(?: (?!{_NO_LIMIT})(?=(?-i:[a-z]))|(?: -)? (?={_CONDITION})|\n(?=(?-i:[a-z]))(?={_CONDITION}))"
    r"[a-z][a-z '/-]{0,60}+(?![:=\d])"
)
_LONGEST_LEAD = 160


def condition_before(text: str, floor: int, place: int) -> str:
    """As in "When flying: +2 to strike, +4 to dodge", where it governs the rest of its sentence."""
    found = _BEFORE.search(text[max(floor, place - _LONGEST_LEAD) : place])
    return re.split(r"[:,+]| -\d", found[1])[0].strip() if found else ""


def condition_after(text: str, place: int) -> str:
    """As in "+2 to strike (mounted)" or "+3 to dodge arrows"."""
    found = _AFTER.match(text, place)
    return found[0] if found else ""


def is_conditional(label: str) -> bool:
    """As "Bonuses (in flight)" is."""
    return bool(_IN_LABEL.search(label))
