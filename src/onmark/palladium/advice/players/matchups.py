"""What two fighters can do to each other, worked out once for each condition that they are in."""

from collections.abc import Hashable, Iterator
from operator import attrgetter

from msgspec import Struct, convert, msgpack
from msgspec.structs import replace

from onmark.core import pools
from onmark.core.caching import Memo, cached_property
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.palladium.advice import candidates
from onmark.palladium.advice.candidates import Keys
from onmark.palladium.advice.players import blows, health
from onmark.palladium.advice.players.blows import Blow
from onmark.palladium.model.attack import Declaration, Exchange, Response
from onmark.palladium.model.fighter import BOOKKEEPING, POOLS, Fighter
from onmark.palladium.model.sight import Sight
from onmark.palladium.model.state import State
from onmark.palladium.model.weapon import Weapon
from onmark.palladium.rules import payload
from onmark.palladium.rules.attack import declare, simultaneous
from onmark.palladium.rules.injury import fields

_MOST_MATCHUPS, _MOST_LOOKS = 1_000, 20_000
_FEW_SHOTS = 4
# All that a fight can change and a declared attack or its defence goes by, but for gear and effects.
_CHANGING = (
    "name",
    "dropped",
    "trapped",
    "wrecked",
    "outside",
    "dazed",
    "blind",
    "horrified_by",
    "held",
    "holding",
    "entangled_by",
)
_condition_of, _state_of = attrgetter(*_CHANGING), attrgetter(*_CHANGING, *POOLS, "parts")
_FRESH = {
    name: getattr(Fighter(name=""), name)
    for name in (*BOOKKEEPING, "struck_with_both", "casting", "unconscious", "coma", "dead")
}


class Matchup:
    """One fighter against one foe. It goes by nothing but their conditions, so it serves in a later fight too."""

    def __init__(self, state: State, me: Fighter, foe: Fighter, sight: Sight | None) -> None:
        self.state, self._me, self._foe, self._sight = state, me, foe, sight
        self._in_reply: dict[tuple[Blow, Blow], tuple[Response, bool, bool]] = {}

    @cached_property
    def back(self) -> "Matchup":
        """The foe's, against him."""
        back = Matchup(self.state, self._foe, self._me, self._sight and self._sight.back)
        back.back = self
        return back

    @cached_property
    def plain(self) -> list[Blow]:
        """A strike with each weapon that is ready, and with each pair."""
        usable = [grip for grip in candidates.grips(self._me) if not any(map(self._is_lost, grip))]
        punch = self._me.punch
        if any(_is_better_than(punch, grip[0]) for grip in usable):
            usable = [grip for grip in usable if grip != [punch]]
        return [one for grip in usable for one in self._blow(grip, self._full_volley(grip[0]))]

    @cached_property
    def all(self) -> list[Blow]:
        """With the shots and moves that may do more, and without those that another beats in every way."""
        found = list(self.plain)
        for one in _unbeaten(self.plain):
            weapons = list(one.attack.weapons)
            found += [better for keys in self._refinements(weapons) for better in self._blow(weapons, one.keys | keys)]
        return _unbeaten(found)

    @cached_property
    def replies(self) -> list[Blow]:
        """Those that are one attack with one weapon or missile, or with a pair."""
        single = [one for one in self.plain if "volley" not in one.keys]
        single += [
            first for one in self.plain if "volley" in one.keys for first in self._blow(list(one.attack.weapons))
        ]
        return _unbeaten([one for one in single if one.attack.cost == 1])

    @cached_property
    def away(self) -> list[Blow]:
        """With the weapons that must be drawn, picked up or reloaded."""
        return [one for weapon in self._me.weapons if self._can_be_readied(weapon) for one in self._blow([weapon])]

    @cached_property
    def knockdown(self) -> list[Blow]:
        return list(self._blow([self._me.punch], {"as": "knockdown"}))

    def in_reply(self, blow: Blow, reply: Blow) -> tuple[Response, bool, bool]:
        """The foe's reply to his blow; whether the foe still parries; and whether he does."""
        if (found := self._in_reply.get((blow, reply))) is None:
            state, me, foe = self.state, self._me, self._foe
            declared = None if self._sight else reply.attack
            found = self._in_reply[blow, reply] = (
                Response(defence="simultaneous", reply=tuple(reply.keys["with"]), declared=declared),
                simultaneous.while_replying(state, QUIET, Exchange(me, foe, blow.attack), reply.attack) == "parry",
                simultaneous.while_replying(state, QUIET, Exchange(foe, me, reply.attack), blow.attack) == "parry",
            )
        return found

    def _is_lost(self, weapon: Weapon) -> bool:
        return bool(self._me.out_of_use(weapon)) or not payload.has(self._me, weapon)

    def _can_be_readied(self, weapon: Weapon) -> bool:
        me = self._me
        if weapon.name == me.trapped or me.out_of_use(weapon) or not pools.can_pay(me, weapon.spends):
            return False
        return not weapon.missile if me.shots_left(weapon) == 0 else weapon not in me.ready()

    def _full_volley(self, weapon: Weapon) -> Keys:
        sizes = candidates.volleys(self._me, weapon) if weapon.missile else []
        return {"volley": sizes[-1]} if sizes else {}

    def _refinements(self, weapons: list[Weapon]) -> Iterator[Keys]:
        me, weapon = self._me, weapons[0]
        if weapon.missile:
            return
        marks = [vital.name] if (vital := health.vital_part(self._foe)) else []
        yield from ({"at": mark} for mark in marks)
        if weapon.gun:
            yield from ({"aimed": True} | keys for keys in ({}, *({"at": mark} for mark in marks)))
            if weapon.burst and payload.has(me, weapon, payload.burst_size(QUIET, weapon)):
                yield {"burst": True}
        elif weapon.melee and len(weapons) == 1:
            if weapon.natural:
                yield {"as": "power"}
            if me.death_blow:
                yield {"as": "death_blow"}
            if me.knockout and self.state.options.knockout == "unconscious":
                yield {"as": "knockout"}

    def _blow(self, weapons: list[Weapon], more: Keys | None = None) -> Iterator[Blow]:
        """None, if the rules or the map do not allow it."""
        keys = {"with": [weapon.name for weapon in weapons], **(more or {})}
        try:
            declared = convert(keys, Declaration)
            attack = declare.declare(self.state, QUIET, self._me, self._foe, weapons, declared, self._sight)
        except Refused:
            return
        yield blows.blow(self.state, Exchange(self._me, self._foe, attack), keys)


def _is_better_than(punch: Weapon, weapon: Weapon) -> bool:
    """It is then not worth weighing the punch."""
    heavier = weapon.damage.dice.mean > punch.damage.dice.mean and weapon.damage.mega == punch.damage.mega
    return heavier and weapon.melee and weapon.cost == 1 and weapon.strike >= punch.strike


def _unbeaten(found: list[Blow]) -> list[Blow]:
    kept: list[Blow] = []
    for one in sorted(found, key=lambda one: -one.on_ordinary * one.weight / one.attack.cost):
        if not any(_beats(other, one) for other in kept):
            kept.append(one)
    return kept


def _beats(one: Blow, other: Blow) -> bool:
    """Against the same defences, it does no less at no higher price."""
    ours, theirs = one.attack, other.attack
    alike = (ours.gun, ours.missile, ours.melee, ours.part) == (theirs.gun, theirs.missile, theirs.melee, theirs.part)
    dearer = ours.cost > theirs.cost or ours.both_hands > theirs.both_hands or ours.weapons[0].blast > 0
    weaker = one.on_mega < other.on_mega or one.weight < other.weight or one.knocks_out < other.knocks_out
    return alike and not dearer and not weaker and one.on_ordinary >= other.on_ordinary and ours.bonus >= theirs.bonus


class Look(Struct, eq=False):
    """A fighter, as far as the players' choices go. Those that are alike are one object, so that it is a quick key."""

    condition: Hashable
    health: health.Health


class Matchups:
    def __init__(self, state: State) -> None:
        self._bare = State(system=state.system, options=state.options, round=1)
        self._known = Memo[Hashable, Matchup](_MOST_MATCHUPS)
        self._looks = Memo[Hashable, Look](_MOST_LOOKS)
        self._with_gear = {name for name, one in state.fighters.items() if any(map(_can_change, one.weapons))}

    def of(self, me: Fighter, foe: Fighter, sight: Sight | None = None) -> Matchup:
        key = self.look_at(me).condition, self.look_at(foe).condition, sight
        if (found := self._known.get(key)) is None:
            found = self._known.keep(key, Matchup(self._bare, _rested(me), _rested(foe), sight))
        return found

    def look_at(self, fighter: Fighter) -> Look:
        exactly: Hashable = _state_of(fighter)
        if fighter.effects or fighter.wrecked or fighter.name in self._with_gear:
            exactly = exactly, _gear(fighter), msgpack.encode(fighter.effects)
        if (look := self._looks.get(exactly)) is None:
            gear = _gear(fighter) if fighter.wrecked or fighter.name in self._with_gear else ()
            condition = _condition_of(fighter), gear, _effects(fighter), fighter.ar and fighter.armor > 0
            look = Look(condition, health.of(fighter))
            look = self._looks.keep(exactly, self._looks.setdefault((look.condition, look.health), look))
        return look


def _can_change(weapon: Weapon) -> bool:
    return bool(weapon.holstered or weapon.payload or weapon.spends)


def _gear(fighter: Fighter) -> Hashable:
    """Only the last few shots change what can be fired."""
    return tuple(
        [
            (
                one.holstered,
                one.location,
                one.payload and min(fighter.shots_left(one) or 0, max(_FEW_SHOTS, one.burst_size, *one.volleys)),
                pools.can_pay(fighter, one.spends),
            )
            for one in fighter.weapons
        ]
    )


def _effects(fighter: Fighter) -> Hashable:
    """Without the points that are left in a field."""
    return tuple(
        [
            (
                one.name,
                *one.imposes,
                *[item for item in one.changes.items() if item[0] not in (fields.MEGA, fields.ORDINARY)],
            )
            for one in fighter.effects
        ]
    )


def _rested(fighter: Fighter) -> Fighter:
    """A copy with all its points and attacks."""
    whole = {pool: getattr(fighter, f"max_{pool}") for pool in (*POOLS, "attacks")}
    if fighter.ar and fighter.armor <= 0:
        whole["armor"] = 0
    return msgpack.decode(msgpack.encode(replace(fighter, sheet="", **_FRESH | whole)), type=Fighter)
