"""Defending: dodging, blocking, diving for cover and rolling with a punch, on one's phase or by aborting."""

from math import ceil

from onmark.core.names import pick
from onmark.core.table import Table
from onmark.hero.model.fighter import Fighter, State
from onmark.hero.model.maneuvers import BLOCK, DODGE, of_kind, spoken
from onmark.hero.model.rolls import roll_for, succeeds
from onmark.hero.rules.attack.declare import Attack
from onmark.hero.rules.attack.to_hit import hand_to_hand
from onmark.hero.rules.health import spend_end
from onmark.hero.rules.turn import phases

GUARDS = ("dodge", "block", "dive", "roll_with")
_WORDS = {"dodge": "dodge", "block": "block", "dive": "dive for cover", "roll_with": "roll with the punch"}


def take_guard(
    state: State, table: Table, fighter: Fighter, guard: str, named: str = "", distance: float | None = None
) -> None:
    """`named` is a martial maneuver; without it, his best."""
    phases.drop_stance(fighter)
    if guard == "dive":
        _dive(state, table, fighter, state.hex if distance is None else distance)
    elif guard == "roll_with":
        fighter.guard, fighter.stance, fighter.stance_dcv, fighter.guard_ocv = "roll_with", "Roll With A Punch", -2, -2
    else:
        known = {one.name: one for one in of_kind(fighter, DODGE if guard == "dodge" else BLOCK)}
        maneuver = known[pick(named, known, guard)] if named else next(iter(known.values()))
        fighter.guard = "dodge" if guard == "dodge" else "block"
        fighter.stance, fighter.stance_dcv, fighter.guard_ocv = spoken(maneuver), maneuver.dcv, maneuver.ocv
        state.blocking |= guard == "block"
    spend_end(state, table, fighter, 1)


def _dive(state: State, table: Table, fighter: Fighter, distance: float) -> None:
    score = table.score("DEX roll", roll_for(fighter.dex)) + table.mod("distance", -ceil(distance / state.hex))
    clear = table.check(fighter, "dive", score, succeeds)
    fighter.prone, fighter.guard = True, "dive" if clear else ""
    table.tell("{who} gets clear, and is prone." if clear else "{who} is too slow, and is prone.", who=fighter)


def abort_to(
    state: State, table: Table, fighter: Fighter, guard: str, named: str = "", distance: float | None = None
) -> None:
    wording = "{who} uses the held action to {guard}." if fighter.held else "{who} aborts to {guard}."
    table.tell(wording, who=fighter, guard=_WORDS[guard])
    phases.abort(state, table, fighter)
    take_guard(state, table, fighter, guard, named, distance)


def _open_to(blows: list[Attack]) -> list[str]:
    """The guards that are of any use against these attacks."""
    bodily = [blow for blow in blows if blow.weapon.vs != "mental"]
    useful = ["dodge"] * any(not blow.weapon.area for blow in bodily) + ["dive"] * bool(bodily)
    return useful + ["block", "roll_with"] * any(map(hand_to_hand, blows))


def defend(state: State, table: Table, target: Fighter, blows: list[Attack], guard: str | None) -> None:
    """Aborting costs a phase, so it is never assumed: it is said, or asked of a target who uses real dice."""
    if target.dead:
        phases.object_to(state, table, f"{target.name} is dead already")
    surprised = any(blow.how.surprised or blow.how.unaware for blow in blows)
    if guard is None:
        asked = state.round and state.options.ask_abort and target.real_dice
        if not asked or surprised or phases.cannot_abort(state, target):
            return
        price = "uses the held action" if target.held else "gives up the next phase"
        choices = {"none": "", **dict.fromkeys(_open_to(blows), "")}
        guard = table.choose(target, "defend", choices, "none", f"Abort? It {price}.", blows[0].who)
    if guard in ("none", target.guard):
        return
    if surprised:
        table.forbid(f"{target.name} is surprised, and cannot abort")
    if guard not in _open_to(blows):
        table.warn("It is of no use for {who} to {guard} against this attack.", who=target, guard=_WORDS[guard])
    abort_to(state, table, target, guard)
