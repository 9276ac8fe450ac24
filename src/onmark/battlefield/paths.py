"""The cheapest legal way to a hex, and every hex within reach."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from onmark.battlefield.course import Course, Gait
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import FACINGS, Facing, Hex, distance, neighbours, sides_between
from onmark.core.caching import Lookup, Memo
from onmark.core.state import F, Fighter

Node = tuple[Hex, int]  # a hex, and a place in FACINGS
_LARGEST_POCKET = 12  # hexes


class Step(NamedTuple):
    hex: Hex
    facing: Facing
    spent: float  # so far


class Route(NamedTuple):
    steps: tuple[Step, ...]  # one for each hex entered
    cost: float
    facing: Facing  # at the end


class Reach(NamedTuple):
    cost: float
    facings: tuple[Facing, ...]  # those in which he can end there


# Simulated fighters meet the same course again and again.
_reaches = Memo[Course, Mapping[Hex, Reach]](100_000)  # hexes


def within_budget(field: Field, name: str, to: Hex, gait: Gait, facing: Facing | None = None) -> Route | None:
    """The cheapest route that he can afford. It looks no further than that, and so is quick on any map."""
    return _affordable(Course.of(field, name, gait).within_budget(), to, facing)


def cheapest(field: Field, name: str, to: Hex, gait: Gait, facing: Facing | None = None) -> Route | None:
    """None if there is no way at any price. A route that is over the budget may not be the very cheapest."""
    course = Course.of(field, name, gait)
    if (route := _affordable(course.within_budget(), to, facing)) or gait.budget == inf:
        return route
    # Facings make a search six times as large, so past the budget they are tried only along a way that is known.
    gait = replace(course.gait, budget=inf)
    plain = _affordable(replace(course, gait=replace(gait, turn=0, forward=1)), to, None)
    return plain and _Search(replace(course, gait=gait), {step.hex for step in plain.steps}).route(to, facing)


@lru_cache(1024)
def _affordable(course: Course, to: Hex, facing: Facing | None) -> Route | None:
    search = _Search(course)
    if not course.may_end_in(to) or (course.gait.budget == inf and search.is_hemmed_in(to)):
        return None
    return search.route(to, facing) or (search.one_hex(to, facing) if course.gait.one_hex else None)


def reachable(field: Field, name: str, gait: Gait) -> Mapping[Hex, Reach]:
    """Every hex in which he can end his move, the cheapest first, which is his own."""
    course = Course.of(field, name, gait).within_budget()
    if (found := _reaches.get(course)) is None:
        found = _reachable(course)
        _reaches.keep(course, found, size=len(found))
    return found


def _reachable(course: Course) -> dict[Hex, Reach]:
    search = _Search(course)
    found: dict[Hex, tuple[float, set[Facing]]] = {}
    for (hex, way), spent in search.nodes():
        found.setdefault(hex, (spent, set()))[1].update(search.last_facings(way, spent))
    for hex in neighbours(course.start) if course.gait.one_hex else ():
        if route := search.one_hex(hex, None):
            last = search.last_facings(FACINGS.index(route.facing), inf)
            found.setdefault(hex, (route.cost, set()))[1].update(last)
    return {hex: _reach(cost, frozenset(ways)) for hex, (cost, ways) in found.items() if course.may_end_in(hex)}


@lru_cache(1024, typed=True)
def _reach(cost: float, facings: frozenset[Facing]) -> Reach:
    """Hexes share them, to save memory."""
    return Reach(cost, tuple(one for one in FACINGS if one in facings))


def seen_or_reached(field: Field, me: Fighter, others: list[F], gait: Gait) -> list[F]:
    """Those who are not shut away from him. One who is not on the map never is."""
    own, figures = field.figure(me.name), field.map.figures
    placed = [figures[one.name] for one in others if one.name in figures]
    shut = {his.hex for his in placed if not field.is_clear(own.hex, his.hex, max(own.height, his.height))}
    for (hex, _), _ in _Search(Course.of(field, me.name, gait)).nodes():
        shut.discard(hex)
        if not shut:
            break
    return [one for one in others if one.name not in figures or figures[one.name].hex not in shut]


@cache
def _within_a_turn(facing: Facing, sides: int) -> tuple[Facing, ...]:
    return tuple(one for one in FACINGS if abs(sides_between(facing, one)) <= sides)


class _Search:
    def __init__(self, course: Course, only: Collection[Hex] | None = None) -> None:
        self.course, self.gait, self.only = course, course.gait, only
        self.start: Node = course.start, FACINGS.index(course.facing)
        self._came_from: dict[Node, Node] = {}
        self._spent: dict[Node, float] = {}
        self._exits: dict[Hex, list[tuple[int, Hex, float]]] = {}
        self._extras = Lookup(course.extra)

    def route(self, to: Hex, facing: Facing | None) -> Route | None:
        for node, spent in self.nodes(to):
            if node[0] == to and (facing is None or facing in self.last_facings(node[1], spent)):
                steps = self._steps_to(node)
                return Route(steps, spent, facing or (steps[-1].facing if steps else FACINGS[node[1]]))
        return None

    def one_hex(self, to: Hex, facing: Facing | None) -> Route | None:
        for way, hex, _ in self._exits_from(self.start[0]):
            ahead = (way - self.start[1]) % 6 in (0, 1, 5)
            faces = way if ahead else self.start[1]
            if hex == to and (ahead or self.gait.backward < inf) and facing in (None, *self.last_facings(faces, inf)):
                return Route((Step(to, FACINGS[faces], self.gait.budget),), self.gait.budget, facing or FACINGS[faces])
        return None

    def is_hemmed_in(self, hex: Hex) -> bool:
        """Whether it lies in a small pocket with no way in. From his end, it takes the whole map to learn that."""
        own, pocket, edge = self.start[0], {hex}, [hex]
        while edge and own not in pocket and len(pocket) <= _LARGEST_POCKET:
            inner = edge.pop()
            for outer in neighbours(inner):
                is_open = outer not in pocket and (outer == own or self._extras[outer] < inf)
                if is_open and any(there == inner for _, there, _ in self._exits_from(outer)):
                    pocket.add(outer)
                    edge.append(outer)
        return not edge and own not in pocket

    def last_facings(self, way: int, spent: float) -> Collection[Facing]:
        if spent <= self.gait.free_turn_within:
            return FACINGS
        return _within_a_turn(FACINGS[way], self.gait.last_turn)

    def nodes(self, goal: Hex = "") -> Iterator[tuple[Node, float]]:
        """Those within the budget, cheapest first. With a goal, those that cannot lead to it in time are left out."""
        gait, best = self.gait, self._spent
        least = min(gait.forward, gait.backward) if goal else 0
        best[self.start] = 0
        queue, done, count = [(0.0, 0.0, 0, self.start)], set(), 0
        while queue:
            node = heappop(queue)[3]
            if node in done:
                continue
            done.add(node)
            spent = best[node]
            yield node, spent
            for then, cost in self._moves(*node):
                total = spent + cost
                if total < best.get(then, inf):
                    to_go = least * distance(then[0], goal) if least else 0
                    if total + to_go <= gait.budget:
                        best[then], self._came_from[then], count = total, node, count + 1
                        heappush(queue, (total + to_go, to_go, count, then))

    def _moves(self, hex: Hex, facing: int) -> list[tuple[Node, float]]:
        gait, exits = self.gait, self._exits_from(hex)
        if not gait.turn:  # one node for each hex is enough, and `_steps_to` works out the facings
            return [((there, facing), gait.forward + extra) for _, there, extra in exits]
        moves = [
            ((there, way), gait.forward + extra)
            if (way - facing) % 6 in (0, 1, 5)
            else ((there, facing), gait.backward + extra)
            for way, there, extra in exits
        ]
        if exits or hex == self.start[0]:
            moves += [((hex, (facing + 1) % 6), gait.turn), ((hex, (facing - 1) % 6), gait.turn)]
        return moves

    def _exits_from(self, hex: Hex) -> list[tuple[int, Hex, float]]:
        if (exits := self._exits.get(hex)) is None:
            exits = self._exits[hex] = []
            if hex == self.start[0] or hex not in self.course.held:
                barred = self.course.terrain.barred(hex)
                for way, there in enumerate(neighbours(hex)):
                    if not barred >> way & 1 and (extra := self._extras[there]) < inf:
                        exits.append((way, there, extra))
                if self.only is not None:
                    exits[:] = [one for one in exits if one[1] in self.only]
        return exits

    def _steps_to(self, node: Node) -> tuple[Step, ...]:
        steps = []
        while node != self.start:
            before = self._came_from[node]
            if before[0] != node[0]:
                way = node[1] if self.gait.turn else neighbours(before[0]).index(node[0])
                steps.append(Step(node[0], FACINGS[way], self._spent[node]))
            node = before
        return tuple(reversed(steps))
