"""The simulated players. They choose, and the rules of play do the rest."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from onmark.core.errors import AgainstRules, Refused
from onmark.core.table import QUIET, Table
from onmark.game.forecast import copier
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter, Wait
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.odds.sizing import Sizer, Way, subgroups
from onmark.gurps.rules import actions
from onmark.gurps.rules.attack import attack_maneuver, path
from onmark.gurps.rules.character import alternative_abilities, gear, hit_locations, scores
from onmark.gurps.rules.coordinated import coordinated_attack
from onmark.gurps.rules.coordinated.team import Mode, Team
from onmark.gurps.rules.turn import maneuvers, turns
from onmark.language.tokens import quote


class Play(NamedTuple):
    """A coordinated attack that a side means to make on one foe."""

    mode: Mode
    members: list[str]


class Routine(NamedTuple):
    """How one fighter keeps attacking one foe."""

    weapon: int  # its place among his weapons
    damage: Damage
    torso: Location
    known: path.Known | None


class Tactician:
    """Weapons and plans are chosen from the fight as it stood at first, so that each fight is played alike."""

    def __init__(self, state: State, tactics: Mapping[str, str]) -> None:
        self._fresh, self._tactics = copier(state), tactics
        self._first = self._fresh()
        for fighter in self._first.fighters.values():
            maneuvers.suppose_turn(fighter)
        kinds: dict[bytes, int] = {}
        self._kind = {
            name: kinds.setdefault(msgspec.msgpack.encode(msgspec.structs.replace(fighter, name="")), len(kinds))
            for name, fighter in self._first.fighters.items()
        }
        self._foes: dict[str, list[str]] = {}
        self._ranked: dict[tuple[int, int], list[Way]] = {}
        self._places: dict[tuple[str, str], list[int]] = {}
        self._routines: dict[tuple[str, str], Routine | None] = {}
        self._known: dict[tuple[int, int], path.Known] = {}
        self._strikes: dict[str, Attack] = {}  # each one's routine strike, as last made
        self._plays: dict[tuple[str, str], Play | None] = {}
        self._teams: dict[object, tuple[Mode, tuple[int, ...]] | None] = {}

    def play_turn(self, state: State, table: Table) -> bool:
        if not state.up:
            return False
        me, strike = state.fighters[state.up], self._strikes.get(state.up)
        if strike is None or strike.attacker is not me or strike.target.unconscious or strike.target.dead:
            if (foe := self._foe(state, me)) is None:
                return False
            strike = self._routine_strike(me, foe)
        else:
            foe = strike.target
            if strike.stopped_by:
                strike.stopped_by = ""
        try:
            hampered = me.posture != "standing" or me.effects or me.bound or me.crippled or me.severed
            if me.stunned or me.lost_turns or me.off_balance:
                me.to_spend = me.attacks_left = 0
            elif strike is None or hampered or strike.weapon.mishap:
                if not self._act(state, table, me, foe):
                    me.to_spend = me.attacks_left = 0
            elif maneuvers.take(state, table, me, "attack"):
                path.resolve(state, table, strike)
        except AgainstRules:  # wounds have put the blow beyond his skill, say
            me.to_spend = me.attacks_left = 0
        turns.settle(state, table)
        return True

    def _routine_strike(self, me: Fighter, foe: Fighter) -> Attack | None:
        """The strike that he makes turn after turn, if he has only to keep swinging his best weapon by himself."""
        try:
            routine = self._routines[me.name, foe.name]
        except KeyError:
            routine = self._routines[me.name, foe.name] = self._routine(*self._first.named([me.name, foe.name]))
        if routine is None:
            return None
        place, damage, torso, known = routine
        weapon = me.weapons[place]
        strike = self._strikes[me.name] = Attack(me, foe, weapon, damage, torso, known, weapon.rof)
        return strike

    def _routine(self, me: Fighter, foe: Fighter) -> Routine | None:
        weapon, play = self._weapon(me, foe), self._play(me, foe)
        particular = me.sets or me.evaluate or me.cover or weapon.unbalanced or not gear.ready(weapon)
        if particular or weapon not in me.weapons or (play is not None and me.name in play.members):
            return None
        strike, kinds = _strike(me, foe, weapon), (self._kind[me.name], self._kind[foe.name])
        known = self._known.setdefault(kinds, {}) if path.is_routine(strike) else None
        return Routine(me.weapons.index(weapon), strike.damage, hit_locations.torso(foe), known)

    def _play(self, me: Fighter, foe: Fighter) -> Play | None:
        key = me.side, foe.name
        return self._plays[key] if key in self._plays else self._choose_play(*key)

    def _foe(self, state: State, me: Fighter) -> Fighter | None:
        for name in self._foes.get(me.name) or self._choose_foes(me.name):
            foe = state.fighters[name]
            if not (foe.unconscious or foe.dead):
                return foe
        return None

    def _choose_foes(self, name: str) -> list[str]:
        """In the order that he goes for them: the weakest first, and last of all those whom he cannot hurt."""
        me, everyone = self._first.fighters[name], self._first.fighters.values()
        foes = sorted((one for one in everyone if one.side != me.side), key=lambda one: one.hp)
        if foes and self._tactics.get(me.side) == "spread":
            place = [one for one in everyone if one.side == me.side].index(me) % len(foes)
            foes = foes[place:] + foes[:place]
        foes.sort(key=lambda foe: not any(way.worth for way in self._ways(me, foe)))
        self._foes[name] = [foe.name for foe in foes]
        return self._foes[name]

    def _ways(self, me: Fighter, foe: Fighter) -> list[Way]:
        """His weapons against that foe, best first."""
        key = self._kind[me.name], self._kind[foe.name]
        if key not in self._ranked:
            me, foe = self._first.fighters[me.name], self._first.fighters[foe.name]
            sizer, weapons = (
                Sizer(self._first, foe),
                [one for one in me.weapons if one.damage and one.mishap != "broken"],
            )
            ways = [sizer.way(_strike(me, foe, weapon)) for weapon in weapons or [gear.punch(me)]]
            self._ranked[key] = sorted(ways, key=Way.value, reverse=True)
        return self._ranked[key]

    def _weapon(self, me: Fighter, foe: Fighter) -> Weapon:
        """The best that he can use or get ready."""
        places = self._places.get((me.name, foe.name))
        if places is None:
            names = [weapon.name for weapon in me.weapons]
            ranked = [way.strike.weapon.name for way in self._ways(me, foe)]
            places = self._places[me.name, foe.name] = [names.index(name) for name in ranked if name in names]
        for place in places:
            weapon = me.weapons[place]
            if weapon.mishap != "broken" and not weapon.disabled and (not weapon.set or _available(me, weapon)):
                return weapon
        return gear.punch(me)

    def _act(self, state: State, table: Table, me: Fighter, foe: Fighter) -> bool:
        """False if there is nothing more that he can do this turn."""
        if me.effects and scores.helpless(me):
            return False
        weapon = self._weapon(me, foe)
        unready = me.bound or weapon.off or weapon.holstered or weapon.mishap or me.posture != "standing"
        if unready and self._get_ready(state, table, me, weapon):
            return True
        play = self._play(me, foe)
        teamed = play is not None and me.name in play.members and not me.attacks_left
        if not (play and teamed and self._join(state, table, me, foe, play)):
            _attack(state, table, _strike(me, foe, weapon))
        return True

    def _get_ready(self, state: State, table: Table, me: Fighter, weapon: Weapon) -> bool:
        """Whether he had to spend a maneuver on it."""
        group = alternative_abilities.set_of(me, weapon)
        if me.bound:
            actions.escape(state, table, me)
        elif weapon.holstered or weapon.mishap:
            actions.ready(state, table, me, weapon)
        elif weapon.off and not (group and alternative_abilities.is_free(me, group, weapon.setting)):
            actions.switch(state, table, me, weapon, on=True)
        elif me.posture != "standing" and not actions.lame(me) and not me.attacks_left:
            if me.posture not in ("kneeling", "crouching"):
                actions.change_posture(state, table, me, "standing")
                return True
            me.posture = "standing"  # in place of the attack's step
            return False
        else:
            return False
        return True

    def _join(self, state: State, table: Table, me: Fighter, foe: Fighter, play: Play) -> bool:
        """Wait for the slower members, or lead those who have waited. False if he is on his own after all."""
        realistic = state.options.campaign == "realistic"
        able = [one for one in state.named(play.members) if one is me or self._can_join(one, foe)]
        if len(able) < 2:
            return False
        if realistic and me.side not in state.instructed:
            if self._tactics.get(me.side, "teamwork") == "teamwork" or me is not max(
                able, key=lambda one: scores.leadership(QUIET, one)
            ):
                return False
            coordinated_attack.instruct(state, table, me, signals=False)
            return True
        if any(state.order.index(one.name) > state.turn for one in able):
            if maneuvers.wait(state, table, me, Wait()):
                table.tell("{who} waits.", who=me)
            return True
        ready = [one for one in able if one is me or one.waiting]
        team = Team(play.mode, foe, [_strike(one, foe, self._weapon(one, foe)) for one in ready])
        if len(ready) > 1 and coordinated_attack.can_all_hit(team):
            if coordinated_attack.begin(state, table, team):
                coordinated_attack.resolve(state, table, team)
            return True
        for one in ready:
            if one is not me:
                _attack(state, table, _strike(one, foe, self._weapon(one, foe)))
        return False

    def _can_join(self, fighter: Fighter, foe: Fighter) -> bool:
        able = not (maneuvers.stuck(fighter) or fighter.off_balance or fighter.bound or fighter.posture == "prone")
        return able and gear.ready(self._weapon(fighter, foe))

    def _choose_play(self, side: str, foe_name: str) -> Play | None:
        tactic, first = self._tactics.get(side, "teamwork"), self._first
        foe, realistic = first.fighters[foe_name], first.options.campaign == "realistic"
        members = [
            one for one in first.fighters.values() if one.side == side and not one.out and not (realistic and one.mute)
        ]
        key = tactic, self._kind[foe_name], *(self._kind[one.name] for one in members)
        if key not in self._teams:
            alone = tactic in ("focus", "spread") or len(members) < 2
            self._teams[key] = None if alone else self._best_team(tactic, members, foe)
        found = self._teams[key]
        self._plays[side, foe_name] = found and Play(found[0], [members[place].name for place in found[1]])
        return self._plays[side, foe_name]

    def _best_team(self, tactic: str, members: list[Fighter], foe: Fighter) -> tuple[Mode, tuple[int, ...]] | None:
        sizer, options = Sizer(self._first, foe), [self._ways(one, foe)[:1] for one in members]
        modes: list[Mode] = [mode for mode in ("overwhelm", "wound") if tactic in (mode, "teamwork")]
        best: tuple[float, Mode, tuple[int, ...]] | None = None
        for mode in modes:
            sized = [(sizer.together(mode, [options[place] for place in team])[0], team) for team in subgroups(options)]
            gains = [
                (worth - sum(options[place][0].value() for place in team), worth, team)
                for worth, team in sized
                if worth
            ]
            if not gains:
                continue
            if tactic != "teamwork":
                return mode, max(gains, key=lambda one: one[1])[2]
            gain, worth, team = max(gains, key=lambda one: one[foe.supernatural_durability])
            if foe.supernatural_durability or gain > -worth / 5:  # close enough to be worth reckoning exactly
                gain = self._exact_gain(mode, [members[place].name for place in team], foe.name)
                best = (gain, mode, team) if gain > (best[0] if best else 1e-9) else best
        return best and (best[1], best[2])

    def _exact_gain(self, mode: Mode, names: list[str], foe_name: str) -> float:
        """Over attacking separately: in injury or, against one whom injury does not stop, in the chance to drop him."""
        from onmark.gurps.odds.lines import odds_of_text

        weapons = [self._weapon(self._first.fighters[name], self._first.fighters[foe_name]) for name in names]
        keys = f"with={','.join(quote(one.name) for one in weapons)} shots={','.join(str(one.rof) for one in weapons)}"
        rest = f"{' '.join(map(quote, names))} vs {quote(foe_name)} {keys} !"
        try:
            found = [odds_of_text(self._fresh(), f"{verb} {rest}") for verb in (f"coord {mode}", "attack")]
        except Refused:
            return 0.0
        durable = self._first.fighters[foe_name].supernatural_durability
        together, apart = (odds.chances["drop"] if durable else odds.mean("injury") for odds in found)
        # Against one who will fall this round anyway, those who strike alone can turn to the next foe.
        return 0.0 if not durable and apart > self._first.fighters[foe_name].hp else together - apart


def _strike(me: Fighter, foe: Fighter, weapon: Weapon) -> Attack:
    return Attack(
        me, foe, weapon, weapon.damage or path.damage_of(me, weapon), hit_locations.torso(foe), shots=weapon.rof
    )


def _attack(state: State, table: Table, strike: Attack) -> None:
    me = strike.attacker
    path.wield(state, table, me, strike.weapon)
    if maneuvers.take(state, table, me, "attack"):
        path.resolve(state, table, strike)
        attack_maneuver.end(state, table, me, strike.weapon)


def _available(me: Fighter, weapon: Weapon) -> bool:
    group = alternative_abilities.set_of(me, weapon)
    if group is None or group.locked or group.attacked_with not in ("", weapon.setting):
        return group is None
    return not any(part.disabled for part in alternative_abilities.members(me, group))
