"""The one protocol through which a game plugs in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from onmark.core.recorder import Question
from onmark.core.state import AnyState, Effect, Fighter, Pool
from onmark.core.table import Table
from onmark.game.actions import Action, Answer, Decision
from onmark.game.battlefield.rules import AnyMapRules
from onmark.game.lasting.effect_keys import EffectKeys
from onmark.game.odds import Odds, Plans
from onmark.game.views import Card, Chart, Cost, Row
from onmark.language.command import Command, Key, Line
from onmark.language.parser import Die

S = TypeVar("S", bound=AnyState)
F = TypeVar("F", bound=Fighter)

Autopilot = Callable[[S, Table], bool]  # plays one turn and settles it; False, with nothing done, once no foe stands


class Game(ABC, Generic[S, F]):
    """A command's handler takes `(state, table, line)`, and changes that copy of the state in place."""

    title: str
    systems: Sequence[str]
    state_type: type[S]
    fighter_type: type[F]
    options_type: type
    commands: Sequence[Command]
    dice: Mapping[str, Die]
    add_keys: Sequence[Key]
    taken_for_granted: Sequence[str] = ()  # those of them that a card does not list as left at the default
    set_keys: Sequence[Key]
    condition_names: Sequence[str]  # those that `set` takes
    ready_conditions: Sequence[str] = ()  # those under which a fighter may act out of turn
    pools: Mapping[str, str]  # each fighter field that wounds drain, and the field with its maximum
    energy: str = ""  # the one of those that `spend` takes beside the named pools, such as "fp"
    healed_pools: Sequence[str] = ()  # those that an effect's `heals` restores
    effect_keys: EffectKeys | None = None
    map_rules: AnyMapRules | None = None  # with these, its state derives from that of `battlefield`
    turn_seconds: int = 1  # how long one of an effect's `turns` is
    plan_keys: Sequence[Key]
    tactics: Mapping[str, str]  # name and description, the default first

    # Fighters

    @abstractmethod
    def new(self, system: str) -> S: ...

    @abstractmethod
    def make(self, state: S, name: str, given: dict[str, Any]) -> F:
        """A fighter from those `add_keys` that were given."""

    @abstractmethod
    def admit(self, state: S, table: Table, fighter: F, line: Line) -> None:
        """Someone has just been added or loaded: after `start`, give them their place."""

    def reloaded(self, state: S, table: Table, fighter: F) -> None:
        """A newer sheet has just been merged into this fighter: put right whatever no longer fits."""
        return

    @abstractmethod
    def dismiss(self, state: S, table: Table, fighter: F) -> None:
        """Someone is about to be removed: forget everything that points at them."""

    @abstractmethod
    def override(self, state: S, table: Table, fighter: F, key: str, value: Any) -> None:
        """Apply one of `set_keys`."""

    def corrected(self, state: S, table: Table, fighter: F, line: Line) -> None:
        """A whole `add`, `set` or `effect` line has been applied: warn of any key of it that can do nothing."""
        return

    @abstractmethod
    def mark(self, state: S, table: Table, fighter: F, condition: str, on: bool) -> None: ...

    @abstractmethod
    def stand_down(self, fighter: F) -> None:
        """Clear what belongs to this fight alone, before a roster keeps the fighter. Wounds stay."""

    def freshen(self, fighter: F) -> None:
        """Undo every wound and refill all that is spent, for a copy that has stood down. `pools` are seen to."""
        return

    def scores(self, fighter: F) -> dict[str, Any]:
        """The keys of `add`, as they are now."""
        return self.card(fighter).stats

    def check_options(self, state: S, table: Table) -> None:
        """Warn of a house rule that can do nothing as it is set."""
        return

    # What lasts, and what is spent

    def finish_effect(self, state: S, fighter: F, effect: Effect, line: Line) -> None:
        """`effect` is about to lay this on: read the game's own keys into it, and say whether it is `fresh`."""
        return

    def shape_pool(self, pool: Pool) -> None:
        """A pool has just been made. If the game knows its name, say how it comes back."""
        return

    def spend_energy(self, state: S, table: Table, fighter: F, points: int) -> None:
        """Pay from `energy`, with all that follows; negative points are given back."""
        return

    # Rest, in a fight or between two

    def begin_rest(self, state: S, table: Table, fighter: F, seconds: int) -> None:
        """He stops what he was doing, or the rest is refused."""
        return

    def turns_to_harm(self, fighter: F) -> int:
        """Until the next harm that is no effect's, such as a poison's. 0 if none is to come."""
        return 0

    def turns_pass(self, state: S, table: Table, fighter: F, seconds: range, due: list[Effect]) -> None:
        """These seconds of a rest go by as turns do in play: harm, and then healing. Each effect `due` ticks once."""
        return

    @abstractmethod
    def rest(self, state: S, table: Table, fighter: F, seconds: int, training: bool) -> None:
        """What the rest gives for its whole length. Its turns have passed, and named pools have been seen to."""

    # Turns

    @abstractmethod
    def start(self, state: S, table: Table) -> None:
        """Begin at round 1, whether or not the fight has begun before."""

    @abstractmethod
    def end_turn(self, state: S, table: Table) -> None:
        """`next`. It need only mark the turn as spent, since `settle` follows."""

    @abstractmethod
    def settle(self, state: S, table: Table) -> None:
        """Called after every line: if whoever is up has nothing left to spend, or is out, move on."""

    @abstractmethod
    def up(self, state: S) -> F | None: ...

    @abstractmethod
    def upcoming(self, state: S) -> list[F]:
        """Those who will come up after this turn, each once, soonest first."""

    @abstractmethod
    def is_out(self, fighter: F) -> bool: ...

    # What is shown

    @abstractmethod
    def order(self, state: S) -> list[F]:
        """Everyone, as the status table lists them."""

    @abstractmethod
    def row(self, state: S, fighter: F) -> Row: ...

    @abstractmethod
    def card(self, fighter: F) -> Card: ...

    def try_out(self, card: Card, fighter: F) -> None:
        """For a sheet's card alone: mark what can be played with nothing typed in."""
        return

    def offers(self, fighter: F, what: str) -> list[str]:
        """For completion and forms: this fighter's names for a `Kind.offers`. A game adds its own, such as "weapon"."""
        if what == "effect":
            effects = [*fighter.effects, *(kept.effect for kept in fighter.kept_effects)]
            return list(dict.fromkeys(effect.name for effect in effects))
        if what == "pool":
            return [pool.name for pool in fighter.pools] + [self.energy] * bool(self.energy)
        return []

    def clock(self, state: S) -> dict[str, int]:
        return {"round": state.round}

    def chart(self, state: S, fighters: list[F]) -> Chart | None:
        """The game's own picture of the order, with only these fighters in it."""
        return None

    def bill(self, state: S) -> list[Cost]:
        return []

    # Looking ahead. None of these changes the state.

    def actions(self, state: S, fighter: F) -> list[Action]:
        """All that he could do if his turn came now, the likeliest first, and what he cannot with the reason."""
        return []

    def answers(self, state: S, line: Line, question: Question) -> list[Answer]:
        """The ways to meet the choice that this line waits for, where there are more than its bare words."""
        return []

    def decide(self, state: S, tactic: str) -> Decision | None:
        """What `autopilot` would do next with whoever is up. None once no foe stands."""
        return None

    def left_out(self, state: S, fighter: F) -> list[str]:
        """What he has that simulated players never use."""
        return []

    def past_harming(self, fighter: F) -> str:
        """Why further wounds bring him no nearer to falling, if that is so. A simulation then sees a stalemate."""
        return ""

    def armour_left(self, fighter: F) -> int:
        """Points that wounds wear away, besides his pools. While they keep falling, a simulation sees no stalemate."""
        return 0

    def preparation(self, state: S, attackers: list[F], targets: list[F]) -> list[str]:
        """The lines by which the faster ones wait for the rest, before a coordinated attack."""
        return []

    def coordinated_modes(self, attackers: list[F], targets: list[F]) -> list[str]:
        """The modes of `coord` that make sense against these targets, where the game has modes."""
        return []

    def is_attack(self, mode: str) -> bool:
        """Whether a mode of `coord` is meant to harm, so that it can be weighed against attacking separately."""
        return True

    def group_roll(self, state: S) -> str:
        """A line that makes a roll which is due from the whole group that is up, if there is one."""
        return ""

    @abstractmethod
    def odds(self, state: S, line: Line) -> Odds:
        """`forecast` serves for any line that has no quicker exact method."""

    @abstractmethod
    def plans(self, state: S, line: Line) -> Plans:
        """The line has `attackers`, `target` and any of `plan_keys`."""

    @abstractmethod
    def autopilot(self, state: S, tactics: Mapping[str, str]) -> Autopilot[S]:
        """A player for every side, given each side's tactic. One serves many fights, and must play each alike."""


AnyGame = Game[Any, Any]
