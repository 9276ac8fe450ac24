"""Berserk (B124). What the rage spares him is with each rule: shock, stun, Move, and the rolls at 0 HP and below."""

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import death

_USUAL_SELF_CONTROL = 12  # for one whom the referee has set raging without the trait


def after_injury(table: Table, fighter: Fighter, injury: int) -> None:
    """He rolls when he has lost over a quarter of his HP in one second."""
    if not injury or fighter.raging or fighter.out:
        return
    quarter = scores.now(fighter).max_hp / 4
    if injury > quarter or fighter.fresh_pain - injury <= quarter < fighter.fresh_pain:
        table.explain("B124", "{who} has lost over a quarter of full HP in a second, and may go berserk.", who=fighter)
        if not _controls_himself(table, fighter):
            rage(fighter)
            table.tell("{who} goes berserk.", who=fighter)


def rage(fighter: Fighter) -> None:
    fighter.raging, fighter.shock = True, 0
    fighter.stunned, fighter.stunned_by, fighter.fright = "", None, None
    fighter.waiting = None


def after_felling(table: Table, fighter: Fighter) -> None:
    if not fighter.raging:
        return
    if _controls_himself(table, fighter):
        calm(table, fighter)
    else:
        table.tell("{who} rages on.", who=fighter)


def _controls_himself(table: Table, fighter: Fighter) -> bool:
    basis = scores.Basis("self-control", fighter.berserk or _USUAL_SELF_CONTROL)
    return table.check(fighter, "berserk", scores.needed(table, fighter, basis), succeeds)


def calm(table: Table, fighter: Fighter) -> None:
    """His wounds catch up with him: he rolls once more to stay alive and conscious, without the bonus."""
    if not fighter.raging:
        return
    rolled_for_life, fighter.raging, fighter.deaths_defied = fighter.deaths_defied, False, 0
    if fighter.dead:
        return
    table.tell("{who}'s rage ends.", who=fighter)
    if rolled_for_life:
        death.face_again(table, fighter)
    if not fighter.out:
        death.stays_conscious(table, fighter)
