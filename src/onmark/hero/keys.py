"""The keys of `add` and `set`, and what they do to a fighter."""

from typing import Any

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.characteristics import POOLS, PRIMARY, adjust, field_of, figured, primaries
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.weapon import Levels
from onmark.hero.rules import health
from onmark.hero.rules.teamwork import allow_levels, teamwork_of, time_words
from onmark.hero.rules.turn import order
from onmark.hero.rules.turn.phases import FULL, drop_stance
from onmark.language import kinds
from onmark.language.command import Key, flag


class Span(int):
    """Seconds, shown as they would be typed."""

    def __str__(self) -> str:
        return time_words(self)


def _span(text: str) -> Span:
    seconds = kinds.read_time(text)
    if seconds > 10**6 * 365 * 86_400:
        raise ValueError("that is more than a million years")
    return Span(seconds)


TOGETHER = kinds.from_text("TIME", _span)
_PERCENT = kinds.whole(0, 100)
_SHARED = (
    Key("str", kinds.WHOLE, "STR (10)"),
    *(Key(key, kinds.COUNT, f"{key.upper()} (10)") for key in ("dex", "con", "int", "ego", "pre")),
    Key("spd", kinds.whole(0, 12), "SPD (by edition)"),
    *(Key(key, kinds.WHOLE, f"{key.upper()} (by edition)") for key in ("ocv", "dcv", "omcv", "dmcv")),
    *(Key(key, kinds.COUNT, f"{key.upper()}, the resistant part included (by edition)") for key in ("pd", "ed")),
    Key("rec", kinds.COUNT, "REC (by edition)"),
    Key("running", kinds.COUNT, "a full move, in inches, or metres in 6th edition"),
    Key("rpd", kinds.COUNT, "the resistant part of PD (0)"),
    Key("red", kinds.COUNT, "the resistant part of ED (0)"),
    Key("hpd", kinds.COUNT, "the hardened part of PD (0)"),
    Key("hed", kinds.COUNT, "the hardened part of ED (0)"),
    Key("md", kinds.COUNT, "Mental Defense (0)"),
    Key("pd_reduction", _PERCENT, "physical Damage Reduction, in percent"),
    Key("ed_reduction", _PERCENT, "energy Damage Reduction, in percent"),
    Key("md_reduction", _PERCENT, "mental Damage Reduction, in percent"),
    Key("rpd_reduction", _PERCENT, "physical Damage Reduction that also works against killing attacks"),
    Key("red_reduction", _PERCENT, "energy Damage Reduction that also works against killing attacks"),
    Key("pd_negation", kinds.COUNT, "physical Damage Negation, in damage classes"),
    Key("ed_negation", kinds.COUNT, "energy Damage Negation, in damage classes"),
    Key("md_negation", kinds.COUNT, "mental Damage Negation, in damage classes"),
    Key("kb_resistance", kinds.WHOLE, "Knockback Resistance, in inches, or metres in 6th edition"),
    Key("reflexes", kinds.COUNT, "Lightning Reflexes, added to DEX for the order of play"),
    Key("perception", kinds.WHOLE, "added to the PER roll"),
    Key(
        "defense_maneuver",
        kinds.whole(0, 4),
        "the level of Defense Maneuver; from 2 there is no multiple attacker bonus",
    ),
    Key("together", TOGETHER, 'time with the team, such as "1 week"'),
    Key("levels", kinds.COUNT, "levels with the teamwork roll (0)"),
    Key("teamwork_skill", kinds.COUNT, "the roll of the official Teamwork skill (8)"),
    Key("piloting", kinds.COUNT, "the Combat Piloting roll (8)"),
    Key("paramedics", kinds.COUNT, "the Paramedics roll (8)"),
    flag("physical", "has the full teamwork roll in combat and physical work"),
    flag("cerebral", "has the full teamwork roll in investigation and research"),
    flag("heroic", "pays 1 END for each 5 STR, not each 10"),
    flag("unstunnable", "cannot be Stunned"),
)
_POOLS = (
    Key("stun", kinds.POSITIVE, "STUN (by edition)"),
    Key("body", kinds.POSITIVE, "BODY (10)"),
    Key("end", kinds.COUNT, "END (by edition)"),
)
STAT_KEYS = (*_SHARED[:6], *_POOLS, *_SHARED[6:])
ADD_KEYS = (*STAT_KEYS, Key("combat_levels", kinds.COUNT, "combat levels with all attacks (0)"))
SET_KEYS = (
    *(Key(key.name, kinds.WHOLE, f"{key.name.upper()} now") for key in _POOLS),
    *(Key(f"max_{key.name}", key.kind, f"{key.name.upper()} when unhurt") for key in _POOLS),
    *_SHARED,
    Key("teamwork", kinds.WHOLE, "the teamwork roll, whatever time and levels give"),
    Key("order", kinds.WHOLE, "the DEX count on which they act"),
)
_PLAIN_CONDITIONS = ("prone", "airborne", "underwater", "clinging", "stable", "aborted")
CONDITIONS = ("stunned", "unconscious", "dead", "holding", "grabbed", "carried", "dodging", *_PLAIN_CONDITIONS)
_PARTS = {"rpd": "pd", "red": "ed", "hpd": "pd", "hed": "ed"}
_PARTS |= {"rpd_reduction": "pd_reduction", "red_reduction": "ed_reduction"}


def _stored(value: Any) -> Any:
    return int(value) if isinstance(value, Span) else value


def make(state: State, name: str, given: dict[str, Any]) -> Fighter:
    count = given.pop("combat_levels", 0)
    values = {key: given.get(key, 10) for key in PRIMARY}
    values = values | figured(state.edition, values) | given
    for part, whole in _PARTS.items():
        if values.get(part, 0) > values.get(whole, 0):
            if whole in given:
                raise Refused(f"{part} is part of {whole}, so it cannot be more than {whole}={given[whole]}")
            values[whole] = values[part]
    values["spd"], values["stun"] = min(12, values["spd"]), max(1, values["stun"])
    fighter = Fighter(name=name, edition=state.edition, **{field_of(key): _stored(one) for key, one in values.items()})
    fighter.stun, fighter.body, fighter.end = fighter.max_stun, fighter.max_body, fighter.max_end
    if count:
        fighter.combat_levels.append(Levels(name="combat levels", count=count, covers=["all", "mental"]))
    return fighter


def stats_of(fighter: Fighter) -> dict[str, Any]:
    return {key.name: getattr(fighter, field_of(key.name)) for key in STAT_KEYS} | {
        "together": time_words(fighter.together)
    }


def override(state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
    was_out, spd, before = fighter.out, fighter.spd, figured(fighter.edition, primaries(fighter))
    if key == "teamwork":
        fighter.teamwork_bonus += value - teamwork_of(fighter, state.options.teamwork_shift)
    elif key in POOLS.values():
        adjust(fighter, {key: value - getattr(fighter, key)})
    else:
        setattr(fighter, "count" if key == "order" else key if key in POOLS else field_of(key), _stored(value))
    if key == "levels":
        allow_levels(state, table, fighter)
    after = figured(fighter.edition, primaries(fighter))
    adjust(fighter, {field_of(one): after[one] - before[one] for one in after if one in fighter.defaulted})
    for part, whole in _PARTS.items():  # a part never exceeds its whole
        if getattr(fighter, part) > getattr(fighter, whole):
            setattr(fighter, whole if key == part else part, getattr(fighter, part if key == part else whole))
    if fighter.spd != spd and state.round and fighter.old_spd is None:
        fighter.old_spd = spd
    _after_change(state, fighter, was_out)


def _after_change(state: State, fighter: Fighter, was_out: bool) -> None:
    if fighter.out and not was_out:
        health.knock_out(state, fighter)
    elif was_out and not fighter.out:
        fighter.stunned = False
    order.reorder(state, fighter, arriving=False)


def mark(state: State, fighter: Fighter, condition: str, on: bool) -> None:
    was_out = fighter.out
    if condition in _PLAIN_CONDITIONS:
        setattr(fighter, condition, on)
    elif condition == "stunned":
        fighter.stunned = on
        if on:
            health.interrupt(state, fighter)
    elif condition == "unconscious":
        fighter.stun = min(fighter.stun, 0) if on else max(fighter.stun, 1)
    elif condition == "dead":
        fighter.body = min(fighter.body, -fighter.max_body) if on else max(fighter.body, 1 - fighter.max_body)
    elif condition == "holding":
        fighter.held, fighter.left = (fighter.held or fighter.left or FULL, 0) if on else (0, fighter.left)
    elif condition == "dodging":
        drop_stance(fighter)
        if on:
            fighter.guard, fighter.stance, fighter.stance_dcv = "dodge", "Dodge", 3
    elif not on:
        health.break_free(state, fighter)
    elif not (fighter.grabbed_by or fighter.carried_by):
        setattr(fighter, f"{condition}_by", "something")
    _after_change(state, fighter, was_out)


def forget(state: State, fighter: Fighter) -> None:
    health.let_go(state, fighter)
    health.break_free(state, fighter)
    state.order = [name for name in state.order if name != fighter.name]
    state.queue = [name for name in state.queue if name != fighter.name]
    for other in state.fighters.values():
        for field in ("aimed", "blocked", "guarding"):
            if getattr(other, field) == fighter.name:
                setattr(other, field, "")


def stand_down(fighter: Fighter) -> None:
    order.leave_turns(fighter)
    fighter.stunned = fighter.prone = fighter.airborne = fighter.underwater = fighter.clinging = False
    fighter.aimed = fighter.grabbed_by = fighter.grabbing = fighter.carried_by = ""
    fighter.grip = fighter.fell = fighter.thrown = fighter.guard_ocv = 0
    fighter.edge = fighter.count = None
    for weapon in fighter.weapons:
        weapon.dropped = False
