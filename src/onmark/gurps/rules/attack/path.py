"""One fighter's attack, in the order of play: to hit, defence, damage, its effects, and what a miss breaks."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import graded
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import apply, collateral, damage_roll, defence, to_hit
from onmark.gurps.rules.attack.apply import BY_THE_RULES, Outcome, RuledResults
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import alternative_abilities, gear, hit_locations
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.critical_tables import ORDINARY

Known = dict[int | tuple[int, str], Outcome]  # by the total rolled, with any result of the critical table


def wield(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    """Make sure that the weapon can be used now."""
    if weapon.set or weapon.off:
        alternative_abilities.bring_to_bear(state, table, attacker, weapon)
    if weapon.mishap or weapon.holstered:
        gear.check_in_hand(state, table, attacker, weapon)
    if (attacker.crippled or attacker.severed or attacker.effects) and weapon.held and not any(gear.hands(attacker)):
        table.forbid(f"{attacker.name} has no arm left to use the {weapon.name} with")
    if weapon.unbalanced and weapon.parries and attacker.waiting:
        table.forbid(f"{attacker.name}'s {weapon.name} is unbalanced, and has parried this turn")


def damage_of(attacker: Fighter, weapon: Weapon) -> Damage:
    if weapon.damage is None:
        read = f" (the sheet says {weapon.text!r})" if weapon.text else ""
        raise Refused(f'{attacker.name}\'s {weapon.name} has no damage{read}: give it, as in damage="2d cr"')
    return weapon.damage


def resolve(state: State, table: Table, strike: Attack, ruled: RuledResults = BY_THE_RULES) -> None:
    to_hit.roll(table, strike)
    if strike.hits:
        slips = Botches()
        defence.defend(table, strike, slips)
        if strike.known is None or table.explaining or slips.falls or slips.weapon or slips.shield:
            _strike_home(state, table, strike, slips, ruled)
        elif strike.hits:
            _strike_again(state, table, strike, strike.known)
    elif table.explaining or ruled is not BY_THE_RULES:
        _strike_home(state, table, strike, Botches(), ruled)
    attacker, weapon = strike.attacker, strike.weapon
    if strike.fumbled or state.scene or attacker.aim or weapon.set or weapon.unbalanced:
        wrap_up(state, table, strike)


def _strike_home(state: State, table: Table, strike: Attack, slips: Botches, ruled: RuledResults) -> None:
    harm, landed = Outcome(), []
    if strike.hits:
        landed.append(damage_roll.land(state, table, strike))
        apply.separately(table, strike.target, landed[0], harm)
    else:
        tell_miss(table, strike)
    apply.conclude(state, table, strike.target, landed, harm, slips, ruled)


def is_routine(strike: Attack) -> bool:
    """Whether a hit of it does nothing but wound and push, and always alike for one total of its damage."""
    weapon, target = strike.weapon, strike.target
    plain = strike.damage.lethal and strike.damage.type != "cor" and strike.aimed_at is hit_locations.torso(target)
    return plain and not (
        weapon.follow_up or weapon.link or weapon.resist or weapon.malediction or target.sets or target.abilities
    )


def _strike_again(state: State, table: Table, strike: Attack, known: Known) -> None:
    """`_strike_home` for a routine strike, which remembers what each total came to. It reports no results."""
    target, dice, critical = strike.target, strike.damage.dice, ORDINARY
    if strike.hits > 1 or target.corroded:
        _strike_home(state, table, strike, Botches(), BY_THE_RULES)
        return
    if strike.critical:
        critical = damage_roll.where_and_how(state, table, strike, True)[1]
    rolled = dice.high if critical.maximum else table.roll(strike.attacker, "damage", dice)
    key = rolled if critical is ORDINARY else (rolled, critical.words)
    harm = known.get(key)
    if harm is None:
        hit = damage_roll.blow_of(strike, strike.damage, hit_locations.torso(target), critical).hit(rolled)
        apply.separately(
            table, target, damage_roll.LandedAttack(strike, [hit]), harm := known.setdefault(key, Outcome())
        )
    wounds.suffer(table, target, harm.wounds, apply.shove(table, target, harm, 0) if harm.shoves else 0)


def tell_miss(table: Table, strike: Attack) -> None:
    if strike.stopped_by:
        avoids = {"dodge": "dodges", "parry": "parries", "block": "blocks"}[strike.stopped_by]
        wording = "{target} {avoids} {who}'s {weapon}" + " (critical)" * strike.fumbled + "."
        table.tell(wording, who=strike.attacker, target=strike.target, avoids=avoids, weapon=strike.weapon.name)
    else:
        table.tell("{who} misses {target}" + " badly" * strike.fumbled + ".", who=strike.attacker, target=strike.target)


def wrap_up(state: State, table: Table, strike: Attack) -> None:
    """The attacker's side of it: what is used up, a fumble, and collateral damage."""
    use_up(state, table, strike.attacker, strike.weapon)
    if strike.fumbled:
        apply.fumble(state, table, strike)
    if state.scene:
        collateral.after(state, table, strike)


def use_up(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    attacker.aim = None
    if weapon.unbalanced:
        for usage in gear.same_thing(attacker, weapon):
            usage.struck = True
    if weapon.set:
        alternative_abilities.used(state, table, attacker, weapon)


def resolve_area(state: State, table: Table, strikes: list[Attack], ruled: RuledResults = BY_THE_RULES) -> None:
    """One roll to hit, against the first target, and one for damage. Each target may dodge clear."""
    first = strikes[0]
    to_hit.roll(table, first)
    if not first.hits:
        tell_miss(table, first)
        wrap_up(state, table, first)
        return
    slips = [Botches() for _ in strikes]
    for strike in strikes[1:]:
        strike.hits, strike.aimed_at, strike.margin = first.hits, hit_locations.torso(strike.target), first.margin
    for strike, slipped in zip(strikes, slips, strict=True):
        defence.defend(table, strike, slipped)
    rolls = first.damage.type not in ("aff", "bind") and any(strike.hits for strike in strikes)
    rolled = table.roll(first.attacker, "damage", first.damage.dice) if rolls else None
    for strike, slipped in zip(strikes, slips, strict=True):
        harm = Outcome()
        landed = [damage_roll.land(state, table, strike, 0, rolled)] if strike.hits else []
        if landed:
            apply.separately(table, strike.target, landed[0], harm)
        else:
            tell_miss(table, strike)
        if first.damage.fragments and (shards := _fragments(state, table, strike)):
            landed.append(shards)
            apply.separately(table, strike.target, shards, harm)
        apply.conclude(state, table, strike.target, landed, harm, slipped, ruled)
    wrap_up(state, table, first)


def _fragments(state: State, table: Table, strike: Attack) -> damage_roll.LandedAttack | None:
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
    shards = replace(strike, weapon=Weapon(name="fragments", damage=damage), damage=damage, aimed_at=None, bonus=0)
    shards.hits, shards.critical, shards.near_miss, shards.yards = min(10, 1 + margin // 3), False, False, 0
    return damage_roll.land(state, table, shards)
