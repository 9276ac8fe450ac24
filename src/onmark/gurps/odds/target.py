"""All that has been worked out about attacks on one target, so that attackers, and whole plans, share the work."""

from functools import partial

import numpy as np

from onmark.core.enumeration import PathTable, outcomes
from onmark.core.table import Table
from onmark.dice.convolution import Chances
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.odds.conclusions import Conclusions
from onmark.gurps.odds.defender import Defender
from onmark.gurps.odds.one_hit import Hits
from onmark.gurps.odds.shortcuts import ReadCache, steps_of
from onmark.gurps.rules.attack import collateral
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import death


class Survival:
    """For each total injury, the chance of coming through every death roll on the way."""

    def __init__(self, target: Fighter) -> None:
        self._target, self._hp, self._chances = target, scores.now(target).hp, np.ones(1)

    def up_to(self, most: int) -> Chances:
        if most >= len(self._chances):
            alive, before, self._chances = 1.0, 0, np.ones(max(most + 1, 2 * len(self._chances)))
            for injuries, _ in steps_of(self._with_the_best_rolls, len(self._chances)):
                alive *= outcomes(partial(self._lives, before, injuries.start)).get(True, 0.0)
                self._chances[injuries.start :], before = alive, injuries.start
        return self._chances[: most + 1]

    def _lives(self, before: int, after: int, table: Table) -> bool:
        if after == before:
            return True
        return death.fate(table, self._target, self._hp - before, self._hp - after, worst=1) == "lives"

    def _with_the_best_rolls(self, injury: int) -> tuple[bool, float]:
        """One path is enough to show where a further roll falls due."""
        first_path = PathTable()
        return self._lives(0, injury, first_path), first_path.chance


class Target:
    def __init__(self, state: State, target: Fighter) -> None:
        self.state, self.defender = state, Defender(target)
        self.conclusions = Conclusions(state, self.defender, self.defender.start)
        self.separate_hits = Hits(self.conclusions, pooled=False)
        self.pooled_hits = Hits(self.conclusions, pooled=True)
        self.hits_when_fallen = Hits(Conclusions(state, self.defender, self.defender.fallen), pooled=False)
        self.survival = Survival(self.conclusions.target)
        self._bills: ReadCache[float] = ReadCache()

    def bill(self, attack: Attack) -> float:
        """The collateral damage to expect, once the attack has been rolled and defended."""
        if not collateral.at_risk(self.state):
            return 0.0
        return self._bills.get(attack.attacker.name, [attack, attack.attacker], self._mean_bill)

    def _mean_bill(self, attack: Attack, attacker: Fighter) -> float:
        def cost(table: Table) -> int:
            collateral.after(self.state, table, attack)
            return int(table.result.get("collateral", 0))

        attack.attacker = attacker
        return sum(dollars * chance for dollars, chance in outcomes(cost).items())
