"""What the map says of one attack: range, reach, arc, cover and who is in the way (B384-392)."""

import re
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from onmark.battlefield import fire, shoves
from onmark.battlefield.field import Field, Spot
from onmark.battlefield.hexes import arcs
from onmark.core.text import counted
from onmark.gurps.model.attack import FACE_TO_FACE, Attack, Declaration, Shelter, Situation
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.magic import charges
from onmark.gurps.rules.on_map import things
from onmark.gurps.rules.on_map.things import StandIn

_SPOKEN_OF = ("range", "speed", "arc", "unseen", "unaware", "darkness")
_spoken = attrgetter(*_SPOKEN_OF)
_UNSPOKEN = _spoken(Declaration())
_LARGER = 2  # SM above both, for one in the way to block a shot


def of(state: State, attack: Attack) -> Situation:
    """With no map, they are face to face. What the line says beats the map."""
    declared, invisible = attack.declared, sight.is_invisible(attack.target, attack.attacker)
    spoken = _spoken(declared)
    if spoken == _UNSPOKEN and not (state.map or state.options.darkness or declared.cover or invisible):
        return FACE_TO_FACE
    said = {name: value for name, value in zip(_SPOKEN_OF, spoken, strict=True) if value is not None}
    said["invisible"] = invisible
    if state.options.darkness:
        said.setdefault("darkness", state.options.darkness)
    if declared.cover:
        thing = state.objects[declared.cover]
        said["cover"] = (Shelter(thing.name, "", things.cover_dr(thing), "part"),) if max(thing.hp) else ()
    if state.map is None or (mapped := _from_the_map(state, attack)) is None:
        return replace(FACE_TO_FACE, **said)
    if "arc" in said:
        said["arcs"] = ()
    return replace(mapped, **said)


def spot_of(field: Field, target: Fighter) -> Spot | None:
    """None for someone or something that is not on the map."""
    if not isinstance(target, StandIn):
        return field.spot(target.name) if target.name in field.map.figures else None
    if target.is_ground:
        return field.ground(target.hex)
    if not field.state.objects[target.name].hexes:
        return None
    whole = field.spot(target.name)
    return whole._replace(hexes=[target.hex]) if target.hex else whole


def yards_between(state: State, one: Fighter, other: Fighter) -> int:
    """Two who are not both on the map are side by side."""
    if state.map is None:
        return 1
    field = Field(state)
    ours, theirs = spot_of(field, one), spot_of(field, other)
    return field.range(ours, theirs) if ours and theirs else 1


def stands(state: State, name: str) -> bool:
    fighter = state.fighters[name]
    return fighter.posture in ("standing", "crouching") and not fighter.out


def _from_the_map(state: State, attack: Attack) -> Situation | None:
    attacker, target = attack.attacker, attack.target
    field = Field.known_to(state, attacker, target)
    own, other = spot_of(field, attacker), spot_of(field, target)
    if own is None or other is None:
        return None
    line = fire.situation(field, own, other, partial(stands, state))
    sides = _sides(attacker, other, line)
    found = Situation(
        range=max(1, line.range),
        arc="side" if sides[0] in ("left", "right") else "front" if sides[0] == "front" else "back",
        arcs=sides,
        aim=line.aim,
    )
    if attack.weapon.at_a_distance:
        return _for_a_shot(state, attack, line, found)
    room = () if isinstance(target, StandIn) else tuple(shoves.retreats(field, target.name, line.start))
    return replace(found, objection=_against_a_blow(attack, line), retreats=room)


def _sides(attacker: Fighter, target: Spot, line: fire.Situation) -> tuple[str, ...]:
    """One who began the turn in front, and has run round, attacks from the side."""
    began = attacker.came_from
    if line.arc == "back" and began and target.facing and "front" in arcs(target.hexes[0], target.facing, began):
        return ("left", "right")
    return line.arcs


def _for_a_shot(state: State, attack: Attack, line: fire.Situation, found: Situation) -> Situation:
    attacker, target, declared = attack.attacker, attack.target, attack.declared
    cover = [
        Shelter(one.name, one.hex, things.cover_dr(state.objects[one.name], one.hex), "all" if one.opaque else "none")
        for one in line.between
        if one.kind == "object" and not one.low
    ]
    if line.cover and not (attack.spreads or isinstance(target, StandIn)):
        dr = things.cover_dr(state.objects[line.cover.name], line.cover.hex)
        cover.append(Shelter(line.cover.name, line.cover.hex, dr, "part" if target.posture == "standing" else "all"))
    size = max(scores.now(attacker).sm, scores.now(target).sm)
    flies = not (attack.weapon.malediction or attack.weapon.cone)
    in_the_way = line.in_the_way if flies else ()
    why = ""
    if wall := next((one for one in line.between if one.kind in ("wall", "door")), None):
        why = f"a {wall.kind} is between {attacker.name} and {target.name}"
    elif large := [name for name in in_the_way if scores.now(state.fighters[name]).sm >= size + _LARGER]:
        why = f"{large[0]} is so large as to block {attacker.name}'s shot"
    elif line.blocked_by and (attack.spreads or not flies):
        why = f"{line.blocked_by.name} is between {attacker.name} and {target.name}"
    kept = tuple(cover) if flies and not attack.spreads else ()
    return replace(found, in_the_way=len(in_the_way), cover=kept, objection="" if declared.cover else why)


def _against_a_blow(attack: Attack, line: fire.Situation) -> str:
    attacker, target, typed = attack.attacker, attack.target, attack.declared.range
    if line.barred_by:
        return f"{line.barred_by.name or f'a {line.barred_by.kind}'} is between {attacker.name} and {target.name}"
    yards = line.range if typed is None else round(typed)
    why = "" if charges.is_jet(attack) else out_of_reach(attack.weapon, yards)  # its energy gives a jet its reach
    if why and attacker.attacks_left and target.retreated_from == attacker.name:
        why = why if out_of_reach(attack.weapon, yards - 1) else ""  # a retreat does not end this turn's attacks
    if why:
        return f"{target.name} is {counted(yards, 'yard')} from {attacker.name}, and {why}; add step=HEX to move first"
    return "" if line.ahead else f"{target.name} is not in front of {attacker.name}; add facing= to turn first"


def reach_of(weapon: Weapon) -> list[int]:
    """The yards at which it strikes, with 0 for the same hex."""
    found: list[int] = []
    for part in filter(None, weapon.reach.upper().replace("C", "0").split(",")):
        ends = [int(digits) for digits in re.findall(r"\d{1,3}", part)]
        found += range(min(ends), max(ends) + 1) if ends else []
    if not found and (far := max(weapon.max_range, weapon.half_range)):  # an innate jet
        return list(range(far + 1))
    return sorted({0, 1, *found}) if weapon.unarmed or weapon.spell else found or [1]


def out_of_reach(weapon: Weapon, yards: int) -> str:
    if yards in (reach := reach_of(weapon)):
        return ""
    if yards > max(reach):
        return f"{weapon.name} reaches only {counted(max(reach), 'yard') if max(reach) else 'its own hex'}"
    return f"{weapon.name} has no reach {yards or 'C'}"
