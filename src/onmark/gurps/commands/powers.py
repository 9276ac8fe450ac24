"""Weapons, abilities, and sets of alternative abilities."""

import re
from typing import Any

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import excerpt, fold, one_line
from onmark.gurps.commands import idle_keys
from onmark.gurps.model.fighter import Fighter, Priced
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules import actions
from onmark.gurps.rules.character import alternative_abilities, gear, pricing, scores, strength
from onmark.gurps.rules.turn import maneuvers
from onmark.gurps.views import weapon_text
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word, flag, keys_of

GEAR = Commands("Fighters", "setup")
COMMANDS = Commands("Abilities")

_ABILITY_KEYS = keys_of(Ability)
_WEAPON_KEYS = (*keys_of(Weapon)[len(_ABILITY_KEYS) :], *(key for key in _ABILITY_KEYS if key.name != "attack"))
_REMOVE = flag("remove", "take it away")
_NATURAL = (
    "fist",
    "punch",
    "kick",
    "bite",
    "claw",
    "talon",
    "tail",
    "horn",
    "fang",
    "slam",
    "tentacle",
    "sting",
    "breath",
    "gaze",
)
_MEMBER = Word("member", kinds.from_text("ABILITY", one_line, offers="ability"))
_OWNER = Word("who", kinds.FIGHTER)
_MOST_POWERS = 500


@GEAR.add(
    "weapon",
    "Give a fighter or a group an attack, or correct one. The first is the default.",
    Word("who", kinds.GROUP),
    Word("name", kinds.NAME),
    *_WEAPON_KEYS,
    flag("first", "make it the default"),
    _REMOVE,
    example='weapon Thug pistol skill=11 damage="2d+2 pi" ranged acc=2 rof=3 rcl=2',
)
def weapon(state: State, table: Table, line: Line) -> None:
    fighters, given = state.named(line["who"]), line.given(_WEAPON_KEYS)
    for fighter in fighters:
        found = _existing(fighter, fighter.weapons, line)
        if found is None:
            if "damage" not in given and "block" not in given and "parry" not in given:
                raise Refused('a new weapon needs damage=, such as damage="2d cut"')
            natural = fold(line["name"]).removesuffix("s").endswith(_NATURAL) and "holstered" not in given
            fighter.weapons.append(
                found := Weapon(name=line["name"], skill=scores.untrained_skill(fighter), unarmed=natural)
            )
        if line.get("first"):
            fighter.weapons.sort(key=lambda one: one is not found)
            fighter.switched_to = ""
        if "holstered" in given:
            gear.take_up(fighter, found)
            for usage in gear.same_thing(fighter, found):
                usage.holstered = given["holstered"]
        _update(table, line, fighter, fighter.weapons, found, given)
    assert found is not None
    _warn_of_idle_keys(table, found, given)
    wording = "{who}: {name} is gone." if line.get("remove") else "{who}: {weapon}."
    table.confide(wording, who=fighters, name=found.name, weapon=weapon_text(fighters[-1], found))


@GEAR.add(
    "ability",
    "Give a fighter or a group a power that is no weapon, or correct one.",
    Word("who", kinds.GROUP),
    Word("name", kinds.NAME),
    *_ABILITY_KEYS,
    _REMOVE,
    example="ability Ash shield set=fire cost=21 dr=5",
)
def ability(state: State, table: Table, line: Line) -> None:
    fighters = state.named(line["who"])
    for fighter in fighters:
        found = _existing(fighter, fighter.abilities, line)
        if found is None:
            fighter.abilities.append(found := Ability(name=line["name"]))
        _update(table, line, fighter, fighter.abilities, found, line.given(_ABILITY_KEYS))
    _warn_of_idle_keys(table, found, line.given(_ABILITY_KEYS))
    table.confide("{who}: {name} is gone." if line.get("remove") else "{who}: {name}.", who=fighters, name=line["name"])


def _warn_of_idle_keys(table: Table, power: Ability, given: dict[str, Any]) -> None:
    for warning in idle_keys.of_power(power, given):
        table.warn("{warning}", warning=warning)


def _existing(fighter: Fighter, kept: list[Any], line: Line) -> Any:
    name = fold(line["name"])
    found = next((one for one in kept if fold(one.name) == name), None)
    if found is not None:
        return found
    if line.get("remove") or (kept is fighter.weapons and not {"damage", "parry", "block"} & set(line.values) and kept):
        names = [one.name for one in kept]  # it cannot be a new one, so part of a name will do
        return kept[names.index(pick(line["name"], names, f"{line.command.verb} of {fighter.name}'s called"))]
    if any(fold(one.name) == name for one in alternative_abilities.powers(fighter)):
        raise Refused(f"{fighter.name} has another kind of power called {line['name']}")
    if "," in name or len(kept) >= _MOST_POWERS:
        raise Refused(
            "its name cannot hold a comma" if "," in name else f"a fighter has at most {_MOST_POWERS} of these"
        )
    return None


def _update(table: Table, line: Line, fighter: Fighter, kept: list[Any], power: Ability, given: dict[str, Any]) -> None:
    left = alternative_abilities.set_of(fighter, power)
    for key, value in given.items():
        if key in (
            "skill",
            "fast_draw",
            "parry",
            "block",
        ):  # it is given as it stands now, with powers and effects in it
            value -= scores.added_to(fighter, key)
        setattr(power, key, value)
    if "damage" in given and isinstance(power, Weapon) and power.muscle:  # so is damage
        power.muscle.from_powers = strength.from_powers(fighter)
    if line.get("remove"):
        power.set, power.switched_off = "", True
        alternative_abilities.refresh(fighter)
        kept[:] = [one for one in kept if one is not power]
    alternative_abilities.refresh(fighter)
    joined = alternative_abilities.set_of(fighter, power)
    for group in filter(None, (left, joined)):
        if "cost" in given or left is not joined:
            group.sheet = None  # the sheet's container no longer says what it costs
    if joined is not None:
        alternative_abilities.check_links(table, fighter, joined)
        alternative_abilities.warn_of_mismatch(table, fighter, joined)


@COMMANDS.add(
    "switch",
    "Change a set's active member: free from one attack to another, else a Ready. Or turn any other power on or off.",
    _OWNER,
    _MEMBER,
    Word("way", kinds.choice("on", "off"), optional=True),
)
def switch(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    power = alternative_abilities.power_named(fighter, line["member"])
    on = line["way"] == "on" if "way" in line else bool(power.set) or power.switched_off
    actions.switch(state, table, fighter, power, on)


@COMMANDS.add(
    "use",
    "Use a power, with no roll. One that counts as an attack spends one attack; any other is free.",
    _OWNER,
    _MEMBER,
)
def use(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    power = alternative_abilities.power_named(fighter, line["member"])
    alternative_abilities.bring_to_bear(state, table, fighter, power)
    if not (isinstance(power, Weapon) or power.attack):
        maneuvers.check_free_action(state, table, fighter)
    elif not maneuvers.take(state, table, fighter, "attack"):
        return
    table.tell("{who} uses {power}.", who=fighter, power=power.setting)
    alternative_abilities.used(state, table, fighter, power)
    maneuvers.finish(state, table, fighter)


@COMMANDS.add("disable", "Disable a power, and with it all of its set.", _OWNER, _MEMBER, role="setup")
def disable(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    alternative_abilities.disable(table, fighter, alternative_abilities.power_named(fighter, line["member"]))


@COMMANDS.add(
    "restore",
    "A disabled power recovers, a broken weapon is mended, or the duration that locks a set ends early.",
    _OWNER,
    _MEMBER,
    role="setup",
)
def restore(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    alternative_abilities.restore(table, fighter, alternative_abilities.power_named(fighter, line["member"]))


@COMMANDS.add(
    "price",
    "Price a set of alternative abilities: from final costs, from base costs with modifiers, or all of a fighter's.",
    Word("costs", kinds.TEXT, many=True),
    role="look",
    example="price 40-10% 20+20%-10% 18",
)
def price(state: State, table: Table, line: Line) -> None:
    words = line["costs"]
    if len(words) == 1 and (words[0] in state.fighters or not fold(words[0]).lstrip("+-")[:1].isdigit()):
        fighter = state.fighters[pick(words[0], state.fighters, "fighter")]
        for group in alternative_abilities.sets_of(fighter):
            alternative_abilities.warn_of_mismatch(table, fighter, group)
        sets = [alternative_abilities.priced(fighter, group) for group in fighter.sets]
    else:
        sets = [Priced("The set", children=_typed(words), alternatives=True)]
    lines, total, apart = [], 0, 0
    for one in sets:
        cost, separately = pricing.cost(one), sum(map(pricing.cost, one.children or []))
        lines += [
            f"{one.name}: {cost} points, which saves {separately - cost} of {separately}.",
            *pricing.explained(one, "  "),
        ]
        total, apart = total + cost, apart + separately
    table.result.update(
        total=total, saved=apart - total, sets=[{"name": one.name, "cost": pricing.cost(one)} for one in sets]
    )
    if len(sets) > 1:
        lines.append(f"In all: {total} points.")
    table.confide("{text}", text="\n".join(lines))


def _parts(word: str, alone: bool) -> list[str]:
    """Commas and slashes part costs, as in 36,18 or 36/18/18. A decimal comma is left in 12,5% and in `7,5 18`."""
    if re.search(r"(?<![\d.,])\d,\d{3}(?!\d)|\d,0\d", word):
        raise Refused(f"{excerpt(word)!r} may be one cost or several: give costs such as 36 18 or 1000")
    if not alone and re.fullmatch(r"[+-]?\d+,\d(?:[+-].*)?,?", word):
        return [word.removesuffix(",")]
    return re.split(r"/|,(?!\d{1,2}%)", word)


def _typed(words: list[str]) -> list[Priced]:
    costs: list[str] = []
    for word in (part for typed in words for part in _parts(typed, alone=len(words) == 1) if part):
        if costs and re.match(r"[+-][\d.,]+%", fold(word)):  # modifiers, set off by a space
            costs[-1] += word
        else:
            costs.append(word)
    if not 0 < len(costs) <= _MOST_POWERS:
        raise Refused(f"give from 1 to {_MOST_POWERS} costs, such as 36 18 18")
    try:
        return [pricing.typed_price(cost, f"Ability {number}") for number, cost in enumerate(costs, 1)]
    except ValueError as error:
        raise Refused(str(error)) from None
