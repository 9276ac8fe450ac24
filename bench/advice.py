"""How long the referee waits for `odds` and `plans`, in each game.

Each is timed in a fight of its own, after one unmeasured question has paid for the imports. The peer is finding the
same answer by dice: playing the attack 1,000 times, which still leaves each chance up to 3% out.

`python bench/advice.py duels [N]` holds the best GURPS plan to a plain search over the keys, in generated duels.
"""

import statistics
import sys
import time
from pathlib import Path

import onmark

SAMPLES, PLAYS, CROWD_TURNS = 5, 1_000, 100
CLUBS = {"gurps": 'skill=12 damage="1d+1 cr"', "hero6": "damage=5d6", "palladium": "damage=1D6"}
LIMITS = {"odds": 0.100, "plans": 0.500, "auto": 0.100}
DAMAGE = ["4d cr", "10d cr", "6d cut", "8d cr", "5d imp", "9d burn", "7d cr", "4d+2 pi", "6dx2 cr", "6d cr"]


def gurps(size: int, parries: bool = False) -> list[str]:
    lines = ["system gurps", "scene breakables", "add Foe side=b st=30 hp=40 ht=12 dr=15 flexible dodge=11"]
    lines += ['weapon Foe sword skill=16 damage="3d cut" parry=13'] * parries
    for number, damage in enumerate(DAMAGE[:size]):
        skill = 11 + number % 5 + 3 * (size - 1)
        lines += [f"add A{number} side=a", f'weapon A{number} main skill={skill} damage="{damage}"']
    return lines


def hero(size: int, edition: int) -> list[str]:
    lines = [f"system hero{edition}", "add Foe side=b con=25 body=20 dcv=7 pd=25 ed=25 stun=120"]
    for number in range(size):
        lines += [f"add A{number} side=a ocv={6 + number % 4} end=60 teamwork_skill={11 + number % 3}"]
        lines += [f'weapon A{number} main damage="{8 + number % 5}d6"']
    return lines


def palladium(size: int) -> list[str]:
    lines = ["system palladium", "add Foe side=b hp=60 sdc=120 parry=5"]
    for number in range(size):
        lines += [f"add A{number} side=a strike={number % 5}", f"weapon A{number} main damage={2 + number % 3}D6"]
    return lines


def squad(size: int) -> list[str]:
    """Ordinary fighters, with ordinary dice."""
    lines = ["system gurps", "add Foe side=b st=18 hp=20 ht=12 dr=3 dodge=9"]
    for number in range(size):
        damage = ["2d cut", "1d+2 imp", "2d+1 cr"][number % 3]
        lines += [f"add A{number} side=a", f'weapon A{number} main skill={12 + number} damage="{damage}"']
    return lines


def on_a_map(size: int) -> list[str]:
    lines = [
        *squad(size),
        'weapon Foe club skill=14 damage="3d cr"',
        "map 60x40",
        "wall 20/2 20/30",
        "place Foe hex=AX10",
    ]
    return [*lines, *(f"place A{number} hex=C{3 + 2 * number}" for number in range(size)), "start"]


def surrounding(size: int) -> list[str]:
    """Knockback may take the foe out of reach of the next, so their attacks are sampled."""
    places = ["H7 facing=s", "H9 facing=n", "G8 facing=se", "I8 facing=sw", "G9 facing=ne", "I9 facing=nw"]
    lines = [*squad(size), "map 20x20", "place Foe hex=H8 facing=n"]
    return [*lines, *(f"place A{number} hex={place}" for number, place in enumerate(places[:size])), "start"]


def team(size: int) -> str:
    return " ".join(f"A{number}" for number in range(size)) + " vs Foe"


CASES = {
    "GURPS, 10 overwhelm, critical tables on": (gurps(10), f"odds coord overwhelm {team(10)}"),
    "GURPS, 10 wound, critical tables on": (gurps(10), f"odds coord wound {team(10)}"),
    "GURPS, 10 overwhelm one who parries": (gurps(10, parries=True), f"odds coord overwhelm {team(10)}"),
    "GURPS, 10 wound one who parries": (gurps(10, parries=True), f"odds coord wound {team(10)}"),
    "HERO 4th, 10 coordinate": (hero(10, 4), f"odds coord {team(10)}"),
    "HERO 6th, 10 roll Teamwork": (hero(10, 6), f"odds coord {team(10)}"),
    "Palladium, 10 attack": (palladium(10), f"odds attack {team(10)}"),
    "GURPS, plans for 6": (gurps(6), f"plans {team(6)}"),
    "GURPS, plans for 6 on one who parries": (gurps(6, parries=True), f"plans {team(6)}"),
    "GURPS, plans for 6 ordinary fighters": (squad(6), f"plans {team(6)}"),
    "GURPS, plans for 6 on a map": (surrounding(6), f"plans {team(6)}"),
    "GURPS, a turn of auto on a map": (on_a_map(6), "auto"),
    "HERO 6th, plans for 6": (hero(6, 6), f"plans {team(6)}"),
    "Palladium, plans for 6": (palladium(6), f"plans {team(6)}"),
}


def made(setup: list[str]) -> onmark.Fight:
    fight = onmark.Fight(seed=1)
    for line in setup:
        fight.do(line)
    return fight


def afresh(setup: list[str], row: int) -> list[str]:
    """A map gets a rough hex of its own, so that no way is remembered from another sample."""
    return [*setup, *[f"terrain rough hex=A{row}"] * any(line.startswith("map ") for line in setup)]


def seconds(fight: onmark.Fight, line: str) -> float:
    start = time.perf_counter()
    _ = fight.do(line).text
    return time.perf_counter() - start


def by_dice(setup: list[str], action: str) -> float:
    fight, taken = made(setup), []
    for _ in range(20):
        taken.append(seconds(fight, action))
        fight.do("undo")
    return statistics.median(taken) * PLAYS


def duels(count: int = 12) -> int:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from helpers.duels import ONE_BLOW, SEVERAL, duel, searched

    shares = []
    for seed in range(count):
        fight = made(duel(seed).splitlines())
        best = fight.do("plans Ash vs Bo").result["plans"][0]
        most, line = max(searched(fight, ONE_BLOW), searched(fight, SEVERAL, ["torso", "vitals", "skull"]))
        shares.append(best["mean"] / most)
        print(f"{shares[-1]:6.1%}  {best['command']}  against  {' '.join(line.split())}")
    print(f"the best plan gives at least {min(shares):.1%} of the plain search's best")
    return 0 if min(shares) >= 0.98 else 1


def slowest_auto(system: str) -> float:
    """Of the first turns in which two crowds close across a map, from either side of a wall."""
    lines = [f"system {system}", "add A x18 side=west", "add B x18 side=east"]
    lines += [f"weapon {side} club {CLUBS[system]}" for side in ("west", "east")]
    fight = made([*lines, "map 60x40", "wall 14/2 14/20", "place west hex=E8", "place east hex=T9", "start"])
    return max(seconds(fight, "auto") for _ in range(CROWD_TURNS))


def main() -> int:
    missed = 0
    for name, (setup, line) in CASES.items():
        verb, _, action = line.partition(" ")
        made(setup).do(line if verb == "auto" else "odds attack A0 vs Foe")
        taken = statistics.median(seconds(made(afresh(setup, row)), line) for row in range(1, SAMPLES + 1))
        peer = f"{by_dice(setup, action) / taken:5.0f}x as quick as by dice" if verb == "odds" else ""
        missed += taken >= LIMITS[verb]
        print(f"{name:42}{taken * 1e3:7.1f} ms {'MISSED' if taken >= LIMITS[verb] else 'ok':7}{peer}".rstrip())
    for system in CLUBS:
        taken = slowest_auto(system)
        missed += taken >= LIMITS["auto"]
        name = f"{system}, the slowest auto among 36"
        print(f"{name:42}{taken * 1e3:7.1f} ms {'MISSED' if taken >= LIMITS['auto'] else 'ok'}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(duels(*map(int, sys.argv[2:])) if sys.argv[1:2] == ["duels"] else main())
