"""Attacks made one after another, by one fighter or by a group.

All that could refuse the line is checked before the first die. What the dice make impossible after that is left out,
with a warning.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.attack import defence, multiple, windup
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.attack.declare import check_target, declare
from onmark.hero.rules.attack.path import commit, resolve
from onmark.hero.rules.on_map import blasts, runs
from onmark.hero.rules.on_map.things import Thing
from onmark.hero.rules.turn import phases


def announce(state: State, table: Table, declarations: Mapping[str, Declaration]) -> list[Attack]:
    """The attacks of those who can act, from each attacker's name and what he has declared."""
    attackers = state.named(list(declarations))
    if len(attackers) > 1:
        attackers = phases.those_able(state, table, attackers)
    for attacker in attackers:
        if attacker.halves_left or not phases.is_due(state, attacker, along=declarations):
            phases.begin(state, table, attacker)
        else:
            phases.check_able(state, table, attacker)  # his phase opens only if he comes to attack
    return [declare(state, table, attacker, declarations[attacker.name]) for attacker in attackers]


def attack(
    state: State,
    table: Table,
    attacks: list[Attack],
    targets: list[Fighter],
    reaction: defence.Reaction = None,
    along: Collection[str] = (),
) -> list[Hit]:
    """They share out the targets, and leave those who fall. `along` names everyone on the line."""
    check(state, table, attacks, targets, reaction)
    awake = _awake(targets) if len(attacks) > 1 or len(targets) > 1 else None
    hits: list[Hit] = []
    reacted: list[Fighter] = []
    for place, one in enumerate(attacks):
        standing = _awake(awake) if awake else targets
        if not standing:
            table.tell("No target is left for {who}.", who=[later.attacker for later in attacks[place:]])
            break
        struck = _share(one, place, standing, targets, len(attacks))
        if place and (why := _objection(table, partial(_check_attack, state, one, struck, along))):
            table.warn("{who} does not attack after all: {why}.", who=one.attacker, why=why)
            continue
        phases.open_if_due(state, table, one.attacker, along)
        if state.map:
            runs.run_up(state, table, one, struck[0])
            blasts.aim(state, one, struck)
        for target in blasts.threatened(state, one, struck) if state.map else struck:
            if target not in reacted and not isinstance(target, Thing):
                reacted.append(target)
                is_told = target in struck or (isinstance(struck[0], Thing) and not target.bystander)
                react = _react_if_able if place or state.map else defence.react  # the first has just been checked
                react(state, table, target, attacks[place:], reaction if is_told else None)
        commit(state, table, one)
        if windup.is_slow(state, one):
            windup.wind_up(state, table, one, struck)
        elif one.others:
            first = resolve(state, table, [one], multiple.targets_of(one, 0, struck))
            hits += first + multiple.carry_on(state, table, one, struck, landed=bool(first))
        else:
            hits += (landed := resolve(state, table, [one], struck))
            if one.run:
                runs.run_on(state, table, one, landed)
    return hits


def check(
    state: State, table: Table, attacks: list[Attack], targets: list[Fighter], reaction: defence.Reaction
) -> None:
    """The line is judged as it would go if nobody fell."""
    if len(attacks) == 1 and len(targets) > 1:
        _check_several(attacks[0], len(targets))
    standing = (_awake(targets) or targets) if len(targets) > 1 else targets
    checked: list[Fighter] = []
    for place, one in enumerate(attacks):
        for target in _share(one, place, standing, targets, len(attacks)):
            if target not in checked and not isinstance(target, Thing):
                checked.append(target)
                defence.check_reaction(state, table, target, attacks[place:], reaction)
            for part in (one, *one.others):
                check_target(state, table, part, target)


def _check_several(attack: Attack, targets: int) -> None:
    name, declared = attack.weapon.name, attack.declared
    if not attack.takes_several:
        raise Refused(f"{name} is no area attack, so it has one target, unless it is spread or multiple")
    most = declared.multiple if declared.multiple > 1 else attack.shots if attack.shots > 1 else declared.spread + 1
    if targets > most and not attack.weapon.at_a_spot:
        raise Refused(f"this attack with {name} can reach at most {most} targets, and {targets} are named")


def _awake(targets: list[Fighter]) -> list[Fighter]:
    return [target for target in targets if not target.knocked_out]


def _share(
    attack: Attack, place: int, standing: list[Fighter], targets: list[Fighter], attackers: int
) -> list[Fighter]:
    """Whom the attacker in this place goes for. Only someone alone on the line sweeps or spreads over several."""
    if len(targets) > 1 and (attack.weapon.at_a_spot or (attackers == 1 and attack.takes_several)):
        return [target for target in targets if not target.dead] or targets
    return [standing[place % len(standing)]]


def _check_attack(state: State, attack: Attack, struck: list[Fighter], along: Collection[str], table: Table) -> None:
    phases.check_turn(state, table, attack.attacker, along=along)
    for target in struck:
        check_target(state, table, attack, target)


def _react_if_able(
    state: State, table: Table, target: Fighter, attacks: list[Attack], reaction: defence.Reaction
) -> None:
    if why := _objection(table, lambda silent: defence.check_reaction(state, silent, target, attacks, reaction)):
        table.warn("{who} makes no defence: {why}.", who=target, why=why)
    else:
        defence.react(state, table, target, attacks, reaction)


def _objection(table: Table, rule: Callable[[Table], None]) -> str:
    """Why a check would refuse the line, if it would."""
    silent = Table()
    silent.forced = table.forced
    try:
        rule(silent)
    except Refused as refusal:
        return str(refusal)
    return ""
