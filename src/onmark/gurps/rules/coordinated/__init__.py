"""Coordinated Attacks (GURPS Powers p. 165)."""
