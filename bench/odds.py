"""Onmark's exact odds beside a tuned icepool: the same answers, and the ratio of their times.

Needs onmark and icepool installed. Every sample runs in a fresh fork, so imports are paid for and caches are cold.
The icepool side is as fast as we could fairly make it: one scalar convolution per question.
Onmark's time is all that a referee waits for: parsing the line, the odds, and their wording.
"""

import itertools
import math
import multiprocessing
import statistics
import sys
import time

from icepool import Die, Reroll, d6

import onmark

ST, HP, DR = 30, 40, 20
DODGE = {"wound": 9, "overwhelm": 13}
SKILLS = [16, 15, 12, 10, 14, 11, 13, 16, 10, 12]  # after the penalty for the group's size
DAMAGE = {  # (dice, multiplier)
    "light": [(4, 1), (10, 1), (6, 1), (8, 1), (5, 1), (9, 1), (7, 1), (4, 1), (10, 1), (6, 1)],
    "heavy": [(6, 3), (20, 1), (9, 2), (18, 1), (5, 4), (19, 1), (10, 2), (6, 3), (20, 1), (18, 1)],
}
SAMPLES = 3
MEAN_RATIO, LEAST_RATIO = 10, 0.7


def critical_on(skill):
    return 6 if skill >= 16 else 5 if skill == 15 else 4


def total(dice):
    first, *rest = dice
    return sum(rest, first)


def icepool_wound(team):
    roll = 3 @ d6
    undodged = roll > DODGE["wound"]
    landed = [
        roll.map(lambda r: True if r <= critical_on(skill) else undodged if r <= skill else False)
        .simplify()
        .if_else((dice @ d6) * times, 0)
        for skill, (dice, times) in team
    ]
    fifths = total(die.map(lambda x: 5 * (x - DR) if x > DR else x) for die in landed)
    return {"injury": fifths // 5, "knockback": total(landed) // (ST - 2)}


def icepool_overwhelm(team):
    """Conditions on the final dodge score; an outcome is packed as injury * 16 + hits."""
    n, roll = len(team), 3 @ d6
    attackers = [
        (
            roll.map(lambda r: 2 if r <= critical_on(skill) else 1 if r <= skill else 0),
            ((dice @ d6) * times).map(lambda x: (x - DR if x > DR else x // 5) * 16 + 1),
        )
        for skill, (dice, times) in team
    ]

    def dodge_against(hits):
        return max(4, DODGE["overwhelm"] - 2 * max(0, hits - 1))

    def given(dodge):
        counts = [hits for hits in range(n + 1) if dodge_against(hits) == dodge]
        low, high = counts[0], counts[-1]
        dodged = (roll <= dodge).simplify()
        state = Die([0])
        for i, (attack, hit) in enumerate(attackers):

            def prune(x, need=low - (n - 1 - i)):
                hits = x % 16
                if not need <= hits <= high:
                    return Reroll
                return x - hits + min(hits, low) if high == n else x

            state = (state + attack.map({2: hit, 1: dodged.if_else(1, hit)}).simplify()).map(prune, star=False)
        return (state // 16).simplify()

    hits = total(attack.map(lambda outcome: min(outcome, 1)) for attack, _ in attackers)
    return {"injury": hits.map(dodge_against).map(given)}


def time_icepool(mode, team):
    start = time.perf_counter()
    dice = {"wound": icepool_wound, "overwhelm": icepool_overwhelm}[mode](team)
    seconds = time.perf_counter() - start
    return seconds, {name: {value: float(die.probability(value)) for value in die} for name, die in dice.items()}


def time_onmark(mode, team):
    fight = onmark.Fight(seed=1)
    fight.do("system gurps")
    fight.do("option critical_tables=off")
    fight.do(f"add Target side=b st={ST} hp={HP} dr={DR} flexible dodge={DODGE[mode]}")
    names = [f"Hero{letter}" for letter in "ABCDEFGHIJ"[: len(team)]]
    for name, (skill, (dice, times)) in zip(names, team, strict=False):
        damage = f"{dice}d" + (f"x{times}" if times > 1 else "")
        fight.do(f"add {name} side=a")
        fight.do(f'weapon {name} blast skill={skill + 3 * (len(team) - 1)} damage="{damage} cr" ranged')
    start = time.perf_counter()
    outcome = fight.do(f"odds coord {mode} {' '.join(names)} vs Target defend=dodge")
    result, _ = outcome.result, outcome.text
    seconds = time.perf_counter() - start
    return seconds, {name: {int(value): p for value, p in result[name].items()} for name in ("injury", "knockback")}


def cold(timer, mode, team):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(timer, (mode, team))


def main():
    for timer in (time_icepool, time_onmark):  # pay for lazy imports on a case that is not measured
        timer("wound", [(9, (1, 1)), (9, (2, 1))])
    ratios, worst = [], 0.0
    for mode, weight, n in itertools.product(DODGE, DAMAGE, (2, 4, 6, 10)):
        team = list(zip(SKILLS, DAMAGE[weight], strict=False))[:n]
        runs = [(cold(time_icepool, mode, team), cold(time_onmark, mode, team)) for _ in range(SAMPLES)]
        (_, wanted), (_, seen) = runs[0]
        for name, chances in wanted.items():
            worst = max(worst, *(abs(chances.get(v, 0) - seen[name].get(v, 0)) for v in {*chances, *seen[name]}))
        theirs, ours = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
        ratios.append(theirs / ours)
        times = f"icepool {theirs * 1e3:7.1f} ms  onmark {ours * 1e3:7.1f} ms"
        print(f"{mode:9} {weight:5} {n:2}  {times}  {ratios[-1]:6.1f}x")
    mean = math.exp(statistics.fmean(map(math.log, ratios)))
    print(f"{mean:.1f}x icepool (geometric mean), least {min(ratios):.1f}x, largest error {worst:.0e}")
    return 0 if worst < 1e-9 and mean >= MEAN_RATIO and min(ratios) >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
