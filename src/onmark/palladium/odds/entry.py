"""The odds of an attack line: by the quick exact method if it can answer, or else by the general one."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from onmark.core.enumeration import TooManyPaths
from onmark.core.table import QUIET, Table
from onmark.core.text import listed
from onmark.dice.notation import D20
from onmark.game.forecast import Findings, forecast
from onmark.game.odds import Need, Odds, need
from onmark.game.understood import NotUnderstood
from onmark.language.command import Command, Line
from onmark.palladium.commands import idle_keys
from onmark.palladium.commands.attacks import orders_of
from onmark.palladium.model.attack import Defence, Exchange, Orders
from onmark.palladium.model.rolls import at_least
from onmark.palladium.model.sight import Sight, StandIn
from onmark.palladium.model.state import State
from onmark.palladium.odds import findings
from onmark.palladium.rules.attack import answer, defence, group, to_hit
from onmark.palladium.rules.turn import melee_round

_OF_REPLIES = ("reply_lands", "attacker_drops")  # shown only for a simultaneous attack
_OF_THE_TARGET = {"hit", "drop"}
_MOST_NEEDS = 12
# The general method plays a line so many times that about this many dice are rolled, an attack counting as 150.
_DICE_IN_ALL, _DICE_FOR_AN_ATTACK, _LEAST_PLAYS = 1_500_000, 150, 20
_BRIEFLY = 24  # times fewer
_DICE_FOR_THE_MAP, _DICE_FOR_A_FIGHTER = 600, 10  # for each look at it, and each copy of him


def attack_odds(state: State, values: Mapping[str, Any], forced: bool = False, *, briefly: bool = False) -> Odds:
    """`values` are the line's words and keys. Whose turn it is does not matter, so a line out of turn has odds too.

    `briefly`, as one of many, a smaller sample of a blast on the map will do.
    """
    orders = orders_of(state, values)
    remarks = _remarks(state, orders, values["attackers"])
    state, orders = _out_of_turn(state, orders)
    declared = group.declarations(state, orders, forced)[1]
    assumed = orders.response.defence or answer.expected(state, declared[0])
    replies = assumed == "simultaneous" or bool(orders.response.reply)
    remarks += idle_keys.of_attack(state, orders)
    spreads = any(_spreads(one, replies) for one in declared)
    if not (spreads or (len(orders.attackers) > 1 and any(one.attack.situation.cover for one in declared))):
        state, orders = _apart(state, orders, declared)
    try:
        if spreads or any(_harms_things(one, replies) for one in declared):
            raise NotUnderstood("more than the attackers and their targets")
        from onmark.palladium.odds.exact import exact_odds  # it imports NumPy, which play does without

        odds = exact_odds(state, orders, forced)
    except (NotUnderstood, TooManyPaths):
        odds = _by_playing(state, orders, declared, forced, _DICE_IN_ALL // (_BRIEFLY if briefly and state.map else 1))
        if spreads and len(declared) == 1 and not (replies or _harms_things(declared[0], replies)):
            _sharpen(odds, *_apart(state, orders, declared), forced)
    odds.defence, odds.needs, odds.remarks = assumed, _needs(state, declared, assumed), remarks
    if orders.response.cancel_reply and assumed != "simultaneous":
        odds.remarks.append(idle_keys.NO_REPLY)
    if assumed != "simultaneous":
        odds.chances = {name: chance for name, chance in odds.chances.items() if name not in _OF_REPLIES}
    if len(orders.attackers) > 1:
        odds.distributions.pop("reply", None)
    return odds


def _sharpen(sampled: Odds, state: State, orders: Orders, forced: bool) -> None:
    """What a blast does to others changes nothing for its target, whose figures can therefore be exact."""
    from onmark.palladium.odds.exact import exact_odds

    with suppress(NotUnderstood, TooManyPaths):
        exact = exact_odds(state, orders, forced)
        sampled.chances |= {name: exact.chances[name] for name in sampled.chances.keys() & _OF_THE_TARGET}
        sampled.distributions["damage"] = exact.distributions["damage"]


def declared_alone(state: State, orders: Orders, forced: bool) -> tuple[State, list[Exchange]]:
    """The line up to its dice, whoever is up."""
    return group.declarations(*_out_of_turn(state, orders), forced)


def _out_of_turn(state: State, orders: Orders) -> tuple[State, Orders]:
    fighters = {name: replace(one, sheet="", defaulted=[]) for name, one in state.fighters.items()}
    return replace(state, fighters=fighters, queue=[]), replace(orders, together=True)


def _spreads(exchange: Exchange, replies: bool) -> bool:
    """Whether a blast may reach others."""
    attack = exchange.attack
    if attack.bystanders:
        return True
    return replies and attack.situation.sight is not None and any(one.blast for one in exchange.target.weapons)


def _harms_things(exchange: Exchange, replies: bool) -> bool:
    sight = exchange.attack.situation.sight
    behind_cover = replies and sight is not None and sight.back is not None and bool(sight.back.cover)
    return exchange.target.bystander or bool(exchange.attack.situation.cover) or behind_cover


def _apart(state: State, orders: Orders, declared: list[Exchange]) -> tuple[State, Orders]:
    """The map has said all that it has to, so it need not be copied for every path."""
    sights: dict[str, list[Sight | None]] = {}
    for exchange in declared:
        sights.setdefault(exchange.attacker.name, []).append(exchange.attack.situation.sight)
    return replace(state, map=None, bill=[]), replace(orders, sights=sights)


def _remarks(state: State, orders: Orders, named: list[str]) -> list[str]:
    remarks = []
    if not orders.together and (why := melee_round.out_of_turn(state, state.fighters[orders.attackers[0]])):
        remarks.append(f"Not now, though: {why}.")
    if idle := [name for name in named if name not in orders.attackers]:
        remarks.append(f"Left out, with no attack to make now: {listed(idle)}.")
    return remarks


def _needs(state: State, declared: list[Exchange], assumed: Defence) -> list[Need]:
    """The rolls to strike; or once the strike is known, the defence against it."""
    first = declared[0]
    natural = first.attack.rolled
    if natural is None:
        return [_to_strike(exchange) for exchange in declared[:_MOST_NEEDS]]
    if assumed in ("none", "simultaneous", "shoot_down") or natural < to_hit.needed(QUIET, first.attack):
        return []

    def needed(table: Table) -> int:
        return defence.needed(table, state.options, first, assumed, natural)

    return [need(first.target.name, defence.die_for(assumed), needed, at_least, D20)]


def _to_strike(exchange: Exchange) -> Need:
    return need(exchange.attacker.name, "hit", lambda table: to_hit.needed(table, exchange.attack), at_least, D20)


def _by_playing(state: State, orders: Orders, declared: list[Exchange], forced: bool, budget: int) -> Odds:
    target = declared[0].target

    def attack(after: State, table: Table, line: Line) -> None:
        group.attack(after, table, orders)

    def observe(after: State, table: Table) -> Findings:
        attackers = zip(state.named(orders.attackers), after.named(orders.attackers), strict=True)
        return {
            **(
                findings.fate(state.fighters[target.name], after.fighters[target.name], orders.declaration.move)
                if not isinstance(target, StandIn)
                else {}
            ),
            "reply_lands": table.result.get("reply") == "hit",
            "attacker_drops": any(findings.dropped(before, now) for before, now in attackers),
        }

    dice = sum(_DICE_FOR_AN_ATTACK + sum(one.dice.count for one in each.attack.damage) for each in declared)
    if state.map:
        dice += _DICE_FOR_A_FIGHTER * len(state.fighters)
        dice += sum(_DICE_FOR_THE_MAP * (1 + len(each.attack.bystanders)) for each in declared)
    line = Line(Command("attack", "", attack), forced=forced)
    return forecast(state, line, observe, most=max(_LEAST_PLAYS, budget // dice))
