"""Getting better: healing, and First Aid (B424)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, grade
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import wounds

_BOTCHED_FIRST_AID = 2  # HP lost


def hp_lost(fighter: Fighter) -> int:
    return max(0, scores.now(fighter).max_hp - scores.now(fighter).hp)


def heal(fighter: Fighter, points: int, bane_first: bool = True) -> int:
    """Gives the HP regained. Crippled limbs work again at full HP, and above -1 x HP he is no longer dying."""
    gained = max(0, min(points, hp_lost(fighter)))
    fighter.hp += gained
    if bane_first:  # the wounds that Regeneration would leave
        fighter.bane_wounds = max(0, fighter.bane_wounds - gained)
    if gained and not hp_lost(fighter):
        fighter.crippled = []
    if scores.now(fighter).hp > -scores.now(fighter).max_hp:
        fighter.dying = False
    return gained


def refresh(fighter: Fighter, points: int) -> int:
    """Gives the FP regained."""
    gained = max(0, min(points, scores.now(fighter).max_fp - scores.now(fighter).fp))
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
