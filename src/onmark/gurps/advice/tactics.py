"""One chooser, for a simulation and for `auto`. It only chooses: the command's own rule then does the thing."""

from collections.abc import Mapping
from functools import lru_cache, partial

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.core.text import fold
from onmark.game.actions import ALL_HIDDEN, Decision
from onmark.gurps.actions.rehearsal import VERBS, refusal_of
from onmark.gurps.advice import stands
from onmark.gurps.advice.players import defences, predicaments, simple
from onmark.gurps.advice.players.choices import Choice, Strike, by, let_pass
from onmark.gurps.advice.players.intents import MOST_WEIGHED
from onmark.gurps.advice.players.matchups import Matchups, at_rest
from onmark.gurps.advice.players.strategy import Strategy, still_standing
from onmark.gurps.advice.players.veteran import Veteran
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import condition
from onmark.gurps.rules.grappling import breaking_free
from onmark.gurps.rules.turn import maneuvers, settling, turns
from onmark.language.command import Line

DEFAULT = "teamwork"
_latest_matchups = lru_cache(maxsize=1)(Matchups)  # in a real fight they seldom change from one turn to the next


class Tactician:
    """In `earnest` it is the real fight: it goes for nobody who is hidden, and leaves a player's defence to him."""

    def __init__(self, state: State, tactics: Mapping[str, str], earnest: bool = False) -> None:
        self._strategy, self._earnest = Strategy(state, tactics), earnest
        self._any_hidden = any(one.hidden for one in state.fighters.values())
        self._most_foes = len(state.fighters) if self._any_hidden or state.map else MOST_WEIGHED
        sides = {one.side for one in state.fighters.values()}
        self._veterans = frozenset(side for side in sides if self._strategy.tactic(side) == DEFAULT)
        matchups = (_latest_matchups if earnest else Matchups)(at_rest(self._strategy.fresh()), self._veterans)
        self._veteran = Veteran(self._strategy, matchups)

    def play_turn(self, state: State, table: Table) -> bool:
        """False, with nothing done, once no foe stands."""
        choice = self.choose(state)
        if choice is None:
            return False
        me = state.fighters[state.up]
        has_begun = me.maneuver != ""
        try:
            if isinstance(choice, Strike):
                choice.play(state, table)
            elif choice.verb == "next":
                turns.pass_turn(me)
            else:
                VERBS[choice.verb].run(state, table, Line(VERBS[choice.verb], choice.values))
        except Refused:  # wounds have put the attack beyond his skill, say
            if not has_begun:
                turns.renew(me)  # the maneuver is taken before the attack roll is checked
            turns.pass_turn(me)
        settling.settle(state, table)
        return True

    def choose(self, state: State) -> Choice | None:
        me = state.fighters.get(state.up)
        if me is None:
            return None
        is_veteran = me.side in self._veterans
        names = self._veteran.bouts[me.name] if is_veteran else self._strategy.foes(me.name)
        if not (foes := still_standing(state, names, self._most_foes)):
            return None
        if why := maneuvers.unable(me):
            struggles = condition.pinned(me) and not maneuvers.unable(me, struggling=True)
            may_try = struggles and not breaking_free.must_wait(state, breaking_free.worst_hold(me))
            return predicaments.escape(me) if may_try else let_pass(f"he is {why}")
        if me.underway:
            return let_pass("he was stopped") if me.underway.attacks else by(me, "move", "he finishes his move")
        if self._any_hidden:
            known = [foe for foe in foes if not foe.hidden]
            if self._earnest and not known:
                return by(me, "defend", ALL_HIDDEN)
            foes = known or foes
        try:
            return self._against(state, me, foes, is_veteran)
        except Refused as refusal:  # the rules will not even let the attack be declared
            return let_pass(str(refusal))

    def _against(self, state: State, me: Fighter, foes: list[Fighter], is_veteran: bool) -> Choice:
        if is_veteran:
            if state.map:
                foes.sort(key=partial(stands.yards_between, state, me))
            choice = self._veteran.choose(state, me, foes)
        else:
            choice = simple.choose(self._strategy, state, me, foes[0])
        if isinstance(choice, Strike) and choice.foe.side in self._veterans:
            self._defend(state, choice)
        return choice

    def _defend(self, state: State, strike: Strike) -> None:
        if not (self._earnest and _is_a_players(state, strike.foe)):
            pair = self._veteran.matchups.between(strike.me.name, strike.foe.name)
            strike.said = defences.with_defence(state, strike, pair.threat, pair.reply.ranged)


def _is_a_players(state: State, fighter: Fighter) -> bool:
    return fighter.real_dice or fold(fighter.side) == fold(state.options.players)


def decide(state: State, tactic: str) -> Decision | None:
    choice = Tactician(state, {one.side: tactic for one in state.fighters.values()}, earnest=True).choose(state)
    decision = choice.decision() if isinstance(choice, Strike) else choice
    if decision and decision.verb != "next" and (why := refusal_of(copier(state)(), decision.verb, decision.values)):
        return let_pass(why)
    return decision
