"""What the referee is shown of a correction."""

from typing import Any, NamedTuple

from msgspec import Struct, to_builtins

from onmark.fight.amend.differences import Difference


class Retelling(NamedTuple):
    """An entry whose text has changed."""

    number: int
    old: str
    new: str


class Amendment(Struct):
    """What a correction changes, as far as it has been worked out."""

    heading: str
    retold: list[Retelling]
    differences: list[Difference]
    shortcut: list[str] = []  # lines that change the pools now, and leave history alone

    def text(self) -> str:
        lines = [self.heading]
        for one in self.retold:
            lines += [f"  {one.number}. was: {one.old}", f"  {one.number}. now: {one.new}"]
        lines += [f"  {difference}" for difference in self.differences]
        if self.shortcut:
            lines.append(f"Or leave history alone: cancel, then {'; '.join(self.shortcut)}")
        return "\n".join(lines)

    def result(self, applied: bool) -> dict[str, Any]:
        return {"applied": applied, "differences": to_builtins(self.differences)}
