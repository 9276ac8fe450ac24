"""What one hit may do to a target, by the rules of injury but with no death roll."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.enumeration import outcomes, paths
from onmark.core.table import QUIET, Table
from onmark.dice.notation import Dice
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import afflictions, damage_roll, to_hit
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import knockback, wounds
from onmark.gurps.rules.injury.consequences import FAILED_ROLL, KNOCKED_OUT, NOTHING, Consequences
from onmark.gurps.rules.injury.critical_tables import ORDINARY, Critical
from onmark.gurps.rules.injury.penetration import PendingHit
from onmark.gurps.rules.injury.wounds import Wound

_MOST_TOTALS = 12  # of a damage roll; where it has more, neighbours are taken together
_MOST_DICE = 100
_FELLING = ("sleep", "unconscious", "paralysis", "daze", "agony")
FP_WORTH = 0.5  # in HP


class Harm(Struct, frozen=True, gc=False):
    """One way in which a hit can turn out."""

    chance: float
    injury: float = 0.0
    stuns: float = 0.0  # the chance that he fails a roll against it
    fells: float = 0.0  # and that this puts him out of the fight
    yards: int = 0
    limb: Consequences = NOTHING  # what comes of a limb that it cripples


Worth = Callable[[Harm], float]


class Victim:
    def __init__(self, target: Fighter) -> None:
        self.target = target
        self._knockdowns: dict[int | None, tuple[float, float]] = {None: (0.0, 0.0)}
        self._contests: dict[object, float] = {}

    def harms(self, attack: Attack) -> list[Harm]:
        """Of an ordinary hit. A random location is taken for the torso."""
        return self._at(attack, attack.aimed_at or hit_locations.torso(self.target), ORDINARY)

    def of_a_critical(self, state: State, attack: Attack) -> list[Harm]:
        attack = replace(attack, critical=True, aimed_at=attack.aimed_at or hit_locations.torso(self.target))
        found = []
        for (place, row), share in paths(lambda table: damage_roll.where_and_how(state, table, attack, True)):
            found += [replace(one, chance=one.chance * share) for one in self._at(attack, place, row)]
        return found

    def _at(self, attack: Attack, place: Location, critical: Critical) -> list[Harm]:
        found = self._unresisted(attack, place, critical)
        if afflictions.resistance(attack) is None:
            return found
        share = 1 - self._given_a_hit(attack, afflictions.shrugs_off, "resists")
        return [replace(one, chance=one.chance * share) for one in found]

    def _given_a_hit(self, attack: Attack, happens: Callable[[Table, Attack], bool], what: object) -> float:
        """Against a Malediction, the target's roll must beat the margin of the attack roll."""
        if not attack.weapon.malediction:
            return outcomes(lambda table: happens(table, attack)).get(True, 0.0)

        def contest(table: Table) -> bool | None:
            own = replace(attack, attacker=replace(attack.attacker), target=replace(attack.target))  # Luck is used up
            to_hit.roll(table, own)
            return happens(table, own) if own.hits else None

        key = attack.attacker.name, attack.weapon.name, to_hit.needed(QUIET, attack), what
        if key not in self._contests:
            found = outcomes(contest)
            self._contests[key] = found.get(True, 0.0) / (found.get(True, 0.0) + found.get(False, 0.0) or 1)
        return self._contests[key]

    def _unresisted(self, attack: Attack, place: Location, critical: Critical) -> list[Harm]:
        pending = damage_roll.pending_hit(attack, attack.damage, place, critical)
        if attack.damage.type == "bind":
            return [Harm(1.0, stuns=0.0 if self.target.bound else 0.5)]
        if attack.damage.type == "aff":
            return [self._affliction(attack, pending)]
        if not damage_roll.riders(attack):
            return self.of_damage(pending)
        riding = {through: self._riders(attack, place, through) for through in (False, True)}
        found = []
        for harm in self.of_damage(pending):
            more = riding[harm.injury > 0]
            stuns, fells = max(harm.stuns, more.stuns), max(harm.fells, more.fells)
            found.append(replace(harm, injury=harm.injury + more.injury, stuns=stuns, fells=fells))
        return found

    def of_damage(self, pending: PendingHit) -> list[Harm]:
        found, target = [], self.target
        dice = pending.damage.dice
        for total, chance in [(dice.high, 1.0)] if pending.critical.maximum else _totals(dice):
            hit = pending.hit(total)
            yards = knockback.yards_from(target, hit) if hit.push else 0
            if not (hit.injury or hit.blunt_trauma):
                found.append(Harm(chance, yards=yards))
            elif hit.damage.type == "fat":
                found.append(Harm(chance, FP_WORTH * hit.injury))
            else:
                wound = wounds.wound_from(target, hit)
                limb = wound.consequences if wound.crippling else NOTHING
                found.append(Harm(chance, wound.injury, *self._knockdown(wound), yards, limb))
        return found

    def _knockdown(self, wound: Wound) -> tuple[float, float]:
        modifier = wounds.knockdown_modifier(self.target, wound)
        if modifier not in self._knockdowns:
            results = outcomes(lambda table: wounds.knockdown(table, self.target, wound)).items()
            stuns, fells = (sum(share for did, share in results if one in did) for one in (FAILED_ROLL, KNOCKED_OUT))
            self._knockdowns[modifier] = stuns, fells
        return self._knockdowns[modifier]

    def _affliction(self, attack: Attack, pending: PendingHit) -> Harm:
        damage, dr = pending.damage, pending.protection.dr

        def takes_hold(table: Table, hit: Attack) -> bool:
            return afflictions.fails_by(table, hit, damage, dr) > 0

        fails = self._given_a_hit(attack, takes_hold, (damage, dr))
        return Harm(1.0, stuns=fails, fells=fails if attack.weapon.inflicts in _FELLING else 0.0)

    def _riders(self, attack: Attack, place: Location, through: bool) -> Harm:
        harms = list(self._each_rider(attack, place, through))
        injury, stuns, fells = (mean(harms, attrgetter(field)) for field in ("injury", "stuns", "fells"))
        return Harm(1.0, injury, min(1.0, stuns), min(1.0, fells))

    def _each_rider(self, attack: Attack, place: Location, through: bool) -> Iterator[Harm]:
        for rider in damage_roll.riders(attack):
            holds = outcomes(partial(_takes_hold, attack, rider.damage, through))
            pending = damage_roll.pending_rider(attack, rider, place, through)
            if rider.damage.type != "bind":
                harms = [self._affliction(attack, pending)] if rider.damage.type == "aff" else self.of_damage(pending)
                yield from (replace(one, chance=one.chance * holds.get(True, 0.0)) for one in harms)


def _takes_hold(attack: Attack, damage: Damage, through: bool, table: Table) -> bool:
    return afflictions.takes_hold(table, attack, damage, through)


def mean(harms: list[Harm], worth: Worth) -> float:
    total = 0.0
    for harm in harms:
        total += harm.chance * worth(harm)
    return total


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> list[tuple[int, float]]:
    if dice.count > _MOST_DICE:
        return [(round(dice.mean), 1.0)]
    totals = sorted(dice.chances().items())
    step = -(-len(totals) // _MOST_TOTALS)
    runs = [totals[start : start + step] for start in range(0, len(totals), step)]
    shares = [sum(chance for _, chance in run) for run in runs]
    weighed = zip(runs, shares, strict=True)
    return [(round(sum(total * chance for total, chance in run) / share), share) for run, share in weighed if share]
