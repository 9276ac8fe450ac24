"""In a realistic campaign a team must be able to communicate, and its leader must first get the plan across."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.turn import hesitation, maneuvers


def instruct(state: State, table: Table, leader: Fighter, signals: bool) -> None:
    if not maneuvers.take(state, table, leader, "concentrate"):
        return
    leader.signalled, turns = leader.signalled + 1 if signals else 0, state.options.signal_turns
    if 0 < leader.signalled < turns:
        leader.concentrating = leader.signalled
        table.ruling("hand signals take signal_turns={turns}, with the roll on the last", turns=turns)
        table.tell("{who} signals[: turn {done} of {turns}].", who=leader, done=leader.signalled, turns=turns)
        return
    leader.signalled = leader.concentrating = 0
    success = table.result["success"] = table.check(
        leader, "leadership", hesitation.leadership(table, leader), succeeds
    )
    if success and leader.side not in state.instructed:
        state.instructed.append(leader.side)
        table.ruling("a success is good for one Coordinated Attack by that side")
    table.tell("{who} gets the plan across." if success else "{who} fails to get the plan across.", who=leader)


def can_take_part(state: State, fighter: Fighter) -> bool:
    return state.options.campaign != "realistic" or not scores.now(fighter).mute


def are_needed(state: State, fighters: list[Fighter]) -> bool:
    """Whether these cannot coordinate until someone instructs them."""
    return state.options.campaign == "realistic" and not any(one.side in state.instructed for one in fighters)


def check(state: State, table: Table, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        if not can_take_part(state, fighter):
            table.forbid(f"{fighter.name} cannot communicate at all, and so cannot coordinate in a realistic campaign")
    if are_needed(state, fighters) and not state.supposing:
        table.forbid("in a realistic campaign the leader must first spend a turn on instruct, and succeed")


def use_up(state: State, fighters: list[Fighter]) -> None:
    """They are good for one attack."""
    for fighter in fighters:
        if fighter.side in state.instructed:
            state.instructed.remove(fighter.side)
            return
