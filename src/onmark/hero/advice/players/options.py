"""One way in which a simulated fighter could attack one foe, worked out once for all the fights of a line-up."""

from typing import NamedTuple

from msgspec import Struct

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.hero.advice.candidates import end_of, takes_a_full_phase
from onmark.hero.advice.estimates import Estimate
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.attack.declare import check_target, declare
from onmark.hero.rules.powers import limits
from onmark.hero.rules.turn.phases import FULL


class Option(Struct, eq=False):
    attack: Attack  # by the fighter as he was at first
    declared: Declaration
    estimate: Estimate
    place: int | None  # of its weapon among his own; None is bare STR
    end: int
    full: bool  # it takes a full phase
    slow: bool  # it lands later
    hinders: float = 0  # what a hit is worth besides its damage
    why: str = ""  # it may speak of {foe}

    @classmethod
    def of(cls, attack: Attack, estimate: Estimate) -> "Option":
        names = [weapon.name for weapon in attack.attacker.weapons]
        place = names.index(attack.declared.weapon) if attack.declared.weapon in names else None
        slow = attack.maneuver.slow or attack.weapon.extra_time not in ("", "full")
        return cls(attack, attack.declared, estimate, place, end_of(attack), takes_a_full_phase(attack), slow)

    @property
    def is_plain(self) -> bool:
        """He can make it in any phase, for little."""
        weapon = self.attack.weapon
        return weapon.harms and not (self.slow or self.full or self.declared.push or weapon.charges)

    def is_affordable(self, state: State, me: Fighter) -> bool:
        """He has the time, the weapon and the END for it."""
        if self.full and (me.halves_left or me.halves_held or FULL) < FULL:
            return False
        weapon = BARE if self.place is None else me.weapons[self.place]
        return limits.can_pay(state, me, weapon, self.end) and weapon.usable

    def is_allowed(self, state: State, me: Fighter, foe: Fighter) -> bool:
        try:
            check_target(state, QUIET, declare(state, QUIET, me, self.declared), foe)
        except Refused:
            return False
        return True


Offer = tuple[float, Option, Fighter]  # what it is worth against that foe


class Prospect(NamedTuple):
    """An offer on a map, where range and cover take from its gain, and leave its cost as it is."""

    gain: float
    cost: float
    option: Option
    foe: Fighter

    @property
    def value(self) -> float:
        return self.gain - self.cost
