"""The state of the fight on paper, with all that is needed to finish it there."""

from msgspec.structs import asdict

from onmark.fight.export.log import itemised
from onmark.fight.export.templates import render
from onmark.fight.play.context import Context
from onmark.game.cards import fighter_card
from onmark.game.fighter_commands import shown
from onmark.game.status import Place, board, remarks_on


def as_html(context: Context) -> str:
    moment, pending = context.now.moment, context.now.head.pending
    game, state = moment.game, moment.state
    status = board(game, state)
    # On paper each member of a group needs a line of their own, to write on.
    places = [Place([one], place.row, place.up, place.out) for place in status.places for one in place.fighters]
    order = {fighter.name: rank for rank, fighter in enumerate(game.order(state))}
    places.sort(key=lambda place: order[place.label])
    cards: dict[str, tuple[list[str], dict[str, list[str]]]] = {}
    for place in places:
        sections = fighter_card(game, moment.system, place.fighters[0]).card.sections
        cards.setdefault(repr(sections), ([], sections))[0].append(place.label)
    usual = asdict(game.new(moment.system).options)
    return render(
        "page.html",
        title=f"A fight in {game.title}",
        status=status,
        places=[(place, remarks_on(place)) for place in places],
        cards=cards.values(),
        bill=itemised(context),
        options=[f"{key}={shown(value)}" for key, value in asdict(state.options).items() if value != usual[key]],
        waiting=f"{pending.order.line} ({pending.question.text()})" if pending else "",
    )
