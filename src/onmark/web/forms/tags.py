"""Which of a fighter's conditions are no cause for alarm."""

from onmark.core.state import Effect, Fighter
from onmark.game.game import AnyGame

_WELCOME = ("aided", "airborne", "blocking", "clinging", "cover", "dodging", "invisible", "recovering", "stable")


def calm_conditions(game: AnyGame, fighter: Fighter, known: bool = True) -> list[str]:
    """Unless his numbers are `known`, all his effects look alike, so that a colour does not tell what one does."""
    effects = [one.name for one in fighter.effects if not (known and _harms(one))]
    return [*game.ready_conditions, *_WELCOME, *effects]


def _harms(effect: Effect) -> bool:
    return bool(effect.damage or effect.imposes) or any(change < 0 for change in effect.changes.values())
