"""Exact odds and advice. Each part runs the rules of play, and only adds their chances up."""
