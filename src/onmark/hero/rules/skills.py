"""Plain rolls: characteristics, PER and skills, alone or in a contest."""

from onmark.core.modifiers import Modifier, summed
from onmark.core.table import Table
from onmark.hero.model.characteristics import Score
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import Outcome, by_margin, succeeds
from onmark.hero.model.state import State
from onmark.hero.rules import scores

Roll = Score | int  # a score of the fighter's, or the roll of a skill that the referee gives


def _needed(table: Table, fighter: Fighter, roll: Roll, *situation: Modifier) -> int:
    if isinstance(roll, int):
        return summed(table, "skill", roll, situation)
    return scores.for_roll(table, fighter, roll, *situation)


def _die(roll: Roll) -> str:
    return "per" if roll == "perception" else "check"


def check(table: Table, fighter: Fighter, roll: Roll, *situation: Modifier) -> Outcome:
    return table.check(fighter, _die(roll), _needed(table, fighter, roll, *situation), by_margin)


def complementary(state: State, table: Table, fighter: Fighter, roll: Roll) -> Modifier:
    """What a complementary roll adds to the main one. A failure costs nothing."""
    outcome = table.check(fighter, "complementary", _needed(table, fighter, roll), by_margin)
    if outcome.success and state.options.complementary == "steps":
        return Modifier("complementary", max(1, (outcome.margin + 1) // 2))
    return Modifier("complementary", outcome.half)


def resists(table: Table, fighter: Fighter, roll: Roll, rival: Fighter, margin: int) -> bool:
    """In a contest, the first roller's margin is a penalty on the second's roll."""
    penalty = Modifier(f"{rival.name}'s margin", -max(0, margin))
    return table.check(fighter, _die(roll), _needed(table, fighter, roll, penalty), succeeds)
