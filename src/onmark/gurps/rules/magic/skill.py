"""The roll to cast a spell, and what skill saves in time and energy (B235-239)."""

from collections.abc import Iterator
from math import ceil

from onmark.core.modifiers import Modifier, from_effects
from onmark.core.table import QUIET, Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Healed, Spell
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import healing, susceptibility
from onmark.gurps.rules.magic import spellbook
from onmark.gurps.rules.magic.spellbook import Cast

AT_A_DISTANCE = ("regular", "area")
_RULE_OF_16 = 16


def basis(fighter: Fighter, spell: Spell) -> scores.Basis:
    bonuses = [*from_effects(fighter, "iq"), *from_effects(fighter, "magery")]
    return scores.Basis(spell.name, spell.skill, bonuses, "iq")


def _mana(state: State) -> Modifier:
    return Modifier("low mana", -5 if state.options.mana == "low" else 0)


def base_skill(state: State, fighter: Fighter, spell: Spell) -> int:
    return basis(fighter, spell).level + _mana(state).amount


def discount(state: State, fighter: Fighter, spell: Spell) -> int:
    """1 at skill 15, and 1 more for each further 5. A Blocking spell has none."""
    return 0 if spell.kind == "blocking" else max(0, base_skill(state, fighter, spell) // 5 - 2)


def turns_to_cast(state: State, cast: Cast) -> int:
    """Twice as long below skill 10. Halved at 20 and at each further 5, except for a Missile."""
    if cast.time:
        return cast.time
    spell, skill = cast.spell, base_skill(state, cast.caster, cast.spell)
    if skill < 10:
        return 2 * spell.time
    halvings = 0 if spell.kind == "missile" else min(max(0, skill // 5 - 3), 30)
    return -(-spell.time // (1 << halvings))


def needed(state: State, table: Table, cast: Cast, *, reaction: bool = False) -> int:
    caster, modifiers = cast.caster, [*_modifiers(state, cast)]
    own = basis(caster, cast.spell)
    if cast.spell.resist and cast.subjects:
        most = max(most_against(cast, subject) for subject in cast.subjects)
        over = scores.needed(QUIET, caster, own, modifiers, reaction=reaction) - most
        modifiers.append(Modifier("Rule of 16", -max(0, over)))
    return scores.needed(table, caster, own, modifiers, reaction=reaction)


def _modifiers(state: State, cast: Cast) -> Iterator[Modifier]:
    caster, spell = cast.caster, cast.spell
    yield _mana(state)
    for running in caster.running:
        other = spellbook.find(caster, running.spell)
        yield Modifier(f"{running.spell} is running", -3 if other and other.concentration else -1)
    if spell.kind in AT_A_DISTANCE:
        yield Modifier("distance", -ceil(cast.range))
        yield Modifier("neither seen nor touched", -5 if _is_unseen(state, cast) else 0)
    if spell.kind != "area":
        for subject in cast.subjects:
            yield Modifier("Magic Resistance", -_magic_resistance(cast, subject))
    if spell.heals and cast.subjects:
        earlier = [tried.times for one in cast.subjects if (tried := tried_today(cast, one))]
        yield Modifier("earlier healing today", -3 * max(earlier, default=0))
        yield Modifier("his own wounds", -healing.hp_lost(caster) if caster in cast.subjects else 0)
    yield Modifier("HP burned", -cast.hp)
    yield Modifier("referee", cast.mod)
    yield from cast.to_cast


def _is_unseen(state: State, cast: Cast) -> bool:
    """At no distance he can touch. An Area is cast on the ground, whoever stands on it."""
    if cast.unseen is not None or not cast.range:
        return bool(cast.unseen)
    invisible = cast.spell.kind != "area" and any(sight.is_invisible(one, cast.caster) for one in cast.subjects)
    return invisible or sight.is_blind(cast.caster, state.options.darkness)


def tried_today(cast: Cast, patient: Fighter) -> Healed | None:
    wanted = cast.spell.name, patient.name
    return next((one for one in cast.caster.healed if (one.spell, one.patient) == wanted), None)


def _magic_resistance(cast: Cast, subject: Fighter) -> int:
    return 0 if cast.spell.kind in ("missile", "jet") else scores.now(subject).magic_resistance


def takes_a_second_roll(spell: Spell, subject: Fighter) -> bool:
    """When it is struck with: it does if it is resisted, or meets Magic Resistance."""
    return bool(spell.resist or (spell.kind == "melee" and scores.now(subject).magic_resistance))


def to_resist(table: Table, cast: Cast, subject: Fighter) -> int:
    spell = cast.spell
    modifiers = [
        Modifier(spell.name, spell.resist_bonus),
        Modifier("Magic Resistance", _magic_resistance(cast, subject) * (2 if spell.kind == "area" else 1)),
        *susceptibility.resisting(subject, {"magic", *spell.tags}),
        *cast.to_resist,
    ]
    best = scores.best_of(scores.attribute(subject, name) for name in spell.resist)
    return scores.needed(table, subject, best, modifiers, reaction=True)


def most_against(cast: Cast, subject: Fighter) -> int:
    """The Rule of 16 (B349): skill counts for no more than 16, or than the subject's resistance if that is higher."""
    return max(_RULE_OF_16, to_resist(QUIET, cast, subject))
