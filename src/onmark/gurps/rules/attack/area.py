"""Areas, cones and explosions (B413-415): one attack, on everyone who is caught in it."""

from msgspec.structs import replace

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.attack import BY_THE_RULES, Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import graded
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import apply, damage_roll, to_hit
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import hit_locations, luck, scores
from onmark.gurps.rules.on_map.things import StandIn

_FRAGMENTS = scores.Basis("fragments", 15)
_FRAGMENT_YARDS = 5  # how far they fly, for each of their dice
_FRAGMENT_MARGIN = 3  # for each further hit
_MOST_FRAGMENTS = 10


class Area(Volley, kw_only=True):
    """It has an Attack for each target. There is one roll to hit, against the first, and one for damage."""

    missed: bool = False

    def rolled_for(self) -> list[Attack]:
        return self.attacks[:1]

    def before_defences(self, table: Table) -> None:
        first, *others = self.attacks
        if not first.hits:  # it comes down somewhere else, and so there is nothing to rule on
            self.missed, self.attacks, self.ruled = True, [first], BY_THE_RULES
            if first.weapon.ranged and not (first.weapon.cone or first.malfunction) and first.off_by:
                wording = "{who}'s {weapon} goes {yards:yard} wide."
                table.confide(wording, who=first.attacker, weapon=first.weapon.name, yards=first.yards_off)
            return
        for attack in others:
            attack.hits, attack.margin, attack.aimed_at = first.hits, first.margin, hit_locations.torso(attack.target)

    def before_damage(self, table: Table, botches: dict[Fighter, Botches]) -> None:
        first = self.attacks[0]
        goes_off = not self.missed and any(attack.hits or attack.beyond_blast for attack in self.attacks)
        if first.damage.is_rolled and goes_off:
            rolled = table.roll(
                first.attacker, "damage", luck.dice_for(table, first.attacker, "damage", first.damage.dice)
            )
            for attack in self.attacks:
                attack.rolled_damage = rolled

    def outcome(self, state: State, table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
        """Fragments can hit even one who has dodged the blast."""
        outcome = super().outcome(state, table, target, landed)
        blast = next(attack for attack in reversed(self.attacks) if attack.target is target)
        if not (self.missed or isinstance(target, StandIn)) and (fragments := _fragments(table, blast)):
            apply.add(table, target, outcome, damage_roll.land(state, table, fragments))
        return outcome


def place(attack: Attack, yards: float) -> None:
    """Put the target so far from the centre of an explosion. Anyone who is not struck is at least a yard from it."""
    if yards:
        attack.situation = replace(attack.situation, from_centre=max(1, yards))
        attack.aimed_at, attack.dive = hit_locations.torso(attack.target), True


def fragment_yards(damage: Damage) -> int:
    return _FRAGMENT_YARDS * damage.fragments.count if damage.fragments else 0


def _fragments(table: Table, blast: Attack) -> Attack | None:
    """Those that hit the blast's target, at random locations (B414)."""
    dice, yards = blast.damage.fragments, blast.situation.from_centre
    if dice is None or yards > fragment_yards(blast.damage):
        return None
    modifiers = [Modifier("range", to_hit.range_modifier(yards)), Modifier("size", scores.now(blast.target).sm)]
    needed = scores.needed(table, blast.attacker, _FRAGMENTS, modifiers)
    margin = table.check(blast.attacker, "fragments", needed, graded, blast.target).margin
    if margin < 0:
        return None
    damage = Damage("cut", dice)
    weapon, hits = Weapon(name="fragments", damage=damage), min(_MOST_FRAGMENTS, 1 + margin // _FRAGMENT_MARGIN)
    return Attack(blast.attacker, blast.target, weapon, damage, None, declared=blast.declared, hits=hits)
