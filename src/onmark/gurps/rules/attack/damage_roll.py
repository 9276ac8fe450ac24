"""What the hits that were not defended deliver: damage, follow-ups, afflictions and bindings."""

from msgspec import Struct

from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import afflictions
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import critical_tables, penetration
from onmark.gurps.rules.injury.consequences import LANDED, Toll
from onmark.gurps.rules.injury.critical_tables import ORDINARY, Critical
from onmark.gurps.rules.injury.penetration import Hit, PendingHit

_A_ROLL_OF_WILL = Damage("aff", resisted_by="will")


class LandedAttack(Struct, gc=False):
    """All that one attacker delivered. Nothing in it has been applied yet."""

    strike: Attack
    hits: list[Hit] = []
    toll: Toll = LANDED
    failed_by: int = 0  # against an affliction
    resisted: bool = False
    bindings: list[int] = []


def where_and_how(state: State, table: Table, strike: Attack, first: bool) -> tuple[Location, Critical]:
    """Only the first hit of a burst can be a critical one."""
    location = hit_locations.torso(strike.target) if strike.near_miss else strike.aimed_at
    location = location or hit_locations.at_random(table, strike.attacker, strike.target)
    if not (strike.critical and first and state.options.critical_tables and strike.damage.type not in ("aff", "bind")):
        return location, ORDINARY
    critical = critical_tables.critical_hit(table, strike.attacker, location)
    if critical.to_the_eye and not strike.target.no_eyes:
        location = next((one for one in hit_locations.body_of(strike.target).locations if one.part == "eye"), location)
    return location, critical


def blow_of(strike: Attack, damage: Damage, location: Location, critical: Critical) -> PendingHit:
    weapon = strike.weapon
    yards = strike.yards if damage.explosive else 0
    blow = penetration.blow_on(
        strike.target, location, damage, critical, weapon.area or weapon.cone or damage.explosive, yards
    )
    if weapon.malediction:
        blow.dr = blow.rigid = 0
    if weapon.half_range and strike.far and not damage.explosive:
        blow.divided = 2
    if damage is strike.damage:
        blow.bonus = strike.bonus
    return blow


def riders(strike: Attack) -> list[tuple[Damage, bool]]:
    """What else each hit delivers, and whether it follows the hit through DR."""
    weapon = strike.weapon
    found = [(weapon.follow_up, True)] if weapon.follow_up else []
    if weapon.link:
        linked = (other for other in strike.attacker.weapons if fold(other.name) == fold(weapon.link) and not other.off)
        found += [(other.damage, False) for other in linked if other.damage and other is not weapon]
    return found


def rider_blow(strike: Attack, damage: Damage, location: Location, follows: bool, through: bool) -> PendingHit:
    """A follow-up works from within: on the body as a whole, and past DR if its carrier got through."""
    blow = blow_of(strike, damage, location, ORDINARY)
    if follows:
        inside = blow_of(strike, damage, hit_locations.torso(strike.target), ORDINARY)
        inside.dr, inside.rigid, inside.divided = (0, 0, 1) if through else (blow.dr, blow.rigid, 1)
        return inside
    return blow


def resistance(strike: Attack) -> Damage | None:
    """The roll by which the target may shrug off the whole attack."""
    if strike.weapon.malediction and strike.damage.type != "aff":
        return strike.weapon.resist or _A_ROLL_OF_WILL
    return strike.weapon.resist


def land(state: State, table: Table, strike: Attack, overwhelmed: int = 0, rolled: int | None = None) -> LandedAttack:
    """`overwhelmed` is the penalty to resist. `rolled` is the damage, where one roll serves for a whole area."""
    landed = LandedAttack(strike)
    weapon = strike.weapon
    if weapon.resist or weapon.malediction:
        roll = resistance(strike)
        if roll and not afflictions.resist(table, strike, roll, 0, overwhelmed):
            landed.resisted = True
            return landed
    for number in range(strike.hits):
        location, critical = where_and_how(state, table, strike, number == 0)
        blow = blow_of(strike, strike.damage, location, critical)
        through = _deliver(table, landed, blow, "damage", overwhelmed, rolled)
        if weapon.follow_up or weapon.link:
            for damage, follows in riders(strike):
                _deliver(
                    table, landed, rider_blow(strike, damage, location, follows, through), "follow_up", overwhelmed
                )
    return landed


def _deliver(
    table: Table, landed: LandedAttack, blow: PendingHit, die: str, overwhelmed: int, rolled: int | None = None
) -> bool:
    """Whether it got through DR."""
    strike, damage = landed.strike, blow.damage
    if damage.type == "bind":
        landed.bindings.append(damage.strength)
        return False
    if damage.type == "aff":
        failed_by = (
            0 if afflictions.immune(strike, damage) else afflictions.resist(table, strike, damage, blow.dr, overwhelmed)
        )
        landed.failed_by = max(landed.failed_by, failed_by)
        landed.resisted = not landed.failed_by
        landed.toll |= afflictions.toll_of(strike) if failed_by else 0
        return False
    if blow.critical.maximum:
        rolled = damage.dice.high
    elif rolled is None:
        rolled = table.roll(strike.attacker, die, damage.dice, strike.target)
    hit = blow.hit(rolled)
    landed.hits.append(hit)
    if table.explaining:
        penetration.explain(table, strike.target, hit, rolled)
    return hit.through
