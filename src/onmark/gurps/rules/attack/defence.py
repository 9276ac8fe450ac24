"""Dodge, parry and block (B374-377)."""

from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.modifiers import Modifier, from_effects
from onmark.core.table import QUIET, Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.conditions import DEFENCES
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import DefenceKind
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, grade, graded, succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import defence_limits
from onmark.gurps.rules.attack.options import effort, sight
from onmark.gurps.rules.character import condition, gear, luck, scores
from onmark.gurps.rules.character.postures import POSTURES
from onmark.gurps.rules.injury import distraction, fatigue

KINDS: tuple[DefenceKind, ...] = get_args(DefenceKind)


class Defence(Struct, frozen=True, gc=False):
    kind: DefenceKind
    weapon: Weapon | None = None  # none for a dodge


Spells = Mapping[str, tuple[str, int]]  # Blocking spells by the word that chooses each: its name, and what it needs
NO_SPELLS: Spells = {}
DODGE = Defence("dodge")


class Botches(Struct, gc=False):
    """What his defences will cost a target once the whole attack is over."""

    falls: bool = False
    shield: str = ""  # it is knocked aside
    weapon: str = ""  # he rolls a critical miss with it
    overreached: bool = False  # in a Feverish Defense


def defend(table: Table, attack: Attack, botches: Botches, spells: Spells = NO_SPELLS) -> None:
    """Let the target defend against an attack that has hit. Those of its hits that he avoids are taken off."""
    if not attack.hits:
        return
    if attack.beyond_blast:
        attack.hits = 0
        return
    if attack.critical:
        table.explain("B381", "{who}'s critical hit allows no defence.", who=attack.attacker)
        return
    if why := defence_limits.defenceless(attack):
        table.explain("B374", "{who} has no defence: {why}.", who=attack.target, why=why)
        return
    first = _choose(table, attack, spells)
    if first is None:
        return
    if first.weapon is not None and not _hears(table, attack):
        _roll(table, attack, DODGE, botches)
        return
    _roll(table, attack, first, botches)
    if attack.hits and attack.target.variant == "double":
        second = best(attack, [kind for kind in KINDS if kind != first.kind])
        if second is not None and (first.weapon is not None or _hears(table, attack)):
            _roll(table, attack, second, botches)


def _hears(table: Table, attack: Attack) -> bool:
    """He must, to parry or block an invisible foe. If not, he can still dodge."""
    invisible = attack.situation.unseen and sight.is_invisible(attack.attacker, attack.target)
    return not invisible or sight.hears(table, attack.target, attack.attacker)


# Which defence


def _choose(table: Table, attack: Attack, spells: Spells) -> Defence | None:
    """The one that the line names, or that a target with real dice is asked for, or else the best."""
    target, named, chosen = attack.target, attack.declared.defend, _unasked(attack)
    if chosen is None:
        return None
    if named and named != chosen.kind:
        table.explain("B374", "{who} cannot {kind} this one, and makes the best defence left.", who=target, kind=named)
    if named or not target.real_dice:
        return chosen
    defences = on_offer(attack)
    choices = {kind: f"needs {needed(QUIET, attack, defence)}" for kind, defence in defences.items()}
    choices |= {word: f"needs {score}" for word, (_, score) in spells.items() if word not in KINDS} | {"none": ""}
    prompt = f"{attack.attacker.name}'s {attack.weapon.name} is on target."
    word = table.choose(target, "defend", choices, chosen.kind, prompt, attack.attacker)
    if word in spells and word not in KINDS:  # it is cast in place of a defence
        attack.declared = replace(attack.declared, blocking=spells[word][0])
    return defences.get(word)


def assumed(attack: Attack) -> Defence | None:
    """The defence that he makes if nobody asks him."""
    return None if defence_limits.defenceless(attack) else _unasked(attack)


def _unasked(attack: Attack) -> Defence | None:
    if not (named := attack.declared.defend):
        return best(attack)
    return None if named == "none" else best(attack, [named]) or best(attack)


def on_offer(attack: Attack) -> dict[str, Defence]:
    """The best defence of each kind that he can make."""
    return {kind: found for kind in KINDS if (found := best(attack, [kind]))}


def best(attack: Attack, kinds: Sequence[DefenceKind] = KINDS) -> Defence | None:
    """Of these kinds. On a tie, the dodge, which uses nothing up, and then the first weapon."""
    allowed = _allowed(attack, kinds)
    if len(allowed) < 2:
        return allowed[0] if allowed else None
    found, most, retreats = None, 0, _retreats(attack)
    for defence in allowed:
        if (score := _for_its_kind(QUIET, attack, defence, retreats)) > most or found is None:
            found, most = defence, score
    return found


def _allowed(attack: Attack, kinds: Sequence[DefenceKind]) -> list[Defence]:
    found = [DODGE] if "dodge" in kinds else []
    for weapon in attack.target.weapons:
        if weapon.parry is not None and "parry" in kinds and _may_use(attack, "parry", weapon):
            found.append(Defence("parry", weapon))
        if weapon.block is not None and "block" in kinds and _may_use(attack, "block", weapon):
            found.append(Defence("block", weapon))
    return found


def _may_use(attack: Attack, kind: DefenceKind, weapon: Weapon) -> bool:
    return attack.any_defence or not defence_limits.cannot_use(attack, kind, weapon)


# The number needed


def needed(table: Table, attack: Attack, defence: Defence) -> int:
    return _needed(table, attack, defence, _retreats(attack))


def _needed(table: Table, attack: Attack, defence: Defence, retreats: bool) -> int:
    return _for_its_kind(table, attack, defence, retreats) + _to_any_defence(table, attack)


def _for_its_kind(table: Table, attack: Attack, defence: Defence, retreats: bool) -> int:
    """All that can make one defence better than another."""
    target, weapon = attack.target, defence.weapon
    if weapon is None:
        score = _to_dodge(table, attack)
    elif defence.kind == "parry":
        score = _to_parry(table, attack, weapon)
    else:
        score = _to_block(table, attack, weapon)
    if target.bound:
        score += table.mod("bound", -2 if weapon else -1)
    if target.held:
        score += table.mod("grappled", -2 if weapon else -1)
    if target.maneuver == "all-out defense" and target.variant in ("", defence.kind):
        score += table.mod("All-Out Defense", 2)
    if retreats:
        nimble = weapon is None or (defence.kind == "parry" and (weapon.fencing or weapon.martial))
        score += table.mod("retreat", 3 if nimble else 1)
    if attack.situation.arc != "front":
        score += _for_the_arc(table, attack, defence.kind)
    return score


def _to_dodge(table: Table, attack: Attack) -> int:
    score = condition.dodge_needed(table, attack.target)
    if _drops(attack) and attack.target.posture != "prone":
        score += table.mod("dive for cover" if attack.dive else "dodge and drop", 3)
    return score


def _to_parry(table: Table, attack: Attack, weapon: Weapon) -> int:
    score = scores.needed(table, attack.target, scores.parry(attack.target, weapon))
    if weapon.parries:
        each = 4
        if weapon.fencing:
            each //= 2
        if scores.now(attack.target).master:
            each //= 2
        score += table.mod("further parry", -each * weapon.parries)
    if attack.weapon.thrown:
        score += table.mod("thrown weapon", -1)
    if attack.weapon.flail:
        score += table.mod("flail", -4)
    if weapon.unarmed and attack.weapon.swung and not weapon.martial:
        score += table.mod("bare hands against a swing", -3)
    return score


def _to_block(table: Table, attack: Attack, shield: Weapon) -> int:
    score = scores.needed(table, attack.target, scores.block(attack.target, shield))
    if attack.target.blocks:
        score += table.mod("further block", -5 * attack.target.blocks)
    if attack.weapon.flail:
        score += table.mod("flail", -2)
    return score


def _to_any_defence(table: Table, attack: Attack) -> int:
    total, target, declared = 0, attack.target, attack.declared
    if target.stunned:
        total += table.mod("stunned", -4)
    if target.posture != "standing":
        total += table.mod(target.posture, POSTURES[target.posture].defence)
    if target.off_balance:
        total += table.mod("off balance", -2)
    if shield := condition.shield_bonus(target):
        total += table.mod("shield", shield)
    if target.effects:
        total += scores.added(table, from_effects(target, DEFENCES))
    if declared.deceptive or attack.attacker.feint:
        total += scores.added(table, deceptions(attack))
    if attack.situation.unseen:
        total += table.mod("unseen attacker", -4)
    if declared.feverish and effort.can_be_feverish(target):
        total += table.mod("Feverish Defense", 2)
    if declared.defend_mod:
        total += table.mod("referee", declared.defend_mod)
    if attack.defence_modifiers:
        total += scores.added(table, attack.defence_modifiers)
    return total


def deceptions(attack: Attack) -> list[Modifier]:
    """They count against a Blocking spell too."""
    found = [Modifier("Deceptive Attack", -attack.declared.deceptive)]
    if (feint := attack.attacker.feint) and feint.target == attack.target.name:
        found.append(Modifier("Feint", -feint.amount))
    return found


def _for_the_arc(table: Table, attack: Attack, kind: DefenceKind) -> int:
    total = 0
    if not defence_limits.sees_round(attack.target):
        if attack.situation.arc == "side":
            total += table.mod("from the side", -2)
    elif attack.situation.arc == "back":
        if not scores.now(attack.target).vision_360:
            total += table.mod("from behind", -2)
        if kind == "parry":
            total += table.mod("a parry behind", -2)
    return total


def _retreats(attack: Attack) -> bool:
    """One retreat serves against all of that foe's attacks."""
    if not (attack.declared.retreat or attack.target.retreated_from):
        return False
    return attack.any_retreat or not defence_limits.cannot_retreat(attack)


def _drops(attack: Attack) -> bool:
    """A dodge against an area, a cone or a blast is always a dive (B377)."""
    return attack.dive or (attack.declared.drop and attack.weapon.ranged)


# The roll


def _roll(table: Table, attack: Attack, defence: Defence, botches: Botches) -> None:
    target, kind = attack.target, defence.kind
    acrobatics = _acrobatics(table, target) if attack.declared.acrobatic and kind == "dodge" else 0
    retreats = _retreats(attack)
    score = _needed(table, attack, defence, retreats)
    if acrobatics:
        score += table.mod("acrobatic dodge", acrobatics)
    # It avoids one more hit of a burst for each point of margin, and a blast on a map goes as far wide.
    if kind == "dodge" and (attack.hits > 1 or (attack.situation.aim and attack.spreads)):
        result, margin = luck.check(table, target, kind, score, graded, attack.attacker)
    else:
        result, margin = luck.check(table, target, kind, score, grade, attack.attacker), 0
    if margin > 0:
        attack.off_by = margin
    if attack.declared.feverish and effort.can_be_feverish(target):
        fatigue.drain(table, target, 1)  # he has it, so no wound comes of that
        botches.overreached = botches.overreached or result == CRITICAL_FAILURE
    if retreats:
        target.retreated_from = attack.attacker.name
    _use_up(table, attack, defence, botches)
    if result == CRITICAL_SUCCESS:
        attack.hits, attack.stopped_by = 0, kind
        attack.fumbled = not attack.weapon.ranged
    elif result == SUCCESS:
        attack.hits, attack.stopped_by = attack.hits - 1 - margin if attack.hits > margin else 0, kind
    elif result == CRITICAL_FAILURE:
        _botch(table, attack, defence, botches)


def _acrobatics(table: Table, fighter: Fighter) -> int:
    skill = scores.needed(table, fighter, scores.skill(fighter, "acrobatics"), reaction=True)
    return 2 if table.check(fighter, "acrobatics", skill, succeeds) else -2


def _use_up(table: Table, attack: Attack, defence: Defence, botches: Botches) -> None:
    """What a defence costs, whether or not it works."""
    target, weapon = attack.target, defence.weapon
    target.defended = True
    if weapon is None:
        if _drops(attack):
            botches.falls = True
    elif defence.kind == "parry":
        parries = weapon.parries + 1
        for usage in gear.same_thing(target, weapon):
            usage.parries = parries
    else:
        if target.blocks and attack.coordinated:
            table.ruling("against a coordinated attack further blocks are allowed, at -5 each")
        target.blocks += 1
    distraction.after_defending(table, target)
    if target.maneuver == "all-out defense" and not target.variant:
        target.variant = defence.kind  # he named none, so it is the first that he uses


def _botch(table: Table, attack: Attack, defence: Defence, botches: Botches) -> None:
    """The note has the attacker among its facts, so that it is withheld from the players if he is hidden."""
    table.tell("{who} botches the {kind}.", who=attack.target, kind=defence.kind, attacker=attack.attacker)
    if defence.weapon is None:
        botches.falls = True
    elif defence.kind == "block":
        botches.shield = defence.weapon.name
    else:
        botches.weapon = botches.weapon or defence.weapon.name
