"""One fighter's attack, in the order of play: to hit, defence, damage, its effects, and what a miss breaks."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps import aftermath, alternatives, collateral, defence, gear, landing, locations, to_hit, wounds
from onmark.gurps.aftermath import BY_THE_RULES, Harm, Ruled
from onmark.gurps.criticals import ORDINARY
from onmark.gurps.damage import Damage
from onmark.gurps.defence import Slips
from onmark.gurps.fighter import Fighter
from onmark.gurps.rolls import graded
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.gurps.weapon import Weapon

Known = dict[int | tuple[int, str], Harm]  # by the total rolled, with any result of the critical table


def wield(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    """Make sure that the weapon can be used now."""
    if weapon.set or weapon.off:
        alternatives.bring_to_bear(state, table, attacker, weapon)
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


def resolve(state: State, table: Table, strike: Strike, ruled: Ruled = BY_THE_RULES) -> None:
    to_hit.roll(table, strike)
    if strike.hits:
        slips = Slips()
        defence.defend(table, strike, slips)
        if strike.known is None or table.explaining or slips.falls or slips.weapon or slips.shield:
            _strike_home(state, table, strike, slips, ruled)
        elif strike.hits:
            _strike_again(state, table, strike, strike.known)
    elif table.explaining or ruled is not BY_THE_RULES:
        _strike_home(state, table, strike, Slips(), ruled)
    attacker, weapon = strike.attacker, strike.weapon
    if strike.fumbled or state.scene or attacker.aim or weapon.set or weapon.unbalanced:
        wrap_up(state, table, strike)


def _strike_home(state: State, table: Table, strike: Strike, slips: Slips, ruled: Ruled) -> None:
    harm, landed = Harm(), []
    if strike.hits:
        landed.append(landing.land(state, table, strike))
        aftermath.separately(table, strike.target, landed[0], harm)
    else:
        tell_miss(table, strike)
    aftermath.conclude(state, table, strike.target, landed, harm, slips, ruled)


def is_routine(strike: Strike) -> bool:
    """Whether a hit of it does nothing but wound and push, and always alike for one total of its damage."""
    weapon, target = strike.weapon, strike.target
    plain = strike.damage.lethal and strike.damage.type != "cor" and strike.aimed_at is locations.torso(target)
    return plain and not (
        weapon.follow_up or weapon.link or weapon.resist or weapon.malediction or target.sets or target.abilities
    )


def _strike_again(state: State, table: Table, strike: Strike, known: Known) -> None:
    """`_strike_home` for a routine strike, which remembers what each total came to. It reports no results."""
    target, dice, critical = strike.target, strike.damage.dice, ORDINARY
    if strike.hits > 1 or target.corroded:
        _strike_home(state, table, strike, Slips(), BY_THE_RULES)
        return
    if strike.critical:
        critical = landing.where_and_how(state, table, strike, True)[1]
    rolled = dice.high if critical.maximum else table.roll(strike.attacker, "damage", dice)
    key = rolled if critical is ORDINARY else (rolled, critical.words)
    harm = known.get(key)
    if harm is None:
        hit = landing.blow_of(strike, strike.damage, locations.torso(target), critical).hit(rolled)
        aftermath.separately(table, target, landing.Landed(strike, [hit]), harm := known.setdefault(key, Harm()))
    wounds.suffer(table, target, harm.wounds, aftermath.shove(table, target, harm, 0) if harm.shoves else 0)


def tell_miss(table: Table, strike: Strike) -> None:
    if strike.stopped_by:
        avoids = {"dodge": "dodges", "parry": "parries", "block": "blocks"}[strike.stopped_by]
        wording = "{target} {avoids} {who}'s {weapon}" + " (critical)" * strike.fumbled + "."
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
        strike.hits, strike.aimed_at, strike.margin = first.hits, locations.torso(strike.target), first.margin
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
    shards = replace(strike, weapon=Weapon(name="fragments", damage=damage), damage=damage, aimed_at=None, bonus=0)
    shards.hits, shards.critical, shards.near_miss, shards.yards = min(10, 1 + margin // 3), False, False, 0
    return landing.land(state, table, shards)
