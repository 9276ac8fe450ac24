"""Which weapon is meant, and whether it is in hand."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from onmark.core import effects
from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.gurps.model import conditions
from onmark.gurps.model.damage_notation import Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import hit_locations, scores, strength

Loss = Literal["unready", "dropped", "broken"]


class Hands(NamedTuple):
    """Which he has the use of."""

    weapon_hand: bool
    other_hand: bool


_BOTH_HANDS, _NO_HANDS = Hands(weapon_hand=True, other_hand=True), Hands(weapon_hand=False, other_hand=False)


def punch(fighter: Fighter) -> Weapon:
    dice = strength.thrust(scores.now(fighter).st)
    damage = Damage("cr", floored(replace(dice, add=dice.add - 1), "cr"))
    return Weapon(name="punch", skill=scores.untrained_skill(fighter), damage=damage, unarmed=True, hands=1)


def weapon_named(fighter: Fighter, typed: str) -> Weapon:
    named = {weapon.name: weapon for weapon in fighter.weapons}
    found = candidates(typed, named)
    if not found and candidates(typed, ["punch"]):
        return punch(fighter)
    if len(found) > 1 and len({named[name].item or name for name in found}) == 1:
        return named[found[0]]  # several ways to use one thing: the first
    return named[pick(typed, named or ["punch"], f"weapon of {fighter.name}'s called")]


def ready(weapon: Weapon) -> bool:
    return not (weapon.off or weapon.holstered or weapon.mishap or weapon.stowed or weapon.swung_out)


def in_hand(weapon: Weapon) -> bool:
    """Whether he is holding it, ready or not."""
    is_away = weapon.holstered or weapon.stowed or (weapon.mishap and weapon.mishap != "unready")
    return not is_away and weapon.held


def must_be_readied(weapon: Weapon) -> bool:
    return bool(weapon.holstered or weapon.mishap or weapon.stowed or weapon.swung_out or weapon.stoppage)


def default_weapon(fighter: Fighter, aimed: bool = True) -> Weapon:
    """A spell in his hand, what he last switched to, or the first that can be used: after an Aim, the first ranged.

    If none can be used it is the first of all, so that the refusal says what is wrong with it.
    """
    if fighter.charge and (held := next((one for one in fighter.weapons if one.spell == fighter.charge.spell), None)):
        return held
    own = [weapon for weapon in fighter.weapons if not weapon.spell]
    armed = [weapon for weapon in own if weapon.damage is not None]
    usable = [one for one in armed if ready(one) or (one.swung_out and in_hand(one))]
    if len(usable) > 1:
        usable.sort(key=lambda one: (one.setting != fighter.switched_to, _thrown_away(fighter, one)))
    shooting = [weapon for weapon in usable if weapon.ranged] if aimed and fighter.aim else []
    choices = [*shooting, *usable, *armed, *own]
    return choices[0] if choices else punch(fighter)


def next_to_ready(fighter: Fighter) -> Weapon:
    """What a bare `ready` means. One that he has only put away comes last, unless he was just throwing those."""
    wanting = [one for one in fighter.weapons if must_be_readied(one) and one.mishap != "broken"]
    wanting.sort(key=lambda one: (one.stowed and not (one.leaves_hand and one.fired), not in_hand(one)))
    return wanting[0] if wanting else default_weapon(fighter)


def _thrown_away(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether it is the throw of something that he could keep in hand, and has not been put first on purpose."""
    if not weapon.thrown or weapon is fighter.weapons[0]:
        return False
    return any(usage.damage is not None and not usage.thrown for usage in same_thing(fighter, weapon))


def hands(fighter: Fighter) -> Hands:
    """A hand with no side is taken for the weapon hand."""
    if not (fighter.crippled or fighter.severed or fighter.effects):
        return _BOTH_HANDS
    weapon_hand, other_hand, arms = effects.imposing(fighter, conditions.STRAINED_ARM) is None, True, 0
    for limb in hit_locations.body_of(fighter).holding_limbs:
        arms += limb.count if limb.part == "arm" else 0
        if _is_useless(fighter, limb.name):
            weapon_hand, other_hand = (weapon_hand, False) if "left" in limb.name else (False, other_hand)
    return Hands(weapon_hand, other_hand or arms > 2)


def _is_useless(fighter: Fighter, limb: str) -> bool:
    if limb in fighter.crippled or limb in fighter.severed:
        return True
    return bool(fighter.effects and effects.imposing(fighter, conditions.numb(limb)))


def check_in_hand(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    if weapon.mishap or weapon.holstered:
        problem = f"{fighter.name}'s {weapon.name} is {weapon.mishap or 'holstered'}"
        if weapon.mishap and not state.round:
            table.warn("{problem}.", problem=problem)
        elif weapon.mishap == "broken":
            table.forbid(problem)
        else:
            table.forbid(f"{problem}: it takes a turn to ready, and bare hands are with=punch")
    if weapon.stoppage:
        table.forbid(f"{fighter.name}'s {weapon.name} has {weapon.stoppage}: it takes three turns of ready to clear")
    if hands(fighter) == _NO_HANDS and weapon.held:
        table.forbid(f"{fighter.name} has no arm left to use the {weapon.name} with")


def same_thing(fighter: Fighter, weapon: Weapon) -> list[Weapon]:
    found, item = [], weapon.item or None
    for other in fighter.weapons:
        if other is weapon or other.item == item:
            found.append(other)
    return found


def lose(fighter: Fighter, weapon: Weapon, mishap: Loss) -> None:
    for usage in same_thing(fighter, weapon):
        usage.mishap, usage.holstered, usage.stowed = mishap, False, False


def take_up(fighter: Fighter, weapon: Weapon) -> None:
    for usage in same_thing(fighter, weapon):
        usage.mishap, usage.holstered, usage.stowed, usage.swung_out = "", False, False, False


def stow(fighter: Fighter, weapon: Weapon) -> None:
    for usage in same_thing(fighter, weapon):
        usage.mishap, usage.stowed, usage.swung_out = "", True, False


def drop_held(fighter: Fighter, weapons: bool, shields: bool) -> list[str]:
    """Let go of what is in hand, and name it. A buckler falls with either, since it is not strapped on."""
    dropped: list[str] = []
    for weapon in fighter.weapons if weapons or shields else ():
        if not in_hand(weapon):
            continue
        buckler = any(usage.buckler for usage in same_thing(fighter, weapon))
        if not ((shields or (weapons and buckler)) if is_shield(fighter, weapon) else weapons):
            continue
        weapon.mishap = "dropped"
        if (weapon.item or weapon.name) not in dropped:
            dropped.append(weapon.item or weapon.name)
    return dropped


def is_shield(fighter: Fighter, weapon: Weapon) -> bool:
    return any(usage.block is not None for usage in same_thing(fighter, weapon))
