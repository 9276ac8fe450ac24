"""A stat block's spells: `Spells: Fireball-15, Daze-14 (cost 3, 2 sec, resisted by HT).`"""

import re

from onmark.core.text import fold
from onmark.sheets.gurps.blocks.entries import Entry
from onmark.sheets.gurps.blocks.text import clauses
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.powers.spell_text import cost_and_upkeep
from onmark.sheets.gurps.powers.spells import Listed

_SPELL = re.compile(
    r"(?P<name>[^\W\d][^\d\[]{0,60}?)[ :=(-]{1,3}(?P<level>\d\d?)(?![\dd])\)?[*†]*(?: ?\[\d+\])?(?: ?\((?P<more>.*)\))?"
)
_ALL_AT = re.compile(r"(?i)\(?\ball (?:at )?(?:skill |level )?-?(\d\d)\b\)?:?")
_TIME = r"\d+ ?(?:sec|min|hour|hr)[a-z]*"
_DETAILS = {
    "cost": r"(?:costs?|energy):? ?(\d[\d/-]*(?:magery)?)|(\d[\d-]*) ?(?:fp|energy)\b",
    "maintain": r"(?:maintain|upkeep):? ?(\d+|half|same)|(\d+|half|same) to maintain",
    "duration": rf"(?:lasts|duration):? ?({_TIME})",
    "time": rf"(?:time:? ?)?({_TIME})(?: to cast)?",
    "resist": r"(?:resisted by |r-)(ht|will|st|dx|iq|per)\b",
    "kind": r"\b(regular|area|missile|melee|blocking|information)\b",
}


def read_spells(entry: Entry, draft: Draft) -> None:
    """What is no spell is left in the entry, to be warned of."""
    shared, left = _ALL_AT.search(f"{entry.name} {entry.text}"), []
    for clause in clauses(_ALL_AT.sub("", entry.text)):
        plain = re.sub(r" ?\((?:\w+/)?V?H\)", "", clause)
        if found := _SPELL.fullmatch(plain):
            spell = Listed(found["name"].strip(), int(found["level"]))
            more = fold(found["more"] or "")
            for key, pattern in _DETAILS.items():
                if detail := re.search(pattern, more):
                    setattr(spell, key, next(filter(None, detail.groups())))
                    more = more.replace(detail[0], " ")
            if not spell.maintain:  # an upkeep shows that it lasts, even if the block does not say how long
                spell.cost, spell.maintain = cost_and_upkeep(spell.cost, spell.kind, spell.duration or "1 sec")
            draft.spells.append(spell)
            left += [f"{spell.name} ({more.strip(' ,;')})"] if re.search(r"\w", more) else []
        elif shared and re.fullmatch(r"[^\W\d][^\d]{0,40}", plain):
            draft.spells.append(Listed(plain, int(shared[1])))
        else:
            left.append(clause)
    entry.text = ", ".join(left)
    if any(not spell.time for spell in draft.spells):
        draft.warnings.append("A spell whose time the block does not give is taken to need one turn.")
