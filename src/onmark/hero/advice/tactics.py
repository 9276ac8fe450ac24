"""Playing every side, for simulated fights."""

from collections.abc import Mapping

from onmark.core.enumeration import TooManyPaths
from onmark.core.table import Table
from onmark.game.forecast import copier
from onmark.hero.advice.candidates import choices, raw_stun
from onmark.hero.commands.moving import start_recovery
from onmark.hero.keys import stand_down
from onmark.hero.model.fighter import Declaration, Fighter, State
from onmark.hero.model.maneuvers import ESCAPE, of_kind
from onmark.hero.odds.exact import Reckoner
from onmark.hero.rules.attack.coordinated import coordinate
from onmark.hero.rules.attack.declare import Attack, prepare
from onmark.hero.rules.attack.grabs import escape
from onmark.hero.rules.attack.resolve import attack
from onmark.hero.rules.health import break_free
from onmark.hero.rules.turn import order, phases

_JUDGED = 5  # a larger group is judged by its first five
_WAITING_COSTS = 1.15  # what coordinating must gain if a foe gets to act while the faster ones hold


class Tactician:
    """Every judgement is made on the fighters as they were at first, so it is the same in any fight, in any order."""

    def __init__(self, state: State, tactics: Mapping[str, str]) -> None:
        self._tactics, self._fresh = tactics, copier(state)()
        self._kind: dict[str, str] = {}  # to the first fighter who is just like him
        firsts: dict[str, str] = {}
        for name, fighter in self._fresh.fighters.items():
            stand_down(fighter)
            fighter.stun, fighter.name = max(1, fighter.max_stun), ""
            for weapon in fighter.weapons:
                weapon.used = 0
            self._kind[name], fighter.name = firsts.setdefault(repr(fighter), name), name
        self._reckoners: dict[str, Reckoner] = {}
        self._ranked: dict[tuple[str, str], list[tuple[Attack, int]]] = {}
        self._gains: dict[tuple[tuple[str, ...], str], float] = {}

    def play(self, state: State, table: Table) -> bool:
        fighter = order.up(state)
        first = fighter or next((one for one in state.fighters.values() if not one.out), None)
        target = _weakest_foe(state, first) if first else None
        if target is None:
            return False
        holders = [one for one in state.fighters.values() if one.held and one is not fighter]
        if fighter is not None and not fighter.stunned:
            self._act(state, table, fighter, target, [one for one in holders if one.side == fighter.side])
        for holder in holders:
            if holder.held and not _still_to_come(state, holder.side):  # there is nobody left to wait for
                self._strike(state, table, [one for one in holders if one.held and one.side == holder.side])
        if fighter is None or fighter.left:
            order.end_turn(state, table)
        order.settle(state, table)
        return True

    def _act(self, state: State, table: Table, fighter: Fighter, target: Fighter, holders: list[Fighter]) -> None:
        if fighter.grabbed_by in state.fighters:
            phases.spend(state, fighter)
            escape(state, table, fighter, of_kind(fighter, ESCAPE)[0])
            return
        if fighter.carried_by or fighter.grabbed_by:
            break_free(state, fighter)
        if fighter.prone and fighter.left == phases.FULL:
            phases.spend(state, fighter, phases.HALF)
            fighter.prone = False
            table.tell("{who} stands up.", who=fighter)
        blow, later = self._blow(state, table, fighter, target), _still_to_come(state, fighter.side)
        if blow is None:
            if fighter.left == phases.FULL:
                table.tell("{who} takes a Recovery.", who=fighter)
                start_recovery(state, table, fighter)
        elif later and self._pays(state, [*holders, fighter, *later], target):
            phases.hold(state, table, fighter)
            table.tell("{who} holds.", who=fighter)
        elif holders:
            self._strike(state, table, [*holders, fighter])
        else:
            attack(state, table, blow, [target])

    def _strike(self, state: State, table: Table, team: list[Fighter]) -> None:
        """Those who have waited for one another go now, together if that still pays."""
        target = _weakest_foe(state, team[0])
        if target is None:
            return
        blows = [blow for fighter in team if (blow := self._blow(state, table, fighter, target))]
        if len(blows) > 1 and self._pays(state, [blow.who for blow in blows], target):
            coordinate(state, table, blows, target)
            return
        for blow in blows:
            if foe := _weakest_foe(state, blow.who):
                attack(state, table, blow, [foe])

    def _blow(self, state: State, table: Table, fighter: Fighter, target: Fighter) -> Attack | None:
        """His best attack that he has the END and the charges for."""
        for model, place in self._best(fighter.name, target.name):
            if model.end > fighter.end and state.options.endurance:
                continue
            if place >= 0:
                weapon = fighter.weapons[place]
                if (
                    weapon.dropped
                    or 0 < weapon.charges <= weapon.used
                    or (weapon.pool and fighter.switched > fighter.left)
                ):
                    continue
            return prepare(state, table, fighter, model.how)
        return None

    def _best(self, name: str, target: str) -> list[tuple[Attack, int]]:
        """His attacks that are worth making, best first, each with its place among his weapons."""
        key = self._kind[name], self._kind[target]
        if key not in self._ranked:
            fighter = self._fresh.fighters[key[0]]
            places = {weapon.name: place for place, weapon in enumerate(fighter.weapons)}
            blows = choices(self._fresh, fighter, Declaration())
            worth = [self._worth([blow], key[1], False) for blow in blows]
            ranked = sorted(zip(worth, blows, strict=True), key=lambda pair: -pair[0])
            self._ranked[key] = [
                (blow, places.get(blow.how.weapon, -1)) for value, blow in ranked if value >= ranked[0][0] / 4
            ] or [(ranked[0][1], places.get(ranked[0][1].how.weapon, -1))]
        return self._ranked[key]

    def _worth(self, blows: list[Attack], name: str, together: bool) -> float:
        """STUN, as far as the target has any to lose; a lost phase counts as his CON in STUN."""
        target = self._fresh.fighters[name]
        if name not in self._reckoners:
            self._reckoners[name] = Reckoner(self._fresh, target)
        reckoner = self._reckoners[name]
        try:
            found = reckoner.stun(reckoner.lineup(blows, together))
        except TooManyPaths:
            return sum(map(raw_stun, blows))
        stun = sum(min(lost, target.stun) * chance for lost, chance in found.stun.items())
        return stun + found.chances["stunned"] * target.con

    def _pays(self, state: State, team: list[Fighter], target: Fighter) -> bool:
        tactic = self._tactics.get(team[0].side, "teamwork")
        if tactic != "teamwork":
            return tactic == "coordinate"
        key = tuple(self._kind[fighter.name] for fighter in team[:_JUDGED]), self._kind[target.name]
        if key not in self._gains:
            blows = [self._best(name, key[1])[0][0] for name in key[0]]
            self._gains[key] = self._worth(blows, key[1], True) / max(1e-9, self._worth(blows, key[1], False))
        gain, queue, side = self._gains[key], state.queue, team[0].side
        if not 1 < gain < _WAITING_COSTS or team[-1].name not in queue:
            return gain > 1
        return all(one.side == side or one.out for one in state.named(queue[: queue.index(team[-1].name)]))


def _weakest_foe(state: State, fighter: Fighter) -> Fighter | None:
    side, weakest = fighter.side, None
    for other in state.fighters.values():
        if other.side != side and (weakest is None or other.stun < weakest.stun) and not other.out:
            weakest = other
    return weakest


def _still_to_come(state: State, side: str) -> list[Fighter]:
    """Those of a side who will act later in this segment."""
    fighters = state.fighters
    return [
        one
        for name in state.queue[1:]
        if (one := fighters[name]).side == side and not (one.stunned or one.aborted or one.held or one.out)
    ]
