"""Consequences as the bits of a number, with one more for a hit that has landed."""

from onmark.gurps.rules.injury import consequences
from onmark.gurps.rules.injury.consequences import Consequences

Toll = int
MAJOR = consequences.MAJOR_WOUND.value
SHAKEN = consequences.FAILED_ROLL.value
FALLS = consequences.FALLS.value
DROPS = consequences.DROPS_ALL.value
OUT = consequences.KNOCKED_OUT.value
EFFECTS = (consequences.KNOCKED_DOWN | consequences.COLLAPSES).value
LANDED = 1 << len(Consequences)
