"""What the players may know. Their screen and their copy of the log are built from here, and from nothing else."""

from onmark.core.notes import Note
from onmark.core.state import AnyState
from onmark.core.text import fold
from onmark.fight.store.entry import Entry


class Audience:
    def __init__(self, state: AnyState) -> None:
        fighters, side = state.fighters.values(), fold(state.options.players)
        self.hidden = {fighter.name for fighter in fighters if fighter.hidden}
        self.own = {fighter.name for fighter in fighters if side and fold(fighter.side) == side} - self.hidden

    def told(self, entry: Entry) -> str:
        """The entry as they hear it. Empty if they hear nothing, and then they must not learn that it exists."""
        heard = (step.for_players(self.own, self.hidden) for step in entry.steps if isinstance(step, Note))
        return " ".join(filter(None, heard))
