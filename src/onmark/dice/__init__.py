"""Dice: their notation, their totals and the chance of each."""
