"""Defending: dodging, blocking, diving for cover and rolling with a punch, on one's phase or by aborting."""

from math import ceil

from onmark.core.names import pick
from onmark.core.table import Table
from onmark.hero import phases
from onmark.hero.blow import Blow
from onmark.hero.fighter import Battle, Hero
from onmark.hero.health import spend_end
from onmark.hero.maneuvers import BLOCK, DODGE, of_kind, spoken
from onmark.hero.rolls import roll_for, succeeds
from onmark.hero.to_hit import hand_to_hand

GUARDS = ("dodge", "block", "dive", "roll_with")
_WORDS = {"dodge": "dodge", "block": "block", "dive": "dive for cover", "roll_with": "roll with the punch"}


def take_guard(
    state: Battle, table: Table, hero: Hero, guard: str, named: str = "", distance: float | None = None
) -> None:
    """`named` is a martial maneuver; without it, his best."""
    phases.drop_stance(hero)
    if guard == "dive":
        _dive(state, table, hero, state.hex if distance is None else distance)
    elif guard == "roll_with":
        hero.guard, hero.stance, hero.stance_dcv, hero.guard_ocv = "roll_with", "Roll With A Punch", -2, -2
    else:
        known = {one.name: one for one in of_kind(hero, DODGE if guard == "dodge" else BLOCK)}
        maneuver = known[pick(named, known, guard)] if named else next(iter(known.values()))
        hero.guard = "dodge" if guard == "dodge" else "block"
        hero.stance, hero.stance_dcv, hero.guard_ocv = spoken(maneuver), maneuver.dcv, maneuver.ocv
        state.blocking |= guard == "block"
    spend_end(state, table, hero, 1)


def _dive(state: Battle, table: Table, hero: Hero, distance: float) -> None:
    score = table.score("DEX roll", roll_for(hero.dex)) + table.mod("distance", -ceil(distance / state.hex))
    clear = table.check(hero, "dive", score, succeeds)
    hero.prone, hero.guard = True, "dive" if clear else ""
    table.tell("{who} gets clear, and is prone." if clear else "{who} is too slow, and is prone.", who=hero)


def abort_to(
    state: Battle, table: Table, hero: Hero, guard: str, named: str = "", distance: float | None = None
) -> None:
    wording = "{who} uses the held action to {guard}." if hero.held else "{who} aborts to {guard}."
    table.tell(wording, who=hero, guard=_WORDS[guard])
    phases.abort(state, table, hero)
    take_guard(state, table, hero, guard, named, distance)


def _open_to(blows: list[Blow]) -> list[str]:
    """The guards that are of any use against these attacks."""
    bodily = [blow for blow in blows if blow.weapon.vs != "mental"]
    useful = ["dodge"] * any(not blow.weapon.area for blow in bodily) + ["dive"] * bool(bodily)
    return useful + ["block", "roll_with"] * any(map(hand_to_hand, blows))


def defend(state: Battle, table: Table, target: Hero, blows: list[Blow], guard: str | None) -> None:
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
