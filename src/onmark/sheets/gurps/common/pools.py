"""Hit Points and Fatigue Points, for creatures that have none or are saved wounded."""

from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common.parts import Warnings


def fill_pools(fighter: Fighter, hp: int, hp_left: int, fp: int | None, fp_left: int, warnings: Warnings) -> None:
    """`fp` is None if the sheet has no such thing."""
    fighter.max_hp, fighter.hp = max(1, hp), hp_left + max(1, hp) - hp
    if hp < 1:
        warnings.append(f"The sheet gives HP {hp}, so 1 is used; correct it with set.")
    if fp is None or fp < 1:
        fighter.max_fp = fighter.fp = 0
        warnings.append("The sheet gives no FP, so this fighter never tires.")
    else:
        fighter.max_fp, fighter.fp = fp, fp_left
    for what, left, most in (("HP", fighter.hp, fighter.max_hp), ("FP", fighter.fp, fighter.max_fp)):
        if left != most:
            warnings.append(f"The sheet was saved at {left} of {most} {what}, and starts the fight so.")


def encumber(fighter: Fighter, level: int, why: str, warnings: Warnings) -> None:
    """`fighter.dodge` has been that with no load."""
    fighter.encumbrance = min(max(level, 0), 4)
    fighter.dodge = max(1, fighter.dodge - fighter.encumbrance)
    if fighter.encumbrance:
        name = ("Light", "Medium", "Heavy", "Extra-Heavy")[fighter.encumbrance - 1]
        warnings.append(f"Encumbrance is taken as {name} ({why}), so Dodge is {fighter.dodge}.")


def load_level(weight: float, lift: float) -> int:
    return sum(weight > lift * times for times in (1, 2, 3, 6))
