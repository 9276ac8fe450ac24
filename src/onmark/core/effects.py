"""The bookkeeping of effects. Each game says what they mean, and when time passes."""

from onmark.core.state import Effect, Fighter
from onmark.core.text import counted, fold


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


def ticking(fighter: Fighter, turns: int = 1) -> list[Effect]:
    """So many turns go by. Gives the effects that harm or heal in them, harm first."""
    due = []
    for effect in fighter.effects:
        if effect.damage or effect.heals:
            times, effect.waited = divmod(effect.waited + turns, effect.every)
            due += [effect] if times else []
    return sorted(due, key=lambda effect: not effect.damage)


def let_pass(fighter: Fighter, turns: int) -> list[Effect]:
    """Many turns go by at once. Gives the effects that have worn off."""
    ended = [effect for effect in fighter.effects if 0 < effect.turns <= turns]
    fighter.effects = [effect for effect in fighter.effects if not 0 < effect.turns <= turns]
    for effect in fighter.effects:
        effect.turns = max(0, effect.turns - turns)
    return ended


def described(effect: Effect, turn: str = "turn") -> str:
    """For a row or a card: "poison (st -2, 1d damage each turn; 3 more turns)"."""
    often = f"each {turn}" if effect.every == 1 else f"every {effect.every} {turn}s"
    does = [f"{score.replace('_', ' ')} {amount:+}" for score, amount in effect.changes.items()]
    does += [word.replace("_", " ") for word in effect.imposes if fold(word) != fold(effect.name)]
    does += [f"{effect.damage} damage {often}"] * bool(effect.damage)
    does += [f"heals {effect.heals} {often}"] * bool(effect.heals)
    parts = [", ".join(does), counted(effect.turns, f"more {turn}") if effect.turns else ""]
    detail = "; ".join(filter(None, parts))
    return f"{effect.name} ({detail})" if detail else effect.name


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
