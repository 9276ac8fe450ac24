"""How quick play is: one command, `onmark run`, and a very long fight. The status is 1 if a target is missed.

python bench/table.py [--system gurps|hero6|palladium] [--commands 10000] [--folder DIR]

Fights are saved in a scratch folder under DIR, so that the figures include a real write to that disk.
"""

import argparse
import compileall
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

import onmark
from onmark.fight.engine import Engine
from onmark.fight.export.recap import recap
from onmark.game.sheet import Sheet

# Tough enough that nobody falls, however long it lasts.
FIGHTERS = {
    "gurps": ("hp=900000 dr=2", 'skill=12 damage="2d cr"'),
    "hero6": ("stun=900000 body=900000 end=900000 con=100 spd=3", 'damage="3d6"'),
    "palladium": ("hp=20 sdc=900000", 'damage="2D6"'),
}
EFFECTS = {
    "gurps": ("st=+1", "dx=+1", "mod=+1", "defence=-1", "dr=+1"),
    "hero6": ("str=+1", "dex=+1", "ocv=+1", "dcv=-1", "pd=+1"),
    "palladium": ("strike=+1", "parry=+1", "dodge=+1", "ps=+1", "initiative=+1"),
}
SMALL, LARGE = 1, 40  # weapons on a sheet
TIMED = 300

missed: list[str] = []


def report(what: str, found: float, unit: str, limit: float | None = None, beside: str = "") -> None:
    verdict = "" if limit is None else f"{'ok' if found <= limit else 'MISSED'}, limit {limit:g}"
    print(f"{what:48} {found:8.2f} {unit:6} {verdict:18} {beside}".rstrip(), flush=True)
    if limit is not None and found > limit:
        missed.append(what)


def seconds(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


def crowd(path: Path, system: str, weapons: int) -> Engine:
    """A fight of 50, each loaded from a sheet."""
    stats, weapon = FIGHTERS[system]
    with closing(Engine(seed=1)) as draft:
        for line in (f"system {system}", f"add One {stats}", *(f"weapon One arm{n} {weapon}" for n in range(weapons))):
            draft.do(line)
        sheet = Sheet.of(system, draft.now().moment.state.fighters["One"], [])
    engine = Engine(path, seed=1)
    engine.do(f"system {system}")
    if system == "gurps":
        engine.do("option critical_tables=off")  # or weapons would be dropped, and turns passed
    engine.load([sheet], "sheet", "as Red x25 side=red")
    engine.load([sheet], "sheet", "as Blue x25 side=blue")
    engine.do("start")
    return engine


def turn(engine: Engine) -> float:
    """The time for whoever is up to attack, from the typed line to the saved answer with its state."""
    moment = engine.now().moment
    up = moment.game.up(moment.state)
    foe = up.name.replace("Red", "Blue") if up.side == "red" else up.name.replace("Blue", "Red")
    return seconds(lambda: engine.do(f"attack {up.name} vs {foe}").json())


def one_command(folder: Path, system: str) -> None:
    cases = ("small sheets", SMALL, ()), ("five effects", SMALL, EFFECTS[system]), ("large sheets", LARGE, ())
    for size, weapons, effects in cases:
        ours, bare = [], []
        with (
            closing(crowd(folder / f"{size}.onmark", system, weapons)) as engine,
            closing(sqlite3.connect(folder / f"{size}.db", isolation_level=None)) as peer,
        ):
            for number, change in enumerate(effects):
                engine.do(f"effect red Charm{number} {change} turns=900")
                engine.do(f"effect blue Charm{number} {change} turns=900")
            peer.execute("CREATE TABLE rows (body BLOB)")
            for _ in range(TIMED):
                ours.append(turn(engine) * 1000)
                bare.append(seconds(lambda: peer.execute("INSERT INTO rows VALUES (zeroblob(1000))")) * 1000)
        beside = f"{median(ours) / median(bare):.1f}x a bare SQLite commit ({median(bare):.2f} ms)"
        report(f"A command, 50 fighters, {size}: median", median(ours), "ms", 20, beside)
        report("  95th percentile", quantiles(ours, n=20)[-1], "ms")


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # at its peak


def process(*words: str) -> Usage:
    """A child inherits its parent's peak, so a small parent is put in between."""
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        " subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        " print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    took, peak = subprocess.check_output([sys.executable, "-c", measure, sys.executable, *words]).split()
    return Usage(float(took), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def short_script(folder: Path, system: str) -> None:
    stats, weapon = FIGHTERS[system]
    lines = [f"system {system}", f"add Red side=red {stats}", f"add Blue side=blue {stats}"]
    lines += [f"weapon Red arm {weapon}", f"weapon Blue arm {weapon}", "attack Red vs Blue", "attack Blue vs Red"]
    script = folder / "ten.fight"
    script.write_text("\n".join([*lines, "start", "next", "show"]))
    compileall.compile_dir(Path(onmark.__file__).parent, quiet=1)  # as installing does
    runs = [(*process("-m", "onmark", "run", str(script), "--seed", "1"), *process("-c", "pass")) for _ in range(9)]
    took, peak, bare_took, bare_peak = map(median, zip(*runs, strict=True))
    report("onmark run, ten lines", took, "s", 0.4, f"{took / bare_took:.1f}x bare Python ({bare_took:.3f} s)")
    report("  peak memory", peak, "MB", 80, f"{peak / bare_peak:.1f}x bare Python ({bare_peak:.0f} MB)")


def grown(path: Path, system: str, weapons: int, commands: int) -> float:
    """Play a fight at `path`, and give the bytes that each command added. Only its making is done in memory."""
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else path.parent) as quick:
        draft = Path(quick, path.name)
        with closing(crowd(draft, system, weapons)) as engine:
            before = draft.stat().st_size
            for _ in range(commands):
                turn(engine)
        shutil.copy(draft, path)
    return (path.stat().st_size - before) / commands


def long_fight(folder: Path, system: str, commands: int) -> None:
    path = folder / "long.onmark"
    grown(path, system, SMALL, commands)

    def reopen() -> None:
        with closing(Engine(path)) as engine:
            recap(engine.context())

    size = f"the file is {path.stat().st_size / 2**20:.1f} MB"
    report(f"Opening {commands:,} commands, with the recap", median(seconds(reopen) for _ in range(5)), "s", 1, size)
    script = folder / "recap.fight"
    script.write_text("recap")
    whole = median(process("-m", "onmark", "run", str(script), "--fight", str(path)).seconds for _ in range(5))
    report("  from a new process", whole, "s", 1)
    with closing(Engine(path)) as old, closing(crowd(folder / "new.onmark", system, SMALL)) as new:
        late, early = map(median, zip(*((turn(old), turn(new)) for _ in range(TIMED)), strict=True))
    report("A command in it, over one in a new fight", late / early, "x", 2, f"{late * 1000:.2f} ms")


def growth(folder: Path, system: str) -> None:
    small, large = (grown(folder / f"grown{weapons}.onmark", system, weapons, 500) for weapons in (SMALL, LARGE))
    report(f"Growth for each command: sheets of {SMALL} weapon", small, "bytes")
    report(f"  sheets of {LARGE} weapons", large, "bytes")
    report("  the one over the other", large / small, "x", 1.5)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--system", choices=FIGHTERS, default="gurps")
    parser.add_argument("--commands", type=int, default=10_000)
    parser.add_argument("--folder", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=given.folder) as scratch:
        one_command(Path(scratch), given.system)
        short_script(Path(scratch), given.system)
        long_fight(Path(scratch), given.system, given.commands)
        growth(Path(scratch), given.system)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
