"""From a damage roll to a wound, and all that follows from one."""
