"""Declaring a blow: the weapons, the move, what it costs, and its bonus to strike. No dice are rolled here."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import candidates
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Damage, Weapon

MOVES = ("strike", "disarm", "hold", "knockdown", "knockout", "flip", "tackle", "power", "death_blow")
HARMLESS = ("disarm", "hold", "knockdown")
_BODY_MOVES = {"hold": Dice(0), "flip": Dice(1), "tackle": Dice(1, 4)}  # made with both hands, and no weapon
_SHOT_KEYS = ("aimed", "burst", "wild")
Terms = list[tuple[str, int]]
Details = Mapping[str, Any]  # the keys and flags of `attack`


class Attack(Struct, kw_only=True):
    weapons: Sequence[Weapon]
    damage: tuple[Damage, ...]  # for each weapon, with the damage bonus in
    terms: Terms
    bonus: int
    least: int  # the lowest total that hits
    move: str = "strike"
    cost: int = 1
    gun: bool = False
    melee: bool = True
    both_hands: bool = False
    at: str = ""
    pull: str = ""
    feet: int | None = None
    unseen: bool = False
    rolled: int = 0  # the natural d20, if it is known already

    @property
    def name(self) -> str:
        """What it is called in a sentence."""
        if self.move in ("strike", "power"):
            weapons = " and ".join(weapon.name for weapon in self.weapons)
            return f"power {weapons}" if self.move == "power" else weapons
        return self.move.replace("_", " ")

    @property
    def means(self) -> str:
        """The same after "with": the sword, a punch, a tackle."""
        return f"the {self.name}" if self.move == "strike" and self.name != "punch" else f"a {self.name}"


def weapons_named(fighter: Fighter, typed: Sequence[str] | None) -> list[Weapon]:
    if not typed:
        return fighter.ready()[:1]
    if len(typed) > 2:
        raise Refused("a blow is struck with one weapon, or two")
    return [fighter.weapon(name) for name in typed]


def take_in_hand(table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """Refuse a weapon that is not in hand, unless it can be drawn for nothing."""
    who, name = fighter.name, weapon.name
    if name in fighter.dropped:
        table.forbid(f"{who} has dropped the {name}; draw picks it up, and costs an attack")
        fighter.dropped = tuple(other for other in fighter.dropped if other != name)
    elif name == fighter.trapped and name != "punch":
        table.forbid(f"{who}'s {name} is entangled by {fighter.entangled_by} until an escape succeeds")
    elif weapon.holstered:
        if not fighter.quick_draw:
            table.forbid(f"{who}'s {name} is not in hand; draw readies it, and costs an attack")
        drawn = replace(weapon, holstered=False)
        fighter.weapons = [drawn if other.name == name else other for other in fighter.weapons]
        table.tell("{who} draws the {weapon}.", who=fighter, weapon=name)


def helpless(fighter: Fighter) -> str:
    """Why this fighter can neither strike nor defend, if so."""
    if fighter.out:
        return f"{fighter.name} is {'dead' if fighter.dead else 'in a coma' if fighter.coma else 'unconscious'}"
    if fighter.held:
        return f"{fighter.name} is held, and can only escape"
    if fighter.holding:
        return f"{fighter.name} is holding {fighter.holding} with both hands until release"
    return ""


def check_pair(table: Table, fighter: Fighter, weapons: Sequence[Weapon]) -> None:
    if not fighter.paired:
        table.forbid(f"striking with two weapons needs Paired Weapons, which {fighter.name} lacks")
    if not all(weapon.melee for weapon in weapons):
        table.forbid("only melee weapons can be paired")
    if weapons[0].name == weapons[1].name and not weapons[0].natural:
        table.forbid(f"{fighter.name} has only one {weapons[0].name}")


def declare(
    table: Table, rules: Options, fighter: Fighter, weapons: Sequence[Weapon], details: Details | None = None
) -> Attack:
    details = details or {}
    move = details.get("as", "strike")
    if move in _BODY_MOVES:
        weapons = [Weapon(name=move, damage=Damage(_BODY_MOVES[move]), blunt=True, natural=True)]
    first = weapons[0]
    if len(weapons) > 1:
        check_pair(table, fighter, weapons)
        if move != "strike":
            raise Refused(f"as={move} is done with one weapon, not two")
    if not first.melee and move not in ("strike", "disarm"):
        table.forbid(f"as={move} is a melee move, and the {first.name} is a ranged weapon; name another with with=")
    if not first.melee and "pull" in details:
        table.forbid("only a melee blow can be pulled")
    terms = _terms(table, rules, fighter, weapons, details)
    return Attack(
        weapons=weapons,
        damage=tuple(_damage(table, fighter, weapon, details.get("burst", False)) for weapon in weapons),
        terms=terms,
        bonus=sum(amount for _, amount in terms),
        least=rules.min_gun_strike if first.gun else rules.min_strike,
        move=move,
        cost=_cost(rules, fighter, weapons, details),
        gun=first.gun,
        melee=first.melee,
        both_hands=len(weapons) > 1 or move in _BODY_MOVES,
        at=details.get("at", ""),
        pull=details.get("pull", ""),
        feet=details.get("range"),
        unseen=details.get("from") == "back" or details.get("surprise", False),
        rolled=details.get("rolled", 0),
    )


def _cost(rules: Options, fighter: Fighter, weapons: Sequence[Weapon], details: Details) -> int:
    move = details.get("as")
    slow = move in ("tackle", "power") or (move == "death_blow" and fighter.death_blow is None)
    aiming = bool(details.get("aimed")) and rules.shots == "revised"
    calling = "at" in details and weapons[0].gun
    return max(weapon.cost for weapon in weapons) + slow + aiming + calling


def _damage(table: Table, fighter: Fighter, weapon: Weapon, burst: bool) -> Damage:
    damage = weapon.damage
    if burst and weapon.gun:
        if weapon.burst is None:
            table.warn("The {weapon} lists no burst damage, so one shot's is used.", weapon=weapon.name)
        damage = weapon.burst or damage
    bonus = fighter.damage if weapon.melee and not (damage.mega or fighter.dazed) else 0
    if not bonus and damage.dice.add >= 0:
        return damage
    try:
        return Damage(replace(damage.dice, add=damage.dice.add + bonus, least=0), damage.mega)
    except ValueError as error:
        raise Refused(f"{fighter.name}'s {weapon.name}, with the damage bonus: {error}") from None


def _terms(table: Table, rules: Options, fighter: Fighter, weapons: Sequence[Weapon], details: Details) -> Terms:
    first, own = weapons[0], min(weapon.strike for weapon in weapons)
    if first.gun:
        terms = _shot(table, rules, first, fighter.gun_strike + own, details)
    else:
        terms = [("strike bonus", fighter.strike), (first.name, own)]
        if wrong := [key for key in _SHOT_KEYS if details.get(key)]:
            table.forbid(f"{wrong[0]} is for guns, and the {first.name} is not marked as one")
    if details.get("as") == "disarm":
        terms.append(("disarm bonus", fighter.disarm))
    if fighter.dazed or fighter.blind:
        terms = [(label, amount) for label, amount in terms if amount < 0] + [("blind", -10 * fighter.blind)]
    if not first.melee:
        terms.append(("evading target", -2) if details.get("evading") else ("moving target", -details.get("moving", 0)))
        terms.append(("past its range", -5 if 0 < first.range < details.get("range", 0) else 0))
    terms += [("small target", -4 * details.get("small", 0)), ("referee's modifier", details.get("mod", 0))]
    return [(label, amount) for label, amount in terms if amount]


def _shot(table: Table, rules: Options, gun: Weapon, bonus: int, details: Details) -> Terms:
    aimed, burst, wild = (bool(details.get(key)) for key in _SHOT_KEYS)
    if (burst or wild) and (aimed or "at" in details):
        table.forbid(f"a {'burst' if burst else 'wild shot'} can be neither aimed nor called")
    if rules.shots == "classic":
        return [] if wild else [("gun bonus", bonus), ("aimed", 3 * aimed), ("burst", int(burst))]
    terms = [("gun bonus, halved for a burst", bonus // 2) if burst else ("gun bonus", bonus)]
    return [
        *terms,
        ("burst without the W.P.", -3 * (burst and gun.unskilled)),
        ("aimed", 2 * aimed),
        ("wild", -6 * wild),
    ]


def part_at(target: Fighter, typed: str) -> str:
    """The location with points of its own that a called shot means, if there is one."""
    found = candidates(typed, [part.name for part in target.parts]) if typed and target.parts else []
    if len(found) > 1:
        raise Refused(f"at={typed} could be {' or '.join(found[:6])}")
    return found[0] if found else ""
