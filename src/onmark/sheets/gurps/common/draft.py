"""Putting a fighter together from what a reader found. All four readers end here."""

import re
from dataclasses import dataclass, field
from typing import get_args

from onmark.core.limits import LONGEST_NAME
from onmark.core.state import Pool
from onmark.core.text import excerpt, fold, one_line
from onmark.game.notices import NO_RULE_ACTS, Fix, Notice, ranked
from onmark.game.sheet import Sheet
from onmark.gurps.model import totals
from onmark.gurps.model.body import TOLERANCES, Tolerance
from onmark.gurps.model.damage_notation import Attribute
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.traits import Skill
from onmark.gurps.rules.character import hit_locations, strength
from onmark.gurps.rules.magic import energy
from onmark.gurps.rules.supplies import hands
from onmark.sheets.gurps.common import muscles, traits
from onmark.sheets.gurps.common.arsenal import Arsenal
from onmark.sheets.gurps.common.parts import MOST_NAMED, Trait, Usage, Warnings, name_all, some
from onmark.sheets.gurps.common.traits import Changes
from onmark.sheets.gurps.powers import monsters, spells
from onmark.sheets.gurps.powers.spells import Listed

MOST_WARNINGS = 60
_SKILLS = (
    "leadership",
    "tactics",
    "jumping",
    "acrobatics",
    "judo",
    "first aid",
    "brawling",
    "sumo wrestling",
    "wrestling",
)
_ATTRIBUTES: dict[str, Attribute] = {name: name for name in get_args(Attribute)}
_NOT_APPLIED = ("absorption", "reflection", "directional", "nuisance", "accessibility")
_CONDITION = re.compile(r"\b(?:only|while|when|unless|except)\b")
_ABOUT_SOMETHING = ("vulnerability", "weakness", "resistant", "immunity", "fragile", "regeneration")


@dataclass
class Draft:
    fighter: Fighter
    warnings: Warnings
    traits: list[Trait] = field(default_factory=list)  # only those that are switched on
    usages: list[Usage] = field(default_factory=list)  # those that belong to no trait
    skills: dict[str, int] = field(default_factory=dict)
    known: dict[str, Skill] = field(default_factory=dict)  # the same, for the fighter
    spells: list[Listed] = field(default_factory=list)  # their attack lines are among the `usages` too
    fright_check: int | None = None  # with every bonus in it
    thrust: str = ""
    swing: str = ""
    striking_bonus: int = 0  # ST that counts only for damage
    armoured: bool = False  # known to wear armour
    printed: bool = False  # a stat block: its order stands, and every trait in it is there for the fight

    def learn(self, name: str, level: int | None, difficulty: str = "") -> None:
        """`difficulty` starts with the attribute that it is based on: `DX/A`."""
        name = re.sub(r"(?i)/tl\s*\d*\^?", "", name).strip()
        key = fold(name).replace("fast draw", "fast-draw")
        if name and level is not None and level > self.skills.get(key, 0):
            self.skills[key] = level
            self.known[key] = Skill(name[:LONGEST_NAME], level, _ATTRIBUTES.get(fold(difficulty).partition("/")[0]))

    def add_pool(self, pool: Pool | None) -> None:
        """Two Energy Reserves are one, but each Powerstone is its own."""
        if pool is None:
            return
        alike = [one for one in self.fighter.pools if one.name.rstrip(" 0123456789") == pool.name]
        if alike and pool.name.startswith(energy.RESERVE):
            alike[0].most = alike[0].left = alike[0].most + pool.most
            return
        pool.name += f" {len(alike) + 1}" if alike else ""
        self.fighter.pools.append(pool)

    def sheet(self, format: str) -> Sheet:
        fighter = self.fighter
        fighter.name = one_line(fighter.name)[:LONGEST_NAME].strip()
        for skill in _SKILLS:
            levels = [level for name, level in self.skills.items() if name.partition(" (")[0] == skill]
            setattr(fighter, skill.replace(" ", "_"), max(levels, default=None))
        fighter.skills = list(self.known.values())
        own_tolerance = self._apply_traits()
        if self.fright_check is not None:
            fighter.fright_bonus = self.fright_check - fighter.will - fighter.fearlessness - 2 * fighter.combat_reflexes
        spells.learn(fighter, self.spells, self.warnings)
        arsenal = Arsenal(fighter, self.skills, *self._muscle(), self.warnings)
        arsenal.fill(self.traits, self.usages, self.printed)
        spells.arm(fighter)
        fighter.tough_skin = not self.armoured and self._has_only_tough_skin()
        fighter.layers = [layer for trait in self.traits for layer in trait.layers]
        striking_st = fighter.st + self.striking_bonus
        self._name_modifiers()
        totals.take_out(fighter, fighter.abilities, own_tolerance)
        muscles.tie_to_st(fighter, arsenal.names.usages, striking_st, arsenal.muscle, self.warnings)
        hands.start(fighter)
        warnings = list[str | Notice](ranked(self.warnings))  # ranked first, so that only the least are cut
        if len(warnings) > MOST_WARNINGS:
            warnings[MOST_WARNINGS:] = [f"There are {len(warnings) - MOST_WARNINGS} more warnings like these."]
        return Sheet.of("gurps", fighter, warnings, format)

    def _muscle(self) -> tuple[str, str]:
        """Thrust and swing, where the sheet gives them or they are not those of his ST."""
        if self.thrust or self.swing or not self.striking_bonus:
            return self.thrust, self.swing
        striking_st = self.fighter.st + self.striking_bonus
        return str(strength.thrust(striking_st)), str(strength.swing(striking_st))

    def _apply_traits(self) -> Tolerance:
        """Bring the fighter to the sheet's totals. Gives the Injury Tolerance that he has with every power off."""
        left, others = list[str](), list[str]()
        switched: set[str] = set()
        own_tolerance, has_reserve = (
            self.fighter.tolerance,
            any(one.name == energy.RESERVE for one in self.fighter.pools),
        )
        # What is always there comes first, so that a power's share is only what it adds to that.
        for trait in sorted(self.traits, key=traits.is_switched):
            if pool := monsters.reserve(trait):
                self.add_pool(None if has_reserve and pool.name == energy.RESERVE else pool)  # a score holds it already
            elif (changes := traits.changes_of(trait, self.fighter.max_hp)) is not None:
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
            self.warnings.append(f"{NO_RULE_ACTS}{some(left, MOST_NAMED)}.")
        return own_tolerance

    def _has_only_tough_skin(self) -> bool:
        plain = [one for one in self.traits if traits.is_dr(one) and not (one.layers or one.dr)]
        torso = hit_locations.torso(self.fighter).armour
        total, rigid = torso.dr + self.fighter.armour.dr, torso.rigid + self.fighter.armour.rigid
        skin = sum(one.level for one in plain if one.detail("tough skin"))
        return 0 < total <= skin and not rigid

    def _name_modifiers(self) -> None:
        """Those that no rule has read, on the traits that are in play."""
        told = "\n".join(notice.text for notice in ranked(self.warnings))
        unread = [
            f"{one.name} on {trait.name}"
            for trait in self.traits
            if trait.usages or traits.changes_of(trait) is not None
            for one in trait.modifiers
            if not (one.read or one.applied) and excerpt(one.name, 40) not in told
        ]
        name_all("Modifiers that count only as far as the sheet's numbers show them", unread, self.warnings)

    def _caution(self, trait: Trait, changes: Changes) -> None:
        name = excerpt(trait.name)
        if detail := trait.detail(*_NOT_APPLIED, "single skill", *(() if traits.is_dr(trait) else ("limited",))):
            self.warnings.append(Notice(f"{name}: not applied: {excerpt(detail.name)}.", serious=traits.is_dr(trait)))
        conditions = [one.name for one in trait.details if _CONDITION.search(one.words) and not one.read]
        if conditions and self.printed:  # other sheets have modifiers, which are named apart
            self.warnings.append(Notice(f"{name}: played without its condition: {excerpt(conditions[0])}."))
        if traits.is_switched(trait) and any(isinstance(value, list) for value in changes.values()):
            self.warnings.append(f"{name} stays on when it is switched off.")
        if "invisible" in changes and not trait.member:
            self.warnings.append(Notice(f"{name} is on as the fight starts.", Fix("set", "invisible"), serious=False))
        if traits.is_dr(trait) and not trait.layers and (detail := trait.detail("ablative", "semi-ablative")):
            self.warnings.append(Notice(f"{name}: not applied: {excerpt(detail.name)}."))
        if "hardened" in changes:
            layered = self.armoured or sum(traits.is_dr(one) and not one.layers for one in self.traits) > 1
            text = "Hardened is applied to all DR, worn armour included."
            self.warnings.append(Notice(text, Fix("set", "hardened"), serious=layered))
        if "supernatural_durability" in changes and not changes["weakness"]:
            self.warnings.append(
                Notice("Supernatural Durability: the sheet names no weakness.", Fix("set", "weakness"), serious=False)
            )
        if trait.kind == "weapon master":
            self.warnings.append("Weapon Master is applied to every weapon.")
