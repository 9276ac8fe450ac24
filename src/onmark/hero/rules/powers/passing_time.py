"""What the clock does to everything that lasts: each segment, after segment 12, and in a rest."""

from onmark.core import effects, pools
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.dice.notation import parse_dice
from onmark.hero.model.dice import read_damage
from onmark.hero.model.fighter import PRESENCE_ATTACK, Fighter
from onmark.hero.model.powers import TURN
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules import health, multipowers
from onmark.hero.rules.attack import damage
from onmark.hero.rules.powers import adjusting, minds, repeating, senses, traits
from onmark.hero.rules.turn.speed_chart import pass_old_phase


def segment_begins(state: State, table: Table) -> None:
    for fighter in state.fighters.values():
        if fighter.old_spd:
            pass_old_phase(fighter, state.segment)
        if fighter.flashed and state.edition > 4:
            senses.wear_off(table, fighter)
        if fighter.absorbing:
            fighter.absorbing = {}
        if fighter.minds:
            for hold in fighter.minds:
                hold.seconds += 1
        if fighter.over_time:
            repeating.over_time(state, table, fighter, 1)
        if fighter.out_of_place:  # the segment's order is about to be made afresh
            fighter.out_of_place = False


def turn_ends(state: State, table: Table, fighter: Fighter) -> None:
    """After segment 12, before the Recovery."""
    if fighter.effects:
        for effect in effects.ticking(fighter):
            _tick(state, table, fighter, effect)
        impressed = [effect for effect in fighter.effects if effect.name == PRESENCE_ATTACK and effect.fresh]
        for effect in effects.count_turn(fighter):
            table.confide("{who}: {effect} wears off.", who=fighter, effect=effect.name)
        for effect in impressed:  # it goes by his phases, not by turns
            effect.fresh = True
        traits.follow_effects(state, table, fighter)
    if fighter.adjustments or fighter.healed:
        adjusting.fade(state, table, fighter, TURN)
    _regenerate(table, fighter, TURN)
    for pool in fighter.pools:
        if pool.regains and 0 < pool.per <= TURN and pool.left < pool.most:  # an Endurance Reserve
            pools.give_back(table, fighter, pool, pool.regains * (TURN // pool.per))


def _tick(state: State, table: Table, fighter: Fighter, effect: Effect) -> None:
    """Its damage meets no defence. What it heals is both STUN and BODY."""
    if fighter.dead:
        return
    if effect.damage:
        dice, killing = read_damage(effect.damage)
        source = Weapon(name=effect.name, damage=dice, killing=bool(killing), vs="none", body_too=True)
        rolled = damage.roll(table, fighter, damage.dice_against(state, table, dice, source, fighter))
        wound = damage.wound_from(table, rolled, damage.Defences(), source, fighter)
        damage.tell_wound(table, "{effect} hurts {who}", wound, who=fighter, effect=effect.name)
        health.take_wound(state, table, fighter, wound)
    if effect.heals and not fighter.dead and (fighter.stun < fighter.max_stun or fighter.body < fighter.max_body):
        heals = parse_dice(effect.heals)
        amount = table.roll(fighter, "effect", heals) if heals.count or heals.half else heals.add
        health.restore(table, fighter, "body", amount)
        health.restore(table, fighter, "stun", amount)


def _regenerate(table: Table, fighter: Fighter, seconds: int) -> None:
    for power in fighter.powers:
        if not (power.regenerates and power.on) or fighter.dead:
            continue
        periods, power.waited = divmod(power.waited + seconds, max(1, power.per))
        health.restore(table, fighter, "body", periods * power.in_proportion(power.regenerates))
        if fighter.body >= fighter.max_body:
            power.waited = 0


def while_resting(state: State, table: Table, fighter: Fighter, seconds: int, due: list[Effect]) -> None:
    traits.follow_effects(state, table, fighter)
    repeating.over_time(state, table, fighter, seconds)
    for effect in due:
        _tick(state, table, fighter, effect)
    adjusting.fade(state, table, fighter, seconds)
    _regenerate(table, fighter, seconds)


def rest(state: State, table: Table, fighter: Fighter, seconds: int) -> None:
    """An Entangle still holds."""
    if not seconds:
        return
    traits.follow_effects(state, table, fighter)
    senses.wear_off(table, fighter, seconds if state.edition > 4 else seconds * max(1, fighter.score("spd")) // TURN)
    if seconds >= TURN:
        effects.lift(fighter, PRESENCE_ATTACK)
        fighter.stunned, fighter.impressed_by, fighter.windup = False, "", None
        fighter.drop_stance()
        if not fighter.out:
            multipowers.resume(table, fighter)
    minds.wait_out(table, fighter, seconds)
