"""Which of his spells a simulated wizard casts, and with how much energy."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import outcomes
from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.gurps.advice.chances import chance, chance_to_prevail
from onmark.gurps.advice.harm import Victim, mean
from onmark.gurps.advice.players.worth import FRESH, halves_left, worth_of
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import STRIKES, Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import condition, hit_locations
from onmark.gurps.rules.injury import distraction, healing, penetration, wounds
from onmark.gurps.rules.magic import energy, on_the_map, skill, spellbook
from onmark.gurps.rules.magic.spellbook import Cast

_LONGEST = 3  # turns of casting that a fight leaves time for
_KEPT_UP = 0.85  # the chance that nothing spoils one more turn of it
_ON_TARGET = 0.85  # of the attacks on a caster, those that make him defend
_BACK_ABOVE_ZERO = 0.2  # the worth of sparing a friend his rolls to stay conscious, as a share of him


class Working(NamedTuple):
    """A spell that needs no attack."""

    value: float  # for each turn
    spell: str
    energy: int


class Cure(NamedTuple):
    working: Working  # from where he stands
    patient: Fighter
    from_nearer: float  # its value for each turn, if he first runs up


def is_castable(state: State, me: Fighter, spell: Spell) -> bool:
    known = spell.energy is not None and spell.time and state.options.mana != "none"
    return bool(known) and skill.turns_to_cast(state, Cast(me, spell)) <= _LONGEST


def amounts(me: Fighter, spell: Spell) -> list[int]:
    """The most that he can put in at once, and the least."""
    assert spell.energy
    least = max(1, spell.energy.least)
    return sorted({energy.most(me, spell) or least, least}, reverse=True)


def charges_for(state: State, me: Fighter, weapon: Weapon) -> list[int]:
    spell = spellbook.find(me, weapon.spell)
    usable = spell and spell.kind in STRIKES and weapon.damage and is_castable(state, me, spell)
    return amounts(me, spell) if spell and usable else []


def share_of_turns(state: State, me: Fighter, weapon: Weapon, amount: int) -> float:
    """The attacks that he makes in a turn with a spell, counting its casting and its failures."""
    cast = Cast(me, spellbook.named(me, weapon.spell), energy=amount)
    return _for_each_turn(state, cast, chance(skill.needed(state, QUIET, cast)), cast.spell.kind != "jet")


def _for_each_turn(state: State, cast: Cast, value: float, further: int = 0) -> float:
    turns = skill.turns_to_cast(state, cast) + further
    return value * _KEPT_UP ** (turns - 1) / turns


def despite_attacks(state: State, cast: Cast, attacks: float) -> float:
    """What is left of its value, if he must expect so many attacks between two turns of casting it."""
    further = skill.turns_to_cast(state, cast) - 1
    if not (further and attacks):
        return 1.0
    fails = outcomes(lambda table: distraction.stays_focused(table, cast.caster)).get(False, 0.0)
    kept_up: float = (1 - _ON_TARGET * fails) ** attacks
    return min(1.0, kept_up / _KEPT_UP) ** further


def can_afford(state: State, cast: Cast) -> bool:
    """Without being left so tired that his Dodge is halved, unless he is already."""
    me, cost = cast.caster, energy.cost(state, QUIET, cast)
    spare = energy.at_hand(me) - (-(-me.max_fp // 3) if me.fp * 3 >= me.max_fp else 1)
    return cost <= max(0, spare)


def casts(me: Fighter, spell: str, amount: int, why: str, subject: Fighter | None = None) -> Decision:
    subjects = {"targets": [subject.name]} if subject else {}
    return Decision("cast", {"who": me.name, "spell": spell, **subjects, "energy": amount}, why)


def is_used(state: State, me: Fighter, spell: Spell) -> bool:
    if not is_castable(state, me, spell):
        return False
    if spell.kind in STRIKES:
        return any(one.damage for one in spellbook.attacks_of(me, spell.name))
    return _is_hostile(spell) or (spell.kind == "regular" and spell.heals > 0)


def _is_hostile(spell: Spell) -> bool:
    return spell.kind == "regular" and bool(spell.leaves_helpless or (spell.damage and spell.damage.is_rolled))


def against(state: State, me: Fighter, victim: Victim) -> list[Working]:
    """The best first."""
    found = []
    for spell in me.spells:
        if _is_hostile(spell) and is_castable(state, me, spell):
            for amount in amounts(me, spell):
                cast = Cast(me, spell, [victim.target], amount)
                value = chance_to_prevail(state, cast) * _worth(cast, victim, amount)
                found.append(Working(_for_each_turn(state, cast, value), spell.name, amount))
    return sorted(found, key=lambda one: -one.value)


def _worth(cast: Cast, victim: Victim, amount: int) -> float:
    spell, foe = cast.spell, victim.target
    if spell.leaves_helpless:
        return 1.0
    assert spell.damage
    pending = penetration.pending_on(foe, hit_locations.torso(foe), spellbook.damage_for(spell, spell.damage, amount))
    return mean(victim.of_damage(pending), lambda harm: worth_of(foe, FRESH, harm))


def from_here(state: State, cast: Cast) -> float:
    """The chance of the roll to cast it now, at whatever distance the map gives."""
    cast.range = on_the_map.measure(state, cast, "").get("range", 0)
    return chance(skill.needed(state, QUIET, cast)) if can_afford(state, cast) else 0.0


def cures(state: State, me: Fighter, spells: list[Spell], friends: list[Fighter]) -> Iterator[Cure]:
    """For those who are badly hurt, and still in the fight."""
    for patient in friends:
        if patient.hp * 2 > patient.max_hp:
            continue
        for spell in spells:
            amount = amounts(me, spell)[0]
            cast = Cast(me, spell, [patient], amount)
            points = spell.heals * spellbook.helpings(spell, amount) * wounds.hp_scale(patient)
            points = min(points, healing.hp_lost(patient))
            value = points / (points + halves_left(patient.hp, patient.max_hp) * patient.max_hp / 2)
            value += _BACK_ABOVE_ZERO * (patient.hp <= 0 < patient.hp + points)
            here = _for_each_turn(state, cast, value * from_here(state, cast))
            yield Cure(Working(here, spell.name, amount), patient, _from_nearer(state, cast, value))


def _from_nearer(state: State, cast: Cast, value: float) -> float:
    if cast.range <= 1 or not can_afford(state, cast):
        return 0.0
    moves = ceil((cast.range - 1) / max(1, condition.move(cast.caster)))
    return _for_each_turn(state, cast, value * chance(skill.needed(state, QUIET, replace(cast, range=1))), moves)
