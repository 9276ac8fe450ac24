"""Tying damage to the ST that it comes from, so that it follows powers, effects and corrections."""

import re
from collections.abc import Mapping

from onmark.dice.notation import Dice
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import STRIKING_ST, Muscle
from onmark.gurps.rules.character import strength
from onmark.sheets.gurps.common.parts import Usage, Warnings, some


def tie_to_st(
    fighter: Fighter, usages: Mapping[str, Usage], striking_st: int, stored: Mapping[str, Dice], warnings: Warnings
) -> None:
    """`usages` is by weapon name. `striking_st` and the `stored` thrust and swing are those with the powers on."""
    powers = [one.name for one in fighter.abilities if one.changes.keys() & {"st", STRIKING_ST}]
    added = strength.from_powers(fighter)
    table = {"thrust": strength.thrust(striking_st), "swing": strength.swing(striking_st)}
    sheets = {"thrust": stored["thr"], "swing": stored["sw"]}
    for weapon in fighter.weapons:
        # The punch that an unarmed fighter is given has no line on the sheet.
        blow = usages[weapon.name].blow if weapon.name in usages else "thrust"
        if not blow or (weapon.ranged and not (weapon.thrown or weapon.unarmed)):  # a bow has a ST of its own
            continue
        if table[blow] == sheets[blow]:
            weapon.muscle = Muscle(blow, striking_st - added, added, fighter.st, _most(usages.get(weapon.name)))
        elif powers:
            text = f"{weapon.name} follows a house damage table, so it does not weaken while {some(powers)} is off."
            warnings.append(Notice(text, Fix("weapon", "damage", weapon.name)))


def _most(usage: Usage | None) -> int:
    own = re.match(r"\d{1,4}", usage.strength.strip()) if usage else None
    return 3 * int(own[0]) if own else 0
