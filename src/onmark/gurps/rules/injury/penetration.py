"""From a damage roll to injury (B378-380, B398-400): DR, wounding, blunt trauma and the push of a hit."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from msgspec import Struct

from onmark.core.table import Table
from onmark.core.text import figure
from onmark.gurps.model import forms
from onmark.gurps.model.body import LIMBS, Location, Part, Tolerance
from onmark.gurps.model.damage_notation import IGNORES_DR, PIERCING, Damage, DamageType
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations, layers, scores
from onmark.gurps.rules.character.hit_locations import NO_PROTECTION, Protection
from onmark.gurps.rules.character.layers import Cover
from onmark.gurps.rules.injury import ablation, susceptibility
from onmark.gurps.rules.injury.armour_divisors import after_critical, after_divisor, after_hardened, of_layers
from onmark.gurps.rules.injury.critical_tables import ORDINARY, Critical

TENTHS = 10  # to the HP. Blunt trauma is kept in these, since a Wound attack adds it up before rounding.

_ONE, _ONE_AND_A_HALF, _TWO = Fraction(1), Fraction(3, 2), Fraction(2)
_WOUNDING = {"pi-": Fraction(1, 2), "cut": _ONE_AND_A_HALF, "pi+": _ONE_AND_A_HALF, "imp": _TWO, "pi++": _TWO}
_WOUNDING_AT = {
    "face": {"cor": _ONE_AND_A_HALF},
    "neck": {"cr": _ONE_AND_A_HALF, "cor": _ONE_AND_A_HALF, "cut": _TWO},
}
_DIVIDED_BY_TOLERANCE = {
    "unliving": {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5},
    "homogenous": {"imp": 2, "pi++": 2, "pi+": 3, "pi": 5, "pi-": 10},
}
_BLUNT_TRAUMA = {"cr": 2, "cut": 1, "imp": 1, **dict.fromkeys(PIERCING, 1)}  # tenths for each point that is stopped


class Hit(Struct, gc=False):
    """One damage roll that has landed, after DR."""

    damage: Damage
    location: Location
    critical: Critical
    basic: int  # the damage before DR
    through: bool  # some of it got past DR
    injury: int  # before a limb's cap; FP, for fatigue damage
    blunt_trauma: int  # in tenths of a HP
    push: int  # the damage that counts toward knockback
    worn: ablation.Worn = ()
    scratches: bool = False  # it was stopped, but only by Tough Skin


class PendingHit(Struct, gc=False):
    """All that is known of a hit before its damage is rolled."""

    damage: Damage
    location: Location
    critical: Critical
    protection: Protection
    wounding: Fraction
    reduction: int  # Damage Reduction
    divisor: float = 1  # the armour divisor that was applied, after Hardened
    covers: tuple[Cover, ...] = ()  # for a target whose DR is more than one number
    most_injury: int | None = None  # for a diffuse target
    bonus: int = 0
    divided: float = 1  # by range, or by distance from an explosion
    vulnerability: int = 1
    immunity: str = ""

    def hit(self, rolled: int) -> Hit:
        damage, dr, rigid = self.damage, self.protection.dr, self.protection.rigid
        basic = rolled + self.bonus if self.divided == 1 else int((rolled + self.bonus) / self.divided)
        basic = basic * self.critical.times if basic > 0 else 0
        through, injury, blunt_trauma = basic > dr, 0, 0
        if through:
            times, divided_by = self.wounding.as_integer_ratio()
            injury = (basic - dr) * self.vulnerability * times // divided_by // self.reduction or 1
        elif basic > rigid and not damage.no_blunt_trauma:
            blunt_trauma = (basic - rigid) * _BLUNT_TRAUMA.get(damage.type, 0) // self.reduction
        most = 0 if damage.no_wounding else self.most_injury
        if most is not None:
            injury, blunt_trauma = min(injury, most), min(blunt_trauma, most * TENTHS)
        pushes = damage.type == "cr" or (damage.type == "cut" and not through)
        push = basic if pushes and not damage.no_knockback else 0
        hit = Hit(damage, self.location, self.critical, basic, through, injury, blunt_trauma, push)
        if self.covers:
            hit.worn = ablation.worn_by(self.covers, self.divisor_met, basic, dr)
            hit.scratches = not through and basic > 0 and basic > dr - self._stopped_by_skin()
        return hit

    def _stopped_by_skin(self) -> int:
        return sum(ablation.stops(cover, cover.skin, self.divisor_met) for cover in self.covers)

    @property
    def divisor_met(self) -> float:
        """Before any Hardened. Only one who is struck squarely meets an explosion's divisor."""
        return 1 if self.damage.explosive and self.divided != 1 else self.damage.divisor

    def after(self, earlier: Sequence[Hit]) -> None:
        """The earlier hits of a burst have worn some DR away."""
        if not (self.covers and any(hit.worn for hit in earlier)):
            return
        before, divisor = self.covers, self.divisor_met
        self.covers = tuple(ablation.less(cover, [hit.worn for hit in earlier]) for cover in before)
        was, now = (sum(ablation.stops(one, one.dr, divisor) for one in covers) for covers in (before, self.covers))
        dr = max(0, self.protection.dr - was + now)
        self.protection = Protection(dr, min(dr, self.protection.rigid))


def pending_on(
    target: Fighter,
    location: Location,
    damage: Damage,
    critical: Critical = ORDINARY,
    area: bool = False,
    from_centre: float = 0,
) -> PendingHit:
    """`area` is for an area or a cone, and `from_centre` for one who is so many yards from an explosion."""
    blast, divisor = area or from_centre > 0, 1 if from_centre else damage.divisor
    his = scores.now(target)
    covers: tuple[Cover, ...] = ()
    if layers.has_any(target):
        places = _places_struck(target, location, damage, blast)
        protection, covers = of_layers(places, divisor), tuple(places[0])
        if divisor > 1:
            divisor = after_hardened(divisor, min((cover.hardened for cover in covers if cover.dr), default=0))
    else:
        if blast:
            protection = hit_locations.blast_protection(target, damage.type)
        else:
            protection = hit_locations.protection(target, location, damage.type)
        if divisor != 1:
            divisor = after_hardened(divisor, his.hardened)
            protection = after_divisor(protection, divisor)
    if damage.tags and forms.INHALED in damage.tags:
        protection = NO_PROTECTION
    if critical is not ORDINARY:
        protection = after_critical(protection, critical)
    multiplier = wounding(target, hit_locations.counts_as(target, location), damage)
    reduction = 1 if damage.type == "fat" else his.damage_reduction
    pending = PendingHit(damage, location, critical, protection, multiplier, reduction, divisor, covers)
    if from_centre:
        pending.divided = 3 * from_centre
    if his.tolerance == "diffuse" and not (area or damage.explosive) and damage.type != "fat":
        pending.most_injury = 1 if damage.type == "imp" or damage.type in PIERCING else 2
    if target.vulnerable or target.immune or damage.tags:
        harm = forms.of(damage)
        pending.vulnerability = susceptibility.vulnerability(target, harm)
        pending.immunity = susceptibility.immune_to(target, harm)
        pending.most_injury = 0 if pending.immunity else pending.most_injury
    return pending


def _places_struck(target: Fighter, location: Location, damage: Damage, blast: bool) -> list[list[Cover]]:
    """A blast meets the mean of the torso and the weakest place (B400)."""
    harm = forms.of(damage)
    if not blast:
        return [layers.covers(target, location, damage.type, harm)]
    places = (hit_locations.torso(target), *hit_locations.exposed(target))
    torso, *exposed = (layers.covers(target, place, damage.type, harm) for place in places)
    return [torso, min(exposed, key=lambda covers: sum(cover.dr for cover in covers))]


def wounding(target: Fighter, part: Part, damage: Damage) -> Fraction:
    """The wounding multiplier."""
    reaches_vitals = part == "vitals" and hit_locations.pinpoint(damage)
    return _wounding(part, damage.type, reaches_vitals, scores.now(target).tolerance)


@cache
def _wounding(part: Part, type: DamageType, reaches_vitals: bool, tolerance: Tolerance) -> Fraction:
    if part in ("skull", "eye") and type not in ("tox", "fat"):
        return Fraction(4)
    if reaches_vitals:
        return Fraction(2 if type == "burn" else 3)
    if type in _WOUNDING_AT.get(part, ()):
        return _WOUNDING_AT[part][type]
    usual = _WOUNDING.get(type, _ONE)
    if part in LIMBS and type != "cut":
        usual = min(usual, _ONE)
    divisors = _DIVIDED_BY_TOLERANCE.get(tolerance, {})
    return min(usual, Fraction(1, divisors[type])) if type in divisors else usual


def roll(table: Table, target: Fighter, pending: PendingHit, roller: Fighter) -> Hit:
    """For damage that comes of no attack roll."""
    return take(table, target, pending, table.roll(roller, "damage", pending.damage.dice))


def take(table: Table, target: Fighter, pending: PendingHit, rolled: int) -> Hit:
    """The hit that a damage roll makes, with its arithmetic explained."""
    hit = pending.hit(rolled)
    if table.explaining:
        _explain(table, target, pending, rolled, hit)
    return hit


def _explain(table: Table, target: Fighter, pending: PendingHit, rolled: int, hit: Hit) -> None:
    damage, dr = pending.damage, str(pending.protection.dr)
    if pending.immunity:
        table.explain("B80", "{who} takes no harm from it: {trait}.", who=target, trait=pending.immunity)
        return
    if pending.protection.dr and any(cover.dr and cover.place != layers.PLAIN for cover in pending.covers):
        dr += f" ({_layer_by_layer(target, pending)})"
    elif pending.divisor not in (1, IGNORES_DR):
        hardened = "" if pending.divisor == damage.divisor else ", with Hardened"
        dr += f" (after divisor {figure(pending.divisor)}{hardened})"
    elif pending.divisor != damage.divisor:
        dr += " (no divisor is left)"
    facts = {"basic": _basic_damage(pending, rolled, hit), "type": damage.type, "dr": dr, "place": hit.location.name}
    struck = "{basic} {type} to {who}" + ("'s {place}" if type(target) is Fighter else "")  # an object has no torso
    if hit.through:
        limits = f" x {pending.vulnerability} Vulnerability" if pending.vulnerability > 1 else ""
        limits += f" / {pending.reduction} Damage Reduction" if pending.reduction > 1 else ""
        if pending.most_injury:
            limits += f", at most {pending.most_injury}"
        table.explain(
            "B379",
            struck + ", less DR {dr}, is {past}; x {multiplier}{limits} is {injury}.",
            who=target,
            past=hit.basic - pending.protection.dr,
            multiplier=0 if damage.no_wounding else float(pending.wounding),
            limits=limits,
            injury=hit.injury,
            **facts,
        )
    elif hit.blunt_trauma:
        wording = struck + " is stopped by flexible DR {dr}: {bruise} of blunt trauma."
        table.explain("B379", wording, who=target, bruise=hit.blunt_trauma / TENTHS, **facts)
    elif hit.basic or not damage.no_wounding:  # a mere touch has nothing to stop
        table.explain("B379", struck + " is stopped by DR {dr}.", who=target, **facts)


def _layer_by_layer(target: Fighter, pending: PendingHit) -> str:
    parts = []
    for cover in (one for one in pending.covers if one.dr):
        name = "other DR" if cover.place == layers.PLAIN else target.layers[cover.place].name
        divisor = after_hardened(pending.divisor_met, cover.hardened)
        after = "" if divisor == 1 else " ignored" if divisor == IGNORES_DR else f" / {figure(divisor)}"
        hardened = "" if divisor == pending.divisor_met else ", with Hardened"
        parts.append(f"{name} {cover.dr}{after}{hardened}")
    return " + ".join(parts)


def _basic_damage(pending: PendingHit, rolled: int, hit: Hit) -> str:
    working = str(rolled)
    if pending.bonus:
        working += f" {pending.bonus:+}"
    if pending.divided != 1:
        working += f" / {figure(pending.divided)}"
    if pending.critical.times > 1:
        working += f" x {pending.critical.times}"
    return f"{working} = {hit.basic}" if hit.basic != rolled else working
