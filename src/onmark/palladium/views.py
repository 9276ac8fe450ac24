"""What is shown of a fighter, and the grid of attacks."""

from typing import Any

from onmark.core.state import Effect
from onmark.core.text import counted
from onmark.game.views import Card, Chart, Meter, Row, health_word
from onmark.palladium.keys import ADD_KEYS, CONDITIONS, IMPOSABLE, SET_KEYS
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon, written
from onmark.palladium.rules import scores
from onmark.palladium.rules.scores import Score
from onmark.palladium.rules.turn import melee_round

_METERS = {"hp": "HP", "mdc": "MDC", "sdc": "SDC", "armor": "Armour"}
_AT_A_GLANCE: tuple[Score, ...] = ("strike", "parry", "dodge")
_BONUSES: tuple[Score, ...] = ("initiative", "strike", "parry", "dodge", "roll", "damage")
_RARER: tuple[Score, ...] = ("pull", "disarm", "entangle", "hold")
_ATTRIBUTES: dict[Score, str] = {"pe": "P.E.", "pp": "P.P.", "ps": "P.S."}
_ABILITIES = {"paired": "Paired Weapons", "quick_draw": "quick draw", "boxing": "boxing", "untrained": "untrained"}
_WIDEST = 12  # columns of the grid


def conditions(fighter: Fighter) -> list[str]:
    under = {name: fighter.has(condition) for name, condition in IMPOSABLE.items()}
    under |= {"entangled": bool(fighter.entangled_by), "disarmed": bool(fighter.dropped)}
    return [name for name in CONDITIONS if (under[name] if name in under else getattr(fighter, name))]


def row(state: State, fighter: Fighter) -> Row:
    meters = [
        Meter(pool, "Armour MDC" if pool == "armor" and fighter.mega_armor else label, getattr(fighter, pool), most)
        for pool, label in _METERS.items()
        if (most := getattr(fighter, f"max_{pool}"))
    ]
    glance = {"Attacks": f"{fighter.attacks}/{scores.attacks_per_melee(fighter)}"}
    glance |= {name.capitalize(): f"{scores.value(fighter, name):+}" for name in _AT_A_GLANCE}
    numbers = {key.name: getattr(fighter, key.name) for key in SET_KEYS if hasattr(fighter, key.name)}
    numbers["parts"] = ",".join(map(str, fighter.parts))
    left = 0 if fighter.dead or fighter.coma else fighter.hp + fighter.sdc + fighter.mdc
    whole = fighter.max_hp + fighter.max_sdc + fighter.max_mdc
    return Row(
        meters=meters,
        health=health_word(left, whole or 1),
        conditions=conditions(fighter),
        vitals={key: getattr(fighter, key) for key in ("hp", "sdc", "mdc", "armor", "attacks", "borrowed")},
        glance=glance,
        of_the_order=["Attacks"],
        remarks=[] if fighter.dead else _remarks(fighter),
        numbers=numbers,
    )


def _remarks(fighter: Fighter) -> list[str]:
    out = "unconscious" if fighter.unconscious else "dazed"
    remarks = {
        f"held by {fighter.held_by}": fighter.held_by,
        f"holds {fighter.holding}": fighter.holding,
        f"entangled by {fighter.entangled_by}: {fighter.trapped}": fighter.entangled_by,
        f"disarmed: {', '.join(fighter.dropped)}": fighter.dropped,
        f"{out} for this round and {fighter.rounds - 1} more": fighter.rounds
        and (fighter.unconscious or fighter.dazed),
        f"skips {counted(fighter.skips, 'turn')}": fighter.skips and fighter.attacks and not fighter.out,
        f"borrowed {fighter.borrowed}": fighter.borrowed,
        "no automatic parry": fighter.struck_with_both and not fighter.out,
    }
    ruined = [f"{part.name} destroyed" for part in fighter.parts if part.lost >= part.most]
    return [remark for remark, applies in remarks.items() if applies] + ruined + [*map(_effect, fighter.effects)]


def _effect(effect: Effect) -> str:
    does = [f"{score.replace('_', ' ')} {amount:+}" for score, amount in effect.changes.items()] + effect.imposes
    if effect.turns:
        does.append(counted(effect.turns, "round"))
    return f"{effect.name} ({', '.join(does)})" if does else effect.name


def card(fighter: Fighter) -> Card:
    stats: dict[str, Any] = {key.name: getattr(fighter, key.name) for key in ADD_KEYS}
    for pool in POOLS:
        dice = fighter.pool_dice.get(pool)
        stats[pool] = getattr(fighter, f"max_{pool}") or (written(dice) if dice else None)
    stats |= {"attacks": fighter.max_attacks, "ar": fighter.ar or None, "natural_ar": fighter.natural_ar or None}
    stats["parts"] = ",".join(f"{part.name}:{part.most}" for part in fighter.parts)
    weapons = [
        {"name": one.name, "damage": str(one.damage), "scale": "MD" if one.damage.mega else "SDC", "gun": one.gun}
        for one in fighter.weapons
    ]
    sections = {
        "Body": _body(fighter, stats),
        "Combat": _combat(fighter),
        "Weapons": [_weapon(one) for one in (*fighter.arms(), fighter.punch)],
    }
    if fighter.effects:
        sections["Effects"] = [_effect(effect) for effect in fighter.effects]
    return Card(stats=stats, weapons=weapons, sections=sections)


def _body(fighter: Fighter, stats: dict[str, Any]) -> list[str]:
    def points(pool: str) -> str:
        now, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
        return str(stats[pool]) if now == most else f"{now} of {most}"

    pools = [f"{POOLS[pool]} {points(pool)}" for pool in ("hp", "sdc", "mdc") if stats[pool]]
    attributes = [f"{label} {scores.value(fighter, name)}" for name, label in _ATTRIBUTES.items()]
    lines = [", ".join(pools + attributes)]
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


def _weapon(weapon: Weapon) -> str:
    details = [
        name for name in ("gun", "ranged", "blunt", "natural", "holstered", "unskilled") if getattr(weapon, name)
    ]
    details += [f"{name} {bonus:+}" for name in ("strike", "parry") if (bonus := getattr(weapon, name))]
    extras = {f"burst {weapon.burst}": weapon.burst, f"{weapon.range} feet": weapon.range}
    details += [text for text, applies in {**extras, f"{weapon.cost} attacks": weapon.cost > 1}.items() if applies]
    return f"{weapon.name}: {weapon.damage}" + (f" ({', '.join(details)})" if details else "")


def chart(state: State, fighters: list[Fighter]) -> Chart | None:
    """The referee's paper grid: a column for each pass, and a box for each attack, with what it went on."""
    standing = [fighter for fighter in fighters if not fighter.out]
    if not (state.round and standing):
        return None
    spread = melee_round.spread_over(state) if state.options.order == "spread" else 0
    first = max(1, state.pass_ - _WIDEST + 3)
    last = max(state.pass_, spread, *(len(one.spent) + one.attacks for one in standing))
    passes = range(first, min(first + _WIDEST, last + 1))
    cells = {one.name: [_cell(one, this_pass, spread) for this_pass in passes] for one in standing}
    return Chart(title="Attacks", columns=list(map(str, passes)), cells=cells, now=state.pass_ - first)


def _cell(fighter: Fighter, this_pass: int, spread: int) -> str:
    """`spread` is the number of passes over which attacks are spread, or 0 if there is one in each."""
    box = this_pass - 1
    missed = fighter.spent.count("")  # the passes before a late arrival
    if spread and this_pass > missed:
        if not melee_round.is_due(fighter, this_pass, spread):
            return ""
        box = missed + melee_round.turns_by(fighter, box, spread) - melee_round.turns_by(fighter, missed, spread)
    if box < len(fighter.spent):
        return fighter.spent[box]
    return "●" if box < len(fighter.spent) + fighter.attacks else ""
