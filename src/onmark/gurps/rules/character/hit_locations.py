"""Choosing a hit location, and the DR that it has against a given attack."""

from msgspec import Struct

from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model import forms
from onmark.gurps.model.body import HUMANOID, WEAK_POINTS, Body, Location, Part
from onmark.gurps.model.damage_notation import PIERCING, TYPES, Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import layers, scores

_LACKING = {"skull": "no_head", "face": "no_head", "neck": "no_neck", "eye": "no_eyes"}


class Protection(Struct, frozen=True, order=True, gc=False):
    dr: int
    rigid: int  # how much of it is not flexible

    @property
    def flexible(self) -> bool:
        return self.rigid < self.dr


NO_PROTECTION = Protection(0, 0)


def body_of(fighter: Fighter) -> Body:
    return fighter.body or HUMANOID


def torso(fighter: Fighter) -> Location:
    return body_of(fighter).torso


def location_named(fighter: Fighter, typed: str) -> Location | None:
    """None for `random`. `arm` is the first arm that he still has."""
    body = body_of(fighter)
    locations, named = body.locations, body.named
    if typed in named and typed != "random":
        return named[typed]
    wanted = fold(typed).replace("_", " ")
    if wanted == "random":
        return None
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
    """Whether Injury Tolerance has done away with it."""
    return location.part in _LACKING and bool(scores.current(fighter, _LACKING[location.part]))


def first_of(fighter: Fighter, part: Part) -> Location | None:
    return next((location for location in body_of(fighter).locations if location.part == part), None)


def pinpoint(damage: Damage) -> bool:
    """Whether it can be aimed at the eye or the vitals."""
    return damage.type == "imp" or damage.type in PIERCING or (damage.type == "burn" and damage.tight_beam)


def check_aim(table: Table, target: Fighter, location: Location, damage: Damage) -> None:
    if missing(target, location) or (target.severed and location.name in target.severed and location.count == 1):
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
    if (part := location.part) == "torso":
        return part
    his = scores.now(target)
    if his.tolerance == "diffuse" or (his.tolerance == "homogenous" and part in WEAK_POINTS):
        return "torso"
    if his.no_brain and part in ("skull", "eye"):
        return "face"
    if his.no_vitals and part in ("vitals", "groin"):
        return "torso"
    return part


def protection(target: Fighter, location: Location, type: str) -> Protection:
    """All the DR there against a damage type, or with "" against none in particular."""
    if not target.layers:
        dr, rigid = layers.plain(target, location, type)
        return Protection(dr, rigid) if dr > 0 else NO_PROTECTION
    covers = layers.covers(target, location, type, forms.of(Damage(TYPES[type])) if type in TYPES else set())
    return Protection(sum(cover.dr for cover in covers), sum(cover.rigid for cover in covers))


def exposed(target: Fighter) -> list[Location]:
    """To an area, a cone or a blast."""
    return [one for one in body_of(target).locations if one.rolls and not missing(target, one)] or [torso(target)]


def blast_protection(target: Fighter, type: str) -> Protection:
    """Against an area, a cone or a blast: the mean of the torso and the weakest place, rounded up (B400)."""
    middle = protection(target, torso(target), type)
    weakest = min(protection(target, one, type) for one in exposed(target))
    return Protection((middle.dr + weakest.dr + 1) // 2, (middle.rigid + weakest.rigid + 1) // 2)
