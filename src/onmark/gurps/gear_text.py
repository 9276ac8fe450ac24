"""The wording of shots, hands and costs, for a fighter's row and card."""

from onmark.core.text import counted, listed
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.attack.options import automatic_fire
from onmark.gurps.rules.character import alternative_abilities
from onmark.gurps.rules.supplies import ammunition, costs, hands, reloading


def ammo(fighter: Fighter) -> dict[str, int]:
    """For the fighter's state in JSON answers."""
    return {weapon.name.lower(): ammunition.left(weapon) or 0 for weapon in fighter.weapons if weapon.ammo}


def remarks(fighter: Fighter) -> list[str]:
    """For his row. A full weapon that he has put away is not worth a word."""
    found = []
    if any(weapon.stowed or (weapon.hands and weapon.mishap == "dropped") for weapon in fighter.weapons):
        things = listed(list(hands.holding(fighter)))
        found += [f"holding {things or 'nothing'}"] if things or not (fighter.charge or fighter.grips) else []
    for weapon in fighter.weapons:
        if weapon.ammo and (weapon.fired or not (weapon.stowed or weapon.leaves_hand)):
            found.append(f"{weapon.thing} {_shots(weapon)}")
        if trouble := _trouble(weapon):
            found.append(f"{weapon.thing} {trouble}")
    for power in alternative_abilities.powers(fighter):
        if power.used:
            found.append(f"{power.name}: {counted(max(0, power.uses - power.used), 'use')} left")
        if power.recharging:
            found.append(f"{power.name} recharging: {counted(power.recharging, 'turn')}")
        if power.holds_slot:
            found.append(f"{power.setting} locks its slot: {counted(power.holds_slot, 'turn')}")
        if power.paid_for and power.fp:
            found.append(f"{power.name} on: {costs.upkeep(power)} FP in {counted(power.paid_for, 'turn')}")
    if zones := automatic_fire.zones_of(fighter):
        found.append(f"suppressing {counted(len(zones), 'zone')}")
    if fighter.lucky or fighter.luck_used:
        found.append(f"Luck on the next {fighter.lucky} roll" if fighter.lucky else "Luck used")
    return list(dict.fromkeys(found))


def _shots(weapon: Weapon) -> str:
    return f"{ammunition.left(weapon)}/{ammunition.capacity(weapon)}"


def _trouble(weapon: Weapon) -> str:
    if weapon.stoppage:
        return f"{weapon.stoppage}: {counted(reloading.READIES_TO_CLEAR - weapon.readies, 'turn')} to clear"
    if weapon.readies:
        return f"reloading: {counted(ammunition.readies_to_go(weapon), 'turn')} to go"
    return "unready" if weapon.swung_out else ""


def limits(power: Ability) -> list[str]:
    """For the line of a weapon or a power on his card."""
    found = _of_weapon(power) if isinstance(power, Weapon) else []
    if power.fp:
        found.append(f"{power.fp} FP" + (f", then {costs.upkeep(power)} a minute" if costs.lasts(power) else ""))
    if power.spends:
        found.append(f"{power.spends.points} {power.spends.pool}")
    if power.uses:
        found.append(f"{max(0, power.uses - power.used)} of {counted(power.uses, 'use')} a day")
    return found + ([f"recharge {counted(power.recharge, 'turn')}"] if power.recharge else [])


def _of_weapon(weapon: Weapon) -> list[str]:
    found = []
    if weapon.leaves_hand:
        found.append(f"{_shots(weapon)} to throw")
    elif weapon.ammo:
        found += [f"shots {_shots(weapon)}", f"reload {weapon.reload}{' each' if weapon.reload_each else ''}"]
    found += [f"Fast-Draw {weapon.fast_reload}"] if weapon.fast_reload else []
    found += [f"Malf. {weapon.malf}"] if weapon.malf else []
    found += ["two hands"] if weapon.hands == 2 else []
    return found + list(filter(None, ["stowed" if weapon.stowed else "", _trouble(weapon)]))
