"""The wording of a hit and a miss. Nothing here is a rule."""

from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.character import hit_locations
from onmark.gurps.rules.injury import knockback
from onmark.gurps.rules.injury.penetration import Hit
from onmark.gurps.rules.on_map.things import StandIn

_AVOIDS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


def tell_misses(table: Table, attacks: list[Attack]) -> None:
    """Of those among these that missed, or were wholly avoided."""
    for attack in attacks:
        who, target = attack.attacker, attack.target
        if attack.hits:
            continue
        if isinstance(target, StandIn) and target.is_ground:
            continue
        if attack.in_cover:
            table.tell("{who} hits only {target}'s cover.", who=who, target=target)
        elif attack.unfound:
            table.tell("{who} cannot tell where {target} is.", who=who, target=target)
        elif attack.malfunction in ("misfired", "broken"):
            continue  # nothing was fired
        elif attack.beyond_blast:
            table.tell("{who}'s blast does not reach {target}.", who=who, target=target)
        elif attack.stopped_by:
            wording = "{target} {avoids} {who}'s {weapon}" + (" (critical)." if attack.fumbled else ".")
            table.tell(wording, who=who, target=target, avoids=_AVOIDS[attack.stopped_by], weapon=attack.weapon.name)
        else:
            table.tell("{who} misses {target}" + (" badly." if attack.fumbled else "."), who=who, target=target)


def tell_hit(table: Table, landed: LandedAttack, lost: int, tired: int) -> None:
    """`lost` is in HP, and `tired` in FP."""
    attack, places = landed.attack, _places(landed)
    wording = "{who} hits {target}"
    if places and places != [hit_locations.torso(attack.target).name]:
        wording += " in the {places}"
    if attack.hits > 1:
        wording += " {times} times"
    if attack.weapon is not next(iter(attack.attacker.weapons), None):
        wording += " with the {weapon}"
    if attack.critical:
        wording += " (critical)"
    wording += _harm_done(landed, lost, tired)
    wording += ". {target} resists." if landed.resisted else "."
    facts = {"places": " and ".join(places), "times": str(attack.hits), "weapon": attack.weapon.name}
    table.tell(wording, who=attack.attacker, target=attack.target, lost=lost, tired=tired, **facts)


def _places(landed: LandedAttack) -> list[str]:
    """Where the hits themselves struck. Each is followed in the list by its own follow-ups, which are passed over."""
    each = max(1, len(landed.hits) // landed.attack.hits)
    return list(dict.fromkeys(hit.location.name for hit in landed.hits[::each]))


def _harm_done(landed: LandedAttack, lost: int, tired: int) -> str:
    if lost and tired:
        return "[ for {lost} and {tired} FP]"
    if lost:
        return "[ for {lost}]"
    if tired:
        return "[ for {tired} FP]"
    return ", but does no harm" if landed.hits and not landed.failed_by else ""


def explain_knockback(table: Table, target: Fighter, hit: Hit, yards: int, doubled: bool) -> None:
    if not table.explaining:
        return
    table.explain(
        "B378",
        "Knockback: {push} damage{first} at {each} a yard{double} is {yards:yard}.",
        double=", doubled" if hit.damage.double_knockback and not doubled else "",
        first=", doubled," if doubled else "",
        push=hit.push,
        each=knockback.points_a_yard(target),
        yards=yards,
    )
