"""Sizes past which input is refused. All are far above real use; docs/limits.md lists them."""

from onmark.dice.notation import MOST_DICE, MOST_SCORE

__all__ = ["MOST_DICE", "MOST_SCORE"]

MOST_COPIES = 1_000
MOST_FIGHTERS = 2_500
LONGEST_LINE = 100_000
LONGEST_NAME = 100
LARGEST_FILE = 16 * 2**20
LARGEST_LOAD = 4 * 2**20  # the fighters of one `load` as the fight keeps them, every copy counted
DEEPEST_NESTING = 100
MOST_ROLLS = 20_000  # in one line
