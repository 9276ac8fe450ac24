"""Making a fighter from a line, and the referee's corrections to one."""

from typing import Any, NamedTuple

from onmark.core.errors import Refused
from onmark.core.names import pick
from onmark.core.table import Table
from onmark.core.text import fold, one_line
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import TYPES
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.traits import Skill
from onmark.gurps.rules.character import armour, corrections, hit_locations, scores
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.turn import order
from onmark.language import kinds
from onmark.language.command import Key, keys_of


class _Named(NamedTuple):
    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.name}:{self.number}"


def _named(text: str, like: str, least: int) -> _Named:
    name, colon, number = text.rpartition(":")
    if not (colon and name.strip()):
        raise ValueError(f"{text!r} lacks a name and a colon, as in {like}")
    return _Named(one_line(name), kinds.read_whole(number, least))


def _named_dr(text: str) -> _Named:
    return _named(text, "skull:4", 0)


LEVELS_BY_NAME = kinds.several(
    kinds.from_text("SKILL:N", lambda text: _named(text, "stealth:12", -100), examples=("stealth:12", "climbing:2"))
)
_OWN = {key.name: key for key in keys_of(Fighter)}
_FIRST = [_OWN.pop(name) for name in ("hp", "speed", "dodge")]
ADD_KEYS = (
    *_FIRST,
    Key("dr", kinds.COUNT, "DR everywhere; the skull adds its own 2 (0)"),
    *_OWN.values(),
    Key("skills", LEVELS_BY_NAME, "any other skills, for check: stealth:14,climbing:12"),
    Key(
        "dr_at",
        kinds.several(kinds.from_text("LOCATION:N", _named_dr, examples=("torso:4", "skull:6", "arm:1"))),
        "the whole DR of some locations: skull:6,hand:0",
    ),
    Key(
        "dr_vs",
        kinds.several(kinds.from_text("TYPE:N", _named_dr, examples=("cr:5", "imp:0"))),
        "DR against some damage types, where there is any: cr:2",
    ),
)
SET_KEYS = (
    *ADD_KEYS,
    Key("max_hp", kinds.POSITIVE, "full HP"),
    Key("max_fp", kinds.COUNT, "full FP"),
    Key("shock", kinds.whole(most=0), "the shock penalty, 0 or negative"),
    Key("lost_turns", kinds.COUNT, "turns still to lose to hesitation, perceiving or surprise"),
    Key("briefed", kinds.COUNT, "the bonus from a briefing"),
    Key("bound", kinds.COUNT, "the ST of a Binding, or 0"),
    Key("crippled", kinds.several(kinds.from_text("LOCATION", one_line, offers="location")), "the crippled locations"),
    Key("before", kinds.FIGHTER, "move to just before this fighter in the order"),
    Key("after", kinds.FIGHTER, "move to just after this fighter in the order"),
)
TAKEN_FOR_GRANTED = ("arms", "regeneration_every")  # a card does not list them as left at the default
_ARMOUR_KEYS = ("dr", "flexible", "dr_at", "dr_vs")


def make(name: str, given: dict[str, Any]) -> Fighter:
    apart = ("dr", "dr_at", "dr_vs", "skills")
    fighter = Fighter(name=name, **{key: _own(value) for key, value in given.items() if key not in apart})
    _learn(fighter, given.get("skills", []))
    check(fighter)
    if min(given.get("hp", 0), given.get("fp", 0)) < 0:
        raise Refused("hp and fp are the full amounts here, so neither can be negative; set gives those left")
    fighter.hp = fighter.max_hp = max(1, given.get("hp", fighter.st))
    fighter.fp = fighter.max_fp = given.get("fp", fighter.ht)
    _derive(fighter, [key for key in ("will", "per", "speed", "move", "dodge") if key not in given])
    for key in _ARMOUR_KEYS:
        if key in given:
            _armour(fighter, key, given[key])
    return fighter


def _own(value: Any) -> Any:
    """The members of a group must not share one list."""
    return list(value) if isinstance(value, list) else value


def check(fighter: Fighter) -> None:
    if fighter.ablative and fighter.semi_ablative:
        raise Refused("plain DR is ablative or semi_ablative, not both; layer gives DR of a second kind")


def _learn(fighter: Fighter, levels: list[_Named]) -> None:
    for name, level in levels:
        if (own := fold(name).replace(" ", "_")) in scores.OWN_SKILLS:
            setattr(fighter, own, level)
        if known := next((skill for skill in fighter.skills if fold(skill.name) == fold(name)), None):
            fighter.skills = [Skill(one.name, level, one.based_on) if one is known else one for one in fighter.skills]
        elif own not in scores.OWN_SKILLS:
            fighter.skills = [*fighter.skills, Skill(name, level)]


def _derive(fighter: Fighter, keys: list[str]) -> None:
    """Work out these base scores from the attributes."""
    for key in ("will", "per"):
        if key in keys:
            setattr(fighter, key, fighter.iq)
    if "speed" in keys:
        fighter.speed = (fighter.dx + fighter.ht) / 4
    if "move" in keys:
        fighter.move = int(fighter.speed)
    if "dodge" in keys:
        reflexes = 1 if scores.has_combat_reflexes(fighter) else 0
        fighter.dodge = max(1, int(fighter.speed) + 3 + reflexes - fighter.encumbrance)


def override(state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
    rank, load = order.rank(fighter), fighter.encumbrance
    if key in _ARMOUR_KEYS:
        _armour(fighter, key, value)
    elif key in ("before", "after"):
        _move(state, fighter, value, after=key == "after")
    elif key == "crippled":
        fighter.crippled = [_location(fighter, name).name for name in value]
    elif key == "skills":
        _learn(fighter, value)
    else:
        corrections.correct(fighter, key, _own(value))
    if fighter.encumbrance != load:
        fighter.dodge = max(1, fighter.dodge + load - fighter.encumbrance)
    fighter.bane_wounds = min(fighter.bane_wounds, max(0, fighter.max_hp - fighter.hp))
    if key == "shock":
        fighter.pain = -value * wounds.hp_scale(fighter)
        fighter.fresh_pain = fighter.pain if fighter.waiting else 0
    if key == "late" and value and fighter.name in state.order[: state.turn + 1]:
        fighter.late, fighter.to_spend = False, 0  # he has no other turn in this round
    _derive(fighter, [other for other in fighter.defaulted if other != key])
    if state.round and order.rank(fighter) != rank:
        table.warn("The order is fixed for the whole fight; before= or after= moves {who}.", who=fighter)


def _location(fighter: Fighter, name: str) -> Location:
    found = hit_locations.location_named(fighter, name)
    if found is None:
        raise Refused("name a location, not random")
    return found


def _move(state: State, fighter: Fighter, other: str, after: bool) -> None:
    """Whoever is up stays up."""
    if not state.round:
        raise Refused("there is no order before start")
    if other != fighter.name:
        order.leave(state, fighter)
        order.insert(state, fighter, state.order.index(other) + (1 if after else 0))


def _armour(fighter: Fighter, key: str, value: Any) -> None:
    if key == "dr":
        armour.set_dr(fighter, value)
    elif key == "flexible":
        armour.set_flexible(fighter, value)
    elif key == "dr_vs":
        armour.set_against(fighter, {TYPES[pick(typed, TYPES, "damage type")]: dr for typed, dr in value})
    else:
        armour.set_at(fighter, {name: dr for typed, dr in value for name in locations_meant(fighter, typed)})


def locations_meant(fighter: Fighter, typed: str) -> list[str]:
    """`arm` is both arms here."""
    named = [one.name for one in hit_locations.body_of(fighter).locations if typed.lower() in one.name.split()[-1:]]
    return named or [_location(fighter, typed).name]
