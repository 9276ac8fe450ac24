"""Keeping monsters and groups on the shelf, and bringing fresh ones from it into a fight."""

import re
from collections import Counter
from copy import copy, deepcopy

import msgspec

from onmark.core.errors import AgainstRules, Refused
from onmark.core.limits import MOST_COPIES, MOST_FIGHTERS
from onmark.core.names import last_number, new_name, pick
from onmark.core.state import AnyState, Fighter
from onmark.core.text import excerpt, fold, listed
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.fight.play.resolve import not_needed
from onmark.fight.rosters.commands import bring_in, few, how_they_stand
from onmark.fight.rosters.file import Roster, sheet_of
from onmark.fight.rosters.folder import RosterFile
from onmark.fight.rosters.shelf import Item, Shelf, members, shelves
from onmark.fight.rosters.shelf_import import Import
from onmark.game.cards import fighter_card
from onmark.game.copies import fresh_copies
from onmark.game.fighter_commands import EVERYONES_KEYS
from onmark.game.game import AnyGame
from onmark.game.sheet import check_size
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word
from onmark.language.tokens import quote

COMMANDS = Commands("The shelf", "fight look")
_NAME = kinds.from_text("NAME", str, offers="shelf")
_ITEM = Word("name", _NAME)
_SOURCE = "shelf"


def _shelf(context: Context) -> Shelf:
    return Shelf(context.game.systems[0])


@COMMANDS.add(
    "shelf save",
    "Keep a monster or a group for any later fight: unhurt, with its corrections, effects and pools.",
    Word("who", kinds.GROUP, many=True),
    Word("name", _NAME, optional=True, after="as"),
    example='shelf save foes as "Goblin camp"',
)
def save(context: Context, line: Line) -> Reply:
    game, state, shelf = context.game, context.state, _shelf(context)
    chosen = state.named(line["who"])
    fighters = [_unhurt(game, one, started=state.round > 0) for one in chosen]
    if "name" not in line and _are_alike(fighters):
        del fighters[1:]
    file = shelf.file_for(line.get("name") or _name_for(chosen))
    if len(fighters) == 1:
        fighters[0].name, fighters[0].group = file.name, ""
    replaces = file.exists
    if replaces and not line.forced:
        raise AgainstRules(f"{file.name} is on the shelf already; forced, it is replaced")
    shelf.keep(file, Roster(state.system, fighters))
    text = f"On the shelf: {file.name}" + (f" ({members(fighters)})." if len(fighters) > 1 else ".")
    if lasting := _effects_on(fighters):
        text += f" Kept with {few(lasting)}."
    if replaces:
        text += f" {_how_to_undo(file)}"
    return Reply(context.now, text, {"shelf": [file.name]}, warnings=_left_out(context, chosen, lasting, line))


def _unhurt(game: AnyGame, fighter: Fighter, started: bool) -> Fighter:
    """Before the fight every effect is the referee's doing. After it has begun, one that wears off is the fight's."""
    (fresh,) = fresh_copies(game, fighter, [fighter.name])
    fresh.group = fighter.group
    fresh.effects = [deepcopy(effect) for effect in fighter.effects if not (started and effect.turns)]
    for effect in fresh.effects:
        effect.fresh, effect.waited = False, 0
    return fresh


def _are_alike(fighters: list[Fighter]) -> bool:
    """Whether they are one group, and differ only in their numbers."""
    unnamed = {msgspec.json.encode(msgspec.structs.replace(one, name="")) for one in fighters}
    return bool(fighters[0].group) and len(unnamed) == 1


def _name_for(fighters: list[Fighter]) -> str:
    names = {one.group or one.name for one in fighters}
    if len(names) > 1:
        raise Refused("a mixed group needs a name: shelf save WHO… as NAME")
    return names.pop()


def _effects_on(fighters: list[Fighter]) -> list[str]:
    return list(dict.fromkeys(effect.name for one in fighters for effect in one.effects))


def _left_out(context: Context, chosen: list[Fighter], lasting: list[str], line: Line) -> list[str]:
    warnings = not_needed(line.dice)
    if passing := [name for name in _effects_on(chosen) if name not in lasting]:
        warnings.append(f"What would wear off in this fight is left out: {few(passing)}.")
    meters = [(one.name, meter) for one in chosen for meter in context.game.row(context.state, one).meters]
    for left, most in context.game.pools.items():
        if over := [name for name, meter in meters if meter.key == left and meter.now > meter.most]:
            warnings.append(f"{few(over)}: {left} above the most is not kept. To keep it, set {most} and save again.")
    return warnings


@COMMANDS.add(
    "shelf list",
    "List what is on the shelf, or search it by name, weapon, spell or effect.",
    Word("words", kinds.TEXT, many=True, optional=True),
    example="shelf list goblin",
)
def list_(context: Context, line: Line) -> Reply:
    system, words = context.now.moment.system, " ".join(line.get("words", [])).split()
    everything = [item for shelf in shelves(system) for item in shelf.items()]
    found = [item for item in everything if item.matches(words)]
    text = "\n".join(_described(item, system) for item in found)
    if not everything:
        text = "The shelf is empty. To fill it: shelf save WHO, or shelf import FOLDER"
    elif not found:
        text = f"Nothing on the shelf matches {excerpt(' '.join(words))!r}."
    return Reply(context.now, text, {"shelf": [item.name for item in found]})


def _described(item: Item, system: str) -> str:
    parts = [item.system if item.system != system else "", item.members, few(list(item.has)) if item.has else ""]
    return f"{item.name}: {item.problem or '; '.join(filter(None, parts))}"


@COMMANDS.add(
    "shelf show",
    "Show a monster's card, or who is in a group.",
    _ITEM,
    Word("fighter", kinds.TEXT, optional=True),
)
def show(context: Context, line: Line) -> Reply:
    file = _shelf(context).find(line["name"])
    roster = file.read()
    if "fighter" not in line and len(roster.fighters) > 1:
        return Reply(context.now, how_they_stand(file, roster), {"shelf": [file.name]})
    name = pick(line.get("fighter", roster.names[0]), roster.names, "fighter")
    card = fighter_card(roster.game, roster.system, roster.fighters[roster.names.index(name)])
    return Reply(context.now, card.text(), card.result(), view=card)


@COMMANDS.add(
    "shelf add",
    "Bring monsters and groups from the shelf into this fight. x6 after a name brings six.",
    Word("names", _NAME, many=True),
    *EVERYONES_KEYS,
    role="fight",
    dice_for_absent=True,
    example='shelf add Goblin x6 Ogre "Goblin camp" hidden',
)
def add(context: Context, line: Line) -> Reply:
    shelf, state = _shelf(context), context.state
    wanted = [(shelf.find(typed), copies) for typed, copies in _with_copies(line["names"])]
    arrivals: list[tuple[Roster, Fighter]] = []
    size = 0
    for file, copies in wanted:
        roster = file.read()
        if roster.game is not context.game:
            raise Refused(f"{file.name} is for {roster.system}, and the fight is {state.system}")
        if len(state.fighters) + len(arrivals) + copies * len(roster.fighters) > MOST_FIGHTERS:
            raise Refused(f"a fight holds at most {MOST_FIGHTERS:,} fighters")
        check_size(size := size + copies * len(msgspec.json.encode(roster.fighters)))
        arrivals += [(roster, copy(one)) for one in roster.fighters for _ in range(copies)]
    _name_newcomers(state, [fighter for _, fighter in arrivals])
    for _, fighter in arrivals:
        fighter.side = kinds.SIDE.read(fighter.side, state)
    sheets = [sheet_of(roster.system, fighter, _SOURCE) for roster, fighter in arrivals]
    return bring_in(context, line, excerpt(listed([file.name for file, _ in wanted]), 100), sheets)


def _with_copies(words: list[str]) -> list[tuple[str, int]]:
    wanted: list[tuple[str, int]] = []
    follows_a_name = False
    for word in words:
        if follows_a_name and re.fullmatch(r"x-?\d.*", word):
            try:
                wanted[-1] = wanted[-1][0], kinds.read_whole(word[1:], 1, MOST_COPIES)
            except ValueError as error:
                raise Refused(f"{excerpt(word)}: {error}") from None
            follows_a_name = False
        else:
            wanted.append((word, 1))
            follows_a_name = True
    return wanted


def _name_newcomers(state: AnyState, fighters: list[Fighter]) -> None:
    """One of a kind keeps its name. The rest are numbered, and carry on from any who are here."""
    taken = {fold(name) for name in state.fighters}
    kinds_here = {fold(one.group or one.name) for one in state.fighters.values()}
    arriving = Counter(fold(one.group or one.name) for one in fighters)
    last: dict[str, int] = {}
    for fighter in fighters:
        kind = fighter.group or fighter.name
        key = fold(kind)
        if fighter.group or arriving[key] > 1 or key in kinds_here or key in taken:
            last[key] = (last[key] if key in last else last_number(kind, taken)) + 1
            while f"{key}{last[key]}" in taken:
                last[key] += 1
            fighter.name, fighter.group = new_name(f"{kind}{last[key]}"), kind
        taken.add(fold(fighter.name))


@COMMANDS.add(
    "shelf import",
    "Put a folder of sheets, or one file, on the shelf. Reading a sheet again keeps your corrections.",
    Word("folder", kinds.FILE),
    example='shelf import "sheets/monsters"',
)
def import_(context: Context, line: Line) -> Reply:
    system = context.now.moment.system
    taken = Import(system)
    taken.take_path(context.permissions.path(line["folder"]))
    lines = [taken.summary()]
    for one in taken.kept:
        game = f" ({one.system})" if one.system != system else ""
        lines.append(f"  {one.name}{game}: {one.how}" + (f"; {one.warnings} to check" if one.warnings else ""))
    result = {"shelf": [one.name for one in taken.kept]}
    return Reply(context.now, "\n".join(lines), result, warnings=taken.problems)


@COMMANDS.add("shelf delete", "Take a monster or group off the shelf.", _ITEM)
def delete(context: Context, line: Line) -> Reply:
    file = _shelf(context).find(line["name"])
    file.delete()
    return Reply(context.now, f"{file.name} is off the shelf. {_how_to_undo(file)}")


@COMMANDS.add("shelf undo", "Bring back what was deleted from the shelf, or replaced on it.", _ITEM)
def undo(context: Context, line: Line) -> Reply:
    file = _shelf(context).find(line["name"], deleted_too=True)
    file.undo()
    return Reply(context.now, f"The earlier {file.name} is back on the shelf.")


def _how_to_undo(file: RosterFile) -> str:
    return f"To take that back: shelf undo {quote(file.name)}"
