"""Losing FP (B426)."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.consequences import COLLAPSES
from onmark.gurps.rules.injury.wounds import Wound


def tires(fighter: Fighter) -> bool:
    return scores.of(fighter, "max_fp") > 0


def exhaustion(fighter: Fighter, points: int) -> Wound:
    """What losing these FP would cost besides: 1 HP for each below 0, and consciousness at -1 x FP."""
    wound = Wound(hit_locations.torso(fighter), "torso", 0)
    if points and tires(fighter):
        left = scores.of(fighter, "fp")
        wound.injury = max(0, points - max(0, left))
        if left - points <= -scores.of(fighter, "max_fp") and not scores.has(fighter, "supernatural_durability"):
            wound.consequences = COLLAPSES
    return wound


def drain(table: Table, fighter: Fighter, points: int) -> Wound:
    """Take the FP. The wound that comes of it, which may be nothing, is for the caller to inflict."""
    wound = exhaustion(fighter, points)
    if tires(fighter):
        fighter.fp -= min(points, scores.of(fighter, "fp") + scores.of(fighter, "max_fp"))  # never past -1 x FP
        wording = "{who} loses {points} FP, leaving {fp}."
        table.explain("B426", wording, who=fighter, points=points, fp=scores.of(fighter, "fp"))
    else:
        table.explain("B426", "{who} has no FP to lose.", who=fighter)
    if wound.injury:
        table.explain("B426", "Each FP lost below 0 also costs 1 HP: {injury}.", injury=wound.injury)
    return wound


def spend(table: Table, fighter: Fighter, points: int) -> None:
    """Pay FP, with all that follows from it."""
    wounds.suffer(table, fighter, [drain(table, fighter, points)])
