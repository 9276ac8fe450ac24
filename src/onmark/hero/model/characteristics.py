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
Ability = Literal["reflexes", "perception", "teamwork_skill", "piloting", "paramedics", "defense_maneuver", "levels"]
Score = Literal[Primary, Figured, Defence, Reduction, Negation, Ability]

PRIMARY: tuple[Score, ...] = get_args(Primary)
FIGURED: tuple[Score, ...] = get_args(Figured)
SCORES: dict[str, Score] = {score: score for score in get_args(Score)}  # from a typed key
POOLS: dict[Score, str] = {"stun": "max_stun", "body": "max_body", "end": "max_end"}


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
