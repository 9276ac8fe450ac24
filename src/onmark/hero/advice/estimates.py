"""What attacks are worth. These only guide a choice: none is ever shown as odds."""

from contextlib import suppress
from functools import cache

from onmark.game.forecast import copier
from onmark.game.understood import NotUnderstood
from onmark.hero.model.state import State
from onmark.hero.odds.exact import Calculator, Manner
from onmark.hero.rules.attack.attack import Attack

_TYPICAL_STUN_MULTIPLIER = 2.5


def rough_stun(attack: Attack) -> float:
    """The average rolled, before any defence."""
    return attack.dice.mean * (_TYPICAL_STUN_MULTIPLIER if attack.weapon.killing else 1)


class Appraiser:
    """Judges attacks on the fighters of one state, which must not change."""

    def __init__(self, state: State) -> None:
        self._state, self._copy = state, copier(state)
        self._calculator = cache(self._new_calculator)

    def _new_calculator(self, target: str) -> Calculator:
        scratch = self._copy()
        return Calculator(scratch, scratch.fighters[target])

    def worth(self, attacks: list[Attack], manner: Manner, name: str) -> float:
        """STUN, as far as the target has any to lose. A lost phase counts as his CON in STUN."""
        target = self._state.fighters[name]
        with suppress(NotUnderstood):
            calculator = self._calculator(name)
            found = calculator.stun(calculator.lineup(attacks, manner))
            stun = sum(min(lost, target.stun) * chance for lost, chance in found.stun.items())
            return stun + found.chances["stunned"] * target.score("con")
        self._calculator.cache_clear()  # the rule may have changed its scratch copy
        return sum(map(rough_stun, attacks))
