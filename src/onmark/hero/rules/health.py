"""Losing and regaining STUN, BODY and END."""

from onmark.core.table import Table
from onmark.hero.model.dice import d6
from onmark.hero.model.fighter import Fighter, State

_DAY = 86_400


def wound(state: State, table: Table, fighter: Fighter, stun: int, body: int, stuns: bool = True) -> bool:
    """Take what got through, as one attack. Gives whether it was enough to Stun."""
    if not stun and not body:
        return False
    awake, whole, alive = fighter.stun > 0, fighter.body > 0, not fighter.dead
    fighter.stun -= stun
    fighter.body -= body
    if fighter.recovering:
        fighter.recovering = False
        table.tell("{who}'s Recovery is spoiled.", who=fighter)
    stuns = stuns and is_stunning(fighter, stun)
    if stuns:
        table.explain(
            "Stunned", "{stun} STUN is more than {who}'s CON of {con}.", who=fighter, stun=stun, con=fighter.con
        )
        daze(state, fighter)
    if body:
        fighter.stable = False
    if awake and fighter.stun <= 0:
        knock_out(state, fighter)
    if fighter.dead:
        interrupt(state, fighter)
        if alive:
            table.tell("{who} is dead.", who=fighter)
        return stuns
    if awake and fighter.stun <= 0:
        table.tell("{who} is knocked out[, at {stun} STUN].", who=fighter, stun=fighter.stun)
    elif stuns and awake:
        table.tell("{who} is Stunned.", who=fighter)
    if whole and fighter.body <= 0:
        table.tell("{who} is dying.", who=fighter)
    return stuns


def is_stunning(fighter: Fighter, stun: int) -> bool:
    return stun > max(0, fighter.con) and not fighter.unstunnable


def daze(state: State, fighter: Fighter) -> None:
    fighter.stunned = True
    interrupt(state, fighter)


def knock_out(state: State, fighter: Fighter) -> None:
    fighter.fell, fighter.prone, fighter.left = state.now, True, 0
    interrupt(state, fighter)


def interrupt(state: State, fighter: Fighter) -> None:
    """Whatever he was keeping up is lost."""
    fighter.held, fighter.trigger, fighter.resumes, fighter.windup, fighter.aimed, fighter.edge = (
        0,
        "",
        None,
        None,
        "",
        None,
    )
    fighter.guard, fighter.recovering = "", False
    if fighter.stance_dcv > 0:
        fighter.stance, fighter.stance_dcv = "", 0
    if fighter.grabbing:
        let_go(state, fighter)


def let_go(state: State, fighter: Fighter) -> None:
    if (other := state.fighters.get(fighter.grabbing)) is not None:
        if other.grabbed_by == fighter.name:
            other.grabbed_by = ""
        if other.carried_by == fighter.name:
            other.carried_by = ""
    fighter.grabbing, fighter.grip = "", 0


def break_free(state: State, fighter: Fighter) -> None:
    if (holder := state.fighters.get(fighter.grabbed_by or fighter.carried_by)) is not None:
        let_go(state, holder)
    fighter.grabbed_by = fighter.carried_by = ""


def spend_end(state: State, table: Table, fighter: Fighter, end: int) -> None:
    if not end or not state.options.endurance:
        return
    short = end - max(0, fighter.end)
    fighter.end -= end - max(0, short)
    if table.explaining:
        table.explain("END", "{who} spends {end} END, and has {left}.", who=fighter, end=end, left=fighter.end)
    if short > 0:
        stun = table.roll(fighter, "exertion", d6((short + 1) // 2))
        table.tell("{who} is out of END[, and burns {stun} STUN].", who=fighter, stun=stun)
        wound(state, table, fighter, stun, 0, stuns=False)


def take_recovery(table: Table, fighter: Fighter) -> None:
    """REC in STUN and END. It does nothing for being Stunned."""
    asleep, stun, end = fighter.stun <= 0, fighter.stun, fighter.end
    if stun < fighter.max_stun:
        fighter.stun = min(fighter.max_stun, stun + fighter.rec)
    if not asleep and end < fighter.max_end:
        fighter.end = min(fighter.max_end, end + fighter.rec)
    if table.explaining and (fighter.stun, fighter.end) != (stun, end):
        wording = "{who} regains {stun} STUN and {end} END."
        table.explain("Recovery", wording, who=fighter, stun=fighter.stun - stun, end=fighter.end - end)
    if asleep and fighter.stun > 0:
        fighter.stunned, fighter.end = False, min(fighter.stun, fighter.max_end)
        table.tell("{who} comes round[, with {stun} STUN].", who=fighter, stun=fighter.stun)


def after_segment_12(state: State, table: Table, fighter: Fighter) -> None:
    if fighter.body <= 0:
        if not fighter.dead and not fighter.stable:
            fighter.body -= 1
            table.tell(
                "{who} bleeds to death." if fighter.dead else "{who} bleeds[: BODY {n}].", who=fighter, n=fighter.body
            )
        if fighter.dead:
            interrupt(state, fighter)
            return
    turns_down = state.round - (fighter.fell - 1) // 12 + 1
    if fighter.stun >= -20 or (fighter.stun >= -30 and turns_down % 5 == 0):
        take_recovery(table, fighter)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """Between fights: a Recovery each turn (each minute, while deeply out), and REC in BODY each month."""
    if fighter.dead:
        return
    fighter.stable, left = fighter.body <= 0, seconds
    if seconds >= 3600:
        fighter.stun, fighter.end, left = max(fighter.stun, fighter.max_stun), max(fighter.end, fighter.max_end), 0
    while fighter.stun >= -30 and (left := left - (12 if fighter.stun >= -20 else 60)) >= 0:
        take_recovery(Table(), fighter)
    if fighter.body < fighter.max_body and fighter.rec > 0:
        each = max(1, 30 * _DAY // fighter.rec)
        healed, fighter.mending = divmod(fighter.mending + seconds, each)
        if healed := min(healed, fighter.max_body - fighter.body):
            fighter.body += healed
            table.tell("{who} heals[ {body} BODY].", who=fighter, body=healed)
    if fighter.body >= fighter.max_body:
        fighter.mending = 0
    if seconds >= _DAY:
        for weapon in fighter.weapons:
            weapon.used = 0
