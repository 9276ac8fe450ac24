"""From the sums of a volley to HP lost: fatigue that spills over, and the one wound of a Wound attack."""

import numpy as np

from onmark.gurps.odds.hits import ON_TARGET, Hits
from onmark.gurps.odds.spectra import Chances, Space, Tally, add_into
from onmark.gurps.odds.toll import FALLS, MAJOR, Toll
from onmark.gurps.odds.totals import wound_runs
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated import pooled_wound
from onmark.gurps.rules.coordinated.team import Team
from onmark.gurps.rules.injury import fatigue, knockback


def in_hit_points(hits: Hits, team: Team, space: Space, tally: Tally, marks: int, tiring: list[float]) -> Tally:
    """The chances of FP lost are added to `tiring`."""
    found, tenths = Tally(), 10 if hits.pooled else 1
    injuries = np.arange(0, space.width * space.unit, space.unit) // tenths if space.unit != tenths else None
    for toll, packed in tally.items():
        rows = _unpacked(hits, team, packed.reshape(space.depth, -1), tiring) if space.depth > 1 else {(0, 0): packed}
        for (further, more), row in rows.items():
            chances = row if injuries is None else np.bincount(injuries, row).astype(float, copy=False)
            for result, part in _one_wound(hits, team, toll, marks, chances) if hits.pooled else [(toll, chances)]:
                add_into(found, (result | more) & hits.kept, _moved(part, further))
    return found


def _moved(chances: Chances, by: int) -> Chances:
    if not by:
        return chances
    moved = np.zeros(by + len(chances))
    moved[by:] = chances
    return moved


def _unpacked(hits: Hits, team: Team, rows: Chances, tiring: list[float]) -> dict[tuple[int, Toll], Chances]:
    """The rows, one for each value of the second amount, gathered by the further injury and toll that it brings."""
    target, alike = team.target, dict[tuple[int, Toll], Chances]()
    for second in np.flatnonzero(rows.any(axis=1)).tolist():
        if hits.joint_push:
            falls = hits.falls(second // knockback.points_a_yard(target))
            ways = [((0, 0), 1 - falls), ((0, FALLS), falls)]
        else:
            tiring[second if scores.of(target, "max_fp") else 0] += float(rows[second].sum())
            wound = fatigue.exhaustion(target, second)
            ways = [((wound.injury, wound.consequences.value), 1.0)]
        for way, share in ways:
            alike[way] = alike.get(way, 0.0) + rows[second] * share
    return alike


def _one_wound(hits: Hits, team: Team, toll: Toll, marks: int, chances: Chances) -> list[tuple[Toll, Chances]]:
    location, found = pooled_wound.wound_location(team, bool(toll & ON_TARGET) or not marks), []
    for start, end, wound in wound_runs(hits, location, bool(toll & MAJOR), len(chances)):
        run = _moved(
            chances[start:end].sum(keepdims=True) if wound.injury < start else chances[start:end], wound.injury
        )
        found += [(toll & ~MAJOR | more, run * share) for more, share in hits.tolls(wound)]
    return found
