"""The odds of a line: by the quick exact method if it understands the line, and otherwise by playing the line out."""

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.game.forecast import Findings, forecast
from onmark.game.odds import Odds
from onmark.game.understood import NotUnderstood
from onmark.gurps.commands import idle_keys
from onmark.gurps.commands.attacks import COMMANDS, TEAMWORK
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.state import State
from onmark.gurps.odds import size
from onmark.gurps.odds.dry_run import DryRun, OpeningRolls
from onmark.gurps.odds.exact import Targets, exact_odds
from onmark.gurps.odds.spells import of_cast
from onmark.gurps.odds.suppositions import suppose
from onmark.gurps.rules.attack import defence
from onmark.gurps.rules.lasting import fire
from onmark.gurps.rules.magic import blocking
from onmark.language.command import Line
from onmark.language.parser import Language
from onmark.language.tokens import split

_ATTACKS = ("attack", "coord", "enter")
_LANGUAGE = Language([*COMMANDS, *TEAMWORK], {})
_MOST_PLAYS, _PLAYS_TO_WEIGH, _FEWEST_PLAYS = 4_000, 1_000, 100
_CERTAIN = 1 - 1e-9
_WORK = 60_000  # attacks, or tens of dice, that playing one line out may roll


def odds_of(
    state: State, line: Line, plays: int = _MOST_PLAYS, known: Targets | None = None, unmoved: bool = False
) -> Odds:
    """The state is used up. With no `plays`, a line that would have to be played out raises NotUnderstood."""
    remarks = suppose(state, line)
    if line.command.verb in _ATTACKS:
        odds = _of_attacks(state, line, plays, known, unmoved)
    elif line.command.verb == "cast":
        odds = of_cast(state, line, odds_of_text)
    else:
        odds = forecast(state, line, _acted)
        opening = OpeningRolls(state, line)
        odds.needs, odds.defence = list(opening.needs.values()), _defence_assumed(opening.attacks)
        odds.distributions.pop("row", None)  # of the Fright Check table, and no amount
        if line.command.verb == "douse":
            remarks += _readies_to_come(state, line)
    odds.remarks = remarks + odds.remarks
    acted, free = odds.chances.pop("acted", 1.0), odds.chances.pop("free", 0.0)
    in_doubt = acted < _CERTAIN or 0 < free < _CERTAIN  # a Fast-Draw may or may not be free
    if in_doubt or any(need.what == "hesitate" for need in odds.needs):
        odds.chances |= {"acted": acted, "hesitating": 1 - acted}
    if "distance" in odds.distributions:
        odds.chances["hurt"] = 1 - odds.distributions["injury"].get(0, 0.0)
        if "goal" in line:
            distances = odds.distributions["distance"].items()
            odds.chances["reached"] = sum(chance for yards, chance in distances if yards >= line["goal"])
    return odds


def _readies_to_come(after: State, line: Line) -> list[str]:
    burning = after.fighters[line.get("victim", line["who"])].on_fire
    left = fire.readies_left(burning) if burning else 0
    return [f"The DX roll comes only on the last Ready: {left} more after this one."] if left else []


def _acted(after: State, table: Table) -> Findings:
    """What is free takes no maneuver, and so cannot be hesitated over."""
    return {"acted": table.result.get("acted", True), "free": "acted" not in table.result}


def odds_of_text(state: State, command: str, known: Targets | None = None, exact_only: bool = False) -> Odds:
    """For an attack that is only being weighed, so that fewer plays will do."""
    return odds_of(state, _LANGUAGE.parse(split(command), state), 0 if exact_only else _PLAYS_TO_WEIGH, known)


def _of_attacks(state: State, line: Line, plays: int, known: Targets | None, unmoved: bool) -> Odds:
    fresh = copier(state)
    run = DryRun(state, line)
    attacks = [attack for declared in run.volleys for attack in declared.volley.attacks]
    size.check(attacks)
    try:
        size.require_exact(attacks)
        odds = exact_odds(state, run, {} if known is None else known, unmoved)
    except NotUnderstood:
        if not plays:
            raise
        odds = _played_out(fresh(), line, attacks, plays)
    odds.needs, odds.defence = run.needs, _defence_assumed(attacks)
    odds.remarks += idle_keys.of_attacks(line, attacks)
    cycles = {one.weapon.name: one.weapon.cycles for one in attacks if one.weapon.cycles > 1}
    odds.remarks += [f"Only the first of the {count} cycles of {name} is counted." for name, count in cycles.items()]
    return odds


def _defence_assumed(attacks: list[Attack]) -> str:
    found = []
    for attack in attacks:
        if spell := blocking.named_for(attack):
            found.append(spell)
        elif chosen := defence.assumed(attack):
            found.append(chosen.kind)
    return listed([*dict.fromkeys(found)] or ["none"], "or")


def _played_out(state: State, line: Line, attacks: list[Attack], plays: int) -> Odds:
    work = 1 + sum(1 + attack.damage.dice.count * min(attack.projectiles, 10) // 10 for attack in attacks)
    if _WORK // work < _FEWEST_PLAYS:
        raise Refused("that is too many attacks or dice to give odds for; ask about fewer")
    targets = [state.fighters.get(attack.target.name) for attack in attacks]
    if "hex" in line:
        targets = [one for one in state.fighters.values() if not attacks[0].attacker.would_spare(one)]
    elif line.get("all_out") == "suppress":  # it also attacks others in the zone
        targets = [state.fighters.get(name) for name in line["targets"]]
    standing = [target.name for target in targets if target and not target.out]

    def observe(after: State, table: Table) -> Findings:
        found = {name: table.result.get(name, False) for name in ("hit", "major_wound", "stunned")}
        if "hex" in line:
            found["on_target"] = table.result.get("landed") == line["hex"]
        return found | _acted(after, table) | {"drop": any(target.out for target in after.named(standing))}

    odds = forecast(state, line, observe, min(plays, _WORK // work))
    for name in ("landed", "cost"):  # neither is an amount to have odds of
        odds.distributions.pop(name, None)
    if list(odds.distributions.get("collateral", ())) == [0]:
        del odds.distributions["collateral"]
    elif "collateral" in odds.distributions:  # it goes last, since the first is shown as the main one
        odds.distributions["collateral"] = odds.distributions.pop("collateral")
    return odds
