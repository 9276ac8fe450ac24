"""Keys that change nothing on the line that gives them. The line is played, with a warning for each."""

from collections.abc import Iterator, Mapping
from typing import Any

from onmark.core.table import Table
from onmark.palladium.model.attack import Orders
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules.attack import declare
from onmark.palladium.rules.attack.landing import HARMLESS

NO_REPLY = "cancel_reply does nothing: there is no reply."


def warn(table: Table, warnings: Iterator[str]) -> None:
    for warning in warnings:
        table.warn("{warning}", warning=warning)


def of_attack(state: State, orders: Orders) -> Iterator[str]:
    """A key that counts for any one of a group is not idle."""
    declared, target = orders.declaration, state.fighters[orders.targets[0]]
    if declared.move in declare.BODY_MOVES:
        shot = []
        if declared.weapons:
            yield f"with= does nothing: a {declared.move} uses no weapon."
    else:
        attackers = state.named(orders.attackers)
        shot = [weapon for one in attackers for weapon in declare.weapons_for(one, declared) if not weapon.melee]
    if not shot:
        given = {"range=": declared.feet is not None, "moving": declared.moving, "evading": declared.evading}
        yield from (f"{key} does nothing: this is not a ranged attack." for key, is_given in given.items() if is_given)
    elif declared.feet is not None and not any(weapon.gun or weapon.range for weapon in shot):
        yield f"range= does nothing: the {shot[0].name} is no gun, and lists no range of its own."
    if shot and declared.moving and declared.evading:
        yield "moving does nothing: the penalty for evading includes it."
    if declared.arc == "side":
        yield "from=side does nothing: only an attack from the back cannot be answered."
    if declared.move in HARMLESS:
        given = {"pull=": bool(declared.pull), "at=": bool(declared.at), "roll_with": orders.response.roll_with}
        for key in filter(given.get, given):
            yield f"{key} changes no damage: a {declared.move} does none."
    elif declared.at and target.parts and not declare.part_called(target, declared.at):
        yield f"at={declared.at} is none of {target.name}'s locations, so the damage goes to the main body."


def of_weapon(weapon: Weapon, given: Mapping[str, Any]) -> Iterator[str]:
    for key in ("burst", "unskilled"):
        if given.get(key) and not weapon.gun:
            yield f"{key} does nothing: the {weapon.name} is not marked as a gun."
    if given.get("range") and weapon.melee:
        yield f"range= does nothing: the {weapon.name} is marked neither ranged nor gun."


def of_removal(given: Mapping[str, Any]) -> Iterator[str]:
    return (f"{key} does nothing: the weapon is removed." for key in given if key != "remove")


def of_hurt(fighters: list[Fighter], given: Mapping[str, Any]) -> Iterator[str]:
    if "against" in given and not given.get("roll_with"):
        yield "against= does nothing without roll_with."
    if given.get("past_armor") and not any(fighter.armor > 0 for fighter in fighters):
        yield "past_armor does nothing: no armour is in the way."


def of_heal(fighters: list[Fighter], given: Mapping[str, Any]) -> Iterator[str]:
    for pool in given:
        if not any(getattr(fighter, f"max_{pool}") for fighter in fighters):
            yield f"{pool}= does nothing: there are no such points to restore."
