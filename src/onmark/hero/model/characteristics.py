"""The characteristics, by the keys that name them, and how each edition figures the ones that are not bought."""

from collections.abc import Mapping

from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import nearest

PRIMARY = ("str", "dex", "con", "int", "ego", "pre", "body")
FIGURED = ("spd", "ocv", "dcv", "omcv", "dmcv", "pd", "ed", "rec", "end", "stun", "running")
POOLS = {"stun": "max_stun", "body": "max_body", "end": "max_end"}
_FIELDS = {"str": "strength", "int": "intelligence", **POOLS}
_SIXTH = dict(zip(FIGURED, (2, 3, 3, 3, 3, 2, 2, 4, 20, 20, 12), strict=True))


def field_of(key: str) -> str:
    """Where a fighter keeps the value of a key of `add`."""
    return _FIELDS.get(key, key)


def key_of(field: str) -> str:
    return next((key for key, known in _FIELDS.items() if known == field), field)


def figured(edition: int, primary: Mapping[str, int]) -> dict[str, int]:
    """What the other characteristics start from. Each term is rounded on its own."""
    if edition == 6:
        return dict(_SIXTH)
    strength, dex, con, _, ego, _, body = (max(0, primary[key]) for key in PRIMARY)
    return {
        "spd": 1 + dex // 10,
        "ocv": nearest(dex, 3),
        "dcv": nearest(dex, 3),
        "omcv": nearest(ego, 3),
        "dmcv": nearest(ego, 3),
        "pd": nearest(strength, 5),
        "ed": nearest(con, 5),
        "rec": nearest(strength, 5) + nearest(con, 5),
        "end": 2 * con,
        "stun": body + nearest(strength, 2) + nearest(con, 2),
        "running": 6,
    }


def primaries(fighter: Fighter) -> dict[str, int]:
    return {key: getattr(fighter, field_of(key)) for key in PRIMARY}


def adjust(fighter: Fighter, gives: Mapping[str, int], sign: int = 1) -> None:
    """Add to a fighter's fields, or take away. A pool moves with its maximum."""
    for field, amount in gives.items():
        setattr(fighter, field, getattr(fighter, field) + sign * amount)
        if field in POOLS.values():
            pool = field.removeprefix("max_")
            setattr(fighter, pool, getattr(fighter, pool) + sign * amount)
