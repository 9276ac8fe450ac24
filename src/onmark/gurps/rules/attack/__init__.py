"""An attack, from its declaration to its end. path.py has the order of play."""
