"""Which weapon is meant, and whether it is in hand."""

from typing import Literal

from msgspec.structs import replace

from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.gurps.model.damage_notation import Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import hit_locations, scores


def punch(fighter: Fighter) -> Weapon:
    dice = scores.thrust(fighter.st)
    damage = Damage("cr", floored(replace(dice, add=dice.add - 1), "cr"))
    return Weapon(name="punch", skill=fighter.dx, damage=damage, unarmed=True)


def weapon_named(fighter: Fighter, typed: str) -> Weapon:
    named = {weapon.name: weapon for weapon in fighter.weapons}
    found = candidates(typed, named)
    if not found and candidates(typed, ["punch"]):
        return punch(fighter)
    if len(found) > 1 and len({named[name].item or name for name in found}) == 1:
        return named[found[0]]  # several ways to use one thing: the first
    return named[pick(typed, named or ["punch"], f"weapon of {fighter.name}'s called")]


def ready(weapon: Weapon) -> bool:
    return not (weapon.off or weapon.holstered or weapon.mishap)


def default_weapon(fighter: Fighter) -> Weapon:
    """The first that can be used; or else the first, so that the refusal says what is wrong with it."""
    armed = [weapon for weapon in fighter.weapons if weapon.damage is not None]
    return next(filter(ready, armed), armed[0] if armed else fighter.weapons[0] if fighter.weapons else punch(fighter))


def hands(fighter: Fighter) -> tuple[bool, bool]:
    """Whether he has the use of his weapon hand, and of any other. A hand with no side is taken for the weapon hand."""
    lost = [*fighter.crippled, *fighter.severed, *(effect.name.removeprefix("numb ") for effect in fighter.effects)]
    limbs = [one for one in hit_locations.body_of(fighter).locations if one.part in ("arm", "hand") and one.holds]
    useless = ["left" in one.name for one in limbs if one.name in lost] + [False] * ("strained arm" in lost)
    spare = sum(one.count for one in limbs if one.part == "arm") > 2
    return all(useless), spare or not any(useless)


def check_in_hand(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    problem = f"{fighter.name}'s {weapon.name} is {weapon.mishap or 'holstered'}"
    if weapon.mishap and not state.round:
        table.warn("{problem}.", problem=problem)
    elif weapon.mishap == "broken":
        table.forbid(problem)
    elif weapon.mishap or weapon.holstered:
        table.forbid(f"{problem}: it takes a turn to ready, and bare hands are with=punch")


def same_thing(fighter: Fighter, weapon: Weapon) -> list[Weapon]:
    return [other for other in fighter.weapons if other is weapon or (weapon.item and other.item == weapon.item)]


def lose(fighter: Fighter, weapon: Weapon, mishap: Literal["unready", "dropped", "broken"]) -> None:
    for usage in same_thing(fighter, weapon):
        usage.mishap, usage.holstered = mishap, False


def take_up(fighter: Fighter, weapon: Weapon) -> None:
    for usage in same_thing(fighter, weapon):
        usage.mishap, usage.holstered = "", False


def drop_held(fighter: Fighter, weapons: bool, shields: bool) -> list[str]:
    """Let go of what is in hand, and name it."""
    dropped: list[str] = []
    for weapon in fighter.weapons:
        if weapon.holstered or weapon.mishap not in ("", "unready") or not weapon.held:
            continue
        if weapons != shields and _is_shield(fighter, weapon) != shields:
            continue
        weapon.mishap = "dropped"
        if (weapon.item or weapon.name) not in dropped:
            dropped.append(weapon.item or weapon.name)
    return dropped


def _is_shield(fighter: Fighter, weapon: Weapon) -> bool:
    return any(usage.block is not None for usage in same_thing(fighter, weapon))
