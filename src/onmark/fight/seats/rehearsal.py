"""Trying a player's line on the fight as they know it: at once if the rules allow, or else when the turn comes."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, TypeVar

from onmark.core.errors import BadAnswer, Refused
from onmark.core.names import candidates
from onmark.core.recorder import ROLL
from onmark.core.state import AnyState, Fighter
from onmark.core.table import Judge, SummingTable
from onmark.core.text import fold
from onmark.dice.notation import THREE_D6, Dice, Rollable
from onmark.fight.seats.known import Known
from onmark.fight.seats.speaker import END_TURN
from onmark.fight.store.history import Moment
from onmark.game.actions import Action
from onmark.language.command import Line
from onmark.language.writing import as_list

T = TypeVar("T")
ATTACK_ROLL, DAMAGE_ROLL = "hit", "damage"
_MOST_LAPS = 14  # of the order: in HERO the quickest may act twelve times before the slowest does
_TOO_FAR = "your turn is too far off to plan"
_OF_THE_FOE = ("DCV", "target", "base")  # such a term is the stand-in's, or means nothing without his


class Due(NamedTuple):
    """A roll that the line calls for."""

    who: str
    what: str
    dice: Rollable[Any]
    terms: list[tuple[str, int]]

    def read(self, total: str) -> str:
        """As it is to be said to the table. An empty one is left for the table to roll."""
        if fold(total).strip() in ("", ROLL):
            return ROLL
        try:
            return str(self.dice.write(self.dice.read(total)))
        except (ValueError, Refused) as error:
            raise BadAnswer(f"{self.who}.{self.what}: {error}") from None


class Rehearsed(NamedTuple):
    at_once: bool  # no turn had to pass first
    rolls: list[Due]
    after: AnyState
    ends_turn: bool  # the clock has moved on, though he may be the next to act

    def first_rolls(self, name: str) -> list[Due]:
        """Those that he can make before anyone else has rolled: up to the attack roll, and then the damage."""
        own = [one for one in self.rolls if one.who == name]
        names = [one.what for one in own]
        if ATTACK_ROLL not in names:
            return []
        firsts = own[: names.index(ATTACK_ROLL) + 1] + [one for one in own if one.what == DAMAGE_ROLL][:1]
        return list({one.what: one for one in firsts}.values())

    def modifiers(self, name: str) -> list[tuple[str, int]]:
        terms = next((one.terms for one in self.rolls if (one.who, one.what) == (name, ATTACK_ROLL)), [])
        return [term for term in terms if not any(word in term[0] for word in _OF_THE_FOE)]


class _JustEnough(SummingTable):
    """The players' rolls just succeed and the stand-ins' just fail, so that an action runs its whole course."""

    def __init__(self, own: set[str]) -> None:
        super().__init__()
        self.rolls: list[Due] = []
        self._own, self._random = own, Random(0).random

    def roll(self, who: Fighter, what: str, dice: Rollable[T], versus: Fighter | None = None) -> T:
        self.rolls.append(Due(who.name, what, dice, []))
        return dice.roll(self._random)

    def draw(self, who: Fighter, what: str, count: int) -> int:
        return 0

    def check(
        self,
        who: Fighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: Fighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        terms, self.terms = list(self.terms), ()
        self.rolls.append(Due(who.name, what, dice, terms if sum(amount for _, amount in terms) == target else []))
        total = target if who.name in self._own else target + 1
        return judge(max(dice.low, min(total, dice.high - 2)), target)  # the two highest always fail


def rehearse(known: Known, line: Line, team: list[str]) -> Rehearsed:
    """Raises what the rules would say in the turn of `team`, whose faster members wait for the rest."""
    state, line = known.state, _for_a_plain_body(known, line)
    if fallen := [name for name in team if name not in known.standing]:
        raise Refused(f"{fallen[0]} is out of the fight")
    if not _is_up(known, state, team):
        if line.command.verb != END_TURN:
            with suppress(Refused):
                return _tried(known, state, line)
        if (key := frozenset(team)) not in known.coming_turns:
            known.coming_turns[key] = _when_up(known, known.moment.copy(), team)
        state = known.coming_turns[key]
    for _ in range(_MOST_LAPS * len(team)):
        try:
            return _tried(known, state, line)._replace(at_once=state is known.state)
        except Refused:
            state = Moment.of(state).copy()
            if not _one_waits(known, state, _JustEnough(known.own), line, team):
                raise
        known.game.settle(state, _JustEnough(known.own))
        state = _when_up(known, state, team)
    raise Refused(_TOO_FAR)


def now_or_in_his_turn(known: Known, seat: str) -> list[Action]:
    """One who waits or holds can do only a few things now, but may plan any other for his turn."""
    game, state, now = known.game, known.state, known.actions(seat)
    if _is_up(known, state, [seat]) or not set(game.ready_conditions) & {
        *game.row(state, state.fighters[seat]).conditions
    }:
        return now
    try:
        coming = _when_up(known, known.moment.copy(), [seat])
    except Refused:
        return now
    later = {(one.heading, one.label): one for one in game.actions(coming, coming.fighters[seat])}
    return [later.get((one.heading, one.label), one) if one.why_not else one for one in now]


def _is_up(known: Known, state: AnyState, team: list[str]) -> bool:
    up = known.game.up(state)
    return up is None or up.name in team


def _when_up(known: Known, state: AnyState, team: list[str]) -> AnyState:
    """The others let their turns go by, in that same state."""
    passing = _JustEnough(known.own)
    for _ in range(_MOST_LAPS * len(state.fighters)):
        if _is_up(known, state, team):
            return state
        known.game.end_turn(state, passing)
        known.game.settle(state, passing)
    raise Refused(_TOO_FAR)


def rehearse_after(known: Known, earlier: list[Line], line: Line, seat: str) -> Rehearsed | None:
    """As the last of one turn, such as an attack after a step. None if the turn is over by then."""
    try:
        rehearsed = rehearse(known, earlier[0], [seat])
    except Refused:
        return None
    for one in [*earlier[1:], line]:
        up = known.game.up(rehearsed.after)
        if known.state.round and (up is None or up.name != seat or rehearsed.ends_turn):
            return None
        rehearsed = _tried(known, rehearsed.after, _for_a_plain_body(known, one))
    return rehearsed._replace(at_once=False)


def _tried(known: Known, state: AnyState, line: Line) -> Rehearsed:
    state, table, began = Moment.of(state).copy(), _JustEnough(known.own), known.game.clock(state)
    line.command.run(state, table, line)
    rolls = list(table.rolls)
    for answer in line.dice:
        for due in [one for one in rolls if (one.who, one.what) == (answer.who, answer.what)][:1]:
            if sum(other.what == answer.what for other in line.dice) == 1:  # later ones may be on other dice
                due.read(answer.value)
    known.game.settle(state, table)
    return Rehearsed(at_once=True, rolls=rolls, after=state, ends_turn=known.game.clock(state) != began)


def _one_waits(known: Known, state: AnyState, table: _JustEnough, line: Line, team: list[str]) -> bool:
    waits = waits_before(known, state, line, team) if len(team) > 1 else []
    before = Moment.of(state).data
    for wait in map(known.parse, waits[:1]):
        wait.command.run(state, table, wait)
    return Moment.of(state).data != before


def waits_before(known: Known, state: AnyState, line: Line, team: list[str]) -> list[str]:
    targets = [name for name in as_list(line["target"]) if name in state.fighters]
    return known.game.preparation(state, state.named(team), state.named(targets))


def _for_a_plain_body(known: Known, line: Line) -> Line:
    """A part that a stand-in lacks, such as a tail or an axe, is left for the real fight to judge."""
    foes = [known.state.fighters[name] for name in line.fighters_named() - known.own if name in known.state.fighters]
    values = dict(line.values)
    for key in (line.command.key_named[name] for name in line.given()):
        if foes and key.of_target and key.kind.offers:
            parts = known.game.offers(foes[0], key.kind.offers)
            if not all(candidates(str(one), parts) for one in as_list(values[key.name])):
                del values[key.name]
    return replace(line, values=values)
