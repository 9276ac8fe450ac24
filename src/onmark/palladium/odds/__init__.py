"""The odds of an attack, worked out by running the rules of play."""
