"""Where every roll gets its score: the base, and then each power and effect under its own name."""

from collections.abc import Iterable
from functools import lru_cache

from onmark.core import notes
from onmark.core.modifiers import Modifier, summed
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.hero.model.characteristics import PRIMARY, SCORES, Score
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import roll_for

_TITLES: dict[Score, str] = {
    "teamwork_skill": "Teamwork skill",
    "defense_maneuver": "Defense Maneuver",
    "reflexes": "Lightning Reflexes",
    "perception": "PER",
    "levels": "teamwork levels",
    "running": "Running",
    "flight": "Flight",
    "leaping": "Leaping",
    "swinging": "Swinging",
    "teleport": "Teleportation",
    "piloting": "Combat Piloting",
    "paramedics": "Paramedics",
    "rpd": "resistant PD",
    "red": "resistant ED",
    "hpd": "hardened PD",
    "hed": "hardened ED",
    "md": "Mental Defense",
    "pd_reduction": "physical Damage Reduction",
    "ed_reduction": "energy Damage Reduction",
    "md_reduction": "mental Damage Reduction",
    "rpd_reduction": "resistant physical Damage Reduction",
    "red_reduction": "resistant energy Damage Reduction",
    "pd_negation": "physical Damage Negation",
    "ed_negation": "energy Damage Negation",
    "md_negation": "mental Damage Negation",
    "power_defense": "Power Defense",
    "flash_defense": "Flash Defense",
    "kb_resistance": "Knockback Resistance",
    "easier_to_hit": "easier to hit",
}


def title(score: Score) -> str:
    return _TITLES.get(score) or score.upper()


@lru_cache(maxsize=1024)
def letters(words: str) -> str:
    """For matching a sheet's ENERGYBLAST with Energy Blast."""
    return "".join(filter(str.isalnum, fold(words)))


_BY_NAME = {letters(name): score for score in SCORES.values() for name in (score, title(score))} | {
    "strength": SCORES["str"]
}


def named(words: str) -> Score | None:
    """By its key or its title."""
    return _BY_NAME.get(letters(words))


def terms(fighter: Fighter, score: Score) -> list[Modifier]:
    """What a score brings to a roll: the base first, and then its modifiers."""
    if score in PRIMARY:
        return _characteristic_roll(fighter, score)
    if score == "perception":
        roll, *modifiers = _characteristic_roll(fighter, "int")
        return [Modifier("PER", roll.amount + fighter.base(score)), *modifiers, *fighter.modifiers(score)]
    return [Modifier(title(score), fighter.base(score)), *fighter.modifiers(score), *through_basis(fighter, score)]


def through_basis(fighter: Fighter, skill: str) -> list[Modifier]:
    """A sheet's skill roll has his powers in it already, and moves with any other change to its characteristic."""
    basis = fighter.skill_bases.get(skill)
    change = roll_for(fighter.score(basis)) - roll_for(fighter.with_powers(basis)) if basis else 0
    return [Modifier(f"adjusted {title(basis)}", change)] if basis and change else []


def _characteristic_roll(fighter: Fighter, score: Score) -> list[Modifier]:
    """Each modifier counts for as much as it moves the roll."""
    so_far = fighter.base(score)
    found = [Modifier(f"{title(score)} roll", roll_for(so_far))]
    for source, amount in fighter.modifiers(score):
        found.append(Modifier(source, roll_for(so_far + amount) - roll_for(so_far)))
        so_far += amount
    return found


def for_roll(table: Table, fighter: Fighter, score: Score, *situation: Modifier) -> int:
    """The number needed for a characteristic or skill roll."""
    base, *modifiers = terms(fighter, score)
    return summed(table, base.source, base.amount, [*modifiers, *situation])


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def explained(table: Table, fighter: Fighter, score: Score) -> int:
    """A score that is not rolled against, such as PD. If anything modifies it, `why` says what."""
    amount = fighter.score(score)
    if table.explaining and (modifiers := fighter.modifiers(score)):
        parts = notes.summed([("base", fighter.base(score)), *modifiers])
        wording = "{who}'s {score} is {amount}{parts}."
        table.explain("", wording, who=fighter, score=title(score), amount=amount, parts=parts)
    return amount
