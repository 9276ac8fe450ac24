"""The odds of a line that attacks: by the exact method if it can answer, and otherwise by playing the line out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.limits import MOST_DICE
from onmark.core.table import Table
from onmark.game.forecast import forecast
from onmark.game.odds import Need, Odds
from onmark.game.understood import NotUnderstood
from onmark.hero.commands.attacking import declarations, half_move_first, targets_of
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.odds.exact import Calculator, Manner, StunOdds
from onmark.hero.odds.on_map import off_the_map
from onmark.hero.odds.one_attack import HEAVIEST_HIT, LIGHTEST_HIT
from onmark.hero.odds.tables import FixedTable, NeedsTable, NoDice
from onmark.hero.rules.attack import coordinated, defence, in_turn, path, to_hit, windup
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.attack.combat_values import needed_to_hit
from onmark.hero.rules.on_map import things
from onmark.hero.rules.turn import order, phases
from onmark.language.command import Line

Copier = Callable[[], State]

_GUARDS = {"dodge": "dodging", "block": "blocking", "dive": "diving for cover", "roll_with": "rolling with the punch"}
MOST_PLAYS = 6_000
_MOST_ON_A_MAP = 1_500
_MOST_NEEDS = 10
_OF_DAMAGE = ("stunned", "drop", "knocked_down", "dead")
_EXTRA_TIME = "This assumes that nothing changes, and nothing spoils it, while it takes its extra time."
_WOUND_UP = "This assumes that everyone lets his phases go by until the blow lands, at the end of the next segment."


def defence_words(target: Fighter, reaction: defence.Reaction) -> str:
    if guard := defence.new_guard(target, reaction):
        return f"aborting to {guard}".replace("_", " ")
    return f"{_GUARDS[target.guard]} already" if target.guard else "none"


def odds(state: State, line: Line, most: int = MOST_PLAYS) -> Odds:
    """`most` limits the plays of a line that has to be played out."""
    if "step" in line:
        with suppress(NotUnderstood):  # he may have to burn STUN for it
            moved = copier(state)()
            half_move_first(moved, NoDice(line.forced), line)
            state, line = moved, replace(line, values={key: one for key, one in line.values.items() if key != "step"})
    fresh, targets = copier(state), targets_of(state, line)
    attacks = _announced(fresh(), line) if "attackers" in line else []
    found = None
    if attacks and len(targets) == 1:
        with suppress(NotUnderstood):
            flat, typed = off_the_map(state, line, attacks, targets[0])
            found = _exactly(copier(flat), typed)
    if found is None:
        if sum(attack.dice.count for attack in attacks) > MOST_DICE:
            raise Refused(f"odds are for at most {MOST_DICE:,} dice of damage in all")
        found = _played_out(fresh, line, min(most, _MOST_ON_A_MAP) if state.map else most)
    if not _is_coordinated(line) and (slow := [attack for attack in attacks if windup.is_slow(state, attack)]):
        found.remarks.append(_WOUND_UP if slow[0].maneuver.slow else _EXTRA_TIME)
    weapons = [attack.weapon for one in attacks for attack in (one, *one.others)]
    found.remarks += later_rolls(weapons)
    if all(target.takes_no_stun for target in targets) and "body" in found.distributions:
        found.distributions = {"body": found.distributions["body"], **found.distributions}
    if "effect" in found.distributions:
        _put_effect_first(found, weapons)
    found.defence = defence_words(targets[0], line.get("defend"))
    return found


def later_rolls(weapons: list[Weapon]) -> list[str]:
    """Of Damage Over Time."""
    rolls = {one.name: one.increments for one in weapons if one.increments > 1}
    return [f"Only the first of the {count} rolls of {name} is counted." for name, count in rolls.items()]


def _put_effect_first(found: Odds, weapons: list[Weapon]) -> None:
    """With no damage on the line, what cannot happen is left out. The points of unlike powers make no sum."""
    if len({weapon.does for weapon in weapons if not weapon.harms}) > 1:
        del found.distributions["effect"]
    elif not any(weapon.harms for weapon in weapons):
        found.distributions = {"effect": found.distributions["effect"], **found.distributions}
        found.chances = {name: one for name, one in found.chances.items() if one or name not in _OF_DAMAGE}


def _is_coordinated(line: Line) -> bool:
    return line.command.verb == "coord"


def _announced(state: State, line: Line) -> list[Attack]:
    announce = coordinated.announce if _is_coordinated(line) else in_turn.announce
    return announce(state, NeedsTable(line.forced), declarations(state, line))


# Playing it out


@dataclass
class _Played:
    """What a line's own attacks have done. A fall or a death from any other cause is not theirs."""

    standing: list[Fighter]
    living: list[Fighter]
    hits: list[Hit] = field(default_factory=list)
    dropped: bool = False
    killed: bool = False

    def watch(self, attacking: Callable[[], list[Hit]]) -> None:
        standing = [one for one in self.standing if not one.knocked_out and (self.killed or not one.dead)]
        living = [target for target in self.living if not target.dead]
        self.hits += attacking()
        self.dropped |= any(target.knocked_out for target in standing)
        self.killed |= any(target.dead for target in living)


def _play(state: State, table: Table, line: Line) -> _Played:
    """Play the line, and then let time pass until the blows that it has wound up have landed."""
    targets = targets_of(state, line)
    if "hex" in line and "attackers" in line:
        attacker = state.fighters[line["attackers"][0]]
        targets = [one for one in state.fighters.values() if not attacker.would_spare(one)]
    played = _Played([one for one in targets if not one.out], [one for one in targets if not one.dead])
    earlier = {fighter.name: fighter.windup for fighter in state.fighters.values()}
    played.watch(partial(line.command.run, state, table, line))
    winding = [one for one in state.fighters.values() if one.windup is not None and one.windup is not earlier[one.name]]
    for fighter in [one for one in winding if one.windup is not None and one.windup.paid]:
        winding.remove(fighter)
        played.watch(partial(windup.land, state, table, fighter))
    if winding:
        order.pass_until_end_of(state, table, windup.landing_time(state))
        for fighter in windup.due(state):
            if fighter in winding:
                played.watch(partial(windup.land, state, table, fighter))
            else:
                windup.land_apart(state, table, fighter)
    return played


def _played_out(fresh: Copier, line: Line, most: int) -> Odds:
    at_an_object = any(map(things.is_an_object, targets_of(fresh(), line)))

    def play(state: State, table: Table, _: Line) -> None:
        played = _play(state, table, line)
        table.result.update(
            hit=table.result.pop("success"),
            drop=played.dropped,
            knocked_down=any(hit.knocks_down and not hit.landing.aside for hit in played.hits),
            dead=played.killed,
        )
        if at_an_object:
            table.result["broken"] = any(hit.broke for hit in played.hits)

    needs = NeedsTable(line.forced)
    _play(fresh(), needs, line)
    found = forecast(fresh(), replace(line, command=replace(line.command, run=play)), most=most)
    found.needs = [need for need in needs.needs if need.what in ("hit", "activation")][:_MOST_NEEDS]
    return found


# The exact method


class _Volley(NamedTuple):
    """Attacks that are about to be rolled, and the fight as they find it."""

    state: State
    attacks: list[Attack]
    target: Fighter
    manner: Manner
    reaction: defence.Reaction


def _volley(fresh: Copier, line: Line) -> _Volley:
    state = fresh()
    attacks, target = _announced(state, line), targets_of(state, line)[0]
    if _is_coordinated(line):
        return _Volley(state, attacks, target, "together", line.get("defend"))
    slow = [attack for attack in attacks if windup.is_slow(state, attack)]
    if not slow:
        return _Volley(state, attacks, target, "in turn", line.get("defend"))
    if len(slow) < len(attacks) or any(attack.weapon.extra_time for attack in slow):
        raise NotUnderstood("some attacks that land now, and some later")
    return _about_to_land(fresh(), line, {attack.attacker.name for attack in slow})


def _about_to_land(state: State, line: Line, attackers: set[str]) -> _Volley:
    target, table = targets_of(state, line)[0], NoDice(line.forced)
    was_out, was_dead = target.knocked_out, target.dead
    line.command.run(state, table, line)
    order.pass_until_end_of(state, table, windup.landing_time(state))
    due = list(windup.due(state))
    blows = [windup.attack_of(state, table, fighter, fighter.windup) for fighter in due if fighter.windup]
    attacks = [attack for attack in blows if attack is not None and attack.attacker.name in attackers]
    if not 0 < len(attacks) == len(due) or (target.knocked_out, target.dead) != (was_out, was_dead):
        raise NotUnderstood("something else that happens before the blows land")
    return _Volley(state, attacks, target, "wound up", None)


def _exactly(fresh: Copier, line: Line) -> Odds:
    difficulty = line.get("difficulty", 0)
    plays = [
        _ending(fresh(), line, FixedTable(luck, targets_of(fresh(), line)[0].name, line.forced))
        for luck in (HEAVIEST_HIT, LIGHTEST_HIT)
    ]
    state, attacks, target, manner, reaction = _volley(fresh, line)
    if state.options.coordinated_knockback == "sum" and any(attack.shots > 1 for attack in attacks):
        raise NotUnderstood("the summed knockback of a burst")
    calculator = Calculator(state, target, attacks, reaction)
    lineup = calculator.lineup(attacks, manner, difficulty)
    stun = calculator.stun(lineup)
    _require_foreseen(calculator, stun, plays)
    body = calculator.body(lineup)
    chances = {"hit": calculator.hit(lineup), **stun.chances, "dead": calculator.dead(body)}
    found = Odds(distributions={"stun": stun.stun, "body": body}, chances=chances)
    if lineup.groupings > 1:
        chances["coordinated"] = float(lineup.group_sizes()[coordinated.SMALLEST_GROUP :].sum())
        found.remarks.append("The attack rolls shown are for when all join in; the odds count those who fail too.")
    if len(lineup.each) == 1 and state.options.knockback:
        found.distributions["knockback"] = calculator.knockback(attacks[0])
    if len(lineup.each) == 1 and attacks[0].shots > 1:
        found.distributions["hits"] = calculator.hits(attacks[0])
    found.needs = _needs(_Volley(state, attacks, target, manner, reaction), difficulty)
    return found


def _ending(state: State, line: Line, table: Table) -> Fighter:
    """The target after one real play of the line, which also refuses it if it breaks a rule."""
    _play(state, table, line)
    return targets_of(state, line)[0]


def _require_foreseen(calculator: Calculator, stun: StunOdds, endings: list[Fighter]) -> None:
    target = calculator.target
    foreseen = stun.conditions | {target.killed(condition) for condition in stun.conditions}
    if any(target.condition_of(ending) not in foreseen for ending in endings):
        raise NotUnderstood("something that the line does besides its attacks")


def _needs(volley: _Volley, difficulty: int) -> list[Need]:
    """Each roll that the line starts with, as if no attack had landed yet. This uses the state up."""
    (state, attacks, target, manner, reaction), table = volley, NeedsTable(forced=True)
    defence.react(state, table, target, attacks, reaction or "none")
    for attack in attacks:
        phases.open_if_due(state, table, attack.attacker, along=state.fighters)
        path.commit(state, table, attack)
        if manner == "together":
            coordinated.joins(state, table, attack.attacker, difficulty)
    coordinating = len(attacks) if manner == "together" else 1
    for attack in attacks:
        to_hit.activates(table, attack)
        table.check(attack.attacker, "hit", needed_to_hit(state, table, attack, target, coordinating), succeeds)
    return table.needs
