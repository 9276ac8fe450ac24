"""Slamming into a foe, or into something solid (B371)."""

from onmark.core.limits import MOST_DICE
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import apply, damage_roll, defence, path, to_hit
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import penetration
from onmark.gurps.rules.injury.consequences import FALLS


def impact(hp: int, speed: float) -> Damage:
    dice = hp * speed / 100
    found = (
        Dice(min(int(dice + 0.5), MOST_DICE))
        if dice >= 1
        else Dice(1, add=-3 if dice <= 0.25 else -2 if dice <= 0.5 else -1)
    )
    return Damage("cr", floored(found, "cr"))


def declared(attacker: Fighter, target: Fighter, speed: float) -> Attack:
    damage = impact(attacker.max_hp, speed)
    weapon = Weapon(name="slam", skill=attacker.dx, damage=damage, unarmed=True)
    return Attack(attacker, target, weapon, damage, hit_locations.torso(target))


def resolve(state: State, table: Table, strike: Attack, speed: float) -> None:
    """Each hurts the other. Whoever rolls twice the other's damage floors him; a slam that at least matches may too."""
    attacker, target, slips = strike.attacker, strike.target, Botches()
    to_hit.roll(table, strike)
    if strike.hits:
        defence.defend(table, strike, slips)
    if not strike.hits:
        path.tell_miss(table, strike)
        apply.conclude(state, table, target, [], Outcome(), slips)
    else:
        landed, harm = damage_roll.land(state, table, strike), Outcome()
        recoil = impact(target.max_hp, speed)
        back = penetration.rolled_on(
            table, attacker, penetration.blow_on(attacker, hit_locations.torso(attacker), recoil), target
        )
        apply.separately(table, target, landed, harm)
        ours = landed.hits[0].basic
        if ours >= back.basic and ours:
            stands = ours < 2 * back.basic and table.check(target, "footing", table.score("DX", target.dx), succeeds)
            harm.toll |= 0 if stands else FALLS
        apply.conclude(state, table, target, [landed], harm, slips)
        apply.hurt_alone(table, attacker, back, FALLS if back.basic >= 2 * ours and back.basic else 0)
    path.wrap_up(state, table, strike)
