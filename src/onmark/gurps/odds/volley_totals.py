"""From the sums of a volley to what it does: the one wound of a Wound attack, fatigue, knockback, botched defences."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from math import gcd
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from onmark.dice.convolution import Chances
from onmark.game.understood import NotUnderstood
from onmark.gurps.odds.defender import Snapshot
from onmark.gurps.odds.events import NO_EVENTS, Events, Mark, Point, Points, Shares, consequences_in, keeping
from onmark.gurps.odds.joint import Joint, add_combined, add_to, mapped, summed
from onmark.gurps.odds.shortcuts import steps_of
from onmark.gurps.odds.simultaneous import Column, Simultaneous, Sum
from onmark.gurps.odds.target import Target
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.coordinated import pooled_wound
from onmark.gurps.rules.coordinated.pooled_wound import Pool, PooledWound
from onmark.gurps.rules.injury import knockback
from onmark.gurps.rules.injury.penetration import TENTHS

_INJURY, _PUSH, _FATIGUE = attrgetter("injury"), attrgetter("push"), attrgetter("fatigue")
_OF_THE_POOL = frozenset([Mark.ON_TARGET, Mark.ALWAYS_MAJOR])


class Totals(NamedTuple):
    endings: dict[Snapshot, Joint]  # injury and events before any death roll, by the state that he is left in
    yards: Chances
    fatigue: Chances
    successes: Chances  # of the attack rolls
    bill: float  # the mean


def totals_of(target: Target, volley: Volley, kept: Events, followed: bool) -> Totals:
    """Only the `kept` events are told apart; and the states that he is left in only if more attacks have `followed`."""
    attacks = Simultaneous(target, volley, (lambda snapshot: snapshot) if followed else _merging(target, kept))
    second, follows_from = _second_amount(target, volley, attacks, kept)

    # The injury is in units of the greatest common divisor, and the second amount is packed in as a higher digit.
    unit = gcd(*(gcd(*hit.injury) for hit in attacks.shares)) or 1
    base = attacks.most(_INJURY) // unit + 1

    def packed(hit: Shares) -> Chances:
        digits: Chances = np.array(hit.injury) // unit + base * np.array(second(hit))
        return digits

    asked = [
        Sum(packed, kept | _OF_THE_POOL, base * (attacks.most(second) + 1) - 1),
        Sum(_PUSH, NO_EVENTS, attacks.most(_PUSH)),
    ]
    if tiring := attacks.most(_FATIGUE):
        asked.append(Sum(_FATIGUE, NO_EVENTS, tiring))
    (harms, pushes, *fatigues), bill = attacks.sums(asked)

    endings: dict[Snapshot, Joint] = defaultdict(dict)
    for snapshot, joint in harms.items():
        harm: Joint = {}
        for events, chances in joint.items():
            for amount, start in enumerate(range(0, len(chances), base)):
                in_hp = _in_hp(target, volley, events, chances[start : start + base], unit)
                add_combined(harm, in_hp, follows_from(amount), kept)
        for botch in target.conclusions.after_botches(snapshot):
            add_combined(endings[botch.snapshot if followed else target.defender.start], harm, botch.points, kept)
    yards = summed(pushes.values())
    if isinstance(volley, PooledWound):
        yards = mapped(yards, partial(knockback.yards_for, target.conclusions.target))
    return Totals(endings, yards, summed(fatigues[0].values()) if fatigues else np.ones(1), attacks.successes(), bill)


def _merging(target: Target, kept: Events) -> Callable[[Snapshot], Snapshot]:
    """Gives the first state that differs from this one only in botches that come to the same harm."""
    defender, firsts = target.defender, dict[object, Snapshot]()

    @cache
    def merge(snapshot: Snapshot) -> Snapshot:
        harm = keeping(kept, *(botch.points for botch in target.conclusions.after_botches(snapshot)))
        unbotched = defender.snapshot(defender.restore(snapshot)[0], Botches())
        return firsts.setdefault((unbotched, *((point, round(chance, 12)) for point, chance in harm.items())), snapshot)

    return merge


def _second_amount(
    target: Target, volley: Volley, attacks: Simultaneous, kept: Events
) -> tuple[Column, Callable[[int], Points]]:
    """The total of FP lost, or of a pooled push, can have consequences too. Gives which, and what follows from it."""
    concluded = target.conclusions.of
    if isinstance(volley, PooledWound):

        def after_push(push: int) -> Points:
            return concluded(replace(volley.outcome_of(Pool(push=push)), wounds=[]))

        if keeping(kept, after_push(attacks.most(_PUSH))).keys() != {Point()}:
            if attacks.most(_FATIGUE):
                raise NotUnderstood("both fatigue and a pooled push")
            return _PUSH, after_push
    return _FATIGUE, lambda fatigue: concluded(Outcome(fatigue=fatigue))


def _in_hp(target: Target, volley: Volley, events: Events, chances: Chances, unit: int) -> Joint:
    """Separate hits have had their consequences already. Pooled ones become one wound, whose size decides them."""
    if not isinstance(volley, PooledWound):
        return {events: chances if unit == 1 else mapped(chances, int, unit)}
    sizes, found = mapped(chances, pooled_wound.whole_points, unit), Joint()
    pool = Pool(
        consequences=consequences_in(events),
        always_major=Mark.ALWAYS_MAJOR in events,
        on_target=Mark.ON_TARGET in events,
    )

    def one_wound(size: int) -> tuple[Points, int | None]:
        """What follows from it, and its injury if a limb caps that."""
        outcome = volley.outcome_of(replace(pool, tenths=size * TENTHS))
        injury = outcome.wounds[0].injury
        return target.conclusions.of(outcome), None if injury == size else injury

    for step, (points, capped) in steps_of(one_wound, len(sizes)):
        part, least = sizes[step.start : step.stop], step.start
        if capped is not None:
            part, least = part.sum(keepdims=True), capped
        for point, chance in points.items():
            add_to(found, events | point.events, part * chance, least + point.injury)
    return found
