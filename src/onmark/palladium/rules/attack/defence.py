"""The defences: which are open, what each costs, and the roll."""

from typing import Literal, NamedTuple

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import D20
from onmark.palladium.model.attack import Attack, Defence, Exchange, Outcome
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.rolls import at_least
from onmark.palladium.model.state import Options, State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import gear, payload, scores
from onmark.palladium.rules.conditions import helpless
from onmark.palladium.rules.injury import armor, locations
from onmark.palladium.rules.magic.breaking import break_casting
from onmark.palladium.rules.on_map import situation
from onmark.palladium.rules.turn.spending import may_borrow, spend_next

Opposed = Defence | Literal["roll"]  # all that is rolled against a strike; "roll" is rolling with the impact
MOST_PARRIED = 3
MOST_DODGED = 3  # missiles
_DISARMS_ON = 19
_POINT_BLANK, _CLOSE = 10, 50  # feet


class _Result(NamedTuple):
    outcome: Outcome
    success: str
    failure: str


_DODGE = _Result("dodged", "{who} dodges {foe}'s {blow}.", "{who} fails to dodge.")
_RESULTS: dict[Defence, _Result] = {
    "parry": _Result("parried", "{who} parries {foe}'s {blow}.", "{who} fails to parry."),
    "dodge": _DODGE,
    "auto_dodge": _DODGE,
    "entangle": _Result("stopped", "{who} entangles {foe}'s {blow}.", "{who} fails to entangle."),
    "disarm": _Result("stopped", "{who} beats aside {foe}'s {blow}.", "{who} fails to disarm."),
}


def is_free(defender: Fighter, defence: Opposed) -> bool:
    if defence == "parry":
        return not (defender.untrained or defender.struck_with_both)
    return defence in ("auto_dodge", "none")


def price(state: State, defender: Fighter, defence: Opposed) -> str:
    breaks = ", and breaks the casting" if defender.casting and defence != "none" else ""
    if is_free(defender, defence) or not state.round:
        return "free" + breaks
    return ("costs the next attack" if defender.attacks else "borrows an attack from the next round") + breaks


def barred(state: State, exchange: Exchange, defence: Defence) -> str:
    """Why this answer is not open to the defender, if it is not."""
    defender, who = exchange.target, exchange.target.name
    if defence == "none":
        return ""
    if why := helpless(defender):
        return why
    if defender.bystander:
        return f"{who} is a bystander, and makes no defence"
    if exchange.attack.situation.unseen or exchange.attack.situation.behind:
        return f"{who} cannot answer an attack from behind or by surprise"
    if exchange.attack.situation.horrified:
        return f"{who} failed against the Horror Factor, so has no defence against this first attack"
    if why := _unsuited(exchange, defence):
        return why
    if defence == "simultaneous" and 0 < state.options.replies <= defender.replies:
        return f"{who} has made all the simultaneous attacks that this table allows in a round"
    if defender.attacks or is_free(defender, defence):
        return ""
    if defence == "dodge":
        return "" if may_borrow(state, defender) else f"{who} has no attack left to dodge with, and can borrow no more"
    what = "a simultaneous attack" if defence == "simultaneous" else f"this {defence}"
    return f"{what} needs an attack in hand, and {who} has none until the next round"


def _cannot_dodge(attack: Attack, defender: Fighter, defence: Defence) -> str:
    if attack.missile and attack.blows > MOST_DODGED:
        return f"a volley of {MOST_DODGED + 1} or more cannot be dodged; it can be shot down, with shoot_down"
    if attack.gun and defender.has("blind"):
        return f"{defender.name} is blind, and gunfire can be dodged only by someone who sees the shooter"
    if defender.entangled_by:
        return f"{defender.name} is entangled, and cannot dodge until an escape succeeds"
    if defence == "auto_dodge" and not scores.has_auto_dodge(defender):
        return f"{defender.name} has no automatic dodge"
    return ""


def _unsuited(exchange: Exchange, defence: Defence) -> str:
    attack, defender = exchange.attack, exchange.target
    if defence == "simultaneous":
        if attack.situation.sight is None or reply_weapons(defender, attack):
            return ""
        return f"{defender.name} has nothing ready that reaches so far"
    if defence == "shoot_down":
        if not attack.missile:
            return "only missiles can be shot down"
        return "" if payload.firearms(defender) else f"{defender.name} has no loaded gun or launcher in hand"
    if defence in ("dodge", "auto_dodge"):
        return _cannot_dodge(attack, defender, defence)
    if attack.gun or attack.move == "tackle":
        return f"{'gunfire' if attack.gun else 'a tackle'} can be dodged, but not met with {defence}"
    if defence == "parry":
        if attack.missile and not locations.intact(defender, "arm"):
            return f"missiles are parried with armoured arms, and {defender.name} has none among the locations"
        if len(defender.parried) >= MOST_PARRIED and exchange.attacker.name not in defender.parried:
            return f"{defender.name} is already parrying {MOST_PARRIED} attackers in this pass"
    elif not attack.melee:
        return f"a ranged attack cannot be met with {defence}"
    elif defence == "entangle" and exchange.attacker.entangled_by:
        return f"{exchange.attacker.name} is entangled already, and can be so by only one foe at a time"
    elif defence == "disarm" and attack.weapons[0].fixed:
        return f"a {attack.name} cannot be disarmed"
    return ""


def reply_weapons(defender: Fighter, first: Attack | None = None) -> list[Weapon]:
    """Those that a reply to this attack can be made with, the default first."""
    back = situation.for_a_reply(first.situation, first.melee) if first else None
    quick = [one for one in defender.ready() if one.cost == 1 and payload.has(defender, one)] or [defender.punch]
    return [weapon for weapon in quick if situation.reaches(weapon, back)]


def usual(state: State, exchange: Exchange) -> Defence:
    """The best defence that is free; failing that, the best that costs an attack, if the attack could matter."""
    attack, defender = exchange.attack, exchange.target
    parry: list[Defence] = [] if attack.missile else ["parry"]  # nobody gives up his arms unasked
    free: list[Defence] = [*parry, "auto_dodge"] if is_free(defender, "parry") else ["auto_dodge"]
    if best := likeliest(state, exchange, free):
        return best
    if attack.move == "strike" and armor.proof_against(state.options, defender, attack.damage):
        return "none"
    return likeliest(state, exchange, [*parry, "dodge"]) or "none"


def likeliest(state: State, exchange: Exchange, defences: list[Defence]) -> Defence | None:
    """Of those that are open, the one with the best modifiers; on a tie, the first."""
    allowed = [one for one in defences if not barred(state, exchange, one)]
    if len(allowed) > 1:
        return max(
            allowed, key=lambda one: scores.total(modifiers(state.options, exchange.attack, exchange.target, one))
        )
    return allowed[0] if allowed else None


def modifiers(options: Options, attack: Attack, defender: Fighter, defence: Opposed) -> tuple[Modifier, ...]:
    found = scores.in_combat(defender, _bonuses(options, attack, defender, defence))
    if attack.gun and defence != "roll":
        found.append(Modifier("gunfire", gunfire(options, attack.situation.feet)))
    if defence in ("entangle", "roll"):
        found += tie_break(options)
    return tuple(found)


def tie_break(options: Options) -> list[Modifier]:
    """At some tables, an entangle or a roll with impact must beat its number."""
    return [Modifier("to beat it", -1)] if options.ties == "higher" else []


def _bonuses(options: Options, attack: Attack, defender: Fighter, defence: Opposed) -> list[Modifier]:
    if defence == "parry":
        weapon_bonus = max([weapon.parry for weapon in defender.in_hand()], default=0)
        bonuses = scores.bonuses(defender, "parry", weapon_bonus)
        return scores.penalties(bonuses) if _bare_handed(attack, defender) else bonuses
    if defence in ("entangle", "roll"):
        return scores.bonuses(defender, defence)
    if defence == "auto_dodge":
        own, *changes = scores.bonuses(defender, "auto_dodge")
    elif not attack.gun:
        own, *changes = scores.bonuses(defender, "dodge")
    elif defender.gun_dodge is None:
        own, *changes = *scores.bonuses(defender, "dodge"), *scores.changes(defender, "gun_dodge")
    else:
        own, *changes = scores.bonuses(defender, "gun_dodge")
    if attack.gun and options.dodge_guns != "range":
        return scores.penalties(changes)  # these tables dodge gunfire on a bare d20
    return [own, *changes]


def _bare_handed(attack: Attack, defender: Fighter) -> bool:
    """Whether someone who fights with weapons is meeting one with none in hand."""
    return not defender.in_hand() and bool(defender.arms()) and not (attack.weapons[0].natural or attack.missile)


def gunfire(options: Options, feet: int | None) -> int:
    if options.dodge_guns == "flat":
        return -4
    if feet is None or feet > _CLOSE:
        return -8 if options.dodge_guns == "steep" else 0
    return -10 if options.dodge_guns == "steep" or feet <= _POINT_BLANK else -5


def needed(table: Table, options: Options, exchange: Exchange, defence: Opposed, natural: int) -> int:
    """The natural roll that stops a strike of this natural roll."""
    attack, response = exchange.attack, exchange.response
    known = response.modifiers if response.defence == defence else None
    found = modifiers(options, attack, exchange.target, defence) if known is None else known
    return needed_with(table, attack, defence, found, natural)


def needed_with(table: Table, attack: Attack, defence: Opposed, found: tuple[Modifier, ...], natural: int) -> int:
    if natural == 20:
        return table.score("against a natural 20, only", 20)
    if defence == "disarm":
        return table.score("a defensive disarm takes a natural", _DISARMS_ON)
    least = scores.needed(table, "strike", natural + attack.bonus, found)
    if least > 20:
        least += table.mod("a natural 20 always works", 20 - least)
    return least


def die_for(defence: Defence) -> str:
    return "dodge" if defence == "auto_dodge" else defence


def defend(state: State, table: Table, exchange: Exchange, defence: Defence, natural: int) -> int:
    """Pay for a defence and roll it. Gives how many of the attack's weapons or missiles it stops."""
    attacker, attack, defender = exchange.attacker, exchange.attack, exchange.target
    if defence == "none":
        return 0
    if table.explaining:
        _explain(state, table, attack, defender, defence)
    if not is_free(defender, defence):
        spend_next(state, defender, defence)
    if defender.casting:
        break_casting(table, defender, "defending")
    if defence == "parry" and state.round and attacker.name not in defender.parried:
        defender.parried += (attacker.name,)
    least = needed(table, state.options, exchange, defence, natural)
    if defence == "entangle":
        worked = _entangle(table, exchange, least)
    else:
        worked = table.check(defender, die_for(defence), least, at_least, attacker, D20)
    result = _RESULTS[defence]
    if not worked:
        if table.explaining:
            table.tell(result.failure, who=defender, foe=attacker)
        return 0
    if attack.missile and defence == "parry" and locations.intact(defender, "arm"):
        exchange.on_the_arms = True
        table.tell("{who} takes {foe}'s {blow} on the arms.", who=defender, foe=attacker, blow=attack.name)
        return 0
    exchange.outcome, stopped = result.outcome, blows_stopped(attack, defender, defence)
    if table.explaining:
        only_one = stopped < len(attack.weapons)
        table.tell(result.success, who=defender, foe=attacker, blow=attack.weapons[0].name if only_one else attack.name)
        if only_one:
            table.ruling("That stops only one weapon of the two: the first that was named.")
    if defence == "disarm":
        gear.disarm(table, attacker, attack.weapons)
    return stopped


def blows_stopped(attack: Attack, defender: Fighter, defence: Defence) -> int:
    stops_both = defence in ("dodge", "auto_dodge") or (defence == "parry" and defender.paired)
    return 1 if len(attack.weapons) > 1 and not stops_both else attack.blows


class _Grip(NamedTuple):
    worked: bool
    natural: int  # which an escape must reach; 0 for every failure, so that odds merge them


def _judge_grip(natural: int, least: int) -> _Grip:
    return _Grip(True, natural) if natural >= least else _Grip(False, 0)


def _entangle(table: Table, exchange: Exchange, least: int) -> bool:
    attacker, defender = exchange.attacker, exchange.target
    grip = table.check(defender, "entangle", least, _judge_grip, attacker, D20)
    if grip.worked:
        attacker.entangled_by, attacker.trapped = defender.name, exchange.attack.weapons[0].name
        attacker.entangle_total = grip.natural + scores.value(defender, "entangle")
    return grip.worked


def _explain(state: State, table: Table, attack: Attack, defender: Fighter, defence: Defence) -> None:
    if state.round and not is_free(defender, defence):
        cost = price(state, defender, defence)
        table.explain("defences", "{who}'s {what} {price}.", who=defender, what=defence, price=cost)
    if defence == "parry" and defender.struck_with_both:
        table.explain("Paired Weapons", "{who} struck with both weapons, so has no automatic parry.", who=defender)
    if defence == "parry" and _bare_handed(attack, defender):
        table.explain("defences", "{who} has bare hands against a weapon, so no parry bonus.", who=defender)
    if defence == "dodge" and attack.gun and state.options.dodge_guns == "range":
        if defender.gun_dodge is None and scores.value(defender, "dodge"):
            table.ruling("{who} lists no bonus to dodge gunfire, so the dodge bonus serves.", who=defender)
        if attack.situation.feet is None:
            table.explain("guns", "No range was given, so the shooter is taken to be over 50 feet away.")
