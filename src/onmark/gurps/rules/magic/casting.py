"""The order of play for a spell: concentration, the roll and its cost, and then its subjects or the caster's hand."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import STRIKES, Casting, Charge, Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_SUCCESS, SUCCESSES, Graded
from onmark.gurps.rules.magic import attempt, blocking, energy, skill, subjects, upkeep
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.gurps.rules.supplies import hands, limits
from onmark.gurps.rules.turn import maneuvers

_TURNS_TO_BUILD = 3


def under_way(state: State, caster: Fighter, spell: Spell) -> Casting | None:
    """His earlier turns on this spell, unless his concentration has been broken since."""
    casting = caster.casting
    return casting if state.round and casting and casting.spell == spell.name and caster.concentrating else None


def building(cast: Cast) -> Charge | None:
    """The Missile that this would add to."""
    charge = cast.caster.charge
    return charge if charge and charge.spell == cast.spell.name and charge.turns_left else None


def cast_spell(state: State, table: Table, cast: Cast, casting: Casting) -> None:
    """One turn of it, or all of it before `start`. `casting` is what is kept if it needs more turns."""
    caster = cast.caster
    if charge := building(cast):
        _build(state, table, cast, charge)
        return
    if cast.spell.kind == "blocking":
        blocking.check_able(state, table, cast)
        _conclude(state, table, cast, blocking.cast_now(state, table, cast))
        return
    _check(state, table, cast)
    if not maneuvers.take(state, table, caster, "concentrate"):
        return
    casting.turns += 1
    turns = skill.turns_to_cast(state, cast)
    if state.round and casting.turns < turns:
        caster.casting, caster.concentrating, caster.signalled = casting, casting.turns, 0
        wording = "{who} concentrates on a spell[: {spell}, turn {turn} of {turns}]."
        table.tell(wording, who=caster, spell=cast.spell.name, turn=casting.turns, turns=turns)
        return
    caster.casting, caster.charge, caster.concentrating = None, None, 0
    if cast.spell.kind == "jet":  # the new one takes the place of the old
        caster.running = [one for one in caster.running if one.spell != cast.spell.name or one.subjects]
    _conclude(state, table, cast, attempt.make(state, table, cast))


def _check(state: State, table: Table, cast: Cast) -> None:
    caster, spell = cast.caster, cast.spell
    maneuvers.check_not_stuck(state, table, caster)
    attempt.check_free_to_cast(state, table, caster)
    if state.round and not (spell.time or cast.time):
        said = f"the sheet gives its time as {spell.unread['time']!r}" if spell.unread.get("time") else "it has no time"
        raise Refused(f"{spell.name} needs time=, in turns: {said}. The spell command sets it for good")
    if len(cast.subjects) > 1 and spell.kind != "area":
        table.forbid(f"{spell.name} has one subject; only an Area spell has more")
    if _lacks_a_hand(caster, spell):
        typed = any("hands" in weapon.typed for weapon in caster.weapons)
        limits.exceed(state, table, f"{caster.name} has no hand free for {spell.name}; stow puts a thing away", typed)
    for patient in cast.subjects if spell.heals else ():
        if patient.dead:
            table.forbid(f"{patient.name} is dead")
    energy.check_amount(table, cast, _TURNS_TO_BUILD if spell.kind == "missile" and not state.round else 1)
    energy.require(table, cast, energy.cost(state, QUIET, cast))


def _lacks_a_hand(caster: Fighter, spell: Spell) -> bool:
    needs_one = spell.kind in ("missile", "melee") and not hands.lies_in_a_staff(caster, spell)
    return needs_one and len(hands.holding(caster)) + len(caster.grips) >= hands.usable(caster) > 0


def _conclude(state: State, table: Table, cast: Cast, result: Graded) -> None:
    success = table.result["success"] = result.grade in SUCCESSES
    if success and cast.spell.kind in STRIKES:
        _take_in_hand(state, table, cast, result)
    elif success:
        subjects.affect(state, table, cast, result)
    subjects.count_healing(cast)


def _take_in_hand(state: State, table: Table, cast: Cast, result: Graded) -> None:
    caster, spell, amount = cast.caster, cast.spell, energy.put_in(cast)
    charge = caster.charge = Charge(spell.name, amount, paid=energy.cost(state, QUIET, cast))
    if spell.kind == "missile":
        charge.free = result.grade == CRITICAL_SUCCESS
        charge.turns_left = max(0, _TURNS_TO_BUILD - max(1, -(-amount // (energy.most(caster, spell) or amount or 1))))
    if spell.kind == "jet":
        charge.fleeting = True
        caster.attacks_left = 1 if state.round else 0  # it strikes on this same turn
        if not spell.effect and (state.round or spell.lasts > 1):
            upkeep.begin(state, table, cast, [])
    else:
        table.tell("{who} holds it[, with {energy} energy in it].", who=caster, energy=amount)


def cost_to_build(state: State, table: Table, cast: Cast, charge: Charge) -> int:
    """Skill's discount comes off the total only once."""
    whole = replace(cast, energy=charge.energy + energy.put_in(cast))
    return 0 if charge.free else max(0, energy.cost(state, table, whole) - charge.paid)


def _build(state: State, table: Table, cast: Cast, charge: Charge) -> None:
    """There is no further roll."""
    energy.check_amount(table, cast)
    if cast.hp:
        raise Refused("HP can pay only on the turn of the roll, which they make harder")
    more = cost_to_build(state, table, cast, charge)
    energy.require(table, cast, more)
    if not maneuvers.take(state, table, cast.caster, "concentrate"):
        return
    charge.energy += energy.put_in(cast)
    charge.paid, charge.turns_left = charge.paid + more, charge.turns_left - 1
    table.result["success"] = True
    table.tell(
        "{who} builds up {spell}[ to {energy} energy].", who=cast.caster, spell=charge.spell, energy=charge.energy
    )
    energy.pay(table, cast, more)
