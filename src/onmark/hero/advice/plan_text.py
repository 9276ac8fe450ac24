"""A plan in words: its label, and the lines to type."""

from typing import Any

from msgspec.structs import replace

from onmark.battlefield.hexes import Hex
from onmark.core.text import listed
from onmark.hero.advice.players.choices import keys_of
from onmark.hero.commands import COMMANDS
from onmark.hero.commands.attacking import EACH_KEYS, FLAGS
from onmark.hero.commands.moving import preparation
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.declare import usual_weapon
from onmark.hero.rules.turn import phases
from onmark.language.command import Line
from onmark.language.tokens import quote
from onmark.language.writing import written

_VERBS = {command.verb: command for command in COMMANDS}


def _is_usual(attack: Attack) -> bool:
    return attack.declared.weapon == usual_weapon(attack.attacker).name


def command(line: Line, attacks: list[Attack], together: bool, stand: Hex = "", after_a_set: bool = False) -> str:
    """It keeps the keys of the `plans` line. The bonus of a Set is in its `mod=`, so that `odds` gives the same."""
    names, declared = [attack.attacker.name for attack in attacks], [attack.declared for attack in attacks]
    keys = keys_of(declared)
    if "with" not in line and "maneuver" not in keys and all(map(_is_usual, attacks)):
        del keys["with"]
    for key, values in line.given(EACH_KEYS).items():
        each = [values[line["attackers"].index(name) % len(values)] for name in names]
        keys.setdefault(key, each[:1] if len(set(each)) == 1 else each)
    if after_a_set or "mod" in keys:
        mods = [one.mod for one in declared]
        keys["mod"] = mods[:1] if len(set(mods)) == 1 else mods
    flags = {name: True for name, on in line.given(FLAGS).items() if on} | (
        {"brace": True} if declared[0].brace else {}
    )
    others = {key: value for key, value in (("step", stand), ("defend", line.get("defend"))) if value}
    words = {"attackers": names, "target" if together else "targets": line["target"]}
    return written(_VERBS["coord" if together else "attack"], words | keys | others | flags) + " !" * line.forced


def move(me: Fighter, keys: dict[str, Any]) -> str:
    return written(_VERBS["move"], {"who": [me.name], **keys})


def lines(state: State, line: Line, attacks: list[Attack], together: bool, stand: Hex, after_a_set: bool) -> list[str]:
    """All that must be typed, in order."""
    if after_a_set:
        (attack,) = attacks
        plain = replace(attack, declared=replace(attack.declared, mod=attack.declared.mod - 1))
        return [f"aim {quote(attack.attacker.name)} vs {quote(line['target'])}", command(line, [plain], False)]
    if together or not state.round or _acts_between(state, state.fighters[line["target"]], attacks):
        return [*preparation(state, [one.attacker for one in attacks]), command(line, attacks, together, stand)]
    in_order = sorted(attacks, key=lambda attack: phases.wait_of(state, attack.attacker))
    return [command(line, [attack], False, stand) for attack in in_order]


def _acts_between(state: State, target: Fighter, attacks: list[Attack]) -> bool:
    """Then the faster ones must hold, since the figures are for blows that follow one another at once."""
    waits = [phases.wait_of(state, attack.attacker) for attack in attacks]
    return not target.out and min(waits) <= phases.wait_of(state, target) <= max(waits) != min(waits)


def label(attacks: list[Attack], together: bool, everyone: list[Fighter], after_a_set: bool) -> str:
    names = [attack.attacker.name for attack in attacks]
    ways = list(dict.fromkeys(way for attack in attacks for way in _ways(attack, alone=len(names) == 1)))
    if len(names) == 1:
        return ", ".join([f"{names[0]} alone", f"with {attacks[0].name}", *ways, *["after a Set"] * after_a_set])
    text = "Coordinate" if together else "Separately"
    if absent := [fighter.name for fighter in everyone if fighter.name not in names]:
        text += f", without {listed(absent)}" if len(absent) < len(names) else f", only {listed(names)}"
    unusual = [
        one.maneuver.title if _is_usual(one) else one.name
        for one in attacks
        if one.declared.maneuver or not _is_usual(one)
    ]
    return f"{text} ({', '.join(dict.fromkeys([*unusual, *ways]))})" if unusual or ways else text


def _ways(attack: Attack, alone: bool) -> list[str]:
    declared = attack.declared
    ways = {
        f"{declared.multiple} times" if alone else "Multiple Attacks": declared.multiple > 1,
        "pushed": declared.push,
        "levels in damage": declared.damage_levels,
        "spread": declared.spread,
        "braced": declared.brace,
        f"a {declared.at.replace('_', ' ')}" if "_" in declared.at else f"at the {declared.at}": declared.at,
    }
    return [words for words, holds in ways.items() if holds]
