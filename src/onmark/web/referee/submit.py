"""Carrying out what the referee's page asks for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from msgspec import Struct

from onmark.core.errors import AgainstRules, Refused
from onmark.fight.engine import guarded
from onmark.fight.play.context import Permissions
from onmark.fight.play.outcome import Reply
from onmark.language.tokens import quote, split
from onmark.web.fights.open_fight import NO_FILES, OpenFight
from onmark.web.forms.dry_run import lines_for
from onmark.web.forms.lines import Form, command_of, keys_of, missing
from onmark.web.http.site import Simulation, Site

_MOST_LINES = 1_000


class Submission(Struct, forbid_unknown_fields=True):
    seen: str
    lines: list[str] = []
    form: Form = {}
    force: str | None = None  # the reason for doing the first line anyway


@dataclass
class Done:
    replies: list[Reply] = field(default_factory=list)
    refusal: Refused | None = None
    left: list[str] = field(default_factory=list)  # the lines that were not carried out
    changed: bool = False

    @property
    def forceable(self) -> bool:
        return isinstance(self.refusal, AgainstRules)


@contextmanager
def watched(site: Site) -> Iterator[Permissions]:
    """A reach through which a simulation shows its progress on the referee's screen, and can be stopped there."""
    mine = Simulation()

    def progress(done: int, of: int) -> None:
        if mine.stopped or site.fights.closing:
            raise Refused("the simulation was stopped")
        mine.done, mine.of = done, of

    site.simulations.append(mine)
    try:
        yield replace(NO_FILES, progress=progress)
    finally:
        site.simulations.remove(mine)


def run(site: Site, fight: OpenFight, submission: Submission) -> Done:
    """Lines are done in turn, until one is refused or has to wait for a roll."""
    try:
        seen = fight.version_in(submission.seen)
        done = Done(left=_lines(fight, submission))
    except Refused as error:
        return Done(refusal=error)
    with watched(site) as permissions:
        while done.left:
            before = fight.now().version
            reply = guarded(lambda: fight.do(done.left[0], seen, permissions))  # noqa: B023 - it is called at once
            if isinstance(reply, Refused):
                done.refusal = reply
                break
            done.replies.append(reply)
            done.left.pop(0)
            if reply.now.version != before:
                seen, done.changed = reply.now.version, True
                if reply.now.head.pending:
                    break
    return done


def _lines(fight: OpenFight, submission: Submission) -> list[str]:
    lines, form = list(submission.lines), submission.form
    if len(lines) > _MOST_LINES:
        raise Refused(f"at most {_MOST_LINES} lines can be sent at once")
    if form:
        context = fight.context()
        command = command_of(context, form)
        if "late" in form:  # keys for the line that is waiting
            return [" ".join(keys_of(context, command, form))]
        if needed := missing(command, form):
            raise Refused(f"choose the {needed[0]} first")
        lines = lines_for(context, form)
    if lines and submission.force is not None:
        lines[0] = f"{split(lines[0]).text} ! {quote(submission.force) if submission.force.strip() else ''}"
    return lines
