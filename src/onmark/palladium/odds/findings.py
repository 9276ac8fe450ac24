"""What the odds of an attack speak of, besides the line's own results."""

from onmark.palladium.model.attack import Move
from onmark.palladium.model.fighter import Fighter


def fate(before: Fighter, after: Fighter, move: Move) -> dict[str, bool]:
    """What the line has done to its target. Nothing counts that had happened already."""
    found = {"drop": dropped(before, after), "dead": after.dead and not before.dead}
    if move == "knockout":
        found["knocked_out"] = any(after.has(one) and not before.has(one) for one in ("unconscious", "dazed"))
    elif move == "disarm":
        found["disarmed"] = not set(after.dropped) <= set(before.dropped)
    elif move == "hold":
        found["held"] = after.has("held") and not before.has("held")
    elif move in ("knockdown", "flip", "tackle"):
        found["prone"] = after.has("prone") and not before.has("prone")
    return found


def dropped(before: Fighter, after: Fighter) -> bool:
    return after.out and not before.out
