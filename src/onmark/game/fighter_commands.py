"""The commands that correct fighters and take them out, in every game."""

from onmark.core import renaming
from onmark.core.errors import Refused
from onmark.core.state import AnyState, Fighter
from onmark.core.table import Table
from onmark.core.text import counted, fold, in_words, listed
from onmark.game.battlefield import hooks
from onmark.game.game import AnyGame
from onmark.game.sheet import as_read
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.writing import as_typed

RENAMED = "{who} is now called {name}."  # `amend` follows a name back through the log by this note
EVERYONES_KEYS = (
    Key("side", kinds.SIDE, "who they fight for"),
    flag("hidden", "unknown to the players"),
    flag("real_dice", "ask for their rolls and choices"),
    flag("bystander", "on no side: takes no turns, makes no defence, and goes on the bill if hurt"),
)


def fighter_commands(game: AnyGame) -> Commands:
    commands = Commands("Fighters", "setup")

    @commands.add(
        "rename",
        "Give a fighter another name, from here on.",
        Word("who", kinds.FIGHTER),
        Word("name", kinds.NAME, after="as"),
        example="rename Thug1 as Scarface",
    )
    def rename(state: AnyState, table: Table, line: Line) -> None:
        old, new = line["who"], line["name"]
        if new == old or any(fold(new) == fold(other) for other in state.fighters if other != old):
            raise Refused(f"{new} is already here; choose another name")
        hooks.require_no_object(state, new)
        table.tell(RENAMED, who=state.fighters[old], name=new)
        renaming.rename(state, old, new)

    @commands.add(
        "set",
        "Override any number or condition.",
        Word("who", kinds.GROUP),
        *EVERYONES_KEYS,
        *game.set_keys,
        conditions=game.condition_names,
        example='set Thug1 +prone ! "slips on the oil"',
    )
    def set_(state: AnyState, table: Table, line: Line) -> None:
        if not line.given() and not line.conditions:
            raise Refused("set needs something to change, such as a key=value or a +condition")
        changes: dict[str, list[Fighter]] = {}
        for fighter in state.named(line["who"]):
            changes.setdefault(_correct(game, state, table, line, fighter), []).append(fighter)
        for change, fighters in changes.items():
            table.confide("{who}: {change}.", who=fighters, change=change)

    @commands.add("remove", "Take fighters out of the fight for good.", Word("who", kinds.GROUP, many=True))
    def remove(state: AnyState, table: Table, line: Line) -> None:
        for fighters in _told_apart(state.named(line["who"])):
            table.tell("Out of the fight: {who}.", who=fighters)
        for fighter in state.named(line["who"]):
            _remove(game, state, table, fighter)

    @commands.add(
        "noted",
        "Put away a warning on a fighter's card, by its number there. With no number, all of them.",
        Word("who", kinds.GROUP),
        Word("warning", kinds.POSITIVE, optional=True),
        example="noted Ash 1",
    )
    def noted(state: AnyState, table: Table, line: Line) -> None:
        for fighter in state.named(line["who"]):
            fighter.noted += _warnings_of(fighter, line.get("warning"))
        table.confide("{who}: noted.", who=state.named(line["who"]))

    return commands


def _remove(game: AnyGame, state: AnyState, table: Table, fighter: Fighter) -> None:
    game.dismiss(state, table, fighter)
    hooks.removed(state, fighter.name)
    del state.fighters[fighter.name]
    if fighter.hidden and fighter.name not in state.removed_hidden:
        state.removed_hidden.append(fighter.name)
    if state.round and not fighter.bystander and fighter.side not in state.removed_sides:
        state.removed_sides.append(fighter.side)


def _told_apart(fighters: list[Fighter]) -> list[list[Fighter]]:
    """The seen and the hidden get a note each, or the players would notice that one was withheld."""
    seen, hidden = [one for one in fighters if not one.hidden], [one for one in fighters if one.hidden]
    return [some for some in (seen, hidden) if some]


def _warnings_of(fighter: Fighter, number: int | None) -> list[str]:
    sheet = as_read(fighter)
    warnings = [notice.text for notice in sheet.open_notices(fighter)] if sheet else []
    if len(warnings) < (number or 1):
        raise Refused(f"{fighter.name}'s card has {counted(len(warnings), 'warning')}")
    return warnings if number is None else [warnings[number - 1]]


def _correct(game: AnyGame, state: AnyState, table: Table, line: Line, fighter: Fighter) -> str:
    """Apply a `set` line, and say what the rules had beside what the referee wants."""
    before = {**game.row(state, fighter).numbers, "side": fighter.side}
    changes = []
    for key, value in line.given().items():
        if key in (shared.name for shared in EVERYONES_KEYS):
            setattr(fighter, key, value)
        else:
            game.override(state, table, fighter, key, value)
        if key in fighter.defaulted:
            fighter.defaulted.remove(key)
        was = f" (was {as_typed(before[key])})" if before.get(key) not in (None, "", value) else ""
        changes.append(f"{in_words(key)} {as_typed(value)}{was}")
    for condition, on in line.conditions.items():
        game.mark(state, table, fighter, condition, on)
    changes += [in_words(condition) for condition, on in line.conditions.items() if on]
    changes += [in_words(f"no longer {condition}") for condition, on in line.conditions.items() if not on]
    game.corrected(state, table, fighter, line)
    return listed(changes)
