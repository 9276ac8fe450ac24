"""Regeneration (B80)."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.gurps.model import forms
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import layers, scores
from onmark.gurps.rules.injury import healing
from onmark.gurps.rules.injury.penetration import Hit


def note_bane(table: Table, target: Fighter, hits: Sequence[Hit], lost: int) -> None:
    baneful = [hit for hit in hits if hit.damage.type != "fat" and not forms.of(hit.damage).isdisjoint(target.bane)]
    if points := min(lost, sum(hit.injury for hit in baneful)):
        target.bane_wounds += points
        table.explain("B80", "{points} of that is {who}'s bane, and will not regenerate.", who=target, points=points)


def run(table: Table, fighter: Fighter, turns: int = 1) -> None:
    """It works while he is unconscious, but not once he is dead."""
    rate = scores.now(fighter).regeneration
    if rate <= 0 or fighter.dead:
        return
    healable = max(0, healing.hp_lost(fighter) - fighter.bane_wounds)
    if not (healable or layers.is_worn(fighter)):
        fighter.regenerating = 0
        return
    times, fighter.regenerating = divmod(fighter.regenerating + turns, fighter.regeneration_every)
    layers.mend(fighter, times * rate)
    if gained := healing.heal(fighter, min(times * rate, healable), bane_first=False):
        table.tell("{who} regenerates[ {gained} HP].", who=fighter, gained=gained)
