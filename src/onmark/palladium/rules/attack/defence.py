"""The defences: which are open, what each costs, and the roll."""

from onmark.core.table import QUIET, Table
from onmark.dice.notation import D20
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.rolls import at_least
from onmark.palladium.model.state import Options
from onmark.palladium.rules.attack.declare import Attack, helpless
from onmark.palladium.rules.injury.wounds import disarm, proof_against
from onmark.palladium.rules.turn.spending import may_borrow, spend_next

DEFENCES = ("parry", "dodge", "auto_dodge", "simultaneous", "entangle", "disarm", "none")
MOST_PARRIED = 3
_TOLD = {
    "parry": ("{who} parries {foe}'s {blow}.", "{who} fails to parry."),
    "dodge": ("{who} dodges {foe}'s {blow}.", "{who} fails to dodge."),
    "auto_dodge": ("{who} dodges {foe}'s {blow}.", "{who} fails to dodge."),
    "entangle": ("{who} entangles {foe}'s {blow}.", "{who} fails to entangle."),
    "disarm": ("{who} beats aside {foe}'s {blow}.", "{who} fails to disarm."),
}


def is_free(defender: Fighter, defence: str) -> bool:
    return defence in ("auto_dodge", "none") or (defence == "parry" and not (defender.untrained or defender.open))


def barred(state: State, attacker: Fighter, blow: Attack, defender: Fighter, defence: str) -> str:
    """Why this answer is not open to the defender, if it is not."""
    who = defender.name
    if defence == "none":
        return ""
    if why := helpless(defender):
        return why
    if blow.unseen:
        return f"{who} cannot answer an attack from behind or by surprise"
    if why := _unsuited(attacker, blow, defender, defence):
        return why
    if defence == "simultaneous" and 0 < state.options.replies <= defender.replies:
        return f"{who} has made all the simultaneous attacks that this table allows in a round"
    if defender.attacks or is_free(defender, defence):
        return ""
    if defence == "dodge":
        return "" if may_borrow(state, defender) else f"{who} has no attack left to dodge with, and can borrow no more"
    what = "a simultaneous attack" if defence == "simultaneous" else f"this {defence}"
    return f"{what} needs an attack in hand, and {who} has none until the next round"


def _unsuited(attacker: Fighter, blow: Attack, defender: Fighter, defence: str) -> str:
    if defence == "simultaneous":
        return ""
    if defence in ("dodge", "auto_dodge"):
        if blow.gun and defender.blind:
            return f"{defender.name} is blind, and gunfire can be dodged only by someone who sees the shooter"
        if defender.entangled_by:
            return f"{defender.name} is entangled, and cannot dodge until an escape succeeds"
        return f"{defender.name} has no automatic dodge" if defence != "dodge" and defender.auto_dodge is None else ""
    if blow.gun or blow.move == "tackle":
        return f"{'gunfire' if blow.gun else 'a tackle'} can be dodged, but not met with {defence}"
    if defence == "parry":
        if len(defender.parried) >= MOST_PARRIED and attacker.name not in defender.parried:
            return f"{defender.name} is already parrying {MOST_PARRIED} attackers in this pass"
    elif not blow.melee:
        return f"a ranged attack cannot be met with {defence}"
    elif defence == "disarm" and blow.weapons[0].natural:
        return f"a {blow.name} cannot be disarmed"
    return ""


def usual(state: State, attacker: Fighter, blow: Attack, defender: Fighter) -> str:
    """The best defence that is free; failing that, the best that costs an attack, if the blow could matter."""
    parries = not barred(state, attacker, blow, defender, "parry")
    free = parries and is_free(defender, "parry")
    if defender.auto_dodge is not None and not barred(state, attacker, blow, defender, "auto_dodge"):
        return _likelier(state.options, blow, defender, "auto_dodge") if free else "auto_dodge"
    if free:
        return "parry"
    if blow.move == "strike" and proof_against(state.options, defender, blow.damage):
        return "none"
    if barred(state, attacker, blow, defender, "dodge"):
        return "parry" if parries else "none"
    return _likelier(state.options, blow, defender, "dodge") if parries else "dodge"


def _likelier(rules: Options, blow: Attack, defender: Fighter, dodge: str) -> str:
    return min("parry", dodge, key=lambda defence: _against(QUIET, rules, blow, defender, defence, 0))


def needed(table: Table, rules: Options, blow: Attack, defender: Fighter, defence: str, natural: int) -> int:
    """The natural roll that stops a strike of this natural roll. "roll" stands for rolling with the impact."""
    if natural == 20:
        return table.score("against a natural 20, only", 20)
    if defence == "disarm":
        return table.score("a defensive disarm takes a natural", 19)
    least = _against(table, rules, blow, defender, defence, natural + blow.bonus)
    if least > 20:
        least += table.mod("a natural 20 always works", 20 - least)
    return least


def _against(table: Table, rules: Options, blow: Attack, defender: Fighter, defence: str, total: int) -> int:
    least = table.score("strike", total)
    label, bonus = _bonus(rules, blow, defender, defence)
    if bonus < 0 or not (defender.dazed or defender.blind):
        least += table.mod(label, -bonus)
    if defender.blind:
        least += table.mod("blind", 10)
    if blow.gun and defence != "roll":
        least += table.mod("gunfire", _gunfire(rules, blow.feet))
    if rules.ties == "higher" and defence in ("entangle", "roll"):
        least += table.mod("to beat it", 1)
    return least


def _bonus(rules: Options, blow: Attack, defender: Fighter, defence: str) -> tuple[str, int]:
    if defence == "parry":
        if in_hand := defender.in_hand():
            return "parry bonus", defender.parry + max([weapon.parry for weapon in in_hand])
        bare = not blow.weapons[0].natural and defender.arms()
        return "parry bonus", min(0, defender.parry) if bare else defender.parry
    if defence in ("entangle", "roll"):
        return f"{defence} bonus", getattr(defender, defence)
    if blow.gun and rules.dodge_guns != "range":
        return "dodge bonus", 0
    if defence == "auto_dodge":
        return "automatic dodge bonus", defender.auto_dodge or 0
    return "dodge bonus", defender.gun_dodge if blow.gun and defender.gun_dodge is not None else defender.dodge


def _gunfire(rules: Options, feet: int | None) -> int:
    if rules.dodge_guns == "flat":
        return 4
    if rules.dodge_guns == "steep":
        return 10 if feet is not None and feet <= 50 else 8
    return 0 if feet is None or feet > 50 else 10 if feet <= 10 else 5


def price(state: State, defender: Fighter, defence: str) -> str:
    if is_free(defender, defence) or not state.round:
        return "free"
    return "costs the next attack" if defender.attacks else "borrows an attack from the next round"


def defend(
    state: State, table: Table, attacker: Fighter, blow: Attack, defender: Fighter, defence: str, natural: int
) -> int:
    """Pay for a defence and roll it. Gives how many of the blow's weapons it stops."""
    if table.explaining:
        _explain(state, table, blow, defender, defence)
    if not is_free(defender, defence):
        spend_next(state, defender, defence)
    if defence == "parry" and state.round and attacker.name not in defender.parried:
        defender.parried += (attacker.name,)
    least = needed(table, state.options, blow, defender, defence, natural)
    if defence == "entangle":
        worked, roll = table.check(defender, defence, least, _with_roll, attacker, D20)
        if worked:
            attacker.entangled_by, attacker.trapped = defender.name, blow.weapons[0].name
            attacker.entangle_total = roll + defender.entangle
    else:
        worked = table.check(defender, defence.removeprefix("auto_"), least, at_least, attacker, D20)
    one_only = len(blow.weapons) > 1 and "dodge" not in defence and not (defence == "parry" and defender.paired)
    if table.explaining:
        name = blow.weapons[0].name if one_only else blow.name
        table.tell(_TOLD[defence][not worked], who=defender, foe=attacker, blow=name)
        if worked and one_only:
            table.ruling("That stops only one weapon of the two: the first that was named.")
    if worked and defence == "disarm":
        disarm(table, attacker, blow.weapons)
    return (1 if one_only else len(blow.weapons)) if worked else 0


def _with_roll(roll: int, least: int) -> tuple[bool, int]:
    return (True, roll) if roll >= least else (False, 0)


def _explain(state: State, table: Table, blow: Attack, defender: Fighter, defence: str) -> None:
    if state.round and not is_free(defender, defence):
        table.explain(
            "defences", "{who}'s {what} {price}.", who=defender, what=defence, price=price(state, defender, defence)
        )
    if defence == "parry" and defender.open:
        table.explain("Paired Weapons", "{who} struck with both weapons, so has no automatic parry.", who=defender)
    if defence == "parry" and defender.arms() and not (defender.in_hand() or blow.weapons[0].natural):
        table.explain("defences", "{who} has bare hands against a weapon, so no parry bonus.", who=defender)
    if defence == "dodge" and blow.gun and state.options.dodge_guns == "range":
        if defender.gun_dodge is None and defender.dodge:
            table.ruling("{who} lists no bonus to dodge gunfire (gun_dodge=), so the dodge bonus serves.", who=defender)
        if blow.feet is None:
            table.explain("guns", "No range= was given, so the shooter is taken to be over 50 feet away.")
