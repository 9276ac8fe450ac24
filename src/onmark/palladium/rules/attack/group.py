"""An attack line: one fighter, or a group whose members attack one after another until the target drops."""

from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.palladium.model.attack import Exchange, Orders
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.rules.attack import path, simultaneous
from onmark.palladium.rules.conditions import helpless
from onmark.palladium.rules.on_map import things
from onmark.palladium.rules.turn import melee_round


class Acting(NamedTuple):
    fighters: list[Fighter]  # in the order in which they strike
    together: bool  # they are a group, one of whom is up


def acting(state: State, named: list[Fighter]) -> Acting:
    """Those of a group who have an attack to make now."""
    if len(named) == 1:
        return Acting(named, together=False)
    able = [fighter for fighter in named if not helpless(fighter)]
    if not able:
        raise Refused(f"none of them can attack: {helpless(named[0])}")
    if melee_round.up(state) in able:
        due = [one for one in state.named(state.queue) if one in able and melee_round.has_turn(state, one)]
        return Acting(due, together=True)
    return Acting([fighter for fighter in able if fighter.attacks or not state.round] or able, together=False)


def targets_of(state: State, orders: Orders) -> list[Fighter]:
    if orders.declaration.hex:
        return [things.ground(state, orders.declaration.hex)]
    return [things.target(state, name) for name in orders.targets]


def attack(state: State, table: Table, orders: Orders) -> None:
    attackers, targets = state.named(orders.attackers), targets_of(state, orders)
    _refuse_before_the_dice(state, table, orders)
    table.result.update(damage=0, damage_back=0, hit=False)
    if orders.declaration.bystanders:
        table.result["blast_damage"] = 0
    was_out = targets[0].out
    for place, attacker in enumerate(attackers):
        if is_over(targets[0], was_out):
            table.tell("That leaves {who} yet to act.", who=attackers[place:])
            break
        if place and helpless(attacker):  # caught in an earlier one's blast
            continue
        if place and state.map and not table.forced and (why := _lost_his_chance(state, attacker, orders)):
            table.tell("That leaves {who} yet to act[: {why}].", who=attacker, why=why)
            continue
        path.resolve_together(state, table, path.begin(state, table, attacker, targets, orders_at(orders, place)))
    melee_round.answer_next(state, targets[0])


def make(state: State, table: Table, exchange: Exchange) -> None:
    """One fighter's attack, which has been declared already."""
    path.pay(state, table, exchange.attacker, exchange.attack)
    path.resolve(state, table, exchange)
    melee_round.answer_next(state, exchange.target)


def _lost_his_chance(state: State, attacker: Fighter, orders: Orders) -> str:
    """An earlier attack of the line may have scattered them, or put the target down behind his cover."""
    try:
        declarations(state, replace(orders_at(orders, 1), attackers=[attacker.name]), forced=False)
    except Refused as refusal:
        return str(refusal)
    return ""


def is_over(target: Fighter, was_out: bool) -> bool:
    """Once the target drops, the rest of the group keep their turns."""
    return target.out and not was_out


def orders_at(orders: Orders, place: int) -> Orders:
    """The target's declared answer must be open against the first attacker, and then serves while it still is."""
    return replace(orders, response=replace(orders.response, strict=False)) if place else orders


def _refuse_before_the_dice(state: State, table: Table, orders: Orders) -> None:
    """A later attacker, or a reply that is yet to be chosen, would otherwise be refused after dice had been called."""
    if len(orders.attackers) > 1 or (orders.response.reply and not orders.response.defence):
        declarations(state, orders, table.forced)


def declarations(state: State, orders: Orders, forced: bool) -> tuple[State, list[Exchange]]:
    """Every attack of the line as it would be declared now, on a copy of the fight. Refuses what the rules refuse."""
    state, table = copier(state)(), Table()
    table.forced = forced
    targets = targets_of(state, orders)
    attackers = state.named(orders.attackers)
    exchanges = [one for attacker in attackers for one in path.begin(state, table, attacker, targets, orders)]
    if orders.response.reply and not orders.response.defence and orders.response.strict:
        simultaneous.declare_reply(state, table, exchanges[0], orders.response.reply)
    return state, exchanges
