"""Passing the turn on, and all that happens as one begins and ends."""

from onmark.core import effects
from onmark.core.table import Table
from onmark.gurps.model import fighter as fighters
from onmark.gurps.model import weapon as weapons
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import alternative_abilities, condition, scores
from onmark.gurps.rules.injury import death, wounds
from onmark.gurps.rules.lasting import aftermath, ticks
from onmark.gurps.rules.magic import upkeep
from onmark.gurps.rules.supplies import passing_time
from onmark.gurps.rules.turn import order, stun

_MOST_LAPS = 3  # of the order, in search of someone to act: more than one, since one who is late sits out the first


def start(state: State, table: Table) -> None:
    state.round = 1
    for fighter in state.fighters.values():
        renew(fighter)
        fighter.doing, fighter.to_spend, fighter.attacks_left = "", 0, 0
    order.draw_up(state, table)


def settle(state: State, table: Table) -> None:
    """Move on, past everyone who is out, until someone has a turn to spend."""
    if state.up:
        fighter = state.fighters[state.up]
        busy = fighter.to_spend or (fighter.attacks_left and not fighter.waiting)
        if busy and not fighter.out:
            return
        end_turn(table, fighter)
    turn, laps = state.turn, 0
    while state.order and laps < _MOST_LAPS:
        turn += 1
        if turn == len(state.order):
            turn, laps = 0, laps + 1
        fighter = state.fighters[state.order[turn]]
        if fighter.casting or fighter.charge or fighter.running:
            upkeep.begin_turn(state, table, fighter)
        if fighter.out or fighter.late or fighter.bystander:
            fighter.late = False
            _lie_through_turn(state, table, fighter)
            continue
        state.turn, state.round, laps = turn, state.round + laps, 0
        if begin_turn(table, fighter):
            state.up = fighter.name
            return
        aftermath.of_falling(state, table, fighter)
        _count_effects(table, fighter)
    state.up = ""


def _lie_through_turn(state: State, table: Table, fighter: Fighter) -> None:
    """What lasts goes on for the unconscious and for bystanders, so long as anyone is left to take a turn."""
    if fighter.dead or not (fighter.unconscious or fighter.bystander) or not ticks.any_due(fighter):
        return
    if not all(one.out or one.bystander for one in state.fighters.values()):
        ticks.as_turn_starts(table, fighter)
        aftermath.of_falling(state, table, fighter)
        _count_effects(table, fighter)


def begin_turn(table: Table, fighter: Fighter) -> bool:
    """False if he passes out instead."""
    if fighter.waiting or fighter.maneuver == "wait":
        _close_unused_wait(table, fighter)
    defended, did_nothing = fighter.defended, fighter.maneuver == "do nothing"
    renew(fighter)
    ticks.as_turn_starts(table, fighter)
    fighter.fresh_pain = fighter.attacks_left = 0
    if fighter.out:
        return False
    if fighter.held:
        for hold in fighter.held:
            hold.next_try = max(0, hold.next_try - 1)
    if fighter.stunned:
        stun.as_turn_starts(table, fighter)
    his = scores.now(fighter)
    if his.hp <= 0:
        if not defended and (did_nothing or _cannot_stir(fighter)):
            fighter.lying_still = True
            table.explain("B419", "{who} does nothing and has not defended, so need not roll to stay up.", who=fighter)
        elif not death.stays_conscious(table, fighter):
            return False
    fighter.to_spend = his.maneuvers
    return True


def _close_unused_wait(table: Table, fighter: Fighter) -> None:
    """It has lapsed, or been spoiled. He has not acted under an effect that came meanwhile, so that keeps its turns."""
    if fighter.waiting:
        table.confide("{who}'s Wait lapses.", who=fighter)
    if fighter.waited_under is not None:
        for effect in fighter.effects:
            effect.fresh = effect.fresh or fighter.waited_under.get(effect.name) != effect.turns
    close_turn(table, fighter)


def _cannot_stir(fighter: Fighter) -> bool:
    return bool(fighter.stunned or fighter.lost_turns or condition.helpless(fighter))


def renew(fighter: Fighter) -> None:
    """The last maneuver, and every count that went with it, is over."""
    fighters.forget_turn(fighter)
    for weapon in fighter.weapons:
        weapons.forget_turn(weapon)
    if fighter.sets:
        alternative_abilities.forget_attacks(fighter)


def pass_turn(fighter: Fighter) -> None:
    """He gives up whatever is left of it."""
    fighter.to_spend = fighter.attacks_left = 0


def end_turn(table: Table, fighter: Fighter) -> None:
    fighter.to_spend, fighter.lying_still = 0, False
    fighter.underway, fighter.came_from = None, ""
    fighter.stepped = fighter.stepped and fighter.waiting is not None
    if not fighter.maneuver:  # a turn that is let pass carries nothing on
        fighter.aim = fighter.evaluate = None
        fighter.concentrating = fighter.signalled = 0
        if not fighter.lost_turns:
            fighter.doing = ""
    upkeep.stop_building(fighter)
    if fighter.stunned or fighter.fright:
        stun.as_turn_ends(table, fighter)
    if fighter.lost_turns:
        fighter.lost_turns -= 1
        fighter.hesitated = fighter.hesitated and fighter.maneuver == "hesitating"
    else:
        fighter.promised = ""
    passing_time.end_turn(table, fighter)
    if not fighter.waiting:
        close_turn(table, fighter)


def close_turn(table: Table, fighter: Fighter) -> None:
    """What lasted for this turn is over. A Wait puts that off until it is used or lapses."""
    fighter.waiting, fighter.attacks_left = None, 0
    if not fighter.fresh_pain:
        fighter.shock = fighter.pain = 0
    elif fighter.fresh_pain != fighter.pain:
        fighter.pain = fighter.fresh_pain
        fighter.shock = wounds.shock_from(fighter, fighter.pain)
    if fighter.feint and fighter.feint.fresh:
        fighter.feint.fresh = False
    else:
        fighter.feint = None
    if fighter.effects:
        _count_effects(table, fighter)


def _count_effects(table: Table, fighter: Fighter) -> None:
    for effect in effects.count_turn(fighter):
        table.confide("{who}: {effect} wears off.", who=fighter, effect=effect.name)
        if effect.changes and death.is_past_saving(fighter):
            table.warn("Without it {who} is past certain death; set +dead records that.", who=fighter)


def stand_down(fighter: Fighter) -> None:
    """The fight is over. Wounds and effects stay, and so does a broken weapon."""
    renew(fighter)
    fighters.forget_fight(fighter)
    passing_time.stand_down(fighter)


def freshen(fighter: Fighter) -> None:
    """For a copy of one who has stood down: no wound is left, and nothing is spent."""
    fighters.forget_wounds(fighter)
    for layer in fighter.layers:
        layer.lost = 0
    for weapon in fighter.weapons:
        weapon.mishap = ""
    for power in alternative_abilities.powers(fighter):
        power.disabled = False
    alternative_abilities.refresh(fighter)
    passing_time.freshen(fighter)
