"""An attack, in the order of play. Play, amend, odds and simulation all take this path.

Odds run `begin` and each of `STEPS` by itself, so a new rule goes inside one of them, or is a new step.
"""

from collections.abc import Callable

from onmark.core.table import Table
from onmark.palladium.model.attack import Attack, Defence, Exchange, Orders, Outcome
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.rules import conditions, gear, payload
from onmark.palladium.rules.attack import (
    answer,
    blast,
    damage,
    declare,
    defence,
    landing,
    missiles,
    moves,
    simultaneous,
    to_hit,
)
from onmark.palladium.rules.magic import horror
from onmark.palladium.rules.on_map import bystanders, movement, things
from onmark.palladium.rules.turn import melee_round

Step = Callable[[State, Table, Exchange], None]


def begin(state: State, table: Table, attacker: Fighter, targets: list[Fighter], orders: Orders) -> list[Exchange]:
    """Declare one fighter's attack, and pay for it. Gives an exchange for each target."""
    conditions.require_able(table, attacker)
    declared = orders.declaration
    if not (sights := orders.sights.get(attacker.name)):
        weapon = declare.weapons_for(attacker, declared)[0]
        sights = movement.take_position(state, table, attacker, targets, weapon, declared)
    attacks = declare.at_targets(state, table, attacker, targets, declared, sights)
    exchanges = [Exchange(attacker, target, attack) for target, attack in zip(targets, attacks, strict=True)]
    exchanges[0].response = orders.response
    for second in attacks[1:]:
        gear.make_ready(state, table, attacker, second.weapons)
    pay(state, table, attacker, attacks[0], orders.together)
    return exchanges


def pay(state: State, table: Table, attacker: Fighter, attack: Attack, together: bool = False) -> None:
    """Take the weapons in hand, and spend the turn."""
    gear.make_ready(state, table, attacker, attack.weapons, attack.shots)
    spent_on = "shot" if attack.gun or attack.missile else attack.move
    melee_round.take_turn(state, table, attacker, spent_on, attack.cost, together=together)
    if attack.both_hands and state.round and attack.move not in declare.BODY_MOVES:
        attacker.struck_with_both = True


def strike(state: State, table: Table, exchange: Exchange) -> None:
    """The d20s: the roll to strike, the defence, and how the attack lands."""
    attack, declared = exchange.attack, answer.declare(state, table, exchange)
    for weapon in attack.weapons:
        if weapon.payload or weapon.spends:
            payload.use(table, exchange.attacker, weapon, attack.shots)
    if exchange.target.horrified_by:
        horror.first_attack_made(exchange.attacker, exchange.target)
    natural = to_hit.roll(table, exchange)
    if natural is None or (attack.situation.cover and things.falls_short(state.options, attack, natural)):
        if declared is None:
            answer.after_a_miss(state, table, exchange)
        if natural is None:
            return
        chosen: Defence = "none"  # nobody spends a defence on a shot into his cover
    else:
        chosen = answer.choose(state, table, exchange, declared, natural)
    if chosen == "shoot_down":
        stopped = missiles.shoot_down(state, table, exchange, natural)
    else:
        stopped = defence.defend(state, table, exchange, chosen, natural)
    if not stopped or stopped < attack.blows:
        exchange.outcome = "hit"
        exchange.hit = landing.land(state, table, exchange, natural, stopped)


def report(state: State, table: Table, exchange: Exchange) -> None:
    if exchange.in_reply_to is not None:
        _report_reply(table, exchange.outcome)
    elif exchange.outcome == "hit":
        table.result["hit"] = True
        if exchange.target.bystander:
            bystanders.charge_for(state, table, exchange.target, exchange.attacker, exchange.attack.name)
    if exchange.reply_cancelled:
        _report_reply(table, "cancelled")


def _report_reply(table: Table, outcome: Outcome) -> None:
    """Against a group, any reply that lands is the one to report."""
    if table.result.get("reply") != "hit":
        table.result["reply"] = outcome


STEPS: tuple[Step, ...] = (
    strike,
    damage.roll,
    things.take_on_cover,
    damage.inflict,
    blast.spread,
    moves.apply,
    simultaneous.judge,
    report,
)


def steps_with(added: Step) -> tuple[Step, ...]:
    """For an attack that does something more when it lands, which must be known before a reply is judged."""
    place = STEPS.index(simultaneous.judge)
    return *STEPS[:place], added, *STEPS[place:]


def resolve(state: State, table: Table, exchange: Exchange, steps: tuple[Step, ...] = ()) -> None:
    """The attack resolves completely, and then any reply does, by the same steps."""
    for step in steps or STEPS:
        step(state, table, exchange)
    if exchange.reply:
        _resolve_reply(state, table, exchange)


def resolve_together(state: State, table: Table, exchanges: list[Exchange]) -> None:
    """Blows at two targets are one attack, so both come before any reply."""
    for exchange in exchanges:
        for step in STEPS:
            step(state, table, exchange)
    for exchange in exchanges:
        _resolve_reply(state, table, exchange)


def _resolve_reply(state: State, table: Table, exchange: Exchange) -> None:
    if reply := simultaneous.reply_to(exchange):
        resolve(state, table, reply)
