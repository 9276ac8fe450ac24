"""Seeing that a simulated fight is going nowhere, and why."""

from operator import attrgetter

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
        self._since = state.round, table.attacks, table.harm

    def _condition(self) -> tuple[int, int]:
        game, standing, points = self._game, 0, 0
        for fighter in self._state.fighters.values():
            if not (game.is_out(fighter) or game.past_harming(fighter)):
                standing += 1
                for pool in self._pools:
                    points += pool(fighter)
        return standing, points

    def stalemate(self) -> str:
        """Asked as each round begins. Gives the cause, once it is one."""
        table, now = self._table, self._condition()
        if now < self._worst:
            self._worst, self._since = now, (self._state.round, table.attacks, table.harm)
        round, attacks, harm = self._since
        if self._state.round - round < ROUNDS:
            return ""
        for fighter in self._state.fighters.values():
            if not self._game.is_out(fighter) and (cause := self._game.past_harming(fighter)):
                return f"wounds could not stop {fighter.name}, who has {cause}"
        if table.harm > harm:
            return "all the harm that was done was healed or recovered"
        if table.attacks > attacks:
            return "no attack got past the defences and armour of those left standing, to do harm"
        return "nobody could reach or hurt a foe, so nobody attacked"
