"""Losing FP (B426)."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury.consequences import COLLAPSES, Toll
from onmark.gurps.rules.injury.wounds import Wound


def exhaustion(fighter: Fighter, points: int) -> tuple[int, Toll]:
    """What losing these FP would cost besides: 1 HP for each below 0, and consciousness at -1 x FP."""
    if not fighter.max_fp or not points:
        return 0, 0
    out = fighter.fp - points <= -fighter.max_fp and not fighter.supernatural_durability
    return max(0, points - max(0, fighter.fp)), COLLAPSES if out else 0


def drain(table: Table, fighter: Fighter, points: int) -> Wound:
    """Take the FP. The wound that comes of it, which may be nothing, is for the caller to inflict."""
    injury, toll = exhaustion(fighter, points)
    if fighter.max_fp:
        fighter.fp = max(-fighter.max_fp, fighter.fp - points)
        table.explain("B426", "{who} loses {points} FP, leaving {fp}.", who=fighter, points=points, fp=fighter.fp)
    else:
        table.explain("B426", "{who} has no FP to lose.", who=fighter)
    if injury:
        table.explain("B426", "Each FP lost below 0 also costs 1 HP: {injury}.", injury=injury)
    return Wound(hit_locations.torso(fighter), "torso", injury, toll)
