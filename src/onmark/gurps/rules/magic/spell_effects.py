"""The effect that a spell lays on a subject. Of several castings on him, one is in force at a time."""

from copy import deepcopy

from msgspec.structs import replace

from onmark.core import effects
from onmark.core.state import Effect
from onmark.dice.notation import parse_dice
from onmark.gurps.model import forms
from onmark.gurps.model.conditions import HELPLESS
from onmark.gurps.model.damage_notation import written
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Running, Spell
from onmark.gurps.model.state import State
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.consequences import interrupt
from onmark.gurps.rules.lasting import harm
from onmark.gurps.rules.magic import spellbook


def lay_on(state: State, spell: Spell, subject: Fighter, energy: int) -> None:
    """The effect counts its own turns too, so that it ends even if its caster has left the fight."""
    if spell.effect is None:
        return
    effect = deepcopy(spell.effect)
    effect.name, effect.fresh = spell.name, state.up == subject.name
    _scale(effect, spell, subject, energy)
    if not effect.turns and (turns := _turns_left(state, subject, spell.name)):
        effect.turns, effect.fresh = turns, True
    effects.lay_on(subject, effect)
    if HELPLESS in effect.imposes:
        interrupt(subject)


def _scale(effect: Effect, spell: Spell, subject: Fighter, energy: int) -> None:
    """What comes turn by turn grows with the energy, like what comes at once."""
    helpings = spellbook.helpings(spell, energy)
    if effect.damage and helpings > 1:
        damage = spellbook.damage_for(replace(spell, further=None), harm.read(effect.damage), energy)
        effect.damage = written(damage.dice) if forms.PLAIN in damage.tags else str(damage)
    if effect.heals and (times := helpings * wounds.hp_scale(subject)) > 1:
        dice = parse_dice(effect.heals)
        effect.heals = written(spellbook.added_up(spell.name, dice, dice, times))


def _castings_on(state: State, subject: Fighter, spell: str) -> list[tuple[Fighter, Running]]:
    castings = ((caster, one) for caster in state.fighters.values() for one in caster.running)
    return [(caster, one) for caster, one in castings if one.spell == spell and subject.name in one.subjects]


def _turns_left(state: State, subject: Fighter, spell: str) -> int:
    """Until the last casting on him ends; 0 if one goes on by itself."""
    castings = [one for _, one in _castings_on(state, subject, spell)]
    return max((one.left for one in castings), default=0) if all(one.upkeep != 0 for one in castings) else 0


def borne(subject: Fighter, spell: str) -> Effect | None:
    return next((effect for effect in subject.effects if effect.name == spell), None)


def after_ending(state: State, subject: Fighter, ended: Running) -> None:
    """It is lifted, unless another casting on him still runs: then that one is in force again."""
    others, old = _castings_on(state, subject, ended.spell), borne(subject, ended.spell)
    effects.lift(subject, ended.spell)
    if not (others and old):
        return
    caster, running = max(others, key=lambda pair: pair[1].left)
    lay_on(state, spellbook.named(caster, running.spell), subject, running.energy)
    if (new := borne(subject, ended.spell)) and ended.left <= 0:  # a rest may not have been counted for all yet
        new.turns, new.fresh, new.waited = old.turns, old.fresh, old.waited


def keep_time(state: State, subject: Fighter, running: Running) -> None:
    """It loses its turn as its caster's begins, and so not at the end of its bearer's."""
    effect = borne(subject, running.spell)
    if effect and 1 < effect.turns == running.left == _turns_left(state, subject, running.spell):
        effect.turns, effect.fresh = running.left - 1, True
