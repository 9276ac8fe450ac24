"""The keys in each verb's result, which programs rely on. Each is pinned by a short script that gives it."""

import json
from contextlib import closing, suppress

from onmark import Refused
from onmark.fight.engine import Engine
from onmark.language.tokens import split

from helpers.random_play import NO_FILES, evening
from helpers.scripted import steps, worked_cases
from helpers.support import ROOT

GAMES = ("gurps", "hero", "palladium")
_LOOKS = ["sim 2 rounds=2", "roster list", "recap", "log", "why", "show"]


def pins_file(game):
    return ROOT / "tests" / "fixtures" / "results" / f"{game}.json"


def pins(game):
    return json.loads(pins_file(game).read_text("utf-8")) if pins_file(game).exists() else []


def scripts(game, evenings):
    """The game's worked cases, and so many random evenings."""
    for case in worked_cases():
        lines = [line for line, _ in steps("\n".join(case.values))]
        if lines[0].startswith(f"system {game}"):
            yield lines
    for seed in range(evenings):
        yield evening(game, seed, 60) + _LOOKS


def results(script):
    """For each line, its verb and the JSON type of each key of its result. A refused line has none."""
    with closing(Engine(seed=1)) as engine:
        for line in script:
            verb, found = "", {}
            with suppress(Refused):
                language, waiting = engine.context().language, engine.now().head.pending
                result = engine.do(line, NO_FILES).result
                if not waiting and (verb := _verb(language, split(line).tokens)):
                    found = {key: _json_type(value) for key, value in result.items() if value is not None}
            if verb in ("redo", "amend"):  # these also repeat the result of the line that they work on
                found = {key: kind for key, kind in found.items() if key in ("applied", "differences")}
            yield verb, found


def _verb(language, tokens):
    command, rest = language.find(tokens) or (None, [])
    if command and command.verb == "odds":
        return f"odds {_verb(language, rest)}"
    return command.verb if command else ""


def _json_type(value):
    kinds = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}
    return kinds[type(json.loads(json.dumps(value)))]
