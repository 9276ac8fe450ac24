"""Collateral damage (GURPS Powers p. 165), and the bill."""

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.dice.notation import THREE_D6
from onmark.game.views import Cost, dollars
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import PIERCING, Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon

RULE = "Powers p. 165"

# By band, from $100 up to $10,000,000.
_INDOORS = (
    "a window",
    "a machine",
    "a wall",
    "the whole building",
    "this building and its neighbours",
    "the whole block",
)
_OUTDOORS = ("a shop front", "a street kiosk", "a parked car", "a house", "a row of houses", "the whole block")
_DONE_TO_THINGS = {
    "fire": ("scorches", "burns out", "sets fire to", "guts", "burns down", "burns down"),
    "blast": ("blows out", "blows apart", "blows up", "brings down", "flattens", "levels"),
    "shot": (
        "holes",
        "shoots up",
        "riddles",
        "sparks a disaster in",
        "sparks a disaster in",
        "sparks a disaster across",
    ),
    "acid": ("pits", "eats into", "eats through", "undermines", "undermines", "poisons"),
    "blow": ("cracks", "wrecks", "smashes", "brings down", "brings down", "flattens"),
    "mishap": (
        "starts a scramble that costs",
        "fouls",
        "causes an accident that costs",
        *["starts a panic that ruins"] * 3,
    ),
}
_DONE_TO_PEOPLE = (
    "grazes a bystander",
    "leaves a bystander scarred",
    "puts a bystander in hospital",
    "maims a bystander",
    "leaves many hurt, or one dead",
    "kills several people",
)


def at_risk(state: State) -> bool:
    return "breakables" in state.scene or "bystanders" in state.scene


def strays(attack: Attack) -> bool:
    """Whether an attack calls for the roll: any area; or a miss or a dodge, with no shot striking."""
    if attack.declared.no_collateral or attack.harmed_a_thing or attack.in_cover:
        return False
    return attack.spreads or (not attack.hits and attack.stopped_by in ("", "dodge"))


def modifiers(state: State, weapon: Weapon, damage: Damage, careful: int, on_purpose: bool) -> list[Modifier]:
    found = []
    if weapon.nonlethal or not damage.lethal:
        found.append(Modifier("nonlethal", -8))
    else:
        dice = damage.dice.count * damage.dice.times
        if tenfolds := len(str(dice)) - 1:
            found.append(Modifier(f"{dice} dice", 2 * tenfolds))
        if _is_fire(damage):
            found.append(Modifier("fire", 2))
        if weapon.area or weapon.cone or damage.explosive:
            found.append(Modifier("an area", 2))
    found += [Modifier(name, 2) for name in ("indoors", "dangerous") if name in state.scene]
    if on_purpose:
        found.append(Modifier("on purpose", 2))
    if careful:
        found.append(Modifier("careful", -2 * careful))
    return found


def _is_fire(damage: Damage) -> bool:
    return damage.type == "burn" or damage.incendiary


def rolled(table: Table, attacker: Fighter, terms: list[Modifier]) -> int:
    return table.roll(attacker, "collateral", THREE_D6) + sum(term.amount for term in terms)


def band(total: int) -> int:
    """0 for 8 or less, and then one more for each 2: from 1, for $100, up to 6, for $10,000,000."""
    return min(6, max(0, (total - 7) // 2))


def cost_of(total: int) -> int:
    return int(10 ** (band(total) + 1)) if band(total) else 0


def after(state: State, table: Table, attack: Attack) -> None:
    if not at_risk(state) or state.options.collateral in ("off", "map"):
        return
    if attack.declared.no_collateral:
        table.ruling("the referee waives the collateral roll for {who}", who=attack.attacker)
    elif strays(attack):
        if attack.shots > 1:
            table.ruling("a burst rolls for collateral once")
        elif not attack.weapon.ranged:
            table.ruling("a melee attack rolls for collateral too")
        roll(state, table, attack.attacker, attack.weapon, attack.damage, attack.declared.careful)


def roll(
    state: State,
    table: Table,
    attacker: Fighter,
    weapon: Weapon,
    damage: Damage,
    careful: int = 0,
    on_purpose: bool = False,
) -> None:
    if state.options.collateral in ("manual", "map"):
        table.confide(
            'If {who}\'s {weapon} broke anything, enter it: bill add 500 "what".', who=attacker, weapon=weapon.name
        )
        return
    terms = modifiers(state, weapon, damage, careful, on_purpose)
    total = rolled(table, attacker, terms)
    cost = cost_of(total)
    table.tally("collateral", cost)
    if table.explaining:
        if damage.dice.times > 1 and damage.lethal:
            table.ruling("a multiplier counts as that many more dice, and adds are ignored")
        working = "".join(f", {amount:+} {label}" for label, amount in terms)
        facts = {"rolled": total - sum(amount for _, amount in terms), "total": total}
        table.explain(
            RULE, "Collateral: {rolled}{working}, is {total}: {cost}.", working=working, cost=dollars(cost), **facts
        )
    if cost:
        what = _described(state, weapon, damage, band(total) - 1)
        state.bill.append(Cost(cost, what, attacker.name, weapon.name, state.round, attacker.hidden))
        table.tell("{who}'s {weapon} {what}: {cost}.", who=attacker, weapon=weapon.name, what=what, cost=dollars(cost))


def _described(state: State, weapon: Weapon, damage: Damage, size: int) -> str:
    harms = []
    if "breakables" in state.scene or not at_risk(state):
        things = _INDOORS if "indoors" in state.scene else _OUTDOORS
        harms.append(f"{_DONE_TO_THINGS[_kind_of(weapon, damage)][size]} {things[size]}")
    if "bystanders" in state.scene:
        harms.append(_DONE_TO_PEOPLE[size])
    return listed(harms)


def _kind_of(weapon: Weapon, damage: Damage) -> str:
    if weapon.nonlethal or not damage.lethal or damage.type == "tox":
        return "mishap"
    if damage.explosive:
        return "blast"
    if _is_fire(damage):
        return "fire"
    if damage.type == "cor":
        return "acid"
    return "shot" if damage.type in PIERCING else "blow"
