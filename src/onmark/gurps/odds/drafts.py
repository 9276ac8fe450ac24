"""The plans that are worth working out exactly, picked by a rough measure of all of them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import PathTable
from onmark.core.errors import Refused
from onmark.gurps.commands import declaring
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.odds.sizing import Sizer, Way, subgroups
from onmark.gurps.rules.attack import attack_maneuver, collateral
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.coordinated.team import Mode
from onmark.gurps.rules.turn import maneuvers
from onmark.language.command import Line

_MODES: tuple[Mode, ...] = ("overwhelm", "wound")


class Draft(NamedTuple):
    mode: Mode | None  # None: each for himself
    team: list[Way]
    alone: list[Way]
    careful: int = 0
    left_out: tuple[str, ...] = ()  # those who take no part at all


def ways_of(state: State, line: Line, sizer: Sizer, fighter: Fighter, fresh: Callable[[], State]) -> list[Way]:
    """Every weapon that he could use now, at every place worth aiming it."""
    if maneuvers.stuck(fighter):
        return []
    target, table = sizer.target, PathTable()
    if fighter.name != state.up and not fighter.waiting:
        maneuvers.suppose_turn(fighter)
    place, count = line["attackers"].index(fighter.name), len(line["attackers"])
    weapons = [one.name for one in fighter.weapons if one.damage and not one.holstered and not one.mishap]
    ways = []
    for name in [""] if "with" in line else weapons or ["punch"]:
        own = Line(line.command, line.values | ({"with": [name]} if name else {}))
        try:
            strike = declaring.attack_of(state, table, own, fighter, target, place, count)
            if strike.weapon.set or strike.weapon.off:
                trial = fresh()  # naming a member switches to it
                twin = trial.fighters[fighter.name]
                attack_maneuver.wield(trial, table, twin, gear.weapon_named(twin, strike.weapon.name))
        except Refused:
            if "with" in line or len(weapons) < 2:
                raise
            continue
        strike.shots = strike.shots if "shots" in line else strike.weapon.rof
        ways += [sizer.way(replace(strike, aimed_at=place)) for place in _places(line, strike)]
    return [way for way in ways if way.skill >= 3]


def _places(line: Line, strike: Attack) -> list[Location | None]:
    if "at" in line or strike.weapon.spreads or not strike.damage.lethal:
        return [strike.aimed_at]
    places = {
        place.part: place for place in reversed(hit_locations.body_of(strike.target).locations) if place.part != "torso"
    }
    pointed = hit_locations.pinpoint(strike.damage)
    aimable = [one for one in places.values() if pointed or one.part not in ("eye", "vitals")]
    lost = (*strike.target.crippled, *strike.target.severed)
    return [
        strike.aimed_at,
        *(one for one in aimable if not hit_locations.missing(strike.target, one) and one.name not in lost),
    ]


def drafts_of(state: State, sizer: Sizer, options: list[list[Way]], careful: bool) -> list[Draft]:
    alone = [max(ways, key=Way.value) for ways in options]
    plain = [[way for way in ways if way.strike.aimed_at is ways[0].strike.aimed_at] for ways in options]
    drafts = [Draft(None, [], alone), Draft(None, [], [max(ways, key=Way.value) for ways in plain])]
    if careful:
        tidy = [min(ways, key=lambda way: (_recklessness(state, way), -way.value())) for ways in plain]
        drafts += [Draft(None, [], tidy, 0), Draft(None, [], tidy, 2), Draft(None, [], [max(tidy, key=Way.lands)], 2)]
    talkers = [not (ways[0].strike.attacker.mute and state.options.campaign == "realistic") for ways in options]
    teams = [team for team in subgroups(options) if all(talkers[place] for place in team)]
    for mode in _MODES:
        drafts += _team_drafts(sizer, mode, options, teams, alone)
    return drafts


def _team_drafts(
    sizer: Sizer, mode: Mode, options: list[list[Way]], teams: list[tuple[int, ...]], alone: list[Way]
) -> list[Draft]:
    """The best with as many as can join, the best of those at the torso, and the best that leaves someone out."""
    sized = []
    for team in teams:
        rest = [way for place, way in enumerate(alone) if place not in team]
        for choice in _choices(mode, [options[place] for place in team]):
            worth, ways = sizer.together(mode, choice)
            if worth:
                sized.append((worth + sum(way.value() for way in rest), Draft(mode, ways, rest)))
    ranked = [draft for _, draft in sorted(sized, key=lambda one: -one[0])]
    largest, usual = max((len(draft.team) for draft in ranked), default=0), options[0][0].strike.aimed_at
    whole = [draft for draft in ranked if len(draft.team) == largest]
    plain = [draft for draft in whole if all(way.strike.aimed_at is usual for way in draft.team)]
    return [*whole[:1], *plain[:1], *[draft for draft in ranked if len(draft.team) < largest][:1]]


def _choices(mode: Mode, options: list[list[Way]]) -> list[list[list[Way]]]:
    """The members' ways, as they may be combined: a Wound attack has one location for all."""
    places = {id(way.strike.aimed_at): way.strike.aimed_at for way in options[0] if way.strike.aimed_at}
    at_one = [[[way for way in ways if way.strike.aimed_at is place] for ways in options] for place in places.values()]
    at_one = [choice for choice in at_one if all(choice)]
    return at_one if mode == "wound" else [options, *at_one[:1]]


def _recklessness(state: State, way: Way) -> int:
    return sum(amount for _, amount in collateral.modifiers(state, way.strike.weapon, way.strike.damage, 0, False))
