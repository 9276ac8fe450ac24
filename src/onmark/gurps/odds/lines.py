"""The odds of a line: exact where there is a quick way, and otherwise by playing it."""

from onmark.core.enumeration import PathTable
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.game.forecast import Findings, copier, forecast
from onmark.game.odds import Need, Odds, need
from onmark.gurps.commands import attacks, declaring
from onmark.gurps.model.attack import BY_THE_RULES, Attack
from onmark.gurps.model.fighter import Fighter, Wait
from onmark.gurps.model.maneuvers import Maneuver
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.odds.hits import Intractable
from onmark.gurps.odds.reckoning import reckon
from onmark.gurps.odds.sequel import Lone
from onmark.gurps.rules.attack import attack_maneuver, defence, to_hit
from onmark.gurps.rules.attack.area import Area
from onmark.gurps.rules.attack.attack_maneuver import AttackManeuver
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated import coordinated_attack, launch
from onmark.gurps.rules.coordinated.team import Team
from onmark.gurps.rules.turn import groups, hesitation, maneuvers, order
from onmark.language.command import Line
from onmark.language.parser import Language
from onmark.language.tokens import split

_LANGUAGE = Language([*attacks.COMMANDS, *attacks.TEAMWORK], {})
_WORK = 60_000  # attacks, or tens of dice, that sampling one line may roll
_FEWEST_SAMPLES = 100


def odds_of(state: State, line: Line, samples: int = 4_000, quick: bool = False) -> Odds:
    """It does not matter whose turn it is: anyone named acts as he would when his own came.

    With `quick`, a line that would have to be sampled, or nearly as slow, raises Intractable.
    """
    state.supposing = True
    if line.command.verb not in ("attack", "coord"):
        odds = forecast(state, line)
        odds.remarks = _out_of_turn(state, line)
        if (acted := odds.chances.pop("acted", 1.0)) < 1 - 1e-9:
            odds.chances |= {"acted": acted, "hesitating": 1 - acted}
        return odds
    remarks = _suppose_waits(state, line) if line.command.verb == "coord" else _out_of_turn(state, line)
    fresh, plan = copier(state), _Declared(state, line)
    try:
        odds = plan.exact(quick)
    except Intractable:
        if quick:
            raise
        odds = plan.played(fresh(), samples)
    odds.needs, odds.defence, odds.remarks = plan.needs, plan.defence, remarks
    acted = odds.chances.pop("acted", plan.acts)
    if plan.hesitates:
        odds.chances |= {"acted": acted, "hesitating": 1 - acted}
    if "distance" in odds.distributions:
        odds.chances["hurt"] = 1 - odds.distributions["injury"].get(0, 0.0)
        if "goal" in line:
            odds.chances["reached"] = sum(
                one for yards, one in odds.distributions["distance"].items() if yards >= line["goal"]
            )
    return odds


def odds_of_text(state: State, command: str, or_sampled: bool = True) -> Odds:
    """For an attack that is only being weighed, so that fewer samples will do."""
    return odds_of(state, _LANGUAGE.parse(split(command), state), samples=1_000, quick=not or_sampled)


def _out_of_turn(state: State, line: Line) -> list[str]:
    actors = line.get("attackers") or line.get("attacker") or line.get("who") or line.get("leader") or []
    names = [actors] if isinstance(actors, str) else actors
    waiting = any(name == state.up or state.fighters[name].waiting for name in names)
    return (
        [f"It is {state.up}'s turn, so this supposes that nothing changes first."]
        if state.up and names and not waiting
        else []
    )


def _suppose_waits(state: State, line: Line) -> list[str]:
    """Put all but the slowest on Wait, as they will have to be."""
    team = state.named(line["attackers"] + [line["target"]] * line.get("jump", False))
    remarks = []
    if state.options.campaign == "realistic" and not any(fighter.side in state.instructed for fighter in team):
        remarks.append("This supposes that the leader's instructions succeed first.")
    faster = order.in_order(state, [fighter for fighter in team if not fighter.waiting])[:-1] if state.round else []
    for fighter in faster:
        maneuvers.suppose_turn(fighter)
        fighter.waiting, fighter.maneuver = Wait(), "wait"
    if faster:
        remarks.append(f"This supposes a Wait by {listed([fighter.name for fighter in faster])}.")
    return remarks


class _Declared:
    """An attack line, taken as far as its first attack roll."""

    def __init__(self, state: State, line: Line) -> None:
        self.state, self.line, self.table = state, line, PathTable(line.forced)
        self.needs: list[Need] = []
        self.team: Team | None = None
        self.lone: list[Lone] = []
        self.goes, self.jumps, self.hesitates, self.simple = 1.0, 0.0, False, not line.get("all_attacks")
        if line.command.verb == "coord":
            self.team, assaults = declaring.team_of(state, self.table, line)
            self._gather(self.team)
        else:
            attackers = state.named(line["attackers"])
            assaults = [declaring.maneuver_of(state, self.table, line, one) for one in attackers]
        by_name = {one.attacker.name: one for one in assaults}
        if by_name:
            groups.each_in_turn(
                state, self.table, state.named([*by_name]), lambda one: self._begin(by_name[one.name]), triggers=True
            )
        if not (self.team or self.lone):
            raise Refused("none of them is able to attack")
        self.strikes = [*(self.team.attacks if self.team else []), *(one.strike for one in self.lone)]
        kinds = dict.fromkeys(map(_defence_against, self.strikes))
        self.defence = listed([kind for kind in kinds if kind != "none"] or ["none"], "or")

    @property
    def acts(self) -> float:
        """The chance that anyone does."""
        nobody = 1.0
        for one in self.lone:
            nobody *= 1 - one.acts
        return self.goes if self.team else 1 - nobody

    def _nerve(self, fighter: Fighter, action: Maneuver) -> float:
        """The chance that he does not hesitate. From here on, he is taken not to."""
        self.simple = self.simple and not (fighter.lying_still and scores.of(fighter, "hp") <= 0)
        fighter.lying_still = False
        midway = fighter.waiting or (fighter.attacks_left and fighter.name == self.state.up)
        if midway or not hesitation.must_roll(self.state, fighter, action):
            return 1.0
        defensive = hesitation.is_defensive(fighter, action)
        self.needs.append(
            need(fighter.name, "hesitate", lambda t: hesitation.needed(self.state, t, fighter, defensive), succeeds)
        )
        fighter.promised, self.hesitates = "any", True
        return self.needs[-1].chance

    def _gather(self, team: Team) -> None:
        action, variant = declaring.maneuver_named(self.line)
        for fighter in team.fighters:
            self.goes *= self._nerve(fighter, "attack" if fighter is team.target else action)
        coordinated_attack.begin(self.state, self.table, team, action, variant)
        self.needs += map(_to_hit, team.declared)
        if team.jump:
            self.needs.append(need(team.target.name, "jump", lambda table: launch.jump_needed(table, team), succeeds))
            self.jumps = self.needs[-1].chance
        self.lone += map(Lone, team.opted_out)
        self.simple = self.simple and team.ruled == BY_THE_RULES and team.distance is None

    def _begin(self, one: AttackManeuver) -> None:
        acts = self._nerve(one.attacker, one.name)
        attack_maneuver.begin(self.state, self.table, one)
        for strike in one.attacks[:1] if isinstance(one.volleys[0], Area) else one.attacks:
            to_hit.check_possible(self.table, strike)
            self.needs.append(_to_hit(strike))
        self.lone += [Lone(strike, acts) for strike in one.attacks]
        first = one.attacks[0]
        # A second strike hangs on how the first went, if that can be a fumble.
        hangs = len(one.attacks) > 1 and (acts < 1 or self.state.options.critical_tables or bool(one.attacker.aim))
        scatters = isinstance(one.volleys[0], Area) and (
            first.shots * first.weapon.pellets > 1 or first.damage.fragments is not None
        )
        self.simple = (
            self.simple and not (hangs or scatters or one.variant == "feint") and one.volleys[0].ruled == BY_THE_RULES
        )

    def exact(self, quick: bool) -> Odds:
        target = self.strikes[0].target
        if not self.simple or any(strike.target is not target for strike in self.strikes):
            raise Intractable
        if self.team is None and len(self.lone) == 1:
            return reckon(self.state, target, Team("overwhelm", target, self.strikes), [], self.lone[0].acts)
        return reckon(self.state, target, self.team, self.lone, self.goes, self.jumps, quick)

    def played(self, state: State, samples: int) -> Odds:
        work = sum(
            1 + strike.damage.dice.count * min(strike.shots * strike.weapon.pellets, 10) // 10
            for strike in self.strikes
        )
        if _WORK // work < _FEWEST_SAMPLES:
            raise Refused("that is too many attacks or dice to give odds for; ask about fewer")
        targets = [strike.target.name for strike in self.strikes]

        def observe(after: State, table: Table) -> Findings:
            found = {name: table.result.get(name, False) for name in ("hit", "major_wound", "stunned")}
            return found | {"drop": any(target.out for target in after.named(targets))}

        odds = forecast(state, self.line, observe, min(samples, _WORK // work))
        if len(odds.distributions.get("collateral", ())) == 1:
            del odds.distributions["collateral"]
        return odds


def _to_hit(strike: Attack) -> Need:
    return need(strike.attacker.name, "hit", lambda table: to_hit.needed(table, strike), succeeds)


def _defence_against(strike: Attack) -> str:
    chosen = defence.assumed(strike)
    return chosen.kind if chosen else "none"
