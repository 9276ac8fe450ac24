"""What follows by itself once a line has been played, up to the next fighter's turn."""

from onmark.core.table import Table
from onmark.gurps.model.state import State
from onmark.gurps.rules.lasting import aftermath
from onmark.gurps.rules.on_map import damages, explosive, movement, watches
from onmark.gurps.rules.turn import turns


def settle(state: State, table: Table) -> None:
    if state.map:
        watches.settle(state, table)
    fighters = state.fighters.values()
    for fighter in fighters:
        if fighter.underway:
            movement.settle(state, table, fighter)
        if fighter.exploding:
            explosive.go_off(state, table, fighter)
        aftermath.of_falling(state, table, fighter)
        if fighter.bystander:
            damages.for_bystander(state, table, fighter)
    turns.settle(state, table)
    for fighter in fighters:
        if fighter.exploding:  # from a tick, or from the blast of another
            settle(state, table)
