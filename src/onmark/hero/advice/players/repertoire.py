"""All that a veteran thinks of doing to a foe: Haymakers, Pushing, levels, Multiple Attacks, and powers that hinder."""

from functools import cache
from itertools import product
from typing import Any

from msgspec.structs import replace

from onmark.hero.advice import hindrances
from onmark.hero.advice.candidates import allowed, can_push, hindrances_open_to, levels_with
from onmark.hero.advice.estimates import Average, Estimator, Harm
from onmark.hero.advice.players.matchups import Kind, Matchups, dcv_of, progress
from onmark.hero.advice.players.options import Option
from onmark.hero.model.fighter import Declaration
from onmark.hero.model.maneuvers import HAYMAKER
from onmark.hero.odds.copies import with_copies
from onmark.hero.rules import levels
from onmark.hero.rules.attack import path
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.powers.obstacles import is_blunted

ENTANGLED = 0.5  # of its worth: a blow is blunted by the Entangle, and frees him
_VARIED = 2  # of his plain attacks, the best
_PUSH = 10
_AIMED = ("high_shot", "head_shot", "head")
_AN_OPENING = 0.5  # of the phases that the foe is hindered for, those in which someone makes use of it
_WHYS = {
    "entangle": "an Entangle will cost {foe} phases",
    "flash": "{foe} will fight blind",
    "drain": "a Drain will weaken {foe}",
    "mind_control": "Mind Control may take {foe} out of the fight",
}


class Repertoire:
    def __init__(self, matchups: Matchups) -> None:
        self._matchups = matchups
        self.against, self._variants = cache(self._against), cache(self._find_variants)
        self._dcvs: dict[object, int] = {}

    def _against(self, me: Kind, foe: Kind) -> list[Option]:
        plain, estimator = self._matchups.plain(me, foe), self._matchups.estimator(foe)
        ranked = sorted(
            range(len(plain)), key=lambda place: (-progress(plain[place].estimate, foe), -plain[place].attack.dice.mean)
        )
        attacks = [one for place in range(len(plain)) for one in self._variants(me, place, place in ranked[:_VARIED])]
        options = [Option.of(attack, estimator.of(attack)) for attack in attacks]
        for option in options:
            option.why = _why(option.declared)
        powers = hindrances_open_to(self._matchups.state, me.first, Declaration())
        return options + [self._hindering(attack, me, foe) for attack in powers]

    def _find_variants(self, me: Kind, place: int, in_full: bool) -> list[Attack]:
        """One who has levels to move says where they go each time, since they stay where they were last put."""
        state, attack = self._matchups.state, self._matchups.attacks(me)[place]
        useful, every = levels_with(attack), sum(one.count for one in levels.movable(me.first))
        assignments: list[dict[str, Any]] = [{"dcv_levels": every - useful} if every else {}]
        styles: list[dict[str, Any]] = [{}]
        pushes = [0]
        if in_full:
            assignments += [{"dcv_levels": every}] * (useful > 0)
            assignments += [{"dcv_levels": every - useful, "damage_levels": useful // 2 * 2}] * (useful > 1)
            styles += [
                {"multiple": 2},
                {"multiple": 3},
                *[{"maneuver": HAYMAKER.name}] * (not attack.declared.maneuver),
            ]
            styles += [{"at": at} for at in _AIMED if state.options.hit_locations and attack.has_a_location]
            pushes += [_PUSH] * can_push(attack.weapon)
        declarations = [
            replace(attack.declared, push=push, **assigned, **style)
            for push, style, assigned in product(pushes, styles, assignments)
            if push * style.get("multiple", 1) <= me.end or not state.options.endurance
        ]
        return [one for declared in declarations if (one := allowed(state, me.first, declared))]

    def dcv_after(self, me: Kind, attack: Attack) -> int:
        key = me, attack.maneuver.name, bool(attack.others), attack.declared.dcv_levels, attack.weapon.concentration
        if key not in self._dcvs:
            state, (attacker,) = with_copies(self._matchups.state, me.first)
            if copied := allowed(state, attacker, attack.declared):
                path.commit(state, Average(), copied)
            self._dcvs[key] = dcv_of(state, attacker)
        return self._dcvs[key]

    def _hindering(self, attack: Attack, me: Kind, foe: Kind) -> Option:
        """It is worth the phases that he loses, what the rest lose, and how much easier he is to fell meanwhile."""
        matchups = self._matchups
        state, victim, lost, weakened = hindrances.after_a_hit(matchups.state, attack, foe.first)
        stun, body = max(0, foe.stun - victim.stun), max(0, foe.first.body - victim.body)
        estimate = replace(matchups.estimator(foe).of(attack), harm=Harm({stun: 1.0}, stun, body))
        option, opening = Option.of(attack, estimate), 0.0
        option.why = _WHYS[attack.weapon.does]
        if weakened and not victim.out:
            theirs = allowed(state, victim, matchups.best(foe, me)[0].declared)
            pace = progress(Estimator(state, me.first).of(theirs), me) * victim.score("spd") / foe.spd if theirs else 0
            lost = weakened * max(0.0, 1 - pace / max(matchups.pace(foe, me), 1e-9))
            easier = progress(Estimator(state, victim).of(matchups.best(me, foe)[0]), foe) - matchups.pace(me, foe)
            opening = _AN_OPENING * weakened * max(0.0, easier) * matchups.worth(foe)
        option.hinders = lost * matchups.phase(foe) + opening
        if victim.entangle is not None and not attack.weapon.takes_no_damage:  # it blunts a friend's next blow
            blows = (matchups.pace(one, foe) for one in matchups.friends(me) if is_blunted(matchups.best(one, foe)[0]))
            option.hinders -= (1 - ENTANGLED) * max(blows, default=0) * matchups.worth(foe)
        return option


def _why(declared: Declaration) -> str:
    if declared.maneuver == HAYMAKER.name:
        return "{foe} cannot get away before it lands"
    if declared.multiple:
        return "{foe} is easy to hit, so it is worth half his DCV"
    if declared.push:
        return "{foe} is worth the END"
    return "{foe} is the threat that he can soonest stop"
