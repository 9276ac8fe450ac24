"""Breaking free of a hold or a pin (B371)."""

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import Hold
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import margin_of
from onmark.gurps.rules.character import condition, luck, scores
from onmark.gurps.rules.grappling import contests, holds
from onmark.gurps.rules.turn import maneuvers

_TURNS_BETWEEN_TRIES = 10  # at breaking a pin


def worst_hold(victim: Fighter) -> Hold:
    """A pin, or else a choke, or else the oldest."""
    return max(victim.held, key=lambda hold: (hold.pinned, hold.choked))


def must_wait(state: State, hold: Hold) -> bool:
    """Between tries at a pin, unless the holder can no longer keep it."""
    return hold.next_try > 0 and not condition.helpless(state.fighters[hold.by])


def escape(state: State, table: Table, victim: Fighter, holder: Fighter | None = None, mod: int = 0) -> None:
    """A Quick Contest of ST, in which a tie holds."""
    hold = holds.hold_on(victim, holder) if holder else worst_hold(victim)
    if hold is None:
        raise Refused(f"{victim.name} is not held by {holder and holder.name}")
    holder = state.fighters[hold.by]
    if condition.pinned(victim) and not hold.pinned:
        table.forbid(f"{victim.name} must first break the pin")
    if must_wait(state, hold):
        wait = counted(hold.next_try, "turn")
        table.forbid(f"{victim.name} may try to break the pin again in {wait}; next spends the turn")
    table.result["success"] = False
    if not maneuvers.take(state, table, victim, "escape" if condition.pinned(victim) else "attack"):
        return
    if condition.helpless(holder) or _wins(table, victim, holder, hold, mod):
        holds.let_go(holder, victim)
        table.result["success"] = True
        table.tell("{who} breaks free of {holder}.", who=victim, holder=holder)
    else:
        hold.next_try = _TURNS_BETWEEN_TRIES if hold.pinned and state.round else 0
        table.tell("{who} struggles in vain against {holder}.", who=victim, holder=holder)
    maneuvers.finish(state, table, victim)


def _wins(table: Table, victim: Fighter, holder: Fighter, hold: Hold, mod: int) -> bool:
    wriggling = [
        Modifier("Slippery", scores.now(victim).slippery),
        Modifier("Flexibility", scores.now(victim).flexibility),
        Modifier("referee", mod),
    ]
    ours = luck.check(
        table, victim, "escape", scores.needed(table, victim, contests.strength(victim), wriggling), margin_of
    )
    holding = [
        Modifier("two hands", 0 if holds.is_one_handed(victim, holder) else 5),
        Modifier("pin", 5 if hold.pinned else 0),
        Modifier("stunned", -4 if holder.stunned else 0),
    ]
    needed = scores.needed(table, holder, contests.strength(holder), holding)
    return contests.margin_of_victory(table, ours, luck.check(table, holder, "contest", needed, margin_of, victim)) > 0
