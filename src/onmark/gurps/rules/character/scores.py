"""A fighter's scores as they stand now, and the number needed for any roll.

A score is named by its key in `add`, or in `weapon` for "skill", "fast_draw", "parry" and "block".
The field itself holds only its base, so rules read it from `now`, where powers and effects are added.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.modifiers import Modifier, from_effects
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model import conditions
from onmark.gurps.model.body import TOLERANCES, Tolerance
from onmark.gurps.model.damage_notation import Attribute
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import FIRES
from onmark.gurps.model.totals import speed_bonus
from onmark.gurps.model.weapon import SPEED_QUARTERS, Ability, Weapon
from onmark.gurps.rules.character import power_bonuses

Skill = Literal["leadership", "jumping", "acrobatics", "judo", "first_aid"]

POOL_OF = {"max_hp": "hp", "max_fp": "fp"}  # a change to HP or FP moves the maximum, and what is left with it
FROM_SPEED = ("move", "dodge")
_DEFENCES = ("dodge", "parry", "block")
LEAST = {"max_hp": 1, "attacks": 1, "maneuvers": 1, "damage_reduction": 1}
LEAST |= dict.fromkeys(("st", "max_fp", "encumbrance", "super_jump", "reflexes", "arms"), 0)
_ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}


class _Default(NamedTuple):
    """What is rolled against by someone who lacks a skill."""

    attribute: Attribute
    penalty: int


_SKILLS: dict[Skill, _Default] = {
    "leadership": _Default("iq", -5),
    "jumping": _Default("dx", 0),
    "acrobatics": _Default("dx", -6),
    "judo": _Default("dx", 0),
    "first_aid": _Default("iq", -4),
}
BASED_ON: dict[str, Attribute] = {"skill": "dx", "fast_draw": "dx", "tactics": "iq"}
_SLAMMING_SKILLS = ("brawling", "sumo_wrestling")
BASED_ON |= dict.fromkeys((*_SLAMMING_SKILLS, "wrestling"), "dx")
BASED_ON |= {name: default.attribute for name, default in _SKILLS.items()}
OWN_SKILLS = (*_SKILLS, "tactics", *_SLAMMING_SKILLS, "wrestling")  # those that are keys of `add`
_LABELS = {name: name.replace("_", " ").title() for name in OWN_SKILLS}


class Basis(Struct, frozen=True, gc=False):
    """What a roll is made against, before the modifiers of the moment."""

    label: str
    base: int
    bonuses: Sequence[Modifier] = ()  # from powers and effects
    attribute: Attribute | None = None  # the one that it is, or is based on

    @property
    def level(self) -> int:
        return self.base + _total(self.bonuses) if self.bonuses else self.base


def needed(
    table: Table, fighter: Fighter, basis: Basis, modifiers: Iterable[Modifier] = (), reaction: bool = False
) -> int:
    """The number needed for a roll. A `reaction` is one that is forced on him, such as to keep his feet.

    A caller may add further terms to it with `table.mod`.
    """
    total, attribute = table.score(basis.label, basis.base), basis.attribute
    if basis.bonuses:
        total += added(table, basis.bonuses)
    if attribute == "dx" or attribute == "iq":
        total += _hindrances(table, fighter, attribute, reaction)
    if modifiers:
        total += added(table, modifiers)
    if attribute == "ht":
        total += table.mod("Fit", now(fighter).fit)
    return total


def _hindrances(table: Table, fighter: Fighter, attribute: Attribute | None, reaction: bool) -> int:
    """What comes off DX, IQ and their skills."""
    total = 0
    if fighter.shock and not reaction:
        total += table.mod("shock", fighter.shock)
    if fighter.effects:
        total += added(table, _from_conditions(fighter))
    if fighter.held and attribute == "dx":
        total += table.mod("grappled", -4)
    if fighter.on_fire and attribute == "dx":
        total += table.mod("on fire", FIRES[fighter.on_fire.size].dx)
    if fighter.effects and not reaction:
        total += added(table, from_effects(fighter, conditions.ACTIONS))
    if fighter.bound and attribute == "dx" and not reaction:
        total += table.mod("bound", -4)
    return total


def added(table: Table, modifiers: Iterable[Modifier]) -> int:
    """Add these to the sum behind the next check."""
    total = 0
    for source, amount in modifiers:
        total += table.mod(source, amount)
    return total


def _from_conditions(fighter: Fighter) -> Iterator[Modifier]:
    """Effects add up, except that of several grades of pain only the worst counts (B428)."""
    pains = []
    for effect in fighter.effects:
        if conditions.SKILLS in effect.changes:
            modifier = Modifier(effect.name, effect.changes[conditions.SKILLS])
            if conditions.PAIN in effect.imposes:
                pains.append(modifier)
            else:
                yield modifier
    if pains:
        yield min(pains, key=lambda pain: pain.amount)


# What a roll can be made against


def attribute(fighter: Fighter, name: Attribute) -> Basis:
    return Basis(_ATTRIBUTES[name], getattr(fighter, name), bonuses(fighter, name), name)


def skill(fighter: Fighter, name: Skill) -> Basis:
    """Or its default, if he lacks it."""
    label, level, default = _LABELS[name], getattr(fighter, name), _SKILLS[name]
    if level is not None:
        return Basis(label, level, bonuses(fighter, name), default.attribute)
    own = attribute(fighter, default.attribute)
    label = f"{label} at {own.label}{default.penalty}" if default.penalty else own.label
    return Basis(label, own.base + default.penalty, [*own.bonuses, *from_effects(fighter, name)], default.attribute)


def own_skill(fighter: Fighter, name: str) -> Basis:
    """One of OWN_SKILLS that he knows."""
    label = _LABELS[name]
    named = from_effects(fighter, conditions.skill(fold(label)))
    return Basis(label, getattr(fighter, name), [*bonuses(fighter, name), *named], BASED_ON[name])


def known_skills(fighter: Fighter) -> Iterator[Basis]:
    """Those that rules ask for come first, since `set` may have corrected them."""
    yield from (own_skill(fighter, name) for name in OWN_SKILLS if knows(fighter, name))
    for one in fighter.skills:
        keys = filter(None, (one.based_on, conditions.skill(fold(one.name))))
        yield Basis(one.name, one.level, [more for key in keys for more in from_effects(fighter, key)], one.based_on)


def at_default(fighter: Fighter, name: str) -> Basis | None:
    """Only for the skills that rules ask for. Judo has none, though DX may stand in for it."""
    return next((skill(fighter, known) for known in _SKILLS if known == name != "judo"), None)


def weapon_skill(fighter: Fighter, weapon: Weapon) -> Basis:
    return Basis(weapon.name, weapon.skill, _with_weapon(fighter, weapon, "skill"), "dx")


def _with_weapon(fighter: Fighter, weapon: Weapon, key: str) -> Sequence[Modifier]:
    if now(fighter) is fighter:
        return ()
    return [*bonuses(fighter, key), *power_bonuses.aids(fighter, weapon, key)]


def fast_draw(fighter: Fighter, weapon: Weapon) -> Basis:
    return Basis("Fast-Draw", weapon.fast_draw or untrained_skill(fighter), bonuses(fighter, "fast_draw"), "dx")


def untrained_skill(fighter: Fighter) -> int:
    """The level of a punch, or of a weapon that was given no skill: his DX, as a sheet would list it."""
    return now(fighter).dx - _total(from_effects(fighter, "dx"))


def best_unarmed(fighter: Fighter, skills: Iterable[str]) -> int:
    """The best of DX and those of these skills that he knows, as a sheet would list it."""
    levels = [of(fighter, name) for name in ("dx", *skills) if knows(fighter, name)]
    return max(levels) - _total(from_effects(fighter, "dx"))


def slam_skill(fighter: Fighter) -> int:
    """B371."""
    return best_unarmed(fighter, _SLAMMING_SKILLS)


def dodge(fighter: Fighter) -> Basis:
    return Basis("Dodge", fighter.dodge, bonuses(fighter, "dodge"))


def parry(fighter: Fighter, weapon: Weapon) -> Basis:
    return Basis(f"Parry with {weapon.name}", weapon.parry or 0, _with_weapon(fighter, weapon, "parry"))


def block(fighter: Fighter, weapon: Weapon) -> Basis:
    return Basis(f"Block with {weapon.name}", weapon.block or 0, _with_weapon(fighter, weapon, "block"))


def best_of(choices: Iterable[Basis]) -> Basis:
    """The first, on a tie."""
    return max(choices, key=lambda basis: basis.level)


# Scores and traits


def sources(fighter: Fighter) -> Sequence[Ability | Effect]:
    """Everything that can change his scores."""
    return [*fighter.abilities, *fighter.effects] if fighter.abilities else fighter.effects


def now(fighter: Fighter) -> Fighter:
    """For reading his scores and traits as they stand: `now(fighter).st`. His "hp" and "fp" are those left.

    Most fighters have nothing that could change a score, and stand for themselves.
    """
    if fighter.effects:
        return cast(Fighter, _Changed(fighter))
    if fighter.abilities:
        for power in fighter.abilities:
            if power.changes or power.aids or power.tolerance != "none":
                return cast(Fighter, _Changed(fighter))
    return fighter


class _Changed(Struct, gc=False):
    fighter: Fighter

    def __getattr__(self, key: str) -> Any:
        return current(self.fighter, key)


def current(fighter: Fighter, key: str) -> Any:
    """Any of his fields as it stands, by its name."""
    own = getattr(fighter, key)
    if key in ("speed", "tolerance"):
        return speed(fighter) if key == "speed" else _tolerance(fighter)
    if isinstance(own, bool):
        return own or added_to(fighter, key) > 0
    return of(fighter, key) if isinstance(own, int) else own


def bonuses(fighter: Fighter, key: str) -> Sequence[Modifier]:
    """All that is added to a score."""
    if now(fighter) is fighter:
        return ()
    key = POOL_OF.get(key, key)
    if key == "fp" and not fighter.max_fp:
        return ()  # he never tires
    found = []
    for source in sources(fighter):
        if key in source.changes and (isinstance(source, Effect) or power_bonuses.gives(source, key)):
            found.append(Modifier(source.name, source.changes[key]))
    if key in BASED_ON:  # an effect on an attribute carries over; a power's share is in a sheet's skills already
        found += from_effects(fighter, BASED_ON[key])
    if key in FROM_SPEED and (faster := speed_bonus(fighter.speed, speed(fighter))):
        found.append(Modifier("Basic Speed", faster))
    if fighter.effects and key in _DEFENCES:
        found += _following_effects(fighter, key)
    return found


def _following_effects(fighter: Fighter, defence: str) -> Iterator[Modifier]:
    """A final defence has his own load and Combat Reflexes in it already, but not those that an effect gives."""
    if defence == "dodge" and (load := of(fighter, "encumbrance") - fighter.encumbrance):
        yield Modifier("encumbrance", -load)
    if has_combat_reflexes(fighter) and not has_combat_reflexes(replace(fighter, effects=[])):
        yield Modifier("Combat Reflexes", 1)


def added_to(fighter: Fighter, key: str) -> int:
    return _total(bonuses(fighter, key))


def _total(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.amount
    return total


def of(fighter: Fighter, key: str) -> int:
    """A score that is a whole number, by its name."""
    value: int = getattr(fighter, key) + added_to(fighter, key)
    return LEAST[key] if value < 1 and key in LEAST else value


def base(fighter: Fighter, key: str) -> int:
    """Without powers and effects."""
    value: int = getattr(fighter, key)
    return value


def knows(fighter: Fighter, skill: str) -> bool:
    return getattr(fighter, skill) is not None


def has_combat_reflexes(fighter: Fighter) -> bool:
    """Enhanced Time Sense includes it, and so do 15 points in reflexes."""
    his = now(fighter)
    return his.combat_reflexes or his.ets or his.reflexes >= 15


def speed(fighter: Fighter) -> float:
    return fighter.speed + added_to(fighter, SPEED_QUARTERS) / 4 + added_to(fighter, "speed")


def _tolerance(fighter: Fighter) -> Tolerance:
    """The toughest Injury Tolerance that he has."""
    toughest = fighter.tolerance
    for power in fighter.abilities:
        if power.tolerance != "none" and power_bonuses.gives(power, "tolerance"):
            toughest = max(toughest, power.tolerance, key=TOLERANCES.index)
    return toughest
