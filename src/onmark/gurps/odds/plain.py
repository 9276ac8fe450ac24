"""The commonest volley, worked out quickly: single blows that only wound and push, on a target who only dodges.

Nothing is used up, so `volley`'s bookkeeping is not needed. Previews and plans ask for these many times over.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd
from operator import add, mul
from typing import Any

from msgspec.structs import replace

from onmark.core.enumeration import verdicts
from onmark.core.table import QUIET
from onmark.dice.notation import D6
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import WEAK_POINTS
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_SUCCESS, SUCCESS, grade, succeeds
from onmark.gurps.odds.adding import Part, Spread, added
from onmark.gurps.odds.after import death_lines
from onmark.gurps.odds.hits import MOST_DICE, Hits
from onmark.gurps.odds.totals import Totals, mean_bill, successes, wound_runs
from onmark.gurps.rules.attack import (
    collateral,
    damage_roll,
    defence,
    to_hit,
)
from onmark.gurps.rules.coordinated import overwhelm, pooled_wound
from onmark.gurps.rules.coordinated.team import Team
from onmark.gurps.rules.injury import knockback, wounds
from onmark.gurps.rules.injury.penetration import PendingHit

# What one damage total comes to: injury, push, and the chances of no knockout, no major wound and no failed roll.
# Where hits pool, injury is in tenths, and in place of no knockout is: no critical hit has made the wound major.
Row = tuple[int, int, float, float, float]
Columns = list[Sequence[Any]]
_WIDEST = 20_000


def is_plain(team: Team, strikes: list[Attack]) -> bool:
    if team.target.maneuver == "all-out defense":
        return False
    for strike in strikes:
        weapon, aimed_at = strike.weapon, strike.aimed_at
        chosen = defence.assumed(strike) if team.target.weapons else None
        if (
            strike.declared.result != "roll"
            or weapon.follow_up
            or weapon.link
            or weapon.resist
            or strike.shots * weapon.pellets > 1
        ):
            return False
        if (
            not strike.damage.lethal
            or strike.damage.dice.count > MOST_DICE
            or strike.declared.retreat
            or strike.declared.acrobatic
        ):
            return False
        if (chosen and chosen.kind != "dodge") or (aimed_at and aimed_at.part in WEAK_POINTS):
            return False
    return True


def plain_volley(hits: Hits, team: Team, strikes: list[Attack]) -> Totals | None:
    """None if the totals are so many that `volley` will be quicker."""
    rows: dict[object, dict[int, Row]] = {}
    target = hits.target
    kinds = (False, True) if hits.state.options.critical_tables else (False,)
    columns = [[_columns(hits, strike, critical, rows) for critical in kinds] for strike in strikes]
    unit = gcd(10, *[gcd(*hit[1]) for one in columns for hit in one]) if hits.pooled else 1
    if sum([max(one[-1][1]) for one in columns]) // unit > _WIDEST:
        return None
    spares = any(min(hit[3]) < 1 for one in columns for hit in one)
    parts = [
        Part(*_arrives(strike), [_spreads(hit, unit, spares, hits.pooled) for hit in one])
        for strike, one in zip(strikes, columns, strict=True)
    ]
    counts = range(len(strikes) + 1) if team.mode == "overwhelm" else [0]
    penalties = [overwhelm.penalties(target, count)[0] for count in counts]
    dodged = [list(one) for one in zip(*[_dodged(strike, penalties) for strike in strikes], strict=True)]
    unhit, pushes, injury, *rest = added(parts, dodged)
    spared = rest.pop(0) if spares else injury
    if hits.pooled:
        harm = [_binned(row, 10 // unit) for row in (injury, spared)[: 1 + spares]]
        injury, spared, major, shaken = _as_one_wound(hits, team, harm)
        pushes = _binned(pushes, knockback.points_a_yard(target))
    else:
        major, shaken = 1 - rest[0][0], 1 - rest[1][0]
    lines = [*death_lines(target, len(spared) - 1), (len(spared), 0.0)]
    stands = sum([alive * sum(spared[start:end]) for (start, alive), (end, _) in pairwise(lines)])
    chances = {"hit": 1 - unhit[0], "major_wound": major, "stunned": shaken, "drop": 1 - stands}
    bill = _bill(hits.state, strikes, parts, dodged) if hits.state.scene else 0.0
    return Totals(injury, chances, pushes, [], successes([1 - part.misses for part in parts]), bill)


def _arrives(strike: Attack) -> tuple[float, float, float]:
    """The chances of a miss, an ordinary hit and a critical one."""
    grades = dict(verdicts(to_hit.needed(QUIET, strike), grade))
    ordinary, critical = grades.get(SUCCESS, 0.0), grades[CRITICAL_SUCCESS]
    return 1 - ordinary - critical, ordinary, critical


def _dodged(strike: Attack, penalties: list[int]) -> list[float]:
    """The chance that an ordinary hit is dodged, under each penalty."""
    chosen = defence.assumed(strike)
    if chosen is None:
        return [0.0] * len(penalties)
    score = defence.needed(QUIET, strike, chosen)
    return [verdicts(score + penalty, succeeds)[0][1] for penalty in penalties]  # a 3 succeeds, so that comes first


def _columns(hits: Hits, strike: Attack, critical: bool, known: dict[object, dict[int, Row]]) -> Columns:
    """All that one hit can come to: the chances, and then the rows, turned into columns."""
    strike.critical, strike.near_miss, damage = critical, False, strike.damage
    rows: list[Row] = []
    chances: list[float] = []
    for location, how, share in hits.places(strike):
        blow = damage_roll.pending_hit(strike, damage, location, how)
        key = (
            replace(damage, dice=D6),
            location.name,
            how,
            blow.protection.dr,
            blow.bonus,
            blow.divided,
            blow.most_injury,
        )
        alike, totals = known.setdefault(key, {}), {damage.dice.high: 1.0} if how.maximum else damage.dice.chances()
        rows += [alike.get(rolled) or alike.setdefault(rolled, _row(hits, blow, rolled)) for rolled in totals]
        chances += totals.values() if share == 1 else [share * chance for chance in totals.values()]
    return [chances, *zip(*rows, strict=True)]


def _row(hits: Hits, blow: PendingHit, rolled: int) -> Row:
    hit = blow.hit(rolled)
    if hits.pooled:
        spared = 0.0 if blow.critical.major and hit.through else 1.0
        return pooled_wound.pooled_tenths(hit), pooled_wound.pooled_push(hits.state, hit), spared, 1.0, 1.0
    wound = wounds.wound_from(hits.target, hit)
    return wound.injury, knockback.yards_from(hits.target, hit), *hits.without(wound)


def _spreads(hit: Columns, unit: int, spares: bool, pooled: bool) -> list[Spread]:
    """The amounts to add up. A chance that something never happens is an amount that is always 0."""
    chances, injuries, pushes, spared, minor, steady = hit
    injuries = injuries if unit == 1 else [injury // unit for injury in injuries]
    found = [Spread([0], [0.0]), Spread(pushes, chances), Spread(injuries, chances)]
    found += [Spread(injuries, [*map(mul, chances, spared)])] if spares else []
    return found if pooled else found + [Spread([0], [sum(map(mul, chances, one))]) for one in (minor, steady)]


def _binned(chances: list[float], size: int) -> list[float]:
    return chances if size == 1 else [sum(chances[start : start + size]) for start in range(0, len(chances), size)]


def _as_one_wound(hits: Hits, team: Team, harm: list[list[float]]) -> tuple[list[float], list[float], float, float]:
    """The chances of each injury, and of it with no knockout; and of a major wound, and of a failed roll."""
    injury, spared, major, shaken = [0.0] * len(harm[0]), [0.0] * len(harm[0]), 0.0, 0.0
    parts = [harm[-1], *([[whole - part for whole, part in zip(*harm, strict=True)]] if len(harm) > 1 else [])]
    for made_major, chances in enumerate(parts):
        for start, end, wound in wound_runs(
            hits, pooled_wound.wound_location(team, True), bool(made_major), len(chances)
        ):
            run = [sum(chances[start:end])] if wound.injury < start else chances[start:end]
            stays, minor, steady = hits.without(wound)
            major, shaken = major + sum(run) * (1 - minor), shaken + sum(run) * (1 - steady)
            place = slice(wound.injury, wound.injury + len(run))
            injury[place] = map(add, injury[place], run)
            spared[place] = [before + stays * chance for before, chance in zip(spared[place], run, strict=True)]
    return injury, spared, major, shaken


def _bill(state: State, strikes: list[Attack], parts: list[Part], dodged: list[list[float]]) -> float:
    total = 0.0
    for place, (strike, part) in enumerate(zip(strikes, parts, strict=True)):
        others = successes([1 - other.misses for other in parts if other is not part])
        dodge = sum(chance * dodged[min(count + 1, len(dodged) - 1)][place] for count, chance in enumerate(others))
        dodge, cost = dodge * part.ordinary, mean_bill(state, strike)
        for hits, stopped_by, chance in ((0, "", part.misses), (0, "dodge", dodge), (1, "", 1 - part.misses - dodge)):
            strike.hits, strike.stopped_by = hits, stopped_by  # type: ignore[assignment]
            total += cost * chance * collateral.strays(strike)
    return total
