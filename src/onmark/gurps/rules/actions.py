"""The maneuvers that are no attack, and that the simulated players make too."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter, Posture, Wait
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, FAILURE, SUCCESS, SUCCESSES, Grade, grade
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.attack import afflictions
from onmark.gurps.rules.character import alternative_abilities, condition, gear, scores
from onmark.gurps.rules.injury import fatigue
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
    if upright and condition.lame(fighter):
        table.forbid(f"{fighter.name} cannot stand on a crippled leg")
    if fighter.bound:
        table.forbid(f"{fighter.name} is bound, and must escape first")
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
    result = _fast_draw(state, table, fighter, weapon) if fast else _take_ready(state, table, fighter, weapon)
    if result is None:
        table.result["drawn"] = "holstered" if weapon.holstered else ("dropped" if weapon.mishap else "ready")
        return
    if result == CRITICAL_FAILURE:
        gear.lose(fighter, weapon, "dropped")
        drawn, wording = "dropped", "{who} drops the {weapon}."
    elif result == FAILURE and not fast:
        drawn, wording = "holstered", "{who} fumbles, and the {weapon} stays holstered."
    else:
        gear.take_up(fighter, weapon)
        instant = fast and result in SUCCESSES
        drawn, wording = (
            "ready",
            "{who} draws the {weapon} in an instant." if instant else "{who} readies the {weapon}.",
        )
    table.result["drawn"] = drawn
    table.tell(wording, who=fighter, weapon=weapon.item or weapon.name)
    maneuvers.finish(state, table, fighter)


def _can_fumble_draw(state: State, fighter: Fighter, weapon: Weapon) -> bool:
    return weapon.holstered and hesitation.applies(state, fighter)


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
    if not weapon.holstered:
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


def switch(state: State, table: Table, fighter: Fighter, power: Ability, on: bool) -> None:
    """Change a set's setting, or turn a power that is in no set on or off."""
    group = alternative_abilities.set_of(fighter, power)
    if group is not None and not on:
        raise Refused(f"exactly one member of the {group.name} set is active: switch to another, or disable it")
    if on:
        alternative_abilities.check_available(state, table, fighter, power)
    if group is None:
        free = power.switched_off != on or isinstance(power, Weapon) or power.attack
    else:
        free = alternative_abilities.is_free(fighter, group, power.setting)
    table.result["action"] = "free" if free else "ready"
    if free:
        maneuvers.check_free_action(state, table, fighter)
    elif not maneuvers.take(state, table, fighter, "ready"):
        return
    if group is None:
        power.switched_off = not on
        table.tell("{who} switches {power} {way}.", who=fighter, power=power.name, way="on" if on else "off")
    else:
        cost = "which is free" if free else "which takes a Ready"
        if not free and alternative_abilities.is_attack(fighter, group, group.active):
            cost += "; the set's attacks go dark"
        group.active = power.setting
        table.tell("{who} switches to {power}[, {cost}].", who=fighter, power=power.setting, cost=cost)
    if on and any(weapon.setting == power.setting for weapon in fighter.weapons):
        fighter.switched_to = power.setting
    alternative_abilities.refresh(fighter)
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
