"""A GCS sheet's tree of traits: which are on, which are alternative abilities, and what those are priced from."""

import re
from fractions import Fraction
from typing import Literal

from onmark.core.errors import Refused
from onmark.core.limits import MOST_SCORE
from onmark.core.text import excerpt, fold
from onmark.game.notices import Notice
from onmark.gurps.model.fighter import Percent, Priced
from onmark.gurps.model.weapon import SPEED_QUARTERS, STRIKING_ST
from onmark.gurps.rules.character.pricing import cost
from onmark.sheets.gurps.common import traits
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.parts import MOST_NAMED, Alternatives, Member, Modifier, Trait, Warnings, some
from onmark.sheets.gurps.common.rows import Row, within_limit
from onmark.sheets.gurps.gcs import sheet_rows
from onmark.sheets.gurps.gcs.sheet_rows import MOST_MODIFIERS, Source

MOST_APPLIED = 20_000
_MOST_IN_A_POWER = 3  # a container of more traits is a template, whose name says nothing of any one attack
_SELF_CONTROL = {1: "2.5", 6: "2", 7: "1.83", 8: "1.67", 9: "1.5", 10: "1.33", 11: "1.17", 13: "0.83", 14: "0.67"}
_SELF_CONTROL |= {15: "0.5"}
_FREQUENCY = {6: "0.5", 12: "2", 15: "3", 18: "4"}
_REACH: dict[str, Literal["base", "levels"]] = {"base_only": "base", "levels_only": "levels"}
_ADJUSTMENT = re.compile(r"(x?)\s*([+-]?\d{0,7}\.?\d{1,7})(?:/([1-9]\d{0,6}))?\s*(%?)(x?)")
# What one point of each attribute adds to, with the scores that are derived from it.
_FIELDS: dict[str, dict[str, int]] = {
    **{key: {key: 1} for key in ("will", "per", "dodge", "parry", "block", "sm")},
    "st": {"st": 1, "hp": 1},
    "dx": {"dx": 1, SPEED_QUARTERS: 1},
    "iq": {"iq": 1, "will": 1, "per": 1},
    "ht": {"ht": 1, SPEED_QUARTERS: 1, "fp": 1},
    "hp": {"hp": 1},
    "fp": {"fp": 1},
    "basic_speed": {SPEED_QUARTERS: 4},
    "basic_move": {"move": 1},
}


class TraitReader:
    def __init__(self, sheet: Row, draft: Draft) -> None:
        self.sheet, self.draft = sheet, draft
        self.key = "traits" if "traits" in sheet else "advantages"
        self.multiplicative = sheet.row("settings").flag("use_multiplicative_modifiers")
        self.sources: list[Source] = []
        self.off: list[str] = []
        self.applied = 0

    def read(self) -> list[Source]:
        """Adds the traits that are on to the draft."""
        self.sheet.tree(self.key)  # refuses too many
        for row in self.sheet.rows(self.key):
            self._read(row, [], None)
        if self.off:
            self.draft.warnings.append(f"Switched off on the sheet, so left out: {some(self.off, MOST_NAMED)}.")
        return self.sources

    def _read(self, row: Row, inherited: list[Row], member: Member | None) -> None:
        name = sheet_rows.words(row, "name")
        if row.flag("disabled"):
            self.off.append(name)
        elif _is_set(row) and member is None:
            self._set(row, inherited)
        elif sheet_rows.is_container(row):
            if _is_set(row):
                self.draft.warnings.append(f"{excerpt(name)} is a set inside a member, and all of it works at once.")
            modifiers = self._modifiers(row, inherited)
            if row.rows("weapons") or (member and not row.rows("children")):
                self._trait(row, name, inherited, member)
            first = len(self.draft.traits)
            for child in row.rows("children"):
                self._read(child, modifiers, member)
            if len(inside := self.draft.traits[first:]) <= _MOST_IN_A_POWER:
                for trait in inside:
                    trait.group = trait.group or name
        else:
            self._trait(row, name, inherited, member)

    def _modifiers(self, row: Row, inherited: list[Row]) -> list[Row]:
        """A container's modifiers apply to all that it holds."""
        found = [*sheet_rows.active_modifiers(row), *inherited]
        self.applied += len(found)
        within_limit(len(found), MOST_MODIFIERS, "modifiers on one trait or item")
        within_limit(self.applied, MOST_APPLIED, "modifiers in use")
        return found

    def _set(self, row: Row, inherited: list[Row]) -> None:
        priced = self.priced(row, inherited)
        total, calc = cost(priced), row.row("calc")
        if "points" in calc and calc.number("points") != total:
            self.draft.warnings.append(
                f"{priced.name} comes to {total} points, but the sheet has {calc.text('points')}."
            )
        self._members(row, priced, inherited, Alternatives(priced.name, priced, priced.slots))

    def _members(self, row: Row, priced: Priced, inherited: list[Row], alternatives: Alternatives) -> None:
        """A set that is itself a member has one setting at a time too, so its members join the outer set."""
        modifiers = self._modifiers(row, inherited)
        for child, price in zip(row.rows("children"), priced.children or [], strict=True):
            if _is_set(child) and not child.flag("disabled"):
                self._members(child, price, modifiers, alternatives)
            else:
                self._read(child, modifiers, Member(alternatives, price.name, cost(price)))

    def _trait(self, row: Row, name: str, inherited: list[Row], member: Member | None) -> None:
        source = Source(row, name, sheet_rows.active_modifiers(row))
        if source.switched_off:
            if all(source.switches()) and not (member or row.rows("weapons")):
                self.off.append(name)
                return
            self.off.append(f"bonuses from {name}")
        modifiers = [_modifier(one, row) for one in self._modifiers(row, inherited)]
        calc = row.row("calc")
        levels = max(0, calc.whole("current_level", row.whole("levels")))
        trait = Trait(name, levels, sheet_rows.notes(row), modifiers, calc.whole("points") or None, member=member)
        trait.usages = sheet_rows.usages(row, name, self.draft.warnings)
        for usage in trait.usages:
            usage.natural, usage.modifiers = True, modifiers
            if attack := traits.completed_attack(trait, usage):
                has = f"only {usage.damage!r} for its damage" if usage.damage else "no damage"
                which = excerpt(f"{name} {usage.usage}" if len(trait.usages) > 1 else name)
                self.draft.warnings.append(Notice(f"{which} has {has} on the sheet: {attack} is a guess."))
                usage.damage = attack
                if attack.endswith("aff"):  # what it inflicts may be in the trait's notes
                    usage.notes = f"{usage.notes} {trait.notes}"
        source.trait, trait.self_control = trait, max(0, row.whole("cr"))
        trait.switchable = row.flag("switched_on") and set(source.switches()) == {True}
        trait.in_totals = {one.text("type") for one, _ in source.features()} == {"attribute_bonus"}
        if traits.is_switched(trait):
            self._bonuses(source, trait)
        self.sources.append(source)
        self.draft.traits.append(trait)

    def _bonuses(self, source: Source, trait: Trait) -> None:
        features = [one for one, _ in source.features()]
        given = {one.text("attribute") for one in features if one.text("type") == "attribute_bonus"}
        for attribute in sorted(given & _FIELDS.keys()):
            size = sheet_rows.bonus([source], attribute)
            for field, each in _FIELDS[attribute].items():
                trait.bonuses[field] = trait.bonuses.get(field, 0) + int(size * each)
        if striking := int(sheet_rows.bonus([source], "st", "striking_only")):
            trait.bonuses[STRIKING_ST] = striking
        if "st" in given:
            self.draft.warnings.append(f"While {excerpt(trait.name)} is off, thrown ranges and bonuses per die stay.")

    def priced(self, row: Row, inherited: list[Row]) -> Priced:
        """What a trait's price is worked out from. The stored total plays no part."""
        name = excerpt(sheet_rows.words(row, "name"), 100)
        if row.flag("disabled"):
            return Priced(name)
        modifiers = self._modifiers(row, inherited)
        if sheet_rows.is_container(row):
            children = [self.priced(child, modifiers) for child in row.rows("children")]
            named = re.search(r"\b(\d\d?) slots\b", fold(name))
            slots = min(max(1, row.whole("alternative_slots", int(named[1]) if named else 1)), max(1, len(children)))
            return Priced(name, children=children, alternatives=_is_set(row), slots=slots)
        priced = Priced(name, multiplicative=self.multiplicative, round_down=row.flag("round_down"))
        base, each, levels = row.exact("base_points"), row.exact("points_per_level"), row.exact("levels")
        times = Fraction(_SELF_CONTROL.get(row.whole("cr"), 1)) * Fraction(_FREQUENCY.get(row.whole("frequency"), 1))
        for modifier in modifiers:
            kind, size = _adjustment(modifier, self.draft.warnings)
            repeats = levels if modifier.flag("use_level_from_trait") else modifier.exact("levels")
            size *= repeats if repeats > 0 else 1
            reach = _REACH.get(modifier.text("affects"))
            if kind == "percentage":
                label = excerpt(sheet_rows.words(modifier, "name", owner=row))
                priced.percents.append(Percent(label, str(size), reach or "all"))
            elif kind == "multiplier":
                times *= size
            elif reach == "levels":
                each += size
            else:
                base += size
        if max(abs(times), abs(base), abs(each * levels), Fraction(times.denominator, 10**12)) > MOST_SCORE:
            raise Refused(f"the price of {excerpt(name)} is past the limit of {MOST_SCORE:,}")
        priced.base, priced.levels, priced.times = str(base), str(each * levels), str(times)
        return priced


def _modifier(row: Row, owner: Row) -> Modifier:
    name, notes = sheet_rows.words(row, "name", owner=owner), sheet_rows.notes(row, owner)
    return Modifier(name, notes, row.whole("levels"), _dear(row), read=bool(row.rows("features")))


def _is_set(row: Row) -> bool:
    return row.text("container_type") == "alternative_abilities"


def _dear(modifier: Row) -> bool:
    return bool(re.match(r"\+?0*\.?0*[1-9]", modifier.text("cost_adj", "cost")))


def _adjustment(modifier: Row, warnings: Warnings) -> tuple[str, Fraction]:
    """Its kind, in the words of the older versions, and its size."""
    if "cost_adj" not in modifier:
        return modifier.text("cost_type") or "percentage", modifier.exact("cost")
    found = _ADJUSTMENT.fullmatch(fold(modifier.text("cost_adj")).replace(",", "."))
    if not found:
        warnings.append(
            f"The modifier cost {excerpt(modifier.text('cost_adj'))!r} was not understood, and counts as 0."
        )
        return "points", Fraction(0)
    size = Fraction(found[2]) / int(found[3] or 1)
    if found[1] or found[5]:
        return "multiplier", size / 100 if found[4] else size
    return "percentage" if found[4] else "points", size
