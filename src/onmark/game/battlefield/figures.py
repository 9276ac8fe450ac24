"""`place` and `measure`."""

from collections import deque
from collections.abc import Iterator

from onmark.battlefield import fog
from onmark.battlefield.field import Field, Spot, footprint, map_of
from onmark.battlefield.fire import situation
from onmark.battlefield.hexes import Facing, Hex, directions, distance, neighbours
from onmark.battlefield.state import Figure, MapState
from onmark.core.errors import Refused
from onmark.core.state import Fighter
from onmark.core.table import Table
from onmark.core.text import counted, fold
from onmark.game.battlefield import kinds as map_kinds
from onmark.game.battlefield.moving import announce
from onmark.game.battlefield.rules import AnyMapRules
from onmark.game.game import AnyGame
from onmark.language import kinds
from onmark.language.command import Commands, Key, Line, Word, flag

_LARGEST = 15  # hexes across


def figure_commands(game: AnyGame, rules: AnyMapRules) -> Commands:
    commands = Commands(map_kinds.TOPIC, "setup")

    @commands.add(
        "place",
        "Put someone on the map, at no cost. A group gathers round the hex.",
        Word("who", kinds.GROUP, many=True),
        Key("hex", map_kinds.HEX, "where; it can be left out for someone who is on the map"),
        Key("facing", map_kinds.FACING, "as before, or else towards the nearest foe"),
        Key("height", kinds.whole(-10_000, 10_000), "above the ground, in the game's unit of distance"),
        Key("size", kinds.whole(1, _LARGEST), "hexes across (1)"),
        flag("off", "take them off the map"),
        example="place Thug1 hex=C5 facing=s",
    )
    def place(state: MapState, table: Table, line: Line) -> None:
        map, fighters = map_of(state), state.named(line["who"])
        if not line.given() or ("off" in line and len(line.given()) > 1):
            raise Refused("place needs hex=, facing=, height= or size=; or else off, alone")
        if line.get("off"):
            for fighter in fighters:
                Field(state).figure(fighter.name)
                del map.figures[fighter.name]
            table.confide("Off the map: {who}.", who=fighters)
        else:
            _put_down(game, state, table, line, fighters)
        for fighter in fighters:
            rules.placed(state, table, fighter)

    @commands.add(
        "measure",
        "Count the hexes between two fighters, objects or hexes, and say whether the line is clear.",
        Word("from", map_kinds.PLACE),
        Word("to", map_kinds.PLACE),
        role="look",
        example="measure Thug1 C5",
    )
    def measure(state: MapState, table: Table, line: Line) -> None:
        field = Field(state)
        found, scale = situation(field, _spot(field, line["from"]), _spot(field, line["to"])), field.map.scale
        table.result.update(hexes=found.hexes, range=found.range, clear=found.clear)
        block = found.blocked_by
        table.confide(
            "{start} to {aim}: {hexes:hex/hexes}, {range}; {sight}.",
            start=line["from"],
            aim=line["to"],
            hexes=found.hexes,
            range=counted(found.range, scale.unit, scale.plural),
            sight=f"{block.name or f'a {block.kind}'} is in the way" if block else "the line is clear",
        )

    return commands


def _spot(field: Field, name: str) -> Spot:
    return field.spot(name) if name in field.state.fighters or name in field.state.objects else field.ground(name)


def _put_down(game: AnyGame, state: MapState, table: Table, line: Line, fighters: list[Fighter]) -> None:
    field = Field(state, without={one.name for one in fighters})
    map = field.map
    map.require(*([line["hex"]] if "hex" in line else []))
    room = _round_about(field, line.get("hex", "")) if len(fighters) > 1 else None
    taken = {*field.figures_at, *field.object_at}
    for fighter in fighters:
        old = map.figures.get(fighter.name) if "hex" in line else field.figure(fighter.name)
        size = line.get("size", old.size if old else 1)
        hex = line.get("hex") or field.figure(fighter.name).hex
        if room and "hex" in line:
            hex = next((one for one in room if taken.isdisjoint(footprint(one, size))), "")
            if not hex:
                raise Refused(f"there is no room for {fighter.name} round {line['hex']}")
            taken.update(footprint(hex, size))
        height = line.get("height", old.height if old and old.height > 0 else map.level(hex))
        if height < map.level(hex):
            raise Refused(f"the ground at {hex} is at height {map.level(hex)}, so nobody can be at {height}")
        if (thing := field.object_at.get(hex)) and not thing.low and not field.is_over(height):
            table.forbid(f"{thing.name} fills {hex}")
        facing = line.get("facing") or (old.facing if old else _towards_a_foe(game, state, fighter, hex))
        map.figures[fighter.name] = Figure(hex, facing, height, size)
        announce(state, table, fighter, "{who} is at {hex}, facing {facing}.")


def _round_about(field: Field, middle: Hex) -> Iterator[Hex]:
    """Outwards, by steps that could be walked, so that a group stays on one side of a wall."""
    queue, met = deque([middle]), {middle}
    while queue:
        yield (hex := queue.popleft())
        for way, there in enumerate(neighbours(hex)):
            if there not in met and not field.barrier(hex, way) and field.map.level(there) == field.map.level(middle):
                met.add(there)
                if there not in field.object_at or field.object_at[there].low:
                    queue.append(there)


def _towards_a_foe(game: AnyGame, state: MapState, fighter: Fighter, hex: Hex) -> Facing:
    """Never one who is hidden, or whom the fog has kept from the players: that would give him away."""
    unknown = fog.never_seen(state) if fold(fighter.side) == fold(state.options.players) else set()
    foes = [
        figure.hex
        for name, figure in map_of(state).figures.items()
        if (other := state.fighters[name]).side != fighter.side
        and figure.hex != hex
        and not (other.hidden or name in unknown or game.is_out(other))
        and (game.map_rules is None or game.map_rules.takes_part(other))
    ]
    return directions(hex, min(foes, key=lambda foe: distance(hex, foe)))[0] if foes else "s"
