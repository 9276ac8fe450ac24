"""Fright Checks (B360)."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import THREE_D6, Dice
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import Fright
from onmark.gurps.model.success_rolls import margin_of, succeeds
from onmark.gurps.rules.character import luck, scores
from onmark.gurps.rules.injury import fatigue
from onmark.gurps.rules.injury.consequences import COLLAPSES, inflict, interrupt

_BEST_ROLL = 13  # the Rule of 14
_DICE_OF_TURNS = {10: 1, 11: 2, 14: 1, 15: 1}
_TIRING = (14, 15)
_RETCHING = 12
_FAINTING = range(17, 21)


def check(table: Table, fighter: Fighter, mod: int) -> bool:
    """Gives whether he keeps his head."""
    if scores.now(fighter).unfazeable:
        table.tell("{who} is unfazed.", who=fighter)
        return True
    needed = scores.needed(table, fighter, scores.attribute(fighter, "will"), _modifiers(fighter, mod))
    needed += table.mod("the Rule of 14", min(0, _BEST_ROLL - needed))
    failed_by = luck.check(table, fighter, "fright", needed, _margin_of_failure)
    if not failed_by:
        table.tell("{who} stands firm.", who=fighter)
        return True
    rolled = table.roll(fighter, "fright_table", THREE_D6)
    row = table.result["row"] = rolled + failed_by
    table.explain("B360", "The Fright Check table: {rolled} + {by} is row {row}.", rolled=rolled, by=failed_by, row=row)
    _suffer(table, fighter, row, mod)
    return False


def _margin_of_failure(total: int, target: int) -> int:
    return max(0, -margin_of(total, target))


def _modifiers(fighter: Fighter, mod: int) -> list[Modifier]:
    return [
        Modifier("Fearlessness", scores.now(fighter).fearlessness),
        Modifier("Combat Reflexes", 2 if scores.has_combat_reflexes(fighter) else 0),
        Modifier("other traits", scores.now(fighter).fright_bonus),
        Modifier("referee", mod),
    ]


def _suffer(table: Table, fighter: Fighter, row: int, mod: int) -> None:
    if row in _FAINTING:
        table.tell("{who} faints from fright.", who=fighter)
        fighter.unconscious = True
        inflict(table, fighter, COLLAPSES)
    elif row == _RETCHING:
        table.ruling("retching is played as stun")
        _stun(table, fighter, Fright(max(1, 25 - scores.now(fighter).ht), "ht"))
    elif row <= 7:
        _stun(table, fighter, Fright(1, "" if row <= 5 else "will"))
    elif row <= 9 or row in _DICE_OF_TURNS:
        turns = table.roll(fighter, "freeze", Dice(_DICE_OF_TURNS[row])) if row in _DICE_OF_TURNS else 1
        _stun(table, fighter, Fright(turns, "will", sum(one.amount for one in _modifiers(fighter, mod))))
        if row in _TIRING:
            points = table.roll(fighter, "damage", Dice(1))
            table.tell("{who} tires[, by {points} FP].", who=fighter, points=points)
            fatigue.spend(table, fighter, points)
    else:
        table.tell("{who} is badly shaken.", who=fighter)
        wording = "{who}: row {row} of the Fright Check table (B360) is yours to apply, with effect, set or hurt."
        table.warn(wording, who=fighter, row=row)


def _stun(table: Table, fighter: Fighter, fright: Fright) -> None:
    """A milder fright does not cut short a worse one."""
    if fighter.raging:
        table.tell("{who} is berserk, and cannot be stunned.", who=fighter)
        return
    if fighter.fright is None or (fright.turns, bool(fright.roll)) > (fighter.fright.turns, bool(fighter.fright.roll)):
        fighter.fright = fright
    if fighter.stunned in ("", "recovering", "surprised"):
        fighter.stunned = "frightened"
    interrupt(fighter)
    wording = "{who} retches" if fright.roll == "ht" else "{who} is stunned with fright"
    wording += "[, for at least {turns:turn}]." if fright.roll else "[, for {turns:turn}]."
    table.tell(wording, who=fighter, turns=fright.turns)


def wear_off(table: Table, fighter: Fighter) -> None:
    """As a turn of his ends. Once its turns have passed he rolls on each, if the row calls for a roll."""
    fright = fighter.fright
    if fright is None:
        return
    fright.turns = max(0, fright.turns - 1)
    if fright.turns:
        return
    if fright.roll:
        basis = scores.attribute(fighter, fright.roll)
        needed = scores.needed(table, fighter, basis, [Modifier("as for the Fright Check", fright.mod)])
        if not table.check(fighter, "recover", needed, succeeds):
            table.tell("{who} is still stunned with fright.", who=fighter)
            return
    fighter.fright = None
    if fighter.stunned == "frightened":
        fighter.stunned = "recovering"
    table.tell("{who} gets over the fright.", who=fighter)
