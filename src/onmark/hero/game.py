"""The HERO System, 4th to 6th edition, as the engine sees it."""

from collections.abc import Mapping
from typing import Any

from onmark.core.recorder import Question
from onmark.core.state import Effect, Pool
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.game.actions import Action, Answer, Decision
from onmark.game.game import Autopilot, Game
from onmark.game.lasting.effect_keys import EffectKeys
from onmark.game.odds import Odds, Plans
from onmark.game.views import Card, Chart, Cost, Row
from onmark.hero import conditions, keys, views
from onmark.hero.actions.answers import answers_to
from onmark.hero.actions.listing import actions_of
from onmark.hero.commands import COMMANDS, DICE
from onmark.hero.commands.attacking import DEFEND, EACH_KEYS, FLAGS
from onmark.hero.commands.moving import preparation
from onmark.hero.commands.words import DAMAGE
from onmark.hero.map_rules import HeroMap
from onmark.hero.model.characteristics import POOLS, SCORES, with_totals
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.powers import END_RESERVE, TURN
from onmark.hero.model.state import Options, State, new_state
from onmark.hero.model.weapon import BARE
from onmark.hero.playable import playable
from onmark.hero.rules import health, recovery, scores, skills
from onmark.hero.rules.attack.declare import usual_weapon
from onmark.hero.rules.multipowers import slots_of
from onmark.hero.rules.powers import passing_time, repeating, traits, upkeep
from onmark.hero.rules.teamwork import allow_levels
from onmark.hero.rules.turn import order
from onmark.language import kinds
from onmark.language.command import Key, Line


class HeroSystem(Game[State, Fighter]):
    title = "HERO System"
    systems = ("hero4", "hero5", "hero6")
    state_type, fighter_type, options_type = State, Fighter, Options
    commands, dice = COMMANDS, DICE
    add_keys, set_keys, condition_names = keys.ADD_KEYS, keys.SET_KEYS, conditions.CONDITIONS
    map_rules = HeroMap()
    ready_conditions = ("holding",)
    pools = {str(pool): most for pool, most in POOLS.items()}
    energy, healed_pools, turn_seconds = "end", ("stun", "body"), TURN
    effect_keys = EffectKeys(
        scores=[
            Key(key, kinds.WHOLE, f"added to {'the most ' * (score in POOLS)}{scores.title(score)}")
            for key, score in SCORES.items()
        ],
        harm=DAMAGE,
        turns="Turns",
        when="after segment 12",
    )
    plan_keys = (
        Key(
            "goal", kinds.choice("harm", "stun", "drop", "knockback", "hinder"), "what to rank by (harm, which is STUN)"
        ),
        DEFEND,
        *EACH_KEYS,
        *FLAGS,
    )
    tactics = {
        "teamwork": "each weighs his attacks, END and DCV as a veteran would, and they coordinate when that pays",
        "coordinate": "as solo, but they coordinate whenever they share a segment",
        "solo": "each uses his best plain attack on the foe with the least STUN",
    }

    def new(self, system: str) -> State:
        return new_state(system)

    def make(self, state: State, name: str, given: dict[str, Any]) -> Fighter:
        return keys.make(state, name, given)

    def admit(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        if "levels" in line:
            allow_levels(state, table, fighter)
        order.reorder(state, fighter, arriving=True)

    def reloaded(self, state: State, table: Table, fighter: Fighter) -> None:
        order.reorder(state, fighter, arriving=False)

    def dismiss(self, state: State, table: Table, fighter: Fighter) -> None:
        conditions.forget(state, table, fighter)

    def corrected(self, state: State, table: Table, fighter: Fighter, line: Line) -> None:
        if fighter.sheet and line.command.verb == "set":
            keys.warn_of_what_stays(table, fighter, line)

    def override(self, state: State, table: Table, fighter: Fighter, key: str, value: Any) -> None:
        keys.override(state, table, fighter, key, value)

    def mark(self, state: State, table: Table, fighter: Fighter, condition: str, on: bool) -> None:
        conditions.mark(state, fighter, condition, on)

    def stand_down(self, fighter: Fighter) -> None:
        fighter.leave_fight()

    def freshen(self, fighter: Fighter) -> None:
        fighter.adjustments, fighter.healed, fighter.minds, fighter.over_time = [], [], [], []
        fighter.stable, fighter.mending, fighter.resupplying, fighter.effect_points = False, 0, 0, {}
        for slot in traits.slots_of(fighter):
            slot.adjusted = 0
        for weapon in fighter.weapons:
            weapon.used = weapon.clips_used = 0

    def scores(self, fighter: Fighter) -> dict[str, Any]:
        return keys.stats_of(fighter)

    def finish_effect(self, state: State, fighter: Fighter, effect: Effect, line: Line) -> None:
        changes = with_totals({SCORES[key]: amount for key, amount in effect.changes.items()})
        effect.changes = {str(score): amount for score, amount in changes.items()}
        if state.round and changes.keys() & {"dex", "spd", "reflexes"} and not line.get("later"):
            fighter.out_of_place = True
            if "spd" in changes and fighter.old_spd is None:
                fighter.old_spd = fighter.score("spd")

    def shape_pool(self, pool: Pool) -> None:
        if fold(pool.name) in (fold(END_RESERVE), "endurance reserve", "reserve"):
            pool.per = TURN

    def spend_energy(self, state: State, table: Table, fighter: Fighter, points: int) -> None:
        if points < 0:
            health.restore(table, fighter, "end", -points)
        else:
            table.tell("{who} spends[ {points}] END.", who=fighter, points=points)
            health.spend_end(state, table, fighter, points)

    def begin_rest(self, state: State, table: Table, fighter: Fighter, seconds: int) -> None:
        upkeep.end_all(state, table, fighter)

    def turns_to_harm(self, fighter: Fighter) -> int:
        return repeating.turns_to_next(fighter)

    def turns_pass(self, state: State, table: Table, fighter: Fighter, seconds: range, due: list[Effect]) -> None:
        passing_time.while_resting(state, table, fighter, len(seconds), due)
        recovery.while_resting(fighter, seconds)

    def rest(self, state: State, table: Table, fighter: Fighter, seconds: int, training: bool) -> None:
        passing_time.rest(state, table, fighter, seconds)
        recovery.rest(table, fighter, seconds)
        if training and not fighter.dead:
            fighter.together += seconds

    def start(self, state: State, table: Table) -> None:
        order.start(state, table)

    def end_turn(self, state: State, table: Table) -> None:
        order.end_turn(state, table)

    def settle(self, state: State, table: Table) -> None:
        order.settle(state, table)

    def up(self, state: State) -> Fighter | None:
        return order.up(state)

    def upcoming(self, state: State) -> list[Fighter]:
        return order.upcoming(state)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out

    def order(self, state: State) -> list[Fighter]:
        return order.by_dex(state, state.fighters.values())

    def row(self, state: State, fighter: Fighter) -> Row:
        return views.row(state, fighter)

    def card(self, fighter: Fighter) -> Card:
        return views.card(fighter)

    def try_out(self, card: Card, fighter: Fighter) -> None:
        can_be_made = playable(fighter)
        for weapon in card.weapons:
            weapon["playable"] = can_be_made.get(weapon["name"], True)  # anyone can strike

    def offers(self, fighter: Fighter, what: str) -> list[str]:
        offers = {
            "weapon": [weapon.name for weapon in (usual_weapon(fighter), *fighter.weapons, BARE)],
            "trait": [*(slot.name for slot in traits.slots_of(fighter)), *traits.SCORES, *fighter.adjustable_modes()],
            "skill": skills.names_of(fighter),
            "kept_up": [upkeep.title(kept) for kept in fighter.kept_up],
            "maneuver": [*fighter.attack_maneuvers(fighter.edition), *(one.name for one in fighter.maneuvers)],
            "slot": [slot.name for slot in slots_of(fighter)],
            "power": [power.name for power in fighter.powers],
            "multipower": [multipower.name for multipower in fighter.multipowers],
            "levels": [levels.name for levels in fighter.combat_levels],
        }
        return list(dict.fromkeys(offers.get(what, []))) or super().offers(fighter, what)

    def clock(self, state: State) -> dict[str, int]:
        return {"round": state.round, "segment": state.segment}

    def chart(self, state: State, fighters: list[Fighter]) -> Chart | None:
        return views.chart(state, fighters) if fighters else None

    def bill(self, state: State) -> list[Cost]:
        return state.bill

    def actions(self, state: State, fighter: Fighter) -> list[Action]:
        return actions_of(state, fighter)

    def answers(self, state: State, line: Line, question: Question) -> list[Answer]:
        return answers_to(state, line, question)

    def preparation(self, state: State, attackers: list[Fighter], targets: list[Fighter]) -> list[str]:
        return preparation(state, attackers)

    # These bring in NumPy, so they are imported on use.

    def odds(self, state: State, line: Line) -> Odds:
        from onmark.hero.odds.entry import odds

        return odds(state, line)

    def plans(self, state: State, line: Line) -> Plans:
        from onmark.hero.advice.plans import plans

        return plans(state, line)

    def decide(self, state: State, tactic: str) -> Decision | None:
        from onmark.hero.advice.tactics import decide

        return decide(state, tactic)

    def left_out(self, state: State, fighter: Fighter) -> list[str]:
        from onmark.hero.advice.left_out import left_out

        return left_out(state, fighter)

    def autopilot(self, state: State, tactics: Mapping[str, str]) -> Autopilot[State]:
        from onmark.hero.advice.tactics import Tactician

        return Tactician(state, tactics).play


GAME = HeroSystem()
