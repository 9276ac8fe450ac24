"""Moving on the map: a Move, a step, and the way to an attack. A Wait or suppression fire can interrupt each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import Facing, Hex, distance
from onmark.battlefield.paths import Route, within_budget
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.battlefield.moving import route_to, walk
from onmark.gurps.model.fighter import Fighter, Underway
from onmark.gurps.model.maneuvers import Maneuver
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import condition
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.on_map import gaits, watches
from onmark.gurps.rules.turn import maneuvers


@dataclass
class Going:
    """A way that has been checked, and not yet gone."""

    state: State
    table: Table
    fighter: Fighter
    route: Route
    earlier: Underway  # what there was of it before a Wait stopped him

    @property
    def end(self) -> Hex:
        return self.route.steps[-1].hex if self.route.steps else Field(self.state).figure(self.fighter.name).hex

    @contextmanager
    def supposed(self) -> Iterator[None]:
        """As if he were there, so that an attack can be declared from it."""
        fighter, figure = self.fighter, Field(self.state).figure(self.fighter.name)
        was = figure.hex, figure.facing, fighter.came_from
        figure.hex, figure.facing, fighter.came_from = self.end, self.route.facing, fighter.came_from or figure.hex
        try:
            yield
        finally:
            figure.hex, figure.facing, fighter.came_from = was

    def before_attack(self) -> bool:
        """False if he does not get there. If a Wait has stopped him, the attack is still his to make."""
        fighter = self.fighter
        if self.go(attacks=True):
            fighter.stepped = bool(fighter.attacks_left)
            return True
        fighter.attacks_left = fighter.attacks_left + 1 if fighter.underway and self.state.round else 0
        return False

    def go(self, attacks: bool = False, is_step: bool = False) -> bool:
        """True if he gets to the end of it."""
        state, table, fighter, route = self.state, self.table, self.fighter, self.route
        figure, posture, fighter.underway = Field(state).figure(fighter.name), fighter.posture, None
        if state.up == fighter.name:
            fighter.came_from = fighter.came_from or figure.hex
        on_watch = [one for one in watches.waiting_for(state, fighter) if one.name not in self.earlier.passed]
        done = 0
        for number, step in enumerate(route.steps, 1):
            watchers = [one for one in on_watch if watches.covers(state, one, step.hex)]
            if not (watchers or watches.zones_over(state, fighter, step.hex)):
                continue
            self._walk(number)
            done = number
            watches.come_under_fire(state, table, fighter)
            if maneuvers.unable(fighter) or fighter.posture != posture or figure.hex != step.hex:
                table.tell("{who} gets no further.", who=fighter)
                return False
            if watchers and not state.supposing:
                # Even in its last hex a Move stays open, or the Wait could lapse before its response.
                goes_on = not is_step and (attacks or number < len(route.steps) or state.up == fighter.name)
                self._stop(watchers, step.spent, attacks, goes_on)
                return False
        if not done or done < len(route.steps):
            self._walk(len(route.steps))
        return True

    def _walk(self, steps: int) -> None:
        state, fighter = self.state, self.fighter
        spent = self.earlier.spent + walk(state, self.table, fighter, self.route, steps)
        self.table.result["cost"] = int(spent) if spent == int(spent) else spent
        fighter.cover = fighter.cover and not steps
        if fighter.grips or fighter.held:
            holds.bring_along(state, fighter)

    def _stop(self, watchers: list[Fighter], spent: float, attacks: bool, goes_on: bool) -> None:
        fighter, table = self.fighter, self.table
        table.result["stopped"] = True
        wording = "{who} comes onto ground that is covered by {watchers}, on Wait: give any response now."
        table.warn(wording, who=fighter, watchers=watchers)
        if not goes_on:
            return
        passed = [*self.earlier.passed, *(one.name for one in watchers)]
        fighter.underway = Underway(self.end, self.route.facing, self.earlier.spent + spent, passed, attacks)
        if attacks:
            table.warn("Then give {who}'s line again, and the attack goes on.", who=fighter)
        else:
            table.warn("The move goes on after that. With no response, move {who} finishes it.", who=fighter)


def left_of(gait: Gait, fighter: Fighter) -> Gait:
    """After what he spent before a Wait stopped him."""
    if not (underway := fighter.underway):
        return gait
    budget, free = gait.budget - underway.spent, gait.free_turn_within - underway.spent
    return replace(gait, budget=max(0, budget), free_turn_within=free, one_hex=False)


def plan(state: State, table: Table, fighter: Fighter, to: Hex, facing: Facing | None, gait: Gait) -> Going:
    """It moves nobody."""
    leaves = to != Field(state).figure(fighter.name).hex
    if leaves and not condition.movement_points(fighter):
        table.forbid(f"{fighter.name} is {'sitting' if fighter.posture == 'sitting' else 'held fast'}, and cannot move")
    if leaves and (fighter.held or fighter.grips):
        holds.check_maneuver(state, table, fighter, "move toward")
    if leaves or fighter.maneuver:  # to turn as he attacks is still part of a step that he has just taken
        _check_not_stepped(state, table, fighter)
    route = route_to(state, table, fighter, to, left_of(gait, fighter), facing)
    return Going(state, table, fighter, route, fighter.underway or Underway(to, route.facing))


def _is_in_his_turn(state: State, fighter: Fighter) -> bool:
    return state.up == fighter.name or bool(state.round and fighter.waiting)


def _check_not_stepped(state: State, table: Table, fighter: Fighter) -> None:
    if fighter.stepped and _is_in_his_turn(state, fighter) and not fighter.underway:
        table.forbid(f"{fighter.name} has taken this turn's step")


def move(
    state: State, table: Table, fighter: Fighter, to: Hex, facing: Facing | None = None, way: Maneuver | None = None
) -> None:
    """A Move. Unless its `way` is named, it is away if it ends further from the nearest foe."""
    going = plan(state, table, fighter, to, facing, gaits.running(state, fighter))
    if fighter.underway and not fighter.underway.attacks:
        fighter.to_spend = max(0, fighter.to_spend - 1)
    elif not maneuvers.take(state, table, fighter, way or _way_of(state, fighter, to)):
        return
    if not going.go() and fighter.underway and state.up == fighter.name:
        fighter.to_spend += 1  # the turn stays his


def _way_of(state: State, fighter: Fighter, to: Hex) -> Maneuver:
    foes = [one for one in state.fighters.values() if one.side != fighter.side]
    hexes = [
        figure.hex for one in foes if not (one.out or one.hidden or one.bystander) and (figure := state.figure(one))
    ]
    here = Field(state).figure(fighter.name).hex
    then, now = (min((distance(hex, other) for other in hexes), default=0) for hex in (to, here))
    return "move away" if then > now else "move toward"


def go_on(state: State, table: Table, fighter: Fighter) -> None:
    """The rest of a Move that a Wait has stopped. If he can no longer get there, he stays."""
    underway = fighter.underway
    if underway is None or underway.attacks:
        raise Refused(f"{fighter.name} has no Move to finish")
    gait = left_of(gaits.running(state, fighter), fighter)
    is_free = state.figure(fighter) and not (maneuvers.unable(fighter) or fighter.held)
    known = Field.known_to(state, fighter) if is_free else None
    if known and within_budget(known, fighter.name, underway.to, gait, underway.facing):
        move(state, table, fighter, underway.to, underway.facing)
    else:
        fighter.underway, fighter.to_spend = None, max(0, fighter.to_spend - 1)
        table.tell("{who} gets no further.", who=fighter)


def settle(state: State, table: Table, fighter: Fighter) -> None:
    """A Move goes on by itself once those who stopped it have used their Waits."""
    if (underway := fighter.underway) is None or underway.attacks:
        return
    if not any(_may_yet_respond(state, name, fighter, underway) for name in underway.passed):
        go_on(state, table, fighter)


def _may_yet_respond(state: State, name: str, mover: Fighter, underway: Underway) -> bool:
    """One whom he passed further back, and who let him go, does not hold him up here."""
    watcher, figure = state.fighters.get(name), state.figure(mover)
    if not (watcher and watcher.waiting) or watcher.out:
        return False
    return name == underway.passed[-1] or bool(
        figure and state.figure(watcher) and watches.covers(state, watcher, figure.hex)
    )


def step(state: State, table: Table, fighter: Fighter, to: Hex, facing: Facing | None) -> bool:
    """Ahead of a maneuver that allows one. With no facing given he keeps his own. False if he is stopped."""
    maneuvers.check_free_action(state, table, fighter)
    if fighter.underway:
        raise Refused(f"{fighter.name} is in the middle of a move, and has no step")
    _check_not_stepped(state, table, fighter)
    facing = facing or Field(state).figure(fighter.name).facing
    is_free = plan(state, table, fighter, to, facing, gaits.stepping(fighter)).go(is_step=True)
    table.result["cost"], fighter.stepped = 0, _is_in_his_turn(state, fighter)
    return is_free
