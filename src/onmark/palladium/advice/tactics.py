"""One chooser, for a simulation and for `auto`. It only chooses: the command's own rule then does the thing."""

from collections.abc import Iterable, Mapping

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.actions import ALL_HIDDEN, Decision
from onmark.language.command import Line
from onmark.palladium.advice.players import answers, simple, strikes
from onmark.palladium.advice.players.matchups import Matchups
from onmark.palladium.advice.players.outlooks import Outlooks
from onmark.palladium.advice.players.strikes import Choice, Strike
from onmark.palladium.advice.players.veteran import Veteran
from onmark.palladium.commands.attacks import orders_of
from onmark.palladium.commands.verbs import VERBS
from onmark.palladium.model.attack import Exchange, Response
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.rules import actions
from onmark.palladium.rules.attack import group
from onmark.palladium.rules.magic import horror
from onmark.palladium.rules.turn import melee_round

DEFAULT = "shrewd"
TACTICS = {
    DEFAULT: "weigh foes, weapons, shots and spells, heal, and take cover; defend or strike back, whichever pays",
    "defensive": "attack the weakest foe with the heaviest weapon, always defend, and never strike back",
    "reckless": "attack likewise, and strike back whenever there is an attack in hand",
}


class Tactician:
    """In `earnest` it is the real fight: he goes for nobody who is hidden, and frightens only in his own turn."""

    def __init__(self, state: State, tactics: Mapping[str, str], earnest: bool = False) -> None:
        fighters = state.fighters.values()
        self._tactics, self._earnest = {one.side: tactics.get(one.side, DEFAULT) for one in fighters}, earnest
        self._outlooks = Outlooks(Matchups(state))
        self._veteran = Veteran(state, self._outlooks)
        self._foes = {
            side: [one.name for one in fighters if one.side != side and not one.bystander] for side in self._tactics
        }
        self._any_hidden = any(one.hidden for one in fighters)
        self._horrors_due = (state.round or 1, state.pass_ or 1) if any(one.horror for one in fighters) else None
        self._response = Response(decide=self._answer)
        self._strike: Strike

    def play(self, state: State, table: Table) -> bool:
        """False, with nothing done, once no foe stands."""
        choice = self.choose(state)
        if choice is None:
            return False
        if isinstance(choice, Strike):
            self._strike = choice
            if state.map:
                self._attack_on_the_map(state, table, choice)
            else:
                group.make(state, table, Exchange(choice.me, choice.foe, choice.blow.attack, self._response))
        elif choice.verb == "next":
            actions.let_go_by(state, table, state.fighters[state.queue[0]])
        else:
            VERBS[choice.verb].run(state, table, Line(VERBS[choice.verb], choice.values))
        melee_round.settle(state, table)
        return True

    def _attack_on_the_map(self, state: State, table: Table, strike: Strike) -> None:
        orders = orders_of(state, strike.decision().values)
        orders.response, attacks = self._response, strike.me.attacks
        try:
            group.attack(state, table, orders)
        except Refused:  # a step has changed what he sees
            if strike.me.attacks == attacks:
                actions.let_go_by(state, table, strike.me)

    def _answer(self, state: State, exchange: Exchange, natural: int) -> Response:
        tactic = self._tactics[exchange.target.side]
        if tactic == DEFAULT:
            return answers.to(state, exchange, natural, self._strike.blow, self._veteran.threat(self._strike))
        return simple.answer(state, exchange, self._strike, reckless=tactic == "reckless")

    def choose(self, state: State) -> Choice | None:
        if not state.queue:
            return None
        fighters = state.fighters
        me = fighters[state.queue[0]]
        foes = [foe for name in self._foes[me.side] if not (foe := fighters[name]).out]
        if not foes:
            return None
        if self._horrors_due == (state.round, state.pass_) and (
            rolls := horror_rolls(state, [me] if self._earnest else fighters.values())
        ):
            return rolls
        if me.holding:
            if self._tactics[me.side] == DEFAULT and _is_worth_holding(state, me, foes):
                return strikes.let_pass("he keeps his hold, so that his friends can strike")
            return strikes.by(me, "release", "he needs his hands")
        if me.entangled_by or me.held or (me.effects and me.has("held")):
            return strikes.by(me, "escape", "he is caught")
        if me.wrecked and me.stopped:
            return strikes.by(me, "leave", "the machine has stopped")
        if self._any_hidden:
            known = [foe for foe in foes if not foe.hidden]
            if self._earnest and not known:
                return strikes.let_pass(ALL_HIDDEN)
            foes = known or foes
        if self._tactics[me.side] == DEFAULT:
            return self._veteran.choose(state, me, foes)
        return simple.choose(state, self._outlooks, me, foes)


def _is_worth_holding(state: State, me: Fighter, foes: list[Fighter]) -> bool:
    """While he has a free friend for each foe."""
    free = [one for one in state.allies(me) if not (one.has_no_turns or one.held or one.holding)]
    return any(foe.held_by == me.name for foe in foes) and len(free) >= len(foes)


def horror_rolls(state: State, creatures: Iterable[Fighter]) -> Decision | None:
    """Those against one Horror Factor, if any are due."""
    for creature in creatures:
        if creature.horror and (found := horror.due(state, creature)):
            pack, victims = ([one.name for one in some] for some in found)
            return Decision("horror", {"creature": pack, "who": victims}, "they have yet to face it")
    return None


def decide(state: State, tactic: str) -> Decision | None:
    choice = Tactician(state, {one.side: tactic for one in state.fighters.values()}, earnest=True).choose(state)
    return choice.decision() if isinstance(choice, Strike) else choice
