"""The blast of one who is Fragile (Explosive), B137."""

from onmark.battlefield.field import Field
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import path
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.on_map import blasts, things


def go_off(state: State, table: Table, fighter: Fighter) -> None:
    """With no map, who is near him is for the referee to say."""
    fighter.exploding, times = False, max(1, (scores.now(fighter).max_hp + 5) // 10)
    if not state.figure(fighter):
        wording = 'For each who is near {who}: hurt WHO damage="6dx{times} cr ex" yards=N'
        table.warn(wording, who=fighter, times=str(times))
        return
    damage, centre = Damage("cr", Dice(6, times=times), explosive=True), Field(state).figure(fighter.name).hex
    blast = Attack(fighter, things.ground(centre), Weapon(name="blast", damage=damage), damage, None)
    with table.apart() as own:
        path.suffer(state, table, blasts.gone_off(state, blast, centre))
    if own.get("collateral"):
        table.tally("collateral", own["collateral"])
