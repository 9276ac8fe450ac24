"""What an effect can hold in GURPS. `effect` takes these keys, and so does a spell."""

from onmark.core.errors import Refused
from onmark.core.state import Effect
from onmark.core.text import fold
from onmark.game.lasting.effect_keys import EffectKeys
from onmark.gurps.keys import LEVELS_BY_NAME
from onmark.gurps.model import conditions
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import DAMAGE
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.lasting import harm
from onmark.language import kinds
from onmark.language.command import Key, Line, flag, keys_of

_FIRST = {
    conditions.SKILLS: "to DX, IQ and skills",
    conditions.DEFENCES: "to active defences",
    "dr": "to DR, everywhere",
    "skill": "to hit, with any weapon",
    "parry": "to Parry",
    "block": "to Block",
}
# These say how a trait or a fight is set up, and are no score that can go up for a while.
_FIXED = ("flexible", "ablative", "semi_ablative", "tough_skin", "regeneration_every", "berserk", "male", "late")
_WORDED = {
    "damage_reduction": "to the divisor of Damage Reduction, which is 1 without it",
    "fit": "to the levels of Fit",
    "flexibility": "to breaking free of a hold",
    "fright_bonus": "to Fright Checks",
}
_OWN = [key for key in keys_of(Fighter) if key.name not in _FIXED]


def _label(key: Key) -> str:
    return key.help.split(" (")[0].split(";")[0].split(",")[0].split(": ")[0].removeprefix("final ")


_SCORES = (
    *(Key(name, kinds.WHOLE, help) for name, help in _FIRST.items()),
    *(
        Key(key.name, kinds.WHOLE, _WORDED.get(key.name) or f"to {_label(key)}")
        for key in _OWN
        if key.kind.shape == "N"
    ),
)
_TRAITS = tuple(flag(key.name, f"while it lasts: {key.help}") for key in _OWN if key.kind is kinds.SWITCH)

EFFECT_KEYS = EffectKeys(
    scores=_SCORES,
    harm=kinds.from_text("DAMAGE", harm.read, examples=(*DAMAGE.examples, "1d", "2")),
    turns="of the bearer's own turns",
    when="as his turn starts",
    others=(
        flag("helpless", "no actions and no defences"),
        Key("skills", LEVELS_BY_NAME, "to skills of the sheet, by name: stealth:2"),
        *_TRAITS,
    ),
)


def finish(state: State, fighter: Fighter, effect: Effect, line: Line) -> None:
    """Read in the keys that only GURPS has."""
    if effect.damage and not harm.read(effect.damage).is_rolled:
        raise Refused("an affliction or a binding is no damage: give the effect its penalties, or helpless")
    changes = {key: int(on) for key, on in line.given(_TRAITS).items()}
    changes |= {conditions.skill(fold(name)): amount for name, amount in line.get("skills", ())}
    effect.changes = {key: amount for key, amount in (effect.changes | changes).items() if amount}
    helpless = line.get("helpless", conditions.HELPLESS in effect.imposes)
    effect.imposes = [conditions.HELPLESS] * helpless + conditions.named(effect.name, hit_locations.body_of(fighter))
    effect.fresh = is_fresh(state, fighter, effect)


def is_fresh(state: State, fighter: Fighter, effect: Effect) -> bool:
    """The turn that he is in does not count if he has acted in it, or if the effect is too late to harm or heal."""
    if effect.damage or effect.heals:
        return bool(state.round) and (state.up == fighter.name or fighter.waiting is not None)
    return state.up == fighter.name and bool(fighter.maneuver)
