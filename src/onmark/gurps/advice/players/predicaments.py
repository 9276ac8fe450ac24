"""What a simulated fighter must see to before he attacks: a hold, a fire, a weapon that is not ready, his posture."""

from onmark.game.actions import Decision
from onmark.gurps.advice.players.choices import by, let_pass
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import alternative_abilities, condition, gear, hit_locations
from onmark.gurps.rules.grappling import breaking_free, contests, holds
from onmark.gurps.rules.lasting import fire
from onmark.gurps.rules.supplies import ammunition, hands, reloading

_GOOD_FAST_DRAW = 11  # from here, it saves more turns than it wastes


def deal_with(state: State, me: Fighter, weapon: Weapon) -> Decision | None:
    """`weapon` is the one that he would like to use."""
    if me.held and _must_get_free(me, weapon):
        return let_pass("he cannot yet try again") if breaking_free.worst_hold(me).next_try else escape(me)
    if me.on_fire and _fire_hurts(me) and not (me.raging or me.attacks_left):
        return Decision("douse", {"who": me.name}, "he is on fire")
    if me.grips:
        return _use_his_hold(state, me, weapon)
    return escape(me) if me.bound and not me.held else None


def escape(me: Fighter) -> Decision:
    return by(me, "escape", "he cannot fight as he is held")


def _must_get_free(me: Fighter, weapon: Weapon) -> bool:
    """Otherwise he fights on in the hold."""
    stuck = condition.pinned(me) or me.bound or any(hold.choked for hold in me.held)
    return bool(stuck or holds.cannot_wield(me, weapon))


def _fire_hurts(me: Fighter) -> bool:
    assert me.on_fire
    damage, past_dr = fire.burning(me.on_fire)
    return past_dr or damage.dice.high > hit_locations.protection(me, hit_locations.torso(me), "burn").dr


def _use_his_hold(state: State, me: Fighter, weapon: Weapon) -> Decision:
    """A pin does no harm, so it is of use only while a friend is left to strike."""
    has_help = any(not (one.out or one.bystander) for one in state.allies(me))
    for victim in state.named([grip.on for grip in me.grips]):
        if victim.side == me.side or victim.out or not (hold := holds.hold_on(victim, me)):
            continue
        both = {"attacker": me.name, "target": victim.name}
        if contests.can_choke(me, victim):
            return Decision("choke", both, "he has the hold for it")
        if has_help and (hold.pinned or me.tried_pin):
            return let_pass(f"he holds {victim.name} down for his friends")
        if has_help and weapon.unarmed and victim.posture != "prone":
            return Decision("takedown", both, f"his friends can then get at {victim.name}")
        if has_help and weapon.unarmed and hold.at == hit_locations.torso(victim).name:
            return Decision("pin", both, f"his friends can then get at {victim.name}")
    return Decision("release", {"who": me.name}, "he would rather strike")


def is_ready(me: Fighter, weapon: Weapon) -> bool:
    unready = gear.must_be_readied(weapon) or (weapon.ammo and ammunition.is_empty(weapon))
    return not (unready or (weapon.off and _must_switch(me, weapon)) or hands.lacks(me, weapon))


def get_ready(state: State, me: Fighter, weapon: Weapon) -> Decision | None:
    if gear.must_be_readied(weapon):
        return by(me, "ready", "it is his best weapon", weapon=weapon.name)
    if hands.lacks(me, weapon):
        others = [one for one in me.weapons if one.hands and gear.in_hand(one) and one.thing != weapon.thing]
        return by(me, "stow", "he needs the hand", weapon=others[0].name) if others else let_pass("he has no hand free")
    if ammunition.is_empty(weapon) or (weapon.readies and weapon.fired):
        sure = (reloading.fast_draw(weapon) or 0) >= _GOOD_FAST_DRAW and not reloading.cannot_hurry(state, me, weapon)
        return by(me, "reload", "it is his best weapon", weapon=weapon.name, **({"fast": True} if sure else {}))
    if weapon.off and _must_switch(me, weapon):
        return Decision("switch", {"who": me.name, "member": weapon.name, "way": "on"}, "it is his best attack")
    return None


def get_up(me: Fighter) -> Decision | None:
    """From kneeling, he rises as part of his attack."""
    return by(me, "stand", "he fights badly down there") if me.posture != "kneeling" and wants_to_stand(me) else None


def wants_to_stand(me: Fighter) -> bool:
    return me.posture != "standing" and not me.attacks_left and not condition.lame(me)


def _must_switch(me: Fighter, weapon: Weapon) -> bool:
    """For a power that is off: whether attacking with it would not turn it on."""
    group = alternative_abilities.set_of(me, weapon)
    return not (group and alternative_abilities.is_free(me, group, weapon.setting))
