"""The maneuvers that are no attack, and that the simulated players make too."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter, Posture, Wait
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, FAILURE, SUCCESS, SUCCESSES, Grade, grade
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.attack import afflictions
from onmark.gurps.rules.character import alternative_abilities, gear, scores
from onmark.gurps.rules.injury import fatigue
from onmark.gurps.rules.supplies import ammunition, costs, hands, limits, reloading
from onmark.gurps.rules.turn import hesitation, maneuvers


def wait(state: State, table: Table, fighter: Fighter, declared: Wait) -> None:
    if maneuvers.wait(state, table, fighter, declared):
        wording = "{who} waits[: {trigger}]." if declared.trigger else "{who} waits."
        table.tell(wording, who=fighter, trigger=declared.trigger)


def change_posture(state: State, table: Table, fighter: Fighter, posture: Posture) -> None:
    """Getting up from the ground goes by way of kneeling, so it takes two (B364)."""
    if posture == fighter.posture:
        table.forbid(f"{fighter.name} is {posture} already")
    upright = posture in ("standing", "crouching")
    maneuvers.check_posture(table, fighter, upright)
    free = upright and fighter.posture in ("standing", "crouching")
    if free or maneuvers.take(state, table, fighter, "drop prone" if posture == "prone" else "change posture"):
        halfway = upright and fighter.posture in ("prone", "crawling") and not table.forced
        fighter.posture = "kneeling" if halfway else posture
        table.tell("{who} gets up to kneeling." if halfway else "{who} is now {posture}.", who=fighter, posture=posture)


def ready(state: State, table: Table, fighter: Fighter, weapon: Weapon, fast: bool = False) -> None:
    """Draw a weapon, pick it up, or get it ready again. To ready a power that is off is to switch to it."""
    if weapon.off and not (weapon.holstered or weapon.mishap or fast):
        switch(state, table, fighter, weapon, on=True)
        return
    if weapon.mishap == "broken":
        table.forbid(f"{fighter.name}'s {weapon.name} is broken")
    if weapon.stoppage and gear.in_hand(weapon):
        if fast:
            table.forbid(f"{fighter.name}'s {weapon.name} has {weapon.stoppage}, and Fast-Draw does not clear it")
        reloading.clear(state, table, fighter, weapon)
        return
    if not hands.can_make_room(fighter, weapon):
        limits.exceed(state, table, hands.why_not(fighter, weapon), "hands" in weapon.typed)
    thrown = ammunition.all_thrown(fighter, weapon)
    if thrown and (fast or thrown.spreads):
        table.forbid(f"{fighter.name} has no {weapon.thing} left; for more, give the weapon loaded=")
    away = weapon.holstered or weapon.stowed
    result = _fast_draw(state, table, fighter, weapon) if fast else _take_ready(state, table, fighter, weapon)
    if result is None:
        table.result["drawn"] = "holstered" if away else ("dropped" if weapon.mishap else "ready")
        return
    if result == CRITICAL_FAILURE:
        gear.lose(fighter, weapon, "dropped")
        drawn, wording = "dropped", "{who} drops the {weapon}."
    elif result == FAILURE and not fast:
        drawn, wording = "holstered", "{who} fumbles, and the {weapon} stays holstered."
    else:
        _take_in_hand(state, table, fighter, weapon)
        if thrown:  # he has picked one up
            ammunition.set_left(fighter, thrown, 1)
        instant = fast and result in SUCCESSES
        drawn, wording = (
            "ready",
            "{who} draws the {weapon} in an instant." if instant else "{who} readies the {weapon}.",
        )
    table.result["drawn"] = drawn
    table.tell(wording, who=fighter, weapon=weapon.item or weapon.name)
    maneuvers.finish(state, table, fighter)


def _take_in_hand(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """Where hands are counted, what he has drawn is what he means to use."""
    if weapon.held and weapon.hands:
        hands.make_room(state, table, fighter, weapon)
        if weapon.damage and not gear.is_shield(fighter, weapon):
            fighter.switched_to = weapon.setting
    gear.take_up(fighter, weapon)


def _can_fumble_draw(state: State, fighter: Fighter, weapon: Weapon) -> bool:
    return (weapon.holstered or weapon.stowed) and hesitation.applies(state, fighter)


def _take_ready(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> Grade | None:
    """None if he hesitates."""
    if not maneuvers.take(state, table, fighter, "ready"):
        return None
    if not _can_fumble_draw(state, fighter, weapon):
        return SUCCESS
    table.explain(hesitation.RULE, "Drawing a weapon takes a DX roll.")
    return table.check(fighter, "draw", scores.needed(table, fighter, scores.attribute(fighter, "dx")), grade)


def _fast_draw(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> Grade:
    """It is free on a success, and otherwise takes a Ready."""
    if not (weapon.holstered or weapon.stowed):
        table.forbid(f"Fast-Draw is for a holstered weapon, and {fighter.name}'s {weapon.name} is not")
    if _can_fumble_draw(state, fighter, weapon):
        table.forbid("under the hesitation rule there is no Fast-Draw, except with Combat Reflexes")
    if weapon.fast_draw is None:
        table.forbid(f"{fighter.name} has no Fast-Draw with the {weapon.name}; the weapon's key is fast_draw=")
    maneuvers.check_free_action(state, table, fighter)
    result = table.check(fighter, "draw", scores.needed(table, fighter, scores.fast_draw(fighter, weapon)), grade)
    if result not in SUCCESSES:
        maneuvers.take(state, table, fighter, "ready")
    return result


def switch(state: State, table: Table, fighter: Fighter, power: Ability, on: bool, instead: str = "") -> None:
    """Change a set's setting, or turn a power that is in no set on or off. It takes the slot of `instead`, if given."""
    group = alternative_abilities.set_of(fighter, power)
    parts = alternative_abilities.parts_of(fighter, power) if group else [power]
    paid = [part for part in parts if costs.lasts(part) and not costs.is_free(part)]
    if group is not None and not on and not any(part.fp for part in paid):
        always = "exactly one member" if group.slots == 1 else "a member for each slot"
        raise Refused(f"{always} of the {group.name} set is active: switch to another, or disable it")
    coming_on = [part for part in paid if on and not part.paid_for]
    if on:
        alternative_abilities.check_available(state, table, fighter, power, instead)
    for part in coming_on:
        costs.check(state, table, fighter, part)
    if group is None or not on or (power.switched_off and power.setting in alternative_abilities.active(group)):
        free = power.switched_off != on or isinstance(power, Weapon) or power.attack
    else:
        free = alternative_abilities.is_free(fighter, group, power.setting, instead)
    table.result["action"] = "free" if free else "ready"
    if free:
        maneuvers.check_free_action(state, table, fighter)
    elif not maneuvers.take(state, table, fighter, "ready"):
        return
    if group is None or not on:
        for part in paid if group else parts:
            part.switched_off = not on
        table.tell("{who} switches {power} {way}.", who=fighter, power=power.name, way="on" if on else "off")
    else:
        cost = "which is free" if free else "which takes a Ready"
        if group.slots > 1 and power.setting not in alternative_abilities.active(group):
            cost += f", in place of {alternative_abilities.giving_way(fighter, group, power.setting, instead)}"
        elif not free and alternative_abilities.is_attack(fighter, group, group.active):
            cost += "; the set's attacks go dark"
        alternative_abilities.activate(fighter, group, power.setting, instead)
        table.tell("{who} switches to {power}[, {cost}].", who=fighter, power=power.setting, cost=cost)
    if on and any(weapon.setting == power.setting for weapon in fighter.weapons):
        fighter.switched_to = power.setting
    alternative_abilities.refresh(fighter)
    for part in coming_on:
        costs.pay(state, table, fighter, part)
    maneuvers.finish(state, table, fighter)


def escape(state: State, table: Table, fighter: Fighter) -> None:
    if not fighter.bound:
        table.forbid(f"{fighter.name} is not bound")
    if not maneuvers.take(state, table, fighter, "escape"):
        return
    free = table.result["success"] = afflictions.breaks_free(table, fighter)
    table.tell("{who} breaks free." if free else "{who} struggles in vain.", who=fighter)
    if free:
        fighter.bound = 0
    else:
        fatigue.spend(table, fighter, 1)
