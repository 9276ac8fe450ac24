"""Plans for the referee, and players for simulated fights."""
