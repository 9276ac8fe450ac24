"""Where a shot goes when it misses, is dodged or goes clean through (B389, B408), with collateral=map."""

from functools import partial

from msgspec.structs import replace

from onmark.battlefield import fire
from onmark.battlefield.field import Field, Obstacle
from onmark.battlefield.hexes import Hex, towards
from onmark.battlefield.lines import ray, sides_of
from onmark.core.table import QUIET, Table
from onmark.game.battlefield.traces import trace
from onmark.gurps.model.attack import Attack, Declaration
from onmark.gurps.model.damage_notation import PIERCING
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.attack import apply, damage_roll, defence, narration, to_hit
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.options import malfunction
from onmark.gurps.rules.character import hit_locations, scores
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.on_map import cover, damages, situation, things, thrown

_AT_BEST = 9
_SHARE_OF_HP = {"unliving": 2, "homogenous": 4}


def can_stray(state: State, attack: Attack) -> bool:
    weapon = attack.weapon
    is_a_shot = weapon.ranged and not (attack.spreads or weapon.malediction or attack.declared.no_collateral)
    return state.options.collateral == "map" and is_a_shot and bool(attack.situation.aim) and attack.fires


class Flight:
    """The line of one shot. It is fixed after the roll to hit, before anyone is knocked back."""

    def __init__(self, state: State, attack: Attack) -> None:
        field = Field(state)
        own, other = field.spot(attack.attacker.name), situation.spot_of(field, attack.target)
        assert other is not None
        self.state, self.attack, self.start = state, attack, own.hexes[0]
        self.reach = min(attack.weapon.max_range or 10**6, field.map.columns + field.map.rows)
        self.met = fire.along(field, own, other, self.reach, partial(situation.stands, state))
        self.some_miss = attack.hits < attack.projectiles

    def follow(self, table: Table, landed: LandedAttack | None) -> None:
        """Of a burst, the shots that did not hit travel as one."""
        attack, beyond = self.attack, [one for one in self.met if one.beyond]
        if attack.unfound or not malfunction.shots_fired(attack):
            return
        with damages.apart(table):
            if self.some_miss:
                self._fly(table, self.met, None)
            elif attack.stopped_by == "dodge":
                self._fly(table, beyond, None)
            if landed and landed.hits:
                left = max(self._left_after(attack.target, hit) for hit in landed.hits)
                if (left := left - cover.dr_met(attack)) > 0:
                    table.tell("The shot goes through {target}.", target=attack.target, by=attack.attacker)
                    self._fly(table, beyond, left)

    def _fly(self, table: Table, obstacles: list[Obstacle], left: int | None) -> None:
        """`left` is the basic damage of a shot that has gone through something. Until then it is not rolled."""
        attack, end = self.attack, ""
        for met in obstacles:
            if met.kind == "window":
                continue
            left = self._meet(table, met, left) if met.kind in ("figure", "object") else 0
            if left is not None and left <= 0:
                end = met.hex
                break
        if table.explaining:
            trace(table, "stray", attack.attacker, self.start, end or self._last_hex())

    def _last_hex(self) -> Hex:
        aim, area = self.attack.situation.aim, Field(self.state).map
        hexes = ray(self.start, aim, self.reach, sides_of(towards(self.start, aim))[0]) if aim != self.start else []
        return [aim, *(hex for hex in hexes if hex in area)][-1]

    def _meet(self, table: Table, met: Obstacle, left: int | None) -> int | None:
        """Gives what is left of the shot: 0 or less if it stops here."""
        state, shooter = self.state, self.attack.attacker
        is_figure = met.kind == "figure"
        victim = state.fighters[met.name] if is_figure else things.stand_in(state.objects[met.name], met.hex)
        stray = self._at(victim, left)
        if (is_figure or met.low) and not _strikes(table, stray):
            return left
        if self.attack.declared.at is not None and is_figure:
            stray.aimed_at = None
        stray.situation = replace(stray.situation, cover=())
        table.tell("{who}'s shot strays to {victim}.", who=shooter, victim=victim)
        if not (is_figure or things.can_be_harmed_by(stray.damage)):
            return 0
        botches = Botches()
        defence.defend(table, stray, botches)
        narration.tell_misses(table, [stray])
        landed = [damage_roll.land(state, table, stray)] if stray.hits else []
        after = self._left_after(victim, landed[0].hits[0]) if landed and landed[0].hits else 0
        outcome = apply.separately(table, victim, landed)
        if isinstance(victim, things.StandIn):
            things.harm(state, table, self.attack, victim, sum(wound.injury for wound in outcome.wounds))
        else:
            apply.conclude(state, table, victim, outcome, botches, by=[shooter])
            thrown.knock_back(state, table, stray, outcome.yards, [self.start])
            if landed:
                damages.after_striking(state, table, stray, victim, by_accident=True)
        return left if stray.stopped_by == "dodge" else after

    def _at(self, victim: Fighter, left: int | None) -> Attack:
        """A deliberate shot at him, with no Aim, no location and nothing from a team."""
        attack = self.attack
        said = Declaration(mod=attack.declared.mod, darkness=attack.declared.darkness, all_out=attack.declared.all_out)
        stray = Attack(attack.attacker, victim, attack.weapon, attack.damage, hit_locations.torso(victim))
        stray.declared, stray.shots, stray.hits, stray.stray = said, attack.shots, 1, True
        stray.damage_bonus, stray.strict = attack.damage_bonus, attack.strict
        stray.situation = replace(situation.of(self.state, stray), cover=())
        if left is not None:
            stray.rolled_damage, stray.damage_bonus, stray.weapon = left, 0, replace(attack.weapon, half_range=0)
        return stray

    def _left_after(self, victim: Fighter, hit: Hit) -> int:
        """As cover, a body gives its HP and its armour twice."""
        damage = hit.damage
        if not (damage.type in (*PIERCING, "imp") or damage.tight_beam) or damage.no_wounding:
            return 0
        if isinstance(victim, things.StandIn):
            dr = victim.as_cover
        else:
            armour = hit_locations.protection(victim, hit.location, damage.type).dr
            dr = scores.now(victim).max_hp // _SHARE_OF_HP.get(scores.now(victim).tolerance, 1) + 2 * armour
        return hit.basic - int(dr / damage.divisor)


def _strikes(table: Table, stray: Attack) -> bool:
    deliberate = to_hit.needed(QUIET, stray)
    needed = table.score("a stray shot", _AT_BEST) + table.mod("no better than if meant", min(0, deliberate - _AT_BEST))
    return needed >= to_hit.LEAST_SKILL and table.check(stray.attacker, "stray", needed, succeeds, stray.target)
