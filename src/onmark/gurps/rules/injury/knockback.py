"""Knockback, and the roll to stay standing (B378)."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.injury.consequences import FALLS, Toll
from onmark.gurps.rules.injury.penetration import Hit


def points_a_yard(target: Fighter) -> int:
    points = (target.st or target.max_hp) - 2
    return points if points > 1 else 1


def yards_from(target: Fighter, hit: Hit) -> int:
    return hit.push // points_a_yard(target) * (2 if hit.blow.damage.double_knockback else 1)


def footing(table: Table, target: Fighter, yards: int) -> Toll:
    if not yards or target.posture == "prone" or target.out:
        return 0
    skills = (("DX", target.dx), ("Acrobatics", target.acrobatics or 0), ("Judo", target.judo or 0))
    score = table.score(*max(skills, key=lambda skill: skill[1])) + table.mod("yards after the first", 1 - yards)
    score += table.mod("Perfect Balance", 4 * target.perfect_balance)
    return 0 if table.check(target, "footing", score, succeeds) else FALLS
