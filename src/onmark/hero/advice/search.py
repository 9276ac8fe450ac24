"""For `plans`: one attacker's best attack of each kind, by estimates. A kind is what a player would choose between."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from onmark.dice.convolution import as_array, convolve
from onmark.hero.advice import prices, stands
from onmark.hero.advice.candidates import MOST_ATTACKS, allowed, attacks_open_to, can_push, end_of, levels_with
from onmark.hero.advice.estimates import Estimate, Estimator
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.locations import AIMS
from onmark.hero.model.maneuvers import HAYMAKER
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.powers import limits

_PUSH = 10
_MOST_SPREAD = 6
_TUNED = 2  # of each kind, the best


class Kind(NamedTuple):
    style: str = ""  # "haymaker", "moving", "slow", or so many attacks
    pushed: bool = False


PLAIN = Kind()


class Rated(NamedTuple):
    attack: Attack
    estimate: Estimate
    score: float  # by the goal
    mean: float

    @property
    def rank(self) -> tuple[float, float]:
        return round(self.score, 9), round(self.mean, 9)


class Search:
    def __init__(self, estimator: Estimator, goal: str, given: Collection[str], thorough: bool) -> None:
        """The keys that were `given` are not varied. A search that is not `thorough` is for one of several."""
        self._state, self._target, self._estimator = estimator.state, estimator.target, estimator
        self.too_risky: dict[str, None] = {}  # the areas that were left out
        self._when_out = Estimator(self._state, replace(self._target, stun=0))
        self._goal, self._given, self._thorough = goal, given, thorough

    def best_of_each_kind(self, fighter: Fighter, fixed: Declaration) -> dict[Kind, Rated]:
        found: dict[Kind, list[Rated]] = defaultdict(list)
        plain, far = list[Attack](), list[Attack]()
        for one in attacks_open_to(self._state, fighter, fixed):
            (plain if self.reaches(one) else far).append(one)
        safe = [one for one in plain if not prices.endangered(self._state, one, self._target)]
        if not fixed.weapon and (safe or not self._thorough):
            self.too_risky |= dict.fromkeys(one.name for one in plain if not any(one is other for other in safe))
            plain = safe
        rated = sorted(map(self.rated, plain), key=lambda one: one.rank, reverse=True)
        hardest = max(rated, key=lambda one: one.estimate.harm.mean + one.attack.dice.mean, default=None)
        varied = rated if self._thorough else [one for one in rated if one is rated[0] or one is hardest]
        runs = [pair for pair in self._kinds(fighter, fixed, far) if pair[0].style == "moving"]
        for kind, declared in (*self._kinds(fighter, fixed, [one.attack for one in varied]), *runs):
            attack = allowed(self._state, fighter, declared)
            if attack and self._can_afford(attack) and self.reaches(attack):
                found[kind].append(self.rated(attack))
        tuned = _TUNED if self._thorough else 1
        return {
            kind: max(map(self._tuned, sorted(some, key=_promise, reverse=True)[:tuned]), key=lambda one: one.rank)
            for kind, some in found.items()
        }

    def _kinds(self, fighter: Fighter, fixed: Declaration, plain: list[Attack]) -> Iterator[tuple[Kind, Declaration]]:
        styles: list[tuple[str, Declaration, Attack]] = []
        maneuvers = fighter.attack_maneuvers(self._state.edition).values()
        special = [one for one in maneuvers if one.does == "strike" and not one.follows and not fixed.maneuver]
        for attack in plain:
            declared = attack.declared
            styles.append(("", declared, attack))
            if "multiple" not in self._given and not attack.maneuver.slow:
                counts = range(2, MOST_ATTACKS + 1) if self._thorough else (2, 3)
                styles += [(f"{count} attacks", replace(declared, multiple=count), attack) for count in counts]
            for one in special if not declared.maneuver else ():
                style = "haymaker" if one.slow else "moving" if one.moving else "falls" if one.you_fall else ""
                trips = one.falls and one.damage == "none" and self._goal == "knockback"
                if one is HAYMAKER or trips or (style and self._thorough):
                    styles.append((style, replace(declared, maneuver=one.name), attack))
        slow = [one.name for one in fighter.weapons if one.harms and one.extra_time == "phase"]
        for name in slow if self._thorough and not fixed.weapon else ():
            if taking_time := allowed(self._state, fighter, replace(fixed, weapon=name)):
                styles.append(("slow", taking_time.declared, taking_time))
        for style, declared, attack in styles:
            yield Kind(style), declared
            if not {"push", "dc"} & {*self._given} and can_push(attack.weapon):
                yield Kind(style, pushed=True), replace(declared, push=_PUSH)
                if declared.multiple * (attack.end + _PUSH) > fighter.end:
                    yield Kind(style, pushed=True), replace(declared, push=_PUSH // 2)

    def reaches(self, attack: Attack) -> bool:
        """A typed range rules out a blow, and on a map the rules say what can be done from where he stands."""
        if not attack.ranged and not attack.weapon.mental and (attack.declared.range or 0) > self._state.hex:
            return False
        if self._state.map is None and not self._state.zones:
            return True
        return stands.needed_from_here(self._state, attack, self._target) is not None

    def _can_afford(self, attack: Attack) -> bool:
        """One attack may burn STUN, as its price says. A Multiple Attack would burn too much to be advice."""
        if not attack.others or "multiple" in self._given:
            return True
        return limits.can_pay(self._state, attack.attacker, attack.weapon, end_of(attack))

    def rated(self, attack: Attack) -> Rated:
        estimate = self._estimator.of(attack)
        mean, drops = self._to_the_end(attack, estimate)
        scores = {"harm": mean, "drop": drops, "knockback": estimate.any_of(estimate.floors)}
        return Rated(attack, estimate, scores.get(self._goal, estimate.any_of(estimate.stuns)), mean)

    def _to_the_end(self, attack: Attack, estimate: Estimate) -> tuple[float, float]:
        """Its harm, and the chance of a knockout. A Multiple Attack goes on after that, for double STUN."""
        left, harm = self._target.stun, estimate.harm
        if not attack.others or left <= 0 or not harm.stun:
            return estimate.hits() * harm.mean, estimate.any_of(harm.over(left - 1))
        fallen, each, totals = self._when_out.of(attack), as_array(harm.stun)[:left], as_array({0: 1.0})
        mean = drops = out = hits = 0.0
        for times in range(1, estimate.times + 1):
            lands = replace(estimate, times=times).hits() - hits
            awake, totals, hits = float(totals.sum()), convolve(totals, each)[:left], hits + lands
            mean += lands * awake * harm.mean + out * fallen.lands() * fallen.harm.mean
            falls = lands * (awake - float(totals.sum()))
            drops, out = drops + falls, out * fallen.lands() + falls
        return mean, drops

    def _tuned(self, best: Rated) -> Rated:
        """Each key in turn is set to its best value, until none can be bettered."""
        axes, unchanged, place = list(self._axes(best.attack)), 0, 0
        while unchanged < len(axes):
            key, values = axes[place % len(axes)]
            unchanged, place = unchanged + 1, place + 1
            for value in values:
                declared = best.attack.declared
                if value != getattr(declared, key):
                    attack = allowed(self._state, best.attack.attacker, replace(declared, **{key: value}))
                    if attack and (rated := self.rated(attack)).rank > best.rank:
                        best, unchanged = rated, 1
        return best

    def _axes(self, attack: Attack) -> Iterator[tuple[str, Collection[Any]]]:
        state, given = self._state, self._given
        if (levels := levels_with(attack)) and not {"damage_levels", "dcv_levels"} & {*given}:
            yield "damage_levels", range(0, levels + 1, 2)
        if attack.kind == "ranged" and "spread" not in given:
            yield "spread", range(_MOST_SPREAD + 1 if self._thorough else 3)
        if self._thorough and state.options.hit_locations and attack.has_a_location and "at" not in given:
            yield "at", ["", *AIMS]

    def near(self, attack: Attack) -> Iterator[Attack]:
        """With one key a step higher or lower."""
        for key, values in self._axes(attack):
            if isinstance(values, range):
                now = getattr(attack.declared, key) or 0
                steps = [replace(attack.declared, **{key: one}) for one in values if abs(one - now) == values.step]
                yield from filter(None, (allowed(self._state, attack.attacker, declared) for declared in steps))

    def braced(self, rated: Rated) -> Rated | None:
        """If there is a range modifier for it to offset."""
        attack = rated.attack
        braced = allowed(self._state, attack.attacker, replace(attack.declared, brace=True))
        if "brace" in self._given or braced is None or self.rated(braced).estimate.needed == rated.estimate.needed:
            return None
        return self._tuned(self.rated(braced))


def _promise(rated: Rated) -> tuple[float, float, float]:
    return *rated.rank, rated.attack.dice.mean
