"""Playing fights out, one after another, with no notes."""

import threading
from hashlib import sha256
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Struct

from onmark.core.state import AnyState
from onmark.core.table import SeededTable, Table
from onmark.dice.notation import Random as Stream
from onmark.game.game import AnyGame, Autopilot
from onmark.game.status import total_bill
from onmark.games import game_for
from onmark.sim.tally import Tally, count, rounded_up

_MOST_TURNS = 100  # for each fighter, on average, in a round: it ends even a fight whose clock has stopped


class Scenario(Struct, frozen=True):
    """All that a worker needs to play a fight from here."""

    system: str
    state: bytes
    seed: str
    tactics: tuple[tuple[str, str], ...]  # each side, with its tactic
    most_rounds: int


class Batch(Struct, frozen=True):
    scenario: Scenario
    first: int  # fights are numbered from 1
    count: int


class Verdict(NamedTuple):
    winner: str | None  # the side that alone is left standing
    dropped: list[str]  # since the scenario began


class Simulator:
    """A scenario, made ready to be played many times."""

    def __init__(self, scenario: Scenario) -> None:
        self.game: AnyGame = game_for(scenario.system)
        state = msgspec.json.decode(scenario.state, type=self.game.state_type)
        for fighter in state.fighters.values():
            fighter.sheet, fighter.defaulted = "", []  # no rule reads them, and every fight would copy them
        self._decode, self._scenario = msgspec.msgpack.Decoder(self.game.state_type).decode, scenario
        self._state = msgspec.msgpack.encode(state)
        # The low 32 bits are left for each fight's number.
        self._seed = int.from_bytes(sha256(scenario.seed.encode()).digest()[:12]) << 32
        self.autopilot: Autopilot[AnyState] = self.game.autopilot(state, dict(scenario.tactics))
        self.standing = [name for name, fighter in state.fighters.items() if not self.game.is_out(fighter)]
        self.first_round = state.round or 1
        self._most_turns = scenario.most_rounds * len(state.fighters) * _MOST_TURNS

    def fresh(self) -> AnyState:
        state: AnyState = self._decode(self._state)
        return state

    def dice(self, number: int) -> Stream:
        """A fight's dice follow from the seed and its number alone."""
        return Random(self._seed + number).random

    def begin(self, state: AnyState, table: Table) -> None:
        if not state.round:
            self.game.start(state, table)
            self.game.settle(state, table)

    def play(self, state: AnyState, table: Table, turn: Autopilot[AnyState]) -> int:
        """Play to the end, and give the number of rounds that it took."""
        self.begin(state, table)
        played, last = self.first_round, self.first_round + self._scenario.most_rounds - 1
        for _ in range(self._most_turns):
            now = state.round
            if now > last or not turn(state, table):
                break
            played = now
        return played - self.first_round + 1

    def verdict(self, state: AnyState) -> Verdict:
        is_out, fighters = self.game.is_out, state.fighters
        sides = {fighter.side for fighter in fighters.values() if not is_out(fighter)}
        winner = sides.pop() if len(sides) == 1 else None
        return Verdict(winner, dropped=[name for name in self.standing if is_out(fighters[name])])


def play_batch(batch: Batch) -> Tally:
    """What any executor is given to run."""
    simulator, tally = _simulator(batch.scenario), Tally(fights=batch.count)
    for number in range(batch.first, batch.first + batch.count):
        state, table = simulator.fresh(), SeededTable(simulator.dice(number))
        rounds = simulator.play(state, table, simulator.autopilot)
        winner, dropped = simulator.verdict(state)
        bill = total_bill(simulator.game, state)
        tally.attacks += table.attacks
        tally.dollars += bill
        if winner is not None:
            count(tally.wins, winner)
        for name in dropped:
            count(tally.drops, name)
        for side in {state.fighters[name].side for name in dropped}:
            count(tally.losses, side)
        count(tally.rounds, rounds)
        count(tally.bills, rounded_up(bill))
    return tally


_per_thread = threading.local()


def _simulator(scenario: Scenario) -> Simulator:
    """An autopilot remembers what it has worked out, so a thread keeps its last one from batch to batch."""
    if getattr(_per_thread, "scenario", None) != scenario:
        _per_thread.simulator, _per_thread.scenario = Simulator(scenario), scenario
    simulator: Simulator = _per_thread.simulator
    return simulator
