"""A fighter's spells, at a glance and in full."""

from typing import Any

from onmark.core import effects
from onmark.core.text import counted, listed
from onmark.gurps.body_views import lasting
from onmark.gurps.model.damage_notation import written
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Running, Spell
from onmark.gurps.rules.magic import charges, skill, spellbook

_UNREAD = {"energy": "cost", "time": "time", "lasts": "duration", "maintain": "upkeep", "resist": "resisted by"}


def remarks(fighter: Fighter) -> list[str]:
    found = [_running(fighter, running) for running in fighter.running]
    if fighter.casting and fighter.concentrating:
        found.append(f"casting {fighter.casting.spell}")
    if charge := fighter.charge:
        weapon = charges.in_hand(fighter)
        does = charges.damage(fighter, weapon) if weapon and weapon.damage else f"{charge.energy} energy"
        more = f"; {counted(charge.turns_left, 'more turn')} to build" if charge.turns_left else ""
        found.append(f"holding {charge.spell} ({does}{more})")
    return found


def _running(fighter: Fighter, running: Running) -> str:
    others = [name for name in running.subjects if name != fighter.name]
    upkeep = f", upkeep {running.upkeep}" if running.upkeep else ""
    left = "free upkeep" if running.upkeep == 0 else lasting(running.left) + upkeep
    return f"running {running.spell}{f' on {listed(others)}' if others else ''} ({left})"


def vitals(fighter: Fighter) -> dict[str, Any]:
    found: dict[str, Any] = {"running": [one.spell for one in fighter.running]} if fighter.running else {}
    return found | ({"holding": fighter.charge.spell} if fighter.charge else {})


def lines(fighter: Fighter) -> list[str]:
    return [described(fighter, spell) for spell in fighter.spells]


def described(fighter: Fighter, spell: Spell) -> str:
    parts = [f"{spell.name} {skill.basis(fighter, spell).level}"]
    parts += [spell.kind] * (spell.kind != "regular") + ["information"] * spell.information
    parts += [f"cost {spell.cost_in_words or spell.energy}"] if spell.energy else []
    parts += [f"{lasting(spell.time)} to cast"] if spell.time > 1 else []
    parts += [f"lasts {lasting(spell.lasts)}"] if spell.lasts else []
    parts += [f"upkeep {spell.maintain}"] if spell.maintain else []
    parts += ["needs concentration"] * spell.concentration
    if spell.resist:
        rolls = " or ".join(name.upper() if len(name) == 2 else name.title() for name in spell.resist)
        parts.append(f"resisted by {rolls}" + (f"{spell.resist_bonus:+}" if spell.resist_bonus else ""))
    each = {0: "", 1: " for each point"}.get(spell.per, f" for each {spell.per} points")
    attacks = spellbook.attacks_of(fighter, spell.name)
    if damage := spell.damage or (attacks[0].damage if attacks else None):
        parts.append(f"{damage}, and {written(spell.further)} more{each} after" if spell.further else f"{damage}{each}")
    parts += [f"heals {spell.heals}{each}"] if spell.heals else []
    if spell.effect:
        parts.append(f"effect{effects.described(spell.effect).removeprefix(spell.effect.name)}")
        parts += [f"its harm or healing{each}"] if each and (spell.effect.damage or spell.effect.heals) else []
    parts += [f"{_UNREAD.get(key, key)} {words!r} (not counted)" for key, words in spell.unread.items()]
    return ", ".join(parts)
