"""Palladium, as the engine sees it."""

from collections.abc import Mapping
from typing import Any

from onmark.core.recorder import Question
from onmark.core.state import Effect, Pool
from onmark.core.table import Table
from onmark.dice.notation import D20
from onmark.game.actions import Action, Answer, Decision
from onmark.game.forecast import forecast
from onmark.game.game import Autopilot, Game
from onmark.game.odds import Odds, Plans
from onmark.game.views import Card, Chart, Cost, Row
from onmark.language.command import Line
from onmark.language.parser import Die
from onmark.language.writing import written
from onmark.palladium import cards, keys, views
from onmark.palladium.actions import answers, listing
from onmark.palladium.advice import plans
from onmark.palladium.advice.left_out import left_out
from onmark.palladium.advice.tactics import TACTICS, Tactician, decide, horror_rolls
from onmark.palladium.commands import effect_keys, idle_keys, verbs
from onmark.palladium.map_rules import PalladiumMap
from onmark.palladium.model.fighter import POOLS, ROUND, Fighter
from onmark.palladium.model.rolls import D100
from onmark.palladium.model.spell import ENERGIES
from onmark.palladium.model.state import Options, State
from onmark.palladium.odds import entry
from onmark.palladium.odds.casting import cast_odds
from onmark.palladium.rules import checks, conditions
from onmark.palladium.rules.actions import let_go_by
from onmark.palladium.rules.injury import extra_points, fields, healing
from onmark.palladium.rules.magic import energy
from onmark.palladium.rules.turn import initiative, melee_round

_DICE = {
    "initiative": Die("the natural d20, without the bonus: each round, and again on a tie", D20),
    "hit": Die("the natural d20 to strike, without the bonus", D20),
    "parry": Die("the natural d20 to parry, without the bonus", D20),
    "dodge": Die("the natural d20 to dodge, automatically or not, without the bonus", D20),
    "damage": Die("one total for each weapon or missile, with the damage bonus in, and before any doubling"),
    "defend": Die("a choice: parry, dodge, auto_dodge, simultaneous, entangle, disarm, shoot_down or none"),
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
    "save": Die("the natural d20 for a saving throw, without the bonus", D20),
    "check": Die("the d20 for an attribute, or the d100 for a skill"),
    "intercept": Die("the d100 for how much of a volley is shot down", D100),
    "remainder": Die("a choice, about the missiles that were not shot down: dodge or take"),
    "blast": Die("a choice, for someone near a blast: dodge, roll or take"),
    "heals": Die("the total that a spell, an effect or days of rest restore"),
    "regeneration": Die("the total that is regenerated"),
    **{
        pool: Die(f"the total for {label} that a stat block gives as dice")
        for pool, label in (*POOLS.items(), *ENERGIES.items())
    },
}


class Palladium(Game[State, Fighter]):
    title = "Palladium"
    systems = ("palladium",)
    state_type, fighter_type, options_type = State, Fighter, Options
    commands = verbs.COMMANDS
    dice = _DICE
    add_keys, set_keys, condition_names = keys.ADD_KEYS, keys.SET_KEYS, keys.CONDITIONS
    taken_for_granted = ("regeneration_every", "regenerates", "critical", "spell_strength", "psychic")
    pools = {pool: f"max_{pool}" for pool in (*POOLS, "attacks")}
    healed_pools = healing.BODY
    effect_keys = effect_keys.EFFECT_KEYS
    turn_seconds = ROUND
    map_rules = PalladiumMap()
    plan_keys = plans.KEYS
    tactics = TACTICS

    def new(self, system: str) -> State:
        return State(system=system, options=Options())

    def make(self, state: State, name: str, given: dict[str, Any]) -> Fighter:
        return keys.make(name, given)

    def admit(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        keys.fill_pools(table, fighter)
        melee_round.refill(table, fighter)
        if state.round:
            initiative.join(state, table, fighter)

    def reloaded(self, state: State, table: Table, fighter: Fighter) -> None:
        keys.refit(table, fighter)

    def dismiss(self, state: State, table: Table, fighter: Fighter) -> None:
        keys.dismiss(state, fighter)

    def override(self, state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
        keys.override(state, fighter, key, value)

    def mark(self, state: State, table: Table, fighter: Fighter, condition: str, on: bool) -> None:
        keys.mark(state, table, fighter, condition, on)

    def stand_down(self, fighter: Fighter) -> None:
        keys.stand_down(fighter)

    def corrected(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        verb = line.command.verb
        if verb == "add" or (verb == "set" and fighter.name == line["who"][0]):
            idle_keys.warn(table, idle_keys.of_fighter(state, fighter, line.given(), added=verb == "add"))

    def freshen(self, fighter: Fighter) -> None:
        keys.freshen(fighter)

    def scores(self, fighter: Fighter) -> dict[str, Any]:
        return cards.as_they_are(fighter)

    def finish_effect(self, state: State, fighter: Fighter, effect: Effect, line: Line) -> None:
        effect_keys.finish(effect, line)

    def shape_pool(self, pool: Pool) -> None:
        energy.shape(pool)

    def turns_pass(self, state: State, table: Table, fighter: Fighter, seconds: range, due: list[Effect]) -> None:
        extra_points.follow_effects(table, fighter)
        healing.as_rounds_end(state, table, fighter, due, len(seconds) // ROUND)

    def rest(self, state: State, table: Table, fighter: Fighter, seconds: int, training: bool) -> None:
        extra_points.follow_effects(table, fighter)
        conditions.rest(table, fighter, seconds // ROUND)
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
        return cards.card(fighter)

    def offers(self, fighter: Fighter, what: str) -> list[str]:
        if what == "weapon":  # the default first
            return list(dict.fromkeys(one.name for one in (fighter.ready()[0], *fighter.arms(), fighter.punch)))
        if what == "spell":  # one that has been begun first
            begun = [fighter.casting.spell] if fighter.casting else []
            return list(dict.fromkeys(begun + [spell.name for spell in fighter.spells]))
        if what == "location":
            return [part.name for part in fighter.locations]
        return [*checks.ATTRIBUTES, *fighter.skills] if what == "trait" else super().offers(fighter, what)

    def clock(self, state: State) -> dict[str, int]:
        return {"round": state.round, "pass": state.pass_}

    def chart(self, state: State, fighters: list[Fighter]) -> Chart | None:
        return views.chart(state, fighters)

    def bill(self, state: State) -> list[Cost]:
        return state.bill

    def actions(self, state: State, fighter: Fighter) -> list[Action]:
        return listing.of(state, fighter)

    def answers(self, state: State, line: Line, question: Question) -> list[Answer]:
        return answers.to(state, line, question)

    def decide(self, state: State, tactic: str) -> Decision | None:
        return decide(state, tactic)

    def left_out(self, state: State, fighter: Fighter) -> list[str]:
        return left_out(state, fighter)

    def armour_left(self, fighter: Fighter) -> int:
        left = sum(field.left for field in fields.around(fighter)) if fighter.effects else 0
        for part in fighter.parts:
            left += part.most - part.lost
        return left

    def group_roll(self, state: State) -> str:
        due = horror_rolls(state, state.fighters.values())
        return written(verbs.VERBS[due.verb], due.values) if due else ""

    def odds(self, state: State, line: Line) -> Odds:
        if line.command.verb == "attack":
            return entry.attack_odds(state, line.values, line.forced)
        return cast_odds(state, line) if line.command.verb == "cast" else forecast(state, line)

    def plans(self, state: State, line: Line) -> Plans:
        return plans.plans(state, line)

    def autopilot(self, state: State, tactics: Mapping[str, str]) -> Autopilot[State]:
        return Tactician(state, tactics).play


GAME = Palladium()
