"""The exact odds of attacks on one target: a volley, or attacks one after another, or the one and then the others."""

import numpy as np

from onmark.game.odds import Distribution, Odds
from onmark.gurps import collateral, knockback, landing, launch
from onmark.gurps.damage import Damage
from onmark.gurps.defence import Slips
from onmark.gurps.fighter import Fighter
from onmark.gurps.odds.after import slipped, survival
from onmark.gurps.odds.footwork import Footwork
from onmark.gurps.odds.hits import REPORTED, Effects, Hits, Intractable, mixed
from onmark.gurps.odds.sequel import Lone, Sequel
from onmark.gurps.odds.spectra import LARGEST, MARKED, Tally, add_into
from onmark.gurps.odds.volley import Volley, volley
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.gurps.team import Team
from onmark.gurps.toll import DROPS, EFFECTS, LANDED, MAJOR, OUT, SHAKEN, Toll

MOST_ATTACKERS = 20


def reckon(
    state: State,
    target: Fighter,
    team: Team | None,
    lone: list[Lone],
    goes: float = 1,
    jumps: float = 0,
    quick: bool = False,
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
    if team is not None:
        first = volley(
            apart if team.mode == "overwhelm" else _pooling(state, team, kept, bool(lone)),
            team,
            bool(lone),
            LARGEST // 8 if quick else LARGEST,
        )
    bill = first.bill if first else 0.0
    if first and not lone:
        odds = _after_volley(apart, first, goes)
        odds.distributions["knockback"] = _distribution(first.yards.tolist(), goes)
    else:
        stances = (
            {footwork: ending.tally for footwork, ending in first.endings.items()}
            if first
            else {start: {0: np.ones(1)}}
        )
        sequel = Sequel(apart, start, stances, lone)
        odds = _summed(target, [*sequel.standing.values(), sequel.fallen], goes, {})
        odds.means["knockback"] = goes * (
            sequel.yards + (float(first.yards @ np.arange(len(first.yards))) if first else 0)
        )
        bill += sequel.bill
    if team and first:
        _add_volley(odds, team, first, goes, jumps)
    if collateral.at_risk(state):
        odds.means["collateral"] = goes * bill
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


def _after_volley(hits: Hits, first: Volley, goes: float) -> Odds:
    target, tallies, without = hits.target, list[Tally](), dict.fromkeys(MARKED, 0.0)
    for footwork, ending in first.endings.items():
        tally, botch = ending.tally, None
        if footwork.botched:
            botch = mixed([(hit, chance) for _, hit, chance in slipped(hits, footwork)])
            tally = _with_botch(tally, botch)
        tallies.append(tally)
        for flag, chance in zip(MARKED, ending.without, strict=True):
            without[flag] += chance * (1 - botch.chance_of(flag) if botch else 1)
    known = {flag: 1 - chance for flag, chance in without.items() if not flag & first.joint}
    return _summed(target, tallies, goes, known, deaths_to_come=True)


def _with_botch(tally: Tally, botch: Effects) -> Tally:
    hurts: dict[Toll, dict[int, float]] = {}
    for (toll, injury, _), chance in botch.harm.items():
        hurts.setdefault(toll, {})[injury] = chance
    found: Tally = {}
    for more, hurt in hurts.items():
        for toll, chances in tally.items():
            add_into(
                found, toll | more, np.convolve(chances, np.bincount(list(hurt), list(hurt.values()))).astype(float)
            )
    return found


def _summed(
    target: Fighter, tallies: list[Tally], goes: float, known: dict[Toll, float], deaths_to_come: bool = False
) -> Odds:
    """`known` has the chance of any toll that the tallies do not tell apart."""
    fates, masses = Tally(), list[tuple[Toll, float]]()
    for tally in tallies:
        for toll, chances in tally.items():
            add_into(fates, toll & OUT, chances)
            masses.append((toll, sum(chances.tolist())))
    named = {"hit": LANDED, "major_wound": MAJOR, "stunned": SHAKEN, "drop": OUT}
    found = {name: known.get(flag, sum([mass for toll, mass in masses if toll & flag])) for name, flag in named.items()}
    if deaths_to_come and 0 in fates and target.hp - len(fates[0]) < -target.max_hp:
        found["drop"] += sum((fates[0] * (1 - survival(target, len(fates[0]) - 1))).tolist())
    if OUT in fates:
        add_into(fates, 0, fates[OUT])
    chances_of = {name: min(1.0, round(goes * chance, 15)) for name, chance in found.items()} | (
        {"drop": 1.0} if target.out else {}
    )
    return Odds(distributions={"injury": _distribution(fates[0].tolist(), goes)}, chances=chances_of)


def _add_volley(odds: Odds, team: Team, first: Volley, goes: float, jumps: float) -> None:
    if any(first.fatigue[1:]):
        odds.distributions["fatigue"] = _distribution(first.fatigue, goes)
    if len(team.strikes) > 1:
        odds.distributions["hits"] = _distribution(first.successes, goes)
    if team.mode == "launch":
        flown: Distribution = {}
        for leap, share in ((0.0, 1 - jumps), (launch.jump_yards(team.target, team.vertical), jumps)):
            for yards, chance in _distribution(first.yards.tolist(), goes).items() if share else ():
                distance = launch.distance(yards, team.vertical, leap)
                flown[distance] = flown.get(distance, 0.0) + share * chance
        odds.distributions = {"distance": dict(sorted(flown.items())), **odds.distributions}


def _distribution(chances: list[float], goes: float) -> Distribution:
    if goes < 1:
        chances = [1 - goes + goes * chances[0], *(goes * chance for chance in chances[1:])]
    return {value: chance for value, chance in enumerate(chances) if chance}
