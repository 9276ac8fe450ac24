"""Whom a veteran goes for, and with what."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from onmark.game.actions import Decision
from onmark.gurps.advice import stands
from onmark.gurps.advice.players import footwork, readiness
from onmark.gurps.advice.players.bouts import Bout
from onmark.gurps.advice.players.matchups import FISTS, SLIGHT, Arm, Rated, weapon_of
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import condition, gear
from onmark.gurps.rules.magic import charges, spellbook

MOST_WEIGHED = 4  # of the foes who stand, and of his friends


class Intent(Struct, gc=False):
    foe: Fighter
    value: float
    arm: Arm
    weapon: Weapon
    in_hand: bool  # it takes no turn to get ready
    move: Decision | None = None  # on a map, what he must do first


def choose(state: State, me: Fighter, foes: list[Fighter], bouts: dict[str, Bout]) -> Intent:
    """If the map keeps him from the best, he takes the next best that it allows."""
    foe = foes[0] if len(foes) == 1 else _target(state, me, foes[:MOST_WEIGHED], bouts)
    best = _best_arm(state, me, foe, bouts[foe.name].arms)
    if not state.map or _gets_there(state, me, best):
        return best
    return next((one for one in _others(state, me, foes, bouts, best) if _gets_there(state, me, one)), best)


def _gets_there(state: State, me: Fighter, intent: Intent) -> bool:
    weapon = _as_cast(me, intent.weapon, intent.arm)
    intent.move = footwork.before_attacking(state, me, intent.foe, weapon, cunning=True)
    return intent.move is None or intent.move.verb != "next"


def _others(state: State, me: Fighter, foes: list[Fighter], bouts: dict[str, Bout], tried: Intent) -> Iterator[Intent]:
    """For each foe in turn, his best weapon, and then the best that he can shoot."""
    left = stands.open_to(state, me, foes)[:MOST_WEIGHED]
    while left:
        left.remove(foe := _target(state, me, left, bouts))
        arms = bouts[foe.name].arms
        best = tried if foe is tried.foe else _best_arm(state, me, foe, arms)
        if best is not tried:
            yield best
        shot = _best_arm(state, me, foe, [one for one in arms if weapon_of(me, one.arm).ranged])
        if shot.weapon.ranged and not best.weapon.ranged:
            yield shot


def _target(state: State, me: Fighter, foes: list[Fighter], bouts: dict[str, Bout]) -> Fighter:
    """One who is hurt is sooner stopped, and one who is open sooner hit; but one who is down does less harm."""
    best, most = foes[0], -1.0
    for foe in foes:
        weight = bouts[foe.name].weight_at[foe.hp]
        if foe.stunned or foe.maneuver == "all-out attack":
            weight *= bouts[foe.name].pair.if_open
        if foe.hp <= 0:
            weight *= SLIGHT if foe.supernatural_durability else 0.5  # more wounds will not stop him
        if foe.stunned or foe.posture == "prone":
            weight *= 0.4
        if foe.effects and condition.helpless(foe):
            weight *= 0.1
        if state.map:
            weight *= readiness.nearness(state, me, foe, gear.default_weapon(me)) ** 2
        if weight > most:
            best, most = foe, weight
    return best


def _best_arm(state: State, me: Fighter, foe: Fighter, arms: list[Rated]) -> Intent:
    """Counting the turns that it would take to get ready."""
    if me.charge and (held := charges.in_hand(me)):
        return Intent(foe, 1.0, Arm(me.weapons.index(held), me.charge.energy), held, True)
    best, most = None, -1.0
    for value, arm in arms:
        if value <= most:
            break
        weapon = weapon_of(me, arm)
        share = readiness.share(state, me, weapon, arm)
        if readiness.adds_nothing(weapon, foe):
            share *= SLIGHT
        if state.map:
            share *= readiness.nearness(state, me, foe, _as_cast(me, weapon, arm))
        if share and value * share > most:
            most = value * share
            best = Intent(foe, most, arm, weapon, share == 1 and not weapon.readies)
    return best or Intent(foe, most, FISTS, weapon_of(me, FISTS), False)


def _as_cast(me: Fighter, weapon: Weapon, arm: Arm) -> Weapon:
    """A jet goes as far as its energy."""
    is_a_jet = arm.energy and not weapon.ranged and spellbook.named(me, weapon.spell).kind == "jet"
    return replace(weapon, reach=f"1-{arm.energy}") if is_a_jet else weapon
