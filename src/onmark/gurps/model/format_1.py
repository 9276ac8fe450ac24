"""What format 1 stored in another way. It is converted as a fighter is read, and history is never rewritten."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from onmark.core.state import Effect
from onmark.gurps.model import conditions, totals
from onmark.gurps.model.body import HUMANOID, TOLERANCES, Body, Tolerance
from onmark.gurps.model.weapon import Ability

if TYPE_CHECKING:
    from onmark.gurps.model.fighter import Fighter

_NOT_CHANGES = ("tolerance", "own_tolerance", "max_hp", "max_fp")  # a maximum always moved with its "hp" or "fp"


class OldEffect(Struct, omit_defaults=True):
    name: str  # some names were rules
    turns: int = 0
    mod: int = 0
    defence: int = 0
    helpless: bool = False
    fresh: bool = False


def convert(fighter: Fighter) -> None:
    if fighter.old_effects:
        fighter.effects += [_effect(old, fighter.body or HUMANOID) for old in fighter.old_effects]
        fighter.old_effects = []
    if powers := [power for power in fighter.abilities if power.old_bonuses]:
        _convert_powers(fighter, powers)


def _effect(old: OldEffect, body: Body) -> Effect:
    changes = {
        key: amount for key, amount in ((conditions.SKILLS, old.mod), (conditions.DEFENCES, old.defence)) if amount
    }
    if old.name == "blind" and (old.mod, old.defence) == tuple(conditions.BLINDNESS.values()):
        changes = dict(conditions.BLINDNESS)
    imposes = [conditions.HELPLESS] if old.helpless else []
    # The bare name of a limb also numbed it.
    imposes += conditions.named(old.name, body) or conditions.named(conditions.numb(old.name), body)
    return Effect(old.name, changes, imposes, old.turns, old.fresh)


def _convert_powers(fighter: Fighter, powers: list[Ability]) -> None:
    """A power that was on had written its bonuses into its owner's own fields."""
    own_tolerance = _tolerance(max(power.old_bonuses.get("own_tolerance", 0) for power in powers))
    for power in powers:
        power.changes = {key: amount for key, amount in power.old_bonuses.items() if key not in _NOT_CHANGES}
        power.tolerance = _tolerance(power.old_bonuses.get("tolerance", 0))
        power.old_bonuses = {}
    totals.take_out(fighter, powers, own_tolerance)


def _tolerance(rank: int) -> Tolerance:
    return TOLERANCES[max(0, min(rank, len(TOLERANCES) - 1))]
