"""A figure that is moved by force: knockback, a launch, and what he hits or falls into (B378, B430-431)."""

from collections.abc import Sequence
from functools import partial
from math import sqrt

from onmark.battlefield.field import Field, Obstacle
from onmark.battlefield.hexes import Heading, Hex, away_from, distance, towards
from onmark.battlefield.shoves import meets_nothing, shove
from onmark.core.table import Table
from onmark.game.battlefield.moving import announce
from onmark.game.battlefield.traces import trace
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import apply
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.injury import penetration
from onmark.gurps.rules.injury.collisions import collision, impact
from onmark.gurps.rules.injury.consequences import FALLS, NOTHING, Consequences
from onmark.gurps.rules.lasting import aftermath
from onmark.gurps.rules.on_map import damages, things

_GRAVITY = 21.4  # the square of a fall's speed, for each yard


def hexes_of(state: State, fighters: Sequence[Fighter]) -> list[Hex]:
    return [figure.hex for one in fighters if (figure := state.figure(one))]


def knock_back(state: State, table: Table, attack: Attack, yards: int, sources: Sequence[Hex]) -> None:
    """Straight away from the middle of the sources."""
    if yards and sources and (figure := state.figure(attack.target)):
        _throw(state, table, attack, away_from(sources, figure.hex), yards, yards, flying=False)


def launch(state: State, table: Table, attack: Attack, yards: int, sources: Sequence[Hex], aim: Hex) -> None:
    """Towards the hex named and never past it, or with none straight away from the launchers."""
    if not (yards and (figure := state.figure(attack.target))):
        return
    if aim or sources:
        start, hexes = figure.hex, min(yards, distance(figure.hex, aim)) if aim else yards
        _throw(state, table, attack, towards(start, aim) if aim else away_from(sources, start), hexes, yards, True)
        if (flown := distance(start, figure.hex)) < hexes:  # something has stopped him
            table.result["distance"] = flown
    table.result["landed"] = figure.hex


def _throw(state: State, table: Table, attack: Attack, heading: Heading, hexes: int, speed: int, flying: bool) -> None:
    victim, field = attack.target, Field(state)
    figure, hp = field.figure(victim.name), scores.now(victim).hp
    start, collide = figure.hex, partial(_collide, state, table, attack, speed)
    flight = shove(field, victim.name, heading, hexes, flying=flying, collide=collide)
    if flight.path:
        holds.part(state, table, victim)
        if victim.underway:  # it is the end of his move
            victim.underway.to, victim.underway.facing = figure.hex, figure.facing
        announce(state, table, victim, "{who} ends up in {hex}.")
        trace(table, "thrown", victim, start, figure.hex)
    if flight.fell:
        table.tell("{who} falls {yards:yard}.", who=victim, yards=flight.fell)
        damage = collision(victim, round(sqrt(_GRAVITY * flight.fell)))
        _hurt(state, table, attack, victim, damage, table.roll(victim, "fall", damage.dice), FALLS)
    table.tally("injury", hp - scores.now(victim).hp)


def _collide(state: State, table: Table, attack: Attack, speed: int, met: Obstacle, come: int) -> bool:
    """One roll serves for both. True if the thing breaks, and lets him go on."""
    victim, other = attack.target, state.fighters[met.name] if met.kind == "figure" else None
    is_wall = not met.name or (other is None and state.objects[met.name].build == "slab")
    damage = collision(victim, speed) if is_wall else impact(scores.now(victim).max_hp, speed)
    table.tell("{who} crashes into {what}.", who=victim, what=other or met.name or f"a {met.kind}")
    rolled = table.roll(victim, "collision", damage.dice)
    _hurt(state, table, attack, victim, damage, rolled)
    if other:
        _hurt(state, table, attack, other, damage, rolled)
        damages.after_striking(state, table, attack, other, by_accident=True)
    elif met.name:
        things.take(state, table, attack, met.name, met.hex, rolled, damage)
        return not state.objects[met.name].hp_at(met.hex)
    return False


def _hurt(
    state: State,
    table: Table,
    attack: Attack,
    victim: Fighter,
    damage: Damage,
    rolled: int,
    so_far: Consequences = NOTHING,
) -> None:
    """To the torso, and with no further knockback."""
    hit = penetration.take(table, victim, penetration.pending_on(victim, hit_locations.torso(victim), damage), rolled)
    apply.hurt_alone(table, victim, hit, so_far, by=[attack.attacker])
    aftermath.of_falling(state, table, victim)


def retreat(state: State, table: Table, attack: Attack) -> None:
    """Straight away if that is free, unless the line names a hex. A holder lets go of any whom he cannot drag."""
    to = attack.declared.retreat_to or next(iter(attack.situation.retreats or ()), "")
    if to and (figure := state.figure(attack.target)):
        figure.hex = to
        announce(state, table, attack.target, "{who} retreats to {hex}.")
        if attack.target.grips:
            for victim in holds.too_heavy(state, attack.target):
                holds.release(table, attack.target, victim)
            drag(state, table, attack.target)


def stay(state: State, table: Table, attack: Attack) -> None:
    """One who has retreated already does not move again, whatever hex the line names."""
    if (figure := state.figure(attack.target)) and figure.hex != attack.declared.retreat_to:
        table.warn("{who} has had this turn's retreat, and stays in {hex}.", who=attack.target, hex=figure.hex)


def drag(state: State, table: Table, fighter: Fighter) -> None:
    for other in holds.bring_along(state, fighter):
        announce(state, table, other, "{who} is in {hex} too.")


def is_clear_behind(state: State, victim: Fighter, attackers: Sequence[Fighter], yards: int) -> bool:
    """For odds: whether no knockback of up to so many yards, from any or all of them, would meet anything."""
    figure, sources = state.figure(victim), hexes_of(state, attackers)
    return not (figure and yards and sources) or meets_nothing(state, victim.name, sources, yards)
