"""What lands later: a Haymaker, at the end of the next segment, and any power with Extra Time."""

from collections.abc import Iterator

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.fighter import Declaration, Fighter, Windup
from onmark.hero.model.powers import Power
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.rules import multipowers
from onmark.hero.rules.attack import declare
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.attack.path import pay_costs, resolve
from onmark.hero.rules.on_map import things
from onmark.hero.rules.powers import limits
from onmark.hero.rules.turn import phases
from onmark.hero.rules.turn.speed_chart import segment_after


def is_slow(state: State, attack: Attack) -> bool:
    """Before `start` there are no segments, so everything lands at once."""
    if attack.maneuver.slow and state.round > 0:
        return True
    return bool(attack.weapon.extra_time) and limits.takes_time(state, attack.weapon)


def landing_time(state: State) -> int:
    return state.now + 1


def wind_up(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> None:
    attacker, names = attack.attacker, [target.name for target in targets if not things.is_ground(target)]
    if limits.takes_time(state, attack.weapon):
        due, count = limits.ready_at(state, attacker, attack.weapon)
        if attack.maneuver.slow and due <= state.now:
            due, count = landing_time(state), None
        attacker.windup = Windup(attack.as_settled, names, due, count, paid=True)
        wording = "{who} begins {attack} on {targets}: it works {when}."
        table.tell(wording, who=attacker, attack=attack.name, targets=targets, when=when(state, attacker.windup))
        pay_costs(state, table, attack)
        return
    attacker.windup = Windup(attack.declared, names, landing_time(state))
    wording = "{who} winds up {attack} against {targets}: it lands at the end of segment {segment}."
    segment = str(segment_after(state.segment))
    table.tell(wording, who=attack.attacker, attack=attack.name, targets=targets, segment=segment)


def warm_up(state: State, table: Table, fighter: Fighter, power: Power) -> None:
    fighter.windup = Windup(Declaration(), [], *limits.ready_at(state, fighter, power), paid=True, power=power.name)
    table.tell(
        "{who} begins {power}: it works {when}.", who=fighter, power=power.name, when=when(state, fighter.windup)
    )


def when(state: State, windup: Windup) -> str:
    turn, segment = divmod(windup.due - 1, SEGMENTS)
    day = f"segment {segment + 1}" + (f" of turn {turn}" if windup.due - state.now >= SEGMENTS else "")
    return f"at the end of {day}" if windup.on_count is None else f"on DEX {windup.on_count} in {day}"


def coming_at(state: State, fighter: Fighter) -> Iterator[Windup]:
    """What he could get away from: a Haymaker, or an area attack that is taking its time."""
    for foe in state.fighters.values():
        if (windup := foe.windup) is None or fighter.name not in windup.targets:
            continue
        if not windup.paid or any(one.at_a_spot and one.name == windup.declared.weapon for one in foe.weapons):
            yield windup


def step_away(state: State, fighter: Fighter) -> bool:
    """Whether there was anything to get away from."""
    coming = list(coming_at(state, fighter))
    for windup in coming:
        windup.targets.remove(fighter.name)
    return bool(coming)


def due(state: State) -> Iterator[Fighter]:
    """Those whose blows land as this segment ends, in order. One who is Stunned by an earlier blow loses his own."""
    for fighter in state.fighters.values():
        if fighter.windup is not None and fighter.windup.due <= state.now:
            yield fighter


def land_those_due(state: State, table: Table, before: Fighter | None = None) -> None:
    """As the segment ends, or else those whose powers work `before` this fighter's DEX count."""
    for fighter in state.fighters.values():
        windup = fighter.windup
        if windup is None or windup.due > state.now:
            continue
        if before is None or (windup.on_count is not None and windup.on_count >= phases.count_now(before)):
            land_apart(state, table, fighter)


def attack_of(state: State, table: Table, fighter: Fighter, windup: Windup) -> Attack | None:
    """It was allowed when it was declared, so it fails only if he has lost the weapon since."""
    try:
        choice = declare.chosen(state, fighter, windup.declared)
        attack = declare.worked_out(state, table, fighter, windup.declared, choice)
    except Refused:
        return None
    attack.paid, weapon = windup.paid, choice[0]
    return None if weapon.dropped or weapon.drained_away or (weapon.empty and not windup.paid) else attack


def land(state: State, table: Table, fighter: Fighter) -> list[Hit]:
    """It lands even on a target who has fallen meanwhile."""
    windup, fighter.windup = fighter.windup, None
    if windup is None:
        return []
    if windup.paid and windup.on_count is not None:
        fighter.acted_at = state.now  # it is his action, if this is his phase
    if windup.power:
        for power in fighter.powers:
            if power.name == windup.power and limits.makes_its_roll(table, fighter, power):
                table.tell("{who}'s {power} comes on.", who=fighter, power=power.name)
                multipowers.make_room_for(table, fighter, [power])
        return []
    targets = things.named(state, windup.targets)
    if not targets and state.map and windup.declared.hex in state.map and state.figure(fighter):
        targets = [things.ground(windup.declared.hex)]
    attack = attack_of(state, table, fighter, windup) if targets else None
    if attack is None:
        table.tell("{who}'s blow comes to nothing.", who=fighter)
        return []
    return resolve(state, table, [attack], targets)


def land_apart(state: State, table: Table, fighter: Fighter) -> None:
    """Its harm is not among the results of the line that happened to end the segment."""
    with table.apart():
        land(state, table, fighter)
