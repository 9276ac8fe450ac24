"""At 0 HP and below (B419, B423): staying conscious, and staying alive."""

from typing import Literal

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, graded, succeeds
from onmark.gurps.rules.character import luck, scores
from onmark.gurps.rules.injury.consequences import COLLAPSES, explode, inflict

Fate = Literal["lives", "dying", "dead", "shatters", "explodes"]

# In multiples of HP below 0
_LAST_DEATH_ROLL = 4
_CERTAIN_DEATH = 5
_DESTROYED = 10


def hard_to_subdue(fighter: Fighter) -> Modifier:
    return Modifier("Hard to Subdue", scores.now(fighter).hard_to_subdue)


def _rage(fighter: Fighter) -> Modifier:
    return Modifier("berserk", 4 if fighter.raging else 0)


def stays_conscious(table: Table, fighter: Fighter) -> bool:
    hp = scores.now(fighter).hp
    if hp > 0 or scores.now(fighter).supernatural_durability:
        return True
    modifiers = [
        Modifier("multiples of HP below 0", -_multiples_below_zero(fighter, hp)),
        hard_to_subdue(fighter),
        _rage(fighter),
    ]
    needed = scores.needed(table, fighter, scores.attribute(fighter, "ht"), modifiers)
    if luck.check(table, fighter, "conscious", needed, succeeds):
        return True
    fighter.unconscious = True
    inflict(table, fighter, COLLAPSES)
    table.tell("{who} passes out.", who=fighter)
    return False


def face(table: Table, target: Fighter, before: int, worst: int, weakness: bool) -> None:
    """After an attack that found him with `before` HP, and whose largest wound was `worst`."""
    if target.dead or not worst:
        return
    hp = scores.now(target).hp
    if target.raging and _multiples_below_zero(target, hp) > _multiples_below_zero(target, before):
        target.deaths_defied += 1
    _meet(table, target, fate(table, target, before, hp, worst, weakness))


def face_again(table: Table, target: Fighter) -> None:
    """One roll, as a rage ends in which he had to make any."""
    reached = _multiples_below_zero(target, scores.now(target).hp)
    spared = scores.now(target).unkillable or scores.now(target).supernatural_durability
    if reached and not spared:
        _meet(table, target, _death_rolls(table, target, range(reached, reached + 1)))


def outlasts_wounds(target: Fighter) -> bool:
    """Supernatural Durability has carried him past certain death, so that how hurt he is no longer matters."""
    return scores.now(target).supernatural_durability and _has_fatal_wounds(target)


def is_past_saving(target: Fighter) -> bool:
    """He lives, with wounds that are certain to kill: whatever let him bear them has gone."""
    return not (target.dead or scores.now(target).supernatural_durability) and _has_fatal_wounds(target)


def _has_fatal_wounds(target: Fighter) -> bool:
    return _multiples_below_zero(target, scores.now(target).hp) >= _certain_death(target)


def _meet(table: Table, target: Fighter, found: Fate) -> None:
    if found == "lives":
        return
    target.dead = found != "dying"
    target.dying = target.unconscious = found == "dying"
    inflict(table, target, COLLAPSES)
    if target.dying:
        table.tell("{who} is mortally wounded.", who=target)
    elif found == "explodes":
        explode(table, target)
    elif found == "shatters" or _multiples_below_zero(target, scores.now(target).hp) >= _DESTROYED:
        table.tell("{who} is dead, and the body destroyed.", who=target)
    else:
        table.tell("{who} is dead.", who=target)


def fate(table: Table, target: Fighter, before: int, after: int, worst: int, weakness: bool = False) -> Fate:
    """What becomes of one whose HP have gone from `before` to `after`. It changes nothing."""
    reached = _multiples_below_zero(target, after)
    is_durable = scores.now(target).supernatural_durability
    if not (reached or is_durable):
        return "lives"
    first, last = _multiples_below_zero(target, before) + 1, min(reached, _LAST_DEATH_ROLL)
    if is_durable:
        if worst >= destroying_wound(target):
            table.explain("B89", "A single wound of 10 x HP or more destroys even Supernatural Durability.")
            return "dead"
        if not (weakness and reached):
            return "lives"
        first = max(1, min(first, last))  # his weakness calls for a roll even if it crosses no new line
    if reached >= (certain := _certain_death(target)):
        table.explain("B419", "At -{times} x HP, death is certain.", times=certain)
        return "dead"
    return "lives" if scores.now(target).unkillable else _death_rolls(table, target, range(first, last + 1))


def destroying_wound(fighter: Fighter) -> int:
    """The least single wound that destroys even one with Supernatural Durability."""
    return _DESTROYED * scores.now(fighter).max_hp


def _multiples_below_zero(fighter: Fighter, hp: int) -> int:
    return -hp // scores.now(fighter).max_hp if hp < 0 else 0


def _certain_death(fighter: Fighter) -> int:
    if scores.now(fighter).unkillable:
        return _DESTROYED
    return 1 if scores.now(fighter).unnatural else _CERTAIN_DEATH


def _death_rolls(table: Table, target: Fighter, multiples: range) -> Fate:
    """One for each multiple of HP that he has just reached. A second mortal wound kills."""
    found: Fate = "lives"
    for times in multiples:
        table.explain("B419", "At -{times} x HP, {who} must roll or die.", times=times, who=target)
        modifiers = [Modifier("Hard to Kill", scores.now(target).hard_to_kill), _rage(target)]
        needed = scores.needed(table, target, scores.attribute(target, "ht"), modifiers)
        judge = _judge_explosive if scores.now(target).explosive else _judge_death
        result = luck.check(table, target, "death", needed, judge)
        if result == "explodes":
            return result
        if result != "lives" and scores.now(target).brittle:
            return "shatters"
        if result == "dead" or (result == "dying" and (found == "dying" or target.dying)):
            return "dead"
        if result == "dying":
            found = "dying"
    return found


def _judge_explosive(total: int, target: int) -> Fate:
    return "explodes" if graded(total, target).margin <= -3 else _judge_death(total, target)


def _judge_death(total: int, target: int) -> Fate:
    grade, margin = graded(total, target)
    if margin >= 0:
        return "lives"
    return "dying" if margin >= -2 and grade != CRITICAL_FAILURE else "dead"
