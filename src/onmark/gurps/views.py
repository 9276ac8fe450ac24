"""A GURPS fighter at a glance, and in full."""

from typing import Any

from onmark.core.table import QUIET
from onmark.core.text import counted, figure, listed
from onmark.game.views import Card, Meter, Row, health_word
from onmark.gurps.keys import ADD_KEYS, SET_KEYS
from onmark.gurps.model.body import Location
from onmark.gurps.model.fighter import AbilitySet, Fighter
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import alternative_abilities, gear, hit_locations, pricing, scores
from onmark.language import kinds

_FIELDS = set(Fighter.__struct_fields__) - {"crippled"}
_NUMBERS = [key.name for key in SET_KEYS if key.name in _FIELDS]
_STATS = [key for key in ADD_KEYS if key.name in _FIELDS and key.name != "late"]
_TRAITS = {
    key.name: key.help.removeprefix("Injury Tolerance: ").split(",")[0].split(":")[0]
    for key in _STATS
    if key.kind is kinds.SWITCH
}
_TRAITS |= {"mute": "cannot communicate", "flexible": "", "male": ""}
_LEVELS = {"hard_to_kill": "Hard to Kill", "hard_to_subdue": "Hard to Subdue", "fit": "Fit", "super_jump": "Super Jump"}
_LEVELS |= {"hardened": "Hardened", "reflexes": "points in reflexes:", "prepared": "prepared", "db": "shield DB"}
_SKILLS = ("leadership", "tactics", "jumping", "acrobatics", "judo", "first_aid")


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
    }
    return [name for name, holds in found.items() if holds] + [effect.name for effect in fighter.effects]


def row(fighter: Fighter) -> Row:
    meters = [Meter("hp", "HP", fighter.hp, fighter.max_hp)]
    if fighter.fp != fighter.max_fp:
        meters.append(Meter("fp", "FP", fighter.fp, fighter.max_fp))
    dr, rigid = hit_locations.protection(fighter, hit_locations.torso(fighter), "")
    glance = {"Dodge": str(scores.dodge(QUIET, fighter))}
    for kind in ("parry", "block"):
        if found := [score for one in fighter.weapons if gear.ready(one) and (score := getattr(one, kind)) is not None]:
            glance[kind.capitalize()] = str(max(found))
    vitals: dict[str, Any] = {"hp": fighter.hp, "fp": fighter.fp, "shock": fighter.shock}
    if fighter.lost_turns:
        vitals["lost_turns"] = fighter.lost_turns
    if fighter.sets:
        vitals["active"] = [group.active for group in fighter.sets]
    return Row(
        meters=meters,
        health="dead" if fighter.dead else "down" if fighter.unconscious else health_word(fighter.hp, fighter.max_hp),
        conditions=conditions(fighter),
        vitals=vitals,
        glance=glance | ({"DR": f"{dr}{'*' * (rigid < dr)}"} if dr else {}),
        remarks=[] if fighter.out else [*_hurts(fighter), *_doings(fighter), *_holdings(fighter)],
        numbers={name: getattr(fighter, name) for name in _NUMBERS} | {"dr": _own_dr(fighter)},
    )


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
    found += ["off_balance until next turn"] if fighter.off_balance else []
    return found + [f"{effect.name}: {_lasting(effect.turns)}" for effect in fighter.effects if effect.turns]


def _lasting(turns: int) -> str:
    return counted(turns, "turn") if turns < 120 else counted(turns // 60, "minute")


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
    return f"{group.name}: {group.active}" + (f", locked for {counted(group.locked, 'turn')}" if group.locked else "")


def weapon_text(weapon: Weapon) -> str:
    parts = [f"{weapon.name} {weapon.skill}", str(weapon.damage or weapon.text or "no damage")]
    parts += [f"follow-up {weapon.follow_up}"] if weapon.follow_up else []
    parts += [f"inflicts {weapon.inflicts.replace('_', ' ')}"] if weapon.inflicts != "stun" else []
    numbers = {"Talent": weapon.talent, "Parry": weapon.parry, "Block": weapon.block, "reach": weapon.reach}
    if weapon.ranged:
        reach = "/".join(str(yards) for yards in (weapon.half_range, weapon.max_range) if yards)
        rof = f"{weapon.rof}x{weapon.pellets}" if weapon.pellets > 1 else weapon.rof > 1 and weapon.rof
        numbers |= {"Acc": weapon.acc, "range": reach, "RoF": rof, "Rcl": rof and weapon.rcl}
        parts += [] if reach else ["ranged"]
    numbers |= {"source": weapon.source, "focus": weapon.focus, "power": weapon.power, "set": weapon.set}
    parts += [f"{label} {value}" for label, value in numbers.items() if value]
    flags = ("area", "cone", "malediction", "fencing", "unbalanced", "holstered")
    return ", ".join([*parts, *(name for name in flags if getattr(weapon, name)), *filter(None, [weapon.mishap])])


def card(fighter: Fighter) -> Card:
    dr, rigid = hit_locations.protection(fighter, hit_locations.torso(fighter), "")
    stats = {key.name: getattr(fighter, key.name) for key in _STATS}
    stats |= {"hp": fighter.max_hp, "fp": fighter.max_fp, "dr": dr, "flexible": rigid < dr}
    stats |= {"combat_reflexes": fighter.has_combat_reflexes}
    numbers = [
        f"ST {fighter.st}  DX {fighter.dx}  IQ {fighter.iq}  HT {fighter.ht}  Will {fighter.will}  Per {fighter.per}",
        f"HP {fighter.hp}/{fighter.max_hp}  FP {fighter.fp}/{fighter.max_fp}  Speed {figure(fighter.speed)}"
        f"  Move {scores.move(fighter)}  Dodge {fighter.dodge}" + (f"  SM {fighter.sm:+}" if fighter.sm else ""),
    ]
    sets = [
        {"name": group.name, "cost": pricing.cost(alternative_abilities.priced(fighter, group))}
        for group in fighter.sets
    ]
    sections = {
        "Numbers": numbers,
        "Attacks": [weapon_text(weapon) for weapon in fighter.weapons or [gear.punch(fighter)]],
        "DR (* is flexible)": _armour(fighter),
        "Traits": list(filter(None, [", ".join(_traits(fighter))])),
        "Powers": [
            one.name + f", DR {one.dr}" * bool(one.dr) + " (off)" * one.off for one in fighter.abilities if not one.set
        ],
        "Alternative abilities": [
            _set_text(fighter, group, priced["cost"]) for group, priced in zip(fighter.sets, sets, strict=True)
        ],
    }
    weapons = [
        {
            "name": one.name,
            "damage": str(one.damage or one.text),
            "skill": one.skill,
            "parry": one.parry,
            "block": one.block,
        }
        for one in fighter.weapons
    ]
    stats = {name: value for name, value in stats.items() if value is not None}
    return Card(stats=stats, weapons=weapons, sections=sections, extra={"sets": sets})


def _set_text(fighter: Fighter, group: AbilitySet, cost: object) -> str:
    settings = dict.fromkeys(part.setting for part in alternative_abilities.members(fighter, group))
    return f"{group.name}, {cost} points: " + ", ".join(
        name + " (active)" * (name == group.active) for name in settings
    )


def _armour(fighter: Fighter) -> list[str]:
    alike: dict[str, list[str]] = {}
    for location in hit_locations.body_of(fighter).locations:
        alike.setdefault(_dr_text(fighter, location), []).append(location.name)
    commonest = max(alike, key=lambda dr: len(alike[dr]), default="0")
    rest = [f"{dr}: {', '.join(names)}" for dr, names in alike.items() if dr != commonest]
    return [*rest, f"{commonest}: {'elsewhere' if rest else 'everywhere'}"]


def _dr_text(fighter: Fighter, location: Location) -> str:
    dr, rigid = hit_locations.protection(fighter, location, "")
    kinds = location.armour.against | fighter.armour.against
    against = [
        f"{other} against {kind}"
        for kind in kinds
        if (other := hit_locations.protection(fighter, location, kind)[0]) != dr
    ]
    return f"{dr}{'*' * (rigid < dr)}" + (f" ({', '.join(against)})" if against else "")


def _traits(fighter: Fighter) -> list[str]:
    found = [label for name, label in _TRAITS.items() if label and getattr(fighter, name)]
    found += [f"{label} {getattr(fighter, name)}" for name, label in _LEVELS.items() if getattr(fighter, name)]
    found += [fighter.tolerance.capitalize()] if fighter.tolerance != "none" else []
    counts = {
        "Extra Attack": fighter.attacks - 1,
        "Altered Time Rate": fighter.maneuvers - 1,
        "encumbrance": fighter.encumbrance,
    }
    counts["Damage Reduction"] = fighter.damage_reduction if fighter.damage_reduction > 1 else 0
    found += [f"{label} {count}" for label, count in counts.items() if count]
    found += [f"weakness: {fighter.weakness}"] if fighter.weakness else []
    return found + [
        f"{name.replace('_', ' ').title()} {level}" for name in _SKILLS if (level := getattr(fighter, name)) is not None
    ]
