"""From a hit to a wound: where it lands, its dice, what stands in its way, and what gets through."""

from msgspec.structs import replace

from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.hero.model import locations
from onmark.hero.model.dice import MOST_LISTED, BodyCount, Damage
from onmark.hero.model.faces import Count, Shown
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import MindHold
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack import damage, knockback
from onmark.hero.rules.attack.attack import Hit, Shared
from onmark.hero.rules.attack.damage import DamageDice, Defences
from onmark.hero.rules.health import Wound
from onmark.hero.rules.on_map import things
from onmark.hero.rules.powers import adjusting, areas, minds, obstacles, sometimes
from onmark.hero.rules.powers.sometimes import Blow


def roll(state: State, table: Table, hit: Hit, shared: Shared) -> None:
    """Its damage, what gets through, and its knockback. Nothing happens to the target yet."""
    attack, attacker, weapon, target = hit.attack, hit.attack.attacker, hit.attack.weapon, hit.target
    place = _place(state, table, hit)
    dice = _dice(state, table, hit, place)
    if not shared.damage or dice not in shared.damage:
        rolled = damage.roll_and_show(table, attacker, dice, target if attack.targets == 1 else None)
        shared.damage[dice] = rolled
    else:
        rolled = shared.damage[dice]
    hit.damage, shown = rolled
    if weapon.penetrating:
        hit.count = penetrating(state, table, hit, shown, shared)
    if weapon.explosion:
        areas.weaken(state, table, hit, shown, shared)
    if (shared.zones or hit.landing.screens) and not gets_there(state, table, hit, shared):
        hit.stopped = True
        return
    if type(target) is things.Thing:
        things.take(state, table, hit, target, shared)
        return
    if target.entangle is not None:
        obstacles.meet_entangle(table, hit)
    hit.wound = _wound(state, table, hit, place)
    if table.explaining:
        _tell(table, hit, place)
    hit.knockback = knockback.roll(table, attacker, target, knockback.terms(state, table, hit), hit.damage.body)


def _tell(table: Table, hit: Hit, place: locations.Place | None) -> None:
    facts = {"who": hit.attack.attacker, "target": hit.target}
    if hit.attack.attacker is hit.target:  # his own blast, or Damage Over Time whose user is gone
        lead = "{target} is hit in the {place} by {attack}" if place else "{target} is hit by {attack}"
        damage.tell_wound(table, lead, hit.wound, **facts, attack=hit.attack.name, place=place.name if place else "")
    elif place:
        lead = "{who} hits {target} in the {place} with {attack}"
        damage.tell_wound(table, lead, hit.wound, **facts, attack=hit.attack.name, place=place.name)
    else:
        damage.tell_wound(table, "{who} hits {target} with {attack}", hit.wound, **facts, attack=hit.attack.name)


def meeting(state: State, table: Table, hit: Hit) -> tuple[DamageDice, Defences]:
    """The steps of `roll` that its damage has no bearing on, for odds and estimates to follow apart."""
    place = _place(state, table, hit)
    return _dice(state, table, hit, place), _defences(state, table, hit, place)


def gets_there(state: State, table: Table, hit: Hit, shared: Shared) -> bool:
    """Past walls, panes and cover, each of which takes its toll of the damage."""
    return obstacles.gets_past_walls(state, table, hit, shared) and things.gets_past_screens(state, table, hit, shared)


def _place(state: State, table: Table, hit: Hit) -> locations.Place | None:
    """With the option off, a location is still rolled for sectional armour, but multiplies nothing."""
    attack, target, in_play = hit.attack, hit.target, state.options.hit_locations
    if not (in_play or _has_sectional_armour(target)) or not attack.has_a_location or type(target) is things.Thing:
        return None
    lands = locations.AIMS.get(attack.declared.at, locations.UNAIMED).lands
    rolled = lands if isinstance(lands, int) else table.roll(attack.attacker, "location", lands, target)
    hit.location = locations.location_of(rolled)
    if not in_play:
        table.ruling("With hit locations off, one is rolled for {who}'s sectional armour alone.", who=target)
    return locations.place_of(rolled) if in_play else None


def _has_sectional_armour(fighter: Fighter) -> bool:
    for power in fighter.powers:  # noqa: SIM110 (it is asked at every hit, and any() is slower)
        if power.covers and power.on:
            return True
    return False


def _dice(state: State, table: Table, hit: Hit, place: locations.Place | None) -> DamageDice:
    weapon = hit.attack.weapon
    dice = damage.dice_against(state, table, hit.attack.dice, weapon, hit.target)
    if weapon.killing and type(hit.target) is things.Thing and hit.attack.targets == 1:  # it has no STUN
        return replace(dice, multiplier=Dice(0, add=1))
    if place and weapon.killing:
        return replace(dice, multiplier=Dice(0, add=max(1, place.killing_stun + weapon.multiplier)))
    return dice


def _defences(state: State, table: Table, hit: Hit, place: locations.Place | None) -> Defences:
    defences = damage.defences_against(state, table, hit)
    if place:
        return replace(
            defences, stun_times=1 if hit.attack.weapon.killing else place.normal_stun, body_times=place.body
        )
    return defences


def _wound(state: State, table: Table, hit: Hit, place: locations.Place | None) -> Wound:
    target, weapon, rolled = hit.target, hit.attack.weapon, hit.damage
    felt = with_vulnerabilities(state, table, target, hit.blow, rolled) if target.vulnerabilities else rolled
    hit.damage = felt
    defences = _defences(state, table, hit, place)
    hit.damage = rolled  # knockback and Absorption go by what was rolled
    wound = damage.wound_from(table, felt, defences, weapon, target)
    if not hit.count or defences.stops_all:
        return wound
    body = max(wound.body, min(hit.count, felt.body)) if weapon.killing and weapon.does_body else wound.body
    least = Wound(0 if target.takes_no_stun else max(wound.stun, body, min(hit.count, felt.stun)), body)
    if least != wound:
        wording = "At least the count of {n} gets through to {who}: {stun} STUN and {body} BODY."
        table.explain("Penetrating", wording, who=target, n=hit.count, stun=least.stun, body=least.body)
    return least


def penetrating(state: State, table: Table, hit: Hit, shown: Shown, shared: Shared) -> int:
    """The BODY that its dice count as normal dice, unless the defence is hardened enough."""
    attack, dice = hit.attack, shown.dice
    if _levels_against_penetrating(state, hit.target, hit.blow) >= attack.weapon.penetrating:
        table.ruling("{who}'s defence has as many levels against Penetrating, which cancels it.", who=hit.target)
        return 0
    if shown.body is not None:
        return shown.body
    if attack.weapon.standard_effect or not (dice.count or dice.half):
        return dice.count
    if shown not in shared.counts:
        count = Count(shown) if dice.count <= MOST_LISTED else BodyCount(dice)
        shared.counts[shown] = table.roll(attack.attacker, "penetrating", count, hit.target)
    return shared.counts[shown]


def _levels_against_penetrating(state: State, target: Fighter, blow: Blow) -> int:
    """Of Impenetrable in 6th edition, and of Hardened before."""
    vs = blow.weapon.vs
    if vs not in ("pd", "ed"):
        return 0
    levels = [target.impenetrable]
    if state.edition < 6 and target.score("hpd" if vs == "pd" else "hed") > 0:
        levels.append(target.hardened)
    for power in target.powers:
        in_the_way = power.on and vs in power.changes and locations.covers(power.covers, blow.location)
        if in_the_way and not (power.activation or power.only or sometimes.luck_fails(target, power, blow)):
            levels.append(power.impenetrable)
    return max(levels)


def hurt(
    state: State,
    table: Table,
    victim: Fighter,
    source: Weapon,
    illusion: MindHold | None = None,
    called: Damage | None = None,
) -> None:
    """Damage with no attacker, which the victim rolls himself unless it has been `called`."""
    rolled = called or damage.roll(table, victim, damage.dice_against(state, table, source.damage, source, victim))
    felt = with_vulnerabilities(state, table, victim, Blow(source), rolled)
    wound = damage.wound_from(table, felt, damage.defences_of(state, table, victim, Blow(source)), source, victim)
    if illusion is not None:
        wound = minds.imagined(table, illusion, wound)
    damage.tell_wound(table, "{who} is hit", wound, who=victim)
    damage.inflict(state, table, victim, wound)
    if illusion is None:
        adjusting.absorb(state, table, victim, source, rolled.body)


def with_vulnerabilities(state: State, table: Table, target: Fighter, blow: Blow, rolled: Damage) -> Damage:
    """They come before the defences."""
    if not rolled.stun or not [one for one in target.vulnerabilities if one.of != "effect"]:
        return rolled
    times = sometimes.vulnerability(state, table, target, blow, "stun", *["body"] * blow.weapon.does_body)
    body = times.get("body", 1)
    return Damage(int(rolled.stun * times["stun"]), int(rolled.body * body), int(rolled.first_half * body))
