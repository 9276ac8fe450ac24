"""A fighter's weapons, abilities and sets, from the traits and attack lines on a sheet."""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import astuple

from onmark.core.text import fold
from onmark.game.notices import Fix, Notice
from onmark.gurps.model.body import TOLERANCES
from onmark.gurps.model.fighter import AbilitySet, Fighter
from onmark.gurps.model.weapon import Ability, Aid, Weapon
from onmark.sheets.gurps.common import harm, strength, traits, weapons
from onmark.sheets.gurps.common.names import Names, short
from onmark.sheets.gurps.common.parts import Alternatives, Member, Trait, Usage, Warnings, name_all, some
from onmark.sheets.gurps.common.rows import within_limit
from onmark.sheets.gurps.powers import limits

MOST_ATTACKS = 500  # and as many powers
_MINUTE = 60
_RIDER = re.compile(r"follow.?up|linked")


def _throws(usages: list[Usage]) -> list[Usage]:
    """The throws of weapons that are also used in the hand. Each is given a mode, so that it has no plain name."""
    in_hand = {fold(short(usage.owner)) for usage in usages if not usage.ranged}
    found = []
    for usage in (usage for usage in usages if usage.ranged and fold(short(usage.owner)) in in_hand):
        nameless = fold(short(usage.usage)) in fold(short(usage.owner))
        by_muscle = not usage.natural and fold(usage.range).startswith(("x", "st"))
        if weapons.is_thrown(usage) or (nameless and by_muscle):
            usage.usage = "Thrown" if nameless else usage.usage
            found.append(usage)
    return found


class Arsenal:
    def __init__(self, fighter: Fighter, skills: Mapping[str, int], thrust: str, swing: str, warnings: Warnings):
        self.fighter, self.skills, self.warnings = fighter, skills, warnings
        self.muscle = strength.muscle(fighter.st, thrust, swing)
        self.names, self.set_names, self.items = Names(), Names(), Names()
        self.sets: dict[Alternatives, AbilitySet] = {}
        self.sources: dict[str, list[str]] = {}
        self.unskilled: list[Weapon] = []
        self.throws: list[Usage] = []
        self.powers: list[tuple[Ability, list[Trait]]] = []

    def fill(self, all_traits: list[Trait], usages: list[Usage], in_order: bool) -> None:
        """The default is the first usable attack if they are `in_order`, or else the best."""
        implied = [trait for trait in all_traits if traits.lacks_attack_line(trait) and not (in_order and usages)]
        for trait in implied:
            trait.usages = [weapons.implied(trait, self.fighter, self.skills)]
        powers: dict[Member | Trait, list[Trait]] = {}
        for trait in all_traits:
            for usage in trait.usages:
                usage.group = trait.group
            if trait.usages or traits.is_switched(trait):
                powers.setdefault(trait.member or trait, []).append(trait)
        within_limit(len(usages) + sum(len(trait.usages) for trait in all_traits), MOST_ATTACKS, "attacks")
        within_limit(len(powers), MOST_ATTACKS, "powers")

        self.throws = _throws([*usages, *(usage for trait in all_traits for usage in trait.usages)])
        things: dict[int, list[Usage]] = {}
        for usage in usages:
            things.setdefault(usage.item, []).append(usage)
        for thing in things.values():
            self._arm(thing)
        armed: dict[Trait, list[Weapon]] = {}
        for power, its_traits in powers.items():
            armed |= self._empower(power, its_traits)
        for trait, own in armed.items():
            if not self._carried(trait, own) and trait in implied:
                said = (
                    f"{own[0].name} has no attack line on the sheet, so it is guessed from the trait: "
                    f"skill {own[0].skill}, {own[0].damage or 'damage unknown'}"
                    + (f", range {trait.usages[0].range}." if trait.usages[0].range else ".")
                )
                self.warnings.append(Notice(said, Fix("weapon", "skill", own[0].name)))
        self.fighter.sets = list(self.sets.values())
        self._give_aids()
        self._warn(all_traits)
        if not in_order:  # a stat block names its own leftovers
            self._name_notes()
        self._choose_default(in_order)

    def _weapon(self, name: str, usage: Usage) -> Weapon:
        usage.blow = usage.blow or strength.blow_of(usage.damage)
        usage.damage = strength.resolved(usage.damage, self.muscle)
        return weapons.weapon(name, usage, self.fighter, self.skills, self.warnings)

    def _arm(self, usages: list[Usage]) -> list[Weapon]:
        """The weapons for one thing's usages."""
        carriers: list[Weapon] = []
        riders: list[tuple[Weapon, bool]] = []
        several = sum(not _RIDER.match(fold(usage.usage)) for usage in usages) > 1
        for usage in usages:
            one = self._weapon(self.names.of(usage, several or usage in self.throws), usage)
            if carriers and (rider := _RIDER.match(fold(usage.usage))):
                one.skill = usage.skill or carriers[0].skill
                riders.append((one, rider[0] == "linked"))
                continue
            carriers.append(one)
            if not usage.skill:
                self.unskilled.append(one)
        made = list(carriers)
        for one, linked in riders:
            if linked or not self._attach(one, carriers):
                made.append(one)
            for carrier in carriers if linked else ():
                carrier.link = carrier.link or one.name
        if len(made) > 1 and not usages[0].natural:
            item = self.items.new(short(usages[0].owner))
            for one in made:
                one.item = item
        self.fighter.weapons += made
        return made

    def _attach(self, rider: Weapon, carriers: list[Weapon]) -> bool:
        """Make one weapon the follow-up of others, if its damage is known and they are free to carry it."""
        free = [one for one in carriers if one.follow_up is None]
        if rider.damage is None or not free:
            return False
        for carrier in free:
            carrier.follow_up = rider.damage
            carrier.follow_up_resist, carrier.cycles, carrier.every = rider.resist, rider.cycles, rider.every
            carrier.inflicts = rider.inflicts if rider.damage.type == "aff" else carrier.inflicts
        self.warnings.append(f"{rider.name} ({rider.damage}) is the follow-up of {some([one.name for one in free])}.")
        return True

    def _carried(self, trait: Trait, own: list[Weapon]) -> bool:
        """A trait with `Follow-Up, Fangs` joins the fangs, and is no longer a weapon of its own."""
        modifier = trait.detail("follow-up")
        if modifier is None or len(own) != 1 or own[0].follow_up:
            return False
        if traits.is_a_body_part(trait):  # on teeth, the modifier marks the carrier
            said = f"{own[0].name} carries a follow-up, but its line does not say what that does."
            self.warnings.append(Notice(said, Fix("weapon", "follow_up", own[0].name)))
            return False
        words = re.findall(r"[^\W\d]{3,}", f"{modifier.words.removeprefix('follow-up')} {fold(modifier.notes)}")
        words += ["bite"] if {"teeth", "fangs"} & set(words) else []
        others = [one for one in self.fighter.weapons if one is not own[0]]
        for word in [] if trait.member else words[:10]:
            if self._attach(own[0], [one for one in others if word.removesuffix("s") in fold(one.name)]):
                self.fighter.weapons = others
                return True
        self.warnings.append(f"{own[0].name} is a follow-up, but is listed as an attack of its own.")
        return False

    def _empower(self, power: Member | Trait, its_traits: list[Trait]) -> dict[Trait, list[Weapon]]:
        """The weapons of one trait, or of one member of a set, and an ability if there is more than that to switch."""
        lines = [usage for trait in its_traits for usage in trait.usages]
        switched = [trait for trait in its_traits if traits.is_switched(trait)]
        gives_more = any(one.dr or one.bonuses or one.layers or one.aids or one.tolerance != "none" for one in switched)
        if len(lines) == 1 and not gives_more:
            lines[0].owner = power.name  # Magic Missile, not the Crushing Attack inside it
        armed = {trait: self._arm(trait.usages) for trait in its_traits if trait.usages}
        parts: list[Ability] = [one for own in armed.values() for one in own]
        if not parts or gives_more:
            parts.append(self._ability(power, switched))
        source, named = next((found for found in map(traits.power_of, its_traits) if any(found)), ("", ""))
        for part in parts:
            part.source, part.power = source, named
        if source or named:
            guess = f"{source} ({named})" if source and named else source or named
            self.sources.setdefault(guess, []).append(parts[0].name if len(parts) == 1 else short(power.name))
        if isinstance(power, Member):
            self._enrol(power, parts)
        return armed

    def _ability(self, power: Member | Trait, switched: list[Trait]) -> Ability:
        field = isinstance(power, Trait) and traits.is_dr(power) and power.detail("force field")
        ability = Ability(name=self.names.new("Force Field" if field else short(power.name), power.name))
        ability.dr = sum(trait.dr for trait in switched)
        ability.flexible = ability.dr > 0 and all(trait.flexible for trait in switched if trait.dr)
        bonuses = Counter[str]()
        for trait in switched:
            bonuses.update(trait.bonuses)
        ability.changes = {key: amount for key, amount in bonuses.items() if amount}
        ability.tolerance = max((trait.tolerance for trait in switched), key=TOLERANCES.index, default="none")
        # Until the engine chooses what is on, the fighter is to have the sheet's own numbers.
        in_the_totals = ability.changes or ability.tolerance != "none"
        ability.off = not in_the_totals and not all(trait.counted for trait in switched)
        ability.attack = any(map(traits.is_attack, switched))
        for trait in switched:
            if not trait.usages:  # an attack pays for itself
                limits.read_costs(ability, trait.details)
            for layer in trait.layers:
                layer.power = ability.name
        if ability.fp and not isinstance(power, Member):
            self._start_paying(ability, switched)
        self.fighter.abilities.append(ability)
        self.powers.append((ability, switched))
        return ability

    def _start_paying(self, ability: Ability, switched: list[Trait]) -> None:
        """A power that costs FP starts off, unless the sheet's numbers have it on."""
        if ability.dr or ability.changes or any(trait.layers or trait.aids for trait in switched):
            ability.paid_for = _MINUTE
            self.warnings.append(f"{ability.name} is on, as on the sheet, and costs FP after the first minute.")
        else:
            ability.switched_off = ability.off = True

    def _give_aids(self) -> None:
        """Now that every weapon has its name."""
        names = {id(usage): name for name, usage in self.names.usages.items()}
        for ability, switched in self.powers:
            for usage, aid in (pair for trait in switched for pair in trait.aids if id(pair[0]) in names):
                earlier = ability.aids.get(names[id(usage)], Aid())
                ability.aids[names[id(usage)]] = Aid(*map(sum, zip(astuple(earlier), astuple(aid), strict=True)))

    def _enrol(self, member: Member, parts: list[Ability]) -> None:
        own = [part.name for part in parts if len(parts) == 1 or fold(part.name) == fold(short(member.name))]
        setting = own[0] if own else self.names.new(short(member.name), member.name)
        if member.set not in self.sets:
            name = self.set_names.new(short(member.set.name) or "Alternatives")
            self.sets[member.set] = AbilitySet(name, setting, member.set.sheet, slots=member.set.slots)
        for part in parts:
            part.set, part.cost = self.sets[member.set].name, member.cost
            part.member = setting if len(parts) > 1 else ""

    def _warn(self, all_traits: list[Trait]) -> None:
        fighter = self.fighter
        harm.warn_of_unread([one for one in fighter.weapons if one.text or not (one.parry or one.block)], self.warnings)
        if self.unskilled:
            guesses = some([f"{one.name} {one.skill}" for one in self.unskilled])
            said = f"No skill level is given, so these are guessed from DX: {guesses}."
            self.warnings.append(Notice(said, Fix("weapon", "skill", self.unskilled[0].name)))
        if active := [f"{one.active} in {one.name}" for one in fighter.sets]:
            self.warnings.append(f"A sheet does not say which setting is active, so it is the first: {some(active)}.")
        for source, names in self.sources.items():
            self.warnings.append(f"The power source is guessed to be {source} for {some(names)}.")
        talents = [one.name for one in all_traits if one.kind.endswith(" talent") and one.kind != "wild talent"]
        if talents and any(one.source or one.power for one in fighter.weapons):
            self.warnings.append(f"{some(talents)} is not added to any attack; if it applies, give the weapon talent=.")

    def _name_notes(self) -> None:
        """A word or two is a skill's name or a page."""
        notes = {name: usage.notes.strip() for name, usage in self.names.usages.items()}
        unplayed = [
            f"{name} ({note})" for name, note in notes.items() if len(note.split()) > 2 and not _RIDER.match(fold(note))
        ]
        name_all("Notes on attacks, which are yours to play", unplayed, self.warnings)

    def _choose_default(self, in_order: bool) -> None:
        fighter = self.fighter
        active = {(one.name, one.active) for one in fighter.sets}
        usable = [one for one in fighter.weapons if one.damage and (not one.set or (one.set, one.setting) in active)]
        usable = [one for one in usable if not one.spell]
        if not usable:
            usable = [self._weapon(self.names.new("Punch"), weapons.punch(fighter, self.skills))]
            self.warnings.append(f"No usable attack was found, so a punch for {usable[0].damage} was added.")
        usable = [one for one in usable if not one.thrown] or usable
        first = usable[0] if in_order else max(usable, key=weapons.worth)
        fighter.weapons = [first, *(one for one in fighter.weapons if one is not first)]
