"""The Ready maneuvers that reload a weapon, clear it, or put it away (B373, B382, B407)."""

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import gear, scores
from onmark.gurps.rules.supplies import ammunition, hands
from onmark.gurps.rules.turn import hesitation, maneuvers

READIES_TO_CLEAR = 3


def most_in_need(fighter: Fighter) -> Weapon:
    """The weapon that a bare `reload` means: one in hand before any other, and of those an empty one."""
    wanting = [one for one in fighter.weapons if one.stoppage or (one.ammo and one.fired)]
    if not wanting:
        if any(one.ammo for one in fighter.weapons):
            raise Refused(f"{fighter.name}'s weapons are all full")
        raise Refused(f"{fighter.name} has no weapon whose shots are counted; the weapon's key is ammo=")
    return min(wanting, key=lambda one: (not gear.in_hand(one), not one.stoppage, not ammunition.is_empty(one)))


def reload(state: State, table: Table, fighter: Fighter, weapon: Weapon, fast: bool = False) -> None:
    """One Ready of it."""
    if not weapon.ammo:
        raise Refused(f"{fighter.name}'s {weapon.name} never runs out; to count its shots, give it ammo=")
    if not weapon.fired:
        raise Refused(f"{fighter.name}'s {weapon.name} is full")
    gear.check_in_hand(state, table, fighter, weapon)
    hands.check(state, table, fighter, weapon)
    if fast and (why := cannot_hurry(state, fighter, weapon)):
        table.forbid(why)
    if not maneuvers.take(state, table, fighter, "ready"):
        return
    before, to_go = (weapon.fired, weapon.readies), ammunition.readies_to_go(weapon)
    done = _hurry(table, fighter, weapon) if fast else 1
    ammunition.load(fighter, weapon, done)
    shots = table.result["ammo"] = ammunition.left(weapon) or 0
    if before == (weapon.fired, weapon.readies) and weapon.hurried:
        wording = "{who} fumbles, in reloading the {weapon}."
    elif done < to_go:
        wording = "{who} is reloading the {weapon}[: {shots:shot} in it, and {more:turn} to go]."
    else:
        wording = "{who} reloads the {weapon}[, which holds {shots:shot}]."
    table.tell(wording, who=fighter, weapon=weapon.thing, shots=shots, more=ammunition.readies_to_go(weapon))
    maneuvers.finish(state, table, fighter)


def fast_draw(weapon: Weapon) -> int | None:
    return weapon.fast_draw if weapon.fast_reload is None and "fast_draw" in weapon.typed else weapon.fast_reload


def cannot_hurry(state: State, fighter: Fighter, weapon: Weapon) -> str:
    if fast_draw(weapon) is None:
        return f"{fighter.name} has no Fast-Draw for loading the {weapon.name}; the weapon's key is fast_reload="
    if weapon.hurried:
        return "Fast-Draw is tried once in each reload"
    if ammunition.readies_to_go(weapon) < 2:
        return f"one Ready will load {fighter.name}'s {weapon.name}, and Fast-Draw cannot save that"
    if hesitation.applies(state, fighter):
        return "under the hesitation rule there is no Fast-Draw, except with Combat Reflexes"
    return ""


def _hurry(table: Table, fighter: Fighter, weapon: Weapon) -> int:
    """The Readies that this one is worth: two, or on a failure none."""
    weapon.hurried = True
    level = fast_draw(weapon) or scores.untrained_skill(fighter)
    basis = scores.Basis("Fast-Draw", level, scores.bonuses(fighter, "fast_draw"), "dx")
    quick = table.check(fighter, "draw", scores.needed(table, fighter, basis), succeeds)
    table.explain("B194", "Fast-Draw saves a Ready." if quick else "Fast-Draw fails, and the turn is wasted.")
    return 2 if quick else 0


def clear(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """One Ready of clearing a misfire or a jam. The last calls for a roll, and on a failure he starts again."""
    if not maneuvers.take(state, table, fighter, "ready"):
        return
    done, cleared = weapon.readies + 1, False
    if done < READIES_TO_CLEAR:
        wording = "{who} is clearing the {weapon}[: {more:turn} to go]."
    else:
        level = scores.weapon_skill(fighter, weapon).level - scores.now(fighter).dx + scores.now(fighter).iq
        basis = scores.Basis(f"IQ-based {weapon.name}", level, attribute="iq")
        needed = scores.needed(table, fighter, basis, [Modifier("a jam", -4 if weapon.stoppage == "jammed" else 0)])
        cleared = table.result["success"] = table.check(fighter, "clear", needed, succeeds)
        wording = (
            "{who} clears the {weapon}." if cleared else "{who} fails to clear the {weapon}, and must start again."
        )
    for usage in gear.same_thing(fighter, weapon):
        usage.readies, usage.stoppage = done % READIES_TO_CLEAR, "" if cleared else usage.stoppage
    table.tell(wording, who=fighter, weapon=weapon.thing, more=READIES_TO_CLEAR - done)
    maneuvers.finish(state, table, fighter)


def put_away(state: State, table: Table, fighter: Fighter, weapon: Weapon, drop: bool) -> None:
    """It takes a Ready, but to drop a thing is free."""
    if not gear.in_hand(weapon):
        raise Refused(f"{fighter.name} is not holding the {weapon.thing}")
    if drop:
        maneuvers.check_free_action(state, table, fighter)
        gear.lose(fighter, weapon, "dropped")
        table.tell("{who} lets go of the {thing}.", who=fighter, thing=weapon.thing)
    elif maneuvers.take(state, table, fighter, "ready"):
        gear.stow(fighter, weapon)
        table.tell("{who} puts the {thing} away.", who=fighter, thing=weapon.thing)
        maneuvers.finish(state, table, fighter)
