"""GURPS on the map: one-yard hexes, and objects with DR and HP."""

from collections.abc import Iterator
from math import ceil

from onmark.battlefield.areas import Area
from onmark.battlefield.field import Field, hexes_apart
from onmark.battlefield.hexes import Hex, directions
from onmark.battlefield.objects import Object
from onmark.battlefield.paths import reachable
from onmark.battlefield.state import Scale
from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.game.battlefield.rules import MapRules, Preset, Stride
from onmark.gurps.commands import declaring, magic
from onmark.gurps.commands.targets import targets_of
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.attack.options import automatic_fire
from onmark.gurps.rules.character import condition, scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.on_map import blasts, gaits, movement, watches
from onmark.language import kinds
from onmark.language.command import Key, Line


class GurpsMap(MapRules[State, Fighter]):
    defence_key = Key("dr", kinds.COUNT, "Damage Resistance (0)")
    hp_keys = (Key("hp", kinds.POSITIVE, "hit points of each hex"),)
    other_object_keys = (Key("pounds", kinds.number(0.001), "its weight, which gives its HP in place of hp="),)
    presets = {
        "glass": Preset(1, 3, window=True),
        "partition": Preset(1, 18),
        "planks": Preset(1, 23),
        "timber": Preset(2, 29),
        "brick": Preset(16, 67),
        "steel": Preset(14, 38),
        "concrete": Preset(96, 80),
        "stone": Preset(156, 94),
    }

    def hits(self, total: int, needed: int) -> bool:
        return succeeds(total, needed)

    def scale(self, state: State) -> Scale:
        return Scale(3.0, 1, "yard", "yards")

    def finish_object(self, state: State, thing: Object, line: Line) -> None:
        if "pounds" in line:
            if "hp" in line:
                raise Refused("give hp= or pounds=, not both")
            times = 4 if thing.build == "machine" else 8
            thing.most = ceil(round(times * line["pounds"] ** (1 / 3), 6))

    def takes_part(self, fighter: Fighter) -> bool:
        return not fighter.bystander

    def placed(self, state: State, table: Table, fighter: Fighter) -> None:
        fighter.came_from = ""
        if (figure := state.figure(fighter)) is None:
            return
        if figure.size > 1 and scores.now(fighter).sm < 2:
            table.forbid(f"size is for a fighter of SM +2 or more, and {fighter.name} is smaller")
        linked = state.named([*(grip.on for grip in fighter.grips), *(hold.by for hold in fighter.held)])
        if any((other := state.figure(one)) and other.hex != figure.hex for one in linked):
            holds.part(state, table, fighter)

    def strides(self, state: State, fighter: Fighter) -> list[Stride]:
        if not condition.movement_points(fighter) or condition.helpless(fighter):
            return []
        run = Stride("Move", movement.left_of(gaits.running(state, fighter), fighter))
        if fighter.underway:
            return [] if fighter.underway.attacks else [run]
        if fighter.stepped:
            return []
        step = Stride("Step", gaits.stepping(fighter), verb="step")
        return [step] if fighter.attacks_left or fighter.waiting else [step, run]

    def approaches(self, state: State, attacker: Fighter, target: str) -> Iterator[dict[str, str]]:
        """He turns where he stands if that will do, and otherwise takes the shortest step."""
        field = Field.known_to(state, attacker)
        own, other = field.figure(attacker.name), field.spot(target)
        if own.hex not in other.hexes:
            yield {"facing": directions(own.hex, other.hexes[0])[0]}
        steps = reachable(field, attacker.name, gaits.stepping(attacker))
        free = [hex for hex in steps if hex != own.hex and hex not in field.figures_at]
        for hex in sorted(free, key=lambda hex: (steps[hex].cost, hexes_apart(field.ground(hex), other))):
            yield {"step": hex}

    def watched(self, state: State) -> Iterator[Hex]:
        for fighter in state.fighters.values():
            if fighter.waiting and not fighter.out:
                yield from fighter.waiting.hexes
            for _, zone in automatic_fire.zones_of(fighter):
                yield from watches.hexes_under_fire(state, fighter, zone.hex)

    def area(self, state: State, line: Line) -> Area:
        if line.command.verb == "cast":
            return magic.area_of(state, line)
        if line.command.verb == "suppress":
            firer = state.fighters[line["attacker"]]
            return {hex: 0 for one in line.get("hex", ()) for hex in watches.hexes_under_fire(state, firer, one)}
        if line.command.verb != "attack" or not state.figure(attacker := state.fighters[line["attackers"][0]]):
            return {}
        attack = declaring.attack_of(
            state, QUIET, line, attacker, targets_of(state, line)[0], 0, len(line["attackers"])
        )
        if not (attack.spreads and attack.situation.aim):
            return {}
        return blasts.hexes_of(Field.known_to(state, attacker), attack, attack.situation.aim)
