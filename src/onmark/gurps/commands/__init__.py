"""The GURPS commands: each reads its line, and hands over to the rules."""
