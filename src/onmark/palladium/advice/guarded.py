"""For `plans`: what a plan comes to if the target picks the defence that spoils it most, and not his usual one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.language.command import Line
from onmark.palladium.advice.candidates import Candidate
from onmark.palladium.advice.options import Option, Scales
from onmark.palladium.commands.verbs import VERBS
from onmark.palladium.model.attack import Defence, Exchange
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.odds.casting import finished_odds
from onmark.palladium.rules import scores
from onmark.palladium.rules.attack import defence

Score = Callable[[Option], float]
_DEFENCES: tuple[Defence, ...] = ("auto_dodge", "parry", "dodge", "shoot_down")  # on a tie, the cheapest
_EXACT, _SAMPLED = 0.999, 0.95  # a score has fallen once it is below this share of what it was


class Guarded(NamedTuple):
    option: Option  # with its odds against that defence
    defence: Defence | None  # None if the usual one is the best


def fall(scales: Scales, options: list[Option], target: Fighter, score: Score) -> tuple[Guarded, Guarded] | None:
    """The first option against its best defence, and the option that is then best. None if the first does not fall."""
    first = best = _at_worst(scales, options[0], target, score)
    if first.defence is None:
        return None
    for option in options[1:]:
        to_beat = score(best.option) / best.option.turns / _EXACT
        if score(option) / option.turns > to_beat:  # a defence can only lower it, so most need no more odds
            other = _at_worst(scales, option, target, score)
            best = other if score(other.option) / option.turns > to_beat else best
    return first, best


def _at_worst(scales: Scales, option: Option, target: Fighter, score: Score) -> Guarded:
    worst = Guarded(option, None)
    for one in _against_others(scales, option, target):
        is_sampled = one.option.odds.samples or worst.option.odds.samples
        if score(one.option) < score(worst.option) * (_SAMPLED if is_sampled else _EXACT):
            worst = one
    return worst


def _against_others(scales: Scales, option: Option, target: Fighter) -> Iterator[Guarded]:
    state, keys = scales.state, option.keys | option.supposing
    if option.verb == "attack":
        exchanges = scales.declared(keys, option.forced)
        for way in (way for way in _DEFENCES if any(_may_be_better(state, one, way) for one in exchanges)):
            for one in scales.weigh([Candidate(option.label, keys | {"defend": way})], option.forced):
                yield Guarded(replace(option, odds=one.odds), way)
    elif option.odds.defence == "auto_dodge":  # a spell can only be dodged, so there is no other choice to make
        with suppress(Refused):
            odds = finished_odds(state, Line(VERBS["cast"], keys | {"defend": "dodge"}), target)
            yield Guarded(replace(option, odds=odds), "dodge")


def _may_be_better(state: State, exchange: Exchange, way: Defence) -> bool:
    """Against one weapon, only a better bonus helps, which spares most odds."""
    attack, usual = exchange.attack, defence.usual(state, exchange)
    if way == usual or defence.barred(state, exchange, way):
        return False
    if usual == "none" or attack.missile or len(attack.weapons) > 1:
        return True
    new, old = (scores.total(defence.modifiers(state.options, attack, exchange.target, one)) for one in (way, usual))
    return new > old
