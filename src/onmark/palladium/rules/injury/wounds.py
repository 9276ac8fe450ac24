"""What a wound takes from armour, M.D.C., S.D.C. and Hit Points; coma and death."""

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.palladium.model.attack import Wound
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.state import Options
from onmark.palladium.rules import scores
from onmark.palladium.rules.injury.armor import STOPS_ALL, as_mega, as_ordinary, has_mega_body


def points_left(fighter: Fighter) -> int:
    """All the pools together. Only the difference that a wound makes to it means anything."""
    points = fighter.armor + fighter.mdc + fighter.sdc + fighter.hp
    for part in fighter.parts:
        points -= part.lost
    return points


def suffer(table: Table, options: Options, target: Fighter, wound: Wound) -> int:
    """Take a wound off the pools, outermost first. Gives the points lost from them all."""
    if wound.layer in STOPS_ALL:
        return 0
    before = points_left(target)
    if wound.part:
        _wound_part(table, options, target, wound)
    else:
        if wound.layer == "armor":
            wound = _past_armor(table, options, target, wound)
        if has_mega_body(target):
            wound = _past_mdc(options, target, wound)
        _wound_body(table, options, target, wound)
        if target.life <= 0 and not target.dead:
            judge_life(target)
    return before - points_left(target)


def _past_armor(table: Table, options: Options, target: Fighter, wound: Wound) -> Wound:
    """Worn armour takes what it can. Gives what is left of the wound."""
    scaled = as_mega if target.mega_armor else as_ordinary
    points = scaled(options, wound.ordinary, wound.mega)
    taken = min(points, target.armor)
    target.armor -= taken
    rest = points - taken
    if not target.mega_armor:
        mega = min(wound.mega, rest // options.mega)
        return replace(wound, ordinary=rest - mega * options.mega, mega=mega)
    if rest and options.last_point == "absorbs":
        table.explain("mega-damage", "The armour's last point absorbs the other {rest}.", rest=rest)
        rest = 0
    return replace(wound, ordinary=0, mega=rest)


def _past_mdc(options: Options, target: Fighter, wound: Wound) -> Wound:
    """With no Hit Points behind it, a body's M.D.C. takes everything, and goes below 0."""
    points = as_mega(options, wound.ordinary, wound.mega)
    taken = min(points, target.mdc) if target.max_hp else points
    target.mdc -= taken
    return replace(wound, ordinary=0, mega=points - taken)


def _wound_body(table: Table, options: Options, target: Fighter, wound: Wound) -> None:
    if wound.mega:
        sdc = as_ordinary(options, 0, wound.mega)
        table.explain("mega-damage", "{mega} M.D. is {sdc} S.D.C.", mega=wound.mega, sdc=sdc)
    points = as_ordinary(options, wound.ordinary, wound.mega)
    taken = 0 if wound.layer == "vitals" else min(points, target.sdc)
    target.sdc -= taken
    target.hp -= points - taken


def _wound_part(table: Table, options: Options, target: Fighter, wound: Wound) -> None:
    scaled = as_mega if target.max_mdc or target.mega_armor else as_ordinary
    points = scaled(options, wound.ordinary, wound.mega)
    target.parts = tuple(
        replace(part, lost=min(part.most, part.lost + points)) if part.name == wound.part else part
        for part in target.parts
    )
    table.ruling("A location with its own points takes the whole hit; what its loss means is for the referee.")


def coma_depth(fighter: Fighter) -> int:
    return max(0, scores.value(fighter, "pe"))


def judge_life(fighter: Fighter) -> None:
    """From 0 down to minus P.E. is a coma, and below that is death."""
    fighter.dead = fighter.life < -coma_depth(fighter)
    fighter.coma = fighter.life <= 0 and not fighter.dead


def tell(table: Table, before: Fighter, after: Fighter) -> None:
    """What is left of each pool that changed, and anything that everyone can see."""
    armor_destroyed = before.armor > 0 >= after.armor
    left = [
        f"{getattr(after, pool)} {label}"
        for pool, label in POOLS.items()
        if getattr(before, pool) != getattr(after, pool) and not (pool == "armor" and armor_destroyed)
    ]
    for old, part in zip(before.parts, after.parts, strict=True):
        if old.lost < part.lost == part.most:
            table.tell("{who}'s {part} is destroyed.", who=after, part=part.name)
        elif old.lost != part.lost:
            left.append(f"{part.most - part.lost} in the {part.name}")
    if armor_destroyed:
        table.tell("{who}'s armour is destroyed.", who=after)
    if after.dead and not before.dead:
        table.tell("{who} is dead.", who=after)
    elif after.coma and not before.coma:
        wording = "{who} falls into a coma[, at {left}]." if left else "{who} falls into a coma."
        table.tell(wording, who=after, left=left[-1] if left else "")
    elif left:
        table.tell("[{who} has {left} left.]", who=after, left=listed(left))
    if (after.dead, after.coma) != (before.dead, before.coma):
        wording = "{who} is at {life}: a coma from 0 to -{pe}, death below that."
        table.explain("coma", wording, who=after, life=after.life, pe=coma_depth(after))
