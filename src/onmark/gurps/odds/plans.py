"""`plans`: the ways in which a group could attack, ranked, and why the best one wins."""

from collections.abc import Callable, Sequence

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.core.text import listed
from onmark.game.fighter_commands import as_typed
from onmark.game.forecast import copier
from onmark.game.odds import Odds, Plan, Plans
from onmark.game.odds_text import percent
from onmark.game.views import dollars
from onmark.gurps.commands import declaring
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.odds.drafts import Draft, drafts_of, ways_of
from onmark.gurps.odds.hits import Intractable
from onmark.gurps.odds.lines import odds_of_text
from onmark.gurps.odds.sizing import Sizer
from onmark.gurps.rules.character import gear, hit_locations
from onmark.gurps.rules.turn import hesitation, order
from onmark.language.command import Line
from onmark.language.tokens import quote

MOST_ATTACKERS = 20
_GOALS = {"harm": "expected injury", "stun": "the chance to stun", "drop": "the chance to drop the target"}
_GOALS |= {"knockback": "expected knockback", "collateral": "the least expected bill"}


def plans_for(state: State, line: Line) -> Plans:
    goal, target = line.get("goal", "harm"), state.fighters[line["target"]]
    if len(line["attackers"]) > MOST_ATTACKERS:
        raise Refused(f"plans are for at most {MOST_ATTACKERS} attackers")
    fresh, sizer = copier(state), Sizer(state, target, goal)
    fighters = order.in_order(state, state.named(line["attackers"])) if state.round else state.named(line["attackers"])
    options = [ways for fighter in fighters if (ways := ways_of(state, line, sizer, fighter, fresh))]
    if not options:
        raise Refused(f"none of them is able to attack {target.name}")
    found: dict[str, tuple[Plan, Draft, Odds]] = {}
    for draft in drafts_of(state, sizer, options, goal == "collateral" and "careful" not in line):
        try:
            draft, command, odds = _weighed(fresh, line, draft, found)
        except Refused:
            if not found:
                raise
            continue  # one who could attack alone may be unable to join in
        found[command] = _plan(state, draft, command, odds, goal), draft, odds
    ranked = sorted(
        found.values(), key=lambda one: (round(one[0].score, 9) * (1 if goal == "collateral" else -1), -one[0].mean)
    )
    why = _why(ranked, goal, target)
    return Plans(
        plans=[plan for plan, _, _ in ranked], goal=_GOALS[goal], harm="injury", why=why, defence=ranked[0][2].defence
    )


def _weighed(
    fresh: Callable[[], State], line: Line, draft: Draft, known: dict[str, tuple[Plan, Draft, Odds]]
) -> tuple[Draft, str, Odds]:
    command = _command(line, draft)
    if command in known:
        return known[command][1], command, known[command][2]
    try:
        return draft, command, odds_of_text(fresh(), command, or_sampled=not (draft.mode and draft.alone))
    except Intractable:  # sampling would keep the table waiting, so the team is weighed without those who stay out
        names = tuple(way.strike.attacker.name for way in draft.alone)
        return _weighed(fresh, line, draft._replace(alone=[], left_out=names), known)


def _command(line: Line, draft: Draft) -> str:
    strikes = [way.strike for way in (*draft.team, *draft.alone)]
    target = strikes[0].target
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
    if "at" not in line and any(one.aimed_at is not hit_locations.torso(target) for one in strikes):
        each["at"] = [one.aimed_at.name if one.aimed_at else "random" for one in strikes]
    if any(one.shots > 1 for one in strikes):
        each["shots"] = [one.shots for one in strikes]
    if draft.careful:
        each["careful"] = [draft.careful]
    for key, values in each.items():
        words.append(
            f"{key}=" + ",".join(quote(as_typed(value)) for value in (values[:1] if len(set(values)) == 1 else values))
        )
    for key, value in line.given().items():
        if key not in each and key != "goal" and value is not False:
            words.append(key if value is True else f"{key}={as_typed(value)}")
    return " ".join(words)


def _plan(state: State, draft: Draft, command: str, odds: Odds, goal: str) -> Plan:
    fighters = [way.strike.attacker for way in (*draft.team, *draft.alone)]
    lines = []
    if draft.mode and state.options.campaign == "realistic" and fighters[0].side not in state.instructed:
        lines.append(f"instruct {quote(max(fighters, key=lambda one: hesitation.leadership(QUIET, one)).name)}")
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
    alone = "Separately" if len(ways) > 1 else f"{ways[0].strike.attacker.name} alone"
    label = draft.mode.capitalize() if draft.mode else alone
    torso = hit_locations.torso(ways[0].strike.target)
    places = dict.fromkeys(
        way.strike.aimed_at.name for way in ways if way.strike.aimed_at and way.strike.aimed_at is not torso
    )
    label += f", at the {listed(list(places))}" if places else ""
    label += ", carefully" * bool(draft.careful)
    if draft.mode and draft.alone:
        label += f", then {_some([way.strike.attacker.name for way in draft.alone])} alone"
    return label + (f", not counting {_some(draft.left_out)}" if draft.left_out else "")


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) < 4 else f"{len(names)} others"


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
