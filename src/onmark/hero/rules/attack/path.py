"""An attack in the order of play. Every attack comes through here, in play, amend, odds and simulation alike."""

from contextlib import nullcontext

from msgspec.structs import replace

from onmark.battlefield.field import Field
from onmark.core import pools
from onmark.core.table import Table
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import OverTime
from onmark.hero.model.maneuvers import STRIKE
from onmark.hero.model.state import State
from onmark.hero.model.weapon import ADJUSTING, PLACED
from onmark.hero.rules import health, multipowers
from onmark.hero.rules.attack import damage, grabs, knockback, to_hit, wounding
from onmark.hero.rules.attack.attack import Attack, Hit, Shared
from onmark.hero.rules.health import Wound
from onmark.hero.rules.on_map import blasts, collateral
from onmark.hero.rules.on_map.things import Thing
from onmark.hero.rules.powers import adjusting, limits, minds, obstacles, taking_effect, traits, upkeep
from onmark.hero.rules.powers.sometimes import Blow
from onmark.hero.rules.turn import phases


def commit(state: State, table: Table, attack: Attack) -> None:
    """The attack is under way: it ends the phase, and its DCV lasts until the next."""
    attacker, maneuver = attack.attacker, attack.maneuver
    weapons = [attack.weapon, *[one.weapon for one in attack.others]] if attack.others else [attack.weapon]
    if attacker.minds:
        minds.roll_those_due(table, attacker)
    multipowers.take_up(table, attacker, weapons, attack.slot_points)
    if attack.levels and attack.levels != attacker.combat_levels:
        attacker.combat_levels = [replace(levels) for levels in attack.levels]
    concentrating, noncombat = attacker.concentrating, attacker.noncombat  # from earlier in this phase
    attacker.drop_stance()
    if state.round and (concentrating or noncombat):
        attacker.concentrating, attacker.noncombat = concentrating, noncombat
    limits.concentrate(attacker, weapons)
    if maneuver is not STRIKE:
        attacker.stance, attacker.stance_dcv = maneuver.title, maneuver.dcv
    if attack.declared.brace:
        attacker.stance, attacker.stance_halves_dcv = attacker.stance or "Brace", True
    if attack.others:
        attacker.stance, attacker.stance_halves_dcv = "Multiple Attack", True
    phases.spend(state, attacker)


def resolve(state: State, table: Table, attacks: list[Attack], targets: list[Fighter]) -> list[Hit]:
    """Attacks that arrive at one instant: one alone, or a coordinated group. Several targets are one attack's."""
    hits: list[Hit] = []
    for attack in attacks:
        hits += to_hit.roll(state, table, attack, targets, len(attacks))
    if state.map:
        hits = _strike_on_the_map(state, table, hits, targets)
    elif hits:
        strike(state, table, hits, targets)
    for attack in attacks:
        pay(state, table, attack, targets)
    return hits


def _strike_on_the_map(state: State, table: Table, hits: list[Hit], named: list[Fighter]) -> list[Hit]:
    """The map may have put others in the way. Gives the hits that did not stray."""
    meant = [hit for hit in hits if not hit.landing.strays]
    strike(state, table, meant, list(dict.fromkeys([*(hit.target for hit in meant), *named])))
    for hit in hits:
        if hit.landing.strays:
            with collateral.apart(table):
                strike(state, table, [hit], [hit.target])
    return meant


def strike(state: State, table: Table, hits: list[Hit], targets: list[Fighter]) -> None:
    """One roll serves all whom a blast hits. Each shot of an Autofire has its own."""
    of_blasts: dict[int, Shared] = {}
    placed: dict[int, Attack] = {}
    zones = state.zones
    for target in targets:
        on_target = [hit for hit in hits if hit.target is target]
        is_aside = state.map and on_target and all(hit.landing.aside for hit in on_target)
        with collateral.apart(table) if is_aside else nullcontext():
            for hit in on_target:
                attack = hit.attack
                is_blast = len(targets) > 1 and attack.shots == 1
                shared = of_blasts.setdefault(id(attack), Shared(zones)) if is_blast else Shared(state.zones)
                _roll_harm(state, table, hit, shared)
                if attack.weapon.does in PLACED:
                    placed[id(attack)] = attack
            land(state, table, target, on_target)
    for attack in placed.values():
        _place(state, table, attack, [hit.target for hit in hits if hit.attack is attack])


def _place(state: State, table: Table, attack: Attack, struck: list[Fighter]) -> None:
    if not isinstance(spot := struck[0], Thing):
        obstacles.place(state, table, attack, struck)
    elif hexes := list(blasts.hexes_of(state, Field.known_to(state, attack.attacker), attack, spot.hex)):
        obstacles.place(state, table, attack, [], hexes)
    else:
        table.tell("There is no room there for {who}'s {power}.", who=attack.attacker, power=attack.weapon.name)
        return
    table.result["placed"] = True


def _roll_harm(state: State, table: Table, hit: Hit, shared: Shared) -> None:
    attack = hit.attack
    if attack.does_damage and (not (shared.zones or hit.landing.screens) or obstacles.can_break_things(attack)):
        wounding.roll(state, table, hit, shared)
    elif not wounding.gets_there(state, table, hit, shared):
        hit.stopped = True
    elif attack.does_damage:
        wounding.roll(state, table, hit, shared)
    elif not attack.weapon.harms and attack.weapon.does not in PLACED:
        taking_effect.roll(state, table, hit, shared)


def land(state: State, table: Table, target: Fighter, hits: list[Hit]) -> None:
    """All that the hits of one instant do to their target. The STUN of each attack's first is one sum for Stunning."""
    if not hits:
        return
    if not hits[0].stopped or not all(hit.stopped and hit.landing.screens for hit in hits):  # cover may take them all
        table.result["success"] = True
    if type(target) is Thing:
        for hit in hits:
            if hit.attack.maneuver.recoil and not hit.stopped:
                _collide(state, table, hit)
        return
    if hits[0].landing.unmeant and not hits[0].attack.weapon.helps:
        collateral.by_accident(table, hits[0].attack, target)
    wound = hits[0].wound if len(hits) == 1 else _sum_for_stunning(table, target, hits)
    hexes = hits[0].knockback if len(hits) == 1 else knockback.of_all(state, table, hits)
    shares = [(hit.attack.attacker, hit.wound) for hit in hits if not hit.landing.follows] if len(hits) > 1 else None
    damage.inflict(state, table, target, wound, hits[0].attack, shares)
    for hit in hits:
        if hit.landing.follows:
            damage.inflict(state, table, target, hit.wound, hit.attack)
    if hexes is not None:
        knockback.knock_back(state, table, target, hexes, hits)
    for hit in hits:
        hit.kept_feet = hexes is not None and not target.prone
        if not hit.stopped:
            _follow_through(state, table, hit)


def _sum_for_stunning(table: Table, target: Fighter, hits: list[Hit]) -> Wound:
    firsts = [hit for hit in hits if not hit.landing.follows]
    wound = Wound(sum(hit.wound.stun for hit in firsts), sum(hit.wound.body for hit in firsts))
    if sum(hit.wound.stun > 0 for hit in firsts) > 1:
        table.tell("Together, {stun} STUN.", stun=wound.stun, who=target, foes=[hit.attack.attacker for hit in firsts])
    if len(firsts) > 1 and len(firsts) < len(hits):
        table.ruling("Only the first hit of an Autofire joins the sum for Stunning. The others each count alone.")
    if len(firsts) > 1 and not all(hit.attack.weapon.harms for hit in hits):
        table.ruling("A power that does no damage takes effect after the group's damage, and adds nothing to Stunning.")
    return wound


def _follow_through(state: State, table: Table, hit: Hit) -> None:
    """What a hit does besides damage."""
    attack, attacker, maneuver, target = hit.attack, hit.attack.attacker, hit.attack.maneuver, hit.target
    weapon = attack.weapon
    if weapon.does in PLACED:
        return
    if not weapon.harms:
        taking_effect.apply(state, table, hit)
    elif target.powers:
        adjusting.absorb(state, table, target, weapon, hit.damage.body)
    if weapon.constant and not hit.landing.follows:
        upkeep.begin(state, attack, target, repeats=True, distance=hit.landing.distance)
    if weapon.increments > 1:
        target.over_time.append(_still_to_come(hit))
    if maneuver is STRIKE:
        return
    if maneuver.is_a("throw") or attack.declared.then == "throw":
        health.let_go(state, attacker)
    elif maneuver.does == "grab":
        grabs.grab(state, table, attack, target)
    elif maneuver.does == "disarm":
        grabs.disarm(state, table, attack, target)
    elif maneuver.is_a("shove"):
        grabs.shove(state, table, attack, target)
    if maneuver.falls and not target.prone:
        target.prone = True
        table.tell("{target} falls.", target=target, who=attacker)
    if maneuver.you_fall:
        attacker.prone = True
        table.tell("{who} goes down too.", who=attacker)
    if maneuver.recoil:
        _collide(state, table, hit)


def _still_to_come(hit: Hit) -> OverTime:
    """Each later roll of Damage Over Time is made on the terms of the first."""
    attack, weapon, declared = hit.attack, hit.attack.weapon, hit.attack.declared
    of = traits.struck(attack, hit.target) if weapon.does in ADJUSTING else []
    once = replace(weapon, of=of, increments=0, constant=False, on=False, claimed=0)
    later = OverTime(attack.attacker.name, once, attack.dice, weapon.increments - 1, distance=hit.landing.distance)
    return replace(later, defense=declared.defense, level=declared.level, order=declared.order)


def _collide(state: State, table: Table, hit: Hit) -> None:
    """The attacker takes his share of the damage: all of it, if a Move Through does not move the target."""
    attacker, weapon, maneuver = hit.attack.attacker, hit.attack.weapon, hit.attack.maneuver
    stopped = maneuver.is_a("move_through") and state.options.knockback and not (hit.knockback or hit.broke)
    divisor = 1 if stopped else maneuver.recoil
    share = Damage(hit.damage.stun // divisor, hit.damage.body // divisor)
    wound = damage.wound_from(table, share, damage.defences_of(state, table, attacker, Blow(weapon)), weapon, attacker)
    if wound.stun or wound.body:
        damage.tell_wound(table, "{who} feels the collision", wound, who=attacker)
        health.take_wound(state, table, attacker, wound)


def pay(state: State, table: Table, attack: Attack, targets: list[Fighter]) -> None:
    """Hit or miss, the attack has used its END, its charge and whatever was kept for it."""
    attacker = attack.attacker
    attacker.combined, attacker.blocked = None, ""
    if attacker.set_on != targets[0].name:
        attacker.set_on = ""
    for target in targets:
        if target.combined is not None and attacker.name in target.combined.partners:
            target.combined = None
    if not attack.paid:
        pay_costs(state, table, attack)


def pay_costs(state: State, table: Table, attack: Attack) -> None:
    weapon = attack.weapon
    if weapon.charges:
        weapon.used += attack.shots
    if weapon.spends is not None:
        pools.pay(table, attack.attacker, weapon.spends)
    limits.pay_end(state, table, attack.attacker, weapon, attack.end)
