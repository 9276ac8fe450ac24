"""A fighter's numbers as they stand now, after wounds, fatigue and posture."""

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model.fighter import Fighter

# Melee attack, defence, and to be shot (B551).
POSTURES = {
    "standing": (0, 0, 0),
    "crouching": (-2, 0, -2),
    "kneeling": (-2, -2, -2),
    "sitting": (-2, -2, -2),
    "crawling": (-4, -3, -2),
    "prone": (-4, -3, -2),
}


def hindrance(table: Table, fighter: Fighter, physical: bool = True) -> int:
    """What comes off DX, IQ and their skills."""
    total = table.mod("shock", fighter.shock) if fighter.shock else 0
    for effect in fighter.effects:
        total += table.mod(effect.name, effect.mod)
    if fighter.bound and physical:
        total += table.mod("bound", -4)
    return total


def reeling(fighter: Fighter) -> bool:
    return fighter.hp * 3 < fighter.max_hp and not fighter.supernatural_durability


def weary(fighter: Fighter) -> bool:
    return fighter.fp * 3 < fighter.max_fp


def helpless(fighter: Fighter) -> str:
    """Why he can neither act nor defend, if that is so."""
    if fighter.unconscious or fighter.dead:
        return "dead" if fighter.dead else "unconscious"
    for effect in fighter.effects:
        if effect.helpless:
            return f"helpless ({effect.name})"
    return ""


def dodge(table: Table, fighter: Fighter) -> int:
    score = table.score("Dodge", fighter.dodge) if table.explaining else fighter.dodge
    if fighter.hp < fighter.max_hp or fighter.fp < fighter.max_fp:
        outside = fighter.encumbrance + fighter.db  # bonuses are halved with it, and encumbrance is not
        if reeling(fighter):
            score += table.mod("under a third of HP", -((score + outside) // 2))
        if fighter.fp < fighter.max_fp and weary(fighter):
            score += table.mod("under a third of FP", -((score + outside) // 2))
    return score


def move(fighter: Fighter) -> int:
    if fighter.bound or fighter.posture == "sitting":
        return 0
    yards = max(min(1, fighter.move), fighter.move * (5 - fighter.encumbrance) // 5)
    for halved in (reeling(fighter) or fighter.hp < 0, weary(fighter)):
        yards -= yards // 2 * halved
    if fighter.posture == "prone":
        return min(1, yards)
    thirds = {"standing": 3, "crouching": 2}.get(fighter.posture, 1)
    return max(min(1, yards), yards * thirds // 3)


def strength(fighter: Fighter) -> int:
    return fighter.st - fighter.st // 2 * weary(fighter)


def leadership(table: Table, fighter: Fighter) -> int:
    if fighter.leadership is None:
        return table.score("Leadership at IQ-5", fighter.iq - 5) + hindrance(table, fighter, physical=False)
    return table.score("Leadership", fighter.leadership) + hindrance(table, fighter, physical=False)


def thrust(st: int) -> Dice:
    """Thrust damage (B16), for the bare hands of someone who has no weapon listed."""
    if st < 11:
        return Dice(1, add=(max(st, 1) + 1) // 2 - 7)
    if st > 70:
        return Dice(min(st // 10 + 1, 1000), add=2 if st < 100 and st % 10 >= 5 else 0)
    steps = (st - 11) // 2 if st <= 40 else (14, 17, 19, 21, 24, 26, 29)[(st - 40) // 5]
    return Dice(1 + steps // 4, add=steps % 4 - 1)
