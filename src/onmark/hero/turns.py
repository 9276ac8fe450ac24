"""The order of play: segments, phases, and what happens between them."""

from itertools import groupby

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.dice.notation import THREE_D6
from onmark.hero.attack import deliver
from onmark.hero.blow import prepare
from onmark.hero.fighter import Battle, Hero
from onmark.hero.health import after_segment_12, spend_end, take_recovery
from onmark.hero.phases import FULL, count_now, drop_stance, has_phase, is_waiting, open_phase
from onmark.hero.slots import lapse


def start(state: Battle, table: Table) -> None:
    for hero in state.fighters.values():
        leave_turns(hero)
    if state.options.ties == "roll":
        _roll_off(state, table)
    state.round, state.segment = 1, 12
    for hero in state.fighters.values():
        hero.fell = state.now - 1
    state.order = [hero.name for hero in by_dex(state)]
    state.queue = _acting(state, 12)


def leave_turns(hero: Hero) -> None:
    drop_stance(hero)
    hero.opened = hero.acted = hero.left = hero.held = hero.switched = 0
    hero.aborted = hero.recovering = False
    hero.trigger, hero.blocked, hero.tiebreak = "", "", 99
    hero.resumes = hero.old_spd = hero.windup = None


def _roll_off(state: Battle, table: Table) -> None:
    """Once for the fight, and only between foes: allies on one count go in any order. A group rolls as one."""
    for _, tied in groupby(by_dex(state), lambda hero: hero.dex_count):
        heroes, rolled = list(tied), dict[tuple[str, str], int]()
        if len({hero.side for hero in heroes}) > 1:
            table.ruling("Equal DEX is rolled off once for the fight, lowest roll first.")
            for hero in heroes:
                unit = hero.side, hero.group or hero.name
                rolled[unit] = hero.tiebreak = rolled.get(unit) or table.roll(hero, "initiative", THREE_D6)


def by_dex(state: Battle) -> list[Hero]:
    if state.options.ties == "int":
        return sorted(state.fighters.values(), key=lambda hero: (-hero.dex_count, -hero.intelligence, -hero.pre))
    return sorted(state.fighters.values(), key=lambda hero: (-hero.dex_count, hero.tiebreak))


def _acting(state: Battle, segment: int) -> list[str]:
    fighters = state.fighters
    queue = [name for name in state.order if has_phase(fighters[name], segment)]
    if state.blocking:
        for name in list(queue):
            if (foe := fighters[name].blocked) in queue[: queue.index(name)] and not fighters[name].aborted:
                queue.remove(name)
                queue.insert(queue.index(foe), name)
    return queue


def reorder(state: Battle, hero: Hero, arriving: bool) -> None:
    """He has arrived, or his DEX or SPD has changed. Whoever is up stays up, and nobody gains a phase."""
    if not state.round:
        return
    order, state.order = state.order, [one.name for one in by_dex(state)]
    if order == state.order and has_phase(hero, state.segment):
        return
    if not state.queue or hero.opened == state.now:
        return
    up, *rest = state.named(state.queue)
    was_due, rest = hero in rest, [one for one in rest if one is not hero]
    if has_phase(hero, state.segment) and (was_due or (arriving and hero.dex_count <= count_now(up))):
        rest.insert(sum(count_now(one) >= hero.dex_count for one in rest), hero)
    state.queue = [one.name for one in (up, *rest)]


def up(state: Battle) -> Hero | None:
    return state.fighters[state.queue[0]] if state.queue else None


def end_turn(state: Battle, table: Table) -> None:
    hero = up(state)
    if hero is None:  # nobody can act, so a whole turn goes by
        state.queue = []
        for _ in range(12):
            _next_segment(state, table)
            if _someone_is_up(state, table):
                return
        return
    if hero.stunned and hero.left == FULL:
        hero.stunned = False
        table.tell("{who} spends the phase recovering from being Stunned.", who=hero)
    hero.left, hero.acted = 0, state.now


def settle(state: Battle, table: Table) -> None:
    if not state.round or _someone_is_up(state, table):
        return
    if not any(not hero.out and hero.spd > 0 for hero in state.fighters.values()):
        return
    for _ in range(36):  # long enough for the slowest to sit out an aborted phase
        _next_segment(state, table)
        if state.queue and _someone_is_up(state, table):
            return


def _someone_is_up(state: Battle, table: Table) -> bool:
    """Pass over those with nothing to spend."""
    queue, now = state.queue, state.now
    while queue:
        hero = state.fighters[queue[0]]
        if hero.opened != now:
            open_phase(state, table, hero)
            if -10 <= hero.stun <= 0 and hero.fell != now and not hero.dead:
                take_recovery(table, hero)
                hero.acted = now
        elif hero.resumes is not None:
            hero.left, hero.held, hero.resumes, hero.trigger = hero.held, 0, None, ""
        if hero.left and not hero.out:
            return True
        _close_phase(state, table, hero)
        del queue[0]
    return False


def _close_phase(state: Battle, table: Table, hero: Hero) -> None:
    hero.left = 0
    if hero.acted == state.now and not hero.held and not hero.guard and hero.windup is None:
        hero.edge, hero.blocked = None, ""
    if hero.powers and not hero.out:
        upkeep = sum(power.end for power in hero.powers if power.on)
        if upkeep > hero.end and state.options.endurance:
            lapse(table, hero)
        else:
            spend_end(state, table, hero, upkeep)


def _next_segment(state: Battle, table: Table) -> None:
    now = state.now
    for hero in state.fighters.values():
        if hero.windup is not None and hero.windup.due <= now:
            # Its harm is not among the results of the line that happened to end the segment.
            results, table.result = table.result, {}
            land(state, table, hero)
            table.result = results
    for hero in state.fighters.values():
        if hero.recovering:
            hero.recovering = False
            take_recovery(table, hero)
            table.tell("{who} recovers[, to {stun} STUN and {end} END].", who=hero, stun=hero.stun, end=hero.end)
        if hero.guard == "dive":
            hero.guard = ""
        if hero.powers and (hero.stunned or hero.out):
            lapse(table, hero)
    if state.segment == 12:
        table.tell("Segment 12 is over: everyone takes a Recovery.")
        for hero in state.fighters.values():
            after_segment_12(state, table, hero)
        state.round, state.segment = state.round + 1, 0
    state.segment += 1
    state.queue = _acting(state, state.segment)


def land(state: Battle, table: Table, hero: Hero) -> None:
    windup, hero.windup = hero.windup, None
    targets = [state.fighters[name] for name in windup.targets if name in state.fighters] if windup else []
    try:
        blow = prepare(state, table, hero, windup.how) if windup and targets else None
    except Refused:  # he has lost the weapon since
        blow = None
    if blow is None:
        table.tell("{who}'s blow comes to nothing.", who=hero)
    else:
        deliver(state, table, blow, targets)


def upcoming(state: Battle) -> list[Hero]:
    names = [hero.name for hero in state.named(state.queue[1:]) if is_waiting(state, hero) or hero.resumes is not None]
    lost = {hero.name for hero in state.fighters.values() if hero.aborted} - set(state.queue)
    for step in range(24 if state.round else 0):
        for name in _acting(state, (state.segment + step) % 12 + 1):
            if name in lost:
                lost.remove(name)
            else:
                names.append(name)
    return [hero for hero in state.named(list(dict.fromkeys(names))) if not hero.out]
