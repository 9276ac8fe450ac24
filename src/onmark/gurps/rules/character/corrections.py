"""A fighter's fields as they stand now, for showing; and the referee's corrections to them."""

from collections.abc import Iterable
from typing import Any

from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character import power_bonuses, scores
from onmark.gurps.rules.character.scores import BASED_ON, FROM_SPEED, LEAST, POOL_OF, current


def all_current(fighter: Fighter, keys: Iterable[str]) -> dict[str, Any]:
    """`scores.current` for many keys at once. Those that nothing changes are just read."""
    changed = {"speed", "tolerance", *FROM_SPEED, *BASED_ON, *LEAST}.union(
        *(one.changes for one in scores.sources(fighter))
    )
    return {key: current(fighter, key) if key in changed else getattr(fighter, key) for key in keys}


def correct(fighter: Fighter, key: str, value: Any) -> None:
    """The referee gives a score as it stands now, so its base is what is left without powers and effects."""
    linked = {other: current(fighter, other) for other in ("hp", "fp", "move", "dodge") if other != key}
    for name, wanted in {key: value, **linked}.items():
        _set_base(fighter, name, wanted)
        if current(fighter, name) != wanted:
            power_bonuses.overrule(fighter, POOL_OF.get(name, name))
            _set_base(fighter, name, wanted)


def _set_base(fighter: Fighter, key: str, wanted: Any) -> None:
    setattr(fighter, key, wanted)
    if key == "speed":
        fighter.speed -= scores.speed(fighter) - wanted
    elif type(wanted) is int and (added := scores.added_to(fighter, key)):
        setattr(fighter, key, max(wanted - added, LEAST.get(key, wanted - added)))
