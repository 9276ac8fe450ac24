"""Playing an attack line once, with every attack missing, to learn what it declares and who might not act."""

from math import prod
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from onmark.core.enumeration import verdicts
from onmark.core.state import Fighter as AnyFighter
from onmark.core.table import Judge, SummingTable
from onmark.dice.notation import THREE_D6, Dice, Rollable
from onmark.game.odds import Need, need
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.attack import to_hit
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.attack.path import Volley
from onmark.language.command import Line

T = TypeVar("T")

_TO_ACT = ("hesitate", "conscious", "recover")  # one who fails any of these does not attack
_SHOWN = ("hesitate", "jump")  # among the needs, with the attack rolls
_OPENING = ("hit", "check", "contest", "escape", "feint", "fright", "douse")


class Declared(NamedTuple):
    volley: Volley  # with copies of its fighters, as they were when it began
    chance: float  # that those who make it pass their rolls to act, if they have not done so for an earlier volley


class DryRun(SummingTable):
    """Every other roll comes out as low as it can, which for a check is a success."""

    explaining = False

    def __init__(self, state: State, line: Line) -> None:
        super().__init__()
        self.forced = line.forced
        self.volleys: list[Declared] = []
        self.needs: list[Need] = []
        self.other_rolls: set[str] = set()  # those whose effect on the line is not known
        self._acts: dict[AnyFighter, float] = {}
        line.command.run(state, self, line)

    @property
    def is_one_maneuver(self) -> bool:
        """Whether all that it makes are several plain blows of one fighter's, with no Extra Attack among them."""
        volleys = [one.volley for one in self.volleys]
        makers = {(one.attacker.name, one.attacker.attacks_left) for volley in volleys for one in volley.attacks}
        return len(volleys) > 1 and len(makers) == 1 and all(type(volley) is Volley for volley in volleys)

    def roll(self, who: AnyFighter, what: str, dice: Rollable[T], versus: AnyFighter | None = None) -> T:
        if what != "collateral":
            self.other_rolls.add(what)
        return dice.roll(lambda: 0.0)

    def check(
        self,
        who: AnyFighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: AnyFighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        best = judge(dice.low, target)
        chance = dict(verdicts(target, judge, dice))[best]
        if what in _SHOWN:
            self.needs.append(Need(who.name, what, target, chance, list(self.terms)))
        elif what not in _TO_ACT:
            self.other_rolls.add(what)
        if what in _TO_ACT:
            self._acts[who] = self._acts.get(who, 1.0) * chance
        return best

    def begins(self, action: object) -> None:
        assert isinstance(action, Volley)
        for attack in action.rolled_for():
            if sight.must_listen(attack) and attack.declared.result == "roll":
                self.needs.append(_need_to_hear(attack.attacker))
            self.needs.append(_need_to_hit(attack))
        chance = prod(self._acts.pop(fighter, 1.0) for fighter in action.fighters)
        targets = {target: copy_of(target) for target in {attack.target for attack in action.attacks}}
        attacks = [with_own_attacker(attack, target=targets[attack.target]) for attack in action.attacks]
        self.volleys.append(Declared(replace(action, attacks=attacks), chance))
        for attack in action.attacks:
            attack.declared = replace(attack.declared, result="miss")


class OpeningRolls(SummingTable):
    """For a line that is no plain attack: the roll that each fighter opens with, such as his side of a contest."""

    explaining = False

    def __init__(self, state: State, line: Line) -> None:
        super().__init__()
        self.forced = line.forced
        self.needs: dict[tuple[str, bool], Need] = {}
        self.attacks: list[Attack] = []  # such as a grapple, with its fighters as they were when it began
        line.command.run(state, self, line)

    def begins(self, action: object) -> None:
        assert isinstance(action, Volley)
        self.attacks += [with_own_attacker(attack, copy_of(attack.target)) for attack in action.attacks]

    def roll(self, who: AnyFighter, what: str, dice: Rollable[T], versus: AnyFighter | None = None) -> T:
        return dice.roll(lambda: 0.0)

    def check(
        self,
        who: AnyFighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: AnyFighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        listens = what == "hearing" and any(one.attacker.name == who.name for one in self.attacks)
        if what in _OPENING or listens:
            chance = dict(verdicts(target, succeeds, dice)).get(True, 0.0)
            self.needs.setdefault((who.name, listens), Need(who.name, what, target, chance, list(self.terms)))
        return judge(dice.low, target)


def _need_to_hear(listener: Fighter) -> Need:
    return need(listener.name, "hearing", lambda table: sight.needed_to_hear(table, listener), succeeds)


def _need_to_hit(attack: Attack) -> Need:
    return need(attack.attacker.name, "hit", lambda table: to_hit.needed(table, attack), succeeds)


def copy_of(fighter: Fighter) -> Fighter:
    """Without the sheet, which is long, and which no rule reads."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(replace(fighter, sheet="")), type=Fighter)


def with_own_attacker(attack: Attack, target: Fighter) -> Attack:
    """The same attack, made by a copy of its attacker."""
    attacker = copy_of(attack.attacker)
    weapons = zip(attack.attacker.weapons, attacker.weapons, strict=True)
    weapon = next((copy for own, copy in weapons if own is attack.weapon), attack.weapon)
    return replace(attack, attacker=attacker, weapon=weapon, target=target)
