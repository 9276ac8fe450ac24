"""Armour, wounds and healing."""
