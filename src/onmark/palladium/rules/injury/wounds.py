"""What a hit does: armour, S.D.C., Hit Points and mega-damage; coma and death; being disarmed or knocked about."""

from collections.abc import Sequence

from onmark.core.table import Table
from onmark.core.text import listed
from onmark.dice.notation import Dice
from onmark.palladium.model.fighter import POOLS, Fighter, Part, State
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Damage, Weapon
from onmark.palladium.rules.turn.spending import spend_next

# What a hit comes up against
ARMOR, BODY, HIDE, WRECK, VITALS = "armor", "body", "hide", "wreck", "vitals"
_WRECK_STOPS_BELOW = 8
_DAILY = {"mdc": 2, "sdc": 4, "hp": 2}  # points healed


def armor_rating(rules: Options, fighter: Fighter) -> int:
    if not (rules.armor_wear and fighter.ar):
        return fighter.ar
    return max(
        1, fighter.ar - 2 * ((fighter.armor * 2 <= fighter.max_armor) + (fighter.armor * 3 <= fighter.max_armor))
    )


def cover(table: Table, rules: Options, target: Fighter, total: int, mega: bool) -> str:
    """What a strike of this total hits."""
    tie = rules.ar_tie == "armor"
    if target.armor > 0:
        if target.mega_armor or not target.ar:
            return ARMOR
        rating = armor_rating(rules, target)
        stopped = total < rating + tie
        wording = "{total} does not get past A.R. {ar}." if stopped else "{total} gets past A.R. {ar}."
        table.explain("Armor Rating", wording, total=total, ar=rating)
        if stopped:
            return ARMOR
    elif target.mega_armor and target.max_armor and not mega and total < _WRECK_STOPS_BELOW:
        return WRECK if rules.last_point == "absorbs" else BODY
    if target.natural_ar and total < target.natural_ar + tie:
        if not mega:
            table.explain(
                "Armor Rating", "{total} does not get past natural A.R. {ar}.", total=total, ar=target.natural_ar
            )
            return HIDE
        table.ruling("A natural Armor Rating does not stop mega-damage.")
    return BODY


def is_mega(fighter: Fighter) -> bool:
    """Whether the first thing that a hit meets is M.D.C."""
    if fighter.armor > 0:
        return fighter.mega_armor
    return fighter.max_mdc > 0 and (fighter.mdc > 0 or not fighter.max_hp)


def proof_against(rules: Options, target: Fighter, damage: Sequence[Damage]) -> bool:
    """Whether even a critical strike with these could do nothing."""
    if not is_mega(target) or any(one.mega for one in damage):
        return False
    return not _as_mega(rules, 2 * sum(one.dice.high for one in damage), 0)


def _as_mega(rules: Options, ordinary: int, mega: int) -> int:
    return mega + (ordinary // rules.mega if rules.sdc_vs_mdc == "whole" else 0)


def points_left(fighter: Fighter) -> int:
    points = fighter.armor + fighter.mdc + fighter.sdc + fighter.hp
    return points - sum(part.lost for part in fighter.parts) if fighter.parts else points


def wound(table: Table, rules: Options, target: Fighter, ordinary: int, mega: int, layer: str, part: str = "") -> None:
    """Take one hit off the pools, outermost first."""
    if layer in (HIDE, WRECK):
        return
    if part:
        _wound_part(table, rules, target, ordinary, mega, part)
        return
    if layer == ARMOR:
        ordinary, mega = _wound_armor(table, rules, target, ordinary, mega)
    if target.max_mdc and (target.mdc > 0 or not target.max_hp):
        points = _as_mega(rules, ordinary, mega)
        taken = min(points, target.mdc) if target.max_hp else points
        target.mdc -= taken
        ordinary, mega = 0, points - taken
    if points := ordinary + mega * rules.mega:
        if mega:
            table.explain("mega-damage", "{mega} M.D. is {sdc} S.D.C.", mega=mega, sdc=mega * rules.mega)
        taken = 0 if layer == VITALS else min(points, target.sdc)
        target.sdc -= taken
        target.hp -= points - taken
    if target.life <= 0 and not target.dead:
        judge_life(target)


def _wound_armor(table: Table, rules: Options, target: Fighter, ordinary: int, mega: int) -> tuple[int, int]:
    """Gives what gets through."""
    points = _as_mega(rules, ordinary, mega) if target.mega_armor else ordinary + mega * rules.mega
    rest = max(0, points - target.armor)
    target.armor -= points - rest
    if not target.mega_armor:
        mega = min(mega, rest // rules.mega)
        return rest - mega * rules.mega, mega
    if rest and rules.last_point == "absorbs":
        table.explain("mega-damage", "The armour's last point absorbs the other {rest}.", rest=rest)
        return 0, 0
    return 0, rest


def _wound_part(table: Table, rules: Options, target: Fighter, ordinary: int, mega: int, name: str) -> None:
    points = _as_mega(rules, ordinary, mega) if target.max_mdc or target.mega_armor else ordinary + mega * rules.mega
    target.parts = tuple(
        Part(name, part.most, min(part.most, part.lost + points)) if part.name == name else part
        for part in target.parts
    )
    table.ruling("A location with its own points takes the whole hit; what its loss means is for the referee.")


def judge_life(fighter: Fighter) -> None:
    fighter.dead = fighter.life < -fighter.pe
    fighter.coma = fighter.life <= 0 and not fighter.dead


def mend(table: Table, fighter: Fighter, seconds: int) -> None:
    """Natural healing, by whole days. Armour is not repaired, and a coma needs treatment."""
    if fighter.coma:
        table.warn("{who} is in a coma, which kills in {hours:hour} unless treated.", who=fighter, hours=fighter.pe)
    if fighter.coma or fighter.dead:
        return
    healed = []
    for pool, daily in _DAILY.items():
        now = getattr(fighter, pool)
        if (points := min(getattr(fighter, f"max_{pool}") - now, seconds // 86_400 * daily)) > 0:
            setattr(fighter, pool, now + points)
            healed.append(f"{points} {POOLS[pool]}")
    if healed:
        table.tell("{who} heals[ {points}].", who=fighter, points=listed(healed))


def tell_wounds(table: Table, before: Fighter, after: Fighter) -> None:
    """What is left of each pool that changed, and anything that everyone can see."""
    left = [
        f"{getattr(after, pool)} {label}"
        for pool, label in POOLS.items()
        if getattr(before, pool) != getattr(after, pool)
    ]
    for old, part in zip(before.parts, after.parts, strict=True):
        if old.lost < part.lost == part.most:
            table.tell("{who}'s {part} is destroyed.", who=after, part=part.name)
        elif old.lost != part.lost:
            left.append(f"{part.most - part.lost} in the {part.name}")
    if before.armor > 0 >= after.armor:
        table.tell("{who}'s armour is destroyed.", who=after)
        left = left[1:]
    if after.dead and not before.dead:
        table.tell("{who} is dead.", who=after)
    elif after.coma and not before.coma:
        table.tell("{who} falls into a coma[, at {left}].", who=after, left=left[-1])
    elif left:
        table.tell("[{who} has {left} left.]", who=after, left=listed(left))
    if (after.dead, after.coma) != (before.dead, before.coma):
        wording = "{who} is at {life}: a coma from 0 to -{pe}, death below that."
        table.explain("coma", wording, who=after, life=after.life, pe=after.pe)


def disarm(table: Table, fighter: Fighter, raised: Sequence[Weapon] = ()) -> None:
    """The weapon that is being used falls; failing that, the first in hand."""
    weapon = next((one for one in (*raised, *fighter.in_hand()) if not one.natural), None)
    if weapon is None:
        table.tell("{who} has nothing to drop.", who=fighter)
        return
    fighter.dropped += (weapon.name,)
    table.tell("{who} drops the {weapon}.", who=fighter, weapon=weapon.name)


def knock_down(state: State, table: Table, fighter: Fighter) -> None:
    fighter.prone, fighter.last = True, state.round > 0
    spend_next(state, fighter, "down")
    table.tell("{who} is knocked down, and loses the initiative and an attack.", who=fighter)
    if state.round:
        table.ruling("Losing the initiative is acting last for the rest of the round.")


def knock_out(table: Table, attacker: Fighter, fighter: Fighter, dice: Dice, dazed: bool = False) -> None:
    rounds = table.roll(attacker, "rounds", dice, fighter)
    fighter.rounds = max(fighter.rounds, rounds + 1)  # the rest of this round does not count
    if dazed:
        fighter.dazed, fighter.attacks = True, min(1, fighter.attacks)
        table.tell("{who} is dazed[ for {rounds:round}].", who=fighter, rounds=rounds)
    else:
        fighter.unconscious = True
        table.tell("{who} is knocked out[ for {rounds:round}].", who=fighter, rounds=rounds)
