"""The odds of a spell."""

from contextlib import suppress

from msgspec.structs import replace

from onmark.core.copying import copier
from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.game.forecast import Findings, forecast
from onmark.game.odds import Odds
from onmark.language.command import Line
from onmark.palladium.commands.magic import aim_of
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.spell import Casting, Spell
from onmark.palladium.model.state import State
from onmark.palladium.odds import findings
from onmark.palladium.rules.magic import casting
from onmark.palladium.rules.turn import melee_round

_MOST_PLAYS = 1_200


def cast_odds(state: State, line: Line) -> Odds:
    """Of this one line. As with an attack, whose turn it is does not matter."""
    why = melee_round.out_of_turn(state, state.fighters[line["who"]])
    odds = forecast(_in_his_turn(state, line["who"]) if why else state, line)
    odds.remarks += [f"Not now, though: {why}."] * bool(why)
    odds.remarks += later_harm(state.fighters[line["who"]].spell(line["spell"]))
    if odds.chances.get("finished") == 0:
        odds.remarks.append(f"This action does not finish the casting.{_in_the_end(state, line)}")
        return odds
    return _with_defence(state, line, odds)


def later_harm(spell: Spell) -> list[str]:
    if not (spell.damage and spell.every):
        return []
    often = "a round" if spell.every == 1 else f"every {spell.every} rounds"
    return [f"The harm of {spell.name} comes later, and is not counted: {spell.damage} {often} while it lasts."]


def _with_defence(state: State, line: Line, odds: Odds) -> Odds:
    caster, (target, aim) = state.fighters[line["who"]], aim_of(state, line)
    with suppress(Refused):  # the referee has forced the line
        odds.defence = casting.expected_defence(state, caster, caster.spell(line["spell"]), target, aim)
    return odds


def _in_the_end(state: State, line: Line) -> str:
    caster, named = state.fighters[line["who"]], line.get("targets", [])
    spell, foe = caster.spell(line["spell"]), state.fighters.get(named[0]) if len(named) == 1 else None
    if not spell.damage or spell.every or foe is None or foe is caster:
        return ""
    try:
        whole = finished_odds(state, Line(line.command, {**line.values, "spell": spell.name}), foe)
    except Refused:
        return ""
    return f" If nothing breaks it, it does {'about ' * bool(whole.samples)}{whole.mean('damage'):.1f} on average."


def finished_odds(state: State, line: Line, foe: Fighter) -> Odds:
    """Of the action that ends the casting, against one foe."""
    state = _in_his_turn(state, line["who"])
    caster = state.fighters[line["who"]]
    caster.casting = Casting(line["spell"], done=0, takes=1)
    state.fighters = {one.name: replace(one, sheet="") for one in (caster, state.fighters[foe.name])}
    if state.map:
        state.map.figures = {name: one for name, one in state.map.figures.items() if name in state.fighters}

    def observe(after: State, table: Table) -> Findings:
        now = after.fighters[foe.name]
        stops = {"held": now.has("held") > foe.has("held"), "prone": now.has("prone") > foe.has("prone")}
        return {"drop": findings.dropped(foe, now), "hit": table.result["success"], **stops}

    return _with_defence(state, line, forecast(state, line, observe, most=_MOST_PLAYS // (4 if state.map else 1)))


def _in_his_turn(state: State, name: str) -> State:
    state = copier(state)()
    if state.round:
        melee_round.bring_up(state, state.fighters[name])
    return state
