"""The default tactic: what he does with his turn, and how boldly he strikes."""

from functools import cache
from math import ceil

from msgspec.structs import replace

from onmark.core.caching import Lookup
from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.gurps.advice.players import footwork, intents, predicaments, readiness, spellcraft, teams
from onmark.gurps.advice.players.bouts import Bout
from onmark.gurps.advice.players.choices import Choice, Strike, by
from onmark.gurps.advice.players.intents import MOST_WEIGHED, Intent
from onmark.gurps.advice.players.matchups import SLIGHT, Arm, Matchups, Pair, Pick, weapon_of
from onmark.gurps.advice.players.strategy import Strategy, best_attack, still_standing
from onmark.gurps.advice.players.worth import plight_of, stance_of
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import defence_limits, to_hit
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.character import condition, hit_locations
from onmark.gurps.rules.magic import spellbook
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.gurps.rules.on_map import cover

_CAUTION = 3.0  # a foe does more to an open target than his plainest attack would
_FAIR_CAST = 0.4  # the least chance at which he tries a spell


class Veteran:
    def __init__(self, strategy: Strategy, matchups: Matchups) -> None:
        self._strategy, self.matchups = strategy, matchups
        self.bouts, self._friends = Lookup(self._bouts_of), Lookup(self._friends_of)
        self._cures, self._workings = cache(self._cures_of), cache(self._workings_against)

    def _bouts_of(self, name: str) -> dict[str, Bout]:
        """By the foe's name, the weightiest first."""
        fighters = self._strategy.first.fighters
        foes = [one.name for one in fighters.values() if one.side != fighters[name].side and not one.bystander]
        bouts = {foe: Bout(self._strategy, self.matchups, name, foe) for foe in foes}
        return dict(sorted(bouts.items(), key=lambda item: -item[1].pair.weight))

    def _friends_of(self, side: str) -> list[str]:
        return [one.name for one in self._strategy.first.fighters.values() if one.side == side and not one.bystander]

    def _cures_of(self, me: str) -> list[Spell]:
        state, caster = self.matchups.state, self.matchups.state.fighters[me]
        return [
            one
            for one in caster.spells
            if one.heals and one.kind == "regular" and spellcraft.is_castable(state, caster, one)
        ]

    def _workings_against(self, me: str, foe: str) -> list[spellcraft.Working]:
        return spellcraft.against(self.matchups.state, self.matchups.state.fighters[me], self.matchups.victim(foe))

    def choose(self, state: State, me: Fighter, foes: list[Fighter]) -> Choice:
        """`foes` are those of his list who stand."""
        if me.casting and me.concentrating:
            return Decision("cast", {"who": me.name, "spell": me.casting.spell}, "he has begun it")
        bouts = self.bouts[me.name]
        intent = intents.choose(state, me, foes, bouts)
        foe, arm, weapon, bout = intent.foe, intent.arm, intent.weapon, bouts[intent.foe.name]
        if (me.held or me.grips or me.on_fire or me.bound) and (way_out := predicaments.deal_with(state, me, weapon)):
            return way_out
        if me.spells and readiness.may_cast(me) and (spell := self._spell(state, me, foes, intent, bout.pair)):
            return spell
        if not (intent.in_hand or arm.energy) and (first := predicaments.get_ready(state, me, weapon)):
            return first
        if me.posture != "standing" and not weapon.ranged and (first := predicaments.get_up(me)):
            return first
        if intent.move:
            return intent.move
        if arm.energy and not me.charge:
            return spellcraft.casts(me, weapon.spell, arm.energy, f"it is his best attack on {foe.name}")
        joined = teams.join(self._strategy, state, me, foe)
        return joined or self._strike(state, me, foe, bout, arm, weapon, foes[:MOST_WEIGHED])

    def _spell(self, state: State, me: Fighter, foes: list[Fighter], intent: Intent, pair: Pair) -> Decision | None:
        """One that needs no attack, if that is worth more."""
        found, foe, to_beat = None, intent.foe, intent.value
        for value, name, amount in () if condition.helpless(foe) else self._workings(pair.me, pair.foe):
            if value <= to_beat:
                break
            cast = Cast(me, spellbook.named(me, name), [foe], amount)
            if (now := spellcraft.from_here(state, cast)) > _FAIR_CAST:
                near = [one for one in foes[:MOST_WEIGHED] if readiness.can_soon_attack(state, one, me)]
                value *= spellcraft.despite_attacks(state, cast, self._attention(state, me, near))
                if value > to_beat:
                    to_beat, found = value * now, spellcraft.casts(me, name, amount, "it beats his attacks", foe)
        if cures := self._cures(pair.me):
            friends = [one for one in state.named(self._friends[me.side]) if not one.out]
            for (value, name, amount), patient, from_nearer in spellcraft.cures(state, me, cures, friends):
                why = f"{patient.name} is badly hurt"
                if from_nearer > max(value, to_beat, SLIGHT) and (move := footwork.towards(state, me, patient, why)):
                    to_beat, found = from_nearer, move
                elif value > max(to_beat, SLIGHT):
                    to_beat, found = value, spellcraft.casts(me, name, amount, why, patient)
        return found

    def _strike(
        self, state: State, me: Fighter, foe: Fighter, bout: Bout, arm: Arm, weapon: Weapon, foes: list[Fighter]
    ) -> Choice:
        if (blows := bout.blows[arm]) is None:
            return Strike(me, foe, weapon, "it is all that he has")
        hampered = bool(me.effects or me.held or me.crippled or me.severed or foe.effects or state.map)
        offset, plight, is_open = me.shock, plight_of(foe), condition.pinned(foe) if foe.held else False
        unusual = me.posture != "standing" or me.on_fire or me.aim or me.evaluate or me.maneuver
        if hampered or unusual or (weapon.ranged and foe.posture != "standing") or not bout.has_steady_skill:
            attack = best_attack(state, QUIET, me, foe, weapon)
            offset, is_open = to_hit.needed(QUIET, attack) - blows.skill, bool(defence_limits.defenceless(attack))
            if attack.situation.cover or attack.aimed_at is None:
                plight = replace(plight, lost=(*plight.lost, *_out_of_sight(attack)))
        fp = 0 if me.raging or me.effects or weapon.fp or me.spells else _fp_to_spare(me)
        stance = stance_of(foe, me, is_open)
        plain, pick, bold = bout.picks[arm, offset, stance, plight, fp, hampered]
        if me.attacks_left or me.rapid or me.effort:  # the rest are chosen once in a turn
            pick = bold = plain
        elif weapon.ranged and weapon.acc and not (me.aim or me.raging or me.held):
            aimed = bout.picks[arm, offset + weapon.acc, stance, plight, fp, hampered][1]
            if aimed.value > 2 * pick.value and self._may_aim(state, me, foe, foes):
                return by(me, "aim", "one aimed shot is worth more than two snap shots", target=foe.name)
        if bold is not pick and self._dares(state, me, bout.pair, foes, bold.value - pick.value):
            pick = bold
        if pick.value <= 0 and not (me.attacks_left or me.raging):
            may_be_lucky = blows.skill + offset >= to_hit.LEAST_SKILL and state.options.critical_tables
            if not may_be_lucky:
                return by(me, "defend", f"he can do nothing to {foe.name} just now")
        rises = me.posture == "kneeling" and predicaments.wants_to_stand(me) and not me.stepped
        return Strike(me, foe, weapon_of(me, pick.arm), _why(foe, pick), pick.said, pick.rapid, rises)

    def _may_aim(self, state: State, me: Fighter, foe: Fighter, foes: list[Fighter]) -> bool:
        """Any defence would spoil it."""
        if not sight.sees(me, foe, state.options.darkness):
            return False
        return state.map is not None or self._attention(state, me, foes) < 0.5

    def _attention(self, state: State, me: Fighter, foes: list[Fighter]) -> float:
        """How many attacks he may expect before his next turn."""
        able = 0
        for foe in foes:
            able += not foe.stunned
        return able / len(still_standing(state, self._friends[me.side], MOST_WEIGHED))

    def _dares(self, state: State, me: Fighter, pair: Pair, foes: list[Fighter], gain: float) -> bool:
        """Whether an All-Out Attack gains more than it lays him open to."""
        if me.raging:
            return True
        if state.options.hesitates(me):
            return False
        risk, threats, bouts = 0.0, 0, self.bouts[me.name]
        for foe in foes:
            if not foe.stunned and foe.posture != "prone":
                risk, threats = risk + bouts[foe.name].pair.risk, threats + 1
        if not threats:
            return gain > 0
        weight = pair.exchange / 2 if me.hp * 3 < me.max_hp else pair.exchange
        if gain <= _CAUTION * risk * weight / MOST_WEIGHED:  # however many friends share their attention
            return False
        return gain > _CAUTION * (risk / threats * self._attention(state, me, foes) * weight)


def _fp_to_spare(me: Fighter) -> int:
    """For extra effort in one turn. He keeps one in hand above the third at which he would tire."""
    return min(2, max(0, me.fp - ceil(me.max_fp / 3) - 1))


def _out_of_sight(attack: Attack) -> list[str]:
    places = hit_locations.body_of(attack.target).locations
    return [one.name for one in places if attack.aimed_at is None or cover.shows(attack, one) == "none"]


def _why(foe: Fighter, pick: Pick) -> str:
    if pick.said.all_out:
        return "it gains more against {foe} than it lays him open to"
    if foe.stunned or foe.maneuver == "all-out attack":
        return "{foe} can hardly defend"
    return "{foe} is nearly down" if foe.hp * 3 < foe.max_hp else "{foe} is the threat that he can soonest stop"
