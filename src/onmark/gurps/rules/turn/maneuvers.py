"""Taking a maneuver (B363): whose turn it is, whether he is able, and whether he hesitates."""

from onmark.core.table import Table
from onmark.core.text import counted
from onmark.gurps.model.fighter import Fighter, Wait
from onmark.gurps.model.maneuvers import MOVING, Maneuver, Variant
from onmark.gurps.model.state import State
from onmark.gurps.rules.character import alternative_abilities, condition, scores
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.injury import death
from onmark.gurps.rules.turn import hesitation, order, turns

ATTACKS: tuple[Maneuver, ...] = ("attack", "all-out attack", "move and attack", "wild attack", "feint")
_RESPONSES: tuple[Maneuver, ...] = ("attack", "all-out attack", "wild attack", "feint", "ready")
_KEEP_AIM: tuple[Maneuver, ...] = ("aim", "wait", "attack", "all-out attack", "wild attack")
_KEEP_EVALUATE: tuple[Maneuver, ...] = ("evaluate", "wait", *ATTACKS)
_IN_A_RAGE: tuple[Maneuver, ...] = ("all-out attack", "move toward", "move and attack", "change posture", "ready")
_WITH_NO_STEP: tuple[Maneuver, ...] = ("wait", "do nothing")
_STUNNED = {"recovering": "stunned until next turn", "frightened": "stunned with fright"}
_MOST_LOOKED_AHEAD = 100  # fighters; in a larger fight, a refusal does not work out when his turn comes


def take(state: State, table: Table, fighter: Fighter, maneuver: Maneuver, variant: Variant = "") -> bool:
    """Spend a maneuver, or one attack of an attacking maneuver. False if he hesitates or faints instead."""
    in_turn = _is_his_turn(state, table, fighter)
    _check_able(state, table, fighter, maneuver)
    if fighter.underway and state.round and not fighter.attacks_left:
        table.forbid(f"{fighter.name} is in the middle of a Move; move finishes it, and next ends the turn")
    if fighter.held or fighter.grips:
        holds.check_maneuver(state, table, fighter, "feint" if variant == "feint" else maneuver)
    if fighter.bound and maneuver in MOVING:
        _check_not_bound(table, fighter)
    if fighter.stepped and not fighter.maneuver and (maneuver in _WITH_NO_STEP or variant == "suppress"):
        table.warn("{who} has taken a step, and by the book {it} allows none.", who=fighter, it=variant or maneuver)
    if fighter.raging and not fighter.attacks_left:
        maneuver, variant = _in_a_rage(table, fighter, maneuver, variant)
    if fighter.attacks_left:
        _make_further_attack(table, fighter, maneuver, variant)
        return True
    if in_turn:
        if not _spend_turn(state, table, fighter, maneuver):
            return False
    elif fighter.waiting and (state.round or maneuver in _RESPONSES):
        _respond(table, fighter, fighter.waiting, maneuver)
    elif not state.round:
        turns.renew(fighter)  # before `start`, each maneuver is a turn by itself
    fighter.maneuver, fighter.variant = maneuver, variant
    if maneuver in ATTACKS and state.round and (in_turn or fighter.waiting):
        fighter.attacks_left = scores.now(fighter).attacks - 1
    _break_off(fighter, maneuver)
    table.result["acted"] = True
    return True


def _in_a_rage(table: Table, fighter: Fighter, maneuver: Maneuver, variant: Variant) -> tuple[Maneuver, Variant]:
    """A berserker makes an All-Out Attack, or does what he must to get at a foe (B124)."""
    if maneuver == "attack":
        table.explain("B124", "{who} is berserk, so this is an All-Out Attack (Determined).", who=fighter)
        return "all-out attack", "determined"
    if maneuver not in (*_IN_A_RAGE, "escape", "do nothing"):
        table.forbid(f"{fighter.name} is berserk, and must attack all-out or close in; set -raging ends that")
    return maneuver, variant


def _is_his_turn(state: State, table: Table, fighter: Fighter) -> bool:
    """Acting out of turn is refused, except before `start` or from a Wait."""
    if fighter.waiting or not state.round:
        return False
    if state.up == fighter.name:
        return True
    if state.supposing:
        suppose_turn(fighter)
        return True
    if state.up:
        table.forbid(f"it is {state.up}'s turn, and {fighter.name} is not on Wait{_when_he_comes(state, fighter)}")
    return False


def _when_he_comes(state: State, fighter: Fighter) -> str:
    ahead = [other.name for other in order.upcoming(state)] if len(state.order) <= _MOST_LOOKED_AHEAD else []
    if fighter.name not in ahead:
        return ""
    place = ahead.index(fighter.name)
    return f"; {fighter.name} comes after {ahead[place - 1]}" if place else f"; {fighter.name} is next"


def suppose_turn(fighter: Fighter) -> None:
    """For odds: as he will be when his turn comes, if nothing happens before."""
    turns.renew(fighter)
    fighter.to_spend, fighter.attacks_left = 1, 0
    if fighter.stunned == "recovering":
        fighter.stunned = ""


def _spend_turn(state: State, table: Table, fighter: Fighter, maneuver: Maneuver) -> bool:
    """False if the turn is lost."""
    fighter.to_spend -= 1
    fighter.stepped = fighter.stepped and (maneuver in ATTACKS or maneuver == "wait")
    faints = fighter.lying_still and not _stays_up(table, fighter, maneuver)
    if faints or not hesitation.goes_ahead(state, table, fighter, maneuver):
        fighter.maneuver, fighter.to_spend = "hesitating", 0
        table.result.setdefault("acted", False)
        return False
    if not (fighter.lost_turns and maneuver == "do nothing"):  # a lost turn does not change what he was doing
        fighter.doing = maneuver
    return True


def _stays_up(table: Table, fighter: Fighter, maneuver: Maneuver) -> bool:
    """One who was spared the roll to stay conscious by lying still must make it once he acts."""
    if maneuver == "do nothing":
        return True
    fighter.lying_still = False
    return death.stays_conscious(table, fighter)


def _make_further_attack(table: Table, fighter: Fighter, maneuver: Maneuver, variant: Variant) -> None:
    if maneuver not in ATTACKS:
        left = counted(fighter.attacks_left, "attack")
        table.forbid(f"{fighter.name} has chosen to attack this turn, with {left} left; next ends the turn")
    elif maneuver not in ("attack", "feint", fighter.maneuver) or variant not in ("", fighter.variant):
        chosen = f"{fighter.maneuver} {fighter.variant}".rstrip()
        table.forbid(f"{fighter.name} has already chosen this turn's maneuver: {chosen}")
    elif variant in ("double", "feint") and not fighter.underway:
        table.forbid(f"{fighter.name} has had the extra move of this All-Out Attack")
    fighter.attacks_left -= 1
    table.result["acted"] = True


def _break_off(fighter: Fighter, maneuver: Maneuver) -> None:
    """He loses whatever this maneuver does not carry on."""
    if maneuver not in _KEEP_AIM:
        fighter.aim = None
    if maneuver not in _KEEP_EVALUATE:
        fighter.evaluate = None
    if maneuver != "concentrate":
        fighter.concentrating = fighter.signalled = 0


def check_free_to_move(state: State, table: Table, fighter: Fighter) -> None:
    holds.check_maneuver(state, table, fighter, "move toward")
    _check_not_bound(table, fighter)


def check_posture(table: Table, fighter: Fighter, upright: bool) -> None:
    """Whether he can change it."""
    if upright and condition.lame(fighter):
        table.forbid(f"{fighter.name} cannot stand on a crippled leg")
    _check_not_bound(table, fighter)


def _check_not_bound(table: Table, fighter: Fighter) -> None:
    if fighter.bound:
        table.forbid(f"{fighter.name} is bound, and must escape first")


def check_free_action(state: State, table: Table, fighter: Fighter) -> None:
    """For what takes no maneuver, but can still be done only on his own turn."""
    _is_his_turn(state, table, fighter)
    _check_able(state, table, fighter, "ready")


# Being able to act


def unable(fighter: Fighter, struggling: bool = False) -> str:
    """Why he can only Do Nothing, and until when."""
    if why := condition.helpless(fighter, struggling):
        return why
    if fighter.lost_turns:
        causes = {"hesitation": "hesitating", "perceiving": "taking in the scene"}
        cause = causes.get(fighter.lost_to, f"frozen by {fighter.lost_to}")
        return f"{cause} for {counted(fighter.lost_turns, 'more turn')}"
    if fighter.stunned:
        return _STUNNED.get(fighter.stunned, "stunned until a roll to recover succeeds")
    return "off balance until next turn" if fighter.off_balance else ""


def stuck(fighter: Fighter, struggling: bool = False) -> bool:
    """Whether he will still be unable when his turn comes."""
    if fighter.lost_turns or (fighter.stunned and fighter.stunned != "recovering"):
        return True
    return condition.helpless(fighter, struggling) != ""


def check_not_stuck(state: State, table: Table, fighter: Fighter) -> None:
    """Ahead of any other fault in an attack, since being stunned is the better reason to give."""
    if state.round and stuck(fighter):
        _check_able(state, table, fighter, "attack")


def _check_able(state: State, table: Table, fighter: Fighter, maneuver: Maneuver) -> None:
    why = unable(fighter, maneuver == "escape")
    if not why or maneuver == "do nothing":
        return
    if why == "pinned":
        table.forbid(f"{fighter.name} is pinned, and can only try to escape")
    elif state.round:
        table.forbid(f"{fighter.name} is {why}" + ("" if fighter.out else "; next spends the turn"))
    else:
        table.warn("{who} is {why}.", who=fighter, why=why)


# Wait


def wait(state: State, table: Table, fighter: Fighter, declared: Wait) -> bool:
    if not take(state, table, fighter, "wait"):
        return False
    fighter.waiting, fighter.to_spend = declared, 0
    fighter.waited_under = {effect.name: effect.turns for effect in fighter.effects}
    if declared.covering > 1:
        fighter.aim = None
    return True


def _respond(table: Table, fighter: Fighter, wait: Wait, maneuver: Maneuver) -> None:
    counts_as = "attack" if maneuver == "wild attack" else maneuver
    if maneuver not in _RESPONSES:
        table.forbid(f"{fighter.name} is on Wait, which can become only an attack, a feint or a Ready")
    elif wait.response not in ("", counts_as):
        table.forbid(f"{fighter.name}'s Wait was for {wait.response}")
    elif maneuver == "all-out attack" and fighter.defended:
        table.forbid(f"{fighter.name} has defended since Waiting, so it cannot become an All-Out Attack")
    wait.begun = True


def finish(state: State, table: Table, fighter: Fighter) -> None:
    """After the action itself: a Wait that has been triggered is over once its attacks are."""
    if fighter.waiting and fighter.waiting.begun and not fighter.attacks_left:
        if state.round:
            turns.close_turn(table, fighter)
            alternative_abilities.forget_attacks(fighter)
        fighter.waiting = None
