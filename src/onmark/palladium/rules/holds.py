"""Holds and entangled weapons: keeping them, escaping them, and letting go."""

from onmark.core.table import Table
from onmark.dice.notation import D20
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.rolls import at_least
from onmark.palladium.rules.turn.spending import spend_next


def free(state: State, victim: Fighter) -> None:
    """End the hold on this fighter."""
    holder = state.fighters.get(victim.held_by)
    if holder is not None and holder.holding == victim.name:
        holder.holding = ""
    victim.held, victim.held_by = False, ""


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
        if holder is None or not (holder.out or holder.held or holder.prone or victim.out):
            continue
        if name == victim.held_by:
            free(state, victim)
        if name == victim.entangled_by:
            untangle(victim)
        table.tell("{holder} lets go of {who}.", holder=holder, who=victim)


def keep_entangled(state: State, table: Table, victim: Fighter) -> None:
    """Each new round, keeping a weapon trapped takes an attack and a new roll."""
    keeper = state.fighters[victim.entangled_by]
    choices = {"keep": "costs an attack", "release": ""}
    prompt = f"{victim.name}'s {victim.trapped} is entangled."
    if keeper.attacks and table.choose(keeper, "keep", choices, "keep", prompt, victim) == "keep":
        spend_next(state, keeper, "entangle")
        victim.entangle_total = table.roll(keeper, "entangle", D20, victim) + keeper.entangle
        table.tell("{who} keeps {victim}'s {weapon} entangled.", who=keeper, victim=victim, weapon=victim.trapped)
    else:
        table.tell("{who}'s {weapon} is free.", who=victim, weapon=victim.trapped)
        untangle(victim)


def escape(state: State, table: Table, victim: Fighter) -> bool:
    holder = state.fighters.get(victim.held_by)
    if not victim.held:
        needed = table.score("entangle", victim.entangle_total) + table.mod("dodge bonus", -victim.dodge)
        escaped = table.check(victim, "escape", needed, at_least, dice=D20)
        if escaped:
            untangle(victim)
    else:
        # Someone marked as held by nobody in particular is up against an ordinary grip.
        grip = table.roll(holder, "hold", D20, victim) + holder.pp + holder.hold if holder else 20
        needed = table.score("the hold", grip) + table.mod("to beat it", 1) + table.mod("P.P.", -victim.pp)
        escaped = table.check(victim, "escape", needed, at_least, dice=D20)
        if escaped:
            free(state, victim)
    table.tell("{who} breaks free." if escaped else "{who} fails to break free.", who=victim)
    return escaped
