"""The odds of a HERO line."""

from collections import defaultdict
from contextlib import suppress
from copy import copy
from functools import partial
from typing import TypeVar

from onmark.core import state as core
from onmark.core.enumeration import TooManyPaths, outcomes, paths, verdicts
from onmark.core.errors import Refused
from onmark.core.limits import MOST_DICE
from onmark.core.table import Judge, SeededTable, SummingTable, Table
from onmark.dice.notation import THREE_D6, Dice
from onmark.game.forecast import Findings, copier, forecast
from onmark.game.odds import Need, Odds
from onmark.hero.commands.attacking import blows_of
from onmark.hero.commands.teaming import wing_of
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.rolls import succeeds
from onmark.hero.odds import one_hit
from onmark.hero.odds.exact import Reckoner
from onmark.hero.odds.one_hit import Pose
from onmark.hero.rules import teamwork
from onmark.hero.rules.attack.coordinated import declare, joins
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.attack.defence import defend
from onmark.hero.rules.attack.resolve import commit
from onmark.hero.rules.attack.to_hit import Landing, blocker_for, needed
from onmark.hero.rules.turn.order import land
from onmark.hero.rules.turn.phases import FULL, drop_stance
from onmark.language.command import Line

T = TypeVar("T")

_GUARDS = {"dodge": "dodging", "block": "blocking", "dive": "diving for cover", "roll_with": "rolling with the punch"}
MOST_FIGHTERS = 60
_HARMFUL = ("attack", "coord", "throw")


class Lookout(SeededTable, SummingTable):
    """Notes each number needed, with its sum. Every roll is made by exactly nothing, so that none adds to another."""

    def __init__(self, forced: bool = False) -> None:
        super().__init__(lambda: 0.5)
        self.forced = forced
        self.needs: list[Need] = []

    def check(
        self,
        who: core.Fighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: core.Fighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        chance = dict(verdicts(target, succeeds)).get(True, 0.0)
        self.needs.append(Need(who.name, what, target, chance, list(self.terms)))
        return judge(min(17, max(3, target)), target)


def as_if_ready(state: State, names: list[str]) -> None:
    """Odds are for when the time comes, so whoever is not up is taken to have a phase in hand."""
    for fighter in state.named(names) if state.round else ():
        if not (fighter.left or fighter.held):
            fighter.held = FULL
            drop_stance(fighter)


def odds(state: State, line: Line) -> Odds:
    verb, who = line.command.verb, line.get("attackers") or line.get("who") or []
    if verb != "abort":
        as_if_ready(state, [who] if isinstance(who, str) else who)
    if not isinstance(who, str) and len(who) + len(line.get("targets", ())) > MOST_FIGHTERS:
        raise Refused(f"odds are for lines with at most {MOST_FIGHTERS} fighters")
    if verb in _HARMFUL:
        return _of_attack(state, line)
    lookout = Lookout(line.forced)
    line.command.run(copier(state)(), lookout, line)
    found = _of_dogfight(state, line) if verb == "dogfight" else forecast(state, line)
    found.needs = lookout.needs
    if len(found.needs) > 1 and verb in ("grabby", "toss", "dogfight"):
        found.remarks.append("The numbers needed are before any teamwork bonus, which the odds do count.")
    return found


def _of_dogfight(state: State, line: Line) -> Odds:
    (wing, foe), mod = wing_of(state, line), line.get("mod", 0)
    bonuses: dict[int, float] = {0: 1.0} if len(wing) < 2 else {}
    for fighter in wing if len(wing) > 1 else ():  # the smallest so far, one pilot at a time
        own = outcomes(partial(teamwork.half_success, state, fighter=fighter, mod=mod), forced=True)
        before, bonuses = bonuses or {max(own): 1.0}, defaultdict(float)
        for least, so_far in before.items():
            for half, chance in own.items():
                bonuses[min(least, half)] += so_far * chance
    margins: dict[int, float] = defaultdict(float)
    for bonus, so_far in bonuses.items():
        duel = partial(teamwork.dogfight, pilot=wing[0], foe=foe, bonus=bonus, edge=line.get("edge", 0))
        for margin, chance in paths(duel):
            margins[margin] += so_far * chance
    success = sum(chance for margin, chance in margins.items() if margin > 0)
    return Odds(distributions={"margin": dict(sorted(margins.items()))}, chances={"success": success})


def defence_words(target: Fighter, guard: str | None) -> str:
    if guard not in (None, "none", "", target.guard):
        return f"aborting to {guard}".replace("_", " ")
    return f"{_GUARDS[target.guard]} already" if target.guard else "none"


def _of_attack(state: State, line: Line) -> Odds:
    targets = state.named(line["targets"] if "targets" in line else [line["target"]])
    defence, fresh = defence_words(targets[0], line.get("defend")), copier(state)
    lookout, found = Lookout(line.forced), None
    if line.command.verb != "throw" and len(targets) == 1:
        with suppress(TooManyPaths):
            found = _exactly(state, line, targets[0])
    if found is None:
        state = fresh()
        line.command.run(fresh(), lookout, line)
        if "attackers" in line and sum(blow.dice.count for blow in blows_of(fresh(), lookout, line)) > MOST_DICE:
            raise Refused(f"odds are for at most {MOST_DICE:,} dice of damage in all")
        found = _played_out(state, line, [target.name for target in targets])
        found.needs = [need for need in lookout.needs if need.what == "hit"][:10]
    found.defence = defence
    return found


def _played_out(state: State, line: Line, names: list[str]) -> Odds:
    awake = [name for name in names if state.fighters[name].stun > 0]
    alive = [name for name in names if not state.fighters[name].dead]

    def observe(after: State, table: Table) -> Findings:
        for fighter in after.named(line.get("attackers", [])):
            if fighter.windup is not None:
                land(after, table, fighter)
        hit = table.result.get("success", False)
        dropped = any(fighter.stun <= 0 for fighter in after.named(awake))
        return {
            **table.result,
            "hit": hit,
            "drop": dropped,
            "dead": any(fighter.dead for fighter in after.named(alive)),
        }

    found = forecast(state, line, observe)
    found.chances.pop("success", None)
    return found


def facing(state: State, table: Table, target: Fighter, blows: list[Attack], guard: str | None) -> Reckoner:
    """Sets the target's defence up. Raises `TooManyPaths` if a blow can do more to him than harm him and fell him."""
    if target.grabbing or target.edge or blocker_for(state, target) not in (None, target):
        raise TooManyPaths
    if state.options.knockback and state.options.impact == "ground":
        raise TooManyPaths
    if not all(is_plain(blow) for blow in blows) or (guard not in (None, "none") and target.end < 1):
        raise TooManyPaths

    def play(table: Table) -> Pose:
        victim = copy(target)
        defend(copy(state), table, victim, blows, guard)
        return Pose(victim.guard, victim.blocks, victim.prone)

    starts = outcomes(play, forced=table.forced)
    defend(state, table, target, blows, guard)
    return Reckoner(state, target, starts)


def is_plain(blow: Attack) -> bool:
    maneuver = blow.maneuver
    return maneuver.does == "strike" and maneuver.damage != "none" and maneuver.follows != "grab"


def _exactly(state: State, line: Line, target: Fighter) -> Odds:
    table, together = Lookout(line.forced), line.command.verb == "coord"
    blows, difficulty = blows_of(state, table, line), line.get("difficulty", 0)
    reckoner = facing(state, table, target, blows, line.get("defend"))
    if together:
        declare(state, table, blows, target)
    for blow in blows:
        if together:
            joins(state, table, blow.who, difficulty)
        else:
            commit(state, table, blow, [target])
    for blow in blows:
        table.check(blow.who, "hit", needed(state, table, blow, target, len(blows) if together else 1), succeeds)
    lineup = reckoner.lineup(blows, together, difficulty)
    stun, body = reckoner.stun(lineup), reckoner.body(lineup)
    dead = sum((chance for lost, chance in body.items() if target.body - lost <= -target.max_body), 0.0)
    chances = {"hit": reckoner.hit(lineup), **stun.chances, "dead": dead}
    found = Odds(distributions={"stun": stun.stun, "body": body}, chances=chances, needs=table.needs)
    if lineup.groupings > 1:
        chances["coordinated"] = float(lineup.group_sizes()[2:].sum())
        found.remarks.append("The attack rolls shown are for when all join in; the odds count those who fail too.")
    if len(blows) == 1 and state.options.knockback:
        found.distributions["knockback"] = _knockback(reckoner, blows[0])
    if any(blow.maneuver.slow for blow in blows) and state.round:
        found.remarks.append("This assumes that the blow lands, a segment later, with nothing changed.")
    return found


def _knockback(reckoner: Reckoner, blow: Attack) -> dict[int, float]:
    state, target = reckoner.state, reckoner.target
    bodies: dict[int, float] = defaultdict(float)
    for (_, body), chance in one_hit.rolled(state, blow, target).items():
        bodies[body] += chance
    found: dict[int, float] = defaultdict(float)
    for pose, start in reckoner.starts.items():
        for (landing, _, _), lands in one_hit.landings(state, blow, target, pose, 1).items():
            for body, chance in bodies.items() if landing else [(0, 1.0)]:
                for hexes, flies in one_hit.flights(state, blow, target, body, landing is Landing.SOFTENED).items():
                    found[max(0, hexes) * state.hex] += start * lands * chance * flies
    return dict(sorted(found.items()))
