"""Palladium's own commands."""
