"""An attack in the order of play. Every attack comes through here, in play, amend, odds and simulation alike."""

from onmark.core.table import Table
from onmark.hero.model.dice import Damage
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.maneuvers import STRIKE
from onmark.hero.model.state import State
from onmark.hero.rules import health, multipowers
from onmark.hero.rules.attack import damage, grabs, knockback, to_hit
from onmark.hero.rules.attack.attack import Attack, Hit
from onmark.hero.rules.health import Wound
from onmark.hero.rules.turn import phases

AreaRolls = dict[damage.DamageDice, Damage]  # one damage roll serves all in an area who face the same dice


def commit(state: State, table: Table, attack: Attack) -> None:
    """The attack is under way: it ends the phase, and its DCV lasts until the next."""
    attacker, maneuver = attack.attacker, attack.maneuver
    if attack.weapon.pool:
        multipowers.switch_on(table, attacker, [attack.weapon], attack.slot_points)
    attacker.drop_stance()
    if maneuver is not STRIKE:
        attacker.stance, attacker.stance_dcv = maneuver.title, maneuver.dcv
    if attack.declared.brace:
        attacker.stance, attacker.stance_halves_dcv = attacker.stance or "Brace", True
    phases.spend(state, attacker)


def resolve(state: State, table: Table, attacks: list[Attack], targets: list[Fighter]) -> list[Hit]:
    """Attacks that arrive at one instant: one alone, or a coordinated group. Several targets are all in one area."""
    hits = [hit for attack in attacks for hit in to_hit.roll(state, table, attack, targets, len(attacks))]
    area_rolls: AreaRolls | None = {} if len(targets) > 1 else None
    for target in targets:
        on_target = [hit for hit in hits if hit.target is target]
        for hit in on_target:
            _roll_harm(state, table, hit, area_rolls)
        land(state, table, target, on_target)
    for attack in attacks:
        pay(state, table, attack, targets)
    return hits


def _roll_harm(state: State, table: Table, hit: Hit, area_rolls: AreaRolls | None) -> None:
    """Its damage, what gets through, and its knockback. Nothing happens to the target yet."""
    attack, attacker, target = hit.attack, hit.attack.attacker, hit.target
    if attack.maneuver.damage == "none":
        return
    dice = damage.dice_against(state, table, attack.dice, attack.weapon, target)
    if area_rolls is None:
        hit.damage = damage.roll(table, attacker, dice, target)
    elif dice in area_rolls:
        hit.damage = area_rolls[dice]
    else:
        hit.damage = area_rolls[dice] = damage.roll(table, attacker, dice)
    hit.wound = damage.wound_from(table, hit.damage, damage.defences_against(state, table, hit), attack.weapon, target)
    lead = "{who} hits {target} with {attack}"
    damage.tell_wound(table, lead, hit.wound, who=attacker, target=target, attack=attack.name)
    hit.knockback = knockback.roll(table, attacker, target, knockback.terms(state, table, hit), hit.damage.body)


def land(state: State, table: Table, target: Fighter, hits: list[Hit]) -> None:
    """All that the hits of one instant do to their target. Their STUN is one sum for Stunning."""
    if not hits:
        return
    table.result["success"] = True
    wound = Wound(sum(hit.wound.stun for hit in hits), sum(hit.wound.body for hit in hits))
    if sum(hit.wound.stun > 0 for hit in hits) > 1:
        table.tell("Together, {stun} STUN.", stun=wound.stun, who=target, foes=[hit.attack.attacker for hit in hits])
    hexes = knockback.of_all(state, table, hits)
    damage.inflict(state, table, target, wound)
    knockback.knock_back(state, table, target, hexes)
    for hit in hits:
        _follow_through(state, table, hit)


def _follow_through(state: State, table: Table, hit: Hit) -> None:
    """What a hit does besides damage."""
    attack, attacker, maneuver, target = hit.attack, hit.attack.attacker, hit.attack.maneuver, hit.target
    if maneuver.is_a("throw") or attack.declared.then == "throw":
        health.let_go(state, attacker)
    elif maneuver.does == "grab":
        grabs.grab(state, table, attack, target)
    elif maneuver.does == "disarm":
        grabs.disarm(state, table, attack, target)
    if maneuver.falls and not target.prone:
        target.prone = True
        table.tell("{target} falls.", target=target, who=attacker)
    if maneuver.you_fall:
        attacker.prone = True
        table.tell("{who} goes down too.", who=attacker)
    if maneuver.recoil:
        _collide(state, table, hit)


def _collide(state: State, table: Table, hit: Hit) -> None:
    """The attacker takes his share of the damage: all of it, if a Move Through does not move the target."""
    attacker, weapon, maneuver = hit.attack.attacker, hit.attack.weapon, hit.attack.maneuver
    stopped = maneuver.is_a("move_through") and state.options.knockback and not hit.knockback
    divisor = 1 if stopped else maneuver.recoil
    share = Damage(hit.damage.stun // divisor, hit.damage.body // divisor)
    wound = damage.wound_from(table, share, damage.defences_of(state, table, attacker, weapon), weapon, attacker)
    if wound.stun:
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
    if attack.weapon.charges:
        attack.weapon.used += 1
    health.spend_end(state, table, attacker, attack.end)
