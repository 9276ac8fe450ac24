"""A Coordinated Attack as declared, and what being part of one does to each roll (GURPS Powers p. 165)."""

from typing import Literal

from msgspec import Struct

from onmark.core.text import fold
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.apply import BY_THE_RULES, RuledResults

RULE = "Powers p. 165"
Mode = Literal["overwhelm", "wound", "launch"]


class Team(Struct):
    """A coordinated attack, as declared."""

    mode: Mode
    target: Fighter
    declared: list[Attack]  # in the order named, with any who opt out
    opted_out: list[Attack] = []
    jump: bool = False
    vertical: bool = False
    ruled: RuledResults = BY_THE_RULES
    distance: float | None = None  # if the referee fixes it

    @property
    def size(self) -> int:
        return len(self.declared) + self.jump

    @property
    def strikes(self) -> list[Attack]:
        if not self.opted_out:
            return self.declared
        return [strike for strike in self.declared if not any(strike is alone for alone in self.opted_out)]

    @property
    def fighters(self) -> list[Fighter]:
        return [strike.attacker for strike in self.declared] + [self.target] * self.jump


def team_penalty(fighter: Fighter, size: int) -> tuple[str, int]:
    label = f"{size} attackers" + (", with Enhanced Time Sense" if fighter.ets else "")
    return label, -(2 if fighter.ets else 3) * (size - 1)


def shared_bonus(weapons: list[Weapon]) -> tuple[str, int]:
    for field, bonus in (("power", 2), ("source", 1), ("focus", 1)):
        kinds = {fold(getattr(weapon, field)) for weapon in weapons}
        if len(kinds) == 1 and "" not in kinds and len(weapons) > 1:
            return f"same {field}", bonus
    return "", 0


def overwhelm_penalties(target: Fighter, hits: int) -> tuple[int, int]:
    """To active defences, and to resistance rolls."""
    others = max(0, hits - 1)
    return (-others, -(others // 2)) if target.ets else (-2 * others, -others)
