"""A shotgun so close that its pellets strike as one (B409)."""

from msgspec.structs import replace

from onmark.core.limits import MOST_DICE, MOST_SCORE
from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import floored


def mass_pellets(table: Table, attack: Attack) -> None:
    """Under a tenth of its half-damage range. A range that nobody gave is not taken to be close."""
    weapon, yards, damage = attack.weapon, attack.situation.range, attack.damage
    known = yards > 0 or attack.declared.range is not None
    if not (known and 10 * yards < weapon.half_range and damage.is_rolled):
        return
    times = attack.massed = weapon.pellets // 2
    count, add = min(MOST_DICE, damage.dice.count * times), max(-MOST_SCORE, min(MOST_SCORE, damage.dice.add * times))
    attack.damage = replace(damage, dice=floored(replace(damage.dice, count=count, add=add), damage.type))
    wording = "So close, each shell is one hit: its damage and the DR that it meets are x {times}."
    table.explain("B409", wording, times=times)
