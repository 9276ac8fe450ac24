"""What a form would come to, before any die is touched."""

from collections import defaultdict
from dataclasses import dataclass, field

from onmark.core.errors import AgainstRules, Refused
from onmark.fight.play.context import Context
from onmark.fight.play.dry_run import objection
from onmark.fight.play.outcome import Reply
from onmark.game.odds import Distribution, Odds
from onmark.game.odds_text import Bar, bands
from onmark.language.command import Command
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.form import Form, actors, command_of, control_name, first, missing, mode_word, targets
from onmark.web.forms.labels import label
from onmark.web.forms.lines import line_of, lines_of, preparation_for

_BARS_SIDE_BY_SIDE = 10


@dataclass
class Alternative:
    """One way of making the attack."""

    label: str
    line: str
    mode: str = ""
    chosen: bool = False
    odds: Odds | None = None
    problem: str = ""
    bars: list[Bar] = field(default_factory=list)

    @property
    def harm(self) -> str:
        """The name of the main distribution, such as injury."""
        return next(iter(self.odds.distributions), "") if self.odds else ""

    @property
    def distribution(self) -> Distribution:
        return self.odds.distributions.get(self.harm, {}) if self.odds else {}

    @property
    def mean(self) -> float:
        return self.odds.all_means().get(self.harm, 0) if self.odds else 0


@dataclass
class Preview:
    alternatives: list[Alternative] = field(default_factory=list)
    objection: str = ""  # the rule that the line would break
    reply: Reply | None = None  # of a line that only looks
    preparation: list[str] = field(default_factory=list)  # lines that go towards meeting the objection


def preview(fight: OpenFight, context: Context, form: Form) -> Preview:
    command = command_of(context, form)
    if missing(command, form):
        return Preview()
    try:
        if command.role == "look" or command.verb == "plans":
            return Preview(reply=fight.do(line_of(context, form)))
        if command.role != "action":
            return Preview()
        broken_rule = objection(context, lines_of(context, form))
    except Refused as error:
        return Preview(objection=str(error))
    if command.verb == "coord":
        alternatives = _ways_to_coordinate(context, command, form)
    else:
        alternatives = [Alternative(label(command.verb), line_of(context, form), chosen=True)]
    for alternative in alternatives:
        _add_odds(context, alternative)
    if len(alternatives) > 1:
        _add_bars([one for one in alternatives if one.distribution])
    return Preview(alternatives, broken_rule, preparation=preparation_for(context, form) if broken_rule else [])


def _ways_to_coordinate(context: Context, command: Command, form: Form) -> list[Alternative]:
    """The chosen mode, beside the others that the game finds sensible, and beside attacking separately."""
    game, state = context.game, context.state
    attackers, its_targets = actors(command, form, state), targets(command, form, state)
    if word := mode_word(command):
        name = control_name(word)
        chosen = first(form, name)
        sensible = game.coordinated_modes(state.named(attackers), state.named(its_targets))
        alternatives = [
            Alternative(label(mode), line_of(context, {**form, name: [mode]}), mode=mode, chosen=mode == chosen)
            for mode in word.kind.choices
            if mode == chosen or mode in sensible
        ]
    else:
        alternatives = [Alternative("Together", line_of(context, form), chosen=True)]
    if all(game.is_attack(one.mode) for one in alternatives):
        attack = context.language.commands["attack"]
        fighters = {control_name(word): its_targets if word.after else attackers for word in attack.words}
        alternatives.append(Alternative("Separately", line_of(context, {**form, **fighters, "verb": ["attack"]})))
    return alternatives


def _add_odds(context: Context, alternative: Alternative) -> None:
    try:
        line = context.parse(alternative.line)
        try:
            alternative.odds = context.game.odds(context.now.moment.copy(), line)
        except AgainstRules:
            line.forced = True  # the objection names the rule, and these are the odds of doing it anyway
            alternative.odds = context.game.odds(context.now.moment.copy(), line)
    except Refused as error:
        alternative.problem = str(error)


def _add_bars(alternatives: list[Alternative]) -> None:
    """Where they can, the alternatives get the same bands, so that their charts can be read side by side."""
    counts = all(isinstance(value, int) and value >= 0 for one in alternatives for value in one.distribution)
    if len(alternatives) < 2 or not counts:
        for one in alternatives:
            one.bars = bands(one.distribution)
        return
    mixture: dict[int, float] = defaultdict(float)
    for one in alternatives:
        for value, chance in one.distribution.items():
            mixture[value] += chance / len(alternatives)
    shared = bands(mixture, _BARS_SIDE_BY_SIDE)
    for one in alternatives:
        one.bars = [bar.measuring(one.distribution) for bar in shared]
