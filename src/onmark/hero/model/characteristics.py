"""The scores that a fighter has, and how each edition figures the characteristics that are not bought."""

from collections.abc import Mapping
from typing import Literal, get_args

from onmark.hero.model.rolls import nearest

# These are the keys of `add`, by which powers and effects name what they change. "stun", "body" and "end" are maxima.
Primary = Literal["str", "dex", "con", "int", "ego", "pre", "body"]
Figured = Literal["spd", "ocv", "dcv", "omcv", "dmcv", "pd", "ed", "rec", "end", "stun", "running"]
Defence = Literal["rpd", "red", "hpd", "hed", "md", "kb_resistance", "easier_to_hit"]
Reduction = Literal["pd_reduction", "ed_reduction", "md_reduction", "rpd_reduction", "red_reduction"]
Negation = Literal["pd_negation", "ed_negation", "md_negation"]
Exotic = Literal["power_defense", "flash_defense"]
Ability = Literal["reflexes", "perception", "teamwork_skill", "piloting", "paramedics", "defense_maneuver", "levels"]
OtherMode = Literal["flight", "leaping", "swinging", "teleport"]
Mode = Literal["running", OtherMode]
Score = Literal[Primary, Figured, Defence, Reduction, Negation, Exotic, Ability, OtherMode]

PRIMARY: tuple[Score, ...] = get_args(Primary)
FIGURED: tuple[Score, ...] = get_args(Figured)
OTHER_MODES: tuple[Score, ...] = get_args(OtherMode)
SCORES: dict[str, Score] = {score: score for score in get_args(Score)}  # from a typed key
POOLS: dict[Score, str] = {"stun": "max_stun", "body": "max_body", "end": "max_end"}

_COSTS_BEFORE_6TH = {"dex": 3, "con": 2, "ego": 2, "body": 2, "rec": 2, "end": 0.5, "spd": 10}
_COSTS_BEFORE_6TH |= {"running": 2, "flight": 2, "teleport": 2}
_COSTS_IN_6TH = {"dex": 2, "stun": 0.5, "end": 0.2, "spd": 10, "leaping": 0.5, "swinging": 0.5}
_COSTS_IN_ANY = {"ocv": 5, "dcv": 5, "omcv": 3, "dmcv": 3, "rpd": 0.5, "red": 0.5, "hpd": 0.25, "hed": 0.25}


def cost_of(score: Score, edition: int) -> float:
    """The character points of one point of a score. Resistant and hardened defence cost this on top of the plain."""
    return (_COSTS_IN_6TH if edition == 6 else _COSTS_BEFORE_6TH).get(score) or _COSTS_IN_ANY.get(score, 1)


def figured(edition: int, primary: Mapping[Score, int]) -> dict[Score, int]:
    """What the other characteristics start from. Each term is rounded on its own."""
    if edition == 6:
        combat_values: dict[Score, int] = {"ocv": 3, "dcv": 3, "omcv": 3, "dmcv": 3}
        return {"spd": 2, **combat_values, "pd": 2, "ed": 2, "rec": 4, "end": 20, "stun": 20, "running": 12}
    strength, dex, con, _, ego, _, body = (max(0, primary[score]) for score in PRIMARY)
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


def usual_leap(edition: int, strength: int) -> int:
    return 4 if edition == 6 else max(0, strength) // 5


def with_totals(changes: dict[Score, int]) -> dict[Score, int]:
    """Resistant defence is part of the total, so whatever gives it gives as much of the total."""
    totals: dict[Score, Score] = {"rpd": "pd", "red": "ed"}
    for resistant, total in totals.items():
        if changes.get(resistant, 0) > 0:
            changes[total] = max(changes.get(total, 0), changes[resistant])
    return {score: amount for score, amount in changes.items() if amount}
