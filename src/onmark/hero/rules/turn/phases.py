"""Who may spend what in the present segment: phases, held actions and aborts."""

from collections.abc import Collection
from typing import NamedTuple

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.rules import multipowers, presence
from onmark.hero.rules.health import lose_held_action
from onmark.hero.rules.powers import minds
from onmark.hero.rules.turn.speed_chart import segment_after, segments_to_phase

HALF, FULL = 1, 2  # in half phases
_RECOVERY_HINT = " until a phase is spent recovering (next)"


def open_phase(state: State, table: Table, fighter: Fighter) -> None:
    """His phase has come. It may be lost already: to an abort, a Haymaker, or a held action in this segment."""
    fighter.phase_began_at = state.now
    fighter.old_spd, fighter.sensed = None, ""
    fighter.halves_left = fighter.halves_at_switch = 0
    if fighter.halves_held:
        lose_held_action(fighter)
        table.tell("{who}'s held action lapses.", who=fighter)
    if fighter.out:
        fighter.aborted = False
    elif fighter.aborted:
        fighter.aborted, fighter.acted_at = False, state.now
        table.tell("{who} loses this phase, having aborted.", who=fighter)
    elif _has_acted(state, fighter):
        fighter.acted_at = state.now
        table.explain("Phases", "{who} has no second phase in this segment.", who=fighter)
    else:
        fighter.halves_left = FULL
        fighter.drop_stance()
        multipowers.resume(table, fighter)
        if fighter.minds:
            minds.roll_those_due(table, fighter)
        if fighter.effects:
            presence.shorten_phase(table, fighter)


def _has_acted(state: State, fighter: Fighter) -> bool:
    """In this segment. A blow that he is still winding up counts."""
    return fighter.acted_at == state.now or fighter.windup is not None


def is_waiting(state: State, fighter: Fighter) -> bool:
    """Whether he has a phase in this segment that has not begun, and is not lost."""
    if state.now in (fighter.phase_began_at, fighter.back_at) or fighter.aborted or _has_acted(state, fighter):
        return False
    return fighter.name in state.queue


def is_due(state: State, fighter: Fighter, along: Collection[str] = ()) -> bool:
    """Whether his phase can begin now. Allies on one DEX count go in any order, and those `along` go before him."""
    if fighter.halves_in_hand or not is_waiting(state, fighter):
        return False
    for other in state.named(state.queue[: state.queue.index(fighter.name)]):
        finished = other.phase_began_at == state.now and not other.halves_left
        if not (finished or other.out or other.name in along):
            return other.side == fighter.side and other.dex_count == fighter.dex_count
    return True


def unable(fighter: Fighter) -> str:
    """Why he cannot act, if he cannot."""
    if fighter.dead:
        return f"{fighter.name} is dead"
    if fighter.knocked_out:
        return f"{fighter.name} is knocked out until STUN is above 0"
    return f"{fighter.name} is Stunned{_RECOVERY_HINT}" if fighter.stunned else ""


def object_to(state: State, table: Table, why: str) -> None:
    """Before `start` anyone may do anything, so what would be refused is only remarked on."""
    if state.round:
        table.forbid(why)
    else:
        table.warn("{why}.", why=why.removesuffix(_RECOVERY_HINT))


def check_able(state: State, table: Table, fighter: Fighter) -> None:
    if fighter.down:
        object_to(state, table, unable(fighter))


def those_able(state: State, table: Table, group: list[Fighter]) -> list[Fighter]:
    """Those of a group who take part in its action. If none can, all are given, so that the rule says why not."""
    able = [fighter for fighter in group if not fighter.out and not (fighter.stunned and state.round)]
    if table.forced or not able:
        return group
    if stunned := [fighter for fighter in group if fighter not in able and not fighter.out]:
        table.warn("Being Stunned, {who} cannot take part.", who=stunned)
    return able


def check_turn(state: State, table: Table, fighter: Fighter, halves: int = HALF, along: Collection[str] = ()) -> None:
    """Whether he may now take an action of this length."""
    check_able(state, table, fighter)
    if not state.round or fighter.halves_left >= halves or is_due(state, fighter, along):
        return
    if not fighter.halves_in_hand:
        table.forbid(_not_yet(state, fighter))
    elif halves > fighter.halves_in_hand:
        table.forbid(f"this takes a full phase, and {fighter.name} has only half of one left")


def _not_yet(state: State, fighter: Fighter) -> str:
    name = fighter.name
    up = f"{state.queue[0]} is up; " if state.queue and state.queue[0] != name else ""
    if is_waiting(state, fighter):
        return f"{up}{name} is not until DEX {fighter.dex_count}; a faster fighter can hold to act along"
    if fighter.windup is not None and fighter.windup.paid:
        return f"{name} is still taking extra time over a power; release gives it up"
    if fighter.aborted:
        return f"{name} has aborted, and gives up the next phase"
    wait = segments_to_phase(fighter, state.segment)
    until = f", and has no phase until segment {segment_after(state.segment, wait)}" if wait else ""
    return f"{up}{name} holds no action{until}"


def open_if_due(state: State, table: Table, fighter: Fighter, along: Collection[str] = ()) -> None:
    if not fighter.halves_left and is_due(state, fighter, along):
        open_phase(state, table, fighter)


def begin(state: State, table: Table, fighter: Fighter, halves: int = HALF, along: Collection[str] = ()) -> None:
    """He is about to act."""
    check_turn(state, table, fighter, halves, along)
    open_if_due(state, table, fighter, along)


def spend(state: State, fighter: Fighter, halves: int = FULL) -> None:
    """An attack spends all that is left. A forced action out of turn has nothing to spend."""
    if fighter.halves_left:
        fighter.halves_left = fighter.halves_left - halves if fighter.halves_left > halves else 0
    elif fighter.halves_held:
        fighter.halves_held = max(0, fighter.halves_held - halves)
        fighter.trigger = ""
    else:
        return
    fighter.acted_at, fighter.knocked_back = state.now, 0


def keep_held(fighter: Fighter) -> None:
    """What he has in hand becomes a held action."""
    fighter.halves_held, fighter.halves_left = fighter.halves_in_hand or FULL, 0


def count_now(fighter: Fighter) -> int:
    """The DEX count on which he comes up in this segment."""
    return fighter.dex_count if fighter.holding_for is None else fighter.holding_for


def cannot_abort(state: State, fighter: Fighter) -> str:
    """Why he cannot abort, if he cannot."""
    if fighter.down:
        return unable(fighter)
    if fighter.bystander:
        return f"{fighter.name} is a bystander, and makes no defence"
    if not state.round or fighter.halves_in_hand:
        return ""
    if fighter.aborted:
        return f"{fighter.name} has aborted already, and cannot again until that phase has passed"
    if fighter.windup is not None and fighter.acted_at != state.now:
        return f"{fighter.name} has an action under way, and can abort once it is over"
    if _has_acted(state, fighter):
        return f"{fighter.name} has acted in this segment, and can abort in the next"
    return ""


def check_abort(state: State, table: Table, fighter: Fighter) -> None:
    if why := cannot_abort(state, fighter):
        object_to(state, table, why)


def pay_for_abort(state: State, fighter: Fighter) -> None:
    """An action in hand is spent, or else the next phase."""
    if fighter.halves_in_hand:
        spend(state, fighter)
    elif state.round:
        fighter.aborted = True


class Wait(NamedTuple):
    """How long a fighter has to wait before he can act. The shorter sorts first."""

    segments: int
    dex_counts: int  # less for a higher DEX


def wait_of(state: State, fighter: Fighter) -> Wait:
    if fighter.halves_held:
        return Wait(segments=-1, dex_counts=0)  # ahead even of whoever is up
    if fighter.halves_left or is_waiting(state, fighter):
        return Wait(0, -fighter.dex_count)
    return Wait(segments_to_phase(fighter, state.segment) or SEGMENTS, -fighter.dex_count)


def must_hold(state: State, team: list[Fighter]) -> list[Fighter]:
    """Those who have to hold, soonest first, so that the whole team can act on one DEX count."""
    if not state.round or not team:
        return []
    in_order = sorted(team, key=lambda fighter: wait_of(state, fighter))
    longest = wait_of(state, in_order[-1])
    return [fighter for fighter in in_order if not fighter.halves_held and wait_of(state, fighter) < longest]
