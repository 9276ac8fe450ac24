"""Damage from ST (B16)."""

from msgspec.structs import replace

from onmark.core.limits import MOST_DICE
from onmark.dice.notation import Dice
from onmark.gurps.model.damage_notation import Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.totals import plus
from onmark.gurps.model.weapon import STRIKING_ST, Muscle, Weapon
from onmark.gurps.rules.character import power_bonuses, scores

# From ST 11 the table goes up in steps, four to a die: 1d-1, 1d, 1d+1, 1d+2, 2d-1 and so on.
_STEPS_FROM_40 = {40: 14, 45: 17, 50: 19, 55: 21, 60: 24, 65: 26, 70: 29}


def thrust(st: int) -> Dice:
    if st < 11:
        return Dice(1, add=(max(st, 1) + 1) // 2 - 7)  # from 1d-6, and 1 more for each 2 ST
    if st > 70:
        halfway = st < 100 and st % 10 >= 5
        return Dice(min(st // 10 + 1, MOST_DICE), add=2 if halfway else 0)
    steps = (st - 11) // 2 if st < 40 else _STEPS_FROM_40[st - st % 5]
    return Dice(1 + steps // 4, add=steps % 4 - 1)


def swing(st: int) -> Dice:
    if st < 10:
        return Dice(1, add=(max(st, 1) - 1) // 2 - 5)
    if st >= 60:
        return replace(thrust(st), count=min(thrust(st).count + 2, MOST_DICE), add=thrust(st).add + (st < 70))
    steps = st - 9 if st < 27 else (st + 9) // 2 if st < 40 else 24 + (st - 40) // 5 * 2
    return Dice(1 + steps // 4, add=steps % 4 - 1)


def from_powers(fighter: Fighter) -> int:
    """What the powers that are on, and effects, add to the ST behind his blows."""
    given = 0
    for one in fighter.abilities:
        if one.changes:
            given += sum(one.changes.get(key, 0) for key in ("st", STRIKING_ST) if power_bonuses.gives(one, key))
    for effect in fighter.effects:
        given += effect.changes.get("st", 0)
    return given


def added_to(fighter: Fighter, muscle: Muscle) -> int:
    """That, and what the referee has since added to his own ST."""
    return from_powers(fighter) + (0 if muscle.own_st is None else scores.base(fighter, "st") - muscle.own_st)


def damage_now(fighter: Fighter, weapon: Weapon) -> Damage | None:
    """A weapon's damage, at his present ST, and with what the powers that are on add to it."""
    damage = weapon.damage
    if damage is None:
        return None
    if weapon.muscle and (added := added_to(fighter, weapon.muscle)) != weapon.muscle.from_powers:
        damage = _with_muscle(damage, weapon.muscle, added)
    if not fighter.abilities or scores.now(fighter) is fighter:
        return damage
    return plus(damage, sum(aid.amount for aid in power_bonuses.aids(fighter, weapon, "damage")))


def _with_muscle(damage: Damage, muscle: Muscle, added: int) -> Damage:
    """Moved along the table by the change in ST since it was given."""
    blow = swing if muscle.blow == "swing" else thrust
    sts = muscle.st + muscle.from_powers, muscle.st + added
    given, now = (blow(min(st, muscle.most or st)) for st in sts)
    if now == given or not damage.dice.count:
        return damage
    count = min(max(1, damage.dice.count + now.count - given.count), MOST_DICE)
    dice = replace(damage.dice, count=count, add=damage.dice.add + now.add - given.add)
    return replace(damage, dice=floored(dice, damage.type))
