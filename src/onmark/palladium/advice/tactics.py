"""Playing for everyone, in simulated fights."""

from collections.abc import Hashable, Mapping, Sequence

from msgspec import Struct

from onmark.core.table import QUIET, Table
from onmark.palladium.advice import estimates
from onmark.palladium.commands import actions
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import PUNCH, Weapon
from onmark.palladium.rules import holds
from onmark.palladium.rules.attack import defence, simultaneous
from onmark.palladium.rules.attack.declare import Attack, declare, take_in_hand
from onmark.palladium.rules.attack.path import Response, exchange
from onmark.palladium.rules.injury import wounds
from onmark.palladium.rules.turn import melee_round

TACTICS = {
    "shrewd": "attack the weakest foe with the best weapon; parry, dodge or strike back, whichever pays",
    "defensive": "attack likewise, but always defend, and never strike back",
    "reckless": "attack likewise, and strike back whenever there is an attack in hand",
}
_WORTH_DRAWING = 1.5  # times the best weapon in hand
_TWIN = 0.75  # what two weapons' damage is worth, given that it costs the automatic parry


class Choice(Struct):
    blow: Attack
    names: list[str]
    heft: float  # of a hit
    hits: float
    parried: float

    @property
    def value(self) -> float:
        """For each attack that it takes."""
        twin = _TWIN if self.blow.both_hands else 1.0
        return twin * self.heft * self.hits * (1 - self.parried) / self.blow.cost


class Arsenal(Struct):
    """What a fighter would use against one kind of foe."""

    best: Choice
    reply: Choice | None
    draw: str


class Tactician:
    def __init__(self, tactics: Mapping[str, str]) -> None:
        self._tactics = dict(tactics)
        self._arsenals: dict[Hashable, Arsenal] = {}

    def play(self, state: State, table: Table) -> bool:
        fighter = melee_round.up(state)
        if fighter is None:
            return False
        foes = [one for one in state.fighters.values() if one.side != fighter.side and not one.out]
        if not foes:
            return False
        if fighter.holding:
            table.tell("{who} lets go of {victims}.", who=fighter, victims=holds.let_go(state, fighter))
        if fighter.held or fighter.entangled_by:
            melee_round.take_turn(state, table, fighter, "escape")
            holds.escape(state, table, fighter)
        else:
            self._attack(state, table, fighter, foes)
        melee_round.settle(state, table)
        return True

    def _attack(self, state: State, table: Table, fighter: Fighter, foes: list[Fighter]) -> None:
        rules = state.options
        if len(foes) > 1:
            foes.sort(key=lambda foe: estimates.life(rules, foe))
        for target in foes:
            arsenal = self._arsenal(rules, fighter, target)
            if arsenal.best.heft or arsenal.draw:
                break
        if arsenal.draw:
            actions.draw_weapon(state, table, fighter, fighter.weapon(arsenal.draw))
            return
        blow = arsenal.best.blow
        for weapon in blow.weapons:
            if weapon.holstered:
                take_in_hand(table, fighter, weapon)
        melee_round.take_turn(state, table, fighter, "shot" if blow.gun else "strike", blow.cost)
        exchange(state, table, fighter, blow, target, Response(decide=self._answer))
        fighter.open = blow.both_hands
        melee_round.answer_next(state, target)

    def _answer(
        self, state: State, attacker: Fighter, blow: Attack, defender: Fighter, natural: int
    ) -> tuple[str, Sequence[str] | None]:
        """Each answer is valued in shares of a fighter: those it saves or takes, less those of an attack it uses up."""
        rules, usual = state.options, defence.usual(state, attacker, blow, defender)
        tactic = self._tactics.get(defender.side)
        if tactic == "defensive" or defence.barred(state, attacker, blow, defender, "simultaneous"):
            return usual, None
        reply = self._arsenal(rules, defender, attacker).reply
        if reply is None or not reply.heft:
            return usual, None
        if tactic == "reckless":
            return "simultaneous", reply.names
        harm = estimates.heft(rules, blow, wounds.is_mega(defender)) * (2 if natural >= attacker.critical else 1)
        threat = min(1.0, harm / estimates.life(rules, defender))
        stops = (
            0.0 if usual == "none" else min(20, 21 - defence.needed(QUIET, rules, blow, defender, usual, natural)) / 20
        )
        unopposed = reply.hits * min(1.0, reply.heft / estimates.life(rules, attacker))
        attack = unopposed * (1 - reply.parried)  # the same blow, in its own turn
        defending = stops * threat - (0.0 if defence.is_free(defender, usual) else attack)
        parries = simultaneous.off_hand(state, QUIET, defender, reply.blow, attacker, blow) != "none"
        opposed = simultaneous.off_hand(state, QUIET, attacker, blow, defender, reply.blow) != "none"
        survives = 1.0 if threat < 1 or rules.first_hit == "both" else stops * parries
        replying = (attack if opposed else unopposed) * survives - attack + stops * threat * parries
        if replying > max(defending, 0.0):
            return "simultaneous", reply.names
        return usual if defending >= 0 or threat >= 1 else "none", None

    def _arsenal(self, rules: Options, fighter: Fighter, foe: Fighter) -> Arsenal:
        """The key holds all that a fight can change of what is chosen, so every fight is played alike."""
        mega, stowed = wounds.is_mega(foe), tuple([weapon.holstered for weapon in fighter.weapons])
        spare = min(fighter.attacks, 4)
        key = fighter.name, fighter.dropped, fighter.trapped, fighter.dazed, stowed, spare, mega, foe.parry
        if (found := self._arsenals.get(key)) is None:
            if len(self._arsenals) > 20_000:
                self._arsenals.clear()
            found = self._arsenals[key] = _stock(rules, fighter, spare, mega, foe.parry)
        return found


def _stock(rules: Options, fighter: Fighter, spare: int, mega: bool, parry: int) -> Arsenal:
    def choice(weapons: list[Weapon]) -> Choice:
        blow = declare(QUIET, rules, fighter, weapons)
        names = [weapon.name for weapon in weapons]
        return Choice(
            blow,
            names,
            estimates.heft(rules, blow, mega),
            estimates.hit_chance(blow),
            estimates.parried_share(blow, parry),
        )

    choices = [choice(weapons) for weapons in estimates.grips(fighter)]
    affordable = [one for one in choices if one.blow.cost <= spare] or [choice([PUNCH])]
    best = max(affordable, key=lambda one: one.value)
    replies = [one for one in choices if one.blow.cost == 1 and not one.blow.both_hands]
    ready = fighter.ready()
    away = [choice([one]) for one in fighter.weapons if one not in ready and one.name != fighter.trapped]
    better = max(away, key=lambda one: one.value, default=None)
    draw = better.names[0] if better and better.value > best.value * _WORTH_DRAWING else ""
    return Arsenal(best, max(replies, key=lambda one: one.heft * one.hits, default=None), draw)
