"""Attack powers and weapons."""

from typing import NamedTuple

from msgspec.structs import replace

from onmark.dice.notation import Dice
from onmark.game.notices import Fix, Notice
from onmark.hero.model.dice import classes, d6, raised
from onmark.hero.model.weapon import Against, Weapon
from onmark.sheets.hero import warnings
from onmark.sheets.hero.hdc.entries import Entry, Unreadable, described
from onmark.sheets.hero.hdc.reading import Reading

POINTS_A_DIE = {"ENERGYBLAST": 5, "HANDTOHANDATTACK": 5, "HKA": 15, "RKA": 15, "EGOATTACK": 10}
_DEFENCES: dict[str, Against] = {"PD": "pd", "PHYSICAL": "pd", "ED": "ed", "ENERGY": "ed"}
_NO_NORMAL_DEFENCE = ("NND", "AVLD", "AVAD")
_ADDED_DAMAGE_PAYS_FOR = (
    *("ARMORPIERCING", "AOE", "EXPLOSION", "AUTOFIRE", "PENETRATING", "INCREASEDSTUNMULTIPLIER", "DOUBLEKB"),
    *_NO_NORMAL_DEFENCE,
)
_APPLIED = (
    *("ARMORPIERCING", "AOE", "CHARGES", "RANGED", "NORANGE", "NOSTRBONUS", "STUNONLY", "NOKB", "DOUBLEKB", "BOECV"),
    *("INCREASEDSTUNMULTIPLIER", "DECREASEDSTUNMULTIPLIER", "REDUCEDSTUNMULTIPLIER", "DOESKB"),
)
_CHANGE_EVERY_HIT = ("PENETRATING", "REDUCEDPENETRATION", "DOESBODY", "ACV", "AVAD", "AVLD", "AUTOFIRE")
_COUNTS = {"ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4, "SIX": 6, "EIGHT": 8}
_COUNTS |= {"TWELVE": 12, "SIXTEEN": 16, "THIRTYTWO": 32, "SIXTYFOUR": 64, "ONETWENTYFIVE": 125, "TWOFIFTY": 250}


class Attack(NamedTuple):
    weapon: Weapon
    part: Entry  # that it was read from


def read_attack(reading: Reading, part: Entry) -> Weapon:
    """With no name or slot yet. Its `points` are its own active points."""
    edition, killing = reading.edition, part.id in ("HKA", "RKA")
    if part.whole() < 0:
        raise Unreadable("it has fewer than no dice")
    dice = _dice(part)
    base = POINTS_A_DIE[part.id] * part.whole()
    base += round(sum(max(0, adder.price) for adder in part.children("ADDER")))
    muscular = part.id in ("HKA", "HANDTOHANDATTACK")
    minimum, double = part.modifier("STRMINIMUM"), part.modifier("DOUBLEKB")
    weapon = Weapon(name="", damage=dice, killing=killing, vs=_against(part), activation=part.activation)
    weapon.ranged = not muscular and not part.modifier("NORANGE")
    weapon.throwable = muscular and part.modifier("RANGED") is not None
    weapon.adds_str = muscular and not part.modifier("NOSTRBONUS") and not (minimum and "CANNOTADD" in minimum.adders)
    weapon.str_min = part.strength_minimum
    weapon.does_knockback = part.modifier("DOESKB") is not None
    weapon.advantages = sum(max(0, one.value(edition)) for one in part.modifiers if one.id in _ADDED_DAMAGE_PAYS_FOR)
    weapon.area = part.modifier("AOE", "EXPLOSION") is not None
    weapon.stun_only = part.modifier("STUNONLY") is not None
    weapon.piercing = part.levels_of("ARMORPIERCING")
    weapon.multiplier = min(100, part.levels_of("INCREASEDSTUNMULTIPLIER"))
    weapon.multiplier -= min(5, part.levels_of("DECREASEDSTUNMULTIPLIER") + part.levels_of("REDUCEDSTUNMULTIPLIER"))
    if part.modifier("NOKB") or double:
        weapon.knockback = 0 if double is None else 1.5 if edition < 6 and 0 < double.value(edition) <= 0.5 else 2
    weapon.charges, weapon.end = _charges(part), part.end(base, edition, costs=True)
    weapon.points = part.active(base, edition)
    focus = part.modifier("FOCUS")
    weapon.innate = focus is None or "AF" not in focus.word("OPTIONID")  # only an accessible focus can be taken
    reading.use(part, "PLUSONEPIP", "PLUSONEHALFDIE", "MINUSONEPIP")
    weapon.remark = described(reading.apply(part, _APPLIED))
    return weapon


def warnings_of(weapon: Weapon, part: Entry) -> list[Notice]:
    """Once it has its name, which a fix needs."""
    found = warnings.of_attack(weapon, part.modifier(*_CHANGE_EVERY_HIT) is not None)
    said = part.word("INPUT")
    if weapon.vs in ("pd", "ed") and said not in _DEFENCES and (said or part.id != "HANDTOHANDATTACK"):
        found.append(warnings.guessed_defence(weapon.name, weapon.vs))
    if part.modifier("CHARGES") and not weapon.charges:
        text = f"The charges of {weapon.name} were not understood, so they are not counted."
        found.append(Notice(text, Fix("weapon", "charges", weapon.name), serious=False))
    return found


def _dice(part: Entry) -> Dice:
    """Minus one pip is how the file writes one more die, less a point."""
    count, add = part.whole(), 1 if "PLUSONEPIP" in part.adders else 0
    if "MINUSONEPIP" in part.adders:
        count, add = count + 1, add - 1
    return d6(count, half="PLUSONEHALFDIE" in part.adders, add=add)


def _against(part: Entry) -> Against:
    if part.id == "EGOATTACK" or part.modifier("BOECV"):
        return "mental"
    if part.modifier(*_NO_NORMAL_DEFENCE):
        return "none"
    return _DEFENCES.get(part.word("INPUT"), "ed" if part.id == "ENERGYBLAST" else "pd")


def _charges(part: Entry) -> int:
    charges = part.modifier("CHARGES")
    if charges is None:
        return 0
    typed = charges.text("OPTION_ALIAS")
    return int(typed) if typed.isdecimal() and len(typed) < 7 else _COUNTS.get(charges.word("OPTIONID"), 0)


def combined(attacks: list[Attack]) -> list[Attack]:
    """Parts of a compound power that do the same kind of damage, with no limit of their own, add their dice."""
    found: list[Attack] = []
    for weapon, part in attacks:
        first = found[0].weapon if found else None
        bare = replace(weapon, damage=d6(0), points=0, end=0)
        if first is not None and bare == replace(first, damage=d6(0), points=0, end=0):
            one, other = first.damage, weapon.damage
            halves = one.half + other.half
            summed = d6(one.count + other.count + halves // 2, halves == 1, one.add + other.add)
            first.damage = raised(one, True, classes(other, True)) if weapon.killing else summed
            first.points, first.end = first.points + weapon.points, (first.end or 0) + (weapon.end or 0)
        else:
            found.append(Attack(weapon, part))
    return found
