"""Palladium combat: mechanics only."""
