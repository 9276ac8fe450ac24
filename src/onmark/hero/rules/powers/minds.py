"""Mind Control, Mental Illusions and Telepathy: the level that a roll must reach, and breaking out."""

from bisect import bisect_right
from collections.abc import Sequence

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import MindHold
from onmark.hero.model.powers import DAY, TURN
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.weapon import Does
from onmark.hero.rules import scores
from onmark.hero.rules.health import Wound

LEVELS = (0, 10, 20, 30)
CONDITIONS: dict[Does, str] = {"mind_control": "controlled", "illusion": "deluded", "telepathy": "probed"}
TITLES: dict[Does, str] = {"mind_control": "Mind Control", "illusion": "illusion", "telepathy": "Telepathy"}
_REACHES: dict[Does, tuple[str, ...]] = {
    "mind_control": ("if willing", "if indifferent", "though unwilling", "though it is abhorrent"),
    "illusion": ("in details", "in big ways", "in the whole scene", "and cut off from reality"),
    "telepathy": ("surface thoughts", "hidden thoughts", "memory", "subconscious"),
}
_TOLD: dict[Does, str] = {
    "mind_control": "{target} must obey {who}, {reach}.",
    "illusion": "{target} is deluded by {who} {reach}.",
    "telepathy": "{who} reads {target}'s {reach}.",
}
_DAYS = (DAY, 7 * DAY, 30 * DAY, 90 * DAY, 365 * DAY)
_CHART_IN_4TH, _LATER_CHART = (TURN, 60, 300, 3600, 5 * 3600, *_DAYS), (TURN, 60, 300, 1200, 3600, 6 * 3600, *_DAYS)
_DOES_STUN, _DOES_BODY = 10, 20  # the levels from which an illusion can


def take_hold(table: Table, attacker: Fighter, target: Fighter, hold: MindHold, points: int) -> bool:
    """`points` are those past Mental Defense. Short of the level named, nothing happens."""
    ego = scores.explained(table, target, "ego")
    hold.over = points - ego - hold.level
    wording = "{points} against {who}'s EGO {ego} and the level of {level}: {over:+}."
    table.explain(TITLES[hold.does], wording, who=target, points=points, ego=ego, level=hold.level, over=hold.over)
    if hold.over < 0:
        table.tell("{target}'s mind resists {who}.", who=attacker, target=target)
        return False
    target.minds = [*(one for one in target.minds if (one.does, one.by) != (hold.does, hold.by)), hold]
    table.tell(_TOLD[hold.does], who=attacker, target=target, reach=_REACHES[hold.does][LEVELS.index(hold.level)])
    return True


def _time_chart(fighter: Fighter) -> Sequence[int]:
    return _CHART_IN_4TH if fighter.edition == 4 else _LATER_CHART


def steps(fighter: Fighter, hold: MindHold) -> int:
    """Of the time chart since it took hold, from one turn."""
    return bisect_right(_time_chart(fighter), hold.seconds)


def break_out(table: Table, fighter: Fighter, hold: MindHold, modifier: int = 0) -> bool:
    """An EGO roll, which takes no time."""
    hold.tried = steps(fighter, hold)
    strength, time = Modifier("each 5 over the need", -(hold.over // 5)), Modifier("time", hold.tried)
    needed = scores.for_roll(table, fighter, "ego", strength, time, Modifier("modifier", modifier))
    free = table.check(fighter, "breakout", needed, succeeds)
    if free:
        fighter.minds = [one for one in fighter.minds if one is not hold]
    wording = "{who} breaks out of the {power}." if free else "{who} does not break out of the {power}."
    table.tell(wording, who=fighter, power=TITLES[hold.does])
    return free


def roll_those_due(table: Table, fighter: Fighter) -> None:
    """He is about to act. The first roll comes now, and then one for each step of the time chart."""
    for hold in fighter.minds:
        if hold.tried < steps(fighter, hold):
            break_out(table, fighter, hold)


def wait_out(table: Table, fighter: Fighter, seconds: int) -> None:
    """A long time passes, with each roll as it falls due."""
    for hold in fighter.minds:
        start, end = hold.seconds, hold.seconds + seconds
        for moment in (start, *(one for one in _time_chart(fighter) if start < one <= end)):
            hold.seconds = moment
            if hold.tried < steps(fighter, hold) and not fighter.out and break_out(table, fighter, hold):
                break
        hold.seconds = end


def strongest_illusion(fighter: Fighter) -> MindHold | None:
    harmful = [hold for hold in fighter.minds if hold.does == "illusion" and hold.level >= _DOES_STUN]
    return max(harmful, key=lambda hold: (hold.level, hold.over), default=None)


def imagined(table: Table, illusion: MindHold, wound: Wound) -> Wound:
    """What he takes of an attack that is not there."""
    table.ruling("Illusory damage is at most the points over the need, {over}, in STUN.", over=illusion.over)
    stun = min(wound.stun, illusion.over)
    return Wound(stun, min(wound.body, stun) if illusion.level >= _DOES_BODY else 0)
