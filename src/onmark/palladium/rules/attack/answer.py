"""The defender's answer to an attack: one that was declared beforehand, or one chosen on seeing the strike."""

from typing import get_args

from msgspec.structs import replace

from onmark.core.table import QUIET, Table
from onmark.language.tokens import quote
from onmark.palladium.model.attack import Defence, Exchange
from onmark.palladium.model.state import State
from onmark.palladium.rules.attack import defence, impact, missiles, simultaneous

DEFENCES: tuple[Defence, ...] = get_args(Defence)
BY_WORD: dict[str, Defence] = {one: one for one in DEFENCES}


def declare(state: State, table: Table, exchange: Exchange) -> Defence | None:
    """The answer that stands before the strike is rolled, if one does. Such a reply is made even after a miss."""
    response = exchange.response
    if response.decide is not None:  # a simulated player waits to see the strike
        return None
    chosen = response.defence
    if chosen and (why := defence.barred(state, exchange, chosen)):
        if not response.strict:
            return None
        table.forbid(why)
    impact.check_declared(table, exchange)
    if chosen == "shoot_down" and response.strict:
        missiles.declare_shot(state, table, exchange)
    if chosen is None and _is_asked_first(state, exchange):
        chosen = _ask(state, table, exchange, None)
    if chosen == "simultaneous":
        simultaneous.commit(state, table, exchange, response.reply)
    return chosen


def _is_asked_first(state: State, exchange: Exchange) -> bool:
    return state.options.ask_first and exchange.target.real_dice and exchange.in_reply_to is None


def choose(state: State, table: Table, exchange: Exchange, declared: Defence | None, natural: int) -> Defence:
    """The defence to roll against a strike that has hit."""
    if exchange.in_reply_to is not None:
        return simultaneous.against_the_reply(state, table, exchange, exchange.in_reply_to)
    chosen = declared or _on_seeing_the_strike(state, table, exchange, natural)
    if exchange.reply is not None:
        return simultaneous.while_replying(state, table, exchange, exchange.reply.attack)
    return chosen


def after_a_miss(state: State, table: Table, exchange: Exchange) -> None:
    """Nobody is asked how to meet a miss, but a reply that has been declared is made all the same."""
    attacker, defender, response = exchange.attacker, exchange.target, exchange.response
    chosen = table.already_chosen(defender, "defend", attacker, only_foe=response.only_foe)
    declared = chosen == "simultaneous" or (response.reply and response.only_foe and chosen != "shoot_down")
    if not declared or exchange.in_reply_to is not None or defence.barred(state, exchange, "simultaneous"):
        return
    # It goes on record as a choice, so that it still stands if the strike is amended to a hit.
    unasked = replace(defender, real_dice=False)
    if table.choose(unasked, "defend", dict.fromkeys(DEFENCES, ""), "simultaneous", versus=attacker) == "simultaneous":
        simultaneous.commit(state, table, exchange, response.reply)


def expected(state: State, exchange: Exchange) -> Defence:
    """The answer that is taken if nobody says otherwise."""
    if exchange.response.reply and not defence.barred(state, exchange, "simultaneous"):
        return "simultaneous"
    return defence.usual(state, exchange)


def _on_seeing_the_strike(state: State, table: Table, exchange: Exchange, natural: int) -> Defence:
    response = exchange.response
    if response.decide is not None:
        response = exchange.response = response.decide(state, exchange, natural)
        chosen = response.defence or "none"
    else:
        chosen = _ask(state, table, exchange, natural)
    if chosen == "simultaneous":
        simultaneous.commit(state, table, exchange, response.reply)
    return chosen


def _ask(state: State, table: Table, exchange: Exchange, natural: int | None) -> Defence:
    """Show the strike, if it has been rolled, and each answer with its cost."""
    attacker, attack, defender = exchange.attacker, exchange.attack, exchange.target
    default = expected(state, exchange)
    choices: dict[str, str] = {default: ""}
    prompt = ""
    if table.explaining:
        allowed = [one for one in DEFENCES if not defence.barred(state, exchange, one)]
        choices = {one: _described(state, exchange, one, natural) for one in allowed}
        prompt = impact.prompt(exchange, "attacks")
        if natural is None:
            prompt += ", and has yet to roll."
        else:
            prompt += f": {'a natural 20' if natural == 20 else natural + attack.bonus} to strike."
    return BY_WORD[table.choose(defender, "defend", choices, default, prompt, attacker)]


def _described(state: State, exchange: Exchange, answer: Defence, natural: int | None) -> str:
    if answer == "none":
        return ""
    price = defence.price(state, exchange.target, answer)
    if answer == "simultaneous":
        return f"strike back with {_reply_names(exchange)}; {price}"
    if natural is None or answer == "shoot_down":
        return price
    if answer == "parry" and exchange.attack.missile:
        price += "; the arms take the damage"
    return f"needs {defence.needed(QUIET, state.options, exchange, answer, natural)}; {price}"


def _reply_names(exchange: Exchange) -> str:
    defender = exchange.target
    if exchange.response.reply:
        return " and ".join(defender.weapon(name).name for name in exchange.response.reply)
    first, *others = [weapon.name for weapon in defence.reply_weapons(defender, exchange.attack)]
    return f"{first}, or add reply={quote(others[0])}" if others else first
