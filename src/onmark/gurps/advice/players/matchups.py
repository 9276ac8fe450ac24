"""What a veteran knows of each pairing. It is worked out from the fighters as they first stood, but rested, and is
remembered by the few facts that it depends on. So no answer depends on which fights were played before.
"""

from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.gurps.actions.attacks import damage_with
from onmark.gurps.advice.blows import PLAIN, Blows, Guard, Spot, Way, best_way, guard_against
from onmark.gurps.advice.chances import Burst
from onmark.gurps.advice.harm import Victim, mean
from onmark.gurps.advice.players import spellcraft
from onmark.gurps.advice.players.strategy import kinds_of, share_of_turns
from onmark.gurps.advice.players.worth import FRESH, STANDING, Plight, Stance, worth_of
from onmark.gurps.model import weapon as weapons
from onmark.gurps.model.attack import Declaration
from onmark.gurps.model.fighter import Fighter, forget_fight, forget_turn
from onmark.gurps.model.spell import Charge
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.supplies import costs

FP_PRICE = 0.02  # as a share of a foe
SLIGHT = 0.01  # of a foe: even one who can do nothing is worth this much
_LEAST_USEFUL = 7  # skill, even all-out or with an Aim, below which a location is not worth working out
_MOST_LOOKED_AT = 4  # of his weapons, the best by their plain use


class Arm(Struct, frozen=True, gc=False, cache_hash=True):
    """A weapon, or a spell with some energy in it."""

    place: int  # among his weapons; -1 for a bare punch
    energy: int = 0


FISTS = Arm(-1)


class Rated(NamedTuple):
    value: float  # the share of a fresh foe that a turn with it takes
    arm: Arm


class Threat(Struct, frozen=True, gc=False):
    """What one fighter's plainest attack does to another, as shares of him."""

    usual: float
    undefended: float
    hit: float
    ranged: bool


class Pair(Struct, frozen=True, gc=False):
    """How one fighter stands to one foe."""

    me: str  # the first who is like him
    foe: str
    threat: Threat
    reply: Threat  # the foe's to him
    weight: float  # the harm that a turn spent on this foe would spare his side
    if_open: float  # what multiplies that, while the foe has no defence
    risk: float  # what the foe would gain against him, if he had none
    exchange: float  # what a share of himself is worth, in shares of the foe


class Pick(Struct, frozen=True, gc=False):
    value: float  # less the price of its FP
    arm: Arm
    said: Declaration = Declaration()
    rapid: bool = False


def at_rest(state: State) -> bytes:
    """All that matchups are worked out from. It uses up the state that it is given."""
    for fighter in state.fighters.values():
        forget_fight(fighter)
        forget_turn(fighter)
        fighter.hp, fighter.fp, fighter.crippled, fighter.severed = fighter.max_hp, fighter.max_fp, [], []
        for weapon in fighter.weapons:
            weapons.forget_turn(weapon)
            weapon.fired, weapon.swung_out = 0, False
            weapon.mishap = "broken" if weapon.mishap == "broken" else ""
    return msgspec.msgpack.encode(replace(state, round=0, order=[], turn=-1, up="", bill=[]))


class Matchups:
    """Fighters are given by the name of the first who is like them."""

    def __init__(self, rested: bytes, veterans: frozenset[str]) -> None:
        """`veterans` are the sides that play the default tactic."""
        self._veterans, self.state = veterans, msgspec.msgpack.decode(rested, type=State)
        self.like = kinds_of(self.state)
        self.victim = cache(lambda name: _as_victim(self.state.fighters[name]))
        self.blows, self.threat = cache(self._blows), cache(self._threat)
        self.ranked, self.picks = cache(self._ranked), cache(self._picks)
        self._arms, self._guard = cache(self._arms_of), cache(self._guard_of)
        self._spots, self._ways = cache(self._spots_of), cache(self._ways_with)
        self._beside, self.between = cache(self._with_the_next_best), cache(self._between)

    def _between(self, name: str, foe_name: str) -> Pair:
        """For any two fighters, by their own names."""
        me, foe = self.like[name], self.like[foe_name]
        threat, reply = self.threat(me, foe), self.threat(foe, me)
        return Pair(
            me,
            foe,
            threat,
            reply,
            weight=(reply.usual + SLIGHT) * (threat.usual + SLIGHT / 10),
            if_open=(threat.undefended + SLIGHT) / (threat.usual + SLIGHT),
            risk=reply.undefended - reply.usual,
            exchange=min(3.0, max(1 / 3, (threat.usual + SLIGHT) / (reply.usual + SLIGHT))),
        )

    def _arms_of(self, me: str) -> list[Arm]:
        fighter, found = self.state.fighters[me], []
        for place, weapon in enumerate(fighter.weapons):
            if weapon.spell:
                found += [Arm(place, energy) for energy in spellcraft.charges_for(self.state, fighter, weapon)]
            elif weapon.mishap != "broken" and damage_with(fighter, weapon):
                found.append(Arm(place))
        has_fists = gear.weapon_named(fighter, "punch") in fighter.weapons
        return found if has_fists else [*found, FISTS]

    def _blows(self, me: str, foe: str, arm: Arm) -> Blows | None:
        fighter, target = self.state.named([me, foe])
        weapon = weapon_of(fighter, arm)
        if weapon.spell:
            fighter = replace(fighter, charge=Charge(weapon.spell, arm.energy))
        said = Declaration(shots=min(weapon.rof, weapon.ammo or weapon.rof))
        with suppress(Refused):
            return Blows(self.state, self.victim(foe), declare(self.state, QUIET, fighter, target, weapon, said))
        return None

    def _plainly(self, me: str, foe: str) -> list[tuple[Threat, Arm]]:
        """Each of his arms at the torso, the best first."""
        found = []
        for arm in self._arms(me):
            if blows := self.blows(me, foe, arm):
                hit = mean(blows.harms(), partial(worth_of, blows.attack.target, FRESH))
                spots, melee = [Spot("", 0, Burst.of(blows.attack), hit)], not blows.weapon.ranged
                guards = self._guard(me, foe, arm, STANDING), Guard(None, None)
                usual, undefended = (best_way(PLAIN, spots, blows.skill, one, melee, True).value for one in guards)
                share = self._share(me, arm) * share_of_turns(blows.weapon)
                found.append((Threat(usual * share, undefended * share, hit, not melee), arm))
        return sorted(found, key=lambda pair: -pair[0].usual)

    def _share(self, me: str, arm: Arm) -> float:
        fighter = self.state.fighters[me]
        return (
            spellcraft.share_of_turns(self.state, fighter, weapon_of(fighter, arm), arm.energy) if arm.energy else 1.0
        )

    def _threat(self, me: str, foe: str) -> Threat:
        return next((threat for threat, _ in self._plainly(me, foe)), Threat(0.0, 0.0, 0.0, False))

    def _ranked(self, me: str, foe: str) -> list[Rated]:
        """By the best use of each that keeps his defence and his FP."""
        found = []
        for place, (threat, arm) in enumerate(self._plainly(me, foe)):
            blows, value = self.blows(me, foe, arm), threat.usual
            if blows and (place < _MOST_LOOKED_AT or not value):
                spots, guard = self._spots(me, foe, arm, FRESH, 0), self._guard(me, foe, arm, STANDING)
                way = best_way(PLAIN, spots, blows.skill, guard, not blows.weapon.ranged, True)
                value = way.value * self._share(me, arm)
            found.append(Rated(value, arm))
        return sorted(found, key=lambda one: -one.value)

    def _guard_of(self, me: str, foe: str, arm: Arm, stance: Stance) -> Guard:
        blows = self.blows(me, foe, arm)
        assert blows
        retreats = stance.retreats and blows.attack.target.side in self._veterans
        said = replace(blows.attack.declared, retreat=retreats)
        return guard_against(replace(blows.attack, target=stance.of(blows.attack.target), declared=said))

    def _spots_of(self, me: str, foe: str, arm: Arm, plight: Plight, bonus: int) -> list[Spot]:
        blows = self.blows(me, foe, arm)
        assert blows
        worth = partial(worth_of, blows.attack.target, plight)
        return blows.spots(
            worth,
            bonus,
            _LEAST_USEFUL - blows.skill - (blows.weapon.acc + 1 if blows.weapon.ranged else 4),
            plight.lost,
        )

    def _ways_with(self, me: str, foe: str, arm: Arm, skill: int, guard: Guard, plight: Plight) -> list[Way]:
        """The best in each style, and the plain one first."""
        blows = self.blows(me, foe, arm)
        assert blows
        styles, melee = [one for one in blows.styles if len(one.modifiers) < 3], not blows.weapon.ranged
        return [
            best_way(one, self._spots(me, foe, arm, plight, one.bonus), skill, guard, melee, True) for one in styles
        ]

    def _picks(
        self, me: str, foe: str, lead: Arm, offset: int, stance: Stance, plight: Plight, fp: int, alone: bool
    ) -> tuple[Pick, Pick, Pick]:
        """The best that is a plain attack, that keeps his defence, and of all. He may spend so many `fp`.

        `offset` is what his condition adds to skill. Unless it is `alone`, what is as ready as `lead` is tried too.
        """
        plain = safe = bold = Pick(0.0, lead)
        for arm in [lead] if alone else self._beside(me, foe, lead):
            blows = self.blows(me, foe, arm)
            if blows is None:
                continue
            for way in self._ways(me, foe, arm, blows.skill + offset, self._guard(me, foe, arm, stance), plight):
                value = way.value - FP_PRICE * way.style.fp
                if way.style.fp <= fp and value > plain.value:
                    keys = way.keys
                    rapid = keys.pop("rapid", False)
                    pick = Pick(value, arm, Declaration(**keys), rapid)
                    plain = pick if way.style is PLAIN else plain
                    safe = pick if value > safe.value and not way.style.all_out else safe
                    bold = pick if value > bold.value else bold
        return plain, safe, bold

    def _with_the_next_best(self, me: str, foe: str, lead: Arm) -> list[Arm]:
        """That is, the next best use of the same thing, or of his body."""
        fighter = self.state.fighters[me]
        first = weapon_of(fighter, lead)
        for _, arm in self.ranked(me, foe):
            other = weapon_of(fighter, arm)
            same = (first.item and other.item == first.item) or (first.unarmed and other.unarmed)
            free = costs.is_free(other) and not (other.ranged or other.spell or other.set or other.off or other.ammo)
            if arm != lead and same and free and other.hands <= first.hands and not (first.ranged or first.spell):
                return [lead, arm]
        return [lead]


def _as_victim(rested: Fighter) -> Victim:
    """One with Supernatural Durability is taken as he will be once he can be crippled."""
    return Victim(replace(rested, hp=-1) if rested.supernatural_durability else rested)


def weapon_of(fighter: Fighter, arm: Arm) -> Weapon:
    return fighter.weapons[arm.place] if arm.place >= 0 else gear.punch(fighter)
