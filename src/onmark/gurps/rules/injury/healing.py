"""Getting better: healing in a fight, and rest between fights (B423-427)."""

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import BLUNDER, CRITICAL, FAILURE, grade, succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.character.hit_locations import torso
from onmark.gurps.rules.injury.wounds import suffer, wound_of

_DAY = 86_400
_MOST_DAYS = 400  # of rolls; past that, anyone living has mended


def heal(fighter: Fighter, points: int) -> int:
    """Gives the HP regained. Crippled limbs work again at full HP."""
    gained = max(0, min(points, fighter.max_hp - fighter.hp))
    fighter.hp += gained
    if gained and fighter.hp >= fighter.max_hp:
        fighter.crippled = []
    fighter.dying = fighter.dying and fighter.hp <= -fighter.max_hp
    return gained


def _scale(fighter: Fighter) -> int:
    """The large heal in proportion."""
    return fighter.max_hp // 10 or 1


def first_aid(table: Table, medic: Fighter, patient: Fighter, dice: Dice, mod: int) -> None:
    if medic.first_aid is None:
        skill = table.score("First Aid at IQ-4", medic.iq - 4)
    else:
        skill = table.score("First Aid", medic.first_aid)
    skill += scores.hindrance(table, medic, physical=False) + table.mod("referee", mod)
    result = table.check(medic, "first_aid", skill, grade)
    table.result["healed"] = 0
    if result == BLUNDER:
        table.tell("{who} makes {patient} worse[, by {lost} HP].", who=medic, patient=patient, lost=2)
        suffer(table, patient, [wound_of(patient, torso(patient), 2)])
    elif result == FAILURE:
        table.tell("{who} fails to help {patient}.", who=medic, patient=patient)
    else:
        rolled = dice.high if result == CRITICAL else table.roll(medic, "healing", dice)
        gained = table.result["healed"] = heal(patient, max(1, rolled) * _scale(patient))
        table.tell("{who} patches up {patient}[ for {gained} HP].", who=medic, patient=patient, gained=gained)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """1 FP for ten minutes, and an HT roll each day for 1 HP."""
    if fighter.dead:
        return
    fighter.fp = max(fighter.fp, min(fighter.max_fp, fighter.fp + seconds // 600))
    for effect in fighter.effects:
        effect.turns = effect.turns - seconds if effect.turns > seconds else -bool(effect.turns)
    fighter.effects = [effect for effect in fighter.effects if effect.turns >= 0]
    for _ in range(min(seconds // _DAY, _MOST_DAYS)):
        if fighter.hp < fighter.max_hp and table.check(fighter, "healing", fighter.ht + fighter.fit, succeeds):
            heal(fighter, _scale(fighter))
    if seconds // _DAY > _MOST_DAYS:
        heal(fighter, fighter.max_hp - fighter.hp)
    if not fighter.dying and seconds >= (900 if fighter.hp > 0 else 3600 if fighter.hp > -fighter.max_hp else 43_200):
        fighter.unconscious = False
