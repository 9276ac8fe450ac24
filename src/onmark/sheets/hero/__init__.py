"""Readers of HERO System characters."""
