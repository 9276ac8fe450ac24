"""What a defender has used up, as a value: the only thing that ties one attacker's chances to the next one's."""

from typing import NamedTuple

from onmark.core.enumeration import outcomes
from onmark.core.table import QUIET, Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import Variant
from onmark.gurps.rules.attack import defence, defence_limits, to_hit
from onmark.gurps.rules.attack.defence import Botches


class Footwork(NamedTuple):
    weapons: tuple[tuple[int, str], ...]  # each one's parries, or that it is lost: how makes no difference to a defence
    blocks: int
    retreated_from: str
    variant: Variant
    off_balance: bool
    falls: bool = False
    shield: str = ""
    botched: str = ""

    @classmethod
    def of(cls, fighter: Fighter, slips: Botches) -> "Footwork":
        weapons = tuple([(0, "dropped") if weapon.mishap else (weapon.parries, "") for weapon in fighter.weapons])
        own = fighter.blocks, fighter.retreated_from, fighter.variant, fighter.off_balance
        return cls(weapons, *own, slips.falls, slips.shield, slips.weapon)

    @property
    def slipped(self) -> bool:
        return bool(self.falls or self.shield or self.botched)

    def restore(self, fighter: Fighter) -> Botches:
        for weapon, (parries, mishap) in zip(fighter.weapons, self.weapons, strict=True):
            weapon.parries, weapon.mishap = parries, mishap  # type: ignore[assignment]
        fighter.blocks, fighter.retreated_from, fighter.variant, fighter.off_balance = self[1:5]
        return Botches(self.falls, self.shield, self.botched)


class Arrival(NamedTuple):
    """How an attack arrives, or what is left of it after the defence."""

    hits: int
    critical: bool
    succeeded: bool  # with hits but no success, it is a near miss that struck the torso
    stopped_by: str = ""

    def onto(self, strike: Attack) -> None:
        strike.hits, strike.critical, strike.near_miss = self.hits, self.critical, self.hits > 0 and not self.succeeded
        strike.stopped_by = self.stopped_by  # type: ignore[assignment]


def arrivals(strike: Attack) -> dict[Arrival, float]:
    def roll(table: Table) -> Arrival:
        to_hit.roll(table, strike)
        return Arrival(strike.hits, strike.critical, strike.hits > 0 and not strike.near_miss)

    return outcomes(roll, forced=True)


def threat(strike: Attack, footwork: Footwork) -> object:
    """Equal for attacks that are defended alike, so that the work on one serves the others."""
    footwork.restore(strike.target)
    offered = [
        (one.kind, defence.needed(QUIET, strike, one), one.weapon and one.weapon.name)
        for one in defence.on_offer(strike).values()
    ]
    declared = (
        strike.declared.defend,
        strike.declared.retreat and strike.attacker.name,
        strike.declared.acrobatic,
        strike.declared.drop,
        strike.weapon.ranged,
    )
    return *offered, *declared, defence_limits.defenceless(strike)


def defended(strike: Attack, arrival: Arrival, footwork: Footwork) -> dict[tuple[Arrival, Footwork], float]:
    if not arrival.hits or arrival.critical:
        return {(arrival, footwork): 1.0}

    def roll(table: Table) -> tuple[Arrival, Footwork]:
        arrival.onto(strike)
        slips = footwork.restore(strike.target)
        defence.defend(table, strike, slips)
        return Arrival(strike.hits, False, arrival.succeeded, strike.stopped_by), Footwork.of(strike.target, slips)

    return outcomes(roll)
