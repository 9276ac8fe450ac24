"""Hesitation: a house rule from Dave's GURPS World, in which changing your action takes a roll."""

from onmark.core.table import Table
from onmark.dice.notation import D6
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.success_rolls import BLUNDER, graded, succeeds
from onmark.gurps.rules.character import scores

RULE = "house rule: Hesitation"
_DEFENSIVE = ("move away", "wild attack", "talk", "drop prone", "duck", "all-out defense")
_OFFENSIVE = ("wait", "ready", "move toward", "attack", "all-out attack")
_AFTER_AIM = ("attack", "all-out attack")
ACTS, DELAYED, BY_FIVE, AGAIN, FROZEN = (
    "acts",
    "missed by 1-4",
    "missed by 5",
    "missed by 6 or more",
    "critical failure",
)


def applies(state: State, fighter: Fighter) -> bool:
    return state.options.hesitates(fighter) and not fighter.has_combat_reflexes


def is_defensive(fighter: Fighter, action: str) -> bool:
    return action in _DEFENSIVE or (action == "ready" and fighter.cover)


def must_roll(state: State, fighter: Fighter, action: str) -> bool:
    if not state.round or action == "do nothing" or not applies(state, fighter):
        return False
    if action == fighter.doing or (fighter.doing == "aim" and action in _AFTER_AIM):
        return False
    if fighter.promised == "defensive":
        return not is_defensive(fighter, action)
    return fighter.promised not in (action, "any")


def goes_ahead(state: State, table: Table, fighter: Fighter, action: str) -> bool:
    """Whether he does it now. If not, the turn is lost, and what he was doing before still counts."""
    if must_roll(state, fighter, action):
        if table.explaining:
            wording = (
                "{who} was on {doing}, so {action} is a change" if fighter.doing else "starting to act is a change"
            )
            table.ruling(wording, who=fighter, doing=fighter.doing, action=action)
        return roll(state, table, fighter, is_defensive(fighter, action), action)
    if table.explaining and state.round and applies(state, fighter) and action != "do nothing":
        if fighter.doing == "aim" and action in _AFTER_AIM:
            table.ruling("Aim followed by an attack is one action, so {who} needs no hesitation roll", who=fighter)
        else:
            why = "is carrying on" if action == fighter.doing else "has already rolled for this"
            table.explain(RULE, "{who} {why}, so needs no hesitation roll.", who=fighter, why=why)
    return True


def needed(state: State, table: Table, fighter: Fighter, defensive: bool) -> int:
    tier = min(fighter.reflexes // 5, 2)
    score = table.score(f"{tier * 5} points in reflexes", 8 + 2 * tier)
    if defensive:
        score += table.mod("full cover", 4) if fighter.cover else table.mod("defensive", 2)
    if defensive or state.options.briefing == "all":
        score += _readiness(table, fighter)
    return score


def _readiness(table: Table, fighter: Fighter) -> int:
    return table.mod("briefed", fighter.briefed) + table.mod("prepared", fighter.prepared)


def band(total: int, target: int) -> str:
    result, margin = graded(total, target)
    if margin >= 0:
        return ACTS
    return FROZEN if result == BLUNDER else DELAYED if margin > -5 else BY_FIVE if margin == -5 else AGAIN


def roll(state: State, table: Table, fighter: Fighter, defensive: bool, intent: str) -> bool:
    """`intent` is what a near miss lets him do next turn: an action, "defensive" or "any"."""
    if fighter.reflexes % 5:
        table.ruling("points in reflexes between two tiers count as the lower")
    if intent == "all-out defense":
        table.ruling("All-Out Defense counts as a defensive move")
    elif intent not in (*_DEFENSIVE, *_OFFENSIVE, "defensive", "any"):
        table.ruling("a move that the rule does not list, here {action}, counts as offensive", action=intent)
    result = table.check(fighter, "hesitate", needed(state, table, fighter, defensive), band)
    if result == BY_FIVE:
        table.ruling("a miss by exactly 5 is played as miss_by_five={choice}", choice=state.options.miss_by_five)
        result = DELAYED if state.options.miss_by_five == "delay" else AGAIN
    if result == ACTS:
        fighter.promised = intent
        return True
    fighter.hesitated, fighter.lost_to = True, "hesitation"
    if result == FROZEN:
        fighter.lost_turns, fighter.promised = table.roll(fighter, "freeze", D6), "any"
        table.ruling("this turn is the first of those lost")
        table.tell("{who} freezes[ for {turns:turn}].", who=fighter, turns=fighter.lost_turns)
    else:
        fighter.lost_turns, fighter.promised = 1, intent if result == DELAYED else ""
        then = "acts next turn" if result == DELAYED else "must roll again"
        table.tell("{who} hesitates[, and {then}].", who=fighter, then=then)
    return False


def roll_ahead(state: State, table: Table, fighter: Fighter, defensive: bool) -> bool:
    """For his coming turn, before he says just what he will do. An action that he is already owed needs no roll."""
    owed = fighter.promised if state.round else ""
    if owed == "any" or (owed and defensive == (owed == "defensive" or is_defensive(fighter, owed))):
        table.explain(RULE, "{who} has already rolled for this, so needs no hesitation roll.", who=fighter)
        return True
    return roll(state, table, fighter, defensive, "defensive" if defensive else "any")


def brief(state: State, table: Table, leader: Fighter) -> None:
    _, margin = table.check(leader, "leadership", scores.leadership(table, leader), graded)
    bonus = max(0, margin) // 2
    for ally in state.allies(leader):
        ally.briefed = bonus
    table.result["success"] = margin >= 0
    table.explain(RULE, "Allies add half the margin of {margin}, and nothing on a failure.", margin=margin)
    table.tell("{who} briefs the others[: {bonus:+} against hesitation].", who=leader, bonus=bonus)


def rally(state: State, table: Table, leader: Fighter) -> None:
    _, margin = table.check(leader, "leadership", scores.leadership(table, leader), graded)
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
    if fighter.has_combat_reflexes:
        table.forbid(f"{fighter.name} has Combat Reflexes, and loses no turns taking in the scene")
    if turns > fighter.lost_turns:  # a longer freeze covers it, and Will does not end that
        fighter.lost_turns, fighter.lost_to = turns, "perceiving"


def will_roll(table: Table, fighter: Fighter) -> None:
    if not (fighter.lost_turns and fighter.lost_to == "perceiving"):
        table.forbid(f"{fighter.name} is not losing turns to perceiving")
    score = table.score("Will", fighter.will) + _readiness(table, fighter)
    success = table.result["success"] = table.check(fighter, "will", score, succeeds)
    if success:
        fighter.lost_turns = 0
        table.ruling("a success on Will ends the turns spent perceiving")
    table.tell("{who} has taken in the scene." if success else "{who} is still taking in the scene.", who=fighter)
