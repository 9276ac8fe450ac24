"""Spells that are running: keeping them up, and their end (B237-238). The caster's turns are their clock."""

from onmark.core import effects
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Running, Spell
from onmark.gurps.model.state import State
from onmark.gurps.rules.magic import attempt, energy, spell_effects, spellbook
from onmark.gurps.rules.magic.spellbook import Cast

_DAY = 86_400


def begin(state: State, table: Table, cast: Cast, subjects: list[Fighter]) -> None:
    """Lay on its effect, and count it as running. It takes the place of an earlier casting on the same subjects."""
    caster, spell = cast.caster, cast.spell
    if spell.lasts:
        names = [subject.name for subject in subjects]
        running = Running(spell.name, names, spell.lasts, energy.upkeep(state, cast), energy.put_in(cast))
        caster.running = [
            one for one in caster.running if not (names and (one.spell, one.subjects) == (spell.name, names))
        ]
        caster.running.append(running)
    for subject in subjects:
        _take_hold(state, table, spell, subject, energy.put_in(cast))


def restate(state: State, table: Table, caster: Fighter, spell: Spell) -> None:
    """The referee has just said what it does, which holds for the castings that are running too."""
    for running in (one for one in caster.running if one.spell == spell.name):
        if not running.subjects and spell.kind == "regular" and not spell.resist:
            running.subjects = [caster.name]
        for subject in _present(state, running):
            effects.lift(subject, spell.name)
            _take_hold(state, table, spell, subject, running.energy)


def _take_hold(state: State, table: Table, spell: Spell, subject: Fighter, put_in: int) -> None:
    if spell.effect:
        spell_effects.lay_on(state, spell, subject, put_in)
        table.tell("{spell} takes hold of {who}.", who=subject, spell=spell.name)


def maintain(state: State, table: Table, cast: Cast, running: Running) -> None:
    """Pay now for one more duration, which follows the present one. It takes no roll and no time."""
    caster, spell = cast.caster, cast.spell
    if running.upkeep is None:
        raise Refused(f"{spell.name} cannot be maintained: cast it again, or give the spell maintain=")
    if caster.out:
        table.forbid(f"{caster.name} is out of the fight, and cannot maintain a spell")
    attempt.check_mana(state, table)
    energy.require(table, cast, running.upkeep)
    bearers = [
        one for one in _bearers(state, spell, running) if running.left <= 1 or spell_effects.borne(one, spell.name)
    ]
    running.left += spell.lasts
    for bearer in bearers:
        spell_effects.lay_on(state, spell, bearer, running.energy)
    table.tell(
        "{who} maintains {spell}[, which has {left:turn} to run].", who=caster, spell=spell.name, left=running.left
    )
    energy.pay(table, cast, running.upkeep)


def end(state: State, table: Table, caster: Fighter, running: Running) -> None:
    caster.running = [one for one in caster.running if one is not running]
    for bearer in _bearers(state, spellbook.find(caster, running.spell), running):
        spell_effects.after_ending(state, bearer, running)
    table.tell("{who}'s {spell} ends.", who=caster, spell=running.spell, subjects=_present(state, running))


def _present(state: State, running: Running) -> list[Fighter]:
    """A caster may come from a roster without his subjects."""
    return [state.fighters[name] for name in running.subjects if name in state.fighters]


def _bearers(state: State, spell: Spell | None, running: Running) -> list[Fighter]:
    """Those whose effect lasts as long as the spell does, and has no turns of its own."""
    return [] if spell and spell.effect and spell.effect.turns else _present(state, running)


def begin_turn(state: State, table: Table, fighter: Fighter) -> None:
    """His place in the order has come, even if he is out. His `maneuver` is still that of his last turn."""
    if fighter.casting and not fighter.concentrating:
        fighter.casting = None
    if fighter.charge and fighter.charge.fleeting:
        fighter.charge = None
    stop_building(fighter)
    for running in list(fighter.running):
        for bearer in _bearers(state, spellbook.find(fighter, running.spell), running):
            spell_effects.keep_time(state, bearer, running)
        running.left -= 1
        if running.left <= 0 and not _renews(state, fighter, running):
            end(state, table, fighter, running)
        elif running.left == 1 and running.upkeep and not fighter.out:
            wording = "{who}'s {spell} ends next turn, unless maintain pays {upkeep}."
            table.confide(wording, who=fighter, spell=running.spell, upkeep=running.upkeep)


def stop_building(fighter: Fighter) -> None:
    """A Missile grows only in turns that follow one another."""
    if fighter.charge and fighter.maneuver != "concentrate":
        fighter.charge.turns_left = 0


def _renews(state: State, caster: Fighter, running: Running) -> bool:
    """A spell whose upkeep is free goes on by itself, while he is awake to keep it up."""
    spell = spellbook.find(caster, running.spell)
    if running.upkeep != 0 or caster.out or state.options.mana == "none" or not (spell and spell.lasts):
        return False
    running.left = running.left % spell.lasts or spell.lasts
    return True


def time_passes(state: State, table: Table, fighter: Fighter, seconds: int) -> None:
    """At rest. He cannot hold a spell in his hand all that while."""
    fighter.casting = fighter.charge = None
    for running in list(fighter.running):
        running.left -= seconds
        if running.left <= 0 and not _renews(state, fighter, running):
            end(state, table, fighter, running)
    for tried in fighter.healed:
        tried.seconds_ago += seconds
    fighter.healed = [tried for tried in fighter.healed if tried.seconds_ago < _DAY]


def forget(state: State, gone: Fighter) -> None:
    """He leaves the fight. What he kept up for nothing now runs out, and what lay on him alone is over."""
    for running in gone.running:
        for effect in (effect for subject in _present(state, running) for effect in subject.effects):
            if effect.name == running.spell and not effect.turns:
                effect.turns = running.left
    for caster in state.fighters.values():
        if caster.casting and gone.name in caster.casting.subjects:
            caster.casting = None
        caster.healed = [tried for tried in caster.healed if tried.patient != gone.name]
        caster.running = [one for one in caster.running if one.subjects != [gone.name]]
        for running in caster.running:
            running.subjects = [name for name in running.subjects if name != gone.name]
