"""Odds and simulation, each held to plain play."""

from collections import defaultdict
from functools import partial
from random import Random
from unittest.mock import patch

import msgspec
import pytest

from onmark import Refused
from onmark.core.copying import copier
from onmark.core.enumeration import TooManyPaths, paths
from onmark.core.recorder import Recorder
from onmark.core.table import SeededTable
from onmark.game import forecast
from onmark.games import game_for
from onmark.sim.scenario import Scenario, Simulator
from onmark.sim.tally import Scorer, Tally

_MOST_PATHS, _SAMPLES = 700, 300
_FEW_PLAYS = 80  # the general method only plays the line out, so a small sample shows what it could get wrong
_SIGMAS = 4.5  # thousands of figures are compared, and none may fail by luck


def check_odds(scene, play):
    """Every figure of `odds` agrees with playing the line: along every path if they are few, else with seeded dice.

    `play(state, table, line)` plays the line as the fight would, and gives each thing that odds may speak of.
    """
    __tracebackhide__ = True
    copy = copier(scene.state)
    with patch.multiple(forecast, _WORK=0, _LEAST=_FEW_PLAYS):
        odds = game_for(scene.state.system).odds(copy(), scene.line)
    method = partial(_sampled, count=_FEW_PLAYS) if odds.samples else _played
    try:
        plays, samples = method(lambda table: play(copy(), table, scene.line), scene.line.forced)
    except Refused as refusal:
        pytest.fail(f"play refuses the line midway, on some dice: {refusal}\n{scene}", pytrace=False)
    noise = sum(1 / count for count in (samples, odds.samples) if count)
    faults = []

    def compare(what, ours, theirs, variance):
        if abs(ours - theirs) > 1e-7 * max(1, abs(theirs)) + _SIGMAS * (variance * noise) ** 0.5:
            faults.append(f"{what}: odds say {ours:.4f}, and play gives {theirs:.4f}")

    def compare_chance(what, ours, theirs):
        compare(what, ours, theirs, max(ours * (1 - ours), theirs * (1 - theirs)) + noise)

    for name, chance in odds.chances.items():
        compare_chance(name, chance, sum(weight for found, weight in plays if found.get(name)))
    for name, ours in odds.distributions.items():
        in_words = any(isinstance(value, str) for value in ours)
        theirs = _distribution(plays, name, "none" if in_words else 0)
        compare(f"all of {name}", sum(ours.values()), 1, 0)
        for value in {*ours, *theirs}:
            compare_chance(f"{name} of {value}", ours.get(value, 0), theirs.get(value, 0))
        if not in_words:
            compare(f"mean {name}", _mean(ours), _mean(theirs), max(_variance(ours), _variance(theirs)))
    for name, mean in odds.means.items() if not noise else ():  # a sample says little of a long-tailed mean
        compare(f"mean {name}", mean, _mean(_distribution(plays, name, 0)), 0)
    if faults:
        pytest.fail("\n".join([*faults[:8], str(scene)]), pytrace=False)


def _played(play, forced):
    """What each play found, with its weight; and the number of samples, or 0 if every path was followed."""
    try:
        return list(paths(play, _MOST_PATHS, forced)), 0
    except TooManyPaths:
        return _sampled(play, forced, _SAMPLES)


def _sampled(play, forced, count):
    tables = [SeededTable(Random(seed).random) for seed in range(1, count + 1)]
    for table in tables:
        table.forced = forced
    return [(play(table), 1 / count) for table in tables], count


def _distribution(plays, name, missing):
    found = defaultdict(float)
    for findings, weight in plays:
        found[findings.get(name, missing)] += weight
    return found


def _mean(distribution):
    return sum(value * chance for value, chance in distribution.items())


def _variance(distribution):
    mean = _mean(distribution)
    return sum((value - mean) ** 2 * chance for value, chance in distribution.items())


def check_simulation(scene, seed=0):
    """A simulated fight ends in the very state that the table of real play, which keeps notes, reaches on its dice."""
    __tracebackhide__ = True
    state = scene.state
    random, names = Random(str(scene)), list(game_for(state.system).tactics)
    sides = dict.fromkeys(fighter.side for fighter in state.fighters.values())
    tactics = tuple((side, random.choice(names)) for side in sides)
    scenario = Scenario(state.system, msgspec.json.encode(state), str(seed), tactics, most_rounds=3)
    quick, simulator = Simulator(scenario), Simulator(scenario)
    for _ in range(10):  # only the later copies share their parts
        quick.ready()
    for number in (1, 2):  # the second finds whatever the first left in a cache, or in a shared part
        simulated = quick.ready()
        quick.play(simulated, Scorer(quick.dice(number), Tally()), quick.autopilot)
    played, dice = simulator.fresh(), quick.dice(number)
    table = Recorder(lambda _: dice, asks=False)
    simulator.play(played, Scorer(dice, Tally()), partial(_with_notes, simulator, table))
    assert msgspec.to_builtins(simulated) == msgspec.to_builtins(played), f"{tactics}\n{scene}"
    assert all(step.text() for step in table.steps)


def _with_notes(simulator, recorder, state, _):
    return simulator.autopilot(state, recorder)
