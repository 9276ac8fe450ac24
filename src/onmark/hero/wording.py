"""Weapons, maneuvers, levels, powers and traits, in the words of a card."""

from collections.abc import Mapping, Sequence

from onmark.core.text import counted, listed
from onmark.dice.notation import Dice
from onmark.hero.model import locations
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.levels import Levels
from onmark.hero.model.maneuvers import Maneuver
from onmark.hero.model.powers import DAY, TURN, Power, Slot, Vulnerability
from onmark.hero.model.weapon import BARE, PLACED, Does, Weapon
from onmark.hero.rules import scores
from onmark.hero.rules.attack.damage_classes import everyday_dice, everyday_end, too_weak_by
from onmark.hero.rules.powers import limits, traits

_TITLES: dict[Does, str] = {"heal": "Healing", "illusion": "Mental Illusions"}
_EXTRA_TIME = {
    "full": "a full phase",
    "delayed": "a delayed phase",
    "segment": "an extra segment",
    "phase": "an extra phase",
}
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": 3600, "minute": 60, "turn": TURN, "segment": 1}


def that_hold(phrases: Mapping[str, object]) -> list[str]:
    """From each phrase to whether it is true."""
    return [phrase for phrase, holds in phrases.items() if holds]


def period(seconds: int) -> str:
    unit = next(unit for unit, length in _UNITS.items() if seconds % length == 0)
    return counted(seconds // _UNITS[unit], unit)


def traits_words(words: Sequence[str]) -> str:
    return listed([traits.title(word) for word in words])


def effect_words(weapon: Weapon, dice: Dice) -> str:
    """In a few words, for a button."""
    if weapon.harms:
        kind = {"ed": " energy", "mental": " mental", "none": " NND"}.get(weapon.vs, "")
        return f"{dice}{' killing' * weapon.killing}{kind}"
    title = _TITLES.get(weapon.does) or weapon.does.replace("_", " ").title()
    return title if weapon.does in PLACED else f"{title} {dice} {traits_words(weapon.of)}".strip()


def brief_words(fighter: Fighter, weapon: Weapon) -> str:
    return effect_words(weapon, everyday_dice(fighter, weapon))


def _what_it_does(fighter: Fighter, weapon: Weapon) -> dict[str, object]:
    """For a power whose dice are not damage."""
    does, dice = weapon.does, everyday_dice(fighter, weapon)
    title = _TITLES.get(does) or does.replace("_", " ").title()
    pd, ed = (dice.count if given is None else given for given in (weapon.pd, weapon.ed))
    return {
        title if does in PLACED else f"{title} {dice}": True,
        f"of {traits_words(weapon.of)}": weapon.of,
        f"into {traits_words(weapon.into)}": weapon.into,
        f"to {listed(weapon.senses or ['sight'])}": does in ("flash", "darkness"),
        f"{pd} PD, {ed} ED": does in ("entangle", "barrier"),
        f"{weapon.body} BODY": weapon.body,
        f"+{weapon.more_body}d6 BODY": weapon.more_body,
        "takes no damage": weapon.takes_no_damage,
        f"fades 5 in {period(weapon.fades)}": weapon.fades != TURN,
        f"works again after {period(weapon.reuse)}": weapon.reuse != DAY,
        f"+{weapon.more_maximum} to its maximum": weapon.more_maximum,
        "only restores": weapon.restores_only,
        "kept up": weapon.kept_up,
    }


def _advantages(fighter: Fighter, weapon: Weapon) -> dict[str, object]:
    size = f"{weapon.size:g}" + (" m" if fighter.edition == 6 else '"')
    shape = "long" if weapon.does == "barrier" else weapon.shape.replace("_", " ")
    return {
        f"{size} {shape}": weapon.size,
        "explosion": weapon.explosion,
        f"autofire {weapon.autofire}": weapon.autofire,
        "penetrating" + f" x{weapon.penetrating}" * (weapon.penetrating > 1): weapon.penetrating,
        "reduced penetration": weapon.reduced_penetration,
        f"{'only against' if weapon.subtracts else 'stopped by'} {weapon.defence}": weapon.defence,
        "does BODY": weapon.body_too,
        "beam": weapon.beam,
        "constant": weapon.constant,
        f"{weapon.increments} rolls, {period(weapon.interval)} apart": weapon.increments > 1,
        "standard effect": weapon.standard_effect,
        "self only": weapon.self_only,
    }


def _slot_words(slot: Slot) -> list[str]:
    pool = f"{slot.points} points of {slot.pool}"
    penalty = limits.penalty(slot)
    phrases = {
        f"on {slot.activation}-": slot.activation,
        f"requires a roll of {slot.requires}" + f" at -{penalty}" * bool(penalty): slot.requires,
        f"END from {slot.reserve}": slot.reserve,
        f"spends {slot.spends}": slot.spends,
        f"takes {_EXTRA_TIME.get(slot.extra_time) or period(slot.extra_seconds)}": slot.extra_time,
        f"Concentration ({slot.concentration} DCV)": slot.concentration,
        f"now {slot.points_now} of {slot.active_points} active points": slot.adjusted,
        pool: slot.pool,
        slot.remark: slot.remark,
    }
    return that_hold(phrases)


def weapon_words(fighter: Fighter, weapon: Weapon) -> str:
    dice, weak = everyday_dice(fighter, weapon), too_weak_by(fighter, weapon)
    mental = "mental" if weapon.does_body or weapon.stun_only else "mental, STUN only"
    against = {"mental": mental, "none": "no normal defence"}.get(weapon.vs, f"vs {weapon.vs.upper()}")
    phrases = {
        "Telekinesis": weapon.does == "telekinesis",
        f"{dice} killing" if weapon.killing else str(dice): weapon.harms,
        **({} if weapon.harms else _what_it_does(fighter, weapon)),
        f"{weapon.damage} before STR": weapon.adds_str and weapon is not BARE,
        against: weapon.harms,
        "ranged": weapon.ranged,
        "can be thrown": weapon.throwable,
        "area": weapon.area,
        **_advantages(fighter, weapon),
        "STUN only": weapon.stun_only,
        "armour piercing": weapon.piercing,
        f"{weapon.multiplier:+} STUN multiplier": weapon.multiplier,
        f"knockback x{weapon.knockback:g}": weapon.knockback != 1 and weapon.harms,
        "does knockback": weapon.does_knockback and not weapon.does_body,
        f"{weapon.ocv:+} OCV": weapon.ocv,
        f"-{weak} OCV below STR {weapon.str_min}": weak,
        f"{weapon.charges_left} of {counted(weapon.charges, 'charge')}": weapon.charges,
        counted(weapon.clips - weapon.clips_used, "spare clip"): weapon.clips,
        f"{everyday_end(fighter, weapon)} END": True,
    }
    return ", ".join(that_hold(phrases) + _slot_words(weapon))


def maneuver_words(maneuver: Maneuver) -> str:
    phrases = {
        maneuver.does: True,
        f"{maneuver.ocv:+} OCV, {maneuver.dcv:+} DCV": True,
        f"{maneuver.dc:+} DC": maneuver.dc,
        maneuver.damage: maneuver.damage in ("killing", "nnd"),
        f"v/{maneuver.velocity}": maneuver.velocity,
        "target falls": maneuver.falls,
        "you fall": maneuver.you_fall,
        f"after a {maneuver.follows}": maneuver.follows,
        "ranged": maneuver.reach == "ranged",
        "an extra segment": maneuver.slow,
    }
    return ", ".join(that_hold(phrases))


def levels_words(levels: Levels) -> str:
    covers = listed([name.replace("_", " ") for name in levels.covers]) or "nothing yet"
    if levels.only:
        return f"+{levels.count} {levels.only.upper()} only, with {covers}"
    return f"{levels.count} with {covers} (OCV {levels.ocv}, DCV {levels.dcv}, damage {levels.damage})"


def power_words(power: Power, with_state: bool = True) -> str:
    changes = [f"{scores.title(score)} {power.gives(score):+}" for score in power.changes]
    changes += [f"Flash Defense {amount:+} for {sense}" for sense, amount in power.shields.items()]
    if absorption := power.absorption:
        kind = "physical" if absorption.vs == "pd" else "energy"
        changes.append(f"absorbs {absorption.limit} {kind} BODY into {traits_words(absorption.into)}")
    attacks = f"{listed(power.adds_to) or 'all'} {'killing ' * power.killing_only}attacks"
    phrases = {
        f"on locations {locations.written(power.covers)}": power.covers,
        f"asked each time: {power.only}": power.only,
        "not when unaware or out": power.luck,
        "impenetrable": power.impenetrable,
        f"invisible to {listed(power.invisible)}": power.invisible,
        "no fringe": power.no_fringe,
        f"regenerates {power.regenerates} BODY in {period(power.per)}": power.regenerates,
        f"+{power.adds_classes} DC with {attacks}": power.adds_classes,
        f"{power.end} END a phase": power.end,
    }
    return ", ".join(
        [*changes, *that_hold(phrases), *_slot_words(power), *["now on" if power.on else "now off"] * with_state]
    )


def vulnerability_words(one: Vulnerability) -> str:
    return f"x{one.times:g} {one.of if one.of == 'effect' else one.of.upper()} from {one.to}"


def trait_lines(fighter: Fighter) -> list[str]:
    lines = {
        "takes no STUN": fighter.takes_no_stun,
        "loses an ability to each hit that does BODY": fighter.loses_abilities,
        f"impenetrable x{fighter.impenetrable}": fighter.impenetrable,
        f"protected by {listed(fighter.protections)}": fighter.protections,
        f"can aim by {listed(fighter.targeting)}": fighter.targeting,
        f"Rapid Attack ({listed(fighter.rapid_attack)})": fighter.rapid_attack,
    }
    settled = [f"{'always' if answer else 'never'}: {what}" for what, answer in fighter.settled.items()]
    return [*that_hold(lines), *map(vulnerability_words, fighter.vulnerabilities), *settled]
