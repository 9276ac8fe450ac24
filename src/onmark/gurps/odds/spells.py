"""The odds of `cast`: that it succeeds, what it costs, and what it does, by way of an attack if need be."""

from collections.abc import Callable
from dataclasses import replace

from onmark.core.copying import copier
from onmark.core.enumeration import PathTable
from onmark.core.table import Table
from onmark.game.forecast import Findings, forecast
from onmark.game.odds import Odds, need
from onmark.gurps.commands.magic import aim_of, cast_of
from onmark.gurps.commands.moving import steps_first
from onmark.gurps.model.spell import STRIKES, Casting, Charge
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import condition
from onmark.gurps.rules.magic import casting, charges, energy, skill, subjects
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.language.command import Line
from onmark.language.tokens import quote

_OF_THE_ATTACK = ("hit", "resisted", "major_wound", "stunned", "drop")
OfAttack = Callable[[State, str], Odds]


def of_cast(state: State, line: Line, of_attack: OfAttack) -> Odds:
    before = state
    if "step" in line or "facing" in line:  # the range is from where he ends
        state = copier(before)()
        steps_first(state, PathTable(), line)
    cast, progress = cast_of(state, line)
    spell, values, remarks = cast.spell, dict(line.values), []
    strikes = spell.kind in STRIKES and bool(progress.subjects)
    if spell.kind == "jet" and len(progress.subjects) > 1:
        strikes = False  # so that the rule refuses it
    if state.round and progress.turns + 1 < skill.turns_to_cast(state, cast) and not casting.building(cast):
        values["time"] = 1
        remarks.append("This supposes that the caster's concentration holds until the roll.")
    if strikes:
        values = {key: value for key, value in values.items() if key not in ("targets", "defend", "at")}
    meant = [one for one in cast.subjects if subjects.is_meant_for(cast, one)]
    if spell.effect and (spell.effect.damage or spell.effect.heals):
        remarks.append(f"What {spell.name} does on later turns is not counted.")
    standing = [] if spell.kind in STRIKES else [one.name for one in meant if not one.out]

    def observe(after: State, table: Table) -> Findings:
        found = {"acted": table.result.get("acted", True)}
        if spell.damage and standing:
            found |= {name: table.result.get(name, False) for name in ("major_wound", "stunned")}
            found["drop"] = any(subject.out for subject in after.named(standing))
        if spell.leaves_helpless and standing:
            found["helpless"] = any(condition.helpless(subject) for subject in after.named(standing))
        return found

    odds = forecast(before, replace(line, values=values), observe)
    if not casting.building(cast):
        reaction = spell.kind == "blocking"
        roll = need(
            cast.caster.name, "cast", lambda table: skill.needed(state, table, cast, reaction=reaction), succeeds
        )
        odds.needs = [roll]
    if strikes:
        _add_attack(odds, state, line, cast, progress, of_attack)
    spread = odds.distributions
    main = [name for name in ("injury", "healed") if any(spread.get(name, ()))]
    odds.distributions = {name: spread[name] for name in (*main, "energy") if name in spread}
    odds.remarks = remarks + odds.remarks
    return odds


def _add_attack(odds: Odds, state: State, line: Line, cast: Cast, progress: Casting, of_attack: OfAttack) -> None:
    """The attack that follows, which comes only if the spell does."""
    later, held = copier(state)(), casting.building(cast)
    caster = later.fighters[cast.caster.name]
    caster.charge = Charge(cast.spell.name, energy.put_in(cast) + (held.energy if held else 0))
    if (weapon := charges.in_hand(caster)) is None:
        return
    target, said = progress.subjects[0], aim_of(progress) | ({"range": line["range"]} if "range" in line else {})
    keys = [f"{key}={quote(str(value))}" for key, value in said.items()]
    attack = of_attack(
        later, " ".join(["attack", quote(caster.name), "vs", quote(target), f"with={quote(weapon.name)}", *keys])
    )
    cast_chance = odds.chances["success"]
    injury = {amount: chance * cast_chance for amount, chance in attack.distributions["injury"].items()}
    odds.distributions["injury"] = dict(sorted({**injury, 0: injury.get(0, 0.0) + 1 - cast_chance}.items()))
    odds.chances |= {name: attack.chances[name] * cast_chance for name in _OF_THE_ATTACK if name in attack.chances}
    odds.needs, odds.defence, odds.samples = odds.needs + attack.needs, attack.defence, odds.samples or attack.samples
    odds.remarks.append("The injury is that of the attack which follows, if nothing changes before it.")
