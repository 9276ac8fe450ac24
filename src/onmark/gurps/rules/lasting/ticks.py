"""All that harms or heals a fighter as his turn starts, harm first."""

from onmark.core import effects
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.dice.notation import parse_dice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import fatigue, healing
from onmark.gurps.rules.lasting import fire, harm, poison, regeneration


def any_due(fighter: Fighter) -> bool:
    if fighter.effects or fighter.doses or fighter.on_fire or fighter.held:
        return True
    return scores.now(fighter).regeneration > 0


def as_turn_starts(table: Table, fighter: Fighter) -> None:
    if any_due(fighter):
        play(table, fighter, effects.ticking(fighter))


def play(table: Table, fighter: Fighter, due: list[Effect], turns: int = 1) -> None:
    """In a rest, the turns in which no harm falls are played all at once."""
    for effect in due:
        _harm_from(table, fighter, effect)
    poison.run(table, fighter, turns)
    if fighter.on_fire and not fighter.dead:
        damage, past_dr = fire.burning(fighter.on_fire)
        harm.roll_and_suffer(table, fighter, damage, "flames", past_dr)
    _suffocate(table, fighter)
    for effect in due:
        _healing_from(table, fighter, effect)
    regeneration.run(table, fighter, turns)


def _harm_from(table: Table, fighter: Fighter, effect: Effect) -> None:
    if effect.damage and not fighter.dead:
        harm.roll_and_suffer(table, fighter, harm.read(effect.damage), effect.name)


def _healing_from(table: Table, fighter: Fighter, effect: Effect) -> None:
    if not (effect.heals and healing.hp_lost(fighter)) or fighter.dead:
        return
    dice = parse_dice(effect.heals)
    gained = healing.heal(fighter, table.roll(fighter, "healing", dice) if dice.low < dice.high else dice.low)
    table.tell("{who} recovers[ {gained} HP] from the {cause}.", who=fighter, gained=gained, cause=effect.name)


def _suffocate(table: Table, fighter: Fighter) -> None:
    """Once a choke has hurt him, he loses 1 FP a turn until he is free."""
    if not any(hold.choked for hold in fighter.held) or fighter.dead:
        return
    if fatigue.tires(fighter) and not scores.now(fighter).doesnt_breathe:
        table.tell("{who} fights for air[, and loses {points} FP].", who=fighter, points=1)
        fatigue.spend(table, fighter, 1)
