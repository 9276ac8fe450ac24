"""Sizes past which a simulation is refused before it starts."""

MOST_FIGHTS = 1_000_000  # of each variant
MOST_FIGHTERS = 500
MOST_VARIANTS = 20
MOST_JOBS = 256
USUAL_ROUNDS = 100
MOST_ROUNDS = 10_000
MOST_WORK = 2_000_000_000  # fights x fighters x rounds, over all variants, on one machine
