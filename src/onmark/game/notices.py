"""A reader's warnings about a sheet: which of them matter, and the line that puts each right."""

from collections.abc import Iterable

from msgspec import Struct

from onmark.core.names import candidates
from onmark.language.command import Line
from onmark.language.tokens import quote

NO_RULE_ACTS = "No rule acts on these traits, so they are up to you: "  # a simulation repeats what follows it


class Fix(Struct, frozen=True, omit_defaults=True):
    """A line for the referee to finish: `VERB fighter [item] key=value`."""

    verb: str
    key: str
    item: str = ""  # the weapon, power or spell that the line names after the fighter
    value: str = ""  # a suggestion, if there is a likely one

    def line(self, fighter: str) -> str:
        words = [self.verb, quote(fighter), *([quote(self.item)] if self.item else [])]
        return f"{' '.join(words)} {self.key}={quote(self.value) if self.value else ''}"

    def is_made_by(self, line: Line) -> bool:
        if line.command.verb != self.verb or self.key not in line:
            return False
        return not self.item or bool(candidates(str(line.get(line.command.words[1].name, "")), [self.item]))


class Notice(Struct, frozen=True, omit_defaults=True):
    text: str
    fix: Fix | None = None
    serious: bool = True  # until it is dealt with, an ordinary attack or defence may come out wrong


def ranked(warnings: Iterable[str | Notice]) -> list[Notice]:
    """Each once, the serious ones first. Plain text is a minor warning."""
    notices = [Notice(one, serious=False) if isinstance(one, str) else one for one in warnings]
    once: dict[str, Notice] = {}
    for notice in sorted(notices, key=lambda notice: not notice.serious):
        once.setdefault(notice.text, notice)
    return list(once.values())
