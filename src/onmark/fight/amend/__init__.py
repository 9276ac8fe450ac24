"""Correcting a past roll."""
