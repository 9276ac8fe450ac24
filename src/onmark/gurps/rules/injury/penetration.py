"""From a damage roll to injury (B378-380, B398-400): DR, wounding, blunt trauma and the push of a blow."""

from msgspec import Struct

from onmark.core.table import Table
from onmark.core.text import figure
from onmark.gurps.model.body import Location, Part
from onmark.gurps.model.damage_notation import IGNORES_DR, PIERCING, Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury.critical_tables import ORDINARY, Critical

# Wounding multipliers are kept in thirtieths, so that halves, thirds and tenths are all exact.
_ONE = 30
_WOUNDING = {"pi-": 15, "cut": 45, "pi+": 45, "imp": 60, "pi++": 60}
_TOLERATED = {
    "unliving": {"imp": 30, "pi++": 30, "pi+": 15, "pi": 10, "pi-": 6},
    "homogenous": {"imp": 15, "pi++": 15, "pi+": 10, "pi": 6, "pi-": 3},
}
_BRUISING = {"cr": 2, "cut": 1, "imp": 1, **dict.fromkeys(PIERCING, 1)}  # tenths of a HP for each point stopped
_HARDENED = (IGNORES_DR, 100, 10, 5, 3, 2, 1)


class Hit(Struct, gc=False):
    """One damage roll, after DR."""

    blow: "PendingHit"
    basic: int
    through: bool
    injury: int  # before a limb's cap; FP, for fatigue damage
    bruise: int  # blunt trauma, in tenths of a HP
    push: int  # the damage that counts toward knockback


class PendingHit(Struct, gc=False):
    """All that is known of a hit before its damage is rolled."""

    damage: Damage
    location: Location
    critical: Critical
    dr: int
    rigid: int
    wounding: int
    reduction: int
    cap: int  # for a diffuse target; 0 otherwise
    bonus: int = 0
    divided: float = 1  # by range, or by distance from an explosion

    def hit(self, rolled: int) -> Hit:
        damage, dr = self.damage, self.dr
        basic = rolled + self.bonus
        if self.divided != 1:
            basic = int(basic / self.divided)
        basic = basic * self.critical.times if basic > 0 else 0
        injury = bruise = 0
        if basic > dr:
            injury = (basic - dr) * self.wounding // _ONE // self.reduction or 1
        elif basic > self.rigid and not damage.no_blunt_trauma:
            bruise = (basic - self.rigid) * _BRUISING.get(damage.type, 0) // self.reduction
        if self.cap or damage.no_wounding:
            most = 0 if damage.no_wounding else self.cap
            injury, bruise = min(injury, most), min(bruise, 10 * most)
        pushes = damage.type == "cr" or (damage.type == "cut" and basic <= dr)
        return Hit(self, basic, basic > dr, injury, bruise, basic if pushes and not damage.no_knockback else 0)


def wounding(target: Fighter, part: Part, damage: Damage) -> int:
    type = damage.type
    if part != "torso" and type != "fat":
        if part in ("skull", "eye") and type != "tox":
            return 4 * _ONE
        if part == "vitals" and hit_locations.pinpoint(damage):
            return (2 if type == "burn" else 3) * _ONE
        if (part, type) in (("face", "cor"), ("neck", "cor"), ("neck", "cr"), ("neck", "cut")):
            return 60 if type == "cut" else 45
    usual = _WOUNDING.get(type, _ONE)
    if part in ("arm", "leg", "hand", "foot") and type != "cut":
        usual = min(usual, _ONE)
    return min(usual, _TOLERATED[target.tolerance].get(type, usual)) if target.tolerance in _TOLERATED else usual


def pierced(dr: int, divisor: float, hardened: int) -> int:
    """DR after an armour divisor."""
    if divisor < 1:
        return int(dr / divisor + 1e-9) or 1
    for _ in range(hardened):
        divisor = next((step for step in _HARDENED if step < divisor), 1)
    return 0 if divisor == IGNORES_DR else int(dr / divisor + 1e-9)


def blow_on(
    target: Fighter,
    location: Location,
    damage: Damage,
    critical: Critical = ORDINARY,
    spread: bool = False,
    yards: float = 0,
) -> PendingHit:
    """`spread` is for an area, cone or explosion, and `yards` for one who is that far from an explosion's centre."""
    if yards:
        dr, rigid = hit_locations.blast_protection(target, damage.type)
    else:
        dr, rigid = hit_locations.protection(target, location, damage.type)
        if damage.divisor != 1:
            flexible, dr = rigid < dr, pierced(dr, damage.divisor, target.hardened)
            rigid = (pierced(rigid, damage.divisor, target.hardened) if rigid else 0) if flexible else dr
    if critical.dr != "whole":
        dr, rigid = (0 if critical.dr == "none" else (one + ("up" in critical.dr)) // 2 for one in (dr, rigid))
    cap = 0
    if target.tolerance == "diffuse" and not spread and damage.type != "fat":
        cap = 1 if damage.type == "imp" or damage.type in PIERCING else 2
    multiplier = wounding(target, hit_locations.counts_as(target, location), damage)
    reduction = 1 if damage.type == "fat" else target.damage_reduction
    return PendingHit(damage, location, critical, dr, rigid, multiplier, reduction, cap, 0, 3 * yards if yards else 1)


def rolled_on(table: Table, target: Fighter, blow: PendingHit, roller: Fighter) -> Hit:
    rolled = table.roll(roller, "damage", blow.damage.dice)
    hit = blow.hit(rolled)
    if table.explaining:
        explain(table, target, hit, rolled)
    return hit


def explain(table: Table, target: Fighter, hit: Hit, rolled: int) -> None:
    blow = hit.blow
    basic = f"{rolled}" + (f" {blow.bonus:+}" if blow.bonus else "")
    basic += (f" / {figure(blow.divided)}" if blow.divided != 1 else "") + (
        f" x {blow.critical.times}" * (blow.critical.times > 1)
    )
    basic += f" = {hit.basic}" if hit.basic != rolled else ""
    divisor = f" (after divisor {figure(blow.damage.divisor)})" if blow.damage.divisor not in (1, IGNORES_DR) else ""
    facts = {"basic": basic, "type": blow.damage.type, "dr": f"{blow.dr}{divisor}", "place": blow.location.name}
    if hit.through:
        limits = f" / {blow.reduction} Damage Reduction" * (blow.reduction > 1) + f", at most {blow.cap}" * bool(
            blow.cap
        )
        table.explain(
            "B379",
            "{basic} {type} to {who}'s {place}, less DR {dr}, is {past}; x {multiplier}{limits} is {injury}.",
            who=target,
            past=hit.basic - blow.dr,
            multiplier=0 if blow.damage.no_wounding else blow.wounding / _ONE,
            limits=limits,
            injury=hit.injury,
            **facts,
        )
    elif hit.bruise:
        wording = "{basic} {type} to {who}'s {place} is stopped by flexible DR {dr}: {bruise} of blunt trauma."
        table.explain("B379", wording, who=target, bruise=hit.bruise / 10, **facts)
    else:
        table.explain("B379", "{basic} {type} to {who}'s {place} is stopped by DR {dr}.", who=target, **facts)
