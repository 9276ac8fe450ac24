"""Knockback, and the roll to stay standing (B378)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury.consequences import FALLS, NOTHING, Consequences
from onmark.gurps.rules.injury.penetration import Hit

_BALANCING_SKILLS: tuple[scores.Skill, ...] = ("acrobatics", "judo")


def points_a_yard(target: Fighter) -> int:
    """ST - 2, or HP - 2 for something that has no ST."""
    return max(1, (scores.now(target).st or scores.now(target).max_hp) - 2)


def yards_for(target: Fighter, push: int) -> int:
    return push // points_a_yard(target)


def yards_from(target: Fighter, hit: Hit) -> int:
    yards = yards_for(target, hit.push) if hit.push else 0
    return 2 * yards if hit.damage.double_knockback else yards


def knock_back(table: Table, target: Fighter, distances: list[int], so_far: Consequences) -> Consequences:
    """Each hit's knockback calls for a roll of its own, until he falls. Gives the consequences, with any fall added."""
    if distances:
        table.tell("{who} is knocked back {yards}.", who=target, yards=counted(sum(distances), "yard"))
    for yards in distances:
        if FALLS not in so_far:
            so_far |= footing(table, target, yards)
    return so_far


def footing(table: Table, target: Fighter, yards: int) -> Consequences:
    if not yards or target.posture == "prone" or target.out:
        return NOTHING
    skills = [scores.skill(target, name) for name in _BALANCING_SKILLS if scores.knows(target, name)]
    modifiers = [Modifier("yards after the first", 1 - yards)]
    if scores.now(target).perfect_balance:
        modifiers.append(Modifier("Perfect Balance", 4))
    best = scores.best_of([scores.attribute(target, "dx"), *skills])
    needed = scores.needed(table, target, best, modifiers, reaction=True)
    return NOTHING if table.check(target, "footing", needed, succeeds) else FALLS
