"""Whose turn it is, and what he may do with it."""
