"""Names for weapons and abilities: short, typable in a list, and different in more than case."""

import re
from itertools import chain, count

from onmark.core.text import fold
from onmark.sheets.gurps.common.parts import Usage

_LONGEST = 32


class Names:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        self.usages: dict[str, Usage] = {}  # by the name that each was given

    def new(self, *choices: str) -> str:
        """The first choice that is free, or else the first with a number."""
        names = [name for name in map(_typable, choices) if name] or ["Attack"]
        numbered = (f"{names[0]} {copy}" for copy in count(2))
        name = next(name for name in chain(names, numbered) if fold(name) not in self._taken)
        self._taken.add(fold(name))
        return name

    def of(self, usage: Usage, several: bool) -> str:
        """`several` is whether its owner has other usages."""
        name = self._choose(usage, several)
        self.usages[name] = usage
        return name

    def _choose(self, usage: Usage, several: bool) -> str:
        owner, mode = short(usage.owner), short(usage.usage)
        full = f"{owner} {mode}"
        if usage.natural and mode and re.match(r"nat[uü]r(?:al|el|lich)", fold(owner)):
            return self.new(mode, full)
        if fold(mode) in fold(owner) or not (several or usage.natural):
            return self.new(owner, full)
        skill = short(usage.skill_name)
        return self.new(full, "" if fold(skill) in fold(full) else f"{full} {skill}")


def _typable(name: str) -> str:
    return " ".join(re.sub(r"""[,;:=#"“”()\[\]]""", " ", name).split())[: 2 * _LONGEST].strip()


def short(name: str) -> str:
    """`Innate Attack (Chain Gun)` is a Chain Gun, and `Bow (ST 12, Fine)` a Bow."""
    if inner := re.match(r"innate attack\s*\d*\s*\(([^);,]+)", name, re.IGNORECASE):
        name = inner[1]
    name = re.sub(r"^(?:Teeth|Claws), (?=Fangs|Talons|Hooves|\w+ (?:Beak|Talons))", "", name)
    name = re.sub(r"^(Teeth|Claws), (Sharp|Blunt)", r"\2 \1", name)
    name = re.sub(r"\s\d+d(?:[+-]\d+)?$", "", re.split(r"[(\[]", name)[0].strip()) or name
    if len(name) > _LONGEST:
        name = name.split(",")[0]
    return name if len(name) <= _LONGEST else name[: _LONGEST + 1].rsplit(" ", 1)[0]
