"""Grabs, escapes, disarms and shoves, by hand or by Telekinesis, and the STR contest that settles them."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.dice import BodyCount, active_points, strength_dice
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.maneuvers import Maneuver
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE, Weapon
from onmark.hero.rules import scores
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.damage_classes import POINTS_A_CLASS, everyday_dice
from onmark.hero.rules.attack.declare import aimed_at, in_hand, weapon_named
from onmark.hero.rules.health import break_free, let_go
from onmark.hero.rules.on_map import thrown
from onmark.hero.rules.powers import upkeep


def strength_of(table: Table, fighter: Fighter, by: Weapon) -> int:
    """His own, or that of his Telekinesis."""
    if by.does != "telekinesis":
        return scores.explained(table, fighter, "str")
    return active_points(everyday_dice(fighter, by), killing=False)


def strength_roll(table: Table, fighter: Fighter, added: int, rival: Fighter | None, by: Weapon = BARE) -> int:
    """The BODY on his STR dice."""
    return table.roll(fighter, "strength", BodyCount(strength_dice(strength_of(table, fighter, by) + added)), rival)


def _defender_wins(state: State, table: Table, attacking: int, defending: int) -> bool:
    if attacking != defending:
        return defending > attacking
    table.ruling("A tied STR contest goes to the {side} (contest_ties).", side=state.options.contest_ties)
    return state.options.contest_ties == "defender"


def _take_hold(state: State, fighter: Fighter, other: Fighter) -> None:
    let_go(state, fighter)
    break_free(state, other)
    fighter.grabbing = other.name


def grab(state: State, table: Table, attack: Attack, target: Fighter) -> None:
    attacker = attack.attacker
    rival = state.fighters.get(target.grabbed_by or target.carried_by)
    if rival is not None and rival is not attacker:
        table.tell("{rival} loses hold of {target}.", rival=rival, target=target)
        table.ruling("A fighter is held by one other at a time: the latest to grab.")
    _take_hold(state, attacker, target)
    attacker.grip, target.grabbed_by = attack.contest_str, attacker.name
    table.tell("{who} has hold of {target}.", who=attacker, target=target)
    if attack.weapon.does == "telekinesis":
        attacker.holds_with = attack.weapon.name
        upkeep.begin(state, attack, target, by_grab=True)
    elif attack.maneuver.is_a("choke"):
        upkeep.begin(state, attack, target, repeats=True, by_grab=True)


def shove(state: State, table: Table, attack: Attack, target: Fighter) -> None:
    """A metre for each 5 STR."""
    metres = max(0, strength_of(table, attack.attacker, attack.weapon) + attack.contest_str) // POINTS_A_CLASS
    distance = metres if state.edition == 6 else metres / 2
    table.tally("distance", distance)
    wording = "{who} shoves {target} back {distance}."
    table.tell(wording, who=attack.attacker, target=target, distance=state.distance(distance))
    if state.map:
        thrown.push(state, table, attack, target, metres // 2)


def carry(state: State, fighter: Fighter, friend: Fighter) -> None:
    _take_hold(state, fighter, friend)
    friend.carried_by, friend.prone = fighter.name, friend.out


def break_hold(state: State, table: Table, fighter: Fighter, maneuver: Maneuver) -> bool:
    holder = state.fighters.get(fighter.grabbed_by)
    if holder is None:
        raise Refused(f"nobody has hold of {fighter.name}; set {fighter.name} -grabbed ends any other grab")
    holding = strength_roll(table, holder, holder.grip, fighter, weapon_named(holder, holder.holds_with or BARE.name))
    escaping = strength_roll(table, fighter, POINTS_A_CLASS * maneuver.dc, holder)
    if not _defender_wins(state, table, holding, escaping):
        table.tell("{who} cannot break {holder}'s hold.", who=fighter, holder=holder)
        return False
    break_free(state, fighter)
    table.tell("{who} breaks free of {holder}.", who=fighter, holder=holder)
    return True


def disarm(state: State, table: Table, attack: Attack, target: Fighter) -> None:
    attacker, weapon = attack.attacker, aimed_at(attack, target)
    if weapon is None or not in_hand(target):  # another hit of the same instant has disarmed him
        return
    if not target.out:
        taking = strength_roll(table, attacker, attack.contest_str, target, attack.weapon)
        if _defender_wins(state, table, taking, strength_roll(table, target, 0, attacker)):
            table.tell("{target} keeps hold of {weapon}.", who=attacker, target=target, weapon=weapon.name)
            table.result["disarmed"] = False
            return
    for part in one_object(target, weapon):
        part.dropped = True
    table.tell("{who} knocks {weapon} from {target}'s hand.", who=attacker, target=target, weapon=weapon.name)
    table.result["disarmed"] = True


def one_object(fighter: Fighter, weapon: Weapon) -> list[Weapon]:
    """The slots of a multipower that is held in the hand are dropped and picked up together."""
    slots = [other for other in fighter.weapons if weapon.pool and other.pool == weapon.pool and not other.innate]
    return [weapon, *slots]
