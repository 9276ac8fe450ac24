"""An attack. `path` has its steps in the order of play, and `in_turn` and `coordinated` lead up to it."""
