"""A Coordinated Attack as declared, and what being part of one does to each roll (GURPS Powers p. 165)."""

from typing import Literal

from msgspec import Struct

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model.attack import BY_THE_RULES, Attack, RuledResults
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import scores

RULE = "Powers p. 165"
Mode = Literal["overwhelm", "wound", "launch"]
SAME_POWER = Modifier("same power", 2)
SHARED_BONUSES = {"power": SAME_POWER, "source": Modifier("same source", 1), "focus": Modifier("same focus", 1)}


class Team(Struct):
    mode: Mode
    target: Fighter
    declared: list[Attack]  # in the order named, with any who opt out
    opted_out: list[Attack] = []
    jump: bool = False  # the friend who is launched coordinates too
    vertical: bool = False
    ruled: RuledResults = BY_THE_RULES
    distance: float | None = None  # if the referee fixes it
    aim: str = ""  # the hex that a friend is launched at

    @property
    def attacks(self) -> list[Attack]:
        """Those that are made together."""
        return [attack for attack in self.declared if not any(attack is alone for alone in self.opted_out)]

    @property
    def fighters(self) -> list[Fighter]:
        attackers = [attack.attacker for attack in self.declared]
        return [*attackers, self.target] if self.jump else attackers

    @property
    def size(self) -> int:
        return len(self.fighters)


class TeamVolley(Volley, kw_only=True):
    """What the modes have in common."""

    team: Team

    @property
    def fighters(self) -> list[Fighter]:
        return self.team.fighters

    def before_damage(self, table: Table, botches: dict[Fighter, Botches]) -> None:
        if botches[self.team.target].falls:
            table.ruling("a fall in the middle does not worsen later defences against the same attack")


def team_penalty(fighter: Fighter, size: int) -> Modifier:
    others = size - 1
    if scores.now(fighter).ets:
        return Modifier(f"{size} attackers, with Enhanced Time Sense", -2 * others)
    return Modifier(f"{size} attackers", -3 * others)


def shared_bonus(weapons: list[Weapon]) -> Modifier:
    """The better of those that hold."""
    for field, bonus in SHARED_BONUSES.items():
        kinds = {fold(getattr(weapon, field)) for weapon in weapons}
        if len(weapons) > 1 and len(kinds) == 1 and "" not in kinds:
            return bonus
    return Modifier("nothing shared", 0)
