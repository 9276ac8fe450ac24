"""The commonest volley, worked out quickly: single blows that only wound and push, on a target who only dodges.

Nothing is used up, so `volley`'s bookkeeping is not needed. Previews and plans ask for these many times over.
"""

from math import gcd
from operator import add, mul

import numpy as np
from msgspec.structs import replace

from onmark.core.paths import outcomes, paths
from onmark.core.table import QUIET, Table
from onmark.dice.notation import D6
from onmark.gurps import aftermath, collateral, defence, knockback, landing, one_wound, to_hit
from onmark.gurps.defence import Slips
from onmark.gurps.injury import Blow
from onmark.gurps.odds.after import death_lines
from onmark.gurps.odds.hits import MOST_DICE, Hits
from onmark.gurps.odds.spectra import Spectrum, length_for
from onmark.gurps.odds.totals import Totals, mean_bill, successes, wound_runs
from onmark.gurps.strike import Strike
from onmark.gurps.team import Team, overwhelm_penalties

# What one damage total comes to: injury, push, and the chances of no knockout, no major wound and no failed roll.
# Where hits pool, injury is in tenths, and in place of no knockout is: no critical hit has made the wound major.
Row = tuple[int, int, float, float, float]


def is_plain(team: Team, strikes: list[Strike]) -> bool:
    if team.target.maneuver == "all-out defense":
        return False
    for strike in strikes:
        weapon, aimed_at, chosen = strike.weapon, strike.aimed_at, defence.assumed(strike)
        if weapon.follow_up or weapon.link or weapon.resist or strike.shots * weapon.pellets > 1:
            return False
        if not strike.damage.lethal or strike.damage.dice.count > MOST_DICE or strike.retreat or strike.acrobatic:
            return False
        if (chosen and chosen[1] != "dodge") or (aimed_at and aimed_at.part in to_hit.NEAR_MISS):
            return False
    return True


class _Hit:
    """The rows of one hit, as columns, with the chance of each."""

    def __init__(self, rows: list[Row], chances: list[float]) -> None:
        self.chances = chances
        self.injuries, self.pushes, self.spared, self.minor, self.steady = zip(*rows, strict=True)


class _Attacker:
    def __init__(self, hits: Hits, strike: Strike, known: dict[object, dict[int, Row]]) -> None:
        def roll(table: Table) -> int:
            to_hit.roll(table, strike)
            return strike.hits + strike.critical

        self.strike, found = strike, outcomes(roll, forced=True)
        self.misses, self.ordinary, self.critical = found.get(0, 0.0), found.get(1, 0.0), found.get(2, 0.0)
        self.kinds = [_hit(hits, strike, False, known)]
        if hits.state.options.critical_tables:
            self.kinds.append(_hit(hits, strike, True, known))
        chosen = defence.assumed(strike)
        self.score = chosen and chosen[0] + defence.situation(QUIET, strike)

    def dodged(self, penalty: int, known: dict[int, float]) -> float:
        """The chance that an ordinary hit is dodged."""
        if self.score is None:
            return 0.0
        if self.score + penalty not in known:
            strike = replace(self.strike, guards=(*self.strike.guards, ("overwhelmed", penalty)), critical=False)

            def roll(table: Table) -> int:
                strike.hits = 1
                defence.defend(table, strike, Slips())
                return strike.hits

            known[self.score + penalty] = round(outcomes(roll).get(0, 0.0), 15)
        return known[self.score + penalty]


def _hit(hits: Hits, strike: Strike, critical: bool, known: dict[object, dict[int, Row]]) -> _Hit:
    strike.critical, strike.near_miss = critical, False
    rows: list[Row] = []
    chances: list[float] = []
    for (location, how), share in paths(lambda table: landing.where_and_how(hits.state, table, strike, True)):
        blow, dice = landing.blow_of(strike, strike.damage, location, how), strike.damage.dice
        alike = known.setdefault(
            (replace(blow.damage, dice=D6), location.name, how, blow.dr, blow.bonus, blow.divided, blow.cap), {}
        )
        totals = {dice.high: 1.0} if how.maximum else dice.chances()
        for rolled in totals.keys() - alike.keys():
            alike[rolled] = _row(hits, blow, rolled)
        rows += map(alike.__getitem__, totals)
        chances += totals.values() if share == 1 else [share * chance for chance in totals.values()]
    return _Hit(rows, chances)


def _row(hits: Hits, blow: Blow, rolled: int) -> Row:
    hit = blow.hit(rolled)
    if hits.pooled:
        made_major = blow.critical.major and hit.through
        return one_wound.pooled_tenths(hit), one_wound.pooled_push(hits.state, hit), 1.0 - made_major, 1.0, 1.0
    wound = aftermath.wound_from(hits.target, hit)
    return wound.injury, knockback.yards_from(hits.target, hit), *hits.without(wound)


class _Layout:
    """A vector holds the spectra of injury, of injury where he is spared, and of push; then three chances."""

    def __init__(self, attackers: list[_Attacker], pooled: bool) -> None:
        kinds = [kind for one in attackers for kind in one.kinds]
        self.unit = gcd(10, *[gcd(*kind.injuries) for kind in kinds]) if pooled else 1
        self.width = sum([max([max(kind.injuries) for kind in one.kinds]) for one in attackers]) // self.unit + 1
        self.pushes = sum([max([max(kind.pushes) for kind in one.kinds]) for one in attackers]) + 1
        self.length, self.push_length = length_for(self.width), length_for(self.pushes)
        self.rows = 1 + any(min(kind.spared) < 1 for kind in kinds)
        self.harm_size = self.rows * (self.length // 2 + 1)
        self.size = self.harm_size + self.push_length // 2 + 4

    def vector(self, hit: _Hit) -> Spectrum:
        vector, chances, half = np.empty(self.size, complex), hit.chances, self.length // 2 + 1
        places = hit.injuries if self.unit == 1 else [injury // self.unit for injury in hit.injuries]
        vector[:half] = np.fft.rfft(np.bincount(places, chances), self.length)
        if self.rows > 1:
            vector[half : 2 * half] = np.fft.rfft(np.bincount(places, [*map(mul, chances, hit.spared)]), self.length)
        pushes = np.fft.rfft(np.bincount(hit.pushes, chances), self.push_length) if any(hit.pushes) else 1
        vector[self.harm_size : -3] = pushes
        vector[-3:] = 0, sum(map(mul, chances, hit.minor)), sum(map(mul, chances, hit.steady))
        return vector

    def read(self, vector: Spectrum) -> tuple[list[list[float]], list[float], list[float]]:
        harm = np.fft.irfft(vector[: self.harm_size].reshape(self.rows, -1), self.length)[:, : self.width]
        pushes = (
            np.fft.irfft(vector[self.harm_size : -3], self.push_length)[: self.pushes].tolist()
            if self.pushes > 1
            else [1.0]
        )
        return harm.tolist(), pushes, [1 - number.real for number in vector[-3:].tolist()]


def plain_volley(hits: Hits, team: Team, strikes: list[Strike]) -> Totals:
    rows: dict[object, dict[int, Row]] = {}
    attackers = [_Attacker(hits, strike, rows) for strike in strikes]
    layout, scores, target = _Layout(attackers, hits.pooled), dict[int, float](), hits.target
    counts = range(len(attackers) + 1)
    penalties = [overwhelm_penalties(target, count)[0] if team.mode == "overwhelm" else 0 for count in counts]
    dodged = [[one.dodged(penalty, scores) for one in attackers] for penalty in penalties]
    harm, pushes, (hit, major, shaken) = layout.read(_summed(layout, attackers, dodged))
    if hits.pooled:
        injury, spared, major, shaken = _as_one_wound(hits, team, [_binned(row, 10 // layout.unit) for row in harm])
        pushes = _binned(pushes, knockback.points_a_yard(target))
    else:
        injury, spared = harm[0], harm[-1]
    lines = death_lines(target, len(spared) - 1)
    ends = [start for start, _ in lines[1:]] + [len(spared)]
    stands = sum([alive * sum(spared[start:end]) for (start, alive), end in zip(lines, ends, strict=True)])
    chances = {"hit": hit, "major_wound": major, "stunned": shaken, "drop": 1 - stands}
    succeed = [1 - one.misses for one in attackers]
    return Totals(injury, chances, pushes, [], successes(succeed), _bill(hits, attackers, succeed, dodged))


def _summed(layout: _Layout, attackers: list[_Attacker], dodged: list[list[float]]) -> Spectrum:
    """`dodged` has each attacker's chance of that, for each number of successes."""

    def step(one: _Attacker, vectors: list[Spectrum], dodge: float, misses: float = 0) -> Spectrum:
        lands = one.ordinary * (1 - dodge)
        found = (
            vectors[0] * (lands + one.critical) if len(vectors) == 1 else vectors[0] * lands + vectors[1] * one.critical
        )
        found += one.ordinary * dodge + misses
        return found

    if dodged[0] == dodged[-1]:
        steps = (
            step(one, [*map(layout.vector, one.kinds)], dodge, one.misses)
            for one, dodge in zip(attackers, dodged[0], strict=True)
        )
        product = next(steps)
        for more in steps:
            product *= more
        return product
    vectors, whole, low = [[*map(layout.vector, one.kinds)] for one in attackers], np.zeros(layout.size, complex), 0
    by_count = np.empty((len(dodged), layout.size), complex)
    while low < len(dodged):
        high = low + dodged.count(dodged[low]) - 1  # from `low` to `high` successes, the dodges are the same
        by_count[0], by_count[1 : high + 1] = 1, 0
        for done, (one, dodge) in enumerate(zip(attackers, dodged[low], strict=True)):
            success = step(one, vectors[done], dodge)
            for count in range(min(done + 1, high), max(0, low - (len(attackers) - done - 1)) - 1, -1):
                row = by_count[count]
                row *= one.misses
                if count:
                    row += by_count[count - 1] * success
        for row in by_count[low : high + 1]:
            whole += row
        low = high + 1
    return whole


def _binned(chances: list[float], size: int) -> list[float]:
    return chances if size == 1 else [sum(chances[start : start + size]) for start in range(0, len(chances), size)]


def _as_one_wound(hits: Hits, team: Team, harm: list[list[float]]) -> tuple[list[float], list[float], float, float]:
    """The chances of each injury, and of it with no knockout; and of a major wound, and of a failed roll."""
    injury, spared, major, shaken = [0.0] * len(harm[0]), [0.0] * len(harm[0]), 0.0, 0.0
    parts = [harm[-1], *([[whole - part for whole, part in zip(*harm, strict=True)]] if len(harm) > 1 else [])]
    for made_major, chances in enumerate(parts):
        for start, end, wound in wound_runs(hits, one_wound.wound_location(team, True), bool(made_major), len(chances)):
            run = [sum(chances[start:end])] if wound.injury < start else chances[start:end]
            stays, minor, steady = hits.without(wound)
            major, shaken = major + sum(run) * (1 - minor), shaken + sum(run) * (1 - steady)
            place = slice(wound.injury, wound.injury + len(run))
            injury[place] = map(add, injury[place], run)
            spared[place] = [before + stays * chance for before, chance in zip(spared[place], run, strict=True)]
    return injury, spared, major, shaken


def _bill(hits: Hits, attackers: list[_Attacker], succeed: list[float], dodged: list[list[float]]) -> float:
    total = 0.0
    for place, one in enumerate(attackers):
        if cost := mean_bill(hits.state, one.strike):
            others = successes(succeed[:place] + succeed[place + 1 :])
            dodge = one.ordinary * sum(chance * dodged[count + 1][place] for count, chance in enumerate(others))
            for hit, stopped_by, chance in ((0, "", one.misses), (0, "dodge", dodge), (1, "", succeed[place] - dodge)):
                one.strike.hits, one.strike.stopped_by = hit, stopped_by  # type: ignore[assignment]
                total += cost * chance * collateral.strays(one.strike)
    return total
