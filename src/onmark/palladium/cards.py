"""A fighter in full."""

from typing import Any, get_args

from msgspec.structs import replace

from onmark.core import effects
from onmark.core.state import Effect
from onmark.core.text import counted, in_words
from onmark.game.views import Card
from onmark.palladium.keys import ADD_KEYS
from onmark.palladium.model import lists
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.saves import SAVE_BONUSES, SAVES, SPELL_STRENGTH
from onmark.palladium.model.spell import ENERGIES, Spell
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Weapon, written
from onmark.palladium.rules import payload, scores, speed
from onmark.palladium.rules.checks import ATTRIBUTES
from onmark.palladium.rules.conditions import helpless
from onmark.palladium.rules.injury import fields
from onmark.palladium.rules.magic import casting, energy
from onmark.palladium.rules.scores import Score

_BONUSES: tuple[Score, ...] = ("initiative", "strike", "parry", "dodge", "roll", "damage")
_RARER: tuple[Score, ...] = ("pull", "disarm", "entangle", "hold")
_ABILITIES = {"paired": "Paired Weapons", "quick_draw": "quick draw", "boxing": "boxing", "untrained": "untrained"}
_FLAGS = ("gun", "missile", "ranged", "blunt", "natural", "mounted", "holstered", "unskilled")


def as_typed(fighter: Fighter) -> dict[str, str | None]:
    """Those keys of `add` that are no plain number or word."""
    return {
        "regeneration": written(fighter.regeneration) if fighter.regeneration else None,
        "training": lists.as_typed(fighter.training),
        "skills": lists.as_typed(fighter.skills),
        "impervious": ",".join(fighter.impervious),
    }


def as_they_are(fighter: Fighter) -> dict[str, Any]:
    """The keys of `add`, with wounds and effects counted."""
    now = card(fighter).stats
    now |= {
        score: scores.value(fighter, score) for score in get_args(Score) if now[score] or scores.changes(fighter, score)
    }
    now |= {pool: getattr(fighter, pool) for pool in POOLS if getattr(fighter, f"max_{pool}")}
    now |= {name: energy.left(fighter, name) for name in ENERGIES if energy.most(fighter, name)}
    return now | {"attacks": scores.attacks_per_melee(fighter), "spd": speed.spd(fighter)}


def effect_in_words(effect: Effect) -> str:
    changes = dict(effect.changes)
    layer = [
        f"{changes.pop(key)} {scale}"
        for key, scale in ((fields.MEGA, "M.D.C."), (fields.ORDINARY, "S.D.C."))
        if key in changes
    ]
    layer += [f"A.R. {changes.pop(fields.RATING)}"] if fields.RATING in changes else []
    return effects.described(replace(effect, changes=changes, imposes=layer + effect.imposes), "round")


def card(fighter: Fighter) -> Card:
    stats: dict[str, Any] = {key.name: getattr(fighter, key.name, None) for key in ADD_KEYS}
    stats |= as_typed(fighter)
    for name in ENERGIES:
        dice = fighter.pool_dice.get(name)
        stats[name] = energy.most(fighter, name) or (written(dice) if dice else None)
    for pool in POOLS:
        dice = fighter.pool_dice.get(pool)
        stats[pool] = getattr(fighter, f"max_{pool}") or (written(dice) if dice else None)
    stats |= {"attacks": fighter.max_attacks, "ar": fighter.ar or None, "natural_ar": fighter.natural_ar or None}
    stats["parts"] = ",".join(f"{part.name}:{part.most}" for part in fighter.parts)
    weapons = [
        {"name": one.name, "damage": str(one.damage), "scale": "MD" if one.damage.mega else "SDC", "gun": one.gun}
        | {"ammo": fighter.shots_left(one), "playable": _is_playable(fighter, one)}
        for one in fighter.weapons
    ]
    sections = {
        "Body": _body(fighter, stats),
        "Combat": _combat(fighter),
        "Weapons": [_weapon(fighter, one) for one in (*fighter.arms(), fighter.punch)],
    }
    rarer = {
        "Saves and powers": _saves(fighter),
        "Spells and psionics": [_spell(fighter, spell) for spell in fighter.spells],
        "Skills": [", ".join(f"{skill} {percent}%" for skill, percent in fighter.skills.items())]
        * bool(fighter.skills),
        "Effects": [effect_in_words(effect) for effect in fighter.effects],
    }
    sections |= {heading: lines for heading, lines in rarer.items() if lines}
    spells = [
        {
            "name": one.name,
            "skill": None,
            "energy": one.cost,
            "pool": one.energy,
            "castable": _is_castable(fighter, one),
        }
        for one in fighter.spells
    ]
    return Card(stats=stats, weapons=weapons, sections=sections, extra={"spells": spells})


def _is_playable(fighter: Fighter, weapon: Weapon) -> bool:
    return not helpless(fighter) and weapon in fighter.ready() and payload.has(fighter, weapon)


def _is_castable(fighter: Fighter, spell: Spell) -> bool:
    """Points that are still to be rolled count only as far as they are sure."""
    dice = None if energy.most(fighter, spell.energy) else fighter.pool_dice.get(spell.energy)
    sure_to_have = dice is not None and spell.cost is not None and spell.cost <= dice.low
    return not helpless(fighter) and (sure_to_have or casting.is_affordable(fighter, spell))


def _body(fighter: Fighter, stats: dict[str, Any]) -> list[str]:
    def points(pool: str) -> str:
        now, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
        return str(stats[pool]) if now == most else f"{now} of {most}"

    pools = [f"{POOLS[pool]} {points(pool)}" for pool in ("hp", "sdc", "mdc") if stats[pool]]
    attributes = [f"{label} {scores.value(fighter, name)}" for name, label in ATTRIBUTES.items()]
    lines = [", ".join(pools + attributes), *_machine(fighter)]
    flight = f", or {speed.feet_per_action(fighter, manner='flying')} flying" if scores.value(fighter, "fly") else ""
    lines.append(f"Moves {speed.feet_per_action(fighter)} feet in an action{flight}")
    if fighter.regeneration:
        period = "round" if fighter.regeneration_every == 1 else f"{fighter.regeneration_every} rounds"
        lines.append(
            f"Regenerates {written(fighter.regeneration)} {POOLS.get(fighter.regenerates, 'points')} every {period}"
        )
    if stats["armor"]:
        rating = f", A.R. {scores.value(fighter, 'ar')}" if fighter.ar and not fighter.mega_armor else ""
        lines.append(f"Armour: {points('armor')} {'M.D.C.' if fighter.mega_armor else 'S.D.C.'}{rating}")
    if (natural_rating := scores.value(fighter, "natural_ar")) > 0:
        lines.append(f"Natural A.R. {natural_rating}")
    if fighter.parts:
        lines.append("Locations: " + ", ".join(f"{part.name} {part.most - part.lost}" for part in fighter.parts))
    return lines


def _combat(fighter: Fighter) -> list[str]:
    """The scores as they are now, with effects counted."""
    bonuses = {name: scores.value(fighter, name) for name in _BONUSES}
    if scores.has_auto_dodge(fighter):
        bonuses["auto_dodge"] = scores.value(fighter, "auto_dodge")
    if gun_strike := scores.value(fighter, "gun_strike"):
        bonuses["gun_strike"] = gun_strike
    if fighter.gun_dodge is not None:
        bonuses["gun_dodge"] = scores.value(fighter, "gun_dodge")
    bonuses |= {name: bonus for name in _RARER if (bonus := scores.value(fighter, name))}
    lines = [
        f"{counted(scores.attacks_per_melee(fighter), 'attack')} per melee",
        ", ".join(f"{name.replace('_', ' ')} {bonus:+}" for name, bonus in bonuses.items()),
    ]
    if fighter.has("blind") or scores.has_no_bonuses(fighter):
        lines.append("for now, no bonus counts to strike or to defend")
    if others := [label for name, label in _ABILITIES.items() if getattr(fighter, name)] + _natural_ranges(fighter):
        lines.append(", ".join(others))
    return lines


def _natural_ranges(fighter: Fighter) -> list[str]:
    ranges = {}
    if (critical := scores.value(fighter, "critical")) < 20:
        ranges["critical"] = critical
    if fighter.knockout:
        ranges["knockout"] = scores.value(fighter, "knockout")
    if fighter.death_blow:
        ranges["death blow"] = scores.value(fighter, "death_blow")
    return [f"{name} on {least}{'+' if least < 20 else ''}" for name, least in ranges.items()]


def _weapon(fighter: Fighter, weapon: Weapon) -> str:
    details = [name for name in _FLAGS if getattr(weapon, name)]
    details += [f"{name} {bonus:+}" for name in ("strike", "parry") if (bonus := getattr(weapon, name))]
    extras = {
        f"burst {weapon.burst}": weapon.burst,
        f"{weapon.range} feet": weapon.range,
        f"{fighter.shots_left(weapon)} of {weapon.payload} left": weapon.payload,
        f"a burst uses {weapon.burst_size}": weapon.burst_size,
        f"volleys of {' or '.join(map(str, weapon.volleys))}": weapon.volleys,
        in_words(weapon.guidance): weapon.guidance != "none",
        f"blast {weapon.blast} feet": weapon.blast,
        f"costs {weapon.spends}": weapon.spends,
        fighter.out_of_use(weapon) or f"on the {weapon.location}": weapon.location or fighter.out_of_use(weapon),
    }
    details += [text for text, applies in {**extras, f"{weapon.cost} attacks": weapon.cost > 1}.items() if applies]
    return f"{weapon.name}: {weapon.damage}" + (f" ({', '.join(details)})" if details else "")


def _machine(fighter: Fighter) -> list[str]:
    if not fighter.max_main_body:
        return []
    state = "left" if fighter.outside else "stopped" if fighter.stopped else "running"
    points = f"{fighter.main_body} of {fighter.max_main_body} {'S.D.C.' if fighter.sdc_machine else 'M.D.C.'}"
    adds = ", ".join(f"{in_words(bonus)} {amount:+}" for bonus, amount in fighter.training.items())
    return [f"Machine ({state}): main body {points}" + (f"; piloting adds {adds}" if adds else "")]


def _saves(fighter: Fighter) -> list[str]:
    bonuses = [
        f"{one.removeprefix('save_')} {bonus:+}" for one in SAVE_BONUSES if (bonus := scores.value(fighter, one))
    ]
    lines = {
        ", ".join(bonuses): bonuses,
        f"impervious to {', '.join(fighter.impervious)}": fighter.impervious,
        f"a {fighter.psychic} psychic": fighter.psychic != "none",
        f"Horror Factor {scores.value(fighter, 'horror')}": scores.value(fighter, "horror") > 0,
        f"spell strength {(strength := scores.value(fighter, 'spell_strength'))}": strength != SPELL_STRENGTH,
    }
    return [line for line, applies in lines.items() if applies]


def _spell(fighter: Fighter, spell: Spell) -> str:
    cost = "cost not given" if spell.cost is None else f"{spell.cost} {ENERGIES[spell.energy]}"
    actions = casting.actions_for(Options(), fighter, spell)
    details = [cost, *([f"level {spell.level}"] if spell.level else []), counted(actions, "action")]
    if spell.save == "dodge":
        details.append(f"strikes with {spell.strike_total}" if spell.strike_total else "rolls to strike")
    elif spell.save != "none":
        details.append(f"save against {SAVES[spell.save].label}" + " for half" * spell.half)
    at_once = {f"{spell.damage} damage": spell.damage, f"heals {spell.heals and written(spell.heals)}": spell.heals}
    details += [text for text, applies in at_once.items() if applies and not spell.every]
    details += [f"{spell.range} feet"] * bool(spell.range) + [counted(spell.rounds, "round")] * bool(spell.rounds)
    return f"{effect_in_words(replace(casting.as_effect(spell), turns=0))}: {', '.join(details)}"
