"""What a spell that has been cast does to its subjects: resistance, healing, damage and its effect (B241-242)."""

from onmark.core.table import QUIET, Table
from onmark.game.battlefield import bill
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Healed
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_SUCCESS, SUCCESSES, Graded, margin_of
from onmark.gurps.rules.attack import apply
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury import healing, penetration, susceptibility, wounds
from onmark.gurps.rules.injury.consequences import FAILED_ROLL, MAJOR_WOUND
from onmark.gurps.rules.lasting import aftermath
from onmark.gurps.rules.magic import attempt, energy, on_the_map, skill, spellbook, upkeep
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.gurps.rules.on_map import damages, things


def count_healing(cast: Cast) -> None:
    """Every try counts, whether or not it works."""
    for patient in cast.subjects if cast.spell.heals else ():
        if (tried := skill.tried_today(cast, patient)) is None:
            cast.caster.healed.append(tried := Healed(cast.spell.name, patient.name))
        tried.times += 1


def affect(state: State, table: Table, cast: Cast, result: Graded) -> None:
    affected = overcome(state, table, cast, result)
    if affected or not cast.subjects or cast.spell.kind == "area":
        work_on(state, table, cast, affected)


def prevails(state: State, table: Table, cast: Cast, result: Graded, *, reaction: bool = False) -> bool:
    """Whether the roll succeeds, and is not resisted."""
    if result.grade not in SUCCESSES:
        return False
    return not cast.subjects or bool(overcome(state, table, cast, result, reaction=reaction))


def overcome(state: State, table: Table, cast: Cast, result: Graded, *, reaction: bool = False) -> list[Fighter]:
    """The subjects who do not resist it."""
    needed = skill.needed(state, QUIET, cast, reaction=reaction) if cast.spell.resist else 0
    affected = [subject for subject in cast.subjects if not _resists(table, cast, subject, result, needed)]
    if cast.spell.resist and cast.subjects:
        meant = [one for one in cast.subjects if is_meant_for(cast, one)] or cast.subjects
        table.result["resisted"] = not any(one in affected for one in meant)
    return affected


def work_on(state: State, table: Table, cast: Cast, affected: list[Fighter]) -> None:
    for subject in affected:
        _heal(table, cast, subject)
        if cast.spell.damage and not is_meant_for(cast, subject):
            with damages.apart(table):
                _harm(state, table, cast, subject)
            bill.note_caught(table, cast.caster, subject)
        else:
            _harm(state, table, cast, subject)
    _harm_objects(state, table, cast)
    upkeep.begin(state, table, cast, affected)
    _leave_to_referee(table, cast)


def is_meant_for(cast: Cast, subject: Fighter) -> bool:
    """An Area takes in friends too. Harm to them is no part of the line's results."""
    return not (cast.centre and cast.caster.would_spare(subject))


def _resists(table: Table, cast: Cast, subject: Fighter, result: Graded, needed: int) -> bool:
    """A Quick Contest, in which a tie protects."""
    spell = cast.spell
    unwilling = (spell.resist or spell.effect) and subject is not cast.caster
    if unwilling and susceptibility.immune_to(subject, {"magic", *spell.tags}):
        table.tell("{who} is immune.", who=subject)
        return True
    if not spell.resist or result.grade == CRITICAL_SUCCESS:
        return False
    ours = result.margin - max(0, needed - skill.most_against(cast, subject))
    theirs = table.check(subject, "resist", skill.to_resist(table, cast, subject), margin_of, cast.caster)
    table.explain("B241", "A Quick Contest: {ours} against {theirs}, and a tie resists.", ours=ours, theirs=theirs)
    table.tell("{who} resists." if theirs >= ours else "{who} fails to resist.", who=subject)
    return theirs >= ours


def _heal(table: Table, cast: Cast, patient: Fighter) -> None:
    if cast.spell.heals:
        points = cast.spell.heals * spellbook.helpings(cast.spell, energy.put_in(cast)) * wounds.hp_scale(patient)
        gained = healing.heal(patient, points)
        table.tally("healed", gained)
        table.tell("{who} is healed[ of {gained} HP].", who=patient, gained=gained)


def _harm(state: State, table: Table, cast: Cast, subject: Fighter) -> None:
    """With no attack roll and no defence, but through DR."""
    if cast.spell.damage is None:
        return
    damage, before = spellbook.damage_for(cast.spell, cast.spell.damage, energy.put_in(cast)), scores.now(subject).hp
    pending = penetration.pending_on(subject, hit_locations.torso(subject), damage, area=cast.spell.kind == "area")
    hit = penetration.roll(table, subject, pending, cast.caster)
    consequences = apply.hurt_alone(table, subject, hit, by=[cast.caster])
    aftermath.of_flames(state, table, subject, [hit])
    table.tally("injury", before - scores.now(subject).hp)
    for name, one in (("major_wound", MAJOR_WOUND), ("stunned", FAILED_ROLL)):
        table.result[name] = table.result.get(name, False) or one in consequences


def _harm_objects(state: State, table: Table, cast: Cast) -> None:
    """One roll serves for all that stand in an Area. A spell that is resisted works only on those who can resist."""
    spell = cast.spell
    if spell.damage and not spell.resist and things.can_be_harmed_by(spell.damage):
        damage = spellbook.damage_for(spell, spell.damage, energy.put_in(cast))
        if inside := on_the_map.objects_in(state, cast):
            rolled = table.roll(cast.caster, "damage", damage.dice)
            for name, hex in inside:
                injury = things.injury_to(table, things.stand_in(state.objects[name], hex), rolled, damage)
                bill.harm_object(state, table, state.objects[name], hex, injury, cast.caster, spell.name)


def _leave_to_referee(table: Table, cast: Cast) -> None:
    spell = cast.spell
    if "resist" in spell.unread:
        table.confide("It is resisted by {words}, which is yours to play.", words=spell.unread["resist"])
    if "lasts" in spell.unread:
        table.confide("Its duration ({words}) is not counted until spell gives it lasts=.", words=spell.unread["lasts"])
    if not (spell.effect or spell.heals or spell.damage or spell.information):
        table.confide("Its effect is yours to say, once, with spell and keys such as dr=2.")


def takes_hold(state: State, table: Table, cast: Cast) -> bool:
    """A spell in the hand has hit."""
    (subject,), result = cast.subjects, Graded("success", 0)
    if rolls := skill.takes_a_second_roll(cast.spell, subject):
        result = attempt.roll(state, table, cast)
    if result.grade not in SUCCESSES:
        table.tell("{spell} does not take hold of {who}.", spell=cast.spell.name, who=subject)
    holds = prevails(state, table, cast, result)
    if rolls:
        table.result["resisted"] = not holds
    return holds


def go_off(table: Table, cast: Cast) -> None:
    """A Missile strikes the one who holds it."""
    holder = cast.caster
    table.tell("{spell} goes off in {who}'s hand.", spell=cast.spell.name, who=holder)
    for weapon in spellbook.attacks_of(holder, cast.spell.name)[:1]:
        if weapon.damage and weapon.damage.is_rolled:
            damage = spellbook.damage_for(cast.spell, weapon.damage, energy.put_in(cast))
            pending = penetration.pending_on(holder, hit_locations.torso(holder), damage)
            apply.hurt_alone(table, holder, penetration.roll(table, holder, pending, holder))
