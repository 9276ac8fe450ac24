"""A fighter's attacks and attacking maneuvers, with the options that the rules allow each."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from onmark.core.table import QUIET
from onmark.core.text import counted
from onmark.game.actions import Action, Aim, Heading, Option, Value
from onmark.game.offers import STAND_IN
from onmark.hero import wording
from onmark.hero.actions.rehearsal import Rehearsal
from onmark.hero.model.fighter import Declaration
from onmark.hero.model.locations import AIMS
from onmark.hero.model.maneuvers import STRIKE, Maneuver
from onmark.hero.model.weapon import ADJUSTING, BARE, ON_THE_MIND, PLACED, Weapon
from onmark.hero.rules import modes, scores
from onmark.hero.rules.attack import combat_values
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.declare import usual_weapon
from onmark.hero.rules.on_map import sight
from onmark.hero.rules.powers import minds
from onmark.hero.rules.turn.phases import HALF

_LEVELS = {
    "mind_control": ("willing", "indifferent", "unwilling", "abhorrent"),
    "telepathy": ("surface", "hidden", "memories", "subconscious"),
    "illusion": ("details", "big changes", "whole scene", "cut off"),
}
_ORDERS = {"mind_control": "The order", "telepathy": "What you look for", "illusion": "What he sees"}
_AFTER_A_GRAB = {"squeeze": "Squeeze", "throw": "Throw", "slam": "Slam"}
_MOST_SHOTS_LISTED = 10
_TEAM_KEYS = ("maneuver", "range", "push", "level", "at", "shots")


def with_weapons(rehearsal: Rehearsal) -> Iterator[Action]:
    """The default first, and bare STR after the rest."""
    me = rehearsal.me
    weapons = {one.name: one for one in (usual_weapon(me, against_foes=True), *me.weapons)}
    for weapon in (weapons | {BARE.name: weapons.get(BARE.name, BARE)}).values():
        label = weapon.name[:1].upper() + weapon.name[1:]
        action = _attack(rehearsal, label, Declaration(weapon=weapon.name), weapon)
        yield action
        if rehearsal.placed and weapon.at_a_spot and not weapon.self_only:
            yield replace(action, label=f"{label} at a hex", aim="hex", target="hex")


def with_the_body(rehearsal: Rehearsal, *, following: bool) -> Iterator[Action]:
    """His martial maneuvers, and then the standard ones; or else only those that follow a grab or block of his."""
    me = rehearsal.me
    maneuvers = me.attack_maneuvers(rehearsal.state.edition).values()
    for maneuver in sorted(maneuvers, key=lambda one: not one.martial):
        victim = {"grab": me.grabbing, "block": me.blocked, "": ""}[maneuver.follows]
        if bool(victim) != following or maneuver is STRIKE or _is_an_option(maneuver):
            continue
        if victim or not maneuver.follows or maneuver.martial:
            weapon = usual_weapon(me, maneuver) if maneuver.follows or maneuver.reach == "ranged" else BARE
            label = f"{maneuver.title} {victim}".strip()
            yield _attack(rehearsal, label, Declaration(weapon=weapon.name, maneuver=maneuver.name), weapon, victim)


def _is_an_option(maneuver: Maneuver) -> bool:
    return maneuver.is_a("haymaker") and not maneuver.martial


def _attack(rehearsal: Rehearsal, label: str, declared: Declaration, weapon: Weapon, victim: str = "") -> Action:
    me, values = rehearsal.me, dict[str, Any]({"with": [weapon.name]})
    if declared.maneuver:
        values["maneuver"] = [declared.maneuver]
    aim: Aim = "friend" if weapon.helps else "anyone" if weapon.does in PLACED else "foe"
    if victim or weapon.self_only:
        aim, values["targets"] = "", [victim or me.name]
    plain = rehearsal.declared(declared, forced=True)
    heading: Heading = "power" if weapon.helps or weapon.self_only or weapon.does in PLACED else "attack"
    numbers = _numbers(rehearsal, plain) if plain else ""
    action = rehearsal.offer(heading, label, "attack", values, numbers=numbers, aim=aim)
    action.several = bool(aim) and weapon.at_a_spot and not rehearsal.placed
    if action.why_not and weapon.does in ADJUSTING:  # what it works on may still be to choose
        action.why_not = rehearsal.why_not(action, {"of": "weapon"})
    if plain and not action.why_not:
        action.options, action.moot = list(_options(rehearsal, plain)), _moot(plain)
    return action


def _moot(attack: Attack) -> tuple[str, ...]:
    keys = {
        "distance": attack.weapon.at_a_spot,
        "adjacent": attack.weapon.at_a_spot,
        "cover": sight.meets_cover(attack),
        "covered": sight.meets_cover(attack),
        "defense": attack.meets_an_unusual_defence,
    }
    return tuple(key for key, applies in keys.items() if not applies)


def _ocv(rehearsal: Rehearsal, attack: Attack) -> int:
    return combat_values.ocv(rehearsal.state, QUIET, attack, rehearsal.state.fighters[STAND_IN])


def _numbers(rehearsal: Rehearsal, attack: Attack) -> str:
    weapon, maneuver = attack.weapon, attack.maneuver
    rolls_to_hit = not (weapon.helps or weapon.self_only or (maneuver.follows == "grab" and not maneuver.martial))
    phrases = {
        f"{'OMCV' if weapon.mental else 'OCV'} {_ocv(rehearsal, attack)}": rolls_to_hit,
        f"{maneuver.dcv:+} DCV": maneuver.dcv,
        wording.effect_words(weapon, attack.dice): attack.does_damage or not weapon.harms,
        "he falls": maneuver.falls,
        f"autofire {weapon.autofire}": weapon.autofire,
        "explosion" if weapon.explosion else "area": weapon.area or weapon.explosion,
        f"needs a {weapon.requires} roll": weapon.requires,
        f"{attack.end} END": attack.end and rehearsal.state.options.endurance,
        f"{counted(weapon.charges_left, 'charge')} left": weapon.charges,
    }
    return ", ".join(wording.that_hold(phrases))


def _price(rehearsal: Rehearsal, plain: Attack, changed: Attack) -> str:
    ocv, dcv = _ocv(rehearsal, changed) - _ocv(rehearsal, plain), changed.maneuver.dcv - plain.maneuver.dcv
    end = sum(one.end for one in (changed, *changed.others))
    phrases = {
        f"{ocv:+} OCV": ocv,
        f"{dcv:+} DCV": dcv,
        str(changed.dice): changed.dice != plain.dice and changed.maneuver.damage != "none",
        f"{end} END": end != plain.end and rehearsal.state.options.endurance,
        "lands next segment": changed.maneuver.slow and not plain.maneuver.slow,
    }
    return ", ".join(wording.that_hold(phrases))


def _options(rehearsal: Rehearsal, plain: Attack) -> Iterator[Option]:
    weapon, state = plain.weapon, rehearsal.state

    def choice(key: str, label: str, labels: dict[Any, str], usual: str, price: str = "") -> list[Option]:
        tried = {value: rehearsal.declared(replace(plain.declared, **{key: value})) for value in labels}
        values = [
            Value(str(value), labels[value], _price(rehearsal, plain, one)) for value, one in tried.items() if one
        ]
        common = key in ("maneuver", "push", "at", "shots", "then")
        return [Option(key, label, price, tuple(values), usual, common)] if values else []

    unit = rehearsal.unit
    maneuvers = _maneuvers_with(rehearsal, plain)
    yield from _of_the_power(weapon)
    yield from choice("maneuver", "Maneuver", {one.name: one.title for one in maneuvers}, "strike")
    if plain.kind == "ranged" and not rehearsal.placed:
        yield Option("range", f"{unit} to the target", usual=f"{4 * state.hex} or less", common=True)
    elif weapon.throwable and not rehearsal.placed:
        yield Option("range", f"{unit}, if you throw it")
    if (weapon.area or weapon.explosion) and not rehearsal.placed:
        yield Option("distance", f"{unit} from the centre", usual="0", common=weapon.explosion)
    if plain.maneuver.does == "grab" and not plain.maneuver.is_a("choke"):
        yield from choice("then", "And at once", _AFTER_A_GRAB, "only hold")
    if weapon.autofire:
        counts = [*range(1, min(plain.shots, _MOST_SHOTS_LISTED)), plain.shots]
        yield from choice("shots", "Shots", {count: counted(count, "shot") for count in counts}, str(plain.shots))
        yield Option("swept", f"{unit} swept, over several targets", "-1 OCV for each hex")
    if (
        weapon.does not in PLACED
        and not weapon.charges
        and (plain.does_damage or not weapon.harms or plain.maneuver.does != "strike")
    ):
        yield from choice("push", "Push", {5: "by 5 points", 10: "by 10 points"}, "0")
    if state.options.hit_locations and plain.has_a_location:
        yield from choice("at", "Hit location", {name: name.replace("_", " ") for name in AIMS}, "random")
    yield from _of_moving(rehearsal, plain, maneuvers)
    if plain.does_damage:
        yield Option("dc", "Hold back, to so many damage classes", usual="full power")
    if weapon.helps or weapon.self_only or weapon.does in PLACED:
        return
    if plain.maneuver.damage != "none" and not (rehearsal.placed and plain.maneuver.moving):
        yield from choice("multiple", "Multiple Attack", {n: f"{n} attacks" for n in (2, 3, 4)}, "1", "half DCV")
    if plain.kind == "ranged":
        yield from choice("spread", "Spread", {n: f"by {n} DC" for n in (1, 2, 3)}, "0")
        yield Option("brace", "Brace", "+2 against range, half DCV")
        if rehearsal.placed and rehearsal.real.objects and plain.does_damage and not weapon.at_a_spot:
            yield Option("through", "Shoot through cover", "it takes its defence and BODY off the damage")


def _of_moving(rehearsal: Rehearsal, plain: Attack, maneuvers: list[Maneuver]) -> Iterator[Option]:
    state, unit = rehearsal.state, rehearsal.unit
    if plain.maneuver.moving or (plain.maneuver is STRIKE and any(one.moving for one in maneuvers)):
        yield Option("velocity", f"{unit} a phase, when moving", usual="a full move", common=plain.maneuver.moving)
        others = [mode for mode in modes.MODES if plain.attacker.score(mode) > 0 and mode != "teleport"]
        if len(others) > 1:
            values = tuple(
                Value(one, scores.title(one), state.distance(modes.rate(plain.attacker, one))) for one in others
            )
            yield Option("mode", "Moving by", values=values, usual=modes.usual(plain.attacker))
        if rehearsal.placed:
            yield Option("to", "The hex to end in", usual="beside the target", common=plain.maneuver.moving)
    if rehearsal.placed and not plain.maneuver.moving and plain.attacker.halves_in_hand != HALF:
        yield Option("step", "First a half move, to this hex")


def _maneuvers_with(rehearsal: Rehearsal, plain: Attack) -> list[Maneuver]:
    """Bare hands have their other maneuvers as actions of their own."""
    weapon = plain.weapon
    if plain.declared.maneuver or weapon.helps or weapon.does in PLACED:
        return []
    known = [one for one in rehearsal.me.attack_maneuvers(rehearsal.state.edition).values() if one is not STRIKE]
    if weapon.name == BARE.name:
        return [one for one in known if _is_an_option(one)]
    return [
        one for one in known if not one.follows and (one.armed or one.reach == "ranged" or weapon.does == "telekinesis")
    ]


def _of_the_power(weapon: Weapon) -> Iterator[Option]:
    if weapon.does in ON_THE_MIND:
        levels = zip(minds.LEVELS, _LEVELS[weapon.does], strict=True)
        values = tuple(Value(str(level), words, f"EGO +{level}") for level, words in levels)
        yield Option("level", "How far", values=values, usual="0", common=True)
        yield Option("order", _ORDERS[weapon.does], common=True)
    if weapon.does in ADJUSTING:
        usual = wording.traits_words(weapon.of) or "STUN and BODY" * (weapon.does == "heal")
        yield Option("of", "The score or power", usual=usual, common=not usual)


def together(attack: Action) -> Action:
    """The coordinated attack that he could lead or join, with the weapon of this one."""
    options = []
    for option in (one for one in attack.options if one.key in _TEAM_KEYS):
        values = tuple(one for one in option.values if one.value != "haymaker")
        options += [replace(option, values=values)] if values or not option.values else []
    numbers = "the STUN that gets through is summed for Stunning"
    return replace(
        attack, heading="teamwork", label="Coordinate", numbers=numbers, verb="coord", target="target", options=options
    )
