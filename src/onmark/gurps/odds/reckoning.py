"""The exact odds of attacks on one target: a volley, or attacks one after another, or the one and then the others."""

import numpy as np

from onmark.game.odds import Distribution, Odds
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.odds.after import slipped, survival
from onmark.gurps.odds.footwork import Footwork
from onmark.gurps.odds.hits import REPORTED, Effects, Hits, Intractable, mixed
from onmark.gurps.odds.plain import is_plain, plain_volley
from onmark.gurps.odds.sequel import Lone, Sequel
from onmark.gurps.odds.spectra import LARGEST, MARKED, NOISE, Tally, add_into
from onmark.gurps.odds.toll import DROPS, EFFECTS, LANDED, MAJOR, OUT, SHAKEN, Toll
from onmark.gurps.odds.totals import Totals
from onmark.gurps.odds.volley import Ending, Volley, volley
from onmark.gurps.rules.attack import collateral, damage_roll
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated import launch
from onmark.gurps.rules.coordinated.team import Team
from onmark.gurps.rules.injury import knockback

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
    together = team.attacks if team else []
    _check_tractable(target, together, [one.strike for one in lone])
    target.aim, target.concentrating = None, 0  # the rolls to keep them change nothing here
    found = None
    if team and not lone and is_plain(team, together):
        found = plain_volley(Hits(state, target, team.mode != "overwhelm", REPORTED), team, together)
    if found is None:
        found = _in_general(state, target, team, lone, LARGEST // 8 if quick else LARGEST)
    chances = {name: min(1.0, max(0.0, round(goes * chance, 14))) for name, chance in found.chances.items()}
    odds = Odds(
        distributions={"injury": _distribution(found.injury, goes)},
        chances=chances | ({"drop": 1.0} if target.out else {}),
    )
    if lone:
        odds.means["knockback"] = goes * found.mean_yards
    else:
        odds.distributions["knockback"] = _distribution(found.yards, goes)
    if team:
        _add_volley(odds, team, found, goes, jumps)
    if collateral.at_risk(state):
        odds.means["collateral"] = goes * found.bill
    return odds


def _in_general(state: State, target: Fighter, team: Team | None, lone: list[Lone], largest: int) -> Totals:
    kept = REPORTED
    if lone:
        armed = any(weapon.held and (weapon.parry, weapon.block) != (None, None) for weapon in target.weapons)
        kept |= EFFECTS if armed else EFFECTS & ~DROPS
    apart, start = Hits(state, target, False, kept), Footwork.of(target, Botches())
    first = Volley({start: Ending({0: np.ones(1)}, [])}, -1, np.ones(1), [], [], 0.0)
    if team is not None:
        hits = apart if team.mode == "overwhelm" else _pooling(state, team, kept, bool(lone))
        first = volley(hits, team, bool(lone), largest)
    found = Totals([], {}, first.yards.tolist(), first.fatigue, first.successes, first.bill)
    if not lone:
        found.injury, found.chances = _after_volley(apart, first)
        return found
    sequel = Sequel(apart, start, {footwork: ending.tally for footwork, ending in first.endings.items()}, lone)
    found.injury, found.chances = _summed(target, [*sequel.standing.values(), sequel.fallen], {})
    found.mean_yards = sequel.yards + sum(yards * chance for yards, chance in enumerate(found.yards))
    found.bill += sequel.bill
    return found


def _pooling(state: State, team: Team, kept: int, followed: bool) -> Hits:
    """Later attacks must know whether the pooled knockback floored him, and that goes with the pooled injury."""
    target = team.target
    most = sum(
        6 * strike.shots * strike.weapon.pellets * (strike.damage.dice.high + strike.damage_bonus)
        for strike in team.attacks
    )
    pushes = state.options.knockback_pool == "all" or any(
        damage.type in ("cr", "cut") for strike in team.attacks for damage in _damages(strike)
    )
    riders = any(damage_roll.riders(strike) for strike in team.attacks)
    can_fall = pushes and target.posture != "prone" and (riders or most >= knockback.points_a_yard(target))
    return Hits(state, target, True, kept, joint_push=followed and can_fall and team.mode != "launch")


def _damages(strike: Attack) -> list[Damage]:
    return [strike.damage, *(damage for damage, _ in damage_roll.riders(strike))]


def _check_tractable(target: Fighter, together: list[Attack], lone: list[Attack]) -> None:
    everyone = [*together, *lone]
    if len(everyone) > MOST_ATTACKERS:
        raise Intractable
    if any(
        one.weapon.malediction or (one.declared.weakness and scores.has(target, "supernatural_durability"))
        for one in everyone
    ):
        raise Intractable
    if not lone:
        return
    # A later attack is worked out from a fall, stun and injury alone, so no earlier one may leave more than those.
    for strike in everyone:
        kinds = {damage.type for damage in _damages(strike)}
        lingers = kinds & {"cor", "bind"} or ("aff" in kinds and strike.weapon.inflicts not in ("stun", "unconscious"))
        if "fat" in kinds or (lingers and strike is not lone[-1]):
            raise Intractable
        if scores.has(target, "supernatural_durability") and (
            strike.aimed_at is None or strike.aimed_at.part != "torso"
        ):
            raise Intractable


def _after_volley(hits: Hits, first: Volley) -> tuple[list[float], dict[str, float]]:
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
    return _summed(target, tallies, known, deaths_to_come=True)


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
    target: Fighter, tallies: list[Tally], known: dict[Toll, float], deaths_to_come: bool = False
) -> tuple[list[float], dict[str, float]]:
    """`known` has the chance of any toll that the tallies do not tell apart."""
    fates, masses = Tally(), list[tuple[Toll, float]]()
    for tally in tallies:
        for toll, chances in tally.items():
            add_into(fates, toll & OUT, chances)
            masses.append((toll, sum(chances.tolist())))
    named = {"hit": LANDED, "major_wound": MAJOR, "stunned": SHAKEN, "drop": OUT}
    found = {name: known.get(flag, sum([mass for toll, mass in masses if toll & flag])) for name, flag in named.items()}
    if deaths_to_come and 0 in fates and scores.of(target, "hp") - len(fates[0]) < -scores.of(target, "max_hp"):
        found["drop"] += sum((fates[0] * (1 - survival(target, len(fates[0]) - 1))).tolist())
    if OUT in fates:
        add_into(fates, 0, fates[OUT])
    return fates[0].tolist(), found


def _add_volley(odds: Odds, team: Team, first: Totals, goes: float, jumps: float) -> None:
    if any(first.fatigue[1:]):
        odds.distributions["fatigue"] = _distribution(first.fatigue, goes)
    if len(team.attacks) > 1:
        odds.distributions["hits"] = _distribution(first.successes, goes)
    if team.mode == "launch":
        flown: Distribution = {}
        for leap, share in ((0.0, 1 - jumps), (launch.jump_yards(team.target, team.vertical), jumps)):
            for yards, chance in _distribution(first.yards, goes).items() if share else ():
                distance = launch.distance(yards, team.vertical, leap)
                flown[distance] = flown.get(distance, 0.0) + share * chance
        odds.distributions = {"distance": dict(sorted(flown.items())), **odds.distributions}


def _distribution(chances: list[float], goes: float) -> Distribution:
    if goes < 1:
        chances = [1 - goes + goes * chances[0], *(goes * chance for chance in chances[1:])]
    return {value: chance for value, chance in enumerate(chances) if chance > NOISE}
