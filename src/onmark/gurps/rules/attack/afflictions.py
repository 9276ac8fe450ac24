"""Afflictions, Binding and resistance rolls (B35-40)."""

from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Effect, Fighter
from onmark.gurps.model.success_rolls import contest, graded
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury.consequences import COLLAPSES, FALLS, SHAKEN, STUNNED, Toll, interrupt

_PAIN = {"moderate_pain": -2, "severe_pain": -4, "terrible_pain": -6}
_ATTRIBUTES = {"will": "Will", "per": "Per"}


def resist(table: Table, strike: Attack, roll: Damage, dr: int, overwhelmed: int) -> int:
    """By how much the target fails to resist; 0 if he does resist."""
    target, attribute = strike.target, roll.resisted_by
    score = table.score(_ATTRIBUTES.get(attribute, attribute.upper()), getattr(target, attribute))
    score += table.mod("its strength", roll.strength) + table.mod("DR", dr)
    score += table.mod("long range", 3 * strike.far) + table.mod("overwhelmed", overwhelmed)
    _, margin = table.check(target, "resist", score, graded, strike.attacker)
    if strike.weapon.malediction:
        table.explain(
            "B106", "A Quick Contest: {ours} against {theirs}, and a tie resists.", ours=strike.margin, theirs=margin
        )
        return max(0, strike.margin - margin)
    return max(0, -margin)


def immune(strike: Attack, roll: Damage) -> bool:
    """Supernatural Durability ignores physical stun and knockout, and nothing more can afflict one who is out."""
    physical = roll.resisted_by == "ht" and strike.weapon.inflicts in ("stun", "unconscious")
    return strike.target.out or (physical and strike.target.supernatural_durability)


def toll_of(strike: Attack) -> Toll:
    """Of failing to resist."""
    return SHAKEN | {"stun": STUNNED, "unconscious": COLLAPSES, "sleep": FALLS}.get(strike.weapon.inflicts, 0)


def afflict(table: Table, strike: Attack, failed_by: int) -> None:
    """Lay on any condition that is more than a toll. It lasts a minute for each point of failure."""
    target, kind = strike.target, strike.weapon.inflicts
    if kind == "unconscious":
        table.confide("{who} will be out for {minutes:minute}.", who=target, minutes=failed_by)
    if kind in ("stun", "unconscious"):
        return
    effect = Effect(kind.replace("_", " "), 60 * failed_by)
    if kind in _PAIN:
        inured = target.high_pain_threshold or target.supernatural_durability
        effect.mod = _PAIN[kind] // 2 if inured else _PAIN[kind] * (2 if target.low_pain_threshold else 1)
    elif kind in ("nausea", "blind"):
        effect.mod, effect.defence = (-2, -1) if kind == "nausea" else (-10, -4)
    else:
        effect.helpless = True
        interrupt(target)
    effect.turns = max([effect.turns, *(other.turns for other in target.effects if other.name == effect.name)])
    target.effects = [*(other for other in target.effects if other.name != effect.name), effect]
    table.tell("{who} suffers {effect}[ for {minutes:minute}].", who=target, effect=effect.name, minutes=failed_by)


def bind(table: Table, target: Fighter, strength: int) -> None:
    """Each further layer adds 1."""
    target.bound = max(strength, target.bound) + bool(target.bound)
    table.tell("{who} is bound[, at ST {strength}].", who=target, strength=target.bound)


def breaks_free(table: Table, fighter: Fighter) -> bool:
    ours = table.check(fighter, "escape", table.score("ST", scores.strength(fighter)), contest)
    theirs = table.check(fighter, "binding", table.score("the binding's ST", fighter.bound), contest)
    table.explain("B40", "A Quick Contest: {ours} against {theirs}, and a tie holds.", ours=ours, theirs=theirs)
    return ours > theirs
