"""When a veteran heals a friend or himself, in place of attacking."""

from typing import NamedTuple

from onmark.core.caching import Lookup
from onmark.hero.advice.candidates import allowed, is_quick
from onmark.hero.advice.estimates import Average
from onmark.hero.advice.players import footwork
from onmark.hero.advice.players.choices import Choice, Strike
from onmark.hero.advice.players.matchups import Kind, Matchups
from onmark.hero.advice.players.options import Option
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.odds.copies import with_copies
from onmark.hero.rules.attack import path
from onmark.hero.rules.attack.attack import Hit
from onmark.hero.rules.turn.phases import FULL

_AN_EXCESS = 0.1  # of a Healing, for one who has had some already


class _Cure(NamedTuple):
    option: Option
    stun: int  # on average
    body: int


def is_a_cure(weapon: Weapon) -> bool:
    restores = not weapon.of or any(trait.lower() in ("stun", "body") for trait in weapon.of)
    return is_quick(weapon) and restores and (weapon.does == "heal" or (weapon.does == "aid" and bool(weapon.of)))


class Healer:
    def __init__(self, matchups: Matchups) -> None:
        self._matchups, self._kind_of, self._cures = matchups, matchups.kind_of, Lookup(self._find_cures)

    def choose(self, state: State, me: Fighter, friends: list[Fighter], to_beat: float) -> Choice | None:
        """It must bring someone round, or go to one who has under half his STUN or a third of his BODY."""
        best: Choice | None = None
        cures, has_a_phase = self._cures[self._kind_of[me.name]], me.halves_left == FULL
        for friend in friends if cures else ():
            kind = self._kind_of[friend.name]
            is_weak, is_wounded = 2 * friend.stun < kind.stun, 3 * friend.body < kind.first.body
            for option, stun, body in cures if is_weak or is_wounded else ():
                share = stun / (max(0, friend.stun) + stun + kind.stun / 2) if is_weak else 0.0
                share += is_wounded * body / kind.body
                if not share or friend.stun <= -stun or friend.dead or (option.full and not has_a_phase):
                    continue
                value = share * option.estimate.works * self._matchups.worth(kind)
                value *= _AN_EXCESS if friend.healed or any(one.points > 0 for one in friend.adjustments) else 1
                if value <= max(0.0, to_beat) or not option.is_affordable(state, me):
                    continue
                if option.is_allowed(state, me, friend):
                    best, to_beat = Strike({me.name: option.declared}, friend, "{foe} is badly hurt"), value
                elif has_a_phase and (step := footwork.to_touch(state, me, friend, option)):
                    best, to_beat = step, value
        return best

    def _find_cures(self, me: Kind) -> list[_Cure]:
        """Each is tried on a copy of him who is nearly down."""
        cures, matchups = [], self._matchups
        for weapon in filter(is_a_cure, me.first.weapons):
            declared = Declaration(weapon=weapon.name)
            state, (patient,) = with_copies(matchups.state, me.first)
            patient.stun = patient.body = 1
            if attack := allowed(state, patient, declared):
                option = Option.of(attack, matchups.estimator(me).of(attack))
                path.strike(state, Average(), [Hit(attack, patient)], [patient])
                cures.append(_Cure(option, patient.stun - 1, patient.body - 1))
        return cures
