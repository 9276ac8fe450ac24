"""Giving a fighter weapons and abilities, and correcting them."""

from typing import Any

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.commands import idle_keys
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.totals import plus
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.character import alternative_abilities, gear, power_bonuses, scores, set_rulings, strength
from onmark.gurps.rules.supplies import ammunition, hands
from onmark.gurps.views import weapon_text
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag, keys_of

GEAR = Commands("Fighters", "setup")

_ABILITY_KEYS = keys_of(Ability)
_WEAPON_KEYS = (*keys_of(Weapon)[len(_ABILITY_KEYS) :], *(key for key in _ABILITY_KEYS if key.name != "attack"))
_REMOVE = flag("remove", "take it away")
SLOTS = Key("slots", kinds.whole(1, 100), "how many members of the set are active at once (1)")
_LIMITS = ("ammo", "hands", "fp", "uses", "recharge", "fast_draw")
_WITH_A_HAND = ("fist", "punch", "claw")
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
MOST_POWERS = 500


@GEAR.add(
    "weapon",
    "Give a fighter or a group an attack, or correct one. The first is the default.",
    Word("who", kinds.GROUP),
    Word("name", kinds.NAME),
    *_WEAPON_KEYS,
    Key("loaded", kinds.COUNT, "shots that are in it now (all)"),
    SLOTS,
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
            fighter.weapons.append(found := _new_weapon(fighter, line["name"], given))
        if line.get("first"):
            fighter.weapons.sort(key=lambda one: one is not found)
            fighter.switched_to = ""
        if "holstered" in given:
            gear.take_up(fighter, found)
            for usage in gear.same_thing(fighter, found):
                usage.holstered = given["holstered"]
        _update(table, line, fighter, fighter.weapons, found, given)
        _load(fighter, found, line)
        if "hands" in given or line.get("first") or "holstered" in given:
            if found.stowed and not ammunition.all_thrown(fighter, found):
                gear.take_up(fighter, found)
            hands.fit(fighter)
    assert found is not None
    _warn_of_idle_keys(table, found, given | {"loaded": "loaded" in line})
    wording = "{who}: {name} is gone." if line.get("remove") else "{who}: {weapon}."
    table.confide(wording, who=fighters, name=found.name, weapon=weapon_text(fighters[-1], found))


def _new_weapon(fighter: Fighter, name: str, given: dict[str, Any]) -> Weapon:
    """Its name may tell that it is part of him. A punch, or a bare parry, needs an empty hand."""
    word = fold(name).removesuffix("s")
    unarmed = given.get("unarmed", word.endswith(_NATURAL) and "holstered" not in given)
    by_hand = word.endswith(_WITH_A_HAND) or ("parry" in given and not word.endswith(_NATURAL))
    bare = unarmed and by_hand and not {"source", "power"} & set(given)
    return Weapon(name=name, skill=scores.untrained_skill(fighter), unarmed=unarmed, hands=1 if bare else 0)


def _load(fighter: Fighter, weapon: Weapon, line: Line) -> None:
    """To give it a size is to fill it, unless the line says how many shots are in it."""
    most = ammunition.capacity(weapon)
    if not weapon.ammo:
        weapon.fired = weapon.readies = 0
        return
    if line.get("loaded", 0) > most:
        raise Refused(f"{fighter.name}'s {weapon.name} holds only {most}; ammo= gives its size")
    if "loaded" in line or "ammo" in line:
        ammunition.set_left(fighter, weapon, line.get("loaded", most))
        weapon.readies = 0


@GEAR.add(
    "ability",
    "Give a fighter or a group a power that is no weapon, or correct one.",
    Word("who", kinds.GROUP),
    Word("name", kinds.NAME),
    *_ABILITY_KEYS,
    SLOTS,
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
    if "," in name or len(kept) >= MOST_POWERS:
        raise Refused(
            "its name cannot hold a comma" if "," in name else f"a fighter has at most {MOST_POWERS} of these"
        )
    return None


def _leave_out_aids(fighter: Fighter, weapon: Weapon, given: dict[str, Any]) -> None:
    """What was given has in it the help of the powers that are on."""
    for key in {"skill", "parry", "block", "damage"} & set(given):
        aid, value = sum(one.amount for one in power_bonuses.aids(fighter, weapon, key)), getattr(weapon, key)
        setattr(weapon, key, plus(value, -aid) if key == "damage" else value - aid)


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
    if isinstance(power, Weapon):
        _leave_out_aids(fighter, power, given)
    if "fast_reload" in given and isinstance(power, Weapon):
        power.fast_reload = given["fast_reload"] - scores.added_to(fighter, "fast_draw")
    power.typed = sorted({*power.typed, *(key for key in _LIMITS if key in given)})
    if "damage" in given and isinstance(power, Weapon) and power.muscle:  # so is damage
        power.muscle.from_powers = strength.added_to(fighter, power.muscle)
    if line.get("remove"):
        power.set, power.switched_off = "", True
        alternative_abilities.refresh(fighter)
        kept[:] = [one for one in kept if one is not power]
    alternative_abilities.refresh(fighter)
    joined = alternative_abilities.set_of(fighter, power)
    if "slots" in line and joined is None:
        table.warn("Nothing comes of slots on {name}: it is in no set=.", name=power.name)
    elif "slots" in line and joined:
        joined.slots = line["slots"]
        alternative_abilities.refresh(fighter)
    for group in filter(None, (left, joined)):
        if "cost" in given or left is not joined:
            group.sheet = None  # the sheet's container no longer says what it costs
    if joined is not None:
        set_rulings.check_links(table, fighter, joined)
        set_rulings.warn_of_mismatch(table, fighter, joined)
