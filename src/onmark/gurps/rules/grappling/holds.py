"""Who holds whom, and what it costs the one who is held (B370-371)."""

import re

from onmark.core.table import Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import Grip, Hold
from onmark.gurps.model.maneuvers import MOVING, Maneuver
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.supplies import hands

_NEED_FREEDOM: tuple[Maneuver, ...] = ("aim", "feint", "concentrate", "wait")


def hold_on(victim: Fighter, holder: Fighter) -> Hold | None:
    return next((hold for hold in victim.held if hold.by == holder.name), None)


def hands_on(victim: Fighter, holder: Fighter) -> int:
    return sum(grip.hands for grip in holder.grips if grip.on == victim.name)


def is_one_handed(victim: Fighter, holder: Fighter) -> bool:
    """Coils take no hands, and hold as well as two."""
    return hands_on(victim, holder) == 1


def take_hold(holder: Fighter, victim: Fighter, at: str, with_hands: int) -> None:
    """It takes the place of any hold that he had on the same foe. On the same spot, a pin or a choke goes on."""
    earlier = hold_on(victim, holder)
    let_go(holder, victim)
    holder.grips.append(Grip(victim.name, with_hands))
    victim.held.append(earlier if earlier and earlier.at == at else Hold(holder.name, at))
    victim.aim = victim.waiting = None


def let_go(holder: Fighter, victim: Fighter) -> None:
    holder.grips = [grip for grip in holder.grips if grip.on != victim.name]
    victim.held = [hold for hold in victim.held if hold.by != holder.name]


def release(table: Table, holder: Fighter, victim: Fighter) -> None:
    let_go(holder, victim)
    table.tell("{who} lets go of {victim}.", who=holder, victim=victim)


def let_all_go(state: State, table: Table, holder: Fighter) -> None:
    for victim in state.named([grip.on for grip in holder.grips]):
        release(table, holder, victim)


def free(state: State, victim: Fighter) -> None:
    for holder in state.named([hold.by for hold in victim.held]):
        let_go(holder, victim)


def part(state: State, table: Table, fighter: Fighter) -> None:
    """He neither holds nor is held any longer."""
    let_all_go(state, table, fighter)
    for holder in state.named([hold.by for hold in fighter.held]):
        release(table, holder, fighter)


def slacken(state: State, table: Table, fighter: Fighter) -> None:
    """One who is unconscious lets go, as a crippled arm does, and nobody holds on to the dead."""
    if fighter.grips and fighter.out:
        let_all_go(state, table, fighter)
    usable = hands.usable(fighter)
    while usable < scores.now(fighter).arms and usable < sum(grip.hands for grip in fighter.grips):
        grip = max(reversed(fighter.grips), key=lambda one: one.hands)
        grip.hands, victim = grip.hands - 1, state.fighters[grip.on]
        if grip.hands:
            table.tell("{who} holds {victim} with only one hand now.", who=fighter, victim=victim)
        else:
            release(table, fighter, victim)
    if fighter.held and fighter.dead:
        free(state, fighter)


# On the map


def knot(state: State, fighter: Fighter, without: Fighter | None = None) -> list[Fighter]:
    """He, and all who are joined to him by one hold after another."""
    found = [fighter]
    for one in found:
        joined = state.named(list(dict.fromkeys([*(grip.on for grip in one.grips), *(hold.by for hold in one.held)])))
        found += [other for other in joined if other is not without and other not in found]
    return found


def bring_along(state: State, fighter: Fighter) -> list[Fighter]:
    """All of a knot share one hex. Gives those who had to move to his."""
    own, moved = state.figure(fighter), []
    for other in knot(state, fighter):
        if own and (figure := state.figure(other)) and (figure.hex, figure.height) != (own.hex, own.height):
            figure.hex, figure.height = own.hex, own.height
            moved.append(other)
    return moved


def too_heavy(state: State, holder: Fighter) -> list[Fighter]:
    """Those whom he holds, and cannot drag along."""
    victims = state.named([grip.on for grip in holder.grips])
    return [victim for victim in victims if scores.now(holder).st < 2 * scores.now(victim).st]


# What being held does


def reaches(weapon: Weapon) -> list[int]:
    """In yards, with 0 for close combat. None are known for a weapon that was given no reach."""
    return [0 if found in "Cc" else int(found) for found in re.findall(r"[Cc]|\d{1,4}", weapon.reach)]


def cannot_wield(fighter: Fighter, weapon: Weapon) -> str:
    """Why one who is held cannot attack or parry with it, if that is so."""
    if not fighter.held or weapon.malediction:
        return ""
    if weapon.ranged:
        return f"{fighter.name} is grappled, and cannot shoot or throw"
    if min(reaches(weapon), default=0):
        return f"{fighter.name} is grappled, and {weapon.name} has no reach C"
    return ""


def check_maneuver(state: State, table: Table, fighter: Fighter, maneuver: Maneuver) -> None:
    """To move, either of the two needs twice the other's ST."""
    if fighter.held and maneuver in _NEED_FREEDOM:
        table.forbid(f"{fighter.name} is grappled, and cannot {maneuver}; escape first")
    if maneuver not in MOVING:
        return
    strength = scores.now(fighter).st
    if any(strength < 2 * scores.now(state.fighters[hold.by]).st for hold in fighter.held):
        table.forbid(f"{fighter.name} is grappled, and cannot move without twice the holder's ST; escape first")
    if too_heavy(state, fighter):
        table.forbid(f"{fighter.name} cannot drag a foe along without twice his ST; release him first")
