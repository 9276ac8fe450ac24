"""The teamwork roll, a house rule by Bob Simpson, and its uses."""

from typing import Literal

from msgspec.structs import replace

from onmark.core.modifiers import Modifier, summed
from onmark.core.table import Table
from onmark.core.text import counted
from onmark.hero.model.fighter import CombinedManeuver, Declaration, Fighter
from onmark.hero.model.rolls import Outcome, by_halves, by_margin
from onmark.hero.model.state import State
from onmark.hero.rules import scores
from onmark.hero.rules.attack import combat_values, grabs, path, windup
from onmark.hero.rules.attack.declare import check_target, declare
from onmark.hero.rules.on_map import runs
from onmark.hero.rules.turn import phases

Activity = Literal["physical", "cerebral", "neither"]

_UNTRAINED = 8  # the base roll, before any time together
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_WEEK, _MONTH, _SEASON, _YEAR = 7 * _DAY, 30 * _DAY, 90 * _DAY, 365 * _DAY
# The 4th-edition time chart from a turn up, carried on by fives. 9- comes at 5 hours, and 14- five steps later.
_CHART = (12, _MINUTE, 5 * _MINUTE, _HOUR, 5 * _HOUR, _DAY, _WEEK, _MONTH, _SEASON, _YEAR)
_CHART_AND_BEYOND = (*_CHART, 5 * _YEAR, 25 * _YEAR, 100 * _YEAR)
_FIRST_STEP, _STEPS = _CHART.index(5 * _HOUR), 6
_UNITS = {"year": _YEAR, "month": _MONTH, "week": _WEEK, "day": _DAY, "hour": _HOUR, "minute": _MINUTE, "second": 1}


def time_words(seconds: int) -> str:
    """As `together=` reads it back."""
    parts = []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        parts += [counted(count, unit)] if count else []
    return " ".join(parts) or "none"


def _steps(state: State) -> tuple[int, ...]:
    """The time together at which each step of the base roll comes."""
    first = _FIRST_STEP + state.options.teamwork_shift
    return _CHART_AND_BEYOND[first : first + _STEPS]


def _chart_bonus(state: State, fighter: Fighter) -> int:
    """What time together adds to the roll, which is also the most levels that he may have."""
    return sum(fighter.together >= step for step in _steps(state))


def _terms(state: State, fighter: Fighter) -> list[Modifier]:
    bonus = _chart_bonus(state, fighter)
    return [
        Modifier("time together", _UNTRAINED + bonus),
        Modifier("levels", min(fighter.base("levels"), bonus + fighter.levels_granted)),
        *fighter.modifiers("levels"),
        Modifier("correction", fighter.teamwork_bonus),
    ]


def roll_of(state: State, fighter: Fighter) -> int:
    """His teamwork roll, within his own field."""
    return scores.total(_terms(state, fighter))


def room_for_levels(state: State, fighter: Fighter) -> int:
    return max(0, _chart_bonus(state, fighter) + fighter.levels_granted - fighter.base("levels"))


def allow_levels(state: State, table: Table, fighter: Fighter) -> None:
    """He has just been given levels."""
    most, levels = _chart_bonus(state, fighter), fighter.base("levels")
    if levels > most + fighter.levels_granted:
        limit = f"with a base roll of {_UNTRAINED + most}-, {fighter.name} may have at most {counted(most, 'level')}"
        later = f"; the next comes at {time_words(_steps(state)[most])} together" if most < _STEPS else ""
        table.forbid(limit + later)
        fighter.levels_granted = levels - most


def _is_outside_field(fighter: Fighter, activity: Activity) -> bool:
    """Someone who is both physical and cerebral, or neither, takes part in everything."""
    if activity == "physical":
        return fighter.cerebral and not fighter.physical
    return activity == "cerebral" and fighter.physical and not fighter.cerebral


def _needed(state: State, table: Table, fighter: Fighter, activity: Activity, difficulty: int) -> int:
    base, *modifiers = _terms(state, fighter)
    if _is_outside_field(fighter, activity):
        if isinstance(penalty := state.options.outside_activity, int):
            table.ruling("{activity} work is outside {who}'s field.", activity=activity.capitalize(), who=fighter)
            modifiers.append(Modifier("outside field", penalty))
        else:
            table.forbid(f"{fighter.name} has no teamwork roll for {activity} work (outside_activity=none)")
    return summed(table, base.source, base.amount, [*modifiers, Modifier("difficulty", difficulty)])


def check_awake(state: State, table: Table, fighter: Fighter) -> None:
    """A roll that takes no phase is open to someone who is Stunned."""
    if fighter.out:
        phases.check_able(state, table, fighter)


def roll(state: State, table: Table, fighter: Fighter, activity: Activity, difficulty: int = 0) -> Outcome:
    check_awake(state, table, fighter)
    return table.check(fighter, "teamwork", _needed(state, table, fighter, activity, difficulty), by_margin)


def _half_success(state: State, table: Table, fighter: Fighter, difficulty: int) -> int:
    return table.check(fighter, "teamwork", _needed(state, table, fighter, "physical", difficulty), by_halves).half


def combine(state: State, table: Table, team: list[Fighter], what: str, activity: Activity, difficulty: int) -> Outcome:
    """Each keeps half his success for the maneuver. The team succeeds if all do, and by the least margin."""
    outcomes = [roll(state, table, fighter, activity, difficulty) for fighter in team]
    table.tell("{who} combine for {what}.", who=team, what=what)
    for fighter, outcome in zip(team, outcomes, strict=True):
        partners = [other.name for other in team if other is not fighter]
        counts = outcome.half > 0 and activity == "physical"
        fighter.combined = CombinedManeuver(outcome.half, what, partners) if counts else None
        wording = "{who} is in step[: {half:+}]." if outcome.success else "{who} is out of step."
        table.tell(wording, who=fighter, half=outcome.half)
    return Outcome(all(one.success for one in outcomes), min(one.margin for one in outcomes))


def grab_by(
    state: State, table: Table, fighter: Fighter, friend: Fighter, difficulty: int, how: Declaration | None = None
) -> Outcome:
    """Half the grabber's success goes to his OCV, and half the friend's comes off her DCV, for this grab only."""
    phases.begin(state, table, fighter)
    attack = declare(state, table, fighter, replace(how or Declaration(), maneuver="grab_by"))
    check_target(state, table, attack, friend)
    runs.run_up(state, table, attack, friend)
    path.commit(state, table, attack)
    kept = friend.combined
    fighter.combined = CombinedManeuver(_half_success(state, table, fighter, difficulty), "Grab By", [friend.name])
    helps = 0 if phases.unable(friend) else _half_success(state, table, friend, difficulty)
    friend.combined = CombinedManeuver(helps, "Grab By", [fighter.name])
    if helps:
        table.ruling("{who} helps, so half of that success comes off DCV.", who=friend)
    outcome = table.check(fighter, "hit", combat_values.needed_to_hit(state, table, attack, friend), by_margin)
    if outcome.success:
        grabs.carry(state, fighter, friend)
        table.tell("{who} snatches {friend} up and away.", who=fighter, friend=friend)
        if attack.run is None and (clear := [one for one in (friend, fighter) if windup.step_away(state, one)]):
            table.tell("That takes {who} out of harm's way.", who=clear)
    else:
        table.tell("{who} sweeps past, and misses {friend}.", who=fighter, friend=friend)
    path.pay(state, table, attack, [friend])
    runs.run_on(state, table, attack, [])
    friend.combined = kept
    return outcome


def toss(state: State, table: Table, thrower: Fighter, catcher: Fighter, difficulty: int) -> Outcome:
    phases.begin(state, table, thrower)
    phases.check_able(state, table, catcher)
    for fighter in (thrower, catcher):
        if fighter.entangle is not None:
            phases.object_to(state, table, f"{fighter.name} is entangled, until escape")
    thrown = Modifier(f"{thrower.name}'s teamwork", _half_success(state, table, thrower, difficulty))
    ready = Modifier("teamwork", _half_success(state, table, catcher, difficulty))
    table.ruling("Both roll, and the catcher adds half of each success to a DEX roll.")
    outcome = table.check(catcher, "catch", scores.for_roll(table, catcher, "dex", thrown, ready), by_margin)
    phases.spend(state, thrower)
    return outcome


def notice_signal(state: State, table: Table, fighter: Fighter, difficulty: int) -> Outcome:
    """By PER, which gains the chart's bonus but not the levels."""
    check_awake(state, table, fighter)
    situation = Modifier("time together", _chart_bonus(state, fighter)), Modifier("difficulty", difficulty)
    return table.check(fighter, "per", scores.for_roll(table, fighter, "perception", *situation), by_margin)


# A dogfight is in steps, so that its odds can merge equal bonuses after each pilot's roll.


def dogfight(state: State, table: Table, wing: list[Fighter], foe: Fighter, difficulty: int, edge: int) -> Outcome:
    """The pilot is the first of the wing. `edge` is for speed and agility."""
    bonus = None
    for fighter in wing_that_rolls(state, table, wing):
        bonus = wing_bonus(state, table, bonus, fighter, difficulty)
    table.ruling("Half the smallest success goes to the pilot, and one failure makes it 0.")
    return piloting_contest(table, wing[0], foe, bonus, edge)


def wing_that_rolls(state: State, table: Table, wing: list[Fighter]) -> list[Fighter]:
    if len(wing) < 2:  # a lone pilot has nobody to work with
        return []
    for fighter in wing:
        check_awake(state, table, fighter)
    return wing


def wing_bonus(state: State, table: Table, so_far: int | None, fighter: Fighter, difficulty: int) -> int:
    """Half the smallest success, once one more of the wing has rolled."""
    own = _half_success(state, table, fighter, difficulty)
    return own if so_far is None else min(so_far, own)


def piloting_contest(table: Table, pilot: Fighter, foe: Fighter, bonus: int | None, edge: int) -> Outcome:
    """By the pilot's margin less the foe's."""
    situation = Modifier("wing's teamwork", bonus or 0), Modifier("speed and agility", edge)
    own = table.check(pilot, "piloting", scores.for_roll(table, pilot, "piloting", *situation), by_margin)
    theirs = table.check(foe, "piloting", scores.for_roll(table, foe, "piloting"), by_margin)
    return Outcome(own.margin > theirs.margin, own.margin - theirs.margin)
