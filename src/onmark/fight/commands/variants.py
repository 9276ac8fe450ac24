"""The fight as it might have been set up, for `sim` to compare. Nothing here touches the fight itself."""

import re
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from onmark.battlefield.state import State as MapState
from onmark.core.errors import Refused
from onmark.core.names import of_his_kind, pick, pick_group
from onmark.core.recorder import AUTO
from onmark.core.state import AnyState, Fighter
from onmark.core.text import excerpt, fold
from onmark.fight.play.context import Context
from onmark.fight.play.load import read_file
from onmark.fight.play.resolve import next_dice, not_needed, resolve
from onmark.fight.rosters.file import as_sheet
from onmark.fight.store.entry import Invocation, Pending
from onmark.fight.store.history import Moment
from onmark.game.copies import fresh_copies
from onmark.game.game import AnyGame
from onmark.game.sheet import pack
from onmark.language.tokens import Tokens, quote, split

# One line of a variant: up to a ; that is not in quotes.
_LINE = re.compile(r"""(?:"[^"]*"|(?<![^\s=])'[^']*'|[^;])+""")


class SideTactic(NamedTuple):
    side: str  # as typed; empty for every side
    tactic: str


Tactics = list[SideTactic]  # later ones win


@dataclass
class Variant:
    label: str
    moment: Moment
    tactics: Tactics
    warnings: list[str] = field(default_factory=list)


def read_tactics(game: AnyGame, text: str) -> Tactics:
    pairs = (part.rpartition(":") for part in text.split(","))
    return [SideTactic(side.strip(), pick(name.strip(), game.tactics, "tactic")) for side, _, name in pairs]


def vary(context: Context, text: str, tactics: Tactics) -> Variant:
    """`text` holds set-up lines, with ; between them."""
    variant = Variant(text, context.now.moment, list(tactics))
    try:
        lines = [tokens for tokens in map(split, _LINE.findall(text)) if tokens.tokens]
        if not lines:
            raise Refused("it has no line")
        for tokens in lines:
            _apply(context, variant, tokens)
    except Refused as error:
        raise Refused(f"the variant {excerpt(text)!r}: {error}") from None
    return variant


def _apply(context: Context, variant: Variant, tokens: Tokens) -> None:
    first, *rest = tokens.tokens
    if fold(first.key or "") == "tactics" and not rest:
        variant.tactics += read_tactics(variant.moment.game, first.text)
    elif context.language.find(tokens.tokens):
        _set_up(context, variant, tokens)
    elif len(rest) == 1 and (size := re.fullmatch(r"x(\d{1,9})", fold(rest[0].text))):
        resize(context, variant, _meant(variant.moment.state, first.text), int(size[1]))
    else:
        raise Refused('a variant is set-up lines in quotes, as in "remove Wisp", or a size, as in "Thug x8"')


def _set_up(context: Context, variant: Variant, tokens: Tokens, sheet: str = "") -> None:
    moment = variant.moment
    line = context.language.parse(tokens, moment.state)
    if line.command.role != "setup":
        raise Refused(f"{line.command.verb} is not a set-up line, such as add, remove, set, option or scene")
    if line.command.verb == "load" and not sheet and "embedded" not in line:
        from onmark.sheets.read import read_sheets

        path = context.permissions.path(line["file"])
        sheet = pack(read_sheets(read_file(path), path.name, moment.system))
    resolved = resolve(moment, line, Invocation.of(line, sheet), dice=next_dice(context), called=deque([AUTO]))
    assert not isinstance(resolved, Pending)  # `auto` leaves every roll to the table
    variant.moment = resolved.moment
    variant.warnings += resolved.entry.warnings + not_needed(resolved.unused)


def _meant(state: AnyState, typed: str) -> list[Fighter]:
    named = state.named(pick_group(typed, state.fighters))
    if len({fold(one.group or one.name) for one in named}) > 1:
        raise Refused(f"{typed} is not one group, so there is no telling whom to copy")
    is_one_member = len(named) == 1 and named[0].group and fold(typed) == fold(named[0].name)
    return named if is_one_member else of_his_kind(named[0], state.fighters.values())


def resize(context: Context, variant: Variant, members: list[Fighter], size: int) -> None:
    """So that so many of a group stand: remove the last of them, or add fresh copies of the first, round about him."""
    moment = variant.moment
    standing = [member for member in members if not moment.game.is_out(member)]
    if size < len(standing):
        _set_up(context, variant, split(" ".join(["remove", *(quote(member.name) for member in standing[size:])])))
    elif size > len(standing):
        original = (standing or members)[0]
        [fresh] = fresh_copies(moment.game, original, [original.name])
        sheet = as_sheet(moment.game, moment.system, fresh)
        words = f"load copy as {quote(original.group or original.name)} x{size - len(standing)}"
        _set_up(context, variant, split(words), pack([sheet]))
        if isinstance(moment.state, MapState) and (figure := moment.state.figure(original)):
            new = [name for name in variant.moment.state.fighters if name not in moment.state.fighters]
            where = f"hex={figure.hex} facing={figure.facing} size={figure.size}"
            _set_up(context, variant, split(" ".join(["place", *map(quote, [original.name, *new]), where])))
