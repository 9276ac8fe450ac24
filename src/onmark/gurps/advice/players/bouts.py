"""One veteran against one foe: what he has worked out about him, kept to hand from turn to turn."""

from functools import partial

from onmark.core.caching import Lookup, cached_property
from onmark.gurps.advice.players.matchups import Arm, Matchups, Pick, Rated
from onmark.gurps.advice.players.strategy import Strategy
from onmark.gurps.advice.players.worth import Plight, Stance, halves_left
from onmark.gurps.rules.character import alternative_abilities

Circumstances = tuple[Arm, int, Stance, Plight, int, bool]  # the rest of what `Matchups.picks` takes


class Bout:
    def __init__(self, strategy: Strategy, matchups: Matchups, name: str, foe_name: str) -> None:
        me, foe = strategy.first.named([name, foe_name])
        self.pair = pair = matchups.between(name, foe_name)
        powers = alternative_abilities.powers(me)
        self.has_steady_skill = not (me.effects or any(one.changes or one.aids for one in powers))
        self.weight_at = Lookup[int, float](lambda hp: pair.weight / halves_left(hp, foe.max_hp))
        self.blows = Lookup(partial(matchups.blows, pair.me, pair.foe))
        self.picks = Lookup[Circumstances, tuple[Pick, Pick, Pick]](lambda now: matchups.picks(pair.me, pair.foe, *now))
        self._rank = partial(matchups.ranked, pair.me, pair.foe)

    @cached_property
    def arms(self) -> list[Rated]:
        return self._rank()
