"""The spells that a fighter can cast, keep up or end."""

from collections.abc import Iterator

from onmark.core.table import QUIET
from onmark.core.text import counted, fold, listed
from onmark.game.actions import Action, Aim, Option, Value
from onmark.gurps import spell_views
from onmark.gurps.actions.rehearsal import Rehearsal
from onmark.gurps.model.conditions import DEFENCES, SKILLS
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Spell
from onmark.gurps.rules.magic import casting, energy, skill
from onmark.gurps.rules.magic.spellbook import Cast

_MOST_LISTED = 12
_USUAL_EFFECTS = {"dr": "To DR", SKILLS: "To skills", DEFENCES: "To defences", "st": "To ST", "helpless": "Helpless"}


def spells_of(rehearsal: Rehearsal) -> Iterator[Action]:
    """Those that he has begun or keeps up come first, and then those that the table plays out by itself."""
    me = rehearsal.me
    begun = [one.spell for one in (me.casting if me.concentrating else None, me.charge) if one]
    for spell in me.spells:
        if not _is_played_out(spell) and any(one.spell == spell.name for one in me.running):
            yield _what_it_does(me, spell)
    yield from (_cast(rehearsal, spell) for spell in me.spells if spell.name in begun)
    for name in begun:
        yield rehearsal.offer("spell", f"Let {name} go", "end_spell", {"spell": name})
    for name, running in {one.spell: one for one in me.running}.items():
        if running.upkeep:
            numbers = f"{running.upkeep} energy"
            yield rehearsal.offer("spell", f"Maintain {name}", "maintain", {"spell": name}, numbers=numbers)
        yield rehearsal.offer("spell", f"End {name}", "end_spell", {"spell": name}, numbers="1 energy")
    others = (spell for spell in me.spells if spell.name not in begun)
    yield from (_cast(rehearsal, spell) for spell in sorted(others, key=lambda one: not _is_played_out(one)))


def _is_played_out(spell: Spell) -> bool:
    return bool(spell.heals or spell.damage or spell.effect or spell.kind in ("missile", "melee", "jet"))


def _what_it_does(caster: Fighter, spell: Spell) -> Action:
    """The referee's own, for a spell that is running and whose effect the sheet does not state."""
    options = [Option(key, label, common=True) for key, label in _USUAL_EFFECTS.items()]
    return Action(
        heading="spell",
        label=f"Say what {spell.name} does",
        numbers="it takes hold now, and is remembered",
        verb="spell",
        values={"who": [caster.name], "name": spell.name},
        options=options,
    )


def _aim(spell: Spell) -> Aim:
    if spell.kind in ("missile", "melee", "blocking"):
        return ""
    if spell.kind == "jet" or spell.damage or spell.resist:
        return "foe"
    return "friend" if spell.heals else "anyone"


def _cast(rehearsal: Rehearsal, spell: Spell) -> Action:
    me, state, values = rehearsal.me, rehearsal.state, {"spell": spell.name}
    numbers = spell_views.described(me, spell).removeprefix(spell.name).strip()
    if under_way := casting.under_way(state, me, spell):
        numbers = f"turn {under_way.turns + 1}"
        action = rehearsal.offer("spell", f"Go on with {spell.name}", "cast", values, numbers=numbers)
        action.begun = True
        return action
    label = f"Build up {spell.name}" if casting.building(Cast(me, spell)) else spell.name
    action = rehearsal.offer("spell", label, "cast", values, numbers=numbers, aim=_aim(spell))
    if spell.kind == "area" and rehearsal.placed:
        action.aim, action.target = "hex", "hex"
    action.several = spell.kind == "area" and not rehearsal.placed
    lacking = list(_figures_lacking(spell)) if action.why_not else []
    asked = [one.key for one in lacking]
    action.options = lacking + [one for one in _options(rehearsal, action, spell) if one.key not in asked]
    if any(f"{one.key}=" in action.why_not for one in lacking):
        action.why_not = f"the sheet gives no number for its {listed([one.label.lower() for one in lacking])}"
    return action


def _figures_lacking(spell: Spell) -> Iterator[Option]:
    if spell.energy is None:
        yield Option("energy", "Energy", common=True)
    if not spell.time:
        yield Option("time", "Turns to cast", common=True)


def _price(rehearsal: Rehearsal, spell: Spell, amount: int) -> str:
    state, cast = rehearsal.state, Cast(rehearsal.me, spell, energy=amount)
    charge = casting.building(cast)
    return f"{casting.cost_to_build(state, QUIET, cast, charge) if charge else energy.cost(state, QUIET, cast)} FP"


def _options(rehearsal: Rehearsal, action: Action, spell: Spell) -> Iterator[Option]:
    me, least = rehearsal.me, spell.energy.least if spell.energy else 0
    saved = skill.discount(rehearsal.state, me, spell)
    top = min(energy.most(me, spell) or least + _MOST_LISTED, least + _MOST_LISTED)
    while top > least and not action.why_not and rehearsal.why_not(action, {"energy": top}):  # a dimmed one keeps all
        top = min(top - 1, energy.at_hand(me) + saved)
    if top > least:
        values = (Value(str(one), f"{one} energy", _price(rehearsal, spell, one)) for one in range(least, top + 1))
        yield Option("energy", "Energy", "", tuple(values), str(least), common=True)
    if spell.kind == "area":
        yield Option("radius", "Radius in yards", "the cost, for each yard", usual="1", common=True)
    if spell.kind in skill.AT_A_DISTANCE and not rehearsal.placed:
        yield Option("range", "Yards to the subject", "-1 for each", usual="0", common=True)
    if stones := [pool for pool in me.pools if pool.left and "stone" in fold(pool.name)]:
        values = (Value(pool.name, pool.name, f"{counted(pool.left, 'point')} left") for pool in stones)
        yield Option("item", "Pay first from", "", tuple(values), "your own")
