"""`plans`: the ways in which a group could attack, ranked, and why the best one wins."""

from math import isclose

from onmark.core.errors import Refused
from onmark.core.text import listed, some
from onmark.game.odds import Plans
from onmark.gurps.advice import duel, wording
from onmark.gurps.advice.blows import PLAIN, Blows, Style
from onmark.gurps.advice.candidates import Candidate, attacks_open_to, candidates_of, not_to_hand
from onmark.gurps.advice.estimates import Estimator
from onmark.gurps.advice.footings import Footing, footings
from onmark.gurps.advice.scales import GOALS, Scales, Weighed
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.odds import size
from onmark.gurps.odds.exact import UNMOVED
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.coordinated.team import team_penalty
from onmark.gurps.rules.turn import maneuvers, order
from onmark.language.command import Line

_MOST_ATTACKERS = 20
_MOST_NAMED = 4
_WORTH_WEIGHING = 0.8  # a slow plan is worked out if its estimate for each turn comes to this share of the best
_HARMLESS = 0.5  # injury
_LARGE = 5  # attackers, from which only so much work is done
_MOST_WORK, _FOR_A_PLAN, _FOR_A_BLOW, _FOR_A_SHOT = 560, 30, 20, 3  # in totals of a damage roll to follow through
_FOR_A_PARRY, _FOR_A_SAMPLE = 8, 200


def plans_for(state: State, line: Line) -> Plans:
    if len(line["attackers"]) > _MOST_ATTACKERS:
        raise Refused(f"plans are for at most {_MOST_ATTACKERS} attackers")
    goal, target = line.get("goal", "harm"), state.fighters[line["target"]]
    is_large = len(line["attackers"]) >= _LARGE
    scales = Scales(state, line, hurried=is_large or state.map is not None)
    estimator, fighters = Estimator(target, goal), state.named(line["attackers"])
    if state.round:
        fighters = order.in_order(state, fighters)
    attacks = [list(attacks_open_to(state, line, fighter, scales.fresh)) for fighter in fighters]
    size.check(attack for some in attacks for attack in some)
    alone = sum(map(bool, attacks)) == 1
    arms = [[Blows(state, estimator.victim, attack, criticals=alone) for attack in some] for some in attacks]
    able = [some for some in ([one for one in some if one.skill >= to_hit.LEAST_SKILL] for some in arms) if some]
    candidates, remarks = candidates_of(state, line, estimator, able) if able else [], []
    if (is_large or state.map) and len(able) > 1 and goal != "collateral":
        remarks = _weigh_the_best(scales, candidates, goal)
    else:
        for candidate in candidates:
            scales.weigh(candidate)
    if len(able) == 1 or len(fighters) == 1:
        remarks = _weigh_alone(state, line, estimator, scales, able[0] if able else arms[0])
    left_out = [one.name for one in fighters if all(some[0].attack.attacker is not one for some in able)]
    if state.map and (len(fighters) == 1 or state.up in left_out):
        mover = fighters[0].name if len(fighters) == 1 else state.up
        for footing in footings(line, mover, scales.fresh):
            _weigh_from(footing, line, mover, goal, scales)
    if not scales.weighed:
        raise scales.refusal or Refused(_why_none(state, line, fighters))
    ranked = scales.with_risks(_ranked(list(scales.weighed.values()), goal))
    if any(UNMOVED in one.odds.remarks for one in ranked):
        remarks.append(UNMOVED)
    if len(fighters) == 1 and "with" not in line and (idle := not_to_hand(fighters[0])):
        remarks.append(f"Not counted until readied, reloaded or paid for: {some(idle, _MOST_NAMED)}.")
    if len(fighters) == 1 and fighters[0].grips and not attacks[0]:
        remarks.append("To strike instead, he must first let go with release, which is free.")
    remarks += _who_and_when(state, line, ranked, left_out, scales.is_interrupted(ranked[0].candidate))
    why = " ".join([_why(ranked, goal, target), *remarks, *scales.if_he_retreats(ranked[0])])
    plans = [one.plan for one in ranked]
    defence = next((one.odds.defence for one in ranked if one.odds.defence != "none"), "none")
    return Plans(plans=plans, goal=GOALS[goal].words, harm="injury", why=why, defence=defence)


def _who_and_when(state: State, line: Line, ranked: list[Weighed], left_out: list[str], interrupted: bool) -> list[str]:
    """Remarks on those who have no part in any plan, and on a best plan whose lines cannot be given yet."""
    found, acting = [], [attack.attacker.name for attack in ranked[0].candidate.attacks]
    acting = acting or [name for name in line["attackers"] if name not in left_out] or line["attackers"]
    planned = {*acting, *(attack.attacker.name for one in ranked for attack in one.candidate.attacks)}
    if idle := [name for name in left_out if name not in planned and not state.fighters[name].out]:
        names = listed(idle) if len(idle) <= _MOST_NAMED else f"{len(idle)} of them"
        found.append(f"Left out, with no attack to make on {line['target']} as things stand: {names}.")
    if state.up and not any(one.name == state.up or one.waiting for one in state.named(acting)):
        first = next((one.name for one in order.upcoming(state) if one.name in acting), acting[0])
        found.append(f"{state.up} is up: the first plan is for when {first}'s turn comes.")
    elif interrupted:
        found.append("The first plan supposes that nothing changes between their turns.")
    return found


def _why_none(state: State, line: Line, fighters: list[Fighter]) -> str:
    start = f"none of them is able to attack {line['target']}"
    if all(map(maneuvers.stuck, fighters)):
        return f"{start}: {fighters[0].name} is {maneuvers.unable(fighters[0])}"
    start += " from there" * ("range" in line or bool(state.map))
    idle = [f"{one.name}'s {weapon}" for one in fighters for weapon in not_to_hand(one)]
    return f"{start}; {some(idle, _MOST_NAMED, 'or')} must first be readied, reloaded or paid for" if idle else start


def _weigh_the_best(scales: Scales, candidates: list[Candidate], goal: str) -> list[str]:
    """So that the table is not kept waiting. Gives a remark on the best of each kind that was passed over."""
    kinds: dict[tuple[object, bool], Candidate] = {}
    ranked = sorted(candidates, key=lambda one: -one.estimate)
    for candidate in ranked:
        kinds.setdefault((candidate.mode, not (candidate.mode or wording.price(candidate))), candidate)
    work, passed_over = 0, []
    known: set[object] = set()
    firsts = list(kinds.values())
    for candidate in (*firsts, *(one for one in ranked if not any(one is first for first in firsts))):
        blows = {
            (
                one.attacker.name,
                one.weapon.name,
                one.aimed_at and one.aimed_at.name,
                one.damage_bonus,
                candidate.mode == "wound",
            ): one.damage.dice
            for one in candidate.attacks
        }
        sizes = {blow: _FOR_A_BLOW + dice.high - dice.low for blow, dice in blows.items()}
        more = _FOR_A_PLAN + sum(totals // 2 if blow in known else totals for blow, totals in sizes.items())
        more += _FOR_A_SHOT * sum(one.projectiles - 1 for one in candidate.attacks)
        if any(one.parry or one.block for one in candidate.attacks[0].target.weapons):  # each use is a further state
            more += _FOR_A_PARRY * len(candidate.attacks)
        before = len(scales.weighed)
        if work + more <= _MOST_WORK or not before:
            scales.weigh(candidate)
            was_sampled = any(one.odds.samples for one in list(scales.weighed.values())[before:])
            work, known = (work + _FOR_A_SAMPLE, known) if was_sampled else (work + more, known | set(blows))
        if len(scales.weighed) == before and any(candidate is first for first in firsts):
            passed_over.append(candidate)
    if not passed_over:
        return []
    figures = [
        f"{wording.kind(one)} about {one.estimate:.0f}" if goal == "harm" else wording.kind(one) for one in passed_over
    ]
    return [f"Others were only estimated, and look worse: {listed(figures)}."]


def _weigh_alone(state: State, line: Line, estimator: Estimator, scales: Scales, arms: list[Blows]) -> list[str]:
    """Gives a remark on the slower plans that are not worth their turn."""
    quick = duel.attacks(state, line, estimator, arms, scales.trial) if arms else []
    for candidate in quick:
        scales.weigh(candidate)
    scales.make_sure_of_the_best()
    slow, estimates = duel.in_two_turns(line, estimator, arms)
    best = max((one.estimate for one in quick), default=0.0)
    for candidate in slow:
        if candidate.estimate / 2 > _WORTH_WEIGHING * best:
            scales.weigh(candidate)
    me = arms[0].attack.attacker if arms else state.fighters[line["attackers"][0]]
    if not maneuvers.stuck(me):
        harmless = all(one.plan.mean < _HARMLESS for one in scales.weighed.values())
        for other in (*duel.spells(state, line, estimator, me), *duel.holds(state, line, me, harmless)):
            scales.weigh_other(other)
    remarks = _on_two_turns(estimates, quick) if line.get("goal", "harm") == "harm" else []
    if "with" not in line and (keys := duel.not_for_spells(line)) and duel.attack_spells(state, me):
        remarks.append(f"Spells are left out, since cast takes no {listed(keys, 'or')}.")
    return remarks


def _on_two_turns(estimates: dict[str, float], quick: list[Candidate]) -> list[str]:
    """The best that is not worked out, if it does more than any one turn, or more for each than any that is free."""
    best = max((one.estimate for one in quick), default=0.0)
    free = max((one.estimate for one in quick if not wording.price(one)), default=0.0)
    unlisted = [name for name in estimates if name == "Feint" or estimates[name] < 2 * _WORTH_WEIGHING * best]
    name = max(unlisted, key=estimates.__getitem__, default="")
    if not name or estimates[name] <= min(best, 2 * free):
        return []
    return [f"{name} and then an attack would do about {estimates[name]:.1f}, but take two turns."]


def _weigh_from(footing: Footing, line: Line, name: str, goal: str, scales: Scales) -> None:
    state = footing.state
    me, estimator = state.fighters[name], Estimator(state.fighters[line["target"]], goal)
    attacks = list(attacks_open_to(state, line, me, scales.fresh))
    if "moving" in footing.keys:
        me.maneuver = "move and attack"
    arms = [Blows(state, estimator.victim, attack, criticals=True) for attack in attacks]

    def gets_there(style: Style) -> bool:
        return footing.keys_for(style.keys) is not None and (style is PLAIN or "moving" not in footing.keys)

    for candidate in duel.attacks(state, line, estimator, arms, lambda _: None, gets_there) if arms else ():
        keys = footing.keys_for(candidate.maneuver) or {}
        scales.weigh(candidate._replace(maneuver=candidate.maneuver | keys))


def _ranked(weighed: list[Weighed], goal: str) -> list[Weighed]:
    """By the score for each turn. A slow plan that a quicker one beats so, with a lower score, is left out."""
    if GOALS[goal].least_wins:
        return sorted(weighed, key=lambda one: (round(one.plan.score, 9), -one.plan.mean / one.plan.turns))
    kept: list[Weighed] = []
    for one in sorted(weighed, key=lambda one: (-round(one.plan.score / one.plan.turns, 9), -one.plan.mean)):
        if not kept or one.plan.turns <= kept[-1].plan.turns or one.plan.score <= kept[-1].plan.score:
            kept.append(one)
    return kept


def _why(ranked: list[Weighed], goal: str, target: Fighter, on: str = "On") -> str:
    """The best is set against the best of another kind. If it has a price, so are those that have none."""
    best, *others = ranked
    if best.plan.price and (free := [one for one in ranked if not one.plan.price]):
        figure = GOALS[goal].written(best.plan.score)
        rest = (
            _why(free, goal, target, on="on")
            if free[1:]
            else f"{free[0].plan.label} gives {GOALS[goal].written(free[0].plan.score)}."
        )
        return f"{best.plan.label} ({figure}) has a price: {best.plan.price}. At no price, {rest}"
    if not others:
        return "It is the best way that they have."
    alike = [one for one in others if one.plan.price == best.plan.price]
    rival = next((one for one in (*alike, *others) if one.candidate.mode != best.candidate.mode), others[0])
    if isclose(best.plan.score, rival.plan.score, rel_tol=0, abs_tol=1e-9):
        rest = "only their price differs" if isclose(best.plan.mean, rival.plan.mean) else "they are ranked by injury"
        return f"{on} {GOALS[goal].words}, nothing tells the best plans apart, so {rest}."
    team = best if best.candidate.mode else rival
    if goal == "collateral":
        reason = "fewer attacks go astray, and those that do are less destructive"
    elif team.candidate.mode:
        size, overwhelms = len(team.candidate.team), team.candidate.mode == "overwhelm"
        cost = min(team_penalty(attack.attacker, size).amount for attack in team.candidate.team)
        gain = f"lowering {target.name}'s defences" if overwhelms else "adding the hits into one blow"
        if team is best:
            reason = f"{gain} is worth more than the {cost} to hit"
        else:
            reason = f"coordinating costs up to {cost} to hit, and {gain} does not repay it"
    elif best.plan.turns != rival.plan.turns:
        reason = "it does more for each turn that it takes"
    else:
        reason = "that is the best trade between hitting and hurting"
    first, second = (
        f"{plan.label}{f', from {plan.stand}' * bool(plan.stand)} ({GOALS[goal].written(plan.score)})"
        for plan in (best.plan, rival.plan)
    )
    return f"{first} beats {second} because {reason}."
