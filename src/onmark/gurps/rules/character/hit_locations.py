"""Choosing a hit location, and the DR that it has against a given attack."""

from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model.body import HUMANOID, SKULL_DR, Armour, Body, Location, Part
from onmark.gurps.model.damage_notation import PIERCING, Damage
from onmark.gurps.model.fighter import Fighter

_FALLBACK = Location("body")


def body_of(fighter: Fighter) -> Body:
    return fighter.body or HUMANOID


def torso(fighter: Fighter) -> Location:
    locations = (fighter.body or HUMANOID).locations
    for location in locations:
        if location.part == "torso" and not location.penalty:
            return location
    return max(locations, key=lambda location: location.penalty, default=_FALLBACK)


def location_named(fighter: Fighter, typed: str) -> Location | None:
    """None for `random`. `arm` is the first arm that he still has."""
    locations, wanted = body_of(fighter).locations, fold(typed).replace("_", " ")
    if wanted == "random":
        return None
    named = {location.name: location for location in reversed(locations)}
    found = [named[wanted]] if wanted in named else [one for one in locations if wanted in one.name.split()]
    found = found or [one for one in locations if one.part == wanted or (wanted, one.part) == ("head", "skull")]
    if wanted == "torso" and not found:
        return torso(fighter)
    if not found:
        near = [named[name] for name in candidates(wanted, reversed(named))]
        one_kind = len({one.part for one in near}) == 1
        found = near if one_kind else [named[pick(wanted, list(reversed(named)), f"location on {fighter.name} called")]]
    return next((one for one in found if one.name not in fighter.severed), found[0])


def missing(fighter: Fighter, location: Location) -> bool:
    part = location.part
    headless = fighter.no_head and part in ("skull", "face")
    return headless or (fighter.no_neck and part == "neck") or (fighter.no_eyes and part == "eye")


def pinpoint(damage: Damage) -> bool:
    """Whether it can be aimed at the eye or the vitals."""
    return damage.type == "imp" or damage.type in PIERCING or (damage.type == "burn" and damage.tight_beam)


def check_aim(table: Table, target: Fighter, location: Location, damage: Damage) -> None:
    if missing(target, location) or (location.name in target.severed and location.count == 1):
        table.forbid(f"{target.name} has no {location.name} to strike")
    if location.part in ("eye", "vitals") and not pinpoint(damage):
        table.forbid(
            f"only impaling, piercing and tight-beam burning (tbb) attacks can be aimed at the {location.name}"
        )


def at_random(table: Table, attacker: Fighter, target: Fighter) -> Location:
    body = body_of(target)
    total = table.roll(attacker, "location", body.dice)
    found = next((location for location in body.locations if total in location.rolls), None)
    return torso(target) if found is None or missing(target, found) else found


def counts_as(target: Fighter, location: Location) -> Part:
    """What Injury Tolerance leaves of a location's weak points (B60)."""
    part = location.part
    if part == "torso" or target.tolerance == "diffuse":
        return "torso"
    if target.tolerance == "homogenous" and part in ("vitals", "groin", "neck", "face", "skull", "eye"):
        return "torso"
    if target.no_brain and part in ("skull", "eye"):
        return "face"
    return "torso" if target.no_vitals and part in ("vitals", "groin") else part


def protection(target: Fighter, location: Location, type: str) -> tuple[int, int]:
    """The DR there against a damage type, and how much of it is rigid."""
    own, all_over = location.armour, target.armour
    dr, rigid = own.dr + all_over.dr, own.rigid + all_over.rigid
    if own.against or all_over.against:
        dr += _against(own, type) + _against(all_over, type)
    if target.abilities or target.sets:
        for power in (*target.weapons, *target.abilities):
            if power.dr and not power.off:
                dr, rigid = dr + power.dr, rigid + (0 if power.flexible else power.dr)
    if type == "tox" and location.part == "skull":
        dr, rigid = dr - SKULL_DR, rigid - SKULL_DR
    if target.corroded:
        dr -= target.corroded.get(location.name, 0)
    return (dr, max(0, min(rigid, dr))) if dr > 0 else (0, 0)


def _against(armour: Armour, type: str) -> int:
    return armour.against.get(type, armour.against.get("pi", 0) if type in PIERCING else 0)


def blast_protection(target: Fighter, type: str) -> tuple[int, int]:
    """Against an explosion: the mean of the torso and the weakest place, rounded up (B400)."""
    middle = protection(target, torso(target), type)
    places = [
        protection(target, one, type) for one in body_of(target).locations if one.rolls and not missing(target, one)
    ]
    weakest = min(places, default=middle)
    return (middle[0] + weakest[0] + 1) // 2, (middle[1] + weakest[1] + 1) // 2
