"""What each fighter can do to each foe, and so what he is worth to his side.

Every judgement is made on the fighters as they were at first, unhurt, so it is the same in any fight, in any order.
Those who are alike share their judgements. Worth is in foes felled in a turn.
"""

from functools import cache
from itertools import islice
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.table import QUIET
from onmark.hero.advice.candidates import attacks_open_to
from onmark.hero.advice.estimates import Estimate, Estimator, rough_stun
from onmark.hero.advice.players.options import Option
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.state import State
from onmark.hero.odds.copies import encode, with_copies
from onmark.hero.rules.attack import combat_values
from onmark.hero.rules.attack.attack import Attack

_SAMPLE = 3  # kinds of foe by whom a fighter is judged
_LEAST_WORTH = 0.1  # even the harmless must be felled
_THE_SLOWER_WAY = 0.3  # of knocking out and killing, what the one that would come second counts for
_STRONGEST = 3  # attacks, by which his pace is judged


class Kind(Struct, eq=False):
    """Fighters who are alike."""

    first: Fighter
    stun: int
    body: int  # that he can lose and live
    end: int
    spd: int
    dcv: int


class Matchups:
    def __init__(self, state: State) -> None:
        """The state must be `unhurt`."""
        self.state = state
        self.kind_of: dict[str, Kind] = {}
        kinds: dict[bytes, Kind] = {}
        for fighter in state.fighters.values():
            key = encode(replace(fighter, name="", hidden=False, real_dice=False))
            self.kind_of[fighter.name] = kinds[key] = kinds.get(key) or self._kind(fighter)
        self._kinds = [kind for kind in kinds.values() if not kind.first.bystander]
        self.attacks, self.estimator, self.plain = cache(self._attacks), cache(self._estimator), cache(self._plain)
        self.best, self.worth, self.phase = cache(self._best), cache(self._worth), cache(self._phase)

    def _kind(self, fighter: Fighter) -> Kind:
        body, spd = max(1, fighter.max_body - fighter.body_at_death), max(1, fighter.score("spd"))
        return Kind(fighter, fighter.stun, body, max(1, fighter.max_end), spd, dcv_of(self.state, fighter))

    def _attacks(self, me: Kind) -> list[Attack]:
        return attacks_open_to(self.state, me.first, Declaration())

    def _estimator(self, foe: Kind) -> Estimator:
        return Estimator(self.state, foe.first)

    def _plain(self, me: Kind, foe: Kind) -> list[Option]:
        return [Option.of(attack, self.estimator(foe).of(attack)) for attack in self.attacks(me)]

    def _best(self, me: Kind, foe: Kind) -> tuple[Attack, Estimate]:
        attacks = sorted(self.attacks(me), key=rough_stun, reverse=True)
        tried = attacks[:_STRONGEST] + [one for one in attacks[_STRONGEST:] if one.weapon.vs not in ("pd", "ed")]
        return max(((one, self.estimator(foe).of(one)) for one in tried), key=lambda pair: progress(pair[1], foe))

    def pace(self, me: Kind, foe: Kind, bonus: int = 0) -> float:
        """The share of the foe that a phase of plain fighting takes."""
        return progress(self.best(me, foe)[1], foe, bonus=bonus)

    def friends(self, me: Kind) -> list[Kind]:
        """A few kinds, other than his own."""
        others = (kind for kind in self._kinds if kind.first.side == me.first.side and kind is not me)
        return list(islice(others, _SAMPLE))

    def _foes(self, me: Kind) -> list[Kind]:
        return list(islice((kind for kind in self._kinds if kind.first.side != me.first.side), _SAMPLE)) or [me]

    def _worth(self, me: Kind) -> float:
        return _LEAST_WORTH + me.spd * fmean(self.pace(me, foe) for foe in self._foes(me))

    def phases_needed(self, me: Kind) -> float:
        """To fell a foe."""
        return 1 / max(1e-9, fmean(self.pace(me, foe) for foe in self._foes(me)))

    def _phase(self, me: Kind) -> float:
        """What one of his phases is worth."""
        return max(self.pace(me, foe) * self.worth(foe) for foe in self._foes(me))


def progress(estimate: Estimate, foe: Kind, left: float = 0, bonus: int = 0) -> float:
    """The share of the way to felling a foe who has so much STUN `left`, or else all of it."""
    left, harm = left or foe.stun, estimate.harm
    shares = harm.up_to(left) / left, harm.body / foe.body
    each = harm.rolls * (max(shares) + _THE_SLOWER_WAY * min(shares))
    return min(estimate.hits(bonus) * each, estimate.lands(bonus))


def dcv_of(state: State, fighter: Fighter) -> int:
    return combat_values.dcv(state, QUIET, fighter, "hth")


def unhurt(state: State) -> State:
    """The line-up alone, with nothing that the course of a fight leaves behind."""
    _, fighters = with_copies(state, *state.fighters.values())
    for fighter in fighters:
        _freshen(fighter)
    everyone = {fighter.name: fighter for fighter in fighters}
    return State(
        system=state.system, options=state.options, edition=state.edition, scene=state.scene, fighters=everyone
    )


def _freshen(fighter: Fighter) -> None:
    fighter.leave_fight()
    fighter.stun, fighter.body, fighter.end = max(1, fighter.max_stun), max(1, fighter.max_body), fighter.max_end
    fighter.minds, fighter.over_time, fighter.healed = [], [], []
    for pool in fighter.pools:
        pool.left = pool.most
    for weapon in fighter.weapons:
        weapon.used = weapon.clips_used = weapon.claimed = 0
        weapon.on = False
