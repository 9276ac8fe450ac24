"""What a form would come to, before any die is touched."""

from dataclasses import dataclass, field

from onmark.core.errors import Refused
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.game.odds import Odds
from onmark.game.odds_text import bands
from onmark.language.command import Command
from onmark.language.tokens import split
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.composer import title
from onmark.web.forms.dry_run import lines_for, objection
from onmark.web.forms.lines import Form, actors, command_of, line_of, missing


@dataclass
class Way:
    """One way of making the attack."""

    label: str
    line: str
    mode: str = ""
    chosen: bool = False
    odds: Odds | None = None
    problem: str = ""
    bars: list[tuple[str, float]] = field(default_factory=list)

    @property
    def harm(self) -> str:
        return next(iter(self.odds.distributions), "") if self.odds else ""

    @property
    def mean(self) -> float:
        return self.odds.all_means().get(self.harm, 0) if self.odds else 0


@dataclass
class Preview:
    ways: list[Way] = field(default_factory=list)
    objection: str = ""  # the rule that the line would break
    reply: Reply | None = None  # of a line that only looks


def preview(fight: OpenFight, context: Context, form: Form) -> Preview:
    command = command_of(context, form)
    if missing(command, form):
        return Preview()
    try:
        if command.role == "look" or command.verb == "plans":
            return Preview(reply=fight.do(line_of(context, form)))
        if command.role != "action":
            return Preview()
        found = Preview(objection=objection(context, lines_for(context, form)))
    except Refused as error:
        return Preview(objection=str(error))
    found.ways = [_weighed(context, way) for way in _ways(context, command, form)]
    _draw(found.ways)
    return found


def _ways(context: Context, command: Command, form: Form) -> list[Way]:
    """A coordinated attack is set beside its other modes, and beside attacking separately."""
    state = context.now.moment.state
    attackers, targets = actors(command, form, state), actors(command, form, state, "vs")
    if command.verb != "coord":
        return [Way(title(command.verb), line_of(context, form), chosen=True)]
    ways = [Way("Together", line_of(context, form), chosen=True)]
    if word := next((word for word in command.words if word.kind.choices), None):
        name = f"w.{word.name}"
        friendly = {one.side for one in state.named(targets)} <= {one.side for one in state.named(attackers)}
        ways = [
            Way(title(mode), line_of(context, {**form, name: [mode]}), mode, [mode] == form[name])
            for mode in word.kind.choices
            if [mode] == form[name] or (mode == "launch") == friendly
        ]
        if form[name] == ["launch"] or friendly:
            return ways
    attack = context.language.commands["attack"]
    named = {f"w.{word.name}": targets if word.after else attackers for word in attack.words}
    return [*ways, Way("Separately", line_of(context, {**form, **named, "verb": ["attack"]}))]


def _weighed(context: Context, way: Way) -> Way:
    moment = context.now.moment
    try:
        line = context.language.parse(split(way.line), moment.state)
        line.forced = True  # whose turn it is has no bearing on the odds, and `objection` speaks of that
        way.odds = moment.game.odds(moment.copy(), line)
    except Refused as error:
        way.problem = str(error)
    return way


def _draw(ways: list[Way]) -> None:
    """Give the ways the same bands, so that their charts can be read side by side."""
    spreads = [(way, way.odds.distributions[way.harm]) for way in ways if way.odds and way.harm]
    whole = all(isinstance(value, int) and value >= 0 for _, spread in spreads for value in spread)
    if len(spreads) < 2 or not whole:
        for way, spread in spreads:
            way.bars = bands(spread)
        return
    mixed: dict[int, float] = {}
    for _, spread in spreads:
        for value, chance in spread.items():
            mixed[value] = mixed.get(value, 0.0) + chance / len(spreads)
    labels = [label for label, _ in bands(mixed, 10)]
    starts = [int(label.rstrip("+").partition("-")[0]) for label in labels]
    for way, spread in spreads:
        edges = zip(labels, starts, [*starts[1:], float("inf")], strict=True)
        way.bars = [(label, sum(p for value, p in spread.items() if low <= value < high)) for label, low, high in edges]
