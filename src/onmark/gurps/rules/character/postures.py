"""What each posture does (B551)."""

from fractions import Fraction
from typing import NamedTuple

from onmark.gurps.model.fighter import Posture


class PostureEffects(NamedTuple):
    melee_attack: int
    defence: int
    to_be_shot: int
    move: Fraction  # the share that is left; any who can move at all can move a yard


POSTURES: dict[Posture, PostureEffects] = {
    "standing": PostureEffects(0, 0, 0, Fraction(1)),
    "crouching": PostureEffects(-2, 0, -2, Fraction(2, 3)),
    "kneeling": PostureEffects(-2, -2, -2, Fraction(1, 3)),
    "sitting": PostureEffects(-2, -2, -2, Fraction(0)),
    "crawling": PostureEffects(-4, -3, -2, Fraction(1, 3)),
    "prone": PostureEffects(-4, -3, -2, Fraction(0)),
}
