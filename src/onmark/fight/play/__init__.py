"""Carrying out one line, and what comes of it."""
