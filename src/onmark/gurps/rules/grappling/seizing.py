"""Two attacks that wound nobody: a grapple (B370) and a shove (B372)."""

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.attack import Attack, Declaration
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import NO_DAMAGE, Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.declare import declare
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import condition, hit_locations, scores, strength
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.injury import knockback
from onmark.gurps.rules.on_map import thrown
from onmark.gurps.rules.supplies import hands

GRAPPLING_SKILLS = ("judo", "sumo_wrestling", "wrestling")
_NO_GRIP = ("eye", "vitals")


class Harmless(Volley, kw_only=True):
    """Whatever lands is no wound."""

    def before_rolls(self) -> None:
        """So there is no location to roll for one, even on a foe who cannot be seen."""
        for attack in self.attacks:
            attack.aimed_at = attack.aimed_at or hit_locations.torso(attack.target)

    def outcome(self, state: State, table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
        return Outcome([LandedAttack(one.attack) for one in landed])


class Grapple(Harmless, kw_only=True):
    hands: int
    blind: bool = False

    def _place(self, table: Table) -> Location:
        """A foe who cannot be seen is caught anywhere."""
        attack = self.attacks[0]
        place = hit_locations.at_random(table, attack.attacker, attack.target) if self.blind else attack.aimed_at
        if place is None or attack.near_miss or place.part in _NO_GRIP:
            return hit_locations.torso(attack.target)
        return place

    def after_wounds(self, table: Table, outcome: Outcome) -> None:
        attack = self.attacks[0]
        holder, victim = attack.attacker, attack.target
        table.result["success"] = bool(outcome.landed) and not victim.dead
        if table.result["success"]:
            place, was_pinned = self._place(table), condition.pinned(victim)
            holds.take_hold(holder, victim, place.name, self.hands)
            table.tell("{who} grapples {victim} by the {place}.", who=holder, victim=victim, place=place.name)
            if was_pinned and not condition.pinned(victim):
                table.tell("{who} is no longer pinned.", who=victim)

    def move_figure(self, state: State, table: Table, attacks: list[Attack], yards: int) -> None:
        """A hold puts both in one hex: the victim's, unless another hold keeps the holder where he is."""
        holder, victim = attacks[0].attacker, attacks[0].target
        if holds.hold_on(victim, holder):
            thrown.drag(state, table, holder if holds.knot(state, holder, without=victim)[1:] else victim)


def grapple(
    state: State, table: Table, holder: Fighter, victim: Fighter, said: Declaration, wanted: int | None
) -> Grapple:
    """To grapple a foe whom he already holds shifts his grip."""
    on_him = holds.hands_on(victim, holder)
    coils = scores.now(holder).constriction and not hands.free(holder) + on_him and not wanted
    count = 0 if coils else _hands_for(table, holder, hands.free(holder) + on_him, wanted)
    body = _body("grapple", holder, GRAPPLING_SKILLS, NO_DAMAGE, needs_a_hand=not (coils or on_him))
    place = hit_locations.location_named(victim, said.at) if said.at else None
    if place and place.part in _NO_GRIP:
        raise Refused(f"the {place.name} cannot be grappled")
    attack = declare(state, table, holder, victim, body, said)
    if attack.aimed_at is None:
        if said.at:
            raise Refused("a grapple takes hold of one place, so it cannot be random")
    elif penalty := attack.aimed_at.penalty:
        attack.hit_modifiers += (Modifier("halved for a grapple", penalty // 2 - penalty),)
    return Grapple(attacks=[attack], hands=count, blind=attack.aimed_at is None)


def _hands_for(table: Table, fighter: Fighter, free: int, wanted: int | None) -> int:
    """Both, if both are free. That he has any is checked with his other gear."""
    if wanted and wanted > max(1, free):
        table.forbid(f"{fighter.name} has {counted(free, 'hand')} free; stow or release frees another")
    return wanted or max(1, min(2, free))


def _body(name: str, fighter: Fighter, skills: tuple[str, ...], damage: Damage, needs_a_hand: bool) -> Weapon:
    skill = scores.best_unarmed(fighter, skills)
    return Weapon(name=name, skill=skill, damage=damage, unarmed=True, nonlethal=True, hands=int(needs_a_hand))


class Shove(Harmless, kw_only=True):
    """Its damage is doubled, and is only knockback."""

    def outcome(self, state: State, table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
        outcome = super().outcome(state, table, target, landed)
        if not landed:
            return outcome
        basic, each = landed[0].hits[0].basic, knockback.points_a_yard(target)
        yards = knockback.yards_for(target, 2 * basic)
        wording = "A shove: {basic} x 2, at {each} a yard, is {yards:yard}."
        table.explain("B372", wording, basic=basic, each=each, yards=yards)
        wording = "{who} shoves {target}." if yards else "{who} shoves {target}, who does not budge."
        table.tell(wording, who=self.attacks[0].attacker, target=target)
        outcome.knockback = [yards] if yards else []
        return outcome


def shove(state: State, table: Table, pusher: Fighter, foe: Fighter, said: Declaration, wanted: int | None) -> Shove:
    dice = strength.thrust(scores.now(pusher).st)
    if _hands_for(table, pusher, hands.free(pusher), wanted) == 1:
        dice = replace(dice, add=dice.add - dice.count)
    damage = Damage("cr", floored(dice, "cr"), no_wounding=True)
    attack = declare(state, table, pusher, foe, _body("shove", pusher, ("sumo_wrestling",), damage, True), said)
    return Shove(attacks=[attack])
