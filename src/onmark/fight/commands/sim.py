"""The `sim` command."""

import os
from pathlib import Path

import msgspec

from onmark.core.errors import AgainstRules, Refused
from onmark.core.names import pick
from onmark.core.text import excerpt
from onmark.fight.commands.variants import Variant, read_tactics, vary
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.fight.store.atomic_write import write_whole
from onmark.game.game import AnyGame
from onmark.game.status import when
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word
from onmark.sim import limits
from onmark.sim.scenario import Scenario, Simulator


def sim_commands(game: AnyGame) -> Commands:
    names = tuple(game.tactics)
    commands = Commands("Looking ahead", "fight look")
    tactics = kinds.Kind("[SIDE:]TACTIC,…", lambda text, _: read_tactics(game, text), choices=names, many=True)
    commands.add(
        "sim",
        "Play the fight out many times from here, changing nothing. Each variant is compared with the fight as it"
        ' stands: set-up lines with ; between them, a group\'s size ("Thug x8"), or other tactics=.',
        Word("fights", kinds.whole(1, limits.MOST_FIGHTS)),
        Word("variants", kinds.TEXT, many=True, optional=True, after="vs"),
        Key("tactics", tactics, f"for every side, or side by side: {', '.join(names)} (the first)"),
        Key("rounds", kinds.whole(1, limits.MOST_ROUNDS), f"a fight is drawn after so many ({limits.USUAL_ROUNDS})"),
        Key("jobs", kinds.whole(1, limits.MOST_JOBS), "processes to use (one for each core, if that is quicker)"),
        Key("replay", kinds.whole(1, limits.MOST_FIGHTS), "tell only the fight of this number, with its arithmetic"),
        Key("out", kinds.FILE, "also write the figures to this .csv or .json file"),
        example='sim 1000 vs "remove Thug1" "Thug x8"',
    )(sim)
    return commands


def sim(context: Context, line: Line) -> Reply:
    out = _destination(context, line)
    variants = _variants(context, line)
    scenarios = _scenarios(context, line, variants)
    warnings = [warning for variant in variants for warning in variant.warnings]
    warnings += [f"{answer} was not needed: a simulation rolls its own dice." for answer in line.dice]
    if pending := context.now.head.pending:
        warnings.append(f"The line that is waiting is left out: {pending.invocation.line}")
    if "replay" in line:
        return _replay(context, line, scenarios, warnings)

    from onmark.sim.batches import play_scenarios
    from onmark.sim.report import Figures, Simulation

    _check_work(context, line, variants)
    permissions = context.permissions
    tallies = play_scenarios(
        scenarios, line["fights"], jobs=line.get("jobs"), executor=permissions.executor, progress=permissions.progress
    )
    figures = [
        Figures.of(variant.label, scenario, variant.moment.state, tally)
        for variant, scenario, tally in zip(variants, scenarios, tallies, strict=True)
    ]
    game, state = context.game, context.state
    since = when(game, state).lower() if state.round else "the start"
    simulation = Simulation(figures, dict(game.tactics), since)
    text = simulation.text()
    if out is not None:
        as_csv = out.suffix.lower() == ".csv"  # with a byte order mark, or spreadsheets misread accented names
        write_whole(
            out, simulation.csv().encode("utf-8-sig") if as_csv else msgspec.json.encode(simulation.result()) + b"\n"
        )
        text += f"\nWritten to {out}."
    return Reply(context.now, text, simulation.result(), warnings=warnings, view=simulation)


def _replay(context: Context, line: Line, scenarios: list[Scenario], warnings: list[str]) -> Reply:
    from onmark.sim.story import retell

    if line["replay"] > line["fights"]:
        raise Refused(f"replay: the fights are numbered from 1 to {line['fights']:,}")
    if len(scenarios) > 2 or "out" in line:
        raise Refused("replay tells one fight: give at most one variant, and no out=")
    story = retell(Simulator(scenarios[-1]), line["replay"]).story
    return Reply(context.now, story.text(), story.result(), warnings=warnings, view=story)


def _destination(context: Context, line: Line) -> Path | None:
    """Checked first, so that a long run is not wasted."""
    if "out" not in line:
        return None
    path = context.permissions.path(line["out"])
    shown = excerpt(str(path), 200)
    if path.suffix.lower() not in (".csv", ".json"):
        raise Refused(f"out: {shown} must end in .csv or .json")
    if not os.path.isdir(path.parent):
        raise Refused(f"out: the folder of {shown} does not exist")
    if os.path.exists(path) and not line.forced:
        raise AgainstRules(f"{shown} already exists; forced, it is replaced")
    return path


def _variants(context: Context, line: Line) -> list[Variant]:
    typed, tactics = line.get("variants", []), line.get("tactics", [])
    if len(typed) > limits.MOST_VARIANTS:
        raise Refused(f"a simulation compares at most {limits.MOST_VARIANTS} variants")
    return [Variant("as it stands", context.now.moment, tactics), *(vary(context, text, tactics) for text in typed)]


def _scenarios(context: Context, line: Line, variants: list[Variant]) -> list[Scenario]:
    seed, rounds = context.history.file.seed, line.get("rounds", limits.USUAL_ROUNDS)
    usual_tactic = next(iter(context.game.tactics))
    sides = [_sides(variant, first=variant is variants[0]) for variant in variants]
    every_side = dict.fromkeys(side for some in sides for side in some)
    scenarios = []
    for variant, its_sides in zip(variants, sides, strict=True):
        chosen = dict.fromkeys(every_side, usual_tactic)
        for typed, tactic in variant.tactics:
            chosen |= dict.fromkeys([pick(typed, every_side, "side")] if typed else every_side, tactic)
        tactics = tuple((side, chosen[side]) for side in its_sides)
        scenarios.append(
            Scenario(variant.moment.system, variant.moment.data, seed=seed, tactics=tactics, most_rounds=rounds)
        )
    return scenarios


def _sides(variant: Variant, first: bool) -> list[str]:
    fighters = variant.moment.state.fighters.values()
    where = "" if first else f"the variant {excerpt(variant.label)!r}: "
    if len(fighters) > limits.MOST_FIGHTERS:
        raise Refused(f"{where}a simulation holds at most {limits.MOST_FIGHTERS} fighters")
    sides = list(dict.fromkeys(fighter.side for fighter in fighters))
    if len(sides) < 2:
        raise Refused(f"{where}a simulation needs two sides; give fighters theirs, as in: set NAME side=heroes")
    return sides


def _check_work(context: Context, line: Line, variants: list[Variant]) -> None:
    """Someone who brings an executor may have many machines, and is not held to what one can do."""
    each = sum(len(variant.moment.state.fighters) for variant in variants) * line.get("rounds", limits.USUAL_ROUNDS)
    if context.permissions.executor is None and line["fights"] * each > limits.MOST_WORK:
        raise Refused(
            f"that is too much work: fights x fighters x rounds may come to {limits.MOST_WORK:,},"
            f" which here allows {limits.MOST_WORK // each:,} fights"
        )
