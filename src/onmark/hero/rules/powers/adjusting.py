"""Drain, Suppress, Aid, Healing and Absorption, with their caps and their fading."""

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.characteristics import POOLS, Score, cost_of
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import Adjustment, Healed
from onmark.hero.model.powers import Absorption
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules import health
from onmark.hero.rules.health import Wound
from onmark.hero.rules.powers import traits

_FADES_BY = 5


def _for(table: Table, fighter: Fighter, trait: str, points: int) -> int:
    if not traits.is_halved(fighter, trait):
        return points
    wording = "{trait} is a defence, so {points} points count as {half}."
    table.explain("Adjustment", wording, trait=traits.title(trait), points=points, half=points // 2)
    return points // 2


def _lay_on(state: State, table: Table, fighter: Fighter, adjustment: Adjustment) -> None:
    trait, score = adjustment.trait, traits.score_named(fighter, adjustment.trait)
    wording = "{who} gains" if adjustment.points > 0 else "{who} loses"
    before = fighter.score(score) if score else 0
    with traits.changing(state, table, fighter):
        fighter.adjustments.append(adjustment)
        name, points = traits.title(trait), abs(adjustment.points)
        if score:
            now = fighter.score(score)
            is_worn_down = score in POOLS and getattr(fighter, score) != before
            wording += "[ {n}] {trait}" + ("[, and the maximum is now {now}]." if is_worn_down else "[, to {now}].")
            table.tell(wording, who=fighter, trait=name, n=abs(now - before), now=now)
            table.explain("Adjustment", "{points:point} of {trait}; any remainder is kept.", points=points, trait=name)
        else:
            table.tell(wording + "[ {n:point} of] {trait}.", who=fighter, trait=name, n=points)
    if not score and traits.slot_named(fighter, trait) is None:
        table.warn("{trait} is not on {who}'s card, so its points are only counted.", who=fighter, trait=name)


def drain(state: State, table: Table, fighter: Fighter, use: Adjustment) -> int:
    """It has no cap. Gives the points taken."""
    if use.trait == "stun" and fighter.takes_no_stun:
        return 0
    points = _for(table, fighter, use.trait, use.points)
    if points:
        use.points, stun, body = -points, fighter.stun, fighter.body
        _lay_on(state, table, fighter, use)
        table.harmed(fighter, Wound(stun - fighter.stun, body - fighter.body).points, state.fighters.get(use.by))
    return points


def aid(state: State, table: Table, fighter: Fighter, use: Adjustment, cap: int) -> int:
    """All the Aids on a trait together stop at the cap. Gives the points added."""
    most = cap // 2 if traits.is_halved(fighter, use.trait) else cap
    points, room = _for(table, fighter, use.trait, use.points), max(0, most - fighter.points_on(use.trait)[0])
    if points > room:
        table.explain("Aid", "It stops at {most} points in all, so only {room} are added.", most=most, room=room)
    use.points = min(points, room)
    if use.points:
        _lay_on(state, table, fighter, use)
    return use.points


def _best_so_far(table: Table, fighter: Fighter, trait: str, points: int, reuse: int) -> int:
    """Until its time is up, only what a Healing rolls above the best before it counts."""
    earlier = next((one for one in fighter.healed if one.trait == trait), None)
    if earlier is None:
        if reuse and points:
            fighter.healed.append(Healed(trait, points, reuse))
        return 0
    best, earlier.points = earlier.points, max(earlier.points, points)
    table.explain("Healing", "{who} has had {best} already; only the excess heals.", who=fighter, best=best)
    return min(best, points)


def _undo_drains(state: State, table: Table, fighter: Fighter, trait: str, points: int) -> int:
    """Gives the points that it took."""
    left = points
    with traits.changing(state, table, fighter):
        for one in fighter.adjustments:
            if one.trait == trait and one.points < 0 and one.fades:
                undone = min(left, -one.points)
                one.points, left = one.points + undone, left - undone
    if undone := points - left:
        table.tell("{who} gets back[ {n:point} of] {trait}.", who=fighter, n=undone, trait=traits.title(trait))
    return undone


def heal(state: State, table: Table, fighter: Fighter, trait: str, points: int, reuse: int) -> int:
    """It undoes Drains first, and then wounds. It never fades. Gives the points that it had to work with."""
    points = _for(table, fighter, trait, points)
    best = _best_so_far(table, fighter, trait, points, reuse)
    undone = _undo_drains(state, table, fighter, trait, points - best)
    left = points - best - undone
    score, mended = traits.SCORES.get(trait), 0
    if score in POOLS and score is not None:
        amount = fighter.points_buy(score, best + left) - fighter.points_buy(score, best)
        mended = health.restore(table, fighter, score, amount)
    return points - best if undone or mended else 0


def heal_simply(state: State, table: Table, fighter: Fighter, rolled: Damage, reuse: int) -> int:
    """Simplified Healing: the dice are read as normal STUN and BODY."""
    amounts: dict[Score, int] = {"body": rolled.body, "stun": rolled.stun}
    healed = 0
    for pool, whole in amounts.items():
        amount, drained_to = whole - _best_so_far(table, fighter, f"simple {pool}", whole, reuse), fighter.score(pool)
        if fighter.adjustments:
            _undo_drains(state, table, fighter, pool, int(amount * cost_of(pool, fighter.edition)))
        undone = fighter.score(pool) - drained_to
        healed += undone + health.restore(table, fighter, pool, amount - undone)
    return healed


def absorb(state: State, table: Table, fighter: Fighter, weapon: Weapon, body: int) -> None:
    """The BODY rolled against him becomes an Aid, up to a limit for each segment. It stops no damage."""
    for power in fighter.powers:
        absorption = power.absorption
        if absorption is None or not (power.on and body and absorption.vs == weapon.vs) or fighter.dead:
            continue
        if power.name not in fighter.absorbing or not state.round:
            limit = absorption.limit
            fighter.absorbing[power.name] = limit.add if _is_flat(limit) else table.roll(fighter, "absorption", limit)
        points = min(body, fighter.absorbing[power.name])
        fighter.absorbing[power.name] -= points
        table.explain("Absorption", "{who} absorbs {points} of {body} BODY.", who=fighter, points=points, body=body)
        for trait in traits.meant(fighter, absorption.into):
            use = Adjustment(trait, points, power.name, fighter.name, absorption.fades)
            aid(state, table, fighter, use, _cap_of(absorption))


def _is_flat(limit: Dice) -> bool:
    return not limit.count and not limit.half


def _cap_of(absorption: Absorption) -> int:
    return absorption.limit.high * (2 if _is_flat(absorption.limit) else 1) + absorption.more_maximum


def fade(state: State, table: Table, fighter: Fighter, seconds: int) -> None:
    """Each use fades by itself."""
    for healed in fighter.healed:
        healed.seconds -= seconds
    fighter.healed = [healed for healed in fighter.healed if healed.seconds > 0]
    if not fighter.adjustments or fighter.dead:
        return
    with traits.changing(state, table, fighter):
        for one in fighter.adjustments:
            if not one.fades:
                continue
            periods, one.waited = divmod(one.waited + seconds, one.fades)
            if periods:
                left = max(0, abs(one.points) - _FADES_BY * periods)
                one.points = left if one.points > 0 else -left
                wording = "The {power} on {who}'s {trait} " + ("fades[, to {left:point}]." if left else "wears off.")
                table.tell(wording, who=fighter, power=one.source, trait=traits.title(one.trait), left=left)


def lose_an_ability(state: State, table: Table, automaton: Fighter) -> None:
    """To a hit that has done BODY: a power, 10 STR or 1 SPD, by lot. It lasts until it is repaired."""
    lost = {slot.name: slot.points_now for slot in traits.slots_of(automaton) if slot.points_now}
    lost |= {score: 10 for score in ("str", "spd") if automaton.score(traits.SCORES[score]) > 0}
    if lost:
        trait = list(lost)[table.draw(automaton, "ability", len(lost))]
        _lay_on(state, table, automaton, Adjustment(trait, -lost[trait], "damage", fades=0))
