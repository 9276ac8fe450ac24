"""What a fighter has that the simulated players never use."""

from onmark.core.text import counted, listed
from onmark.gurps.actions.attacks import damage_with
from onmark.gurps.advice.players import spellcraft
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import scores

_MOST_NAMED = 5


def left_out(state: State, fighter: Fighter) -> list[str]:
    found = [f"{one.name} (it is off)" for one in fighter.abilities if one.off and not one.disabled]
    found += [one.name for one in fighter.abilities if one.attack and not one.off]
    for weapon in fighter.weapons:
        if weapon.text and not (weapon.spell or damage_with(fighter, weapon)):
            found.append(f"{weapon.name} (its damage was not read)")
        elif weapon.spreads and not (weapon.spell or state.map):
            found.append(f"the area of {weapon.name} (with no map it strikes one foe)")
    spells = [one.name for one in fighter.spells if not spellcraft.is_used(state, fighter, one)]
    if len(spells) > _MOST_NAMED:
        found.append(listed([*spells[:_MOST_NAMED], counted(len(spells) - _MOST_NAMED, "other spell")]))
    else:
        found += spells
    found += [kept.effect.name for kept in fighter.kept_effects]
    found += [f"his weakness ({fighter.weakness})"] if fighter.weakness else []
    found += ["Luck"] * scores.now(fighter).luck
    grapples = scores.now(fighter).constriction or any(scores.knows(fighter, one) for one in ("judo", "wrestling"))
    return found + ["taking hold of a foe"] * grapples
