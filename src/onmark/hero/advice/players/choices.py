"""What a simulated player can choose: any line, or an attack, which is played without reading a line."""

from typing import Any

from msgspec import Struct

from onmark.core.table import Table
from onmark.game.actions import Decision
from onmark.hero.advice.players.options import Option
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.maneuvers import STRIKE
from onmark.hero.model.state import State
from onmark.hero.rules.attack import coordinated, in_turn
from onmark.hero.rules.attack.defence import Reaction


class Strike(Struct):
    """By one fighter, or coordinated if there are several."""

    declared: dict[str, Declaration]  # by each attacker's name
    foe: Fighter
    why: str  # it may speak of {foe}
    option: Option | None = None  # of the first attacker, if it is one that was weighed
    reaction: Reaction = None

    def decision(self) -> Decision:
        names, foes = list(self.declared), [self.foe.name]
        keys = keys_of(list(self.declared.values())) | ({"defend": self.reaction} if self.reaction else {})
        why = self.why.format(foe=foes[0])
        if len(names) > 1:
            return Decision("coord", {"attackers": names, "target": foes[0], **keys}, why)
        return Decision("attack", {"attackers": names, "targets": foes, **keys}, why)

    def play(self, state: State, table: Table) -> None:
        if len(self.declared) > 1:
            attacks = coordinated.announce(state, table, self.declared)
            coordinated.attack(state, table, attacks, self.foe, self.reaction)
        else:
            in_turn.attack(state, table, in_turn.announce(state, table, self.declared), [self.foe], self.reaction)


Choice = Strike | Decision


def keys_of(declared: list[Declaration]) -> dict[str, list[Any]]:
    """The keys that say what each attacker has chosen."""
    keys: dict[str, list[Any]] = {"with": [one.weapon for one in declared]}
    for key, unsaid in (("maneuver", STRIKE.name), ("push", 0), ("level", 0), ("multiple", 1), ("spread", 0)):
        if any(getattr(one, key) for one in declared):
            keys[key] = [getattr(one, key) or unsaid for one in declared]
    for key in ("dcv_levels", "damage_levels"):
        if any(getattr(one, key) is not None for one in declared):
            keys[key] = [getattr(one, key) or 0 for one in declared]
    if any(one.at for one in declared):
        keys["at"] = [one.at for one in declared]
    return {key: values[:1] if len(set(values)) == 1 else values for key, values in keys.items()}


def let_pass(why: str) -> Decision:
    return Decision("next", {}, why)


def is_a_pass(choice: Choice) -> bool:
    return type(choice) is Decision and choice.verb == "next"


PASS = let_pass("there is nothing to be done")


def by(me: Fighter, verb: str, why: str, **values: Any) -> Decision:
    """For a verb whose first word is a group."""
    return Decision(verb, {"who": [me.name], **values}, why)
