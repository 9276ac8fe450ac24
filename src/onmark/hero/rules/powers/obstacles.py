"""Entangles and walls, which a blow must get through, and Darkness, which is placed as a wall is.

With no map, a wall stands between those who are named as inside it and everyone else.
"""

from collections.abc import Sequence
from itertools import count

from onmark.core.table import Table
from onmark.core.text import counted, fold, listed
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import Obstacle, Zone
from onmark.hero.model.rolls import halved
from onmark.hero.model.state import State
from onmark.hero.model.weapon import PLACED, Weapon
from onmark.hero.rules import health
from onmark.hero.rules.attack.attack import Attack, Hit, Shared
from onmark.hero.rules.on_map import walls
from onmark.hero.rules.powers import traits, upkeep


def _defences(attack: Attack) -> tuple[int, int]:
    weapon = attack.weapon
    pd, ed = (attack.dice.count if given is None else weapon.in_proportion(given) for given in (weapon.pd, weapon.ed))
    return pd, ed


def entangle(state: State, table: Table, attack: Attack, target: Fighter, body: int) -> bool:
    """A second one gives the best defences, and the best BODY and 1 more."""
    if not body:
        table.tell("{who}'s {power} falls apart.", who=attack.attacker, power=attack.weapon.name)
        return False
    new, old = Obstacle(attack.weapon.name, *_defences(attack), body, attack.weapon.takes_no_damage), target.entangle
    if old is not None:
        new.pd, new.ed, new.body = max(new.pd, old.pd), max(new.ed, old.ed), max(new.body, old.body) + 1
    bind(target, new)
    wording = "{who} entangles {target}[: {pd} PD, {ed} ED and {body} BODY]."
    table.tell(wording, who=attack.attacker, target=target, pd=new.pd, ed=new.ed, body=new.body)
    return True


def is_blunted(attack: Attack) -> bool:
    """By an Entangle on its target."""
    return attack.weapon.vs in ("pd", "ed")


def bind(fighter: Fighter, entangle: Obstacle) -> None:
    """His limbs are held, so his guard is gone, and so is a Haymaker or any attack that he could not now begin."""
    fighter.entangle = entangle
    health.lower_guard(fighter)
    if (windup := fighter.windup) is None or windup.power:
        return
    is_mental = any(one.mental and one.name == windup.declared.weapon for one in fighter.weapons)
    if not (windup.paid and (is_mental or windup.targets == [fighter.name])):
        fighter.windup = None


def place(state: State, table: Table, attack: Attack, inside: list[Fighter], hexes: Sequence[str] = ()) -> None:
    """A 6th-edition Barrier is paid for once. A Force Wall and Darkness cost END each phase."""
    user, weapon = attack.attacker, attack.weapon
    taken = {fold(name) for name in (*(zone.name for zone in state.zones), *state.objects, *state.fighters)}
    name = next(one for n in count(1) if fold(one := weapon.name + f" {n}" * (n > 1)) not in taken)
    zone = Zone(name, user.name, weapon.name, [one.name for one in inside], kept_up=True, hexes=list(hexes))
    if weapon.does == "darkness":
        zone.senses = list(weapon.senses) or ["sight"]
        table.tell(
            "{who}'s {power} covers {inside}.",
            who=user,
            power=name,
            inside=inside or counted(len(hexes), "hex", "hexes"),
        )
    else:
        zone.wall = Obstacle(name, *_defences(attack), weapon.in_proportion(weapon.body))
        zone.kept_up = weapon.kept_up or state.edition < 6
        if hexes:
            state.objects[name] = walls.as_object(zone.wall, zone.hexes)
            table.tell("{who}'s {power} stands in {hexes}.", who=user, power=name, hexes=listed(zone.hexes))
        else:
            table.tell("{who}'s {power} walls off {inside}.", who=user, power=name, inside=inside)
    state.zones.append(zone)
    if zone.kept_up:
        upkeep.begin(state, attack, user)


def zone_of(state: State, thing: str) -> Zone | None:
    """The wall that stands on the map as this object, if a power has made it."""
    return next((zone for zone in state.zones if zone.name == thing and zone.hexes and zone.wall is not None), None)


def walls_between(zones: list[Zone], one: Fighter, other: Fighter) -> list[Zone]:
    return [
        zone for zone in zones if zone.wall is not None and (one.name in zone.inside) != (other.name in zone.inside)
    ]


def walls_in_the_way(zones: list[Zone], attack: Attack, target: Fighter) -> list[Zone]:
    undone = walls_aimed_at(zones, attack, target)
    return [zone for zone in walls_between(zones, attack.attacker, target) if zone.name not in undone]


def walls_aimed_at(zones: list[Zone], attack: Attack, target: Fighter) -> list[str]:
    """A wall does not shield its maker from a Dispel, Drain or Suppress of that same wall and nothing else."""
    if attack.weapon.does not in ("dispel", "drain", "suppress"):
        return []
    return [zone.name for zone in zones if zone.by == target.name and traits.struck(attack, target) == [zone.power]]


def passes_walls(weapon: Weapon) -> bool:
    return weapon.mental or weapon.does in ("flash", *PLACED)


def breaks_things(weapon: Weapon) -> bool:
    return weapon.harms and weapon.vs in ("pd", "ed") and weapon.does_body


def can_break_things(attack: Attack) -> bool:
    weapon = attack.weapon
    return weapon.harms and weapon.vs in ("pd", "ed") and attack.maneuver.does == "strike" and attack.does_damage


def strike(table: Table, obstacle: Obstacle, weapon: Weapon, damage: Damage, count: int = 0) -> tuple[int, int]:
    """Gives its defence, and the BODY past that. It loses as much of that BODY as it has. `count` is Penetrating's."""
    defence = obstacle.pd if weapon.vs == "pd" else obstacle.ed
    defence = halved(defence) if weapon.piercing else defence
    halves = (damage.first_half, damage.body - damage.first_half)
    past = sum(max(0, half - defence) for half in halves) if weapon.does_body else 0
    if weapon.killing and weapon.does_body:
        past = max(past, min(count, damage.body))
    wording = "{body} BODY against {name}'s defence of {defence}: {past} on its {left} BODY."
    facts = {"body": damage.body, "defence": defence, "past": past, "left": obstacle.body}
    table.explain("Breaking things", wording, name=obstacle.name, **facts)
    obstacle.body = max(0, obstacle.body - past)
    return defence, past


def strike_wall(state: State, table: Table, zone: Zone, attack: Attack, damage: Damage, count: int = 0) -> int | None:
    """Gives what the wall takes off a blow that breaches it. A Force Wall falls to any BODY that gets past."""
    if zone.wall is None:
        return 0
    had = zone.wall.body
    defence, past = strike(table, zone.wall, attack.weapon, damage, count)
    if past < max(1, had):
        wording = "{wall} stops {who}'s attack" + ("[, and has {body} BODY left]." if past else ".")
        table.tell(wording, who=attack.attacker, wall=zone.name, body=zone.wall.body, behind=state.named(zone.inside))
        return None
    state.lift(zone)
    table.tell("{who} breaches {wall}.", who=attack.attacker, wall=zone.name)
    table.result["breached"] = True
    return defence + had


def less(damage: Damage, toll: int) -> Damage:
    body = max(0, damage.body - toll)
    return Damage(max(0, damage.stun - toll), body, min(damage.first_half, (body + 1) // 2))


def gets_past_walls(state: State, table: Table, hit: Hit, shared: Shared) -> bool:
    """One blast meets a wall once, however many are behind it."""
    attack = hit.attack
    if passes_walls(attack.weapon):
        return True
    for zone in walls_in_the_way(shared.zones, attack, hit.target):
        if not can_break_things(attack):
            table.tell(
                "{wall} keeps {who}'s attack from {target}.", wall=zone.name, who=attack.attacker, target=hit.target
            )
            return False
        if zone.name not in shared.tolls:
            shared.tolls[zone.name] = strike_wall(state, table, zone, attack, hit.damage, hit.count)
        if (toll := shared.tolls[zone.name]) is None:
            return False
        hit.damage = less(hit.damage, toll)
    return True


def meet_entangle(table: Table, hit: Hit) -> None:
    """Others' attacks meet it first. He takes what is left after its defence and the BODY that it lost."""
    target, weapon, held_by = hit.target, hit.attack.weapon, hit.target.entangle
    if held_by is None or held_by.takes_no_damage or not is_blunted(hit.attack):
        return
    had = held_by.body
    defence, _ = strike(table, held_by, weapon, hit.damage, hit.count)
    hit.damage = less(hit.damage, defence + had - held_by.body)
    table.ruling("An Entangle takes its defence, and the BODY that it loses, off others' attacks on its victim.")
    if not held_by.body:
        target.entangle = None
        table.tell(
            "{who} breaks the {name} that held {target}.", who=hit.attack.attacker, name=held_by.name, target=target
        )
