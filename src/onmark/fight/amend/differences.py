"""How two states differ, as a referee would put it."""

from typing import Any

from msgspec import Struct

from onmark.fight.store.entry import Entry
from onmark.fight.store.history import Moment
from onmark.game.status import total_bill
from onmark.game.views import dollars


class Difference(Struct, frozen=True):
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


def differences(before: Moment, after: Moment) -> list[Difference]:
    return _unlike(_fighters(before), _fighters(after)) + _unlike(_table(before), _table(after))


def aftermaths(before: tuple[Entry, Moment], after: tuple[Entry, Moment]) -> list[Difference]:
    """Between two tellings of one line: its results, such as knockback, and the fighters just after it."""
    old, new = (_results(entry) | _fighters(moment) for entry, moment in (before, after))
    return _unlike(old, new)


def _unlike(old: dict[str, Any], new: dict[str, Any]) -> list[Difference]:
    pairs = ((what, _worded(old.get(what)), _worded(new.get(what))) for what in old | new)
    return [Difference(*pair) for pair in pairs if pair[1] != pair[2]]


def _worded(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)


def _results(entry: Entry) -> dict[str, Any]:
    return {key.replace("_", " "): value for key, value in entry.result.items() if isinstance(value, int | str)}


def _fighters(moment: Moment) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, fighter in moment.state.fighters.items():
        row = moment.game.row(moment.state, fighter)
        glance = {label: figure for label, figure in row.glance.items() if label.lower() not in row.vitals}
        found |= {f"{name} {key}": one for key, one in {**row.vitals, "conditions": row.conditions, **glance}.items()}
    return found


def _table(moment: Moment) -> dict[str, Any]:
    game, state = moment.game, moment.state
    up = game.up(state)
    return {**game.clock(state), "up": up and up.name, "bill": dollars(total_bill(game, state))}
