"""Objects and the ground as targets. A stand-in takes the place of a fighter for one attack."""

from onmark.battlefield.field import Field, Spot
from onmark.battlefield.hexes import Hex
from onmark.core.table import Table
from onmark.game.battlefield import bill
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import Obstacle
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack.attack import Attack, Hit, Screen, Shared
from onmark.hero.rules.powers import obstacles

_LARGEST_HOLE = 10  # doublings that are told of


class Thing(Fighter, kw_only=True):
    hex: Hex = ""  # the part of a long object that is struck
    is_ground: bool = False


def stand_in(name: str, hex: Hex = "") -> Thing:
    return Thing(name=name, side="", bystander=True, hex=hex)


def ground(hex: Hex) -> Thing:
    return Thing(name=hex, side="", bystander=True, hex=hex, is_ground=True)


def named(state: State, names: list[str]) -> list[Fighter]:
    """Fighters and objects. Any that has gone is left out."""
    return [state.fighters.get(one) or stand_in(one) for one in names if one in state.fighters or one in state.objects]


def all_named(state: State) -> list[str]:
    """The objects, and the walls of powers that are not on a map."""
    return list(dict.fromkeys([*state.objects, *(zone.name for zone in state.zones if zone.wall is not None)]))


def is_ground(target: Fighter) -> bool:
    return isinstance(target, Thing) and target.is_ground


def is_an_object(target: Fighter) -> bool:
    return isinstance(target, Thing) and not target.is_ground


def spot_of(field: Field, target: Fighter) -> Spot | None:
    """None if it is not on the map."""
    if not isinstance(target, Thing):
        return field.spot(target.name) if target.name in field.map.figures else None
    if target.hex:
        return field.ground(target.hex)._replace(name=target.name)
    thing = field.state.objects.get(target.name)
    return field.spot(target.name) if thing and thing.hexes else None


def as_obstacle(state: State, screen: Screen) -> Obstacle:
    """One hex of an object. A wall that a power has made has a PD and an ED of its own."""
    thing, zone = state.objects[screen.name], obstacles.zone_of(state, screen.name)
    left = thing.hp_at(screen.hex)
    if zone is not None and zone.wall is not None:
        return Obstacle(thing.name, zone.wall.pd, zone.wall.ed, left if zone.wall.body else 0)
    return Obstacle(thing.name, thing.defence, thing.defence, left)


def stands(state: State, screen: Screen) -> bool:
    return screen.name in state.objects and state.objects[screen.name].hp_at(screen.hex) > 0


def strike(
    state: State, table: Table, screen: Screen, weapon: Weapon, damage: Damage, by: Attack | None, count: int = 0
) -> int | None:
    """Gives what it takes off a blow that breaks it, and None if it holds."""
    if not stands(state, screen):
        return 0
    obstacle = as_obstacle(state, screen)
    had = obstacle.body
    defence, past = obstacles.strike(table, obstacle, weapon, damage, count)
    if not past:
        table.tell("{thing} is unharmed.", thing=screen.name, by=by.attacker if by else [])
        return None
    harm(state, table, screen, past, by)
    if past < had:
        return None
    if (thing := state.objects.get(screen.name)) and thing.build == "slab" and not thing.hexes:
        width = state.distance(state.hex * 2 ** min(past - had, _LARGEST_HOLE))
        table.tell("The hole in {thing} is up to {width} across.", thing=screen.name, width=width)
    return defence + had


def harm(state: State, table: Table, screen: Screen, body: int, by: Attack | None) -> None:
    """A Force Wall has no BODY, so all of it falls."""
    thing, zone = state.objects[screen.name], obstacles.zone_of(state, screen.name)
    holes = thing.hp.count(0)
    bill.harm_object(state, table, thing, screen.hex, body, *((by.attacker, by.name) if by else ()))
    if zone is None or zone.wall is None:
        return
    if thing.hp.count(0) > holes:
        table.result["breached"] = True
    if not (zone.wall.body and thing.standing()):
        state.lift(zone)


def gets_past_screens(state: State, table: Table, hit: Hit, shared: Shared) -> bool:
    """Cover and panes stop a blow as a Barrier does. One blast meets each once, however many are behind it."""
    attack = hit.attack
    for screen in hit.landing.screens:
        toll = _toll(state, table, hit, screen, shared) if obstacles.can_break_things(attack) else None
        if toll is None:
            wording = "{thing} keeps {who}'s attack from {target}."
            table.tell(wording, thing=screen.name, who=attack.attacker, target=hit.target)
            return False
        hit.damage = obstacles.less(hit.damage, toll)
    return True


def _toll(state: State, table: Table, hit: Hit, screen: Screen, shared: Shared) -> int | None:
    if screen not in shared.tolls:
        shared.tolls[screen] = strike(state, table, screen, hit.attack.weapon, hit.damage, hit.attack, hit.count)
    return shared.tolls[screen]


def take(state: State, table: Table, hit: Hit, target: Thing, shared: Shared) -> None:
    """It has no STUN, and is not knocked back."""
    attack, screen = hit.attack, Screen(target.name, target.hex)
    if screen in shared.tolls or not stands(state, screen):
        return
    table.tell("{who} hits {thing} with {attack}.", who=attack.attacker, thing=target.name, attack=attack.name)
    thing = state.objects[target.name]
    had = sum(thing.hp)
    hit.broke = _toll(state, table, hit, screen, shared) is not None
    if not hit.landing.unmeant:
        table.tally("body", had - sum(thing.hp))
