"""Carrying out what the referee's page submits: some lines, or a form."""

from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct

from onmark.core.errors import AgainstRules, Refused
from onmark.fight.engine import guarded
from onmark.fight.play.outcome import Reply
from onmark.language.tokens import quote, split
from onmark.web.fights.open_fight import OpenFight
from onmark.web.forms.composer import without_stale_values
from onmark.web.forms.form import Form, actors, command_of, missing
from onmark.web.forms.harm import harm_lines
from onmark.web.forms.lines import lines_of, preparation_for, written_keys
from onmark.web.http.site import Site

_MOST_LINES = 1_000


class Submission(Struct, forbid_unknown_fields=True):
    seen: str  # the stamp of the fight on screen
    lines: list[str] = []
    form: Form = {}
    force: str | None = None  # the reason for doing the first line anyway
    by_turns: bool = False  # the lines after the first are for later turns
    plan: bool = False  # a line that the rules do not allow yet is kept for its turn


@dataclass
class Result:
    replies: list[Reply] = field(default_factory=list)
    refusal: Refused | None = None
    remaining: list[str] = field(default_factory=list)  # the lines that were not carried out
    by_turns: bool = False
    plan: bool = False
    changed: bool = False
    preparation: list[str] = field(default_factory=list)  # lines that go towards meeting the refusal

    @property
    def forceable(self) -> bool:
        return isinstance(self.refusal, AgainstRules)


def submit(site: Site, fight: OpenFight, submission: Submission) -> Result:
    """Lines are done in turn, until one is refused or has to wait for a roll."""
    try:
        seen = fight.version_in(submission.seen)
        result = Result(remaining=_lines(fight, submission), by_turns=submission.by_turns, plan=submission.plan)
    except Refused as error:
        return Result(refusal=error)
    with site.permissions() as permissions:
        while result.remaining:
            before = fight.now().version
            reply = guarded(partial(fight.do, result.remaining[0], seen, permissions))
            if isinstance(reply, AgainstRules) and submission.plan and result.changed:
                result.by_turns = True
                break
            if isinstance(reply, Refused):
                result.refusal = reply
                break
            result.replies.append(reply)
            del result.remaining[0]
            if reply.now.version != before:
                seen, result.changed = reply.now.version, True
                if reply.now.head.pending or (submission.by_turns and reply.now.moment.state.round):
                    break
    if result.forceable and submission.form:
        result.preparation = preparation_for(fight.context(), submission.form)
    return result


def _lines(fight: OpenFight, submission: Submission) -> list[str]:
    lines, form = list(submission.lines), submission.form
    if len(lines) > _MOST_LINES:
        raise Refused(f"at most {_MOST_LINES} lines can be sent at once")
    if "amount" in form:
        return harm_lines(fight.context(), form)
    if form:
        context = fight.context()
        command = command_of(context, form)
        if "late" in form:
            return [" ".join(written_keys(context, command, form))]
        if "had" in form and form["had"] != actors(command, form, context.state):  # sent before it was redrawn
            form = without_stale_values(context, command, form)
        if needed := missing(command, form):
            raise Refused(f"choose the {needed[0]} first")
        lines = lines_of(context, form)
    if lines and submission.force is not None:
        reason = quote(submission.force) if submission.force.strip() else ""
        lines[0] = f"{split(lines[0]).text} ! {reason}"
    return lines
