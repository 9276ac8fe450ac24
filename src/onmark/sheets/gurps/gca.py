"""GURPS Character Assistant 5 files, which hold one character or several."""

import re
from xml.etree.ElementTree import Element

from onmark.core.errors import Refused
from onmark.core.limits import MOST_SCORE
from onmark.core.text import excerpt, figure, fold
from onmark.game.notices import Fix, Notice
from onmark.game.sheet import Sheet
from onmark.gurps.model.body import SKULL_DR
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common import locations, strength, traits
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.footnotes import unmarked
from onmark.sheets.gurps.common.locations import Spot
from onmark.sheets.gurps.common.parts import Alternatives, Member, Modifier, Trait, Usage, some
from onmark.sheets.gurps.common.pools import encumber, fill_pools, load_level
from onmark.sheets.gurps.common.rows import MOST_ROWS, first_whole, number, tidy, within_limit
from onmark.sheets.gurps.common.scores import read_score, says_none
from onmark.sheets.gurps.powers import monsters, spell_text
from onmark.sheets.gurps.powers.spells import Listed
from onmark.sheets.gurps.unused import name_gca_parts

MOST_CHARACTERS = 100
_PRIMARY = ("st", "dx", "iq", "ht")
_TRAITS = ("advantages", "perks", "disadvantages", "quirks", "features", "templates")


def read_gca(root: Element, fallback_name: str) -> list[Sheet]:
    characters = root.findall("character")
    if not characters:
        raise Refused("this GCA 5 file holds no character")
    within_limit(len(characters), MOST_CHARACTERS, "characters")
    return [_character(one, fallback_name) for one in characters]


def _text(element: Element, path: str) -> str:
    return tidy(element.findtext(path) or "")


def _name(trait: Element) -> str:
    more = _text(trait, "nameext")
    return f"{_text(trait, 'name')} ({more})" if more else _text(trait, "name")


def _listed(character: Element, *groups: str) -> list[Element]:
    found = [trait for group in groups for trait in character.findall(f"traits/{group}/trait")]
    within_limit(len(found), MOST_ROWS, "traits")
    return [trait for trait in found if fold(_text(trait, ".//inactive")) in ("", "0", "no", "false")]


def _character(character: Element, fallback_name: str) -> Sheet:
    draft = Draft(Fighter(name=_text(character, "name") or fallback_name), [])
    current = _text(character, "currentloadout")
    loadout = next((one for one in character.findall("loadouts/loadout") if _text(one, "name") == current), None)
    scores = {fold(_text(trait, "name")): _text(trait, "score") for trait in _listed(character, "attributes")}
    _scores(scores, loadout, draft)
    for skill in _listed(character, "skills"):
        draft.learn(_name(skill), first_whole(_text(skill, "level")), _text(skill, "type"))
    draft.fright_check = first_whole(scores.get("fright check", "")) or None
    _traits(_listed(character, *_TRAITS), draft)
    for owner in _listed(character, "attributes", "skills"):
        draft.usages += _usages(owner, len(draft.usages), natural=True)
    for spell in _listed(character, "spells"):
        _spell(spell, draft)
    _equipment(_listed(character, "equipment"), loadout, draft)
    _body(character, loadout, first_whole(scores.get("dr", "")) or 0, draft)
    name_gca_parts(character, draft.warnings)
    return draft.sheet("GCA 5")


def _scores(scores: dict[str, str], loadout: Element | None, draft: Draft) -> None:
    fighter = draft.fighter
    if not any(scores.get(key) for key in _PRIMARY):
        raise Refused(f"{excerpt(fighter.name)} has no score for ST, DX, IQ or HT; open it in GCA and save it again")
    scores = dict.fromkeys(_PRIMARY, "") | scores

    def score(key: str, name: str, default: float = 0, least: float = 0) -> float:
        """One that is not listed is derived; one that is listed should have a number."""
        if name not in scores:
            return default
        return max(least, read_score(key, scores[name], default, draft.warnings, -MOST_SCORE))

    for key in _PRIMARY:
        setattr(fighter, key, int(score(key, key, 10)))
    fighter.will, fighter.per = int(score("will", "will", fighter.iq)), int(score("per", "perception", fighter.iq))
    fighter.speed = float(score("speed", "basic speed", (fighter.dx + fighter.ht) / 4))
    fighter.move = int(score("move", "basic move", int(fighter.speed)))
    fighter.sm = int(score("sm", "size modifier", 0, -MOST_SCORE))
    fighter.dodge = int(score("dodge", "dodge", int(fighter.speed) + 3))
    hp = int(score("hp", "hit points", fighter.st))
    fp = 0 if says_none(scores.get("fatigue points", "")) else int(score("fp", "fatigue points", fighter.ht))
    fill_pools(fighter, hp, hp, fp, fp, draft.warnings)
    if loadout is not None:
        weight = number(_text(loadout, "weight") or "0", "weight")
        lift = number(scores["basic lift"], "basic lift") if scores.get("basic lift") else fighter.st**2 / 5
        encumber(
            fighter, load_level(weight, lift), f"{figure(weight)} carried, Basic Lift {figure(lift)}", draft.warnings
        )
        fighter.db = max(0, first_whole(_text(loadout, "shielddb")) or 0)
    if fighter.db:
        draft.warnings.append(f"The shield's DB {fighter.db} is added to the sheet's defences in play.")


def _traits(elements: list[Element], draft: Draft) -> None:
    sets = {one.get("idkey"): Alternatives(_name(one)) for one in elements if traits.names_a_set(_name(one))}
    for element in elements:
        name, points = unmarked(_name(element)), first_whole(_text(element, "points"))
        modifiers = [
            Modifier(_name(one), levels=first_whole(_text(one, "level")) or 0, enhances=_text(one, "value")[:1] == "+")
            for one in element.findall("modifiers/modifier")[:100]
        ]
        trait = Trait(name, max(0, first_whole(_text(element, "level")) or 0), "", modifiers, points)
        trait.notes = _text(element, ".//usernotes")
        trait.usages = _usages(element, 0, natural=True)
        for usage in trait.usages:
            usage.modifiers = modifiers
        if alternatives := sets.get(_text(element, ".//parentkey").lstrip("k")):
            trait.member = Member(alternatives, name, points or 0)
            draft.warnings.append(f"{excerpt(alternatives.name)} is taken as a set of alternative abilities.")
        draft.traits.append(trait)


def _tag(trait: Element, name: str) -> str:
    """GCA keeps a tag on the trait, in its reference data, or in a list of those that it has no place for."""
    extended = (one for one in trait.findall("extended/extendedtag") if fold(_text(one, "tagname")) == name)
    plain = _text(trait, name) or _text(trait, f"ref/{name}") or _text(trait, f"calcs/{name}")
    return plain or next((_text(one, "tagvalue") for one in extended), "")


def _spell(element: Element, draft: Draft) -> None:
    spell = Listed(unmarked(_name(element)), max(0, first_whole(_text(element, "level")) or 0) or None)
    spell.kind, spell.time, spell.duration = (_tag(element, name) for name in ("class", "time", "duration"))
    spell.college, spell.notes, spell.cost = _text(element, "cat"), _tag(element, "notes"), _tag(element, "castingcost")
    spell.cost, spell.maintain = spell_text.cost_and_upkeep(spell.cost, spell.kind, spell.duration)
    spell.usages = _usages(element, len(draft.usages), natural=True)
    draft.usages += spell.usages
    draft.spells.append(spell)


def _equipment(items: list[Element], loadout: Element | None, draft: Draft) -> None:
    carried = {one.get("idkey") for one in ([] if loadout is None else loadout.findall("items/item"))}
    left = []
    for item in items:
        usages = _usages(item, len(draft.usages), natural=False)
        if loadout is None or item.get("idkey") in carried:
            draft.usages += usages
            draft.add_pool(monsters.powerstone(_name(item)))
        elif usages or _text(item, ".//chardr") or _text(item, ".//dr"):
            left.append(_name(item))
    if left and loadout is not None:
        draft.warnings.append(f"Not in the loadout {excerpt(_text(loadout, 'name'))}, so left out: {some(left)}.")


def _usages(owner: Element, item: int, natural: bool) -> list[Usage]:
    found = []
    for mode in owner.findall("attackmodes/attackmode"):
        dice, type, divisor = (_text(mode, f"char{tag}") for tag in ("damage", "damtype", "armordivisor"))
        parry, block = _text(mode, "charparryscore"), _text(mode, "charblockscore")
        # Senses and plain gear have modes too, with nothing in them.
        if not type and dice in ("", "0d") and not first_whole(f"{parry} {block}"):
            continue
        damage = f"{dice}{'' if divisor in ('', '1') else f'({divisor})'} {type}".strip()
        usage = Usage(_name(owner), _text(mode, "name"), first_whole(_text(mode, "charskillscore")), damage)
        for key in ("reach", "acc", "rof", "shots", "bulk", "rcl"):
            setattr(usage, key, _text(mode, f"char{key}"))
        usage.range = "/".join(_text(mode, f"charrange{tag}") for tag in ("halfdam", "max")).strip("/")
        usage.parry = parry + re.sub(r"[^UF]", "", _text(mode, "charparry"))[:1] if parry.isdigit() else parry
        usage.block, usage.natural, usage.item = block, natural, item
        usage.blow = strength.blow_of(_text(mode, "damage"))
        usage.ranged = bool(usage.range or usage.rof) and not usage.reach
        usage.skill = max(0, usage.skill or 0) or None
        usage.skill_name = re.sub(r'"|\b\w\w:', "", _text(mode, "charskillused"))
        usage.strength, usage.gear = _text(mode, "charminst") or _text(mode, "minst"), not natural
        usage.quantity = 0 if natural else max(1, first_whole(_text(owner, "count")) or 1)
        if malf := _text(mode, "malf") or _tag(owner, "malf"):
            usage.owner_notes = f"Malf. {malf}"
        usage.swung = fold(_text(mode, "damage")).startswith("sw")
        found.append(usage)
    return found


def _body(character: Element, loadout: Element | None, natural: int, draft: Draft) -> None:
    warnings = draft.warnings
    own = character if loadout is None or loadout.find("body") is None else loadout
    parts = {_key(_text(one, "name")): _text(one, "dr") for one in own.findall("body/bodyitem")}
    table = _table(own) or _table(character)
    spots = table or locations.humanoid()
    used: set[str] = set()
    for spot in spots:
        keys = _covering(spot)
        used.update(keys)
        # An item that covers a group, such as the arms, may be entered on the group alone.
        written = [parts[key] for key in keys if key in parts]
        if written:
            spot.dr = 0
            locations.add_dr(spot, next((dr for dr in written if dr not in ("", "0")), "0"), warnings)
    if natural > next((spot.dr for spot in spots if spot.part == "torso"), 0):
        warnings.append(f"The natural DR {natural} is added to the sheet's DR by location.")
        for spot in spots:
            spot.dr += natural * (spot.part != "eye")
    elif natural > 0:
        warnings.append(f"The natural DR {natural} is taken to be in the sheet's DR by location already.")
    plan = _text(character, "bodytype")
    if not table and fold(plan) not in ("", "humanoid"):
        warnings.append(f"The body is {excerpt(plan)}, but the file has no table for it, so a humanoid's is used.")
    known = used | {"lefteye", "lefthand", "leftfoot", "head", "body", "fullsuit", "all"}
    if others := [f"{name} {dr}" for name, dr in parts.items() if name not in known and dr not in ("", "0")]:
        warnings.append(Notice(f"This DR is on no hit location, and is left out: {some(others)}.", Fix("set", "dr_at")))
    locations.share_natural_dr(spots, draft.traits, warnings)
    draft.fighter.body = locations.body(plan if table else "humanoid", spots, warnings)


def _covering(spot: Spot) -> list[str]:
    """The parts of GCA's body whose DR serves a location, nearest first. Sleeves do not cover a wing."""
    name, part = _key(spot.name), spot.part or ""
    if re.search(r"wing|tail|fin|tentacle", name):
        return [name]
    return [name, part, *([] if "left" in name else [f"right{part}"]), *(["torso"] if part == "vitals" else [])]


def _table(owner: Element) -> list[Spot]:
    """The file's own hit locations, if it has any."""
    lines = owner.findall("hitlocationtable//location/..")
    within_limit(len(lines), locations.MOST_LOCATIONS, "hit locations")
    spots = []
    for line in lines:
        spot = Spot(unmarked(_text(line, "location")), penalty=first_whole(_text(line, "penalty")) or 0)
        spot.rolls, spot.dr = locations.read_rolls(_text(line, "roll")), SKULL_DR * (spot.part == "skull")
        spots.append(spot)
    return spots


def _key(name: str) -> str:
    return fold(name).replace(" ", "").replace("feet", "foot").removesuffix("s")
