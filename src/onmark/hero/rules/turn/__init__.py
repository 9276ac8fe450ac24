"""Time: the order of segments, and what a phase can be spent on."""
