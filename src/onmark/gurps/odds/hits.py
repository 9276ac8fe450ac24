"""All that one hit can do, with the chance of each."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.enumeration import outcomes, paths
from onmark.core.modifiers import Modifier
from onmark.core.table import QUIET, Table
from onmark.dice.notation import D6, Dice
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.odds.toll import FALLS, LANDED, MAJOR, OUT, SHAKEN, Toll
from onmark.gurps.rules.attack import afflictions, damage_roll
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated import pooled_wound
from onmark.gurps.rules.injury import death, knockback, wounds
from onmark.gurps.rules.injury.critical_tables import Critical
from onmark.gurps.rules.injury.penetration import PendingHit
from onmark.gurps.rules.injury.wounds import Wound

REPORTED = LANDED | MAJOR | SHAKEN | OUT  # the part of a toll that the answer speaks of
ON_TARGET = 256  # in a Wound attack: something struck where they aimed
MOST_DICE = 200  # in one damage roll, for exact odds


_Total = tuple[bool, int, list[tuple[tuple[Toll, int, int], float]]]  # through DR or not, its push, and its harms


class Intractable(Exception):
    """There is no quick exact method for this line."""


class Effects(Struct):
    """Chances of a toll, an injury and a second amount, jointly; and of knockback, on its own.

    Injury is in HP, or in tenths where hits pool. The second amount is FP, or the push where that must be known too.
    """

    harm: dict[tuple[Toll, int, int], float]
    push: dict[int, float]

    def mean(self) -> float:
        return sum(injury * chance for (_, injury, _), chance in self.harm.items())

    def mean_push(self) -> float:
        return sum(push * chance for push, chance in self.push.items())

    def chance_of(self, toll: Toll) -> float:
        return sum(chance for (found, _, _), chance in self.harm.items() if found & toll)


def mixed(parts: list[tuple[Effects, float]]) -> Effects:
    if len(parts) == 1 and parts[0][1] == 1:
        return parts[0][0]
    found = Effects(defaultdict(float), defaultdict(float))
    for part, share in parts:
        for outcome, chance in part.harm.items():
            found.harm[outcome] += share * chance
        for push, chance in part.push.items():
            found.push[push] += share * chance
    return found


def _both(one: Effects, other: Effects) -> Effects:
    found = Effects(defaultdict(float), defaultdict(float))
    for (toll, injury, second), chance in one.harm.items():
        for (more_toll, more, more_second), further in other.harm.items():
            found.harm[toll | more_toll, injury + more, second + more_second] += chance * further
    for push, chance in one.push.items():
        for more, further in other.push.items():
            found.push[push + more] += chance * further
    return found


def _overwhelmed(strike: Attack, resisting: int) -> Attack:
    return replace(strike, resistance_modifiers=(Modifier("overwhelmed", resisting),))


class Hits:
    """Works out hits on one target, as he now stands, and remembers them.

    `pooled` is for a Wound attack. `kept` is the part of a toll that matters: with FALLS in it, footing is rolled.
    """

    def __init__(self, state: State, target: Fighter, pooled: bool, kept: Toll, joint_push: bool = False) -> None:
        self.state, self.target, self.pooled, self.kept, self.joint_push = state, target, pooled, kept, joint_push
        self._blows: dict[object, tuple[dict[int, _Total], dict[Dice, tuple[Effects, Effects]]]] = {}
        self._withouts: dict[object, tuple[float, float, float]] = {}
        self._rolls: dict[object, dict[Any, float]] = {}

    def _rolled(self, key: object, rule: Callable[[Table], Any]) -> dict[Any, float]:
        if key not in self._rolls:
            self._rolls[key] = outcomes(rule)
        return self._rolls[key]

    def of(self, strike: Attack, critical: bool, near_miss: bool = False, resisting: int = 0) -> Effects:
        """One hit of the strike, wherever it lands and whatever the critical table says."""
        strike.critical, strike.near_miss = critical, near_miss
        return mixed([(self._at(strike, place, how, resisting), chance) for place, how, chance in self.places(strike)])

    def places(self, strike: Attack) -> list[tuple[Location, Critical, float]]:
        """Where a hit can land and what the critical table can add, with the chance of each."""
        state = self.state
        if strike.aimed_at is not None and not (strike.critical and state.options.critical_tables):
            return [(*damage_roll.where_and_how(state, QUIET, strike, True), 1.0)]
        found: dict[tuple[str, Critical], tuple[Location, Critical, float]] = {}
        for (place, how), chance in paths(lambda table: damage_roll.where_and_how(state, table, strike, True)):
            found[place.name, how] = place, how, chance + found.get((place.name, how), (place, how, 0.0))[2]
        return list(found.values())

    def unresisted(self, strike: Attack, resisting: int) -> float:
        """The chance that the target does not shrug the whole attack off."""
        return outcomes(lambda table: afflictions.shrugs_off(table, _overwhelmed(strike, resisting))).get(False, 0.0)

    def _at(self, strike: Attack, location: Location, critical: Critical, resisting: int) -> Effects:
        halves = self._delivered(strike, damage_roll.pending_hit(strike, strike.damage, location, critical), resisting)
        if riders := damage_roll.riders(strike):
            carried = []
            for through, half in enumerate(halves):
                for rider in riders:
                    blow = damage_roll.pending_rider(strike, rider, location, bool(through))
                    half = _both(half, mixed([(part, 1) for part in self._delivered(strike, blow, resisting)]))
                carried.append(half)
            halves = carried[0], carried[1]
        return mixed([(half, 1) for half in halves if half.harm])

    def _delivered(self, strike: Attack, blow: PendingHit, resisting: int) -> tuple[Effects, Effects]:
        """What the blow does when DR stops it, and when it gets through. The two together add up to 1."""
        damage = blow.damage
        if damage.type not in ("aff", "bind"):
            return self.damaging(blow, split=bool(strike.weapon.follow_up))
        fails = 0.0
        if damage.type == "aff":
            attack, dr = _overwhelmed(strike, resisting), blow.protection.dr
            fails = outcomes(lambda table: afflictions.fails_by(table, attack, damage, dr) > 0).get(True, 0.0)
        resisted = Effects({(LANDED, 0, 0): 1}, {0: 1})
        suffered = Effects({((LANDED | afflictions.consequences_of(strike).value) & self.kept, 0, 0): 1}, {0: 1})
        return mixed([(resisted, 1 - fails), (suffered, fails)]), Effects({}, {})

    def damaging(self, blow: PendingHit, pushes: bool = True, split: bool = False) -> tuple[Effects, Effects]:
        """Unless `split`, it is all in the first half."""
        dice = blow.damage.dice
        if dice.count > MOST_DICE:
            raise Intractable
        # What a total does is the same whichever dice gave it, so attackers with like weapons share the work.
        alike = (
            replace(blow.damage, dice=D6),
            blow.location.name,
            blow.critical,
            blow.protection.dr,
            blow.protection.rigid,
            blow.most_injury,
        )
        totals, found = self._blows.setdefault((*alike, blow.bonus, blow.divided, pushes, split), ({}, {}))
        if dice not in found:
            halves = found[dice] = Effects({}, {}), Effects({}, {})
            for rolled, chance in ({dice.high: 1.0} if blow.critical.maximum else dice.chances()).items():
                through, push, harms = totals.get(rolled) or totals.setdefault(
                    rolled, self._total(blow, rolled, pushes)
                )
                harm, pushed = halves[through and split].harm, halves[through and split].push
                pushed[push] = pushed.get(push, 0.0) + chance
                for outcome, share in harms:
                    harm[outcome] = harm.get(outcome, 0.0) + chance * share
        return found[dice]

    def _total(self, blow: PendingHit, rolled: int, pushes: bool) -> _Total:
        hit = blow.hit(rolled)
        tiring = hit.injury if blow.damage.type == "fat" else 0
        if self.pooled:
            push, toll = pooled_wound.pooled_push(self.state, hit), LANDED
            if blow.critical.words:
                toll |= (wounds.side_effects(hit).value | MAJOR * (blow.critical.major and hit.through)) & self.kept
            return (
                hit.through,
                push,
                [((toll, pooled_wound.pooled_tenths(hit), push if self.joint_push else tiring), 1.0)],
            )
        if blow.damage.type == "fat":
            return hit.through, 0, [((LANDED, 0, tiring), 1.0)]
        wound, yards = wounds.wound_from(self.target, hit), knockback.yards_from(self.target, hit) * pushes
        harms = [((toll | LANDED, wound.injury, 0), share) for toll, share in self.tolls(wound)]
        if yards and (falls := self.falls(yards)):
            ways = (0, 1 - falls), (FALLS, falls)
            harms = [
                ((toll | more, injury, 0), share * part) for (toll, injury, _), share in harms for more, part in ways
            ]
        return hit.through, yards, harms

    def falls(self, yards: int) -> float:
        if not self.kept & FALLS:
            return 0.0
        return self._rolled(("footing", yards), lambda table: knockback.footing(table, self.target, yards).value).get(
            FALLS, 0.0
        )

    def kind_of(self, wound: Wound) -> tuple[Toll, int | None]:
        """Its certain toll, and the modifier of any knockdown roll."""
        target, toll = self.target, wound.consequences.value
        if (
            scores.has(target, "supernatural_durability")
            and death.fate(QUIET, target, scores.of(target, "hp"), scores.of(target, "hp"), wound.injury) == "dead"
        ):
            toll |= OUT
        return toll, wounds.knockdown_modifier(target, wound)

    def without(self, wound: Wound) -> tuple[float, float, float]:
        """The chances that it brings no knockout, is no major wound, and brings no failed roll."""
        kind = self.kind_of(wound)
        if kind not in self._withouts:
            tolls = self.tolls(wound)
            out, major, shaken = (
                sum([chance for toll, chance in tolls if toll & flag]) for flag in (OUT, MAJOR, SHAKEN)
            )
            self._withouts[kind] = 1 - out, 1 - major, 1 - shaken
        return self._withouts[kind]

    def tolls(self, wound: Wound) -> list[tuple[Toll, float]]:
        """All that can follow from one wound, other than death by the total."""
        target, (toll, modifier) = self.target, self.kind_of(wound)
        if modifier is None:
            return [(toll & self.kept, 1.0)]
        found = self._rolls.get(modifier) or self._rolled(
            modifier, lambda table: wounds.knockdown(table, target, wound).value
        )
        return [((toll | more) & self.kept, chance) for more, chance in found.items()]
