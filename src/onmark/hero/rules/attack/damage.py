"""Rolling damage, and what the defences leave of it.

`DamageDice` and `Defences` hold all that `roll` and `through` depend on, so odds can cache by them.
"""

from typing import NamedTuple

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.characteristics import Score
from onmark.hero.model.dice import Damage, Normal, raised
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import halved, succeeds
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Against, Weapon
from onmark.hero.rules import health, scores
from onmark.hero.rules.attack.attack import Hit
from onmark.hero.rules.health import Wound


class DamageDice(NamedTuple):
    dice: Dice
    rolls_body: bool
    multiplier: Dice | None  # for the STUN of killing damage


class Defences(NamedTuple):
    """What stands between one damage roll and its target."""

    stun: int = 0
    body: int = 0
    reduction: int = 0  # percent
    stun_doubled: bool = False
    rolled_with: bool = False
    stun_only: bool = False  # the BODY was rolled only for knockback


class _Scores(NamedTuple):
    """The scores that meet one kind of attack."""

    total: Score
    reduction: Score
    negation: Score
    resistant: Score | None = None
    hardened: Score | None = None
    resistant_reduction: Score | None = None


_MEETING: dict[Against, _Scores] = {
    "pd": _Scores("pd", "pd_reduction", "pd_negation", "rpd", "hpd", "rpd_reduction"),
    "ed": _Scores("ed", "ed_reduction", "ed_negation", "red", "hed", "red_reduction"),
    "mental": _Scores("md", "md_reduction", "md_negation"),
}


def dice_against(state: State, table: Table, dice: Dice, weapon: Weapon, target: Fighter) -> DamageDice:
    """Damage Negation comes off before the roll."""
    negation = _amount(table, target, _MEETING[weapon.vs].negation, {}) if weapon.vs in _MEETING else 0
    if negation:
        table.explain("Damage Negation", "{who} takes {dc} DC off {dice}.", who=target, dc=negation, dice=str(dice))
    multiplier = _stun_multiplier(state, weapon) if weapon.killing else None
    return DamageDice(raised(dice, weapon.killing, -negation / weapon.classes_a_step), weapon.rolls_body, multiplier)


def _stun_multiplier(state: State, weapon: Weapon) -> Dice:
    """1d3 in 6th edition, and 1d6-1 before."""
    if state.edition == 6:
        return Dice(1, sides=3, add=weapon.multiplier, least=1)
    return Dice(1, sides=6, add=weapon.multiplier - 1, least=1)


def roll(table: Table, who: Fighter, damage: DamageDice, target: Fighter | None = None) -> Damage:
    dice = damage.dice
    flat = not dice.count and not dice.half
    if damage.multiplier is None:
        normal = Normal(dice, stun_only=not damage.rolls_body)
        return Damage(stun=max(0, dice.add)) if flat else table.roll(who, "damage", normal, target)
    body = max(0, dice.add) if flat else table.roll(who, "damage", dice, target)
    if not body:
        return Damage()
    stun = body * table.roll(who, "multiplier", damage.multiplier, target)
    return Damage(stun, body if damage.rolls_body else 0)


def defences_against(state: State, table: Table, hit: Hit) -> Defences:
    """Someone who is knocked out, or surprised out of combat, takes double STUN."""
    attack, target = hit.attack, hit.target
    defences = defences_of(state, table, target, attack.weapon, attack.attacker)
    doubled = target.knocked_out or attack.declared.unaware
    return defences._replace(stun_doubled=doubled, rolled_with=hit.landing.rolled_with)


def defences_of(
    state: State, table: Table, target: Fighter, weapon: Weapon, attacker: Fighter | None = None
) -> Defences:
    if weapon.vs not in _MEETING:
        return Defences(stun_only=True)
    meeting = _MEETING[weapon.vs]
    activated = _activated(table, target, meeting, attacker)
    hardened = 0
    if 0 < weapon.piercing <= target.hardened:
        hardened = _amount(table, target, meeting.hardened, activated)
    total = _pierced(weapon, _amount(table, target, meeting.total, activated), hardened)
    if not weapon.killing:
        reduction = _amount(table, target, meeting.reduction, activated)
        return Defences(stun=total, body=total, reduction=min(100, reduction), stun_only=not weapon.does_body)
    resistant = _pierced(weapon, _amount(table, target, meeting.resistant, activated), hardened)
    if not resistant and state.options.killing_stun == "resistant":
        table.explain("Killing damage", "With no resistant defence, {who} has none against its STUN.", who=target)
        total = 0
    reduction = _amount(table, target, meeting.resistant_reduction, activated)
    return Defences(stun=total, body=resistant, reduction=min(100, reduction), stun_only=not weapon.does_body)


def _amount(table: Table, target: Fighter, score: Score | None, activated: dict[Score, int]) -> int:
    return 0 if score is None else max(0, scores.explained(table, target, score) + activated.get(score, 0))


def _pierced(weapon: Weapon, defence: int, hardened: int) -> int:
    """Armour piercing halves what is not hardened."""
    if not weapon.piercing or defence <= hardened:
        return defence
    return hardened + halved(defence - hardened)


def _activated(table: Table, target: Fighter, meeting: _Scores, attacker: Fighter | None) -> dict[Score, int]:
    """What is added by those of his defences that are rolled for each hit."""
    added: dict[Score, int] = {}
    for power in target.powers:
        if not (power.on and power.activation and any(score in meeting for score in power.changes)):
            continue
        if table.check(target, "activation", table.score(power.name, power.activation), succeeds, attacker):
            for score, amount in power.changes.items():
                added[score] = added.get(score, 0) + amount
    return added


def through(damage: Damage, defences: Defences) -> Wound:
    """Halves go the target's way. STUN taken is never less than BODY taken."""
    stun = max(0, (2 * damage.stun if defences.stun_doubled else damage.stun) - defences.stun)
    body = 0 if defences.stun_only else max(0, damage.body - defences.body)
    if defences.reduction:
        stun, body = _reduced(stun, defences.reduction), _reduced(body, defences.reduction)
    if defences.rolled_with:
        stun, body = stun // 2, body // 2
    return Wound(max(stun, body), body)


def _reduced(amount: int, percent: int) -> int:
    """To the nearest point, with a half going down."""
    points, hundredths = divmod(amount * (100 - percent), 100)
    return points + 1 if hundredths > 50 else points


def wound_from(table: Table, damage: Damage, defences: Defences, weapon: Weapon, target: Fighter) -> Wound:
    wound = through(damage, defences)
    if table.explaining:
        wording = "{who} takes {stun} STUN and {body} BODY ({against}: {sums})."
        against, sums = _defence_words(weapon), _sum_words(damage, defences, weapon)
        table.explain("Damage", wording, who=target, stun=wound.stun, body=wound.body, against=against, sums=sums)
    return wound


def _defence_words(weapon: Weapon) -> str:
    defence = scores.title(_MEETING[weapon.vs].total) if weapon.vs in _MEETING else "no defence"
    return f"{defence}, armour piercing" if weapon.piercing else defence


def _sum_words(damage: Damage, defences: Defences, weapon: Weapon) -> str:
    doubled = " x 2" if defences.stun_doubled else ""
    reduced = f", less {defences.reduction}%" if defences.reduction else ""
    softened = ", halved" if defences.rolled_with else ""
    stun = f"STUN {damage.stun}{doubled} - {defences.stun}{reduced}{softened}"
    return f"{stun}; BODY {damage.body} - {defences.body}{reduced}{softened}" if weapon.does_body else stun


def tell_wound(table: Table, lead: str, wound: Wound, /, **facts: Fighter | str) -> None:
    if not wound.stun:
        table.tell(lead + ", but no damage gets through.", **facts)
    elif not wound.body:
        table.tell(lead + "[ for {s} STUN].", s=wound.stun, b=wound.body, **facts)
    else:
        table.tell(lead + "[ for {s} STUN and {b} BODY].", s=wound.stun, b=wound.body, **facts)


def inflict(state: State, table: Table, target: Fighter, wound: Wound) -> None:
    """A wound that counts in the line's results."""
    table.tally("stun", wound.stun)
    table.tally("body", wound.body)
    if health.take_wound(state, table, target, wound):
        table.result["stunned"] = True


def hurt(state: State, table: Table, victim: Fighter, source: Weapon) -> None:
    """Damage with no attacker, which the victim rolls himself."""
    damage = roll(table, victim, dice_against(state, table, source.damage, source, victim))
    wound = wound_from(table, damage, defences_of(state, table, victim, source), source, victim)
    tell_wound(table, "{who} is hit", wound, who=victim)
    inflict(state, table, victim, wound)
