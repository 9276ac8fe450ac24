"""What a simulated fighter does about a hold, an Entangle, a wall, Mind Control or blindness."""

from contextlib import suppress

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.hero.advice.hindrances import best_against, phases_to_escape
from onmark.hero.advice.players.choices import by, let_pass
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.powers import senses, upkeep
from onmark.hero.rules.turn import phases

_LOST_TO_AN_ILLUSION = 20  # the level from which he fights the wrong scene
_LONG_ESCAPE = 2  # phases
_FAR_STRONGER = 15  # STR


def cope(state: State, me: Fighter) -> Decision | None:
    """None if he is free to fight."""
    for kept in me.kept_up:
        if kept.repeats and all(target.out for target in state.named(kept.targets)):
            return Decision("release", {"who": me.name, "power": upkeep.title(kept)}, "its targets are down")
    for hold in me.minds:
        if hold.does == "mind_control" or (hold.does == "illusion" and hold.level >= _LOST_TO_AN_ILLUSION):
            return let_pass("his mind is not his own")
    if me.entangle is not None:
        return Decision("escape", {"who": me.name, "with": best_against(state, me, me.entangle)[0]}, "he is entangled")
    if holder := state.fighters.get(me.grabbed_by or me.carried_by):
        if me.carried_by:
            return Decision("release", {"who": holder.name}, f"{me.name} can fight")
        return Decision("escape", {"who": me.name}, "he is grabbed")
    return by(me, "stand", "he is prone") if me.halves_left == phases.FULL and me.prone else None


def look_for(state: State, me: Fighter, foe: Fighter) -> Decision | None:
    if me.halves_left == phases.FULL and senses.cannot_see(state, me, foe):
        with suppress(Refused):
            senses.check_search(state, QUIET, me, foe, None)
            return Decision("perceive", {"who": me.name, "foe": foe.name}, "he cannot see his foe")
    return None


def is_held_fast(state: State, me: Fighter) -> bool:
    """Whether getting free would take him so long that any attack he can still make is better."""
    if me.entangle is not None:
        return phases_to_escape(state, me, me.entangle) > _LONG_ESCAPE
    holder = state.fighters[me.grabbed_by]
    return not holder.holds_with and holder.score("str") + holder.grip - me.score("str") >= _FAR_STRONGER


def break_out(state: State, me: Fighter) -> Decision | None:
    """Of a wall that a foe has put round him, if he can harm it."""
    for zone in state.zones:
        maker = state.fighters.get(zone.by)
        if zone.wall is not None and me.name in zone.inside and not (maker and maker.is_ally_of(me)):
            weapon, past = best_against(state, me, zone.wall)
            if past >= 0:
                return Decision("breach", {"who": me.name, "wall": zone.name, "with": weapon}, "he is walled in")
    return None
