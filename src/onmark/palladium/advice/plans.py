"""`plans`: which attack or spell does most for each action that it takes, and why."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.text import counted, listed
from onmark.game.odds import Plans
from onmark.language import kinds
from onmark.language.command import Key, Line
from onmark.palladium.advice import answers, candidates, guarded, spells, stands
from onmark.palladium.advice.candidates import Candidate, Keys
from onmark.palladium.advice.options import Option, Scales
from onmark.palladium.commands import attacks
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.sight import FREE_STEP, REACH
from onmark.palladium.model.state import State
from onmark.palladium.odds.casting import later_harm
from onmark.palladium.rules.turn import melee_round

_GOALS = {
    "damage": "damage",
    "drop": "the chance to drop the target",
    "stop": "the chance to drop, hold, disarm or floor the target",
    "answer": "the defender's interest",
}
_SHARED = ("with", "defend", "as", "reply", "mod", "range", "from", "surprise", "volley", "rolled", "at", "cover")
_GIVEN = tuple(key for key in attacks.KEYS if key.name in _SHARED)
KEYS = (Key("goal", kinds.choice(*_GOALS), "what to rank by (damage); answer ranks the defender's choices"), *_GIVEN)
_OF_A_WEAPON = {"with", "as", "volley", "rolled", "at", "cover", "from", "surprise"}  # with any of them, no spell
_STOPS = ("drop", "held", "disarmed", "prone", "knocked_out")
_DIGITS = 9  # options that agree this far are tied, and keep their order whatever the rounding
_MOST_REPLIES, _MOST_REMARKED = 4, 2


def plans(state: State, line: Line) -> Plans:
    goal, target, scales = line.get("goal", "damage"), state.fighters[line["target"]], Scales(state, line.forced)
    given = {"attackers": line["attackers"], "target": target.name, **line.given(_GIVEN)}
    if goal == "answer":
        return _for_defender(scales, given, target)
    options = _weighed(scales, given, target, goal)
    if not options:
        raise scales.refusal(f"nothing that they have ready reaches {target.name} from there")
    ranked, slow = _ranked(options, goal)
    why = [_why(ranked, goal), *(_not_worth_it(one, goal) for one in slow[:_MOST_REMARKED])]
    best, is_free_to_choose = ranked[0], not {"defend", "reply"} & set(given)
    if is_free_to_choose:
        why[1:1] = _against_a_better_defence(scales, ranked + slow, target, goal)
    if len(given["attackers"]) == 1 and is_free_to_choose and best.verb == "attack":
        ways = [] if best.odds.samples or best.before else answers.to(scales, best.keys, target, most_replies=1)
        why += [answers.why(target, ways)] if len(ways) > 1 else []
    for cast in (one.keys for one in options if one.verb == "cast"):
        why += later_harm(state.fighters[cast["who"]].spell(cast["spell"]))
    why += _who_and_when(state, given, best)
    found = [one.plan(_score(one, goal)) for one in ranked]
    for plan in found if goal == "stop" else ():
        plan.chances["stop"] = plan.score
    met = [one for one in ranked if one.verb == "attack" or one.odds.defence != "none"]
    assumed = listed(list(dict.fromkeys(one.odds.defence for one in met)), "or") or "none"
    return Plans(plans=found, goal=_GOALS[goal], harm="damage", why=" ".join(why), defence=assumed)


def _weighed(scales: Scales, given: Keys, target: Fighter, goal: str) -> list[Option]:
    state = scales.state
    able = [one for one in state.named(given["attackers"]) if scales.allows({**given, "attackers": [one.name]})]
    found = list(candidates.attacks(state, given, target, able, to_stop=goal != "damage"))
    blows = [one for one in found if candidates.is_a_blow(state, one.keys)]
    shots = [one for one in found if one not in blows]
    feet = given.get("range", 0)
    too_far = feet > REACH + FREE_STEP or (feet > REACH and shots)
    options = scales.weigh(shots if too_far else found)
    if len(given["attackers"]) == 1:
        me = state.fighters[given["attackers"][0]]
        if not _OF_A_WEAPON & set(given):
            options += spells.against(scales, me, target, given)
        if state.map and "range" not in given:
            plain = [one for one in shots if not {"aimed", "at", "through"} & set(one.keys)]
            options += stands.elsewhere(scales, me, target, _heaviest(state, blows), _heaviest(state, plain))
    return options


def _who_and_when(state: State, given: Keys, best: Option) -> list[str]:
    """Remarks on those who must sit a joint attack out, and on a best plan that cannot be played yet."""
    found, standing = [], [one for one in state.named(given["attackers"]) if not one.out]
    if idle := [one.name for one in candidates.with_no_attack_now(state, standing)]:
        found.append(f"With no attack to make now, and so in no joint plan: {listed(idle)}.")
    first, *others = state.named(best.keys.get("attackers") or [best.keys["who"]])
    if not others and (why := melee_round.out_of_turn(state, first)):
        found.append(f"The first plan is for later: {why}.")
    return found


def _heaviest(state: State, found: list[Candidate]) -> list[Candidate]:
    return sorted(found, key=lambda one: -candidates.weight(state, one.keys))


def _score(option: Option, goal: str) -> float:
    chances = option.odds.chances
    if goal == "damage":
        return option.odds.mean("damage")
    return chances["drop"] if goal == "drop" else max(chances.get(name, 0.0) for name in _STOPS)


def _ranked(options: list[Option], goal: str) -> tuple[list[Option], list[Option]]:
    """By the score for each action. A slow one that scores more in all, but less for each, is set apart."""

    def merit(one: Option) -> tuple[float, float, int]:
        each = _score(one, goal) / one.turns, one.odds.mean("damage") / one.turns
        return -round(each[0], _DIGITS), -round(each[1], _DIGITS), -one.turns

    kept, slow = list[Option](), list[Option]()
    for one in sorted(options, key=merit):
        is_in_order = not kept or round(_score(one, goal) - _score(kept[-1], goal), _DIGITS) <= 0
        (kept if is_in_order else slow).append(one)
    return kept, [one for one in slow if _score(one, goal) > _score(kept[0], goal)]


def _figure(option: Option, goal: str) -> str:
    score = _score(option, goal)
    return (f"{score:.1f}" if goal == "damage" else f"{score:.0%}") + f" in {option.turns} actions" * (option.turns > 1)


def _why(options: list[Option], goal: str) -> str:
    best, *rest = options
    if not _score(best, goal):
        return "None of these can do that as things stand."
    beside = f", against {_figure(rest[0], goal)} for the next ({rest[0].label})" if rest else ""
    if goal != "damage":
        return f"The best choice ({best.label}) has a chance of {_figure(best, goal)}{beside}."
    lands = f"lands {best.odds.chances['hit']:.0%} of the time"
    return f"The best choice ({best.label}) {lands}, for an average of {_figure(best, goal)}{beside}."


def _against_a_better_defence(scales: Scales, options: list[Option], target: Fighter, goal: str) -> list[str]:
    """The list assumes the defence that the table makes unasked, which need not be the best one."""
    if not (found := guarded.fall(scales, options, target, lambda one: _score(one, goal))):
        return []
    first, best = found
    falls = f"But if {target.name} {answers.DOES[first.defence or 'none']}, it falls to {_figure(first.option, goal)}"
    if best is first:
        return [f"{falls}, and is still the best."] * (_figure(first.option, goal) != _figure(options[0], goal))
    figure, command = _figure(best.option, goal), best.option.command
    return [f"{falls}. Against the best defence to each, {best.option.label} comes first, with {figure}: {command}."]


def _not_worth_it(option: Option, goal: str) -> str:
    score = _score(option, goal)
    figure, label = f"{score:.1f}" if goal == "damage" else f"{score:.0%}", option.label[:1].upper() + option.label[1:]
    return f"{label} gives {figure}, but takes {counted(option.turns, 'action')}."


def _for_defender(scales: Scales, given: Keys, target: Fighter) -> Plans:
    if len(given["attackers"]) > 1 or "defend" in given:
        raise Refused("goal=answer compares the answers to one attacker, so it takes one name and no defend=")
    if not (ways := answers.to(scales, given, target, _MOST_REPLIES)):
        raise scales.refusal("there is no such attack")
    ranked = [replace(one.option, label=f"{target.name} {one.does}", turns=1, price="").plan(one.worth) for one in ways]
    why = answers.why(target, ways)
    return Plans(plans=ranked, goal=_GOALS["answer"], harm="damage", why=why, defence="as each line says")
