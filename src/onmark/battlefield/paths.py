"""The cheapest legal way to a hex, and every hex within reach. Each game gives its costs as a `Gait`."""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from onmark.battlefield.field import Field
from onmark.battlefield.hexes import FACINGS, Facing, Hex, distance, neighbours, sides_between
from onmark.core.state import F, Fighter

Node = tuple[Hex, int]  # a hex, and a place in FACINGS
_LARGEST_POCKET = 12  # hexes


class Gait(Struct, frozen=True, kw_only=True):
    """What moving costs. `inf` forbids a thing. The defaults count hexes, and turning is then free."""

    budget: float
    forward: float = 1  # into a front hex, turning to face it
    backward: float = 1  # sideways or back, keeping the facing
    turn: float = 0  # for each hex side, on the way
    rough: float = 0  # these three are extra, for the hex entered
    crowded: float = 0  # an ally, or one of `harmless`, is in it
    climb: float = inf  # a low object is in it
    harmless: frozenset[str] = frozenset()  # those of other sides who can be passed: bodies and bystanders
    shares: bool = False  # he may end in someone else's hex. A foe's can never be passed through
    one_hex: bool = False  # one hex is always possible, for the whole budget
    free_turn_within: float = inf  # having spent no more than this, he may end in any facing
    last_turn: int = 1  # otherwise, the hex sides that he may turn at the end


class Step(NamedTuple):
    hex: Hex
    facing: Facing
    spent: float  # so far


class Route(NamedTuple):
    steps: list[Step]  # one for each hex entered
    cost: float
    facing: Facing  # at the end


class Reach(NamedTuple):
    cost: float
    facings: list[Facing]  # those in which he can end there


def within_budget(field: Field, name: str, to: Hex, gait: Gait, facing: Facing | None = None) -> Route | None:
    """The cheapest route that he can afford. It looks no further than that, and so is quick on any map."""
    search = _Search(field, name, gait)
    return search.affordable(to, facing) if search.may_end_in(to) else None


def cheapest(field: Field, name: str, to: Hex, gait: Gait, facing: Facing | None = None) -> Route | None:
    """None if there is no way at any price. A route that is over the budget may not be the very cheapest."""
    search = _Search(field, name, gait)
    if not search.may_end_in(to) or search.is_hemmed_in(to):
        return None
    if (route := search.affordable(to, facing)) or gait.budget == inf:
        return route
    # Facings make a search six times as large, so past the budget they are tried only along a way that is known.
    plain = _Search(field, name, replace(gait, budget=inf, turn=0, forward=1)).route(to, None)
    if plain is None:
        return None
    return _Search(field, name, replace(gait, budget=inf), {step.hex for step in plain.steps}).route(to, facing)


def reachable(field: Field, name: str, gait: Gait) -> dict[Hex, Reach]:
    """Every hex in which he can end his move, his own included."""
    search = _Search(field, name, gait)
    found: dict[Hex, tuple[float, set[Facing]]] = {}
    for (hex, way), spent in search.nodes():
        if search.may_end_in(hex):
            found.setdefault(hex, (spent, set()))[1].update(search.last_facings(way, spent))
    for hex in neighbours(search.start[0]) if gait.one_hex else ():
        if search.may_end_in(hex) and (route := search.one_hex(hex, None)):
            last = search.last_facings(FACINGS.index(route.facing), inf)
            found.setdefault(hex, (route.cost, set()))[1].update(last)
    return {hex: Reach(cost, [one for one in FACINGS if one in facings]) for hex, (cost, facings) in found.items()}


def seen_or_reached(field: Field, me: Fighter, others: list[F], gait: Gait) -> list[F]:
    """Those who are not shut away from him. One who is not on the map never is."""
    own, figures = field.figure(me.name), field.map.figures
    placed = [figures[one.name] for one in others if one.name in figures]
    shut = {his.hex for his in placed if not field.is_clear(own.hex, his.hex, max(own.height, his.height))}
    for (hex, _), _ in _Search(field, me.name, gait).nodes():
        shut.discard(hex)
        if not shut:
            break
    return [one for one in others if one.name not in figures or figures[one.name].hex not in shut]


class _Search:
    """A figure of several hexes is routed by his middle one."""

    def __init__(self, field: Field, name: str, gait: Gait, only: Collection[Hex] | None = None) -> None:
        self.field, self.name, self.gait, self.only = field, name, gait, only
        figure = field.figure(name)
        self.height, self.side = figure.height, field.state.fighters[name].side
        self.start: Node = figure.hex, FACINGS.index(figure.facing)
        self._came_from: dict[Node, Node] = {}
        self._spent: dict[Node, float] = {}
        self._exits: dict[Hex, list[tuple[int, Hex, float]]] = {}
        self._extras: dict[Hex, float] = {}

    def affordable(self, to: Hex, facing: Facing | None) -> Route | None:
        return self.route(to, facing) or (self.one_hex(to, facing) if self.gait.one_hex else None)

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
                return Route([Step(to, FACINGS[faces], self.gait.budget)], self.gait.budget, facing or FACINGS[faces])
        return None

    def may_end_in(self, hex: Hex) -> bool:
        return hex == self.start[0] or (self._extra(hex) < inf and (self.gait.shares or not self._others_in(hex)))

    def is_hemmed_in(self, hex: Hex) -> bool:
        """Whether it lies in a small pocket with no way in. From his end, it takes the whole map to learn that."""
        own, pocket, edge = self.start[0], {hex}, [hex]
        while edge and own not in pocket and len(pocket) <= _LARGEST_POCKET:
            inner = edge.pop()
            for outer in neighbours(inner):
                is_open = outer not in pocket and (outer == own or self._extra(outer) < inf)
                if is_open and any(there == inner for _, there, _ in self._exits_from(outer)):
                    pocket.add(outer)
                    edge.append(outer)
        return not edge and own not in pocket

    def last_facings(self, way: int, spent: float) -> Collection[Facing]:
        if spent <= self.gait.free_turn_within:
            return FACINGS
        return [one for one in FACINGS if abs(sides_between(FACINGS[way], one)) <= self.gait.last_turn]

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
            if hex == self.start[0] or not self._holds_a_foe(hex):
                barred = 0
                for index in self.field.barriers.values():
                    barred |= index.barred(hex)
                for way, there in enumerate(neighbours(hex)):
                    if not barred >> way & 1 and (extra := self._extra(there)) < inf:
                        exits.append((way, there, extra))
        return exits

    def _extra(self, hex: Hex) -> float:
        if (extra := self._extras.get(hex)) is None:
            extra = self._extras[hex] = self._cost_of_entering(hex)
        return extra

    def _cost_of_entering(self, hex: Hex) -> float:
        field, gait = self.field, self.gait
        if hex not in field.map or (self.only is not None and hex not in self.only):
            return inf
        if self.height <= 0 and field.map.level(hex) != self.height:
            return inf
        extra = gait.rough if field.map.ground.get(hex) == 0 and self.height <= 0 else 0
        if (thing := field.object_at.get(hex)) and not field.is_over(self.height):
            extra += gait.climb if thing.low else inf
        if self._holds_a_foe(hex):
            return extra if gait.shares else inf
        return extra + gait.crowded if self._others_in(hex) else extra

    def _others_in(self, hex: Hex) -> list[str]:
        if hex not in self.field.figures_at:
            return []
        return [one.name for one in self.field.in_hex(hex, self.height, [self.name]) if one.kind == "figure"]

    def _holds_a_foe(self, hex: Hex) -> bool:
        others, fighters = self._others_in(hex), self.field.state.fighters
        return bool(others) and any(fighters[one].side != self.side and one not in self.gait.harmless for one in others)

    def _steps_to(self, node: Node) -> list[Step]:
        steps = []
        while node != self.start:
            before = self._came_from[node]
            if before[0] != node[0]:
                way = node[1] if self.gait.turn else neighbours(before[0]).index(node[0])
                steps.append(Step(node[0], FACINGS[way], self._spent[node]))
            node = before
        return steps[::-1]
