"""One attack, from declaring it to its last effect."""

from msgspec import Struct

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.dice import Pair
from onmark.hero.model.fighter import Fighter, State, Windup
from onmark.hero.model.maneuvers import STRIKE, spoken
from onmark.hero.model.rolls import succeeds
from onmark.hero.rules.attack import grabs
from onmark.hero.rules.attack.damage import (
    dice_against,
    is_doubled,
    knock_back,
    knockback,
    roll_damage,
    shove_of,
    suffer,
    taken,
    tell_harm,
)
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.attack.to_hit import Landing, lands, needed, works
from onmark.hero.rules.health import let_go, spend_end, wound
from onmark.hero.rules.multipowers import switch_on
from onmark.hero.rules.turn.phases import drop_stance, spend


class Hit(Struct):
    """What a blow will do, before any of it has happened."""

    blow: Attack
    rolled: Pair = (0, 0)
    stun: int = 0
    body: int = 0
    hexes: int = -1


def open_results(table: Table) -> None:
    table.result.update(stun=0, body=0, knockback=0, success=False, stunned=False)


def commit(state: State, table: Table, blow: Attack, targets: list[Fighter]) -> None:
    """The attack is under way: it ends the phase, and its DCV lasts until the next."""
    fighter, weapon, maneuver = blow.who, blow.weapon, blow.maneuver
    for target in targets:
        if target is fighter:
            raise Refused(f"{fighter.name} is both attacker and target")
        if maneuver.follows == "grab" and fighter.grabbing != target.name:
            table.forbid(f"{spoken(maneuver)} must follow a grab of {target.name}")
        if maneuver.follows == "block" and fighter.blocked != target.name:
            table.forbid(f"{spoken(maneuver)} must follow a block of {target.name}")
        if maneuver.does == "disarm":
            grabs.in_hand(blow, target)
    if weapon.pool:
        switch_on(table, fighter, [weapon], blow.claim)
    drop_stance(fighter)
    if maneuver is not STRIKE or blow.how.brace:
        fighter.stance = "Brace" if maneuver is STRIKE else spoken(maneuver)
        fighter.stance_dcv, fighter.exposed = maneuver.dcv, blow.how.brace
    spend(state, fighter)


def attack(state: State, table: Table, blow: Attack, targets: list[Fighter]) -> None:
    """Several targets are all in one area."""
    commit(state, table, blow, targets)
    if blow.maneuver.slow and state.round:
        blow.who.windup = Windup(blow.how, [target.name for target in targets], state.now + 1)
        wording = "{who} winds up {blow} against {targets}: it lands at the end of segment {segment}."
        table.tell(wording, who=blow.who, blow=blow.name, targets=targets, segment=str(state.segment % 12 + 1))
    else:
        deliver(state, table, blow, targets)


def deliver(state: State, table: Table, blow: Attack, targets: list[Fighter]) -> None:
    if len(targets) > 1:
        _blanket(state, table, blow, targets)
    elif landing := lands(state, table, blow, targets[0]):
        strike_home(state, table, [work_out(state, table, blow, targets[0], landing)], targets[0])
    pay(state, table, blow, targets)


def _blanket(state: State, table: Table, blow: Attack, targets: list[Fighter]) -> None:
    """One attack roll and one damage roll serve a whole area."""
    if not works(table, blow):
        return
    if not table.check(blow.who, "hit", needed(state, table, blow, targets[0]), succeeds):
        table.tell("{who}'s {blow} goes wide.", who=blow.who, blow=blow.name)
        return
    rolls: dict[object, Pair] = {}
    for target in targets:
        if target.guard == "dive" and blow.weapon.vs != "mental":
            table.tell("{target} has dived clear.", target=target)
        else:
            strike_home(state, table, [work_out(state, table, blow, target, Landing.HIT, rolls)], target)


def work_out(
    state: State, table: Table, blow: Attack, target: Fighter, landing: Landing, rolls: dict[object, Pair] | None = None
) -> Hit:
    """`rolls` keeps the damage for other targets who face the same dice."""
    table.result["success"] = True
    if blow.maneuver.damage == "none":
        return Hit(blow)
    fighter, weapon, softened = blow.who, blow.weapon, landing is Landing.SOFTENED
    dice = dice_against(table, blow.dice, weapon, target)
    rolled = (rolls or {}).get(dice) or roll_damage(
        state, table, fighter, dice, weapon, target if rolls is None else None
    )
    if rolls is not None:
        rolls[dice] = rolled
    stun, body = taken(state, table, rolled, weapon, target, fighter, is_doubled(blow, target), softened)
    if table.explaining:
        tell_harm(table, "{who} hits {target} with {blow}", stun, body, who=fighter, target=target, blow=blow.name)
    shove = shove_of(state, blow, target, rolled[1], softened)
    return Hit(blow, rolled, stun, body, knockback(table, shove, fighter, target))


def strike_home(state: State, table: Table, hits: list[Hit], target: Fighter) -> None:
    """Hits that land together. Their STUN is one sum for Stunning."""
    stun, body, hexes = hits[0].stun, hits[0].body, hits[0].hexes
    if len(hits) > 1:
        stun, body = sum(hit.stun for hit in hits), sum(hit.body for hit in hits)
        if sum(hit.stun > 0 for hit in hits) > 1:
            table.tell("Together, {stun} STUN.", stun=stun, who=target)
        thrown = [hit.hexes for hit in hits if hit.hexes >= 0]
        rule = state.options.coordinated_knockback
        hexes = sum(thrown) if thrown and rule == "sum" else max(thrown, default=-1)
        if len(thrown) > 1:
            table.ruling("Each hit's knockback is rolled apart, and the {rule} is used.", rule=rule)
    suffer(state, table, target, stun, body)
    knock_back(state, table, target, hexes)
    for hit in hits:
        if hit.blow.maneuver is not STRIKE:
            _follow_through(state, table, hit, target)


def _follow_through(state: State, table: Table, hit: Hit, target: Fighter) -> None:
    blow, fighter, maneuver = hit.blow, hit.blow.who, hit.blow.maneuver
    if "throw" in (maneuver.name, blow.how.then):
        let_go(state, fighter)
    elif maneuver.does == "grab":
        grabs.take_hold(state, fighter, target, blow.muscle)
        table.tell("{who} has hold of {target}.", who=fighter, target=target)
    elif maneuver.does == "disarm" and not all(weapon.dropped or weapon.innate for weapon in target.weapons):
        grabs.disarm(state, table, blow, target)
    if maneuver.falls and not target.prone:
        target.prone = True
        table.tell("{target} falls.", target=target)
    if maneuver.you_fall:
        fighter.prone = True
        table.tell("{who} goes down too.", who=fighter)
    if maneuver.recoil:
        stopped = maneuver.name == "move_through" and state.options.knockback and hit.hexes <= 0
        share = 1 if stopped else maneuver.recoil
        stun, body = taken(state, table, (hit.rolled[0] // share, hit.rolled[1] // share), blow.weapon, fighter)
        if stun:
            tell_harm(table, "{who} feels the collision", stun, body, who=fighter)
            wound(state, table, fighter, stun, body)


def pay(state: State, table: Table, blow: Attack, targets: list[Fighter]) -> None:
    """Hit or miss, the attack has used its END, its charge and whatever was kept for it."""
    fighter = blow.who
    fighter.edge, fighter.blocked = None, ""
    if fighter.aimed and fighter.aimed != targets[0].name:
        fighter.aimed = ""
    for target in targets:
        if target.edge is not None and fighter.name in target.edge.partners:
            target.edge = None
    if blow.weapon.charges:
        blow.weapon.used += 1
    spend_end(state, table, fighter, blow.end)
