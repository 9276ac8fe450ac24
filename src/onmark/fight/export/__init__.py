"""A fight in formats that need no Onmark to read, and as a script that plays it again."""
