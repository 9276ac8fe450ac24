"""Martial maneuvers, which describe themselves in their effect."""

import re

from msgspec.structs import replace

from onmark.core.text import fold, listed, plain
from onmark.hero.model.maneuvers import Maneuver
from onmark.sheets.hero.hdc.entries import Entry
from onmark.sheets.hero.hdc.reading import Reading

_KINDS = (  # the first that fits
    ("dodge", r"\bdodge\b"),
    ("block", r"(?<!follow )\bblock\b"),
    ("escape", r"vs\.? grabs|\bescape\b"),
    ("disarm", r"\bdisarm\b|grab weapon"),
    ("grab", r"(?<!follow )\bgrab\b"),
    ("strike", r"normaldc|weapondc|killingdc|nnddc|\[damage\]|\bstrike\b|\bcrush\b|target falls"),
)
_DAMAGES = (("killing", r"killingdc"), ("nnd", r"nnddc"), ("normal", r"normaldc"))


def read_maneuver(reading: Reading, entry: Entry, extra: dict[str, int]) -> None:
    """`extra` is the damage classes bought for all maneuvers, by their tags."""
    effect = fold(entry.text("EFFECT"))
    does = next((kind for kind, pattern in _KINDS if re.search(pattern, effect)), None)
    if does is None:
        reading.skip(entry)
        return
    ranged = fold(entry.text("CATEGORY")) == "ranged"
    damage = next((kind for kind, pattern in _DAMAGES if re.search(pattern, effect)), "none")
    if damage == "none" and does == "strike" and re.search(r"weapondc|\[damage\]|strike|crush", effect):
        damage = "normal"
    dc = entry.whole("DC") + extra.get("RANGEDDC" if ranged else "EXTRADC", 0)
    if does in ("block", "dodge") or (does, damage) == ("strike", "none"):
        dc = 0
    velocity, follows = re.search(r"v/(\d{1,3})", effect), re.search(r"must follow (block|grab)", effect)
    rolls = plain(entry.text("OCV")).strip("-") != ""
    maneuver = Maneuver(name=reading.name(entry.label), martial=True, reach="ranged" if ranged else "hand")
    maneuver = replace(maneuver, does=does, damage=damage, follows=follows[1] if follows else "")
    maneuver.ocv, maneuver.dcv = entry.whole("OCV") if rolls else 0, entry.whole("DCV")
    maneuver.dc = max(0, dc // 2 if damage == "killing" and reading.edition < 6 else dc)
    if velocity and not ranged:
        maneuver.velocity, maneuver.moving = int(velocity[1]), "fmove" in effect
    maneuver.falls, maneuver.you_fall = "target falls" in effect, "you fall" in effect
    maneuver.slow = entry.text("PHASE") == "1+1"
    maneuver.armed = entry.yes("USEWEAPON") and does == "strike"
    reading.fighter.maneuvers.append(maneuver)
    reading.use(entry)
    reading.file_under(entry, maneuver.name)
    rest = [word for word in ("disable", "shove", "flashdc") if word in effect]
    rest += [word for word in ("grab", "target falls") if word in effect and does in ("block", "escape")]
    if rest := [word for word in rest if f"vs. {word}" not in effect]:
        reading.warnings.append(f"{maneuver.name} is played as a {does}; left to the referee: {listed(rest)}.")
