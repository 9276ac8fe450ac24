"""The `sim` command."""

import os
from pathlib import Path

import msgspec

from onmark.core.ending import is_over
from onmark.core.errors import AgainstRules, Refused
from onmark.core.text import excerpt
from onmark.fight.commands.scenarios import PERCENTAGE, fights_allowed, player, scenarios_of, tactics_key
from onmark.fight.commands.variants import Variant, vary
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
    commands = Commands("Looking ahead", "fight look")
    commands.add(
        "sim",
        "Play the fight out many times from here, changing nothing. Each variant is compared with the fight as it"
        ' stands: set-up lines with ; between them, a group\'s size ("Thug x8"), or other tactics=.',
        Word("fights", kinds.whole(1, limits.MOST_FIGHTS), optional=True),
        Word("variants", kinds.TEXT, many=True, optional=True, after="vs"),
        tactics_key(game),
        Key("margin", PERCENTAGE, "play until each chance of winning is known to within this, or FIGHTS are played"),
        Key("rounds", kinds.whole(1, limits.MOST_ROUNDS), f"a fight is drawn after so many ({limits.USUAL_ROUNDS})"),
        Key("jobs", kinds.whole(1, limits.MOST_JOBS), "processes to use (one for each core, if that is quicker)"),
        Key("replay", kinds.whole(1, limits.MOST_FIGHTS), "tell only the fight of this number, with its arithmetic"),
        Key("out", kinds.FILE, "also write the figures to this .csv or .json file"),
        example='sim 1000 vs "remove Thug1" "Thug x8"',
    )(sim)
    return commands


def sim(context: Context, line: Line) -> Reply:
    if "fights" not in line and "margin" not in line:
        raise Refused("sim needs a number of fights, or a margin: sim 1000, or sim margin=2%")
    out = _destination(context, line)
    variants = _variants(context, line)
    scenarios = scenarios_of(context, line, variants)
    warnings = [warning for variant in variants for warning in variant.warnings]
    warnings += [f"{answer} was not needed: a simulation rolls its own dice." for answer in line.dice]
    if pending := context.now.head.pending:
        warnings.append(f"The line that is waiting is left out: {pending.invocation.line}")
    if is_over(context.state, context.game.is_out):
        warnings.append("The fight is over as it stands, so there is nothing left to play.")
    if "replay" in line:
        return _replay(context, line, scenarios, warnings)

    from onmark.sim.margins import play_to_margin
    from onmark.sim.report import Figures, Simulation

    fights = fights_allowed(context, line, variants, line.get("fights"))
    play = player(context, line, scenarios)
    tallies = play_to_margin(play, line["margin"], fights) if "margin" in line else play(fights, 0)
    figures = [
        Figures.of(variant.label, scenario, variant.moment.state, tally)
        for variant, scenario, tally in zip(variants, scenarios, tallies, strict=True)
    ]
    if (widest := max(max(one.margins.values()) for one in figures)) > line.get("margin", 1):
        warnings.append(f"After {fights:,} fights the margin is still {widest:.1%}.")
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

    if line["replay"] > line.get("fights", limits.MOST_FIGHTS):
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
