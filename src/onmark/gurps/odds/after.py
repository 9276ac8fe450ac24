"""What follows the blows themselves: botched defences, and death rolls."""

from functools import partial

import numpy as np

from onmark.core.enumeration import outcomes, paths
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.odds.footwork import Footwork
from onmark.gurps.odds.hits import Effects, Hits, mixed
from onmark.gurps.odds.spectra import Chances
from onmark.gurps.odds.toll import LANDED, Toll
from onmark.gurps.rules.attack import fumbles
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import death
from onmark.gurps.rules.injury.penetration import PendingHit


def death_lines(target: Fighter, most: int) -> list[tuple[int, float]]:
    """Injuries up to `most`, each with the chance of living through all the death rolls from there to the next."""
    found, before = [(0, 1.0)], scores.of(target, "hp")
    for times in range(1, 0 if scores.has(target, "supernatural_durability") else 11):
        line = min(-times * scores.of(target, "max_hp"), scores.of(target, "hp") - 1)
        if scores.of(target, "hp") - line > most or not found[-1][1]:
            break
        if line < before:
            fates = outcomes(partial(death.fate, target=target, before=before, after=line, worst=1))
            found.append((scores.of(target, "hp") - line, found[-1][1] * fates.get("lives", 0.0)))
            before = line
    return found


def survival(target: Fighter, most: int) -> Chances:
    found = np.ones(most + 1)
    for injury, alive in death_lines(target, most):
        found[injury:] = alive
    return found


def slipped(hits: Hits, footwork: Footwork) -> list[tuple[Footwork, Effects, float]]:
    """Where botched defences can leave the target, and what he does to himself on the way."""
    target, effects = hits.target, list(hits.target.effects)

    def roll(table: Table) -> tuple[Footwork, Toll, PendingHit | None]:
        target.effects = list(effects)
        cost, blow = fumbles.after_defences(hits.state, table, target, footwork.restore(target))
        return Footwork.of(target, Botches()), cost.value, blow

    found = []
    for (after, cost, blow), chance in paths(roll):
        hurt = mixed([(half, 1) for half in hits.damaging(blow, pushes=False)]) if blow else Effects({(0, 0, 0): 1}, {})
        harm: dict[tuple[Toll, int, int], float] = {}
        for (more, injury, _), share in hurt.harm.items():
            key = (more | cost) & hits.kept & ~LANDED, injury, 0
            harm[key] = harm.get(key, 0.0) + share
        found.append((after, Effects(harm, {}), chance))
    target.effects = effects
    return found
