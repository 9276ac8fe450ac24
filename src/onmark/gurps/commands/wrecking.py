"""Wrecking things on purpose."""

from onmark.core.table import Table
from onmark.gurps.commands import declaring
from onmark.gurps.commands.declaring import WITH
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import attack_maneuver, collateral, path
from onmark.gurps.rules.attack.declare import damage_of
from onmark.gurps.rules.magic import charges
from onmark.gurps.rules.supplies import ammunition, costs
from onmark.gurps.rules.turn import maneuvers
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word

COMMANDS = Commands("Collateral")


@COMMANDS.add(
    "wreck",
    "Attack the surroundings on purpose. There is no attack roll.",
    Word("attacker", kinds.FIGHTER),
    WITH,
    players=("with",),
)
def wreck(state: State, table: Table, line: Line) -> None:
    attacker = state.fighters[line["attacker"]]
    weapon = declaring.weapon_of(table, attacker, line.get("with"))
    damage = damage_of(attacker, weapon)
    if not collateral.at_risk(state):
        table.forbid("there is nothing here to wreck: the scene has no breakables or bystanders")
    charges.check_cast(state, table, attacker, weapon)
    ammunition.check(state, table, attacker, weapon, 1)
    attack_maneuver.wield(state, table, attacker, weapon)
    costs.check(state, table, attacker, weapon)
    table.result["collateral"] = 0
    if not maneuvers.take(state, table, attacker, "attack"):
        return
    table.tell("{who} lashes out at the surroundings.", who=attacker)
    if state.options.collateral != "off":
        collateral.roll(state, table, attacker, weapon, damage, on_purpose=True)
    path.use_up(state, table, attacker, weapon)
    charges.let_go(attacker, weapon)
    attack_maneuver.end(state, table, attacker, weapon)
