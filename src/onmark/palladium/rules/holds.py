"""Holds and entangled weapons: keeping them, escaping them, and letting go."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import D20
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.rolls import at_least
from onmark.palladium.model.state import State
from onmark.palladium.rules import scores
from onmark.palladium.rules.turn.spending import spend_next

_ORDINARY_GRIP = 20  # on someone who is marked as held by nobody in particular


def seize(table: Table, holder: Fighter, victim: Fighter) -> None:
    """Someone who is already held stays in the first hold."""
    if victim.held_by not in ("", holder.name):
        table.tell("{target} is in a hold already, so {who}'s adds nothing.", who=holder, target=victim)
        return
    table.tell("{who} gets {target} in a hold.", who=holder, target=victim)
    victim.held, victim.held_by = True, holder.name
    holder.holding = victim.name


def free(state: State, victim: Fighter) -> None:
    """End the hold on this fighter."""
    holder = state.fighters.get(victim.held_by)
    if holder is not None and holder.holding == victim.name:
        holder.holding = ""
    victim.clear("held")
    victim.held_by = ""


def check_free_to_move(table: Table, fighter: Fighter) -> None:
    if fighter.entangled_by:
        table.forbid(f"{fighter.name} is entangled by {fighter.entangled_by}, and cannot move off until an escape")


def untangle(victim: Fighter) -> None:
    victim.entangled_by, victim.trapped, victim.entangle_total = "", "", 0


def let_go(state: State, holder: Fighter) -> list[Fighter]:
    """Those whom this fighter was holding or entangling, now free."""
    victims = [one for one in state.fighters.values() if holder.name in (one.held_by, one.entangled_by)]
    for victim in victims:
        if victim.held_by == holder.name:
            free(state, victim)
        if victim.entangled_by == holder.name:
            untangle(victim)
    holder.holding = ""
    return victims


def loosen(state: State, table: Table, victim: Fighter) -> None:
    """Nobody keeps a grip once out, knocked down or held, nor on someone who is out."""
    for name in (victim.held_by, victim.entangled_by):
        holder = state.fighters.get(name)
        if holder is None or not (
            holder.out or holder.stopped or holder.has("held") or holder.has("prone") or victim.out
        ):
            continue
        if name == victim.held_by:
            free(state, victim)
        if name == victim.entangled_by:
            untangle(victim)
        table.tell("{holder} lets go of {who}.", holder=holder, who=victim)


def keep_entangled(state: State, table: Table, victim: Fighter) -> None:
    """Each new round, keeping a weapon trapped takes an attack and a new roll."""
    if not victim.entangled_by:
        return
    keeper = state.fighters[victim.entangled_by]
    choices = {"keep": "costs an attack", "release": ""}
    prompt = (
        "An unseen foe's weapon is entangled." if victim.hidden else f"{victim.name}'s {victim.trapped} is entangled."
    )
    if keeper.attacks and table.choose(keeper, "keep", choices, "keep", prompt, victim) == "keep":
        spend_next(state, keeper, "entangle")
        victim.entangle_total = table.roll(keeper, "entangle", D20, victim) + scores.value(keeper, "entangle", table)
        table.tell("{who} keeps {victim}'s {weapon} entangled.", who=keeper, victim=victim, weapon=victim.trapped)
    else:
        table.tell("{who}'s {weapon} is free.", who=victim, weapon=victim.trapped)
        untangle(victim)


def escape(state: State, table: Table, victim: Fighter) -> bool:
    escaped = _break_hold(state, table, victim) if victim.has("held") else _pull_free(table, victim)
    table.tell("{who} breaks free." if escaped else "{who} fails to break free.", who=victim)
    return escaped


def _break_hold(state: State, table: Table, victim: Fighter) -> bool:
    """Each rolls a d20 and adds P.P., and a tie keeps the hold."""
    grip = _ORDINARY_GRIP
    if holder := state.fighters.get(victim.held_by):
        grip = table.roll(holder, "hold", D20, victim)
        grip += scores.value(holder, "pp", table) + scores.value(holder, "hold", table)
    needed = scores.needed(table, "the hold", grip, [Modifier("to beat it", -1), *scores.bonuses(victim, "pp")])
    escaped = table.check(victim, "escape", needed, at_least, dice=D20)
    if escaped:
        free(state, victim)
    return escaped


def _pull_free(table: Table, victim: Fighter) -> bool:
    """Freeing an entangled weapon is a dodge against the roll that trapped it."""
    needed = scores.needed(table, "entangle", victim.entangle_total, scores.bonuses(victim, "dodge"))
    escaped = table.check(victim, "escape", needed, at_least, dice=D20)
    if escaped:
        untangle(victim)
    return escaped
