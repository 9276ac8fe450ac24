"""The keys of `add` and `set`, and what they do to a fighter."""

from typing import Any

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.hero.model.characteristics import POOLS, PRIMARY, SCORES, Score, figured
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.levels import Levels
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.rules import health, scores, teamwork
from onmark.hero.rules.teamwork import time_words
from onmark.hero.rules.turn import order, speed_chart
from onmark.language import kinds
from onmark.language.command import Key, Line, flag


class Seconds(int):
    """A length of time that is shown as it would be typed."""

    def __str__(self) -> str:
        return time_words(self)


def _read_seconds(text: str) -> Seconds:
    seconds = kinds.read_time(text)
    if seconds > 10**6 * 365 * 86_400:
        raise ValueError("that is more than a million years")
    return Seconds(seconds)


TOGETHER = kinds.from_text("TIME", _read_seconds, examples=("5 hours", "1 week", "1 year"))
_PERCENT = kinds.whole(0, 100)
_CHARACTERISTICS = (
    Key("str", kinds.WHOLE, "STR (10)"),
    *(Key(key, kinds.COUNT, f"{key.upper()} (10)") for key in ("dex", "con", "int", "ego", "pre")),
)
_OTHERS = (
    Key("spd", kinds.whole(0, 12), "SPD (by edition)"),
    *(Key(key, kinds.WHOLE, f"{key.upper()} (by edition)") for key in ("ocv", "dcv", "omcv", "dmcv")),
    *(Key(key, kinds.COUNT, f"{key.upper()}, the resistant part included (by edition)") for key in ("pd", "ed")),
    Key("rec", kinds.COUNT, "REC (by edition)"),
    Key("running", kinds.COUNT, "a full move, in inches, or metres in 6th edition"),
    *(
        Key(key, kinds.COUNT, f"a full move of {scores.title(SCORES[key])} (0)")
        for key in ("flight", "swinging", "teleport")
    ),
    Key("leaping", kinds.COUNT, 'a full leap (4 m, or before 6th edition 1" for each 5 STR)'),
    Key("rpd", kinds.COUNT, "the resistant part of PD (0)"),
    Key("red", kinds.COUNT, "the resistant part of ED (0)"),
    Key("hpd", kinds.COUNT, "the hardened part of PD (0)"),
    Key("hed", kinds.COUNT, "the hardened part of ED (0)"),
    Key("md", kinds.COUNT, "Mental Defense (0)"),
    Key("power_defense", kinds.COUNT, "Power Defense (0)"),
    Key("flash_defense", kinds.COUNT, "Flash Defense for sight (0)"),
    Key("pd_reduction", _PERCENT, "physical Damage Reduction, in percent"),
    Key("ed_reduction", _PERCENT, "energy Damage Reduction, in percent"),
    Key("md_reduction", _PERCENT, "mental Damage Reduction, in percent"),
    Key("rpd_reduction", _PERCENT, "physical Damage Reduction that also works against killing attacks"),
    Key("red_reduction", _PERCENT, "energy Damage Reduction that also works against killing attacks"),
    Key("pd_negation", kinds.COUNT, "physical Damage Negation, in damage classes"),
    Key("ed_negation", kinds.COUNT, "energy Damage Negation, in damage classes"),
    Key("md_negation", kinds.COUNT, "mental Damage Negation, in damage classes"),
    Key("kb_resistance", kinds.WHOLE, "Knockback Resistance, in inches, or metres in 6th edition"),
    Key("easier_to_hit", kinds.WHOLE, "added to the OCV of attacks on them, for their size (0)"),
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
    flag("takes_no_stun", "an automaton: it ignores STUN, and is destroyed at 0 BODY"),
    flag("loses_abilities", "each hit that does BODY costs it a power, 10 STR or 1 SPD"),
)
_POOLS = (
    Key("stun", kinds.POSITIVE, "STUN (by edition)"),
    Key("body", kinds.POSITIVE, "BODY (10)"),
    Key("end", kinds.COUNT, "END (by edition)"),
)
STAT_KEYS = (*_CHARACTERISTICS, *_POOLS, *_OTHERS)
ADD_KEYS = (*STAT_KEYS, Key("combat_levels", kinds.COUNT, "combat levels with all attacks (0)"))
SET_KEYS = (
    *(Key(key.name, kinds.WHOLE, f"{key.name.upper()} now") for key in _POOLS),
    *(Key(f"max_{key.name}", key.kind, f"{key.name.upper()} when unhurt") for key in _POOLS),
    *_CHARACTERISTICS,
    *_OTHERS,
    Key("teamwork", kinds.WHOLE, "the teamwork roll, whatever time and levels give"),
    Key("order", kinds.WHOLE, "the DEX count on which they act"),
)
_PART_OF: dict[Score, Score] = {
    "rpd": "pd",
    "red": "ed",
    "hpd": "pd",
    "hed": "ed",
    "rpd_reduction": "pd_reduction",
    "red_reduction": "ed_reduction",
}
_MAXIMA = {key: pool for pool, key in POOLS.items()}


def make(state: State, name: str, given: dict[str, Any]) -> Fighter:
    fighter = Fighter(name=name, edition=state.edition)
    if count := given.pop("combat_levels", 0):
        fighter.combat_levels.append(Levels(name="combat levels", count=count, covers=["all", "mental"]))
    typed = {SCORES[key]: given.pop(key) for key in list(given) if key in SCORES}
    primary = {score: typed.get(score, 10) for score in PRIMARY}
    amounts = primary | figured(state.edition, primary) | typed
    for part, whole in _PART_OF.items():
        if amounts.get(part, 0) > amounts.get(whole, 0):
            if whole in typed:
                raise Refused(f"{part} is part of {whole}, so it cannot be more than {whole}={typed[whole]}")
            amounts[whole] = amounts[part]
    amounts["spd"] = min(SEGMENTS, amounts["spd"])
    amounts["stun"] = max(1, amounts["stun"])
    for score, amount in amounts.items():
        fighter.correct(score, amount)
    for key, value in given.items():
        _set_field(fighter, key, value)
    return fighter


def _set_field(fighter: Fighter, key: str, value: Any) -> None:
    setattr(fighter, key, int(value) if isinstance(value, Seconds) else value)


def stats_of(fighter: Fighter) -> dict[str, Any]:
    """What `add` would have to be given, with powers and effects counted."""
    stats = {
        key.name: fighter.score(SCORES[key.name]) if key.name in SCORES else getattr(fighter, key.name)
        for key in STAT_KEYS
    }
    return stats | {"together": time_words(fighter.together)}


def override(state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
    """A score is set as the card shows it, so its powers and effects are allowed for."""
    was_out, spd, figured_before = fighter.out, fighter.score("spd"), figured(fighter.edition, fighter.primaries())
    if key == "teamwork":
        fighter.teamwork_bonus += value - teamwork.roll_of(state, fighter)
    elif key == "order":
        fighter.given_count = value
    elif key in _MAXIMA:
        fighter.correct(_MAXIMA[key], value)
    elif key in SCORES and key not in POOLS:
        fighter.correct(SCORES[key], value)
    else:
        _set_field(fighter, key, value)
    if key == "levels":
        teamwork.allow_levels(state, table, fighter)
    for score, amount in figured(fighter.edition, fighter.primaries()).items():
        if score in fighter.defaulted:
            fighter.correct(score, fighter.score(score) + amount - figured_before[score])
    _fit_parts_to_wholes(fighter, key)
    if state.round:
        speed_chart.note_change(fighter, spd)
    after_change(state, fighter, was_out)


def warn_of_what_stays(table: Table, fighter: Fighter, line: Line) -> None:
    """A sheet gives final numbers, and `set` corrects only the one that it names."""
    behind_others = {*fighter.skill_bases.values(), *(("dex", "ego") if fighter.edition < 6 else ())}
    if given := [key.upper() for key in line.given() if key in behind_others]:
        wording = "{who}'s skills and CV stay as the sheet gave them. To move those that follow {keys}, use effect."
        table.warn(wording, who=fighter, keys=listed(given))


def _fit_parts_to_wholes(fighter: Fighter, just_set: str) -> None:
    """A part never exceeds its whole. Whichever was not just set gives way."""
    for part, whole in _PART_OF.items():
        if fighter.score(part) <= fighter.score(whole):
            continue
        if just_set == part:
            fighter.correct(whole, fighter.score(part))
        else:
            fighter.correct(part, fighter.score(whole))


def after_change(state: State, fighter: Fighter, was_out: bool) -> None:
    if fighter.out and not was_out:
        health.knock_out(state, fighter)
    elif was_out and not fighter.out:
        fighter.stunned = False
    order.reorder(state, fighter, arriving=False)
