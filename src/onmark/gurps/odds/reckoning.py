"""The exact odds of attacks on one target: a volley, or attacks one after another, or the one and then the others."""

import numpy as np

from onmark.game.odds import Distribution, Odds
from onmark.gurps import collateral, coordinated, knockback, landing
from onmark.gurps.coordinated import Team
from onmark.gurps.damage import Damage
from onmark.gurps.defence import Slips
from onmark.gurps.fighter import Fighter
from onmark.gurps.odds.footwork import Footwork
from onmark.gurps.odds.hits import REPORTED, Hits, Intractable
from onmark.gurps.odds.sequel import Lone, Sequel, Stances, survival
from onmark.gurps.odds.spectra import Chances, Tally, add_into
from onmark.gurps.odds.volley import Volley, volley
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.gurps.toll import DROPS, EFFECTS, LANDED, MAJOR, OUT, SHAKEN

MOST_ATTACKERS = 20


def reckon(
    state: State, target: Fighter, team: Team | None, lone: list[Lone], goes: float = 1, jumps: float = 0
) -> Odds:
    """`goes` is the chance that any of it happens, and `jumps` that a launched friend's jump succeeds."""
    together = team.strikes if team else []
    _check_tractable(target, together, [one.strike for one in lone])
    target.aim, target.concentrating = None, 0  # the rolls to keep them change nothing here
    kept = REPORTED
    if lone:
        armed = any(weapon.held and (weapon.parry, weapon.block) != (None, None) for weapon in target.weapons)
        kept |= EFFECTS if armed else EFFECTS & ~DROPS
    apart, start, first = Hits(state, target, False, kept), Footwork.of(target, Slips()), None
    stances: Stances = {start: {0: np.ones(1)}}
    if team is not None:
        first = volley(apart if team.mode == "overwhelm" else _pooling(state, team, kept, bool(lone)), team, bool(lone))
        stances = first.tallies
    sequel = Sequel(apart, start, stances, lone) if lone or any(footwork.botched for footwork in stances) else None
    odds = _summed(target, sequel.stances if sequel else stances, goes, deaths_counted=sequel is not None)
    if lone and sequel:
        yards = float(first.yards @ np.arange(len(first.yards))) if first else 0.0
        odds.means["knockback"] = goes * (yards + sequel.yards)
    elif first:
        odds.distributions["knockback"] = _distribution(first.yards, goes)
    if team and first:
        _add_volley(odds, team, first, goes, jumps)
    if collateral.at_risk(state):
        odds.means["collateral"] = goes * ((first.bill if first else 0.0) + (sequel.bill if sequel else 0.0))
    return odds


def _pooling(state: State, team: Team, kept: int, followed: bool) -> Hits:
    """Later attacks must know whether the pooled knockback floored him, and that goes with the pooled injury."""
    target = team.target
    most = sum(
        6 * strike.shots * strike.weapon.pellets * (strike.damage.dice.high + strike.bonus) for strike in team.strikes
    )
    pushes = state.options.knockback_pool == "all" or any(
        damage.type in ("cr", "cut") for strike in team.strikes for damage in _damages(strike)
    )
    riders = any(landing.riders(strike) for strike in team.strikes)
    can_fall = pushes and target.posture != "prone" and (riders or most >= knockback.points_a_yard(target))
    return Hits(state, target, True, kept, joint_push=followed and can_fall and team.mode != "launch")


def _damages(strike: Strike) -> list[Damage]:
    return [strike.damage, *(damage for damage, _ in landing.riders(strike))]


def _check_tractable(target: Fighter, together: list[Strike], lone: list[Strike]) -> None:
    everyone = [*together, *lone]
    if len(everyone) > MOST_ATTACKERS:
        raise Intractable
    if any(one.weapon.malediction or (one.weakness and target.supernatural_durability) for one in everyone):
        raise Intractable
    if not lone:
        return
    # A later attack is worked out from a fall, stun and injury alone, so no earlier one may leave more than those.
    for strike in everyone:
        kinds = {damage.type for damage in _damages(strike)}
        lingers = kinds & {"cor", "bind"} or ("aff" in kinds and strike.weapon.inflicts not in ("stun", "unconscious"))
        if "fat" in kinds or (lingers and strike is not lone[-1]):
            raise Intractable
        if target.supernatural_durability and (strike.aimed_at is None or strike.aimed_at.part != "torso"):
            raise Intractable


def _summed(target: Fighter, stances: Stances, goes: float, deaths_counted: bool) -> Odds:
    tally: Tally = {}
    for one in stances.values():
        for toll, chances in one.items():
            add_into(tally, toll & REPORTED, chances)
    whole: Tally = {}
    for chances in tally.values():
        add_into(whole, 0, chances)
    injury, masses = whole[0], {toll: float(chances.sum()) for toll, chances in tally.items()}
    named = {"hit": LANDED, "major_wound": MAJOR, "stunned": SHAKEN, "drop": OUT}
    found = {name: sum(mass for toll, mass in masses.items() if toll & flag) for name, flag in named.items()}
    if not deaths_counted and target.hp - len(injury) < -target.max_hp:
        dies = 1 - survival(target, len(injury) - 1)
        found["drop"] += sum(float(one @ dies[: len(one)]) for toll, one in tally.items() if not toll & OUT)
    chances_of = {name: min(1.0, goes * chance) for name, chance in found.items()} | (
        {"drop": 1.0} if target.out else {}
    )
    return Odds(distributions={"injury": _distribution(injury, goes)}, chances=chances_of)


def _add_volley(odds: Odds, team: Team, first: Volley, goes: float, jumps: float) -> None:
    if first.fatigue[1:].any():
        odds.distributions["fatigue"] = _distribution(first.fatigue, goes)
    if len(team.strikes) > 1:
        odds.distributions["hits"] = _distribution(first.successes, goes)
    if team.mode == "launch":
        flown: Distribution = {}
        for leap, share in ((0.0, 1 - jumps), (coordinated.jump_yards(team.target, team.vertical), jumps)):
            for yards, chance in _distribution(first.yards, goes).items() if share else ():
                distance = coordinated.distance(yards, team.vertical, leap)
                flown[distance] = flown.get(distance, 0.0) + share * chance
        odds.distributions = {"distance": dict(sorted(flown.items())), **odds.distributions}


def _distribution(chances: Chances, goes: float) -> Distribution:
    if goes < 1:
        chances = chances * goes
        chances[0] += 1 - goes
    values = np.flatnonzero(chances)
    return dict(zip(values.tolist(), chances[values].tolist(), strict=True))
