"""Flash, Darkness and Invisibility, and fighting a foe whom one cannot see."""

from collections.abc import Sequence

from onmark.battlefield.hexes import towards
from onmark.battlefield.lines import between, sides_of
from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.powers import Sense
from onmark.hero.model.state import State
from onmark.hero.rules import skills

_LOST: dict[Sense, str] = {"sight": "blind", "hearing": "deaf"}
_UNTIL_LIFTED = 0


def word_for_losing(sense: Sense) -> str:
    return _LOST.get(sense, f"no_{sense}_sense")


def flash(state: State, table: Table, target: Fighter, sense: Sense, length: int) -> None:
    """It counts from the next segment, or in 4th edition in his own phases. Overlaps do not add."""
    unit = "{n:phase}" if state.edition == 4 else "{n:segment}"
    table.tell("{who} loses the {sense} sense group[, for " + unit + "].", who=target, sense=sense, n=length)
    if state.round and (state.edition > 4 or target.halves_left):
        length += 1  # the rest of this one does not count
    if sense in target.flashed:
        table.ruling("Flashes that overlap do not add: the longer counts.")
    if target.flashed.get(sense) != _UNTIL_LIFTED:
        target.flashed[sense] = max(length, target.flashed.get(sense, 0))


def wear_off(table: Table, fighter: Fighter, passed: int = 1) -> None:
    """So many segments have gone by, or in 4th edition so many of his phases."""
    for sense, left in list(fighter.flashed.items()):
        if left > passed:
            fighter.flashed[sense] -= passed
        elif left != _UNTIL_LIFTED:
            del fighter.flashed[sense]
            table.tell("{who} has the {sense} sense group back.", who=fighter, sense=sense)


def darkened(state: State, fighter: Fighter) -> list[Sense]:
    figure = state.figure(fighter) if state.zones else None
    inside = [zone for zone in state.zones if fighter.name in zone.inside or (figure and figure.hex in zone.hexes)]
    return [sense for zone in inside for sense in zone.senses]


def _dark_between(state: State, one: Fighter, other: Fighter) -> list[Sense]:
    """On the map. Along an edge, the clearer side counts."""
    start, end = state.figure(one), state.figure(other)
    if not (start and end) or start.hex == end.hex:
        return []
    lines = [between(start.hex, end.hex, side) for side in sides_of(towards(start.hex, end.hex))]
    crossed = [zone for zone in state.zones if all(not set(line).isdisjoint(zone.hexes) for line in lines)]
    return [sense for zone in crossed for sense in zone.senses]


def invisible_to(fighter: Fighter) -> list[Sense]:
    return [sense for power in fighter.powers if power.on for sense in power.invisible]


def cannot_see(state: State, viewer: Fighter, other: Fighter | None = None, darkness: bool = False) -> str:
    """Why none of his targeting senses finds the other, if none does. `darkness` lies between them."""
    hidden: Sequence[Sense] = ()
    if other is not None:
        for power in other.powers:
            if power.invisible and not viewer.is_ally_of(other):
                hidden = invisible_to(other)
    if not (viewer.flashed or state.zones or hidden or darkness) or viewer is other:
        return ""
    dark = darkened(state, viewer)
    if other is not None:
        dark += darkened(state, other) + _dark_between(state, viewer, other)
    if darkness:
        dark.append("sight")
    senses: list[Sense] = ["sight", *viewer.targeting]
    if any(sense not in (*viewer.flashed, *dark, *hidden) for sense in senses):
        return ""
    return "blind" if "sight" in viewer.flashed else "Darkness" if "sight" in dark else "invisible foe"


def check_search(state: State, table: Table, fighter: Fighter, foe: Fighter, distance: float | None) -> None:
    """Only its fringe gives Invisibility away, and only from close by."""
    if foe is fighter:
        raise Refused(f"{fighter.name} needs no roll to find {fighter.name}")
    if cannot_see(state, fighter, foe) != "invisible foe":
        return
    if any(power.on and power.invisible and power.no_fringe for power in foe.powers):
        table.forbid(f"{foe.name}'s Invisibility has no fringe to find")
    if distance is not None and distance > state.hex:
        table.forbid(f"the fringe of Invisibility shows only within {state.distance(state.hex)}")


def search(table: Table, fighter: Fighter, foe: Fighter, modifier: int = 0) -> bool:
    """Success helps against that one foe, until his next phase."""
    found = skills.check(table, fighter, "perception", Modifier("modifier", modifier)).success
    if found:
        fighter.sensed = foe.name
    table.tell("{who} makes out where {foe} is." if found else "{who} cannot find {foe}.", who=fighter, foe=foe)
    return found
