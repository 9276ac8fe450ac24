"""Collateral damage (GURPS Powers p. 165), and the bill."""

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.dice.notation import THREE_D6
from onmark.game.views import Cost, dollars
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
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


def strays(strike: Attack) -> bool:
    """Whether an attack calls for the roll: any area; or a miss or a dodge, with no shot striking."""
    if strike.no_collateral:
        return False
    spreads = strike.weapon.area or strike.weapon.cone or strike.damage.explosive
    return spreads or (not strike.hits and strike.stopped_by in ("", "dodge"))


def modifiers(state: State, weapon: Weapon, damage: Damage, careful: int, on_purpose: bool) -> list[tuple[str, int]]:
    if weapon.nonlethal or not damage.lethal:
        found = [("nonlethal", -8)]
    else:
        dice = damage.dice.count * damage.dice.times
        found = [
            (f"{dice} dice", 2 * (len(str(dice)) - 1)),
            ("fire", 2 * (damage.type == "burn" or damage.incendiary)),
            ("an area", 2 * (weapon.area or weapon.cone or damage.explosive)),
        ]
    found += [(name, 2 * (name in state.scene)) for name in ("indoors", "dangerous")]
    found += [("on purpose", 2 * on_purpose), ("careful", -2 * careful)]
    return [(label, amount) for label, amount in found if amount]


def rolled(table: Table, attacker: Fighter, terms: list[tuple[str, int]]) -> int:
    return table.roll(attacker, "collateral", THREE_D6) + sum(amount for _, amount in terms)


def band(total: int) -> int:
    """0 for nothing, and then 1 for $100 up to 6 for $10,000,000."""
    return min(6, max(0, (total - 7) // 2))


def cost_of(total: int) -> int:
    return int(10 ** (band(total) + 1)) if band(total) else 0


def after(state: State, table: Table, strike: Attack) -> None:
    if not at_risk(state) or state.options.collateral == "off":
        return
    if strike.no_collateral:
        table.ruling("the referee waives the collateral roll for {who}", who=strike.attacker)
    elif strays(strike):
        if strike.shots > 1 or not strike.weapon.ranged:
            table.ruling(
                "a burst rolls for collateral once" if strike.shots > 1 else "a melee attack rolls for collateral too"
            )
        roll(state, table, strike.attacker, strike.weapon, strike.damage, strike.careful)


def roll(
    state: State,
    table: Table,
    attacker: Fighter,
    weapon: Weapon,
    damage: Damage,
    careful: int = 0,
    on_purpose: bool = False,
) -> None:
    if state.options.collateral == "manual":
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
    if weapon.nonlethal or not damage.lethal or damage.type == "tox":
        kind = "mishap"
    elif damage.explosive:
        kind = "blast"
    elif damage.type == "burn" or damage.incendiary:
        kind = "fire"
    else:
        kind = "acid" if damage.type == "cor" else "shot" if damage.type.startswith("pi") else "blow"
    thing = (_INDOORS if "indoors" in state.scene else _OUTDOORS)[size]
    harms = [f"{_DONE_TO_THINGS[kind][size]} {thing}"] if "breakables" in state.scene or not at_risk(state) else []
    return listed(harms + ([_DONE_TO_PEOPLE[size]] if "bystanders" in state.scene else []))
