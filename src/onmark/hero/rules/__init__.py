"""The rules of play. Play, amend, odds and simulation all run these."""
