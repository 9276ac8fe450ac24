"""Choosing what to do: plans for the referee, and tactics for simulated players."""
