"""The damage at the end of knockback or a fall: from the ground, an obstacle or an object."""

from onmark.core import state as core
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model.dice import Damage, Normal, d6
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack import damage
from onmark.hero.rules.attack.attack import Attack, Screen
from onmark.hero.rules.on_map import things
from onmark.hero.rules.powers import obstacles
from onmark.hero.rules.powers.sometimes import Blow

_IMPACT = Weapon(name="impact", damage=Dice(0))
_SHORT_FALL = 10  # hexes, each of which is a die
_LONG_FALLS = ((15, 10), (30, 15), (50, 20), (75, 25))  # up to so many hexes, the dice of the speed reached
_TERMINAL_DICE = 30


def dice_of(hexes: int, obstacle: int | None = None) -> int:
    """A die for each 2 hexes on open ground. Into an obstacle, one for each hex, up to its defence and BODY."""
    return hexes // 2 if obstacle is None else min(hexes, obstacle)


def where(state: State, table: Table, victim: Fighter, hexes: int) -> str:
    """What he lands on, or "later" to leave it to the impact command. It is the referee's to say, with any dice."""
    if state.options.impact == "ground":
        return "ground"
    if not (state.options.ask_impact and hexes) or victim.dead:
        return "later"
    choices = {"ground": f"{dice_of(hexes)}d6"}
    if state.figure(victim) is None:
        choices["obstacle"] = f"{hexes}d6, into something that does not break"
        for name, toughness in _in_the_room(state).items():
            choices.setdefault(name, f"{dice_of(hexes, toughness)}d6" + ", and through it" * (hexes > toughness))
    referee, prompt = core.Fighter(name=victim.name, real_dice=True), f"What does {victim.name} land on?"
    return table.choose(referee, "lands", choices | {"later": "no damage for now"}, "later", prompt)


def _in_the_room(state: State) -> dict[str, int]:
    """The defence and BODY of each object and wall that stands, and is not on a map."""
    walls = {zone.name: zone.wall.pd + zone.wall.body for zone in state.zones if zone.wall and not zone.hexes}
    objects = [one for one in state.objects.values() if not (one.hexes or one.broken)]
    return walls | {one.name: one.defence + one.hp_at() for one in objects}


def into_named(state: State, table: Table, victim: Fighter, hexes: int, name: str, by: Attack | None = None) -> None:
    """An object or a wall; any other name is something that does not break."""
    if name in state.objects:
        goes_through(state, table, victim, into_object(state, table, victim, hexes, Screen(name), by))
    elif name in things.all_named(state):
        goes_through(state, table, victim, _into_wall(state, table, victim, hexes, name))
    else:
        into_obstacle(state, table, victim, hexes, by=by)


def goes_through(state: State, table: Table, victim: Fighter, hexes: int) -> None:
    if hexes > 0:
        table.result["through"] = hexes * state.hex
        table.tell("{who} goes on for {distance} more.", who=victim, distance=state.distance(hexes * state.hex))


def suffer(state: State, table: Table, victim: Fighter, rolled: Damage, lead: str, by: Attack | None = None) -> None:
    wound = damage.wound_from(table, rolled, damage.defences_of(state, table, victim, Blow(_IMPACT)), _IMPACT, victim)
    damage.tell_wound(table, lead, wound, who=victim)
    damage.inflict(state, table, victim, wound, by)


def on_the_ground(state: State, table: Table, victim: Fighter, hexes: int, by: Attack | None = None) -> None:
    victim.knocked_back = 0
    if dice := dice_of(hexes):
        suffer(state, table, victim, table.roll(victim, "impact", Normal(d6(dice))), "{who} hits the ground", by)


def into_obstacle(
    state: State, table: Table, victim: Fighter, hexes: int, toughness: int | None = None, by: Attack | None = None
) -> Damage:
    """`toughness` is its defence and BODY together, if it can break. Gives the roll, which serves for both."""
    victim.knocked_back = 0
    victim.prone |= hexes > 0
    if not (dice := dice_of(hexes, hexes if toughness is None else toughness)):
        return Damage()
    rolled = table.roll(victim, "impact", Normal(d6(dice)))
    suffer(state, table, victim, rolled, "{who} hits the obstacle", by)
    return rolled


def into_object(state: State, table: Table, victim: Fighter, hexes: int, part: Screen, by: Attack | None = None) -> int:
    """More hexes than its defence and BODY break through. Gives the hexes that are then left."""
    obstacle = things.as_obstacle(state, part)
    toughness = obstacle.pd + obstacle.body
    wording = "{who} smashes through {what}." if hexes > toughness else "{who} crashes into {what}."
    table.tell(wording, who=victim, what=part.name)
    rolled = into_obstacle(state, table, victim, hexes, toughness, by)
    if hexes > toughness:
        things.harm(state, table, part, max(1, obstacle.body), by)
    else:
        things.strike(state, table, part, _IMPACT, rolled, by)
    return max(0, hexes - toughness)


def _into_wall(state: State, table: Table, victim: Fighter, hexes: int, name: str) -> int:
    """The same, for a Barrier or Force Wall that is not on a map."""
    zone = next(one for one in state.zones if one.name == name)
    assert zone.wall is not None
    had, toughness = zone.wall.body, zone.wall.pd + zone.wall.body
    table.tell("{who} crashes into {what}.", who=victim, what=name)
    _, past = obstacles.strike(table, zone.wall, _IMPACT, into_obstacle(state, table, victim, hexes, toughness))
    if hexes > toughness or past >= max(1, had):
        state.lift(zone)
        table.tell("{who} breaches {wall}.", who=victim, wall=name)
        table.result["breached"] = True
    return max(0, hexes - toughness)


def fall(state: State, table: Table, victim: Fighter, depth: int, by: Attack | None = None) -> None:
    """A die for each hex of a short fall, and for each hex a segment of the speed at the end of a long one."""
    hexes = depth // state.hex
    dice = hexes if hexes <= _SHORT_FALL else next((n for most, n in _LONG_FALLS if hexes <= most), _TERMINAL_DICE)
    victim.knocked_back, victim.prone = 0, True
    table.tell("{who} falls {depth}.", who=victim, depth=state.distance(depth))
    if dice:
        suffer(state, table, victim, table.roll(victim, "fall", Normal(d6(dice))), "{who} hits the ground", by)
