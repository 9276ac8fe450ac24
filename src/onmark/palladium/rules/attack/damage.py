"""The damage of a hit: rolling it, and inflicting it."""

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.palladium.model.attack import Exchange, Hit, Multiplier, Wound
from onmark.palladium.model.sight import StandIn
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Damage
from onmark.palladium.rules.injury import armor, wounds
from onmark.palladium.rules.on_map import things

_STRUCK = {"armor": "'s armour", "machine": "'s machine", "arms": "'s arms"}


def roll(state: State, table: Table, exchange: Exchange) -> None:
    """Both weapons of one attack make one wound, and so do all the missiles of a volley."""
    hit = exchange.hit
    if hit is None or not hit.damage:
        return
    ordinary = mega = 0
    harmless = hit.layer in armor.STOPS_ALL and not (hit.fields or hit.blast or hit.cover)
    for damage in () if harmless else hit.damage:
        dice = damage.dice
        total = table.roll(exchange.attacker, "damage", dice, exchange.target) if dice.count else dice.high
        points = multiplied(hit.multiplier, damage, total)
        if points != total and table.explaining:
            table.explain("critical and power blows", "{total} becomes {points}.", total=total, points=points)
        if damage.mega:
            mega += points
        else:
            ordinary += points
    if hit.blast:
        exchange.blast = Wound(ordinary=ordinary, mega=mega, layer="body")
    if hit.pull or hit.rolled_with:
        ordinary, mega = _lessened(hit, ordinary), _lessened(hit, mega)
    exchange.wound = Wound(ordinary=ordinary, mega=mega, layer=hit.layer, part=hit.part, fields=hit.fields)


def multiplied(multiplier: Multiplier, damage: Damage, total: int) -> int:
    """One weapon's damage, from the total that was rolled for it. A flat number counts as dice."""
    adds = damage.dice.add if damage.dice.count else 0
    points = (total - adds) * multiplier.dice + adds * multiplier.adds
    return points if points > 0 else 0


def _lessened(hit: Hit, points: int) -> int:
    """By pulling the punch, and then by rolling with it."""
    if hit.pull:
        points = {"half": points // 2, "quarter": points // 4, "one": min(1, points), "none": 0}[hit.pull]
    return points // 2 if hit.rolled_with else points


def inflict(state: State, table: Table, exchange: Exchange) -> None:
    wound, target = exchange.wound, exchange.target
    if wound is None:
        return
    exchange.wound = None
    if type(target) is StandIn:
        things.take_a_hit(state, table, exchange, target, wound)
        return
    before = wounds.as_it_stands(target) if table.explaining else target
    lost = wounds.suffer(table, state.options, target, wound, exchange.attacker)
    table.tally("damage" if exchange.in_reply_to is None else "damage_back", lost)
    if table.explaining:
        _tell(table, exchange, wound, lost)
        wounds.tell(table, before, target)


def _amounts(hit: Hit, wound: Wound) -> str:
    """Damage on both scales is told in the order of the weapons, each with its scale."""
    if not (wound.ordinary and wound.mega):
        return f"{wound.mega} MD" if wound.mega else str(wound.ordinary)
    return " and ".join(f"{wound.mega} MD" if one.mega else f"{wound.ordinary} SDC" for one in hit.damage)


def _tell(table: Table, exchange: Exchange, wound: Wound, lost: int) -> None:
    attack, hit = exchange.attack, exchange.hit
    assert hit is not None
    landed = replace(attack, weapons=attack.weapons[-len(hit.damage) :], move=hit.move)
    wording = "Critical! {who} hits {target}" if hit.critical else "{who} hits {target}"
    if hit.at:
        wording += " in the {at}"
    elif not hit.fields:
        wording += _STRUCK.get(hit.layer, "")
    wording += " with {blow}[ for {points}]." if lost else " with {blow}, and does no harm."
    attacker, target, points = exchange.attacker, exchange.target, _amounts(hit, wound)
    blow = landed.with_article
    if attack.shots > 1:
        blow = f"{counted(len(hit.damage), 'missile') if attack.missile else 'a burst'} from {blow}"
    table.tell(wording, who=attacker, blow=blow, target=target, at=hit.part or hit.at, points=points)
    if hit.layer == "wreck":
        table.explain("mega-damage", "Wrecked M.D.C. armour still stops an S.D.C. strike that totals under 8.")
    elif wound.ordinary and not lost and not hit.at:
        table.explain("mega-damage", "{points} S.D.C. does not harm M.D.C.", points=wound.ordinary)
