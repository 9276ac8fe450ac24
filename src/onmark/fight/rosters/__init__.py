"""Fighters kept between fights."""
