"""The names of what a fighter can do with a turn (B363). They are stored, so a name never changes."""

from typing import Literal

Maneuver = Literal[
    "attack",
    "all-out attack",
    "move and attack",
    "wild attack",
    "feint",
    "aim",
    "evaluate",
    "wait",
    "ready",
    "all-out defense",
    "move toward",
    "move away",
    "change posture",
    "drop prone",
    "duck",
    "talk",
    "concentrate",
    "escape",
    "first aid",
    "rally",
    "do nothing",
]
AllOutAttack = Literal["determined", "strong", "double", "feint", "suppress"]
DefenceKind = Literal["dodge", "parry", "block"]
Variant = Literal["", AllOutAttack, DefenceKind]  # All-Out Defense is one kind of defence, or "double"
Response = Literal["", "attack", "all-out attack", "feint", "ready"]  # what a Wait may become; "" is any of these
Intent = Literal[Maneuver, "defensive", "any"]  # what a hesitation roll is made for
MOVING: tuple[Maneuver, ...] = ("move toward", "move away", "move and attack", "duck")
