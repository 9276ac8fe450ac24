"""Whether an attack lands: OCV against DCV, and the block that may come first."""

from enum import IntEnum

from onmark.core.table import QUIET, Table
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.maneuvers import BLOCK, spoken
from onmark.hero.model.rolls import halved, succeeds
from onmark.hero.rules import levels
from onmark.hero.rules.attack.declare import BARE, Attack


class Landing(IntEnum):
    MISS = 0
    HIT = 1
    SOFTENED = 2  # the target rolled with it


def range_modifier(state: State, distance: float) -> int:
    modifier, band = 0, 4 * state.hex
    while distance > band:
        modifier, band = modifier - 2, band * 2
    return modifier


def ocv_of(state: State, table: Table, blow: Attack, target: Fighter) -> int:
    fighter, how, mental = blow.who, blow.how, blow.weapon.vs == "mental"
    ocv = table.mod("OMCV", fighter.omcv) if mental else table.mod("OCV", fighter.ocv)
    if blow.ocv:
        ocv += table.mod(spoken(blow.maneuver), blow.ocv)
    if blow.weapon.ocv or blow.levels or how.mod:
        ocv += table.mod("weapon", blow.weapon.ocv) + table.mod("combat levels", blow.levels)
        ocv += table.mod("modifier", how.mod)
    if fighter.edge is not None:
        ocv += table.mod("teamwork", fighter.edge.bonus)
    if mental:
        return ocv
    if blow.ranged and how.range is not None:
        penalty = table.mod("range", range_modifier(state, how.range))
        ocv += penalty + table.mod("Brace", min(2, -penalty) if how.brace else 0)
    if blow.ranged and fighter.aimed == target.name:
        ocv += table.mod("Set", 1)
    if fighter.grabbed_by == target.name:
        return ocv + table.mod("grabbed", -3)
    if fighter.grabbed_by or (fighter.grabbing not in ("", target.name) and _wrestling(state, fighter)):
        return ocv + table.mod("half OCV in a grab", halved(ocv) - ocv)
    return ocv


def _wrestling(state: State, fighter: Fighter) -> bool:
    return bool(fighter.grabbing) and state.fighters[fighter.grabbing].grabbed_by == fighter.name


def why_halved(state: State, target: Fighter) -> str:
    if target.stunned:
        return "Stunned"
    if target.prone:
        return "prone"
    if target.exposed:
        return target.stance
    return "in a grab" if target.grabbed_by or (target.grabbing and _wrestling(state, target)) else ""


def dcv_of(state: State, table: Table, target: Fighter, attack: str, surprised: bool = False, crowd: int = 1) -> int:
    """Everything is added first, and halved last, once. The terms go in the sum of the attack roll, so with a minus."""
    if target.stun <= 0:
        table.explain("Knocked out", "{who} is at DCV 0, and takes double STUN.", who=target)
        return 0
    mental = attack == "mental"
    dcv = -table.mod("DMCV", -target.dmcv) if mental else -table.mod("DCV", -target.dcv)
    if target.stance_dcv and not mental:
        dcv -= table.mod(f"target's {target.stance}", -target.stance_dcv)
    if target.combat_levels:
        dcv -= table.mod("target's combat levels", -levels.for_defence(target, attack))
    cause = "Stunned" * target.stunned if mental else why_halved(state, target) or "surprised" * surprised
    if cause:
        return dcv - table.mod(f"half DCV, {cause}", dcv - halved(dcv))
    if crowd > 1 and not mental and state.options.multiple_attacker_bonus:
        if target.defense_maneuver < 2:
            return dcv - table.mod(f"{crowd} attackers", min(crowd - 1, dcv - halved(dcv)))
        table.explain("Defense Maneuver", "{who} gives no multiple attacker bonus.", who=target)
    return dcv


def needed(state: State, table: Table, blow: Attack, target: Fighter, crowd: int = 1) -> int:
    """`crowd` is how many are coordinating."""
    how, weapon = blow.how, blow.weapon
    total = table.score("base", 11) + ocv_of(state, table, blow, target)
    if weapon.area:
        adjacent = how.adjacent or (not blow.ranged if how.range is None else how.range <= state.hex)
        return total + table.mod("DCV of a spot", 0 if adjacent else -3)
    attack = "mental" if weapon.vs == "mental" else "ranged" if blow.ranged else "hth"
    total -= dcv_of(state, table, target, attack, how.surprised or how.unaware, crowd)
    if target.edge is not None and blow.who.name in target.edge.partners:
        total += table.mod(f"{target.name}'s teamwork", target.edge.bonus)
    return total


def works(table: Table, blow: Attack) -> bool:
    roll = blow.weapon.activation
    if roll and not table.check(blow.who, "activation", table.score(blow.weapon.name, roll), succeeds):
        table.tell("{who}'s {weapon} fails to work.", who=blow.who, weapon=blow.weapon.name)
        return False
    return True


def hand_to_hand(blow: Attack) -> bool:
    return not (blow.ranged or blow.weapon.area or blow.weapon.vs == "mental")


def lands(state: State, table: Table, blow: Attack, target: Fighter, crowd: int = 1) -> Landing:
    fighter = blow.who
    if not works(table, blow):
        return Landing.MISS
    if target.guard == "dive" and blow.weapon.vs != "mental":
        table.tell("{target} has dived clear of {who}'s attack.", who=fighter, target=target)
        return Landing.MISS
    if state.blocking and hand_to_hand(blow) and _blocked(state, table, blow, target):
        return Landing.MISS
    holding_on = blow.maneuver.follows == "grab" and not blow.maneuver.martial and fighter.grabbing == target.name
    if not holding_on and not table.check(fighter, "hit", needed(state, table, blow, target, crowd), succeeds):
        table.tell("{who} misses {target}.", who=fighter, target=target)
        return Landing.MISS
    if target.guard == "roll_with" and hand_to_hand(blow):
        if table.check(target, "roll_with", _parry_score(state, table, blow, target, target), succeeds, fighter):
            table.tell("{target} rolls with the punch.", target=target)
            return Landing.SOFTENED
        target.guard = ""
    return Landing.HIT


def blocker_for(state: State, target: Fighter) -> Fighter | None:
    if target.guard == "block":
        return target
    return next((one for one in state.fighters.values() if one.guard == "block" and one.guarding == target.name), None)


def _blocked(state: State, table: Table, blow: Attack, target: Fighter) -> bool:
    blocker = blocker_for(state, target)
    if blocker is None or blow.how.surprised or blow.how.unaware:
        return False
    score = _parry_score(state, table, blow, blocker, target) + table.mod("earlier blocks", -2 * blocker.blocks)
    score += table.mod("for someone else", 0 if blocker is target else -2)
    blocker.edge = None
    if not table.check(blocker, "block", score, succeeds, blow.who):
        blocker.guard = ""
        table.tell("{blocker} fails to block.", blocker=blocker)
        return False
    blocker.blocks, blocker.blocked = blocker.blocks + 1, blow.who.name
    table.tell("{blocker} blocks {who}.", blocker=blocker, who=blow.who)
    return True


def _parry_score(state: State, table: Table, blow: Attack, fighter: Fighter, target: Fighter) -> int:
    """OCV against OCV."""
    score = table.score("base", 11) + table.mod("OCV", fighter.ocv) + table.mod(fighter.stance, fighter.guard_ocv)
    maneuver = next((one for one in fighter.maneuvers if one.name == fighter.stance), BLOCK)
    weapon = next((one for one in fighter.weapons if not (one.ranged or one.dropped)), BARE)
    score += table.mod("combat levels", levels.for_attack(fighter, weapon, maneuver, False)[0])
    score += table.mod("teamwork", fighter.edge.bonus if fighter.edge else 0)
    return score + table.mod("attacker's OCV", -ocv_of(state, QUIET, blow, target))
