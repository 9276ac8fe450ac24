"""The ways in which a line can fail. Each leaves the fight as it was."""


class Refused(Exception):
    """The line was not carried out. The message gives the cause."""


class AgainstRules(Refused):
    """The line breaks a rule of the game. Ending it with `!` does it anyway."""


class FileProblem(Refused):
    """A fight or roster cannot be read or saved."""


class Stale(Refused):
    """The line was typed against a fight that has since moved on."""


class BadAnswer(Refused):
    """A total that the dice cannot show, or a choice that is not on offer."""
