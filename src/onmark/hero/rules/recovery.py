"""Regaining STUN, END and BODY, in a fight and between fights."""

from onmark.core.table import QUIET, Table
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import SEGMENTS, State
from onmark.hero.rules.health import come_round, interrupt

# The least STUN at which someone who is knocked out still recovers so often.
_EACH_PHASE, _EACH_TURN, _EACH_MINUTE = -10, -20, -30
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


def take_recovery(table: Table, fighter: Fighter) -> None:
    """REC in STUN and END. It does nothing for being Stunned."""
    was_knocked_out, rec = fighter.knocked_out, fighter.score("rec")
    lost_stun, lost_end = fighter.score("stun") - fighter.stun, fighter.score("end") - fighter.end
    stun = min(rec, lost_stun) if lost_stun > 0 else 0
    end = min(rec, lost_end) if lost_end > 0 and not was_knocked_out else 0
    fighter.stun += stun
    fighter.end += end
    if table.explaining and (stun or end):
        table.explain("Recovery", "{who} regains {stun} STUN and {end} END.", who=fighter, stun=stun, end=end)
    if was_knocked_out and not fighter.knocked_out:
        come_round(table, fighter)


def while_knocked_out(state: State, table: Table, fighter: Fighter) -> None:
    """His phase has come. There is no Recovery in the segment in which he fell."""
    if _EACH_PHASE <= fighter.stun <= 0 and fighter.knocked_out_at != state.now and not fighter.dead:
        take_recovery(table, fighter)
        fighter.acted_at = state.now


def after_segment_12(state: State, table: Table, fighter: Fighter) -> None:
    """The dying bleed, and everyone who is not too deeply out takes a Recovery."""
    is_dying = fighter.mortally_wounded
    if is_dying and not fighter.dead and not fighter.stable:
        fighter.body -= 1
        wording = "{who} bleeds to death." if fighter.dead else "{who} bleeds[: BODY {n}]."
        table.tell(wording, who=fighter, n=fighter.body)
    if is_dying and fighter.dead:
        interrupt(state, fighter)
        return
    turns_down = state.round - (fighter.knocked_out_at - 1) // SEGMENTS + 1
    if _recovers(fighter, minute_is_up=turns_down * SEGMENTS % _MINUTE == 0):
        take_recovery(table, fighter)


def _recovers(fighter: Fighter, minute_is_up: bool) -> bool:
    return fighter.stun >= _EACH_TURN or (fighter.stun >= _EACH_MINUTE and minute_is_up)


def while_resting(fighter: Fighter, seconds: range) -> None:
    """A Recovery as each turn of a rest ends, or each minute while he is deeply out."""
    for now in range(seconds.start + SEGMENTS, min(seconds.stop, seconds.start + _HOUR) + 1, SEGMENTS):
        if fighter.dead or (fighter.stun >= fighter.max_stun and fighter.end >= fighter.max_end):
            return
        if _recovers(fighter, minute_is_up=now % _MINUTE == 0):
            take_recovery(QUIET, fighter)


def rest(table: Table, fighter: Fighter, seconds: int) -> None:
    """An hour restores all STUN and END. The dying are taken to have been tended."""
    if fighter.dead:
        return
    if fighter.mortally_wounded and not fighter.stable:
        table.warn("{who} was dying, and is taken to have been tended; set with -stable undoes that.", who=fighter)
    fighter.stable = fighter.mortally_wounded
    if seconds >= _HOUR:
        fighter.stun, fighter.end = max(fighter.stun, fighter.max_stun), max(fighter.end, fighter.max_end)
    _heal(table, fighter, seconds)
    _regain_charges(fighter, seconds)


def _regain_charges(fighter: Fighter, seconds: int) -> None:
    """After a day, which short rests add up to."""
    used = [weapon for weapon in fighter.weapons if weapon.used or weapon.clips_used]
    fighter.resupplying = fighter.resupplying + seconds if used else 0
    if fighter.resupplying >= _DAY:
        fighter.resupplying = 0
        for weapon in used:
            weapon.used = weapon.clips_used = 0


def _heal(table: Table, fighter: Fighter, seconds: int) -> None:
    """REC in BODY each month."""
    rec = fighter.score("rec")
    if fighter.body < fighter.max_body and rec > 0:
        each_point = max(1, 30 * _DAY // rec)
        healed, fighter.mending = divmod(fighter.mending + seconds, each_point)
        if healed := min(healed, fighter.max_body - fighter.body):
            fighter.body += healed
            table.tell("{who} heals[ {body} BODY].", who=fighter, body=healed)
    if fighter.body >= fighter.max_body:
        fighter.mending = 0
