"""Objects as targets (B483-484), and the ground. A stand-in takes the place of a fighter for one attack."""

from onmark.battlefield.objects import Object
from onmark.core.table import Table
from onmark.game.battlefield import bill
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Armour
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import penetration

_SHARE_OF_HP = {"solid": 4, "machine": 2}  # what its HP are divided by, as cover


class StandIn(Fighter, kw_only=True):
    hex: str = ""  # the part of a long object that is struck
    is_ground: bool = False
    as_cover: int = 0  # its cover DR, before this attack


def stand_in(thing: Object, hex: str = "") -> StandIn:
    return StandIn(
        name=thing.name,
        side="",
        bystander=True,
        hex=hex,
        as_cover=cover_dr(thing, hex),
        armour=Armour(thing.defence, thing.defence),
        tolerance="unliving" if thing.build == "machine" else "homogenous",
        immune=["tox", "fat"],
    )


def ground(hex: str) -> StandIn:
    return StandIn(name=hex, side="", bystander=True, hex=hex, is_ground=True)


def cover_dr(thing: Object, hex: str = "") -> int:
    """A slab gives only its DR, and what is broken gives nothing."""
    if not (hp := thing.hp_at(hex)):
        return 0
    return thing.defence + (hp // _SHARE_OF_HP[thing.build] if thing.build in _SHARE_OF_HP else 0)


def can_be_harmed_by(damage: Damage) -> bool:
    return damage.lethal and damage.type != "tox"


def take(state: State, table: Table, attack: Attack, name: str, hex: str, basic: int, damage: Damage) -> None:
    """Basic damage that has come to an object on the way, with no roll to hit it."""
    if can_be_harmed_by(damage):
        target = stand_in(state.objects[name], hex)
        harm(state, table, attack, target, injury_to(table, target, basic, damage))


def injury_to(table: Table, target: StandIn, basic: int, damage: Damage) -> int:
    pending = penetration.pending_on(target, hit_locations.torso(target), damage)
    return penetration.take(table, target, pending, basic).injury


def harm(state: State, table: Table, attack: Attack, target: StandIn, injury: int) -> int:
    """Gives the HP that it loses. There are no HT rolls: at 0 it is broken."""
    thing = state.objects[target.name]
    lost = bill.harm_object(state, table, thing, target.hex, injury, attack.attacker, attack.weapon.name)
    attack.harmed_a_thing = attack.harmed_a_thing or lost > 0
    return lost
