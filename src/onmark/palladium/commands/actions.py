"""Everything else that a fighter does, and that is done to one."""

from copy import copy

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import fold, listed
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag, keys_of
from onmark.palladium.model.fighter import POOLS, Fighter, State
from onmark.palladium.model.rolls import D100, at_most
from onmark.palladium.model.weapon import DAMAGE, PUNCH, Weapon, bare_punch
from onmark.palladium.rules import holds
from onmark.palladium.rules.attack import landing
from onmark.palladium.rules.attack.declare import helpless
from onmark.palladium.rules.injury import wounds
from onmark.palladium.rules.turn import melee_round

COMMANDS = Commands("Other actions")
_WHO = Word("who", kinds.FIGHTER)
_WEAPON_KEYS = keys_of(Weapon)
_FALL = 14


@COMMANDS.add(
    "weapon",
    "Give a fighter or a group a weapon, or change one. The first is the default; a punch is always there.",
    Word("who", kinds.GROUP),
    Word("weapon", kinds.NAME),
    *_WEAPON_KEYS,
    flag("default", "make it the default"),
    flag("remove", "take it away"),
    role="setup",
    example='weapon Thug rifle damage="3D6 MD" gun',
)
def weapon(state: State, table: Table, line: Line) -> None:
    name, given = line["weapon"], line.given(_WEAPON_KEYS)
    for fighter in state.named(line["who"]):
        old = next((one for one in fighter.weapons if fold(one.name) == fold(name)), None)
        if line.get("remove") or (old is None and "damage" not in given and fold(name) != PUNCH.name):
            old = _known(fighter, name, line)
        if old is None:
            if "," in name:
                raise Refused("a weapon's name cannot hold a comma, which with= puts between two weapons")
            old = bare_punch() if fold(name) == PUNCH.name else Weapon(name=name, damage=given["damage"])
            fighter.weapons.append(old)
        place, new = fighter.weapons.index(old), replace(old, **given)
        if new.natural and new.holstered:
            raise Refused(f"the {new.name} is part of the body, so cannot be holstered")
        del fighter.weapons[place]
        if not line.get("remove"):
            fighter.weapons.insert(0 if line.get("default") else place, new)
        if line.get("remove") or "holstered" in given:
            fighter.dropped = tuple(other for other in fighter.dropped if other != new.name)
    wording = "{who}: no more {weapon}." if line.get("remove") else "{who}: {weapon}, {damage}."
    table.confide(wording, who=state.named(line["who"]), weapon=new.name, damage=str(new.damage))


def _known(fighter: Fighter, name: str, line: Line) -> Weapon:
    try:
        found = fighter.weapon(name)
    except Refused as error:
        raise Refused(str(error) + ("" if line.get("remove") else ' (a new weapon needs damage="2D6")')) from None
    if found is PUNCH:
        raise Refused("everyone has a punch; name it in full to change it")
    return found


def _able(table: Table, fighter: Fighter) -> None:
    if why := helpless(fighter):
        table.forbid(why)


@COMMANDS.add(
    "draw",
    "Draw a holstered weapon, or pick up a dropped one. It costs an attack, except a draw with quick_draw.",
    _WHO,
    Word("weapon", kinds.WEAPON, optional=True),
    example="draw Ash pistol",
)
def draw(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    away = [fighter.weapon(name) for name in fighter.dropped] + [one for one in fighter.weapons if one.holstered]
    chosen = fighter.weapon(line["weapon"]) if "weapon" in line else next(iter(away), None)
    if chosen is None or chosen not in away:
        raise Refused(f"{fighter.name} already has {f'the {chosen.name}' if chosen else 'every weapon'} in hand")
    draw_weapon(state, table, fighter, chosen)


def draw_weapon(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    _able(table, fighter)
    fallen = weapon.name in fighter.dropped
    if fallen or not fighter.quick_draw:
        melee_round.take_turn(state, table, fighter, "draw")
    else:
        table.explain("drawing a weapon", "A quick draw costs no attack.")
    fighter.dropped = tuple(name for name in fighter.dropped if name != weapon.name)
    fighter.weapons = [replace(one, holstered=False) if one.name == weapon.name else one for one in fighter.weapons]
    table.tell(
        "{who} picks up the {weapon}." if fallen else "{who} draws the {weapon}.", who=fighter, weapon=weapon.name
    )


@COMMANDS.add("escape", "Spend an attack on breaking a hold, or on freeing an entangled weapon.", _WHO)
def escape(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not (fighter.held or fighter.entangled_by):
        raise Refused(f"{fighter.name} is neither held nor entangled")
    if fighter.out:
        _able(table, fighter)
    melee_round.take_turn(state, table, fighter, "escape")
    table.result["success"] = holds.escape(state, table, fighter)


@COMMANDS.add("release", "Let go of a hold or an entangled weapon. It is free, at any time.", _WHO)
def release(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not (victims := holds.let_go(state, fighter)):
        raise Refused(f"{fighter.name} is holding nobody")
    table.tell("{who} lets go of {victims}.", who=fighter, victims=victims)


@COMMANDS.add(
    "act",
    "Spend attacks on anything else: moving, reloading, a spell.",
    _WHO,
    Word("what", kinds.TEXT, many=True, optional=True),
    Key("attacks", kinds.POSITIVE, "how many it takes (1)"),
    example='act Ash "casts a ward" attacks=2',
)
def act(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    _able(table, fighter)
    melee_round.take_turn(state, table, fighter, "act", line.get("attacks", 1))
    table.tell("{who} {what}.", who=fighter, what=" ".join(line.get("what", ["acts"])).rstrip("."))


@COMMANDS.add(
    "hurt",
    "Damage from a fall, a fire or a blast. It takes nobody's turn.",
    Word("who", kinds.GROUP, many=True),
    Key("damage", DAMAGE, 'a number or dice, such as 12 or "4D6 MD"', required=True),
    flag("roll_with", "each spends an attack to roll with the impact, for half"),
    Key("against", kinds.WHOLE, f"the total that the roll must reach ({_FALL}, as for a fall)"),
    flag("past_armor", "worn armour does not help"),
    example="hurt Thug damage=3D6 roll_with",
)
def hurt(state: State, table: Table, line: Line) -> None:
    damage, table.result["damage"] = line["damage"], 0
    for fighter in state.named(line["who"]):
        points = max(0, table.roll(fighter, "damage", damage.dice) if damage.dice.count else damage.dice.high)
        if line.get("roll_with") and _rolls_with(state, table, fighter, line.get("against", _FALL)):
            points //= 2
        before = copy(fighter)
        layer = wounds.ARMOR if fighter.armor > 0 and not line.get("past_armor") else wounds.BODY
        ordinary, mega = (0, points) if damage.mega else (points, 0)
        wounds.wound(table, state.options, fighter, ordinary, mega, layer)
        lost = wounds.points_left(before) - wounds.points_left(fighter)
        table.tally("damage", lost)
        wording = "{who} takes damage[: {points}{scale}]." if lost else "{who} is not harmed."
        table.tell(wording, who=fighter, points=points, scale=" MD" * damage.mega)
        wounds.tell_wounds(table, before, fighter)


def _rolls_with(state: State, table: Table, fighter: Fighter, against: int) -> bool:
    if helpless(fighter) or not fighter.attacks:
        table.tell("{who} cannot roll with it.", who=fighter)
        return False
    least = table.score("impact", against) + table.mod("roll bonus", -fighter.roll)
    least += table.mod("to beat it", state.options.ties == "higher")
    return landing.roll_with(state, table, fighter, least)


_HEALED = tuple(Key(pool, kinds.POSITIVE, f"{label} restored") for pool, label in reversed(POOLS.items()))


@COMMANDS.add(
    "heal",
    "Restore points, up to the maximum. It takes nobody's turn.",
    Word("who", kinds.GROUP, many=True),
    *_HEALED,
    example="heal Ash hp=6",
)
def heal(state: State, table: Table, line: Line) -> None:
    if not line.given():
        raise Refused(f"heal needs the points: {listed([f'{key.name}=' for key in _HEALED], 'or')}")
    for fighter in state.named(line["who"]):
        if fighter.dead:
            table.forbid(f"{fighter.name} is dead, and past healing")
        for pool, points in line.given().items():
            now = getattr(fighter, pool)
            setattr(fighter, pool, max(now, min(getattr(fighter, f"max_{pool}"), now + points)))
        was_out = fighter.out
        if "hp" in line or "mdc" in line:
            wounds.judge_life(fighter)
        left = listed([f"{getattr(fighter, pool)} {POOLS[pool]}" for pool in line.given()])
        wording = "{who} is healed[, to {left}]" + (", and comes round." if was_out and not fighter.out else ".")
        table.tell(wording, who=fighter, left=left)


@COMMANDS.add(
    "treat",
    "Roll to recover from a coma: two successes in three rolls bring the patient to 1 point.",
    _WHO,
    Key("chance", kinds.whole(1, 100), "the percentage that the care at hand gives", required=True),
    example="treat Ash chance=32",
)
def treat(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    if not fighter.coma:
        raise Refused(f"{fighter.name} is not in a coma")
    passed = failed = 0
    while passed < 2 and failed < 2:
        worked = table.check(fighter, "coma", line["chance"], at_most, dice=D100)
        passed, failed = passed + worked, failed + (not worked)
    table.result["success"] = passed == 2
    if passed == 2:
        pool = "hp" if fighter.max_hp else "mdc"
        setattr(fighter, pool, max(1, getattr(fighter, pool)))
        fighter.coma = False
    table.tell("{who} comes out of the coma." if passed == 2 else "{who} stays in a coma.", who=fighter)
