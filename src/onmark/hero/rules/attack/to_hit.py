"""Whom an attack hits: its activation roll, the target's guard, and the attack roll."""

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.rolls import Outcome, by_halves, by_margin, succeeds
from onmark.hero.model.state import State
from onmark.hero.model.weapon import PLACED
from onmark.hero.rules.attack import defence
from onmark.hero.rules.attack.attack import SQUARELY, Attack, Hit, Landing
from onmark.hero.rules.attack.combat_values import needed_to_hit
from onmark.hero.rules.on_map import blasts, sight, strays, things
from onmark.hero.rules.on_map.sight import Sight
from onmark.hero.rules.powers import areas, limits


def roll(state: State, table: Table, attack: Attack, targets: list[Fighter], coordinating: int = 1) -> list[Hit]:
    """Several targets are in one area, or are swept or spread over. `coordinating` is how many strike together."""
    weapon = attack.weapon
    if (weapon.activation or weapon.requires) and not activates(table, attack):
        return []
    if state.map and blasts.is_on_the_map(state, attack):
        return _at_a_hex(state, table, attack, targets)
    if len(targets) > 1:
        attack = replace(attack, targets=len(targets))
    if weapon.at_a_spot:
        return _at_an_area(state, table, attack, targets)
    hits = []
    for target in targets:
        hits += _at_one(state, table, attack, target, coordinating)
    return hits


def activates(table: Table, attack: Attack) -> bool:
    weapon = attack.weapon
    if weapon.activation:
        needed = table.score(weapon.name, weapon.activation)
        if not table.check(attack.attacker, "activation", needed, succeeds):
            table.tell("{who}'s {weapon} fails to work.", who=attack.attacker, weapon=weapon.name)
            return False
    return limits.makes_its_roll(table, attack.attacker, weapon)


def _at_one(state: State, table: Table, attack: Attack, target: Fighter, coordinating: int) -> list[Hit]:
    if target.guard and defence.has_dived_clear(attack, target) and not attack.is_welcome_to(target):
        table.tell("{target} has dived clear of {who}'s attack.", who=attack.attacker, target=target)
        return []
    seen = sight.of(state, attack, target)
    if seen.objection and not table.forced:  # he has moved, or been moved, since it was declared
        table.tell("{target} is now out of {who}'s reach.", who=attack.attacker, target=target)
        return []
    if attack.is_welcome_to(target):
        return [Hit(attack, target)]
    if seen.aim and things.is_an_object(target):
        target = things.stand_in(target.name, seen.aim)
    if defence.is_blocked(state, table, attack, target):
        return []
    hits, in_cover = (
        (1, False) if _needs_no_roll(attack, target) else _hits(state, table, attack, target, coordinating, seen)
    )
    if in_cover and seen.cover:
        table.tell(
            "{who} hits {cover}, in front of {target}.", who=attack.attacker, cover=seen.cover.name, target=target
        )
        table.ruling("A miss by no more than the penalty for cover hits the cover, which acts as a Barrier.")
        return [Hit(attack, target, Landing(screens=(*seen.screens, seen.cover)))]
    if not hits:
        table.tell("{who} misses {target}.", who=attack.attacker, target=target)
    rolled_with = bool(hits and target.guard) and defence.rolls_with_it(state, table, attack, target)
    landing = Landing(rolled_with, screens=seen.screens) if rolled_with or seen.screens else SQUARELY
    landed = [Hit(attack, target, landing)] if hits else []
    while len(landed) < hits:
        landed.append(Hit(attack, target, replace(landing, follows=True)))
    some_miss = not hits or (hits < attack.shots and attack.targets == 1)
    return landed + strays.follow(state, table, attack, target) if some_miss and state.map else landed


def _hits(
    state: State, table: Table, attack: Attack, target: Fighter, coordinating: int, seen: Sight
) -> tuple[int, bool]:
    """How many, and whether a miss hits his cover. An Autofire at one target may hit several times."""
    needed, versus = needed_to_hit(state, table, attack, target, coordinating), target if attack.targets > 1 else None
    is_a_burst = attack.shots > 1 and attack.targets == 1
    if not (is_a_burst or seen.cover):
        return table.check(attack.attacker, "hit", needed, succeeds, versus), False
    judge = _by_shortfall if not is_a_burst else by_margin if seen.cover else by_halves
    outcome = table.check(attack.attacker, "hit", needed, judge, versus)
    hits = _burst(table, attack, outcome) if is_a_burst else outcome.success
    return hits, not hits and 0 < -outcome.margin <= seen.penalty


def _burst(table: Table, attack: Attack, outcome: Outcome) -> int:
    hits = min(attack.shots, 1 + outcome.half) if outcome.success else 0
    wording = "{hits} of {who}'s {shots} shots hit: one, and one more for each 2 of the margin."
    table.explain("Autofire", wording, who=attack.attacker, hits=hits, shots=attack.shots)
    table.tally("hits", hits)
    return hits


def _by_shortfall(total: int, target: int) -> Outcome:
    """The margin of a hit makes no difference."""
    return Outcome(True, 0) if succeeds(total, target) else Outcome(False, target - total)


def _at_a_spot(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> tuple[int, int | None]:
    """One attack roll serves them all. Gives the shots that arrive, and how far off a ranged one that misses is."""
    attacker = attack.attacker
    if all(map(attack.is_welcome_to, targets)):
        return 1, None
    needed = needed_to_hit(state, table, attack, targets[0])
    if attack.shots > 1:
        return _burst(table, attack, table.check(attacker, "hit", needed, by_halves)), None
    if not attack.ranged:
        return table.check(attacker, "hit", needed, succeeds), None
    if (outcome := table.check(attacker, "hit", needed, _by_shortfall)).success:
        return 1, None
    return 1, areas.miss_distance(state, -outcome.margin, sight.of(state, attack, targets[0]).range)


def _at_a_hex(state: State, table: Table, attack: Attack, named: list[Fighter]) -> list[Hit]:
    """The map says who is in it."""
    attacker, (shots, off) = attack.attacker, _at_a_spot(state, table, attack, named)
    if not shots:
        table.tell("{who}'s {attack} goes wide.", who=attacker, attack=attack.name)
        return []
    centre = blasts.come_down(state, table, attack, (off or 0) // state.hex)
    if attack.weapon.does in PLACED:
        return [Hit(attack, things.ground(centre))]
    caught, hits = blasts.caught(state, attack, centre, named), []
    attack = replace(attack, targets=max(1, len(caught)))
    for target, landing in caught:
        if defence.has_dived_clear(attack, target):
            table.tell("{target} has dived clear.", target=target, who=attacker)
        else:
            hits += [Hit(attack, target, replace(landing, follows=place > 0)) for place in range(shots)]
    if not caught:
        table.tell("{who}'s {attack} catches nobody.", who=attacker, attack=attack.name)
    return hits


def _at_an_area(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> list[Hit]:
    """Those who are named are in it."""
    attacker, (shots, off) = attack.attacker, _at_a_spot(state, table, attack, targets)
    scattered = areas.scatter(state, table, attack, off) if off else 0
    shots = 0 if off == 0 else shots
    hits = []
    for target in targets if shots else ():
        distance = areas.distance_of(state, table, attack, target, scattered)
        if distance is None:
            continue
        if defence.has_dived_clear(attack, target):
            table.tell("{target} has dived clear.", target=target, who=attacker)
        else:
            landing = Landing(distance=distance, screens=sight.of(state, attack, target).screens)
            hits += [Hit(attack, target, replace(landing, follows=place > 0)) for place in range(shots)]
    if not hits and (scattered or not shots):
        wording = "{who}'s {attack} goes wide." if len(targets) > 1 else "{who} misses {target}."
        table.tell(wording, who=attacker, attack=attack.name, target=targets[0] if len(targets) == 1 else "")
    return hits


def _needs_no_roll(attack: Attack, target: Fighter) -> bool:
    """Squeezing, throwing or slamming someone who is held already."""
    maneuver = attack.maneuver
    return maneuver.follows == "grab" and not maneuver.martial and attack.attacker.grabbing == target.name
