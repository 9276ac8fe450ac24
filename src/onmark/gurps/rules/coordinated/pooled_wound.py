"""A Wound attack: all the hits make one wound, and one push."""

from onmark.core.table import Table
from onmark.gurps.model.body import Location
from onmark.gurps.model.state import State
from onmark.gurps.rules.attack import apply
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.coordinated.team import RULE, Team
from onmark.gurps.rules.injury import knockback, wounds
from onmark.gurps.rules.injury.penetration import Hit


def pooled_push(state: State, hit: Hit) -> int:
    """What one hit adds to a Wound attack's knockback."""
    damage = hit.blow.damage
    push = hit.basic if state.options.knockback_pool == "all" and not damage.no_knockback else hit.push
    return push * (2 if damage.double_knockback else 1)


def pooled_tenths(hit: Hit) -> int:
    """What one hit adds to the one wound, in tenths of a HP, so that blunt trauma is added before it is rounded."""
    return 0 if hit.blow.damage.type == "fat" else 10 * hit.injury + hit.bruise


def wound_location(team: Team, on_target: bool) -> Location:
    """Where they all aimed, unless every hit was a near miss that struck the torso."""
    aimed_at = team.strikes[0].aimed_at
    return aimed_at if aimed_at is not None and on_target else hit_locations.torso(team.target)


def as_one(state: State, table: Table, team: Team, landed: list[LandedAttack], harm: Outcome) -> None:
    target, hits = team.target, [hit for one in landed for hit in one.hits]
    harm.fatigue = sum(hit.injury for hit in hits if hit.blow.damage.type == "fat")
    major = any(hit.blow.critical.major and hit.through for hit in hits)
    location = wound_location(team, any(not one.strike.near_miss for one in landed))
    wound = wounds.wound_of(target, location, sum(map(pooled_tenths, hits)) // 10, major)
    for hit in hits:
        wound.toll |= apply.side_effects(hit)
        wound.double_shock = wound.double_shock or apply.doubles_shock(target, hit)
    push = sum(pooled_push(state, hit) for hit in hits)
    yards = push // knockback.points_a_yard(target)
    harm.wounds, harm.shoves = [wound], [yards] if yards else []
    if table.explaining:
        _explain_pool(state, table, team, landed, harm, push)


def _explain_pool(state: State, table: Table, team: Team, landed: list[LandedAttack], harm: Outcome, push: int) -> None:
    target, wound, hits = team.target, harm.wounds[0], [hit for one in landed for hit in one.hits]
    for one in landed:
        if one.resisted:
            table.tell(
                "{target} resists {who}'s {weapon}.",
                target=target,
                who=one.strike.attacker,
                weapon=one.strike.weapon.name,
            )
    bruise = sum(hit.bruise for hit in hits)
    parts = [str(hit.injury) for hit in hits if pooled_tenths(hit) and hit.injury]
    parts += [f"{bruise // 10} of blunt trauma"] if bruise else []
    if len(parts) > 1 or bruise:
        table.explain(
            RULE, "One wound: {parts} = {injury}.", parts=" + ".join(parts), injury=wound.uncapped or wound.injury
        )
    if len({hit.blow.damage.type == "cr" for hit in hits if hit.bruise}) > 1:
        table.ruling("mixed blunt trauma is (2 x crushing + the rest) / 10")
    if wound.uncapped > wound.injury:
        table.ruling("a limb's cap applies once, to the sum")
    if any(pooled_push(state, hit) != hit.basic or not hit.push for hit in hits):
        table.ruling(
            "knockback pools damage by knockback_pool={pool}; dkb counts double, nkb not at all",
            pool=state.options.knockback_pool,
        )
    facts = {"push": push, "each": knockback.points_a_yard(target), "yards": sum(harm.shoves)}
    table.explain(RULE, "Knockback: {push} damage in all, at {each} a yard, is {yards:yard}.", **facts)
    wording = "{who} hit {target}" if len(landed) > 1 else "{who} hits {target}"
    wording += " in the {place}" * (wound.location is not hit_locations.torso(target))
    wording += "[ for one wound of {lost}]" if wound.injury else "" if harm.fatigue or not hits else " without harm"
    wording += "[ for {tired} FP]" * bool(harm.fatigue)
    who = [one.strike.attacker for one in landed]
    table.tell(wording + ".", who=who, target=target, place=wound.location.name, lost=wound.injury, tired=harm.fatigue)
