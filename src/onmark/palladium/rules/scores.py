"""Every score that a rule uses: the base score, and whatever changes it. Nothing is ever written into the base."""

from collections.abc import Iterable
from typing import Literal

from onmark.core.modifiers import Modifier, from_effects
from onmark.core.table import QUIET, Table
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.rules.injury import locations

# Each is a key of `add`, and so a key of an effect's changes.
Score = Literal[
    "attacks",
    "ar",
    "natural_ar",
    "pe",
    "pp",
    "ps",
    "initiative",
    "strike",
    "parry",
    "dodge",
    "roll",
    "damage",
    "gun_strike",
    "gun_dodge",
    "auto_dodge",
    "pull",
    "disarm",
    "entangle",
    "hold",
    "critical",
    "knockout",
    "death_blow",
    "iq",
    "me",
    "ma",
    "pb",
    "spd",
    "fly",
    "horror",
    "spell_strength",
    "save_magic",
    "save_psionics",
    "save_poison",
    "save_drugs",
    "save_insanity",
    "save_pain",
    "save_horror",
]
_LABELS = {"gun_strike": "gun bonus", "gun_dodge": "dodge bonus", "auto_dodge": "automatic dodge bonus", "pp": "P.P."}
_KEPT_IN = {"attacks": "max_attacks"}
_BLIND = -10


def changes(fighter: Fighter, score: Score) -> list[Modifier]:
    """All that raises or lowers a score. A new source of modifiers goes here, and in the test in `value`."""
    found = list(from_effects(fighter, score)) if fighter.effects else []
    if fighter.training and score in fighter.training and fighter.inside and not fighter.stopped:
        found.append(Modifier("pilot's training", fighter.training[score]))
    return found


def _base(fighter: Fighter, score: Score) -> int:
    """A score that the fighter does not list counts from 0."""
    return getattr(fighter, _KEPT_IN.get(score, score)) or 0


def value(fighter: Fighter, score: Score, table: Table = QUIET) -> int:
    """The score as it is now. Given the table, it explains each change."""
    total: int = getattr(fighter, _KEPT_IN.get(score, score)) or 0
    if not (fighter.effects or fighter.training):
        return total
    for source, amount in changes(fighter, score):
        wording = "{source}: {amount:+} to {who}'s {score}."
        table.explain("effects", wording, source=source, amount=amount, who=fighter, score=score.replace("_", " "))
        total += amount
    return total


def bonuses(fighter: Fighter, score: Score, weapon_bonus: int = 0) -> list[Modifier]:
    """A score as the modifiers of a roll: first the base, with the weapon's own bonus in, and then each change."""
    label = _LABELS.get(score) or ("bonus to save" if score.startswith("save_") else f"{score} bonus")
    return [Modifier(label, _base(fighter, score) + weapon_bonus), *changes(fighter, score)]


def total(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.amount for modifier in modifiers])


def penalties(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """What is left of these when no bonus counts."""
    return [modifier for modifier in modifiers if modifier.amount < 0]


def in_combat(fighter: Fighter, modifiers: list[Modifier]) -> list[Modifier]:
    """For a strike or a defence: the dazed have no bonuses, and the blind have none and are at -10."""
    if fighter.has("blind"):
        return [*penalties(modifiers), Modifier("blind", _BLIND)]
    return penalties(modifiers) if has_no_bonuses(fighter) else modifiers


def has_no_bonuses(fighter: Fighter) -> bool:
    """So it is with the dazed, and with a machine that has lost its head."""
    return fighter.has("dazed") or (bool(fighter.wrecked) and locations.all_lost(fighter, "sensors"))


def unless_dazed(fighter: Fighter, score: Literal["initiative", "damage"], table: Table = QUIET) -> int:
    """The dazed lose this score altogether, though an effect's penalty to it stays."""
    lost = has_no_bonuses(fighter) if score == "initiative" else fighter.has("dazed")
    return total(penalties(changes(fighter, score))) if lost else value(fighter, score, table)


def needed(table: Table, label: str, number: int, modifiers: Iterable[Modifier]) -> int:
    """The natural roll that reaches this number, with these modifiers."""
    least = table.score(label, number)
    for source, amount in modifiers:
        least += table.mod(source, -amount)
    return least


def attacks_per_melee(fighter: Fighter) -> int:
    return max(1, value(fighter, "attacks"))


def attacks_this_melee(fighter: Fighter) -> int:
    return 1 if fighter.has("dazed") else attacks_per_melee(fighter)


def has_auto_dodge(fighter: Fighter) -> bool:
    """An effect that raises it gives one to a fighter who lists none."""
    return fighter.auto_dodge is not None or value(fighter, "auto_dodge") > 0
