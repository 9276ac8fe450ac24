"""How two states differ, as a referee would put it."""

from typing import Any

from msgspec import Struct

from onmark.fight.history import Moment
from onmark.game.views import dollars


class Difference(Struct):
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} → {self.after}"


def differences(before: Moment, after: Moment) -> list[Difference]:
    old, new = _flat(before.summary()), _flat(after.summary())
    return [
        Difference(what, old.get(what, "-"), new.get(what, "-")) for what in old | new if old.get(what) != new.get(what)
    ]


def _flat(summary: dict[str, Any]) -> dict[str, str]:
    flat = {}
    for name, fighter in summary.pop("fighters").items():
        for key, value in fighter.items():
            flat[f"{name} {key}"] = (", ".join(value) or "none") if isinstance(value, list) else str(value)
    summary["bill"] = dollars(summary["bill"])
    return flat | {key: str(value) for key, value in summary.items()}
