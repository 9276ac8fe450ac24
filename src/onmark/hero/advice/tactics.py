"""One chooser, for a simulation and for `auto`. It only chooses: the command's own rule then does the thing."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.actions import ALL_HIDDEN, Decision
from onmark.hero.advice.players import footwork, predicaments
from onmark.hero.advice.players.choices import PASS, Choice, Strike, by, is_a_pass, let_pass
from onmark.hero.advice.players.defences import Defender
from onmark.hero.advice.players.matchups import Matchups, unhurt
from onmark.hero.advice.players.options import Option
from onmark.hero.advice.players.simple import Simple
from onmark.hero.advice.players.teams import Teams
from onmark.hero.advice.players.veteran import Veteran
from onmark.hero.commands import COMMANDS
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.odds.copies import encode
from onmark.hero.rules import health
from onmark.hero.rules.turn import order, phases
from onmark.language.command import Line

DEFAULT = "teamwork"
_VERBS = {command.verb: command for command in COMMANDS}
_PAYS = 1.05  # what coordinating must gain
_PAYS_FOR_WAITING = 1.2  # the same, if a foe gets to act while the faster ones hold
_STUNNED = let_pass("he recovers from being Stunned")


@lru_cache(maxsize=4)
def _players_for(line_up: bytes) -> tuple[Simple, Veteran, Teams, Defender]:
    """What they have worked out depends on nothing else, so one `auto` after another shares it."""
    matchups = Matchups(msgspec.msgpack.decode(line_up, type=State))
    veteran = Veteran(matchups)
    return Simple(matchups), veteran, Teams(veteran), Defender(veteran)


class Tactician:
    """In `earnest` it is the real fight: it goes for nobody who is hidden, and decides nothing for a player."""

    def __init__(self, state: State, tactics: Mapping[str, str], earnest: bool = False) -> None:
        self._tactics = {one.side: tactics.get(one.side, DEFAULT) for one in state.fighters.values()}
        self._earnest = earnest
        self._simple, self._veteran, self._teams, self._defender = _players_for(encode(unhurt(state)))
        self._kind_of = self._veteran.matchups.kind_of

    def play(self, state: State, table: Table) -> bool:
        """False, with nothing done, once no foe stands. Most choices are legal, so he checks only after a refusal."""
        choice = self.choose(state, careful=False)
        if choice is None:
            return False
        if not _played(state, table, choice):
            choice = self.choose(state, careful=True) or PASS
            if not _played(state, table, choice):
                for fighter in state.named(list(choice.declared)) if isinstance(choice, Strike) else ():
                    health.lose_held_action(fighter)
                order.end_turn(state, table)
        order.settle(state, table)
        return True

    def choose(self, state: State, careful: bool) -> Choice | None:
        me = order.up(state)
        first = me or next((one for one in state.fighters.values() if not (one.out or one.bystander)), None)
        if first is None:
            return None
        foes, friends, anyone_holds, winding = [], [], False, None
        for one in state.fighters.values():
            if one.halves_held:
                anyone_holds = True
            if one.side == first.side:
                if not one.bystander:
                    friends.append(one)
            elif not (one.bystander or one.out):
                foes.append(one)
                if one.windup is not None and not one.windup.paid and first.name in one.windup.targets:
                    winding = one
        if not foes:
            return None
        if me is None:
            return let_pass("nobody can act")
        if anyone_holds and (held := self._of_other_sides(state, me)):
            return held
        choice = self._own(state, me, foes, friends, winding, careful)
        if len(friends) > 1 and (anyone_holds or len(state.queue) > 1) and self._tactics[me.side] != "solo":
            choice = self._as_a_team(state, me, choice, anyone_holds)
        return self._defended(state, choice) if isinstance(choice, Strike) else choice

    def _own(
        self,
        state: State,
        me: Fighter,
        foes: list[Fighter],
        friends: list[Fighter],
        winding: Fighter | None,
        careful: bool,
    ) -> Choice:
        if me.stunned:
            return _STUNNED
        if self._earnest and not (foes := [foe for foe in foes if not foe.hidden]):
            return by(me, "dodge", ALL_HIDDEN)
        is_veteran = self._tactics[me.side] == DEFAULT
        if is_veteran and winding in foes and winding and (step := footwork.step_away(state, me, winding)):
            return step
        coping = predicaments.cope(state, me)
        if not is_veteran:
            return coping or predicaments.look_for(state, me, foes[0]) or self._simple.choose(state, me, foes)
        if coping:
            return self._despite(coping, state, me, foes, friends) or coping
        choice = self._veteran.choose(state, me, foes, friends, careful)
        if isinstance(choice, Strike):
            return (choice.option and predicaments.look_for(state, me, choice.foe)) or choice
        return (is_a_pass(choice) and predicaments.break_out(state, me)) or choice

    def _despite(
        self, coping: Decision, state: State, me: Fighter, foes: list[Fighter], friends: list[Fighter]
    ) -> Choice | None:
        """A veteran stays down for a Recovery, which takes the whole phase, and fights on when he is held fast."""
        if coping.verb == "stand":
            choice = self._veteran.choose(state, me, foes, friends, careful=False)
            return choice if isinstance(choice, Decision) and choice.verb == "recover" else None
        if coping.verb == "escape" and predicaments.is_held_fast(state, me):
            choice = self._veteran.choose(state, me, foes, friends, careful=True)
            return choice if isinstance(choice, Strike) else None
        return None

    def _defended(self, state: State, strike: Strike) -> Strike:
        foe = strike.foe
        if strike.option is not None and self._tactics[foe.side] == DEFAULT and not self._is_a_players(state, foe):
            strike.reaction = self._defender.reaction(state, foe, strike.option, len(strike.declared))
        return strike

    def _is_a_players(self, state: State, fighter: Fighter) -> bool:
        return self._earnest and (fighter.real_dice or fighter.side == state.options.players)

    # Coordinating: the faster ones hold, and all go when the last is up.

    def _as_a_team(self, state: State, me: Fighter, choice: Choice, anyone_holds: bool) -> Choice:
        holders = self._holders(state, me.side) if anyone_holds else []
        later = self._still_to_come(state, me.side) if len(state.queue) > 1 else []
        joins = [me] if isinstance(choice, Strike) and choice.option is not None else []
        if not later:
            return (self._go_now(state, holders, joins) if holders else None) or choice
        if joins and isinstance(choice, Strike) and self._waits(state, [*holders, me, *later], choice.foe):
            return by(me, "hold", f"he waits to strike together with {later[-1].name}")
        return choice

    def _of_other_sides(self, state: State, me: Fighter) -> Strike | None:
        """Those who hold for an ally who can no longer come."""
        sides = [] if self._earnest else [one.side for one in state.fighters.values() if one.halves_held]
        for side in sides:
            if side != me.side and not self._still_to_come(state, side):
                holders = self._holders(state, side)
                if holders and (strike := self._go_now(state, holders, [])):
                    return self._defended(state, strike)
        return None

    def _holders(self, state: State, side: str) -> list[Fighter]:
        holders = [one for one in state.fighters.values() if one.halves_held and one.side == side]
        able = [one for one in holders if one.name != state.queue[0] and not phases.unable(one)]
        return [one for one in able if not (self._earnest and (one.real_dice or one.trigger))]

    def _still_to_come(self, state: State, side: str) -> list[Fighter]:
        """Those of a side who will act later in this segment."""
        later = []
        for name in state.queue[1:]:
            one = state.fighters[name]
            is_free = one.side == side and not (one.aborted or one.halves_held or one.out or one.stunned)
            if is_free and not (self._earnest and one.real_dice):
                later.append(one)
        return later

    def _waits(self, state: State, team: list[Fighter], foe: Fighter) -> bool:
        if self._tactics[team[0].side] != DEFAULT:
            return True
        gain, options = self._teams.against(tuple([self._kind_of[one.name] for one in team]), self._kind_of[foe.name])
        if gain < _PAYS or foe.stunned or not _are_ready(state, team, options, foe):
            return False
        before_last = state.named(state.queue[: state.queue.index(team[-1].name)])
        return gain >= _PAYS_FOR_WAITING or all(one.side == team[0].side or one.out for one in before_last)

    def _go_now(self, state: State, holders: list[Fighter], joining: list[Fighter]) -> Strike | None:
        """Together if that still pays, and otherwise the first of them who has an attack to make."""
        team, side = [*holders, *joining], holders[0].side
        friends = [one for one in state.fighters.values() if one.side == side and not one.bystander]
        foes = [one for one in state.fighters.values() if one.side != side and not (one.out or one.bystander)]
        if not (foes := [foe for foe in foes if not (self._earnest and foe.hidden)]):
            return None
        if len(team) > 1 and (strike := self._together(state, team, foes)):
            return strike
        choices = (self._own(state, one, foes, friends, None, careful=True) for one in holders)
        return next((choice for choice in choices if isinstance(choice, Strike)), None)

    def _together(self, state: State, team: list[Fighter], foes: list[Fighter]) -> Strike | None:
        if self._tactics[team[0].side] != DEFAULT:
            return self._simple.together(state, team, foes)
        best, to_beat, kinds = None, 1.0, tuple(self._kind_of[one.name] for one in team)
        for foe in self._veteran.weighed(state, team[0], foes):
            gain, options = self._teams.against(kinds, self._kind_of[foe.name])
            if gain > to_beat and not foe.stunned and _are_ready(state, team, options, foe):
                declared = {one.name: option.declared for one, option in zip(team, options, strict=True)}
                best, to_beat = Strike(declared, foe, "together they are likelier to Stun {foe}", options[0]), gain
        return best


def _are_ready(state: State, team: list[Fighter], options: list[Option], foe: Fighter) -> bool:
    """On a map, an area might catch one of the others."""
    if state.map is not None and any(option.attack.weapon.at_a_spot for option in options):
        return False
    pairs = list(zip(team, options, strict=True))
    return all(option.is_affordable(state, one) for one, option in pairs) and all(
        option.is_allowed(state, one, foe) for one, option in pairs
    )


def _played(state: State, table: Table, choice: Choice) -> bool:
    try:
        if isinstance(choice, Strike):
            choice.play(state, table)
        elif is_a_pass(choice):
            order.end_turn(state, table)
        else:
            command = _VERBS[choice.verb]
            command.run(state, table, Line(command, choice.values))
    except Refused:
        return False
    return True


def decide(state: State, tactic: str) -> Decision | None:
    """The side that is up plays this tactic, and so do those whom it attacks."""
    tactician = Tactician(state, {one.side: tactic for one in state.fighters.values()}, earnest=True)
    choice = tactician.choose(state, careful=True)
    return choice.decision() if isinstance(choice, Strike) else choice
