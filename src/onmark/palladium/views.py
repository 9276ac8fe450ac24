"""What is shown of a fighter, and the grid of attacks."""

from typing import Any

from onmark.core.text import counted
from onmark.game.views import Card, Chart, Meter, Row, health_word
from onmark.palladium.keys import ADD_KEYS, CONDITIONS, SET_KEYS
from onmark.palladium.model.fighter import POOLS, Fighter, State
from onmark.palladium.model.weapon import Weapon, written

_METERS = {"hp": "HP", "mdc": "MDC", "sdc": "SDC", "armor": "Armour"}
_BONUSES = ("initiative", "strike", "parry", "dodge", "roll", "damage")
_RARER = ("auto_dodge", "gun_strike", "gun_dodge", "pull", "disarm", "entangle", "hold")
_ABILITIES = {"paired": "Paired Weapons", "quick_draw": "quick draw", "boxing": "boxing", "untrained": "untrained"}
_WIDEST = 12  # columns of the grid


def conditions(fighter: Fighter) -> list[str]:
    derived = {"entangled": fighter.entangled_by, "disarmed": fighter.dropped}
    return [name for name in CONDITIONS if (derived[name] if name in derived else getattr(fighter, name))]


def row(state: State, fighter: Fighter) -> Row:
    meters = [
        Meter(pool, "Armour MDC" if pool == "armor" and fighter.mega_armor else label, getattr(fighter, pool), most)
        for pool, label in _METERS.items()
        if (most := getattr(fighter, f"max_{pool}"))
    ]
    glance = {"Attacks": f"{fighter.attacks}/{fighter.max_attacks}"}
    glance |= {name.capitalize(): f"{getattr(fighter, name):+}" for name in ("strike", "parry", "dodge")}
    numbers = {key.name: getattr(fighter, key.name) for key in SET_KEYS if hasattr(fighter, key.name)}
    numbers["parts"] = ",".join(map(str, fighter.parts))
    body = fighter.hp + fighter.sdc + fighter.mdc, fighter.max_hp + fighter.max_sdc + fighter.max_mdc
    return Row(
        meters=meters,
        health=health_word(0 if fighter.dead or fighter.coma else body[0], body[1] or 1),
        conditions=conditions(fighter),
        vitals={key: getattr(fighter, key) for key in ("hp", "sdc", "mdc", "armor", "attacks", "borrowed")},
        glance=glance,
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
        "no automatic parry": fighter.open and not fighter.out,
    }
    ruined = [f"{part.name} destroyed" for part in fighter.parts if part.lost >= part.most]
    return [remark for remark, applies in remarks.items() if applies] + ruined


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
    return Card(stats=stats, weapons=weapons, sections=sections)


def _body(fighter: Fighter, stats: dict[str, Any]) -> list[str]:
    def points(pool: str) -> str:
        now, most = getattr(fighter, pool), getattr(fighter, f"max_{pool}")
        return str(stats[pool]) if now == most else f"{now} of {most}"

    pools = [f"{POOLS[pool]} {points(pool)}" for pool in ("hp", "sdc", "mdc") if stats[pool]]
    lines = [", ".join([*pools, f"P.E. {fighter.pe}", f"P.P. {fighter.pp}", f"P.S. {fighter.ps}"])]
    if stats["armor"]:
        rating = f", A.R. {fighter.ar}" if fighter.ar and not fighter.mega_armor else ""
        lines.append(f"Armour: {points('armor')} {'M.D.C.' if fighter.mega_armor else 'S.D.C.'}{rating}")
    if fighter.natural_ar:
        lines.append(f"Natural A.R. {fighter.natural_ar}")
    if fighter.parts:
        lines.append("Locations: " + ", ".join(f"{part.name} {part.most - part.lost}" for part in fighter.parts))
    return lines


def _combat(fighter: Fighter) -> list[str]:
    shown = [*_BONUSES, *(name for name in _RARER if getattr(fighter, name) or "dodge" in name)]
    bonuses = [f"{name.replace('_', ' ')} {bonus:+}" for name in shown if (bonus := getattr(fighter, name)) is not None]
    ranges = {"critical": fighter.critical < 20 and fighter.critical, "knockout": fighter.knockout}
    ranges["death blow"] = fighter.death_blow
    others = [label for name, label in _ABILITIES.items() if getattr(fighter, name)]
    others += [f"{name} on {least}{'+' if least < 20 else ''}" for name, least in ranges.items() if least]
    return [
        f"{counted(fighter.max_attacks, 'attack')} per melee",
        ", ".join(bonuses),
        *filter(None, [", ".join(others)]),
    ]


def _weapon(weapon: Weapon) -> str:
    details = [
        name for name in ("gun", "ranged", "blunt", "natural", "holstered", "unskilled") if getattr(weapon, name)
    ]
    details += [f"{name} {bonus:+}" for name in ("strike", "parry") if (bonus := getattr(weapon, name))]
    extras = {f"burst {weapon.burst}": weapon.burst, f"{weapon.range} feet": weapon.range}
    details += [text for text, applies in {**extras, f"{weapon.cost} attacks": weapon.cost > 1}.items() if applies]
    return f"{weapon.name}: {weapon.damage}" + (f" ({', '.join(details)})" if details else "")


def chart(state: State, fighters: list[Fighter]) -> Chart | None:
    """The referee's paper grid: a box for each attack, saying what it went on, or that it is still there."""
    standing = [fighter for fighter in fighters if not fighter.out]
    if not (state.round and standing):
        return None
    first = max(0, state.pass_ - _WIDEST + 2)
    last = min(first + _WIDEST, max(state.pass_, *(len(one.spent) + one.attacks for one in standing)))
    cells = {
        one.name: [
            one.spent[box] if box < len(one.spent) else "●" if box < len(one.spent) + one.attacks else ""
            for box in range(first, last)
        ]
        for one in standing
    }
    now = None if state.options.order == "spread" else state.pass_ - 1 - first
    return Chart(title="Attacks", columns=[str(box + 1) for box in range(first, last)], cells=cells, now=now)
