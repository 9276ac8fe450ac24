"""An attacking maneuver (B365, B370, B417): the one or two attacks that it makes, and the Feint that may lead them."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from onmark.core import pools
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.attack import BY_THE_RULES, Attack, RuledResults
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import Maneuver, Variant
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import defence_limits, feint, path, to_hit
from onmark.gurps.rules.attack.area import Area
from onmark.gurps.rules.attack.options import effort
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import alternative_abilities, gear, scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.magic import charges
from onmark.gurps.rules.on_map import situation
from onmark.gurps.rules.on_map.blasts import Blast
from onmark.gurps.rules.supplies import ammunition, costs, hands
from onmark.gurps.rules.turn import maneuvers


class AttackManeuver(Struct, gc=False):
    attacker: Fighter
    volleys: list[Volley]  # more than one for a Rapid Strike, two weapons, All-Out Attack (Double) or a spray
    name: Maneuver = "attack"
    variant: Variant = ""  # of All-Out Attack
    rapid: bool = False
    stands: bool = False  # he rises from kneeling, in place of the step
    approach: Callable[[], bool] | None = None  # on a map, it moves him first, and is False if he is stopped
    leaves_one: bool = False  # the second attack of an All-Out Attack (Double) is left for another line

    @property
    def attacks(self) -> list[Attack]:
        return [attack for volley in self.volleys for attack in volley.attacks]


def volley_of(attack: Attack, ruled: RuledResults = BY_THE_RULES) -> Volley:
    """For an attack that has one target."""
    kind = Volley if not attack.spreads else Blast if attack.situation.aim else Area
    return kind(attacks=[attack], ruled=ruled)


def as_rapid_strike(table: Table, first: Attack, second: Attack) -> None:
    if first.weapon.ranged:
        table.forbid("a Rapid Strike is for melee only")
    penalty = 3 if scores.now(first.attacker).master else 6
    for attack in (first, second):
        attack.rapid, attack.hit_modifiers = True, (Modifier("Rapid Strike", -penalty),)
        if attack.declared.effort == "flurry":
            attack.hit_modifiers += (Modifier("Flurry of Blows", penalty - penalty // 2),)


def with_two_weapons(table: Table, first: Attack, second: Attack) -> None:
    attacker = first.attacker
    if first.weapon.held and second.weapon in gear.same_thing(attacker, first.weapon):
        table.forbid("attacking with two weapons takes two different ones")
    first.hit_modifiers = second.hit_modifiers = (Modifier("two weapons", -4),)
    if not scores.now(attacker).ambidextrous:
        second.hit_modifiers += (Modifier("off hand", -4),)
    if first.target is second.target:
        first.defence_modifiers = second.defence_modifiers = (Modifier("two weapons at once", -1),)


def brace_against_charge(table: Table, attack: Attack, yards: int) -> None:
    if not attack.attacker.waiting or attack.weapon.ranged:
        table.forbid("a thrust braced against a charge is a melee attack from a Wait")
    attack.damage_bonus += yards // 2


def make(state: State, table: Table, maneuver: AttackManeuver) -> None:
    if begin(state, table, maneuver):
        carry_out(state, table, maneuver)


def begin(state: State, table: Table, maneuver: AttackManeuver, earlier: Sequence[Attack] = ()) -> bool:
    """Check all of it, and take the maneuver. False if he hesitates. `earlier` are the line's attacks so far."""
    attacker = maneuver.attacker
    attacks: list[Attack] = []
    rolled_for: list[Attack] = []
    for volley in maneuver.volleys:
        attacks += volley.attacks
        rolled_for += volley.rolled_for()
    maneuvers.check_not_stuck(state, table, attacker)
    if attacker.sets:
        alternative_abilities.check_together(table, attacker, [attack.weapon for attack in attacks])
    check_supplies(state, table, rolled_for)
    for attack in attacks:
        defence_limits.check_declared(table, [attack], earlier)
        if attack.target.dead:
            table.warn("{who} is already dead.", who=attack.target)
        elif attack.target.cover:
            table.warn("{who} is under full cover.", who=attack.target)
    if not maneuvers.take(state, table, attacker, maneuver.name, maneuver.variant):
        return False
    attacker.underway = None
    if maneuver.leaves_one and state.round:
        attacker.attacks_left += 1
    if maneuver.approach:
        to_hit.check_possible(table, attacks[0])
        if not maneuver.approach():
            return False
    effort.check(table, attacker, rolled_for)
    if maneuver.rapid:
        if attacker.rapid:
            table.forbid(f"{attacker.name} has made this turn's one Rapid Strike")
        attacker.rapid = True
    if maneuver.stands:
        _rise(table, attacker, earlier)
    skill = to_hit.check_possible(table, rolled_for[0])
    for attack in rolled_for[1:]:
        to_hit.check_possible(table, attack)
    is_rolled_next = type(maneuver.volleys[0]) is Volley and maneuver.variant != "feint"
    if is_rolled_next and not table.summing:
        rolled_for[0].skill = skill
    return True


def _rise(table: Table, attacker: Fighter, earlier: Sequence[Attack]) -> None:
    if attacker.posture not in ("standing", "crouching", "kneeling"):
        table.forbid(f"only rising from kneeling can replace the step, and {attacker.name} is {attacker.posture}")
    if attacker.posture == "standing" and not any(one.attacker is attacker for one in earlier):
        table.warn("Nothing comes of stand here: {who} is standing already.", who=attacker)
    maneuvers.check_posture(table, attacker, upright=True)
    if attacker.stepped and attacker.posture == "kneeling":
        table.forbid(f"{attacker.name} has taken this turn's step, which rising would replace")
    attacker.posture = "standing"


def check_supplies(state: State, table: Table, attacks: list[Attack]) -> None:
    """Make sure that one fighter has the weapons in hand for these attacks, and the shots and FP for them all."""
    checked = []
    for attack in attacks:
        attacker, weapon = attack.attacker, attack.weapon
        if weapon.name not in checked:
            checked.append(weapon.name)
            if weapon.ammo:
                ammunition.check(state, table, attacker, weapon, _shots_of(weapon, attacks))
            wield(state, table, attacker, weapon)
            if not costs.is_free(weapon):
                costs.check(state, table, attacker, weapon, _uses_of(weapon, attacks))
    if len(checked) > 1:
        costs.check_together(state, table, attacker, [attack.weapon for attack in attacks])


def _shots_of(weapon: Weapon, attacks: list[Attack]) -> int:
    return sum([one.shots + one.wasted for one in attacks if one.weapon.name == weapon.name and one.fires])


def _uses_of(weapon: Weapon, attacks: list[Attack]) -> int:
    return sum([one.weapon.name == weapon.name and not one.same_burst for one in attacks])


def wield(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    """Make sure that the weapon can be used now."""
    if weapon.set or weapon.disabled or weapon.off:
        alternative_abilities.bring_to_bear(state, table, attacker, weapon)
    gear.check_in_hand(state, table, attacker, weapon)
    hands.check(state, table, attacker, weapon)
    if why := holds.cannot_wield(attacker, weapon):
        table.forbid(why)
    if weapon.unbalanced and weapon.parries and attacker.waiting:
        table.forbid(f"{attacker.name}'s {weapon.name} is unbalanced, and has parried this turn")


def carry_out(state: State, table: Table, maneuver: AttackManeuver) -> None:
    """Nothing is refused from here on: a second attack that the first has made impossible is lost."""
    attacker, first = maneuver.attacker, maneuver.volleys[0]
    weapon = first.attacks[0].weapon
    if maneuver.variant == "feint":
        feint.before(table, attacker, first.attacks[0])
    if len(maneuver.volleys) == 1:
        path.resolve(state, table, first)
    else:
        _one_after_another(state, table, maneuver)
    end(state, table, attacker, weapon)


def _one_after_another(state: State, table: Table, maneuver: AttackManeuver) -> None:
    attacker, (first, *later) = maneuver.attacker, maneuver.volleys
    pushed = table.result.get("knockback", 0)
    path.resolve(state, table, first)
    for volley in later:
        if (attack := volley.attacks[0]).situation.aim and table.result.get("knockback", 0) != pushed:
            attack.situation = replace(situation.of(state, attack), unseen=attack.situation.unseen)
        if can_follow(attack) or table.forced:
            path.resolve(state, table, volley)
        elif len(later) > 1 or attack.same_burst:
            table.tell("{who}'s attack on {target} is lost.", who=attacker, target=attack.target)
        else:
            table.tell("{who}'s second attack is lost.", who=attacker)


def can_follow(attack: Attack) -> bool:
    """Whether a later attack of a maneuver is still made, after all that the earlier ones have done to him."""
    attacker = attack.attacker
    upset = attacker.off_balance or attacker.stunned or attacker.out
    weapon = attack.weapon
    too_heavy = weapon.swung_out and (attack.strict or "hands" in weapon.typed)
    unready = weapon.off or weapon.holstered or weapon.mishap or weapon.stoppage or too_heavy
    spent = charges.is_spent(attack) or not pools.can_pay(attacker, None if attack.same_burst else weapon.spends)
    return not (upset or unready or spent or to_hit.objections(attack))


def end(state: State, table: Table, attacker: Fighter, weapon: Weapon) -> None:
    if not attacker.attacks_left:
        attacker.evaluate = None
    if not state.round:
        attacker.feint = None  # with no turns to count, it serves one attack
    if not weapon.ranged:
        attacker.cover = False
    if attacker.attacks_left and not attacker.out:
        table.confide("{who} has {left:attack} left.", who=attacker, left=attacker.attacks_left)
    maneuvers.finish(state, table, attacker)
