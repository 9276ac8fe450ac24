"""The commands that work on the fight as a whole, and not through a game's rules."""
