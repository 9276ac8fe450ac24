"""Slamming into a foe, or into something solid (B371)."""

from onmark.core.table import Table
from onmark.gurps.model.attack import Declaration
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import apply
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import penetration
from onmark.gurps.rules.injury.collisions import impact
from onmark.gurps.rules.injury.consequences import FALLS, NOTHING
from onmark.gurps.rules.injury.penetration import Hit


class Slam(Volley, kw_only=True):
    """Each hurts the other. Whoever rolls twice the other's damage floors him; a slam that at least matches may too."""

    speed: float
    recoil: Hit | None = None  # what the target does to the attacker

    def outcome(self, state: State, table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
        if not landed:
            return Outcome()
        attacker = self.attacks[0].attacker
        damage = impact(scores.now(target).max_hp, self.speed)
        pending = penetration.pending_on(attacker, hit_locations.torso(attacker), damage)
        self.recoil = penetration.roll(table, attacker, pending, target)
        outcome = super().outcome(state, table, target, landed)
        dealt, taken = landed[0].hits[0].basic, self.recoil.basic
        if _floors(dealt, taken) or (dealt > 0 and dealt >= taken and not _keeps_his_feet(table, target)):
            outcome.consequences |= FALLS
        return outcome

    def after_wounds(self, table: Table, outcome: Outcome) -> None:
        if self.recoil is not None:
            falls = _floors(self.recoil.basic, outcome.landed[0].hits[0].basic)
            apply.hurt_alone(
                table, self.attacks[0].attacker, self.recoil, FALLS if falls else NOTHING, by=[self.attacks[0].target]
            )


def _floors(dealt: int, taken: int) -> bool:
    return dealt > 0 and dealt >= 2 * taken


def _keeps_his_feet(table: Table, target: Fighter) -> bool:
    needed = scores.needed(table, target, scores.attribute(target, "dx"), reaction=True)
    return table.check(target, "footing", needed, succeeds)


def declared(state: State, table: Table, attacker: Fighter, target: Fighter, speed: float, said: Declaration) -> Slam:
    damage = impact(scores.now(attacker).max_hp, speed)
    body = Weapon(name="slam", skill=scores.slam_skill(attacker), damage=damage, unarmed=True)
    return Slam(attacks=[declare(state, table, attacker, target, body, said)], speed=speed)
