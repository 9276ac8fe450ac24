"""One fighter's attack, in the order of play: to hit, defence, damage, its effects, and what a miss breaks."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps import aftermath, alternatives, collateral, defence, gear, landing, locations, to_hit
from onmark.gurps.aftermath import BY_THE_RULES, Harm, Ruled
from onmark.gurps.damage import Damage
from onmark.gurps.defence import Slips
from onmark.gurps.fighter import Fighter
from onmark.gurps.rolls import graded
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.gurps.weapon import Weapon


def wield(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    """Make sure that the weapon can be used now."""
    if weapon.set or weapon.off:
        alternatives.bring_to_bear(state, table, attacker, weapon)
    if weapon.mishap or weapon.holstered:
        gear.check_in_hand(state, table, attacker, weapon)
    if weapon.unbalanced and weapon.parries and attacker.waiting:
        table.forbid(f"{attacker.name}'s {weapon.name} is unbalanced, and has parried this turn")


def damage_of(attacker: Fighter, weapon: Weapon) -> Damage:
    if weapon.damage is None:
        read = f" (the sheet says {weapon.text!r})" if weapon.text else ""
        raise Refused(f'{attacker.name}\'s {weapon.name} has no damage{read}: give it, as in damage="2d cr"')
    return weapon.damage


def resolve(state: State, table: Table, strike: Strike, ruled: Ruled = BY_THE_RULES) -> None:
    to_hit.roll(table, strike)
    if strike.hits or ruled is not BY_THE_RULES:
        _strike_home(state, table, strike, ruled)
    elif table.explaining:
        tell_miss(table, strike)
    wrap_up(state, table, strike)


def _strike_home(state: State, table: Table, strike: Strike, ruled: Ruled) -> None:
    slips, harm, landed = Slips(), Harm(), []
    if strike.hits:
        defence.defend(table, strike, slips)
    if strike.hits:
        landed.append(landing.land(state, table, strike))
        aftermath.separately(table, strike.target, landed[0], harm)
    elif table.explaining:
        tell_miss(table, strike)
    if landed or slips.falls or slips.weapon or slips.shield or ruled is not BY_THE_RULES:
        aftermath.conclude(state, table, strike.target, landed, harm, slips, ruled)


def tell_miss(table: Table, strike: Strike) -> None:
    if strike.stopped_by:
        avoids = {"dodge": "dodges", "parry": "parries", "block": "blocks"}[strike.stopped_by]
        wording = "{target} {avoids} {who}'s {weapon}."
        table.tell(wording, who=strike.attacker, target=strike.target, avoids=avoids, weapon=strike.weapon.name)
    else:
        table.tell("{who} misses {target}" + " badly" * strike.fumbled + ".", who=strike.attacker, target=strike.target)


def wrap_up(state: State, table: Table, strike: Strike) -> None:
    """The attacker's side of it: what is used up, a fumble, and collateral damage."""
    use_up(state, table, strike.attacker, strike.weapon)
    if strike.fumbled:
        aftermath.fumble(state, table, strike)
    if state.scene:
        collateral.after(state, table, strike)


def use_up(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    attacker.aim = None
    if weapon.unbalanced:
        for usage in gear.same_thing(attacker, weapon):
            usage.struck = True
    if weapon.set:
        alternatives.used(state, table, attacker, weapon)


def resolve_area(state: State, table: Table, strikes: list[Strike], ruled: Ruled = BY_THE_RULES) -> None:
    """One roll to hit, against the first target, and one for damage. Each target may dodge clear."""
    first = strikes[0]
    to_hit.roll(table, first)
    if not first.hits:
        tell_miss(table, first)
        wrap_up(state, table, first)
        return
    slips = [Slips() for _ in strikes]
    for strike in strikes[1:]:
        strike.hits, strike.location, strike.margin = first.hits, locations.torso(strike.target), first.margin
    for strike, slipped in zip(strikes, slips, strict=True):
        defence.defend(table, strike, slipped)
    rolls = first.damage.type not in ("aff", "bind") and any(strike.hits for strike in strikes)
    rolled = table.roll(first.attacker, "damage", first.damage.dice) if rolls else None
    for strike, slipped in zip(strikes, slips, strict=True):
        harm = Harm()
        landed = [landing.land(state, table, strike, 0, rolled)] if strike.hits else []
        if landed:
            aftermath.separately(table, strike.target, landed[0], harm)
        else:
            tell_miss(table, strike)
        if first.damage.fragments and (shards := _fragments(state, table, strike)):
            landed.append(shards)
            aftermath.separately(table, strike.target, shards, harm)
        aftermath.conclude(state, table, strike.target, landed, harm, slipped, ruled)
    wrap_up(state, table, first)


def _fragments(state: State, table: Table, strike: Strike) -> landing.Landed | None:
    """They reach 5 yards for each of their dice, at skill 15, with one more hit for each 3 of margin (B414)."""
    dice = strike.damage.fragments
    if dice is None or strike.yards > 5 * dice.count:
        return None
    skill = table.score("fragments", 15) + table.mod("range", to_hit.range_modifier(strike.yards))
    _, margin = table.check(
        strike.attacker, "fragments", skill + table.mod("size", strike.target.sm), graded, strike.target
    )
    if margin < 0:
        return None
    damage = Damage("cut", dice)
    shards = replace(strike, weapon=Weapon(name="fragments", damage=damage), damage=damage, location=None, bonus=0)
    shards.hits, shards.critical, shards.yards = min(10, 1 + margin // 3), False, 0
    return landing.land(state, table, shards)
