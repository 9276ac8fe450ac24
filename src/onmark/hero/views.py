"""A HERO fighter at a glance and in full, and the speed chart."""

from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from onmark.core.table import QUIET
from onmark.core.text import counted, listed
from onmark.game.views import Card, Chart, Meter, Row, health_word
from onmark.hero import lasting_views
from onmark.hero.keys import Seconds, stats_of
from onmark.hero.model.characteristics import FIGURED, POOLS, PRIMARY, Negation, Reduction, Score
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.powers import Multipower
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.model.weapon import BARE, Weapon
from onmark.hero.rules import modes, scores, teamwork
from onmark.hero.rules.attack import combat_values
from onmark.hero.rules.attack.damage_classes import everyday_dice, everyday_end
from onmark.hero.rules.multipowers import slots_of
from onmark.hero.rules.turn.phases import HALF
from onmark.hero.rules.turn.speed_chart import segment_after, segments, segments_to_phase
from onmark.hero.wording import levels_words, maneuver_words, power_words, that_hold, trait_lines, weapon_words

_RARER_DEFENCES: tuple[Score, ...] = (
    "hpd",
    "hed",
    "md",
    "power_defense",
    "flash_defense",
    *get_args(Reduction),
    *get_args(Negation),
    "kb_resistance",
    "easier_to_hit",
)
_TURN = range(1, SEGMENTS + 1)


def conditions_of(state: State, fighter: Fighter) -> list[str]:
    if fighter.dead:
        return that_hold({"dead": True, "unconscious": fighter.knocked_out, "prone": True})
    return that_hold(
        {
            "unconscious": fighter.knocked_out,
            "dying": fighter.mortally_wounded and not fighter.stable,
            "stable": fighter.mortally_wounded and fighter.stable,
            "stunned": fighter.stunned,
            "prone": fighter.prone,
            "holding": fighter.halves_held,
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
    ) + lasting_views.conditions(state, fighter)


def _remarks(state: State, fighter: Fighter) -> list[str]:
    def known(name: str) -> str:  # players may see the remarks on their own fighters
        return "someone hidden" if name in state.fighters and state.fighters[name].hidden else name

    remarks = _holding_remarks(fighter) + that_hold(
        {
            "half a phase left": fighter.halves_left == HALF,
            fighter.stance: fighter.stance and fighter.guard not in ("dodge", "block") and not fighter.recovering,
            "noncombat speed": fighter.noncombat,
            "winding up": fighter.windup and not fighter.windup.paid,
            f"senses {known(fighter.sensed)}": fighter.sensed,
            f"Set on {known(fighter.set_on)}": fighter.set_on,
            f"grabbed by {known(fighter.grabbed_by)}": fighter.grabbed_by,
            f"carried by {known(fighter.carried_by)}": fighter.carried_by,
            f"has hold of {known(fighter.grabbing)}": fighter.grabbing,
        }
    )
    if fighter.combined is not None:
        remarks.append(f"teamwork +{fighter.combined.bonus} for {fighter.combined.what}")
    remarks += lasting_views.remarks(state, fighter, known)
    remarks += [f"dropped {weapon.name}" for weapon in fighter.weapons if weapon.dropped]
    remarks += [f"{power.name} is down" for power in fighter.powers if power.lapsed]
    remarks += [f"{power.name} on {power.activation}-" for power in fighter.powers if power.on and power.activation]
    return remarks + [f"{power.name} on" for power in fighter.powers if power.in_force and power.pool]


def _holding_remarks(fighter: Fighter) -> list[str]:
    """Only what the condition "holding" does not say."""
    until = fighter.trigger or (f"DEX {fighter.holding_for}" if fighter.holding_for is not None else "")
    details = that_hold({"a half phase": fighter.halves_held == HALF, f"for {until}": until})
    return [" ".join(["holding", *details])] if fighter.halves_held and details else []


def row(state: State, fighter: Fighter) -> Row:
    stats = stats_of(fighter)
    vitals: dict[str, Any] = {"stun": fighter.stun, "body": fighter.body, "end": fighter.end}
    pools = [pool for pool in POOLS if not (pool == "stun" and fighter.takes_no_stun)]
    meters = [Meter(pool, pool.upper(), vitals[pool], max(0, stats[pool])) for pool in pools]
    vitals["teamwork"] = teamwork.roll_of(state, fighter)
    numbers = stats | vitals | {most: stats[pool] for pool, most in POOLS.items()}
    return Row(
        meters=meters,
        health=_health(fighter),
        conditions=conditions_of(state, fighter),
        vitals=vitals | {"ammo": {one.name.lower(): one.charges_left for one in fighter.weapons if one.charges}},
        glance={
            "DEX": str(fighter.dex_count),
            "OCV": str(stats["ocv"]),
            "DCV": str(combat_values.dcv(state, QUIET, fighter, "hth")),
            "PD/ED": f"{stats['pd']}/{stats['ed']}",
        },
        remarks=_remarks(state, fighter),
        numbers=numbers | {"together": Seconds(fighter.together), "order": fighter.dex_count},
    )


def _health(fighter: Fighter) -> str:
    if fighter.out:
        return "dead" if fighter.dead else "out cold"
    return health_word(min(fighter.stun / max(1, fighter.max_stun), fighter.body / max(1, fighter.max_body)), 1)


class _ChartRow(NamedTuple):
    group_or_name: str
    cells: tuple[str, ...]


def chart(state: State, fighters: list[Fighter]) -> Chart:
    """Members of a group share a row for as long as it is the same."""
    rows: dict[_ChartRow, list[Fighter]] = {}
    for fighter in fighters:
        if not fighter.dead:
            rows.setdefault(_ChartRow(fighter.group or fighter.name, _cells(state, fighter)), []).append(fighter)
    cells = {}
    for shared, (first, *others) in rows.items():
        cells[f"{first.name} +{len(others)}" if others else first.name] = list(shared.cells)
    now = state.segment - 1 if state.round else None
    return Chart(title="Segment", columns=[str(segment) for segment in _TURN], cells=cells, now=now)


def _cells(state: State, fighter: Fighter) -> tuple[str, ...]:
    """● is a phase, and ○ one that is given up."""
    cells = dict.fromkeys(_TURN, "·") | dict.fromkeys(segments(fighter.score("spd")), "●")
    if fighter.aborted:
        still_to_come = fighter.name in state.queue and fighter.phase_began_at != state.now
        passed = state.segment - 1 if still_to_come else state.segment
        if wait := segments_to_phase(fighter, passed):
            cells[segment_after(passed, wait)] = "○"
    return tuple(cells.values())


def card(fighter: Fighter) -> Card:
    stats, weapons = stats_of(fighter), list(fighter.weapons)
    if all(weapon.name != BARE.name for weapon in weapons):
        weapons.append(BARE)
    phases = listed([str(segment) for segment in segments(stats["spd"])]) or "none"
    sections = {
        "In effect": lasting_views.on_him(fighter),
        "Characteristics": [", ".join(f"{key.upper()} {stats[key]}" for key in keys) for keys in (PRIMARY, FIGURED)],
        "Phases": [f"{phases}, on DEX {fighter.dex_count}"],
        "Movement": _movement_lines(fighter),
        "Defences": _defence_lines(stats),
        "Attacks": [f"{weapon.name}: {weapon_words(fighter, weapon)}" for weapon in weapons],
        "Martial maneuvers": [f"{one.name}: {maneuver_words(one)}" for one in fighter.maneuvers],
        "Combat levels": [f"{levels.name}: {levels_words(levels)}" for levels in fighter.combat_levels],
        "Powers": [f"{power.name}: {power_words(power)}" for power in fighter.powers],
        "Multipowers": [_multipower_words(fighter, multipower) for multipower in fighter.multipowers],
        "Traits": trait_lines(fighter),
        "Rolls": [_roll_words(fighter)],
        "Skills": [", ".join(_skill_words(fighter, name) for name in fighter.skills)] * bool(fighter.skills),
        "Teamwork": [_teamwork_words(fighter)],
    }
    base = fighter.bought or {key: stats[key] for key in (*PRIMARY, *FIGURED)}
    attacks = [_as_data(fighter, weapon) for weapon in weapons]
    return Card(stats=stats_of(_as_built(fighter)), weapons=attacks, sections=sections, extra={"base": base})


def _as_built(fighter: Fighter) -> Fighter:
    """Without Drains, Aids and effects, which would otherwise be listed as corrections to his sheet."""
    return replace(fighter, adjustments=[], effects=[], powers=[replace(one, adjusted=0) for one in fighter.powers])


def _movement_lines(fighter: Fighter) -> list[str]:
    """Only for one who has more than Running, which is among the characteristics."""
    unit = " m" if fighter.edition == 6 else '"'
    bought = [mode for mode in modes.MODES if fighter.score(mode) > 0]
    return [", ".join(f"{scores.title(one)} {modes.rate(fighter, one)}{unit}" for one in bought)] * (len(bought) > 1)


def _defence_lines(stats: dict[str, Any]) -> list[str]:
    usual = f"PD {stats['pd']} ({stats['rpd']} resistant), ED {stats['ed']} ({stats['red']} resistant)"
    rarer = ", ".join(f"{scores.title(key)} {stats[key]}" for key in _RARER_DEFENCES if stats[key])
    return [usual, rarer] if rarer else [usual]


def _multipower_words(fighter: Fighter, multipower: Multipower) -> str:
    active = [slot.name for slot in slots_of(fighter) if slot.pool == multipower.name and slot.on]
    return f"{multipower.name}: reserve {multipower.reserve}, set to {listed(active) or 'nothing'}"


def _skill_words(fighter: Fighter, name: str) -> str:
    return f"{name} {fighter.skills[name] + scores.total(scores.through_basis(fighter, name))}-"


def _roll_words(fighter: Fighter) -> str:
    rolls = [scores.terms(fighter, score) for score in ("perception", "teamwork_skill", "piloting", "paramedics")]
    words = [f"{terms[0].source} {scores.total(terms)}-" for terms in rolls]
    if level := fighter.score("defense_maneuver"):
        words.append(f"Defense Maneuver {level}")
    return ", ".join(words)


def _teamwork_words(fighter: Fighter) -> str:
    levels = fighter.base("levels")
    words = [
        f"time together: {teamwork.time_words(fighter.together)}",
        f"{counted(levels, 'level')} ({counted(levels, 'point')})",
    ]
    if fields := that_hold({"physical": fighter.physical, "cerebral": fighter.cerebral}):
        words.append(listed(fields))
    return "; ".join(words)


def _as_data(fighter: Fighter, weapon: Weapon) -> dict[str, Any]:
    return {
        "name": weapon.name,
        "damage": str(everyday_dice(fighter, weapon)),
        "vs": weapon.vs,
        "killing": weapon.killing,
        "ranged": weapon.ranged,
        "end": everyday_end(fighter, weapon),
        "does": weapon.does,
        "ammo": weapon.charges or None,
    }
