"""A gun that fails (B407). It can only where it has a Malf. number, and that takes the place of a critical miss."""

from functools import cache
from typing import NamedTuple

from onmark.core.table import Judge, Table
from onmark.dice.notation import THREE_D6
from onmark.gurps.model.attack import Attack, Malfunction
from onmark.gurps.model.success_rolls import Grade, Graded
from onmark.gurps.rules.character import gear


class Shot(NamedTuple):
    grade: Grade
    margin: int
    malfunctions: bool


@cache
def also_judged(judge: Judge[Graded], malf: int) -> Judge[Shot]:
    def judged(total: int, target: int) -> Shot:
        return Shot(*judge(total, target), total >= malf)

    return judged


def roll(table: Table, attack: Attack) -> Malfunction:
    table.explain(
        "B407", "That roll reaches the {weapon}'s Malf. of {malf}.", weapon=attack.weapon.name, malf=attack.weapon.malf
    )
    total = table.roll(attack.attacker, "malfunction", THREE_D6)
    if 9 <= total <= 11:
        return "jammed"
    return "misfired" if 5 <= total <= 14 else "broken"


def shots_fired(attack: Attack) -> int:
    """A gun that jams fires one first."""
    if attack.malfunction:
        return 1 if attack.malfunction == "jammed" else 0
    return attack.shots + attack.wasted


def suffer(table: Table, attack: Attack) -> None:
    fighter, weapon, fault = attack.attacker, attack.weapon, attack.malfunction
    if fault == "broken":
        gear.lose(fighter, weapon, "broken")
    elif fault == "jammed" or not weapon.revolver:
        for usage in gear.same_thing(fighter, weapon):
            usage.stoppage, usage.readies = fault, 0
    does = {"misfired": "misfires", "jammed": "jams", "broken": "breaks"}[fault]
    table.tell("{who}'s {weapon} {does}.", who=fighter, weapon=weapon.thing, does=does)
