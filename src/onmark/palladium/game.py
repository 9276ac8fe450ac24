"""Palladium, as the engine sees it."""

from collections.abc import Mapping
from typing import Any

from onmark.core.table import Table
from onmark.dice.notation import D20
from onmark.game.forecast import forecast
from onmark.game.game import Autopilot, Game
from onmark.game.odds import Odds, Plans
from onmark.game.views import Card, Chart, Row
from onmark.language.command import Line
from onmark.language.parser import Die
from onmark.palladium import actions, attack, holds, melee, odds, overrides, plans, views, wounds
from onmark.palladium.fighter import POOLS, Fighter, Melee
from onmark.palladium.options import Options
from onmark.palladium.rolls import D100
from onmark.palladium.tactics import TACTICS, Pilot

_DICE = {
    "initiative": Die("the natural d20, each round, and again on a tie", D20),
    "hit": Die("the natural d20 to strike", D20),
    "parry": Die("the natural d20", D20),
    "dodge": Die("the natural d20, for an automatic dodge too", D20),
    "damage": Die("one total for each weapon, with the damage bonus in, and before any doubling"),
    "defend": Die("a choice: parry, dodge, auto_dodge, simultaneous, entangle, disarm or none"),
    "entangle": Die("the natural d20, to trap a weapon or keep it trapped", D20),
    "keep": Die("a choice, each round, about an entangled weapon: keep or release"),
    "disarm": Die("the natural d20, for a disarm as a defence", D20),
    "impact": Die("a choice, with ask_roll: roll or take"),
    "roll": Die("the natural d20, to roll with the impact", D20),
    "pull": Die("the natural d20, to pull a punch", D20),
    "hold": Die("the holder's natural d20, against an escape", D20),
    "escape": Die("the natural d20", D20),
    "knockdown": Die("the tackler's d100", D100),
    "rounds": Die("the attacker's die for how long a knockout lasts"),
    "coma": Die("the patient's d100, up to three times", D100),
    **{pool: Die(f"the total for {label} that a stat block gives as dice") for pool, label in POOLS.items()},
}


class Palladium(Game[Melee, Fighter]):
    title = "Palladium"
    systems = ("palladium",)
    state_type, fighter_type, options_type = Melee, Fighter, Options
    commands = (*attack.COMMANDS, *actions.COMMANDS)
    dice = _DICE
    add_keys, set_keys, condition_names = overrides.ADD_KEYS, overrides.SET_KEYS, overrides.CONDITIONS
    pools = {pool: f"max_{pool}" for pool in (*POOLS, "attacks")}
    plan_keys = plans.KEYS
    tactics = TACTICS

    def new(self, system: str) -> Melee:
        return Melee(system=system, options=Options())

    def make(self, state: Melee, name: str, given: dict[str, Any]) -> Fighter:
        return overrides.make(name, given)

    def admit(self, state: Melee, table: Table, fighter: Fighter, line: Line) -> None:
        overrides.fill_pools(table, fighter)
        if state.round:
            melee.join(state, table, fighter)

    def reloaded(self, state: Melee, table: Table, fighter: Fighter) -> None:
        overrides.refit(table, fighter)

    def dismiss(self, state: Melee, table: Table, fighter: Fighter) -> None:
        holds.let_go(state, fighter)
        holds.free(state, fighter)
        state.order = [name for name in state.order if name != fighter.name]
        state.queue = [name for name in state.queue if name != fighter.name]

    def override(self, state: Melee, table: Table, fighter: Fighter, key: str, value: Any) -> None:
        overrides.override(state, fighter, key, value)

    def mark(self, state: Melee, table: Table, fighter: Fighter, condition: str, on: bool) -> None:
        overrides.mark(state, table, fighter, condition, on)

    def stand_down(self, fighter: Fighter) -> None:
        overrides.stand_down(fighter)

    def rest(self, table: Table, fighter: Fighter, seconds: int, training: bool) -> None:
        wounds.mend(table, fighter, seconds)

    def start(self, state: Melee, table: Table) -> None:
        melee.start(state, table)

    def end_turn(self, state: Melee, table: Table) -> None:
        if fighter := melee.up(state):
            table.tell("{who} lets an attack go by.", who=fighter)
            melee.take_turn(state, table, fighter, "pass")

    def settle(self, state: Melee, table: Table) -> None:
        melee.settle(state, table)

    def up(self, state: Melee) -> Fighter | None:
        return melee.up(state)

    def upcoming(self, state: Melee) -> list[Fighter]:
        return melee.upcoming(state)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out

    def order(self, state: Melee) -> list[Fighter]:
        return state.named(state.order) if state.round else list(state.fighters.values())

    def row(self, state: Melee, fighter: Fighter) -> Row:
        return views.row(state, fighter)

    def card(self, fighter: Fighter) -> Card:
        return views.card(fighter)

    def offers(self, fighter: Fighter, what: str) -> list[str]:
        return [weapon.name for weapon in (*fighter.arms(), fighter.punch)] if what == "weapon" else []

    def clock(self, state: Melee) -> dict[str, int]:
        return {"round": state.round, "pass": state.pass_}

    def chart(self, state: Melee, fighters: list[Fighter]) -> Chart | None:
        return views.chart(state, fighters)

    def odds(self, state: Melee, line: Line) -> Odds:
        if line.command.verb == "attack":
            return odds.attack_odds(state, line.values, line.forced)
        return forecast(state, line)

    def plans(self, state: Melee, line: Line) -> Plans:
        return plans.plans(state, line)

    def autopilot(self, state: Melee, tactics: Mapping[str, str]) -> Autopilot[Melee]:
        return Pilot(tactics).play


GAME = Palladium()
