"""Actors exported from the GURPS system for Foundry VTT."""

import re
from typing import Any

from onmark.core.text import excerpt, fold
from onmark.game.sheet import Sheet
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common import locations, traits
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.locations import Spot
from onmark.sheets.gurps.common.parts import Alternatives, Member, Trait, Usage, Warnings, some, split_modifiers
from onmark.sheets.gurps.common.pools import encumber, fill_pools
from onmark.sheets.gurps.common.rows import Row, first_whole, within_limit
from onmark.sheets.gurps.common.weapons import BODILY

_INNER = ("contains", "collapsed")


def is_actor(document: Any) -> bool:
    system = document.get("system") or document.get("data") if isinstance(document, dict) else None
    attributes = system.get("attributes") if isinstance(system, dict) else None
    return isinstance(attributes, dict) and {"ST", "DX", "HT"} <= attributes.keys()


def read_actor(document: dict[str, Any], fallback_name: str) -> Sheet:
    top = Row(document)
    actor = top.row("system") if document.get("system") else top.row("data")
    draft = Draft(Fighter(name=top.text("name") or fallback_name), [])
    draft.thrust, draft.swing = actor.text("thrust"), actor.text("swing")
    _scores(actor, draft)
    for row in actor.tree("skills", *_INNER):
        draft.learn(row.text("name"), _level(row))
    actor.tree("ads", *_INNER)  # refuses too many
    _traits(actor.rows("ads"), None, draft)
    _attacks(actor, draft)
    spots = [_spot(row, draft.warnings) for row in actor.tree("hitlocations", *_INNER)]
    if not spots:
        draft.warnings.append("The actor has no hit locations, so it is a humanoid with no DR.")
    spots = spots or locations.humanoid()
    within_limit(len(spots), locations.MOST_LOCATIONS, "hit locations")
    locations.share_natural_dr(spots, draft.traits, draft.warnings)
    _items(top.rows("items"), spots, draft.warnings)
    draft.fighter.body = locations.body(actor.row("additionalresources").text("bodyplan"), spots, draft.warnings)
    return draft.sheet("Foundry")


def _scores(actor: Row, draft: Draft) -> None:
    fighter = draft.fighter
    for key in ("st", "dx", "iq", "ht", "will", "per"):
        # Foundry works `value` out afresh from `import`, so an export may hold a stale one.
        score = actor.row("attributes").row(key.upper())
        default = fighter.iq if key in ("will", "per") else 10
        if "import" not in score and "value" not in score:
            draft.warnings.append(f"The actor has no {key.upper()}, so {default} is used.")
        setattr(fighter, key, score.whole("import" if "import" in score else "value", default, 0))
    fighter.speed = float(actor.row("basicspeed").number("value", (fighter.dx + fighter.ht) / 4, 0))
    fighter.move = actor.row("basicmove").whole("value", int(fighter.speed), 0)
    fighter.sm = first_whole(actor.row("traits").text("sizemod")) or 0
    hp, fp = actor.row("HP").whole("max", fighter.st), actor.row("FP").whole("max", fighter.ht)
    fill_pools(fighter, hp, actor.row("HP").whole("value", hp), fp, actor.row("FP").whole("value", fp), draft.warnings)
    loads = actor.rows("encumbrance")
    current = next((row for row in loads if row.flag("current")), Row({}))
    level = current.whole("level")
    # `currentdodge` is halved while the actor is reeling or tired; the table of loads is not.
    dodge = current.whole("dodge") or actor.whole("currentdodge")
    fighter.dodge = dodge + level if dodge else int(fighter.speed) + 3
    encumber(fighter, level, "as saved", draft.warnings)


def _level(row: Row) -> int | None:
    levels = (first_whole(row.text(key)) for key in ("import", "level"))
    return next((level for level in levels if level and level > 0), None)


def _traits(rows: list[Row], member: Member | None, draft: Draft) -> None:
    for row in rows:
        name, notes, inside = row.text("name"), row.text("notes"), [one for key in _INNER for one in row.rows(key)]
        if "*disabled*" in fold(name) or row.flag("disabled"):
            continue
        if inside and member is None and traits.names_a_set(name):
            alternatives = Alternatives(name)
            for one in inside:
                _traits([one], Member(alternatives, one.text("name"), first_whole(one.text("points")) or 0), draft)
            draft.warnings.append(f"{excerpt(name)} is taken as a set of alternative abilities, from its name.")
            continue
        # Modifiers come in square brackets after GCS's notes, and in round ones from GCA.
        listed = re.search(r"\[(.*)\]\s*$", notes) or re.match(r"\((.*)\)", notes)
        modifiers = split_modifiers(f"{listed[1]};") if listed else []
        points = first_whole(row.text("points"))
        draft.traits.append(Trait(name, notes=notes, modifiers=modifiers, points=points, member=member))
        _traits(inside, member, draft)


def _attacks(actor: Row, draft: Draft) -> None:
    owners = {fold(trait.name): trait for trait in draft.traits}
    carried = actor.row("equipment").tree("carried", *_INNER)
    worn = {row.text("name") for row in carried if "equipped" not in row or row.flag("equipped")}
    stowed = {row.text("name") for row in [*carried, *actor.row("equipment").tree("other", *_INNER)]} - worn
    things: dict[str, int] = {}
    left = []
    for key in ("melee", "ranged"):
        for row in actor.tree(key, *_INNER):
            usage = _usage(row, key == "ranged", draft)
            if usage.owner in stowed:
                left.append(usage.owner)
            elif trait := owners.get(fold(usage.owner)):
                usage.natural, usage.modifiers = True, trait.details
                trait.usages.append(usage)
            else:
                usage.natural = usage.owner not in worn and bool(BODILY.search(fold(usage.owner)))
                usage.item = things.setdefault(usage.owner, len(things))
                draft.usages.append(usage)
    if left:
        draft.warnings.append(f"Not equipped on the sheet, so left out: {some(left)}.")


def _usage(row: Row, ranged: bool, draft: Draft) -> Usage:
    usage = Usage(row.text("name"), row.text("mode"), _level(row) or _by_formula(row.text("otf"), draft), ranged=ranged)
    for key in ("damage", "parry", "block", "reach", "acc", "range", "rof", "shots", "bulk", "rcl", "notes"):
        several = isinstance(row.data.get(key), list)
        setattr(usage, key, ", ".join(row.texts(key)) if several else row.text(key))
    usage.swung = fold(usage.damage).startswith("sw")
    for key in ("parry", "block"):
        # An attack that came with an item holds a modifier here until Foundry has worked out its level.
        found = re.fullmatch(r"([+-]?[0-2])([a-z]?)", fold(getattr(usage, key)))
        if found and usage.skill and "import" not in row:
            setattr(usage, key, f"{usage.skill // 2 + 3 + int(found[1])}{found[2]}")
    return usage


def _by_formula(formula: str, draft: Draft) -> int | None:
    """The best of `S:"Guns*(Rifle)"|dx-4`."""
    levels = []
    for choice in fold(formula).split("|"):
        if found := re.fullmatch(r'\s*(?:sk?:)?"?([^"]+?)"?([+-]\d{1,2})?', choice):
            name = re.sub(r"\*\s*", " ", found[1]).strip()
            known = draft.fighter.dx if name == "dx" else draft.skills.get(name)
            levels += [] if known is None else [known + int(found[2] or 0)]
    return max(1, *levels) if levels else None


def _spot(row: Row, warnings: Warnings) -> Spot:
    spot = Spot(row.text("where"), penalty=first_whole(row.text("penalty")) or 0)
    spot.rolls = locations.read_rolls(row.text("roll"))
    split = row.row("split")
    dr = row.text("import", "dr")
    locations.add_dr(spot, dr.partition("/")[0] if split.data else dr, warnings)
    spot.against |= {key: split.whole(key) - spot.dr for key in list(split.data)[:20] if key != "all"}
    return spot


def _items(items: list[Row], spots: list[Spot], warnings: Warnings) -> None:
    """Foundry adds an equipped item's bonuses as it runs, so no stored number holds them."""
    unused = []
    for item in items:
        data, name = item.row("system", "data"), excerpt(item.text("name"))
        bonuses = data.data.get("bonuses")
        if not isinstance(bonuses, str) or any(key in data and not data.flag(key) for key in ("equipped", "carried")):
            continue
        for line in filter(None, (fold(line).strip(" []") for line in bonuses[:2000].splitlines())):
            found = re.fullmatch(r"dr\s*([+-]\d{1,6})(.*)", line)
            places = re.findall(r"\*([^*\"]+)", found[2]) if found else []
            covered = [spot for spot in spots if not places or any(one.strip() in fold(spot.name) for one in places)]
            if not found or not covered:
                unused.append(f"{line} ({name})")
                continue
            bends = locations.says_flexible(data.row("eqt").text("notes"))
            for spot in covered:
                spot.dr += int(found[1])
                spot.flexible += int(found[1]) * bends
            warnings.append(f"{name} adds {'flexible' if bends else 'rigid'} DR {found[1]}, as it does in Foundry.")
    if unused:
        warnings.append(f"These bonuses from items are not applied: {some(unused)}.")
