"""`auto`: the table plays a turn in the real fight, one ordinary line after another."""

import dataclasses
from collections import Counter
from typing import NamedTuple

from onmark.battlefield.state import State as MappedState
from onmark.core.ending import is_over, routed
from onmark.core.errors import Refused
from onmark.core.state import Fighter
from onmark.core.text import listed
from onmark.fight.play.context import Context
from onmark.fight.play.lines import play, still_waiting
from onmark.fight.play.outcome import Reply
from onmark.game.actions import Decision
from onmark.game.game import AnyGame
from onmark.game.status import when
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.language.writing import written

MOST_LINES = 500  # of one `auto`
_IDLE_TURNS = 4  # more than a stun or a short spell is likely to take from everyone at once
_MOST_IN_A_TURN = 30  # it ends even a turn in which nothing gets spent


class Intention(NamedTuple):
    who: str
    line: str
    why: str

    def text(self) -> str:
        return f"{self.who}: {self.line} ({self.why.rstrip('.')})."


def auto_commands(game: AnyGame) -> Commands:
    commands = Commands("The fight", "fight")
    commands.add(
        "auto",
        "The table plays the turn of whoever is up, or goes on for as long as one of those named is. Each action is an"
        " ordinary entry, and it stops for real dice.",
        Word("who", kinds.GROUP, many=True, optional=True),
        Key("tactic", kinds.choice(*game.tactics), "how it plays (the first)"),
        flag("preview", "only say what it means to do next, and why"),
        example="auto Thug",
    )(auto)
    return commands


def auto(context: Context, line: Line) -> Reply:
    first, tactic = _up_for_auto(context, line), line.get("tactic", "")
    unused = [f"{die} was not used: auto takes no dice, but amend can change a roll." for die in line.dice]
    if line.get("preview"):
        meant = intention(context, tactic)
        return Reply(context.now, meant.text(), {"lines": [meant.line]}, warnings=unused, view=meant)
    time, in_this_turn = when(context.game, context.state), 0
    played: list[tuple[Intention, Reply]] = []
    passed: Counter[str] = Counter()  # the turns that each has let go by, since anyone last did something
    while len(played) < MOST_LINES:
        meant = intention(context, tactic, must_end=in_this_turn >= _MOST_IN_A_TURN)
        played.append(_play(context, meant))
        context = dataclasses.replace(context, now=played[-1][1].now)
        up, now = context.game.up(context.state), when(context.game, context.state)
        if up is None or context.now.head.pending or is_over(context.state, context.game.is_out):
            break
        passed = passed + Counter([meant.who]) if played[-1][0].line == "next" else Counter()
        if up.name in line.get("who", ()) and _all_have_passed(context, passed):
            unused.append(f"It stopped, since everyone has let {_IDLE_TURNS} turns pass.{_on_doors(context)}")
            break
        same_turn = (up.name, now) == (first.name, time) and not context.history.entry(context.now.head.id).ends_turn
        if not (same_turn or up.name in line.get("who", ())):
            break
        first, time, in_this_turn = up, now, in_this_turn + 1 if same_turn else 0
    return _told(played, unused)


def _all_have_passed(context: Context, passed: Counter[str]) -> bool:
    able = (one for one in context.state.fighters.values() if not (one.bystander or context.game.is_out(one)))
    return all(passed[one.name] >= _IDLE_TURNS for one in able)


def _on_doors(context: Context) -> str:
    state = context.state
    has_doors = isinstance(state, MappedState) and state.map is not None and bool(state.map.doors)
    return " The table opens no door." if has_doors else ""


def intention(context: Context, tactic: str = "", *, must_end: bool = False) -> Intention:
    """The next line that the table would play. Someone must be up."""
    game, state = context.game, context.now.moment.copy()
    up, fleeing = game.up(state), routed(state, game.is_out)
    assert up is not None
    if up in fleeing:
        decision = Decision("remove", {"who": [one.name for one in fleeing]}, "their morale has broken, and they flee")
    else:
        chosen = None if must_end else game.decide(state, tactic or next(iter(game.tactics)))
        decision = chosen or Decision("next", {}, "there is nothing to be done")
    return Intention(up.name, written(context.language.commands[decision.verb], decision.values), decision.why)


def _up_for_auto(context: Context, line: Line) -> Fighter:
    game, state = context.game, context.state
    if pending := context.now.head.pending:
        raise still_waiting(pending)
    if not state.round:
        raise Refused("there are no turns before start")
    up: Fighter | None = game.up(state)
    if up is None or is_over(state, game.is_out):
        raise Refused("the fight is over, so there is nothing to play")
    if up.name not in line.get("who", [up.name]):
        raise Refused(f"{up.name} is up, and not {listed(line['who'][:6], 'or')}; auto alone plays whoever is")
    return up


def _play(context: Context, meant: Intention) -> tuple[Intention, Reply]:
    try:
        return meant, play(context, context.parse(meant.line))
    except Refused as error:  # something that he could not know of is in the way
        instead = Intention(meant.who, "next", f"{meant.line} was refused: {error}")
        return instead, play(context, context.parse(instead.line))


def _told(played: list[tuple[Intention, Reply]], warnings: list[str]) -> Reply:
    last = played[-1][1]
    text = "\n".join(f"{meant.text()} {reply.text}" for meant, reply in played)
    warnings = [warning for _, reply in played for warning in reply.warnings] + warnings
    if len(played) == MOST_LINES:
        warnings.append(f"It stopped after {MOST_LINES} lines; say auto again to go on.")
    result = {**last.result, "lines": [meant.line for meant, _ in played]}
    steps = [step for _, reply in played for step in reply.steps]
    return Reply(last.now, text, result, warnings=list(dict.fromkeys(warnings)), steps=steps)
