"""A Multiple Attack, which is a Sweep or Rapid Fire before 6th edition."""

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.attack import path
from onmark.hero.rules.attack.attack import Attack, Hit


def targets_of(attack: Attack, place: int, targets: list[Fighter]) -> list[Fighter]:
    """The attacks go to the targets in the order named, and round again."""
    return targets if attack.weapon.at_a_spot else [targets[place % len(targets)]]


def carry_on(state: State, table: Table, first: Attack, targets: list[Fighter], landed: bool) -> list[Hit]:
    """The attacks after the first. A miss loses the rest, which are paid for all the same."""
    hits: list[Hit] = []
    for place, attack in enumerate(first.others, 1):
        if not landed or attack.attacker.down:
            table.tell("{who} loses the rest of the Multiple Attack.", who=attack.attacker)
            for lost in first.others[place - 1 :]:
                path.pay_costs(state, table, lost)
            break
        more = path.resolve(state, table, [attack], targets_of(attack, place, targets))
        hits, landed = hits + more, bool(more)
    return hits
