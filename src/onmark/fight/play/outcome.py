"""What a line came to."""

from collections.abc import Mapping
from typing import Any

from onmark.core.errors import AgainstRules, Refused
from onmark.core.notes import Roll, Step, arithmetic
from onmark.core.recorder import Question
from onmark.fight.store.history import Now


class Outcome:
    """The answer to a line that was accepted."""

    text: str
    """The result, to be read aloud; or the question, if the line is waiting."""
    result: Mapping[str, Any]
    warnings: list[str]
    entry: int
    """The number of the latest entry in the log."""

    _steps: list[Step]
    _now: Now

    @property
    def rolls(self) -> list[dict[str, Any]]:
        return [_roll(step) for step in self._steps if isinstance(step, Roll)]

    @property
    def why(self) -> list[str]:
        """Every roll, sum and ruling behind the result."""
        return arithmetic(self._steps)

    @property
    def pending(self) -> dict[str, Any] | None:
        """The roll or choice that the fight is waiting for."""
        pending = self._now.head.pending
        return _question(pending.question) if pending else None

    @property
    def state(self) -> dict[str, Any]:
        return self._now.moment.summary()

    def __repr__(self) -> str:
        return f"<Outcome {self.text!r}>"


class Reply(Outcome):
    """An outcome, with what the terminal and the web table need to draw it."""

    def __init__(
        self,
        now: Now,
        text: str,
        result: Mapping[str, Any] | None = None,
        *,
        warnings: list[str] | None = None,
        steps: list[Step] | None = None,
        view: object = None,
    ) -> None:
        self.now = self._now = now
        self.steps = self._steps = steps or []
        self.text = text
        self.result = result or {}
        self.warnings = warnings or []
        self.entry = now.head.number
        self.view = view  # a Status, FullCard, Odds, Plans or the like, of which `text` is the plain form

    def json(self) -> dict[str, Any]:
        return {
            "ok": True,
            "entry": self.entry,
            "text": self.text,
            "warnings": self.warnings,
            "rolls": self.rolls,
            "result": self.result,
            "why": self.why,
            "pending": self.pending,
            "state": self.state,
        }


def refusal_json(error: Refused, now: Now) -> dict[str, Any]:
    forceable = isinstance(error, AgainstRules)
    return {"ok": False, "error": str(error), "forceable": forceable, "state": now.moment.summary()}


def _roll(roll: Roll) -> dict[str, Any]:
    return {"who": roll.who, "for": roll.what, "target": roll.target, "total": roll.total}


def _question(question: Question) -> dict[str, Any]:
    return {
        "who": question.who,
        "for": question.what,
        "dice": question.dice,
        "target": question.target,
        "choices": list(question.choices),
        "text": question.text(),
    }
