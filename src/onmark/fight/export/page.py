"""The state of the fight on paper, with all that is needed to finish it there."""

from msgspec.structs import asdict

from onmark.fight.export.log import itemised
from onmark.fight.export.templates import render
from onmark.fight.play.context import Context
from onmark.game.cards import fighter_card
from onmark.game.fighter_commands import shown
from onmark.game.status import StatusLine, remarks_on, status_of


def as_html(context: Context) -> str:
    moment, pending = context.now.moment, context.now.head.pending
    game, state = moment.game, moment.state
    status = status_of(game, state)
    # On paper each member of a group needs a line of their own, to write on.
    lines = [StatusLine([one], line.row, line.up, line.out) for line in status.lines for one in line.fighters]
    order = {fighter.name: rank for rank, fighter in enumerate(game.order(state))}
    lines.sort(key=lambda line: order[line.label])
    cards: dict[str, tuple[list[str], dict[str, list[str]]]] = {}
    for line in lines:
        sections = fighter_card(game, moment.system, line.fighters[0]).card.sections
        cards.setdefault(repr(sections), ([], sections))[0].append(line.label)
    usual = asdict(game.new(moment.system).options)
    return render(
        "page.html",
        title=f"A fight in {game.title}",
        status=status,
        lines=[(line, remarks_on(line)) for line in lines],
        cards=cards.values(),
        bill=itemised(context),
        options=[f"{key}={shown(value)}" for key, value in asdict(state.options).items() if value != usual[key]],
        waiting=f"{pending.invocation.line} ({pending.question.text()})" if pending else "",
    )
