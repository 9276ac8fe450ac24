"""GURPS, as it plugs into the engine."""

from collections.abc import Mapping
from typing import Any

from onmark.core.names import candidates
from onmark.core.recorder import Question
from onmark.core.state import Effect, Pool
from onmark.core.table import QUIET, Table
from onmark.game.actions import Action, Answer, Decision
from onmark.game.battlefield import bill
from onmark.game.game import Autopilot, Game
from onmark.game.odds import Odds, Plans
from onmark.game.views import Card, Cost, Row
from onmark.gurps import effect_keys, idle_keys, keys, marks, views
from onmark.gurps.commands import (
    armouring,
    attacks,
    equipping,
    grappling,
    health,
    magic,
    maneuvering,
    moving,
    powers,
    reflexes,
    rolls,
    wrecking,
)
from onmark.gurps.commands.declaring import PLAN_KEYS
from onmark.gurps.dice import DICE
from onmark.gurps.map_rules import GurpsMap
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import Options, State
from onmark.gurps.rules import checks
from onmark.gurps.rules.character import alternative_abilities, gear, hit_locations, layers
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.injury import death, fatigue, healing
from onmark.gurps.rules.lasting import poison, rest, ticks
from onmark.gurps.rules.magic import energy as spell_energy
from onmark.gurps.rules.magic import upkeep
from onmark.gurps.rules.turn import hesitation, order, settling, turns
from onmark.language.command import Line
from onmark.language.tokens import quote


class Gurps(Game[State, Fighter]):
    title = "GURPS"
    systems = ("gurps",)
    state_type = State
    fighter_type = Fighter
    options_type = Options
    commands = (
        *equipping.GEAR,
        *attacks.COMMANDS,
        *attacks.TEAMWORK,
        *grappling.COMMANDS,
        *maneuvering.COMMANDS,
        *moving.COMMANDS,
        *powers.COMMANDS,
        *magic.COMMANDS,
        *reflexes.COMMANDS,
        *rolls.COMMANDS,
        *health.COMMANDS,
        *armouring.COMMANDS,
        *wrecking.COMMANDS,
        *bill.COMMANDS,
    )
    dice = DICE
    add_keys = keys.ADD_KEYS
    set_keys = keys.SET_KEYS
    condition_names = marks.CONDITIONS
    ready_conditions = ("waiting",)
    pools = {"hp": "max_hp", "fp": "max_fp"}
    energy = "fp"
    healed_pools = ("hp",)
    effect_keys = effect_keys.EFFECT_KEYS
    map_rules = GurpsMap()
    plan_keys = PLAN_KEYS
    tactics = {
        "teamwork": "they choose targets, blows, spells and defences as veterans do, and coordinate when that pays",
        "focus": "all go for the weakest foe, each on his own",
        "spread": "each takes a different foe, on his own",
        "overwhelm": "they always coordinate to overwhelm the weakest foe, if they can hit at all",
        "wound": "they always coordinate to wound the weakest foe, if they can hit at all",
    }

    def new(self, system: str) -> State:
        return State(system=system, options=Options())

    def make(self, state: State, name: str, given: dict[str, Any]) -> Fighter:
        return keys.make(name, given)

    def admit(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        fighter.defaulted = [key for key in fighter.defaulted if key not in keys.TAKEN_FOR_GRANTED]
        alternative_abilities.refresh(fighter)
        if state.round:
            order.take_place(state, table, fighter)

    def reloaded(self, state: State, table: Table, fighter: Fighter) -> None:
        alternative_abilities.refresh(fighter)

    def dismiss(self, state: State, table: Table, fighter: Fighter) -> None:
        if state.round:
            order.leave(state, fighter)
        if state.up == fighter.name:
            state.up = ""
        holds.part(state, QUIET, fighter)
        upkeep.forget(state, fighter)
        for other in state.fighters.values():
            for field in ("aim", "evaluate", "feint"):
                if (focus := getattr(other, field)) and focus.target == fighter.name:
                    setattr(other, field, None)

    def override(self, state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
        keys.override(state, table, fighter, key, value)

    def mark(self, state: State, table: Table, fighter: Fighter, condition: str, on: bool) -> None:
        marks.mark(state, table, fighter, condition, on)

    def corrected(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        keys.check(fighter)
        if line.command.verb == "set" and "dodge" in line and "encumbrance" in line:  # that Dodge has the load in it
            keys.override(state, table, fighter, "dodge", line["dodge"])
        idle_keys.warn(state, table, fighter, line)

    def stand_down(self, fighter: Fighter) -> None:
        turns.stand_down(fighter)

    def freshen(self, fighter: Fighter) -> None:
        turns.freshen(fighter)

    def finish_effect(self, state: State, fighter: Fighter, effect: Effect, line: Line) -> None:
        effect_keys.finish(state, fighter, effect, line)

    def spend_energy(self, state: State, table: Table, fighter: Fighter, points: int) -> None:
        if not fatigue.tires(fighter):
            table.warn("{who} never tires, and has no FP to spend.", who=fighter)
        elif points < 0:
            table.tell("{who} recovers[ {gained} FP].", who=fighter, gained=healing.refresh(fighter, -points))
        else:
            table.tell("{who} tires[, by {points} FP].", who=fighter, points=points)
            fatigue.spend(table, fighter, points)

    def shape_pool(self, pool: Pool) -> None:
        spell_energy.shape(pool)

    def begin_rest(self, state: State, table: Table, fighter: Fighter, seconds: int) -> None:
        rest.begin(table, fighter, seconds)
        holds.part(state, table, fighter)

    def turns_to_harm(self, fighter: Fighter) -> int:
        return poison.turns_to_next(fighter)

    def turns_pass(self, state: State, table: Table, fighter: Fighter, seconds: range, due: list[Effect]) -> None:
        ticks.play(table, fighter, due, len(seconds))

    def rest(self, state: State, table: Table, fighter: Fighter, seconds: int, training: bool) -> None:
        upkeep.time_passes(state, table, fighter, seconds)
        rest.rest(table, fighter, seconds)

    def check_options(self, state: State, table: Table) -> None:
        hesitation.check_side(state, table)

    def start(self, state: State, table: Table) -> None:
        self.check_options(state, table)
        turns.start(state, table)

    def end_turn(self, state: State, table: Table) -> None:
        if state.up:
            turns.pass_turn(state.fighters[state.up])

    def settle(self, state: State, table: Table) -> None:
        settling.settle(state, table)

    def up(self, state: State) -> Fighter | None:
        return state.fighters.get(state.up)

    def upcoming(self, state: State) -> list[Fighter]:
        return order.upcoming(state)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out

    def order(self, state: State) -> list[Fighter]:
        return state.named(state.order) if state.round else order.in_order(state, list(state.fighters.values()))

    def row(self, state: State, fighter: Fighter) -> Row:
        return views.row(fighter)

    def card(self, fighter: Fighter) -> Card:
        return views.card(fighter)

    def try_out(self, card: Card, fighter: Fighter) -> None:
        from onmark.gurps.trial import add_trials

        add_trials(card, fighter)

    def offers(self, fighter: Fighter, what: str) -> list[str]:
        if what == "weapon":
            names = [gear.default_weapon(fighter).name, *(weapon.name for weapon in fighter.weapons)]
            if not candidates("punch", names):
                names.append("punch")
            return list(dict.fromkeys(names))
        if what == "ability":
            return list(dict.fromkeys(power.setting for power in alternative_abilities.powers(fighter)))
        if what == "location":
            return [*(one.name for one in hit_locations.body_of(fighter).locations), "random"]
        if what == "score":
            return list(checks.on_offer(fighter))
        if what == "spell":
            return [spell.name for spell in fighter.spells]
        if what == "layer":
            return [layer.name for layer in fighter.layers]
        return super().offers(fighter, what)

    def bill(self, state: State) -> list[Cost]:
        return state.bill

    def preparation(self, state: State, attackers: list[Fighter], targets: list[Fighter]) -> list[str]:
        team, foes = (" ".join(quote(one.name) for one in fighters) for fighters in (attackers, targets))
        return [f"prepare {team} vs {foes}" if foes else f"prepare {team}"] if state.round else []

    def coordinated_modes(self, attackers: list[Fighter], targets: list[Fighter]) -> list[str]:
        friendly = {one.side for one in targets} <= {one.side for one in attackers}
        return ["launch"] if friendly else ["overwhelm", "wound"]

    def is_attack(self, mode: str) -> bool:
        return mode != "launch"

    def group_roll(self, state: State) -> str:
        up = self.up(state)
        if not (up and up.group and state.options.hesitates(up)):
            return ""
        members = [one for one in state.fighters.values() if one.group == up.group and not one.out]
        carrying_on = all(hesitation.may_carry_on(state, one, defensive=False) for one in members)
        return "" if carrying_on else f"hesitate {quote(up.group)}"

    def actions(self, state: State, fighter: Fighter) -> list[Action]:
        from onmark.gurps.actions.listing import actions_of

        return actions_of(state, fighter)

    def answers(self, state: State, line: Line, question: Question) -> list[Answer]:
        from onmark.gurps.actions.answers import answers_to

        return answers_to(state, line, question)

    def decide(self, state: State, tactic: str) -> Decision | None:
        from onmark.gurps.advice.tactics import decide

        return decide(state, tactic)

    def past_harming(self, fighter: Fighter) -> str:
        return "Supernatural Durability" if death.outlasts_wounds(fighter) else ""

    def armour_left(self, fighter: Fighter) -> int:
        return -layers.worn_away(fighter)

    def left_out(self, state: State, fighter: Fighter) -> list[str]:
        from onmark.gurps.advice.left_out import left_out

        return left_out(state, fighter)

    def odds(self, state: State, line: Line) -> Odds:
        from onmark.gurps.odds.entry import odds_of

        return odds_of(state, line)

    def plans(self, state: State, line: Line) -> Plans:
        from onmark.gurps.advice.plans import plans_for

        return plans_for(state, line)

    def autopilot(self, state: State, tactics: Mapping[str, str]) -> Autopilot[State]:
        from onmark.gurps.advice.tactics import Tactician

        return Tactician(state, tactics).play_turn


GAME = Gurps()
