"""Stat blocks, as monsters and NPCs are printed."""
