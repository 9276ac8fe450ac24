"""Powers, talents and equipment: what each becomes in a fight."""

from dataclasses import dataclass, field

from onmark.core.text import listed
from onmark.game.notices import Notice
from onmark.hero.model.powers import Power
from onmark.hero.rules.multipowers import turn
from onmark.sheets.hero.hdc import attacks, powers
from onmark.sheets.hero.hdc.attacks import Attack
from onmark.sheets.hero.hdc.entries import CONTAINERS, Entry
from onmark.sheets.hero.hdc.reading import Reading


@dataclass
class Purchases:
    reading: Reading
    skills: list[tuple[Entry, list[str]]] = field(default_factory=list)  # each with the attacks that it is built into
    _doubtful: list[str] = field(default_factory=list)  # defences that are off, though they may well apply
    _suits: list[Power] = field(default_factory=list)

    def read(self, entry: Entry, gear: bool) -> None:
        reading = self.reading
        if entry.tag in CONTAINERS:
            reading.settled.add(entry.element)  # its modifiers are read with each of its slots
            if entry.tag == "VPP":
                reading.warnings.append(
                    f"{entry.label} is a power pool: only the powers listed on the sheet are known."
                )
            return
        if not all(one.yes("CARRIED", default=True) for one in (entry, *entry.above())):
            reading.warnings.append(f"{entry.label} is not carried, so it is left out.")
            reading.settled.add(entry.element)
            return
        weapons, gifts, skills, others = list[Attack](), list[Power](), list[Entry](), list[Entry]()
        for part in entry.parts():
            if part.tag == "POWER" and part.id in attacks.POINTS_A_DIE:
                weapons.append(Attack(attacks.read_attack(reading, part), part))
            elif (gift := powers.gift_of(reading, part)) is not None:
                gifts.append(powers.read_power(reading, part, gift))
            elif part.id == "AUTOMATON" and part.word("OPTIONID") == "CANNOTBESTUNNED":
                reading.fighter.unstunnable = True
                reading.use(part)
            elif part.id == "AUTOMATON" and part.word("OPTIONID").startswith("NOSTUN"):
                reading.warnings.append(Notice(f"{part.label}: Takes No STUN is not played, so ignore the STUN done."))
                reading.settled.add(part.element)
            else:
                (skills if part.tag == "SKILL" else others).append(part)
        for part in others:
            reading.skip(part)
        names = self._arm(entry, attacks.combined(weapons), whole_slot=bool(others))
        self.skills += [(skill, names) for skill in skills]
        for power in powers.merged([power for power in gifts if power.changes]):
            self._empower(entry, power, gear)

    def _arm(self, entry: Entry, weapons: list[Attack], whole_slot: bool) -> list[str]:
        """A slot with parts whose points are not known claims the whole reserve."""
        reading = self.reading
        for weapon, part in weapons:
            points, weapon.points, weapon.name = weapon.points, 0, reading.name(entry.label)
            reading.seat(entry, weapon, 10**6 if whole_slot else points)
            reading.file_under(entry, weapon.name)
            reading.fighter.weapons.append(weapon)
            reading.warnings += attacks.warnings_of(weapon, part)
        names = [attack.weapon.name for attack in weapons]
        if len(names) > 1:
            reading.warnings.append(f"{listed(names)} are parts of one power, and are rolled as separate attacks.")
        return names

    def _empower(self, entry: Entry, power: Power, gear: bool) -> None:
        reading, fighter = self.reading, self.reading.fighter
        points, power.points, power.name = power.points, 0, reading.name(entry.label)
        reading.seat(entry, power, points)
        is_limited = bool(power.remark)
        if power.on and powers.covers_one_part(entry, power, gear):
            power.remark = "covers only part of the body"
        elif power.on and any(score.endswith("reduction") and fighter.score(score) for score in power.changes):
            power.remark = "does not add to other Damage Reduction"
        if power.remark and is_limited and not power.pool and powers.is_defence(power):
            self._doubtful.append(power.name)
        on, power.on = not (power.pool or power.remark), False
        fighter.powers.append(power)
        if on and powers.is_suit(entry, power):
            self._suits.append(power)
        else:
            turn(fighter, power, on)

    def finish(self) -> None:
        """Real armour does not add up: the best piece is worn."""
        reading = self.reading
        best = max(self._suits, key=lambda suit: sum(suit.changes.values()) * (suit.activation or 18), default=None)
        for suit in self._suits:
            if suit is best:
                turn(reading.fighter, suit, True)
            else:
                suit.remark = "does not add to other real armour"
        for power in reading.fighter.powers:
            if power.remark:
                text = f"{power.name} is not counted ({power.remark}); switch turns it on."
                reading.warnings.append(Notice(text, serious=power.name in self._doubtful))
            elif power.activation and power.on:
                reading.warnings.append(f"{power.name} works on {power.activation}-, which is rolled for each hit.")
