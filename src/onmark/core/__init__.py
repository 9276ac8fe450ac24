"""What every game shares: fighters, the table port, notes, errors and limits."""
