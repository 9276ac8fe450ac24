"""Who acts in a line, and against whom, so far as the players may know."""

from contextlib import suppress

from onmark.core.errors import Refused
from onmark.core.notes import Note, Step
from onmark.fight.play.audience import Audience
from onmark.fight.play.context import Context
from onmark.fight.seats.rehearsal import ATTACK_ROLL
from onmark.fight.seats.speaker import actor_word
from onmark.fight.store.entry import Invocation
from onmark.language.writing import as_list


def is_a_secret_deed(context: Context, audience: Audience, invocation: Invocation, steps: list[Step]) -> bool:
    """Whether someone hidden does it. One who is only caught up in it changes nothing, or that would betray him."""
    notes = [step for step in steps if isinstance(step, Note) and step.kind == "told"]
    secret = {name for note in notes for name in note.about if name in audience.hidden or name in note.unseen}
    if not secret - {audience.seat} and not any(note.is_kept_from(audience.seat) for note in notes):
        return False
    try:
        line = context.parse(invocation.line)
    except Refused:  # it names someone who has gone
        return True
    actors = set(as_list(line.get(actor_word(line.command), []))) - {audience.seat}
    return not actors.isdisjoint(secret | audience.hidden)


def sole_target(context: Context, audience: Audience, invocation: Invocation, who: str, what: str) -> str:
    """For an attack roll, which does not itself say whom it is against."""
    if what == ATTACK_ROLL:
        with suppress(Refused):
            line = context.parse(invocation.line)
            words: list[list[str]] = [as_list(line.get(word.name, [])) for word in line.command.fighter_words]
            if len(words) == 2 and who in words[0] and len(words[1]) == 1 and words[1][0] not in audience.hidden:
                return words[1][0]
    return ""


def awaits_the_referee(context: Context, seat: str) -> bool:
    """Whether his own action is held up by a question. It is the same whoever that is about, or a gap would tell."""
    pending = context.now.head.pending
    if pending is None or pending.rewrites:
        return False
    with suppress(Refused):
        line = context.parse(pending.invocation.line)
        return seat in as_list(line.get(actor_word(line.command), []))
    return False
