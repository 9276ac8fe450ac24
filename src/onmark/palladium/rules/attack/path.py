"""An attack and its answer, in the order of play."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from onmark.core.table import QUIET, Table
from onmark.language.tokens import quote
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.rules.attack import defence, landing, simultaneous
from onmark.palladium.rules.attack.declare import HARMLESS, Attack
from onmark.palladium.rules.attack.landing import Hit

# Given the attacker, the blow, the defender and the natural roll: the defence, and the weapons for a reply.
Decide = Callable[[State, Fighter, Attack, Fighter, int], tuple[str, Sequence[str] | None]]


class Response(Struct, kw_only=True):
    """What is known of the defender's answer before the strike is rolled."""

    defence: str = ""
    reply: Sequence[str] | None = None
    roll_with: bool = False
    cancel_reply: bool = False
    strict: bool = True  # otherwise an answer that is no longer open gives way to the usual one
    decide: Decide | None = None


def meet(
    state: State, table: Table, attacker: Fighter, blow: Attack, target: Fighter, response: Response
) -> tuple[Hit | None, Attack | None]:
    """The strike and the answer to it, up to the damage: how the blow lands, and the reply that has been declared."""
    chosen, typed, reply = _declared(state, table, attacker, blow, target, response), response.reply, None
    if chosen == "simultaneous":
        reply = simultaneous.reply_with(state, table, target, typed)
        simultaneous.commit(state, table, target, reply)
    natural = landing.roll_strike(table, attacker, blow, target)
    if not natural:
        return None, reply
    if not chosen:
        if response.decide is not None:
            chosen, typed = response.decide(state, attacker, blow, target, natural)
        else:
            chosen = _ask(state, table, attacker, blow, target, natural, typed)
        if chosen == "simultaneous":
            reply = simultaneous.reply_with(state, table, target, typed)
            simultaneous.commit(state, table, target, reply)
    if reply is not None:
        chosen = simultaneous.off_hand(state, table, target, reply, attacker, blow)
        if blow.move in ("disarm", "hold") and chosen == "none":
            table.ruling("A {move} that is answered by a simultaneous attack needs only to hit.", move=blow.move)
    stopped = 0 if chosen == "none" else defence.defend(state, table, attacker, blow, target, chosen, natural)
    if stopped == len(blow.weapons):
        return None, reply
    rolls = (response.roll_with or state.options.ask_roll) and _rolls(
        state, table, attacker, blow, target, response, reply
    )
    return landing.landing(state, table, attacker, blow, target, natural, stopped, rolls), reply


def _declared(state: State, table: Table, attacker: Fighter, blow: Attack, target: Fighter, response: Response) -> str:
    chosen = response.defence
    if chosen and (why := defence.barred(state, attacker, blow, target, chosen)):
        if not response.strict:
            return ""
        table.forbid(why)
    if response.roll_with and response.strict:
        if chosen == "simultaneous":
            table.forbid("nobody rolls with the impact in a simultaneous attack")
        elif why := landing.no_roll(blow, target):
            table.forbid(why)
    return chosen


def _ask(
    state: State,
    table: Table,
    attacker: Fighter,
    blow: Attack,
    target: Fighter,
    natural: int,
    reply: Sequence[str] | None,
) -> str:
    """Show the strike, and each answer with its cost."""
    usual = defence.usual(state, attacker, blow, target)
    if not table.explaining:
        return usual
    choices = {}
    for name in defence.DEFENCES:
        if defence.barred(state, attacker, blow, target, name):
            continue
        price = defence.price(state, target, name)
        if name == "simultaneous":
            choices[name] = f"strike back with {_reply_names(target, reply)}; {price}"
        elif name == "none":
            choices[name] = ""
        else:
            choices[name] = (
                f"needs {max(1, defence.needed(QUIET, state.options, blow, target, name, natural))}; {price}"
            )
    total = "a natural 20" if natural == 20 else f"{natural + blow.bonus}"
    prompt = f"{attacker.name} attacks {target.name} with {blow.means}: {total} to strike."
    return table.choose(
        target, "defend", choices, "simultaneous" if reply and "simultaneous" in choices else usual, prompt, attacker
    )


def _reply_names(target: Fighter, reply: Sequence[str] | None) -> str:
    if reply:
        return " and ".join(target.weapon(name).name for name in reply)
    first, *others = [weapon.name for weapon in target.ready() if weapon.cost == 1] or ["punch"]
    return first + (f", or add reply={quote(others[0])}" if others else "")


def _rolls(
    state: State,
    table: Table,
    attacker: Fighter,
    blow: Attack,
    target: Fighter,
    response: Response,
    reply: Attack | None,
) -> bool:
    """Whether the target rolls with the impact. A forced line has already been let through."""
    if blow.move in HARMLESS:
        return False
    if response.roll_with and table.forced:
        return True
    if reply is not None or landing.no_roll(blow, target):
        return False
    choices = {"roll": f"halves the damage; {defence.price(state, target, 'roll')}", "take": ""}
    prompt = f"{attacker.name} hits {target.name} with {blow.means}."
    return response.roll_with or table.choose(target, "impact", choices, "take", prompt, attacker) == "roll"


def exchange(state: State, table: Table, attacker: Fighter, blow: Attack, target: Fighter, response: Response) -> None:
    """The first attack resolves completely; then the reply is judged in the new conditions."""
    before = target.prone, target.dazed
    hit, reply = meet(state, table, attacker, blow, target, response)
    if hit is not None:
        table.result["hit"] = True
        table.tally("damage", landing.land(state, table, attacker, blow, target, hit, reply.weapons if reply else ()))
    if reply is None:
        return
    reply = simultaneous.judged(state, table, before, target, reply, response.cancel_reply)
    outcome, hit = simultaneous.answer(state, table, target, reply, attacker, blow) if reply else ("cancelled", None)
    if table.result.get("reply") != "hit":  # against a group, any reply that lands is the one to report
        table.result["reply"] = outcome
    if reply is not None and hit is not None:
        table.tally("damage_back", landing.land(state, table, target, reply, attacker, hit))
