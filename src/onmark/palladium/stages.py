"""Every way that attacks on one target can go.

Each stage of an exchange is enumerated by itself, with the functions that play uses, and equal outcomes are merged
before the next. The d20s depend on little of the target's state, and the damage on nothing else, so both are shared.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from copy import copy
from operator import attrgetter
from typing import Any

from msgspec import Struct

from onmark.core.paths import TooManyPaths, paths
from onmark.core.table import QUIET, Table
from onmark.palladium import simultaneous, strike, wounds
from onmark.palladium.blow import Blow, part_at
from onmark.palladium.exchange import Response, meet
from onmark.palladium.fighter import Fighter, Melee
from onmark.palladium.strike import Landing
from onmark.palladium.weapon import Weapon

Pools = tuple[Any, ...]  # all that a wound changes, with `dead` and `coma` last
Spread = dict[int, float]
Replies = tuple[int, ...]  # each stands for one reply's spread of damage; they are convolved only at the end
_pools = attrgetter("armor", "mdc", "sdc", "hp", "parts", "dead", "coma")
_conditions = attrgetter(
    *("unconscious", "dazed", "prone", "dropped", "held", "holding", "entangled_by", "trapped"),
    *("attacks", "borrowed", "has_borrowed", "replies", "open"),
)
MOST_WORK = 3_000_000  # steps, a wound counting as several, since it is also kept
_MOST_PIPS = 2_000


def _stance(fighter: Fighter) -> Hashable:
    """All else that an exchange can change, and that the next could depend on."""
    # Each attacker comes once, so how many have been parried matters, but not which.
    return _conditions(fighter), len(fighter.parried), tuple(weapon.holstered for weapon in fighter.weapons)


def _with_pools(fighter: Fighter, pools: Pools) -> Fighter:
    twin = copy(fighter)
    twin.armor, twin.mdc, twin.sdc, twin.hp, twin.parts, twin.dead, twin.coma = pools
    return twin


class Met(Struct, eq=False):
    """One way for the strike and its answer to go."""

    attacker: Fighter
    target: Fighter
    hit: Landing | None
    reply: Blow | None
    before: tuple[bool, bool]
    chance: float


class Sequel(Struct):
    """One way for the rest of the exchange to go, once the first blow's damage is known."""

    stance: Hashable
    chance: float
    back: Replies
    outcomes: dict[str, float]
    drops_attacker: float = 0.0


class Weight(Struct):
    """The chance of one state of the target, and the shares of it in which nothing of each kind has happened yet."""

    chance: float = 0.0
    unhit: float = 0.0
    unanswered: float = 0.0
    unavenged: float = 0.0
    back: dict[Replies, float] = {}  # adds up to `chance`


class Chain:
    def __init__(self, state: Melee, target: Fighter, forced: bool) -> None:
        self._state, self._forced, self._work = state, forced, 0
        self._was_out = target.out
        self._stances = {_stance(target): target}
        self._harms: dict[Landing, dict[tuple[int, int], float]] = {}
        self._wounds: dict[tuple[Pools, Landing | None], dict[Pools, dict[Pools, float]]] = {}
        self._worlds = {(_pools(target), _stance(target)): Weight(1.0, 1.0, 1.0, 1.0, {(): 1.0})}
        self._spreads: dict[tuple[tuple[int, float], ...], int] = {}
        self.replies: dict[str, float] = defaultdict(float)  # summed over the attackers

    def endings(self) -> list[tuple[Fighter, Weight]]:
        return [(_with_pools(self._stances[stance], pools), one) for (pools, stance), one in self._worlds.items()]

    def damage_back(self) -> Spread:
        weights: dict[Replies, float] = defaultdict(float)
        for weight in self._worlds.values():
            for replies, chance in weight.back.items():
                weights[replies] += chance
        spreads, total = [dict(spread) for spread in self._spreads], defaultdict[int, float](float)
        for replies, chance in weights.items():
            sums = {0: chance}
            for reply in replies:
                self._spend(len(sums) * len(spreads[reply]) // 4)
                sums = convolved(sums, spreads[reply])
            for points, share in sums.items():
                total[points] += share
        return total

    def attack(self, attacker: Fighter, blow: Blow, response: Response) -> None:
        worlds: dict[tuple[Pools, Hashable], Weight] = defaultdict(Weight)
        mets: dict[Hashable, list[Met]] = {}
        sequels: dict[tuple[Met, Pools], list[Sequel]] = {}
        for (pools, stance), weight in self._worlds.items():
            target = _with_pools(self._stances[stance], pools)
            if target.out and not self._was_out:
                self._flow(worlds, weight, {pools: 1.0}, False, Sequel(stance, 1.0, (), {}))
                continue
            guard = wounds.armor_rating(self._state.options, target), target.armor > 0, wounds.is_mega(target)
            if (key := (stance, pools[-2:], guard)) not in mets:
                mets[key] = self._meet(attacker, blow, target, response)
            for met in mets[key]:
                if (pools, met.hit) not in self._wounds:
                    self._wounds[pools, met.hit] = self._wound(target, met.hit, 1.0)
                for fate, wounded in self._wounds[pools, met.hit].items():
                    if (met, fate) not in sequels:
                        left = _with_pools(met.target, next(iter(wounded)))
                        sequels[met, fate] = self._sequels(met, blow, left, response)
                    for sequel in sequels[met, fate]:
                        self._flow(worlds, weight, wounded, met.hit is not None, sequel)
        self._worlds = worlds

    def _spend(self, steps: int) -> None:
        self._work += steps
        if self._work > MOST_WORK:
            raise TooManyPaths

    def _meet(self, attacker: Fighter, blow: Blow, target: Fighter, response: Response) -> list[Met]:
        def play(table: Table) -> Met:
            one, other = copy(attacker), copy(target)
            hit, reply = meet(self._state, table, one, blow, other, response)
            return Met(one, other, hit, reply, (target.prone, target.dazed), 0.0)

        found: dict[Hashable, Met] = {}
        for met, chance in paths(play, forced=self._forced):
            self._spend(20)
            key = _stance(met.attacker), _stance(met.target), met.hit, met.reply is None
            found.setdefault(key, met).chance += chance
        return list(found.values())

    def _harm(self, hit: Landing) -> dict[tuple[int, int], float]:
        """Ordinary damage and mega-damage, by convolving the weapons' dice."""
        if hit not in self._harms:
            sums = {(0, 0): 1.0}
            for damage in hit.damage:
                pips = damage.dice.count * damage.dice.sides
                self._spend(MOST_WORK + 1 if pips > _MOST_PIPS else len(sums) * pips)
                before, sums = sums, defaultdict(float)
                for total, chance in damage.dice.chances().items():
                    points = strike.multiplied(hit, damage, total)
                    for (ordinary, mega), so_far in before.items():
                        sums[(ordinary, mega + points) if damage.mega else (ordinary + points, mega)] += so_far * chance
            harms = self._harms.setdefault(hit, defaultdict(float))
            for (ordinary, mega), chance in sums.items():
                harms[strike.softened(hit, ordinary), strike.softened(hit, mega)] += chance
        return self._harms[hit]

    def _wound(self, target: Fighter, hit: Landing | None, scale: float) -> dict[Pools, dict[Pools, float]]:
        """What may be left of the target, sorted by whether that is death, a coma or neither."""
        pools = _pools(target)
        if hit is None or not hit.damage:
            return {pools[-2:]: {pools: scale}}
        found: dict[Pools, dict[Pools, float]] = defaultdict(lambda: defaultdict(float))
        harms, rules, part, twin = self._harm(hit), self._state.options, part_at(target, hit.at), copy(target)
        self._spend(8 * len(harms))
        for (ordinary, mega), chance in harms.items():
            twin.armor, twin.mdc, twin.sdc, twin.hp, twin.parts, twin.dead, twin.coma = pools
            wounds.wound(QUIET, rules, twin, ordinary, mega, hit.layer, part)
            found[twin.dead, twin.coma][_pools(twin)] += chance * scale
        return found

    def _sequels(self, met: Met, blow: Blow, target: Fighter, response: Response) -> list[Sequel]:
        found: dict[Hashable, Sequel] = {}
        raised = met.reply.weapons if met.reply else ()
        for (attacker, after), chance in self._aftermaths(met.attacker, target, met.hit, raised):
            stance = _stance(after)
            if stance not in found:
                self._stances.setdefault(stance, after)
                found[stance] = sequel = Sequel(stance, 0.0, (), {})
                if met.reply is not None:
                    reply = simultaneous.judged(self._state, QUIET, met.before, after, met.reply, response.cancel_reply)
                    self._reply(sequel, after, reply, attacker, blow)
            found[stance].chance += chance * met.chance
        return list(found.values())

    def _aftermaths(
        self, attacker: Fighter, target: Fighter, hit: Landing | None, raised: Sequence[Weapon] = ()
    ) -> list[tuple[tuple[Fighter, Fighter], float]]:
        def play(table: Table) -> tuple[Fighter, Fighter]:
            one, other = copy(attacker), copy(target)
            if hit is not None and hit.effect:
                strike.aftermath(self._state, table, one, other, hit.effect, raised)
            return one, other

        return list(paths(play))

    def _reply(self, sequel: Sequel, defender: Fighter, reply: Blow | None, attacker: Fighter, first: Blow) -> None:
        if reply is None:
            sequel.outcomes = {"cancelled": 1.0}
            return
        answers: dict[tuple[str, Landing | None], float] = defaultdict(float)
        for answer, chance in paths(
            lambda table: simultaneous.answer(self._state, table, copy(defender), reply, copy(attacker), first)
        ):
            self._spend(20)
            answers[answer] += chance
        back: Spread = defaultdict(float)
        sequel.outcomes = defaultdict(float)
        whole = wounds.points_left(attacker)
        for (outcome, hit), chance in answers.items():
            sequel.outcomes[outcome] += chance
            for wounded in self._wound(attacker, hit, chance).values():
                for pools, share in wounded.items():
                    left = _with_pools(attacker, pools)
                    back[whole - wounds.points_left(left)] += share
                out = sum(odds for (_, one), odds in self._aftermaths(defender, left, hit) if one.out)
                sequel.drops_attacker += out * sum(wounded.values())
        sequel.back = (self._spreads.setdefault(tuple(back.items()), len(self._spreads)),)

    def _flow(
        self,
        worlds: dict[tuple[Pools, Hashable], Weight],
        weight: Weight,
        wounded: dict[Pools, float],
        hit: bool,
        sequel: Sequel,
    ) -> None:
        """Pass one state's weight on to the states that it leads to."""
        back = [(tuple(sorted(replies + sequel.back)), chance) for replies, chance in weight.back.items()]
        self._spend(len(wounded) * (1 + len(back)))
        whole, unanswered = sum(wounded.values()) * sequel.chance, 1 - sequel.outcomes.get("hit", 0.0)
        for outcome, chance in sequel.outcomes.items():
            self.replies[outcome] += weight.chance * whole * chance
        for pools, chance in wounded.items():
            share, new = chance * sequel.chance, worlds[pools, sequel.stance]
            new.chance += weight.chance * share
            new.unhit += 0.0 if hit else weight.unhit * share
            new.unanswered += weight.unanswered * share * unanswered
            new.unavenged += weight.unavenged * share * (1 - sequel.drops_attacker)
            for replies, so_far in back:
                new.back[replies] = new.back.get(replies, 0.0) + so_far * share


def convolved(one: Spread, other: Spread) -> Spread:
    found: Spread = {}
    for points, chance in other.items():
        for more, odds in one.items():
            found[points + more] = found.get(points + more, 0.0) + chance * odds
    return found
