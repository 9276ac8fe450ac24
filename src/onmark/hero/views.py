"""A HERO fighter at a glance and in full, and the speed chart."""

from typing import Any

from onmark.core.table import QUIET
from onmark.core.text import counted, listed
from onmark.game.views import Card, Chart, Meter, Row, health_word
from onmark.hero.blow import BARE, everyday_dice, everyday_end
from onmark.hero.characteristics import FIGURED, POOLS, PRIMARY, key_of
from onmark.hero.fighter import Battle, Hero
from onmark.hero.gear import Levels, Maneuver, Power, Slot, Weapon
from onmark.hero.keys import Span, stats_of
from onmark.hero.phases import HALF, has_phase, segments
from onmark.hero.rolls import roll_for
from onmark.hero.slots import slots_of
from onmark.hero.teamwork import teamwork_of, time_words
from onmark.hero.to_hit import dcv_of


def conditions_of(hero: Hero) -> list[str]:
    if hero.dead:
        return ["dead"] + ["unconscious"] * (hero.stun <= 0) + ["prone"]
    found = {
        "unconscious": hero.stun <= 0,
        "dying": hero.body <= 0 and not hero.stable,
        "stable": hero.body <= 0 and hero.stable,
        "stunned": hero.stunned,
        "prone": hero.prone,
        "holding": hero.held,
        "aborted": hero.aborted,
        "dodging": hero.guard == "dodge",
        "blocking": hero.guard == "block",
        "recovering": hero.recovering,
        "grabbed": hero.grabbed_by,
        "carried": hero.carried_by,
        "airborne": hero.airborne,
        "underwater": hero.underwater,
        "clinging": hero.clinging,
    }
    return [name for name, on in found.items() if on]


def _remarks(state: Battle, hero: Hero) -> list[str]:
    def known(name: str) -> str:  # players may see the remarks on their own fighters
        return "someone hidden" if name in state.fighters and state.fighters[name].hidden else name

    until = hero.trigger or (f"DEX {hero.resumes}" if hero.resumes is not None else "")
    half = " a half phase" * (hero.held == HALF)
    found = {
        f"holding{half}" + f" for {until}" * bool(until): hero.held and (half or until),
        "half a phase left": hero.left == HALF,
        hero.stance: hero.stance and hero.guard not in ("dodge", "block") and not hero.recovering,
        "winding up": hero.windup,
        f"Set on {known(hero.aimed)}": hero.aimed,
        f"grabbed by {known(hero.grabbed_by)}": hero.grabbed_by,
        f"carried by {known(hero.carried_by)}": hero.carried_by,
        f"has hold of {known(hero.grabbing)}": hero.grabbing,
        f"teamwork +{hero.edge.bonus} for {hero.edge.what}" if hero.edge else "": hero.edge,
    }
    remarks = [remark for remark, on in found.items() if on]
    remarks += [f"dropped {weapon.name}" for weapon in hero.weapons if weapon.dropped]
    remarks += [f"{power.name} is down" for power in hero.powers if power.lapsed]
    remarks += [f"{power.name} on {power.activation}-" for power in hero.powers if power.on and power.activation]
    return remarks + [f"{slot.name} on" for slot in hero.powers if slot.on and slot.pool and not slot.activation]


def row(state: Battle, hero: Hero) -> Row:
    teamwork = teamwork_of(hero, state.options.teamwork_shift)
    vitals = {"stun": hero.stun, "body": hero.body, "end": hero.end, "teamwork": teamwork}
    numbers = stats_of(hero) | vitals | {most: getattr(hero, most) for most in POOLS.values()}
    share = min(hero.stun / max(1, hero.max_stun), hero.body / max(1, hero.max_body))
    return Row(
        meters=[Meter(pool, pool.upper(), getattr(hero, pool), getattr(hero, most)) for pool, most in POOLS.items()],
        health="dead" if hero.dead else "out cold" if hero.out else health_word(share, 1),
        conditions=conditions_of(hero),
        vitals=vitals,
        glance={
            "DEX": str(hero.dex_count),
            "OCV": str(hero.ocv),
            "DCV": str(dcv_of(state, QUIET, hero, "hth")),
            "PD/ED": f"{hero.pd}/{hero.ed}",
        },
        remarks=_remarks(state, hero),
        numbers=numbers | {"together": Span(hero.together), "order": hero.dex_count},
    )


def chart(state: Battle, heroes: list[Hero]) -> Chart:
    """Members of a group share a row for as long as it is the same."""
    rows: dict[tuple[str, tuple[str, ...]], list[Hero]] = {}
    for hero in heroes:
        if not hero.dead:
            rows.setdefault((hero.group or hero.name, _cells(state, hero)), []).append(hero)
    cells = {
        alike[0].name + (f" +{len(alike) - 1}" if len(alike) > 1 else ""): list(row) for (_, row), alike in rows.items()
    }
    columns = [str(segment) for segment in range(1, 13)]
    return Chart(title="Segment", columns=columns, cells=cells, now=state.segment - 1 if state.round else None)


def _cells(state: Battle, hero: Hero) -> tuple[str, ...]:
    """● is a phase, and ○ one that is given up."""
    cells = ["●" if segment in segments(hero.spd) else "·" for segment in range(1, 13)]
    if hero.aborted:
        first = state.segment - (hero.name in state.queue and hero.opened != state.now)
        coming = [(first + step) % 12 for step in range(12) if has_phase(hero, (first + step) % 12 + 1)]
        for place in coming[:1]:
            cells[place] = "○"
    return tuple(cells)


def _slot_words(slot: Slot) -> list[str]:
    words = [f"on {slot.activation}-"] * bool(slot.activation)
    return words + [f"{slot.points} points of {slot.pool}"] * bool(slot.pool) + [slot.remark] * bool(slot.remark)


def weapon_words(hero: Hero, weapon: Weapon) -> str:
    against = {"mental": "mental, STUN only", "none": "no normal defence"}.get(weapon.vs, f"vs {weapon.vs.upper()}")
    found = {
        f"{everyday_dice(hero, weapon)}{' killing' * weapon.killing}": True,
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
        f"{everyday_end(hero, weapon)} END": True,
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


def card(hero: Hero) -> Card:
    stats = stats_of(hero)
    weapons = hero.weapons + [BARE] * all(weapon.name != BARE.name for weapon in hero.weapons)
    defences = [f"PD {hero.pd} ({hero.rpd} resistant), ED {hero.ed} ({hero.red} resistant)"]
    rare = [
        key for key in stats if key in ("hpd", "hed", "md") or key.endswith(("reduction", "negation", "resistance"))
    ]
    defences += filter(None, [", ".join(f"{key} {stats[key]}" for key in rare if stats[key])])
    field = listed([word for word in ("physical", "cerebral") if getattr(hero, word)])
    bought = f"{counted(hero.levels, 'level')} ({counted(hero.levels, 'point')})"
    sections = {
        "Characteristics": [", ".join(f"{key.upper()} {stats[key]}" for key in keys) for keys in (PRIMARY, FIGURED)],
        "Phases": [f"{listed(list(map(str, segments(hero.spd)))) or 'none'}, on DEX {hero.dex_count}"],
        "Defences": defences,
        "Attacks": [f"{weapon.name}: {weapon_words(hero, weapon)}" for weapon in weapons],
        "Martial maneuvers": [f"{one.name}: {maneuver_words(one)}" for one in hero.maneuvers],
        "Combat levels": [f"{levels.name}: {levels_words(levels)}" for levels in hero.combat_levels],
        "Powers": [f"{power.name}: {power_words(power)}" for power in hero.powers],
        "Multipowers": [_multipower_words(hero, one.name, one.reserve) for one in hero.multipowers],
        "Rolls": [
            f"PER {roll_for(hero.intelligence) + hero.perception}-, Teamwork skill {hero.teamwork_skill}-, "
            f"Combat Piloting {hero.piloting}-, Paramedics {hero.paramedics}-"
            + f", Defense Maneuver {hero.defense_maneuver}"
            * bool(hero.defense_maneuver)
        ],
        "Teamwork": [f"time together: {time_words(hero.together)}; {bought}" + f"; {field}" * bool(field)],
    }
    base = hero.base or {key: stats[key] for key in (*PRIMARY, *FIGURED)}
    return Card(stats=stats, weapons=[_listed(hero, one) for one in weapons], sections=sections, extra={"base": base})


def _multipower_words(hero: Hero, name: str, reserve: int) -> str:
    active = [slot.name for slot in slots_of(hero) if slot.pool == name and slot.on]
    return f"{name}: reserve {reserve}, set to {listed(active) or 'nothing'}"


def _listed(hero: Hero, weapon: Weapon) -> dict[str, Any]:
    found = {"name": weapon.name, "damage": str(everyday_dice(hero, weapon)), "vs": weapon.vs}
    return found | {"killing": weapon.killing, "ranged": weapon.ranged, "end": everyday_end(hero, weapon)}
