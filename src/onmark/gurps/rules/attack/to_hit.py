"""The attack roll (B369-373)."""

from functools import lru_cache
from typing import get_args

from onmark.core.table import QUIET, Judge, Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import WEAK_POINTS
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.success_rolls import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    SUCCESSES,
    Grade,
    Graded,
    grade,
    graded,
)
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.options import malfunction, sight
from onmark.gurps.rules.character import gear, luck, scores
from onmark.gurps.rules.character.postures import POSTURES
from onmark.gurps.rules.on_map import cover

LEAST_SKILL = 3  # below it, only a defence may be tried
_LEAST_DECEPTIVE = 10
_LOWERED_BY_POSTURE = ("torso", "groin", "leg")  # B551
_RULED: dict[str, Grade] = {"hit": SUCCESS, "miss": FAILURE, "critical": CRITICAL_SUCCESS}
_PLAIN = {one: Graded(one, 0) for one in get_args(Grade)}
_remembered = lru_cache(maxsize=1024)
_BY_ONE, _BY_MORE = -1, -2  # the only margins of failure that matter


def needed(table: Table, attack: Attack) -> int:
    attacker, weapon = attack.attacker, attack.weapon
    skill = _with_any_weapon(table, attacker, weapon) + _as_declared(table, attack)
    if weapon.ranged:
        return _at_range(table, attack, skill)
    if attack.declared.deceptive:
        skill += table.mod("Deceptive Attack", -2 * attack.declared.deceptive)
    return _in_melee(table, attacker, attack.target, skill, attack.situation.darkness)


def needed_to_feint(
    table: Table, attacker: Fighter, target: Fighter, weapon: Weapon, mod: int, darkness: int, located: bool
) -> int:
    skill = _with_any_weapon(table, attacker, weapon) + table.mod("referee", mod)
    skill += sight.to_hit(table, attacker, darkness, sight.is_invisible(target, attacker), located)
    return _in_melee(table, attacker, target, skill, darkness)


def _held_to(table: Table, label: str, skill: int, most: int) -> int:
    return skill + table.mod(label, min(0, most - skill))


def _with_any_weapon(table: Table, attacker: Fighter, weapon: Weapon) -> int:
    skill = scores.needed(table, attacker, scores.weapon_skill(attacker, weapon))
    if not gear.hands(attacker).weapon_hand and weapon.held and not scores.now(attacker).ambidextrous:
        skill += table.mod("off hand", -4)
    if weapon.talent:
        skill += table.mod("Talent", weapon.talent)
    if attacker.maneuver == "wild attack":
        skill += table.mod("wild", -10)
    return skill


def _as_declared(table: Table, attack: Attack) -> int:
    declared, situation, total = attack.declared, attack.situation, 0
    if attack.hit_modifiers:
        total += scores.added(table, attack.hit_modifiers)
    if (situation.darkness or situation.invisible) and declared.all_out != "suppress":  # he need see only the ground
        total += sight.to_hit(table, attack.attacker, situation.darkness, situation.invisible, declared.located)
    if situation.in_the_way:
        total += table.mod("in the way", -4 * situation.in_the_way)
    if situation.cover:
        total += scores.added(table, cover.to_hit(attack))
    if declared.careful:
        total += table.mod("careful", -declared.careful)
    if declared.mod:
        total += table.mod("referee", declared.mod)
    if (aimed_at := attack.aimed_at) is not None and aimed_at.penalty:
        total += table.mod(aimed_at.name, aimed_at.penalty)
    return total


def _in_melee(table: Table, attacker: Fighter, target: Fighter, skill: int, darkness: int) -> int:
    if attacker.posture != "standing":
        skill += table.mod(attacker.posture, POSTURES[attacker.posture].melee_attack)
    if attacker.evaluate and attacker.evaluate.target == target.name and sight.sees(attacker, target, darkness):
        skill += table.mod("Evaluate", attacker.evaluate.amount)
    if attacker.variant == "determined":
        skill += table.mod("All-Out Attack", 4)
    if attacker.maneuver == "move and attack":
        skill += table.mod("Move and Attack", -4)
        skill = _held_to(table, "held to 9", skill, 9)
    return skill


def _at_range(table: Table, attack: Attack, skill: int) -> int:
    attacker, target, weapon, situation = attack.attacker, attack.target, attack.weapon, attack.situation
    aim = attacker.aim
    if aim and aim.target == target.name and not attack.stray and sight.sees(attacker, target, situation.darkness):
        further_turns, braced = min(2, aim.amount - 1), 1 if aim.braced else 0
        skill += table.mod("Aim", weapon.acc + further_turns + braced)
    if yards := situation.range + situation.speed:
        skill += table.mod("range and speed" if situation.speed else "range", range_modifier(yards))
    skill += table.mod("size", scores.now(target).sm)
    lowered = attack.aimed_at is None or attack.aimed_at.part in _LOWERED_BY_POSTURE
    if target.posture != "standing" and lowered and not weapon.spreads:
        skill += table.mod(f"target {target.posture}", POSTURES[target.posture].to_be_shot)
    if attacker.variant == "determined":
        skill += table.mod("All-Out Attack", 1)
    if attacker.maneuver == "move and attack":
        skill += table.mod("Move and Attack", min(-2, weapon.bulk))
    if attacker.waiting:
        skill += table.mod("covering ground", _covering_modifier(attacker.waiting.covering))
    if "suppress" in (attacker.variant, attack.declared.all_out):
        most = 8 if weapon.mounted else 6
        skill = _held_to(table, f"suppression, held to {most}", skill, most)
    return skill + table.mod("rapid fire", rapid_fire_bonus(attack.projectiles))  # it comes after the cap


@_remembered
def range_modifier(yards: float) -> int:
    """The speed/range table, reading up to the next row. Its rows repeat at each tenfold."""
    modifier, scale = 0, 1
    while True:
        for row in (2, 3, 5, 7, 10, 15):
            if yards <= row * scale:
                return modifier
            modifier -= 1
        scale *= 10


@_remembered
def rapid_fire_bonus(projectiles: int) -> int:
    for bonus, most in enumerate((4, 8, 12, 16, 24, 49)):
        if projectiles <= most:
            return bonus
    doublings = (projectiles // 50).bit_length() - 1
    return 6 + doublings


def _covering_modifier(hexes: int) -> int:
    """For opportunity fire."""
    for penalty, most in enumerate((1, 2, 4, 6, 10)):
        if hexes <= most:
            return -penalty
    return -5


def objections(attack: Attack) -> list[str]:
    """Every reason why the attack roll may not be tried."""
    return _objections(attack, needed(QUIET, attack))


def _objections(attack: Attack, skill: int) -> list[str]:
    found = []
    if why := attack.situation.objection or (attack.situation.cover and cover.objection(attack)):
        found.append(why)
    name = attack.attacker.name
    if skill < LEAST_SKILL and attack.declared.result == "roll":
        found.append(f"{name} would need {skill} to hit, and below {LEAST_SKILL} only a defence may be tried")
    if attack.declared.deceptive and skill < _LEAST_DECEPTIVE:
        found.append(
            f"a Deceptive Attack must leave skill at {_LEAST_DECEPTIVE} or more, and {name} would have {skill}"
        )
    return found


def check_possible(table: Table, attack: Attack) -> int:
    """Gives the number needed."""
    skill = needed(QUIET, attack)
    for why in _objections(attack, skill):
        table.forbid(why)
    return skill


def roll(table: Table, attack: Attack) -> None:
    """Settle whether, where and how often it hits, before any defence."""
    if sight.must_listen(attack) and attack.declared.result == "roll":
        attack.unfound = not sight.hears(table, attack.attacker, attack.target)
        if attack.unfound:
            return
    result, margin = _result(table, attack)
    if attack.weapon.malediction:
        attack.margin = margin
    if result in SUCCESSES:
        attack.hits, attack.critical = _hits(table, attack, margin), result == CRITICAL_SUCCESS
        return
    if result == CRITICAL_FAILURE:
        attack.fumbled, attack.overreached = True, attack.declared.effort != "none"
    if margin and attack.spreads:
        attack.off_by = -margin
    if margin == _BY_ONE and result == FAILURE and _can_miss_narrowly(attack):
        attack.hits, attack.near_miss = 1, True
        table.explain("B552", "{who} misses that location by 1, and so strikes the torso.", who=attack.attacker)


def _hits(table: Table, attack: Attack, margin: int) -> int:
    shots = attack.projectiles
    most = shots // attack.shots if attack.malfunction else shots if attack.most_hits is None else attack.most_hits
    if shots == 1:
        return most
    rcl = attack.weapon.rcl + attack.extra_recoil
    hits = min(most, 1 + margin // rcl)
    wording = "{hits} of {shots} hit: one, and one more for each {rcl} of the margin of {margin}."
    table.explain("B373", wording, hits=hits, shots=shots, rcl=rcl, margin=margin)
    return hits


def _can_miss_narrowly(attack: Attack) -> bool:
    """A miss by 1 at any of these strikes the torso."""
    return attack.aimed_at is not None and attack.aimed_at.part in WEAK_POINTS and not attack.weapon.malediction


def _result(table: Table, attack: Attack) -> Graded:
    """The margin is asked for only where it matters, since odds must follow every answer that a roll can give."""
    attacker, ruled = attack.attacker, attack.declared.result
    skill = needed(table, attack) if attack.skill is None else attack.skill
    attack.skill = None  # it is good for this roll only
    if ruled != "roll":
        wording = "The referee rules a {result} for {who}, where {skill} was needed."
        table.confide(wording, result=ruled, who=attacker, skill=skill)
        return Graded(_RULED[ruled], 0)
    if attack.weapon.malediction:
        resistance = scores.of(attack.target, attack.damage.resisted_by if attack.damage.type == "aff" else "will")
        skill = _held_to(table, "Rule of 16", skill, max(16, resistance))
    judge: Judge[Graded] = _with_near_miss if _can_miss_narrowly(attack) else _without_margin
    if attack.weapon.malediction or attack.projectiles > 1:
        judge = _with_margin
    if attack.weapon.ranged and attack.spreads:
        judge = graded if judge is _with_margin else _with_margin_of_failure
    if attack.weapon.malf:
        return _unless_it_malfunctions(table, attack, skill, judge)
    return luck.check(table, attacker, "hit", skill, judge)


def _unless_it_malfunctions(table: Table, attack: Attack, skill: int, judge: Judge[Graded]) -> Graded:
    shot = luck.check(table, attack.attacker, "hit", skill, malfunction.also_judged(judge, attack.weapon.malf))
    if shot.malfunctions:
        attack.malfunction = malfunction.roll(table, attack)
        if shot.grade == CRITICAL_FAILURE or not malfunction.shots_fired(attack):
            return Graded(FAILURE, _BY_MORE)
    return Graded(shot.grade, shot.margin)


@_remembered
def _without_margin(total: int, target: int) -> Graded:
    return _PLAIN[grade(total, target)]


@_remembered
def _with_near_miss(total: int, target: int) -> Graded:
    result = grade(total, target)
    if result in SUCCESSES:
        return _PLAIN[result]
    return Graded(result, _BY_ONE if total == target + 1 else _BY_MORE)


@_remembered
def _with_margin_of_failure(total: int, target: int) -> Graded:
    result = graded(total, target)
    return _PLAIN[result.grade] if result.grade in SUCCESSES else result


@_remembered
def _with_margin(total: int, target: int) -> Graded:
    result = graded(total, target)
    return result if result.grade in SUCCESSES else _with_near_miss(total, target)
