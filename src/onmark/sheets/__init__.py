"""Readers for character sheets and stat blocks."""
