"""What is stored about a HERO fight, and the dice and numbers that the rules are written in."""
