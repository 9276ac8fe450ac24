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
from onmark.palladium import keys, views
from onmark.palladium.advice import plans
from onmark.palladium.advice.tactics import TACTICS, Tactician
from onmark.palladium.commands import actions, attacks
from onmark.palladium.model.fighter import POOLS, Fighter
from onmark.palladium.model.rolls import D100
from onmark.palladium.model.state import Options, State
from onmark.palladium.odds import entry
from onmark.palladium.rules import holds
from onmark.palladium.rules.actions import let_go_by
from onmark.palladium.rules.injury import healing
from onmark.palladium.rules.turn import initiative, melee_round

_DICE = {
    "initiative": Die("the natural d20, without the bonus: each round, and again on a tie", D20),
    "hit": Die("the natural d20 to strike, without the bonus", D20),
    "parry": Die("the natural d20 to parry, without the bonus", D20),
    "dodge": Die("the natural d20 to dodge, automatically or not, without the bonus", D20),
    "damage": Die("one total for each weapon, with the damage bonus in, and before any doubling"),
    "defend": Die("a choice: parry, dodge, auto_dodge, simultaneous, entangle, disarm or none"),
    "entangle": Die("the natural d20 to trap a weapon or keep it trapped, without the bonus", D20),
    "keep": Die("a choice, each round, about an entangled weapon: keep or release"),
    "disarm": Die("the natural d20 for a disarm as a defence, without the bonus", D20),
    "impact": Die("a choice, with ask_roll: roll or take"),
    "roll": Die("the natural d20 to roll with the impact, without the bonus", D20),
    "pull": Die("the natural d20 to pull a punch, without the bonus", D20),
    "hold": Die("the natural d20 to keep a hold, without the bonus", D20),
    "escape": Die("the natural d20 to escape, without the bonus", D20),
    "knockdown": Die("the tackler's d100", D100),
    "rounds": Die("the attacker's die for how long a knockout lasts"),
    "coma": Die("the patient's d100, up to three times", D100),
    **{pool: Die(f"the total for {label} that a stat block gives as dice") for pool, label in POOLS.items()},
}


class Palladium(Game[State, Fighter]):
    title = "Palladium"
    systems = ("palladium",)
    state_type, fighter_type, options_type = State, Fighter, Options
    commands = (*attacks.COMMANDS, *actions.COMMANDS)
    dice = _DICE
    add_keys, set_keys, condition_names = keys.ADD_KEYS, keys.SET_KEYS, keys.CONDITIONS
    pools = {pool: f"max_{pool}" for pool in (*POOLS, "attacks")}
    plan_keys = plans.KEYS
    tactics = TACTICS

    def new(self, system: str) -> State:
        return State(system=system, options=Options())

    def make(self, state: State, name: str, given: dict[str, Any]) -> Fighter:
        return keys.make(name, given)

    def admit(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        keys.fill_pools(table, fighter)
        if state.round:
            initiative.join(state, table, fighter)

    def reloaded(self, state: State, table: Table, fighter: Fighter) -> None:
        keys.refit(table, fighter)

    def dismiss(self, state: State, table: Table, fighter: Fighter) -> None:
        holds.let_go(state, fighter)
        holds.free(state, fighter)
        state.order = [name for name in state.order if name != fighter.name]
        state.queue = [name for name in state.queue if name != fighter.name]

    def override(self, state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
        keys.override(state, fighter, key, value)

    def mark(self, state: State, table: Table, fighter: Fighter, condition: str, on: bool) -> None:
        keys.mark(state, table, fighter, condition, on)

    def stand_down(self, fighter: Fighter) -> None:
        keys.stand_down(fighter)

    def rest(self, table: Table, fighter: Fighter, seconds: int, training: bool) -> None:
        healing.rest(table, fighter, seconds)

    def start(self, state: State, table: Table) -> None:
        melee_round.start(state, table)

    def end_turn(self, state: State, table: Table) -> None:
        if fighter := melee_round.up(state):
            let_go_by(state, table, fighter)

    def settle(self, state: State, table: Table) -> None:
        melee_round.settle(state, table)

    def up(self, state: State) -> Fighter | None:
        return melee_round.up(state)

    def upcoming(self, state: State) -> list[Fighter]:
        return melee_round.upcoming(state)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out

    def order(self, state: State) -> list[Fighter]:
        return state.named(state.order) if state.round else list(state.fighters.values())

    def row(self, state: State, fighter: Fighter) -> Row:
        return views.row(state, fighter)

    def card(self, fighter: Fighter) -> Card:
        return views.card(fighter)

    def offers(self, fighter: Fighter, what: str) -> list[str]:
        return [weapon.name for weapon in (*fighter.arms(), fighter.punch)] if what == "weapon" else []

    def clock(self, state: State) -> dict[str, int]:
        return {"round": state.round, "pass": state.pass_}

    def chart(self, state: State, fighters: list[Fighter]) -> Chart | None:
        return views.chart(state, fighters)

    def odds(self, state: State, line: Line) -> Odds:
        if line.command.verb == "attack":
            return entry.attack_odds(state, line.values, line.forced)
        return forecast(state, line)

    def plans(self, state: State, line: Line) -> Plans:
        return plans.plans(state, line)

    def autopilot(self, state: State, tactics: Mapping[str, str]) -> Autopilot[State]:
        return Tactician(tactics).play


GAME = Palladium()
