"""How much damage odds are given for. The exact method keeps a chance for every total, up to the greatest."""

from collections.abc import Iterable

from onmark.core.errors import Refused
from onmark.game.understood import NotUnderstood
from onmark.gurps.model.attack import Attack

_MOST_DAMAGE = 1_000_000  # of one roll
_MOST_EXACT = 50_000  # of a whole line


def check(attacks: Iterable[Attack]) -> None:
    for attack in attacks:
        if (dice := attack.damage.dice).high > _MOST_DAMAGE:
            raise Refused(f"odds and plans are for damage rolls of at most {_MOST_DAMAGE:,}, and {dice} can do more")


def require_exact(attacks: Iterable[Attack]) -> None:
    if sum(attack.damage.dice.high * attack.projectiles for attack in attacks) > _MOST_EXACT:
        raise NotUnderstood("too much damage")
