"""Surprise, and what Combat Reflexes does about it (B393)."""

from collections.abc import Iterator

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import D6
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury.consequences import interrupt


def take_by_surprise(table: Table, fighters: list[Fighter], total: bool) -> None:
    fighters = [fighter for fighter in fighters if not fighter.out]
    if not fighters:
        raise Refused("nobody named is still in the fight")
    frozen = [fighter for fighter in fighters if total and not scores.has_combat_reflexes(fighter)]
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
        table.tell("Neither side is surprised.", sides=[*one, *other])
        return
    loser = (one if ours < theirs else other)[0]
    take_by_surprise(table, [loser, *state.allies(loser)], total=False)


def _initiative(state: State, table: Table, named: list[Fighter], foes: list[Fighter]) -> int:
    first, modifiers = named[0], list(_initiative_modifiers(state, named, foes))
    rolled = table.roll(first, "initiative", D6)
    total = rolled + sum(modifier.amount for modifier in modifiers)
    working = "".join(f", {amount:+} {source}" for source, amount in modifiers)
    wording = "{side}: {rolled}{working}, is {total}."
    table.explain("B393", wording, side=first.side, rolled=rolled, working=working, total=total)
    return total


def _initiative_modifiers(state: State, named: list[Fighter], foes: list[Fighter]) -> Iterator[Modifier]:
    leader = named[0] if len(named) == 1 else None
    if leader and scores.has_combat_reflexes(leader):
        yield Modifier("Combat Reflexes", 2)
    elif any(map(scores.has_combat_reflexes, (named[0], *state.allies(named[0])))):
        yield Modifier("Combat Reflexes", 1)
    if leader is None:
        yield Modifier("no leader", -2)
        return
    if len(foes) == 1 and scores.now(leader).iq > scores.of(foes[0], "iq"):
        yield Modifier("the smarter leader", 1)
    if scores.knows(leader, "tactics"):
        yield Modifier("Tactics", 1)
