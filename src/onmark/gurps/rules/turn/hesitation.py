"""Hesitation: a house rule from Dave's GURPS World, in which changing your action takes a roll."""

from collections.abc import Iterator
from typing import Literal

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.core.text import listed
from onmark.dice.notation import D6
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.maneuvers import Intent, Maneuver
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import CRITICAL_FAILURE, graded, succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.on_map import cover

RULE = "house rule: Hesitation"
Band = Literal["acts", "missed by 1-4", "missed by 5", "missed by 6 or more", "critical failure"]

_DEFENSIVE: tuple[Maneuver, ...] = ("move away", "wild attack", "talk", "drop prone", "duck", "all-out defense")
_OFFENSIVE: tuple[Maneuver, ...] = ("wait", "ready", "move toward", "attack", "all-out attack")
_AFTER_AIM: tuple[Maneuver, ...] = ("attack", "all-out attack")
_TIERS = {0: 8, 5: 10, 10: 12}  # from points in reflexes to the roll


def applies(state: State, fighter: Fighter) -> bool:
    return state.options.hesitates(fighter) and not scores.has_combat_reflexes(fighter)


def is_defensive(state: State, fighter: Fighter, action: Intent) -> bool:
    return action in _DEFENSIVE or action == "defensive" or (action == "ready" and cover.is_full(state, fighter))


def _governs(state: State, fighter: Fighter, action: Maneuver) -> bool:
    return state.round > 0 and action != "do nothing" and applies(state, fighter)


def _follows_aim(fighter: Fighter, action: Maneuver) -> bool:
    return fighter.doing == "aim" and action in _AFTER_AIM


def must_roll(state: State, fighter: Fighter, action: Maneuver) -> bool:
    if not _governs(state, fighter, action) or action == fighter.doing or _follows_aim(fighter, action):
        return False
    if fighter.promised == "defensive":
        return not is_defensive(state, fighter, action)
    return fighter.promised not in (action, "any")


def may_carry_on(state: State, fighter: Fighter, defensive: bool) -> bool:
    """Whether he is in the middle of an action that he can keep up with no roll; a defensive one, if that is asked."""
    if not (state.round and fighter.doing) or fighter.doing == "do nothing":
        return False
    return is_defensive(state, fighter, fighter.doing) or not defensive


def check_side(state: State, table: Table) -> None:
    """The option may name a side before anyone has joined, so it is checked again as the fight starts."""
    side, fighters = state.options.hesitation, state.fighters.values()
    if side != "off" and fighters and not any(map(state.options.hesitates, fighters)):
        sides = listed(list(dict.fromkeys(fighter.side for fighter in fighters)))
        table.warn("No side is called {side}, so nobody hesitates. The sides are {sides}.", side=side, sides=sides)


def goes_ahead(state: State, table: Table, fighter: Fighter, action: Maneuver) -> bool:
    """Whether he does it now. If not, the turn is lost, and what he was doing before still counts."""
    if not _governs(state, fighter, action):
        return True
    if must_roll(state, fighter, action):
        wording = "{who} was on {doing}, so {action} is a change" if fighter.doing else "starting to act is a change"
        table.ruling(wording, who=fighter, doing=fighter.doing, action=action)
        return roll(state, table, fighter, is_defensive(state, fighter, action), action)
    if _follows_aim(fighter, action):
        table.ruling("Aim followed by an attack is one action, so {who} needs no hesitation roll", who=fighter)
    else:
        why = "is carrying on" if action == fighter.doing else "has already rolled for this"
        table.explain(RULE, "{who} {why}, so needs no hesitation roll.", who=fighter, why=why)
    return True


def needed(state: State, table: Table, fighter: Fighter, defensive: bool) -> int:
    tier = max((points for points in _TIERS if points <= scores.now(fighter).reflexes), default=0)
    modifiers = []
    if defensive:
        modifiers.append(Modifier("full cover", 4) if cover.is_full(state, fighter) else Modifier("defensive", 2))
    if defensive or state.options.briefing == "all":
        modifiers += _readiness(fighter)
    return scores.needed(table, fighter, scores.Basis(f"{tier} points in reflexes", _TIERS[tier]), modifiers)


def _readiness(fighter: Fighter) -> Iterator[Modifier]:
    yield Modifier("briefed", fighter.briefed)
    yield Modifier("prepared", scores.now(fighter).prepared)


def band(total: int, target: int) -> Band:
    grade, margin = graded(total, target)
    if margin >= 0:
        return "acts"
    if grade == CRITICAL_FAILURE:
        return "critical failure"
    if margin == -5:
        return "missed by 5"
    return "missed by 1-4" if margin > -5 else "missed by 6 or more"


def roll(state: State, table: Table, fighter: Fighter, defensive: bool, intent: Intent) -> bool:
    """`intent` is what a near miss lets him do next turn."""
    if scores.now(fighter).reflexes % 5:
        table.ruling("points in reflexes between two tiers count as the lower")
    if intent == "all-out defense":
        table.ruling("All-Out Defense counts as a defensive move")
    elif intent not in (*_DEFENSIVE, *_OFFENSIVE, "defensive", "any"):
        table.ruling("a move that the rule does not list, here {action}, counts as offensive", action=intent)
    result = table.check(fighter, "hesitate", needed(state, table, fighter, defensive), band)
    if result == "missed by 5":
        table.ruling("a miss by exactly 5 is played as miss_by_five={choice}", choice=state.options.miss_by_five)
        result = "missed by 1-4" if state.options.miss_by_five == "delay" else "missed by 6 or more"
    if result == "acts":
        fighter.promised = intent
        return True
    fighter.hesitated, fighter.lost_to = True, "hesitation"
    if result == "critical failure":
        fighter.lost_turns, fighter.promised = table.roll(fighter, "freeze", D6), "any"
        table.ruling("this turn is the first of those lost")
        table.tell("{who} freezes[ for {turns:turn}].", who=fighter, turns=fighter.lost_turns)
    elif result == "missed by 1-4":
        fighter.lost_turns, fighter.promised = 1, intent
        table.tell("{who} hesitates[, and acts next turn].", who=fighter)
    else:
        fighter.lost_turns, fighter.promised = 1, ""
        table.tell("{who} hesitates[, and must roll again].", who=fighter)
    return False


def roll_ahead(state: State, table: Table, fighter: Fighter, defensive: bool) -> bool:
    """For his coming turn, before he says just what he will do. An action that he is already owed needs no roll."""
    owed = fighter.promised if state.round else ""
    if owed == "any" or (owed and defensive == is_defensive(state, fighter, owed)):
        table.explain(RULE, "{who} has already rolled for this, so needs no hesitation roll.", who=fighter)
        return True
    return roll(state, table, fighter, defensive, "defensive" if defensive else "any")


def leadership(table: Table, leader: Fighter) -> int:
    return scores.needed(table, leader, scores.skill(leader, "leadership"))


def brief(state: State, table: Table, leader: Fighter) -> None:
    margin = table.check(leader, "leadership", leadership(table, leader), graded).margin
    bonus = max(0, margin) // 2
    for ally in state.allies(leader):
        ally.briefed = bonus
    table.result["success"] = margin >= 0
    table.explain(RULE, "Allies add half the margin of {margin}, and nothing on a failure.", margin=margin)
    table.tell("{who} briefs the others[: {bonus:+} against hesitation].", who=leader, bonus=bonus)


def rally(state: State, table: Table, leader: Fighter) -> None:
    margin = table.check(leader, "leadership", leadership(table, leader), graded).margin
    table.result["success"] = margin >= 0
    if margin < 0:
        table.tell("{who} fails to rally the others.", who=leader)
        return
    turns = max(1, margin // 2)
    table.explain(RULE, "Half the margin of {margin}, and at least 1, comes off lost turns.", margin=margin)
    table.tell("{who} rallies the others[: {turns:turn} fewer lost].", who=leader, turns=turns)
    for ally in state.allies(leader):
        if ally.lost_turns and ally.lost_to in ("hesitation", "perceiving"):
            ally.lost_turns = max(0, ally.lost_turns - turns)
            if not ally.lost_turns:
                ally.hesitated = False
                table.tell("{who} snaps out of it.", who=ally)


def perceive(table: Table, fighter: Fighter, turns: int) -> None:
    if scores.has_combat_reflexes(fighter):
        table.forbid(f"{fighter.name} has Combat Reflexes, and loses no turns taking in the scene")
    if turns > fighter.lost_turns:  # a longer freeze covers it, and Will does not end that
        fighter.lost_turns, fighter.lost_to = turns, "perceiving"


def will_roll(table: Table, fighter: Fighter) -> None:
    if not (fighter.lost_turns and fighter.lost_to == "perceiving"):
        table.forbid(f"{fighter.name} is not losing turns to perceiving")
    score = scores.needed(table, fighter, scores.attribute(fighter, "will"), _readiness(fighter))
    success = table.result["success"] = table.check(fighter, "will", score, succeeds)
    if success:
        fighter.lost_turns = 0
        table.ruling("a success on Will ends the turns spent perceiving")
    table.tell("{who} has taken in the scene." if success else "{who} is still taking in the scene.", who=fighter)
