"""The target's state between attacks, and the rolls to hit and defend against him in each such state."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from onmark.core.enumeration import outcomes
from onmark.core.state import Effect
from onmark.core.table import QUIET, Table
from onmark.game.understood import UNKNOWN, NotUnderstood
from onmark.gurps.model import conditions
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import DefenceKind
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.odds.shortcuts import ReadCache, written_to
from onmark.gurps.rules.attack import defence, to_hit
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.injury.consequences import COLLAPSES, inflict

H = TypeVar("H", bound=Hashable)
Snapshot = bytes  # the target and his botched defences, encoded, so that every field counts with no list of them

_ENCODE = msgspec.msgpack.Encoder().encode
_DECODE = msgspec.msgpack.Decoder(tuple[Fighter, Botches]).decode

# These are left out of snapshots, which would otherwise be too many. The first follow from the injury so far, which is
# kept beside the snapshot. The others must not be read by a roll to hit or defend: if one is, the method stands aside.
_FROM_INJURY = ("hp", "pain", "fresh_pain", "shock")
_LIMBS_LOST = ("crippled", "severed")
_UNTRACKED = (*_LIMBS_LOST, "lost_turns", "lost_to", "defended")
_NO_BULK = {"body": None, "skills": (), "spells": ()}  # no attack changes these, and they are slow to encode


def counts_hands(target: Fighter) -> bool:
    """Whether a defence of his depends on the arms that he has left. They are then taken to stay as they are."""
    return any(one.hands and (one.parry is not None or one.block is not None) for one in target.weapons)


class Rolled(NamedTuple):
    """What the rolls to hit and defend have made of an Attack, as far as its target is concerned."""

    hits: int = 0
    near_miss: bool = False
    margin: int = 0
    critical: bool = False
    stopped_by: Literal["", DefenceKind] = ""
    fumbled: bool = False  # these two fall on the attacker, and are kept only where his `fumbles` are followed
    overreached: bool = False

    @classmethod
    def of(cls, attack: Attack, fumbles: bool = False) -> "Rolled":
        own = (attack.fumbled, attack.overreached) if fumbles else ()
        return cls(attack.hits, attack.near_miss, attack.margin, attack.critical, attack.stopped_by, *own)

    @property
    def succeeds(self) -> bool:
        """Whether the attack roll did, before any defence."""
        return self.hits > 0 and not self.near_miss

    def on(self, attack: Attack) -> Attack:
        attack = replace(attack)
        attack.hits, attack.near_miss, attack.margin, attack.critical, attack.stopped_by = self[:5]
        attack.fumbled, attack.overreached = self.fumbled, self.overreached
        return attack


# Besides those, the proxies for its parts are put in.
_WRITABLE = {*Rolled._fields, "attacker", "target", "weapon", "off_by"}


class Defended(NamedTuple):
    rolled: Rolled
    snapshot: Snapshot


class Defender:
    """`injury` is always what he has taken since the line began."""

    def __init__(self, target: Fighter) -> None:
        # The rolls to keep an Aim or concentration change nothing that odds speak of.
        self.target = replace(target, sheet="", aim=None, concentrating=0, signalled=0)
        self._bulk = {name: getattr(target, name) for name in _NO_BULK}
        self._reset = {name: getattr(target, name) for name in (*_FROM_INJURY, *_UNTRACKED)}
        self._unknown = [name for name in _UNTRACKED if name not in _LIMBS_LOST or not counts_hands(target)]
        places = hit_locations.body_of(target).locations
        self._useless_limbs = {conditions.STRAINED_ARM, *(conditions.numb(place.name) for place in places)}
        self._attack_rolls: ReadCache[dict[Rolled, float]] = ReadCache()
        self._defences: ReadCache[dict[Defended, float]] = ReadCache()
        self._posed: dict[tuple[Snapshot, int], Fighter] = {}
        fighter, botches = self.restore(_ENCODE((self.target, Botches())))
        self.start = self.snapshot(fighter, botches)
        inflict(QUIET, fighter, COLLAPSES)
        self.fallen = self.snapshot(fighter, botches)

    def snapshot(self, fighter: Fighter, botches: Botches) -> Snapshot:
        """It first clears, on the fighter himself, all that snapshots leave out."""
        for name, value in self._reset.items():
            setattr(fighter, name, value)
        for weapon in fighter.weapons:
            # How it was lost makes no difference to a defence, unless it still fills a hand or shields.
            if weapon.mishap:
                is_kept = weapon.mishap == "unready" and weapon.block is not None
                is_kept = is_kept or bool(weapon.hands and gear.in_hand(weapon))
                weapon.mishap, weapon.parries = "unready" if is_kept else "dropped", 0
        fighter.effects = list(filter(self._is_tracked, fighter.effects))
        if any(getattr(fighter, name) is not value for name, value in self._bulk.items()):
            raise NotUnderstood("an attack changes his body, skills or spells")
        return _ENCODE((replace(fighter, **_NO_BULK), botches))

    def _is_tracked(self, effect: Effect) -> bool:
        return bool(effect.changes) or not self._useless_limbs.issuperset(effect.imposes)

    def restore(self, snapshot: Snapshot, injury: int = 0) -> tuple[Fighter, Botches]:
        fighter, botches = _DECODE(snapshot)
        for name, value in self._bulk.items():
            setattr(fighter, name, value)
        if injury:
            wounds.take(QUIET, fighter, wounds.wound_of(fighter, hit_locations.torso(fighter), injury))
        return fighter, botches

    def _facing_attack(self, snapshot: Snapshot, injury: int) -> tuple[Fighter, Botches]:
        fighter, botches = self.restore(snapshot, injury)
        for name in self._unknown:
            setattr(fighter, name, UNKNOWN)
        return fighter, botches

    def posed(self, snapshot: Snapshot, injury: int = 0) -> Fighter:
        """For rules that only read him."""
        if (snapshot, injury) not in self._posed:
            self._posed[snapshot, injury] = self._facing_attack(snapshot, injury)[0]
        return self._posed[snapshot, injury]

    def attack_rolls(
        self, attack: Attack, snapshot: Snapshot, injury: int = 0, fumbles: bool = False
    ) -> dict[Rolled, float]:
        def enumerated(attack: Attack, attacker: Fighter, target: Fighter) -> dict[Rolled, float]:
            def roll(table: Table) -> Rolled:
                to_hit.roll(table, attack)
                return Rolled.of(attack, fumbles)

            attack.attacker, attack.target = attacker, target
            return _outcomes(attack, Rolled(), roll)

        key = attack.attacker.name, attack.hit_modifiers, fumbles
        return self._attack_rolls.get(key, [attack, attack.attacker, self.posed(snapshot, injury)], enumerated)

    def defences(
        self, attack: Attack, rolled: Rolled, snapshot: Snapshot, injury: int = 0, fumbles: bool = False
    ) -> dict[Defended, float]:
        """After the roll to hit. Attacks that are defended alike share the work."""

        def enumerated(attack: Attack, attacker: Fighter, weapon: Weapon) -> dict[Defended, float]:
            def defend(table: Table) -> Defended:
                attack.target, botches = self._facing_attack(snapshot, injury)
                defence.defend(table, attack, botches)
                return Defended(Rolled.of(attack, fumbles), self.snapshot(attack.target, botches))

            attack.attacker, attack.weapon = attacker, weapon
            return _outcomes(attack, rolled, defend)

        key = snapshot, injury, rolled, fumbles, attack.defence_modifiers if rolled.hits and not rolled.critical else ()
        return self._defences.get(key, [attack, attack.attacker, attack.weapon], enumerated)


def _outcomes(proxy: Attack, start: Rolled, rule: Callable[[Table], H]) -> dict[H, float]:
    """Of a rule that fills in the rolled fields of a proxy for an attack, and may change nothing else of it."""

    def play(table: Table) -> H:
        vars(proxy).update(fields)
        return rule(table)

    fields = start._asdict()
    found = outcomes(play)
    if written_to(proxy) - _WRITABLE:
        raise NotUnderstood("a roll changes more of the attack")
    return found
