"""Telling a demo's story at the terminal table."""

from itertools import groupby
from pathlib import Path

from onmark.cli.script import Script, is_command, play_through
from onmark.cli.table import TerminalTable, prompt_for
from onmark.core.errors import Refused
from onmark.core.text import fold
from onmark.fight.demos import Demo


def tell(demo: Demo, table: TerminalTable, pausing: bool) -> bool:
    """False if whoever was watching has left."""
    screen = table.screen
    play_through(table.desk, Script(demo.title, Path(), demo.setup))
    table.seen = table.desk.now()
    screen.say(demo.title, "bold underline")
    screen.table(table.seen.moment)
    scenes = [list(lines) for filled, lines in groupby(map(str.strip, demo.story), bool) if filled]
    for scene in scenes:
        if pausing and any(map(is_command, scene)):
            answer = _pause(table)
            if answer in ("quit", "exit"):
                return False
            pausing = not answer
        _play(scene, table)
    if scenes and "show" not in scenes[-1][-2:]:
        screen.table(table.seen.moment)
    return True


def _play(scene: list[str], table: TerminalTable) -> None:
    for narrated, lines in groupby(scene, lambda line: line.startswith("##")):
        if narrated:
            table.screen.say(" ".join(line.lstrip("# ") for line in lines), "italic")
            continue
        for line in filter(is_command, lines):
            table.screen.typed(prompt_for(table.seen), line)
            if not table.obey(line):
                raise Refused(f"the demo cannot go on past: {line}")
    table.screen.gap()


def _pause(table: TerminalTable) -> str:
    try:
        return fold(table.source.text("Enter goes on, and skip runs to the end: ", fleeting=True).strip())
    except (EOFError, KeyboardInterrupt):
        return "quit"
