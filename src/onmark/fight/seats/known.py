"""The fight as a seat knows it. A player's line is checked against this alone, so no answer can hold a secret."""

from contextlib import suppress
from functools import cache, lru_cache
from random import Random
from typing import Any, NoReturn

from msgspec import inspect
from msgspec.json import encode
from msgspec.structs import replace

from onmark.battlefield import fog, walls
from onmark.battlefield.state import State as MapState
from onmark.core.errors import Refused
from onmark.core.state import NAMES_A_FIGHTER, AnyState, Fighter
from onmark.core.table import SeededTable, Table
from onmark.fight.language import language_of
from onmark.fight.play.audience import Audience, out_of_sight
from onmark.fight.store.history import Moment
from onmark.game.actions import Action
from onmark.game.battlefield import hooks, view
from onmark.game.game import AnyGame
from onmark.game.views import Row
from onmark.games import game_for
from onmark.language.command import Line
from onmark.language.tokens import Token, split


class _RollIsDue(Exception):
    pass


class _NoDice(Table):
    """Stops the rules at their first roll."""

    def roll(self, *_: Any, **__: Any) -> NoReturn:
        raise _RollIsDue


def without_the_hidden(moment: Moment, hidden: set[str]) -> AnyState:
    """The fight as it would stand if the hidden were not in it: their turns are passed, and nothing points at them."""
    if hidden.isdisjoint(moment.state.fighters):
        return moment.state
    game, state = moment.game, _settled(moment, hidden, _NoDice())
    if game.up(state) is None and game.up(moment.state) is not None:
        # Who is up hangs on a roll, such as initiative. A gap would betray the hidden, so this is a guess.
        return _settled(moment, hidden, SeededTable(Random(0).random))
    return state


def _settled(moment: Moment, hidden: set[str], table: Table) -> AnyState:
    state = _dismissed(moment, hidden, table)
    with suppress(_RollIsDue):  # the order stands as it is until that roll is made
        moment.game.settle(state, table)
    return state


def _dismissed(moment: Moment, hidden: set[str], table: Table) -> AnyState:
    state = moment.copy()
    for name in [name for name in state.fighters if name in hidden]:
        with suppress(_RollIsDue):
            moment.game.dismiss(state, table, state.fighters[name])
        hooks.removed(state, name)
        del state.fighters[name]
    return state


@lru_cache(1)
def rows_at(moment: Moment) -> dict[str, Row]:
    """Shared, so only to be looked at."""
    return {name: moment.game.row(moment.state, one) for name, one in moment.state.fighters.items()}


def as_he_knows_himself(moment: Moment, seat: str) -> Fighter:
    """As he is now, with nothing that points at the hidden."""
    hidden, fighter = Audience(moment.state, seat).hidden, moment.state.fighters[seat]
    links = _links(fighter)
    if any(encode(name) in links for name in hidden):
        fighter = _dismissed(moment, hidden, _NoDice()).fighters[seat]
    found: Fighter = fighter
    return found


class Known:
    """The hidden are gone, and each foe is a plain stand-in with his name, side, place and visible conditions."""

    def __init__(self, moment: Moment, seat: str) -> None:
        audience, game = Audience(moment.state, seat), moment.game
        self.game, self.language, self.own = game, language_of(moment.system), audience.own
        seen = without_the_hidden(moment, audience.hidden)
        self.standing = [name for name in seen.fighters if not game.is_out(moment.state.fighters[name])]
        ours = {name: replace(one, sheet="") for name, one in seen.fighters.items() if name in self.own}
        links = {name: _links(one) for name, one in ours.items()}
        fighters = {name: ours.get(name) or _stand_in(moment.system, one) for name, one in seen.fighters.items()}
        state = Moment.of(replace(seen, fighters=fighters, removed_hidden=[])).copy()
        table, unseen = SeededTable(Random(0).random), out_of_sight(game, moment.state)
        for name, real in seen.fighters.items():
            if name not in self.own:
                if name not in unseen or name not in self.standing:
                    _mark(game, state, table, state.fighters[name], rows_at(moment)[name].conditions)
                _keep_holds(real, state.fighters[name], [one for one in ours if encode(name) in links[one]])
        if isinstance(state, MapState):
            _keep_what_is_seen(game, state, unseen)
        self.unseen = unseen & state.fighters.keys()  # in fog
        self.moment = Moment.of(state)
        self.state = state
        self.coming_turns: dict[frozenset[str], AnyState] = {}  # as it will stand when one of these is up
        self._actions: dict[str, list[Action]] = {}

    def actions(self, seat: str) -> list[Action]:
        """Shared, so only to be looked at."""
        if seat not in self._actions:
            self._actions[seat] = self.game.actions(self.state, self.state.fighters[seat])
        return self._actions[seat]

    def parse(self, text: str) -> Line:
        return self.language.parse(split(text), self.state)


@cache
def _plain_fighter(system: str) -> Fighter:
    """With the weapon of the manual's example, so that he has one to be disarmed of."""
    game, language, name = game_for(system), language_of(system), "Foe"
    state, table = game.new(system), SeededTable(Random(0).random)
    example = split(language.commands["weapon"].example)
    example.tokens[1:3] = [Token(name), Token("weapon")]
    for tokens in (split(f"add {name}"), example):
        line = language.parse(tokens, state)
        line.command.run(state, table, line)
    fighter: Fighter = state.fighters[name]
    return fighter


def _stand_in(system: str, foe: Fighter) -> Fighter:
    return replace(_plain_fighter(system), name=foe.name, side=foe.side, group=foe.group, bystander=foe.bystander)


def _mark(game: AnyGame, state: AnyState, table: Table, stand_in: Fighter, conditions: list[str]) -> None:
    for condition in conditions:
        if condition in game.condition_names:
            with suppress(Refused):
                game.mark(state, table, stand_in, condition, True)


def _keep_holds(foe: Fighter, stand_in: Fighter, linked: list[str]) -> None:
    """A hold is stored on both fighters. `linked` are the players' fighters who name this foe."""
    for field in _naming_fields(type(foe)) if linked else ():
        value = getattr(foe, field)
        if any(encode(name) in encode(value) for name in linked):
            setattr(stand_in, field, value)


def _links(fighter: Fighter) -> bytes:
    return encode([getattr(fighter, field) for field in _naming_fields(type(fighter))])


@cache
def _naming_fields(kind: type) -> list[str]:
    info = inspect.type_info(kind)
    fields = info.fields if isinstance(info, inspect.StructType) else ()
    return [one.name for one in fields if one.name != "name" and str(NAMES_A_FIGHTER) in repr(one.type)]


def _keep_what_is_seen(game: AnyGame, state: MapState[Any], unseen: set[str]) -> None:
    """In fog, a foe who has gone out of sight has no place, and a wall or object that was never seen is not there."""
    if state.map is None or not state.options.fog:
        return
    map, shown, seen = state.map, view.players_view(game, state, unseen), fog.seen_hexes(state.map)
    map.figures = {name: figure for name, figure in map.figures.items() if name not in unseen}
    map.ground, map.doors, map.walls = shown.ground, shown.doors, _packed(tuple(shown.walls))
    for name, thing in list(state.objects.items()):
        parts = [(hex, left) for hex, left in zip(thing.hexes, thing.hp, strict=False) if hex in seen]
        if parts:
            thing.hexes, thing.hp = [hex for hex, _ in parts], [left for _, left in parts]
        elif thing.hexes:
            del state.objects[name]


_packed = lru_cache(2)(walls.pack)
