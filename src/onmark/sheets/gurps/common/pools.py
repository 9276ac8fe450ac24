"""Hit Points and Fatigue Points, for creatures that have none or are saved wounded."""

from onmark.game.notices import Fix, Notice
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common.parts import Warnings


def fill_pools(fighter: Fighter, hp: int, hp_left: int, fp: int | None, fp_left: int, warnings: Warnings) -> None:
    """`fp` is None if the sheet has no such thing."""
    fighter.max_hp, fighter.hp = max(1, hp), hp_left + max(1, hp) - hp
    if hp < 1:
        warnings.append(Notice(f"The sheet gives HP {hp}, so 1 is used.", Fix("set", "max_hp")))
    if fp is None or fp < 1:
        fighter.max_fp = fighter.fp = 0
        warnings.append(Notice("The sheet gives no FP, so this fighter never tires.", Fix("set", "max_fp"), False))
    else:
        fighter.max_fp, fighter.fp = fp, fp_left
    for what, left, most in (("HP", fighter.hp, fighter.max_hp), ("FP", fighter.fp, fighter.max_fp)):
        if left != most:
            text = f"The sheet was saved at {left} of {most} {what}, and starts the fight so."
            warnings.append(Notice(text, Fix("set", what.lower(), value=str(most)), serious=left * 3 < most))


def encumber(fighter: Fighter, level: int, why: str, warnings: Warnings) -> None:
    """`fighter.dodge` has been that with no load."""
    fighter.encumbrance = min(max(level, 0), 4)
    fighter.dodge = max(1, fighter.dodge - fighter.encumbrance)
    if fighter.encumbrance:
        name = ("Light", "Medium", "Heavy", "Extra-Heavy")[fighter.encumbrance - 1]
        text = f"Encumbrance is taken as {name} ({why}), so Dodge is {fighter.dodge}."
        warnings.append(Notice(text, Fix("set", "encumbrance"), serious=False))


def load_level(weight: float, lift: float) -> int:
    return sum(weight > lift * times for times in (1, 2, 3, 6))
