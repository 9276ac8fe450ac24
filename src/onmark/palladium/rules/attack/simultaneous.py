"""The simultaneous attack: the defender strikes back, and the reply is judged after the first attack.

Each note here has both fighters among its facts, so that the players hear none of it if either is hidden.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.palladium.model.attack import Attack, Declaration, Defence, Exchange, Reply
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import REACH
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import gear, payload
from onmark.palladium.rules.attack import declare, defence
from onmark.palladium.rules.magic.breaking import break_casting
from onmark.palladium.rules.on_map import situation
from onmark.palladium.rules.turn.spending import spend_next

RULE = "simultaneous attack"
_PLAIN_STRIKE = Declaration()


def _is_kept(defender: Fighter, weapon: Weapon) -> bool:
    return weapon.name not in defender.dropped and not defender.out_of_use(weapon)


def declare_reply(state: State, table: Table, exchange: Exchange, named: Sequence[str]) -> Attack:
    """Against the later members of a group, a weapon that has been lost meanwhile gives way to the default."""
    defender = exchange.target
    weapons = declare.weapons_for(defender, Declaration(weapons=tuple(named))) if named else []
    if not exchange.response.strict:
        kept = [weapon for weapon in weapons if _is_kept(defender, weapon) and payload.has(defender, weapon)]
        weapons = [weapon for weapon in kept if _reaches(exchange, weapon)]
    if not weapons:
        weapons = defence.reply_weapons(defender, exchange.attack)[:1] or [defender.punch]
        if defender.arms() and not defender.in_hand() and not defender.quick_draw:
            table.ruling("A reply needs a weapon in hand, or is a punch.")
    reply = _declared(state, table, exchange, weapons)
    gear.make_ready(state, table, defender, reply.weapons)
    if reply.cost > 1:
        table.forbid(f"a reply is one attack, and the {reply.name} takes {reply.cost}")
    return reply


def _declared(state: State, table: Table, exchange: Exchange, weapons: list[Weapon]) -> Attack:
    """There is no time for a called shot, so a reply goes into any cover."""
    back = situation.for_a_reply(exchange.attack.situation, exchange.attack.melee)
    strike = Declaration(through=True) if back and back.cover else _PLAIN_STRIKE
    if back is None and not exchange.attack.melee and (feet := exchange.attack.situation.feet):
        strike = Declaration(feet=feet)  # a range that the line gave holds both ways
        if weapons[0].melee and feet > REACH:
            wording = "A reply with the {weapon} reaches {reach} feet, and this one is played at {feet} all the same."
            table.warn(wording, weapon=weapons[0].name, reach=REACH, feet=feet, who=exchange.target)
    return declare.declare(state, table, exchange.target, exchange.attacker, weapons, strike, back)


def _reaches(exchange: Exchange, weapon: Weapon) -> bool:
    return situation.reaches(weapon, situation.for_a_reply(exchange.attack.situation, exchange.attack.melee))


def commit(state: State, table: Table, exchange: Exchange, named: Sequence[str]) -> None:
    """Declare the reply. Its attack is spent now, whatever becomes of it."""
    defender = exchange.target
    if reply := exchange.response.declared:
        gear.make_ready(state, table, defender, reply.weapons)
    else:
        reply = declare_reply(state, table, exchange, named)
    exchange.reply = Reply(reply, defender.has("prone"), defender.has("dazed"))
    table.tell("{who} strikes back instead of defending.", who=defender, foe=exchange.attacker)
    break_casting(table, defender, "hitting back")
    if state.round:
        table.explain(RULE, "That uses {who}'s next attack, even if the reply never lands.", who=defender)
        defender.replies += 1
        if reply.both_hands:
            defender.struck_with_both = True
    spend_next(state, defender, "reply")


def while_replying(state: State, table: Table, exchange: Exchange, reply: Attack) -> Defence:
    """The defence against the first attack, for someone who is striking back."""
    left = _off_hand(state, table, exchange, reply)
    if left == "none" and exchange.attack.move in ("disarm", "hold"):
        wording = "A {move} that is answered by a simultaneous attack needs only to hit."
        table.ruling(wording, move=exchange.attack.move)
    return left


def against_the_reply(state: State, table: Table, exchange: Exchange, first: Attack) -> Defence:
    """The first attacker's defence. A reply cannot be answered in kind."""
    left = _off_hand(state, table, exchange, first)
    if left == "none" and state.options.dodge_reply and not defence.barred(state, exchange, "auto_dodge"):
        return "auto_dodge"
    return left


def _off_hand(state: State, table: Table, exchange: Exchange, own: Attack) -> Defence:
    """Someone who is striking has no defence, except with Paired Weapons a parry with the other weapon."""
    fighter = exchange.target
    if not fighter.paired:
        return "none"
    others = [one for one in fighter.in_hand() if one.melee and (one.natural or one.name != own.weapons[0].name)]
    if own.both_hands:
        table.explain("Paired Weapons", "{who} is using both hands, and so has no defence.", who=fighter)
    elif not (own.melee and others):
        table.explain("Paired Weapons", "{who} is not fighting with two melee weapons, so cannot parry.", who=fighter)
    elif why := defence.barred(state, exchange, "parry"):
        table.explain("Paired Weapons", "No parry with the other weapon: {why}.", why=why)
    elif defence.is_free(fighter, "parry"):
        table.explain("Paired Weapons", "{who} strikes with one weapon, and parries with the other.", who=fighter)
        return "parry"
    return "none"


class _Stopped(NamedTuple):
    """A way in which the first attack can leave the defender unable to reply."""

    left: str
    is_ruling: bool = True
    told: str = "{who}'s reply never happens."


def _stopped(exchange: Exchange, reply: Reply) -> _Stopped | None:
    defender, hit = exchange.target, exchange.hit
    if defender.dead:
        return _Stopped("dead", is_ruling=False)
    if defender.coma:
        return _Stopped("in a coma")
    if defender.has("unconscious") or (defender.has("dazed") and not reply.was_dazed):
        return _Stopped("knocked out")
    if defender.stopped:
        return _Stopped("in a machine that has stopped")
    if defender.has("held"):
        return _Stopped("in a hold", is_ruling=False, told="The hold neutralises {who}'s reply.")
    if defender.has("prone") and (not reply.was_prone or (hit and hit.move in ("knockdown", "flip"))):
        return _Stopped("knocked down")
    return None


def judge(state: State, table: Table, exchange: Exchange) -> None:
    """First to attack, first to hit: the reply is cancelled or changed by what the first attack has done."""
    defender, reply = exchange.target, exchange.reply
    if reply is None:
        return
    stopped = _stopped(exchange, reply)
    kept = [weapon for weapon in reply.attack.weapons if _is_kept(defender, weapon)]
    disarmed = len(kept) < len(reply.attack.weapons)
    if not (stopped or kept or _reaches(exchange, defender.punch)):
        stopped = _Stopped("with nothing that reaches")
    if exchange.response.cancel_reply:
        table.tell("{who}'s reply is cancelled.", who=defender, foe=exchange.attacker)
        table.ruling("The referee has decided that the first blow spoils the reply.")
        exchange.reply, exchange.reply_cancelled = None, True
    elif state.options.first_hit == "both":
        if stopped or disarmed:
            table.explain(RULE, "At this table the reply is rolled as declared, whatever the first blow did.")
    elif stopped:
        _tell_stopped(table, exchange, stopped)
        exchange.reply, exchange.reply_cancelled = None, True
    elif disarmed:
        exchange.reply = replace(reply, attack=_with_what_is_left(state, table, exchange, kept))
    elif exchange.outcome == "hit" and (defender.effects or defender.wrecked):  # it may have cost him his bonuses
        with suppress(Refused):
            exchange.reply = replace(reply, attack=_declared(state, QUIET, exchange, kept))


def _tell_stopped(table: Table, exchange: Exchange, stopped: _Stopped) -> None:
    defender = exchange.target
    table.tell(stopped.told, who=defender, foe=exchange.attacker)
    wording = "First to attack, first to hit: the first blow left {who} {left}, so there is no reply."
    if stopped.is_ruling:
        table.ruling(wording, who=defender, left=stopped.left)
    else:
        table.explain(RULE, wording, who=defender, left=stopped.left)


def _with_what_is_left(state: State, table: Table, exchange: Exchange, kept: list[Weapon]) -> Attack:
    defender = exchange.target
    attack = _declared(state, table, exchange, kept or [defender.punch])
    if kept:
        table.tell("The reply comes with the {weapon} alone.", who=defender, foe=exchange.attacker, weapon=attack.name)
        table.ruling("{who} replied with two weapons and was disarmed, so strikes with the second.", who=defender)
    else:
        table.tell("{who}'s reply becomes a punch.", who=defender, foe=exchange.attacker)
        table.explain(RULE, "First to attack, first to hit: {who} was disarmed before replying.", who=defender)
    return attack


def reply_to(exchange: Exchange) -> Exchange | None:
    """The reply as an attack of its own, if there is one still to be made."""
    if exchange.reply is None:
        return None
    return Exchange(exchange.target, exchange.attacker, exchange.reply.attack, in_reply_to=exchange.attack)
