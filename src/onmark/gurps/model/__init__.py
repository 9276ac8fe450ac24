"""What a GURPS fight is made of: fighters, weapons, bodies, damage and declared attacks."""
