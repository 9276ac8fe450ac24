"""For `plans` on a map: where to stand."""

from math import inf
from typing import NamedTuple

from onmark.battlefield.field import Field, Spot, supposing_at
from onmark.battlefield.hexes import Hex
from onmark.battlefield.paths import reachable
from onmark.palladium.advice.candidates import Candidate
from onmark.palladium.advice.options import Option, Scales
from onmark.palladium.advice.players import footwork
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import REACH, Sight
from onmark.palladium.model.spell import Spell
from onmark.palladium.model.state import State
from onmark.palladium.rules.attack import defence
from onmark.palladium.rules.magic import casting
from onmark.palladium.rules.on_map import movement, sights

_MOST_MOVED = 3  # attacks that are tried from each new place


class Nearer(NamedTuple):
    hex: Hex
    feet: int  # from the foe
    was_barred: bool  # something is in the way from where he stands now


def elsewhere(
    scales: Scales, me: Fighter, foe: Fighter, blows: list[Candidate], shots: list[Candidate]
) -> list[Option]:
    """A shot after the free step or on the run, and a blow after one action's move."""
    state, here = scales.state, sights.between(scales.state, me, foe)
    if here is None:
        return []
    found, shots = [], shots[:_MOST_MOVED]
    if step := _best_step(scales, me, foe, here):
        stepping = scales.weigh([Candidate(f"step, and {label}", keys | {"step": step}) for label, keys in shots])
        found += stepping if _is_into_cover(state, me, foe, step) else _unlike(stepping, scales.weigh(shots))
    is_open = not (here.barrier or here.cover)
    if run := footwork.next_hex(state, me, foe, in_melee=is_open):
        found += scales.weigh([Candidate(f"{label} on the run", keys | {"to": run}) for label, keys in shots])
    if not (here.in_reach and not here.barrier) and not movement.hex_to_close_into(state, me, foe):
        found += _after_a_move(scales, me, foe, here, blows[:_MOST_MOVED])
    return found


def _is_into_cover(state: State, me: Fighter, foe: Fighter, hex: Hex) -> bool:
    with supposing_at(Field(state).figure(me.name), hex):
        there = sights.between(state, me, foe)
    return bool(there and there.back and there.back.cover)


def _unlike(options: list[Option], others: list[Option]) -> list[Option]:
    known = {(one.odds.mean("damage"), one.price) for one in others}
    return [one for one in options if (one.odds.mean("damage"), one.price) not in known]


def _best_step(scales: Scales, me: Fighter, foe: Fighter, here: Sight) -> Hex:
    """One that clears the line, or makes the shot harder to dodge; failing that, one into cover."""
    field = Field.known_to(scales.state, me, foe)
    target, height = field.spot(foe.name), field.figure(me.name).height

    def hindrance(sight: Sight) -> tuple[bool, int, int]:
        barred = bool(sight.wall) or any(one.hides for one in sight.cover)
        return barred, len(sight.cover), defence.gunfire(scales.state.options, sight.feet)

    free = reachable(field, me.name, movement.STEP)
    seen = {hex: hindrance(sights.along(field, Spot([hex], height), target, foe.has("prone"))) for hex in free}
    best = min(seen, key=seen.__getitem__)
    if seen[best] < hindrance(here):
        return best
    has_cover = here.back is not None and bool(here.back.cover)
    return "" if has_cover else footwork.cover_within(scales.state, me, foe, movement.STEP, here)


def _after_a_move(scales: Scales, me: Fighter, foe: Fighter, here: Sight, blows: list[Candidate]) -> list[Option]:
    state = scales.state
    if not (hex := footwork.next_hex(state, me, foe, in_melee=True)):
        return []
    with supposing_at(Field(state).figure(me.name), hex):
        there = sights.between(state, me, foe)
        arrives = bool(there and there.in_reach and not there.barrier) or movement.hex_to_close_into(state, me, foe)
    if not arrives:
        return []
    # The foe has a turn meanwhile, so he is taken to face the attack.
    supposing, forced = {"range": REACH, "from": "front"}, bool(here.barrier)
    found = scales.weigh([Candidate(f"move, then {label}", supposing | keys) for label, keys in blows], forced)
    for option in found:
        option.keys = {key: value for key, value in option.keys.items() if supposing.get(key) != value}
        option.supposing = {key: value for key, value in supposing.items() if key not in option.keys}
        option.forced = forced
        option.after_moving(me.name, hex)
    return found


def to_cast(state: State, me: Fighter, spell: Spell, foe: Fighter) -> Nearer | None:
    """For a spell that does not reach from here: where one action's move takes him, if it does from there."""
    here = sights.between(state, me, foe)
    if me.casting or not casting.out_of_reach(me, spell, foe, here):
        return None
    if not (hex := footwork.next_hex(state, me, foe, in_melee=False, within=spell.range or inf)):
        return None
    with supposing_at(Field(state).figure(me.name), hex):
        there = sights.between(state, me, foe)
    if there is None or casting.out_of_reach(me, spell, foe, there):
        return None
    return Nearer(hex, there.feet, bool(casting.out_of_reach(me, spell, foe, here, there.feet)))
