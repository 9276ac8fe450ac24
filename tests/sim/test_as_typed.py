"""A simulated turn comes to the same as its line would, typed at the table with the same dice."""

from random import Random

import msgspec
import pytest

from onmark.core.copying import copier
from onmark.core.table import SeededTable
from onmark.language.command import Line

from helpers.skirmishes import SKIRMISHES
from helpers.support import played

A_BOMB = """
    system gurps
    map 12x12
    add Ada side=a speed=9
    weapon Ada gun skill=30 damage="6dx2 pi" ranged
    add Bomb x2 side=b ht=3 dodge=3 explosive
    place Ada hex=C1
    place Bomb1 hex=C10
    place Bomb2 hex=C11
"""
A_FIRE_THAT_IS_KEPT_UP = """
    system hero6
    add Ada side=a spd=4 ocv=20 end=200 stun=99 pd=30
    weapon Ada fire damage=2d6 vs=ed ranged constant
    add Bo side=b stun=99 con=30 str=5
"""
A_HOPELESS_BLOW = """
    system gurps
    add Ada side=a speed=9
    weapon Ada club skill=2 damage="2d cr"
    add Bo side=b dx=3
"""
FIGHTS = {
    "gurps": (SKIRMISHES["gurps"], "teamwork"),
    "hero": (SKIRMISHES["hero6"], "solo"),
    "palladium": (SKIRMISHES["palladium"], "defensive"),  # the others answer a strike in ways that no line says
    "a blast that follows the line": (A_BOMB, "teamwork"),
    "an attack that the rules refuse": (A_HOPELESS_BLOW, "focus"),
    "two uses of one power": (A_FIRE_THAT_IS_KEPT_UP, "solo"),
}


@pytest.mark.parametrize(("script", "tactic"), FIGHTS.values(), ids=FIGHTS)
@pytest.mark.parametrize("seed", range(3))
def test_each_turn_ends_in_the_same_state(script, tactic, seed):
    context = played(f"{script}start", seed)._engine.context()
    game, state, commands = context.game, context.now.moment.copy(), context.language.commands
    autopilot, attacks = game.autopilot(state, {one.side: tactic for one in state.fighters.values()}), 0
    for turn in range(12):
        typed = copier(state)()
        if (decision := game.decide(typed, tactic)) is None:
            break
        autopilot(state, SeededTable(Random(f"{seed} {turn}").random))
        if decision.verb in ("attack", "next"):
            table, attacks = SeededTable(Random(f"{seed} {turn}").random), attacks + (decision.verb == "attack")
            commands[decision.verb].run(typed, table, Line(commands[decision.verb], decision.values))
            game.settle(typed, table)
            assert msgspec.to_builtins(state) == msgspec.to_builtins(typed), decision
    assert attacks
