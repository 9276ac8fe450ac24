"""Keys that do nothing on the line where they are given. Each is warned of, and the line is played without it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.maneuvers import Maneuver
from onmark.hero.model.powers import Power, Slot
from onmark.hero.model.state import State
from onmark.hero.model.weapon import ADJUSTING, HARMING, ON_THE_MIND, PLACED, Does, Weapon
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.combat_values import range_penalty
from onmark.hero.rules.attack.damage_classes import POINTS_A_CLASS
from onmark.hero.rules.on_map import sight
from onmark.language.command import Line

WORDING = "{key} does nothing for {who}: {why}."  # the odds know these warnings by it
_READ_FOR = {"dodge": ("dcv",), "block": ("ocv", "dcv"), "escape": ("dc",)}  # the keys of maneuvers that are no attacks
_ONLY_FOR: dict[tuple[str, ...], tuple[Does, ...]] = {  # the keys of `weapon` that only some kinds read
    ("of",): ADJUSTING,
    ("into",): ("drain",),
    ("fades",): ("drain", "aid"),
    ("more_maximum",): ("aid", "drain"),
    ("reuse",): ("heal",),
    ("restores_only",): ("aid",),
    ("kept_up",): ("aid", "drain", "barrier"),
    ("senses",): ("flash", "darkness"),
    ("pd", "ed"): ("entangle", "barrier"),
    ("body",): ("barrier",),
    ("more_body", "takes_no_damage"): ("entangle",),
    ("penetrating", "penetrating_levels", "reduced_penetration", "armor_piercing"): HARMING,
    ("stun_only", "knockback", "does_body"): HARMING,
}


class Idle(NamedTuple):
    key: str
    why: str


def warn(table: Table, line: Line, who: list[Fighter], why: str, *keys: str) -> None:
    """Of each of these keys that the line gives."""
    for key in keys:
        if key in line and line[key] is not False:
            table.warn(WORDING, key=key if line[key] is True else f"{key}=", who=who, why=why)


def of_attacks(state: State, table: Table, attacks: list[Attack]) -> None:
    """Once for all the attackers of whom the same is true."""
    found: dict[Idle, list[Fighter]] = defaultdict(list)
    for attack in attacks:
        for idle in (*_of_attack(state, attack), *_of_the_ground(state, attack)):
            found[idle].append(attack.attacker)
    for idle, attackers in found.items():
        table.warn(WORDING, key=idle.key, who=attackers, why=idle.why)


def _of_attack(state: State, attack: Attack) -> Iterator[Idle]:
    declared, weapon, maneuver = attack.declared, attack.weapon, attack.maneuver
    distance = declared.range or 0
    if distance > state.hex and weapon.mental:
        yield Idle("range=", "a mental attack has no range modifier")
    elif distance > state.hex and not attack.ranged and not weapon.at_a_spot:
        yield Idle("range=", f"{attack.name} is hand to hand")
    by_the_map = declared.range is None and state.figure(attack.attacker) is not None
    if declared.brace and not (attack.kind == "ranged" and (by_the_map or range_penalty(state, distance))):
        yield Idle("brace", "there is no range modifier to offset, and it still halves DCV")
    if declared.velocity and not (maneuver.velocity or maneuver.moving):
        yield Idle("velocity=", f"{attack.name} takes nothing from velocity")
    if declared.adjacent and not weapon.at_a_spot:
        yield Idle("adjacent", f"{attack.name} is no area attack")
    if declared.of and maneuver.does != "disarm" and weapon.does not in ADJUSTING:
        yield Idle("of=", f"{attack.name} is no disarm, and adjusts nothing")
    if (declared.level or declared.order) and weapon.does not in ON_THE_MIND:
        yield Idle("level=" if declared.level else "order=", f"{attack.name} does not work on the mind")
    if declared.at and not attack.has_a_location:
        yield Idle("at=", f"{attack.name} has no hit location")
    if (declared.shots or declared.swept) and not weapon.autofire:
        yield Idle("shots=" if declared.shots else "swept=", f"{attack.name} has no Autofire")
    if declared.distances and not weapon.at_a_spot:
        yield Idle("distance=", f"{attack.name} is no area attack")
    if declared.defense is not None and not attack.meets_an_unusual_defence:
        yield Idle("defense=", f"{attack.name} is no NND or AVAD")
    if declared.dc is not None and maneuver.damage == "none":
        yield Idle("dc=", f"{attack.name} does no damage")
    if not attack.levels and (declared.dcv_levels or declared.damage_levels):
        yield Idle("dcv_levels=" if declared.dcv_levels else "damage_levels=", "there are no combat levels")
    if 0 < declared.push < POINTS_A_CLASS and maneuver.does == "strike":
        yield Idle("push=", f"a damage class takes {POINTS_A_CLASS} points, and the END is still spent")


def _of_the_ground(state: State, attack: Attack) -> Iterator[Idle]:
    declared = attack.declared
    if declared.mode and not attack.maneuver.moving:
        yield Idle("mode=", f"{attack.name} is no moving maneuver")
    if (declared.cover or declared.covered is not None) and not sight.meets_cover(attack):
        yield Idle("cover=" if declared.cover else "covered=", "cover does not hinder a mental or an area attack")
    if declared.through and not (sight.meets_cover(attack) and (declared.cover or state.figure(attack.attacker))):
        yield Idle("through", "there is no cover to shoot through")


def of_slot(table: Table, line: Line, who: list[Fighter], slot: Slot) -> None:
    if not slot.pool:
        warn(table, line, who, f"{slot.name} is in no multipower", "variable")
    if not slot.requires:
        warn(table, line, who, f"{slot.name} requires no roll", "requires_per")


def of_power(table: Table, line: Line, who: list[Fighter], power: Power) -> None:
    of_slot(table, line, who, power)
    if not power.invisible:
        warn(table, line, who, f"{power.name} is no Invisibility", "no_fringe")
    if "invisible" not in line and "flash_defense" not in line:
        warn(table, line, who, "it goes with invisible or flash_defense=", "senses")
    if not power.regenerates:
        warn(table, line, who, f"{power.name} is no Regeneration", "per")
    if not power.adds_classes:
        warn(table, line, who, f"{power.name} adds no damage classes", "adds_to", "killing_only")
    if not power.changes.keys() & {"pd", "ed", "md", "power_defense", "flash_defense"}:
        warn(table, line, who, f"{power.name} is no defence", "covers", "only", "luck", "impenetrable")


def of_weapon(table: Table, line: Line, who: list[Fighter], weapon: Weapon) -> None:
    of_slot(table, line, who, weapon)
    if not weapon.killing:
        warn(table, line, who, f"{weapon.name} is no killing attack", "multiplier")
    if weapon.vs == "none":
        warn(table, line, who, f"{weapon.name} meets no defence", "armor_piercing")
    else:
        warn(table, line, who, f"{weapon.name} is no NND or AVAD", "does_body")
    for keys, kinds in _ONLY_FOR.items():
        if weapon.does not in kinds:
            warn(table, line, who, f"{weapon.name} does {weapon.does.replace('_', ' ')}", *keys)
    if weapon.does in PLACED:
        warn(table, line, who, f"{weapon.name} rolls no dice", "damage", "constant", "increments", "standard_effect")
    if not weapon.charges:
        warn(table, line, who, f"{weapon.name} has no charges", "clips")
    if weapon.increments < 2:
        warn(table, line, who, f"{weapon.name} is rolled only once", "interval")
    if not weapon.at_a_spot:
        warn(table, line, who, f"{weapon.name} is no area attack", "shape")


def of_maneuver(table: Table, line: Line, who: list[Fighter], maneuver: Maneuver) -> None:
    if maneuver.does not in _READ_FOR:
        return
    keys = ("ocv", "dcv", "dc", "damage", "velocity", "follows", "moving", "falls", "armed")
    unread = [key for key in keys if key not in _READ_FOR[maneuver.does] and line.get(key) not in (0, "none")]
    warn(table, line, who, f"{maneuver.name} is a way to {maneuver.does}", *unread)
