"""What combat levels add, as they are assigned."""

from onmark.core.errors import Refused
from onmark.core.text import counted
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.weapon import Levels, Maneuver, Weapon


def _cover(levels: Levels, weapon: Weapon, maneuver: Maneuver, ranged: bool) -> bool:
    covers = levels.covers
    if weapon.name in covers or weapon.pool in covers or (maneuver.martial and "martial" in covers):
        return True
    if maneuver.name in covers and (maneuver.name != "strike" or weapon.name == "strike"):
        return True
    if weapon.vs == "mental":
        return "mental" in covers
    return "all" in covers or ("ranged" if ranged else "hth") in covers


def for_attack(fighter: Fighter, weapon: Weapon, maneuver: Maneuver, ranged: bool) -> tuple[int, int]:
    """OCV and damage classes."""
    ocv = damage = 0
    for levels in fighter.combat_levels:
        if levels.only != "dcv" and _cover(levels, weapon, maneuver, ranged):
            ocv += levels.count - levels.dcv - levels.damage
            damage += levels.damage
    return ocv, damage // 2


def for_defence(fighter: Fighter, attack: str) -> int:
    """DCV against an attack that is "hth", "ranged" or "mental". Levels with named attacks guard hand to hand."""
    dcv = 0
    for levels in fighter.combat_levels:
        covers = levels.covers
        if attack == "mental":
            counts = "mental" in covers
        else:
            narrow = not any(word in covers for word in ("ranged", "mental"))
            counts = "all" in covers or attack in covers or (attack == "hth" and narrow)
        if counts:
            dcv += levels.count if levels.only == "dcv" else levels.dcv
    return dcv


def movable(fighter: Fighter) -> list[Levels]:
    return [levels for levels in fighter.combat_levels if not levels.only]


def assign(fighter: Fighter, sets: list[Levels], dcv: int, damage: int, ocv: int = 0) -> None:
    """Fill the sets in the order listed. What is left over goes to OCV."""
    have = sum(levels.count for levels in sets)
    if ocv + dcv + damage > have:
        raise Refused(f"{fighter.name} has {counted(have, 'level')} to move; the cheapest kind gives only OCV")
    for levels in sets:
        levels.dcv = min(dcv, levels.count)
        levels.damage = min(damage, levels.count - levels.dcv)
        dcv, damage = dcv - levels.dcv, damage - levels.damage
