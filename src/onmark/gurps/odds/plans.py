"""`plans`: the ways in which a group could attack, ranked, and why the best one wins."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.paths import PathTable
from onmark.core.table import QUIET
from onmark.core.text import listed
from onmark.game.cast import shown
from onmark.game.forecast import copier
from onmark.game.odds import Odds, Plan, Plans
from onmark.game.odds_text import percent
from onmark.game.views import dollars
from onmark.gurps import attack, collateral, gear, locations, maneuvers, scores, turns
from onmark.gurps.body import Location
from onmark.gurps.commands import declaring
from onmark.gurps.coordinated import Mode
from onmark.gurps.fighter import Fighter
from onmark.gurps.odds.lines import odds_of_text
from onmark.gurps.odds.sizing import Sizer, Way, subgroups
from onmark.gurps.state import State
from onmark.gurps.strike import Strike
from onmark.language.command import Line
from onmark.language.tokens import quote

MOST_ATTACKERS = 20
_MODES: tuple[Mode, ...] = ("overwhelm", "wound")
_GOALS = {"harm": "expected injury", "stun": "the chance to stun", "drop": "the chance to drop the target"}
_GOALS |= {"knockback": "expected knockback", "collateral": "the least expected bill"}


class Draft(NamedTuple):
    mode: Mode | None  # None: each for himself
    team: list[Way]
    alone: list[Way]
    careful: int = 0


def plans_for(state: State, line: Line) -> Plans:
    goal, target = line.get("goal", "harm"), state.fighters[line["target"]]
    if len(line["attackers"]) > MOST_ATTACKERS:
        raise Refused(f"plans are for at most {MOST_ATTACKERS} attackers")
    fresh, sizer = copier(state), Sizer(state, target, goal)
    fighters = turns.in_order(state, state.named(line["attackers"])) if state.round else state.named(line["attackers"])
    options = [ways for fighter in fighters if (ways := _ways(state, line, sizer, fighter, fresh))]
    if not options:
        raise Refused(f"none of them is able to attack {target.name}")
    found: dict[str, tuple[Plan, Draft, Odds]] = {}
    for draft in _drafts(state, sizer, options, goal == "collateral" and "careful" not in line):
        command = _command(line, draft, target)
        if command not in found:
            try:
                odds = odds_of_text(fresh(), command)
            except Refused:
                if draft.mode is None and not found:
                    raise
                continue
            found[command] = _plan(state, draft, command, odds, goal), draft, odds
    ranked = sorted(
        found.values(), key=lambda one: (round(one[0].score, 9) * (1 if goal == "collateral" else -1), -one[0].mean)
    )
    why = _why(ranked, goal, target)
    return Plans(
        plans=[plan for plan, _, _ in ranked], goal=_GOALS[goal], harm="injury", why=why, defence=ranked[0][2].defence
    )


def _ways(state: State, line: Line, sizer: Sizer, fighter: Fighter, fresh: Callable[[], State]) -> list[Way]:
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
            strike = declaring.strike_of(table, own, fighter, target, place, count)
            if strike.weapon.set or strike.weapon.off:
                copy = fresh()
                attack.wield(
                    copy,
                    table,
                    copy.fighters[fighter.name],
                    gear.weapon_named(copy.fighters[fighter.name], strike.weapon.name),
                )
        except Refused:
            if "with" in line or len(weapons) < 2:
                raise
            continue
        strike.shots = strike.shots if "shots" in line else strike.weapon.rof
        ways += [sizer.way(replace(strike, aimed_at=place)) for place in _places(line, strike)]
    return [way for way in ways if way.skill >= 3]


def _places(line: Line, strike: Strike) -> list[Location | None]:
    if "at" in line or strike.weapon.spreads or not strike.damage.lethal:
        return [strike.aimed_at]
    places = {
        place.part: place for place in reversed(locations.body_of(strike.target).locations) if place.part != "torso"
    }
    pointed = locations.pinpoint(strike.damage)
    aimable = [one for one in places.values() if pointed or one.part not in ("eye", "vitals")]
    lost = (*strike.target.crippled, *strike.target.severed)
    return [
        strike.aimed_at,
        *(one for one in aimable if not locations.missing(strike.target, one) and one.name not in lost),
    ]


def _drafts(state: State, sizer: Sizer, options: list[list[Way]], careful: bool) -> list[Draft]:
    alone = [max(ways, key=Way.value) for ways in options]
    plain = [[way for way in ways if way.strike.aimed_at is ways[0].strike.aimed_at] for ways in options]
    drafts = [Draft(None, [], alone), Draft(None, [], [max(ways, key=Way.value) for ways in plain])]
    if careful:
        tidy = [min(ways, key=lambda way: (_recklessness(state, way), -way.value())) for ways in plain]
        drafts += [Draft(None, [], tidy, 0), Draft(None, [], tidy, 2), Draft(None, [], [max(tidy, key=Way.lands)], 2)]
    talkers = [not (ways[0].strike.attacker.mute and state.options.campaign == "realistic") for ways in options]
    teams = [team for team in subgroups(options) if all(talkers[place] for place in team)]
    for mode in _MODES:
        sized = [
            (worth + sum(way.value() for place, way in enumerate(alone) if place not in team), team, ways)
            for team in teams
            for choice in _choices(mode, [options[place] for place in team])
            for worth, ways in [sizer.together(mode, choice)]
            if worth
        ]
        sized.sort(key=lambda one: -one[0])
        largest = max((len(team) for _, team, _ in sized), default=0)
        whole = [one for one in sized if len(one[1]) == largest]
        on_the_torso = [
            one for one in whole if all(way.strike.aimed_at is plain[0][0].strike.aimed_at for way in one[2])
        ]
        for _, team, ways in [*whole[:1], *on_the_torso[:1], *[one for one in sized if len(one[1]) < largest][:1]]:
            drafts.append(Draft(mode, ways, [way for place, way in enumerate(alone) if place not in team]))
    return drafts


def _choices(mode: Mode, options: list[list[Way]]) -> list[list[list[Way]]]:
    """The members' ways, as they may be combined: a Wound attack has one location for all."""
    places = {id(way.strike.aimed_at): way.strike.aimed_at for way in options[0] if way.strike.aimed_at}
    at_one = [[[way for way in ways if way.strike.aimed_at is place] for ways in options] for place in places.values()]
    at_one = [choice for choice in at_one if all(choice)]
    return at_one if mode == "wound" else [options, *at_one[:1]]


def _recklessness(state: State, way: Way) -> int:
    return sum(amount for _, amount in collateral.modifiers(state, way.strike.weapon, way.strike.damage, 0, False))


def _command(line: Line, draft: Draft, target: Fighter) -> str:
    strikes = [way.strike for way in (*draft.team, *draft.alone)]
    names = [quote(strike.attacker.name) for strike in strikes]
    first = names[: len(draft.team)] if draft.mode else names
    words = [f"coord {draft.mode}" if draft.mode else "attack", *first, "vs", quote(target.name)]
    words += [f"then={','.join(names[len(first) :])}"] if len(first) < len(names) else []
    each = {
        key.name: [line[key.name][line["attackers"].index(one.attacker.name) % len(line[key.name])] for one in strikes]
        for key in declaring.EACH
        if key.name in line
    }
    if any(one.weapon is not gear.default_weapon(one.attacker) for one in strikes if one.attacker.weapons):
        each["with"] = [one.weapon.name for one in strikes]
    if "at" not in line and any(one.aimed_at is not locations.torso(target) for one in strikes):
        each["at"] = [one.aimed_at.name if one.aimed_at else "random" for one in strikes]
    if any(one.shots > 1 for one in strikes):
        each["shots"] = [one.shots for one in strikes]
    if draft.careful:
        each["careful"] = [draft.careful]
    for key, values in each.items():
        words.append(
            f"{key}=" + ",".join(quote(shown(value)) for value in (values[:1] if len(set(values)) == 1 else values))
        )
    for key, value in line.given().items():
        if key not in each and key != "goal" and value is not False:
            words.append(key if value is True else f"{key}={shown(value)}")
    return " ".join(words)


def _plan(state: State, draft: Draft, command: str, odds: Odds, goal: str) -> Plan:
    fighters = [way.strike.attacker for way in (*draft.team, *draft.alone)]
    lines = []
    if draft.mode and state.options.campaign == "realistic" and fighters[0].side not in state.instructed:
        lines.append(f"instruct {quote(max(fighters, key=lambda one: scores.leadership(QUIET, one)).name)}")
    if draft.mode and state.round and sum(not fighter.waiting for fighter in fighters) > 1:
        lines.append("prepare " + " ".join(quote(fighter.name) for fighter in fighters))
    means, chances = odds.all_means(), {name: odds.chances[name] for name in ("major_wound", "stunned", "drop")}
    chances |= {"collateral": means["collateral"]} if "collateral" in means else {}
    scores_by = {
        "harm": means["injury"],
        "stun": chances["stunned"],
        "drop": chances["drop"],
        "knockback": means["knockback"],
    }
    score = scores_by.get(goal, means.get("collateral", 0.0))
    return Plan(
        label=_label(draft),
        command=command,
        lines=[*lines, command],
        mean=means["injury"],
        score=score,
        chances=chances,
        exact=not odds.samples,
    )


def _label(draft: Draft) -> str:
    ways = draft.team or draft.alone
    label = (
        draft.mode.capitalize()
        if draft.mode
        else "Separately"
        if len(ways) > 1
        else f"{ways[0].strike.attacker.name} alone"
    )
    torso = locations.torso(ways[0].strike.target)
    places = dict.fromkeys(
        way.strike.aimed_at.name for way in ways if way.strike.aimed_at and way.strike.aimed_at is not torso
    )
    label += f", at the {listed(list(places))}" if places else ""
    label += ", carefully" * bool(draft.careful)
    apart = [way.strike.attacker.name for way in draft.alone] if draft.mode else []
    return label + (f", without {listed(apart) if len(apart) < 4 else f'{len(apart)} of them'}" if apart else "")


def _why(ranked: list[tuple[Plan, Draft, Odds]], goal: str, target: Fighter) -> str:
    best, draft, odds = ranked[0]
    rival = next((one for one in ranked if one[1].mode != draft.mode), ranked[1] if len(ranked) > 1 else None)
    if rival is None:
        return "It is the only way that they have."
    worded = {"stun": percent, "drop": percent, "collateral": dollars}.get(goal, "{:.1f}".format)
    if worded(best.score) == worded(rival[0].score) and abs(best.score - rival[0].score) < 1e-9:
        return f"On {_GOALS[goal]}, nothing tells the best plans apart, so they are ranked by injury."
    team = odds if draft.mode else rival[2]
    cost = max((-amount for need in team.needs for label, amount in need.terms if "attackers" in label), default=0)
    if goal == "collateral":
        reason = "fewer attacks go astray, and those that do are less destructive"
    elif draft.mode == "overwhelm":
        reason = f"lowering {target.name}'s defences is worth more than the -{cost} to hit"
    elif draft.mode == "wound":
        reason = f"adding the hits into one blow is worth more than the -{cost} to hit"
    elif rival[1].mode:
        gain = f"lowering {target.name}'s defences" if rival[1].mode == "overwhelm" else "adding the hits into one blow"
        reason = f"coordinating costs up to -{cost} to hit, and {gain} does not repay it"
    else:
        reason = "that is the best trade between hitting and hurting"
    beaten = f"{rival[0].label} ({worded(rival[0].score)})"
    return f"{best.label} ({worded(best.score)}) beats {beaten} because {reason}."
