"""Attacks spent out of turn: on a defence, a reply or getting up. Before `start` nothing is spent."""

from onmark.palladium.model.fighter import Fighter, State


def charge(fighter: Fighter, what: str, attacks: int = 1) -> None:
    fighter.attacks -= attacks
    fighter.spent += (what,) * min(attacks, 100)


def spend_next(state: State, fighter: Fighter, what: str) -> None:
    """The next attack goes, and its turn with it. With none left, it is charged to the next round."""
    if not state.round:
        return
    if fighter.attacks:
        charge(fighter, what)
        fighter.skips += 1
    else:
        fighter.borrowed += 1
        fighter.has_borrowed = True


def may_borrow(state: State, fighter: Fighter) -> bool:
    rule = state.options.borrow
    if rule == "round":
        return fighter.borrowed < fighter.max_attacks
    return rule == "any" or (rule == "once" and not fighter.has_borrowed)
