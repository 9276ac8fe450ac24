"""Every way that attacks on one target can go.

Each stage of an exchange is enumerated by itself, with the functions that play uses, and equal outcomes are merged
before the next. The d20s depend on little of the target's pools, so one list of them serves a whole spread of wounds.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from math import prod
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from onmark.core.enumeration import paths
from onmark.core.table import QUIET, Table
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.odds.pool_states import Injuries, Spread, Work
from onmark.palladium.rules.attack import landing, simultaneous
from onmark.palladium.rules.attack.declare import Attack
from onmark.palladium.rules.attack.landing import Hit
from onmark.palladium.rules.attack.path import Response, meet

_conditions = attrgetter(
    *("unconscious", "dazed", "prone", "dropped", "held", "holding", "entangled_by", "trapped"),
    *("attacks", "borrowed", "has_borrowed", "replies", "open"),
)


def _stance(fighter: Fighter) -> Hashable:
    """All that an exchange can change besides the pools, and that the next could depend on."""
    # Each attacker comes once, so how many have been parried matters, but not which.
    return _conditions(fighter), len(fighter.parried), tuple(weapon.holstered for weapon in fighter.weapons)


class Met(Struct, eq=False):
    """One way for the strike and its answer to go."""

    attacker: Fighter
    target: Fighter
    hit: Hit | None
    reply: Attack | None
    before: tuple[bool, bool]
    chance: float


class Sequel(Struct):
    """One way for the rest of the exchange to go, once the first blow's damage is known."""

    stance: Hashable
    chance: float = 0.0
    replies: tuple[int, ...] = ()  # one at most, by its number
    outcomes: dict[str, float] = {}


class Reply(NamedTuple):
    """What one reply may do. It cannot change the target, so replies are combined only at the end."""

    damage: tuple[tuple[int, float], ...]
    lands: float
    drops: float


class World(NamedTuple):
    """All that has happened so far, except to the target's pools."""

    stance: Hashable
    struck: bool
    replies: tuple[int, ...]


class Chain:
    def __init__(self, state: State, target: Fighter, forced: bool) -> None:
        self._state, self._forced, self._work = state, forced, Work()
        self._was_out = target.out
        self._injuries = Injuries(state.options, target, self._work)
        self._stances = {_stance(target): target}
        self._worlds: dict[World, Spread] = {World(_stance(target), False, ()): {0: 1.0}}
        self._replies: dict[Reply, int] = {}
        self.outcomes: dict[str, float] = defaultdict(float)  # of the replies, summed over the attackers

    def attack(self, attacker: Fighter, blow: Attack, response: Response) -> None:
        injuries, own = self._injuries, Injuries(self._state.options, attacker, self._work)
        worlds: dict[World, Spread] = defaultdict(lambda: defaultdict(float))
        mets: dict[Hashable, list[Met]] = {}
        sequels: dict[tuple[Met, Hashable], list[Sequel]] = {}
        for world, guard, target, spread in self._cases():
            if target.out and not self._was_out:
                self._add(worlds[world], spread, 1.0)
                continue
            if (world.stance, guard) not in mets:
                mets[world.stance, guard] = self._meet(attacker, blow, target, response)
            for met in mets[world.stance, guard]:
                for fate, wounded in injuries.by_guard(injuries.after(spread, met.hit)).items():
                    if (met, fate) not in sequels:
                        left = injuries.on(met.target, next(iter(wounded)))
                        sequels[met, fate] = self._sequels(met, blow, left, response, own)
                    for sequel in sequels[met, fate]:
                        replies = tuple(sorted(world.replies + sequel.replies))
                        reached = World(sequel.stance, world.struck or met.hit is not None, replies)
                        self._add(worlds[reached], wounded, sequel.chance)
                        for outcome, chance in sequel.outcomes.items():
                            self.outcomes[outcome] += sum(wounded.values()) * sequel.chance * chance
        self._worlds = worlds

    def endings(self) -> list[tuple[Fighter, float]]:
        """The target in each condition that is possible, with its chance."""
        return [(target, sum(spread.values())) for _, _, target, spread in self._cases()]

    def damage(self) -> Spread:
        found: Spread = defaultdict(float)
        for spread in self._worlds.values():
            for state, chance in spread.items():
                found[self._injuries.lost[state]] += chance
        return found

    def damage_back(self) -> Spread:
        found: Spread = defaultdict(float)
        for replies, chance in self._answers():
            sums = {0: chance}
            for reply in replies:
                self._work.spend(len(sums) * len(reply.damage))
                sums = convolved(sums, dict(reply.damage))
            self._add(found, sums, 1.0)
        return found

    def chances(self) -> dict[str, float]:
        """That each of these happens at least once."""
        answers = self._answers()
        return {
            "hit": sum(sum(spread.values()) for world, spread in self._worlds.items() if world.struck),
            "reply_lands": sum(chance * (1 - prod(1 - one.lands for one in made)) for made, chance in answers),
            "attacker_drops": sum(chance * (1 - prod(1 - one.drops for one in made)) for made, chance in answers),
        }

    def _answers(self) -> list[tuple[list[Reply], float]]:
        """Each set of replies that may have been made, with its chance."""
        chances: dict[tuple[int, ...], float] = defaultdict(float)
        for world, spread in self._worlds.items():
            chances[world.replies] += sum(spread.values())
        replies = list(self._replies)
        return [([replies[number] for number in numbers], chance) for numbers, chance in chances.items()]

    def _cases(self) -> Iterator[tuple[World, Hashable, Fighter, Spread]]:
        """The wounds that make no difference to a d20, together, with a target who stands for them all."""
        for world, whole in self._worlds.items():
            for guard, spread in self._injuries.by_guard(whole).items():
                yield world, guard, self._injuries.on(self._stances[world.stance], next(iter(spread))), spread

    def _add(self, total: Spread, spread: Spread, share: float) -> None:
        self._work.spend(20 + 2 * len(spread))
        for key, chance in spread.items():
            total[key] += chance * share

    def _meet(self, attacker: Fighter, blow: Attack, target: Fighter, response: Response) -> list[Met]:
        def play(table: Table) -> Met:
            one, other = copy(attacker), copy(target)
            hit, reply = meet(self._state, table, one, blow, other, response)
            return Met(one, other, hit, reply, (target.prone, target.dazed), 0.0)

        found: dict[Hashable, Met] = {}
        for met, chance in paths(play, forced=self._forced):
            self._work.spend(20)
            key = _stance(met.attacker), _stance(met.target), met.hit, met.reply is None
            found.setdefault(key, met).chance += chance
        return list(found.values())

    def _sequels(self, met: Met, blow: Attack, target: Fighter, response: Response, own: Injuries) -> list[Sequel]:
        """`own` are the attacker's injuries."""
        found: dict[Hashable, Sequel] = {}
        raised = met.reply.weapons if met.reply else ()
        for (attacker, after), chance in self._aftermaths(met.attacker, target, met.hit, raised):
            stance = _stance(after)
            if stance not in found:
                self._stances.setdefault(stance, after)
                found[stance] = sequel = Sequel(stance)
                if met.reply is not None:
                    reply = simultaneous.judged(self._state, QUIET, met.before, after, met.reply, response.cancel_reply)
                    self._reply(sequel, after, reply, attacker, blow, own)
            found[stance].chance += chance * met.chance
        return list(found.values())

    def _aftermaths(
        self, attacker: Fighter, target: Fighter, hit: Hit | None, raised: Sequence[Weapon] = ()
    ) -> list[tuple[tuple[Fighter, Fighter], float]]:
        def play(table: Table) -> tuple[Fighter, Fighter]:
            one, other = copy(attacker), copy(target)
            if hit is not None and hit.effect:
                landing.aftermath(self._state, table, one, other, hit.effect, raised)
            return one, other

        return list(paths(play))

    def _reply(
        self, sequel: Sequel, defender: Fighter, reply: Attack | None, attacker: Fighter, first: Attack, own: Injuries
    ) -> None:
        if reply is None:
            sequel.outcomes = {"cancelled": 1.0}
            return
        answers: dict[tuple[str, Hit | None], float] = defaultdict(float)
        for answer, chance in paths(
            lambda table: simultaneous.answer(self._state, table, copy(defender), reply, copy(attacker), first)
        ):
            self._work.spend(20)
            answers[answer] += chance
        damage: Spread = defaultdict(float)
        sequel.outcomes, drops = defaultdict(float), 0.0
        for (outcome, hit), chance in answers.items():
            sequel.outcomes[outcome] += chance
            for wounded in own.by_guard(own.after({0: chance}, hit)).values():
                for state, share in wounded.items():
                    damage[own.lost[state]] += share
                left = own.on(attacker, next(iter(wounded)))
                out = sum(odds for (_, one), odds in self._aftermaths(defender, left, hit) if one.out)
                drops += out * sum(wounded.values())
        made = Reply(tuple(damage.items()), sequel.outcomes.get("hit", 0.0), drops)
        sequel.replies = (self._replies.setdefault(made, len(self._replies)),)


def convolved(one: Spread, other: Spread) -> Spread:
    found: Spread = {}
    for points, chance in other.items():
        for more, odds in one.items():
            found[points + more] = found.get(points + more, 0.0) + chance * odds
    return found
