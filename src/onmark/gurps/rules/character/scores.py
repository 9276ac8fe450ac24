"""A fighter's scores as they stand now, and the number needed for any roll.

A score is named by its key in `add`. The fighter's own field holds only its base, so rules read it through here, where
powers and effects are added.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from onmark.core.modifiers import Modifier, from_effects, summed
from onmark.core.table import Table
from onmark.gurps.model import conditions
from onmark.gurps.model.body import TOLERANCES, Tolerance
from onmark.gurps.model.damage_notation import Attribute
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.totals import speed_bonus
from onmark.gurps.model.weapon import SPEED_QUARTERS, Weapon
from onmark.gurps.rules.character import power_bonuses
from onmark.gurps.rules.character.power_bonuses import from_powers

Skill = Literal["leadership", "jumping", "acrobatics", "judo", "first_aid"]

_POOL_OF = {"max_hp": "hp", "max_fp": "fp"}  # a change to HP or FP moves the maximum, and what is left with it
_LEAST = {"max_hp": 1, "attacks": 1, "maneuvers": 1, "damage_reduction": 1}
_LEAST |= dict.fromkeys(("st", "max_fp", "encumbrance", "super_jump", "reflexes"), 0)
_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}


class _Default(NamedTuple):
    """What is rolled against by someone who lacks a skill."""

    attribute: Attribute
    penalty: int


_DEFAULTS: dict[Skill, _Default] = {
    "leadership": _Default("iq", -5),
    "jumping": _Default("dx", 0),
    "acrobatics": _Default("dx", -6),
    "judo": _Default("dx", 0),
    "first_aid": _Default("iq", -4),
}


class Basis(NamedTuple):
    """What a roll is made against, before the modifiers of the moment."""

    label: str
    base: int
    bonuses: Sequence[Modifier] = ()  # from powers and effects
    attribute: Attribute | None = None  # the one that it is, or is based on

    @property
    def level(self) -> int:
        return self.base + _total(self.bonuses)


def needed(
    table: Table, fighter: Fighter, basis: Basis, modifiers: Iterable[Modifier] = (), *, reaction: bool = False
) -> int:
    """The number needed for a roll. A `reaction` is one that is forced on him, such as to keep his feet."""
    hindrances = _hindrances(fighter, basis.attribute, reaction) if basis.attribute in ("dx", "iq") else ()
    return summed(table, basis.label, basis.base, (*basis.bonuses, *hindrances, *modifiers))


def _hindrances(fighter: Fighter, attribute: Attribute | None, reaction: bool) -> Iterator[Modifier]:
    """What comes off DX, IQ and their skills."""
    if fighter.shock and not reaction:
        yield Modifier("shock", fighter.shock)
    yield from from_effects(fighter, conditions.SKILLS)
    if not reaction:
        yield from from_effects(fighter, conditions.ACTIONS)
        if fighter.bound and attribute == "dx":
            yield Modifier("bound", -4)


# What a roll can be made against


def attribute(fighter: Fighter, name: Attribute) -> Basis:
    return Basis(_ATTRIBUTES[name], getattr(fighter, name), bonuses(fighter, name), name)


def skill(fighter: Fighter, name: Skill) -> Basis:
    """Or its default, if he lacks it."""
    label, level, default = name.replace("_", " ").title(), getattr(fighter, name), _DEFAULTS[name]
    if level is not None:
        return _skill(fighter, label, level, default.attribute, bonuses(fighter, name))
    own = attribute(fighter, default.attribute)
    label = f"{label} at {own.label}{default.penalty}" if default.penalty else own.label
    return Basis(label, own.base + default.penalty, [*own.bonuses, *bonuses(fighter, name)], default.attribute)


def weapon_skill(fighter: Fighter, weapon: Weapon) -> Basis:
    return _skill(fighter, weapon.name, weapon.skill, "dx")


def fast_draw(fighter: Fighter, weapon: Weapon) -> Basis:
    return _skill(fighter, "Fast-Draw", weapon.fast_draw or untrained_skill(fighter), "dx")


def _skill(fighter: Fighter, label: str, level: int, based_on: Attribute, own: Sequence[Modifier] = ()) -> Basis:
    """An effect on an attribute carries over to its skills. A power's share is in a sheet's levels already."""
    return Basis(label, level, (*own, *from_effects(fighter, based_on)), based_on)


def untrained_skill(fighter: Fighter) -> int:
    """The level of a punch, or of a weapon that was given no skill: his DX, as a sheet would list it."""
    return fighter.dx + _total(from_powers(fighter, "dx"))


def dodge(fighter: Fighter) -> Basis:
    return Basis("Dodge", fighter.dodge, bonuses(fighter, "dodge"))


def parry(fighter: Fighter, weapon: Weapon) -> Basis:
    return Basis(f"Parry with {weapon.name}", weapon.parry or 0, bonuses(fighter, "parry"))


def block(fighter: Fighter, weapon: Weapon) -> Basis:
    return Basis(f"Block with {weapon.name}", weapon.block or 0, bonuses(fighter, "block"))


def best_of(choices: Iterable[Basis]) -> Basis:
    """The first, on a tie."""
    return max(choices, key=lambda basis: basis.level)


# Scores and traits


def bonuses(fighter: Fighter, key: str) -> Sequence[Modifier]:
    """All that powers and effects add to a score."""
    if not (fighter.abilities or fighter.effects):
        return ()
    key = _POOL_OF.get(key, key)
    if key == "fp" and not fighter.max_fp:
        return ()  # he never tires
    found = [*from_powers(fighter, key), *from_effects(fighter, key)]
    if key in ("move", "dodge") and (faster := speed_bonus(fighter.speed, speed(fighter))):
        found.append(Modifier("Basic Speed", faster))
    return found


def added_to(fighter: Fighter, key: str) -> int:
    return _total(bonuses(fighter, key))


def _total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def of(fighter: Fighter, key: str) -> int:
    """A score that is a whole number, such as "st" or "hard_to_kill". "hp" and "fp" are those that he has left."""
    base: int = getattr(fighter, key)
    if not (fighter.abilities or fighter.effects):
        return base
    return _at_least(key, base + added_to(fighter, key))


def _at_least(key: str, value: int) -> int:
    return max(value, _LEAST.get(key, value))


def has(fighter: Fighter, trait: str) -> bool:
    """A trait that is on or off, such as "high_pain_threshold"."""
    return getattr(fighter, trait) or added_to(fighter, trait) > 0


def knows(fighter: Fighter, skill: str) -> bool:
    return getattr(fighter, skill) is not None


def has_combat_reflexes(fighter: Fighter) -> bool:
    """Enhanced Time Sense includes it, and so do 15 points in reflexes."""
    return has(fighter, "combat_reflexes") or has(fighter, "ets") or of(fighter, "reflexes") >= 15


def speed(fighter: Fighter) -> float:
    return fighter.speed + _total(from_powers(fighter, SPEED_QUARTERS)) / 4 + _total(from_effects(fighter, "speed"))


def tolerance(fighter: Fighter) -> Tolerance:
    """The toughest Injury Tolerance that he has."""
    if not fighter.abilities:
        return fighter.tolerance
    return max([fighter.tolerance, *power_bonuses.tolerances(fighter)], key=TOLERANCES.index)


def current(fighter: Fighter, key: str) -> Any:
    """Any of the fighter's fields as it stands now, for showing."""
    base = getattr(fighter, key)
    if key in ("speed", "tolerance"):
        return speed(fighter) if key == "speed" else tolerance(fighter)
    if isinstance(base, bool):
        return has(fighter, key)
    return of(fighter, key) if isinstance(base, int) else base


def all_current(fighter: Fighter, keys: Iterable[str]) -> dict[str, Any]:
    read = current if fighter.abilities or fighter.effects else getattr
    return {key: read(fighter, key) for key in keys}


def correct(fighter: Fighter, key: str, value: Any) -> None:
    """The referee gives a score as it stands now, so its base is what is left without powers and effects."""
    linked = {other: current(fighter, other) for other in ("hp", "fp", "move", "dodge") if other != key}
    for name, wanted in {key: value, **linked}.items():
        _set_base(fighter, name, wanted)
        if current(fighter, name) != wanted:
            power_bonuses.overrule(fighter, _POOL_OF.get(name, name))
            _set_base(fighter, name, wanted)


def _set_base(fighter: Fighter, key: str, wanted: Any) -> None:
    setattr(fighter, key, wanted)
    if key == "speed":
        fighter.speed -= speed(fighter) - wanted
    elif type(wanted) is int and (added := added_to(fighter, key)):
        setattr(fighter, key, _at_least(key, wanted - added))
