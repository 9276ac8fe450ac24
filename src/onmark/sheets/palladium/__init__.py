"""Palladium stat blocks, pasted or in a text file. The reader goes by labels and clauses, not by layout."""

from onmark.sheets.palladium.read import likeness, read_blocks

__all__ = ["likeness", "read_blocks"]
