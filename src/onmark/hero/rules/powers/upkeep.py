"""Attacks that are kept up with END each phase: Constant, Suppress, Darkness, a Force Wall, a telekinetic hold."""

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter, KeptUp
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE
from onmark.hero.rules import health
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.powers import traits


def begin(
    state: State, attack: Attack, target: Fighter, *, repeats: bool = False, by_grab: bool = False, distance: float = 0
) -> None:
    """One use has one upkeep, however many it has hit."""
    user = attack.attacker
    kept = next((one for one in user.kept_up if one.declared is attack.declared), None)
    if kept is None:
        if by_grab:
            user.kept_up = [one for one in user.kept_up if not one.by_grab]
        kept = KeptUp(attack.weapon.name, attack.declared, [], state.now, repeats, by_grab)
        user.kept_up.append(kept)
    if target.name not in kept.targets:
        kept.targets.append(target.name)
    if distance:
        kept.distances[target.name] = distance


def title(kept: KeptUp) -> str:
    return "Choke" if kept.power == BARE.name else kept.power


def end(state: State, table: Table, user: Fighter, power: str) -> None:
    """Every use of that power stops, and all that it held goes back."""
    ended = [one for one in user.kept_up if one.power == power]
    if not ended:
        return
    user.kept_up = [one for one in user.kept_up if one.power != power]
    table.tell("{who}'s {power} ends.", who=user, power=title(ended[0]))
    if any(one.by_grab and user.grabbing in one.targets for one in ended):
        health.let_go(state, user)
    for zone in state.zones:
        if zone.kept_up and (zone.by, zone.power) == (user.name, power):
            state.lift(zone)
    for other in state.fighters.values():
        if held := [one for one in other.adjustments if (one.by, one.source, one.fades) == (user.name, power, 0)]:
            with traits.changing(state, table, other):
                for one in held:
                    one.points = 0


def end_all(state: State, table: Table, user: Fighter) -> None:
    for kept in user.kept_up:
        end(state, table, user, kept.power)


def end_those_lost(state: State, table: Table, user: Fighter) -> None:
    """Because he is Stunned or out, has lost the power or his hold, or has no target left."""
    for kept in user.kept_up:
        if _is_lost(state, user, kept):
            end(state, table, user, kept.power)


def _is_lost(state: State, user: Fighter, kept: KeptUp) -> bool:
    if user.stunned or user.out or (kept.by_grab and user.grabbing not in kept.targets):
        return True
    if kept.by_grab and kept.repeats and user.entangle is not None:  # a choke takes his hands
        return True
    weapon = next((one for one in (*user.weapons, BARE) if one.name == kept.power), None)
    if weapon is None or weapon.dropped or weapon.drained_away or (weapon.pool and not weapon.on):
        return True
    if weapon.does in ("darkness", "barrier"):
        return not any((zone.by, zone.power) == (user.name, kept.power) for zone in state.zones)
    return all(target.dead for one in user.kept_up if one.power == kept.power for target in state.named(one.targets))
