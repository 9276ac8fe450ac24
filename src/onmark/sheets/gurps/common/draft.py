"""Putting a fighter together from what a reader found. All four readers end here."""

import re
from dataclasses import dataclass, field

from onmark.core.limits import LONGEST_NAME
from onmark.core.text import excerpt, fold, one_line
from onmark.game.notices import Fix, Notice, ranked
from onmark.game.sheet import Sheet
from onmark.gurps.model import totals
from onmark.gurps.model.body import TOLERANCES, Tolerance
from onmark.gurps.model.fighter import Fighter
from onmark.sheets.gurps.common import muscles, traits
from onmark.sheets.gurps.common.arsenal import Arsenal
from onmark.sheets.gurps.common.parts import MOST_NAMED, Trait, Usage, Warnings, name_all, some
from onmark.sheets.gurps.common.traits import Changes

MOST_WARNINGS = 60
_SKILLS = ("leadership", "tactics", "jumping", "acrobatics", "judo", "first aid", "brawling", "sumo wrestling")
_NOT_APPLIED = ("ablative", "semi-ablative", "absorption", "reflection", "directional", "nuisance", "accessibility")
_ABOUT_SOMETHING = ("vulnerability", "weakness", "resistant", "immunity", "fragile", "regeneration")


@dataclass
class Draft:
    fighter: Fighter
    warnings: Warnings
    traits: list[Trait] = field(default_factory=list)  # only those that are switched on
    usages: list[Usage] = field(default_factory=list)  # those that belong to no trait
    skills: dict[str, int] = field(default_factory=dict)
    thrust: str = ""
    swing: str = ""
    striking_bonus: int = 0  # ST that counts only for damage
    armoured: bool = False  # known to wear armour
    printed: bool = False  # a stat block: its order stands, and every trait in it is there for the fight

    def learn(self, name: str, level: int | None) -> None:
        if level is not None and level > 0:
            key = re.sub(r"/tl\s*\d*\^?", "", fold(name)).replace("fast draw", "fast-draw").strip()
            self.skills[key] = max(level, self.skills.get(key, level))

    @staticmethod
    def rolls(skill: str) -> bool:
        """Whether a rule rolls against this skill by name."""
        return fold(skill).startswith(_SKILLS)

    def sheet(self, format: str) -> Sheet:
        fighter = self.fighter
        fighter.name = one_line(fighter.name)[:LONGEST_NAME].strip()
        for skill in _SKILLS:
            levels = [level for name, level in self.skills.items() if name.partition(" (")[0] == skill]
            setattr(fighter, skill.replace(" ", "_"), max(levels, default=None))
        own_tolerance = self._apply_traits()
        arsenal = Arsenal(fighter, self.skills, self.thrust, self.swing, self.warnings)
        arsenal.fill(self.traits, self.usages, self.printed)
        striking_st = fighter.st + self.striking_bonus
        muscles.tie_to_powers(fighter, arsenal.names.usages, striking_st, arsenal.muscle, self.warnings)
        self._name_modifiers()
        totals.take_out(fighter, fighter.abilities, own_tolerance)
        warnings = list[str | Notice](ranked(self.warnings))  # ranked first, so that only the least are cut
        if len(warnings) > MOST_WARNINGS:
            warnings[MOST_WARNINGS:] = [f"There are {len(warnings) - MOST_WARNINGS} more warnings like these."]
        return Sheet.of("gurps", fighter, warnings, format)

    def _apply_traits(self) -> Tolerance:
        """Bring the fighter to the sheet's totals. Gives the Injury Tolerance that he has with every power off."""
        left, others = list[str](), list[str]()
        switched: set[str] = set()
        own_tolerance = self.fighter.tolerance
        # What is always there comes first, so that a power's share is only what it adds to that.
        for trait in sorted(self.traits, key=traits.is_switched):
            if (changes := traits.changes_of(trait)) is not None:
                trait.bonuses |= traits.apply(self.fighter, changes)
                if traits.is_switched(trait):  # two powers may each give the same trait
                    if "tolerance" in changes:
                        trait.tolerance = TOLERANCES[TOLERANCES.index(changes["tolerance"])]
                    switched |= trait.bonuses.keys()
                    trait.bonuses |= {key: 1 for key, value in changes.items() if value is True and key in switched}
                else:
                    own_tolerance = self.fighter.tolerance
                self._caution(trait, changes)
            elif trait.kind == "mute" or (trait.kind == "cannot speak" and trait.detail("mute")):
                text = "Mute: gestures still allow a Coordinated Attack; set mute if they do not."
                self.warnings.append(Notice(text, Fix("set", "mute", value="yes"), serious=False))
            elif traits.is_for_the_referee(trait) or (self.printed and not traits.is_in_the_numbers(trait)):
                about = ", ".join(one.name for one in trait.modifiers[:2]) if trait.kind in _ABOUT_SOMETHING else ""
                left.append(f"{trait.name} ({about})" if about else trait.name)
            elif not (
                traits.is_in_the_numbers(trait) or traits.lacks_attack_line(trait) or traits.has_no_bearing(trait)
            ):
                others.append(trait.name)
        name_all("Other traits, which change nothing here", others, self.warnings)
        if left:
            self.warnings.append(f"No rule acts on these traits, so they are up to you: {some(left, MOST_NAMED)}.")
        return own_tolerance

    def _name_modifiers(self) -> None:
        """Those that no rule has read, on the traits that are in play."""
        told = "\n".join(notice.text for notice in ranked(self.warnings))
        unread = [
            f"{one.name} on {trait.name}"
            for trait in self.traits
            if trait.usages or traits.changes_of(trait) is not None
            for one in trait.modifiers
            if not one.read and excerpt(one.name, 40) not in told
        ]
        name_all("Modifiers that count only as far as the sheet's numbers show them", unread, self.warnings)

    def _caution(self, trait: Trait, changes: Changes) -> None:
        name = excerpt(trait.name)
        if detail := trait.detail(*_NOT_APPLIED, "single skill", *(() if traits.is_dr(trait) else ("limited",))):
            self.warnings.append(Notice(f"{name}: not applied: {excerpt(detail.name)}.", serious=traits.is_dr(trait)))
        if "hardened" in changes:
            layered = self.armoured or sum(map(traits.is_dr, self.traits)) > 1
            text = "Hardened is applied to all DR, worn armour included."
            self.warnings.append(Notice(text, Fix("set", "hardened"), serious=layered))
        if "supernatural_durability" in changes and not changes["weakness"]:
            self.warnings.append(
                Notice("Supernatural Durability: the sheet names no weakness.", Fix("set", "weakness"), serious=False)
            )
        if trait.kind == "weapon master":
            self.warnings.append("Weapon Master is applied to every weapon.")
