"""The one list of what a fighter could do if his turn came now."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.game.actions import Action, Heading, Option
from onmark.game.offers import kept_effects
from onmark.palladium.actions import attacks, trial
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.spell import ENERGIES, Spell
from onmark.palladium.model.state import State
from onmark.palladium.rules import actions, pilots, speed
from onmark.palladium.rules.magic import casting

_MANNERS: dict[str, speed.Manner] = {"Move": "on foot", "Fly": "flying"}


def of(state: State, fighter: Fighter) -> list[Action]:
    spells = [_spell(state, fighter, spell) for spell in fighter.spells]
    found = [*attacks.of(state, fighter), *spells, *_others(state, fighter), *kept_effects(fighter)]
    begun = fighter.casting.spell if fighter.casting else None
    return sorted(found, key=lambda one: (bool(one.why_not), one.values.get("spell", "") != begun))


def _spell(state: State, caster: Fighter, spell: Spell) -> Action:
    takes = casting.actions_for(state.options, caster, spell)
    begun = caster.casting if caster.casting and caster.casting.spell == spell.name else None
    numbers = [
        f"{spell.cost} {ENERGIES[spell.energy]}" if spell.cost else "",
        f"{begun.done} of {counted(begun.takes, 'action')} done" if begun else counted(takes, "action"),
        str(spell.damage or ""),
        f"heals {spell.heals}" if spell.heals else "",
        f"{spell.range} feet" if spell.range else "",
    ]
    return Action(
        heading="spell" if spell.energy == "ppe" else "power",
        label=spell.name[:1].upper() + spell.name[1:],
        numbers=", ".join(filter(None, numbers)),
        verb="cast",
        values={"who": caster.name, "spell": spell.name},
        aim="foe" if spell.is_hostile else "friend",
        target="targets",
        begun=begun is not None,
        why_not=trial.why_not(state, caster, partial(casting.require_castable, spell=spell)),
    )


def _others(state: State, fighter: Fighter) -> Iterator[Action]:
    def action(
        heading: Heading, label: str, verb: str, deed: Callable[[State, Table, Fighter], None] | None, **values: Any
    ) -> Action:
        why = trial.why_not(state, fighter, deed) if deed else ""
        return Action(heading=heading, label=label, verb=verb, values={"who": fighter.name, **values}, why_not=why)

    if fighter.has("held") or fighter.entangled_by:
        yield action("maneuver", "Escape", "escape", actions.begin_escape)
    if fighter.holding or any(one.entangled_by == fighter.name for one in state.fighters.values()):
        yield action("maneuver", "Let go", "release", None)
    for weapon in fighter.weapons:
        if weapon.holstered or weapon.name in fighter.dropped:
            label = f"{'Pick up' if weapon.name in fighter.dropped else 'Draw'} the {weapon.name}"
            yield action("gear", label, "draw", partial(actions.draw, weapon=weapon), weapon=weapon.name)
        if fighter.shots_left(weapon) not in (None, weapon.payload):
            reload = partial(actions.reload, weapon=weapon)
            yield action("gear", f"Reload the {weapon.name}", "reload", reload, weapon=weapon.name)
    if fighter.inside:
        yield action("gear", "Climb out", "leave", pilots.leave)
    elif fighter.max_main_body:
        yield action("gear", "Climb in", "board", pilots.board)
    for label, manner in _MANNERS.items():
        if manner == "on foot" or fighter.fly:
            move = action("maneuver", label, "move", partial(actions.move, manner=manner))
            move.values |= {"flying": True} if manner == "flying" else {}
            move.numbers = f"{speed.feet_per_action(fighter, manner=manner)} feet"
            if state.figure(fighter):
                move.aim, move.target = "hex", "to"
                move.options = [Option("height", "Height")] * (manner == "flying")
            else:
                move.options = [Option("feet", "How far", usual=move.numbers)]
            yield move
    yield action("maneuver", "Something else", "act", partial(actions.act, what="acts", cost=1))
