"""Tying damage that comes from ST to the powers that give ST."""

from collections.abc import Mapping

from onmark.dice.notation import Dice
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import STRIKING_ST, Muscle
from onmark.gurps.rules.character import strength
from onmark.sheets.gurps.common.parts import Usage, Warnings, some


def tie_to_powers(
    fighter: Fighter, usages: Mapping[str, Usage], striking_st: int, stored: Mapping[str, Dice], warnings: Warnings
) -> None:
    """`usages` is by weapon name. `striking_st` and the `stored` thrust and swing are those with the powers on."""
    powers = [one.name for one in fighter.abilities if one.changes.keys() & {"st", STRIKING_ST}]
    if not powers:
        return
    added = strength.from_powers(fighter)
    table = {"thrust": strength.thrust(striking_st), "swing": strength.swing(striking_st)}
    sheets = {"thrust": stored["thr"], "swing": stored["sw"]}
    for weapon in fighter.weapons:
        # The punch that an unarmed fighter is given has no line on the sheet.
        blow = usages[weapon.name].blow if weapon.name in usages else "thrust"
        if blow and table[blow] == sheets[blow]:
            weapon.muscle = Muscle(blow, striking_st - added, added)
        elif blow:
            text = f"{weapon.name} follows a house damage table, so it does not weaken while {some(powers)} is off."
            warnings.append(Notice(text, Fix("weapon", "damage", weapon.name)))
