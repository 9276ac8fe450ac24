"""Rolling damage, and what the defences leave of it.

`DamageDice` and `Defences` hold all that `roll` and `through` depend on, so odds can cache by them.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple, replace

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.characteristics import Score
from onmark.hero.model.dice import Damage, Normal, d6, raised, standard
from onmark.hero.model.faces import Shown
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.locations import multiplied
from onmark.hero.model.rolls import halved
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Against, Weapon
from onmark.hero.rules import health, scores
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.health import Shares, Wound
from onmark.hero.rules.on_map import collateral
from onmark.hero.rules.powers import adjusting, sometimes
from onmark.hero.rules.powers.sometimes import Blow


class DamageDice(Struct, frozen=True, gc=False):
    dice: Dice
    rolls_body: bool
    multiplier: Dice | None  # for the STUN of killing damage
    in_halves: bool = False  # Reduced Penetration
    standard: bool = False  # Standard Effect


class Defences(Struct, frozen=True, gc=False):
    """What stands between one damage roll and its target."""

    stun: int = 0
    body: int = 0
    reduction: int = 0  # percent
    stun_doubled: bool = False
    rolled_with: bool = False
    stun_only: bool = False  # the BODY was rolled only for knockback
    stun_times: float = 1  # for the hit location, after the defences
    body_times: float = 1
    stops_all: bool = False  # the defence that an NND names


class _Scores(Struct, frozen=True):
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
_ALL_THAT_MEET = {vs: frozenset(astuple(meeting)) for vs, meeting in _MEETING.items()}
_NOTHING = Damage()


def dice_against(state: State, table: Table, dice: Dice, weapon: Weapon, target: Fighter) -> DamageDice:
    """Damage Negation comes off before the roll."""
    if weapon.vs in _MEETING and (negation := _amount(table, target, _MEETING[weapon.vs].negation, {})):
        table.explain("Damage Negation", "{who} takes {dc} DC off {dice}.", who=target, dc=negation, dice=str(dice))
        dice = raised(dice, weapon.killing, -negation / weapon.classes_a_step)
    multiplier = _stun_multiplier(state.edition, weapon.multiplier) if weapon.killing else None
    return DamageDice(dice, weapon.rolls_body, multiplier, weapon.reduced_penetration, weapon.standard_effect)


@lru_cache(maxsize=64)
def _stun_multiplier(edition: int, added: int) -> Dice:
    """1d3 in 6th edition, and 1d6-1 before."""
    return Dice(1, sides=3, add=added, least=1) if edition == 6 else Dice(1, sides=6, add=added - 1, least=1)


def roll(table: Table, who: Fighter, damage: DamageDice, target: Fighter | None = None) -> Damage:
    return roll_and_show(table, who, damage, target)[0]


def roll_and_show(table: Table, who: Fighter, damage: DamageDice, target: Fighter | None) -> tuple[Damage, Shown]:
    """The damage, and what that tells of the dice. In halves, an odd die joins the first."""
    dice, first = damage.dice, _NOTHING
    if damage.in_halves and dice.count + dice.half > 1:
        first = _pips(table, who, damage, d6((dice.count + 1) // 2), target)
        dice = d6(dice.count // 2, dice.half, dice.add)
    rest = _pips(table, who, damage, dice, target)
    total, count = first.stun + rest.stun, first.body + rest.body
    if damage.multiplier is None:
        return Damage(total, count, first.body), Shown(damage.dice, total, count if damage.rolls_body else None)
    shown, multiplier = Shown(damage.dice, total), damage.multiplier
    if not total:
        return Damage(), shown
    stun = total * (table.roll(who, "multiplier", multiplier, target) if multiplier.count else multiplier.add)
    return (Damage(stun, total, first.stun) if damage.rolls_body else Damage(stun)), shown


def _pips(table: Table, who: Fighter, damage: DamageDice, dice: Dice, target: Fighter | None) -> Damage:
    """Their total, and the BODY that they count if they are normal dice."""
    if damage.standard or not (dice.count or dice.half):
        return standard(dice) if damage.rolls_body else Damage(standard(dice).stun)
    if damage.multiplier is None:
        return table.roll(who, "damage", Normal(dice, not damage.rolls_body), target)
    return Damage(table.roll(who, "damage", dice, target))


def defences_against(state: State, table: Table, hit: Hit) -> Defences:
    """Someone who is knocked out, or surprised out of combat, takes double STUN."""
    target, blow = hit.target, hit.blow
    doubled = target.stun <= 0 or blow.unaware
    for power in target.powers if not doubled else ():
        if power.only:
            blow = replace(blow, matters=_may_get_through(target, blow.weapon, hit.damage))
    defences = defences_of(state, table, target, blow)
    if doubled or hit.landing.rolled_with:
        return replace(defences, stun_doubled=doubled, rolled_with=hit.landing.rolled_with)
    return defences


def _may_get_through(target: Fighter, weapon: Weapon, damage: Damage) -> bool:
    """Past the defences that always hold."""
    if weapon.vs not in _MEETING or weapon.killing or weapon.piercing:
        return True
    return max(damage.stun, damage.body) > target.score(_MEETING[weapon.vs].total)


def defences_of(state: State, table: Table, target: Fighter, blow: Blow) -> Defences:
    weapon = blow.weapon
    if weapon.vs not in _MEETING:
        unusual = sometimes.unusual_defence(state, table, target, blow)
        if weapon.subtracts:
            return Defences(stun=unusual, body=unusual, stun_only=not weapon.does_body)
        return Defences(stun_only=not weapon.does_body, stops_all=unusual > 0)
    meeting = _MEETING[weapon.vs]
    activated = sometimes.added(state, table, target, _ALL_THAT_MEET[weapon.vs], blow) if target.powers else {}
    hardened = 0
    if 0 < weapon.piercing <= target.hardened:
        hardened = _amount(table, target, meeting.hardened, activated)
    total = _amount(table, target, meeting.total, activated)
    if weapon.piercing:
        total = _pierced(weapon, total, hardened)
    if not weapon.killing:
        reduction = _amount(table, target, meeting.reduction, activated)
        return Defences(stun=total, body=total, reduction=min(100, reduction), stun_only=not weapon.does_body)
    resistant = _pierced(weapon, _amount(table, target, meeting.resistant, activated), hardened)
    if target.adjustments or target.effects:
        resistant = min(resistant, total)  # it is part of the total, which may have been lowered
    if not resistant and state.options.killing_stun == "resistant":
        table.explain("Killing damage", "With no resistant defence, {who} has none against its STUN.", who=target)
        total = 0
    reduction = _amount(table, target, meeting.resistant_reduction, activated)
    return Defences(stun=total, body=resistant, reduction=min(100, reduction), stun_only=not weapon.does_body)


def _amount(table: Table, target: Fighter, score: Score | None, activated: dict[Score, int]) -> int:
    if score is None:
        return 0
    amount = scores.explained(table, target, score) if table.explaining else target.score(score)
    if activated:
        amount += activated.get(score, 0)
    return amount if amount > 0 else 0


def _pierced(weapon: Weapon, defence: int, hardened: int) -> int:
    """Armour piercing halves what is not hardened."""
    if not weapon.piercing or defence <= hardened:
        return defence
    return hardened + halved(defence - hardened)


def through(damage: Damage, defences: Defences, takes_no_stun: bool = False) -> Wound:
    """Halves go the target's way. STUN taken is never less than BODY taken."""
    if defences.stops_all:
        return Wound()
    rolled = 2 * damage.stun if defences.stun_doubled else damage.stun
    stun = rolled - defences.stun if rolled > defences.stun else 0
    body = damage.body - defences.body if damage.body > defences.body and not defences.stun_only else 0
    if damage.first_half and body:
        body = sum(max(0, half - defences.body) for half in (damage.first_half, damage.body - damage.first_half))
    if defences.stun_times != 1 or defences.body_times != 1:
        stun, body = multiplied(stun, defences.stun_times), multiplied(body, defences.body_times)
    if defences.reduction:
        stun, body = _reduced(stun, defences.reduction), _reduced(body, defences.reduction)
    if defences.rolled_with:
        stun, body = stun // 2, body // 2
    return Wound(0 if takes_no_stun else stun if stun > body else body, body)


def _reduced(amount: int, percent: int) -> int:
    """To the nearest point, with a half going down."""
    points, hundredths = divmod(amount * (100 - percent), 100)
    return points + 1 if hundredths > 50 else points


def wound_from(table: Table, damage: Damage, defences: Defences, weapon: Weapon, target: Fighter) -> Wound:
    wound = through(damage, defences, target.takes_no_stun)
    if defences.stops_all:
        table.explain("No Normal Defense", "{who} has the defence that stops it.", who=target)
    elif table.explaining:
        wording = "{who} takes {stun} STUN and {body} BODY ({against}: {sums})."
        against, sums = _defence_words(weapon), _sum_words(damage, defences, weapon)
        table.explain("Damage", wording, who=target, stun=wound.stun, body=wound.body, against=against, sums=sums)
        if target.takes_no_stun:
            table.explain("Automaton", "{who} has Takes No STUN.", who=target)
    return wound


def _defence_words(weapon: Weapon) -> str:
    defence = scores.title(_MEETING[weapon.vs].total) if weapon.vs in _MEETING else "no defence"
    if weapon.subtracts and weapon.vs == "none":
        defence = weapon.defence
    return f"{defence}, armour piercing" if weapon.piercing else defence


def _sum_words(damage: Damage, defences: Defences, weapon: Weapon) -> str:
    doubled = " x 2" if defences.stun_doubled else ""
    reduced = f", less {defences.reduction}%" if defences.reduction else ""
    softened = ", halved" if defences.rolled_with else ""
    stun_times, body_times = (f", x {n:g}" if n != 1 else "" for n in (defences.stun_times, defences.body_times))
    stun = f"STUN {damage.stun}{doubled} - {defences.stun}{stun_times}{reduced}{softened}"
    body = f"{damage.first_half} and {damage.body - damage.first_half}, each" if damage.first_half else damage.body
    return f"{stun}; BODY {body} - {defences.body}{body_times}{reduced}{softened}" if weapon.does_body else stun


def tell_wound(table: Table, lead: str, wound: Wound, /, **facts: Fighter | str) -> None:
    if not wound.stun and not wound.body:
        table.tell(lead + ", but no damage gets through.", **facts)
    elif not wound.stun:
        table.tell(lead + "[ for {b} BODY].", b=wound.body, **facts)
    elif not wound.body:
        table.tell(lead + "[ for {s} STUN].", s=wound.stun, b=wound.body, **facts)
    else:
        table.tell(lead + "[ for {s} STUN and {b} BODY].", s=wound.stun, b=wound.body, **facts)


def inflict(
    state: State, table: Table, target: Fighter, wound: Wound, by: Attack | None = None, shares: Shares | None = None
) -> None:
    """A wound that counts in the line's results. It has `shares` if it is the sum of several."""
    table.tally("stun", wound.stun)
    table.tally("body", wound.body)
    if health.take_wound(state, table, target, wound, shares or ([(by.attacker, wound)] if by else ())):
        table.result["stunned"] = True
    if target.bystander and (wound.stun or wound.body):
        collateral.for_bystander(state, table, target, by)
    if wound.body and target.loses_abilities and not target.dead:
        adjusting.lose_an_ability(state, table, target)
