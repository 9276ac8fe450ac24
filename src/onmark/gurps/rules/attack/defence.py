"""Dodge, parry and block (B374-377)."""

from collections.abc import Sequence

from msgspec import Struct

from onmark.core.table import QUIET, Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import BLUNDER, CRITICAL, SUCCESS, grade, graded, succeeds
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import gear, scores
from onmark.gurps.rules.injury import wounds

Defence = tuple[int, str, Weapon | None]  # its score, its kind, and what it is made with


class Botches(Struct, gc=False):
    """What a defender's bad rolls will cost him once the whole attack is over."""

    falls: bool = False
    shield: str = ""
    weapon: str = ""


def defenceless(strike: Attack) -> str:
    """Why no defence at all is allowed, if none is."""
    target = strike.target
    if target.maneuver == "all-out attack":
        return "after an All-Out Attack"
    if strike.side == "back" or strike.unaware:
        return "attacked from behind" if strike.side == "back" else "unaware"
    if strike.weapon.malediction:
        return "against a Malediction"
    return scores.helpless(target) if target.effects or target.unconscious or target.dead else ""


def cannot(strike: Attack, kind: str, weapon: Weapon) -> str:
    """Why this weapon cannot make this parry or block, if it cannot."""
    attack, target = strike.weapon, strike.target
    if weapon.off or weapon.holstered or weapon.mishap:
        return f"{weapon.name} is not ready"
    if attack.area or attack.cone or strike.yards:
        return "an area can only be dodged"
    if attack.ranged and not attack.thrown and not (kind == "block" and attack.blockable):
        return f"{attack.name} is a ranged attack, and neither thrown nor blockable"
    if kind == "block":
        return "there is one block a turn" if target.blocks and not strike.teamed else ""
    if target.maneuver == "move and attack":
        return "there is no parry after a Move and Attack"
    return f"{weapon.name} is unbalanced, and has attacked this turn" if weapon.unbalanced and weapon.struck else ""


def no_retreat(strike: Attack) -> str:
    target = strike.target
    if strike.weapon.ranged:
        return "it is only against melee attacks"
    if target.retreated_from not in ("", strike.attacker.name):
        return f"there is one a turn, and that was from {target.retreated_from}"
    if target.stunned or target.bound or target.posture in ("sitting", "kneeling"):
        return f"not while {'stunned' if target.stunned else 'bound' if target.bound else target.posture}"
    return "not after a Move and Attack" if target.maneuver == "move and attack" else ""


def _retreats(strike: Attack) -> bool:
    if not strike.retreat and strike.target.retreated_from != strike.attacker.name:
        return False
    return not no_retreat(strike) or strike.any_retreat


def situation(table: Table, strike: Attack) -> int:
    """The modifiers that every kind of defence shares."""
    target, feint, total = strike.target, strike.attacker.feint, 0
    if target.stunned:
        total += table.mod("stunned", -4)
    if target.posture != "standing":
        total += table.mod(target.posture, scores.POSTURES[target.posture][1])
    if target.off_balance:
        total += table.mod("off balance", -2)
    if target.db:
        total += table.mod("shield", target.db)
    if target.effects:
        for effect in target.effects:
            total += table.mod(effect.name, effect.defence)
    if strike.side == "side":
        total += table.mod("from the side", -2)
    if strike.deceptive:
        total += table.mod("Deceptive Attack", -strike.deceptive)
    if feint and feint.target == target.name:
        total += table.mod("Feint", -feint.amount)
    if strike.guards:
        for label, amount in strike.guards:
            total += table.mod(label, amount)
    return total


def _own(table: Table, strike: Attack, kind: str, weapon: Weapon | None) -> int:
    """The score of one kind of defence, with the modifiers that are its own."""
    target, attack = strike.target, strike.weapon
    if weapon is None:
        score = scores.dodge(table, target)
        if strike.drop and attack.ranged and target.posture != "prone":
            score += table.mod("dodge and drop", 3)
    elif kind == "block":
        score = table.score(f"Block with {weapon.name}", weapon.block or 0)
        score += table.mod("further block", -5 * target.blocks) + table.mod("flail", -2 * attack.flail)
    else:
        score = table.score(f"Parry with {weapon.name}", weapon.parry or 0) if table.explaining else weapon.parry or 0
        if weapon.parries:
            score += table.mod("further parry", -weapon.parries * (4 >> (weapon.fencing + target.master)))
        if attack.thrown or attack.flail:
            score += table.mod("thrown weapon", -attack.thrown) + table.mod("flail", -4 * attack.flail)
        if weapon.unarmed and attack.swung and not weapon.martial:
            score += table.mod("bare hands against a swing", -3)
    if target.bound:
        score += table.mod("bound", -2 if weapon else -1)
    if target.maneuver == "all-out defense" and target.variant in ("", kind):
        score += table.mod("All-Out Defense", 2)
    if (strike.retreat or target.retreated_from) and _retreats(strike):
        nimble = weapon is None or (kind == "parry" and (weapon.fencing or weapon.martial))
        score += table.mod("retreat", 3 if nimble else 1)
    return score


KINDS = ("dodge", "parry", "block")
_OTHERS = {kind: [other for other in KINDS if other != kind] for kind in KINDS}


def best(strike: Attack, kinds: Sequence[str] = KINDS) -> Defence | None:
    """Of these kinds, before the modifiers that they share. On a tie, the dodge, which uses nothing up."""
    target = strike.target
    found: Defence | None = None
    for weapon in target.weapons:
        if (
            weapon.parry is not None
            and "parry" in kinds
            and (strike.any_defence or not cannot(strike, "parry", weapon))
        ):
            score = _own(QUIET, strike, "parry", weapon)
            if found is None or score > found[0]:
                found = score, "parry", weapon
        if (
            weapon.block is not None
            and "block" in kinds
            and (strike.any_defence or not cannot(strike, "block", weapon))
        ):
            score = _own(QUIET, strike, "block", weapon)
            if found is None or score > found[0]:
                found = score, "block", weapon
    boosted = strike.drop or strike.retreat or target.retreated_from or target.maneuver == "all-out defense"
    if "dodge" not in kinds or (found is not None and found[0] > target.dodge and not boosted):
        return found
    score = _own(QUIET, strike, "dodge", None)
    return (score, "dodge", None) if found is None or score >= found[0] else found


def on_offer(strike: Attack) -> dict[str, Defence]:
    """The best defence of each kind that he can make."""
    return {kind: found for kind in KINDS if (found := best(strike, (kind,)))}


def assumed(strike: Attack) -> Defence | None:
    """The defence that he makes if nobody asks him."""
    if strike.defend == "none" or defenceless(strike):
        return None
    return (strike.defend and best(strike, (strike.defend,))) or best(strike)


def check_declared(table: Table, strikes: list[Attack]) -> None:
    """Refuse a named defence that serves against none of these. If it serves for some, the rest get the best."""
    strikes = [strike for strike in strikes if not defenceless(strike)]
    for kind in ("parry", "block"):
        asked = [strike for strike in strikes if strike.defend == kind]
        if asked and not any(kind in on_offer(strike) for strike in asked):
            able = [weapon for weapon in asked[0].target.weapons if getattr(weapon, kind) is not None]
            why = cannot(asked[0], kind, able[0]) if able else f"no weapon has a {kind}= score"
            table.forbid(f"{asked[0].target.name} cannot {kind}: {why}")
            for strike in asked:
                strike.any_defence = True
    asked = [strike for strike in strikes if strike.retreat]
    if asked and all(map(no_retreat, asked)):
        table.forbid(f"{asked[0].target.name} cannot retreat: {no_retreat(asked[0])}")
        for strike in asked:
            strike.any_retreat = True
    asked = [strike for strike in strikes if strike.drop]
    if asked and not any(strike.weapon.ranged for strike in asked):
        table.forbid("dodge and drop is only against ranged attacks")


def defend(table: Table, strike: Attack, slips: Botches) -> None:
    """Let the target defend against an attack that has hit. Those of its hits that he avoids are taken off."""
    target = strike.target
    if strike.critical:
        if table.explaining:
            table.explain("B381", "{who}'s critical hit allows no defence.", who=strike.attacker)
        return
    if why := defenceless(strike):
        table.explain("B374", "{who} has no defence: {why}.", who=target, why=why)
        return
    chosen = _named(table, strike) if strike.defend or target.real_dice else best(strike)
    if chosen is not None:
        _try(table, strike, chosen, slips)
        if target.variant == "double" and strike.hits and (second := best(strike, _OTHERS[chosen[1]])):
            _try(table, strike, second, slips)


def _named(table: Table, strike: Attack) -> Defence | None:
    """The defence that the line names, or that the target is asked for."""
    target, chosen = strike.target, assumed(strike)
    if chosen is None or strike.defend == chosen[1]:
        return chosen
    if strike.defend:
        table.explain(
            "B374", "{who} cannot {kind} this one, and makes the best defence left.", who=target, kind=strike.defend
        )
        return chosen
    defences, shared = on_offer(strike), situation(QUIET, strike)
    choices = {kind: f"needs {score + shared}" for kind, (score, _, _) in defences.items()} | {"none": ""}
    prompt = f"{strike.attacker.name}'s {strike.weapon.name} is on target."
    return defences.get(table.choose(target, "defend", choices, chosen[1], prompt, strike.attacker))


def _try(table: Table, strike: Attack, defence: Defence, slips: Botches) -> None:
    target, (score, kind, weapon) = strike.target, defence
    flourish = _acrobatics(table, target) if strike.acrobatic and weapon is None else 0
    if table.explaining:
        _own(table, strike, kind, weapon)
    score += situation(table, strike) + (table.mod("acrobatic dodge", flourish) if flourish else 0)
    if strike.hits > 1:
        result, margin = table.check(target, kind, score, graded, strike.attacker)
    else:
        result, margin = table.check(target, kind, score, grade, strike.attacker), 0
    if not target.defended:
        target.defended = True
    if kind == "parry" and weapon is not None:
        weapon.parries += 1
    if (
        kind == "block"
        or strike.drop
        or strike.retreat
        or target.aim
        or target.concentrating
        or (weapon and weapon.item)
    ):
        _spend(table, strike, kind, weapon, slips)
    if target.maneuver == "all-out defense" and not target.variant:
        target.variant = kind  # he named none, so it is the first that he uses
    if result is SUCCESS or result is CRITICAL:
        left = strike.hits - 1 - (margin if weapon is None else 0)
        strike.hits = left if left > 0 and result is SUCCESS else 0
        strike.stopped_by = kind  # type: ignore[assignment]
        if result is CRITICAL:
            strike.fumbled = not strike.weapon.ranged
    elif result is BLUNDER:
        table.tell("{who} botches the {kind}.", who=target, kind=kind)
        if weapon is None:
            slips.falls = True
        elif kind == "block":
            slips.shield = weapon.name
        else:
            slips.weapon = slips.weapon or weapon.name


def _acrobatics(table: Table, fighter: Fighter) -> int:
    if fighter.acrobatics is None:
        skill = table.score("Acrobatics at DX-6", fighter.dx - 6)
    else:
        skill = table.score("Acrobatics", fighter.acrobatics)
    return 2 if table.check(fighter, "acrobatics", skill, succeeds) else -2


def _spend(table: Table, strike: Attack, kind: str, weapon: Weapon | None, slips: Botches) -> None:
    """What else a defence uses up or spoils."""
    target = strike.target
    target.aim = None
    if weapon is None:
        slips.falls = slips.falls or (strike.drop and strike.weapon.ranged)
    elif kind == "block":
        if target.blocks and strike.teamed:
            table.ruling("against a coordinated attack further blocks are allowed, at -5 each")
        target.blocks += 1
    else:
        for usage in gear.same_thing(target, weapon):
            usage.parries = weapon.parries
    if strike.retreat and _retreats(strike):
        target.retreated_from = strike.attacker.name
    if target.concentrating:
        wounds.keep_concentrating(table, target)
