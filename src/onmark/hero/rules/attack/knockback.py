"""Knockback, and keeping one's feet after it."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.state import State
from onmark.hero.rules import scores, skills
from onmark.hero.rules.attack import impacts
from onmark.hero.rules.attack.attack import Hit
from onmark.hero.rules.on_map import thrown

_DICE = [Dice(count) for count in range(7)]


class Knockback(Struct, frozen=True, gc=False):
    """The terms of a knockback roll. With the BODY, they are all that `roll` depends on, so odds can cache by them."""

    times: float
    resistance: int  # in hexes
    dice: int


def terms(state: State, table: Table, hit: Hit) -> Knockback | None:
    """None if this hit does no knockback."""
    weapon, maneuver, target = hit.attack.weapon, hit.attack.maneuver, hit.target
    if not state.options.knockback or not weapon.knockback or maneuver.does != "strike":
        return None
    one_more_for = weapon.killing + maneuver.martial + target.underwater + target.clinging
    dice = 2 + one_more_for - target.airborne - hit.landing.rolled_with
    return Knockback(weapon.knockback, scores.explained(table, target, "kb_resistance") // state.hex, dice)


def roll(table: Table, attacker: Fighter, target: Fighter, knockback: Knockback | None, body: int) -> int | None:
    """In hexes, from the BODY rolled, so defences play no part. 0 is a fall on the spot."""
    if knockback is None or not body:
        return None
    # Rounded first, since 50 x 1.1 is a hair over 55 as a float.
    force = body if knockback.times == 1 else ceil(round(body * knockback.times, 6))
    if force - knockback.resistance < knockback.dice:  # no roll could move him
        return None
    rolled = table.roll(attacker, "knockback", _DICE[knockback.dice], target) if knockback.dice else 0
    hexes = force - rolled - knockback.resistance
    if table.explaining:
        resisted = f" - {knockback.resistance} for resistance" if knockback.resistance else ""
        table.explain("Knockback", "{sums} = {hexes}.", sums=f"{force} BODY - {rolled}{resisted}", hexes=hexes)
    return hexes if hexes >= 0 else None


def of_all(state: State, table: Table, hits: list[Hit]) -> int | None:
    """The knockback of hits that land together."""
    each = [hit.knockback for hit in hits if hit.knockback is not None]
    if not each:
        return None
    rule = state.options.coordinated_knockback
    if len(each) > 1:
        table.ruling("Each hit's knockback is rolled apart, and the {rule} is used.", rule=rule)
    return sum(each) if rule == "sum" else max(each)


def knock_back(state: State, table: Table, target: Fighter, hexes: int, hits: Sequence[Hit] = ()) -> None:
    target.knocked_back = hexes
    if hexes:
        table.tally("knockback", hexes * state.hex)
    if hexes and table.explaining:
        table.tell("{who} is knocked back {distance}.", who=target, distance=state.distance(hexes * state.hex))
    if hexes and state.map and thrown.knock_back(state, table, target, hexes, _those_that_count(state, hits)):
        target.knocked_back, target.prone = 0, True
        return
    if hexes > 1 and (target.grabbed_by or target.grabbing) and not state.figure(target):
        table.warn("{who} is knocked back in a grab: if that breaks it, give release.", who=target)
    by = hits[0].attack if hits else None
    lands = impacts.where(state, table, target, hexes)
    if lands not in ("ground", "later"):
        impacts.into_named(state, table, target, hexes, lands, by)
        return
    if _keeps_his_feet(state, table, target, hexes):
        return
    if not hexes and not target.prone:
        table.tell("{who} is knocked down.", who=target)
    target.prone = True
    if not hexes:
        return
    if lands == "ground":
        impacts.on_the_ground(state, table, target, hexes, by)
    elif table.explaining and (on_ground := impacts.dice_of(hexes)):
        wording = "The impact command rolls the landing: {ground}d6 on open ground, up to {wall}d6 into an obstacle."
        table.explain("Knockback", wording, ground=on_ground, wall=hexes)


def _those_that_count(state: State, hits: Sequence[Hit]) -> list[Hit]:
    each = [hit for hit in hits if hit.knockback]
    return (
        each
        if state.options.coordinated_knockback == "sum"
        else sorted(each, key=lambda hit: -(hit.knockback or 0))[:1]
    )


def breakfall(table: Table, fighter: Fighter, *situation: Modifier) -> bool:
    """Whether he has the skill, is in a state to use it, and makes the roll."""
    if not fighter.skills or fighter.down or fighter.entangle is not None or fighter.grabbed_by:
        return False
    if (skill := skills.known_as(fighter, "Breakfall")) is None:
        return False
    return table.check(fighter, "breakfall", skills.needed(table, fighter, skill, *situation), succeeds)


def _keeps_his_feet(state: State, table: Table, fighter: Fighter, hexes: int) -> bool:
    """It is -1 for each 2 hexes, with a part counted in 6th edition."""
    penalty = (hexes + (state.edition == 6)) // 2
    if fighter.prone or not breakfall(table, fighter, Modifier("knockback", -penalty)):
        return False
    table.tell("{who} lands on both feet.", who=fighter)
    table.ruling("Breakfall avoids the impact on open ground, but not one into a thing.")
    return True
