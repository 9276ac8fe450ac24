"""The odds of a line, found by running the rules."""
