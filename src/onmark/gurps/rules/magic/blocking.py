"""A Blocking spell, which is cast in an instant and takes the place of a defence (B241)."""

from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.core.text import fold
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.spell import Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import Graded
from onmark.gurps.rules.attack import defence_limits
from onmark.gurps.rules.attack.defence import Spells, deceptions
from onmark.gurps.rules.character import condition
from onmark.gurps.rules.magic import attempt, energy, skill, spellbook, subjects, upkeep
from onmark.gurps.rules.magic.spellbook import Cast


def cast_in(attack: Attack) -> Cast:
    spell = spellbook.named(attack.target, attack.declared.blocking)
    if spell.kind != "blocking":
        raise Refused(f"{attack.target.name}'s {spell.name} is no Blocking spell, and cannot be a defence")
    return _against(attack, spell)


def _against(attack: Attack, spell: Spell) -> Cast:
    """One that is resisted is cast on the attacker."""
    on, harder = [attack.attacker] if spell.resist else [], (*deceptions(attack), *attack.defence_modifiers)
    return Cast(attack.target, spell, on, mod=attack.declared.defend_mod, to_cast=harder)


def check(state: State, table: Table, attack: Attack) -> None:
    """Before any die is rolled. Before `start`, each line is a turn by itself."""
    if not state.round:
        attack.target.blocked_by_spell = False
    if attack.declared.blocking:
        check_able(state, table, cast_in(attack))


def check_able(state: State, table: Table, cast: Cast) -> None:
    caster = cast.caster
    attempt.check_free_to_cast(state, table, caster)
    if caster.blocked_by_spell and state.round:
        table.forbid(f"{caster.name} has cast this turn's one Blocking spell")
    if why := "out of the fight" if caster.out else "stunned" if caster.stunned else condition.helpless(caster):
        table.forbid(f"{caster.name} is {why}, and cannot cast")
    energy.check_amount(table, cast)
    energy.require(table, cast, energy.cost(state, QUIET, cast))


def word_for(spell: Spell) -> str:
    return fold(spell.name).replace(" ", "_")


def on_offer(state: State, attack: Attack) -> Spells:
    """For a target with real dice: each that he could cast now, by the word that answers the question."""
    found = {}
    for spell in attack.target.spells if attack.target.real_dice and not attack.target.blocked_by_spell else ():
        if spell.kind == "blocking":
            cast = _against(attack, spell)
            try:
                check_able(state, QUIET, cast)
            except Refused:
                continue
            found[word_for(spell)] = spell.name, skill.needed(state, QUIET, cast, reaction=True)
    return found


def defends(state: State, table: Table, attack: Attack) -> bool:
    """False if he makes an ordinary defence, or has none. Of attacks made together, it meets the first that hits."""
    if not (attack.declared.blocking and attack.hits) or attack.critical or attack.beyond_blast:
        return False
    target, cast = attack.target, cast_in(attack)
    short = energy.at_hand(target) < energy.cost(state, QUIET, cast)
    if defence_limits.defenceless(attack) or ((target.blocked_by_spell or short) and not table.forced):
        return False
    if subjects.prevails(state, table, cast, cast_now(state, table, cast), reaction=True):
        attack.hits, attack.stopped_by = attack.hits - 1, "block"
        upkeep.begin(state, table, cast, cast.subjects or [target])
    return True


def named_for(attack: Attack) -> str:
    """The spell with which the line says that he defends, if he has any defence."""
    return cast_in(attack).spell.name if attack.declared.blocking and not defence_limits.defenceless(attack) else ""


def cast_now(state: State, table: Table, cast: Cast) -> Graded:
    """It ruins any other casting."""
    caster = cast.caster
    if caster.concentrating:
        table.tell("{who}'s concentration is broken.", who=caster)
    caster.concentrating, caster.casting, caster.aim = 0, None, None
    caster.blocked_by_spell = caster.defended = True
    return attempt.make(state, table, cast, reaction=True)
