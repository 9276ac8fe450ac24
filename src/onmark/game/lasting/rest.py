"""`rest`: time passes, in a fight or between two."""

import re
from collections.abc import Iterator, Sequence

from onmark.core import effects, pools
from onmark.core.errors import Refused
from onmark.core.state import AnyState, Fighter
from onmark.core.table import Table
from onmark.core.text import fold, listed
from onmark.game.game import AnyGame
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word

LONGEST_REST = kinds.read_time("100 years")
MOST_TICKS = 1_000  # for one fighter in one rest
_A_FEW = 10  # turns; in a longer rest, part of one is not worth a warning

_LENGTH_OF_TIME = (
    r"[\d.,]+|([\d.,]+ ?|an? )(s|h|d|(turn|round|melee|sec|min|hour|hr|day|week|month|season|year|yr)[a-z]*)\b.*"
)
_TIME = kinds.from_text("TIME", str, examples=kinds.TIME.examples)  # it may come as several words


def rest_commands(game: AnyGame) -> Commands:
    commands = Commands("Effects and pools", "setup")

    @commands.add(
        "rest",
        "Let time pass for these fighters: effects run their course, and what is spent comes back.",
        Word("who", kinds.GROUP, many=True, looks_like=rf"(?!({_LENGTH_OF_TIME})$).*"),
        Word("time", _TIME, many=True),
        example='rest Ash "10 minutes"',
    )
    def rest(state: AnyState, table: Table, line: Line) -> None:
        time, resting = " ".join(line["time"]), state.named(line["who"])
        seconds = seconds_in(time, game.turn_seconds)
        for hidden in (False, True):
            if some := [one for one in resting if one.hidden is hidden]:
                table.tell("{time} of rest for {who}.", who=some, time=time)
        pass_time(game, state, table, resting, seconds)
        sides = {one.side for one in resting}
        standing = [one for one in state.fighters.values() if not (one.bystander or game.is_out(one))]
        if state.round and (foes := [one.name for one in standing if one.side not in sides]):
            table.warn("No time has passed for those still in the fight: {foes}.", foes=listed(foes[:8]))

    return commands


def seconds_in(time: str, turn_seconds: int = 1) -> int:
    turns = re.fullmatch(r"(\d{1,9}) ?(turn|round|melee)s?", fold(time))
    try:
        seconds = int(turns[1]) * turn_seconds if turns else kinds.read_time(time)
    except ValueError as error:
        raise Refused(str(error)) from None
    if seconds > LONGEST_REST:
        raise Refused("at most 100 years may pass at once")
    return seconds


def pass_time(
    game: AnyGame, state: AnyState, table: Table, resting: Sequence[Fighter], seconds: int, *, training: bool = False
) -> None:
    """Everyone's effects run their course first, since a spell that ends with one's rest may lie on another."""
    for fighter in resting if seconds else ():
        game.begin_rest(state, table, fighter, seconds)
    for fighter in resting:
        _run_course(game, state, table, fighter, seconds)
    for fighter in resting:
        pools.rest(table, fighter, seconds)
        game.rest(state, table, fighter, seconds, training)


def _run_course(game: AnyGame, state: AnyState, table: Table, fighter: Fighter, seconds: int) -> None:
    """A turn in which something falls due is played by itself, and those in between pass all at once."""
    turn, now, ticks = game.turn_seconds, 0, 0
    while now < seconds:
        wait = min(_turns_to_events(game, state, fighter), default=LONGEST_REST + 1)
        span = range(now, min(seconds, now + turn * max(1, wait - 1)))
        turns, now = len(span) // turn, span.stop
        ticking = effects.ticking(fighter, turns)
        due = ticking if wait == 1 else []
        if (ticks := ticks + len(due)) > MOST_TICKS:
            raise Refused(
                f"{fighter.name}'s {due[0].name} would go on harming or healing over {MOST_TICKS:,} times; "
                "lift it, or rest for less"
            )
        game.turns_pass(state, table, fighter, span, due)
        for effect in effects.let_pass(fighter, turns):
            table.confide("{who}: {effect} wears off.", who=fighter, effect=effect.name)
    is_timed = any(one.turns or one.damage or one.heals for one in fighter.effects)
    if is_timed and seconds % turn and seconds < _A_FEW * turn:
        wording = "{who}'s effects go by whole turns of {turn} seconds, so the last {odd:second} did not count."
        table.warn(wording, who=fighter, turn=turn, odd=seconds % turn)


def _turns_to_events(game: AnyGame, state: AnyState, fighter: Fighter) -> Iterator[int]:
    """Until each effect ends, and until each that could harm or heal him next does so."""
    yield from (effect.turns for effect in fighter.effects if effect.turns)
    if turns := game.turns_to_harm(fighter):
        yield turns
    ticking = [one for one in fighter.effects if one.damage or (one.heals and _is_wounded(game, fighter))]
    if ticking and "dead" not in game.row(state, fighter).conditions:
        yield from (effect.every - effect.waited for effect in ticking)


def _is_wounded(game: AnyGame, fighter: Fighter) -> bool:
    return any(getattr(fighter, left) < getattr(fighter, game.pools[left]) for left in game.healed_pools)
