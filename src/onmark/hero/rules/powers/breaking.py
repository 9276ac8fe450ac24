"""Breaking out of an Entangle, and through a wall with nobody as the target."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.lasting import Obstacle, Zone
from onmark.hero.model.maneuvers import Maneuver
from onmark.hero.model.rolls import succeeds
from onmark.hero.model.state import State
from onmark.hero.model.weapon import BARE, Weapon
from onmark.hero.rules import multipowers
from onmark.hero.rules.attack import combat_values, damage, grabs, path, to_hit, wounding
from onmark.hero.rules.attack.attack import Attack, Hit, Shared
from onmark.hero.rules.attack.damage_classes import POINTS_A_CLASS
from onmark.hero.rules.attack.declare import declare, usual_weapon
from onmark.hero.rules.powers import obstacles
from onmark.hero.rules.turn import phases

_THING = Fighter(name="a thing")  # it has no Damage Negation


def usual_breaker(fighter: Fighter) -> Weapon:
    return next(
        one for one in (usual_weapon(fighter), *fighter.weapons, BARE) if one.usable and obstacles.breaks_things(one)
    )


def declare_blow(state: State, table: Table, fighter: Fighter, declared: Declaration) -> Attack:
    attack = declare(state, table, fighter, declared)
    if not (obstacles.can_break_things(attack) and attack.weapon.does_body):
        raise Refused(f"{attack.name} does no BODY to things; name another attack with with=")
    if attack.weapon.extra_time not in ("", "full") and state.round:
        table.forbid(f"{attack.name} takes extra time, so it cannot be used for this")
    return attack


def _roll(state: State, table: Table, attack: Attack) -> tuple[Damage, int]:
    """The damage, and the BODY that gets through at least, if it is a Penetrating killing attack."""
    weapon = attack.weapon
    dice = damage.dice_against(state, table, attack.dice, weapon, _THING)
    rolled, shown = damage.roll_and_show(table, attack.attacker, dice, None)
    if not (weapon.penetrating and weapon.killing):
        return rolled, 0
    return rolled, wounding.penetrating(state, table, Hit(attack, _THING), shown, Shared(state.zones))


def struggle(state: State, table: Table, attack: Attack, entangle: Obstacle, maneuver: Maneuver) -> bool:
    """He needs no roll to hit. Breaking it leaves him a half phase, and doing twice the BODY needed, a whole one."""
    fighter, weapon, left, rolled, count = attack.attacker, attack.weapon, entangle.body, Damage(), 0
    if weapon is BARE:
        rolled = Damage(
            body=grabs.strength_roll(table, fighter, POINTS_A_CLASS * maneuver.dc + attack.contest_str, None)
        )
    else:
        multipowers.switch_on(table, fighter, [weapon] if weapon.pool else [], attack.slot_points)
        if to_hit.activates(table, attack):
            rolled, count = _roll(state, table, attack)
    _, past = obstacles.strike(table, entangle, weapon, rolled, count)
    if entangle.body:
        table.tell(
            "{who} cannot break the {name}[, which has {n} BODY left].",
            who=fighter,
            name=entangle.name,
            n=entangle.body,
        )
        phases.spend(state, fighter)
    else:
        fighter.entangle = None
        table.tell("{who} breaks out of the {name}.", who=fighter, name=entangle.name)
        if past < 2 * left:
            phases.spend(state, fighter, phases.HALF)
    path.pay_costs(state, table, attack)
    return fighter.entangle is None


def breach(state: State, table: Table, attack: Attack, zone: Zone) -> bool:
    """A wall is aimed at as a spot is."""
    fighter, breached = attack.attacker, False
    if fighter.entangle is not None:
        phases.object_to(state, table, f"{fighter.name} is entangled, and can attack only the Entangle, with escape")
    path.commit(state, table, attack)
    if to_hit.activates(table, attack):
        needed = table.score("base", combat_values.BASE_ROLL) + combat_values.ocv(state, table, attack, _THING)
        if table.check(fighter, "hit", needed - combat_values.dcv_of_a_spot(state, table, attack, _THING), succeeds):
            breached = obstacles.strike_wall(state, table, zone, attack, *_roll(state, table, attack)) is not None
        else:
            table.tell("{who} misses {wall}.", who=fighter, wall=zone.name)
    path.pay(state, table, attack, [_THING])
    return breached
