"""The rules of play. Each folder leans only on those before it: character, injury, turn, attack, coordinated."""
