"""What the rule `conclude` makes of wounds, knockback, fatigue and botched defences, short of the death rolls."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cache, partial, reduce
from math import isclose
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import outcomes
from onmark.core.table import QUIET, Table
from onmark.game.understood import NotUnderstood
from onmark.gurps.model.state import State
from onmark.gurps.odds.defender import Defender, Snapshot
from onmark.gurps.odds.events import (
    NO_EVENTS,
    Events,
    Mark,
    Point,
    Points,
    Severed,
    Shares,
    both,
    consequences_in,
    events_of,
)
from onmark.gurps.odds.shortcuts import steps_of, with_changes
from onmark.gurps.rules.attack import apply
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury.consequences import KNOCKED_OUT, STUNNED, inflict
from onmark.gurps.rules.injury.wounds import Wound

_KIND_OF_WOUND = attrgetter("location.name", *set(Wound.__struct_fields__) - {"location", "injury", "uncapped"})
_REST_OF_OUTCOME = attrgetter(*set(Outcome.__struct_fields__) - {"landed", "wounds", "knockback"})
_LINGERS: Events = frozenset([Mark.LINGERS])
_AMPLE_HP = 10**9  # so that no death roll falls due: those go by the total of all the attacks
_LARGEST_WOUND = 12  # in multiples of HP; any larger is taken to be like it


class Botched(NamedTuple):
    """A state that his botched defences can leave him in."""

    snapshot: Snapshot
    chance: float
    points: Points  # they add up to that chance
    harm: Shares | None  # the same, given that state, if he hurts himself

    @classmethod
    def of(cls, snapshot: Snapshot, points: Points) -> "Botched":
        chance, hurt = sum(points.values()), any(point.injury for point in points)
        rows = [(events, injury, 0, 0, share / chance) for (events, injury), share in points.items()]
        return cls(snapshot, chance, points, Shares(rows) if hurt else None)


class Conclusions:
    """For the target as he is in one snapshot. A point's injury is only what comes on top of the wounds' own."""

    def __init__(self, state: State, defender: Defender, snapshot: Snapshot) -> None:
        self.state, self._defender, self._snapshot = state, defender, snapshot
        self.target = defender.restore(snapshot)[0]
        self._largest = _LARGEST_WOUND * scores.now(self.target).max_hp
        # One with Supernatural Durability makes no death rolls, and his real HP decide whether a limb is crippled.
        self._durable = scores.now(self.target).supernatural_durability
        self._wounds: dict[Hashable, list[tuple[range, Points]]] = {}
        self._rests: dict[Hashable, Points] = {}
        self._sums: dict[Hashable, Points] = {}
        self._botches, self.inflicted = cache(self._after_botches), cache(self._inflicted)

    def of(self, outcome: Outcome) -> Points:
        """Its wounds, and the rest of it but for what has `landed`, are independent: each is concluded only once."""
        wounds, rest = [*map(self._of_wound, outcome.wounds)], (_REST_OF_OUTCOME(outcome), *outcome.knockback)
        if (key := (rest, *map(id, wounds))) not in self._sums:
            if rest not in self._rests:
                self._rests[rest] = self._played(replace(outcome, wounds=[], landed=[]))
            self._sums[key] = reduce(both, wounds, self._rests[rest])
        return self._sums[key]

    def _of_wound(self, wound: Wound) -> Points:
        """Among wounds that differ only in size, what follows is a step function of the size."""
        if (key := _KIND_OF_WOUND(wound)) not in self._wounds:
            self._wounds[key] = steps_of(
                lambda size: self._played(Outcome(wounds=[replace(wound, injury=size)])), self._largest + 1
            )
        steps = self._wounds[key]
        for sizes, points in steps:
            if wound.injury in sizes:
                return points
        return steps[-1][1]

    def beyond_its_parts(self, outcome: Outcome) -> Events:
        """Conclude the whole of it. It may linger, but if it does any other harm than its parts, stand aside."""
        afflictions = [{Point(events_of(one.consequences)): 1.0} for one in outcome.landed if one.consequences]
        whole, parts = self._played(outcome), reduce(both, afflictions, self.of(outcome))
        if whole != parts and not _are_alike(_comparable(whole), _comparable(parts)):
            raise NotUnderstood("a hit does more than its wounds and knockback")
        return _LINGERS if any(Mark.LINGERS in point.events for point in whole) else NO_EVENTS

    def _played(self, outcome: Outcome) -> Points:
        found: Points = defaultdict(float)
        for (point, after), chance in outcomes(partial(self._conclude, self._snapshot, 0, outcome)).items():
            as_expected = KNOCKED_OUT in point.events or after == self.inflicted(self._snapshot, point.events)
            found[point if as_expected else Point(point.events | _LINGERS, point.injury)] += chance
        return found

    def after_botches(self, snapshot: Snapshot, injury: int = 0) -> list[Botched]:
        return self._botches(snapshot, injury if self._durable else 0)

    def _after_botches(self, snapshot: Snapshot, injury: int) -> list[Botched]:
        found: dict[Snapshot, Points] = defaultdict(dict)
        for (point, after), chance in outcomes(partial(self._conclude, snapshot, injury, Outcome())).items():
            found[after][point] = chance
        return [Botched.of(after, points) for after, points in found.items()]

    def _conclude(self, snapshot: Snapshot, injury: int, outcome: Outcome, table: Table) -> tuple[Point, Snapshot]:
        target, botches = self._defender.restore(snapshot, injury)
        if not self._durable:
            target.hp = _AMPLE_HP
        expected = target.hp - sum(wound.injury for wound in outcome.wounds)
        was_out, lost = target.out, len(target.severed)
        landed = [replace(one, attack=with_changes(one.attack, target=target)) for one in outcome.landed]
        on_this_copy = replace(outcome, landed=landed, wounds=[*outcome.wounds])
        consequences = apply.conclude(self.state, table, target, on_this_copy, botches)
        if target.out and not was_out:
            consequences |= KNOCKED_OUT
        point = Point(events_of(consequences).union(map(Severed, target.severed[lost:])), expected - target.hp)
        return point, self._defender.snapshot(target, Botches())

    def _inflicted(self, snapshot: Snapshot, events: Events) -> Snapshot:
        target, botches = self._defender.restore(snapshot)
        inflict(QUIET, target, consequences_in(events))
        return self._defender.snapshot(target, botches)


def _are_alike(one: Points, other: Points) -> bool:
    return all(isclose(one.get(point, 0), other.get(point, 0)) for point in one | other)


def _comparable(points: Points) -> Points:
    """Without what lingers; and without a stun once he is knocked out, since no further roll is then made."""
    found: Points = defaultdict(float)
    for (events, injury), chance in points.items():
        ignored = {Mark.LINGERS, STUNNED} if KNOCKED_OUT in events else _LINGERS
        found[Point(events - ignored, injury)] += chance
    return found
