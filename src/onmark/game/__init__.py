"""What a game must provide, and the commands and reckonings that every game gets in return."""
