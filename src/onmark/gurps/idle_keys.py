"""Warnings of the keys of `add`, `set` and `effect` that can do nothing for this fighter."""

from collections.abc import Iterator
from typing import get_args

from onmark.core.table import Table
from onmark.core.text import fold, listed, some
from onmark.gurps.model import forms
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Affliction
from onmark.gurps.rules.character import hit_locations, layers, scores
from onmark.language.command import Line

_OF_PLAIN_DR = ("flexible", "hardened", "ablative", "semi_ablative", "tough_skin")
_NEEDS = {"weakness": "supernatural_durability", "regeneration_every": "regeneration", "bane": "regeneration"}
_OUTDONE_BY = {"fearlessness": "unfazeable", "fright_bonus": "unfazeable", "hard_to_kill": "unkillable"}
_OUTDONE_BY |= {"night_vision": "dark_vision", "low_pain_threshold": "high_pain_threshold"}
_SKILLS_WITHOUT_DEFAULT = ("tactics", "brawling", "sumo_wrestling", "wrestling")
_BEHIND_OTHERS = ("dx", "iq", "speed", "combat_reflexes")
_MOST_NAMED = 4


def warn(state: State, table: Table, fighter: Fighter, line: Line) -> None:
    given = {key: value for key, value in line.given().items() if value}
    found = _of_effect(fighter, line) if line.command.verb == "effect" else _of_fighter(state, fighter, line)
    for key, why in (*found, *_outdone(fighter)):
        if key in given:
            table.warn("Nothing comes of {key} here: {why}.", key=key, why=why)
    if fighter.sheet and line.command.verb != "add":
        _warn_of_what_stays(table, fighter, line)


def _warn_of_what_stays(table: Table, fighter: Fighter, line: Line) -> None:
    """A sheet gives final numbers, so not all that was worked out from a score follows it."""
    if line.command.verb == "set" and (keys := [key for key in _BEHIND_OTHERS if key in line]):
        wording = (
            "{who}'s skills and defences stay as the sheet gave them. To move those that follow {keys}, use effect."
        )
        table.warn(wording, who=fighter, keys=listed(keys))
    fixed = [one.name for one in fighter.weapons if one.damage and not (one.muscle or one.ranged or one.spell)]
    if "st" in line and fixed:
        wording = "The sheet gave the damage of {weapons} as dice, so ST does not change it; weapon takes damage=."
        table.warn(wording, weapons=some(fixed, _MOST_NAMED))


def _outdone(fighter: Fighter) -> Iterator[tuple[str, str]]:
    for key, trait in _OUTDONE_BY.items():
        if scores.current(fighter, trait):
            yield key, f"{trait} takes its place"


def _of_fighter(state: State, fighter: Fighter, line: Line) -> Iterator[tuple[str, str]]:
    places = hit_locations.body_of(fighter).locations
    if not any(layers.plain(fighter, place, "tox")[0] > 0 for place in places):
        bare = (*_OF_PLAIN_DR, "dr_vs") if fighter.body else _OF_PLAIN_DR
        yield from ((key, "there is no DR for it to change; give dr= too") for key in bare)
    for key, trait in _NEEDS.items():
        if not scores.current(fighter, trait):
            yield key, f"it goes with {trait}"
    if not state.options.hesitates(fighter) and state.round:
        yield from ((key, "it adds to hesitation rolls, and he makes none") for key in ("prepared", "briefed"))
    tags = {tag for one in state.fighters.values() for weapon in one.weapons for tag in weapon.tags}
    tags.update(get_args(Affliction))
    for key in ("vulnerable", "resistant", "immune", "bane"):
        for given in line.get(key, ()):
            form = given if isinstance(given, str) else given.form
            if form not in forms.UNTAGGED and form not in tags:
                yield key, f"{form} is no damage type, so it waits for an attack with tags={form}"


def _of_effect(fighter: Fighter, line: Line) -> Iterator[tuple[str, str]]:
    for kind in ("parry", "block"):
        if all(getattr(weapon, kind) is None for weapon in fighter.weapons):
            yield kind, f"{fighter.name} has nothing to {kind} with"
    if not fighter.max_fp:
        yield "fp", f"{fighter.name} never tires"
    for skill in _SKILLS_WITHOUT_DEFAULT:
        if not scores.knows(fighter, skill):
            yield skill, f"{fighter.name} lacks that skill"
    known = {fold(skill.name) for skill in fighter.skills}
    for name, _ in line.get("skills", ()):
        if fold(name) not in known:
            yield "skills", f"{fighter.name} has no skill of exactly the name {name}"
