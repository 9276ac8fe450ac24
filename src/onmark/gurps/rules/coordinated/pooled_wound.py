"""A Wound attack: all the hits make one wound, and one push."""

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.gurps.model.body import Location
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.coordinated.team import RULE, Team, TeamVolley
from onmark.gurps.rules.injury import knockback, wounds
from onmark.gurps.rules.injury.penetration import TENTHS, Hit
from onmark.gurps.rules.injury.wounds import Wound


class PooledWound(TeamVolley, kw_only=True):
    def outcome(self, state: State, table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
        if not landed:
            return Outcome()
        hits = [hit for one in landed for hit in one.hits]
        wound = one_wound(
            self.team,
            tenths=sum(map(pooled_tenths, hits)),
            major=any(map(wounds.is_always_major, hits)),
            on_target=any(not one.attack.near_miss for one in landed),
        )
        for hit in hits:
            wounds.add_side_effects(target, wound, hit)
        push = sum(pooled_push(state, hit) for hit in hits)
        yards = knockback.yards_for(target, push)
        tiring = sum(hit.injury for hit in hits if hit.damage.type == "fat")
        outcome = Outcome(landed, [wound], [yards] if yards else [], tiring)
        if table.explaining:
            _tell_resisted(table, target, landed)
            _explain_wound(table, hits, wound)
            _explain_push(state, table, target, hits, push)
            _tell_wound(table, target, outcome)
        return outcome


def check_one_spot(table: Table, team: Team) -> None:
    first, *rest = team.attacks
    if any(attack.aimed_at is None for attack in team.attacks):
        raise Refused("a Wound attack is aimed at one location, so it cannot be random")
    if any(attack.aimed_at != first.aimed_at or attack.situation.arc != first.situation.arc for attack in rest):
        table.forbid("in a Wound attack everyone strikes one hit location, from one side")


def pooled_tenths(hit: Hit) -> int:
    """What one hit adds to the one wound, in tenths of a HP, so that blunt trauma is added before it is rounded."""
    return 0 if hit.damage.type == "fat" else TENTHS * hit.injury + hit.blunt_trauma


def pooled_push(state: State, hit: Hit) -> int:
    """What one hit adds to the knockback."""
    push = hit.basic if state.options.knockback_pool == "all" and not hit.damage.no_knockback else hit.push
    return 2 * push if hit.damage.double_knockback else push


def one_wound(team: Team, tenths: int, major: bool, on_target: bool) -> Wound:
    return wounds.wound_of(team.target, wound_location(team, on_target), tenths // TENTHS, major)


def wound_location(team: Team, on_target: bool) -> Location:
    """Where they all aimed, unless every hit was a near miss that struck the torso."""
    aimed_at = team.attacks[0].aimed_at
    return aimed_at if aimed_at is not None and on_target else hit_locations.torso(team.target)


def _tell_resisted(table: Table, target: Fighter, landed: list[LandedAttack]) -> None:
    for attack in (one.attack for one in landed if one.resisted):
        table.tell("{target} resists {who}'s {weapon}.", target=target, who=attack.attacker, weapon=attack.weapon.name)


def _explain_wound(table: Table, hits: list[Hit], wound: Wound) -> None:
    parts = [str(hit.injury) for hit in hits if hit.injury and pooled_tenths(hit)]
    if blunt_trauma := sum(hit.blunt_trauma for hit in hits):
        parts.append(f"{blunt_trauma // TENTHS} of blunt trauma")
    if len(parts) > 1 or blunt_trauma:
        injury = wound.uncapped or wound.injury
        table.explain(RULE, "One wound: {parts} = {injury}.", parts=" + ".join(parts), injury=injury)
    bruising = {hit.damage.type for hit in hits if hit.blunt_trauma}
    if "cr" in bruising and len(bruising) > 1:
        table.ruling("mixed blunt trauma is (2 x crushing + the rest) / 10")
    if wound.uncapped > wound.injury:
        table.ruling("a limb's cap applies once, to the sum")


def _explain_push(state: State, table: Table, target: Fighter, hits: list[Hit], push: int) -> None:
    if any(pooled_push(state, hit) != hit.basic or not hit.push for hit in hits):
        wording = "knockback pools damage by knockback_pool={pool}; dkb counts double, nkb not at all"
        table.ruling(wording, pool=state.options.knockback_pool)
    facts = {"push": push, "each": knockback.points_a_yard(target), "yards": knockback.yards_for(target, push)}
    table.explain(RULE, "Knockback: {push} damage in all, at {each} a yard, is {yards:yard}.", **facts)


def _tell_wound(table: Table, target: Fighter, outcome: Outcome) -> None:
    (wound,), attackers = outcome.wounds, [one.attack.attacker for one in outcome.landed]
    wording = "{who} hit {target}" if len(attackers) > 1 else "{who} hits {target}"
    if wound.location is not hit_locations.torso(target):
        wording += " in the {place}"
    if wound.injury:
        wording += "[ for one wound of {lost}]"
    if outcome.fatigue:
        wording += "[ for {tired} FP]"
    if not (wound.injury or outcome.fatigue) and any(one.hits for one in outcome.landed):
        wording += " without harm"
    place = wound.location.name
    table.tell(wording + ".", who=attackers, target=target, place=place, lost=wound.injury, tired=outcome.fatigue)
