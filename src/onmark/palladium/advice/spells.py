"""For `plans`: a caster's spells against one foe."""

from onmark.core.errors import Refused
from onmark.language.command import Line
from onmark.language.writing import written
from onmark.palladium.advice import stands
from onmark.palladium.advice.candidates import Keys
from onmark.palladium.advice.options import Option, Scales
from onmark.palladium.advice.players import spellcraft
from onmark.palladium.commands.verbs import VERBS
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.spell import ENERGIES, Spell
from onmark.palladium.odds.casting import finished_odds
from onmark.palladium.rules.magic import casting

_MOST_WEIGHED = 4
_FOR_A_BOLT = ("defend", "reply", "mod")


def against(scales: Scales, caster: Fighter, foe: Fighter, given: Keys) -> list[Option]:
    """The likeliest of those that he can pay for. A longer casting is weighed as if nothing broke it."""
    state, found = scales.state, []
    worth = {
        spell: spellcraft.harm(state, caster, spell, foe) / casting.actions_left(state, caster, spell)
        for spell in caster.spells
        if casting.is_affordable(caster, spell)
    }
    for spell in sorted(filter(worth.__getitem__, worth), key=lambda one: -worth[one])[:_MOST_WEIGHED]:
        try:
            found.append(_option(scales, caster, spell, foe, given))
        except Refused as refusal:
            scales.refusals.append(refusal)
    return found


def _option(scales: Scales, caster: Fighter, spell: Spell, foe: Fighter, given: Keys) -> Option:
    state, kept = scales.state, ("range", *(_FOR_A_BOLT if spell.save == "dodge" else ()))
    aim = {"who": caster.name, "spell": spell.name, "targets": [foe.name]}
    keys = aim | {key: given[key] for key in kept if key in given}
    move = None if "range" in given or scales.forced else stands.to_cast(state, caster, spell, foe)
    supposing, forced = ({"range": move.feet}, move.was_barred) if move else ({}, False)
    odds = finished_odds(state, Line(VERBS["cast"], keys | supposing, forced=scales.forced or forced), foe)
    turns = casting.actions_left(state, caster, spell)
    price = [f"{spell.cost} {ENERGIES[spell.energy]}"] * bool(spell.cost) + ["a defence breaks it"] * (turns > 1)
    before = [written(VERBS["cast"], aim)] * (turns - 1 if state.round else 0)
    option = Option(spell.name, keys, odds, "cast", turns, ", ".join(price), "", before, supposing, forced)
    if move:
        option.label = f"move, then {spell.name}"
        option.after_moving(caster.name, move.hex)
    return option
