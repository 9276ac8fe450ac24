"""Coordinated attacks: who manages to join in, the multiple attacker bonus, and pooled STUN."""

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.maneuvers import spoken
from onmark.hero.model.rolls import UNSKILLED, roll_for, succeeds
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.attack.resolve import commit, deliver, pay, strike_home, work_out
from onmark.hero.rules.attack.to_hit import lands


def per_score(table: Table, fighter: Fighter) -> int:
    return table.score("PER", roll_for(fighter.intelligence) + fighter.perception)


def joins(state: State, table: Table, fighter: Fighter, difficulty: int = 0) -> bool:
    """The house teamwork roll plays no part."""
    if "noisy" in state.scene:
        score = per_score(table, fighter) + table.mod("difficulty", difficulty)
        if not table.check(fighter, "per", score, succeeds):
            return False
    if state.options.coordination == "automatic":
        return True
    if fighter.teamwork_skill == UNSKILLED:
        table.ruling("Without the Teamwork skill, {who} coordinates on 8-.", who=fighter)
    score = table.score("Teamwork skill", fighter.teamwork_skill) + table.mod("difficulty", difficulty)
    return table.check(fighter, "teamwork", score, succeeds)


def declare(state: State, table: Table, blows: list[Attack], target: Fighter) -> None:
    for blow in blows:
        if blow.maneuver.slow and state.round:
            table.forbid(f"{spoken(blow.maneuver)} lands a segment later, so it cannot be coordinated with these")
        commit(state, table, blow, [target])


def coordinate(state: State, table: Table, blows: list[Attack], target: Fighter, difficulty: int = 0) -> None:
    declare(state, table, blows, target)
    group: list[Attack] = []
    alone: list[Attack] = []
    for blow in blows:
        (group if joins(state, table, blow.who, difficulty) else alone).append(blow)
    if table.explaining:
        _announce(table, [blow.who for blow in group], [blow.who for blow in alone], target)
    if len(group) > 1:
        landings = [lands(state, table, blow, target, len(group)) for blow in group]
        hits = [work_out(state, table, blow, target, one) for blow, one in zip(group, landings, strict=True) if one]
        if hits:
            strike_home(state, table, hits, target)
        for blow in group:
            pay(state, table, blow, [target])
    for blow in alone if len(group) > 1 else group + alone:
        deliver(state, table, blow, [target])


def _announce(table: Table, group: list[Fighter], alone: list[Fighter], target: Fighter) -> None:
    if len(group) > 1:
        table.tell("{who} strike together.", who=group)
    if alone:
        wording = "{who} mistimes it" if len(alone) == 1 else "{who} mistime it"
        table.tell(wording + (", to attack after." if len(group) > 1 else ", so each attacks alone."), who=alone)
        table.ruling("Whoever fails attacks alone, after the group, and finds {who} as it left them.", who=target)
