"""The traits whose words must be read: Vulnerability, Resistant, Regeneration, Fragile and their kin."""

import re
from typing import Any

from onmark.core.limits import MOST_SCORE
from onmark.core.state import Pool
from onmark.core.text import fold
from onmark.gurps.model import forms
from onmark.gurps.model.forms import Rated
from onmark.gurps.rules.magic import energy
from onmark.sheets.gurps.common.parts import Trait
from onmark.sheets.gurps.powers.spell_text import seconds_within

Found = dict[str, Any]

_RARITY = re.compile(r"\b(?:very )?(?:common|occasional|rare)(?:ly)?\b(?: (?:attack|hazard|substance|form))?")
_NO_FORM = re.compile(r"wounding|immun|^\W*[+x]\d|^\W*\d|to resist|to all|fatigue only|^something$|^\W*$")
_NOT_FROM = re.compile(
    r"\b(?:(?:not|except|never|doesn't (?:work|heal)|does not (?:work|heal)|cannot heal)"
    r"(?: against| from| for| vs\.?| versus)?) ([^;()]+?)(?: damage| injury| wounds)?(?:, ?[+-]\d+%)?(?=[;()]|\.?$)"
)
_IMMUNITY = r"(?:total |full )?immun\w+(?! to\b).*"
_FRAGILITIES = ("unnatural", "brittle", "combustible", "flammable", "explosive")
_RATES = {  # HP, in so many seconds
    "very fast": (1, 1),
    "extreme": (10, 1),
    "fast": (1, 60),
    "regular": (1, 3600),
    "slow": (1, 43_200),
}


def forms_in(text: str) -> list[str]:
    """Those of a list such as `Fire and Acid`. None at all if any of it is not a form."""
    words = _RARITY.sub("", re.sub(r"\bx\d+\b|[+-]\d+%?|^(?:to|from|vs\.?|against|all) ", "", fold(text)))
    pieces = [piece.strip(" ()[].:") for piece in re.split(r"[,;&/]|\band\b|\bor\b", words)]
    pieces = [re.sub(r"^(?:to|from|all) ", "", piece) for piece in pieces if piece]
    try:
        found = list(dict.fromkeys(forms.named(piece) for piece in pieces[:20]))
    except ValueError:
        return []
    # A list that ends with "etc." is GCS's own examples, which nobody has replaced.
    return found if all(len(form.split()) <= 3 and form != "etc" for form in found) else []


def changes_of(trait: Trait, hp: int) -> Found | None:
    """None if it is no such trait, or if its words do not say enough."""
    kind, found = trait.kind, None
    if kind.startswith("vulnerab"):
        found = _vulnerability(trait)
    elif re.match(r"resistant|immun(?:e|ity)", kind):
        found = _resistance(trait)
    elif kind == "regeneration":
        found = _regeneration(trait, hp)
    elif kind == "fragile":
        found = {word: True for word in _FRAGILITIES if word in _all_words(trait, notes=not trait.details)}
    elif kind in _FRAGILITIES:  # Dungeon Fantasy makes each a trait of its own
        found = {kind: True}
    elif kind in ("doesn't breathe", "doesnt breathe", "does not breathe"):
        return None if trait.detail("gills", "oxygen") else {"doesnt_breathe": True}
    elif kind == "berserk":
        noted = re.search(r"\bcr:? ?(\d\d?)\b", _all_words(trait))
        return {"berserk": min(18, trait.self_control or (int(noted[1]) if noted else trait.level) or 12)}
    elif kind in ("flexibility", "double-jointed", "double jointed"):
        found = {"flexibility": 5 if "double" in _all_words(trait, notes=False) else 3}
    elif kind in ("magery", "power investiture", "bardic talent"):
        return {"magery": trait.level}
    if found:
        for modifier in trait.modifiers:
            modifier.read = modifier.read or not modifier.words.startswith(("accessib", "limited", "only", "nuisance"))
    return found or None


def _all_words(trait: Trait, notes: bool = True) -> str:
    own = [fold(trait.name), *(one.said if notes else one.words for one in trait.modifiers)]
    return "; ".join([*own, fold(trait.notes)] if notes else own)


def _named_forms(trait: Trait) -> list[str]:
    """In its name after `to`, or else among its modifiers, or else in its notes."""
    if in_name := re.match(r"\w+ (?:to|vs\.?) (.+)", trait.kind):
        return forms_in(in_name[1])
    found: list[str] = []
    for modifier in trait.details:
        words = re.sub(r"(?:wounding )?\bx\d+\b|\+\d+$|^immun\w+ to ", "", modifier.words).strip()
        if modifier.words.startswith(("accessib", "nuisance", "power", "pm")) or _NO_FORM.search(words):
            continue
        found += forms_in(words) or forms_in(modifier.notes)
    return list(dict.fromkeys(found)) or forms_in(
        re.sub(r"^(?:immun\w+|resistant|vulnerable) to ", "", fold(trait.notes))
    )


def _vulnerability(trait: Trait) -> Found:
    """Forms may each have their own multiplier: `Silver x3, Fire x2`."""
    multipliers = _multipliers(_all_words(trait))
    if not multipliers or trait.detail("fatigue only"):
        return {}
    own = {
        form: times
        for modifier in trait.details
        for times in _multipliers(modifier.words)[:1]
        for form in forms_in(modifier.words)
    }
    rated = [Rated(form, own.get(form, multipliers[0])) for form in _named_forms(trait)]
    return {"vulnerable": rated} if rated else {}


def _multipliers(words: str) -> list[int]:
    return [int(one[1] or one[2]) for one in re.finditer(r"(?:\bx|×) ?([2-9])\b|\b([2-9])x\b", words)]


def _resistance(trait: Trait) -> Found:
    """A bonus outranks a passing word about immunity: `Resistant to Poison (+8; immune to its own)`."""
    listed = re.findall(r"(?:\bto|\band|,) ([^()]+?) \(\+(\d\d?)\)", fold(trait.name))
    if len(listed) > 1:  # `Resistant to Disease (+3) and Poison (+8)`
        rated = [Rated(hazard, int(bonus)) for words, bonus in listed for hazard in forms_in(words)]
        return {"resistant": rated} if rated else {}
    hazards, words = _named_forms(trait), _all_words(trait, notes=not trait.details)
    if not hazards:
        return {}
    bonus = re.search(r"\+(\d\d?)\b(?!%)", words)
    amount = min(100, int(bonus[1]) if bonus else trait.level)
    is_its_degree = trait.kind.startswith("immun") or any(re.fullmatch(_IMMUNITY, one.words) for one in trait.details)
    if is_its_degree or ("immun" in words and not amount):
        return {"immune": hazards}
    return {"resistant": [Rated(hazard, amount) for hazard in hazards]} if amount else {}


def _regeneration(trait: Trait, hp: int) -> Found:
    """A large creature heals more, unless a note gives a rate of its own."""
    words = _all_words(trait)
    if re.search(r"(?:radiation|fatigue)(?: recovery)? only", words):
        return {}
    named = next((rate for name, rate in _RATES.items() if name in _all_words(trait, notes=not trait.details)), None)
    rates = [
        (int(found[1]), every)
        for found in re.finditer(r"(\d{1,6}) ?hp ?(?:per|/|every|each|an?) ?(\d{0,4}) ?([a-z]+)", words)
        if (every := seconds_within(f"{found[2] or 1} {found[3]}"))
    ]
    own = next((rate for rate in rates if rate != named), None)
    rate = own or (named and (named[0] * max(1, hp // 10), named[1]))
    if not rate:
        return {}
    found: Found = {"regeneration": min(rate[0], MOST_SCORE), "regeneration_every": min(rate[1], MOST_SCORE)}
    if bane := trait.detail("bane"):
        found["bane"] = forms_in(bane.words.removeprefix("bane")) or forms_in(bane.notes)
    elif exception := _NOT_FROM.search(words):
        found["bane"] = forms_in(exception[1])
    return found if found.get("bane", True) else {}


def reserve(trait: Trait) -> Pool | None:
    """One for another source than magic keeps that in its name, and so pays for no spell."""
    if trait.kind not in ("energy reserve", "er") or not trait.level:
        return None
    sources = [one.name for one in trait.details if not re.match(r"\d", one.words)]
    named = [one for one in sources if one in trait.name]
    magical = not named or any(re.match(r"magic|mana|wizard|cleric|druid|divine|bard", fold(one)) for one in named)
    return full_pool(energy.RESERVE if magical else f"{energy.RESERVE} ({named[0][:30]})", trait.level)


def powerstone(name: str) -> Pool | None:
    found = re.search(r"(\d{1,4})[ -]?(?:pts?|points?|fp)\.? power ?stone|power ?stone\W{1,3}(\d{1,4})\b", fold(name))
    return full_pool("Powerstone", int(found[1] or found[2])) if found else None


def full_pool(name: str, points: int) -> Pool:
    pool = Pool(name, points, points)
    energy.shape(pool)
    return pool
