"""An Overwhelm attack: the more attack rolls succeed, the harder each is to defend against or to resist."""

from typing import NamedTuple

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated.team import RULE, TeamVolley


class Penalties(NamedTuple):
    defending: int
    resisting: int


class Overwhelm(TeamVolley, kw_only=True):
    def before_defences(self, table: Table) -> None:
        successes = sum(1 for attack in self.attacks if attack.hits and not attack.near_miss)
        for attack in self.attacks:
            penalise(attack, successes)
        if any(attack.near_miss for attack in self.attacks):
            table.ruling("a near miss strikes the torso, but its roll failed, so it adds nothing to the penalty")
        if successes > 1:
            _explain(table, self.team.target, successes)


def penalties(target: Fighter, successes: int) -> Penalties:
    """-2 and -1 for each success after the first. Enhanced Time Sense halves them, dropping the fraction."""
    others = max(0, successes - 1)
    if scores.now(target).ets:
        return Penalties(defending=-others, resisting=-(others // 2))
    return Penalties(defending=-2 * others, resisting=-others)


def penalise(attack: Attack, successes: int) -> None:
    defending, resisting = penalties(attack.target, successes)
    attack.defence_modifiers += (Modifier("overwhelmed", defending),)
    attack.resistance_modifiers += (Modifier("overwhelmed", resisting),)


def _explain(table: Table, target: Fighter, successes: int) -> None:
    defending, resisting = penalties(target, successes)
    halved = ", halved for Enhanced Time Sense" if scores.now(target).ets else ""
    wording = "{hits} attack rolls succeed: {defending:+} to defend and {resisting:+} to resist{halved}."
    table.explain(RULE, wording, hits=successes, defending=defending, resisting=resisting, halved=halved)
    table.ruling("hits are counted before defences; a critical counts, and a burst counts once")
