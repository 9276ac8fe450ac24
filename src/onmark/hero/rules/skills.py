"""Plain rolls: characteristics, PER and skills, alone or in a contest."""

from functools import lru_cache

from msgspec import Struct

from onmark.core.modifiers import Modifier, summed
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.hero.model.characteristics import PRIMARY, Score
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import Outcome, by_margin
from onmark.hero.model.state import State
from onmark.hero.rules import scores


class Skill(Struct, frozen=True, gc=False):
    name: str
    roll: int


Roll = Score | Skill
_SKILL_SCORES: tuple[Score, ...] = ("perception", "teamwork_skill", "piloting", "paramedics")
_ROLLED: dict[str, Score] = {score: score for score in PRIMARY} | {scores.title(one): one for one in _SKILL_SCORES}


def names_of(fighter: Fighter) -> list[str]:
    """All that he can roll."""
    return [*_ROLLED, *(name for name in fighter.skills if _score_called(name) is None)]


def _score_called(name: str) -> Score | None:
    score = "teamwork_skill" if scores.letters(name) == "teamwork" else scores.named(name)
    return score if score in _ROLLED.values() else None


def known_as(fighter: Fighter, name: str) -> Roll | None:
    """A number, a characteristic or a skill of exactly this name."""
    if (plain := _for_anyone(name)) is not None:
        return plain
    skill = _among(tuple(fighter.skills), name)
    return None if skill is None else Skill(skill, fighter.skills[skill])


@lru_cache(maxsize=256)
def _for_anyone(name: str) -> Roll | None:
    number = name.removesuffix("-")
    if number.isascii() and number.isdecimal() and len(number) < 8:
        return Skill("skill", int(number))
    return _score_called(name)


@lru_cache(maxsize=256)
def _among(skills: tuple[str, ...], name: str) -> str | None:
    return next((skill for skill in skills if scores.letters(skill) == scores.letters(name)), None)


def meant(fighter: Fighter, typed: str) -> Roll:
    if roll := known_as(fighter, typed):
        return roll
    name = pick(typed, names_of(fighter), f"characteristic or skill of {fighter.name}'s called")
    return _ROLLED.get(name) or Skill(name, fighter.skills[name])


def needed(table: Table, fighter: Fighter, roll: Roll, *situation: Modifier) -> int:
    if isinstance(roll, Skill):
        return summed(table, roll.name, roll.roll, [*scores.through_basis(fighter, roll.name), *situation])
    return scores.for_roll(table, fighter, roll, *situation)


def check(table: Table, fighter: Fighter, roll: Roll, *situation: Modifier) -> Outcome:
    """A PER roll may be called by either name."""
    die = "per" if roll == "perception" and not table.has_a_total(fighter, "check") else "check"
    return table.check(fighter, die, needed(table, fighter, roll, *situation), by_margin)


def complementary(state: State, table: Table, fighter: Fighter, roll: Roll) -> Modifier:
    """What a complementary roll adds to the main one. A failure costs nothing."""
    outcome = table.check(fighter, "complementary", needed(table, fighter, roll), by_margin)
    if outcome.success and state.options.complementary == "steps":
        return Modifier("complementary", max(1, (outcome.margin + 1) // 2))
    return Modifier("complementary", outcome.half)


def resists(table: Table, fighter: Fighter, roll: Roll, rival: Fighter, margin: int) -> Outcome:
    """In a contest, the first roller's margin is a penalty on the second's roll."""
    penalty = Modifier(f"{rival.name}'s margin", -max(0, margin))
    return check(table, fighter, roll, penalty)
