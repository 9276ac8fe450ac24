"""From an attack as it was announced to its weapon, maneuver, dice and END."""

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import active_points, classes, d6, raised, strength_dice
from onmark.hero.model.fighter import Declaration, Fighter, State
from onmark.hero.model.maneuvers import HAYMAKER, STRIKE, attacks_of, spoken
from onmark.hero.model.rolls import cost, nearest
from onmark.hero.model.weapon import Maneuver, Weapon
from onmark.hero.rules import levels
from onmark.hero.rules.turn.phases import object_to

BARE = Weapon(name="strike", damage=Dice(0), adds_str=True, end=0, innate=True)


class Attack(Struct):
    who: Fighter
    how: Declaration
    weapon: Weapon
    maneuver: Maneuver
    ranged: bool
    dice: Dice
    end: int = 0
    ocv: int = 0  # the maneuver's
    levels: int = 0
    muscle: int = 0  # STR added in a contest
    claim: int | None = None  # of a variable slot

    @property
    def name(self) -> str:
        if self.maneuver is STRIKE:
            return "a Strike" if self.weapon.name == BARE.name else self.weapon.name
        return spoken(self.maneuver) + ("" if self.weapon.name == BARE.name else f" ({self.weapon.name})")


def usable(weapon: Weapon) -> bool:
    return not weapon.dropped and not (weapon.charges and weapon.used >= weapon.charges)


def weapon_named(fighter: Fighter, typed: str) -> Weapon:
    weapons = {BARE.name: BARE} | {weapon.name: weapon for weapon in fighter.weapons}
    return weapons[pick(typed, weapons, f"attack of {fighter.name}'s called")]


def _chosen(state: State, fighter: Fighter, how: Declaration) -> tuple[Weapon, Maneuver]:
    """`with=` may name a maneuver too."""
    named, maneuver = how.weapon, STRIKE
    weapon = next((one for one in fighter.weapons if one.name == named), None)
    if how.maneuver or (named and weapon is None):
        known = attacks_of(fighter, state.edition)
        own = [BARE.name, *(one.name for one in fighter.weapons)]
        if how.maneuver:
            maneuver = known[pick(how.maneuver, known, f"maneuver of {fighter.name}'s called")]
        elif (best := candidates(named, [*own, *known])) and not set(best) & set(own):
            named, maneuver = "", known[pick(named, known, "maneuver")]
    if named:
        return weapon or weapon_named(fighter, named), maneuver
    if maneuver.armed or maneuver.reach == "ranged":
        for weapon in fighter.weapons:
            if usable(weapon) and _suits(weapon, maneuver):
                return weapon, maneuver
    return BARE, maneuver


def _suits(weapon: Weapon, maneuver: Maneuver) -> bool:
    if maneuver.reach == "ranged":
        return weapon.ranged or weapon.throwable
    return maneuver.reach == "any" or not weapon.ranged


def prepare(state: State, table: Table, fighter: Fighter, how: Declaration, weapon: Weapon | None = None) -> Attack:
    """Changes nothing. `weapon` is something picked up for the occasion."""
    weapon, maneuver = (weapon, STRIKE) if weapon else _chosen(state, fighter, how)
    if weapon.dropped:
        object_to(state, table, f"{fighter.name} has dropped {weapon.name}; ready takes it up again, in a half phase")
    if weapon.charges and weapon.used >= weapon.charges:
        table.forbid(f"{fighter.name}'s {weapon.name} has no charges left")
    if not _suits(weapon, maneuver):
        table.forbid(f"{spoken(maneuver)} cannot be made with {weapon.name}")
    if how.push > 10:
        table.forbid("an attack can be pushed by at most 10 active points")
    if how.then:
        maneuver = _grab_and(state, table, maneuver, how.then)
    ranged = weapon.ranged or maneuver.reach == "ranged" or (weapon.throwable and how.range is not None)
    if not ranged and how.range is not None and how.range > state.hex and weapon.vs != "mental":
        table.warn("{who}'s {weapon} is hand to hand, so the range does not count.", who=fighter, weapon=weapon.name)
    blow = Attack(fighter, how, weapon, maneuver, ranged, weapon.damage, ocv=maneuver.ocv)
    more = 0
    if fighter.combat_levels:
        blow.levels, more = levels.for_attack(fighter, weapon, maneuver, ranged)
    if maneuver is STRIKE and not (weapon.adds_str or more or how.push) and how.dc is None:
        blow.end = _power_end(weapon, weapon.damage)
    else:
        _work_out(state, table, blow, more)
    return blow


def _grab_and(state: State, table: Table, maneuver: Maneuver, then: str) -> Maneuver:
    if maneuver.does != "grab":
        raise Refused("then= goes with a grab")
    if then == "slam" and state.edition < 6:
        table.forbid("a slam is a 6th-edition rule")
    return replace(maneuver, damage="normal", falls=maneuver.falls or then != "squeeze")


def strength_end(fighter: Fighter, strength: int) -> int:
    return cost(strength, 5 if fighter.heroic else 10)


def _power_end(weapon: Weapon, dice: Dice) -> int:
    if weapon.charges and weapon.end is None:
        return 0
    if weapon.end is None:
        return cost(active_points(dice, weapon.killing) * (2 if weapon.vs in ("mental", "none") else 1))
    if dice is weapon.damage or not weapon.end:
        return weapon.end
    return cost(weapon.end * active_points(dice, weapon.killing), max(1, active_points(weapon.damage, weapon.killing)))


def _work_out(state: State, table: Table, blow: Attack, from_levels: int) -> None:
    fighter, how, weapon, maneuver = blow.who, blow.how, blow.weapon, blow.maneuver
    own, strength = weapon.damage, fighter.strength if weapon.adds_str else 0
    if how.dc is not None:
        own, strength = _held_back(table, blow, how.dc, strength)
    blow.end = _power_end(weapon, own) + strength_end(fighter, strength) + how.push
    added = {"combat levels": from_levels, "pushing": how.push // 5}
    if weapon is BARE and maneuver.damage == "killing":
        weapon, own = replace(BARE, killing=True), raised(Dice(0), True, maneuver.dc)
    elif maneuver.damage == "nnd":
        weapon, own, strength = replace(BARE, vs="none"), d6(maneuver.dc // 2, maneuver.dc % 2 == 1), 0
    elif maneuver.dc:
        halves = weapon.killing and maneuver.damage == "normal" and state.edition < 6
        added[spoken(maneuver)] = maneuver.dc // 2 if halves else maneuver.dc
    speed = fighter.running * maneuver.moving if how.velocity is None else how.velocity
    if maneuver.velocity and maneuver.does != "grab":
        added["velocity"] = speed // maneuver.velocity
    if maneuver.name == "move_through":
        blow.ocv -= speed // (5 * state.hex)
    if maneuver.name == "move_by":
        own, strength = _by_halves_of_strength(1, weapon, blow.ranged, own, strength)
    elif maneuver is HAYMAKER and state.edition > 4:
        added["Haymaker"] = 2 if weapon.killing and state.edition == 5 else 4
    elif maneuver is HAYMAKER:
        if blow.ranged:
            table.forbid("in 4th edition a Haymaker multiplies STR, so it is hand to hand only")
        own, strength = _by_halves_of_strength(3, weapon, blow.ranged, own, strength)
    blow.weapon, blow.dice = weapon, _with_added(state.options.damage_cap, table, weapon, own, strength, added)
    blow.muscle = 5 * maneuver.dc + how.push
    if maneuver.velocity and maneuver.does == "grab":
        blow.muscle += speed // maneuver.velocity


def _by_halves_of_strength(halves: int, weapon: Weapon, ranged: bool, own: Dice, strength: int) -> tuple[Dice, int]:
    """A plain hand-to-hand weapon was typed with STR already in, so its dice are taken to be STR dice."""
    if not (weapon.adds_str or weapon.killing or ranged):
        own = strength_dice(nearest(5 * own.count * halves, 2))
    return own, nearest(strength * halves, 2)


def _held_back(table: Table, blow: Attack, dc: int, strength: int) -> tuple[Dice, int]:
    """The weapon's dice and the STR behind them, at less than full power."""
    weapon = blow.weapon
    full = classes(weapon.damage, weapon.killing)
    most = full + max(0, strength - weapon.str_min) // 5
    if dc > most:
        table.forbid(f"{weapon.name} has only {most} damage classes; push= adds more")
    if dc >= full and weapon.adds_str:
        return weapon.damage, weapon.str_min + 5 * (dc - full)
    if weapon.variable and full:
        blow.claim = -(-weapon.points * dc // full)
    return raised(Dice(0), weapon.killing, dc), min(strength, weapon.str_min)


def _with_added(cap: bool, table: Table, weapon: Weapon, own: Dice, strength: int, added: dict[str, int]) -> Dice:
    spare = max(0, strength - weapon.str_min)
    added = {"STR": spare // 5, **added}
    more = int(sum(added.values()) / (1 + weapon.advantages))
    if capped := cap and (weapon.killing or weapon.str_min > 0) and more > classes(own, weapon.killing):
        more = classes(own, weapon.killing)
    dice = raised(own, weapon.killing, more)
    if spare % 5 >= 3 and not (weapon.killing or weapon.advantages or capped):
        dice = d6(dice.count + dice.half, not dice.half, dice.add)
    if table.explaining and dice != own:
        parts = [str(own)] * (own != Dice(0)) + [f"{name} {count:+} DC" for name, count in added.items() if count]
        limit = ", at most doubled" if capped else ", less for its advantages" if weapon.advantages else ""
        wording = "The damage is {dice}: {parts}{limit}."
        table.explain("Damage classes", wording, dice=str(dice), parts=", ".join(parts) or "STR", limit=limit)
    return dice


def everyday_dice(fighter: Fighter, weapon: Weapon) -> Dice:
    """With STR in, as a card shows it."""
    strength = fighter.strength if weapon.adds_str else 0
    return _with_added(fighter.edition < 6, Table(), weapon, weapon.damage, strength, {})


def everyday_end(fighter: Fighter, weapon: Weapon) -> int:
    return _power_end(weapon, weapon.damage) + strength_end(fighter, fighter.strength * weapon.adds_str)
