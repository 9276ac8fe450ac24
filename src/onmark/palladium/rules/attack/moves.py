"""What a hit does besides damage."""

from onmark.core.table import Table
from onmark.dice.notation import D6
from onmark.palladium.model.attack import Exchange
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.rolls import D4, D100, at_most
from onmark.palladium.model.state import State
from onmark.palladium.rules import conditions, gear, holds, scores
from onmark.palladium.rules.turn.spending import spend_next


def apply(state: State, table: Table, exchange: Exchange) -> None:
    attacker, target, hit = exchange.attacker, exchange.target, exchange.hit
    if hit is None:
        return
    if hit.move == "hold":
        holds.seize(table, attacker, target)
        return
    if not hit.damage and exchange.outcome == "hit":  # cover may have stopped it
        table.tell("{who}'s {blow} lands.", who=attacker, blow=exchange.attack.name, foe=target)
    if hit.move == "disarm":
        gear.disarm(table, target, exchange.reply.attack.weapons if exchange.reply else ())
    elif target.out:
        return
    elif hit.move in ("knockdown", "flip"):
        conditions.knock_down(state, table, target)
    elif hit.move == "tackle":
        _tackle(state, table, attacker, target)
    elif hit.move == "knockout":
        conditions.knock_out(table, attacker, target, D4, only_dazed=state.options.knockout == "dazed")
    elif hit.boxing_knockout:
        conditions.knock_out(table, attacker, target, D6)


def _tackle(state: State, table: Table, attacker: Fighter, target: Fighter) -> None:
    """A knockdown on 50%, and 5% more for each whole 5 of P.S. over 20."""
    over_20 = max(0, scores.value(attacker, "ps", table) - 20)
    chance = table.score("tackle", 50) + table.mod("P.S. over 20", over_20 // 5 * 5)
    if table.check(attacker, "knockdown", chance, at_most, target, D100):
        conditions.knock_down(state, table, target)
    else:
        spend_next(state, target, "stagger")
        table.tell("{who} stays up, but loses an attack.", who=target, foe=attacker)
