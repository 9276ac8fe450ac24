"""Losing and regaining STUN, BODY and END."""

from onmark.core.table import Table
from onmark.hero.dice import d6
from onmark.hero.fighter import Battle, Hero

_DAY = 86_400


def wound(state: Battle, table: Table, hero: Hero, stun: int, body: int, stuns: bool = True) -> bool:
    """Take what got through, as one attack. Gives whether it was enough to Stun."""
    if not stun and not body:
        return False
    awake, whole, alive = hero.stun > 0, hero.body > 0, not hero.dead
    hero.stun -= stun
    hero.body -= body
    if hero.recovering:
        hero.recovering = False
        table.tell("{who}'s Recovery is spoiled.", who=hero)
    stuns = stuns and is_stunning(hero, stun)
    if stuns:
        table.explain("Stunned", "{stun} STUN is more than {who}'s CON of {con}.", who=hero, stun=stun, con=hero.con)
        daze(state, hero)
    if body:
        hero.stable = False
    if awake and hero.stun <= 0:
        knock_out(state, hero)
    if hero.dead:
        interrupt(state, hero)
        if alive:
            table.tell("{who} is dead.", who=hero)
        return stuns
    if awake and hero.stun <= 0:
        table.tell("{who} is knocked out[, at {stun} STUN].", who=hero, stun=hero.stun)
    elif stuns and awake:
        table.tell("{who} is Stunned.", who=hero)
    if whole and hero.body <= 0:
        table.tell("{who} is dying.", who=hero)
    return stuns


def is_stunning(hero: Hero, stun: int) -> bool:
    return stun > max(0, hero.con) and not hero.unstunnable


def daze(state: Battle, hero: Hero) -> None:
    hero.stunned = True
    interrupt(state, hero)


def knock_out(state: Battle, hero: Hero) -> None:
    hero.fell, hero.prone, hero.left = state.now, True, 0
    interrupt(state, hero)


def interrupt(state: Battle, hero: Hero) -> None:
    """Whatever he was keeping up is lost."""
    hero.held, hero.trigger, hero.resumes, hero.windup, hero.aimed, hero.edge = 0, "", None, None, "", None
    hero.guard, hero.recovering = "", False
    if hero.stance_dcv > 0:
        hero.stance, hero.stance_dcv = "", 0
    if hero.grabbing:
        let_go(state, hero)


def let_go(state: Battle, hero: Hero) -> None:
    if (other := state.fighters.get(hero.grabbing)) is not None:
        if other.grabbed_by == hero.name:
            other.grabbed_by = ""
        if other.carried_by == hero.name:
            other.carried_by = ""
    hero.grabbing, hero.grip = "", 0


def break_free(state: Battle, hero: Hero) -> None:
    if (holder := state.fighters.get(hero.grabbed_by or hero.carried_by)) is not None:
        let_go(state, holder)
    hero.grabbed_by = hero.carried_by = ""


def spend_end(state: Battle, table: Table, hero: Hero, end: int) -> None:
    if not end or not state.options.endurance:
        return
    short = end - max(0, hero.end)
    hero.end -= end - max(0, short)
    if table.explaining:
        table.explain("END", "{who} spends {end} END, and has {left}.", who=hero, end=end, left=hero.end)
    if short > 0:
        stun = table.roll(hero, "exertion", d6((short + 1) // 2))
        table.tell("{who} is out of END[, and burns {stun} STUN].", who=hero, stun=stun)
        wound(state, table, hero, stun, 0, stuns=False)


def take_recovery(table: Table, hero: Hero) -> None:
    """REC in STUN and END. It does nothing for being Stunned."""
    asleep, stun, end = hero.stun <= 0, hero.stun, hero.end
    if stun < hero.max_stun:
        hero.stun = min(hero.max_stun, stun + hero.rec)
    if not asleep and end < hero.max_end:
        hero.end = min(hero.max_end, end + hero.rec)
    if table.explaining and (hero.stun, hero.end) != (stun, end):
        wording = "{who} regains {stun} STUN and {end} END."
        table.explain("Recovery", wording, who=hero, stun=hero.stun - stun, end=hero.end - end)
    if asleep and hero.stun > 0:
        hero.stunned, hero.end = False, min(hero.stun, hero.max_end)
        table.tell("{who} comes round[, with {stun} STUN].", who=hero, stun=hero.stun)


def after_segment_12(state: Battle, table: Table, hero: Hero) -> None:
    if hero.body <= 0:
        if not hero.dead and not hero.stable:
            hero.body -= 1
            table.tell("{who} bleeds to death." if hero.dead else "{who} bleeds[: BODY {n}].", who=hero, n=hero.body)
        if hero.dead:
            interrupt(state, hero)
            return
    turns_down = state.round - (hero.fell - 1) // 12 + 1
    if hero.stun >= -20 or (hero.stun >= -30 and turns_down % 5 == 0):
        take_recovery(table, hero)


def rest(table: Table, hero: Hero, seconds: int) -> None:
    """Between fights: a Recovery each turn (each minute, while deeply out), and REC in BODY each month."""
    if hero.dead:
        return
    hero.stable, left = hero.body <= 0, seconds
    if seconds >= 3600:
        hero.stun, hero.end, left = max(hero.stun, hero.max_stun), max(hero.end, hero.max_end), 0
    while hero.stun >= -30 and (left := left - (12 if hero.stun >= -20 else 60)) >= 0:
        take_recovery(Table(), hero)
    if hero.body < hero.max_body and hero.rec > 0:
        each = max(1, 30 * _DAY // hero.rec)
        healed, hero.mending = divmod(hero.mending + seconds, each)
        if healed := min(healed, hero.max_body - hero.body):
            hero.body += healed
            table.tell("{who} heals[ {body} BODY].", who=hero, body=healed)
    if hero.body >= hero.max_body:
        hero.mending = 0
    if seconds >= _DAY:
        for weapon in hero.weapons:
            weapon.used = 0
