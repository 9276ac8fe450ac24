"""The Fight: its history, its file, and the commands that work on them."""
