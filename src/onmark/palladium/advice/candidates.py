"""The attacks and replies that are worth weighing."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from msgspec import convert

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.core.text import listed
from onmark.palladium.advice import estimates
from onmark.palladium.advice.players import health
from onmark.palladium.model.attack import Declaration
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import REACH
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import payload
from onmark.palladium.rules.attack import declare, group
from onmark.palladium.rules.attack.defence import MOST_DODGED
from onmark.palladium.rules.attack.landing import HARMLESS
from onmark.palladium.rules.conditions import helpless
from onmark.palladium.rules.injury import armor
from onmark.palladium.rules.on_map import sights

Keys = dict[str, Any]  # the words and keys of an attack line
_MOST_WEAPONS, _MOST_PAIRED, _MOST_SINGLY, _MOST_ALONE = 12, 4, 6, 3
_UNDODGED, _LARGEST_VOLLEY = MOST_DODGED + 1, 12


class Candidate(NamedTuple):
    label: str
    keys: Keys


def grips(fighter: Fighter) -> list[list[Weapon]]:
    """Each weapon that is ready and loaded, and with Paired Weapons each pair of the heaviest.

    The lighter of a pair comes first, since that is the one that a parry stops.
    """
    ready = [weapon for weapon in fighter.ready() if payload.has(fighter, weapon)] or [fighter.punch]
    if len(ready) > _MOST_WEAPONS:
        ready = sorted(ready, key=_heaviest_first)[:_MOST_WEAPONS]
    pairable = [one for one in ready if one.melee and one is not fighter.punch] if fighter.paired else []
    heaviest = sorted(pairable, key=_heaviest_first)[:_MOST_PAIRED]
    return [[one] for one in ready] + [[second, first] for first, second in combinations(heaviest, 2)]


def _heaviest_first(weapon: Weapon) -> tuple[bool, float]:
    return not weapon.damage.mega, -weapon.damage.dice.mean


def attacks(state: State, given: Keys, target: Fighter, able: list[Fighter], *, to_stop: bool) -> Iterator[Candidate]:
    """One attacker's weapons and moves; or those of a group who are `able` together, and each kind of them alone."""
    named = state.named(given["attackers"])
    if len(named) == 1:
        for label, keys in _with_each_weapon(named[0], given):
            yield Candidate(label, keys)
            if "as" not in given:
                more = _variants(state, named[0], [named[0].weapon(name) for name in keys["with"]], given, target)
                yield from (Candidate(wording.format(label), keys | how) for wording, how in more)
        yield from _moves(named[0], given, target, to_stop)
        return
    idle = with_no_attack_now(state, named)
    able = [one for one in able if one not in idle]
    if given.get("range", 0) > REACH:
        able = [one for one in able if not is_a_blow(state, {**given, "attackers": [one.name]})]
    if able:
        whole = len(able) == len(named)
        label = "all together" if whole else f"{listed([one.name for one in able])} together" if able[1:] else ""
        yield from [Candidate(label, {**given, "attackers": [one.name for one in able]})] * bool(label)
    standing = [one for one in named if not helpless(one)]
    if (due := [one for one in standing if one not in idle])[1:] and "with" not in given:
        held = [[one.name for one in fighter.ready()] for fighter in due]
        for name in held[0][:-1][:_MOST_SINGLY]:  # the last is the punch
            if all(name in names for names in held) and any(name != names[0] for names in held):
                yield Candidate(f"all with {name}", {**given, "attackers": [one.name for one in due], "with": [name]})
    first_of_each_kind: dict[str, Fighter] = {}
    for fighter in (*able, *standing):
        first_of_each_kind.setdefault(fighter.group or fighter.name, fighter)
    kinds = list(first_of_each_kind.values())[:_MOST_SINGLY]
    alone = [
        Candidate(f"{fighter.name} alone: {label}", keys)
        for fighter in kinds
        for label, keys in _with_each_weapon(fighter, {**given, "attackers": [fighter.name]})
    ]
    alone.sort(key=lambda one: -weight(state, one.keys))
    for in_melee in (True, False):
        yield from [one for one in alone if is_a_blow(state, one.keys) == in_melee][:_MOST_ALONE]


def with_no_attack_now(state: State, fighters: list[Fighter]) -> list[Fighter]:
    """Those whom a line for them all would pass over."""
    standing = [one for one in fighters if not helpless(one)]
    due = group.acting(state, standing).fighters if standing else []
    return [one for one in standing if one not in due]


def _weapons(state: State, keys: Keys) -> list[Weapon]:
    declared = convert(keys, Declaration)
    return [one for fighter in state.named(keys["attackers"]) for one in declare.weapons_for(fighter, declared)]


def is_a_blow(state: State, keys: Keys) -> bool:
    return any(weapon.melee for weapon in _weapons(state, keys))


def weight(state: State, keys: Keys) -> float:
    """The damage of its weapons, which is enough to choose the few that are worth weighing again."""
    damage = [one.burst if keys.get("burst") and one.burst else one.damage for one in _weapons(state, keys)]
    return estimates.mean_damage(state.options, damage * keys.get("volley", 1), against_mega=False)


def _with_each_weapon(fighter: Fighter, given: Keys) -> Iterator[Candidate]:
    try:
        named = [[fighter.weapon(name) for name in given["with"]]] if "with" in given else grips(fighter)
    except Refused:  # which the scales have heard already
        return
    for names in ([weapon.name for weapon in grip] for grip in named):
        move = f"{given['as'].replace('_', ' ')} with " if "as" in given else ""
        yield Candidate(move + listed(names), {**given, "with": names})


def volleys(fighter: Fighter, launcher: Weapon) -> list[int]:
    """Those worth weighing, of which the last is the best: up to the smallest that cannot be dodged."""
    sizes = [size for size in launcher.volleys or (2, _UNDODGED) if size > 1 and payload.has(fighter, launcher, size)]
    return [size for size in sizes if size < _UNDODGED] + [size for size in sizes if size >= _UNDODGED][:1]


def _variants(
    state: State, fighter: Fighter, grip: list[Weapon], given: Keys, target: Fighter
) -> Iterator[tuple[str, Keys]]:
    """Each with a wording, into which the weapon's name goes."""
    weapon = grip[0]
    if weapon.missile:
        left = fighter.shots_left(weapon) or _UNDODGED
        largest = [size for size in weapon.volleys or [min(left, _LARGEST_VOLLEY)] if 1 < size <= left][-1:]
        for size in dict.fromkeys(volleys(fighter, weapon) + largest) if "volley" not in given else ():
            yield f"volley of {size} from {{}}", {"volley": size}
        return
    marks = _marks(target) if "at" not in given else []
    for mark in marks:
        yield "{} at the " + mark.replace("{", "{{").replace("}", "}}"), {"at": mark}
    if not weapon.melee and (state.objects if state.map else "cover" in given):
        sight = sights.between(state, fighter, target)
        yield from [("{} through the cover", {"through": True})] * bool("cover" in given or (sight and sight.cover))
    if weapon.gun:
        yield "aimed {}", {"aimed": True}
        for mark in marks[:1]:
            yield "aimed {} at the " + mark.replace("{", "{{").replace("}", "}}"), {"aimed": True, "at": mark}
        if weapon.burst and payload.has(fighter, weapon, payload.burst_size(QUIET, weapon)):
            yield "burst from {}", {"burst": True}
    elif weapon.melee and len(grip) == 1:
        if fighter.death_blow:
            yield "death blow with {}", {"as": "death_blow"}
        if weapon is fighter.punch or (
            armor.is_mega(target) and not weapon.damage.mega and weapon.damage.dice.high >= state.options.mega / 4
        ):
            yield "power {}", {"as": "power"}


def _marks(target: Fighter) -> list[str]:
    """The location that he cannot live without, and the largest if a hit on it may count for more than on him."""
    left = [part for part in target.locations if part.lost < part.most]
    vital, largest = health.vital_part(target), max(left, key=lambda part: part.most - part.lost, default=None)
    outermost = target.main_body if target.inside else target.armor
    marks = [vital, largest if largest and 0 < outermost < largest.most - largest.lost else None]
    return list(dict.fromkeys(part.name for part in marks if part))


def _moves(fighter: Fighter, given: Keys, target: Fighter, to_stop: bool) -> list[Candidate]:
    if {"as", "with", "volley"} & set(given):
        return []
    moves = ["flip", "tackle", "knockdown", "hold"]
    if fighter.knockout:
        moves.append("knockout")
    if any(not one.fixed for one in target.in_hand()):
        moves.append("disarm")
    return [Candidate(move, {**given, "as": move}) for move in moves if to_stop or move not in HARMLESS]


def replies(state: State, defender: Fighter) -> list[list[str]]:
    """The heaviest weapons to strike back with, by name. A punch is among them only if there is nothing else."""

    def damage(grip: list[Weapon]) -> float:
        return estimates.mean_damage(state.options, [one.damage for one in grip], against_mega=False)

    quick = [grip for grip in grips(defender) if all(one.cost == 1 for one in grip)]
    armed = [grip for grip in quick if grip[0] is not defender.punch]
    return [[one.name for one in grip] for grip in sorted(armed or quick, key=damage, reverse=True)]
