"""What a fighter should do: plans for the referee, and the simulated players."""
