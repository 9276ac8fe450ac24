"""What follows once the wounds of an attack have been suffered."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.injury import ablation, berserk
from onmark.gurps.rules.injury.consequences import MAJOR_WOUND, Consequences
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.lasting import fire, regeneration


def of_hits(table: Table, target: Fighter, hits: Sequence[Hit], lost: int, consequences: Consequences) -> None:
    """`lost` is the HP that they cost him."""
    for hit in hits:
        if hit.worn:
            ablation.wear(table, target, hit.worn)
    if target.bane:
        regeneration.note_bane(table, target, hits, lost)
    his = scores.now(target)
    if his.combustible or his.flammable:
        fire.ignite_the_fragile(table, target, hits, lost, MAJOR_WOUND in consequences)


def of_blows(
    state: State, table: Table, target: Fighter, hits: Sequence[Hit], lost: int, consequences: Consequences
) -> None:
    """For hits from without, which can also set his clothes alight."""
    of_hits(table, target, hits, lost, consequences)
    of_flames(state, table, target, hits)
    of_falling(state, table, target)


def of_flames(state: State, table: Table, target: Fighter, hits: Sequence[Hit]) -> None:
    if state.options.catching_fire:
        fire.catch(table, target, hits)


def of_falling(state: State, table: Table, fighter: Fighter) -> None:
    """He lets go of whom he can no longer hold. If he is out of the fight, his rage is over."""
    if fighter.grips or fighter.held:
        holds.slacken(state, table, fighter)
    if fighter.out:
        berserk.calm(table, fighter)
