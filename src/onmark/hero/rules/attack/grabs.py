"""Grabs, escapes and disarms, and the STR contest that settles them."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.dice import BodyCount, strength_dice
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.weapon import Maneuver, Weapon
from onmark.hero.rules.attack.declare import Attack, weapon_named
from onmark.hero.rules.health import break_free, let_go


def resists(state: State, table: Table, defender: Fighter, more: int, attacker: Fighter, against: int) -> bool:
    """Each adds so much STR to his own, and counts BODY."""
    theirs = table.roll(attacker, "strength", BodyCount(strength_dice(attacker.strength + against)), defender)
    own = table.roll(defender, "strength", BodyCount(strength_dice(defender.strength + more)), attacker)
    if own != theirs:
        return own > theirs
    table.ruling("A tied STR contest goes to the {side} (contest_ties).", side=state.options.contest_ties)
    return state.options.contest_ties == "defender"


def take_hold(state: State, fighter: Fighter, target: Fighter, grip: int = 0, friendly: bool = False) -> None:
    let_go(state, fighter)
    break_free(state, target)
    fighter.grabbing, fighter.grip = target.name, grip
    if friendly:
        target.carried_by, target.prone = fighter.name, target.out
    else:
        target.grabbed_by = fighter.name


def escape(state: State, table: Table, fighter: Fighter, maneuver: Maneuver) -> bool:
    holder = state.fighters.get(fighter.grabbed_by)
    if holder is None:
        raise Refused(f"nobody has hold of {fighter.name}; set {fighter.name} -grabbed ends any other grab")
    if not resists(state, table, fighter, 5 * maneuver.dc, holder, holder.grip):
        table.tell("{who} cannot break {holder}'s hold.", who=fighter, holder=holder)
        return False
    break_free(state, fighter)
    table.tell("{who} breaks free of {holder}.", who=fighter, holder=holder)
    return True


def in_hand(blow: Attack, target: Fighter) -> Weapon:
    """What a disarm is aimed at."""
    held = [weapon for weapon in target.weapons if not (weapon.dropped or weapon.innate)]
    if blow.how.of:
        held = [weapon for weapon in target.weapons if weapon is weapon_named(target, blow.how.of)]
    if not held:
        raise Refused(f"{target.name} holds no weapon")
    return held[0]


def disarm(state: State, table: Table, blow: Attack, target: Fighter) -> None:
    weapon = in_hand(blow, target)
    if not target.out and resists(state, table, target, 0, blow.who, blow.muscle):
        table.tell("{target} keeps hold of {weapon}.", target=target, weapon=weapon.name)
        table.result["disarmed"] = False
        return
    for other in target.weapons:  # the slots of a multipower that is held are one object
        other.dropped |= other is weapon or (bool(weapon.pool) and other.pool == weapon.pool and not other.innate)
    table.tell("{who} knocks {weapon} from {target}'s hand.", who=blow.who, target=target, weapon=weapon.name)
    table.result["disarmed"] = True
