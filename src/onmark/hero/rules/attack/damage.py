"""Rolling damage, what defences leave of it, and knockback."""

from typing import NamedTuple

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import Normal, Pair, d6, raised
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.rolls import halved, succeeds
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.health import wound

FALLING = Weapon(name="impact", damage=Dice(0))


class Defence(NamedTuple):
    """What stands between one attack and its target."""

    stun: int
    body: int
    reduction: int


class Shove(NamedTuple):
    """What a hit sets against the knockback dice."""

    force: int
    resisted: int
    dice: int


def dice_against(table: Table, dice: Dice, weapon: Weapon, target: Fighter) -> Dice:
    negation = target.pd_negation if weapon.vs == "pd" else target.ed_negation * (weapon.vs == "ed")
    if weapon.vs == "mental":
        negation = target.md_negation
    if negation:
        table.explain("Damage Negation", "{who} takes {dc} DC off {dice}.", who=target, dc=negation, dice=str(dice))
    return raised(dice, weapon.killing, -negation)


def roll_damage(
    state: State, table: Table, fighter: Fighter, dice: Dice, weapon: Weapon, target: Fighter | None = None
) -> Pair:
    flat = not dice.count and not dice.half
    if not weapon.killing:
        return (
            (max(0, dice.add), 0) if flat else table.roll(fighter, "damage", Normal(dice, not weapon.does_body), target)
        )
    body = max(0, dice.add) if flat else table.roll(fighter, "damage", dice, target)
    if not body:
        return 0, 0
    more = weapon.multiplier
    multiplier = Dice(1, 3, more, least=1) if state.edition == 6 else Dice(1, 6, more - 1, least=1)
    return body * table.roll(fighter, "multiplier", multiplier, target), body if weapon.does_body else 0


def defence_of(state: State, table: Table, weapon: Weapon, target: Fighter, attacker: Fighter | None = None) -> Defence:
    vs = weapon.vs
    if vs == "none":
        return Defence(0, 0, 0)
    if vs == "pd":
        parts = [target.pd, target.rpd, target.hpd, target.pd_reduction, target.rpd_reduction]
    elif vs == "ed":
        parts = [target.ed, target.red, target.hed, target.ed_reduction, target.red_reduction]
    else:
        parts = [target.md, 0, 0, target.md_reduction, 0]
    for power in target.powers:
        if power.activation and power.on:
            adds = [power.gives.get(field, 0) for field in _FIELDS[vs]]
            if any(adds) and table.check(
                target, "activation", table.score(power.name, power.activation), succeeds, attacker
            ):
                parts = [part + add for part, add in zip(parts, adds, strict=True)]
    total, resistant, hard, reduction, resistant_reduction = parts
    if weapon.piercing:
        hard = hard if target.hardened >= weapon.piercing else 0
        total, resistant = (min(hard, part) + halved(part - min(hard, part)) for part in (total, resistant))
    if not weapon.killing:
        return Defence(max(0, total), max(0, total), min(100, reduction))
    if resistant <= 0 and state.options.killing_stun == "resistant":
        table.explain("Killing damage", "With no resistant defence, {who} has none against its STUN.", who=target)
        total = 0
    return Defence(max(0, total), max(0, resistant), min(100, resistant_reduction))


_FIELDS = {
    "pd": ("pd", "rpd", "hpd", "pd_reduction", "rpd_reduction"),
    "ed": ("ed", "red", "hed", "ed_reduction", "red_reduction"),
    "mental": ("md", "", "", "md_reduction", ""),
}


def through(rolled: Pair, defence: Defence, doubled: bool = False, softened: bool = False) -> Pair:
    """The STUN and BODY taken. Halves go the target's way."""
    stun, body = max(0, rolled[0] * (1 + doubled) - defence.stun), max(0, rolled[1] - defence.body)
    if defence.reduction:
        stun, body = ((part * (100 - defence.reduction) + 49) // 100 for part in (stun, body))
    if softened:
        stun, body = stun // 2, body // 2
    return max(stun, body), body


def is_doubled(blow: Attack, target: Fighter) -> bool:
    return target.stun <= 0 or blow.how.unaware


def taken(
    state: State,
    table: Table,
    rolled: Pair,
    weapon: Weapon,
    target: Fighter,
    attacker: Fighter | None = None,
    doubled: bool = False,
    softened: bool = False,
) -> Pair:
    defence = defence_of(state, table, weapon, target, attacker)
    stun, body = through(rolled, defence, doubled, softened)
    if table.explaining:
        after = f", less {defence.reduction}%" * bool(defence.reduction) + ", halved" * softened
        sums = f"STUN {rolled[0]}{' x 2' * doubled} - {defence.stun}{after}"
        sums += f"; BODY {rolled[1]} - {defence.body}{after}" * weapon.does_body
        against = {"mental": "Mental Defense", "none": "no defence"}.get(weapon.vs, weapon.vs.upper())
        against += ", armour piercing" * bool(weapon.piercing)
        wording = "{who} takes {stun} STUN and {body} BODY ({against}: {sums})."
        table.explain("Damage", wording, who=target, stun=stun, body=body, against=against, sums=sums)
    return stun, body


def shove_of(state: State, blow: Attack, target: Fighter, body: int, softened: bool) -> Shove | None:
    """From the BODY rolled: defences play no part. None if no roll could move him."""
    weapon = blow.weapon
    if not (state.options.knockback and weapon.knockback and body) or blow.maneuver.does != "strike":
        return None
    count = 2 + weapon.killing + blow.maneuver.martial + target.underwater + target.clinging
    count -= target.airborne + softened
    force, resisted = int(body * weapon.knockback), target.kb_resistance // state.hex
    return Shove(force, resisted, count) if force - resisted >= count else None


def knockback(table: Table, shove: Shove | None, fighter: Fighter, target: Fighter) -> int:
    """In hexes. 0 is a fall on the spot, and -1 nothing."""
    if shove is None:
        return -1
    force, resisted, count = shove
    rolled = table.roll(fighter, "knockback", Dice(count), target) if count else 0
    if table.explaining:
        sums = f"{force} BODY - {rolled}" + f" - {resisted} for resistance" * bool(resisted)
        table.explain("Knockback", "{sums} = {hexes}.", sums=sums, hexes=force - rolled - resisted)
    return max(-1, force - rolled - resisted)


def knock_back(state: State, table: Table, target: Fighter, hexes: int) -> None:
    if hexes < 0:
        return
    if not hexes and not target.prone:
        table.tell("{who} is knocked down.", who=target)
    target.prone, target.thrown = True, hexes
    if not hexes:
        return
    table.tally("knockback", hexes * state.hex)
    table.tell("{who} is knocked back {distance}.", who=target, distance=state.distance(hexes * state.hex))
    if state.options.impact == "ground":
        impact(state, table, target, hexes)
    elif hexes > 1 and table.explaining:
        wording = "The impact command rolls the landing: {ground}d6 on open ground, up to {wall}d6 into an obstacle."
        table.explain("Knockback", wording, ground=hexes // 2, wall=hexes)


def impact(state: State, table: Table, target: Fighter, hexes: int, obstacle: int | None = None) -> None:
    """`obstacle` is its defence and BODY together."""
    target.thrown, count = 0, hexes // 2 if obstacle is None else min(hexes, obstacle)
    if not count:
        return
    rolled = table.roll(target, "impact", Normal(d6(count)))
    stun, body = taken(state, table, rolled, FALLING, target)
    tell_harm(table, "{who} hits the ground" if obstacle is None else "{who} hits the obstacle", stun, body, who=target)
    suffer(state, table, target, stun, body)


def suffer(state: State, table: Table, target: Fighter, stun: int, body: int) -> None:
    """A wound that counts in the line's results."""
    table.tally("stun", stun)
    table.tally("body", body)
    if wound(state, table, target, stun, body):
        table.result["stunned"] = True


def tell_harm(table: Table, lead: str, stun: int, body: int, /, **facts: Fighter | str) -> None:
    if not stun:
        table.tell(lead + ", but no damage gets through.", **facts)
    else:
        table.tell(lead + ("[ for {s} STUN and {b} BODY]." if body else "[ for {s} STUN]."), s=stun, b=body, **facts)
