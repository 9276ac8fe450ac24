"""An attack and its answer. path.py gives the order of play."""
