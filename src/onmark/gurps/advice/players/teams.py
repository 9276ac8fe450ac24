"""A simulated fighter's part in the coordinated attack that his side has planned."""

from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.gurps.advice import stands
from onmark.gurps.advice.players import predicaments
from onmark.gurps.advice.players.choices import Choice, Strike, by
from onmark.gurps.advice.players.strategy import Strategy, best_attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.rules.coordinated import coordinated_attack, instructions
from onmark.gurps.rules.coordinated.team import Team
from onmark.gurps.rules.turn import hesitation, maneuvers


def join(strategy: Strategy, state: State, me: Fighter, foe: Fighter) -> Choice | None:
    """Instruct the team, wait for its slower members, or lead those who have waited. None if he is on his own."""
    plan = strategy.team_plan(me.side, foe.name)
    if plan is None or me.attacks_left:
        return None
    able = [one for one in state.named(plan.members) if _can_join(strategy, state, one, foe)]
    if me not in able or len(able) < 2:
        return None
    if instructions.are_needed(state, able):
        leader = max(able, key=lambda one: hesitation.leadership(QUIET, one))
        worth_it = me is leader and strategy.tactic(me.side) != "teamwork"
        return Decision("instruct", {"leader": me.name}, "the team needs a plan") if worth_it else None
    if any(state.order.index(one.name) > state.turn for one in able):
        return None if me.stepped else by(me, "wait", f"they will go for {foe.name} together")
    ready = [one for one in able if one is me or one.waiting]
    attacks = [best_attack(state, QUIET, one, foe, strategy.weapon(one, foe.name)) for one in ready]
    if len(ready) > 1 and coordinated_attack.can_all_hit(Team(plan.mode, foe, attacks)):
        values = {"mode": plan.mode, "attackers": [one.name for one in ready], "target": foe.name}
        each = {"with": [one.weapon.name for one in attacks]}
        shots = {"shots": [one.shots for one in attacks]} if any(one.shots > 1 for one in attacks) else {}
        return Decision("coord", {**values, **each, **shots}, "together they do more")
    waiting = next((one for one in attacks if one.attacker is not me), None)
    return Strike(waiting.attacker, foe, waiting.weapon, "together they could not hit") if waiting else None


def _can_join(strategy: Strategy, state: State, fighter: Fighter, foe: Fighter) -> bool:
    """One who has yet to get up, to get his weapon ready or to come within reach is not waited for."""
    if maneuvers.stuck(fighter) or fighter.off_balance or fighter.bound or predicaments.wants_to_stand(fighter):
        return False
    if fighter.held or fighter.raging:
        return False
    weapon = strategy.weapon(fighter, foe.name)
    reaches = state.map is None or stands.seen_from_here(state, fighter, foe, weapon) is not None
    return reaches and predicaments.is_ready(fighter, weapon)
