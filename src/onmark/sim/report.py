"""What a simulation found: as data, as a table to read, and as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from string import ascii_uppercase
from typing import Any

import msgspec
from msgspec import Struct

from onmark.battlefield.state import State as MapState
from onmark.core.state import AnyState, Fighter
from onmark.core.text import listed
from onmark.game.notices import NO_RULE_ACTS
from onmark.game.sheet import as_read
from onmark.game.status import aligned
from onmark.game.views import dollars
from onmark.games import game_for
from onmark.sim.margins import margin
from onmark.sim.scenario import Scenario
from onmark.sim.stalemate import ROUNDS
from onmark.sim.tally import Tally


class Figures(Struct, kw_only=True):
    """One variant's results. Its fields are the keys of the `sim` result, which is public surface."""

    label: str
    fights: int
    attacks: int
    wins: dict[str, float]
    margins: dict[str, float]
    draws: float
    most_rounds: int
    mean_rounds: float
    rounds: dict[str, float]
    drops: dict[str, float]
    losses: dict[str, float]  # by side: the chance that one or more of it drops
    mean_bill: float
    high_bill: int  # nine fights in ten cost no more
    tactics: dict[str, str]
    stalemates: dict[str, float]  # by cause; they are among the draws
    flights: dict[str, float]  # by side: the chance that its morale breaks
    dealt: dict[str, float]  # by fighter, in a fight
    taken: dict[str, float]
    left_out: dict[str, str]  # by fighter: what he has that simulated players never use

    @classmethod
    def of(cls, label: str, scenario: Scenario, state: AnyState, tally: Tally) -> "Figures":
        fights, tactics = tally.fights, dict(scenario.tactics)

        def shares(counts: dict[str, int], keys: Iterable[str]) -> dict[str, float]:
            return {key: counts.get(key, 0) / fights for key in keys}

        wins, bills = shares(tally.wins, tactics), sorted(tally.bills)
        so_far = accumulate(tally.bills[bill] for bill in bills)
        return cls(
            label=label,
            fights=fights,
            attacks=tally.attacks,
            wins=wins,
            margins={side: margin(share, fights) for side, share in wins.items()},
            draws=(fights - sum(tally.wins.values())) / fights,
            most_rounds=scenario.most_rounds,
            mean_rounds=sum(length * count for length, count in tally.rounds.items()) / fights,
            rounds={str(length): count / fights for length, count in sorted(tally.rounds.items())},
            drops=shares(tally.drops, state.fighters),
            losses=shares(tally.losses, tactics),
            mean_bill=tally.dollars / fights,
            high_bill=next(bill for bill, count in zip(bills, so_far, strict=True) if count * 10 >= fights * 9),
            tactics=tactics,
            stalemates=shares(tally.stalemates, sorted(tally.stalemates)),
            flights=shares(tally.flights, sorted(tally.flights)),
            dealt=shares(tally.dealt, state.fighters),
            taken=shares(tally.taken, state.fighters),
            left_out=_left_out(state),
        )

    def usual_rounds(self) -> str:
        """The lengths between which eight fights in ten fall."""
        so_far = list(zip(self.rounds, accumulate(self.rounds.values()), strict=True))
        low, high = (next(length for length, share in so_far if share >= least - 1e-9) for least in (0.1, 0.9))
        return low if low == high else f"{low} to {high}"

    def every_length(self) -> dict[int, float]:
        """From the shortest fight to the longest, with the lengths that none had, so that a chart keeps its scale."""
        lengths = [int(length) for length in self.rounds]
        return {length: self.rounds.get(str(length), 0.0) for length in range(min(lengths), max(lengths) + 1)}

    def measures(self) -> Iterator[tuple[str, str, object]]:
        """Every figure: its key, whom or what it is for, and its value."""
        for key, value in msgspec.structs.asdict(self).items():
            if isinstance(value, dict):
                yield from ((key, whose, one) for whose, one in value.items())
            elif key != "label":
                yield key, "", value


def _left_out(state: AnyState) -> dict[str, str]:
    game = game_for(state.system)
    unused = {name: [*game.left_out(state, one), *_of_the_table(state, one)] for name, one in state.fighters.items()}
    return {name: ", ".join(things) for name, things in unused.items() if things}


def _of_the_table(state: AnyState, fighter: Fighter) -> Iterator[str]:
    """What no game's simulated players heed, and the traits that are left to the referee."""
    if fighter.bystander:
        return
    if fighter.hidden:
        yield "being hidden"
    if isinstance(state, MapState) and state.map:
        if not state.figure(fighter):
            yield "the map (he is not on it)"
        elif any(door.state == "shut" for door in state.map.doors):
            yield "opening doors"
    for warning in sheet.warnings if (sheet := as_read(fighter)) else ():
        if warning.startswith(NO_RULE_ACTS):
            yield warning.removeprefix(NO_RULE_ACTS).removesuffix(".")


class Simulation(Struct):
    variants: list[Figures]  # the fight as it stands comes first
    tactics: dict[str, str]  # every tactic of the game, described
    since: str  # the point from which the fights were played

    def result(self) -> dict[str, Any]:
        first, *others = msgspec.to_builtins(self.variants)
        return {**first, "variants": others}

    def rows(self) -> list[list[str]]:
        """A row for each figure and a column for each variant, with the variants' letters on top."""
        sides = self._all(lambda one: one.wins)
        rows = [["", *(_letter(index) for index in range(len(self.variants)))]]

        def row(title: str, cell: Callable[[Figures], str]) -> None:
            rows.append([title, *map(cell, self.variants)])

        def each(title: str, keys: list[str], cell: Callable[[Figures, str], str | None]) -> None:
            rows.extend([title.format(key), *(cell(one, key) or "-" for one in self.variants)] for key in keys)

        each("Won by {}", sides, _wins)
        row("Drawn", lambda one: _percent(one.draws))
        if any(one.stalemates for one in self.variants):
            row("Stalemate", lambda one: _percent(sum(one.stalemates.values())))
        each(
            "Morale of {} breaks", self._all(lambda one: one.flights), lambda one, side: _percent(one.flights.get(side))
        )
        row("Rounds, on average", lambda one: f"{one.mean_rounds:.1f}")
        row("Rounds, 8 times in 10", Figures.usual_rounds)
        if any(one.mean_bill for one in self.variants):
            row("Bill, on average", lambda one: dollars(one.mean_bill))
            row("Bill, 9 times in 10", lambda one: f"up to {dollars(one.high_bill)}")
        each("Any of {} drops", sides, lambda one, side: _percent(one.losses.get(side)))
        each("{} drops", self._all(lambda one: one.drops), lambda one, name: _percent(one.drops.get(name)))
        each("{} deals / takes", self._all(lambda one: one.dealt), _harm)
        each("Tactic of {}", sides, lambda one, side: one.tactics.get(side))
        return rows

    def _all(self, keys: Callable[[Figures], Iterable[str]]) -> list[str]:
        return list(dict.fromkeys(key for one in self.variants for key in keys(one)))

    def cautions(self) -> list[str]:
        """Why the figures may mislead."""
        lines = []
        for one in self.variants:
            where = f" ({one.label})" if len(self.variants) > 1 else ""
            for cause, share in one.stalemates.items():
                lines.append(f"Stalemate in {_percent(share)}{where}: for {ROUNDS} rounds, {cause}.")
        whose: dict[str, list[str]] = {}
        for name, things in {name: things for one in self.variants for name, things in one.left_out.items()}.items():
            whose.setdefault(things, []).append(name)
        return lines + [f"Left out, for {listed(names)}: {things}." for things, names in whose.items()]

    def text(self) -> str:
        first, several = self.variants[0], len(self.variants) > 1
        fights = _counted(first.fights, "fight") + (" of each variant" if several else "")
        lines = [f"{fights}, from {self.since}. Margins hold 19 times in 20."]
        if several:
            lines += [f"  {_letter(index)}: {one.label}" for index, one in enumerate(self.variants)]
        letters, *figures = self.rows()
        lines += ["", *aligned([letters, *figures] if several else figures), ""]
        lines += self.cautions()
        assumed = self._all(lambda one: one.tactics.values())
        lines += [f"Assumed, {name}: {self.tactics[name].rstrip('.')}." for name in assumed]
        if others := [name for name in self.tactics if name not in assumed]:
            lines.append(f"For other tactics, give tactics=SIDE:NAME with {listed(others, 'or')}.")
        rounds = _counted(first.most_rounds, "round")
        return "\n".join([*lines, f"A fight is drawn if nobody is left, or if it has not ended after {rounds}."])

    def csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["variant", "measure", "of", "value"])
        for one in self.variants:
            writer.writerows(map(_as_text, (one.label, *measure)) for measure in one.measures())
        return text.getvalue()


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def _letter(index: int) -> str:
    return ascii_uppercase[index]


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _wins(one: Figures, side: str) -> str | None:
    return f"{one.wins[side]:.1%} ±{one.margins[side] * 100:.1f}" if side in one.wins else None


def _harm(one: Figures, name: str) -> str | None:
    return f"{one.dealt[name]:.1f} / {one.taken[name]:.1f}" if name in one.dealt else None


def _as_text(cell: object) -> object:
    """A spreadsheet would take such a cell for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
