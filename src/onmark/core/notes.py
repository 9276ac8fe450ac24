"""Explanations as data, and their wording for the referee and for the players."""

import re
from collections.abc import Callable, Collection
from typing import Literal

from msgspec import Struct

from onmark.core.text import counted, figure

Fact = int | float | str


class Note(Struct, tag="note", omit_defaults=True):
    """A sentence with `{facts}` in it. `{yards:yard}` counts a noun, and `{mod:+}` keeps the sign.

    Players see only `told` notes, and no number in one unless everyone that it names is their own: a clause in
    [brackets] is then left out, and a number outside brackets withholds the whole note.
    """

    kind: Literal["told", "reason", "ruling", "referee", "warning"]
    wording: str
    facts: dict[str, Fact] = {}
    rule: str = ""  # where to look it up
    about: list[str] = []
    secret: bool = False  # someone in it was hidden at the time
    unseen: list[str] = []  # who that was; format 1 did not say

    def text(self) -> str:
        return self._filled(self.wording.replace("[", "").replace("]", ""))

    def for_players(self, own: Collection[str], hidden: Collection[str], seat: str = "") -> str | None:
        if self.kind != "told" or self.is_kept_from(seat) or any(name in hidden for name in self.about):
            return None
        if self.about and all(name in own for name in self.about):
            return self.text()
        wording = _CLAUSE.sub("", self.wording)
        if any(not isinstance(self.facts[slot[1]], str) for slot in _SLOT.finditer(wording)):
            return None
        return self._filled(wording)

    def is_kept_from(self, seat: str) -> bool:
        """A hidden fighter's own player hears what he does."""
        return self.secret and set(self.unseen) != {seat}

    def _filled(self, wording: str) -> str:
        return _SLOT.sub(lambda slot: _stopped(_worded(self.facts[slot[1]], slot[2]), slot[3]), wording)


_SLOT = re.compile(r"\{(\w+)(?::([^}]*))?\}(\.?)")
_CLAUSE = re.compile(r"\[[^\]]*\]")


def _stopped(fact: str, stop: str) -> str:
    """One full stop serves both a sentence and the abbreviation that ends it."""
    return fact if fact.endswith(".") else fact + stop


def _worded(fact: Fact, form: str | None) -> str:
    if isinstance(fact, str):
        return fact
    if form == "+":
        return f"{fact:+}" if isinstance(fact, int) else f"{fact:+g}"
    return counted(fact, *form.split("/")) if form else figure(fact)


class Roll(Struct, tag="roll", omit_defaults=True):
    who: str
    what: str
    dice: str
    total: int | str
    target: int | None = None
    terms: list[tuple[str, int]] = []  # how the target was reached
    verdict: str = ""
    versus: str = ""
    called: bool = False  # by a person, not rolled by the table

    def text(self) -> str:
        title = f"{self.who}.{self.what}" + (
            f" (against {self.versus})" if self.versus and self.target is not None else ""
        )
        fell = f"{'called' if self.called else 'rolled'} {self.total}"
        verdict = f": {self.verdict}" if self.verdict else ""
        if self.target is None:
            return f"{title}: {self.dice}, {fell}{verdict}"
        return f"{title}: needs {self.target}{summed(self.terms)}, {fell}{verdict}"


def summed(terms: list[tuple[str, int]]) -> str:
    """The arithmetic behind a number needed, in brackets: " (skill 15, shock -2)"."""
    parts = [f"{label} {amount:+}" if place else f"{label} {amount}" for place, (label, amount) in enumerate(terms)]
    return f" ({', '.join(parts)})" if parts else ""


Step = Note | Roll


def read_aloud(steps: list[Step]) -> str:
    """The result in one line."""
    return " ".join(step.text() for step in steps if isinstance(step, Note) and step.kind in ("told", "referee"))


def arithmetic(steps: list[Step]) -> list[str]:
    """Every roll, reason and ruling, in the order of play."""
    lines = []
    for step in steps:
        if isinstance(step, Roll):
            lines.append(step.text())
        elif step.kind != "told":
            lines.append(_LEADS[step.kind](step.text()) + (f" ({step.rule})" if step.rule else ""))
    return lines


_LEADS: dict[str, Callable[[str], str]] = {
    "reason": str,
    "referee": str,
    "ruling": "Ruling: {}".format,
    "warning": "Warning: {}".format,
}
