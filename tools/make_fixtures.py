"""Make a fight and a roster of each game in the present stored format, with what they must always open as.

They go in tests/fixtures/format-N. Once a format is released its fixtures are never made again, since they stand for
the files that people have. Until then, --replace makes them afresh.
"""

import argparse
import json
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from onmark.fight.demos import DEMOS, demo
from onmark.fight.engine import Engine
from onmark.fight.play.context import Permissions
from onmark.fight.store.file import FORMAT
from onmark.game.sheet import Sheet
from onmark.language.tokens import quote

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
GUEST = {
    "gurps": ["add Guest st=14 dx=13 dr=2", 'weapon Guest staff skill=16 damage="2d cr" parry=12'],
    "hero": ["add Guest dex=18 spd=4 ocv=12 pd=9", "weapon Guest staff damage=6d6"],
    "palladium": ["add Guest hp=24 sdc=30 strike=3", "weapon Guest staff damage=2D6"],
}


def sheet_of_guest(game: str, system: str) -> Sheet:
    with closing(Engine(seed=1)) as engine:
        for line in [f"system {system}", *GUEST[game]]:
            engine.do(line)
        return Sheet.of(system, engine.now().moment.state.fighters["Guest"], ["Juggling was not understood."], "text")


def make_fight(game: str, path: Path) -> None:
    """The game's demo; then a loaded sheet, a ruling, a correction, an undone line and a question that waits."""
    with closing(Engine(path, seed=1)) as engine:
        for line in [*demo(game).setup, *demo(game).story]:
            engine.do(line)
        engine.load([sheet_of_guest(game, engine.now().moment.system)], "guest.txt", "side=guests")
        attack = "attack Guest vs Dummy" + " defend=none" * (game != "hero")
        for line in [
            "add Dummy side=guests",
            f'{attack} Guest.hit=9 Guest.damage={"18/6" if game == "hero" else 4} ! "out of turn"',
            f"amend Guest.damage={'21/6' if game == 'hero' else 3}",
            f"set Guest {next(iter(engine.now().moment.game.pools))}=5 real_dice",
            f"roster save {quote(engine.now().moment.state.options.players)} guests as {game}.roster !",
            'note "This line is undone."',
            "undo",
            f"{attack} Guest.hit=9 !",
        ]:
            engine.do(line, Permissions(path.parent))
        assert engine.now().head.pending and engine.now().head.redo


def spelled_out(value: Any) -> Any:
    """As it is stored, but with the defaults written in, so that a changed default shows."""
    if isinstance(value, msgspec.Struct):
        return {field.encode_name: spelled_out(getattr(value, field.name)) for field in msgspec.structs.fields(value)}
    if isinstance(value, dict):
        return {str(key): spelled_out(one) for key, one in value.items()}
    return [spelled_out(one) for one in value] if isinstance(value, list | tuple) else msgspec.to_builtins(value)


def found_in(folder: Path, game: str) -> dict[str, Any]:
    """All that a fixture holds, read from a copy, which is undone to the start on the way."""
    with tempfile.TemporaryDirectory() as scratch, closing(Engine(seed=1)) as empty:
        with closing(Engine(Path(shutil.copy(folder / f"{game}.onmark", scratch)))) as engine:
            now = engine.now()
            log = [[entry.invocation.line, entry.text] for entry in engine.history.entries(now.head.id)]
            found = {"state": spelled_out(now.moment.state), "pending": engine.do("show").pending, "log": log}
            undone = []
            while engine.now().head.id:
                undone.append(engine.do("undo").state)
        for line in (f"system {now.moment.system}", f"roster load {game}.roster"):
            empty.do(line, Permissions(folder))
        return {**found, "undone": undone, "roster": spelled_out(empty.now().moment.state.fighters)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only for a format that has not been released")
    folder = FIXTURES / f"format-{FORMAT}"
    if folder.exists() and not parser.parse_args().replace:
        parser.error(f"{folder} exists")
    with tempfile.TemporaryDirectory() as scratch:
        for game in DEMOS:
            make_fight(game, Path(scratch, f"{game}.onmark"))
            parts = [f"{json.dumps(key)}: {json.dumps(part)}" for key, part in found_in(Path(scratch), game).items()]
            Path(scratch, f"{game}.json").write_text("{" + ",\n".join(parts) + "}\n", "utf-8")
        folder.mkdir(parents=True, exist_ok=True)
        for file in Path(scratch).iterdir():
            shutil.copy(file, folder)
    print(f"Made {folder}")


if __name__ == "__main__":
    main()
