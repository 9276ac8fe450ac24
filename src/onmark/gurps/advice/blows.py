"""The ways to use one weapon on one target, and the best of them. Plans and the simulated players both search here.

What each option adds or costs is read off the rule, by declaring an attack with it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from onmark.core.caching import cached_property
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.gurps.advice.chances import Burst, Landing, chance, chance_to_prevail, landing
from onmark.gurps.advice.harm import Harm, Victim, Worth, mean
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import attack_maneuver, defence, to_hit
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.magic import blocking, charges
from onmark.gurps.rules.on_map import cover
from onmark.gurps.rules.supplies import costs

LEAST_DECEPTIVE = 10  # the skill that a Deceptive Attack must leave


class Style(NamedTuple):
    """A maneuver, with any extra effort."""

    keys: dict[str, Any]
    modifiers: tuple[int, ...] = (0,)  # to hit, for each blow
    bonus: int = 0  # to damage
    fp: int = 0

    @property
    def all_out(self) -> bool:
        return "all_out" in self.keys


PLAIN = Style({})


class Spot(NamedTuple):
    at: str  # "" if it need not be said
    penalty: int
    burst: Burst
    worth: float  # of one hit there
    critical: float = 0.0  # what the critical table adds to that


class Way(NamedTuple):
    value: float
    style: Style = PLAIN
    at: str = ""
    deceptive: int = 0

    @property
    def keys(self) -> dict[str, Any]:
        aim = {"at": self.at, "deceptive": self.deceptive}
        return {key: value for key, value in aim.items() if value} | self.style.keys


class Guard(NamedTuple):
    """The number that the target needs against the first blow that he meets, and any later one. None, no defence."""

    first: int | None
    later: int | None


class Blows:
    """`attack` is the plainest use of the weapon. If it names a location, no other is tried.

    The critical table is slow to go through, and is counted only with `criticals`.
    """

    def __init__(self, state: State, victim: Victim, attack: Attack, criticals: bool = False) -> None:
        self.attack, self.weapon, self.skill = attack, attack.weapon, to_hit.needed(QUIET, attack)
        self._state, self._victim, self._criticals = state, victim, criticals and state.options.critical_tables
        self._harms: dict[tuple[str, int, bool], list[Harm]] = {}

    def declared(self, **keys: Any) -> Attack:
        plain = self.attack
        return declare(self._state, QUIET, plain.attacker, plain.target, self.weapon, replace(plain.declared, **keys))

    @cached_property
    def aims(self) -> dict[str, Attack]:
        """The first of each kind of location that he still has."""
        plain, found = self.attack, {"": self.attack}
        if plain.declared.at or plain.spreads or not plain.damage.lethal:
            return found
        lost = (*plain.target.crippled, *plain.target.severed)
        places = [place for place in hit_locations.body_of(plain.target).locations if place.name not in lost]
        for part, place in {place.part: place for place in reversed(places)}.items():
            if part != "torso":
                with suppress(Refused):
                    attack = self.declared(at=place.name)
                    found |= {} if cover.objection(attack) else {place.name: attack}
        return found

    @cached_property
    def _by_ease(self) -> list[tuple[str, int, Burst]]:
        """Each aim with its penalty: the plainest, and then the easiest first."""
        found = [(at, to_hit.needed(QUIET, one) - self.skill, Burst.of(one)) for at, one in self.aims.items()]
        return sorted(found, key=lambda aim: (aim[0] != "", -aim[1]))

    def harms(self, at: str = "", bonus: int = 0, critical: bool = False) -> list[Harm]:
        if (key := (at, bonus, critical)) not in self._harms:
            attack = self.aims[at] if at else self.attack
            attack = replace(attack, damage_bonus=attack.damage_bonus + bonus)
            found = self._of_a_hit(attack, critical)
            if attack.weapon.spell and charges.may_be_resisted(attack):
                charges.shrug_off(attack)
                either = (found, self._takes_hold), (self._of_a_hit(attack, critical), 1 - self._takes_hold)
                found = [replace(one, chance=one.chance * share) for some, share in either for one in some]
            self._harms[key] = found
        return self._harms[key]

    def _of_a_hit(self, attack: Attack, critical: bool) -> list[Harm]:
        return self._victim.of_a_critical(self._state, attack) if critical else self._victim.harms(attack)

    @cached_property
    def _takes_hold(self) -> float:
        return chance_to_prevail(self._state, charges.carried_by(self.attack))

    @cached_property
    def guard(self) -> Guard:
        """A Blocking spell counts as the defence roll whose chance is nearest to its own. It serves only once."""
        usual = guard_against(self.attack)
        if not blocking.named_for(self.attack):
            return usual
        stops = chance_to_prevail(self._state, blocking.cast_in(self.attack), reaction=True)
        return Guard(min(range(3, 17), key=lambda needs: abs(chance(needs) - stops)), usual.first)

    def spots(self, worth: Worth, bonus: int = 0, hardest: int = -99, spared: tuple[str, ...] = ()) -> list[Spot]:
        """The plainest, and then each that is worth more than all the easier ones."""
        found: list[Spot] = []
        for at, penalty, burst in self._by_ease:
            if at and (penalty < hardest or at in spared):
                continue
            usual = lucky = mean(self.harms(at, bonus), worth)
            if self._criticals:
                lucky = mean(self.harms(at, bonus, critical=True), worth)
            for easier in found:
                if usual <= easier.worth and lucky <= easier.worth + easier.critical:
                    break
            else:
                found.append(Spot(at, penalty, burst, usual, lucky - usual))
        return found

    @cached_property
    def styles(self) -> list[Style]:
        """Whether he is free to use one just now, and has the FP, is for the caller to say."""
        return [PLAIN, *self._further_styles()]

    def _further_styles(self) -> Iterator[Style]:
        plain, weapon = self.attack, self.weapon
        determined = replace(plain, attacker=replace(plain.attacker, variant="determined"))
        yield Style({"all_out": "determined"}, (to_hit.needed(QUIET, determined) - self.skill,))
        if weapon.ranged:
            return
        with suppress(Refused):  # both are only for damage that comes from ST
            bonus = self.declared(effort="mighty").damage_bonus - plain.damage_bonus
            yield Style({"effort": "mighty"}, bonus=bonus, fp=1)
            yield Style({"all_out": "strong"}, bonus=self.declared(all_out="strong").damage_bonus - plain.damage_bonus)
        if costs.is_free(weapon) and not (weapon.spell or weapon.unwieldy or weapon.ammo or plain.spreads):
            rapid, flurry = self._rapid("none"), self._rapid("flurry")
            yield Style({"all_out": "double"}, (0, 0))
            yield Style({"rapid": True}, (rapid, rapid))
            yield Style({"rapid": True, "effort": "flurry"}, (flurry, flurry), fp=2)
            yield Style({"all_out": "double", "rapid": True}, (rapid, rapid, 0))
            yield Style({"all_out": "double", "rapid": True, "effort": "flurry"}, (flurry, flurry, 0), fp=2)

    def _rapid(self, effort: str) -> int:
        blow = replace(self.attack, declared=replace(self.attack.declared, effort=effort))
        attack_maneuver.as_rapid_strike(QUIET, blow, blow)
        return sum(modifier.amount for modifier in blow.hit_modifiers)


def guard_against(attack: Attack) -> Guard:
    """The best that he has, and the best that is left once he has used it."""
    chosen = defence.assumed(attack)
    if chosen is None:
        return Guard(None, None)
    first, target = defence.needed(QUIET, attack, chosen), attack.target
    if chosen.weapon is None:
        return Guard(first, first)
    if chosen.kind == "block":
        target = replace(target, blocks=target.blocks + 1)
    else:
        used = gear.same_thing(target, chosen.weapon)
        weapons = [replace(one, parries=one.parries + 1) if one in used else one for one in target.weapons]
        target = replace(target, weapons=weapons)
    again = replace(attack, target=target)
    return Guard(first, defence.needed(QUIET, again, defence.best(again) or defence.DODGE))


def best_way(
    style: Style, spots: list[Spot], skill: int, guard: Guard, deceives: bool, shares: bool = False, torso: float = 0.0
) -> Way:
    """With `shares`, a hit's worth is the share of the foe that it takes, so that several add up to 1 at most.

    `torso` is the worth of a near miss, if that is not the first of the spots.
    """
    best_at, best_level, best_value = "", 0, 0.0
    torso = torso if spots[0].at else spots[0].worth
    for at, penalty, burst, worth, critical in spots:
        for level, blows in _deceptions(skill + penalty, style.modifiers, guard, deceives, burst):
            value = 0.0
            for _, lands, hits, grazes, lucky in blows:
                if shares:
                    blow = lands * (1 - max(0.0, 1 - worth) ** (hits / lands)) if hits > lands else hits * worth
                    value += (blow + grazes * torso) * (1 - value)
                else:
                    value += hits * worth + grazes * torso + lucky * critical
            if value > best_value:
                best_at, best_level, best_value = at, level, value
    return Way(best_value, style, best_at, best_level)


@lru_cache(maxsize=8192)
def _deceptions(
    skill: int, modifiers: tuple[int, ...], guard: Guard, deceives: bool, burst: Burst
) -> list[tuple[int, list[Landing]]]:
    """Each level of Deceptive Attack that is worth a look, with how each blow then lands."""
    least = skill + min(modifiers)
    if least < to_hit.LEAST_SKILL:
        return []
    levels = max(0, least - LEAST_DECEPTIVE) // 2 if deceives and guard.first is not None else 0
    found = []
    for level in range(max(0, levels - 3), levels + 1):  # skill past 17 or so is of no other use
        first, later = (None if needs is None else needs - level for needs in guard)
        blows, unused = [], 1.0  # the chance that he still has his best defence
        for modifier in modifiers:
            fresh, spent = (landing(skill + modifier - 2 * level, needs, burst) for needs in (first, later))
            blows.append(
                Landing(*(unused * one + (1 - unused) * other for one, other in zip(fresh, spent, strict=True)))
            )
            unused *= 1 - (fresh.succeeds - fresh.critical)
        found.append((level, blows))
    return found
