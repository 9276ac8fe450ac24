"""Turn order (B362)."""

from collections.abc import Sequence
from typing import NamedTuple

from onmark.core.table import Table
from onmark.dice.notation import MOST_SIDES
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import scores


class Rank(NamedTuple):
    """The higher goes first."""

    enhanced_time_sense: bool
    speed: float
    dx: int


def rank(fighter: Fighter) -> Rank:
    return Rank(scores.now(fighter).ets, scores.speed(fighter), scores.now(fighter).dx)


def draw_up(state: State, table: Table) -> None:
    state.order, state.turn, state.up = [], -1, ""
    ranks: list[Rank] = []
    for fighter in state.fighters.values():
        mine = rank(fighter)
        place = _place_among(state, table, fighter, mine, ranks)
        state.order.insert(place, fighter.name)
        ranks.insert(place, mine)


def take_place(state: State, table: Table, fighter: Fighter) -> None:
    """Go into the order, without changing who is up."""
    ranks = [rank(other) for other in state.named(state.order)]
    insert(state, fighter, _place_among(state, table, fighter, rank(fighter), ranks))


def _place_among(state: State, table: Table, fighter: Fighter, mine: Rank, ranks: list[Rank]) -> int:
    """A lot among equals makes every order of them as likely."""
    if mine not in ranks:
        return next((place for place, theirs in enumerate(ranks) if theirs < mine), len(ranks))
    first = ranks.index(mine)
    places: Sequence[int] = range(first, first + ranks.count(mine) + 1)
    if state.options.group_order == "numbered":
        places = _between_groups(state, fighter, list(places))
    return places[table.draw(fighter, "tie", min(len(places), MOST_SIDES)) if len(places) > 1 else 0]


def _between_groups(state: State, fighter: Fighter, places: list[int]) -> list[int]:
    """Just after the rest of his own group, or else anywhere that splits no other."""
    groups = ["", *(other.group for other in state.named(state.order)), ""]  # place N lies between N and N + 1
    if own := [place for place in places[1:] if fighter.group and groups[place] == fighter.group]:
        return own[-1:]
    return [place for place in places if not groups[place] or groups[place] != groups[place + 1]] or places


def insert(state: State, fighter: Fighter, place: int) -> None:
    state.order.insert(place, fighter.name)
    if place <= state.turn:
        state.turn += 1
        fighter.late = False  # this round has gone past him anyway


def leave(state: State, fighter: Fighter) -> None:
    place = state.order.index(fighter.name)
    del state.order[place]
    if place <= state.turn:
        state.turn -= 1


def upcoming(state: State) -> list[Fighter]:
    later, earlier = state.named(state.order[state.turn + 1 :]), state.named(state.order[: state.turn + 1])
    coming = [one for one in later if not one.late] + earlier + [one for one in later if one.late]
    return [fighter for fighter in coming if not (fighter.out or fighter.bystander) and fighter.name != state.up]


def in_order(state: State, fighters: list[Fighter]) -> list[Fighter]:
    """From whoever is up. Before `start`, as they will be."""
    if not state.round:
        return sorted(fighters, key=rank, reverse=True)
    first = state.turn if state.up else state.turn + 1
    return sorted(fighters, key=lambda fighter: (state.order.index(fighter.name) - first) % len(state.order))
