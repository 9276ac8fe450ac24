"""Odds do not mind whose turn it is. Where a line cannot be played just now, they suppose what it needs, and say so."""

from onmark.core.text import listed
from onmark.gurps.model.fighter import Fighter, Wait
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated import instructions
from onmark.gurps.rules.turn import maneuvers, order
from onmark.language.command import Line

_ACTORS = ("attackers", "attacker", "who", "leader", "medic")  # the words of a line that can name those who act


def suppose(state: State, line: Line) -> list[str]:
    """Change the state as the line needs, and give a remark for each change."""
    named: str | list[str] = next((line[word] for word in _ACTORS if word in line), [])
    actors, remarks = state.named([named] if isinstance(named, str) else named), []
    if line.command.verb == "coord":
        team = [*actors, state.fighters[line["target"]]] if line.get("jump") else actors
        if instructions.are_needed(state, team):
            state.instructed.append(team[0].side)
            remarks.append("This supposes that the leader's instructions succeed first.")
        if faster := _put_on_wait(state, team):
            remarks.append(f"This supposes a Wait by {listed([fighter.name for fighter in faster])}.")
            state.supposing = True
        actors = [*team, *state.named(line.get("then", []))]
    if state.up and not state.supposing and not come_next(state, actors):
        state.supposing = True
        remarks.append(f"It is {state.up}'s turn, so this supposes that nothing changes before the others' turns.")
    return remarks


def _put_on_wait(state: State, team: list[Fighter]) -> list[Fighter]:
    """All but the slowest."""
    faster = order.in_order(state, [fighter for fighter in team if not fighter.waiting])[:-1] if state.round else []
    for fighter in faster:
        maneuvers.suppose_turn(fighter)
        fighter.waiting, fighter.maneuver = Wait(), "wait"
    return faster


def come_next(state: State, actors: list[Fighter]) -> bool:
    """Whether their turns follow one another from now, with nothing left of one when the next is to act."""
    acting = [fighter for fighter in actors if not (fighter.waiting or fighter.out)]
    coming = [state.fighters[state.up], *order.upcoming(state)][: len(acting)]
    lingers = any(scores.now(one).attacks * scores.now(one).maneuvers > 1 for one in coming[:-1])
    return set(acting) == set(coming) and not lingers
