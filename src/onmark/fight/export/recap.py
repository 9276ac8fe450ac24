"""Where the fight stands, for a referee who last saw it a week ago."""

from itertools import islice

from onmark.core.recorder import Question
from onmark.core.text import excerpt, listed
from onmark.fight.play.context import Context
from onmark.fight.store.entry import Entry
from onmark.game.status import Place, board, remarks_on
from onmark.game.views import dollars
from onmark.language.tokens import Token

_SEARCHED = 500  # a ruling further back than this many entries is no news


def recap(context: Context) -> list[str]:
    moment, head = context.now.moment, context.now.head
    if not moment.system:
        return ["Nothing has happened yet."]
    status = board(moment.game, moment.state)
    standing = sorted((place for place in status.places if not place.out), key=lambda place: not place.up)
    lines = [f"{moment.game.title}. {status.heading}."]
    lines += [f"{place.label}: {news}." for place in standing if (news := _news(place))]
    if fresh := [place.label for place in standing if not _news(place)]:
        lines.append(f"{'The rest are unhurt' if len(fresh) < len(standing) else 'Unhurt'}: {listed(fresh)}.")
    if out := [f"{place.label} ({_fate(place)})" for place in status.places if place.out]:
        lines.append(f"Out of the fight: {listed(out)}.")
    if status.scene:
        lines.append(f"Scene: {listed(status.scene)}.")
    if status.bill:
        lines.append(f"Bill: {dollars(status.bill)}.")
    recent = islice(context.history.backwards(head.id), _SEARCHED)
    ruling = next((entry for entry in recent if _is_ruling(context, entry)), None)
    if ruling is not None:
        lines.append(f"Last ruling (entry {ruling.place}): {excerpt(ruling.text, 400)}")
    if ruling is None or ruling.id != head.id:
        lines.append(f"Last line (entry {head.place}): {excerpt(context.history.entry(head.id).text, 400)}")
    if head.pending:
        lines.append(f"Waiting for {awaited(head.pending.question)}: {excerpt(head.pending.order.line, 200)}")
    return lines


def awaited(question: Question) -> str:
    """The roll or choice by its name: Dart.hit."""
    return f"{question.who}.{question.what}" if question.who else question.what


def _news(place: Place) -> str:
    pools = [f"{meter.label} {meter.now} of {meter.most}" for meter in place.row.meters if meter.now != meter.most]
    return "; ".join(filter(None, [", ".join(pools), *remarks_on(place)]))


def _fate(place: Place) -> str:
    return ", ".join(place.row.conditions) or place.row.health


def _is_ruling(context: Context, entry: Entry) -> bool:
    """A forced line, a correction, a note, or an override once the fight was under way."""
    if entry.order.forced or entry.undo_to is not None:
        return True
    found = context.language.find([Token(word) for word in entry.order.line.split(None, 1)[:1]])
    return found is not None and (found[0].verb == "note" or (found[0].verb == "set" and bool(entry.up)))
