"""What moving costs (B386-387)."""

from math import ceil, inf

from msgspec.structs import replace

from onmark.battlefield.course import Gait
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import condition

_FOR_POSTURE = {"crouching": 0.5, "kneeling": 2, "crawling": 2}  # more, for each hex
_MOVE_A_STEP = 10


def _passable(state: State) -> frozenset[str]:
    return frozenset(one.name for one in state.fighters.values() if one.out or one.bystander)


def running(state: State, fighter: Fighter) -> Gait:
    points, more = condition.movement_points(fighter), _FOR_POSTURE.get(fighter.posture, 0)
    is_lying = fighter.posture == "prone"
    return Gait(
        budget=points,
        forward=max(1, points) if is_lying else 1 + more,
        backward=max(1, points) if is_lying else 2 + more,
        turn=1,
        rough=1,
        crowded=1,
        climb=1,
        harmless=_passable(state),
        shares=True,
        one_hex=points > 0,
        free_turn_within=points / 2,
    )


def all_out(state: State, fighter: Fighter) -> Gait:
    """Only forward, and up to half Move."""
    gait = running(state, fighter)
    return replace(gait, budget=ceil(gait.budget / 2), backward=inf, turn=inf, free_turn_within=-1, last_turn=0)


def stepping(fighter: Fighter) -> Gait:
    """One hex any way, or one for each 10 of Move, ending in any facing."""
    return Gait(budget=ceil(condition.movement_points(fighter) / _MOVE_A_STEP), climb=0, shares=True)
