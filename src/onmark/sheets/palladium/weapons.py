"""Weapons. Each is found by its dice; its name is what leads up to them, or failing that what follows."""

import re
from itertools import islice

from msgspec.structs import replace

from onmark.core.limits import LONGEST_NAME, MOST_SCORE
from onmark.core.text import excerpt, fold, one_line
from onmark.dice.notation import parse_dice
from onmark.game.notices import Notice
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Damage, Weapon
from onmark.sheets.palladium.bonuses import weapon_bonuses
from onmark.sheets.palladium.fields import Brackets
from onmark.sheets.palladium.payloads import BURST, burst_size_in, launcher, with_payload
from onmark.sheets.palladium.reading import READ, Reading, taken
from onmark.sheets.palladium.words import BLADES, BLUNT, COUNT, DICE, GUNS, IS, NATURAL, RANGED, WHOLE, number, pattern

MOST_WEAPONS = 100
_DAMAGE = pattern(
    rf"(?P<dice>{DICE})(?:\s(?:points?|pts)(?:\sof)?)?"
    r"(?:\s?\(?(?:(?P<mega>mdc?|mega-damage)|sdc?|hit points|hp)\b(?! ?:)(?:(?<=\(md)\)|(?<=\([ms]dc)\))?)?"
    r"(?:\s(?:damage|dmg)\b(?! ?:| ?\+| bonus))?"
)
_NOT_DAMAGE = pattern(
    r" ?(?:%|(?:melees?|rounds?|minutes?|seconds?|hours?|days?|weeks?|years?|feet|ft|yards?|miles?|lbs?|credits?"
    r"|gold|ppe|isp)\b"
    r"|per (?:level|hour|day|minute)|to damage|of them|running|swimming|flying|digging|in flight|for (?:fe)?males)"
)
_A_MEASURE = pattern(
    r"^(?:number|no\.?) [a-z]|\b(?:speed|spd|length|height|weight|size|wingspan|age|span|level|ppe|isp|chi"
    r"|factor|duration|treasure|money|experience|regeneration|healing)$"
)
# Several settings, with one unit after the last.
_OR_MEGA = pattern(rf"(?:, {DICE}){{0,2}}(?:(?:,? or | ?/ ?){DICE} ?mdc?\b(?! on )|, {DICE} ?mdc?(?=[),;\n]|\.? *\Z))")
_RECURS = pattern(r" (?:per|an?|every|each) (?:\d{1,3} )?(?:melee|round|minute|hour|day|level)")
_VERB = (
    r"(?:does|do|doing|inflicts?|inflicting|deals?|dealing|causes?|for|at|is|of|both|each|which|that|hits?"
    r"|(?:mega-)?damage|dmg|dam)"
)
_TRAILING = pattern(rf"(?:[\s:=,(.-]|\b{_VERB}\b){{1,16}}\Z")
_LEADING = pattern(
    r"\A(?:(?:primary|secondary|melee|ranged|main|backup|(?:right|left|off|main)[ -]hand):|[\s:=,)&/-]|\.(?!\d)"
    r"|\b(?:and|or|plus|also|an?|the|his|her|its|their|he|she|it|with|has|uses|by|from|on|for|per)\s){1,16}"
)
_BOUNDARY = re.compile(rf"[,;\n{READ}]|\.(?= |$)")
_DETAIL = pattern(
    r"\s*(?:(?:(?:effective |max(?:imum)? )?range|rate of fire|rof|payload|ammo|weight|cost|notes?|bonus(?:es)?"
    r"|blast radius|volleys?|type|(?:primary |secondary )?purpose)\b|counts as"
    r"|(?:strike|parry) ?[:+]|[+-]\d|\d[\d,]* ?(?:ft|feet|m\b|shots|rounds|missiles|lbs)|(?:mega-)?damage|dmg)"
)
_LONGEST_REACH = 30  # feet; a weapon with a longer range is thrown or shot
_RANGE = pattern(
    rf"(?:(?:effective )?range(?: of)?{IS})?(?P<feet>{WHOLE}) ?(?:feet|foot|ft\b\.?|')(?: ?\([\d.,]{{1,9}} ?k?m\))?"
    rf"(?: range)?"
)
_COST = pattern(
    rf"(?:(?:but )?(?:count(?:s|ing) as|uses|takes|costs)\s)?"
    rf"(?P<count>{COUNT})\s(?:melee\s)?(?:attacks|actions)(?!\sper)"
)
_MILES = pattern(
    rf"(?<=range: )(?:about\s|roughly\s)?(?P<miles>\d{{1,3}}\.\d|{COUNT})\smiles?(?: ?\([\d.,]{{1,9}} ?km\))?"
)
_COUNTED = pattern(r"\b(?:missiles|rockets|grenades) \((?P<count>[1-9]\d{0,2})\)")  # but "launchers (2)" is no payload
_FEET_A_MILE = 5280
_GUIDED = {"guided": Options().guided, "self_steering": Options().self_steering}


def read_weapons(reading: Reading, text: str, listed: bool, mega: bool = False) -> str:
    """Gives the text that is left. Where weapons are `listed`, the clauses after one are its details."""
    text = text if listed else text.replace(" - ", " ; ")
    brackets, left = Brackets(text), []
    done, last, names_follow, counts = 0, None, False, dict[int, int]()
    for found in islice(_DAMAGE.finditer(text), 3 * MOST_WEAPONS):
        if found.start() < done or len(reading.weapons) >= MOST_WEAPONS:
            continue
        if not _is_damage(found, done, listed):
            continue
        around = brackets.around(found.start())
        around = around if around and around[0] >= done else None
        start, name = _name_before(text, done, around[0] if around else found.start(), brackets, last is not None)
        end = around[1] if around else found.end()
        after = _clause_after(text, end)
        if (
            last is not None
            and (BURST.search(name) or not name)
            and _burst(reading, last, found, f"{name} {after}", name)
        ):
            left.append(_details(reading, last, text[done:start], listed))
            done = end + len(after)
            continue
        if last is not None and re.fullmatch(r"(?i) plus [^,;\n]{1,30}", text[done : found.start()]):
            continue  # "plus poison (3D6)" belongs to the last weapon
        if not name or (names_follow and after.strip()):
            if around and not names_follow and after.strip():
                continue
            if last is not None and not names_follow and not re.match(r"(?i)\s(?:with|from|by|on|for)\b", after):
                continue
            start, names_follow = found.start(), True
            name, end = _tidy(after) or ("attack" if listed else ""), end + len(after)
        if not name or len(name.split()) > (8 if listed else 5) or _A_MEASURE.search(name):
            continue
        left.append(_details(reading, last, text[done:start], listed))
        is_mega = (
            found["mega"]
            or ((mega or _OR_MEGA.match(text, found.end())) and "sd" not in found[0].lower())
            or "mega-damage" in text[start : found.start()].lower()
        )
        last, done = _add(reading, name, found, bool(is_mega)), end
        if last is not None:
            if counted := _COUNTED.search(text, start, found.start()):
                counts[last] = int(counted["count"])
            inner = text[start : found.start()].replace(name, "", 1) + READ + text[found.end() : end if around else 0]
            if _holds_detail(text[start:end], found[0], name):
                reading.skip(_own(reading, last, inner))
            elif around:
                reading.skip(text[found.end() : end].removesuffix(")"))
    left.append(_details(reading, last, text[done:], listed))
    for place, count in counts.items():
        if not reading.weapons[place].payload:
            reading.weapons[place] = replace(reading.weapons[place], payload=count, payload_printed=True)
    return READ.join(left)


def _is_damage(found: re.Match[str], done: int, listed: bool) -> bool:
    """Dice may also be a distance, a time, an addition to other dice, or healing."""
    text = found.string
    added = re.search(r"(?i)(?:\+ ?|plus |adds? )$", text[max(done, found.start() - 8) : found.start()])
    recurs = not listed and _RECURS.match(text, found.end())
    return not (added or recurs or _NOT_DAMAGE.match(text, found.end("dice")))


def _holds_detail(clause: str, damage: str, name: str) -> bool:
    return bool(
        re.search(
            r"\d|attacks|actions|(?i:payload|volley|guided)",
            one_line(clause.replace(damage, "", 1)).replace(name, "", 1),
        )
    )


def _name_before(text: str, done: int, end: int, brackets: Brackets, follows: bool) -> tuple[int, str]:
    """Where the name starts, and the name: the last clause that is no detail such as a range."""
    floor = max(done, end - 400)
    cuts = [floor]
    for cut in _BOUNDARY.finditer(text, floor, end):
        around = brackets.around(cut.start())
        if not ((around and around[0] >= floor) or _is_soft(text, cut, cuts, follows)):
            cuts.append(cut.end())
    for start, stop in zip(reversed(cuts), [end, *(cut - 1 for cut in reversed(cuts))], strict=False):
        clause = text[start:stop]
        if follows and start == done:
            # With no comma after the last weapon, what comes before "and" is still about that one.
            if joint := re.search(
                r"(?i)\s(?:and|or)\s", re.sub(r"\([^()]*\)", lambda inner: "_" * len(inner[0]), clause)
            ):
                start, clause = start + joint.end(), clause[joint.end() :]
            elif stop != end:
                break
        if (
            not _DETAIL.match(clause)
            and not _DAMAGE.search(re.sub(r"\([^()]*\)", "", clause))
            and (name := _tidy(clause))
        ):
            return start, name
        if stop < len(text) and text[start - 1 : start] == READ:
            break
    return end, ""


def _is_soft(text: str, cut: re.Match[str], cuts: list[int], follows: bool) -> bool:
    """Whether a comma is inside a number, a dot ends a short word, or a line was only wrapped."""
    before, after = text[max(0, cut.start() - 4) : cut.start()], text[cut.end() : cut.end() + 4]
    if cut[0] == ",":
        return before[-1:].isdigit() and bool(re.match(r"\d{3}", after))
    if cut[0] == ".":
        return bool(re.search(r"(?i)\b(?:mk|no|cal|st)$", before))
    if cut[0] != "\n" or not before[-1:].isalpha() or (follows and len(cuts) == 1):
        return False
    if re.search(r"\d", text[cuts[-1] : cut.start()]) or (after[:1].isupper() and _DETAIL.match(text, cuts[-1])):
        return False
    return after[:1].islower() or text[cuts[-1] - 1 : cuts[-1]] == ","


def _tidy(clause: str) -> str:
    name = re.sub(r"\([^()]*\)", " ", clause[-300:]).partition("(")[0]
    name = re.split(
        r"(?i)\s(?:does|do|inflicts?|deals?)\s| - |: |  (?=\S*\d)|\s[+-]\d", _LEADING.sub("", name.strip() + " ")
    )[0]
    name = one_line(_TRAILING.sub("", name).replace(",", " "))
    return name[:LONGEST_NAME] if re.search(r"[^\W\d]", name) else ""


def _clause_after(text: str, place: int) -> str:
    ahead = text[place : place + 80]
    return re.split(rf"(?i)[,;\n(){READ}]|\.(?= |$)|\s(?:and|or)\s(?=(?:\w+\s){{0,3}}\(?\d)|{DICE}", ahead)[0]


def _damage(reading: Reading, found: re.Match[str], mega: bool) -> Damage | None:
    try:
        return Damage(parse_dice(found["dice"]), mega)
    except ValueError as error:
        reading.warnings.append(Notice(f"{excerpt(found['dice'])} cannot be rolled: {error}"))
        return None


def _burst(reading: Reading, last: int, found: re.Match[str], words: str, name: str) -> bool:
    gun = reading.weapons[last]
    if not BURST.search(words) or gun.burst or GUNS.search(name) or not (gun.gun or not name):
        return False
    reading.weapons[last] = replace(
        gun,
        burst=_damage(reading, found, bool(found["mega"]) or gun.damage.mega),
        gun=True,
        burst_size=burst_size_in(words) or gun.burst_size,
    )
    return True


def _add(reading: Reading, name: str, found: re.Match[str], mega: bool) -> int | None:
    damage = _damage(reading, found, mega)
    if damage is None:
        return None
    names = {fold(weapon.name) for weapon in reading.weapons}
    name = "punch" if fold(name) == "punch" else name
    name = next(one for one in (name, *(f"{name} {count}" for count in range(2, 200))) if fold(one) not in names)
    natural = bool(NATURAL.search(name))
    gun = bool(GUNS.search(name)) and not BLADES.search(name) and not natural and not BLUNT.search(name.split()[-1])
    gun = gun or bool(re.search(r"(?i)launcher|cannon", name))
    ranged = not gun and bool(RANGED.search(name)) and not re.search(r"(?i)(?:horn|tusk|head|body)\w* charge", name)
    reading.weapons.append(
        launcher(
            Weapon(name=name, damage=damage, gun=gun, ranged=ranged, natural=natural, blunt=bool(BLUNT.search(name)))
        )
    )
    return len(reading.weapons) - 1


def _details(reading: Reading, last: int | None, text: str, listed: bool) -> str:
    """Read what follows a weapon, as far as it is about that weapon. Gives the rest."""
    if last is None:
        return text
    end = len(found[0]) if (found := re.match(r"[^,;()\n]{0,30}\([^()]{0,300}\)", text)) else 0
    if listed:
        breaks = (cut.start() for cut in re.finditer(r"\n|[.;] ", text[:1000]) if not _is_more(text, cut))
        end = max(end, next(breaks, min(len(text), 1000)))
    reading.skip(_own(reading, last, text[:end]))
    return text[end:]


def _is_more(text: str, cut: re.Match[str]) -> bool:
    ahead = text[cut.end() : cut.end() + 60].partition("\n")[0]
    return bool(_DETAIL.match(ahead)) and not re.match(r"(?i)\s*(?:[+-]\d|strike|parry)", ahead)


def _own(reading: Reading, place: int, text: str) -> str:
    """Read the details that follow one weapon's damage. Gives the text that is left."""

    def change(**details: object) -> None:
        reading.weapons[place] = replace(reading.weapons[place], **details)

    def reach(found: re.Match[str]) -> bool:
        weapon = reading.weapons[place]
        if weapon.melee and "range" not in found[0].lower():
            return False
        feet = weapon.range or min(number(found["feet"]), MOST_SCORE)
        ranged = not weapon.gun and feet > _LONGEST_REACH and not BLADES.search(weapon.name)
        change(range=feet, ranged=weapon.ranged or ranged)
        return True

    def cost(found: re.Match[str]) -> bool:
        change(cost=min(max(1, number(found["count"])), MOST_SCORE))
        return True

    def burst(found: re.Match[str]) -> bool:
        words = text[max(0, found.start() - 12) : found.start()] + _clause_after(text, found.end())
        return _burst(reading, place, found, words, "")

    def in_feet(found: re.Match[str]) -> str:
        miles = float(found["miles"]) if "." in found["miles"] else number(found["miles"])
        return f"{round(miles * _FEET_A_MILE)} feet"

    own, text = weapon_bonuses(_MILES.sub(in_feet, text))
    change(**{key: max(-MOST_SCORE, min(amount, MOST_SCORE)) for key, amount in own.items()})
    text = taken(text, _DAMAGE, burst)
    reading.weapons[place], text = with_payload(reading.weapons[place], text)
    if reading.weapons[place].strike == _GUIDED.get(reading.weapons[place].guidance):
        change(strike=0)  # the block has spelt out what its guidance gives, which must not count twice
    return taken(taken(text, _RANGE, reach), _COST, cost)
