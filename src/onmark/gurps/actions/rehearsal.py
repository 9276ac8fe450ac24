"""Whether the rules would let a fighter do something in his turn, found by beginning it on a copy of him."""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from onmark.core.state import Fighter as AnyFighter
from onmark.core.table import Table
from onmark.dice.notation import Rollable
from onmark.game import offers
from onmark.game.actions import Action, Option
from onmark.game.offers import STAND_IN, Begun
from onmark.gurps.game import GAME
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.turn import maneuvers
from onmark.language.command import Line

T = TypeVar("T")
VERBS = {command.verb: command for command in GAME.commands}
_FIGHTERS = msgspec.msgpack.Decoder(list[Fighter])


class _LowestRolls(Table):
    def roll(self, who: AnyFighter, what: str, dice: Rollable[T], versus: AnyFighter | None = None) -> T:
        if what in ("cast", "contest", "feint"):
            raise Begun
        return dice.roll(float)

    def begins(self, action: object) -> None:
        raise Begun


class Rehearsal(offers.Rehearsal[State, Fighter]):
    """`me` is the fighter as his turn will find him. He is off the map, with only those in his holds or his casting."""

    verbs = VERBS

    def __init__(self, state: State, fighter: Fighter) -> None:
        self.real, self.placed = state, state.figure(fighter) is not None
        self._options, self._spells = replace(state.options, collateral="off"), fighter.spells
        joined = dict.fromkeys(one.name for one in holds.knot(state, fighter)[1:])
        if fighter.casting:  # its later turns look the subjects up, and a seat's copy may lack one
            subjects = [name for name in fighter.casting.subjects if name in state.fighters]
            fighter = replace(fighter, casting=replace(fighter.casting, subjects=subjects))
            joined |= dict.fromkeys(name for name in subjects if name != fighter.name)
        everyone = [fighter, *state.named([*joined]), Fighter(name=STAND_IN, weapons=[Weapon(name="weapon")])]
        self._packed = msgspec.msgpack.encode([replace(one, sheet="", spells=[], body=None) for one in everyone])
        self._bodies = [one.body for one in everyone]
        if state.round and state.up != fighter.name and not fighter.waiting:
            copies = _FIGHTERS.decode(self._packed)
            maneuvers.suppose_turn(copies[0])
            self._packed = msgspec.msgpack.encode(copies)
        self.state = self.fresh()
        self.me = self.state.fighters[fighter.name]

    def fresh(self) -> State:
        copies = _FIGHTERS.decode(self._packed)
        for one, body in zip(copies, self._bodies, strict=True):
            one.body = body
        me, real = copies[0], self.real
        me.spells = self._spells  # play changes no spell
        fighters, up = {one.name: one for one in copies}, me.name if real.round else ""
        return State(system=real.system, options=self._options, fighters=fighters, round=real.round, up=up)

    def why_no_step(self) -> str:
        """For one who is placed: he tries turning where he stands, on a map with nothing else on it."""
        state, real = self.fresh(), self.real.map
        assert real
        figure = replace(real.figures[self.me.name])
        state.map = replace(real, figures={self.me.name: figure}, walls=[], doors=[])
        return refusal_of(state, "step", {"who": self.me.name, "facing": figure.facing})

    def table(self) -> Table:
        return _LowestRolls()

    def why_not(self, action: Action, chosen: dict[str, Any] | None = None) -> str:
        """Without the advice on what to type, since the list has a button for that."""
        return super().why_not(action, chosen).partition("; ")[0]

    def allowed(self, action: Action, flag: Option) -> list[Option]:
        """The flag, if the rules would take it."""
        return [] if self.why_not(action, {flag.key: True}) else [flag]


def refusal_of(state: State, verb: str, values: dict[str, Any]) -> str:
    """The state is used up."""
    return offers.refusal(state, _LowestRolls(), Line(VERBS[verb], values))
