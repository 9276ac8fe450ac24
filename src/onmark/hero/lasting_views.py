"""What powers have left on a fighter, as his row shows it."""

from collections.abc import Callable

from onmark.core import effects, pools
from onmark.core.text import counted
from onmark.hero.model.fighter import PRESENCE_ATTACK, Fighter
from onmark.hero.model.state import State
from onmark.hero.rules import presence
from onmark.hero.rules.attack import windup
from onmark.hero.rules.powers import minds, senses, traits, upkeep
from onmark.hero.wording import period, that_hold


def conditions(state: State, fighter: Fighter) -> list[str]:
    found = [senses.word_for_losing(sense) for sense in (*fighter.flashed, *senses.darkened(state, fighter))]
    found += [minds.CONDITIONS[hold.does] for hold in fighter.minds]
    found += ["aided" if one.points > 0 else "drained" for one in fighter.adjustments]
    found += [word for effect in fighter.effects for word in effect.imposes if word in presence.CONDITIONS]
    others = {
        "entangled": fighter.entangle,
        "invisible": senses.invisible_to(fighter),
        "concentrating": fighter.concentrating,
    }
    return list(dict.fromkeys(found + that_hold(others)))


def on_him(fighter: Fighter, known: Callable[[str], str] | None = None) -> list[str]:
    """`known` gives another's name as the players may see it. Without it, nobody is named."""
    found = [effects.described(effect) for effect in fighter.effects if effect.name != PRESENCE_ATTACK]
    if held := fighter.entangle:
        found.append(f"{held.name}: {held.pd} PD, {held.ed} ED, {held.body} BODY")
    unit = "phase" if fighter.edition == 4 else "segment"
    found += [f"no {sense} for {counted(left, unit)}" for sense, left in fighter.flashed.items() if left]
    for trait in dict.fromkeys(one.trait for one in fighter.adjustments):
        gained, lost = fighter.points_on(trait)
        if score := traits.score_named(fighter, trait):
            found.append(f"{traits.title(trait)} {fighter.score(score) - fighter.unadjusted(score):+}")
        else:
            found.append(f"{trait} {gained - lost:+} points")
    for hold in fighter.minds:
        by, order = f" by {known(hold.by)}" if known and hold.by else "", f": {hold.order}" * bool(hold.order)
        found.append(f"{minds.TITLES[hold.does]} +{hold.level}{by}{order}")
    found += [f"{one.weapon.name}: {one.left} more, {period(one.weapon.interval)} apart" for one in fighter.over_time]
    return found + list(dict.fromkeys(f"keeps up {upkeep.title(kept)}" for kept in fighter.kept_up))


def remarks(state: State, fighter: Fighter, known: Callable[[str], str]) -> list[str]:
    found = on_him(fighter, known)
    figure = state.figure(fighter)
    for zone in state.zones:
        if fighter.name in zone.inside or (figure and zone.senses and figure.hex in zone.hexes):
            wall = zone.wall
            found.append(
                f"behind {zone.name} ({wall.pd} PD, {wall.ed} ED, {wall.body} BODY)" if wall else f"in {zone.name}"
            )
    if fighter.windup is not None and fighter.windup.paid:
        found.append(f"{fighter.windup.power or fighter.windup.declared.weapon} {windup.when(state, fighter.windup)}")
    found += [f"{one.name} {one.charges_left}/{one.charges}" for one in fighter.weapons if one.charges and one.used]
    return found + pools.at_a_glance(fighter)
