"""What a simulated player can choose: any line, or an attack, which is played without reading a line."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from onmark.core.table import Table
from onmark.game.actions import Decision
from onmark.gurps.commands.declaring import EACH
from onmark.gurps.model.attack import Declaration
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import attack_maneuver
from onmark.gurps.rules.attack.attack_maneuver import AttackManeuver
from onmark.gurps.rules.attack.declare import PLAIN, declare
from onmark.gurps.rules.supplies import ammunition

_LISTS = {key.name for key in EACH}


class Strike(Struct, gc=False):
    me: Fighter
    foe: Fighter
    weapon: Weapon
    why: str  # it may speak of {foe}
    said: Declaration = PLAIN
    rapid: bool = False
    stands: bool = False

    def _with_every_shot(self) -> Declaration:
        if self.weapon.rof > 1 and (shots := ammunition.full_burst(self.weapon)) > 1:
            return replace(self.said, shots=shots)
        return self.said

    def decision(self) -> Decision:
        said = {key: value for key, value in asdict(self._with_every_shot()).items() if value != getattr(PLAIN, key)}
        flags = {key: True for key, given in (("rapid", self.rapid), ("stand", self.stands)) if given}
        keys = {"with": self.weapon.name, **said, **flags}
        values = {key: [value] if key in _LISTS else value for key, value in keys.items()}
        line = {"attackers": [self.me.name], "targets": [self.foe.name], **values}
        return Decision("attack", line, self.why.format(foe=self.foe.name))

    def play(self, state: State, table: Table) -> None:
        me, said = self.me, self._with_every_shot()
        first = declare(state, table, me, self.foe, self.weapon, said)
        maneuver = AttackManeuver(me, [attack_maneuver.volley_of(first)], "attack", "", self.rapid, self.stands)
        if self.rapid or said.all_out == "double":
            second = declare(state, table, me, self.foe, self.weapon, said)
            maneuver.volleys.append(attack_maneuver.volley_of(second))
            if self.rapid:
                attack_maneuver.as_rapid_strike(table, first, second)
        if said.all_out:
            maneuver.name, maneuver.variant = "all-out attack", said.all_out
        attack_maneuver.make(state, table, maneuver)


Choice = Strike | Decision


def let_pass(why: str) -> Decision:
    return Decision("next", {}, why)


def by(me: Fighter, verb: str, why: str, **values: Any) -> Decision:
    """For a verb whose first word is a group."""
    return Decision(verb, {"who": [me.name], **values}, why)
