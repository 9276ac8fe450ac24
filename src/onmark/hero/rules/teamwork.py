"""The teamwork roll, a house rule by Bob Simpson, and its uses."""

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.hero.model.fighter import Declaration, Edge, Fighter, State
from onmark.hero.model.rolls import Outcome, by_halves, by_margin, roll_for
from onmark.hero.rules.attack.coordinated import per_score
from onmark.hero.rules.attack.declare import prepare
from onmark.hero.rules.attack.grabs import take_hold
from onmark.hero.rules.attack.resolve import commit, pay
from onmark.hero.rules.attack.to_hit import needed
from onmark.hero.rules.turn.phases import object_to, unable

_HOUR, _DAY, _YEAR = 3600, 86_400, 365 * 86_400
# The 4th-edition time chart from a turn up, carried on by fives. 9- comes at 5 hours.
_CHART = (
    12,
    60,
    300,
    _HOUR,
    5 * _HOUR,
    _DAY,
    7 * _DAY,
    30 * _DAY,
    90 * _DAY,
    _YEAR,
    5 * _YEAR,
    25 * _YEAR,
    100 * _YEAR,
)
_FIRST, _STEPS = _CHART.index(5 * _HOUR), 6
_UNITS = {"year": _YEAR, "month": 30 * _DAY, "week": 7 * _DAY, "day": _DAY, "hour": _HOUR, "minute": 60, "second": 1}


def time_words(seconds: int) -> str:
    """As `together=` reads it back."""
    parts = []
    for unit, length in _UNITS.items():
        count, seconds = divmod(seconds, length)
        parts += [counted(count, unit)] if count else []
    return " ".join(parts) or "none"


def _steps(shift: int) -> tuple[int, ...]:
    return _CHART[_FIRST + shift :][:_STEPS]


def chart_bonus(fighter: Fighter, shift: int) -> int:
    """The base roll less 8, which is also the most levels that he may have."""
    return sum(fighter.together >= step for step in _steps(shift))


def counted_levels(fighter: Fighter, shift: int) -> int:
    return min(fighter.levels, chart_bonus(fighter, shift) + fighter.granted)


def teamwork_of(fighter: Fighter, shift: int) -> int:
    return 8 + chart_bonus(fighter, shift) + counted_levels(fighter, shift) + fighter.teamwork_bonus


def allow_levels(state: State, table: Table, fighter: Fighter) -> None:
    """He has just been given levels."""
    shift = state.options.teamwork_shift
    most = chart_bonus(fighter, shift)
    if fighter.levels > most + fighter.granted:
        later = f"; the next comes at {time_words(_steps(shift)[most])} together" if most < _STEPS else ""
        table.forbid(
            f"with a base roll of {8 + most}-, {fighter.name} may have at most {counted(most, 'level')}{later}"
        )
        fighter.granted = fighter.levels - most


def teamwork_score(state: State, table: Table, fighter: Fighter, activity: str, mod: int = 0) -> int:
    """`activity` is "physical" or "cerebral", or "" for one that is neither."""
    shift, outside = state.options.teamwork_shift, state.options.outside_activity
    score = table.score("time together", 8 + chart_bonus(fighter, shift))
    score += table.mod("levels", counted_levels(fighter, shift)) + table.mod("correction", fighter.teamwork_bonus)
    if activity and fighter.physical != fighter.cerebral and fighter.physical != (activity == "physical"):
        if isinstance(outside, int):
            table.ruling("{activity} work is outside {who}'s field.", activity=activity.capitalize(), who=fighter)
            score += table.mod("outside field", outside)
        else:
            table.forbid(f"{fighter.name} has no teamwork roll for {activity} work (outside_activity=none)")
    return score + table.mod("difficulty", mod)


def check_awake(state: State, table: Table, fighter: Fighter) -> None:
    """A roll that takes no phase is open to someone who is Stunned."""
    if fighter.out:
        object_to(state, table, unable(fighter))


def roll_teamwork(state: State, table: Table, fighter: Fighter, activity: str, mod: int = 0) -> Outcome:
    check_awake(state, table, fighter)
    return table.check(fighter, "teamwork", teamwork_score(state, table, fighter, activity, mod), by_margin)


def half_success(state: State, table: Table, fighter: Fighter, mod: int) -> int:
    return table.check(fighter, "teamwork", teamwork_score(state, table, fighter, "physical", mod), by_halves).half


def grab_by(state: State, table: Table, fighter: Fighter, friend: Fighter, mod: int) -> Outcome:
    blow = prepare(state, table, fighter, Declaration(maneuver="grab_by"))
    commit(state, table, blow, [friend])
    kept = friend.edge
    fighter.edge = Edge(half_success(state, table, fighter, mod), "Grab By", [friend.name])
    helps = 0 if friend.out or friend.stunned else half_success(state, table, friend, mod)
    friend.edge = Edge(helps, "Grab By", [fighter.name])
    if helps:
        table.ruling("{who} helps, so half of that success comes off DCV.", who=friend)
    outcome = table.check(fighter, "hit", needed(state, table, blow, friend), by_margin)
    if outcome.success:
        take_hold(state, fighter, friend, friendly=True)
        table.tell("{who} snatches {friend} up and away.", who=fighter, friend=friend)
    else:
        table.tell("{who} sweeps past, and misses {friend}.", who=fighter, friend=friend)
    pay(state, table, blow, [friend])
    friend.edge = kept
    return outcome


def toss(state: State, table: Table, thrower: Fighter, catcher: Fighter, mod: int) -> Outcome:
    if why := unable(catcher):
        object_to(state, table, why)
    thrown, ready = half_success(state, table, thrower, mod), half_success(state, table, catcher, mod)
    table.ruling("Both roll, and the catcher adds half of each success to a DEX roll.")
    score = table.score("DEX roll", roll_for(catcher.dex)) + table.mod(f"{thrower.name}'s teamwork", thrown)
    return table.check(catcher, "catch", score + table.mod("teamwork", ready), by_margin)


def notice_signal(state: State, table: Table, fighter: Fighter, mod: int) -> Outcome:
    """By PER, which gains the chart's bonus but not the levels."""
    check_awake(state, table, fighter)
    score = per_score(table, fighter) + table.mod("time together", chart_bonus(fighter, state.options.teamwork_shift))
    return table.check(fighter, "per", score + table.mod("difficulty", mod), by_margin)


def wing_bonus(state: State, table: Table, wing: list[Fighter], mod: int) -> int:
    if len(wing) < 2:  # a lone pilot has nobody to work with
        return 0
    for fighter in wing:
        check_awake(state, table, fighter)
    return min([half_success(state, table, fighter, mod) for fighter in wing])


def dogfight(table: Table, pilot: Fighter, foe: Fighter, bonus: int, edge: int) -> int:
    """The pilot's margin less the foe's. `edge` is for speed and agility."""
    score = table.score("Combat Piloting", pilot.piloting) + table.mod("wing's teamwork", bonus)
    own = table.check(pilot, "piloting", score + table.mod("speed and agility", edge), by_margin)
    theirs = table.check(foe, "piloting", table.score("Combat Piloting", foe.piloting), by_margin)
    return own.margin - theirs.margin
