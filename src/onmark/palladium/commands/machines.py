"""Reloading, locations, and getting into a machine and out of it."""

from typing import get_args

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import unknown
from onmark.core.table import Table
from onmark.core.text import fold, listed
from onmark.game.battlefield import hooks
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag
from onmark.palladium import keys
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.locations import LOCATION, MAIN_BODY, Loss, Part, stem
from onmark.palladium.model.state import State
from onmark.palladium.rules import actions, pilots
from onmark.palladium.rules.injury import locations
from onmark.palladium.rules.on_map import sights

COMMANDS = Commands("Moving, guns and machines")
_WHO = Word("who", kinds.FIGHTER)


@COMMANDS.add(
    "reload",
    "Spend an attack on a new clip. A launcher is reloaded only outside a fight.",
    _WHO,
    Word("weapon", kinds.WEAPON, optional=True),
    example="reload Ash pistol",
    players=(),
)
def reload(state: State, table: Table, line: Line) -> None:
    fighter = state.fighters[line["who"]]
    used = [weapon for weapon in fighter.weapons if fighter.shots_left(weapon) not in (None, weapon.payload)]
    if "weapon" in line:
        weapon = fighter.weapon(line["weapon"])
        if weapon not in used:
            why = "is full" if weapon.payload else "has no payload=, so it never runs out"
            raise Refused(f"{fighter.name}'s {weapon.name} {why}")
    elif used:
        weapon = min(used, key=lambda one: (bool(fighter.out_of_use(one)), one.missile, fighter.shots_left(one)))
    else:
        raise Refused(f"{fighter.name} has nothing that needs reloading")
    actions.reload(state, table, fighter, weapon)


@COMMANDS.add("leave", "Spend an attack on climbing out of powered armour or a vehicle.", _WHO, players=())
def leave(state: State, table: Table, line: Line) -> None:
    pilots.leave(state, table, state.fighters[line["who"]])


@COMMANDS.add(
    "board",
    "Spend an attack on climbing into one's own machine, or into one that is in the fight by itself.",
    _WHO,
    Word("machine", kinds.FIGHTER, optional=True),
    example="board Ash",
    players=(),
)
def board(state: State, table: Table, line: Line) -> None:
    pilot, vehicle = state.fighters[line["who"]], state.fighters.get(line.get("machine", ""))
    if vehicle:
        if (sight := sights.between(state, pilot, vehicle)) and (sight.barrier or not sight.in_reach):
            table.forbid(f"{vehicle.name} is out of {pilot.name}'s reach; move next to it first")
        if left := pilots.not_taken_over(pilot, vehicle):
            wording = "{machine} had {left}, which boarding does not keep; give {who} any that should count."
            table.warn(wording, machine=vehicle, left=listed(left), who=pilot)
        pilots.take_over(pilot, vehicle)
    pilots.board(state, table, pilot)
    if vehicle:
        table.confide("{machine} is now {who}'s machine, and takes no turns of its own.", who=pilot, machine=vehicle)
        keys.dismiss(state, vehicle)
        if state.map and (figure := state.map.figures.pop(vehicle.name, None)):
            state.map.figures[pilot.name] = figure
        hooks.removed(state, vehicle.name)
        del state.fighters[vehicle.name]
        if vehicle.hidden and vehicle.name not in state.removed_hidden:
            state.removed_hidden.append(vehicle.name)


@COMMANDS.add(
    "location",
    "Add a location, repair one, or say what is lost with it.",
    Word("who", kinds.GROUP),
    Word("name", LOCATION),
    Key("points", kinds.POSITIVE, "its points when whole"),
    Key("left", kinds.COUNT, "its points now"),
    Key("loss", kinds.choice(*get_args(Loss)), "what it counts as when destroyed (by its name)"),
    flag("remove", "take it away"),
    role="setup",
    example="location Thug head points=20 loss=nothing",
)
def location(state: State, table: Table, line: Line) -> None:
    if not line.given():
        raise Refused("location needs points=, left=, loss= or remove")
    if line.get("remove") and len(line.given()) > 1:
        raise Refused("remove takes no other key")
    if fold(line["name"]) == MAIN_BODY:
        raise Refused("the main body is no location; change it with set")
    for fighter in state.named(line["who"]):
        names = _locations_meant(fighter, line)
        changed = [_changed(part, line) if part.name in names else part for part in fighter.parts]
        fighter.parts = tuple(part for part in changed if not (line.get("remove") and part.name in names))
        locations.take_stock(fighter)
    table.confide("{who}: {name} is changed.", who=state.named(line["who"]), name=line["name"])


def _locations_meant(fighter: Fighter, line: Line) -> list[str]:
    typed, known = line["name"], [part.name for part in fighter.parts]
    if "points" not in line:
        if names := locations.matching(fighter, typed):
            return names
        raise Refused(unknown(typed, known, f"location of {fighter.name}'s called") + " (a new one needs points=)")
    names = [name for name in known if fold(name) == fold(typed)]
    if not names and stem(typed) == fold(typed).removesuffix("s"):  # "legs" is all of them, but "left leg" is one
        names = [name for name in known if stem(name) == stem(typed)]
    if not names:
        fighter.parts += (Part(typed, line["points"]),)
    return names or [typed]


def _changed(part: Part, line: Line) -> Part:
    most = line.get("points", part.most)
    left = line.get("left", most if "points" in line else most - part.lost)
    if left > most:
        raise Refused(f"the {part.name} holds {most} at most; raise that with points=")
    return replace(part, most=most, lost=most - left, loss=line.get("loss", part.loss))
