"""The bookkeeping of effects. Each game says what they mean, and when time passes."""

from onmark.core.state import Effect, Fighter
from onmark.core.text import fold


def lay_on(fighter: Fighter, effect: Effect) -> None:
    """It takes the place of any effect of the same name."""
    lift(fighter, effect.name)
    fighter.effects.append(effect)


def lift(fighter: Fighter, name: str) -> None:
    fighter.effects = [effect for effect in fighter.effects if fold(effect.name) != fold(name)]


def imposing(fighter: Fighter, condition: str) -> Effect | None:
    """An effect that puts the fighter under this condition."""
    for effect in fighter.effects:
        if condition in effect.imposes:
            return effect
    return None


def turns_left(fighter: Fighter, name: str) -> int:
    """Of the effect that one of this name would replace; 0 if there is none, or if it lasts until it is lifted."""
    return max((effect.turns for effect in fighter.effects if fold(effect.name) == fold(name)), default=0)


def count_turn(fighter: Fighter) -> list[Effect]:
    """A turn has passed. Gives the effects that have worn off."""
    ended = []
    for effect in list(fighter.effects):
        if effect.fresh:
            effect.fresh = False
        elif effect.turns:
            effect.turns -= 1
            if not effect.turns:
                fighter.effects = [other for other in fighter.effects if other is not effect]
                ended.append(effect)
    return ended
