"""A plan in words: its line, its label and its price."""

from collections.abc import Sequence
from typing import Any

from onmark.core.text import counted, listed
from onmark.gurps.advice.candidates import Candidate
from onmark.gurps.commands import declaring
from onmark.gurps.model.attack import Attack
from onmark.gurps.rules.character import gear, hit_locations, scores
from onmark.gurps.rules.supplies import ammunition
from onmark.language.command import Line
from onmark.language.tokens import quote
from onmark.language.writing import as_typed

_MOST_NAMED = 3  # in a label
_EFFORTS = {"mighty": "Mighty Blows", "flurry": "Flurry of Blows"}


def command(line: Line, candidate: Candidate, bonus: int = 0) -> str:
    """`bonus` stands, as a modifier, for a turn that is still to be spent."""
    names = [quote(attack.attacker.name) for attack in candidate.attacks]
    first = names[: len(candidate.team)] if candidate.mode else names
    words = [f"coord {candidate.mode}" if candidate.mode else "attack", *first, "vs", quote(line["target"])]
    if afterwards := names[len(first) :]:
        words.append(f"then={','.join(afterwards)}")
    each = _values_for_each(line, candidate)
    if bonus:
        each["mod"] = [mod + bonus for mod in each.get("mod", [0])]
    for key, values in each.items():
        needed = values[:1] if len(set(values)) == 1 else values
        words.append(f"{key}={','.join(quote(as_typed(value)) for value in needed)}")
    for key, value in (candidate.maneuver | line.given()).items():
        if key not in each and key != "goal" and value is not False:
            words.append(key if value is True else f"{key}={as_typed(value)}")
    return " ".join(words)


def _values_for_each(line: Line, candidate: Candidate) -> dict[str, list[Any]]:
    """The keys that take a value for each attacker: those typed, in the plan's own order, and those that it chose."""
    attacks = candidate.attacks
    places = [line["attackers"].index(attack.attacker.name) for attack in attacks]
    typed = {key.name: line[key.name] for key in declaring.EACH if key.name in line}
    each = {key: [values[place % len(values)] for place in places] for key, values in typed.items()}
    if any(one.weapon is not gear.default_weapon(one.attacker) for one in attacks if one.attacker.weapons):
        each["with"] = [one.weapon.name for one in attacks]
    if "at" not in line and _places_named(attacks):
        each["at"] = [one.aimed_at.name if one.aimed_at else "random" for one in attacks]
    if any(one.shots > 1 for one in attacks):
        each["shots"] = [one.shots for one in attacks]
    if "deceptive" not in line and any(one.declared.deceptive for one in attacks):
        each["deceptive"] = [one.declared.deceptive for one in attacks]
    if any(one.declared.effort != "none" for one in attacks):
        each["effort"] = [one.declared.effort for one in attacks]
    if candidate.careful:
        each["careful"] = [candidate.careful]
    return each


def _places_named(attacks: list[Attack]) -> list[str]:
    """Those aimed at, other than the torso."""
    torso = hit_locations.torso(attacks[0].target)
    return list(dict.fromkeys(one.aimed_at.name for one in attacks if one.aimed_at and one.aimed_at is not torso))


def label(candidate: Candidate) -> str:
    attacks, maneuver = candidate.team or candidate.alone, candidate.maneuver
    if candidate.mode:
        parts = [candidate.mode.capitalize()]
    else:
        parts = ["Separately"] if len(attacks) > 1 else _alone(attacks[0])
    parts += [f"after {'an Aim' if candidate.prelude.verb == 'aim' else 'an Evaluate'}"] if candidate.prelude else []
    parts += [f"All-Out ({maneuver['all_out'].capitalize()})"] if "all_out" in maneuver else []
    efforts = [_EFFORTS[one.declared.effort] for one in attacks if one.declared.effort != "none"]
    parts += efforts[:1] or ["Rapid Strike"] * ("rapid" in maneuver)
    parts += [f"all {scores.now(attacks[0].attacker).attacks} attacks"] * ("all_attacks" in maneuver)
    parts += ["on the move"] * ("moving" in maneuver)
    parts += ["Deceptive"] * any(one.declared.deceptive for one in attacks)
    if places := _places_named(attacks):
        parts.append(f"at the {listed(places)}")
    if candidate.careful:
        parts.append("carefully")
    if candidate.mode and candidate.alone:
        parts.append(f"then {_some([attack.attacker.name for attack in candidate.alone])} alone")
    if candidate.left_out:
        parts.append(f"not counting {_some(candidate.left_out)}")
    return ", ".join(parts)


def _alone(attack: Attack) -> list[str]:
    """The weapon is named if he has others."""
    return [f"{attack.attacker.name} alone", *[f"with {attack.weapon.name}"] * (len(attack.attacker.weapons) > 1)]


def kind(candidate: Candidate) -> str:
    if candidate.mode:
        return f"the best {candidate.mode.capitalize()}"
    return "separate attacks" + ("" if price(candidate) else " that cost nothing")


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} others"


def price(candidate: Candidate) -> str:
    """What it costs beside the turn, for all the attackers together."""
    attacks, maneuver = candidate.attacks, candidate.maneuver
    blows = [(one, _times_made(one, maneuver)) for one in attacks]
    fp = sum(times * one.weapon.fp + {"mighty": times, "flurry": 2}.get(one.declared.effort, 0) for one, times in blows)
    shots = sum(min(times * one.shots, ammunition.left(one.weapon) or 0) for one, times in blows)
    parts = ["no defence"] * ("all_out" in maneuver) + ["no parry or retreat"] * ("moving" in maneuver)
    parts += [f"{fp} FP"] * bool(fp) + [counted(shots, "shot")] * bool(shots)
    parts += [f"{times * spent.points} {spent.pool}" for one, times in blows if (spent := one.weapon.spends)]
    parts += [f"the blast takes in {one.attacker.name}" for one in attacks if _is_in_his_own_blast(one)]
    for weapon, times in ((one.weapon, times) for one, times in blows):
        uses = min(times, weapon.uses - weapon.used)
        parts += [f"{counted(uses, 'use') if uses > 1 else 'a use'} of {weapon.name}"] * bool(weapon.uses)
        parts += [f"{counted(weapon.recharge, 'turn')} for {weapon.name} to recharge"] * bool(weapon.recharge)
    return ", ".join(parts)


def _times_made(attack: Attack, maneuver: dict[str, Any]) -> int:
    each_turn = scores.now(attack.attacker).attacks if "all_attacks" in maneuver else 1
    return each_turn + ("rapid" in maneuver) + (maneuver.get("all_out") == "double")


def _is_in_his_own_blast(attack: Attack) -> bool:
    """Only if the range is known."""
    is_blast = attack.weapon.ranged and attack.damage.explosive and attack.damage.is_rolled
    return is_blast and 0 < attack.situation.range <= attack.blast_yards
