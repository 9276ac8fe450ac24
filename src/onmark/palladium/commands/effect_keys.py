"""The keys of an effect, which a spell takes too."""

from typing import get_args

from onmark.core.errors import Refused
from onmark.core.state import Effect
from onmark.game.lasting.effect_keys import EffectKeys
from onmark.language import kinds
from onmark.language.command import Key, Line, flag
from onmark.palladium.model.fighter import Condition
from onmark.palladium.model.weapon import DAMAGE
from onmark.palladium.rules.injury import extra_points, fields
from onmark.palladium.rules.scores import Score

EFFECT_KEYS = EffectKeys(
    scores=(
        *(
            Key(score, kinds.WHOLE, f"added to {score.replace('_', ' ')}")
            for score in get_args(Score)
            if score != "damage"
        ),
        *(
            Key(pool, kinds.WHOLE, f"added to {label}, and to their maximum")
            for pool, label in extra_points.LABELS.items()
        ),
        Key("damage_bonus", kinds.WHOLE, "added to the damage bonus"),
        Key("skills", kinds.WHOLE, "added to every percentile skill"),
    ),
    harm=DAMAGE,
    turns="rounds",
    when="as the round ends",
    others=(
        Key(
            "armor", kinds.COUNT, "points of magic armour or force field, outside all that is worn; ar= is then its own"
        ),
        flag("mega", "those points are M.D.C."),
        Key("imposes", kinds.several(kinds.choice(*get_args(Condition))), "conditions that it puts its bearer under"),
    ),
)


def finish(effect: Effect, line: Line) -> None:
    """Read the game's own keys into an effect that has had the shared ones."""
    changes = effect.changes
    if "damage_bonus" in line:
        changes["damage"] = changes.pop("damage_bonus", 0)
    mega = line.get("mega", fields.MEGA in changes)
    points = line.get("armor", changes.pop(fields.MEGA, 0) + changes.pop(fields.ORDINARY, 0))
    if line.get("mega") and not points:
        raise Refused('mega is for the points of armor=; mega-damage is written damage="2D6 MD"')
    changes[fields.MEGA if mega else fields.ORDINARY] = points
    if points and "ar" in line:
        changes[fields.RATING] = changes.pop("ar", 0)
    effect.changes = {score: amount for score, amount in changes.items() if amount}
    effect.imposes = list(dict.fromkeys(line.get("imposes", effect.imposes)))
