"""The ways in which a group could attack, ranked."""

from dataclasses import dataclass
from itertools import combinations

from onmark.core.enumeration import TooManyPaths
from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.core.text import listed
from onmark.game.fighter_commands import shown
from onmark.game.forecast import copier
from onmark.game.odds import Plan, Plans
from onmark.game.odds_text import percent
from onmark.hero.advice.candidates import choices, raw_stun
from onmark.hero.commands import COMMANDS
from onmark.hero.commands.attacking import EACH_KEYS, FLAGS, able, declarations
from onmark.hero.commands.moving import preparation
from onmark.hero.model.fighter import State
from onmark.hero.model.maneuvers import STRIKE
from onmark.hero.odds.entry import Lookout, defence_words, facing, odds
from onmark.hero.odds.exact import MOST_ATTACKERS, Reckoner
from onmark.hero.rules.attack.declare import BARE, Attack
from onmark.hero.rules.attack.to_hit import dcv_of
from onmark.hero.rules.turn.phases import next_chance, object_to, unable
from onmark.language.command import Line
from onmark.language.parser import Language
from onmark.language.tokens import quote, split

_CHANCES = {"stun": "stunned", "drop": "drop", "knockback": "knocked_down"}
_AIMS = {"stun": "to Stun", "drop": "to knock out", "knockback": "to knock down or back"}
_EVERY_SUBGROUP = 6
_LANGUAGE = Language(COMMANDS, {})


@dataclass
class _Planner:
    state: State  # as it stands; the reckoner has its own copy, with the target's defence set up
    line: Line
    reckoner: Reckoner | None
    everyone: list[str]

    def plan(self, blows: list[Attack], together: bool) -> Plan:
        command, exact = self._command(blows, together), True
        try:
            if self.reckoner is None:
                raise TooManyPaths
            found = self.reckoner.stun(self.reckoner.lineup(blows, together))
            mean, chances = found.mean, found.chances
        except TooManyPaths:
            played = odds(copier(self.state)(), _LANGUAGE.parse(split(command), self.state))
            mean, exact = played.mean("stun"), not played.samples
            flown = 1 - played.distributions.get("knockback", {0: 1.0}).get(0, 0.0)
            chances = {name: played.chances.get(name, flown) for name in _CHANCES.values()}
        goal = self.line.get("goal", "harm")
        score = chances[_CHANCES[goal]] if goal in _CHANCES else mean
        if not self.state.options.knockback:
            chances = {name: chance for name, chance in chances.items() if name != "knocked_down"}
        label, lines = self._label(blows, together), self._lines(blows, together, command)
        return Plan(label=label, command=command, lines=lines, mean=mean, score=score, chances=chances, exact=exact)

    def _command(self, blows: list[Attack], together: bool) -> str:
        line, names = self.line, [blow.who.name for blow in blows]
        words = ["coord" if together else "attack", *map(quote, names), "vs", quote(line["target"])]
        each = {
            key: [values[line["attackers"].index(name) % len(values)] for name in names]
            for key, values in line.given(EACH_KEYS).items()
        }
        if any(blow.who.weapons and blow.how.weapon != blow.who.weapons[0].name for blow in blows) or "with" in line:
            each["with"] = [blow.how.weapon or BARE.name for blow in blows]
        if any(blow.how.maneuver for blow in blows):
            each["with"] = [blow.how.weapon or BARE.name for blow in blows]
            each["maneuver"] = [blow.how.maneuver or STRIKE.name for blow in blows]
        for key, values in each.items():
            text = shown(values[:1] if len(set(values)) == 1 else values)
            words.append(f"{key}={text if all(quote(part) == part for part in text.split(',')) else quote(text)}")
        words += [f"defend={line['defend']}"] if "defend" in line else []
        return " ".join(words + [name for name, on in line.given(FLAGS).items() if on] + ["!"] * line.forced)

    def _label(self, blows: list[Attack], together: bool) -> str:
        names = [blow.who.name for blow in blows]
        absent = [name for name in self.everyone if name not in names]
        if len(names) == 1:
            return f"{names[0]} alone, with {blows[0].name}"
        label = "Coordinate" if together else "Separately"
        if absent:
            label += f", without {listed(absent)}" if len(absent) < len(names) else f", only {listed(names)}"
        odd = [blow for blow in blows if blow.how.maneuver or blow.weapon.name != (*blow.who.weapons, BARE)[0].name]
        return label + (f" ({', '.join(dict.fromkeys(blow.name for blow in odd))})" if odd else "")

    def _lines(self, blows: list[Attack], together: bool, command: str) -> list[str]:
        state = self.state
        if not state.round or len(blows) == 1:
            return [command]
        if not together:
            in_order = sorted(blows, key=lambda blow: next_chance(state, state.fighters[blow.who.name]))
            return [self._command([blow], False) for blow in in_order]
        return [*preparation(state, state.named([blow.who.name for blow in blows])), command]


def _rank(plan: Plan) -> tuple[float, float]:
    return -round(plan.score, 12), -round(plan.mean, 12)


def plans(state: State, line: Line) -> Plans:
    table, world, hows = Lookout(line.forced), copier(state)(), declarations(line)
    fighters, target = able(world, table, line["attackers"]), world.fighters[line["target"]]
    if len(fighters) > MOST_ATTACKERS:
        raise Refused(f"plans are for at most {MOST_ATTACKERS} attackers")
    if why := unable(fighters[0]):
        object_to(state, table, why)
    options = [choices(world, fighter, hows[fighter.name]) for fighter in fighters]
    defence, reckoner = defence_words(target, line.get("defend")), None
    try:
        reckoner = facing(world, table, target, [blow for own in options for blow in own], line.get("defend"))
    except TooManyPaths:  # each plan must then be played out, so fewer are tried
        options = [[max(own, key=raw_stun)] for own in options]
    planner = _Planner(state, line, reckoner, [fighter.name for fighter in fighters])
    ranked = [_ranked(planner, own) for own in options]
    found = [plan for own in ranked for plan, _ in own[: 8 if len(fighters) == 1 else 1]]
    if len(fighters) > 1:
        found += _for_groups(planner, ranked)
    best = sorted({plan.command: plan for plan in found}.values(), key=lambda plan: (*_rank(plan), len(plan.lines)))
    goal = line.get("goal", "harm")
    bonus = dcv_of(world, QUIET, target, "hth", crowd=2) < dcv_of(world, QUIET, target, "hth")
    return Plans(plans=best, goal=goal, harm="STUN", why=_why(best, goal, len(fighters), bonus), defence=defence)


def _ranked(planner: _Planner, blows: list[Attack]) -> list[tuple[Plan, Attack]]:
    """One fighter's choices, best first. Of those that come to the same, the first stands for all."""
    distinct: dict[tuple[float, float], tuple[Plan, Attack]] = {}
    for blow in blows:
        plan = planner.plan([blow], False)
        distinct.setdefault(_rank(plan), (plan, blow))
    return [distinct[rank] for rank in sorted(distinct)]


def _for_groups(planner: _Planner, ranked: list[list[tuple[Plan, Attack]]]) -> list[Plan]:
    """Everyone's best for the goal and for plain STUN, then each one's next best, then smaller groups."""
    for_goal = [own[0][1] for own in ranked]
    for_harm = [max(own, key=lambda pair: pair[0].mean)[1] for own in ranked]
    loadouts, count = [for_harm], len(ranked)
    if any(one is not other for one, other in zip(for_goal, for_harm, strict=True)):
        loadouts.append(for_goal)
    found = [planner.plan(blows, False) for blows in loadouts]
    if planner.state.round and any(blow.maneuver.slow for blow in for_harm):
        return found
    if count <= _EVERY_SUBGROUP:
        for place, own in enumerate(ranked):
            others = [blow for plan, blow in own if blow is not for_harm[place] and plan.mean >= 0.6 * own[0][0].mean]
            loadouts += [[*for_harm[:place], blow, *for_harm[place + 1 :]] for blow in others[:1]]
    tried = [(planner.plan(blows, True), blows) for blows in loadouts]
    best = min(tried, key=lambda pair: _rank(pair[0]))[1]
    groups: list[tuple[int, ...]]
    if count <= _EVERY_SUBGROUP and planner.reckoner is not None:
        groups = [group for size in range(count - 1, 1, -1) for group in combinations(range(count), size)]
    else:
        strongest = sorted(range(count), key=lambda place: -ranked[place][0][0].mean)
        groups = [tuple(sorted(strongest[:size])) for size in sorted({count - 1, count // 2, 2} - {0, 1, count})]
    smaller = [planner.plan([best[place] for place in group], True) for group in groups]
    return [*found, *(plan for plan, _ in tried), *smaller]


def _why(plans: list[Plan], goal: str, attackers: int, bonus: bool) -> str:
    best = plans[0]
    together = best.command.startswith("coord")
    rivals = [plan for plan in plans[1:] if attackers == 1 or plan.command.startswith("coord") != together]
    if best.score < 1e-9:
        return f"No plan has any chance {_AIMS.get(goal, 'to get STUN through')}."
    if not rivals:
        return "It is the only way open."

    def worth(plan: Plan) -> str:
        return percent(plan.score) if goal in _AIMS else f"{plan.mean:.1f}"

    figures = f"{worth(best)} {_AIMS.get(goal, 'STUN')}, against {worth(rivals[0])}"
    if attackers == 1:
        return f"It is the best mix of hitting and getting past the defences: {figures} for the next."
    if best.score - rivals[0].score < 1e-9:
        return f"Coordinating makes no difference to this goal: {figures}."
    if not together:
        cause = "a target whom one hit Stuns or fells is at half DCV for the next"
        return f"Attacking separately wins ({figures} for coordinating): {cause}."
    causes = ["the STUN of all hits is summed against CON"] * (goal == "stun")
    causes += ["each attacker after the first takes 1 off DCV"] * bonus
    return f"Coordinating wins ({figures} separately): {listed(causes) or 'nobody stops once the target drops'}."
