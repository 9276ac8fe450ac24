"""An attack that has been declared, and a hit that has come of it."""

from msgspec import Struct

from onmark.dice.notation import Dice
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.maneuvers import STRIKE, Maneuver
from onmark.hero.model.weapon import BARE, Weapon
from onmark.hero.rules.health import Wound
from onmark.hero.rules.levels import AttackKind


class Attack(Struct):
    attacker: Fighter
    declared: Declaration
    weapon: Weapon
    maneuver: Maneuver
    ranged: bool
    dice: Dice
    end: int = 0
    maneuver_ocv: int = 0
    levels_ocv: int = 0
    contest_str: int = 0  # added to his own in a STR contest
    slot_points: int | None = None  # what a variable slot runs at, if not its full power

    @property
    def name(self) -> str:
        bare = self.weapon.name == BARE.name
        if self.maneuver is STRIKE:
            return "a Strike" if bare else self.weapon.name
        return self.maneuver.title if bare else f"{self.maneuver.title} ({self.weapon.name})"

    @property
    def kind(self) -> AttackKind:
        if self.weapon.mental:
            return "mental"
        return "ranged" if self.ranged else "hth"

    @property
    def blockable(self) -> bool:
        return self.kind == "hth" and not self.weapon.area


class Landing(Struct, frozen=True):
    """How a hit lands: all that the attack roll and the defence decide about its damage."""

    rolled_with: bool = False


class Hit(Struct):
    """The last three fields are filled in as they are rolled, before anything happens to the target."""

    attack: Attack
    target: Fighter
    landing: Landing = Landing()
    damage: Damage = Damage()
    wound: Wound = Wound()
    knockback: int | None = None  # in hexes; 0 is a fall on the spot

    @property
    def knocks_down(self) -> bool:
        return self.knockback is not None or self.attack.maneuver.falls
