"""Every command of a game, its own and the table's, gathered into one language."""

from functools import cache

from onmark.fight import advice, amend, exporting, looking, roster, simulating, steering
from onmark.game.fighter_commands import fighter_commands
from onmark.game.setup import setup_commands
from onmark.games import game_for
from onmark.language.parser import Language


@cache
def language_of(system: str) -> Language:
    """With no system yet, only the commands that need none."""
    if not system:
        return Language([*steering.COMMANDS, *looking.COMMANDS, *roster.COMMANDS], {})
    game = game_for(system)
    own = [*setup_commands(game), *fighter_commands(game), *game.commands]
    ahead = [*advice.advice_commands(game), *simulating.sim_commands(game)]
    table = [*steering.COMMANDS, *amend.COMMANDS, *looking.COMMANDS, *exporting.COMMANDS, *roster.COMMANDS]
    return Language([*own, *ahead, *table], game.dice)
