"""A weapon's payload, volleys, blast radius and guidance."""

import re

from msgspec.structs import replace

from onmark.core.limits import MOST_SCORE
from onmark.palladium.model.weapon import MOST_IN_A_VOLLEY, Weapon
from onmark.sheets.palladium.reading import READ
from onmark.sheets.palladium.words import COUNT, IS, WHOLE, number, pattern

MISSILES = pattern(r"(?<!magic )\b(?:mini-?)?(?:missiles?|rockets?)\b")
BURST = pattern(r"\bbursts?\b|\b(?:triple|(?:three|3)[ -]shot) pulse\b")
_MANY = rf"(?:{WHOLE}|{COUNT})"
_FEET = r"[ -]?(?:feet|foot|ft\b\.?|')(?: ?\([\d.,]{1,9} ?m\))?"
_HOLDER = r"(?:(?:standard|short|long)\s)?(?:e-?)?(?:clip|magazine|mag|drum|belt|canister|cylinder)"
_LABEL = r"(?:payload|ammo|ammunition|capacity|clip|magazine|shots)"
_UNLIMITED = pattern(rf"\b(?:{_LABEL}{IS}(?:effectively\s|virtually\s)?unlimited|unlimited\s{_LABEL})")
_IN_ALL = pattern(
    rf"\b{_LABEL}{IS}[^.\n]{{0,60}}?(?:total\sof\s(?P<shots>{_MANY})|\b(?P<sum>{_MANY})\s(?:\w+\s)?(?:total"
    rf"|in\sall))(?:\smissiles)?"
)
_IN_BURSTS = pattern(rf"\b{_LABEL}{IS}[^.\n]{{0,60}}?\b(?P<shots>{_MANY})\s(?:full\s)?bursts\)?")
_PAYLOAD = pattern(
    rf"(?:\b{_LABEL}(?:\sof)?{IS}(?P<shots>{_MANY})(?![ -](?:round|shot)\sburst)(?:[ -](?:shots?|rounds?|blasts?|"
    rf"(?:mini-?)?missiles?|rockets?|arrows|bolts))?"
    rf"|(?<!of )(?<![\w+-])(?P<sum>{_MANY})[ -](?:shots?\b(?!\sburst)|blasts\b|(?:mini-?)?missiles\b|rounds?(?=\s"
    rf"(?:per\s)?{_HOLDER})))"
    rf"(?:\s(?:per\s|in\sa\s|with\sa\s)?{_HOLDER})?"
)
_BURST_SIZE = pattern(
    rf"\b(?P<size>{_MANY})[ -](?:round|shot)s?\sbursts?|\bbursts?\s(?:of|is|uses)\s(?P<of>{_MANY})(?:\s(?:round"
    rf"|shot)s)?"
)
_BY_THE_BURST = pattern(rf"\A[\s{READ}]{{0,3}}(?:per|a|for\sa)\s(?:{_MANY}[ -](?:round|shot)\s)?burst")
_VOLLEYS = pattern(
    rf"(?:rate\sof\sfire{IS}|rof{IS})?(?:(?:one\sat\sa\stime|singly|single),?\sor\s)?(?:in\s)?\bvolleys?(?:\sof"
    rf"|:)\s(?P<up_to>up\sto\s)?"
    rf"(?P<sizes>{COUNT}(?: \(\d+\))?(?:(?:,?\s(?:or|and)\s|,\s?|/){COUNT}(?! (?:missiles|shots|f))"
    rf"(?: \(\d+\))?){{0,9}})(?P<to>(?:-|\sto\s){COUNT})?"
)
_BLAST = pattern(
    rf"\b(?:blast(?:\sradius|\sarea)?|radius)(?:\sof)?{IS}(?P<feet>{WHOLE}){_FEET}"
    rf"|(?:\b(?:to|in|with)\s(?:everything\sin\s)?an?\s)?(?P<first>{WHOLE}){_FEET}"
    r"\s(?:blast(?:\sradius|\sarea)?|radius|area)"
)
_GUIDANCE = pattern(r"(?<!not )(?<!non-)\b(?:(?P<smart>smart|self-(?:guided|steering))|guided)\b")


def launcher(weapon: Weapon) -> Weapon:
    """What a weapon's name says of it."""
    if not MISSILES.search(weapon.name):
        return weapon
    found = _GUIDANCE.search(weapon.name)
    return replace(
        weapon, missile=True, guidance="none" if not found else "self_steering" if found["smart"] else "guided"
    )


def with_payload(weapon: Weapon, text: str) -> tuple[Weapon, str]:
    """The weapon with those of these figures that its text gives, and the text that is left."""

    def take(wanted: re.Pattern[str]) -> re.Match[str] | None:
        nonlocal text
        if found := wanted.search(text):
            text = text[: found.start()] + READ + text[found.end() :]
        return found

    # Its damage may be a burst's, so that each attack fires one.
    by_the_burst = not weapon.burst and bool(_BY_THE_BURST.match(text))
    if found := take(_BLAST):
        weapon = replace(weapon, blast=min(number(found["feet"] or found["first"]), MOST_SCORE))
    if found := take(_VOLLEYS):
        weapon = replace(weapon, missile=True, volleys=_sizes(found))
    if weapon.missile and (found := take(_GUIDANCE)):
        weapon = replace(weapon, guidance="self_steering" if found["smart"] else "guided")
    size = number(found["size"] or found["of"]) if not weapon.melee and (found := take(_BURST_SIZE)) else 0
    if size and not by_the_burst:
        weapon = replace(weapon, burst_size=min(size, MOST_SCORE))
    if take(_UNLIMITED) or weapon.payload or (weapon.melee and not re.search(rf"(?i){_LABEL}", text)):
        return weapon, text
    if not weapon.burst and (found := take(_IN_BURSTS)):
        shots = number(found["shots"])
    elif (size or not by_the_burst) and (found := take(_IN_ALL) or take(_PAYLOAD)):
        shots = number(found["shots"] or found["sum"]) // (size if by_the_burst else 1)
    else:
        return weapon, text
    return replace(weapon, payload=min(shots, MOST_SCORE), payload_printed=bool(shots)), text


def burst_size_in(words: str) -> int:
    found = _BURST_SIZE.search(words)
    if found is None:
        return 3 if re.search(r"(?i)(?:triple|(?:three|3)[ -]shot) pulse", words) else 0
    return min(number(found["size"] or found["of"]), MOST_SCORE)


def _sizes(found: re.Match[str]) -> tuple[int, ...]:
    sizes = [
        min(number(one), MOST_IN_A_VOLLEY) for one in re.findall(rf"(?i){COUNT}", found["sizes"] + (found["to"] or ""))
    ]
    if found["up_to"] or found["to"]:
        sizes = list(range(2 if found["up_to"] else sizes[0], sizes[-1] + 1))
    return tuple(sorted(set(sizes) - {0}))
