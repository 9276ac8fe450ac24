"""Forms that are made from the commands' declarations, and the lines that they stand for."""
