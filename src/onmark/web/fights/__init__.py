"""The saved fights, and the one that is open."""
