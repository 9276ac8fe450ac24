"""GURPS characters: GCS, GCA 5, Foundry actors and stat blocks."""
