"""Whom an attack hits: its activation roll, the target's guard, and the attack roll."""

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.state import State
from onmark.hero.rules.attack import defence
from onmark.hero.rules.attack.attack import Attack, Hit, Landing
from onmark.hero.rules.attack.combat_values import needed_to_hit


def roll(state: State, table: Table, attack: Attack, targets: list[Fighter], coordinating: int = 1) -> list[Hit]:
    """Several targets are all in one area. `coordinating` is how many strike together."""
    if not _activates(table, attack):
        return []
    if len(targets) > 1:
        return _at_an_area(state, table, attack, targets)
    return _at_one(state, table, attack, targets[0], coordinating)


def _activates(table: Table, attack: Attack) -> bool:
    weapon = attack.weapon
    if not weapon.activation:
        return True
    if table.check(attack.attacker, "activation", table.score(weapon.name, weapon.activation), succeeds):
        return True
    table.tell("{who}'s {weapon} fails to work.", who=attack.attacker, weapon=weapon.name)
    return False


def _at_one(state: State, table: Table, attack: Attack, target: Fighter, coordinating: int) -> list[Hit]:
    if defence.has_dived_clear(attack, target):
        table.tell("{target} has dived clear of {who}'s attack.", who=attack.attacker, target=target)
        return []
    if defence.is_blocked(state, table, attack, target):
        return []
    if not _needs_no_roll(attack, target) and not _attack_roll(state, table, attack, target, coordinating):
        table.tell("{who} misses {target}.", who=attack.attacker, target=target)
        return []
    return [Hit(attack, target, Landing(rolled_with=defence.rolls_with_it(state, table, attack, target)))]


def _at_an_area(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> list[Hit]:
    """One attack roll serves them all."""
    if not _attack_roll(state, table, attack, targets[0]):
        table.tell("{who}'s {attack} goes wide.", who=attack.attacker, attack=attack.name)
        return []
    hits = []
    for target in targets:
        if defence.has_dived_clear(attack, target):
            table.tell("{target} has dived clear.", target=target, who=attack.attacker)
        else:
            hits.append(Hit(attack, target))
    return hits


def _needs_no_roll(attack: Attack, target: Fighter) -> bool:
    """Squeezing, throwing or slamming someone who is held already."""
    maneuver = attack.maneuver
    return maneuver.follows == "grab" and not maneuver.martial and attack.attacker.grabbing == target.name


def _attack_roll(state: State, table: Table, attack: Attack, target: Fighter, coordinating: int = 1) -> bool:
    return table.check(attack.attacker, "hit", needed_to_hit(state, table, attack, target, coordinating), succeeds)
