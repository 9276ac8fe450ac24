"""Defences, and characteristics bought as powers."""

import re
from dataclasses import dataclass

from onmark.core.text import fold, listed
from onmark.hero.model.characteristics import FIGURED, PRIMARY, SCORES, Score, figured
from onmark.hero.model.powers import Power
from onmark.hero.model.rolls import nearest
from onmark.sheets.hero.hdc.entries import Entry, Unreadable, described
from onmark.sheets.hero.hdc.reading import Reading

CHARACTERISTICS = {key.upper(): key for key in (*PRIMARY, *FIGURED)}
_SIZES = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")
_KINDS = {"PHYSICAL": "pd", "ENERGY": "ed", "MENTAL": "md"}
_OTHER_DEFENCES = {"POWDLEVELS": "Power Defense", "FDLEVELS": "Flash Defense"}
_APPLIED = ("HARDENED", "RESISTANT", "NOSTRINCREASE", "NODEFINCREASE")
_POINTS = {  # for each level, before 6th edition and in it
    "dex": (3, 2),
    "con": (2, 1),
    "body": (2, 1),
    "ego": (2, 1),
    "spd": (10, 10),
    "rec": (2, 1),
    "running": (2, 1),
    "ocv": (5, 5),
    "dcv": (5, 5),
    "omcv": (3, 3),
    "dmcv": (3, 3),
    "end": (0.5, 0.2),
    "stun": (1, 0.5),
}
_WARDS = {"pd", "ed", "rpd", "red", "hpd", "hed", "md"}
_ROLLED_FOR = _WARDS | {f"{kind}_reduction" for kind in ("pd", "ed", "md", "rpd", "red")}
_BODY_PART = re.compile(
    r"\b(cap|helm(et)?|coif|hat|hood|mask|visor|boot|shoe|sabaton|glove|gauntlet|greave|bracer|vambrace|pauldron|gorget)s?\b"
)


@dataclass
class Gift:
    """What one part gives, by the keys of `add`."""

    gives: dict[str, int]
    base: float  # points
    costs_end: bool = False


def gift_of(reading: Reading, part: Entry) -> Gift | None:
    """None if it is not a power of this kind."""
    gift: Gift | None
    if part.tag in CHARACTERISTICS:
        gift = _characteristic(reading, part, CHARACTERISTICS[part.tag])
    elif part.tag in ("POWER", "TALENT"):
        gift = _defence(reading, part) or _other(reading, part)
    else:
        return None
    if gift is None:
        return None
    for score in _taken_away(part):
        gift.gives.pop(score, None)
    # Combat Luck is hardened without saying so.
    if hardened := part.levels_of("HARDENED") + (part.id == "COMBAT_LUCK"):
        gift.gives |= {f"h{key}": gift.gives.get(key) or gift.gives.get(f"r{key}", 0) for key in ("pd", "ed")}
        reading.fighter.hardened = max(reading.fighter.hardened, hardened)
    return gift


def _taken_away(part: Entry) -> list[str]:
    """The scores that a limitation strikes out of what the power gives."""
    scores = ["str"] if part.modifier("NOSTRINCREASE") else []
    if no_defence := part.modifier("NODEFINCREASE"):
        scores += [key for key in ("pd", "ed") if key.upper() in no_defence.word("OPTIONID")] or ["pd", "ed"]
    return scores


def _characteristic(reading: Reading, part: Entry, key: Score) -> Gift:
    levels, edition = part.whole(), reading.edition
    gives: dict[str, int] = {key: levels}
    if key in ("pd", "ed") and part.modifier("RESISTANT"):
        gives[f"r{key}"] = levels + (reading.fighter.bought[key] if part.yes("ADD_MODIFIERS_TO_BASE") else 0)
    if key in PRIMARY:
        now = reading.fighter.primaries()
        before, after = figured(edition, now), figured(edition, now | {key: now[key] + levels})
        follow: tuple[Score, ...] = ("ocv", "dcv", "omcv", "dmcv") if part.modifier("NOFIGURED") else FIGURED
        gives |= {one: after[one] - before[one] for one in follow}
    before_sixth, in_sixth = _POINTS.get(key, (1, 1))
    return Gift(gives, levels * (in_sixth if edition == 6 else before_sixth))


def _defence(reading: Reading, part: Entry) -> Gift | None:
    fighter, sixth = reading.fighter, reading.edition == 6
    if part.id in ("ARMOR", "FORCEFIELD", "DAMAGERESISTANCE"):
        pd, ed, md = (part.whole(f"{kind}LEVELS") for kind in ("PD", "ED", "MD"))
        reading.unplayed += [f"{part.label} ({what})" for name, what in _OTHER_DEFENCES.items() if part.whole(name)]
        if part.id == "DAMAGERESISTANCE":  # it makes defence resistant, and adds none
            rpd = min(pd, fighter.score("pd") - fighter.score("rpd"))
            red = min(ed, fighter.score("ed") - fighter.score("red"))
            return Gift({"rpd": rpd, "red": red}, (pd + ed) / 2)
        field = part.id == "FORCEFIELD" and not sixth
        return Gift({"pd": pd, "ed": ed, "rpd": pd, "red": ed, "md": md}, (pd + ed + md) * (1 if field else 1.5), field)
    if part.id == "COMBAT_LUCK":
        return Gift(dict.fromkeys(("pd", "ed", "rpd", "red"), 3 * max(1, part.whole())), 6 * part.whole())
    if part.id == "MENTALDEFENSE":
        return Gift({"md": part.whole() + (0 if sixth else nearest(fighter.score("ego"), 5))}, part.whole())
    if part.id == "DAMAGEREDUCTION":
        level, kind = re.fullmatch(r"LVL(25|50|75)(\w*)", part.word("OPTIONID")), _KINDS.get(part.word("INPUT"))
        kind = "md" if level and level[2] == "MENTAL" else kind
        if level is None or kind is None:
            raise Unreadable("it is not plain which damage it reduces, or by how much")
        kinds = [kind, f"r{kind}"] if level[2] == "RESISTANT" and kind != "md" else [kind]
        return Gift({f"{one}_reduction": int(level[1]) for one in kinds}, part.number("BASECOST"))
    if part.id == "DAMAGENEGATION":
        gives = {f"{kind}_negation": part.adders[id].whole() for id, kind in _KINDS.items() if id in part.adders}
        return Gift(gives, 5 * sum(gives.values()))
    return None


def _other(reading: Reading, part: Entry) -> Gift | None:
    sixth = reading.edition == 6
    if part.id == "KBRESISTANCE":
        return Gift({"kb_resistance": part.whole()}, part.whole() * (1 if sixth else 2))
    if part.id == "DENSITYINCREASE":
        each, count = {"str": 5, "pd": 1, "ed": 1, "kb_resistance": 2 if sixth else 1}, part.whole()
        return Gift({key: amount * count for key, amount in each.items()}, count * (4 if sixth else 5), True)
    if part.id == "GROWTH" and sixth:
        if part.word("OPTIONID") not in _SIZES:
            raise Unreadable("its size is not one that is known")
        each = {"str": 15, "con": 5, "pre": 5, "pd": 3, "ed": 3, "body": 3, "stun": 6}
        each |= {"running": 12, "kb_resistance": 6, "easier_to_hit": 2}
        count = _SIZES.index(part.word("OPTIONID")) + 1
        return Gift({key: amount * count for key, amount in each.items()}, part.number("BASECOST"), True)
    if part.id == "GROWTH":
        count = part.whole()
        gives = {"str": 5 * count, "body": count, "stun": count, "kb_resistance": count}
        return Gift(gives | {"dcv": -2 * (count // 3)}, 5 * count, True)
    if part.id == "ENHANCEDPERCEPTION" and part.word("OPTIONID") == "ALL":
        return Gift({"perception": part.whole()}, 3 * part.whole())
    if part.id == "LIGHTNING_REFLEXES_ALL" and part.word("OPTIONID") in ("", "ALL"):
        return Gift({"reflexes": part.whole()}, part.whole())
    return None


def read_power(reading: Reading, part: Entry, gift: Gift) -> Power:
    """With no name or slot yet. It is `on` unless something limits when it works, which its remark then says."""
    edition, gives = reading.edition, {SCORES[key]: amount for key, amount in gift.gives.items() if amount}
    reading.use(part, *(_KINDS if part.id == "DAMAGENEGATION" else ()))
    rest = reading.apply(part, _APPLIED)
    limiting = [one for one in rest if one.value(edition) <= 0 and one.id != "SIDEEFFECTS"]
    if others := [one for one in rest if one not in limiting]:
        reading.warnings.append(f"{part.label}: left to the referee: {described(others)}.")
    limits = [described(limiting)] if limiting else []
    power = Power(name="", changes=gives, end=part.end(gift.base, edition, gift.costs_end), activation=part.activation)
    if gift.costs_end or part.modifier("NONPERSISTENT"):
        power.nonpersistent = not part.modifier("PERSISTENT", "ALWAYSON", "INHERENT")
    if power.activation and not set(gives) <= _ROLLED_FOR:
        power.activation, limits = 0, [*limits, f"works on {power.activation}-"]
    if not limits and not part.yes("AFFECTS_TOTAL", default=True):
        limits = ["left out of the sheet's totals"]
    power.points, power.remark, power.on = part.active(gift.base, edition), listed(limits), not limits
    return power


def merged(powers: list[Power]) -> list[Power]:
    """Parts of a compound power that work at the same times are one power."""
    found: dict[tuple[int, str], Power] = {}
    for power in powers:
        first = found.setdefault((power.activation, power.remark), power)
        if first is not power:
            for score, amount in power.changes.items():
                first.changes[score] = first.changes.get(score, 0) + amount
            first.points, first.end = first.points + power.points, first.end + power.end
            first.nonpersistent |= power.nonpersistent
    return list(found.values())


def covers_one_part(entry: Entry, power: Power, gear: bool) -> bool:
    """Whether this is armour for the head, hands or feet alone."""
    worn = gear or any(part.is_real_armor for part in entry.parts())
    return worn and set(power.changes) <= _WARDS and not power.activation and bool(_BODY_PART.search(fold(entry.label)))


def is_defence(power: Power) -> bool:
    return not _ROLLED_FOR.isdisjoint(power.changes)


def is_suit(entry: Entry, power: Power) -> bool:
    return set(power.changes) <= _WARDS and any(part.is_real_armor for part in entry.parts())
