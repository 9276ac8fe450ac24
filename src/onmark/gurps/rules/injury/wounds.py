"""What injury does (B419-423): shock, major wounds, crippling, knockdown, consciousness and death."""

from msgspec import Struct

from onmark.core.table import Table
from onmark.gurps.model.body import Location, Part
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import BLUNDER, graded, succeeds
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import consequences as tolls
from onmark.gurps.rules.injury.consequences import (
    COLLAPSES,
    DROPS,
    DROPS_SHIELD,
    DROPS_WEAPON,
    FALLS,
    MAJOR,
    OUT,
    SHAKEN,
    STUNNED,
    Toll,
)

_TENDER = {"skull": -10, "eye": -10, "face": -5, "vitals": -5, "groin": -5}  # on a major wound


class Wound(Struct, gc=False):
    location: Location
    part: Part
    injury: int  # after a limb's cap
    toll: Toll = 0  # what follows without a roll
    crippling: bool = False
    severing: bool = False
    double_shock: bool = False
    uncapped: int = 0


def wound_of(target: Fighter, location: Location, injury: int, major: bool = False) -> Wound:
    """`major` makes it one whatever its size, as some critical hits do."""
    wound = Wound(location, "torso" if location.part == "torso" else hit_locations.counts_as(target, location), injury)
    if injury and location.part != "torso" and target.tolerance != "diffuse":
        _maim(target, wound)
    if wound.injury * 2 > target.max_hp or wound.crippling or (major and injury):
        wound.toll |= MAJOR
    return wound


def _maim(target: Fighter, wound: Wound) -> None:
    location, part = wound.location, wound.location.part
    if part == "eye":
        least = target.max_hp // 10 + 1
    elif part in ("arm", "leg", "hand", "foot"):
        kin = [
            one.count
            for one in hit_locations.body_of(target).locations
            if (one.part, one.holds) == (part, location.holds)
        ]
        limbs = max(2, sum(kin))
        least = (target.max_hp // limbs if part in ("arm", "leg") else 2 * target.max_hp // (3 * limbs)) + 1
    else:
        return
    if wound.injury < least:
        return
    wound.uncapped = wound.injury
    if part != "eye":
        wound.injury = least
    if not (target.supernatural_durability and target.hp >= 0):
        wound.crippling, wound.severing = True, wound.uncapped >= 2 * least
        wound.toll = disabled(location)


def disabled(location: Location) -> Toll:
    """What follows from losing the use of a limb."""
    if location.part in ("leg", "foot"):
        return FALLS
    if location.part in ("arm", "hand") and location.holds:
        return DROPS_SHIELD if "left" in location.name else DROPS_WEAPON
    return 0


def shock_from(fighter: Fighter, injury: int) -> int:
    if fighter.high_pain_threshold or fighter.supernatural_durability:
        return 0
    shock = injury // (fighter.max_hp // 10 or 1)
    return (shock if shock < 4 else 4) * (-2 if fighter.low_pain_threshold else -1)


def _band(total: int, target: int) -> str:
    result, margin = graded(total, target)
    return "success" if margin >= 0 else "out" if margin <= -5 or result == BLUNDER else "stunned"


def knockdown_modifier(target: Fighter, wound: Wound) -> int | None:
    """None if the wound calls for no roll."""
    if target.supernatural_durability or target.unconscious or target.dead:
        return None
    if wound.toll & MAJOR:
        return _TENDER.get(wound.part, 0)
    shocking = wound.injury >= (target.max_hp // 10 or 1)
    return 0 if shocking and wound.part in ("skull", "face", "eye", "vitals") else None


def knockdown(table: Table, target: Fighter, modifier: int, place: str = "") -> Toll:
    score = table.score("HT", target.ht)
    if modifier or target.high_pain_threshold or target.low_pain_threshold:
        score += table.mod(place, modifier) + table.mod("High Pain Threshold", 3 * target.high_pain_threshold)
        score += table.mod("Low Pain Threshold", -4 * target.low_pain_threshold)
    result = table.check(target, "knockdown", score, _band)
    return 0 if result == "success" else SHAKEN | (COLLAPSES if result == "out" else FALLS | DROPS | STUNNED)


def suffer(table: Table, target: Fighter, wounds: list[Wound], toll: Toll = 0, weakness: bool = False) -> Toll:
    """Take all the wounds of one attack: shock, then knockdown, then death. `toll` is what it has cost already."""
    before, worst, tender = target.hp, 0, False
    for wound in wounds:
        if wound.injury:
            _hurt(table, target, wound)
            worst = wound.injury if wound.injury > worst else worst
        toll, tender = toll | wound.toll, tender or wound.part != "torso"
    if tender or toll & MAJOR:
        for wound in wounds:
            if (~toll & (OUT | SHAKEN)) and (modifier := knockdown_modifier(target, wound)) is not None:
                toll |= knockdown(table, target, modifier, wound.part)
    mortal = (target.hp <= -target.max_hp or target.supernatural_durability) and worst and not target.dead
    if mortal and (found := fate(table, target, before, target.hp, worst, weakness)) != "lives":
        _succumb(table, target, found)
    if toll & tolls.EFFECTS:
        tolls.exact(table, target, toll)
    if worst and (target.aim or target.concentrating):
        _keep_focus(table, target)
    return toll


def _hurt(table: Table, target: Fighter, wound: Wound) -> None:
    target.hp -= wound.injury
    target.pain += wound.injury
    target.fresh_pain += wound.injury
    shock = shock_from(target, target.pain)
    shock = max(-8, 2 * shock) if wound.double_shock else shock
    if shock < target.shock:
        target.shock = shock
    if wound.crippling or table.explaining:
        _record(table, target, wound)


def _record(table: Table, target: Fighter, wound: Wound) -> None:
    name = wound.location.name
    if wound.crippling:
        kept = target.severed if wound.severing else target.crippled
        if name not in kept:
            kept.append(name)
    if wound.uncapped > wound.injury:
        table.explain(
            "B421", "The {place} takes at most {most} of {whole}.", place=name, most=wound.injury, whole=wound.uncapped
        )
    facts = {"injury": wound.injury, "hp": target.hp, "shock": target.shock}
    major = "; a major wound" if wound.toll & MAJOR else ""
    table.explain(
        "B419", "{who} loses {injury} HP, leaving {hp}; shock {shock}{major}.", who=target, major=major, **facts
    )
    if wound.crippling:
        how = "blinded" if wound.location.part == "eye" else "destroyed" if wound.severing else "crippled"
        table.tell("{who}'s {place} is {how}.", who=target, place=name, how=how)


def _survival(total: int, target: int) -> str:
    result, margin = graded(total, target)
    return "lives" if margin >= 0 else "dying" if margin >= -2 and result != BLUNDER else "dead"


def fate(table: Table, target: Fighter, before: int, after: int, worst: int, weakness: bool = False) -> str:
    """ "lives", "dying" or "dead", for one whose HP have gone from `before` to `after`."""
    most = target.max_hp
    lines = range(max(1, -before // most + 1), min(4, -after // most) + 1)  # the multiples of -HP that he has reached
    if target.supernatural_durability:
        if worst >= 10 * most:
            table.explain("B89", "A single wound of 10 x HP or more destroys even Supernatural Durability.")
            return "dead"
        if not weakness:
            return "lives"
        lines = lines or range(max(1, lines.stop - 1), lines.stop)
    least = 10 if target.unkillable else 1 if target.unnatural else 5
    if after <= -least * most:
        table.explain("B419", "At -{times} x HP, death is certain.", times=least)
        return "dead"
    found = "lives"
    for times in [] if target.unkillable else lines:
        if table.explaining:
            table.explain("B419", "At -{times} x HP, {who} must roll or die.", times=times, who=target)
        score = table.score("HT", target.ht)
        if target.hard_to_kill or target.fit:
            score += table.mod("Hard to Kill", target.hard_to_kill) + table.mod("Fit", target.fit)
        result = table.check(target, "death", score, _survival)
        if result == "dead" or (result == "dying" and (found == "dying" or target.dying)):
            return "dead"
        found = "dying" if result == "dying" else found
    return found


def _succumb(table: Table, target: Fighter, found: str) -> None:
    target.dead, target.dying, target.unconscious = found == "dead", found == "dying", found == "dying"
    tolls.exact(table, target, COLLAPSES)
    if table.explaining:
        destroyed = ", and the body destroyed" if target.hp <= -10 * target.max_hp else ""
        table.tell("{who} is dead" + destroyed + "." if target.dead else "{who} is mortally wounded.", who=target)


def stays_conscious(table: Table, fighter: Fighter) -> bool:
    if fighter.supernatural_durability:
        return True
    score = table.score("HT", fighter.ht) + table.mod("multiples of HP below 0", -(-fighter.hp // fighter.max_hp))
    if fighter.hard_to_subdue or fighter.fit:
        score += table.mod("Hard to Subdue", fighter.hard_to_subdue) + table.mod("Fit", fighter.fit)
    if table.check(fighter, "conscious", score, succeeds):
        return True
    fighter.unconscious = True
    tolls.exact(table, fighter, COLLAPSES)
    table.tell("{who} passes out.", who=fighter)
    return False


def _keep_focus(table: Table, fighter: Fighter) -> None:
    if fighter.aim and not table.check(fighter, "will", table.score("Will", fighter.will), succeeds):
        fighter.aim = None
        table.tell("{who}'s aim is spoiled.", who=fighter)
    if fighter.concentrating:
        keep_concentrating(table, fighter)


def keep_concentrating(table: Table, fighter: Fighter) -> None:
    score = table.score("Will", fighter.will) + table.mod("distracted", -3)
    if not table.check(fighter, "will", score, succeeds):
        fighter.concentrating = fighter.signalled = 0
        table.tell("{who}'s concentration is broken.", who=fighter)
