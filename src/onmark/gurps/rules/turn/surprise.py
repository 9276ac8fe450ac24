"""Surprise, and what Combat Reflexes does about it (B393)."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.dice.notation import D6
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.injury.consequences import interrupt


def take_by_surprise(table: Table, fighters: list[Fighter], total: bool) -> None:
    fighters = [fighter for fighter in fighters if not fighter.out]
    if not fighters:
        raise Refused("nobody named is still in the fight")
    frozen = [fighter for fighter in fighters if total and not fighter.has_combat_reflexes]
    for fighter in fighters:
        interrupt(fighter)
        if fighter.stunned != "physical":  # that takes HT to shake off, and a fright is no cure for it
            fighter.stunned, fighter.waking = "surprised", 0
    if frozen:
        seconds = table.roll(frozen[0], "freeze", D6)
        for fighter in frozen:
            fighter.lost_turns, fighter.lost_to, fighter.waking = max(seconds, fighter.lost_turns), "surprise", None
        table.tell("Total surprise freezes {who}[ for {turns:turn}].", who=frozen, turns=seconds)
    if startled := [fighter for fighter in fighters if fighter not in frozen]:
        if total:
            table.explain("B393", "With Combat Reflexes, total surprise counts as partial.")
        table.tell("Surprise stuns {who}.", who=startled)


def initiative(state: State, table: Table, one: list[Fighter], other: list[Fighter]) -> None:
    """Each list is a leader alone, or else a side that has none."""
    ours, theirs = _initiative(state, table, one, other), _initiative(state, table, other, one)
    if ours == theirs:
        table.tell("Neither side is surprised.")
        return
    loser = (one if ours < theirs else other)[0]
    take_by_surprise(table, [loser, *state.allies(loser)], total=False)


def _initiative(state: State, table: Table, named: list[Fighter], foes: list[Fighter]) -> int:
    first, led = named[0], len(named) == 1
    alert = any(fighter.has_combat_reflexes for fighter in (first, *state.allies(first)))
    terms = [
        ("Combat Reflexes", 2 if led and first.has_combat_reflexes else int(alert)),
        ("the smarter leader", int(led and len(foes) == 1 and first.iq > foes[0].iq)),
        ("Tactics", int(led and first.tactics is not None)),
        ("no leader", -2 * (not led)),
    ]
    rolled = table.roll(first, "initiative", D6)
    total = rolled + sum(amount for _, amount in terms)
    working = "".join(f", {amount:+} {label}" for label, amount in terms if amount)
    table.explain(
        "B393", "{side}: {rolled}{working}, is {total}.", side=first.side, rolled=rolled, working=working, total=total
    )
    return total
