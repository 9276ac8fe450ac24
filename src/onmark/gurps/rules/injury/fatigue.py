"""Losing FP (B426)."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.consequences import COLLAPSES
from onmark.gurps.rules.injury.wounds import Wound


def tires(fighter: Fighter) -> bool:
    return scores.now(fighter).max_fp > 0


def exhaustion(fighter: Fighter, points: int) -> Wound:
    """What losing these FP would cost besides: 1 HP for each below 0, and consciousness at -1 x FP."""
    wound, left = Wound(hit_locations.torso(fighter), "torso", 0), scores.now(fighter).fp
    if points and points > left and tires(fighter):
        wound.injury = points - max(0, left)
        if left - points <= -scores.now(fighter).max_fp and not scores.now(fighter).supernatural_durability:
            wound.consequences = COLLAPSES
    return wound


def drain(table: Table, fighter: Fighter, points: int) -> Wound:
    """Take the FP. The wound that comes of it, which may be nothing, is for the caller to inflict."""
    wound, his = exhaustion(fighter, points), scores.now(fighter)
    if not his.max_fp:
        table.explain("B426", "{who} has no FP to lose.", who=fighter)
        return wound
    fighter.fp -= min(points, his.fp + his.max_fp)  # never past -1 x FP
    if table.explaining:
        table.explain("B426", "{who} loses {points} FP, leaving {fp}.", who=fighter, points=points, fp=his.fp)
    if wound.injury:
        table.explain("B426", "Each FP lost below 0 also costs 1 HP: {injury}.", injury=wound.injury)
    return wound


def spend(table: Table, fighter: Fighter, points: int) -> None:
    """Pay FP, with all that follows from it."""
    wound = drain(table, fighter, points)
    if wound.injury:  # he cannot collapse without one
        wounds.suffer(table, fighter, [wound])
