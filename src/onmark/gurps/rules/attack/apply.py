"""The end of an attack, once every roll to hit, defend and damage is in: knockback, then the wounds."""

from msgspec import Struct

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Effect, Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import afflictions
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.injury import critical_tables, fatigue, knockback, penetration, wounds
from onmark.gurps.rules.injury.consequences import FALLS, MAJOR, SHAKEN, Toll
from onmark.gurps.rules.injury.penetration import Hit, PendingHit
from onmark.gurps.rules.injury.wounds import Wound
from onmark.language.tokens import quote


class RuledResults(Struct, frozen=True):
    """Results that the referee has fixed."""

    injury: int | None = None
    knockback: int | None = None


BY_THE_RULES = RuledResults()


class Outcome(Struct, gc=False):
    """What an attack has come to, ready to be suffered."""

    wounds: list[Wound] = []
    shoves: list[int] = []  # yards
    fatigue: int = 0
    toll: Toll = 0
    willing: bool = False  # he is being launched, and makes no roll to keep his feet


def wound_from(target: Fighter, hit: Hit) -> Wound:
    """One hit as a wound of its own."""
    blow = hit.blow
    critical = blow.critical
    wound = wounds.wound_of(target, blow.location, hit.injury + hit.bruise // 10, critical.major and hit.through)
    if critical.words:
        wound.toll |= side_effects(hit)
    if critical.words or target.male:
        wound.double_shock = doubles_shock(target, hit)
    return wound


def doubles_shock(target: Fighter, hit: Hit) -> bool:
    blow = hit.blow
    low = target.male and blow.damage.type == "cr" and hit_locations.counts_as(target, blow.location) == "groin"
    return low or blow.critical.double_shock


def side_effects(hit: Hit) -> Toll:
    """Of a critical hit. Double shock also numbs a limb."""
    critical = hit.blow.critical
    return critical.toll | (wounds.disabled(hit.blow.location) if critical.double_shock and hit.through else 0)


def separately(table: Table, target: Fighter, landed: LandedAttack, harm: Outcome) -> None:
    """Add an attacker's hits, each as a wound of its own, with its own knockback and blunt trauma."""
    first, tiring = len(harm.wounds), harm.fatigue
    for hit in landed.hits:
        if hit.blow.damage.type == "fat":
            harm.fatigue += hit.injury
            continue
        harm.wounds.append(wound_from(target, hit))
        if hit.push and (yards := knockback.yards_from(target, hit)):
            harm.shoves.append(yards)
            double = ", doubled" if hit.blow.damage.double_knockback else ""
            facts = {"push": hit.push, "each": knockback.points_a_yard(target), "yards": yards}
            table.explain(
                "B378", "Knockback: {push} damage at {each} a yard{double} is {yards:yard}.", double=double, **facts
            )
    if table.explaining:
        tell_hit(table, landed, sum(wound.injury for wound in harm.wounds[first:]), harm.fatigue - tiring)


def tell_hit(table: Table, landed: LandedAttack, lost: int | None, tired: int) -> None:
    """`lost` is None where the injury is told later, as part of one wound."""
    strike = landed.strike
    places = list(dict.fromkeys(hit.blow.location.name for hit in landed.hits[:: len(landed.hits) // strike.hits or 1]))
    wording = "{who} hits {target}"
    if places and places != [hit_locations.torso(strike.target).name]:
        wording += " in the {places}"
    wording += " {times} times" * (strike.hits > 1) + " with the {weapon}" * (
        strike.weapon is not next(iter(strike.attacker.weapons), None)
    )
    wording += " (critical)" * strike.critical
    if lost or tired:
        wording += (
            "[ for {lost} and {tired} FP]" if lost and tired else "[ for {lost}]" if lost else "[ for {tired} FP]"
        )
    elif lost == 0 and landed.hits and not landed.failed_by:
        wording += ", but does no harm"
    wording += ". {target} resists." if landed.resisted else "."
    facts = {"places": " and ".join(places), "times": str(strike.hits), "weapon": strike.weapon.name}
    table.tell(wording, who=strike.attacker, target=strike.target, lost=lost or 0, tired=tired, **facts)


def slip(state: State, table: Table, target: Fighter, slips: Botches) -> tuple[Toll, PendingHit | None]:
    """What botched defences cost, and the blow that he deals himself, if any."""
    toll = FALLS if slips.falls else 0
    if slips.shield:
        gear.lose(target, gear.weapon_named(target, slips.shield), "unready")
        table.tell("{who}'s {shield} is knocked aside.", who=target, shield=slips.shield)
    if not (slips.weapon and state.options.critical_tables):
        return toll, None
    more, blow = _fumble(table, target, gear.weapon_named(target, slips.weapon))
    return toll | more, blow


def _fumble(table: Table, fighter: Fighter, weapon: Weapon) -> tuple[Toll, PendingHit | None]:
    toll, halves = critical_tables.critical_miss(table, fighter, weapon)
    if not halves or weapon.damage is None:
        return toll, None
    leg = next(
        (one for one in hit_locations.body_of(fighter).locations if one.part == "leg"), hit_locations.torso(fighter)
    )
    blow = penetration.blow_on(fighter, leg, weapon.damage)
    blow.divided = 2 / halves
    return toll, blow


def _own_goal(table: Table, fighter: Fighter, blow: PendingHit) -> Wound:
    wound = wound_from(fighter, penetration.rolled_on(table, fighter, blow, fighter))
    wording = "{who} takes a self-inflicted wound to the {place}[, for {lost}]."
    table.tell(wording, who=fighter, place=blow.location.name, lost=wound.injury)
    return wound


def fumble(state: State, table: Table, strike: Attack) -> None:
    """After the attacker's critical failure, or the defender's critical success."""
    attacker, weapon = strike.attacker, strike.weapon
    if weapon.set and not strike.stopped_by:
        table.warn(
            "A critical failure can disable {member}, and its whole set. If you rule so: disable {name} {member}",
            member=quote(weapon.setting),
            name=quote(attacker.name),
        )
    if state.options.critical_tables and not attacker.out:
        toll, blow = _fumble(table, attacker, weapon)
        wounds.suffer(table, attacker, [_own_goal(table, attacker, blow)] if blow else [], toll)


def conclude(
    state: State,
    table: Table,
    target: Fighter,
    landed: list[LandedAttack],
    harm: Outcome,
    slips: Botches,
    ruled: RuledResults = BY_THE_RULES,
) -> int:
    """Apply it all, add it to the line's results, and give the yards of knockback."""
    toll, before = harm.toll, target.hp
    if ruled is not BY_THE_RULES:
        _overrule(table, target, harm, ruled)
    if slips.falls or slips.weapon or slips.shield:
        more, blow = slip(state, table, target, slips)
        toll |= more
        harm.wounds += [_own_goal(table, target, blow)] if blow else []
    yards = sum(harm.shoves)
    if yards and not harm.willing:
        toll = shove(table, target, harm, toll)
    if harm.fatigue:
        table.tally("fatigue", harm.fatigue if target.max_fp else 0)
        harm.wounds.append(fatigue.drain(table, target, harm.fatigue))
    weakness = False
    for one in landed:
        toll, weakness = toll | one.toll, weakness or one.strike.weakness
        _linger(state, table, target, one)
    toll = wounds.suffer(table, target, harm.wounds, toll, weakness)
    result = table.result
    result["injury"] = result.get("injury", 0) + before - target.hp
    result["knockback"] = result.get("knockback", 0) + yards
    result["hit"] = bool(landed) or result.get("hit", False)
    result["major_wound"] = bool(toll & MAJOR) or result.get("major_wound", False)
    result["stunned"] = bool(toll & SHAKEN) or result.get("stunned", False)
    return yards


def shove(table: Table, target: Fighter, harm: Outcome, toll: Toll) -> Toll:
    """The toll, with a fall added if any of the knockback floors him."""
    if table.explaining:
        table.tell("{who} is knocked back {yards}.", who=target, yards=counted(sum(harm.shoves), "yard"))
    for yards in harm.shoves:
        toll |= 0 if toll & FALLS else knockback.footing(table, target, yards)
    return toll


def _linger(state: State, table: Table, target: Fighter, landed: LandedAttack) -> None:
    """What stays with the target, other than wounds."""
    if landed.failed_by:
        afflictions.afflict(table, landed.strike, landed.failed_by)
    for strength in landed.bindings:
        afflictions.bind(table, target, strength)
    for hit in landed.hits:
        blow = hit.blow
        if blow.damage.type == "cor" and (
            lost := min(hit.basic // 5, hit_locations.protection(target, blow.location, "cor")[0])
        ):
            target.corroded[blow.location.name] = target.corroded.get(blow.location.name, 0) + lost
            table.explain("B61", "Corrosion eats {lost} DR from the {place}.", lost=lost, place=blow.location.name)
        if blow.critical.words:
            _mark(state, table, target, hit)


def _mark(state: State, table: Table, target: Fighter, hit: Hit) -> None:
    critical, location = hit.blow.critical, hit.blow.location
    if critical.loses_turn and not target.lost_turns:
        target.lost_turns, target.lost_to = 1 + (state.up == target.name), "a blow"
        table.tell("{who} reels, and will lose a turn.", who=target)
    if critical.lasting and hit.through:
        name = "deafened" if hit.blow.damage.type == "cr" else "scarred"
        target.effects.append(Effect(name))
        table.tell("{who} is {name}.", who=target, name=name)
    if critical.double_shock and hit.through and location.part in ("arm", "leg", "hand", "foot"):
        target.effects.append(Effect(f"numb {location.name}", max(2, 16 - target.ht)))


def _overrule(table: Table, target: Fighter, harm: Outcome, ruled: RuledResults) -> None:
    if ruled.injury is not None:
        was = sum(wound.injury for wound in harm.wounds)
        wound = wounds.wound_of(
            target, harm.wounds[0].location if harm.wounds else hit_locations.torso(target), ruled.injury
        )
        wound.injury, harm.wounds = ruled.injury, [wound]
        table.confide("The referee makes the injury {now} (by the rules, {was}).", now=ruled.injury, was=was)
    if ruled.knockback is not None:
        table.confide(
            "The referee makes the knockback {now} (by the rules, {was}).", now=ruled.knockback, was=sum(harm.shoves)
        )
        harm.shoves = [ruled.knockback] if ruled.knockback else []


def hurt_alone(table: Table, fighter: Fighter, hit: Hit, toll: Toll = 0, weakness: bool = False) -> None:
    """A hit that nobody's attack roll delivered, such as a collision or a fall."""
    wound = fatigue.drain(table, fighter, hit.injury) if hit.blow.damage.type == "fat" else wound_from(fighter, hit)
    table.tell("{who} is hurt[ for {lost}]." if wound.injury else "{who} loses no HP.", who=fighter, lost=wound.injury)
    wounds.suffer(table, fighter, [wound], toll, weakness)
