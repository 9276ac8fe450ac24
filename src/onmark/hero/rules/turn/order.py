"""The order of play: segments, phases, and what happens between them."""

from itertools import groupby

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.dice.notation import THREE_D6
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.rules.attack.declare import prepare
from onmark.hero.rules.attack.resolve import deliver
from onmark.hero.rules.health import after_segment_12, spend_end, take_recovery
from onmark.hero.rules.multipowers import lapse
from onmark.hero.rules.turn.phases import FULL, count_now, drop_stance, has_phase, is_waiting, open_phase


def start(state: State, table: Table) -> None:
    for fighter in state.fighters.values():
        leave_turns(fighter)
    if state.options.ties == "roll":
        _roll_off(state, table)
    state.round, state.segment = 1, 12
    for fighter in state.fighters.values():
        fighter.fell = state.now - 1
    state.order = [fighter.name for fighter in by_dex(state)]
    state.queue = _acting(state, 12)


def leave_turns(fighter: Fighter) -> None:
    drop_stance(fighter)
    fighter.opened = fighter.acted = fighter.left = fighter.held = fighter.switched = 0
    fighter.aborted = fighter.recovering = False
    fighter.trigger, fighter.blocked, fighter.tiebreak = "", "", 99
    fighter.resumes = fighter.old_spd = fighter.windup = None


def _roll_off(state: State, table: Table) -> None:
    """Once for the fight, and only between foes: allies on one count go in any order. A group rolls as one."""
    for _, tied in groupby(by_dex(state), lambda fighter: fighter.dex_count):
        fighters, rolled = list(tied), dict[tuple[str, str], int]()
        if len({fighter.side for fighter in fighters}) > 1:
            table.ruling("Equal DEX is rolled off once for the fight, lowest roll first.")
            for fighter in fighters:
                unit = fighter.side, fighter.group or fighter.name
                rolled[unit] = fighter.tiebreak = rolled.get(unit) or table.roll(fighter, "initiative", THREE_D6)


def by_dex(state: State) -> list[Fighter]:
    if state.options.ties == "int":
        return sorted(
            state.fighters.values(), key=lambda fighter: (-fighter.dex_count, -fighter.intelligence, -fighter.pre)
        )
    return sorted(state.fighters.values(), key=lambda fighter: (-fighter.dex_count, fighter.tiebreak))


def _acting(state: State, segment: int) -> list[str]:
    fighters = state.fighters
    queue = [name for name in state.order if has_phase(fighters[name], segment)]
    if state.blocking:
        for name in list(queue):
            if (foe := fighters[name].blocked) in queue[: queue.index(name)] and not fighters[name].aborted:
                queue.remove(name)
                queue.insert(queue.index(foe), name)
    return queue


def reorder(state: State, fighter: Fighter, arriving: bool) -> None:
    """He has arrived, or his DEX or SPD has changed. Whoever is up stays up, and nobody gains a phase."""
    if not state.round:
        return
    order, state.order = state.order, [one.name for one in by_dex(state)]
    if order == state.order and has_phase(fighter, state.segment):
        return
    if not state.queue or fighter.opened == state.now:
        return
    up, *rest = state.named(state.queue)
    was_due, rest = fighter in rest, [one for one in rest if one is not fighter]
    if has_phase(fighter, state.segment) and (was_due or (arriving and fighter.dex_count <= count_now(up))):
        rest.insert(sum(count_now(one) >= fighter.dex_count for one in rest), fighter)
    state.queue = [one.name for one in (up, *rest)]


def up(state: State) -> Fighter | None:
    return state.fighters[state.queue[0]] if state.queue else None


def end_turn(state: State, table: Table) -> None:
    fighter = up(state)
    if fighter is None:  # nobody can act, so a whole turn goes by
        state.queue = []
        for _ in range(12):
            _next_segment(state, table)
            if _someone_is_up(state, table):
                return
        return
    if fighter.stunned and fighter.left == FULL:
        fighter.stunned = False
        table.tell("{who} spends the phase recovering from being Stunned.", who=fighter)
    fighter.left, fighter.acted = 0, state.now


def settle(state: State, table: Table) -> None:
    if not state.round or _someone_is_up(state, table):
        return
    if not any(not fighter.out and fighter.spd > 0 for fighter in state.fighters.values()):
        return
    for _ in range(36):  # long enough for the slowest to sit out an aborted phase
        _next_segment(state, table)
        if state.queue and _someone_is_up(state, table):
            return


def _someone_is_up(state: State, table: Table) -> bool:
    """Pass over those with nothing to spend."""
    queue, now = state.queue, state.now
    while queue:
        fighter = state.fighters[queue[0]]
        if fighter.opened != now:
            open_phase(state, table, fighter)
            if -10 <= fighter.stun <= 0 and fighter.fell != now and not fighter.dead:
                take_recovery(table, fighter)
                fighter.acted = now
        elif fighter.resumes is not None:
            fighter.left, fighter.held, fighter.resumes, fighter.trigger = fighter.held, 0, None, ""
        if fighter.left and not fighter.out:
            return True
        _close_phase(state, table, fighter)
        del queue[0]
    return False


def _close_phase(state: State, table: Table, fighter: Fighter) -> None:
    fighter.left = 0
    if fighter.acted == state.now and not fighter.held and not fighter.guard and fighter.windup is None:
        fighter.edge, fighter.blocked = None, ""
    if fighter.powers and not fighter.out:
        upkeep = sum(power.end for power in fighter.powers if power.on)
        if upkeep > fighter.end and state.options.endurance:
            lapse(table, fighter)
        else:
            spend_end(state, table, fighter, upkeep)


def _next_segment(state: State, table: Table) -> None:
    now = state.now
    for fighter in state.fighters.values():
        if fighter.windup is not None and fighter.windup.due <= now:
            # Its harm is not among the results of the line that happened to end the segment.
            results, table.result = table.result, {}
            land(state, table, fighter)
            table.result = results
    for fighter in state.fighters.values():
        if fighter.recovering:
            fighter.recovering = False
            take_recovery(table, fighter)
            table.tell(
                "{who} recovers[, to {stun} STUN and {end} END].", who=fighter, stun=fighter.stun, end=fighter.end
            )
        if fighter.guard == "dive":
            fighter.guard = ""
        if fighter.powers and (fighter.stunned or fighter.out):
            lapse(table, fighter)
    if state.segment == 12:
        table.tell("Segment 12 is over: everyone takes a Recovery.")
        for fighter in state.fighters.values():
            after_segment_12(state, table, fighter)
        state.round, state.segment = state.round + 1, 0
    state.segment += 1
    state.queue = _acting(state, state.segment)


def land(state: State, table: Table, fighter: Fighter) -> None:
    windup, fighter.windup = fighter.windup, None
    targets = [state.fighters[name] for name in windup.targets if name in state.fighters] if windup else []
    try:
        blow = prepare(state, table, fighter, windup.how) if windup and targets else None
    except Refused:  # he has lost the weapon since
        blow = None
    if blow is None:
        table.tell("{who}'s blow comes to nothing.", who=fighter)
    else:
        deliver(state, table, blow, targets)


def upcoming(state: State) -> list[Fighter]:
    names = [
        fighter.name
        for fighter in state.named(state.queue[1:])
        if is_waiting(state, fighter) or fighter.resumes is not None
    ]
    lost = {fighter.name for fighter in state.fighters.values() if fighter.aborted} - set(state.queue)
    for step in range(24 if state.round else 0):
        for name in _acting(state, (state.segment + step) % 12 + 1):
            if name in lost:
                lost.remove(name)
            else:
                names.append(name)
    return [fighter for fighter in state.named(list(dict.fromkeys(names))) if not fighter.out]
