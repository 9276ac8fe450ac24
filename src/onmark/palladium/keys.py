"""Making a fighter, and the referee's changes to one."""

from typing import Any, get_args

from msgspec.structs import replace

from onmark.core import pools
from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.core.text import fold
from onmark.language import kinds
from onmark.language.command import Key, flag, keys_of
from onmark.palladium.model.fighter import DEFAULT_HP, POOLS, Character, Condition, Fighter
from onmark.palladium.model.spell import ENERGIES
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import written
from onmark.palladium.rules import conditions, gear, holds
from onmark.palladium.rules.injury import extra_points, locations, wounds
from onmark.palladium.rules.magic import casting, energy, horror
from onmark.palladium.rules.turn import initiative, melee_round

ADD_KEYS = (
    *keys_of(Fighter),
    *(Key(name, kinds.COUNT, f"{label}; in set, what is left") for name, label in ENERGIES.items()),
)
SET_KEYS = (
    *ADD_KEYS,
    Key("max_attacks", kinds.POSITIVE, "attacks per melee"),
    *(Key(f"max_{pool}", kinds.COUNT, f"{label} when whole") for pool, label in reversed(POOLS.items())),
    Key("borrowed", kinds.COUNT, "attacks owed by the next round"),
    Key("skips", kinds.COUNT, "coming turns that are already spent"),
    Key("rounds", kinds.COUNT, "round changes until a knockout or daze wears off (0: until lifted)"),
    Key("place", kinds.POSITIVE, "place in this round's order; 1 for an ambusher"),
    flag("up", "it is this fighter's turn now"),
)
CONDITIONS = ("held", "entangled", "disarmed", "prone", "dazed", "blind", "unconscious", "coma", "dead")
IMPOSABLE: dict[str, Condition] = {condition: condition for condition in get_args(Condition)}


def make(name: str, given: dict[str, Any]) -> Fighter:
    fighter = Fighter(name=name, **{key: _stored(key, value) for key, value in given.items() if key not in ENERGIES})
    for reserve in ENERGIES:
        energy.fill(fighter, reserve, given.get(reserve, 0))
    if not fighter.attacks:
        raise Refused("attacks: a fighter has at least 1 attack per melee")
    if fighter.mdc < 0 or fighter.hp < 0 or ("hp" in given and not (fighter.hp or fighter.mdc)):
        raise Refused("a fighter starts with at least 1 Hit Point or 1 M.D.C.; wounds go in with set")
    for pool in (*POOLS, "attacks"):
        setattr(fighter, f"max_{pool}", getattr(fighter, pool))
    return fighter


def _stored(key: str, value: Any) -> Any:
    if key == "impervious":
        return tuple(threat for threat in dict.fromkeys(value) if threat != "nothing")
    return dict(value) if isinstance(value, dict) else value


def fill_pools(table: Table, fighter: Fighter) -> None:
    """Roll the pools that a stat block gave as dice, and give Hit Points to someone who has no life at all."""
    for pool, dice in fighter.pool_dice.items():
        if pool in POOLS and not getattr(fighter, f"max_{pool}"):
            points = max(1, table.roll(fighter, pool, dice))
            setattr(fighter, pool, points)
            setattr(fighter, f"max_{pool}", points)
            table.confide(
                "{who} has {points} {pool} ({dice}).", who=fighter, points=points, pool=POOLS[pool], dice=written(dice)
            )
    for name, label in ENERGIES.items():
        if name in fighter.pool_dice and not pools.named(fighter, name):
            energy.fill(fighter, name, points := max(1, table.roll(fighter, name, fighter.pool_dice[name])))
            table.confide("{who} has {points} {pool}.", who=fighter, points=points, pool=label)
    if not (fighter.max_hp or fighter.max_mdc):
        fighter.hp = fighter.max_hp = DEFAULT_HP
    locations.take_stock(fighter)
    if fighter.ar and not fighter.max_armor:
        table.warn("{who} has ar= but no armor= points, so it does nothing; a tough hide is natural_ar=.", who=fighter)
    elif fighter.ar and fighter.mega_armor:
        table.warn("{who}'s ar= does nothing: M.D.C. armour takes every hit.", who=fighter)
    if fighter.mega_armor and not fighter.max_armor:
        table.warn("{who} has mega_armor but no armor= points, so it does nothing.", who=fighter)


def override(state: State, fighter: Fighter, key: str, value: Any) -> None:
    if key in ("place", "up"):
        if not state.round:
            raise Refused("there is no order before start")
        if key == "place":
            initiative.move_to(state, fighter, min(value, len(state.order)))
        elif value:
            melee_round.bring_up(state, fighter)
        return
    if key in ENERGIES:
        energy.fill(fighter, key, value)
        return
    if key == "skills":
        named = set(map(fold, value))
        value = {skill: percent for skill, percent in fighter.skills.items() if fold(skill) not in named} | value
    setattr(fighter, key, _stored(key, value))
    if key == "meditates":
        for reserve in fighter.pools:
            energy.shape(reserve, value)
    elif key in POOLS:
        setattr(fighter, f"max_{key}", max(value, getattr(fighter, f"max_{key}")))
    elif key == "attacks" and value and not state.round:
        fighter.max_attacks = value
    elif key == "max_attacks":
        fighter.attacks = min(fighter.attacks, value) if state.round else value
    elif (pool := key.removeprefix("max_")) in POOLS:
        setattr(fighter, pool, min(value, getattr(fighter, pool)))
    if not (fighter.max_hp or fighter.max_mdc):
        raise Refused(f"{fighter.name} needs Hit Points or M.D.C.")
    fighter.outside = fighter.outside and bool(fighter.max_main_body)
    locations.take_stock(fighter)
    if (
        key.removeprefix("max_") in ("hp", "mdc")
        or (key == "robot" and fighter.life <= 0)
        or (key == "pe" and min(fighter.hp, fighter.mdc) < 0)
    ):
        wounds.judge_life(fighter)


def mark(state: State, table: Table, fighter: Fighter, condition: str, on: bool) -> None:
    if on:
        _mark_on(table, fighter, condition)
    else:
        _mark_off(state, fighter, condition)


def _mark_on(table: Table, fighter: Fighter, condition: str) -> None:
    if condition == "entangled":
        raise Refused("an entangled weapon needs someone to trap it: attack … defend=entangle, or set +held")
    if condition == "disarmed":
        if not fighter.dropped:
            gear.disarm(table, fighter)
    elif condition == "dazed":
        conditions.daze(fighter)
    elif condition in ("dead", "coma"):
        fighter.dead, fighter.coma = condition == "dead", condition == "coma"
    else:
        setattr(fighter, condition, True)


def _mark_off(state: State, fighter: Fighter, condition: str) -> None:
    if condition == "entangled":
        holds.untangle(fighter)
    elif condition == "disarmed":
        fighter.dropped = ()
    elif condition == "held":
        holds.free(state, fighter)
    elif condition in IMPOSABLE:
        fighter.clear(IMPOSABLE[condition])
    else:
        setattr(fighter, condition, False)
    if condition in ("unconscious", "dazed") and not (fighter.unconscious or fighter.dazed):
        fighter.rounds = 0


def stand_down(fighter: Fighter) -> None:
    """Only the character is kept, with those effects that last until they are lifted."""
    fresh = Fighter(name=fighter.name)
    for field in set(Fighter.__struct_fields__) - set(Character.__struct_fields__):
        setattr(fighter, field, getattr(fresh, field))
    fighter.effects = [effect for effect in fighter.effects if not effect.turns]
    extra_points.follow_effects(QUIET, fighter)
    melee_round.refill(QUIET, fighter)


def freshen(fighter: Fighter) -> None:
    extra_points.follow_effects(QUIET, fighter)
    fighter.dead = fighter.coma = fighter.blind = fighter.outside = False
    fighter.parts = tuple(replace(part, lost=0) for part in fighter.parts)
    fighter.wrecked, fighter.fired, fighter.regeneration_waited, fighter.mending = (), {}, 0, 0


def dismiss(state: State, fighter: Fighter) -> None:
    """Forget all that points at someone who is about to go."""
    holds.let_go(state, fighter)
    holds.free(state, fighter)
    horror.forget(state, fighter)
    casting.forget(state, fighter)
    state.order = [name for name in state.order if name != fighter.name]
    state.queue = [name for name in state.queue if name != fighter.name]


def refit(table: Table, fighter: Fighter) -> None:
    """Put right what a newer stat block has left out of step."""
    fill_pools(table, fighter)
    names = [weapon.name for weapon in fighter.weapons]
    fighter.dropped = tuple(name for name in fighter.dropped if name in names)
    if fighter.casting and all(spell.name != fighter.casting.spell for spell in fighter.spells):
        fighter.casting = None
    fighter.main_body = max(0, fighter.main_body)
    fighter.attacks, fighter.sdc, fighter.armor = max(0, fighter.attacks), max(0, fighter.sdc), max(0, fighter.armor)
    if fighter.life <= 0 and not fighter.dead:
        wounds.judge_life(fighter)
