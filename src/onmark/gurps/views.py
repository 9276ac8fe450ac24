"""A GURPS fighter at a glance, and in full."""

from typing import Any

import msgspec

from onmark.core import effects, pools
from onmark.core.caching import Memo
from onmark.core.state import Effect
from onmark.core.table import QUIET
from onmark.core.text import counted, figure, listed
from onmark.game.views import Card, Meter, Row, health_word
from onmark.gurps import body_views, gear_text, spell_views
from onmark.gurps.keys import ADD_KEYS, SET_KEYS
from onmark.gurps.model.fighter import AbilitySet, Fighter
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.character import (
    alternative_abilities,
    condition,
    corrections,
    gear,
    hit_locations,
    pricing,
    scores,
    strength,
)
from onmark.gurps.rules.supplies import ammunition, hands
from onmark.language import kinds

_FIELDS = set(Fighter.__struct_fields__) - {"crippled", "skills", *body_views.BY_FORM}
_NUMBERS = [key.name for key in SET_KEYS if key.name in _FIELDS]
_STATS = [key for key in ADD_KEYS if key.name in _FIELDS and key.name != "late"]
_TRAITS = {  # each goes by the name that its help begins with
    key.name: key.help.removeprefix("Injury Tolerance: ").split(",")[0].split(":")[0]
    for key in _STATS
    if key.kind is kinds.SWITCH and key.name not in ("flexible", "male")
}
_TRAITS |= {"mute": "cannot communicate"}
_LEVELS = {"hard_to_kill": "Hard to Kill", "hard_to_subdue": "Hard to Subdue", "fit": "Fit", "super_jump": "Super Jump"}
_LEVELS |= {"hardened": "Hardened", "reflexes": "points in reflexes:", "prepared": "prepared", "db": "shield DB"}
_LEVELS |= {"magery": "Magery", "magic_resistance": "Magic Resistance", "night_vision": "Night Vision"}
_LEVELS |= {"fearlessness": "Fearlessness", "fright_bonus": "Fright Check bonus", "berserk": "Berserk"}
_LEVELS |= {"slippery": "Slippery", "flexibility": "Flexibility"}

_rows = Memo[bytes, Row](500)  # by all that is stored of the fighter


def conditions(fighter: Fighter) -> list[str]:
    hesitating = fighter.hesitated or (fighter.lost_turns and fighter.lost_to in ("hesitation", "perceiving"))
    found = {
        "dead": fighter.dead,
        "dying": fighter.dying,
        "unconscious": fighter.unconscious,
        "stunned": fighter.stunned and not fighter.out,
        fighter.posture: fighter.posture != "standing",
        "crippled": fighter.crippled or fighter.severed,
        "waiting": fighter.waiting,
        "hesitating": hesitating and not fighter.out,
        "cover": fighter.cover,
        "bound": fighter.bound,
        "off_balance": fighter.off_balance,
        **body_views.conditions(fighter),
    }
    return [name for name, holds in found.items() if holds] + [effect.name for effect in fighter.effects]


def row(fighter: Fighter) -> Row:
    """A line changes few fighters, so the rows of the rest are remembered. They are only to be looked at."""
    stored = msgspec.msgpack.encode(fighter)
    return _rows.get(stored) or _rows.keep(stored, _row(fighter))


def _row(fighter: Fighter) -> Row:
    now = _numbers(fighter)
    meters = [Meter("hp", "HP", now["hp"], now["max_hp"])]
    if now["fp"] != now["max_fp"] or (now["max_fp"] and _spends_fp(fighter)):
        meters.append(Meter("fp", "FP", now["fp"], now["max_fp"]))
    vitals: dict[str, Any] = {"hp": now["hp"], "fp": now["fp"], "shock": fighter.shock, "ammo": gear_text.ammo(fighter)}
    if fighter.lost_turns:
        vitals["lost_turns"] = fighter.lost_turns
    if fighter.sets:
        vitals["active"] = [setting for group in fighter.sets for setting in alternative_abilities.active(group)]
    health = "down" if fighter.unconscious else health_word(now["hp"], now["max_hp"])
    return Row(
        meters=meters,
        health="dead" if fighter.dead else health,
        conditions=conditions(fighter),
        vitals=vitals | spell_views.vitals(fighter),
        glance=_defences(fighter),
        remarks=_remarks(fighter),
        numbers=now | _by_form(fighter) | {"dr": _own_dr(fighter)},
    )


def _spends_fp(fighter: Fighter) -> bool:
    return bool(fighter.spells) or any(power.fp for power in alternative_abilities.powers(fighter))


def _remarks(fighter: Fighter) -> list[str]:
    if fighter.dead:
        return []
    lasting = [*body_views.remarks(fighter), *(_effect_text(one) for one in fighter.effects if _says_more(one))]
    if fighter.out:
        return lasting
    carried = [*_holdings(fighter), *gear_text.remarks(fighter), *pools.at_a_glance(fighter)]
    return [*_hurts(fighter), *lasting, *_doings(fighter), *spell_views.remarks(fighter), *carried]


def _says_more(effect: Effect) -> bool:
    """Than its name, which is among the conditions."""
    return bool(effect.turns or effect.damage or effect.heals)


def _effect_text(effect: Effect) -> str:
    if effect.damage or effect.heals:
        return effects.described(effect)
    return f"{effect.name}: {body_views.lasting(effect.turns)}"


def _by_form(fighter: Fighter) -> dict[str, str]:
    """As they would be typed."""
    return {key: ",".join(map(str, some)) for key in body_views.BY_FORM if (some := getattr(fighter, key))}


def _numbers(fighter: Fighter) -> dict[str, Any]:
    """All that `set` takes, with powers and effects in it."""
    return corrections.all_current(fighter, _NUMBERS)


def _defences(fighter: Fighter) -> dict[str, str]:
    found = {"Dodge": str(condition.dodge_needed(QUIET, fighter))}
    usable = [weapon for weapon in fighter.weapons if gear.ready(weapon) and not hands.lacks(fighter, weapon)]
    for kind in ("parry", "block"):
        levels = [_defence_with(fighter, weapon, kind) for weapon in usable]
        if known := [level for level in levels if level is not None]:
            found[kind.capitalize()] = str(max(known))
    if (torso := hit_locations.protection(fighter, hit_locations.torso(fighter), "")).dr:
        found["DR"] = body_views.starred(torso)
    return found


def _defence_with(fighter: Fighter, weapon: Weapon, kind: str) -> int | None:
    if getattr(weapon, kind) is None:
        return None
    return (scores.parry if kind == "parry" else scores.block)(fighter, weapon).level


def _own_dr(fighter: Fighter) -> int:
    return fighter.armour.dr + hit_locations.torso(fighter).armour.dr


def _hurts(fighter: Fighter) -> list[str]:
    found = [f"shock {fighter.shock}"] if fighter.shock else []
    if stun := {
        "recovering": "stunned until next turn",
        "surprised": "stunned by surprise",
        "mental": "stunned (mentally)",
    }.get(fighter.stunned):
        found.append(stun)
    if lost := [*fighter.crippled, *(f"{name} (destroyed)" for name in fighter.severed)]:
        found.append(f"crippled {listed(lost)}")
    if fighter.lost_turns:
        cause = {"hesitation": "hesitating", "perceiving": "hesitating (perceiving)"}.get(fighter.lost_to, "frozen")
        found.append(f"{cause}: {counted(fighter.lost_turns, 'turn')} to lose")
    found += [f"bound at ST {fighter.bound}"] if fighter.bound else []
    return found + (["off balance until next turn"] if fighter.off_balance else [])


def _doings(fighter: Fighter) -> list[str]:
    found = [f"waiting: {fighter.waiting.trigger}"] if fighter.waiting and fighter.waiting.trigger else []
    if fighter.maneuver in ("all-out attack", "all-out defense", "move and attack"):
        found.append(f"{fighter.maneuver} {fighter.variant}".rstrip())
    if fighter.attacks_left:
        found.append(f"{counted(fighter.attacks_left, 'attack')} left")
    for doing, focus in (("aiming at", fighter.aim), ("evaluating", fighter.evaluate)):
        found += [f"{doing} {focus.target} ({counted(focus.amount, 'turn')})"] if focus else []
    found += [f"feinted {fighter.feint.target} (-{fighter.feint.amount})"] if fighter.feint else []
    found += [f"concentrating ({counted(fighter.concentrating, 'turn')})"] if fighter.concentrating else []
    if fighter.promised and fighter.promised != fighter.doing:
        found.append(
            "no roll for "
            + {"any": "the next action", "defensive": "a defensive move"}.get(fighter.promised, fighter.promised)
        )
    return found + (["sits out this round"] if fighter.late else [])


def _holdings(fighter: Fighter) -> list[str]:
    found = [f"{one.item or one.name} {one.mishap}" for one in fighter.weapons if one.mishap]
    found += [_setting(fighter, group) for group in fighter.sets]
    found += [
        f"{one.name} {'disabled' if one.disabled else 'off'}"
        for one in alternative_abilities.powers(fighter)
        if one.off and not one.set
    ]
    return list(dict.fromkeys(found))


def _setting(fighter: Fighter, group: AbilitySet) -> str:
    if broken := next((part for part in alternative_abilities.members(fighter, group) if part.disabled), None):
        return f"{group.name}: disabled, with {broken.setting}"
    active = listed(alternative_abilities.active(group))
    return f"{group.name}: {active}" + (f", locked for {counted(group.locked, 'turn')}" if group.locked else "")


def weapon_text(fighter: Fighter, weapon: Weapon) -> str:
    skill = scores.weapon_skill(fighter, weapon).level
    parts = [f"{weapon.name} {skill}", str(strength.damage_now(fighter, weapon) or weapon.text or "no damage")]
    parts += _aftereffects(weapon)
    parts += [f"inflicts {weapon.inflicts.replace('_', ' ')}"] if weapon.inflicts != "stun" else []
    numbers = {
        "Talent": weapon.talent,
        "Parry": _defence_with(fighter, weapon, "parry"),
        "Block": _defence_with(fighter, weapon, "block"),
        "reach": weapon.reach,
    }
    if weapon.ranged:
        ranges = "/".join(str(yards) for yards in (weapon.half_range, weapon.max_range) if yards)
        numbers |= {"Acc": weapon.acc, "range": ranges, "least range": weapon.min_range}
        if weapon.rof > 1 or weapon.pellets > 1:
            numbers |= {
                "RoF": f"{weapon.rof}x{weapon.pellets}" if weapon.pellets > 1 else weapon.rof,
                "Rcl": weapon.rcl,
            }
        parts += [] if ranges else ["ranged"]
    numbers |= {"source": weapon.source, "focus": weapon.focus, "power": weapon.power, "set": weapon.set}
    parts += [f"{label} {value}" for label, value in numbers.items() if value] + gear_text.limits(weapon)
    flags = ("spell", "area", "cone", "malediction", "fencing", "unbalanced", "holstered")
    return ", ".join([*parts, *(name for name in flags if getattr(weapon, name)), *filter(None, [weapon.mishap])])


def _aftereffects(weapon: Weapon) -> list[str]:
    found = [f"resisted by {body_views.roll_text(weapon.resist)}"] if weapon.resist else []
    if weapon.follow_up:
        resisted = f" (resisted by {body_views.roll_text(weapon.follow_up_resist)})" if weapon.follow_up_resist else ""
        found.append(f"follow-up {weapon.follow_up}{resisted}")
    if weapon.cycles > 1:
        found.append(f"{weapon.cycles} cycles of {body_views.lasting(weapon.every)}")
    return found + weapon.tags


def card(fighter: Fighter) -> Card:
    now, torso = _numbers(fighter), hit_locations.protection(fighter, hit_locations.torso(fighter), "")
    stats = {key.name: now[key.name] for key in _STATS if now[key.name] is not None}
    stats |= {"hp": now["max_hp"], "fp": now["max_fp"], "dr": torso.dr, "flexible": torso.flexible}
    stats |= {"combat_reflexes": scores.has_combat_reflexes(fighter)} | _by_form(fighter)
    numbers = [
        "ST {st}  DX {dx}  IQ {iq}  HT {ht}  Will {will}  Per {per}".format_map(now),
        f"HP {now['hp']}/{now['max_hp']}  FP {now['fp']}/{now['max_fp']}  Speed {figure(now['speed'])}"
        f"  Move {condition.move(fighter)}  Dodge {now['dodge']}" + (f"  SM {now['sm']:+}" if now["sm"] else ""),
    ]
    if (dodge := condition.dodge_needed(QUIET, fighter)) != now["dodge"]:
        numbers.append(f"As things stand, Dodge is {dodge}")
    costs = {group.name: pricing.cost(alternative_abilities.priced(fighter, group)) for group in fighter.sets}
    sections = {
        "Numbers": numbers,
        "Attacks": [weapon_text(fighter, weapon) for weapon in fighter.weapons or [gear.punch(fighter)]],
        "DR (* is flexible)": body_views.armour(fighter),
        "Traits": list(filter(None, [", ".join(_traits(now) + body_views.traits(fighter))])),
        "Spells": spell_views.lines(fighter),
        "Skills": body_views.skills(fighter),
        "Effects": [effects.described(effect) for effect in fighter.effects],
        "Powers": [_power_text(power) for power in fighter.abilities if not power.set],
        "Alternative abilities": [_set_text(fighter, group, costs[group.name]) for group in fighter.sets],
    }
    weapons = [
        {
            "name": one.name,
            "damage": str(strength.damage_now(fighter, one) or one.text),
            "skill": scores.weapon_skill(fighter, one).level,
            "parry": _defence_with(fighter, one, "parry"),
            "block": _defence_with(fighter, one, "block"),
            "ammo": ammunition.left(one),
        }
        for one in fighter.weapons
    ]
    sets = [{"name": name, "cost": cost} for name, cost in costs.items()]
    return Card(stats=stats, weapons=weapons, sections=sections, extra={"sets": sets})


def _power_text(power: Ability) -> str:
    text = ", ".join([power.name, *[f"DR {power.dr}"] * bool(power.dr), *gear_text.limits(power)])
    return f"{text} (off)" if power.off else text


def _set_text(fighter: Fighter, group: AbilitySet, cost: int) -> str:
    settings = dict.fromkeys(part.setting for part in alternative_abilities.members(fighter, group))
    names = [f"{name} (active)" if name in alternative_abilities.active(group) else name for name in settings]
    return f"{group.name}, {cost} points: {', '.join(names)}"


def _traits(now: dict[str, Any]) -> list[str]:
    found = [label for name, label in _TRAITS.items() if now[name]]
    found += [f"{label} {now[name]}" for name, label in _LEVELS.items() if now[name]]
    found += [now["tolerance"].capitalize()] if now["tolerance"] != "none" else []
    counts = {
        "Extra Attack": now["attacks"] - 1,
        "Altered Time Rate": now["maneuvers"] - 1,
        "Extra Arms": max(0, now["arms"] - 2),
        "encumbrance": now["encumbrance"],
        "Damage Reduction": now["damage_reduction"] if now["damage_reduction"] > 1 else 0,
    }
    found += [f"{label} {count}" for label, count in counts.items() if count]
    return found + ([f"weakness: {now['weakness']}"] if now["weakness"] else [])
