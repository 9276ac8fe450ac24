"""One attack, as declared, and how far it has got."""

from typing import Any, Literal

from msgspec import Struct

from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.weapon import Weapon


class Attack(Struct, gc=False):
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    damage: Damage
    aimed_at: Location | None  # None for a random location
    # For a strike that a simulated fighter makes again and again: what each total of its damage has come to before.
    known: dict[Any, Any] | None = None

    shots: int = 1
    mod: int = 0
    terms: tuple[tuple[str, int], ...] = ()  # named modifiers, as for Rapid Strike or a team
    range: float = 0
    speed: float = 0  # the target's
    careful: int = 0
    deceptive: int = 0
    bonus: int = 0  # to damage
    yards: float = 0  # from the centre of an explosion
    weakness: bool = False
    no_collateral: bool = False
    ruled: Literal["", "hit", "miss", "critical"] = ""

    side: Literal["front", "side", "back"] = "front"
    defend: str = ""  # the best, if none is named
    guards: tuple[tuple[str, int], ...] = ()  # named modifiers to the defence
    retreat: bool = False
    drop: bool = False
    acrobatic: bool = False
    unaware: bool = False
    any_defence: bool = False  # the referee has allowed one that the rules do not
    any_retreat: bool = False
    teamed: bool = False

    hits: int = 0
    near_miss: bool = False  # the roll failed by 1, and so it strikes the torso
    margin: int = 0  # only where it matters
    critical: bool = False
    fumbled: bool = False
    stopped_by: Literal["", "dodge", "parry", "block"] = ""

    @property
    def far(self) -> bool:
        """At or past the half-damage range."""
        return 0 < self.weapon.half_range <= self.range
