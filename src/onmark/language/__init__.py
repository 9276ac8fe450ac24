"""The table language: how commands are declared, parsed, explained and completed."""
