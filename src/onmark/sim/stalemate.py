"""Seeing that a simulated fight is going nowhere, and why."""

from operator import attrgetter

from onmark.battlefield.hexes import Hex
from onmark.battlefield.state import State as MapState
from onmark.core.state import AnyState
from onmark.game.game import AnyGame
from onmark.sim.tally import Scorer

ROUNDS = 20  # with no lasting harm


class Watch:
    """Harm lasts if, as a round begins, someone has dropped or the fighters are worse off than they have ever been."""

    def __init__(self, game: AnyGame, state: AnyState, table: Scorer) -> None:
        self._state, self._table, self._game = state, table, game
        self._pools = [attrgetter(pool) for pool in game.pools if pool != game.energy]
        self._worst = self._condition()
        self._places: list[Hex] = []
        self._since = state.round, table.attacks
        self._standing: list[str] = []
        self._harm = 0  # to them, when the quiet rounds began

    def _condition(self) -> tuple[int, int]:
        game, standing, points = self._game, 0, 0
        for fighter in self._state.fighters.values():
            if not (game.is_out(fighter) or game.past_harming(fighter)):
                standing += 1
                points += game.armour_left(fighter)
                for pool in self._pools:
                    points += pool(fighter)
        return standing, points

    def stalemate(self) -> str:
        """Asked as each round begins. Gives the cause, once it is one."""
        table, now = self._table, self._condition()
        if now < self._worst:
            self._worst, self._since = now, (self._state.round, table.attacks)
        round, attacks = self._since
        quiet = self._state.round - round
        if quiet < ROUNDS:
            if quiet == 1:
                self._standing = [name for name, one in self._state.fighters.items() if not self._game.is_out(one)]
                self._harm = table.taken_by(self._standing)
            elif quiet == ROUNDS - 1:
                self._places = _places(self._state)
            return ""
        for fighter in self._state.fighters.values():
            if not self._game.is_out(fighter) and (cause := self._game.past_harming(fighter)):
                return f"wounds could not stop {fighter.name}, who has {cause}"
        if table.taken_by(self._standing) > self._harm:
            return "all the harm that was done was healed or recovered"
        if table.attacks > attacks:
            return "no attack got past the defences and armour of those left standing, to do harm"
        if self._places != _places(self._state):
            return "they were still on the move, and nobody had come near enough to attack"
        return "nobody could reach or hurt a foe, so nobody attacked"


def _places(state: AnyState) -> list[Hex]:
    figures = state.map.figures.values() if isinstance(state, MapState) and state.map else ()
    return [figure.hex for figure in figures]
