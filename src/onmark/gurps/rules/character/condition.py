"""What wounds, fatigue, load and posture leave of a fighter (B419, B426)."""

from collections.abc import Iterator

from onmark.core import effects
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.gurps.model.conditions import HELPLESS
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.character.postures import POSTURES


def reeling(fighter: Fighter) -> bool:
    his = scores.now(fighter)
    return his.hp * 3 < his.max_hp and not his.supernatural_durability


def weary(fighter: Fighter) -> bool:
    his = scores.now(fighter)
    return his.fp * 3 < his.max_fp


def helpless(fighter: Fighter, struggling: bool = False) -> str:
    """Why he can neither act nor defend, if that is so. A pin does not keep him from `struggling` against it."""
    if fighter.dead:
        return "dead"
    if fighter.unconscious:
        return "unconscious"
    if fighter.effects and (effect := effects.imposing(fighter, HELPLESS)):
        return f"helpless ({effect.name})"
    return "pinned" if fighter.held and pinned(fighter) and not struggling else ""


def pinned(fighter: Fighter) -> bool:
    return any(hold.pinned for hold in fighter.held)


def lame(fighter: Fighter) -> bool:
    if not (lost := (*fighter.crippled, *fighter.severed)):
        return False
    return any(one.part in ("leg", "foot") and one.name in lost for one in hit_locations.body_of(fighter).locations)


def shield_bonus(fighter: Fighter) -> int:
    """A shield that is put away, dropped or broken gives none."""
    if not (bonus := scores.now(fighter).db):
        return 0
    shields = [one for one in fighter.weapons if one.block is not None]
    return 0 if shields and all(one.stowed or one.mishap in ("dropped", "broken") for one in shields) else bonus


def dodge_needed(table: Table, fighter: Fighter) -> int:
    """His Dodge as his condition leaves it, which is never below 1 (B17). A shield's bonus is still to be added."""
    dodge = scores.needed(table, fighter, scores.dodge(fighter))
    if reeling(fighter):
        dodge += table.mod("under a third of HP", -_half_of(fighter, dodge))
    if weary(fighter):
        dodge += table.mod("under a third of FP", -_half_of(fighter, dodge))
    if dodge < 1 and (short := 1 - dodge - shield_bonus(fighter)) > 0:
        dodge += table.mod("never below 1", short)
    return dodge


def _half_of(fighter: Fighter, dodge: int) -> int:
    """What halving takes, rounded down. A shield's bonus is halved with it, and encumbrance comes off afterwards."""
    return (dodge + scores.now(fighter).encumbrance + shield_bonus(fighter)) // 2


def strength_halved(fighter: Fighter) -> Iterator[Modifier]:
    if weary(fighter):
        yield Modifier("under a third of FP", -(scores.now(fighter).st // 2))


def load_fifths(fighter: Fighter) -> int:
    """How many fifths of his Move, or of a jump, his encumbrance leaves him (B17)."""
    return max(0, 5 - scores.now(fighter).encumbrance)


def move(fighter: Fighter) -> int:
    points = movement_points(fighter)
    return max(1, int(points * POSTURES[fighter.posture].move)) if points else 0


def movement_points(fighter: Fighter) -> int:
    """His Move before posture, which on a map is paid for hex by hex."""
    basic = scores.now(fighter).move
    if fighter.bound or pinned(fighter) or fighter.posture == "sitting" or basic <= 0:
        return 0
    yards = max(1, basic * load_fifths(fighter) // 5)
    if (reeling(fighter) or scores.now(fighter).hp < 0) and not fighter.raging:
        yards -= yards // 2
    if weary(fighter):
        yards -= yards // 2
    return yards
