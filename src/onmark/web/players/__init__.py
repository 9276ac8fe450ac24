"""The players' screens, which are built from a list of what may be seen."""
