"""What a spell costs, and paying for it (B236-239)."""

import re

from msgspec.structs import replace

from onmark.core import pools
from onmark.core.errors import Refused
from onmark.core.state import Pool, Spends
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Energy, Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_SUCCESS, FAILURE, Grade
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import fatigue, wounds
from onmark.gurps.rules.magic import skill
from onmark.gurps.rules.magic.spellbook import Cast

RESERVE = "Energy Reserve"
_RESERVE_FOR_SPELLS = re.compile(r"(?:er|(?:energy[ _-]?)?reserve)(?:\W+(?:magic|mana)\w*\W*)?")


def most(fighter: Fighter, spell: Spell) -> int | None:
    """The most that he may put into it at once, if there is a limit. Magery may replace its top level."""
    cost = spell.energy
    if cost is None or cost.most == 0:
        return None
    if cost.most is None and spell.kind != "missile":
        return cost.least
    return max(cost.most or cost.least, cost.least * scores.now(fighter).magery)


def put_in(cast: Cast) -> int:
    """Before size, radius and skill are counted."""
    spell = cast.spell
    if cast.energy is not None:
        return cast.energy
    if spell.energy is None:
        said = f"the sheet gives its cost as {spell.unread['energy']!r}" if spell.unread.get("energy") else ""
        raise Refused(f"{spell.name} needs energy=: {said or 'it has no cost'}. The spell command sets it for good")
    return spell.energy.least


def check_amount(table: Table, cast: Cast, turns: int = 1) -> None:
    """`turns` is how many he builds a Missile for, on this line."""
    energy, top = put_in(cast), most(cast.caster, cast.spell)
    least = cast.spell.energy.least if cast.spell.energy else 0
    if energy < least or (top is not None and energy > top * turns):
        span = f"at least {least}" if top is None else f"{least} to {top * turns}" if top * turns > least else least
        each = " a turn" if cast.spell.kind == "missile" and turns == 1 else ""
        table.forbid(f"{cast.caster.name}'s {cast.spell.name} takes {span} energy{each}, not {energy}")


def _multiplied(cast: Cast, cost: Energy) -> int:
    """An Area by its radius, and a Regular spell by the size of a large subject."""
    times = 1
    if cast.spell.kind == "area":
        times = cast.radius
    elif cast.spell.kind == "regular" and cast.subjects and not cast.spell.information:
        times += max(0, *(scores.now(subject).sm for subject in cast.subjects))
    return max(cost.minimum, -(-cost.least * times // cost.over))


def _before_discount(cast: Cast) -> int:
    return _multiplied(cast, replace(cast.spell.energy or Energy(0), least=put_in(cast)))


def cost(state: State, table: Table, cast: Cast) -> int:
    whole, saved = _before_discount(cast), skill.discount(state, cast.caster, cast.spell)
    if whole != put_in(cast):
        why = f"a radius of {cast.radius}" if cast.spell.kind == "area" else "the size of its subject"
        table.explain("B239", "For {why}, {spell} costs {whole}.", why=why, spell=cast.spell.name, whole=whole)
    if saved and whole:
        table.explain("B237", "Skill takes {saved} off the cost of {whole}.", saved=min(saved, whole), whole=whole)
    return max(0, whole - saved)


def upkeep(state: State, cast: Cast) -> int | None:
    """None if it cannot be kept up."""
    maintain = cast.spell.maintain
    if not maintain:
        return None
    if isinstance(maintain, Energy):
        whole = _multiplied(cast, maintain)
    else:
        whole = _before_discount(cast) if maintain == "same" else (_before_discount(cast) + 1) // 2
    return max(0, whole - skill.discount(state, cast.caster, cast.spell))


def owed(spell: Spell, points: int, grade: Grade) -> int:
    """Nothing for a critical success. A plain failure costs 1, but all for an Information spell."""
    if grade == CRITICAL_SUCCESS:
        return 0
    return min(1, points) if grade == FAILURE and not spell.information else points


def _pools(fighter: Fighter, item: str) -> list[Pool]:
    """An item pays only when it is named. An Energy Reserve always pays before FP."""
    named = [pools.meant(fighter, item)] if item else []
    reserves = [pool for pool in fighter.pools if _RESERVE_FOR_SPELLS.fullmatch(fold(pool.name))]
    return [*named, *(pool for pool in reserves if pool not in named)]


def at_hand(fighter: Fighter, item: str = "") -> int:
    return max(0, scores.now(fighter).fp) + sum(pool.left for pool in _pools(fighter, item))


def require(table: Table, cast: Cast, points: int) -> None:
    caster, has = cast.caster, at_hand(cast.caster, cast.item)
    if cast.hp > points:
        raise Refused(f"hp={cast.hp} is more than the {points} that {cast.spell.name} costs")
    if has + cast.hp < points:
        table.forbid(
            f"{cast.spell.name} costs {points}, and {caster.name} has only {has} FP and reserve left; "
            "rest, use less energy, pay the rest with hp=, or name a pool with item="
        )


def pay(table: Table, cast: Cast, points: int) -> None:
    caster = cast.caster
    table.tally("energy", points)
    burned = min(cast.hp, points)
    points -= burned
    for pool in _pools(caster, cast.item):
        if share := min(points, pool.left):
            pools.pay(table, caster, Spends(pool.name, share))
            points -= share
    if points:
        table.tell("{who} spends {points} FP.", who=caster, points=points)
        fatigue.spend(table, caster, points)
    if burned:
        table.tell("{who} burns {points} HP.", who=caster, points=burned)
        wounds.suffer(table, caster, [wounds.wound_of(caster, hit_locations.torso(caster), burned)])


def shape(pool: Pool) -> None:
    """An Energy Reserve regains 1 in ten minutes, and a Powerstone 1 in a day."""
    name = fold(pool.name)
    if _RESERVE_FOR_SPELLS.fullmatch(name) or name.startswith(fold(RESERVE)):
        pool.regains, pool.per = 1, 600
    elif re.search(r"power[ _-]?stone|^stone", name):
        pool.regains, pool.per = 1, 86_400
