"""How simulation scales: two workers beside one, and peak memory at ten times the fights.

Run it on a quiet machine with two cores or more: python bench/sim_scale.py [FIGHTS]
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

SKIRMISH = Path(__file__).with_name("skirmish.fight").read_text(encoding="utf-8")
FIGHTS, SAMPLES = 20_000, 3
LEAST_SPEEDUP, MOST_MEGABYTES = 1.7, 150
MOST_GROWTH = 1.05  # the allocator's own noise


class Run(NamedTuple):
    seconds: float  # of the whole command, start-up included
    megabytes: float  # the peak of its largest process
    result: object


def run(fights: int, jobs: int) -> Run:
    command = [sys.executable, "-m", "onmark", "sim", "-", f"-n{fights}", f"--jobs={jobs}", "--seed=1", "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdin and child.stdout
        child.stdin.write(SKIRMISH)
        child.stdin.close()
        result = json.loads(child.stdout.read())
        _, _, usage = os.wait4(child.pid, 0)  # this covers the workers that it has waited for
    return Run(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), result)


def main() -> int:
    fights = int(sys.argv[1]) if sys.argv[1:] else FIGHTS
    pairs = [(run(fights, 1), run(fights, 2)) for _ in range(SAMPLES)]
    speedup = statistics.median(one.seconds / two.seconds for one, two in pairs)
    seconds = [statistics.median(one.seconds for one in column) for column in zip(*pairs, strict=True)]
    same = all(one.result == two.result for one, two in pairs)
    print(f"{fights:,} fights: {seconds[0]:.1f} s with one worker, {seconds[1]:.1f} s with two: {speedup:.2f}x")
    print("The results are the same." if same else "The results DIFFER.")
    good = same and speedup >= LEAST_SPEEDUP
    for jobs in (1, 2):
        few, many = run(fights // 10, jobs).megabytes, max(pair[jobs - 1].megabytes for pair in pairs)
        print(f"Peak of a process, jobs={jobs}: {few:.1f} MB for {fights // 10:,} fights, {many:.1f} MB for {fights:,}")
        good = good and many < MOST_MEGABYTES and many <= few * MOST_GROWTH
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
