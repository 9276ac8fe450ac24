"""The odds of an attack line."""

from collections import defaultdict
from copy import copy

from msgspec.structs import replace

from onmark.core.enumeration import PathTable, TooManyPaths
from onmark.core.table import QUIET, Table
from onmark.core.text import listed
from onmark.dice.notation import D20
from onmark.game.forecast import Findings, sampled
from onmark.game.odds import Need, Odds, need
from onmark.palladium.commands.attacks import acting, blows_of, response_of, volley
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.rolls import at_least
from onmark.palladium.odds.exact import Chain, convolved
from onmark.palladium.odds.pool_states import Spread
from onmark.palladium.rules.attack import defence, landing
from onmark.palladium.rules.attack.declare import Attack, Details
from onmark.palladium.rules.attack.path import Response
from onmark.palladium.rules.turn import melee_round

_AIMS = {"disarm": "disarmed", "hold": "held", "knockdown": "prone", "flip": "prone", "tackle": "prone"}
_OF_REPLIES = ("reply_lands", "attacker_drops")  # shown last, and only for a simultaneous attack
_MOST_SAMPLES, _LEAST_SAMPLES, _SAMPLED_DICE = 4_000, 20, 1_500_000
_MOST_NEEDS, _MOST_EXACT = 12, 50  # attackers


def attack_odds(state: State, details: Details, forced: bool = False) -> Odds:
    """Whose turn it is does not matter to the odds, so a line out of turn gets them too."""
    table, response = PathTable(forced), response_of(details)
    named, together = acting(state, details)
    attackers, target = [copy(one) for one in named], state.fighters[details["target"]]
    blows = [blows_of(state, table, attacker, details) for attacker in attackers]
    for attacker, (blow, *_) in zip(attackers, blows, strict=True):
        melee_round.afford(state, table, attacker, blow.cost)
    try:
        odds = _exact(state, attackers, blows, details, response, forced)
    except TooManyPaths:
        odds = _sampled(state, attackers, blows, details, forced)
    first = blows[0][0]
    odds.defence = response.defence or defence.usual(state, attackers[0], first, target)
    odds.needs = [_need(one, blow) for one, own in zip(attackers, blows, strict=True) for blow in own][:_MOST_NEEDS]
    if first.rolled:
        odds.needs = _needs_after(state, first, target, odds.defence)
    if odds.defence != "simultaneous":
        odds.chances = {name: chance for name, chance in odds.chances.items() if name not in _OF_REPLIES}
    if not together and (why := melee_round.out_of_turn(state, named[0])):
        odds.remarks.append(f"Not now, though: {why}.")
    if idle := [name for name in details["attackers"] if state.fighters[name] not in named]:
        odds.remarks.append(f"Left out, with no attack to make now: {listed(idle)}.")
    return odds


def _need(attacker: Fighter, blow: Attack) -> Need:
    return need(attacker.name, "hit", lambda table: landing.strike_needs(table, blow), at_least, D20)


def _needs_after(state: State, blow: Attack, target: Fighter, answer: str) -> list[Need]:
    def needed(table: Table) -> int:
        return defence.needed(table, state.options, blow, target, answer, blow.rolled)

    if answer in ("none", "simultaneous") or blow.rolled < landing.strike_needs(QUIET, blow):
        return []
    return [need(target.name, answer.removeprefix("auto_"), needed, at_least, D20)]


def _fate(before: Fighter, after: Fighter, move: str) -> dict[str, bool]:
    found = {"drop": after.out and not before.out, "dead": after.dead and not before.dead}
    if move == "knockout":
        found["knocked_out"] = (after.unconscious, after.dazed) != (before.unconscious, before.dazed)
    elif aim := _AIMS.get(move):
        found[aim] = after.dropped != before.dropped if move == "disarm" else getattr(after, aim)
    return found


def _exact(
    state: State,
    attackers: list[Fighter],
    blows: list[list[Attack]],
    details: Details,
    response: Response,
    forced: bool,
) -> Odds:
    target = state.fighters[details["target"]]
    if len(attackers) > _MOST_EXACT:
        raise TooManyPaths
    chain = Chain(state, target, forced)
    for attacker, (blow, *_) in zip(attackers, blows, strict=True):
        chain.attack(attacker, blow, response)
        response = replace(response, strict=False)
    damage, chances = _gathered(chain, target, blows[0][0].move)
    for second in blows[0][1:]:
        other = state.fighters[details["also"]]
        aside = Chain(state, other, forced)
        aside.attack(attackers[0], second, Response())
        more, others = _gathered(aside, other, second.move)
        if len(more) * len(damage) > 10**6:
            raise TooManyPaths
        damage, chances["hit"] = convolved(damage, more), 1 - (1 - chances["hit"]) * (1 - others["hit"])
    odds = Odds(distributions={"damage": _tidy(damage), "damage_back": _tidy(chain.damage_back())})
    odds.chances = {name: min(1.0, chance) if chance > 1e-12 else 0.0 for name, chance in chances.items()}
    if len(attackers) == 1 and chain.outcomes:
        odds.distributions["reply"] = dict(sorted(chain.outcomes.items()))
    return odds


def _gathered(chain: Chain, target: Fighter, move: str) -> tuple[Spread, dict[str, float]]:
    chances = defaultdict(float, chain.chances())
    for after, chance in chain.endings():
        for name, happened in _fate(target, after, move).items():
            chances[name] += chance * happened
    return chain.damage(), {key: chances[key] for key in sorted(chances, key=lambda key: key in _OF_REPLIES)}


def _tidy(spread: Spread) -> Spread:
    return {points: chance for points, chance in sorted(spread.items()) if chance}


def _sampled(state: State, attackers: list[Fighter], blows: list[list[Attack]], details: Details, forced: bool) -> Odds:
    target = state.fighters[details["target"]]
    cast = [*attackers, target, *state.named([details["also"]] if "also" in details else [])]

    declared = {**details, "defend": "simultaneous"} if "reply" in details else details

    def play(table: Table) -> Findings:
        after, table.result = replace(state, fighters={one.name: copy(one) for one in cast}), {}
        strikers = after.named([one.name for one in attackers])
        volley(after, table, strikers, declared, lambda attacker, blow: None)
        found = {key: table.result[key] for key in ("damage", "damage_back", "hit")}
        found |= _fate(target, after.fighters[target.name], blows[0][0].move)
        landed = table.result.get("reply") == "hit"
        return found | {"reply_lands": landed, "attacker_drops": any(one.out for one in strikers)}

    dice = sum(150 + sum(one.dice.count for one in blow.damage) for own in blows for blow in own)
    return sampled(play, max(_LEAST_SAMPLES, min(_MOST_SAMPLES, _SAMPLED_DICE // dice)), forced)
