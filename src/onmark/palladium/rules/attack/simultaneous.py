"""The simultaneous attack: the defender strikes back, and the reply is judged after the first blow."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.rules.attack import defence, landing
from onmark.palladium.rules.attack.declare import Attack, declare, take_in_hand, weapons_named
from onmark.palladium.rules.attack.landing import Hit
from onmark.palladium.rules.turn.spending import spend_next

RULE = "simultaneous attack"
_ENDINGS = {
    "dead": "{who}'s reply never happens.",
    "coma": "{who}'s reply never happens.",
    "out": "{who}'s reply never happens.",
    "down": "{who}'s reply never happens.",
    "held": "The hold neutralises {who}'s reply.",
    "referee": "{who}'s reply is cancelled.",
}
_LEFT = {"dead": "dead", "held": "in a hold", "coma": "in a coma", "out": "knocked out", "down": "knocked down"}


def reply_with(state: State, table: Table, defender: Fighter, typed: Sequence[str] | None) -> Attack:
    """Declare the reply. Unless told, it is made with the first weapon in hand that takes one attack."""
    weapons = weapons_named(defender, typed) if typed else [one for one in defender.ready() if one.cost == 1][:1]
    if not typed and defender.arms() and not defender.in_hand() and not defender.quick_draw:
        table.ruling("A reply needs a weapon in hand, or is a punch.")
    reply = declare(table, state.options, defender, weapons or [defender.punch])
    for weapon in reply.weapons:
        take_in_hand(table, defender, weapon)
    if reply.cost > 1:
        table.forbid(f"a reply is one attack, and the {reply.name} takes {reply.cost}")
    return reply


def commit(state: State, table: Table, defender: Fighter, reply: Attack) -> None:
    """The attack is spent now, whatever becomes of the reply."""
    table.tell("{who} strikes back instead of defending.", who=defender)
    if state.round:
        table.explain(RULE, "That uses {who}'s next attack, even if the reply never lands.", who=defender)
        defender.replies += 1
        defender.open = defender.open or reply.both_hands
    spend_next(state, defender, "reply")


def off_hand(state: State, table: Table, fighter: Fighter, own: Attack, foe: Fighter, theirs: Attack) -> str:
    """The defence that is left to someone who is striking: with Paired Weapons, a parry with the other weapon."""
    if not fighter.paired:
        return "none"
    used = own.weapons[0]
    if own.both_hands:
        table.explain("Paired Weapons", "{who} is using both hands, and so has no defence.", who=fighter)
    elif not own.melee or not any(one.melee and (one.natural or one.name != used.name) for one in fighter.in_hand()):
        table.explain("Paired Weapons", "{who} is not fighting with two melee weapons, so cannot parry.", who=fighter)
    elif why := defence.barred(state, foe, theirs, fighter, "parry"):
        table.explain("Paired Weapons", "No parry with the other weapon: {why}.", why=why)
    elif defence.is_free(fighter, "parry"):
        table.explain("Paired Weapons", "{who} strikes with one weapon, and parries with the other.", who=fighter)
        return "parry"
    return "none"


def judged(
    state: State, table: Table, before: tuple[bool, bool], defender: Fighter, reply: Attack, cancel: bool
) -> Attack | None:
    """The reply as the first blow has left it. `before` is whether the defender was prone and dazed beforehand."""
    ending = "referee" if cancel else _ending(defender, *before)
    if state.options.first_hit == "both" and not cancel:
        if ending or any(weapon.name in defender.dropped for weapon in reply.weapons):
            table.explain(RULE, "With first_hit=both, the reply is rolled as declared, whatever the first blow did.")
        return reply
    if ending:
        table.tell(_ENDINGS[ending], who=defender)
        if cancel:
            table.ruling("The referee has decided that the first blow spoils the reply.")
        else:
            wording = "First to attack, first to hit: the first blow left {who} {left}, so there is no reply."
            if ending in ("dead", "held"):
                table.explain(RULE, wording, who=defender, left=_LEFT[ending])
            else:
                table.ruling(wording, who=defender, left=_LEFT[ending])
        return None
    kept = [weapon for weapon in reply.weapons if weapon.name not in defender.dropped]
    if len(kept) == len(reply.weapons):
        return reply
    changed = declare(table, state.options, defender, kept or [defender.punch])
    if kept:
        table.tell("The reply comes with the {weapon} alone.", weapon=changed.name)
        table.ruling("{who} replied with two weapons and was disarmed, so strikes with the second.", who=defender)
    else:
        table.tell("{who}'s reply becomes a punch.", who=defender)
        table.explain(RULE, "First to attack, first to hit: {who} was disarmed before replying.", who=defender)
    return changed


def _ending(defender: Fighter, was_prone: bool, was_dazed: bool) -> str:
    if defender.dead or defender.coma:
        return "dead" if defender.dead else "coma"
    if defender.unconscious or (defender.dazed and not was_dazed):
        return "out"
    return "held" if defender.held else "down" if defender.prone and not was_prone else ""


def answer(
    state: State, table: Table, defender: Fighter, reply: Attack, attacker: Fighter, first: Attack
) -> tuple[str, Hit | None]:
    """Roll the reply. It cannot be answered in kind, and nobody rolls with it."""
    natural = landing.roll_strike(table, defender, reply, attacker)
    if not natural:
        return "missed", None
    guard = off_hand(state, table, attacker, first, defender, reply)
    if guard == "none" and state.options.dodge_reply:
        guard = "none" if defence.barred(state, defender, reply, attacker, "auto_dodge") else "auto_dodge"
    if guard != "none" and defence.defend(state, table, defender, reply, attacker, guard, natural):
        return "parried" if guard == "parry" else "dodged", None
    return "hit", landing.landing(state, table, defender, reply, attacker, natural)
