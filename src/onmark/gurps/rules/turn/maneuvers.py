"""Taking a maneuver (B363): whose turn it is, whether he is able, and whether he hesitates."""

from collections.abc import Callable

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.fighter import Fighter, Wait
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import wounds
from onmark.gurps.rules.turn import hesitation, turns

ATTACKS = ("attack", "all-out attack", "move and attack", "wild attack", "feint")
_RESPONSES = ("attack", "all-out attack", "wild attack", "feint", "ready")


def unable(fighter: Fighter) -> str:
    """Why he can only Do Nothing, and until when."""
    if why := scores.helpless(fighter):
        return why
    if fighter.lost_turns:
        cause = {"hesitation": "hesitating", "perceiving": "taking in the scene"}.get(fighter.lost_to)
        return f"{cause or f'frozen by {fighter.lost_to}'} for {counted(fighter.lost_turns, 'more turn')}"
    if fighter.stunned:
        return (
            "stunned until next turn" if fighter.stunned == "recovering" else "stunned until a roll to recover succeeds"
        )
    return "off balance until next turn" if fighter.off_balance else ""


def stuck(fighter: Fighter) -> bool:
    """Whether he will still be unable when his turn comes."""
    return bool(scores.helpless(fighter) or fighter.lost_turns or fighter.stunned not in ("", "recovering"))


def take(state: State, table: Table, fighter: Fighter, action: str, variant: str = "") -> bool:
    """Spend a maneuver, or one attack of an attacking maneuver. False if he hesitates or faints instead."""
    if fighter.waiting or not state.round:
        in_turn = False
    else:
        in_turn = state.up == fighter.name or _out_of_turn(state, table, fighter)
    if (
        fighter.stunned
        or fighter.lost_turns
        or fighter.effects
        or fighter.off_balance
        or fighter.unconscious
        or fighter.dead
    ):
        _check_able(state, table, fighter, action)
    if fighter.attacks_left:
        _carry_on(table, fighter, action, variant)
        return True
    if in_turn:
        fighter.to_spend -= 1
        if (fighter.lying_still or state.options.hesitation != "off") and not _nerve(state, table, fighter, action):
            return False
        if action != fighter.doing and not (fighter.lost_turns and action == "do nothing"):
            fighter.doing = action
    elif fighter.waiting and (state.round or action in _RESPONSES):
        _respond(table, fighter, action)
    elif not state.round:
        turns.renew(fighter)
    fighter.maneuver = action
    if variant != fighter.variant:
        fighter.variant = variant
    if fighter.attacks > 1 and action in ATTACKS and (in_turn or fighter.waiting) and state.round:
        fighter.attacks_left = fighter.attacks - 1
    if fighter.aim or fighter.evaluate or fighter.concentrating:
        _drop_focus(fighter, action)
    table.result["acted"] = True
    return True


def wait(state: State, table: Table, fighter: Fighter, declared: Wait) -> bool:
    if not take(state, table, fighter, "wait"):
        return False
    fighter.waiting, fighter.to_spend = declared, 0
    if declared.covering > 1:
        fighter.aim = None
    return True


def check_free_action(state: State, table: Table, fighter: Fighter) -> None:
    """For what takes no maneuver, but can still be done only on his own turn."""
    if state.round and state.up != fighter.name and not fighter.waiting:
        _out_of_turn(state, table, fighter)
    _check_able(state, table, fighter, "ready")


def finish(state: State, table: Table, fighter: Fighter) -> None:
    """After the action itself: a Wait that has been triggered is over once its attacks are."""
    if fighter.waiting and fighter.waiting.begun and not fighter.attacks_left:
        if state.round:
            turns.close_turn(table, fighter)
            for group in fighter.sets:
                group.attacked_with = ""
        fighter.waiting = None


def _out_of_turn(state: State, table: Table, fighter: Fighter) -> bool:
    if state.supposing:
        suppose_turn(fighter)
        return True
    ahead = [other.name for other in turns.upcoming(state)] if len(state.order) <= 100 else []  # or a horde would crawl
    when = ""
    if fighter.name in ahead:
        place = ahead.index(fighter.name)
        when = f"; {fighter.name} is next" if not place else f"; {fighter.name} comes after {ahead[place - 1]}"
    if state.up:
        table.forbid(f"it is {state.up}'s turn, and {fighter.name} is not on Wait{when}")
    return False


def suppose_turn(fighter: Fighter) -> None:
    """For odds: as he will be when his turn comes, if nothing happens before."""
    turns.renew(fighter)
    fighter.to_spend, fighter.attacks_left = 1, 0
    if fighter.stunned == "recovering":
        fighter.stunned = ""


def check_able(state: State, table: Table, fighter: Fighter) -> None:
    """Ahead of any other fault in an attack, since being stunned is the better reason to give."""
    if state.round and stuck(fighter):
        _check_able(state, table, fighter, "attack")


def _check_able(state: State, table: Table, fighter: Fighter, action: str) -> None:
    why = unable(fighter)
    if not why or action == "do nothing":
        return
    if state.round:
        table.forbid(f"{fighter.name} is {why}" + ("" if fighter.out else "; next spends the turn"))
    else:
        table.warn("{who} is {why}.", who=fighter, why=why)


def _nerve(state: State, table: Table, fighter: Fighter, action: str) -> bool:
    if fighter.lying_still and action != "do nothing":
        fighter.lying_still = False
        going = fighter.hp > 0 or wounds.stays_conscious(table, fighter)
    else:
        going = True
    if going and hesitation.goes_ahead(state, table, fighter, action):
        return True
    fighter.maneuver, fighter.to_spend = "hesitating", 0
    table.result["acted"] = table.result.get("acted", False)
    return False


def _carry_on(table: Table, fighter: Fighter, action: str, variant: str) -> None:
    if action not in ATTACKS:
        left = counted(fighter.attacks_left, "attack")
        table.forbid(f"{fighter.name} has chosen to attack this turn, with {left} left; next ends the turn")
    elif action not in ("attack", "feint", fighter.maneuver) or variant not in ("", fighter.variant):
        table.forbid(
            f"{fighter.name} has already chosen this turn's maneuver: {fighter.maneuver} {fighter.variant}".rstrip()
        )
    elif variant in ("double", "feint"):
        table.forbid(f"{fighter.name} has had the extra move of this All-Out Attack")
    fighter.attacks_left -= 1
    table.result["acted"] = True


def _respond(table: Table, fighter: Fighter, action: str) -> None:
    wait = fighter.waiting
    assert wait is not None
    if action not in _RESPONSES:
        table.forbid(f"{fighter.name} is on Wait, which can become only an attack, a feint or a Ready")
    elif wait.response and wait.response != action.replace("wild ", ""):
        table.forbid(f"{fighter.name}'s Wait was for {wait.response}")
    elif action == "all-out attack" and fighter.defended:
        table.forbid(f"{fighter.name} has defended since Waiting, so it cannot become an All-Out Attack")
    wait.begun = True


def _drop_focus(fighter: Fighter, action: str) -> None:
    if action not in ("aim", "wait", "attack", "all-out attack", "wild attack"):
        fighter.aim = None
    if action not in ("evaluate", "wait", *ATTACKS):
        fighter.evaluate = None
    if action != "concentrate":
        fighter.concentrating = fighter.signalled = 0


def each_in_turn(
    state: State, table: Table, fighters: list[Fighter], act: Callable[[Fighter], object], triggers: bool = False
) -> None:
    """Let a group act, each as his turn comes, until someone else is up. One who is unable just spends his turn.

    Those on Wait act at once if this is something that `triggers` a Wait, and otherwise go on waiting.
    """
    if len(fighters) == 1:
        act(fighters[0])
        return
    left = [fighter for fighter in fighters if not fighter.out and (triggers or not fighter.waiting)] or fighters[:1]
    if not state.round or state.supposing:
        for fighter in turns.in_order(state, left) if state.round else left:
            if not (state.supposing and stuck(fighter)):
                act(fighter)
        return
    started = False
    while left:
        ready = [one for one in left if one.name == state.up or one.waiting]
        if not ready:
            break
        left.remove(fighter := ready[0])
        if fighter.name == state.up and unable(fighter) and not table.forced:
            table.tell("{who} does nothing.", who=fighter)
            fighter.to_spend = 0
        else:
            act(fighter)
        started = True
        if left:
            turns.settle(state, table)
        left = [one for one in left if not one.out]
    if table.forced or not started:
        for fighter in left:
            act(fighter)
    elif left:
        table.warn("It is not yet the turn of {who}, who did not act.", who=left)
