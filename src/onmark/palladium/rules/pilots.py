"""Getting into powered armour or a vehicle, and out of it. A pilot and a machine are one fighter."""

from msgspec.structs import replace

from onmark.core import pools
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.lists import TRAINED
from onmark.palladium.model.state import State
from onmark.palladium.rules import scores
from onmark.palladium.rules.conditions import require_able
from onmark.palladium.rules.injury import locations
from onmark.palladium.rules.turn import melee_round

_OF_A_VEHICLE = tuple(bonus for bonus in TRAINED if bonus != "attacks")  # those that go to its pilot
_GIVEN_BY_A_VEHICLE = ("main_body", "sdc_machine", "machine_spd", "parts", "training")


def leave(state: State, table: Table, pilot: Fighter) -> None:
    if not pilot.inside:
        raise Refused(f"{pilot.name} is not inside a machine")
    pilot.outside = True
    require_able(table, pilot)
    melee_round.take_turn(state, table, pilot, "leave")
    if state.round:
        pilot.attacks = min(
            pilot.attacks, max(0, scores.attacks_per_melee(pilot) - len(list(filter(None, pilot.spent))))
        )
    table.tell("{who} climbs out.", who=pilot)


def board(state: State, table: Table, pilot: Fighter) -> None:
    """The attacks that training adds come with the next round."""
    if not pilot.max_main_body:
        raise Refused(f"{pilot.name} has no machine; name the one to board, or give one with set main_body=")
    if pilot.inside:
        raise Refused(f"{pilot.name} is already inside")
    require_able(table, pilot)
    melee_round.take_turn(state, table, pilot, "board")
    pilot.outside = False
    table.tell("{who} climbs in.", who=pilot)


def take_over(pilot: Fighter, vehicle: Fighter) -> None:
    """A machine that stood in the fight by itself becomes this pilot's, who is still outside it."""
    if vehicle is pilot or vehicle.max_main_body:
        raise Refused(f"{vehicle.name} is a pilot, and no empty machine")
    if pilot.max_main_body or pilot.parts:
        raise Refused(f'{pilot.name} already has a machine or locations; drop them with set max_main_body=0 parts=""')
    if vehicle.max_hp and not vehicle.robot:
        raise Refused(f"{vehicle.name} has Hit Points; if it is a machine, say so with set robot")
    if vehicle.dead:
        raise Refused(f"{vehicle.name} is destroyed")
    pilot.sdc_machine = not vehicle.max_mdc
    pilot.max_main_body = vehicle.max_mdc or vehicle.max_sdc + vehicle.max_hp
    pilot.main_body = max(0, vehicle.mdc if vehicle.max_mdc else vehicle.sdc + vehicle.hp)
    pilot.parts, pilot.machine_spd, pilot.outside = vehicle.parts, vehicle.spd, True
    own = {bonus: getattr(vehicle, bonus) for bonus in _OF_A_VEHICLE if getattr(vehicle, bonus)}
    pilot.training = {**own, **vehicle.training, **pilot.training}
    taken, mounted = {fold(weapon.name) for weapon in (*pilot.weapons, pilot.punch)}, []
    for weapon in vehicle.weapons:
        name = f"{vehicle.name} {weapon.name}"[:100] if fold(weapon.name) in taken else weapon.name
        mounted.append(replace(weapon, name=name, mounted=True, holstered=False))
        if weapon.name in vehicle.fired:
            pilot.fired[name] = vehicle.fired[weapon.name]
    pilot.weapons = mounted + pilot.weapons
    pilot.pools += [pool for pool in vehicle.pools if not pools.named(pilot, pool.name)]  # its weapons may spend them
    pilot.defaulted = [key for key in pilot.defaulted if key not in _GIVEN_BY_A_VEHICLE]
    locations.take_stock(pilot)


def not_taken_over(pilot: Fighter, vehicle: Fighter) -> list[str]:
    """What a machine has that a pilot has no place for, since it would stay with him when he left."""
    scored = {"fly": vehicle.fly, "armor": vehicle.armor, "natural_ar": vehicle.natural_ar, "horror": vehicle.horror}
    return [
        *(f"{key}={score}" for key, score in scored.items() if score),
        *(effect.name for effect in vehicle.effects),
        *(spell.name for spell in vehicle.spells),
        *(pool.name for pool in vehicle.pools if pools.named(pilot, pool.name)),
        *["regeneration"] * bool(vehicle.regeneration),
    ]
