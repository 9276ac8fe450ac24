"""Slamming into a foe, or into something solid (B371)."""

from onmark.core.limits import MOST_DICE
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps import aftermath, attack, defence, injury, landing, locations, to_hit
from onmark.gurps.aftermath import Harm
from onmark.gurps.damage import Damage, floored
from onmark.gurps.defence import Slips
from onmark.gurps.fighter import Fighter
from onmark.gurps.rolls import succeeds
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.gurps.toll import FALLS
from onmark.gurps.weapon import Weapon


def impact(hp: int, speed: float) -> Damage:
    dice = hp * speed / 100
    found = (
        Dice(min(int(dice + 0.5), MOST_DICE))
        if dice >= 1
        else Dice(1, add=-3 if dice <= 0.25 else -2 if dice <= 0.5 else -1)
    )
    return Damage("cr", floored(found, "cr"))


def declared(attacker: Fighter, target: Fighter, speed: float) -> Strike:
    damage = impact(attacker.max_hp, speed)
    weapon = Weapon(name="slam", skill=attacker.dx, damage=damage, unarmed=True)
    return Strike(attacker, target, weapon, damage, locations.torso(target))


def resolve(state: State, table: Table, strike: Strike, speed: float) -> None:
    """Each hurts the other. Whoever rolls twice the other's damage floors him; a slam that at least matches may too."""
    attacker, target, slips = strike.attacker, strike.target, Slips()
    to_hit.roll(table, strike)
    if strike.hits:
        defence.defend(table, strike, slips)
    if not strike.hits:
        attack.tell_miss(table, strike)
        aftermath.conclude(state, table, target, [], Harm(), slips)
    else:
        landed, harm = landing.land(state, table, strike), Harm()
        recoil = impact(target.max_hp, speed)
        back = injury.rolled_on(table, attacker, injury.blow_on(attacker, locations.torso(attacker), recoil), target)
        aftermath.separately(table, target, landed, harm)
        ours = landed.hits[0].basic
        if ours >= back.basic and ours:
            stands = ours < 2 * back.basic and table.check(target, "footing", table.score("DX", target.dx), succeeds)
            harm.toll |= 0 if stands else FALLS
        aftermath.conclude(state, table, target, [landed], harm, slips)
        aftermath.hurt_alone(table, attacker, back, FALLS if back.basic >= 2 * ours and back.basic else 0)
    attack.wrap_up(state, table, strike)
