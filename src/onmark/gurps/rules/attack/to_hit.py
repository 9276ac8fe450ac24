"""The attack roll (B369-373)."""

from onmark.core.table import QUIET, Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.success_rolls import BLUNDER, CRITICAL, FAILURE, SUCCESS, Grade, grade, graded
from onmark.gurps.rules.character import gear, scores

NEAR_MISS = ("eye", "skull", "face", "groin", "neck", "vitals")


def range_modifier(yards: float) -> int:
    """The speed/range table, reading up to the next row."""
    penalty, scale = 0, 1
    while True:
        for row in (2, 3, 5, 7, 10, 15):
            if yards <= row * scale:
                return -penalty
            penalty += 1
        scale *= 10


def rapid_fire_bonus(projectiles: int) -> int:
    for bonus, most in enumerate((4, 8, 12, 16, 24, 49)):
        if projectiles <= most:
            return bonus
    return 5 + (projectiles // 50).bit_length()


def _covering(hexes: int) -> int:
    return -sum(hexes > most for most in (1, 2, 4, 6, 10))


def needed(table: Table, strike: Attack) -> int:
    attacker, weapon = strike.attacker, strike.weapon
    skill = table.score(weapon.name, weapon.skill) if table.explaining else weapon.skill
    if attacker.shock or attacker.effects or attacker.bound:
        skill += scores.hindrance(table, attacker)
    if (attacker.crippled or attacker.severed or attacker.effects) and weapon.held and not attacker.ambidextrous:
        skill += table.mod("off hand", 0 if gear.hands(attacker)[0] else -4)
    if weapon.talent or strike.terms or strike.careful or strike.mod:
        for label, amount in (
            ("Talent", weapon.talent),
            *strike.terms,
            ("careful", -strike.careful),
            ("referee", strike.mod),
        ):
            skill += table.mod(label, amount)
    if strike.aimed_at is not None and strike.aimed_at.penalty:
        skill += table.mod(strike.aimed_at.name, strike.aimed_at.penalty)
    if attacker.maneuver == "wild attack":
        skill += table.mod("wild", -10)
    if weapon.ranged:
        return _ranged(table, strike, skill)
    if attacker.posture != "standing":
        skill += table.mod(attacker.posture, scores.POSTURES[attacker.posture][0])
    if attacker.evaluate and attacker.evaluate.target == strike.target.name:
        skill += table.mod("Evaluate", attacker.evaluate.amount)
    if attacker.variant == "determined":
        skill += table.mod("All-Out Attack", 4)
    if strike.deceptive:
        skill += table.mod("Deceptive Attack", -2 * strike.deceptive)
    if attacker.maneuver == "move and attack":
        skill += table.mod("Move and Attack", -4)
        skill += table.mod("held to 9", min(0, 9 - skill))
    return skill


def _ranged(table: Table, strike: Attack, skill: int) -> int:
    attacker, target, weapon, aim = strike.attacker, strike.target, strike.weapon, strike.attacker.aim
    if aim and aim.target == target.name:
        skill += table.mod("Aim", weapon.acc + min(2, aim.amount - 1) + aim.braced)
    if strike.range or strike.speed:
        skill += table.mod("range and speed" if strike.speed else "range", range_modifier(strike.range + strike.speed))
    if target.sm:
        skill += table.mod("size", target.sm)
    if target.posture != "standing" and not weapon.spreads:
        skill += table.mod(f"target {target.posture}", scores.POSTURES[target.posture][2])
    if attacker.variant == "determined":
        skill += table.mod("All-Out Attack", 1)
    if attacker.maneuver == "move and attack":
        skill += table.mod("Move and Attack", min(-2, weapon.bulk))
    if attacker.waiting:
        skill += table.mod("covering ground", _covering(attacker.waiting.covering))
    if attacker.variant == "suppress":
        skill += table.mod("suppression, held to 6", min(0, 6 - skill))
    projectiles = strike.shots * weapon.pellets
    return skill + table.mod("rapid fire", rapid_fire_bonus(projectiles)) if projectiles > 1 else skill


def check_possible(table: Table, strike: Attack, skill: int | None = None) -> None:
    skill = needed(QUIET, strike) if skill is None else skill
    if skill < 3 and not strike.ruled:
        table.forbid(f"{strike.attacker.name} would need {skill} to hit, and below 3 only a defence may be tried")
    if strike.deceptive and skill < 10:
        table.forbid(
            f"a Deceptive Attack must leave skill at 10 or more, and {strike.attacker.name} would have {skill}"
        )


def _grade_or_near(total: int, target: int) -> tuple[Grade, int]:
    """The margin is given only as -1, for a miss by exactly 1, or -2 for any worse."""
    result = grade(total, target)
    return result, 0 if result in (CRITICAL, SUCCESS) else -1 if total == target + 1 else -2


def _graded_or_near(total: int, target: int) -> tuple[Grade, int]:
    result, margin = graded(total, target)
    return (result, margin) if margin >= 0 else _grade_or_near(total, target)


def roll(table: Table, strike: Attack) -> None:
    """Settle whether, where and how often it hits, before any defence."""
    weapon, aimed_at = strike.weapon, strike.aimed_at
    skill = needed(table, strike)
    if skill < 10:
        check_possible(table, strike, skill)
    near_counts = aimed_at is not None and aimed_at.part != "torso" and aimed_at.part in NEAR_MISS
    if near_counts or strike.shots > 1 or weapon.pellets > 1 or weapon.malediction or strike.ruled:
        _roll_for_margin(table, strike, skill, near_counts)
        return
    result = table.check(strike.attacker, "hit", skill, grade)
    if result is CRITICAL or result is BLUNDER or strike.critical or strike.fumbled:
        strike.critical, strike.fumbled = result is CRITICAL, result is BLUNDER
    strike.hits = 1 if result is SUCCESS or result is CRITICAL else 0


def _roll_for_margin(table: Table, strike: Attack, skill: int, near_counts: bool) -> None:
    attacker, weapon, projectiles = strike.attacker, strike.weapon, strike.shots * strike.weapon.pellets
    result: Grade
    if strike.ruled:
        result, margin = {"hit": SUCCESS, "miss": FAILURE, "critical": CRITICAL}[strike.ruled], 0  # type: ignore[assignment]
        wording = "The referee rules a {result} for {who}, where {skill} was needed."
        table.confide(wording, result=strike.ruled, who=attacker, skill=skill)
    elif projectiles > 1 or weapon.malediction:
        if weapon.malediction:
            resistance = getattr(strike.target, strike.damage.resisted_by if strike.damage.type == "aff" else "will")
            skill += table.mod("Rule of 16", min(0, max(16, resistance) - skill))
        result, margin = table.check(attacker, "hit", skill, _graded_or_near)
    else:
        result, margin = table.check(attacker, "hit", skill, _grade_or_near)
    strike.critical, strike.fumbled = result == CRITICAL, result == BLUNDER
    strike.near_miss = near_counts and result == FAILURE and margin == -1 and not weapon.malediction
    strike.hits = min(projectiles, 1 + margin // weapon.rcl) if result in (SUCCESS, CRITICAL) else int(strike.near_miss)
    strike.margin = margin if weapon.malediction else 0
    if strike.near_miss:
        table.explain("B552", "{who} misses that location by 1, and so strikes the torso.", who=attacker)
    elif projectiles > 1 and strike.hits:
        table.explain(
            "B373",
            "{hits} of {shots} hit: one, and one more for each {rcl} of the margin of {margin}.",
            hits=strike.hits,
            shots=projectiles,
            rcl=weapon.rcl,
            margin=margin,
        )
