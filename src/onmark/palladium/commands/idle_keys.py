"""Keys that change nothing on the line that gives them. The line is played, with a warning for each."""

from collections.abc import Iterator, Mapping
from typing import Any

from onmark.core.table import Table
from onmark.palladium.model.attack import Orders, Wound
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import StandIn
from onmark.palladium.model.spell import Spell
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import scores
from onmark.palladium.rules.attack import declare, group
from onmark.palladium.rules.attack.landing import HARMLESS
from onmark.palladium.rules.injury import armor, locations

NO_REPLY = "cancel_reply does nothing: there is no reply."
_BARE = Wound(layer="body")


def warn(table: Table, warnings: Iterator[str]) -> None:
    for warning in warnings:
        table.warn("{warning}", warning=warning)


def of_attack(state: State, orders: Orders) -> Iterator[str]:
    """A key that counts for any one of a group is not idle."""
    declared, target = orders.declaration, group.targets_of(state, orders)[0]
    if declared.move in declare.BODY_MOVES:
        shot = []
        if declared.weapons:
            yield f"with= does nothing: a {declared.move} uses no weapon."
    else:
        attackers = state.named(orders.attackers)
        shot = [weapon for one in attackers for weapon in declare.weapons_for(one, declared) if not weapon.melee]
    if not shot:
        given = {"range=": declared.feet is not None and not state.map, "moving": declared.moving}
        given |= {"evading": declared.evading, "cover=": bool(declared.cover), "through": declared.through}
        yield from (f"{key} does nothing: this is not a ranged attack." for key, is_given in given.items() if is_given)
    elif declared.feet is not None and not any(weapon.gun or weapon.range for weapon in shot):
        yield f"range= does nothing: the {shot[0].name} is no gun, and lists no range of its own."
    if shot and declared.moving and declared.evading:
        yield "moving does nothing: the penalty for evading includes it."
    if shot and declared.through and not (declared.cover or state.map):
        yield "through does nothing: there is no cover= to fire into."
    if declared.arc == "side" and not state.map:
        yield "from=side does nothing: only an attack from the back cannot be answered."
    if orders.response.counter and not any(weapon.missile for weapon in shot):
        yield "counter= does nothing: there are no missiles to shoot down."
    if declared.at and isinstance(target, StandIn):
        yield f"at={declared.at} does nothing: {target.name} has no locations."
    elif declared.move in HARMLESS or (declared.move == "knockout" and _always_knock_out(state, orders)):
        given = {"pull=": bool(declared.pull), "at=": bool(declared.at), "roll_with": orders.response.roll_with}
        for key in filter(given.get, given):
            yield f"{key} changes no damage: a {declared.move} does none."
    elif declared.at and target.locations and not locations.called(target, declared.at):
        yield f"at={declared.at} is none of {target.name}'s locations, so the damage goes to the main body."
    elif declared.at and locations.called(target, declared.at) in target.wrecked:
        yield f"at={declared.at} is already destroyed, so the damage goes to the main body."
    elif declared.move == "knockout" and declared.pull:
        yield "pull= counts only if the knockout falls short: one that works does no damage."


def _always_knock_out(state: State, orders: Orders) -> bool:
    """Whether every hit will be one. A natural 1 never hits."""
    return all(
        scores.value(one, "knockout") + (state.options.knockout_on if one.knockout is None else 0) <= 2
        for one in state.named(orders.attackers)
    )


def of_weapon(fighter: Fighter, weapon: Weapon, given: Mapping[str, Any]) -> Iterator[str]:
    for key in ("burst", "unskilled", "burst_size"):
        if given.get(key) and (weapon.missile or not weapon.gun):
            kind = "a launcher" if weapon.missile else "not marked as a gun"
            yield f"{key} does nothing: the {weapon.name} is {kind}."
    for key in ("volleys", "guidance"):
        if given.get(key, "none") != "none" and not weapon.missile:
            yield f"{key} does nothing: the {weapon.name} is not marked missile."
    if given.get("burst_size") and weapon.gun and not weapon.payload:
        yield f"burst_size does nothing: the {weapon.name} has no payload."
    if given.get("mounted") and not (fighter.max_main_body or fighter.robot):
        yield f"mounted only keeps it from being dropped: {fighter.name} has no machine (main_body=)."
    if given.get("range") and weapon.melee:
        yield f"range= does nothing: the {weapon.name} is marked neither ranged nor gun."


def of_removal(given: Mapping[str, Any], what: str = "weapon") -> Iterator[str]:
    return (f"{key} does nothing: the {what} is removed." for key in given if key != "remove")


def _idle(given: Mapping[str, Any], reasons: Mapping[str, tuple[object, str]]) -> Iterator[str]:
    """For each key, whether it is idle and why."""
    return (f"{key} does nothing: {why}." for key, (idle, why) in reasons.items() if idle and given.get(key))


def of_spell(spell: Spell, given: Mapping[str, Any]) -> Iterator[str]:
    reasons = {
        "half": (
            not spell.damage or spell.every or spell.save in ("none", "dodge"),
            "it needs damage= that comes at once, and a save= other than dodge",
        ),
        "strike_total": (spell.save != "dodge", "it needs save=dodge"),
        "past_armor": (not spell.damage or spell.save == "dodge", "it needs damage= that does not roll to strike"),
        "level": (spell.actions or spell.energy == "isp", "the time that this takes does not go by level"),
    }
    return _idle(given, reasons)


def of_cast(spell: Spell, given: Mapping[str, Any], *, finished: bool) -> Iterator[str]:
    why = "this spell does not roll to strike" if finished else "it belongs on the line that finishes the casting"
    reasons = dict.fromkeys(("defend", "reply", "mod"), (spell.save != "dodge" or not finished, why))
    return _idle(given, {**reasons, "range": (not finished or not (spell.range or spell.save == "dodge"), why)})


def of_fighter(state: State, fighter: Fighter, given: Mapping[str, Any], *, added: bool) -> Iterator[str]:
    """For `add` and `set`, once the whole line has been applied. On `add`, armour is looked over as on `load`."""
    no_machine = not fighter.max_main_body, "there is no machine (main_body=)"
    no_regeneration = fighter.regeneration is None, "there is no regeneration="
    not_started = not state.round, "nothing is spent before start"
    reasons: dict[str, tuple[object, str]] = {
        **dict.fromkeys(("training", "machine_spd", "sdc_machine"), no_machine),
        **dict.fromkeys(("regeneration_every", "regenerates"), no_regeneration),
        **dict.fromkeys(("skips", "borrowed"), not_started),
        "rounds": (not (fighter.unconscious or fighter.dazed), "there is no knockout or daze for it to end"),
        "meditates": (not fighter.pools, "there is no P.P.E. or I.S.P. to regain"),
    }
    if not added:
        no_armor = "there are no armor= points"
        reasons["mega_armor"] = not fighter.max_armor, no_armor
        reasons["ar"] = (
            fighter.mega_armor or not fighter.max_armor,
            "M.D.C. armour takes every hit" if fighter.max_armor else f"{no_armor}; a tough hide is natural_ar=",
        )
    yield from _idle(given, reasons)
    if given.get("up") is False:
        yield "-up does nothing: next ends a turn."


def of_hurt(fighters: list[Fighter], given: Mapping[str, Any]) -> Iterator[str]:
    if "against" in given and not given.get("roll_with"):
        yield "against= does nothing without roll_with."
    if given.get("past_armor") and all(armor.unaimed(one, 0, False) == _BARE for one in fighters):
        yield "past_armor does nothing: no armour is in the way."


def of_heal(fighters: list[Fighter], given: Mapping[str, Any]) -> Iterator[str]:
    for pool in given:
        if not any(getattr(fighter, f"max_{pool}") for fighter in fighters):
            yield f"{pool}= does nothing: there are no such points to restore."
