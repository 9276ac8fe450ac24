"""An area, a cone or an explosion on the map: where it comes down, and who and what is in it (B413-414)."""

from math import atan, degrees

from msgspec.structs import replace

from onmark.battlefield import areas
from onmark.battlefield.field import Field, Spot
from onmark.battlefield.hexes import Hex, distance
from onmark.core.table import Table
from onmark.dice.notation import D6
from onmark.game.battlefield.traces import trace
from onmark.gurps.model.attack import Attack, Declaration
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import area, defence
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.options import malfunction
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.magic import blocking
from onmark.gurps.rules.on_map import situation, things, thrown
from onmark.gurps.rules.on_map.things import StandIn

_USUAL_RADIUS = 2
_USUAL_CONE = 60  # degrees


class Blast(area.Area, kw_only=True):
    """It is declared against its aim, and any others named who are not on the map. The map gives the rest."""

    centre: Hex = ""
    botched: Botches | None = None  # by the one aimed at, who defends before it is known where it lands

    def come_down(self, state: State, table: Table) -> None:
        first, *unplaced = self.attacks
        at_a_hex = isinstance(first.target, StandIn) and first.target.is_ground
        scatters = at_a_hex or (state.options.collateral == "map" and first.weapon.ranged)
        if not first.hits and (not scatters or first.unfound or not malfunction.shots_fired(first)):
            return
        if first.weapon.area and not first.weapon.radius:
            wording = "{who}'s {weapon} is taken to have a radius of 2 yards; weapon takes radius=."
            table.warn(wording, who=first.attacker, weapon=first.weapon.name)
        said, margin, struck = first.declared, first.margin, bool(first.hits)
        if struck and scatters and not at_a_hex:
            struck = self._gets_past_defence(state, table, first)
        self.centre = first.situation.aim if struck else _scattered(state, table, first)
        table.result["landed"] = self.centre
        if not struck or at_a_hex:
            first.hits = 0
            wording = "{who}'s {weapon} comes down in {hex}."
            table.tell(wording, who=first.attacker, weapon=first.weapon.name, hex=self.centre)
        self.attacks = [first, *unplaced, *_on_those_in_it(state, first, said, self.centre, at_a_hex or not struck)]
        _strike_all(self.attacks[1:], margin)

    def is_meant_for(self, target: Fighter) -> bool:
        """Aimed at a hex, it is meant for every foe whom it catches."""
        first = self.attacks[0]
        if isinstance(first.target, StandIn) and first.target.is_ground:
            return not first.attacker.would_spare(target)
        return any(one.target is target and not one.stray for one in self.attacks)

    def _gets_past_defence(self, state: State, table: Table, first: Attack) -> bool:
        self.botched = Botches()
        if not blocking.defends(state, table, first):
            defence.defend(table, first, self.botched)
        first.declared = replace(first.declared, defend="none", blocking="")
        return bool(first.hits)

    def before_defences(self, table: Table) -> None:
        if not self.centre:
            super().before_defences(table)

    def before_damage(self, table: Table, botches: dict[Fighter, Botches]) -> None:
        if self.botched:
            botches[self.attacks[0].target] = self.botched
        super().before_damage(table, botches)

    def move_figure(self, state: State, table: Table, attacks: list[Attack], yards: int) -> None:
        attack = attacks[-1]
        is_off_centre = attack.situation.from_centre and not attack.weapon.cone
        sources = [self.centre] if is_off_centre else thrown.hexes_of(state, [attack.attacker])
        thrown.knock_back(state, table, attack, yards, sources)


def gone_off(state: State, attack: Attack, centre: Hex) -> Blast:
    """One that nobody aimed, and that allows no defence."""
    others = _on_those_in_it(state, attack, attack.declared, centre, on_the_ground=True)
    _strike_all(others, 0)
    return Blast(attacks=[attack, *others], centre=centre)


def _strike_all(attacks: list[Attack], margin: int) -> None:
    for attack in attacks:
        attack.hits, attack.margin, attack.aimed_at = 1, margin, hit_locations.torso(attack.target)


def _scattered(state: State, table: Table, attack: Attack) -> Hex:
    field, aim = Field(state), attack.situation.aim
    pips = table.roll(attack.attacker, "scatter", D6)
    landed = areas.scatter(field, field.figure(attack.attacker.name).hex, aim, pips, attack.yards_off)
    trace(table, "scatter", attack.attacker, aim, landed)
    return landed


def _radius(attack: Attack) -> int:
    """In hexes beyond the middle one."""
    if attack.weapon.area or not attack.damage.is_rolled:
        return (attack.weapon.radius or _USUAL_RADIUS) - 1
    return max(attack.blast_yards, area.fragment_yards(attack.damage))


def hexes_of(field: Field, attack: Attack, centre: Hex) -> areas.Area:
    weapon, start = attack.weapon, field.figure(attack.attacker.name).hex
    if not weapon.cone:
        return areas.blast(field, centre, _radius(attack))
    length = weapon.max_range or max(1, distance(start, centre))
    angle = 2 * degrees(atan(weapon.width / 2 / length)) if weapon.width else _USUAL_CONE
    return areas.cone(field, start, centre, length, angle)


def caught(field: Field, attack: Attack, centre: Hex) -> list[tuple[Fighter, int]]:
    """Each with his true distance from the centre, nearest first. A long object is caught hex by hex."""
    state, radius = field.state, _radius(attack)
    cone = hexes_of(field, attack, centre) if attack.weapon.cone else None
    everyone: list[Fighter] = [one for name in field.map.figures if not (one := state.fighters[name]).dead]
    if things.can_be_harmed_by(attack.damage):
        near = [
            hex for hex in field.object_at if (hex in cone if cone is not None else distance(centre, hex) <= radius)
        ]
        everyone += [things.stand_in(field.object_at[hex], hex) for hex in near]
    aimed_at = situation.spot_of(field, attack.target) if attack.hits else None
    middle = Spot([centre], aimed_at.height) if aimed_at else field.ground(centre)
    found = []
    for one in everyone:
        spot = situation.spot_of(field, one)
        assert spot is not None
        yards, height = field.range(middle, spot), max(middle.height, spot.height)
        if cone is not None:
            inside = any(hex in cone for hex in spot.hexes)
        else:
            inside = yards <= radius and any(field.is_clear(centre, hex, height) for hex in spot.hexes)
        if inside:
            found.append((one, yards))
    return sorted(found, key=lambda pair: pair[1])


def _on_those_in_it(state: State, first: Attack, said: Declaration, centre: Hex, on_the_ground: bool) -> list[Attack]:
    """Aimed at a hex, or scattered, it allows no defence, unless the line says that they dive."""
    found = []
    dives = (said.drop or said.defend == "dodge") if on_the_ground else said.defend != "none"
    for victim, yards in caught(Field(state), first, centre):
        is_the_aim = victim.name == first.target.name
        if is_the_aim and first.hits and (not isinstance(victim, StandIn) or victim.hex == first.situation.aim):
            continue
        if isinstance(victim, StandIn) and first.damage.explosive and yards > first.blast_yards:
            continue
        declared = Declaration(defend_mod=said.defend_mod, unaware=said.unaware, weakness=said.weakness)
        if not dives or (is_the_aim and first.stopped_by):
            declared = replace(declared, defend="none")
        attack = Attack(first.attacker, victim, first.weapon, first.damage, None, declared=declared, dive=True)
        attack.damage_bonus, attack.doubles_push, attack.stray = first.damage_bonus, first.doubles_push, not is_the_aim
        attack.situation = replace(attack.situation, range=first.situation.range, unaware=bool(said.unaware))
        if first.weapon.cone:
            attack.situation = replace(situation.of(state, attack), cover=(), objection="")
        elif first.damage.explosive:
            area.place(attack, yards)
        found.append(attack)
    return found
