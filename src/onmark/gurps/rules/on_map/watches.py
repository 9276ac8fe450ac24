"""Ground that is covered by a Wait, or by suppression fire."""

from onmark.battlefield import fire
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import Hex, towards, within
from onmark.battlefield.lines import between, sides_of
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.battlefield import bill
from onmark.gurps.model.attack import Declaration
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Zone
from onmark.gurps.rules.attack.options import automatic_fire, sight
from onmark.gurps.rules.character import gear
from onmark.gurps.rules.on_map import damages, situation


def waiting_for(state: State, mover: Fighter) -> list[Fighter]:
    """The foes on Wait who might stop him."""
    if mover.hidden:
        return []
    on_watch = (one for one in state.fighters.values() if one.waiting and one.waiting.watches and not one.waiting.begun)
    foes = (one for one in on_watch if one.side != mover.side and not one.out and state.figure(one))
    return [one for one in foes if sight.sees(one, mover, state.options.darkness)]


def covers(state: State, watcher: Fighter, hex: Hex) -> bool:
    """The hexes that he named, or else those in front of him that his weapon reaches."""
    if watcher.waiting and watcher.waiting.hexes:
        return hex in watcher.waiting.hexes
    field, weapon = Field(state), gear.default_weapon(watcher)
    line = fire.situation(field, field.spot(watcher.name), field.ground(hex))
    if weapon.ranged:
        return line.ahead and line.clear and line.range <= (weapon.max_range or line.range)
    return line.ahead and not line.barred_by and line.range <= max(situation.reach_of(weapon))


def hexes_under_fire(state: State, firer: Fighter, middle: Hex) -> list[Hex]:
    """A zone is its middle hex, those next to it, and the line of fire to it."""
    if not (middle and (figure := state.figure(firer))):
        return []
    field, line = Field(state), between(figure.hex, middle, sides_of(towards(figure.hex, middle))[0])
    zone = dict.fromkeys([*within(middle, 1), *line])
    return [hex for hex in zone if hex in field.map and field.is_clear(figure.hex, hex, figure.height)]


def zones_over(state: State, mover: Fighter, hex: Hex) -> list[tuple[Fighter, int]]:
    """Each firer and zone number that covers the hex, and has not yet had its roll at him."""
    return [
        (firer, number)
        for firer in state.fighters.values()
        if firer is not mover and firer.variant == "suppress"
        for number, (_, zone) in enumerate(automatic_fire.zones_of(firer), 1)
        if mover.name not in zone.attacked and hex in hexes_under_fire(state, firer, zone.hex)
    ]


def come_under_fire(state: State, table: Table, mover: Fighter) -> None:
    """Friend or foe, in the hex where he is now."""
    while (figure := state.figure(mover)) and not mover.dead and (zones := zones_over(state, mover, figure.hex)):
        firer, number = zones[0]
        automatic_fire.zones_of(firer)[number - 1][1].attacked.append(mover.name)
        automatic_fire.enter(state, table, firer, mover, number, Declaration())


def open_fire(state: State, table: Table, firer: Fighter, at_a_hex: bool) -> None:
    """On those who are in his new zone. If he named no target, what his foes suffer is the line's result."""
    for fighter in list(state.fighters.values()):
        if at_a_hex and not firer.would_spare(fighter):
            come_under_fire(state, table, fighter)
            continue
        with damages.apart(table) as his:
            come_under_fire(state, table, fighter)
        if his.get("hit"):
            bill.note_caught(table, firer, fighter)


def settle(state: State, table: Table) -> None:
    """Whoever is in a zone is attacked, however he came there. That is no part of the line's own results."""
    if any(one.variant == "suppress" for one in state.fighters.values()):
        with table.apart():
            for fighter in list(state.fighters.values()):
                come_under_fire(state, table, fighter)


def lay_out(state: State, table: Table, firer: Fighter, zones: list[Zone], hexes: list[str]) -> None:
    if len(hexes) != len(zones):
        raise Refused("give one hex for each zone, as in shots=5,5 hex=C5,C8")
    field = Field(state)
    own = field.spot(firer.name)
    for zone, hex in zip(zones, hexes, strict=True):
        field.map.require(hex)
        if not field.is_clear(own.hexes[0], hex, own.height):
            table.forbid(f"{firer.name} has no line of fire to {hex}")
        zone.hex = hex
