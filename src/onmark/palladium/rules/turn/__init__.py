"""The melee round, and the attacks that are spent in it."""
