"""Grabs, escapes and disarms, and the STR contest that settles them."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.blow import Blow, weapon_named
from onmark.hero.dice import BodyCount, strength_dice
from onmark.hero.fighter import Battle, Hero
from onmark.hero.gear import Maneuver, Weapon
from onmark.hero.health import break_free, let_go


def resists(state: Battle, table: Table, defender: Hero, more: int, attacker: Hero, against: int) -> bool:
    """Each adds so much STR to his own, and counts BODY."""
    theirs = table.roll(attacker, "strength", BodyCount(strength_dice(attacker.strength + against)), defender)
    own = table.roll(defender, "strength", BodyCount(strength_dice(defender.strength + more)), attacker)
    if own != theirs:
        return own > theirs
    table.ruling("A tied STR contest goes to the {side} (contest_ties).", side=state.options.contest_ties)
    return state.options.contest_ties == "defender"


def take_hold(state: Battle, hero: Hero, target: Hero, grip: int = 0, friendly: bool = False) -> None:
    let_go(state, hero)
    break_free(state, target)
    hero.grabbing, hero.grip = target.name, grip
    if friendly:
        target.carried_by, target.prone = hero.name, target.out
    else:
        target.grabbed_by = hero.name


def escape(state: Battle, table: Table, hero: Hero, maneuver: Maneuver) -> bool:
    holder = state.fighters.get(hero.grabbed_by)
    if holder is None:
        raise Refused(f"nobody has hold of {hero.name}; set {hero.name} -grabbed ends any other grab")
    if not resists(state, table, hero, 5 * maneuver.dc, holder, holder.grip):
        table.tell("{who} cannot break {holder}'s hold.", who=hero, holder=holder)
        return False
    break_free(state, hero)
    table.tell("{who} breaks free of {holder}.", who=hero, holder=holder)
    return True


def in_hand(blow: Blow, target: Hero) -> Weapon:
    """What a disarm is aimed at."""
    held = [weapon for weapon in target.weapons if not (weapon.dropped or weapon.innate)]
    if blow.how.of:
        held = [weapon for weapon in target.weapons if weapon is weapon_named(target, blow.how.of)]
    if not held:
        raise Refused(f"{target.name} holds no weapon")
    return held[0]


def disarm(state: Battle, table: Table, blow: Blow, target: Hero) -> None:
    weapon = in_hand(blow, target)
    if not target.out and resists(state, table, target, 0, blow.who, blow.muscle):
        table.tell("{target} keeps hold of {weapon}.", target=target, weapon=weapon.name)
        table.result["disarmed"] = False
        return
    for other in target.weapons:  # the slots of a multipower that is held are one object
        other.dropped |= other is weapon or (bool(weapon.pool) and other.pool == weapon.pool and not other.innate)
    table.tell("{who} knocks {weapon} from {target}'s hand.", who=blow.who, target=target, weapon=weapon.name)
    table.result["disarmed"] = True
