"""`onmark run`: a script, with an answer for each command."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from onmark.cli.script import Script, answers, open_script
from onmark.cli.streams import complain, say, say_json
from onmark.core.errors import AgainstRules, Refused
from onmark.fight.engine import Engine
from onmark.fight.play.outcome import Reply, refusal_json


class Run(NamedTuple):
    script: str
    fight: Path | None = None
    seed: int | None = None
    as_json: bool = False
    keep_going: bool = False

    def carry_out(self) -> int:
        """The exit status."""
        source, status, number = open_script(self.script), 0, 0
        with closing(open_engine(self.fight, self.seed)) as engine:
            for number, answer in answers(engine, source):
                if self.as_json:
                    now = engine.history.last_seen
                    found = refusal_json(answer, now) if isinstance(answer, Refused) else answer.json()
                    say_json({"line": number, **found})
                else:
                    _in_words(source, number, answer)
                if isinstance(answer, Refused):
                    status = 1
                    if not self.keep_going:
                        return status
            if not number:
                complain(f"{source.name} holds no commands.")
            if pending := engine.history.last_seen.head.pending:
                kept = f"It is kept in {self.fight}." if self.fight else "That line was not carried out."
                complain(f"{source.name} ends while a line is waiting. {pending.question.text()} {kept}")
        return status


def plain_run(words: list[str]) -> Run | None:
    """`run` as it is usually written. Anything else, such as a mistake or --help, is left to the full parser."""
    if words[:1] != ["run"]:
        return None
    run, rest = Run(""), iter(words[1:])
    for word in rest:
        value = next(rest, "") if word in ("--fight", "--seed") else ""
        if word == "--json":
            run = run._replace(as_json=True)
        elif word == "--keep-going":
            run = run._replace(keep_going=True)
        elif word == "--fight" and value:
            run = run._replace(fight=Path(value))
        elif word == "--seed" and value.isdecimal() and len(value) < 100:
            run = run._replace(seed=int(value))
        elif word and not run.script and (word == "-" or not word.startswith("-")):
            run = run._replace(script=word)
        else:
            return None
    return run if run.script else None


def open_engine(path: Path | None, seed: int | None) -> Engine:
    engine = Engine(path, seed)
    if seed is not None and engine.history.file.seed != str(seed):
        complain(f"{path} keeps the dice that it began with, so --seed does nothing.")
    return engine


def _in_words(script: Script, number: int, answer: Reply | Refused) -> None:
    if isinstance(answer, Refused):
        hint = " (end the line with ! to do it anyway)" if isinstance(answer, AgainstRules) else ""
        complain(f"{script.at(number)}: {answer}{hint}")
        return
    say(answer.text)
    for warning in answer.warnings:
        complain(f"{script.at(number)}: warning: {warning}")
