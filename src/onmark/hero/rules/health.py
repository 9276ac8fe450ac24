"""Losing STUN, BODY and END, and what that does to a fighter."""

from collections.abc import Sequence

from msgspec import Struct

from onmark.core.table import Table
from onmark.hero.model.characteristics import Score
from onmark.hero.model.dice import d6
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules import scores


class Wound(Struct, frozen=True, gc=False):
    """What gets through the defences."""

    stun: int = 0
    body: int = 0

    @property
    def points(self) -> int:
        """As a simulation counts harm."""
        return self.stun or self.body


Shares = Sequence[tuple[Fighter, Wound]]  # who dealt which part of a wound


def take_wound(
    state: State, table: Table, fighter: Fighter, wound: Wound, by: Shares = (), can_stun: bool = True
) -> bool:
    """Gives whether it was enough to Stun."""
    if not by:
        table.harmed(fighter, wound.points)
    for attacker, share in by:
        table.harmed(fighter, share.points, attacker)
    return lose(state, table, fighter, wound, can_stun)


def lose(state: State, table: Table, fighter: Fighter, wound: Wound, can_stun: bool = False) -> bool:
    """STUN and BODY go, whether to a wound or because an Aid has faded."""
    if fighter.takes_no_stun:
        wound = Wound(0, wound.body)
    if not wound.stun and not wound.body:
        return False
    was_awake, was_dying = not fighter.knocked_out, fighter.mortally_wounded
    was_dead = was_dying and fighter.dead
    fighter.stun -= wound.stun
    fighter.body -= wound.body
    if wound.body:
        fighter.stable = False
    if fighter.recovering:
        fighter.recovering = False
        table.tell("{who}'s Recovery is spoiled.", who=fighter)
    if fighter.concentrating and fighter.windup is not None:
        fighter.windup = None
        table.tell("{who}'s concentration is broken.", who=fighter)
    stuns = can_stun and _is_stunning(table, fighter, wound)
    if stuns:
        stun(state, fighter)
    drops, is_dying = was_awake and fighter.knocked_out, fighter.mortally_wounded
    if drops:
        knock_out(state, fighter)
    if is_dying and fighter.dead:
        interrupt(state, fighter)
        if not was_dead:
            table.tell("{who} is destroyed." if fighter.takes_no_stun else "{who} is dead.", who=fighter)
        return stuns
    if drops:
        table.tell("{who} is knocked out[, at {stun} STUN].", who=fighter, stun=fighter.stun)
    elif was_awake and stuns:
        table.tell("{who} is Stunned.", who=fighter)
    if is_dying and not was_dying:
        table.tell("{who} is dying.", who=fighter)
    return stuns


def _is_stunning(table: Table, fighter: Fighter, wound: Wound) -> bool:
    if fighter.unstunnable:
        return False
    con = scores.explained(table, fighter, "con")
    if wound.stun <= con or wound.stun <= 0:
        return False
    table.explain("Stunned", "{stun} STUN is more than {who}'s CON of {con}.", who=fighter, stun=wound.stun, con=con)
    return True


def restore(table: Table, fighter: Fighter, pool: Score, amount: int) -> int:
    """STUN, BODY or END, up to the full score. Gives how much came back."""
    was_knocked_out, now = fighter.knocked_out, getattr(fighter, pool)
    gained: int = max(0, min(amount, fighter.score(pool) - now))
    if gained:
        setattr(fighter, pool, now + gained)
        wording = "{who} regains[ {n}] {pool}[, to {now}]."
        table.tell(wording, who=fighter, n=gained, pool=pool.upper(), now=now + gained)
    if was_knocked_out and not fighter.knocked_out:
        come_round(table, fighter)
    return gained


def come_round(table: Table, fighter: Fighter) -> None:
    """He has only as much END as STUN."""
    fighter.stunned = False
    fighter.end = min(fighter.stun, fighter.max_end)
    if not fighter.dead:
        table.tell("{who} comes round[, with {stun} STUN].", who=fighter, stun=fighter.stun)


def stun(state: State, fighter: Fighter) -> None:
    fighter.stunned = True
    interrupt(state, fighter)


def knock_out(state: State, fighter: Fighter) -> None:
    fighter.knocked_out_at = state.now
    fighter.prone = True
    fighter.halves_left = 0
    interrupt(state, fighter)


def interrupt(state: State, fighter: Fighter) -> None:
    """Whatever he was keeping up is lost. What his maneuver cost him in DCV stays."""
    lose_held_action(fighter)
    lower_guard(fighter)
    let_go(state, fighter)
    fighter.windup = None
    fighter.combined = None
    fighter.set_on = ""
    fighter.recovering = False
    if fighter.stance_dcv > 0:
        fighter.stance, fighter.stance_dcv = "", 0


def lose_held_action(fighter: Fighter) -> None:
    fighter.halves_held, fighter.trigger, fighter.holding_for = 0, "", None


def lower_guard(fighter: Fighter) -> None:
    fighter.guard, fighter.blocks = "", 0


def let_go(state: State, fighter: Fighter) -> None:
    if (other := state.fighters.get(fighter.grabbing)) is not None:
        if other.grabbed_by == fighter.name:
            other.grabbed_by = ""
        if other.carried_by == fighter.name:
            other.carried_by = ""
    fighter.grabbing, fighter.grip, fighter.holds_with = "", 0, ""


def break_free(state: State, fighter: Fighter) -> None:
    if (holder := state.fighters.get(fighter.grabbed_by or fighter.carried_by)) is not None:
        let_go(state, holder)
    fighter.grabbed_by = fighter.carried_by = ""


def spend_end(state: State, table: Table, fighter: Fighter, end: int) -> None:
    """Each 2 END that he lacks cost him 1d6 STUN."""
    if not end or not state.options.endurance:
        return
    paid = end if end <= fighter.end else max(0, fighter.end)
    fighter.end -= paid
    if table.explaining:
        table.explain("END", "{who} spends {end} END, and has {left}.", who=fighter, end=end, left=fighter.end)
    if lacking := end - paid:
        burnt = table.roll(fighter, "exertion", d6((lacking + 1) // 2))
        table.tell("{who} is out of END[, and burns {stun} STUN].", who=fighter, stun=burnt)
        take_wound(state, table, fighter, Wound(stun=burnt), can_stun=False)
