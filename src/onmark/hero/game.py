"""The HERO System, 4th to 6th edition, as the engine sees it."""

from collections.abc import Mapping
from typing import Any

from onmark.core.table import Table
from onmark.game.game import Autopilot, Game
from onmark.game.odds import Odds, Plans
from onmark.game.views import Card, Chart, Row
from onmark.hero import health, keys, turns, views
from onmark.hero.blow import BARE
from onmark.hero.characteristics import POOLS
from onmark.hero.commands import COMMANDS, DICE
from onmark.hero.commands.attacking import DEFEND, EACH_KEYS, FLAGS
from onmark.hero.commands.moving import preparation
from onmark.hero.fighter import Battle, Hero, Rules, new_battle
from onmark.hero.maneuvers import attacks_of
from onmark.hero.slots import slots_of
from onmark.hero.teamwork import allow_levels
from onmark.language import kinds
from onmark.language.command import Key, Line


class HeroSystem(Game[Battle, Hero]):
    title = "HERO System"
    systems = ("hero4", "hero5", "hero6")
    state_type, fighter_type, options_type = Battle, Hero, Rules
    commands, dice = COMMANDS, DICE
    add_keys, set_keys, condition_names = keys.ADD_KEYS, keys.SET_KEYS, keys.CONDITIONS
    ready_conditions = ("holding",)
    pools = POOLS
    plan_keys = (
        Key("goal", kinds.choice("harm", "stun", "drop", "knockback"), "what to rank by (harm, which is STUN)"),
        DEFEND,
        *EACH_KEYS,
        *FLAGS,
    )
    tactics = {
        "teamwork": "each uses the best attack on the weakest foe, and they coordinate when the odds say that it pays",
        "coordinate": "as teamwork, but they coordinate whenever they share a segment",
        "solo": "as teamwork, but they never coordinate",
    }

    def new(self, system: str) -> Battle:
        return new_battle(system)

    def make(self, state: Battle, name: str, given: dict[str, Any]) -> Hero:
        return keys.make(state, name, given)

    def admit(self, state: Battle, table: Table, fighter: Hero, line: Line) -> None:
        if "levels" in line:
            allow_levels(state, table, fighter)
        turns.reorder(state, fighter, arriving=True)

    def reloaded(self, state: Battle, table: Table, fighter: Hero) -> None:
        turns.reorder(state, fighter, arriving=False)

    def dismiss(self, state: Battle, table: Table, fighter: Hero) -> None:
        keys.forget(state, fighter)

    def override(self, state: Battle, table: Table, fighter: Hero, key: str, value: Any) -> None:
        keys.override(state, table, fighter, key, value)

    def mark(self, state: Battle, table: Table, fighter: Hero, condition: str, on: bool) -> None:
        keys.mark(state, fighter, condition, on)

    def stand_down(self, fighter: Hero) -> None:
        keys.stand_down(fighter)

    def rest(self, table: Table, fighter: Hero, seconds: int, training: bool) -> None:
        health.rest(table, fighter, seconds)
        if training and not fighter.dead:
            fighter.together += seconds

    def start(self, state: Battle, table: Table) -> None:
        turns.start(state, table)

    def end_turn(self, state: Battle, table: Table) -> None:
        turns.end_turn(state, table)

    def settle(self, state: Battle, table: Table) -> None:
        turns.settle(state, table)

    def up(self, state: Battle) -> Hero | None:
        return turns.up(state)

    def upcoming(self, state: Battle) -> list[Hero]:
        return turns.upcoming(state)

    def is_out(self, fighter: Hero) -> bool:
        return fighter.out

    def order(self, state: Battle) -> list[Hero]:
        return state.named(state.order) if state.round else turns.by_dex(state)

    def row(self, state: Battle, fighter: Hero) -> Row:
        return views.row(state, fighter)

    def card(self, fighter: Hero) -> Card:
        return views.card(fighter)

    def offers(self, fighter: Hero, what: str) -> list[str]:
        offers = {
            "weapon": [weapon.name for weapon in (*fighter.weapons, BARE)],
            "maneuver": [*attacks_of(fighter, fighter.edition), *(one.name for one in fighter.maneuvers)],
            "slot": [slot.name for slot in slots_of(fighter)],
            "levels": [levels.name for levels in fighter.combat_levels],
        }
        return list(dict.fromkeys(offers.get(what, [])))

    def clock(self, state: Battle) -> dict[str, int]:
        return {"round": state.round, "segment": state.segment}

    def chart(self, state: Battle, fighters: list[Hero]) -> Chart | None:
        return views.chart(state, fighters) if fighters else None

    def preparation(self, state: Battle, attackers: list[Hero], targets: list[Hero]) -> list[str]:
        return preparation(state, attackers)

    # These three bring in NumPy, so they are imported on use.

    def odds(self, state: Battle, line: Line) -> Odds:
        from onmark.hero.odds import odds

        return odds(state, line)

    def plans(self, state: Battle, line: Line) -> Plans:
        from onmark.hero.plans import plans

        return plans(state, line)

    def autopilot(self, state: Battle, tactics: Mapping[str, str]) -> Autopilot[Battle]:
        from onmark.hero.tactics import Tactician

        return Tactician(state, tactics).play


GAME = HeroSystem()
