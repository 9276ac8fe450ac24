"""Onmark, a referee's combat engine. Only the names in `__all__` are public; the modules beneath may change."""

from onmark.core.errors import AgainstRules, FileProblem, Refused
from onmark.fight.fight import Fight
from onmark.fight.play.outcome import Outcome

__all__ = ["AgainstRules", "Fight", "FileProblem", "Outcome", "Refused"]
