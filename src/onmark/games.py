"""The games that Onmark knows. Each is imported only when a fight uses it."""

from importlib import import_module

from onmark.game.game import AnyGame

_FOLDERS = {"gurps": "gurps", "hero4": "hero", "hero5": "hero", "hero6": "hero", "palladium": "palladium"}
SYSTEMS = tuple(_FOLDERS)


def game_for(system: str) -> AnyGame:
    game: AnyGame = import_module(f"onmark.{_FOLDERS[system]}.game").GAME
    return game
