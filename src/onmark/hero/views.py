"""A HERO fighter at a glance and in full, and the speed chart."""

from typing import Any

from onmark.core.table import QUIET
from onmark.core.text import counted, listed
from onmark.game.views import Card, Chart, Meter, Row, health_word
from onmark.hero.keys import Span, stats_of
from onmark.hero.model.characteristics import FIGURED, POOLS, PRIMARY, key_of
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.rolls import roll_for
from onmark.hero.model.weapon import Levels, Maneuver, Power, Slot, Weapon
from onmark.hero.rules.attack.declare import BARE, everyday_dice, everyday_end
from onmark.hero.rules.attack.to_hit import dcv_of
from onmark.hero.rules.multipowers import slots_of
from onmark.hero.rules.teamwork import teamwork_of, time_words
from onmark.hero.rules.turn.phases import HALF, has_phase, segments


def conditions_of(fighter: Fighter) -> list[str]:
    if fighter.dead:
        return ["dead"] + ["unconscious"] * (fighter.stun <= 0) + ["prone"]
    found = {
        "unconscious": fighter.stun <= 0,
        "dying": fighter.body <= 0 and not fighter.stable,
        "stable": fighter.body <= 0 and fighter.stable,
        "stunned": fighter.stunned,
        "prone": fighter.prone,
        "holding": fighter.held,
        "aborted": fighter.aborted,
        "dodging": fighter.guard == "dodge",
        "blocking": fighter.guard == "block",
        "recovering": fighter.recovering,
        "grabbed": fighter.grabbed_by,
        "carried": fighter.carried_by,
        "airborne": fighter.airborne,
        "underwater": fighter.underwater,
        "clinging": fighter.clinging,
    }
    return [name for name, on in found.items() if on]


def _remarks(state: State, fighter: Fighter) -> list[str]:
    def known(name: str) -> str:  # players may see the remarks on their own fighters
        return "someone hidden" if name in state.fighters and state.fighters[name].hidden else name

    until = fighter.trigger or (f"DEX {fighter.resumes}" if fighter.resumes is not None else "")
    half = " a half phase" * (fighter.held == HALF)
    found = {
        f"holding{half}" + f" for {until}" * bool(until): fighter.held and (half or until),
        "half a phase left": fighter.left == HALF,
        fighter.stance: fighter.stance and fighter.guard not in ("dodge", "block") and not fighter.recovering,
        "winding up": fighter.windup,
        f"Set on {known(fighter.aimed)}": fighter.aimed,
        f"grabbed by {known(fighter.grabbed_by)}": fighter.grabbed_by,
        f"carried by {known(fighter.carried_by)}": fighter.carried_by,
        f"has hold of {known(fighter.grabbing)}": fighter.grabbing,
        f"teamwork +{fighter.edge.bonus} for {fighter.edge.what}" if fighter.edge else "": fighter.edge,
    }
    remarks = [remark for remark, on in found.items() if on]
    remarks += [f"dropped {weapon.name}" for weapon in fighter.weapons if weapon.dropped]
    remarks += [f"{power.name} is down" for power in fighter.powers if power.lapsed]
    remarks += [f"{power.name} on {power.activation}-" for power in fighter.powers if power.on and power.activation]
    return remarks + [f"{slot.name} on" for slot in fighter.powers if slot.on and slot.pool and not slot.activation]


def row(state: State, fighter: Fighter) -> Row:
    teamwork = teamwork_of(fighter, state.options.teamwork_shift)
    vitals = {"stun": fighter.stun, "body": fighter.body, "end": fighter.end, "teamwork": teamwork}
    numbers = stats_of(fighter) | vitals | {most: getattr(fighter, most) for most in POOLS.values()}
    share = min(fighter.stun / max(1, fighter.max_stun), fighter.body / max(1, fighter.max_body))
    return Row(
        meters=[
            Meter(pool, pool.upper(), getattr(fighter, pool), getattr(fighter, most)) for pool, most in POOLS.items()
        ],
        health="dead" if fighter.dead else "out cold" if fighter.out else health_word(share, 1),
        conditions=conditions_of(fighter),
        vitals=vitals,
        glance={
            "DEX": str(fighter.dex_count),
            "OCV": str(fighter.ocv),
            "DCV": str(dcv_of(state, QUIET, fighter, "hth")),
            "PD/ED": f"{fighter.pd}/{fighter.ed}",
        },
        remarks=_remarks(state, fighter),
        numbers=numbers | {"together": Span(fighter.together), "order": fighter.dex_count},
    )


def chart(state: State, fighters: list[Fighter]) -> Chart:
    """Members of a group share a row for as long as it is the same."""
    rows: dict[tuple[str, tuple[str, ...]], list[Fighter]] = {}
    for fighter in fighters:
        if not fighter.dead:
            rows.setdefault((fighter.group or fighter.name, _cells(state, fighter)), []).append(fighter)
    cells = {
        alike[0].name + (f" +{len(alike) - 1}" if len(alike) > 1 else ""): list(row) for (_, row), alike in rows.items()
    }
    columns = [str(segment) for segment in range(1, 13)]
    return Chart(title="Segment", columns=columns, cells=cells, now=state.segment - 1 if state.round else None)


def _cells(state: State, fighter: Fighter) -> tuple[str, ...]:
    """● is a phase, and ○ one that is given up."""
    cells = ["●" if segment in segments(fighter.spd) else "·" for segment in range(1, 13)]
    if fighter.aborted:
        first = state.segment - (fighter.name in state.queue and fighter.opened != state.now)
        coming = [(first + step) % 12 for step in range(12) if has_phase(fighter, (first + step) % 12 + 1)]
        for place in coming[:1]:
            cells[place] = "○"
    return tuple(cells)


def _slot_words(slot: Slot) -> list[str]:
    words = [f"on {slot.activation}-"] * bool(slot.activation)
    return words + [f"{slot.points} points of {slot.pool}"] * bool(slot.pool) + [slot.remark] * bool(slot.remark)


def weapon_words(fighter: Fighter, weapon: Weapon) -> str:
    against = {"mental": "mental, STUN only", "none": "no normal defence"}.get(weapon.vs, f"vs {weapon.vs.upper()}")
    found = {
        f"{everyday_dice(fighter, weapon)}{' killing' * weapon.killing}": True,
        f"{weapon.damage} before STR": weapon.adds_str and weapon is not BARE,
        against: True,
        "ranged": weapon.ranged,
        "can be thrown": weapon.throwable,
        "area": weapon.area,
        "STUN only": weapon.stun_only,
        "armour piercing": weapon.piercing,
        f"{weapon.multiplier:+} STUN multiplier": weapon.multiplier,
        f"knockback x{weapon.knockback:g}": weapon.knockback != 1,
        f"{weapon.ocv:+} OCV": weapon.ocv,
        f"{weapon.charges - weapon.used} of {counted(weapon.charges, 'charge')}": weapon.charges,
        f"{everyday_end(fighter, weapon)} END": True,
    }
    return ", ".join([*(words for words, on in found.items() if on), *_slot_words(weapon)])


def maneuver_words(one: Maneuver) -> str:
    found = {
        one.does: True,
        f"{one.ocv:+} OCV, {one.dcv:+} DCV": True,
        f"{one.dc:+} DC": one.dc,
        one.damage: one.damage in ("killing", "nnd"),
        f"v/{one.velocity}": one.velocity,
        "target falls": one.falls,
        "you fall": one.you_fall,
        f"after a {one.follows}": one.follows,
        "ranged": one.reach == "ranged",
        "an extra segment": one.slow,
    }
    return ", ".join(words for words, on in found.items() if on)


def levels_words(levels: Levels) -> str:
    covers = listed(levels.covers) or "nothing yet"
    if levels.only:
        return f"+{levels.count} {levels.only.upper()} only, with {covers}"
    ocv = levels.count - levels.dcv - levels.damage
    return f"{levels.count} with {covers} (OCV {ocv}, DCV {levels.dcv}, damage {levels.damage})"


def power_words(power: Power) -> str:
    gives = [f"{key_of(field)} {amount:+}" for field, amount in power.gives.items()]
    upkeep = [f"{power.end} END a phase"] * bool(power.end)
    return ", ".join([*gives, *upkeep, *_slot_words(power), "now on" if power.on else "now off"])


def card(fighter: Fighter) -> Card:
    stats = stats_of(fighter)
    weapons = fighter.weapons + [BARE] * all(weapon.name != BARE.name for weapon in fighter.weapons)
    defences = [f"PD {fighter.pd} ({fighter.rpd} resistant), ED {fighter.ed} ({fighter.red} resistant)"]
    rare = [
        key for key in stats if key in ("hpd", "hed", "md") or key.endswith(("reduction", "negation", "resistance"))
    ]
    defences += filter(None, [", ".join(f"{key} {stats[key]}" for key in rare if stats[key])])
    field = listed([word for word in ("physical", "cerebral") if getattr(fighter, word)])
    bought = f"{counted(fighter.levels, 'level')} ({counted(fighter.levels, 'point')})"
    sections = {
        "Characteristics": [", ".join(f"{key.upper()} {stats[key]}" for key in keys) for keys in (PRIMARY, FIGURED)],
        "Phases": [f"{listed(list(map(str, segments(fighter.spd)))) or 'none'}, on DEX {fighter.dex_count}"],
        "Defences": defences,
        "Attacks": [f"{weapon.name}: {weapon_words(fighter, weapon)}" for weapon in weapons],
        "Martial maneuvers": [f"{one.name}: {maneuver_words(one)}" for one in fighter.maneuvers],
        "Combat levels": [f"{levels.name}: {levels_words(levels)}" for levels in fighter.combat_levels],
        "Powers": [f"{power.name}: {power_words(power)}" for power in fighter.powers],
        "Multipowers": [_multipower_words(fighter, one.name, one.reserve) for one in fighter.multipowers],
        "Rolls": [
            f"PER {roll_for(fighter.intelligence) + fighter.perception}-, Teamwork skill {fighter.teamwork_skill}-, "
            f"Combat Piloting {fighter.piloting}-, Paramedics {fighter.paramedics}-"
            + f", Defense Maneuver {fighter.defense_maneuver}"
            * bool(fighter.defense_maneuver)
        ],
        "Teamwork": [f"time together: {time_words(fighter.together)}; {bought}" + f"; {field}" * bool(field)],
    }
    base = fighter.base or {key: stats[key] for key in (*PRIMARY, *FIGURED)}
    return Card(
        stats=stats, weapons=[_listed(fighter, one) for one in weapons], sections=sections, extra={"base": base}
    )


def _multipower_words(fighter: Fighter, name: str, reserve: int) -> str:
    active = [slot.name for slot in slots_of(fighter) if slot.pool == name and slot.on]
    return f"{name}: reserve {reserve}, set to {listed(active) or 'nothing'}"


def _listed(fighter: Fighter, weapon: Weapon) -> dict[str, Any]:
    found = {"name": weapon.name, "damage": str(everyday_dice(fighter, weapon)), "vs": weapon.vs}
    return found | {"killing": weapon.killing, "ranged": weapon.ranged, "end": everyday_end(fighter, weapon)}
