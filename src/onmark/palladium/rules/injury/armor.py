"""What a hit comes up against: worn armour, an Armor Rating, and M.D.C."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.palladium.model.attack import Layer
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Damage
from onmark.palladium.rules import scores

STOPS_ALL: tuple[Layer, ...] = ("hide", "wreck")
_WRECK_STOPS_BELOW = 8


def layer_struck(table: Table, options: Options, target: Fighter, total: int, mega: bool) -> Layer:
    """What a strike of this total hits."""
    if target.armor > 0:
        if _armor_takes_it(table, options, target, total):
            return "armor"
    elif target.mega_armor and target.max_armor and not mega and total < _WRECK_STOPS_BELOW:
        return "wreck" if options.last_point == "absorbs" else "body"
    natural_rating = scores.value(target, "natural_ar", table)
    if natural_rating > 0 and not _gets_past(options, total, natural_rating):
        if not mega:
            wording = "{total} does not get past natural A.R. {ar}."
            table.explain("Armor Rating", wording, total=total, ar=natural_rating)
            return "hide"
        table.ruling("A natural Armor Rating does not stop mega-damage.")
    return "body"


def _armor_takes_it(table: Table, options: Options, target: Fighter, total: int) -> bool:
    """M.D.C. armour, and any that has no rating, takes every hit."""
    if target.mega_armor or not target.ar:
        return True
    rating = max(1, scores.value(target, "ar", table) - _wear(options, target))
    past = _gets_past(options, total, rating)
    wording = "{total} gets past A.R. {ar}." if past else "{total} does not get past A.R. {ar}."
    table.explain("Armor Rating", wording, total=total, ar=rating)
    return not past


def _gets_past(options: Options, total: int, rating: int) -> bool:
    return total > rating if options.ar_tie == "armor" else total >= rating


def _wear(options: Options, fighter: Fighter) -> int:
    """At some tables, armour loses 2 A.R. at half its points, and 2 more at a third."""
    if not options.armor_wear or fighter.armor > fighter.max_armor // 2:
        return 0
    return 2 if fighter.armor > fighter.max_armor // 3 else 4


def has_mega_body(fighter: Fighter) -> bool:
    """Someone who also has Hit Points loses the M.D.C. first."""
    return fighter.max_mdc > 0 and (not fighter.max_hp or fighter.mdc > 0)


def is_mega(fighter: Fighter) -> bool:
    """Whether the first thing that a hit meets is M.D.C."""
    return fighter.mega_armor if fighter.armor > 0 else has_mega_body(fighter)


def as_mega(options: Options, ordinary: int, mega: int = 0) -> int:
    """What this damage takes from M.D.C."""
    return mega + ordinary // options.mega if options.sdc_vs_mdc == "whole" else mega


def as_ordinary(options: Options, ordinary: int, mega: int) -> int:
    """What this damage takes from S.D.C. or Hit Points."""
    return ordinary + mega * options.mega


def proof_against(options: Options, target: Fighter, damage: Sequence[Damage]) -> bool:
    """Whether even double the most that these can roll would do nothing."""
    if any(one.mega for one in damage) or not is_mega(target):
        return False
    return not as_mega(options, 2 * sum(one.dice.high for one in damage))
