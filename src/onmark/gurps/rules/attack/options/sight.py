"""Darkness, and foes who cannot be seen (B394)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores

_TOTAL_DARKNESS = 10


def is_invisible(fighter: Fighter, to: Fighter) -> bool:
    return scores.now(fighter).invisible and not scores.now(to).see_invisible


def is_blind(fighter: Fighter, darkness: int) -> bool:
    return _felt_by(fighter, darkness) >= _TOTAL_DARKNESS


def sees(fighter: Fighter, other: Fighter, darkness: int) -> bool:
    """He must, to Aim at him, to Evaluate him, or to Wait for him to come."""
    return not (is_invisible(other, fighter) or (darkness and is_blind(fighter, darkness)))


def to_hit(table: Table, attacker: Fighter, darkness: int, invisible: bool, located: bool) -> int:
    """Darkness and an invisible target do not add up: the worse counts."""
    dark = _felt_by(attacker, darkness) if darkness else 0
    unseen = (4 if located else 6) if invisible else 0
    if unseen > dark:
        return table.mod("invisible target", -unseen)
    return table.mod("darkness" if dark == darkness else "darkness, less Night Vision", -dark) if dark else 0


def _felt_by(fighter: Fighter, darkness: int) -> int:
    if scores.now(fighter).dark_vision:
        return 0
    return darkness if darkness >= _TOTAL_DARKNESS else max(0, darkness - scores.now(fighter).night_vision)


def must_listen(attack: Attack) -> bool:
    """Whether the attacker has first to find his target."""
    return attack.situation.invisible and not (attack.declared.located or attack.declared.all_out == "suppress")


def needed_to_hear(table: Table, listener: Fighter) -> int:
    return scores.needed(table, listener, scores.attribute(listener, "per"), [Modifier("to hear an unseen foe", -2)])


def hears(table: Table, listener: Fighter, foe: Fighter) -> bool:
    return table.check(listener, "hearing", needed_to_hear(table, listener), succeeds, foe)
