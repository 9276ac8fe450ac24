"""Refereeing in the terminal: the prompt, and what is drawn under it."""
