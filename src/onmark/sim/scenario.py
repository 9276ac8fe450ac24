"""Playing fights out, one after another, with no notes."""

import threading
from collections.abc import Callable
from hashlib import sha256
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Struct

from onmark.core.copying import copier
from onmark.core.ending import routed, sides_standing
from onmark.core.state import AnyState
from onmark.core.table import Table
from onmark.dice.notation import Random as Stream
from onmark.game.game import AnyGame, Autopilot
from onmark.game.status import total_bill
from onmark.games import game_for
from onmark.sim.stalemate import Watch
from onmark.sim.tally import Scorer, Tally, count, rounded_up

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
    rounds: int
    stalemate: str  # why, if it was one
    fled: set[str]


class Simulator:
    """A scenario, made ready to be played many times."""

    def __init__(self, scenario: Scenario) -> None:
        self.game: AnyGame = game_for(scenario.system)
        state = msgspec.json.decode(scenario.state, type=self.game.state_type)
        for fighter in state.fighters.values():
            fighter.sheet, fighter.defaulted = "", []  # no rule reads them, and every fight would copy them
        self.fresh: Callable[[], AnyState] = copier(state)
        self._scenario = scenario
        # The low 32 bits are left for each fight's number.
        self._seed = int.from_bytes(sha256(scenario.seed.encode()).digest()[:12]) << 32
        self.autopilot: Autopilot[AnyState] = self.game.autopilot(state, dict(scenario.tactics))
        self.standing = [name for name, one in state.fighters.items() if not (one.bystander or self.game.is_out(one))]
        self.first_round = state.round or 1
        self._most_turns = scenario.most_rounds * len(state.fighters) * _MOST_TURNS
        self.ready = self._begun() or self.fresh  # for a fight whose start is not to be told

    def _begun(self) -> Callable[[], AnyState] | None:
        """Copies of the fight as it starts, if the start never differs: it rolls no die, and harms nobody."""
        state, dice = self.fresh(), Random(0)
        table, unrolled = Scorer(dice.random, Tally()), dice.getstate()
        self.begin(state, table)
        return copier(state) if dice.getstate() == unrolled and not table.taken_by(list(state.fighters)) else None

    def dice(self, number: int) -> Stream:
        """A fight's dice follow from the seed and its number alone."""
        return Random(self._seed + number).random

    def begin(self, state: AnyState, table: Table) -> None:
        if not state.round:
            self.game.start(state, table)
            self.game.settle(state, table)

    def play(self, state: AnyState, table: Scorer, turn: Autopilot[AnyState]) -> Verdict:
        """Play to the end."""
        self.begin(state, table)
        is_out, minds_morale = self.game.is_out, state.options.morale
        played, last = self.first_round, self.first_round + self._scenario.most_rounds - 1
        watch, stalemate, fled = Watch(self.game, state, table), "", set[str]()
        for _ in range(self._most_turns):
            now = state.round
            if now != played and (now > last or (stalemate := watch.stalemate())):
                break
            if not turn(state, table):
                break
            played = now
            if minds_morale:
                fled.update(self._flee(state, table))
        sides = sides_standing(state, is_out)
        return Verdict(
            winner=sides.pop() if len(sides) == 1 else None,
            dropped=[name for name in self.standing if name not in fled and is_out(state.fighters[name])],
            rounds=played - self.first_round + 1,
            stalemate=stalemate,
            fled=fled,
        )

    def _flee(self, state: AnyState, table: Table) -> list[str]:
        fleeing = routed(state, self.game.is_out)
        if fleeing and len(sides_standing(state, self.game.is_out)) > 1:
            for fighter in fleeing:  # simulated players know everyone by name, so he stays, as one who is out
                self.game.mark(state, table, fighter, "dead", True)
            self.game.settle(state, table)
            return [fighter.name for fighter in fleeing]
        return []


def play_batch(batch: Batch) -> Tally:
    """What any executor is given to run."""
    simulator, tally = _simulator(batch.scenario), Tally(fights=batch.count)
    for number in range(batch.first, batch.first + batch.count):
        state, table = simulator.ready(), Scorer(simulator.dice(number), tally)
        winner, dropped, rounds, stalemate, fled = simulator.play(state, table, simulator.autopilot)
        bill = total_bill(simulator.game, state)
        tally.attacks += table.attacks
        tally.dollars += bill
        if winner is not None:
            count(tally.wins, winner)
        for name in dropped:
            count(tally.drops, name)
        for side in {state.fighters[name].side for name in dropped}:
            count(tally.losses, side)
        for side in {state.fighters[name].side for name in fled}:
            count(tally.flights, side)
        if stalemate:
            count(tally.stalemates, stalemate)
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
