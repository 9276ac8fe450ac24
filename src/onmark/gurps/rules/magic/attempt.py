"""The moment at which a spell is cast: the roll, the energy, and a critical failure (B235-236)."""

from onmark.core.table import Table
from onmark.dice.notation import D6, THREE_D6
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESSES, Graded, grade, graded
from onmark.gurps.rules.character import hit_locations, luck
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.consequences import interrupt
from onmark.gurps.rules.magic import energy, skill
from onmark.gurps.rules.magic.spellbook import Cast

_HURT, _STUNG, _STUNNED = 3, 8, 9  # rows of the table


def check_mana(state: State, table: Table) -> None:
    if state.options.mana == "none":
        table.forbid("no spell works where there is no mana; option mana= changes that")


def check_free_to_cast(state: State, table: Table, caster: Fighter) -> None:
    check_mana(state, table)
    if caster.charge and not caster.charge.fleeting:
        table.forbid(f"{caster.name} holds {caster.charge.spell}: attack with it, or use end_spell, before casting")


def roll(state: State, table: Table, cast: Cast, *, reaction: bool = False) -> Graded:
    """The margin is kept only where it decides a contest."""
    needed = skill.needed(state, table, cast, reaction=reaction)
    if cast.spell.resist and cast.subjects:
        return luck.check(table, cast.caster, "cast", needed, graded)
    return Graded(luck.check(table, cast.caster, "cast", needed, grade), 0)


def make(state: State, table: Table, cast: Cast, *, reaction: bool = False) -> Graded:
    """Roll, say what came of it, and pay."""
    result = roll(state, table, cast, reaction=reaction)
    if result.grade not in SUCCESSES:
        wording = "{who} botches {spell}." if result.grade == CRITICAL_FAILURE else "{who} fails to cast {spell}."
        table.tell(wording, who=cast.caster, spell=cast.spell.name)
    elif others := [subject for subject in cast.subjects if subject is not cast.caster]:
        table.tell("{who} casts {spell} on {others}.", who=cast.caster, spell=cast.spell.name, others=others)
    else:
        table.tell("{who} casts {spell}.", who=cast.caster, spell=cast.spell.name)
    if result.grade == CRITICAL_SUCCESS:
        table.tell("It is a critical success, and costs {who} nothing.", who=cast.caster)
    energy.pay(table, cast, energy.owed(cast.spell, energy.cost(state, table, cast), result.grade))
    if result.grade == CRITICAL_FAILURE and state.options.critical_tables:
        _backfire(table, cast.caster)
    return result


def _backfire(table: Table, caster: Fighter) -> None:
    row = table.roll(caster, "critical", THREE_D6)
    if row in (_HURT, _STUNG):
        lost = table.roll(caster, "damage", D6) if row == _HURT else 1
        table.tell("The spell hurts {who}[ for {lost}].", who=caster, lost=lost)
        wounds.suffer(table, caster, [wounds.wound_of(caster, hit_locations.torso(caster), lost)])
    elif row == _STUNNED:
        interrupt(caster)
        caster.stunned = "" if caster.out else "mental"
        table.tell("The spell stuns {who}.", who=caster)
    else:
        table.confide("Row {row} of the critical spell failure table (B236) is yours to play.", row=row)
