"""Playing a fight out many times."""
