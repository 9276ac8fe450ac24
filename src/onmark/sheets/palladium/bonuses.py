"""Attacks per melee, bonuses, natural ranges and abilities."""

import re

from onmark.core.text import one_line
from onmark.sheets.palladium.conditions import condition_after, condition_before
from onmark.sheets.palladium.fields import Brackets
from onmark.sheets.palladium.reading import BRACKETED, LIKELY, READ, STRAY, Reading, taken
from onmark.sheets.palladium.words import (
    ACTIONS,
    ATTACKS,
    BONUS,
    BONUSES,
    COUNT,
    DICE,
    GUNS,
    IS,
    PER_MELEE,
    POOL,
    number,
    pattern,
)

_KINDS = r"(?:\s(?:hand\sto\shand|hth|physical|melee|total|combat|or|psionic|magic)){0,4}"
_ATTACKS = pattern(
    rf"(?<![\w+/-])(?:(?P<label>{ATTACKS})(?: ?\([^()\n]{{0,40}}\))?(?: is| of)?{IS}(?:(?<=:)\n)?"
    rf"(?:a total of |total )?(?P<count>{COUNT})"
    rf"(?P<second> ?/ ?\d{{1,3}})?(?:{_KINDS}\s{ACTIONS}|{PER_MELEE})?(?: ?\(\d{{1,3}}\))?"
    rf"|(?<!\+ )(?P<first>{COUNT})(?: ?\(\d{{1,3}}\))?(?!(?<=\d)\n)"
    rf"(?>{_KINDS}\s?{ACTIONS}|{PER_MELEE}| times{PER_MELEE})"
    rf"(?![a-z]| ?[:=]| {{1,2}}\d{{1,3}}(?![\dD]| ?{POOL}(?!{IS}\d))))"
)
_COSTS = pattern(
    r"(?:\bas|uses|up|takes|costs?|loses?|adds?|plus|extra|additional|gains?|requires|for|of|level|lvl)\s$"
)
_RANGE = pattern(
    r"\b(?:(?P<critical>crit(?:ical)?s?\.?(?:\s(?:strike|hit|range)s?)?)"
    r"|(?P<knockout>(?:knock[- ]?out|k\.?o\.?)(?: ?(?:/|or) ?stun)?)"
    rf"|(?P<death_blow>death\s?blow)){IS}\(?(?:on\s)?(?:an?\s)?(?:(?:natural|nat\.?|unmodified|roll\sof)\s?){{0,2}}"
    r"(?P<least>1\d|20)\b(?:\+|(?: ?-\s?|,?\s(?:or|to|and)\s|,\s?)(?:1\d|20)\b){0,5}\)?"
)

_SIGNED = r"[+-]\d{1,12}(?!\d|D\d| ?%)"
_AMOUNT = r"(?:\+ ?|-)?\d{1,12}(?!\d|D\d| ?%|-\d|\.\d)"
_WORD = rf"(?:s/p/d|spd(?= ?[,.;]|$)|p/d|s/p|{BONUS})(?:\sbonus)?(?![a-z])"
_AND = r"(?:,?\s(?:and|or|&)\s|,\s?| ?[/&] ?)"
# In "+3 to strike, parry +2" the parry has its own number; in "+3 to strike and parry +2 to dodge" it has not.
_OWN_NUMBER = rf"(?! ?[:=]| {{1,2}}{_SIGNED}(?!\s(?:to|on)\b| {BONUS}\b))"
_ONLY = (
    r"(?P<only> ?\(?\b(?:with|w/|when|while|using|if|against|vs\.?|underwater|under water|flying|at night|only"
    r"|(?:in|on|from|for|during)(?! (?:addition|total|all|attribute|ps\b|pp\b|hand to|skills|training|boxing)))"
    r"(?![a-z])"
    rf"(?:(?! and \+)[^,;.+\n(){READ}]){{0,60}}\)?)?"
)
_BONUS = pattern(
    rf"(?<![\w/])(?P<amount>{_SIGNED})(?: bonus)?(?P<to>\s{{1,2}}(?:to|on|for)\s{{1,2}}(?:all\s)?| ?)"
    rf"(?P<words>{_WORD}(?! ?:)(?:{_AND}(?:(?:to|on)\s)?{_WORD}{_OWN_NUMBER}){{0,9}}){_ONLY}"
    rf"|(?<![\w/-])(?P<labels>{_WORD}(?:(?: and | ?[/&] ?){_WORD}){{0,5}})(?: at| of| is)?"
    rf"(?: {{0,2}}[:=] {{0,2}}| -{{1,2}} | {{0,2}})"
    rf"(?:(?P<amounts>{_AMOUNT}(?: ?/ ?{_AMOUNT}){{0,5}})(?!\s(?:to|on)\s{BONUS})"
    rf"|\((?P<bracketed>{_SIGNED})\)){_ONLY.replace('only>', 'just>')}"
)
_EACH = pattern(
    "|".join(["(?P<short>s/p/d|spd|p/d|s/p)", *(f"(?P<{key}>{words})(?![a-z])" for key, words in BONUSES.items())])
)
_QUALIFIED = pattern(rf"\b(?P<word>strike|parry) \(?(?:with|w/) ?(?P<what>[a-z -]{{1,30}})\)?: ?(?P<amount>{_SIGNED})")
_WITH_GUNS = pattern(
    rf"\b(strike)(?: in (?:hand to hand|melee))? \(({_SIGNED}) (?:with |w/ ?)?(?:guns|firearms|ranged)\)"
)
_AUTOMATIC = pattern(
    rf"(?:\bauto(?:matic)?[- ])?\bdodge(?P<amount>{IS}{_SIGNED})?"
    r" ?\((?:an? |is |as )?auto(?:matic(?:ally)?|\.)?(?:[-\s]?dodge)?\)"
    r"|\bdodge automatically\b"
)
_SHORT = {"s": "strike", "p": "parry", "d": "dodge"}
_WEAPONS_OWN = pattern(rf"{DICE}[^,;()\n]{{0,12}}\([^()]{{0,200}}\)|\([^()]{{0,100}}{DICE}[^()]{{0,100}}\)")
_HARMLESS_LEAD = pattern(r"(?:^|[^a-z ]|  |\b(?:and|to|on|total|melee|hand|hth|combat|has|with|bonus(?:es)?|an?)) ?\Z")
_ABILITIES = {
    "paired": r"paired(?:[\s-](?:weapons?|wpns?))?",
    "quick_draw": r"(?:quick|fast)[\s-]?draw",
    "boxing": r"boxing",
    "auto_dodge": BONUSES["auto_dodge"],
    "untrained": r"no hand to hand(?: combat)?(?: skill| training)?|hand to hand(?: combat)?: none",
}
_DENIED = pattern(r"\s?[:=?(-]{0,2}\s?(?:no\b|none\b|n/a|false|n\b|\( ?\))|: ?$")


def read_attacks(reading: Reading, text: str, trust: int) -> str:
    brackets = Brackets(text)

    def take(found: re.Match[str]) -> bool:
        if found["first"] and _COSTS.search(text[max(0, found.start() - 12) : found.start()].replace("\n", ";")):
            return False
        plain = not found["label"] and not re.search(rf"(?i){PER_MELEE}|apm", found[0])
        if brackets.around(found.start()):
            if plain:
                return False
            sure = BRACKETED
        else:
            sure = LIKELY if plain else trust
        reading.note("attacks", number(found["count"] or found["first"]), max(sure, trust), found[0])
        if found["second"]:
            reading.two_values(found[0], "max_attacks")
        return True

    def natural(found: re.Match[str]) -> bool:
        key = next(key for key in ("critical", "knockout", "death_blow") if found[key])
        reading.note(key, int(found["least"]), trust, found[0])
        return True

    return taken(taken(text, _ATTACKS, take), _RANGE, natural)


def bonuses_in(found: re.Match[str]) -> list[tuple[str, int]]:
    """Each field and its amount. One number governs a list, unless there is one for each."""
    keys: list[str] = []
    for word in _EACH.finditer(found.string, *found.span("words" if found["words"] else "labels")):
        short = word["short"]
        keys += [_SHORT[letter] for letter in short.lower().replace("/", "")] if short else [word.lastgroup or ""]
    amounts = [number(one) for one in (found["amount"] or found["amounts"] or found["bracketed"]).split("/")]
    return list(zip(keys, amounts if len(amounts) == len(keys) else amounts[:1] * len(keys), strict=True))


def read_bonuses(reading: Reading, text: str, trust: int) -> str:
    text = _AUTOMATIC.sub(r"auto dodge\g<amount>", text)
    text = _QUALIFIED.sub(r"\g<amount> to \g<word> with \g<what>", text)
    text = _WITH_GUNS.sub(r"\1, \2 to \1 with guns", text)
    brackets, kept, start, place = Brackets(text), [], 0, 0
    floor = 0  # a condition that follows one bonus does not also lead the next
    theirs = {brackets.around(found.end() - 1) for found in _WEAPONS_OWN.finditer(text)} - {None}
    while found := _BONUS.search(text, place):
        lead, around = text[max(start, found.start() - 14) : found.start()], brackets.around(found.start())
        named = not _HARMLESS_LEAD.search(lead.rpartition("\n")[2])
        if (
            found["amount"]
            and named
            and not found["to"].strip()
            and re.match(r" {1,2}[+-]\d", text[found.end() : found.end() + 4])
        ):
            place = found.end("amount")  # "Balance +2 Strike +3": that number belongs to the word before it
            continue
        place = found.end()
        if around in theirs:
            continue
        limited = found["only"] or found["just"]
        if not limited and (after := condition_after(text, place)):
            reading.skip(found[0] + after)
            floor = place = place + len(after)
        elif before := condition_before(text, floor, found.start()):
            reading.skip(f"{found[0]} ({before})")
        else:
            _note(reading, found, max(trust, BRACKETED if around else 0, STRAY if named and found["labels"] else 0))
        kept.append(text[start : found.start()])
        start = place
    return READ.join([*kept, text[start:]])


def _note(reading: Reading, found: re.Match[str], trust: int) -> None:
    only, bonuses = (found["only"] or found["just"] or "").strip(" ()"), bonuses_in(found)
    if not only:
        for key, amount in bonuses:
            reading.note(key, amount, trust, found[0])
        if found["amounts"] and found["amounts"].count("/") not in (0, len(bonuses) - 1):
            reading.two_values(found[0], bonuses[0][0])
        if all(key.startswith("_") for key, _ in bonuses):
            reading.skip(found[0])
    elif (weapon := re.match(r"(?i)(?:with|w/|using) ?(?:an? |the |his |her |its |all |any )?(.+)", only)) and all(
        key in ("strike", "parry") for key, _ in bonuses
    ):
        if re.fullmatch(r"(?i)guns|firearms|(?:energy|modern|ranged) weapons", weapon[1]) and GUNS.search(weapon[1]):
            reading.note("gun_strike", bonuses[0][1], trust, found[0])
        else:
            reading.with_weapon += [(weapon[1], key, amount, one_line(found[0])) for key, amount in bonuses]
    else:
        reading.skip(found[0])


def weapon_bonuses(text: str) -> tuple[dict[str, int], str]:
    """A weapon's own bonuses to strike and parry, and the rest of its text."""
    own: dict[str, int] = {}

    def take(found: re.Match[str]) -> bool:
        bonuses = dict(bonuses_in(found))
        limited = found["only"] or found["just"] or condition_before(text, 0, found.start())
        if limited or not bonuses.keys() <= {"strike", "parry"} - own.keys():
            return False
        own.update(bonuses)
        return True

    return own, taken(text, _BONUS, take)


def abilities(text: str) -> dict[str, bool]:
    """They are named anywhere, most often among the skills."""
    found = {}
    for key, words in _ABILITIES.items():
        for mention in re.finditer(rf"(?i)\b(?:{words})\b", text):
            lead = text[max(0, mention.start() - 24) : mention.start()]
            denied = re.search(
                r"(?i)(?:\b(?:no|not|without|lacks|cannot use|can't use)|\( ?\)) (?:have )?(?:wp:? )?$", lead
            )
            if not denied and (key == "untrained" or not _DENIED.match(text, mention.end())):
                found[key] = True
                break
    return found
