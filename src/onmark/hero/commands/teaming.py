"""The commands of the teamwork roll."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.keys import TOGETHER
from onmark.hero.model.fighter import Edge, Fighter, State
from onmark.hero.model.rolls import Outcome
from onmark.hero.rules import teamwork
from onmark.hero.rules.turn import phases
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

COMMANDS = Commands("Teamwork")

_ONE = Word("who", kinds.FIGHTER)
_MOD = Key("mod", kinds.WHOLE, "for difficulty, on the teamwork rolls")
_FIELDS = (flag("physical", "combat or other physical work"), flag("cerebral", "investigation or research"))


def _activity(line: Line, default: str) -> str:
    said = [key.name for key in _FIELDS if line.get(key.name)]
    if len(said) > 1:
        raise Refused("the work is physical or cerebral, not both")
    return said[0] if said else default


def _pair(state: State, line: Line, other: str) -> tuple[Fighter, Fighter]:
    if line["who"] == line[other]:
        raise Refused(f"this takes two, and {line['who']} is named twice")
    return state.fighters[line["who"]], state.fighters[line[other]]


def _report(table: Table, outcome: Outcome, success: str, failure: str, /, **facts: Fighter) -> None:
    table.result.update(outcome._asdict())
    table.tell(success if outcome.success else failure, by=abs(outcome.margin), half=outcome.half, **facts)


@COMMANDS.add("teamwork", "A plain teamwork roll, physical unless said.", _ONE, *_FIELDS, _MOD)
def teamwork_(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    outcome = teamwork.roll_teamwork(state, table, fighter, _activity(line, "physical"), line.get("mod", 0))
    made = "{who} makes the teamwork roll[ by {by}, which is worth {half:+}]."
    _report(table, outcome, made, "{who} fails the teamwork roll[ by {by}].", who=fighter)


@COMMANDS.add("train", "Buy one level with the teamwork roll, for 1 point.", Word("who", kinds.GROUP), role="setup")
def train(state: State, table: Table, line: Line) -> None:
    for fighter in state.named(line["who"]):
        fighter.levels += 1
        teamwork.allow_levels(state, table, fighter)
        roll = teamwork.teamwork_of(fighter, state.options.teamwork_shift)
        wording = "{who} spends a point on a teamwork level[: the roll is {roll}-, for {spent:point} in all]."
        table.tell(wording, who=fighter, roll=roll, spent=fighter.levels)


@COMMANDS.add(
    "together",
    "Add time spent training or working with the team.",
    Word("who", kinds.GROUP),
    Word("time", kinds.TEXT, many=True),
    role="setup",
    example='together Ash "1 week"',
)
def together(state: State, table: Table, line: Line) -> None:
    try:
        seconds = TOGETHER.read(" ".join(line["time"]), state)
    except ValueError as error:
        raise Refused(str(error)) from None
    for fighter in state.named(line["who"]):
        fighter.together += seconds
        roll, time = teamwork.teamwork_of(fighter, state.options.teamwork_shift), teamwork.time_words(fighter.together)
        table.tell(
            "{who} spends time with the team[: {time} in all, for a roll of {roll}-].",
            who=fighter,
            time=time,
            roll=roll,
        )


@COMMANDS.add(
    "grabby",
    "Snatch a friend away with Grab By. Both roll teamwork, and each applies half the success.",
    _ONE,
    Word("friend", kinds.FIGHTER, after="vs"),
    _MOD,
    example="grabby Ash vs Birch",
)
def grabby(state: State, table: Table, line: Line) -> None:
    fighter, friend = _pair(state, line, "friend")
    phases.begin(state, table, fighter)
    table.result.update(teamwork.grab_by(state, table, fighter, friend, line.get("mod", 0))._asdict())


@COMMANDS.add(
    "combine",
    "Any other combined maneuver. All roll teamwork. Half of each success goes to that fighter's next attack or block, "
    "or comes off their DCV when a partner aims the maneuver at them.",
    Word("team", kinds.GROUP, many=True),
    Word("what", kinds.TEXT, after="for"),
    *_FIELDS,
    _MOD,
    example='combine Ash Birch for "high and low"',
)
def combine(state: State, table: Table, line: Line) -> None:
    team, activity = state.named(line["team"]), _activity(line, "physical")
    if len(team) < 2:
        raise Refused("a combined maneuver takes at least two")
    outcomes = [teamwork.roll_teamwork(state, table, fighter, activity, line.get("mod", 0)) for fighter in team]
    table.tell("{who} combine for {what}.", who=team, what=line["what"])
    for fighter, outcome in zip(team, outcomes, strict=True):
        partners = [other.name for other in team if other is not fighter]
        fighter.edge = Edge(outcome.half, line["what"], partners) if outcome.half and activity == "physical" else None
        wording = "{who} is in step[: {half:+}]." if outcome.success else "{who} is out of step."
        table.tell(wording, who=fighter, half=outcome.half)
    table.result.update(success=all(one.success for one in outcomes), margin=min(one.margin for one in outcomes))


@COMMANDS.add(
    "toss",
    "Toss something fragile or dangerous to a teammate. It is the thrower's attack for the phase.",
    _ONE,
    Word("catcher", kinds.FIGHTER, after="to"),
    _MOD,
    example="toss Ash to Birch",
)
def toss(state: State, table: Table, line: Line) -> None:
    fighter, catcher = _pair(state, line, "catcher")
    phases.begin(state, table, fighter)
    outcome = teamwork.toss(state, table, fighter, catcher, line.get("mod", 0))
    phases.spend(state, fighter)
    caught, dropped = "{catcher} catches {who}'s toss.", "{catcher} drops {who}'s toss."
    _report(table, outcome, caught, dropped, who=fighter, catcher=catcher)


@COMMANDS.add("guess", "Guess what an absent teammate would want.", _ONE, _MOD)
def guess(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    outcome = teamwork.roll_teamwork(state, table, fighter, "cerebral", line.get("mod", 0))
    known, unknown = "{who} knows what the teammate would want.", "{who} cannot tell what the teammate would want."
    _report(table, outcome, known, unknown, who=fighter)


@COMMANDS.add(
    "signal",
    "A subtle signal. The receiver rolls teamwork, or PER with the time chart's bonus.",
    _ONE,
    Word("receiver", kinds.FIGHTER, after="to"),
    flag("per", "roll PER"),
    *_FIELDS,
    _MOD,
    example="signal Ash to Birch per",
)
def signal(state: State, table: Table, line: Line) -> None:
    (fighter, receiver), mod = _pair(state, line, "receiver"), line.get("mod", 0)
    teamwork.check_awake(state, table, fighter)
    if line.get("per"):
        outcome = teamwork.notice_signal(state, table, receiver, mod)
    else:
        outcome = teamwork.roll_teamwork(state, table, receiver, _activity(line, ""), mod)
    caught, missed = "{receiver} catches {who}'s signal.", "{receiver} misses {who}'s signal."
    _report(table, outcome, caught, missed, who=fighter, receiver=receiver)


def wing_of(state: State, line: Line) -> tuple[list[Fighter], Fighter]:
    if line["foe"] in line["wing"]:
        raise Refused(f"{line['foe']} is on both sides")
    return state.named(line["wing"]), state.fighters[line["foe"]]


@COMMANDS.add(
    "dogfight",
    "All of the wing roll teamwork, and the pilot, named first, adds half the smallest success to Combat Piloting.",
    Word("wing", kinds.GROUP, many=True),
    Word("foe", kinds.FIGHTER, after="vs"),
    _MOD,
    Key("edge", kinds.WHOLE, "for speed and agility, on the pilot's roll"),
    example="dogfight Ash Birch vs Raider",
)
def dogfight(state: State, table: Table, line: Line) -> None:
    wing, foe = wing_of(state, line)
    bonus = teamwork.wing_bonus(state, table, wing, line.get("mod", 0))
    table.ruling("Half the smallest success goes to the pilot, and one failure makes it 0.")
    margin = teamwork.dogfight(table, wing[0], foe, bonus, line.get("edge", 0))
    table.result.update(success=margin > 0, margin=margin)
    if not margin:
        table.tell("Neither {who} nor {foe} gains the upper hand.", who=wing[0], foe=foe)
        return
    bands = sum(abs(margin) >= int(band) for band in state.options.dogfight_bands.split(",") if band != "none")
    gain = ("", ", and is placed to fire", ", and is on the other's tail")[bands]
    winner, loser = (wing[0], foe) if margin > 0 else (foe, wing[0])
    wording = "{who} has the upper hand over {foe}[, by {by}]{gain}."
    table.tell(wording, who=winner, foe=loser, by=abs(margin), gain=gain)
