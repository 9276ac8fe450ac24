"""A slow attack, such as a Haymaker, which lands at the end of the next segment."""

from collections.abc import Iterator

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter, Windup
from onmark.hero.model.state import State
from onmark.hero.rules.attack import declare
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.attack.path import resolve
from onmark.hero.rules.turn.speed_chart import segment_after


def is_slow(state: State, attack: Attack) -> bool:
    """Before `start` there are no segments, so everything lands at once."""
    return attack.maneuver.slow and state.round > 0


def landing_time(state: State) -> int:
    return state.now + 1


def wind_up(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> None:
    attack.attacker.windup = Windup(attack.declared, [target.name for target in targets], landing_time(state))
    wording = "{who} winds up {attack} against {targets}: it lands at the end of segment {segment}."
    segment = str(segment_after(state.segment))
    table.tell(wording, who=attack.attacker, attack=attack.name, targets=targets, segment=segment)


def step_away(state: State, fighter: Fighter) -> None:
    for foe in state.fighters.values():
        if foe.windup is not None and fighter.name in foe.windup.targets:
            foe.windup.targets.remove(fighter.name)


def due(state: State) -> Iterator[Fighter]:
    """Those whose blows land as this segment ends, in order. One who is Stunned by an earlier blow loses his own."""
    for fighter in state.fighters.values():
        if fighter.windup is not None and fighter.windup.due <= state.now:
            yield fighter


def attack_of(state: State, table: Table, fighter: Fighter, windup: Windup) -> Attack | None:
    """It was allowed when it was declared, so it fails only if he has lost the weapon since."""
    try:
        choice = declare.chosen(state, fighter, windup.declared)
        return declare.worked_out(state, table, fighter, windup.declared, choice) if choice.weapon.usable else None
    except Refused:
        return None


def land(state: State, table: Table, fighter: Fighter) -> list[Hit]:
    """It lands even on a target who has fallen meanwhile."""
    windup, fighter.windup = fighter.windup, None
    if windup is None:
        return []
    targets = [state.fighters[name] for name in windup.targets if name in state.fighters]
    attack = attack_of(state, table, fighter, windup) if targets else None
    if attack is None:
        table.tell("{who}'s blow comes to nothing.", who=fighter)
        return []
    return resolve(state, table, [attack], targets)


def land_apart(state: State, table: Table, fighter: Fighter) -> None:
    """Its harm is not among the results of the line that happened to end the segment."""
    results, table.result = table.result, {}
    land(state, table, fighter)
    table.result = results
