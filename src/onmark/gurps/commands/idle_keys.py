"""Keys that can do nothing where they were given. Each is warned of, so that none is ignored in silence."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from onmark.core.text import counted, listed
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.attack import defence_limits
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.magic import charges
from onmark.language.command import Line


class _Use(NamedTuple):
    """When some keys of an attack line count."""

    keys: tuple[str, ...]
    fits: Callable[[Attack], bool]
    or_else: str


def _defends(attack: Attack) -> bool:
    return attack.declared.defend != "none" and not defence_limits.defenceless(attack)


def _may_dodge(attack: Attack) -> bool:
    return _defends(attack) and attack.declared.defend in ("", "dodge")


_USES = (
    _Use(
        ("range",),
        lambda one: one.weapon.ranged or one.weapon.half_range > 0 or bool(one.situation.aim) or charges.is_jet(one),
        "the weapon is not ranged",
    ),
    _Use(("speed",), lambda one: one.weapon.ranged, "the weapon is not ranged"),
    _Use(("defend_mod", "retreat", "unseen", "feverish"), _defends, "the target makes no defence"),
    _Use(("blocking",), lambda one: not defence_limits.defenceless(one), "the target has no defence"),
    _Use(("retreat", "feverish", "drop", "acrobatic"), lambda one: not one.declared.blocking, "a spell is the defence"),
    _Use(("drop", "acrobatic"), _may_dodge, "the target does not dodge"),
    _Use(("retreat_to",), lambda one: _defends(one) and bool(one.situation.aim), "there is no retreat on a map"),
    _Use(("through",), lambda one: bool(one.situation.cover), "the target is behind no cover"),
    _Use(("bonus",), lambda one: one.damage.is_rolled, "no damage is rolled"),
    _Use(("weakness",), lambda one: scores.now(one.target).supernatural_durability, "the target has none"),
    _Use(("located",), lambda one: sight.is_invisible(one.target, one.attacker), "the attacker can see the target"),
    _Use(("all_attacks",), lambda one: scores.now(one.attacker).attacks > 1, "the attacker has no Extra Attack"),
)
_FOR_RANGED = ("acc", "pellets", "rcl", "bulk", "min_range", "max_range", "thrown", "blockable", "mounted")
_FOR_LOADING = ("loaded", "chambered", "reload", "reload_each", "fast_reload")


def of_attacks(line: Line, attacks: Sequence[Attack]) -> Iterator[str]:
    """A key that serves any one of the line's attacks is not idle. Nor is one that asks for nothing, as range=0."""
    if not attacks:
        return
    for use in _USES:
        given = [key for key in use.keys if _asks_for_something(line.get(key))]
        if given and not any(map(use.fits, attacks)):
            yield f"Nothing comes of {listed(given)} here: {use.or_else}."
    too_near = (one.weapon for one in attacks if one.weapon.ranged and 0 < one.situation.range < one.weapon.min_range)
    yield from dict.fromkeys(f"The least range of {one.name} is {counted(one.min_range, 'yard')}." for one in too_near)


def _asks_for_something(value: Any) -> bool:
    return any(value) if isinstance(value, list | tuple) else bool(value)


def of_power(power: Ability, given: dict[str, Any]) -> Iterator[str]:
    """For the keys of `weapon` or `ability`."""

    def idle(keys: Sequence[str], unless: object, why: str) -> Iterator[str]:
        if not unless and (found := [key for key in keys if given.get(key)]):
            yield f"Nothing comes of {listed(found)} on {power.name}: {why}."

    yield from idle(["flexible"], power.dr, "it gives no DR")
    yield from idle(["lasting"], power.fp and not (isinstance(power, Weapon) or power.attack), "it has no upkeep")
    if isinstance(power, Weapon):
        yield from idle(_FOR_LOADING, power.ammo, "it has no ammo= to run out of")
        yield from idle(["radius"], power.area, "it lacks the flag area")
        yield from idle(["width"], power.cone, "it lacks the flag cone")
        yield from idle(["revolver"], power.malf, "it has no malf= number")
        yield from idle(["min_st", "unwieldy"], power.hands == 2 and power.min_st, "it needs hands=2 and min_st=")
        yield from idle(["buckler"], power.block is not None, "it has no block= score")
        yield from idle(["follow_up_resist"], power.follow_up, "it has no follow_up=")
        yield from idle(["every"], power.cycles > 1, "it has no cycles=")
        repeated = power.follow_up or power.damage
        can_repeat = power.cycles < 2 or not repeated or repeated.is_rolled
        yield from idle(["cycles"], can_repeat, "only damage repeats, and not an affliction or a binding")
        afflicts = any(one and one.type == "aff" for one in (power.damage, power.follow_up))
        yield from idle(_FOR_RANGED, power.ranged, "it is not ranged")
        if not power.ranged and (odd := [key for key in ("rof", "half_range") if given.get(key)]):
            yield f"{power.name} is not ranged, so give it the flag ranged if {listed(odd)} should count as for a shot."
        yield from idle(["inflicts"], afflicts or power.link, 'it has no affliction, such as damage="HT-2 aff"')
        yield from idle(["fencing", "martial", "unbalanced"], power.parry is not None, "it has no parry= score")
