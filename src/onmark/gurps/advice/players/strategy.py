"""What the simulated players settle in advance: whom to go for, with what, and whether together.

It is all chosen from the fight as it stood at first, with no map, so that each simulated fight is played alike.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from math import ceil
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from onmark.core.table import QUIET, Table
from onmark.gurps.advice.blows import PLAIN, Guard, Spot, best_way
from onmark.gurps.advice.estimates import Estimator, Option, subgroups
from onmark.gurps.model.attack import Attack, Declaration
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.character import alternative_abilities, gear, scores
from onmark.gurps.rules.coordinated import instructions
from onmark.gurps.rules.coordinated.team import Mode, team_penalty
from onmark.gurps.rules.injury import death
from onmark.gurps.rules.magic import charges
from onmark.gurps.rules.supplies import ammunition, costs, hands
from onmark.gurps.rules.turn import maneuvers

_MODES: tuple[Mode, ...] = ("overwhelm", "wound")
_LEAST_GAIN = 0.25  # the share by which a team must beat plain attacks, since it gives up all their other options
_FAIR_HOPE = 0.6  # of a wound that would destroy: with so much to expect, the dice now and then give it all
_GOOD_DEFENCE = 11  # below it, there is little for an Overwhelm to take away


class TeamPlan(NamedTuple):
    """A coordinated attack that a side means to make on one foe."""

    mode: Mode
    members: list[str]


class _Estimate(NamedTuple):
    members: list[str]
    worth: float
    gain: float  # over attacking separately


def best_attack(state: State, table: Table, me: Fighter, foe: Fighter, weapon: Weapon) -> Attack:
    """At the torso, with every shot that he has."""
    return declare(state, table, me, foe, weapon, Declaration(shots=ammunition.full_burst(weapon)))


def still_standing(state: State, names: Iterable[str], most: int) -> list[Fighter]:
    """The first few of these who are not out."""
    found = []
    for name in names:
        if not (fighter := state.fighters[name]).out:
            found.append(fighter)
            if len(found) == most:
                break
    return found


def kinds_of(state: State) -> dict[str, str]:
    """Fighters who differ only in name share their estimates: each stands for the first that is like him."""
    firsts: dict[bytes, str] = {}
    packed = {name: msgspec.msgpack.encode(replace(fighter, name="")) for name, fighter in state.fighters.items()}
    return {name: firsts.setdefault(fighter, name) for name, fighter in packed.items()}


class Strategy:
    """Fighters are given by name, and each answer is cached."""

    def __init__(self, state: State, tactics: Mapping[str, str]) -> None:
        unsheeted = {name: replace(one, sheet="") for name, one in state.fighters.items()}
        self._packed, self._tactics = msgspec.msgpack.encode(replace(state, fighters=unsheeted, map=None)), tactics
        self.first = self.fresh()
        for fighter in self.first.fighters.values():
            maneuvers.suppose_turn(fighter)
        self._like = kinds_of(self.first)
        self.foes, self._places = cache(self._foes), cache(self._weapon_places)
        self._options_of_kind, self._plan_against_kind = cache(self._ranked_options), cache(self._best_plan)
        self.team_plan = cache(self._team_plan)

    def fresh(self) -> State:
        return msgspec.msgpack.decode(self._packed, type=State)

    def tactic(self, side: str) -> str:
        return self._tactics.get(side, "teamwork")

    def _team_plan(self, side: str, foe: str) -> TeamPlan | None:
        return self._plan_against_kind(side, self._like[foe])

    def _foes(self, name: str) -> list[str]:
        """In the order that he goes for them: the weakest first, and last of all those whom he cannot hurt."""
        me, everyone = self.first.fighters[name], self.first.fighters.values()
        foes = sorted(
            (one for one in everyone if one.side != me.side and not one.bystander), key=lambda one: scores.now(one).hp
        )
        if foes and self.tactic(me.side) == "spread":
            place = [one for one in everyone if one.side == me.side].index(me) % len(foes)
            foes = foes[place:] + foes[:place]
        foes.sort(key=lambda foe: not any(option.worth for option in self._options(name, foe.name)))
        return [foe.name for foe in foes]

    def _weapon_places(self, name: str, foe: str) -> list[int]:
        """Places among his weapons, the best against that foe first."""
        names = [weapon.name for weapon in self.first.fighters[name].weapons]
        ranked = [option.attack.weapon.name for option in self._options(name, foe)]
        return [names.index(weapon) for weapon in ranked if weapon in names]

    def _options(self, name: str, foe: str) -> list[Option]:
        return self._options_of_kind(self._like[name], self._like[foe])

    def _ranked_options(self, name: str, foe_name: str) -> list[Option]:
        me, foe = self.first.named([name, foe_name])
        estimator = Estimator(foe)
        weapons = [one for one in me.weapons if one.damage and one.mishap != "broken" and not one.spell] or [
            gear.punch(me)
        ]
        options = [estimator.option(best_attack(self.first, QUIET, me, foe, weapon)) for weapon in weapons]
        return sorted(options, key=lambda one: estimator.value(one) * share_of_turns(one.attack.weapon), reverse=True)

    def _best_plan(self, side: str, foe: str) -> TeamPlan | None:
        tactic, first = self.tactic(side), self.first
        allies = [one for one in first.fighters.values() if one.side == side and not (one.out or one.bystander)]
        members = [one.name for one in allies if instructions.can_take_part(first, one)]
        if tactic == "teamwork":
            return self._plan_that_pays(members, foe)
        for mode in _MODES:
            if mode == tactic and (estimates := list(self._estimates(mode, members, foe))):
                return TeamPlan(mode, max(estimates, key=lambda one: one.worth).members)
        return None

    def _estimates(self, mode: Mode, members: list[str], foe: str) -> Iterator[_Estimate]:
        """For each team, of those worth a look, whose members can all hit."""
        estimator = Estimator(self.first.fighters[foe])
        options = [self._options(one, foe)[:1] for one in members]
        for team in subgroups(options):
            if worth := estimator.together(mode, [options[place] for place in team]).value:
                apart = sum(_alone(options[place][0]) for place in team)
                yield _Estimate([members[place] for place in team], worth, worth - apart)

    def _plan_that_pays(self, members: list[str], foe: str) -> TeamPlan | None:
        target = self.first.fighters[foe]
        if scores.now(target).supernatural_durability:  # only one great wound will stop him
            team = max(self._estimates("wound", members, foe), key=lambda one: one.worth, default=None)
            return TeamPlan("wound", team.members) if team and self._only_together(team, foe) else None
        members = [one for one in members if self._is_skilled(one)]
        if len(members) < 2 or all((self._options(one, foe)[0].defence or 0) < _GOOD_DEFENCE for one in members):
            return None
        team = max(self._estimates("overwhelm", members, foe), key=lambda one: one.gain, default=None)
        if team is None or team.gain <= _LEAST_GAIN * (team.worth - team.gain):
            return None
        falls_anyway = team.worth - team.gain > scores.now(target).hp  # and those who strike alone can then turn
        return None if falls_anyway else TeamPlan("overwhelm", team.members)

    def _is_skilled(self, name: str) -> bool:
        """Enough to hit as often as not, in a team of two."""
        me = self.first.fighters[name]
        return any(one.damage and one.skill + team_penalty(me, 2).amount >= 10 for one in me.weapons)

    def _only_together(self, team: _Estimate, foe: str) -> bool:
        """Whether one Wound attack has a fair hope of destroying him, and no one hit of theirs has."""
        enough = _FAIR_HOPE * death.destroying_wound(self.first.fighters[foe])
        return team.worth >= enough > max(self._options(one, foe)[0].worth for one in team.members)

    def weapon(self, me: Fighter, foe: str) -> Weapon:
        """The best that he can now use, or get ready. A spell in his hand comes first."""
        if me.charge and (held := charges.in_hand(me)):
            return held
        for place in self._places(me.name, foe):
            weapon = me.weapons[place]
            if weapon.mishap != "broken" and alternative_abilities.is_available(me, weapon) and has_means(me, weapon):
                return weapon
        return gear.punch(me)


def _alone(option: Option) -> float:
    """In a turn of his own, with any Extra Attacks."""
    spot, guard = Spot("", 0, option.burst, option.worth), Guard(option.defence, option.defence)
    each = best_way(PLAIN, [spot], option.skill, guard, deceives=not option.attack.weapon.ranged).value
    return each * scores.now(option.attack.attacker).attacks


def has_means(me: Fighter, weapon: Weapon) -> bool:
    """The hands for it, what it costs, and one left if it is thrown. He does not run to fetch those."""
    if weapon.hands and (not hands.can_ever_hold(me, weapon) if weapon.held else hands.lacks(me, weapon)):
        return False
    return costs.can_pay(me, weapon) and not ((weapon.item or weapon.ammo) and ammunition.all_thrown(me, weapon))


def share_of_turns(weapon: Weapon) -> float:
    """Those in which it attacks, where the rest go on reloading it."""
    if not weapon.ammo or weapon.leaves_hand:
        return 0.5 if weapon.leaves_hand else 1.0
    attacks = ceil(weapon.ammo / weapon.rof)
    return attacks / (attacks + weapon.reload * (weapon.ammo if weapon.reload_each else 1))
