"""Plain rolls, contests and races."""

from onmark.core.table import Table
from onmark.core.text import fold
from onmark.hero.commands.moving import MOD, ONE
from onmark.hero.model.characteristics import field_of
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.rolls import by_margin, roll_for, succeeds
from onmark.hero.rules.attack.coordinated import per_score
from onmark.hero.rules.turn import phases
from onmark.hero.rules.turn.phases import HALF
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Rolls")

_ROLLS = ("str", "dex", "con", "int", "ego", "pre", "per")


def _read_roll(text: str) -> str | int:
    return fold(text) if fold(text) in _ROLLS else kinds.read_whole(text.removesuffix("-"), 1)


_ROLL = kinds.from_text("|".join((*_ROLLS, "N")), _read_roll, _ROLLS)


def _score(table: Table, fighter: Fighter, roll: str | int) -> int:
    if isinstance(roll, int):
        return table.score("skill", roll)
    if roll == "per":
        return per_score(table, fighter)
    return table.score(f"{roll.upper()} roll", roll_for(getattr(fighter, field_of(roll))))


@COMMANDS.add(
    "check",
    "A characteristic, PER or skill roll. In a contest, its margin is a penalty on the other's roll.",
    ONE,
    Word("roll", _ROLL),
    Word("other", kinds.FIGHTER, optional=True, after="vs"),
    Key("against", _ROLL, "the other's roll in a contest (the same)"),
    Key("complementary", _ROLL, "a complementary roll, made first"),
    MOD,
    flag("deliberate", "it takes a half phase, as a careful look does"),
    example="check Ash 12 vs Thug1 against=per",
)
def check(state: State, table: Table, line: Line) -> None:
    fighter, roll, bonus = state.fighters[line["who"]], line["roll"], 0
    if line.get("deliberate"):
        phases.begin(state, table, fighter)
        phases.spend(state, fighter, HALF)
    if "complementary" in line:
        aid = table.check(fighter, "complementary", _score(table, fighter, line["complementary"]), by_margin)
        steps = aid.success * max(1, (aid.margin + 1) // 2)
        bonus = aid.half if state.options.complementary == "half" else steps
    score = _score(table, fighter, roll) + table.mod("complementary", bonus) + table.mod("modifier", line.get("mod", 0))
    success, margin = table.check(fighter, "per" if roll == "per" else "check", score, by_margin)
    if success and "other" in line:
        other, theirs = state.fighters[line["other"]], line.get("against", roll)
        score = _score(table, other, theirs) + table.mod(f"{fighter.name}'s margin", -max(0, margin))
        success = not table.check(other, "per" if theirs == "per" else "check", score, succeeds)
        table.tell("{who} beats {other}." if success else "{other} beats {who}.", who=fighter, other=other)
    else:
        table.tell("{who} succeeds[ by {by}]." if success else "{who} fails[ by {by}].", who=fighter, by=abs(margin))
    table.result.update(success=success, margin=margin)


@COMMANDS.add(
    "race",
    "A held action against another's: the better DEX roll goes first. A purely defensive action needs no roll.",
    ONE,
    Word("other", kinds.FIGHTER, after="vs"),
)
def race(state: State, table: Table, line: Line) -> None:
    both = state.named([line["who"], line["other"]])
    own, theirs = (table.check(fighter, "check", _score(table, fighter, "dex"), by_margin).margin for fighter in both)
    table.result.update(success=own > theirs, margin=own - theirs)
    if own == theirs:
        table.tell("{who} act at the same instant.", who=both)
    else:
        table.tell("{who} goes first.", who=both[own < theirs])
