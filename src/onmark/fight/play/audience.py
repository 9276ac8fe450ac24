"""What the players may know. Their screen and their copy of the log are built from here, and from nothing else."""

from onmark.battlefield import fog
from onmark.battlefield import state as mapped
from onmark.core.notes import Note, Step
from onmark.core.state import AnyState
from onmark.core.text import fold
from onmark.fight.store.entry import Entry
from onmark.game.battlefield.hooks import lookers
from onmark.game.game import AnyGame


class Audience:
    """Everyone at the table; or with a `seat`, one fighter's player, from whom that fighter is never hidden."""

    def __init__(self, state: AnyState, seat: str = "") -> None:
        fighters, side = state.fighters.values(), fold(state.options.players)
        self.side = {fighter.name for fighter in fighters if side and fold(fighter.side) == side}
        self.seat = seat if seat in self.side else ""
        self.hidden = {fighter.name for fighter in fighters if fighter.hidden and fighter.name != self.seat}
        self.hidden |= {name for name in state.removed_hidden if name not in state.fighters}
        if isinstance(state, mapped.State):
            self.hidden |= fog.never_seen(state)
        self.own = self.side - self.hidden

    def told(self, entry: Entry) -> str:
        """The entry as they hear it. Empty if they hear nothing, and then they must not learn that it exists."""
        heard = (step.for_players(self.own, self.hidden, self.seat) for step in entry.steps if isinstance(step, Note))
        return " ".join(filter(None, heard))


def out_of_sight(game: AnyGame, state: AnyState) -> set[str]:
    """In fog, those on the map whom none of the players' side can see now."""
    if not (isinstance(state, mapped.State) and state.map and state.options.fog):
        return set()
    return state.map.figures.keys() - {*fog.party(state), *fog.in_sight(state, lookers(game, state))}


def keep_what_the_fog_hid(game: AnyGame, before: AnyState, after: AnyState, steps: list[Step]) -> None:
    """What someone does out of sight stays a secret, even once he has been found."""
    notes, unseen = [step for step in steps if isinstance(step, Note)], out_of_sight(game, after)
    _tell_where_foes_are_seen(after, notes, unseen)
    if unseen:
        unseen &= out_of_sight(game, before)
        for note in notes:
            note.unseen += [name for name in note.about if name in unseen and name not in note.unseen]
            note.secret = bool(note.unseen)


def _tell_where_foes_are_seen(state: AnyState, notes: list[Note], unseen: set[str]) -> None:
    """Only once the line is over is it known who is in sight, so until then these notes are the referee's."""
    figures = state.map.figures if isinstance(state, mapped.State) and state.map else {}
    for note in notes:
        name = str(note.facts.pop("if_seen", ""))
        if name in figures and name not in unseen and figures[name].hex == note.facts["hex"]:
            note.kind = "told"
