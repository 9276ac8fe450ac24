"""Extra effort in combat (B357): 1 FP for each Mighty Blow, blow of a Flurry or Feverish Defense."""

from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import fatigue, wounds
from onmark.gurps.rules.injury.wounds import Wound

_NAMES = {"mighty": "Mighty Blows", "flurry": "Flurry of Blows"}


def strike_mightily(table: Table, attack: Attack) -> None:
    weapon = attack.weapon
    if weapon.ranged or weapon.source or weapon.power or weapon.spell or not attack.damage.is_rolled:
        table.forbid(f"Mighty Blows is for melee damage that comes from ST, which {weapon.name} is not")
    extra = max(2, attack.damage.dice.count)
    attack.damage_bonus += extra
    table.explain("B357", "Mighty Blows adds {extra} to the damage rolled.", extra=extra)


def check(table: Table, attacker: Fighter, attacks: list[Attack]) -> None:
    """For all the attacks of a maneuver that he has just taken."""
    efforts, costs = [], 0
    for attack in attacks:
        costs += attack.weapon.fp
        if attack.declared.effort != "none":
            efforts.append(attack.declared.effort)
    if not efforts:
        return
    if len({*efforts, attacker.effort or efforts[0]}) > 1:
        table.forbid("there is one kind of extra effort in attack each turn: Mighty Blows, or Flurry of Blows")
    if "mighty" in efforts and attacker.maneuver != "attack":
        table.forbid(f"Mighty Blows needs a plain Attack, not {attacker.maneuver}")
    if "flurry" in efforts and any(attack.declared.effort == "flurry" and not attack.rapid for attack in attacks):
        table.forbid("Flurry of Blows is for a blow of a Rapid Strike, and the flag for that is rapid")
    _check_fp(table, attacker, _NAMES[efforts[0]], len(efforts) + costs)
    attacker.effort = efforts[0]


def check_feverish(table: Table, attack: Attack) -> None:
    _check_fp(table, attack.target, "Feverish Defense", 1)


def _check_fp(table: Table, fighter: Fighter, name: str, points: int) -> None:
    has = scores.now(fighter).fp if fatigue.tires(fighter) else 0
    if has < points:
        table.forbid(f"{name} takes {points} FP here, and {fighter.name} has {has}")


def can_be_feverish(fighter: Fighter) -> bool:
    """He keeps it up for as long as he has the FP."""
    return scores.now(fighter).fp > 0


def pay(table: Table, attack: Attack) -> None:
    """For an attack that was made with extra effort."""
    attacker = attack.attacker
    table.explain("B357", "{name} costs 1 FP.", name=_NAMES[attack.declared.effort])
    fatigue.spend(table, attacker, 1)
    if attack.overreached:
        wounds.suffer(table, attacker, [strain(table, attacker)])


def strain(table: Table, fighter: Fighter) -> Wound:
    """What a critical failure costs besides."""
    table.tell("{who} overreaches[, and loses 1 HP].", who=fighter)
    return Wound(hit_locations.torso(fighter), "torso", 1)
