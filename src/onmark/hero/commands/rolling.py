"""Plain rolls, contests and races."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import one_line
from onmark.hero.commands import idle_keys
from onmark.hero.commands.words import MOD, ONE
from onmark.hero.model.state import State
from onmark.hero.rules import skills
from onmark.hero.rules.turn import phases
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Rolls")

_USUAL = ("str", "dex", "con", "int", "ego", "pre", "per")


def _read_roll(text: str) -> str:
    """Whose roll it is decides what a name means, so only a number is checked here."""
    typed = one_line(text)
    return typed if any(map(str.isalpha, typed)) else str(kinds.read_whole(typed.removesuffix("-"), 1))


_ROLL = kinds.from_text("|".join((*_USUAL, "SKILL", "N")), _read_roll, _USUAL, offers="skill", examples=("8", "12-"))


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
    fighter, other = state.fighters[line["who"]], state.fighters.get(line.get("other", ""))
    roll = skills.meant(fighter, line["roll"])
    against = skills.meant(other, line.get("against", line["roll"])) if other else roll
    helping = [skills.meant(fighter, line["complementary"])] if "complementary" in line else []
    if "other" not in line:
        idle_keys.warn(table, line, [fighter], "nobody is named after vs", "against")
    if line.get("deliberate"):
        phases.begin(state, table, fighter)
        phases.spend(state, fighter, phases.HALF)
    aid = [skills.complementary(state, table, fighter, one) for one in helping]
    success, margin = skills.check(table, fighter, roll, *aid, Modifier("modifier", line.get("mod", 0)))
    if success and other:
        theirs = skills.resists(table, other, against, fighter, margin)
        success, margin = not theirs.success, -theirs.margin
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
    fighter, other = state.fighters[line["who"]], state.fighters[line["other"]]
    lead = skills.check(table, fighter, "dex").margin - skills.check(table, other, "dex").margin
    table.result.update(success=lead > 0, margin=lead)
    if lead:
        table.tell("{who} goes first.", who=fighter if lead > 0 else other)
    else:
        table.tell("{who} act at the same instant.", who=[fighter, other])
