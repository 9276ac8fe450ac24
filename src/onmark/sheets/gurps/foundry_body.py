"""A Foundry actor's hit locations: the imported DR, what its items add, and what play has changed."""

import re

from onmark.core.text import excerpt, fold
from onmark.game.notices import Fix, Notice
from onmark.sheets.gurps.common import locations
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.locations import Spot
from onmark.sheets.gurps.common.parts import Warnings, some
from onmark.sheets.gurps.common.rows import Row, first_whole, within_limit


def read_body(rows: list[Row], items: list[Row], plan: str, draft: Draft) -> None:
    warnings = draft.warnings
    within_limit(len(rows), locations.MOST_LOCATIONS, "hit locations")
    spots = [_spot(row, warnings) for row in rows]
    if not spots:
        warnings.append(Notice("The actor has no hit locations, so it is a humanoid with no DR.", Fix("set", "dr")))
    spots = spots or locations.humanoid()
    locations.share_natural_dr(spots, draft.traits, warnings)
    imported = [spot.dr for spot in spots]
    _items(items, spots, warnings)
    changed, differing = [], []
    for row, spot, before in zip(rows, spots, imported, strict=False):
        if spot.dr == before:  # an item that the export left out
            spot.dr += first_whole(row.text("drItem")) or 0
        now, shown = _after_play(row, spot.dr), first_whole(row.text("dr"))
        if now != spot.dr:
            changed.append(f"{spot.name} {now} (from {spot.dr})")
        elif shown and shown not in (now, before):  # a 0 there is often stale
            differing.append(f"{spot.name} {shown} ({now} is used)")
        spot.flexible = now if spot.flexible >= spot.dr > 0 else spot.flexible
        spot.dr = now
    if changed:
        warnings.append(f"DR was changed in play, and starts the fight so: {some(changed)}.")
    if differing:
        warnings.append(Notice(f"Foundry last showed another DR: {some(differing)}.", Fix("set", "dr_at")))
    draft.fighter.body = locations.body(plan, spots, warnings)


def _after_play(row: Row, dr: int) -> int:
    """Foundry's /dr command leaves a modifier and a cap. Both are 0 where it was never used."""
    change, cap = first_whole(row.text("drMod")) or 0, first_whole(row.text("drCap"))
    return max(0, min(dr + change, cap) if cap is not None and (cap or change) else dr + change)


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
        warnings.append(Notice(f"These bonuses from items are not applied: {some(unused)}."))
