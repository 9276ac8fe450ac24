"""What is left of a weapon's worth, once the turns that it would take to use it are counted."""

from math import ceil

from onmark.gurps.advice import stands
from onmark.gurps.advice.players import footwork, predicaments, spellcraft
from onmark.gurps.advice.players.matchups import Arm
from onmark.gurps.advice.players.strategy import has_means, share_of_turns
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.character import alternative_abilities, condition, gear
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.magic import spellbook
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.gurps.rules.on_map import situation
from onmark.gurps.rules.supplies import ammunition, costs, hands

_HORIZON = 4  # turns over which getting a weapon ready must pay


def nearness(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> float:
    """What the map leaves of a weapon's worth: the turns of running, the range, or the friends in its blast."""
    yards = stands.yards_between(state, me, foe)
    if weapon.spreads and footwork.endangers_friends(state, me, foe, weapon):
        return 0.0
    if weapon.ranged:
        return 0.85 ** -to_hit.range_modifier(yards)
    reaches = situation.reach_of(weapon)
    if 0 < yards < min(reaches) - 1 and foe.posture == "standing" and not foe.stunned:
        return 0.0  # a step will not make room for it, and the foe would follow if he ran
    beyond = max(0, yards - max(reaches) - 1)
    return 1 / (1 + ceil(beyond / max(1, condition.move(me))))


def can_soon_attack(state: State, foe: Fighter, me: Fighter) -> bool:
    """After one Move at most."""
    weapon = gear.default_weapon(foe)
    if not state.map or weapon.ranged:
        return True
    return stands.yards_between(state, foe, me) <= condition.move(foe) + 1 + max(situation.reach_of(weapon))


def may_cast(me: Fighter) -> bool:
    return not (me.held or me.raging or me.attacks_left or me.charge)


def share(state: State, me: Fighter, weapon: Weapon, arm: Arm) -> float:
    """Of its worth when it is in hand. None of it, if he cannot use it."""
    if arm.energy:
        cast = Cast(me, spellbook.named(me, weapon.spell), energy=arm.energy)
        has_a_hand = cast.spell.kind != "missile" or hands.free(me) > 0
        return float(may_cast(me) and has_a_hand and spellcraft.can_afford(state, cast))
    is_ready = predicaments.is_ready(me, weapon)
    if not (costs.can_pay(me, weapon) if is_ready else weapon.mishap != "broken" and has_means(me, weapon)):
        return 0.0
    if (weapon.set or weapon.disabled) and not alternative_abilities.is_available(me, weapon):
        return 0.0
    if weapon.held and (me.crippled or me.severed or me.effects) and not any(gear.hands(me)):
        return 0.0
    part = 0.4 if me.held and holds.cannot_wield(me, weapon) else 1.0  # he would first have to break free
    if is_ready:
        return part * (share_of_turns(weapon) if weapon.leaves_hand else 1.0)
    if me.attacks_left:
        return 0.0
    turns = 3 if weapon.stoppage else 0 if ammunition.is_empty(weapon) and gear.in_hand(weapon) else 1
    reloads = weapon.reload / (weapon.reload + 1) if ammunition.is_empty(weapon) and weapon.reload_each else 0
    return part * (1 - turns / _HORIZON) * (1 - reloads if reloads else share_of_turns(weapon))


def adds_nothing(weapon: Weapon, foe: Fighter) -> bool:
    """It only afflicts or binds, and he is so already: now is the time to wound him."""
    if weapon.damage is None or weapon.damage.is_rolled or weapon.follow_up:
        return False
    return bool(foe.bound if weapon.damage.type == "bind" else foe.stunned or foe.effects)
