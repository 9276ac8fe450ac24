"""The last line of `plans`: why the best plan wins, and what the figures do not show."""

from onmark.core.table import QUIET
from onmark.core.text import counted, listed
from onmark.game.odds import Plan
from onmark.game.odds_text import percent
from onmark.hero.advice import hindrances
from onmark.hero.advice.estimates import Average, Estimator
from onmark.hero.advice.scales import Candidate, Weighed, harm_to
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.odds.attacks import later_rolls
from onmark.hero.odds.copies import with_copies
from onmark.hero.rules.attack import combat_values, defence
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.turn import phases
from onmark.language.command import Line

_AIMS = {"stun": "to Stun", "drop": "to knock out", "knockback": "to knock down or back", "hinder": "to Stun or hinder"}
_NO_DIFFERENCE = 1e-9


def why_it_wins(state: State, line: Line, ranked: list[Weighed]) -> str:
    """The best is set against the best of another kind: the plainest for one attacker, else apart against together."""
    (best, chosen), goal = ranked[0], line.get("goal", "harm")
    harm = harm_to(state.fighters[line["target"]]).upper()
    aims = _AIMS | ({"drop": "to destroy"} if state.fighters[line["target"]].takes_no_stun else {})
    if best.score < _NO_DIFFERENCE:
        return f"No plan has any chance {aims.get(goal, f'to get {harm} through')}."

    def worth(plan: Plan) -> str:
        return percent(plan.score) if goal in _AIMS else f"{plan.mean:.1f}"

    def figures(rival: Plan) -> str:
        span = f" in {best.turns} phases" * (best.turns > 1)
        return f"{worth(best)} {aims.get(goal, harm)}{span}, against {worth(rival)}"

    rival = next((one.plan for one in ranked if one.candidate.together != chosen.together), None)
    if rival is None:
        plain = next((one.plan for one in ranked[1:] if _is_plain(one.candidate)), None)
        if plain is None or _is_plain(chosen):
            return "Nothing that costs more does better." if _is_plain(chosen) else "It is the best way that is open."
        return f"It gives {figures(plain)} for a plain attack."
    if abs(best.score - rival.score) < _NO_DIFFERENCE:
        return f"Coordinating makes no difference to this goal: {figures(rival)}."
    if not chosen.together:
        causes = ["a target whom one hit Stuns or fells is at half DCV for the next"]
        if any(attack.maneuver.slow or attack.others for attack in chosen.attacks):
            causes.insert(0, "it leaves room for a Haymaker or a Multiple Attack")
        return f"Attacking separately wins ({figures(rival)} for coordinating): {', and '.join(causes)}."
    causes = ["the STUN of all hits is summed against CON"] * (goal in ("stun", "hinder"))
    attack, target = chosen.attacks[0], state.fighters[line["target"]]
    alone, two = (combat_values.needed_to_hit(state, QUIET, attack, target, size) for size in (1, 2))
    causes += ["each attacker after the first takes 1 off DCV"] * (two > alone)
    return f"Coordinating wins ({figures(rival)} separately): {listed(causes) or 'nobody stops once the target drops'}."


def _is_plain(candidate: Candidate) -> bool:
    return not candidate.after_a_set and not any(
        one.declared.push or one.others or one.declared.brace or one.maneuver.dcv < 0 or not one.weapon.harms
        for one in candidate.attacks
    )


def on_damage_over_time(attackers: list[Fighter]) -> list[str]:
    return later_rolls([weapon for me in attackers for weapon in me.weapons if weapon.usable])


def on_overkill(state: State, line: Line, best: Plan) -> list[str]:
    target = state.fighters[line["target"]]
    if best.mean <= target.stun or target.out or target.takes_no_stun or line.get("goal", "harm") != "harm":
        return []
    return [f"That is more STUN than {target.name} has, so goal=drop is the better guide."]


def if_he_aborts(state: State, line: Line, best: Candidate) -> list[str]:
    """The figures assume no abort, which would cost him a phase."""
    target, attacks = state.fighters[line["target"]], best.attacks
    if "defend" in line or target.guard or target.entangle is not None or phases.cannot_abort(state, target):
        return []
    if any(attack.declared.by_surprise for attack in attacks):
        return []

    def mean(estimator: Estimator) -> float:
        return sum(one.hits() * one.harm.mean for one in map(estimator.of, attacks))

    left, usual = {}, mean(Estimator(state, target))
    for guard in ("dodge", "block"):
        scratch, (guarded,) = with_copies(state, target)
        defence.raise_guard(scratch, Average(), guarded, guard)
        left[guard] = mean(Estimator(scratch, guarded))
    guard = min(left, key=left.__getitem__)
    if left[guard] >= 0.95 * usual:
        return []
    share = f"about {left[guard] / usual:.0%} of its {harm_to(target).upper()}"
    return [f"If {target.name} gives up a phase to {guard}, {share} is left; defend={guard} plans for that."]


def on_a_hindrance(estimator: Estimator, power: Attack, blow: Attack) -> list[str]:
    """What it gains lies in later phases, so it is set against two phases of attacking."""
    state, target, name = estimator.state, estimator.target, power.name
    after, victim, lost, weakened = hindrances.after_a_hit(state, power, target)
    if lost >= 1:
        return [f"If it hits, {name} should cost {target.name} about {counted(round(lost), 'phase')}."]
    if not weakened:
        return []
    usual, hindered, lands = estimator.of(blow), Estimator(after, victim).of(blow), estimator.of(power).lands()
    before, later = usual.hits() * usual.harm.mean, hindered.hits() * hindered.harm.mean
    both = lands * (later + target.stun - victim.stun) + (1 - lands) * before
    lasts = f"it should weaken {target.name} for about {counted(max(1, round(weakened)), 'phase')}"
    return [
        f"{name} and then {blow.name} would do about {both:.1f} in two phases, against {2 * before:.1f}, and {lasts}."
    ]
