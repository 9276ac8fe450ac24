"""The HERO System, 4th to 6th edition."""
