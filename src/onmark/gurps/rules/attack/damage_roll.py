"""What the hits that were not defended deliver: damage, follow-ups, afflictions and bindings. No fighter is changed."""

from typing import NamedTuple

from msgspec import Struct

from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import afflictions
from onmark.gurps.rules.character import hit_locations, luck, scores
from onmark.gurps.rules.character.hit_locations import NO_PROTECTION, Protection
from onmark.gurps.rules.injury import critical_tables, penetration
from onmark.gurps.rules.injury.consequences import NOTHING, Consequences
from onmark.gurps.rules.injury.critical_tables import ORDINARY, Critical
from onmark.gurps.rules.injury.penetration import Hit, PendingHit
from onmark.gurps.rules.on_map import cover


class LandedAttack(Struct, gc=False):
    """All that one attack delivered. Nothing in it has been applied yet."""

    attack: Attack
    hits: list[Hit] = []
    consequences: Consequences = NOTHING  # of an affliction
    failed_by: int = 0  # the target's roll against an affliction
    affliction: Damage | None = None  # the one that he failed against
    resisted: bool = False
    bindings: list[int] = []  # the ST of each


class Rider(NamedTuple):
    """What else each hit delivers."""

    damage: Damage
    follows: bool  # a follow-up, which goes where the hit went; or else a linked attack, which meets DR by itself


def land(state: State, table: Table, attack: Attack) -> LandedAttack:
    landed = LandedAttack(attack)
    if afflictions.shrugs_off(table, attack):
        landed.resisted = True
        return landed
    for number in range(attack.hits):
        place = attack.places[number] if attack.places else None
        location, critical = where_and_how(state, table, attack, number == 0, place)
        pending = pending_hit(attack, attack.damage, location, critical)
        through = _deliver(table, landed, pending, "damage", attack.rolled_damage)
        for rider in riders(attack):
            if afflictions.takes_hold(table, attack, rider.damage, through):
                _deliver(table, landed, pending_rider(attack, rider, location, through), "follow_up")
    return landed


def where_and_how(
    state: State, table: Table, attack: Attack, first: bool, place: Location | None = None
) -> tuple[Location, Critical]:
    """One hit's location, and what the critical table adds. Only the first hit of a burst can be a critical one."""
    target = attack.target
    location = hit_locations.torso(target) if attack.near_miss else attack.aimed_at or place
    if location is None:
        location = hit_locations.at_random(table, attack.attacker, target)
    if not (attack.critical and state.options.critical_tables and first and attack.damage.is_rolled):
        return location, ORDINARY
    critical = critical_tables.critical_hit(table, attack.attacker, location)
    if critical.to_the_eye and not scores.now(target).no_eyes:
        location = hit_locations.first_of(target, "eye") or location
    return location, critical


def pending_hit(attack: Attack, damage: Damage, location: Location, critical: Critical) -> PendingHit:
    weapon = attack.weapon
    from_centre = attack.situation.from_centre if damage.explosive else 0
    pending = penetration.pending_on(attack.target, location, damage, critical, weapon.area or weapon.cone, from_centre)
    if weapon.malediction:
        pending.protection = NO_PROTECTION
    if attack.far and not damage.explosive:
        pending.divided = 2
    if damage is attack.damage:
        pending.bonus = attack.damage_bonus
        if attack.massed:
            own = pending.protection
            pending.protection = Protection(own.dr * attack.massed, own.rigid * attack.massed)
        if attack.situation.cover and (more := cover.dr_met(attack)):
            pending.protection = Protection(pending.protection.dr + more, pending.protection.rigid + more)
    return pending


def riders(attack: Attack) -> list[Rider]:
    weapon = attack.weapon
    found = [Rider(weapon.follow_up, follows=True)] if weapon.follow_up else []
    if weapon.link:
        linked = (one for one in attack.attacker.weapons if fold(one.name) == fold(weapon.link) and not one.off)
        found += [Rider(one.damage, follows=False) for one in linked if one.damage and one is not weapon]
    return found


def pending_rider(attack: Attack, rider: Rider, location: Location, through: bool) -> PendingHit:
    """A follow-up works from within: on the body as a whole, and past DR if its carrier got `through`."""
    outside = pending_hit(attack, rider.damage, location, ORDINARY)
    if not rider.follows:
        return outside
    inside = pending_hit(attack, rider.damage, hit_locations.torso(attack.target), ORDINARY)
    inside.protection, inside.divided = NO_PROTECTION if through else outside.protection, 1
    return inside


def _deliver(table: Table, landed: LandedAttack, pending: PendingHit, die: str, rolled: int | None = None) -> bool:
    """Gives whether it got through DR."""
    attack, damage = landed.attack, pending.damage
    if damage.type == "bind":
        landed.bindings.append(damage.strength)
        return False
    if damage.type == "aff":
        if failed_by := afflictions.fails_by(table, attack, damage, pending.protection.dr):
            landed.failed_by, landed.affliction = max(landed.failed_by, failed_by), damage
            landed.consequences |= afflictions.consequences_of(attack)
        landed.resisted = not landed.failed_by
        return False
    if pending.critical.maximum:
        rolled = damage.dice.high
    elif rolled is None:
        rolled = table.roll(
            attack.attacker, die, luck.dice_for(table, attack.attacker, die, damage.dice), attack.target
        )
    if landed.hits:
        pending.after(landed.hits)
    hit = penetration.take(table, attack.target, pending, rolled)
    landed.hits.append(hit)
    return hit.through or hit.scratches
