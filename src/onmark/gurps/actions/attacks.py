"""A fighter's weapons, with the options that each one has, and what he can do with bare hands."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from onmark.core.table import QUIET
from onmark.core.text import counted
from onmark.game.actions import Action, Option, Value
from onmark.game.offers import STAND_IN
from onmark.gurps import gear_text
from onmark.gurps.actions.rehearsal import Rehearsal
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import HUMANOID
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.attack.declare import AUTOMATIC_ROF
from onmark.gurps.rules.character import gear, hit_locations, scores, strength
from onmark.gurps.rules.grappling import contests, disarm
from onmark.gurps.rules.magic import charges, spellbook
from onmark.gurps.rules.supplies import ammunition, costs, hands

_NO_DEFENCE = "no defence until your next turn"
_ALL_OUT = {
    "determined": ("Determined", "+4 to hit, or +1 at range"),
    "strong": ("Strong", "+2 damage, or +1 a die"),
    "double": ("Double", "two attacks"),
    "feint": ("Feint", "a Feint, then the attack"),
    "suppress": ("Suppression fire", "everyone in the zone"),
}
_MOST_SHOTS_LISTED = 10


def damage_with(fighter: Fighter, weapon: Weapon) -> Damage | None:
    return charges.damage(fighter, weapon) or strength.damage_now(fighter, weapon)


def arms_of(fighter: Fighter) -> list[Weapon]:
    """All that he can attack with, the default first. A spell's attack is among them only once it has been cast."""
    arms = [one for one in fighter.weapons if damage_with(fighter, one) and _is_cast(fighter, one)]
    if not any(one.unarmed and not (one.ranged or one.spell) for one in arms):
        bare = gear.weapon_named(fighter, "punch") if fighter.weapons else gear.punch(fighter)
        arms += [] if any(one.name == bare.name for one in fighter.weapons) else [bare]
    default = gear.default_weapon(fighter)
    return sorted(arms, key=lambda one: (one is not default, not gear.ready(one)))


def _is_cast(fighter: Fighter, weapon: Weapon) -> bool:
    if not weapon.spell or (spell := spellbook.find(fighter, weapon.spell)) is None:
        return True
    held = fighter.charge is not None and fighter.charge.spell == spell.name
    return held or (spell.kind not in ("missile", "melee") and any(one.spell == spell.name for one in fighter.running))


def attacks_of(rehearsal: Rehearsal) -> Iterator[Action]:
    known: dict[object, list[Option]] = {}
    for weapon in arms_of(rehearsal.me):
        damage = damage_with(rehearsal.me, weapon)
        assert damage
        skill = _skill(rehearsal, weapon, damage)
        notes = [*gear_text.limits(weapon), *(["holstered"] if weapon.holstered else [])]
        numbers = "; ".join([f"{skill}, {damage}", *notes])
        action = rehearsal.offer("attack", weapon.name, "attack", {"with": [weapon.name]}, numbers=numbers, aim="foe")
        action.moot, action.several = _moot(weapon), weapon.spreads and not rehearsal.placed
        if not action.why_not:
            # Weapons that are alike in all this allow the same maneuvers, which are then tried only once.
            plain = costs.is_free(weapon) and not (weapon.ammo or weapon.source or weapon.power or weapon.spell)
            kind = (weapon.ranged, weapon.rof, damage.is_rolled, min(skill, 9)) if plain else weapon.name
            if kind not in known:
                known[kind] = list(_maneuvers(rehearsal, action, weapon))
            action.options = [*_aims(rehearsal, weapon, damage, skill), *known[kind]]
        yield action
        if rehearsal.placed and weapon.spreads:
            options = [one for one in action.options if one.key != "at"]
            yield replace(action, label=f"{weapon.name} at a hex", aim="hex", target="hex", options=options)


def _moot(weapon: Weapon) -> tuple[str, ...]:
    keys = ("charge",) if weapon.ranged else ("speed", "drop")
    return keys + ("apart",) * (weapon.rof < AUTOMATIC_ROF) + ("yards",) * (not weapon.spreads)


def _skill(rehearsal: Rehearsal, weapon: Weapon, damage: Damage) -> int:
    """Before anything about the target is counted."""
    return to_hit.needed(QUIET, Attack(rehearsal.me, rehearsal.state.fighters[STAND_IN], weapon, damage, None))


def _aims(rehearsal: Rehearsal, weapon: Weapon, damage: Damage, skill: int) -> Iterator[Option]:
    """The options that only trade skill for something."""
    if not (weapon.area or weapon.cone):
        places = [one for one in HUMANOID.locations if skill + one.penalty >= to_hit.LEAST_SKILL]
        places = [one for one in places if one.part not in ("eye", "vitals") or hit_locations.pinpoint(damage)]
        values = [Value(one.name, one.name, f"{one.penalty} to hit" if one.penalty else "") for one in places]
        yield Option("at", "Hit location", "", (*values, Value("random", "random")), "torso", common=True)
    if not weapon.ranged and (levels := range(1, (skill - 10) // 2 + 1)):
        values = [Value(str(level), f"-{level} to defend", f"-{2 * level} to hit") for level in levels[:10]]
        yield Option("deceptive", "Deceptive Attack", "", tuple(values), "none", common=True)
    if weapon.ranged and (most := ammunition.full_burst(weapon)) > 1:
        counts = [*range(1, min(most, _MOST_SHOTS_LISTED)), most]
        values = [Value(str(count), counted(count, "shot"), _for_rapid_fire(weapon, count)) for count in counts]
        sprays = weapon.rof >= AUTOMATIC_ROF
        yield Option("shots", "Shots", "at each target, to spray several" * sprays, tuple(values), "1", common=True)
        if sprays and not rehearsal.placed:
            yield Option("apart", "Yards between the targets", "each past the first wastes a shot", usual="1")
    if weapon.ranged and not rehearsal.placed:
        yield Option("range", "Yards to the target", usual="2 or less", common=True)
    if weapon.ranged and rehearsal.placed and rehearsal.real.objects:
        yield Option("through", "Shoot through cover", "-2, or -10 if he cannot be seen")
    real = rehearsal.real
    if real.options.collateral != "off" and real.scene and (levels := range(1, min(3, skill - 3) + 1)):
        values = [Value(str(level), f"-{2 * level} collateral", f"-{level} to hit") for level in levels]
        yield Option("careful", "Take care", "", tuple(values), "none")


def _for_rapid_fire(weapon: Weapon, shots: int) -> str:
    bonus = to_hit.rapid_fire_bonus(shots * weapon.pellets)
    return f"+{bonus} to hit" if bonus else ""


def _maneuvers(rehearsal: Rehearsal, action: Action, weapon: Weapon) -> Iterator[Option]:
    me = rehearsal.me

    def takes(key: str, value: Any = True) -> bool:
        return not rehearsal.why_not(action, {key: value})

    ways = ["determined", *(["suppress"] * (weapon.rof >= AUTOMATIC_ROF) if weapon.ranged else list(_ALL_OUT)[1:4])]
    if values := tuple(Value(way, *_ALL_OUT[way]) for way in ways if takes("all_out", way)):
        yield Option("all_out", "All-Out Attack", _NO_DEFENCE, values, "no", common=True)
    if not weapon.ranged and takes("rapid"):
        yield Option("rapid", "Rapid Strike", f"two attacks, each at -{3 if scores.now(me).master else 6}")
    if not weapon.ranged and takes("effort", ["mighty"]):
        yield Option("effort", "Extra effort", "1 FP", (Value("mighty", "Mighty Blows", "+2 damage"),), "none")
    if takes("moving"):
        price = "-2 or Bulk to hit" if weapon.ranged else "-4 to hit, and 9 at most"
        yield Option("moving", "Move and Attack", f"{price}; no parry or retreat")
    if me.posture == "kneeling" and takes("stand"):
        yield Option("stand", "Rise as you attack", "in place of the step", common=True)
    if scores.now(me).attacks > 1 and not me.attacks_left:
        yield Option("all_attacks", f"All {scores.now(me).attacks} attacks", common=True)
    if rehearsal.real.options.hesitates(me) and takes("wild"):
        yield Option("wild", "Wild attack", "-10 to hit, but easier to bring yourself to")


def with_a_weapon(rehearsal: Rehearsal) -> Iterator[Action]:
    """The other uses of what he has in hand."""
    me = rehearsal.me
    arms = [one for one in arms_of(me) if gear.ready(one) and not hands.lacks(me, one)]
    if blade := next((one for one in arms if not one.ranged), None):
        flurry = {"with": [blade.name], "rapid": True, "effort": ["flurry"]}
        numbers = f"{blade.name} twice, at half the Rapid Strike's penalty; 2 FP"
        yield rehearsal.offer("attack", "Flurry of Blows", "attack", flurry, numbers=numbers, aim="foe")
        yield rehearsal.offer(
            "maneuver", "Feint", "feint", {"with": blade.name}, numbers=f"with {blade.name}", aim="foe"
        )
    for gun in arms:
        if gun.rof >= AUTOMATIC_ROF:
            yield _suppression(rehearsal, gun)
    if blade := next((one for one in arms if disarm.can_strike_with(one)), None):
        values, numbers = {"with": blade.name}, f"with {blade.name}"
        yield _boldly(rehearsal, rehearsal.offer("attack", "Disarm", "disarm", values, numbers=numbers, aim="foe"))


def _suppression(rehearsal: Rehearsal, gun: Weapon) -> Action:
    numbers = f"{counted(ammunition.full_burst(gun), 'shot')} on two yards of ground; {_NO_DEFENCE}"
    action = rehearsal.offer("attack", f"Suppression fire: {gun.name}", "suppress", {"with": gun.name}, numbers=numbers)
    action.options = [Option("shots", "Shots", usual="all that it can")]
    if rehearsal.placed:
        action.aim, action.target = "hex", "hex"
    else:
        action.options.append(Option("range", "Yards to the zone", usual="2 or less", common=True))
    return action


def in_a_hold(rehearsal: Rehearsal) -> Iterator[Action]:
    me = rehearsal.me
    for hold in me.held:
        yield rehearsal.offer("attack", f"Break free of {hold.by}", "escape", {"from": hold.by})
    if me.bound and not me.held:
        yield rehearsal.offer("attack", "Break free", "escape", numbers="1 FP if you fail")
    for victim in rehearsal.state.named([grip.on for grip in me.grips]):
        moves = {"takedown": "Take down", "pin": "Pin", "release": "Let go of"}
        if how := contests.can_choke(me, victim):
            moves = {"choke": "Choke" if how == "neck" else "Crush", **moves}
        for verb, label in moves.items():
            yield rehearsal.offer("attack", f"{label} {victim.name}", verb, {"target": victim.name})


def bare_handed(rehearsal: Rehearsal) -> Iterator[Action]:
    grapple = rehearsal.offer("attack", "Grapple", "grapple", numbers="he is at -4 DX", aim="foe")
    places = (one for one in HUMANOID.locations if one.part in ("torso", "neck", "arm", "leg"))
    values = [Value(one.name, one.name, f"{one.penalty // 2} to hit" if one.penalty else "") for one in places]
    if values := [one for one in values if not rehearsal.why_not(grapple, {"at": one.value})]:
        grapple.options = [Option("at", "Where", "", tuple(values), "torso", common=True)]
    yield _boldly(rehearsal, grapple)
    yield rehearsal.offer("attack", "Slam", "slam", numbers="both are hurt, and either may fall", aim="foe")
    yield _boldly(rehearsal, rehearsal.offer("attack", "Shove", "shove", numbers="knockback only", aim="foe"))


def _boldly(rehearsal: Rehearsal, action: Action) -> Action:
    """With those options of an attack that the rules allow to a grapple, a disarm or a shove."""
    if action.why_not:
        return action

    def allowed(key: str, values: dict[Any, tuple[str, str]]) -> tuple[Value, ...]:
        is_a_key = key in rehearsal.verbs[action.verb].key_named
        taken = takewhile(lambda value: is_a_key and not rehearsal.why_not(action, {key: value}), values)
        return tuple(Value(str(value), *values[value]) for value in taken)

    bold = {way: _ALL_OUT[way] for way in ("determined", "double")}
    tricks = {level: (f"-{level} to defend", f"-{2 * level} to hit") for level in (1, 2, 3)}
    options = [
        Option("all_out", "All-Out Attack", _NO_DEFENCE, allowed("all_out", bold), "no"),
        Option("deceptive", "Deceptive Attack", "", allowed("deceptive", tricks), "none"),
        Option("hands", "Hands", "", allowed("hands", {1: ("One hand", "")}), "both, if free"),
    ]
    action.options += [one for one in options if one.values]
    return action


def together(attack: Action) -> Iterator[Action]:
    """The coordinated attacks that he could lead or join, with the weapon of this one."""
    modes = {"overwhelm": "each hit lowers his defences", "wound": "the hits make one wound"}
    for mode, numbers in modes.items():
        yield Action(
            heading="teamwork",
            label=f"{mode.capitalize()} together",
            numbers=numbers,
            verb="coord",
            values={"mode": mode, **attack.values},
            aim="foe",
            target="target",
            options=[one for one in attack.options if one.key in ("at", "deceptive", "shots", "range")],
            why_not=attack.why_not,
        )
