"""A fighter's attacks: each weapon and each move, with the options that the rules allow it."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import counted, listed
from onmark.game.actions import Action, Option, Value
from onmark.palladium.actions import trial
from onmark.palladium.model.attack import Attack, Declaration, Move, Orders, Response
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules.attack import declare, path

Keys = dict[str, Any]
_MOST_PAIRED = 4
_USUAL_VOLLEYS = (2, 3, 4)
_WITH_A_WEAPON: dict[Move, str] = {
    "power": "Power blow",
    "disarm": "Disarm",
    "knockdown": "Knock down",
    "knockout": "Knock out",
    "death_blow": "Death blow",
}
_WITH_THE_BODY: dict[Move, str] = {"hold": "Hold", "flip": "Body flip", "tackle": "Tackle"}
_SHOTS = {"aimed": "Aimed shot", "burst": "Burst", "wild": "Wild shot"}
_PULLS = {"half": "Half damage", "quarter": "A quarter", "one": "One point", "none": "No damage"}
_MOOT_IN_MELEE = ("rolled", "range", "moving", "evading", "near", "counter")
_ANYONE = Fighter(name="")  # the list tells nothing of any foe


def of(state: State, fighter: Fighter) -> Iterator[Action]:
    weapons = {one.name: one for one in (fighter.ready()[0], *fighter.arms(), fighter.punch)}
    for weapon in weapons.values():
        action = _action(state, fighter, weapon.name, {"with": [weapon.name]}, _options(state, fighter, weapon))
        yield action
        if weapon.blast and state.figure(fighter):
            options = [one for one in action.options if one.key in ("volley", "step")]
            yield replace(action, label=f"{action.label} at a hex", aim="hex", target="hex", options=options)
    pairable = [one.name for one in fighter.arms() if one.melee][:_MOST_PAIRED] if fighter.paired else []
    for pair in combinations(pairable, 2):
        second = Option("also", "Second target", "one weapon for each")
        yield _action(state, fighter, listed(list(pair)), {"with": list(pair)}, [second])
    for move, label in _WITH_THE_BODY.items():
        action = _action(state, fighter, label, {"as": move}, [])
        action.heading = "maneuver"
        yield action


def _action(state: State, fighter: Fighter, label: str, keys: Keys, options: list[Option]) -> Action:
    orders = Orders(attackers=[fighter.name], targets=[], declaration=convert(keys, Declaration), response=Response())
    attack = _declared(state, fighter, keys)
    return Action(
        heading="attack",
        label=label[:1].upper() + label[1:],
        numbers=_numbers(fighter, attack) if attack else "",
        verb="attack",
        values={"attackers": [fighter.name], **keys},
        aim="foe",
        target="target",
        options=options,
        moot=_MOOT_IN_MELEE if attack and attack.weapons[0].melee else ("rolled",),
        why_not=trial.why_not(state, fighter, lambda now, table, he: path.begin(now, table, he, [_ANYONE], orders)),
    )


def _declared(state: State, fighter: Fighter, keys: Keys) -> Attack | None:
    """None if the rules have no such attack."""
    try:
        return declare.at_targets(state, Table(), fighter, [_ANYONE], convert(keys, Declaration))[0]
    except Refused:
        return None


def _numbers(fighter: Fighter, attack: Attack) -> str:
    weapon = attack.weapons[0]
    damage = [str(one) for one in attack.damage if one.dice.high and attack.move != "hold"]
    parts = [", ".join([f"{attack.bonus:+}", *damage])]
    if attack.cost > 1:
        parts.append(counted(attack.cost, "attack"))
    if (left := fighter.shots_left(weapon)) is not None:
        parts.append(f"{counted(left, 'missile' if weapon.missile else 'shot')} left")
    return "; ".join(parts)


def _options(state: State, fighter: Fighter, weapon: Weapon) -> list[Option]:
    own = {"with": [weapon.name]}
    plain = _declared(state, fighter, own)
    if plain is None:
        return []

    def price(key: str, value: Any) -> str | None:
        changed = _declared(state, fighter, {**own, key: value})
        return _difference(plain, changed) if changed else None

    def values(key: str, labels: dict[Any, str]) -> tuple[Value, ...]:
        prices = {value: price(key, value) for value in labels}
        return tuple(Value(str(value), labels[value], cost) for value, cost in prices.items() if cost is not None)

    return _of_the_weapon(state, weapon, price, values) + _on_the_map(state, fighter, weapon)


def _on_the_map(state: State, fighter: Fighter, weapon: Weapon) -> list[Option]:
    found = []
    if state.objects and not weapon.melee:
        found.append(Option("through", "Fire into the cover", "no called shot; the cover takes it first"))
    if state.figure(fighter):
        found.append(Option("step", "Step to", "free", usual="a blow closes 5 feet by itself" * weapon.melee))
        if weapon.gun and not weapon.missile:
            found.append(Option("to", "Fire on the run to", "a wild shot"))
    return found


def _of_the_weapon(
    state: State,
    weapon: Weapon,
    price: Callable[[str, Any], str | None],
    values: Callable[[str, dict[Any, str]], tuple[Value, ...]],
) -> list[Option]:
    if weapon.missile:
        sizes = [size for size in weapon.volleys or _USUAL_VOLLEYS if 1 < size <= (weapon.payload or size)]
        volleys = values("volley", {size: f"{size} missiles" for size in sizes})
        return [Option("volley", "Volley", values=volleys, usual="1 missile", common=True)] if volleys else []
    shots = [key for key in _SHOTS if weapon.gun and (key != "burst" or weapon.burst)]
    options = [Option(key, _SHOTS[key], price(key, True) or "", common=key != "wild") for key in shots]
    options.append(Option("as", "Move", values=values("as", _WITH_A_WEAPON), usual="a strike", common=weapon.melee))
    called = ", ".join(filter(None, [f"needs a total of {state.options.called_shot}", price("at", "head")]))
    options.append(Option("at", "Called shot", called, usual="main body", common=weapon.gun))
    if weapon.melee:
        options.append(Option("pull", "Pull the punch", values=values("pull", _PULLS), usual="full damage"))
    return options


def _difference(plain: Attack, changed: Attack) -> str:
    parts = []
    if changed.bonus != plain.bonus:
        parts.append(f"{changed.bonus - plain.bonus:+} to strike")
    if changed.damage[0] != plain.damage[0]:
        parts.append(str(changed.damage[0]))
    if changed.cost != plain.cost:
        parts.append(counted(changed.cost, "attack"))
    if changed.shots > 1 and changed.gun:
        parts.append(counted(changed.shots, "shot"))
    return ", ".join(parts)
