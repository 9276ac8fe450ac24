"""Sides that outlast a fight."""

from typing import Any
from zlib import crc32

from msgspec.structs import replace

from onmark.core.errors import AgainstRules, Refused
from onmark.core.names import pick, pick_group
from onmark.core.notes import Note, read_aloud
from onmark.core.recorder import Recorder
from onmark.core.state import AnyState
from onmark.core.text import counted, fold, some
from onmark.fight.play.context import Context
from onmark.fight.play.load import load
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import dice_at, not_needed
from onmark.fight.rosters import folder
from onmark.fight.rosters.file import Roster, as_sheet
from onmark.fight.store.seat_book import pass_on
from onmark.game.cards import fighter_card
from onmark.game.fighter_commands import EVERYONES_KEYS
from onmark.game.lasting.rest import pass_time, seconds_in
from onmark.game.sheet import Sheet
from onmark.game.status import status_of, summary
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word, flag
from onmark.language.tokens import quote
from onmark.language.writing import as_typed

COMMANDS = Commands("Rosters", "fight look")
_MOST_NAMES = 8
_NAME = kinds.from_text("ROSTER", str, offers="roster")
_ROSTER = Word("roster", _NAME)


@COMMANDS.add(
    "roster save",
    "Keep a side, or some fighters, with their wounds and corrections. A name that ends in .roster is a file.",
    Word("who", kinds.GROUP, many=True),
    Word("roster", _NAME, optional=True, after="as"),
    example='roster save foes as "Dock gang"',
)
def save(context: Context, line: Line) -> Reply:
    moment = context.now.moment
    roster = Roster(moment.system, moment.copy().named(line["who"]))
    sides = {fighter.side for fighter in roster.fighters}
    if "roster" not in line and len(sides) > 1:
        raise Refused("these are of several sides, so the roster needs a name: roster save WHO… as NAME")
    file = folder.file_for(line.get("roster", roster.fighters[0].side), context.permissions)
    replaces = file.exists
    if replaces and not line.forced:
        old = file.read()
        raise AgainstRules(f"there is already a roster {file.name} ({few(old.names)}); forced, it is replaced")
    ended: list[str] = []
    for fighter in roster.fighters:
        had = list(fighter.effects)
        roster.game.stand_down(fighter)
        ended += [f"{fighter.name}'s {effect.name}" for effect in had if effect not in fighter.effects]
    file.write(roster)
    pass_on(context.history, context.now, file.name, roster.names)
    text = f"Saved as {file.name}: {few(roster.names)}." + (f" {_how_to_undo(file)}" if replaces else "")
    pending = context.now.head.pending
    warnings = [f"The line that is waiting is left out: {pending.invocation.line}"] if pending else []
    warnings += [f"What ends with this fight is left out: {few(ended)}."] if ended else []
    return Reply(context.now, text, _result(file, roster), warnings=warnings + not_needed(line.dice))


@COMMANDS.add("roster list", "List the rosters that are kept by name.", aliases=("rosters",))
def list_(context: Context, line: Line) -> Reply:
    found = folder.saved_rosters()
    lines = [f"{one.name}: " + (one.problem or f"{one.system}; {few(one.fighters)}") for one in found]
    text = "\n".join(lines) or "No roster has been saved yet. To keep a side: roster save SIDE"
    return Reply(context.now, text, {"rosters": [one.name for one in found]}, view=found)


@COMMANDS.add(
    "roster show",
    "Show who is in a roster and in what state, or one fighter's card.",
    _ROSTER,
    Word("fighter", kinds.TEXT, optional=True),
)
def show(context: Context, line: Line) -> Reply:
    file = folder.find(line["roster"], context.permissions)
    roster = file.read()
    if "fighter" in line:
        fighter = roster.fighters[roster.names.index(pick(line["fighter"], roster.names, "fighter"))]
        card = fighter_card(roster.game, roster.system, fighter)
        return Reply(context.now, card.text(), card.result(), view=card)
    return Reply(context.now, how_they_stand(file, roster), _result(file, roster))


@COMMANDS.add(
    "roster rest",
    "Let time pass for a roster.",
    _ROSTER,
    Word("time", kinds.TEXT, many=True),
    flag("training", "they spend it training together"),
    example='roster rest "Dock gang" "1 week" training',
)
def rest(context: Context, line: Line) -> Reply:
    time = " ".join(line["time"])
    file = folder.find(line["roster"], context.permissions)
    roster, training = file.read(), line.get("training", False)
    seconds = seconds_in(time, roster.game.turn_seconds)
    table = Recorder(dice_at(context.history.file.seed, crc32(roster.encoded())), asks=False)
    state = _state(roster)
    pass_time(roster.game, state, table, roster.fighters, seconds, training=training)
    file.write(roster)
    spent = f"{time} of training" if training else time
    told = f"Time passes: {spent}. {read_aloud(table.steps)}".strip()
    text = f"{told}\n{how_they_stand(file, roster)}\n{_how_to_undo(file)}"
    warnings = [step.text() for step in table.steps if isinstance(step, Note) and step.kind == "warning"]
    warnings += not_needed(line.dice)
    return Reply(context.now, text, _result(file, roster), warnings=warnings, steps=table.steps)


@COMMANDS.add(
    "roster load",
    "Bring a roster, or some of it, into this fight. The roster itself changes only when it is saved again.",
    _ROSTER,
    Word("fighters", kinds.TEXT, many=True, optional=True),
    *EVERYONES_KEYS,
    role="fight",
    dice_for_absent=True,
    example='roster load "Dock gang" side=foes',
)
def load_(context: Context, line: Line) -> Reply:
    file = folder.find(line["roster"], context.permissions)
    roster, moment = file.read(), context.now.moment
    if not moment.system:
        raise Refused(f"choose the game first: system {roster.system}")
    if roster.game is not moment.game:
        raise Refused(f"{file.name} is a {roster.system} roster, and the fight is {moment.system}")
    everyone = dict(zip(roster.names, roster.fighters, strict=True))
    wanted = [name for typed in line.get("fighters", []) for name in pick_group(typed, everyone)] or roster.names
    here = {fold(name) for name in moment.state.fighters}
    if both := [name for name in wanted if fold(name) in here]:
        raise Refused(f"already here: {few(both)}; remove them, or name the others after the roster")
    sheets = []
    for name in dict.fromkeys(wanted):
        everyone[name].side = kinds.SIDE.read(everyone[name].side, moment.state)
        sheets.append(as_sheet(roster.game, roster.system, everyone[name]))
    return bring_in(context, line, file.name, sheets)


def bring_in(context: Context, line: Line, label: str, sheets: list[Sheet]) -> Reply:
    """It is logged as a `load` that holds its sheets, so history never has to read the roster again."""
    keys = [f"{key}={quote(as_typed(value))}" for key, value in line.given().items()]
    loading = context.parse(" ".join(["load", quote(label), *keys]))
    loading.dice, loading.forced, loading.reason = line.dice, line.forced, line.reason
    return load(context, loading, sheets)


@COMMANDS.add("roster undo", "Take back the last change to a roster. A second undo puts it back.", _ROSTER)
def undo(context: Context, line: Line) -> Reply:
    file = folder.find(line["roster"], context.permissions, deleted_too=True)
    roster = file.undo()
    return Reply(context.now, f"The earlier version is back.\n{how_they_stand(file, roster)}", _result(file, roster))


@COMMANDS.add("roster delete", "Take a roster off the list.", _ROSTER)
def delete(context: Context, line: Line) -> Reply:
    file = folder.find(line["roster"], context.permissions)
    file.delete()
    return Reply(context.now, f"Deleted {file.name}. {_how_to_undo(file)}")


def _state(roster: Roster) -> AnyState:
    state: AnyState = roster.game.new(roster.system)
    state.fighters = dict(zip(roster.names, roster.fighters, strict=True))
    return state


def how_they_stand(file: folder.RosterFile, roster: Roster) -> str:
    heading = f"{file.name}: {roster.system}, {counted(len(roster.fighters), 'fighter')}"
    return replace(status_of(roster.game, _state(roster)), heading=heading, chart=None).text()


def _result(file: folder.RosterFile, roster: Roster) -> dict[str, Any]:
    fighters = summary(roster.game, _state(roster))["fighters"]
    return {"roster": file.name, "system": roster.system, "fighters": fighters}


def _how_to_undo(file: folder.RosterFile) -> str:
    return f"To take that back: roster undo {quote(file.name)}"


def few(names: list[str]) -> str:
    return some(names, _MOST_NAMES)
