"""A Feint (B365): a Quick Contest, in which the feinter must also succeed."""

from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter, Focus
from onmark.gurps.model.success_rolls import graded
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.character import scores


def before(table: Table, feinter: Fighter, attack: Attack) -> None:
    """The Feint of an All-Out Attack, which serves only in this turn."""
    darkness, located = attack.situation.darkness, attack.declared.located
    feint(table, feinter, attack.target, attack.weapon, darkness=darkness, located=located, lasts=False)


def feint(
    table: Table,
    feinter: Fighter,
    foe: Fighter,
    weapon: Weapon,
    mod: int = 0,
    *,
    darkness: int = 0,
    located: bool = False,
    lasts: bool = True,
) -> None:
    """Unless it `lasts` through his next turn, it serves only in this one."""
    if weapon.ranged:
        table.forbid(f"a Feint needs a melee weapon, and {weapon.name} is ranged")
    skill = to_hit.needed_to_feint(table, feinter, foe, weapon, mod, darkness, located)
    ours = table.check(feinter, "feint", skill, graded).margin
    theirs = table.check(foe, "feint", _needed_to_see_through(table, foe), graded, feinter).margin
    penalty = max(0, ours - max(0, theirs))
    feinter.feint = Focus(foe.name, penalty, fresh=lasts) if penalty else None
    table.result["penalty"] = penalty
    wording = "Margins {ours} and {theirs}: defences at -{penalty}."
    table.explain("B365", wording, ours=ours, theirs=theirs, penalty=penalty)
    if penalty:
        table.tell("{who} feints, and fools {foe}[: -{penalty} to defend].", who=feinter, foe=foe, penalty=penalty)
    else:
        table.tell("{foe} sees through {who}'s feint.", who=feinter, foe=foe)


def _needed_to_see_through(table: Table, foe: Fighter) -> int:
    """The best of his DX and his melee skills."""
    skills = [scores.weapon_skill(foe, weapon) for weapon in foe.weapons if not weapon.ranged]
    return scores.needed(table, foe, scores.best_of([scores.attribute(foe, "dx"), *skills]), reaction=True)
