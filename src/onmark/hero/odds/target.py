"""The conditions that a line of attacks can leave its target in, found by running the rules on copies of him.

A condition is the whole fighter, encoded, except for the STUN and BODY that he has lost. So whatever a rule changes in
him makes a different condition, and is either carried along or noticed.
"""

from bisect import bisect_left
from collections.abc import Callable
from copy import copy
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import outcomes
from onmark.core.table import Table
from onmark.game.understood import NotUnderstood
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.state import State
from onmark.hero.odds import understood
from onmark.hero.odds.copies import decode_fighter, encode
from onmark.hero.odds.tables import NoDice
from onmark.hero.rules import health
from onmark.hero.rules.attack import path
from onmark.hero.rules.attack.attack import Hit
from onmark.hero.rules.attack.declare import declare
from onmark.hero.rules.health import Wound

Condition = bytes

NEVER = 2**17  # as a threshold: more harm than the most attackers can do with the most dice that are taken on


class Scene(NamedTuple):
    """A fight for the rules to change. It has its own copy of the target, and shares the other fighters."""

    state: State
    target: Fighter


class Landed(NamedTuple):
    condition: Condition
    stunned: bool


class Target:
    def __init__(self, state: State, fighter: Fighter) -> None:
        """`state` must be a scratch copy, since a rule that is not understood may change it."""
        understood.require_target(state, fighter)
        self._state, self._untouched, self._fighter = state, encode(state), fighter
        self._set_aside = {name: getattr(fighter, name) for name in understood.NO_BEARING_ON_TARGET}
        self._plain_strike = declare(state, NoDice(), Fighter(name=""), Declaration())
        self.after_hit = cache(self._after_hit)
        self.knocked_out = cache(self._knocked_out)
        self.killed = cache(self._killed)

        # The least harm that does each thing, by a binary search over the rules. What has happened already cannot.
        self.stun_to_knock_out = _least(lambda lost: replace(fighter, stun=fighter.stun - lost).knocked_out)
        self.body_to_kill = _least(lambda lost: replace(fighter, body=fighter.body - lost).dead)
        self.at_first = self.condition_of(fighter)
        self.stun_to_stun = _least(lambda stun: self._land(self.at_first, Wound(stun), knockback=None).stunned)

    def scene(self, condition: Condition) -> Scene:
        state, target = copy(self._state), decode_fighter(condition)
        state.fighters = {**state.fighters, target.name: target}
        return Scene(state, target)

    def condition_of(self, target: Fighter) -> Condition:
        first = self._fighter
        stun = first.stun - self.stun_to_knock_out if target.knocked_out and not first.knocked_out else first.stun
        return encode(replace(target, stun=stun, body=first.body, sheet="", **self._set_aside))

    def conditions_after(self, rule: Callable[[State, Table, Fighter], None]) -> dict[Condition, float]:
        """What a rule that comes before the attacks can leave him in. It must not harm him."""

        def play(table: Table) -> Condition:
            state, target = self.scene(self.at_first)
            rule(state, table, target)
            if (target.stun, target.body) != (self._fighter.stun, self._fighter.body):
                raise NotUnderstood("harm that comes before the attacks")
            return self.condition_of(target)

        return outcomes(play, forced=True)

    def require_others_untouched(self) -> None:
        if encode(self._state) != self._untouched:
            raise NotUnderstood("a change to something other than the attacker and the target")

    def _after_hit(self, condition: Condition, stunned: bool, knocked_down: bool) -> Condition:
        """A hit must do nothing but Stun and knock down, and do the same whether it is light or heavy of its kind."""
        lightest, heaviest = (self.stun_to_stun, NEVER) if stunned else (0, self.stun_to_stun - 1)
        found = {self._land(condition, Wound(stun), 0 if knocked_down else None) for stun in (lightest, heaviest)}
        landed = found.pop()
        if found or landed.stunned != stunned or not (stunned or knocked_down or landed.condition == condition):
            raise NotUnderstood("something that a hit does to its target")
        return landed.condition

    def _land(self, condition: Condition, wound: Wound, knockback: int | None) -> Landed:
        (state, target), table = self.scene(condition), NoDice()
        stun = target.stun
        if not target.knocked_out:
            target.stun += wound.stun  # so that this hit alone does not knock him out
        path.land(state, table, target, [Hit(self._plain_strike, target, wound=wound, knockback=knockback)])
        target.stun = stun
        return Landed(self.condition_of(target), table.result.get("stunned", False))

    def _knocked_out(self, condition: Condition) -> Condition:
        return self._wounded(condition, Wound(stun=self.stun_to_knock_out))

    def _killed(self, condition: Condition) -> Condition:
        return self._wounded(condition, Wound(body=self.body_to_kill))

    def _wounded(self, condition: Condition, wound: Wound) -> Condition:
        state, target = self.scene(condition)
        health.lose(state, NoDice(), target, wound)
        return self.condition_of(target)


def _least(is_enough: Callable[[int], bool]) -> int:
    return NEVER if is_enough(0) else bisect_left(range(NEVER), True, key=is_enough)
