"""Getting better: healing in a fight, and rest between fights (B423-427)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, grade, succeeds
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import wounds

# In seconds
_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR

_MOST_DAYS = 400  # of rolls; past that, anyone living has mended
_BOTCHED_FIRST_AID = 2  # HP lost


def hp_lost(fighter: Fighter) -> int:
    return max(0, scores.of(fighter, "max_hp") - scores.of(fighter, "hp"))


def heal(fighter: Fighter, points: int) -> int:
    """Gives the HP regained. Crippled limbs work again at full HP, and above -1 x HP he is no longer dying."""
    gained = max(0, min(points, hp_lost(fighter)))
    fighter.hp += gained
    if gained and not hp_lost(fighter):
        fighter.crippled = []
    if scores.of(fighter, "hp") > -scores.of(fighter, "max_hp"):
        fighter.dying = False
    return gained


def refresh(fighter: Fighter, points: int) -> int:
    """Gives the FP regained."""
    gained = max(0, min(points, scores.of(fighter, "max_fp") - scores.of(fighter, "fp")))
    fighter.fp += gained
    return gained


def first_aid(table: Table, medic: Fighter, patient: Fighter, dice: Dice, mod: int) -> None:
    needed = scores.needed(table, medic, scores.skill(medic, "first_aid"), [Modifier("referee", mod)])
    result = table.check(medic, "first_aid", needed, grade)
    table.result["healed"] = 0
    if result == CRITICAL_FAILURE:
        table.tell("{who} makes {patient} worse[, by {lost} HP].", who=medic, patient=patient, lost=_BOTCHED_FIRST_AID)
        wounds.suffer(table, patient, [wounds.wound_of(patient, hit_locations.torso(patient), _BOTCHED_FIRST_AID)])
    elif result == FAILURE:
        table.tell("{who} fails to help {patient}.", who=medic, patient=patient)
    else:
        rolled = dice.high if result == CRITICAL_SUCCESS else table.roll(medic, "healing", dice)
        gained = table.result["healed"] = heal(patient, max(1, rolled) * wounds.hp_scale(patient))
        table.tell("{who} patches up {patient}[ for {gained} HP].", who=medic, patient=patient, gained=gained)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """1 FP for ten minutes, and an HT roll each day for 1 HP."""
    if fighter.dead:
        return
    refresh(fighter, seconds // (10 * _MINUTE))
    _outlast_effects(fighter, turns=seconds)
    days = seconds // _DAY
    for _ in range(min(days, _MOST_DAYS)):
        if hp_lost(fighter) and _mends(table, fighter):
            heal(fighter, wounds.hp_scale(fighter))
    if days > _MOST_DAYS:
        heal(fighter, hp_lost(fighter))
    if not fighter.dying and seconds >= _time_to_wake(fighter):
        fighter.unconscious = False


def _outlast_effects(fighter: Fighter, turns: int) -> None:
    fighter.effects = [effect for effect in fighter.effects if not effect.turns or effect.turns > turns]
    for effect in fighter.effects:
        if effect.turns:
            effect.turns -= turns


def _mends(table: Table, fighter: Fighter) -> bool:
    needed = scores.needed(table, fighter, scores.attribute(fighter, "ht"))
    return table.check(fighter, "healing", needed, succeeds)


def _time_to_wake(fighter: Fighter) -> int:
    hp = scores.of(fighter, "hp")
    if hp > 0:
        return 15 * _MINUTE
    return _HOUR if hp > -scores.of(fighter, "max_hp") else 12 * _HOUR
