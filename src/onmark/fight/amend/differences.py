"""How two states differ, as a referee would put it."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from onmark.fight.store.entry import Entry
from onmark.fight.store.history import Moment
from onmark.game.battlefield.hooks import with_map
from onmark.game.status import total_bill
from onmark.game.views import dollars
from onmark.language.tokens import quote


class Difference(Struct, frozen=True):
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


class Played(NamedTuple):
    """An entry, and the state just after it."""

    entry: Entry
    moment: Moment


class Shortcut(NamedTuple):
    """Lines that change the pools now, in place of a correction, and what they would change."""

    lines: list[str]
    differences: list[Difference]


def differences(before: Moment, after: Moment) -> list[Difference]:
    fighters = _unlike(_fighters(before), _fighters(after)) + _unlike(_on_the_map(before), _on_the_map(after))
    return fighters + _reordered(before, after) + _unlike(_turn_and_bill(before), _turn_and_bill(after))


def differences_at_the_time(wrong: Played, trials: list[Played], known: list[Difference]) -> list[Difference]:
    """What is sure to differ in the corrected entry itself, such as knockback, or shock that has since worn off."""
    first, *others = (
        _unlike(_findings(wrong), _findings(trial)) + _reordered(wrong.moment, trial.moment) for trial in trials
    )
    rolls = zip(wrong.entry.rolls, trials[0].entry.rolls, strict=False)
    in_the_heading = {Difference(old.what, str(old.total), str(new.total)) for old, new in rolls}
    sure = set(first).intersection(*others) - in_the_heading
    told = {one.what for one in known}
    return [
        replace(one, what=f"{one.what}, in entry {wrong.entry.number}")
        for one in first
        if one in sure and one.what not in told
    ]


def shortcut(now: Moment, wrong: Played, trials: list[Played]) -> Shortcut:
    """What the new total does to the pools in its own entry; nothing, while that hangs on a roll yet to be made."""
    found = Shortcut([], [])
    corrected, *others = (_pools(scenario.moment) for scenario in trials)
    if any(other != corrected for other in others):
        return found
    as_heard = _pools(wrong.moment)
    for name, pools in _pools(now).items():
        if name not in as_heard or name not in corrected:
            continue
        shifts = {key: corrected[name].get(key, 0) - as_heard[name].get(key, 0) for key in pools}
        if changed := {key: pools[key] + shift for key, shift in shifts.items() if shift}:
            found.lines.append(" ".join(["set", quote(name), *(f"{key}={value}" for key, value in changed.items())]))
            found.differences.extend(Difference(f"{name} {key}", str(pools[key]), str(changed[key])) for key in changed)
    return found


def _reordered(before: Moment, after: Moment) -> list[Difference]:
    """The order of turns, from the first place that has changed to the last."""
    old, new = ([fighter.name for fighter in moment.game.order(moment.state)] for moment in (before, after))
    in_both = set(old) & set(new)
    old, new = ([name for name in names if name in in_both] for names in (old, new))
    moved = [place for place, name in enumerate(old) if new[place] != name]
    if not moved:
        return []
    span = slice(moved[0], moved[-1] + 1)
    return [Difference("order of turns", _worded(old[span]), _worded(new[span]))]


def _unlike(old: dict[str, Any], new: dict[str, Any]) -> list[Difference]:
    compared = (Difference(what, _worded(old.get(what)), _worded(new.get(what))) for what in old | new)
    return [one for one in compared if one.before != one.after]


def _worded(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{name} {amount}" for name, amount in value.items()) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)


def _findings(played: Played) -> dict[str, Any]:
    """An entry's results, such as knockback, and the fighters just after it."""
    results = played.entry.result.items()
    plain = {key.replace("_", " "): value for key, value in results if isinstance(value, int | str)}
    return plain | _fighters(played.moment)


def _pools(moment: Moment) -> dict[str, dict[str, int]]:
    rows = {name: moment.game.row(moment.state, fighter) for name, fighter in moment.state.fighters.items()}
    return {name: {meter.key: meter.now for meter in row.meters} for name, row in rows.items()}


def _fighters(moment: Moment) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, fighter in moment.state.fighters.items():
        row = moment.game.row(moment.state, fighter)
        glance = {label: figure for label, figure in row.glance.items() if label.lower() not in row.vitals}
        conditions = [condition.replace("_", " ") for condition in row.conditions]
        shown = {**row.vitals, "conditions": conditions, **glance}
        shown |= {pool.name: pool.left for pool in fighter.pools}
        found |= {f"{name} {key.replace('_', ' ')}": value for key, value in shown.items()}
    return found


def _on_the_map(moment: Moment) -> dict[str, Any]:
    seen = with_map(moment.state, {"fighters": {name: {} for name in moment.state.fighters}})
    things = seen["fighters"] | seen.get("objects", {})
    return {f"{name} {key}": value for name, thing in things.items() for key, value in thing.items()}


def _turn_and_bill(moment: Moment) -> dict[str, Any]:
    game, state = moment.game, moment.state
    up = game.up(state)
    return {**game.clock(state), "up": up and up.name, "bill": dollars(total_bill(game, state))}
