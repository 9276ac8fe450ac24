"""Harm that comes of no attack roll: a poison's next cycle, a fire, a choke, or the referee's word."""

from onmark.core.table import Table
from onmark.dice.notation import parse_dice
from onmark.gurps.model import forms
from onmark.gurps.model.damage_notation import Damage, parse_damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.character.hit_locations import NO_PROTECTION
from onmark.gurps.rules.injury import fatigue, penetration, wounds
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.lasting import aftermath


def read(text: str) -> Damage:
    """Bare dice, or a bare number, are plain injury."""
    try:
        return Damage("cr", parse_dice(text), tags=(forms.PLAIN,))
    except ValueError:
        return parse_damage(text)


def roll_and_suffer(table: Table, fighter: Fighter, damage: Damage, cause: str, past_dr: bool = True) -> None:
    """To the body as a whole."""
    pending = penetration.pending_on(fighter, hit_locations.torso(fighter), damage)
    if past_dr:
        pending.protection, pending.most_injury = NO_PROTECTION, 0 if pending.immunity else None
    dice = damage.dice
    rolled = table.roll(fighter, "damage", dice) if dice.count and not pending.immunity else dice.low
    suffer(table, fighter, penetration.take(table, fighter, pending, rolled), cause)


def suffer(table: Table, fighter: Fighter, hit: Hit, cause: str) -> None:
    before = scores.now(fighter).hp
    if hit.damage.type == "fat":
        table.tell("{who} tires from the {cause}[, by {lost} FP].", who=fighter, cause=cause, lost=hit.injury)
        wound = fatigue.drain(table, fighter, hit.injury)
    else:
        wound = wounds.wound_from(fighter, hit)
        wording = (
            "{who} is hurt by the {cause}[, for {lost}]." if wound.injury else "{who} takes no harm from the {cause}."
        )
        table.tell(wording, who=fighter, cause=cause, lost=wound.injury)
    consequences = wounds.suffer(table, fighter, [wound])
    aftermath.of_hits(table, fighter, [hit], before - scores.now(fighter).hp, consequences)
