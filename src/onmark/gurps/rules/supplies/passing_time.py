"""What time does to a fighter's gear and powers: as his turn ends, as he rests, and when the fight is over."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import AbilitySet, Fighter
from onmark.gurps.model.weapon import Ability
from onmark.gurps.rules.character import alternative_abilities
from onmark.gurps.rules.supplies import ammunition, costs, hands

_DAY = 86_400


def end_turn(table: Table, fighter: Fighter) -> None:
    for power in alternative_abilities.powers(fighter):
        if power.recharging:
            power.recharging -= 1
            if not power.recharging:
                table.confide("{who}'s {power} has recharged.", who=fighter, power=power.name)
        if power.paid_for:
            power.paid_for -= 1
            if not power.paid_for and power.fp:
                _keep_up(table, fighter, power)
    if fighter.sets:
        alternative_abilities.end_turn(table, fighter)


def _keep_up(table: Table, fighter: Fighter, power: Ability) -> None:
    """Another minute costs half. It goes off if he cannot pay."""
    points = costs.upkeep(power)
    if not costs.has_energy(fighter, power, points):
        _lapse(table, fighter, power)
        return
    power.paid_for = costs.MINUTE
    table.confide("{who} keeps {power} on, for {points} FP.", who=fighter, power=power.name, points=points)
    costs.spend_energy(table, fighter, power, points)


def _lapse(table: Table, fighter: Fighter, power: Ability) -> None:
    power.switched_off = True
    alternative_abilities.refresh(fighter)
    table.tell("{who}'s {power} goes off.", who=fighter, power=power.name)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """Powers recharge, and those that cost FP to keep on go off. If he is able, he reloads."""
    _regain_uses(fighter, seconds)
    for power in alternative_abilities.powers(fighter):
        power.recharging, power.holds_slot = max(0, power.recharging - seconds), max(0, power.holds_slot - seconds)
        if power.paid_for:
            power.paid_for = max(0, power.paid_for - seconds)
            if not power.paid_for and power.fp:
                _lapse(table, fighter, power)
    for group in fighter.sets:
        group.locked = max(0, group.locked - seconds)
    for weapon in () if fighter.out else fighter.weapons:
        weapon.swung_out = False
        spent = weapon.ammo and weapon.fired and not (weapon.leaves_hand or weapon.stoppage or weapon.mishap)
        if spent and seconds >= ammunition.readies_to_go(weapon):
            seconds -= ammunition.readies_to_go(weapon)
            ammunition.load(fighter, weapon, ammunition.readies_to_go(weapon))
            table.confide("{who} reloads the {weapon}.", who=fighter, weapon=weapon.thing)


def _regain_uses(fighter: Fighter, seconds: int) -> None:
    """After a day, which short rests add up to."""
    used = [power for power in alternative_abilities.powers(fighter) if power.used]
    fighter.resupplying = fighter.resupplying + seconds if used else 0
    if fighter.resupplying >= _DAY:
        fighter.resupplying = 0
        for power in used:
            power.used = 0


def stand_down(fighter: Fighter) -> None:
    """He picks up what he dropped, and clears a jam. Shots and uses stay spent, and a broken weapon stays broken."""
    for weapon in fighter.weapons:
        weapon.mishap = "broken" if weapon.mishap == "broken" else ""
        weapon.stoppage, weapon.swung_out, weapon.readies, weapon.hurried = "", False, 0, False
    for power in alternative_abilities.powers(fighter):
        power.recharging = power.holds_slot = 0
    fighter.sets = [
        AbilitySet(group.name, group.active, group.sheet, slots=group.slots, also_active=group.also_active)
        for group in fighter.sets
    ]
    hands.fit(fighter)


def freshen(fighter: Fighter) -> None:
    """For a copy: every shot and every use."""
    for weapon in fighter.weapons:
        weapon.fired = 0
    for power in alternative_abilities.powers(fighter):
        power.used = 0
