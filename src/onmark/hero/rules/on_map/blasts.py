"""An area, a cone, a line or an explosion on the map: where it comes down, and who and what is in it."""

from math import ceil

from msgspec.structs import replace

from onmark.battlefield import areas as shapes
from onmark.battlefield import fire
from onmark.battlefield.course import Gait
from onmark.battlefield.field import Field, Spot
from onmark.battlefield.hexes import Hex, distance, neighbours
from onmark.battlefield.paths import reachable
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.game.battlefield.traces import trace
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.attack.attack import Attack, Landing, Screen
from onmark.hero.rules.on_map import things, walls
from onmark.hero.rules.on_map.remembering import asked, without_figures
from onmark.hero.rules.powers import areas, obstacles

_ANGLES = {"cone": 60, "thin_cone": 30}
_LONGEST_DIVE = 12  # hexes


def aim(state: State, attack: Attack, targets: list[Fighter]) -> None:
    """Settle the hex, if the map is to say who is in it. It does not if distances are typed, or its size is unknown."""
    weapon, declared = attack.weapon, attack.declared
    if not (weapon.at_a_spot and state.figure(attack.attacker)) or declared.hex or declared.distances:
        return
    field = Field(state)
    spots = [things.spot_of(field, one) for one in targets]
    if spots[0] is None or None in spots or weapon.shape == "any" or areas.reach(state, attack) is None:
        return
    own = field.figure(attack.attacker.name).hex
    attack.declared = replace(declared, hex=min(spots[0].hexes, key=lambda hex: distance(own, hex)))


def is_on_the_map(state: State, attack: Attack) -> bool:
    return state.map is not None and attack.declared.hex in state.map and attack.attacker.name in state.map.figures


def come_down(state: State, table: Table, attack: Attack, scattered: int) -> Hex:
    """`scattered` is in hexes. It stops at a pane or a Barrier on the way."""
    field, attacker, centre = Field(state), attack.attacker, attack.declared.hex
    own = field.spot(attacker.name)
    if attack.weapon.shape == "radius" and not obstacles.passes_walls(attack.weapon):
        met = fire.situation(field, own, field.ground(centre)).between
        if pane := next((one for one in met if one.kind == "object" and not one.low), None):
            centre = min(
                neighbours(pane.hex), key=lambda hex: distance(own.hexes[0], hex) if hex in field.map else 10**6
            )
    if scattered:
        aimed, pips = centre, table.roll(attacker, "scatter", Dice(1))
        centre = shapes.scatter(field, own.hexes[0], aimed, pips, scattered)
        trace(table, "scatter", attacker, aimed, centre)
    if centre != attack.declared.hex:
        table.tell("{who}'s {attack} comes down in {hex}.", who=attacker, attack=attack.name, hex=centre)
    table.result["landed"] = centre
    return centre


def _source(state: State, field: Field, attack: Attack, centre: Hex) -> Hex:
    """A cone, a line and an area with no range spread from their user."""
    from_him = attack.weapon.shape in (*_ANGLES, "line") or not (attack.ranged or _radius(state, attack) == 0)
    return field.figure(attack.attacker.name).hex if from_him else centre


def _radius(state: State, attack: Attack) -> int:
    """In hexes beyond the middle one. Of unknown size, it is the one hex."""
    most = areas.reach(state, attack) if attack.weapon.shape != "any" else None
    if most is None:
        return 0
    return int(most // state.hex) if areas.includes_its_edge(state, attack) else ceil(most / state.hex) - 1


def hexes_of(state: State, field: Field, attack: Attack, centre: Hex) -> shapes.Area:
    weapon = attack.weapon
    if weapon.does == "barrier":
        return dict.fromkeys(walls.hexes_of(state, field, attack, centre), 0)
    source, radius = _source(state, field, attack, centre), _radius(state, attack)
    ground = without_figures(field)
    if weapon.shape in _ANGLES:
        return asked(shapes.cone, ground, source, centre, max(1, radius), _ANGLES[weapon.shape])
    if weapon.shape == "line":
        return asked(shapes.line, ground, source, centre, max(1, radius)) if source != centre else {}
    return asked(shapes.blast, ground, source, radius)


def caught(state: State, attack: Attack, centre: Hex, named: list[Fighter]) -> list[tuple[Fighter, Landing]]:
    """Each at his true distance, the furthest first, so that nobody is knocked into one who is yet to be hit."""
    if attack.weapon.does == "barrier":
        return []
    field, attacker = Field(state), attack.attacker
    area, source = hexes_of(state, field, attack, centre), _source(state, field, attack, centre)
    there = [spot for one in (attacker, *named) if (spot := things.spot_of(field, one)) and source in spot.hexes]
    middle = Spot([source], there[0].height) if there else field.ground(source)
    everyone = [(state.fighters[name], hex) for name, hex in shapes.figures_in(field, area).items()]
    if obstacles.can_break_things(attack) and attack.weapon.does_body:
        everyone += [(things.stand_in(name, hex), hex) for name, hex in shapes.objects_in(field, area)]
    is_round, found = attack.weapon.shape not in (*_ANGLES, "line"), []
    most, spares_him = max(1, _radius(state, attack)) * state.hex, not (attack.ranged or attack.weapon.helps)
    for one, hex in everyone:
        spot = Spot([hex], (things.spot_of(field, one) or middle).height, one.name)
        apart = field.range(middle, spot)
        if (
            one.dead
            or (one is attacker and spares_him)
            or (apart if is_round else abs(spot.height - middle.height)) > most
        ):
            continue
        met = [] if obstacles.passes_walls(attack.weapon) else asked(fire.along, field, middle, spot)
        screens = tuple(Screen(it.name, it.hex) for it in met if it.kind == "object" and not (it.low or it.beyond))
        unmeant = all(one.name != other.name for other in named)
        aside = unmeant and not _counts(attack, one, named)
        found.append((one, Landing(distance=apart, centre=source, screens=screens, unmeant=unmeant, aside=aside)))
    return sorted(found, key=lambda pair: -pair[1].distance)


def _counts(attack: Attack, caught: Fighter, named: list[Fighter]) -> bool:
    """Of one who was not named. An area that is aimed at a hex is meant for every foe in it."""
    if attack.weapon.helps or isinstance(caught, things.Thing):
        return True
    return any(map(things.is_ground, named)) and not attack.attacker.would_spare(caught)


def threatened(state: State, attack: Attack, targets: list[Fighter]) -> list[Fighter]:
    """The fighters who may want to abort: those named, and any others who are in it as it is aimed."""
    found = [one for one in targets if not isinstance(one, things.Thing)]
    if is_on_the_map(state, attack):
        inside = [one for one, _ in caught(state, attack, attack.declared.hex, targets)]
        found += [one for one in inside if one not in (attack.attacker, *found) and not isinstance(one, things.Thing)]
    return found


def dive_to(state: State, fighter: Fighter, attacks: list[Attack]) -> Hex:
    """The nearest hex that is out of every area, if any, and of those the furthest from the attacker."""
    field = Field.known_to(state, fighter)
    here, foe = field.figure(fighter.name).hex, state.figure(attacks[0].attacker)
    blasts = [hexes_of(state, field, one, one.declared.hex) for one in attacks if is_on_the_map(state, one)]
    near = reachable(field, fighter.name, Gait(budget=_LONGEST_DIVE if blasts else 1, climb=0))
    free = [hex for hex in near if hex != here and not any(hex in area for area in blasts)]
    return min(free, key=lambda hex: (near[hex].cost, -distance(foe.hex, hex) if foe else 0), default="")
