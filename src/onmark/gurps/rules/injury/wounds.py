"""What injury does (B419-421): major wounds, crippling, shock and knockdown."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.body import HEAD, LIMBS, Location, Part
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, graded
from onmark.gurps.rules.character import hit_locations, luck, scores
from onmark.gurps.rules.injury import berserk, death, distraction
from onmark.gurps.rules.injury.consequences import (
    COLLAPSES,
    DROPS_SHIELD,
    DROPS_WEAPON,
    EXPLODES,
    FAILED_ROLL,
    FALLS,
    KNOCKED_DOWN,
    KNOCKED_OUT,
    MAJOR_WOUND,
    NOTHING,
    Consequences,
    inflict,
)
from onmark.gurps.rules.injury.critical_tables import ORDINARY
from onmark.gurps.rules.injury.penetration import TENTHS, Hit

_Knockdown = Literal["success", "stunned", "out", "explodes"]
_MOST_SHOCK = 4
_WORST_KNOCKDOWN = KNOCKED_OUT | FAILED_ROLL  # no further roll could add to it
_CAN_BE_CRIPPLED, _HEAD_AND_VITALS = {*LIMBS, "eye"}, {*HEAD, "vitals"}
_KNOCKDOWN_AT = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}  # on a major wound


class Wound(Struct, gc=False):
    location: Location
    part: Part  # what the location counts as, after Injury Tolerance
    injury: int  # after a limb's cap
    consequences: Consequences = NOTHING  # what follows without a roll
    crippling: bool = False
    severing: bool = False
    double_shock: bool = False
    uncapped: int = 0


def wound_of(target: Fighter, location: Location, injury: int, major: bool = False) -> Wound:
    """`major` makes it one whatever its size, as some critical hits do."""
    wound = Wound(location, hit_locations.counts_as(target, location), injury)
    if not injury:
        return wound
    if location.part in _CAN_BE_CRIPPLED:
        _cripple(target, wound)
    if wound.injury * 2 > scores.now(target).max_hp or wound.crippling or major:
        wound.consequences |= MAJOR_WOUND
    return wound


def wound_from(target: Fighter, hit: Hit) -> Wound:
    """One hit as a wound of its own."""
    wound = wound_of(target, hit.location, hit.injury + hit.blunt_trauma // TENTHS, is_always_major(hit))
    add_side_effects(target, wound, hit)
    return wound


def is_always_major(hit: Hit) -> bool:
    return hit.critical.major and hit.through


def add_side_effects(target: Fighter, wound: Wound, hit: Hit) -> None:
    if hit.critical is not ORDINARY:
        wound.consequences |= side_effects(hit)
    if doubles_shock(target, hit):
        wound.double_shock = True


def side_effects(hit: Hit) -> Consequences:
    """What a critical hit brings. Double shock also numbs a limb."""
    if hit.critical.double_shock and hit.through:
        return hit.critical.consequences | _loss_of(hit.location)
    return hit.critical.consequences


def doubles_shock(target: Fighter, hit: Hit) -> bool:
    low_blow = hit.location.part == "groin" and hit.damage.type == "cr" and scores.now(target).male
    return hit.critical.double_shock or (low_blow and hit_locations.counts_as(target, hit.location) == "groin")


def _cripple(target: Fighter, wound: Wound) -> None:
    """A limb takes no more injury than cripples it, and twice that destroys it. An eye has no such cap."""
    least = _crippling_injury(target, wound.location)
    if least is None or wound.injury < least:
        return
    wound.uncapped = wound.injury
    if wound.location.part != "eye":
        wound.injury = least
    if not (scores.now(target).supernatural_durability and scores.now(target).hp >= 0):
        wound.crippling, wound.severing = True, wound.uncapped >= 2 * least or _breaks_off(target, wound)
        wound.consequences = _loss_of(wound.location)


def _breaks_off(target: Fighter, wound: Wound) -> bool:
    return wound.location.part in LIMBS and scores.now(target).brittle


def _crippling_injury(target: Fighter, location: Location) -> int | None:
    """Over HP/2 for a limb and HP/3 for an extremity, or less where he has more than two; over HP/10 for an eye."""
    his = scores.now(target)
    if his.tolerance == "diffuse":
        return None
    hp = his.max_hp
    if location.part == "eye":
        return hp // 10 + 1
    limbs = max(2, hit_locations.body_of(target).limbs[location.part, location.holds])
    return hp // limbs + 1 if location.part in ("arm", "leg") else 2 * hp // (3 * limbs) + 1


def _loss_of(limb: Location) -> Consequences:
    """What follows from losing the use of it."""
    if limb.part in ("leg", "foot"):
        return FALLS
    if limb.part in ("arm", "hand") and limb.holds:
        return DROPS_SHIELD if "left" in limb.name else DROPS_WEAPON
    return NOTHING


def suffer(
    table: Table,
    target: Fighter,
    wounds: list[Wound],
    so_far: Consequences = NOTHING,
    weakness: bool = False,
    by: Sequence[Fighter] = (),
) -> Consequences:
    """Take all the wounds of one attack: shock, then knockdown, then death. Gives all its consequences."""
    before, consequences, lost, worst = scores.now(target).hp, so_far, 0, 0
    for wound in wounds:
        take(table, target, wound)
        if wound.consequences is not NOTHING:
            consequences |= wound.consequences
        lost, worst = lost + wound.injury, wound.injury if wound.injury > worst else worst
    if not lost and consequences is NOTHING:
        return NOTHING
    if lost:
        _record(table, target, lost, consequences, by)
    if target.berserk:
        berserk.after_injury(table, target, lost)
    for wound in wounds:
        if _WORST_KNOCKDOWN not in consequences:
            consequences |= knockdown(table, target, wound)
    death.face(table, target, before, worst, weakness)
    inflict(table, target, consequences, by)
    distraction.after_injury(table, target, worst)
    return consequences


def _record(table: Table, target: Fighter, lost: int, consequences: Consequences, by: Sequence[Fighter]) -> None:
    """For the bill, and for a simulation. Those who struck together share the harm evenly."""
    if target.bystander and target.worst_wound != "major":
        target.worst_wound = "major" if MAJOR_WOUND in consequences else "minor"
    if len(by) < 2:
        table.harmed(target, lost, by[0] if by else None)
        return
    for place, attacker in enumerate(by):
        table.harmed(target, (lost + place) // len(by), attacker)


def take(table: Table, target: Fighter, wound: Wound) -> None:
    """Its HP, its shock, and any limb that it cripples."""
    if not wound.injury:
        return
    target.hp -= wound.injury
    target.pain += wound.injury
    target.fresh_pain += wound.injury
    shock = shock_from(target, target.pain)
    if wound.double_shock:
        shock = max(2 * shock, -2 * _MOST_SHOCK)
    if shock < target.shock:
        target.shock = shock
    if table.explaining:
        _tell_wound(table, target, wound)
    if wound.crippling:
        lost = target.severed if wound.severing else target.crippled
        if wound.location.name not in lost:
            lost.append(wound.location.name)


def hp_scale(fighter: Fighter) -> int:
    """The large feel shock, and heal, in steps of a tenth of their HP."""
    return scores.now(fighter).max_hp // 10 or 1


def shock_from(fighter: Fighter, injury: int) -> int:
    if not injury or fighter.raging:
        return 0
    his = scores.now(fighter)
    if his.high_pain_threshold or his.supernatural_durability:
        return 0
    shock = -min(injury // hp_scale(fighter), _MOST_SHOCK)
    return 2 * shock if his.low_pain_threshold else shock


def knockdown_modifier(target: Fighter, wound: Wound) -> int | None:
    """A major wound calls for the roll, and so does any shock from the head or vitals. None if this one does not."""
    is_major = MAJOR_WOUND in wound.consequences
    if not (is_major or (wound.part in _HEAD_AND_VITALS and wound.injury >= hp_scale(target))):
        return None
    if target.out or scores.now(target).supernatural_durability:
        return None
    return _KNOCKDOWN_AT.get(wound.part, 0) if is_major else 0


def knockdown(table: Table, target: Fighter, wound: Wound) -> Consequences:
    modifier = knockdown_modifier(target, wound)
    if modifier is None:
        return NOTHING
    his = scores.now(target)
    modifiers = [Modifier(wound.part, modifier)]
    if his.high_pain_threshold:
        modifiers.append(Modifier("High Pain Threshold", 3))
    if his.low_pain_threshold:
        modifiers.append(Modifier("Low Pain Threshold", -4))
    needed = scores.needed(table, target, scores.attribute(target, "ht"), modifiers)
    volatile = his.explosive and MAJOR_WOUND in wound.consequences
    result = luck.check(table, target, "knockdown", needed, _judge_explosive if volatile else _judge_knockdown)
    if result == "explodes":
        return FAILED_ROLL | COLLAPSES | EXPLODES
    if result == "success":
        return NOTHING
    return FAILED_ROLL | (COLLAPSES if result == "out" else KNOCKED_DOWN)


def _judge_explosive(total: int, target: int) -> _Knockdown:
    return "explodes" if graded(total, target).grade == CRITICAL_FAILURE else _judge_knockdown(total, target)


def _judge_knockdown(total: int, target: int) -> _Knockdown:
    grade, margin = graded(total, target)
    if margin >= 0:
        return "success"
    return "out" if margin <= -5 or grade == CRITICAL_FAILURE else "stunned"


def _tell_wound(table: Table, target: Fighter, wound: Wound) -> None:
    place = wound.location.name
    if wound.uncapped > wound.injury:
        wording = "The {place} takes at most {most} of {whole}."
        table.explain("B421", wording, place=place, most=wound.injury, whole=wound.uncapped)
    table.explain(
        "B419",
        "{who} loses {injury} HP, leaving {hp}; shock {shock}{major}.",
        who=target,
        major="; a major wound" if MAJOR_WOUND in wound.consequences else "",
        injury=wound.injury,
        hp=scores.now(target).hp,
        shock=target.shock,
    )
    is_old_news = place in target.severed or (place in target.crippled and not wound.severing)
    if wound.crippling and not is_old_news:
        how = "destroyed" if wound.severing else "crippled"
        table.tell(
            "{who}'s {place} is {how}.", who=target, place=place, how="blinded" if wound.location.part == "eye" else how
        )
