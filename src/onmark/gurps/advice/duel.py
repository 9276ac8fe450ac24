"""The plans of a lone attacker, who has every option to himself: several blows, a Feint, Aim, spells and holds."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from onmark.core.enumeration import outcomes
from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.gurps.actions.rehearsal import VERBS
from onmark.gurps.advice import stands
from onmark.gurps.advice.blows import PLAIN, Blows, Guard, Style, Way, best_way
from onmark.gurps.advice.candidates import Candidate, Prelude, Use, declared, may_use, ways_of
from onmark.gurps.advice.chances import chance, chance_to_prevail
from onmark.gurps.advice.estimates import Estimator
from onmark.gurps.advice.players import spellcraft
from onmark.gurps.model.fighter import Fighter, Focus
from onmark.gurps.model.spell import Charge, Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import feint, to_hit
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.grappling import contests
from onmark.gurps.rules.magic import energy, skill, spellbook
from onmark.gurps.rules.magic.spellbook import Cast
from onmark.gurps.rules.on_map import gaits
from onmark.gurps.rules.supplies import ammunition, costs
from onmark.language.command import Line

Trial = Callable[[Candidate], float | None]  # close to its true score, if that can be had quickly

_CLOSE = 0.85  # whatever is estimated within this share of the best of its kind is worked out too
_BEHIND, _FAR_BEHIND = 0.6, 0.4
_MOST_OF_A_KIND, _MOST_TRIED, _MOST_SPELLS = 4, 6, 3


class Other(NamedTuple):
    """A plan that is no `attack` line."""

    label: str
    verb: str
    values: dict[str, Any]
    lines: list[tuple[str, dict[str, Any]]]  # one for each turn
    price: str = ""


def attacks(
    state: State,
    line: Line,
    estimator: Estimator,
    arms: list[Blows],
    trial: Trial,
    fits: Callable[[Style], bool] = bool,
) -> list[Candidate]:
    """With Extra Attacks, what he can use again and again is weighed apart from what he can use but once."""
    me = arms[0].attack.attacker
    if not (state.round and scores.now(me).attacks > 1) or me.attacks_left:
        return _best_with(line, estimator, arms, trial, fits, {})
    once = [one for one in arms if _serves_once(one)]
    again = [one for one in arms if not _serves_once(one)]
    can_keep_it_up = scores.now(me).fp > scores.now(me).attacks

    def fits_them_all(style: Style) -> bool:
        return fits(style) and (can_keep_it_up or style.keys.get("effort") != "mighty")

    found = _best_with(line, estimator, again, trial, fits_them_all, {"all_attacks": True})
    return found + _best_with(line, estimator, once, trial, fits, {})


def _serves_once(blows: Blows) -> bool:
    weapon = blows.weapon
    is_emptied = ammunition.left(weapon) == blows.attack.shots or weapon.leaves_hand
    return bool(weapon.recharge or weapon.uses - weapon.used == 1 or is_emptied)


def _best_with(
    line: Line,
    estimator: Estimator,
    arms: list[Blows],
    trial: Trial,
    fits: Callable[[Style], bool],
    every: dict[str, Any],
) -> list[Candidate]:
    """The best that cost nothing, the best that keep his defence, and the best of all."""

    def candidate(use: Use) -> Candidate:
        return Candidate(None, [], [use.attack], use.way.value, use.maneuver | every)

    styles = [(blows, style) for blows in arms for style in blows.styles if fits(style) and may_use(line, blows, style)]
    uses = [use for blows, style in styles for use in ways_of(line, estimator, blows, style)]
    feints = [use for use in _with_a_feint(line, estimator, uses) if fits(use.way.style)]
    uses = sorted((use for use in uses if use.way.value), key=lambda use: -use.way.value)
    best = max((use.way.value for use in (*uses, *feints)), default=0.0)
    several = [use for use in uses if len(use.way.style.modifiers) > 1 and use.way.value >= _BEHIND * best]
    one_blow = [use for use in uses if len(use.way.style.modifiers) == 1][:_MOST_OF_A_KIND]
    close = [use for use in one_blow if use.way.value >= max(_CLOSE * one_blow[0].way.value, _FAR_BEHIND * best)]
    close += [use for use in feints if use.way.value >= _CLOSE * best > 0]
    safe = [use for use in uses if not use.way.style.all_out]
    free = [use for use in safe if not use.way.style.fp]
    tried = _best_by_trial(line, several, lambda use: trial(candidate(use)))
    unspent = [use for use in free if costs.is_free(use.blows.weapon)]
    chosen = [*tried, *close, *safe[:1], *free[:1], *unspent[:1], *[use for use in free if use.way.style is PLAIN][:1]]
    return [candidate(use) for use in chosen]


def _best_by_trial(line: Line, uses: list[Use], trial: Callable[[Use], float | None]) -> list[Use]:
    """Of the best estimated uses of several blows. An estimate misses what the first blow does for the next."""
    results = [(trial(use), use) for use in uses[:_MOST_TRIED] if use.way.value >= _BEHIND * uses[0].way.value]
    known = [(score, use) for score, use in results if score is not None]
    if not known or results[0][0] is None:
        return uses[:1]
    most, best = max(known, key=itemgetter(0))
    for step in () if "deceptive" in line or best.blows.weapon.ranged else (-1, 1):
        while (level := best.way.deceptive + step) >= 0:
            other = Use(best.blows, best.way._replace(deceptive=level))
            if (score := trial(other)) is None or score <= most:
                break
            most, best = score, other
    return [best]


def _with_a_feint(line: Line, estimator: Estimator, uses: list[Use]) -> list[Use]:
    """All-Out Attack (Feint), with the weapon and at the spots that are best without it."""
    style = Style({"all_out": "feint"})
    melee = [use for use in uses if use.way.style is PLAIN and not use.blows.weapon.ranged]
    if not melee or not may_use(line, blows := max(melee, key=lambda use: use.way.value).blows, style):
        return []
    return [Use(blows, way._replace(style=style))] if (way := _after_a_feint(line, estimator, blows)) else []


def _after_a_feint(line: Line, estimator: Estimator, blows: Blows) -> Way | None:
    attack, guard = blows.attack, blows.guard.first
    if guard is None or attack.attacker.feint or attack.attacker.held:
        return None
    feinter, spots = replace(attack.attacker), blows.spots(estimator.worth, hardest=to_hit.LEAST_SKILL - blows.skill)

    def penalty(table: Table) -> int:
        feint.before(table, feinter, attack)
        return int(table.result["penalty"])

    penalties, ways = outcomes(penalty).items(), []
    for spot in spots[:1] if attack.declared.deceptive else spots:  # he chooses before he knows how it has gone
        most = 0 if "deceptive" in line else max(0, blows.skill + spot.penalty - 10) // 2
        for level in range(max(0, most - 3), most + 1):
            value = 0.0
            for points, share in penalties:
                lowered = Guard(guard - points - level, None)
                way = best_way(PLAIN, [spot], blows.skill - 2 * level, lowered, False, torso=spots[0].worth)
                value += share * way.value
            ways.append(Way(value, PLAIN, spot.at, level))
    return max(ways, key=lambda way: way.value)


def in_two_turns(line: Line, estimator: Estimator, arms: list[Blows]) -> tuple[list[Candidate], dict[str, float]]:
    """An Aim or an Evaluate, and then the best attack. Also the estimate of each, and of a Feint, by its name."""
    found: dict[str, Candidate] = {}
    for blows in arms:
        attack, me = blows.attack, blows.attack.attacker
        verb = "aim" if blows.weapon.ranged else "evaluate"
        if me.attacks_left or me.waiting or me.raging or getattr(me, verb) or (me.held and verb == "aim"):
            continue
        ready = replace(me, **{verb: Focus(attack.target.name)})
        bonus = to_hit.needed(QUIET, replace(attack, attacker=ready)) - blows.skill
        for use in ways_of(line, estimator, blows, PLAIN, bonus) if bonus else ():
            if use.way.value > (found[verb].estimate if verb in found else 0.0):
                found[verb] = Candidate(None, [], [use.attack], use.way.value, prelude=Prelude(verb, bonus))
    estimates = {verb.capitalize(): one.estimate for verb, one in found.items()}
    if "evaluate" in found:
        blade = next(one for one in arms if one.weapon is found["evaluate"].alone[0].weapon)
        estimates |= {"Feint": way.value} if (way := _after_a_feint(line, estimator, blade)) else {}
    return list(found.values()), estimates


def spells(state: State, line: Line, estimator: Estimator, me: Fighter) -> list[Other]:
    """With as much energy as he has, and can put in at once. One that leaves the foe helpless is always among them."""
    given = {
        key: value[0] if isinstance(value, list) else value for key, value in line.given().items() if key != "goal"
    }
    if not_for_spells(line) or me.charge or me.held or me.attacks_left or me.waiting:
        return []
    wounding: list[tuple[float, Other]] = []
    felling: list[tuple[float, Other]] = []
    for spell in attack_spells(state, me):
        casts = (Cast(me, spell, energy=amount) for amount in range(spellcraft.amounts(me, spell)[0], 0, -1))
        if cast := next((one for one in casts if energy.cost(state, QUIET, one) <= energy.at_hand(me)), None):
            with suppress(Refused):
                (felling if _only_fells(spell) else wounding).append(_cast(state, line, estimator, cast, given))
    wounding.sort(key=lambda pair: -pair[0])
    found = [other for estimate, other in wounding[:_MOST_SPELLS] if estimate >= _FAR_BEHIND * wounding[0][0]]
    return [*found, max(felling, key=itemgetter(0))[1]] if felling else found


def attack_spells(state: State, me: Fighter) -> list[Spell]:
    return [spell for spell in me.spells if spellcraft.is_used(state, me, spell) and not spell.heals]


def not_for_spells(line: Line) -> list[str]:
    """The keys of the line that `cast` cannot carry."""
    return [key for key in line.given() if key not in ("goal", "defend", "at", "range")]


def _only_fells(spell: Spell) -> bool:
    return spell.kind == "regular" and not spell.damage


def _cast(state: State, line: Line, estimator: Estimator, cast: Cast, given: dict[str, Any]) -> tuple[float, Other]:
    me, spell, amount = cast.caster, cast.spell, energy.put_in(cast)
    said = {"who": me.name, "spell": spell.name, "energy": amount}
    values, turns = said | {"targets": [line["target"]]} | given, skill.turns_to_cast(state, cast)
    lines = [("cast", values)] * turns
    if spell.kind == "regular":
        estimate = (amount if spell.damage else 1) * chance_to_prevail(
            state, replace(cast, subjects=[estimator.target])
        )
    else:
        weapon = spellbook.attacks_of(me, spell.name)[0]
        step = _to_a_clear_line(state, me, estimator.target, weapon) if spell.kind == "missile" else None
        with stands.standing(state, me, step.hex, step.facing) if step else nullcontext():
            attack = declared(state, line, replace(me, charge=Charge(spell.name, amount)), {"with": [weapon.name]})
        reach = amount if spell.kind == "jet" and not weapon.ranged else 1 if spell.kind == "melee" else inf
        if attack.situation.range > reach or attack.situation.objection:
            raise Refused("out of reach")
        blows = Blows(state, estimator.victim, attack)
        spots = blows.spots(estimator.worth, hardest=to_hit.LEAST_SKILL - blows.skill)
        way = best_way(PLAIN, spots, blows.skill, blows.guard, deceives=False)
        values |= {"at": way.at} if way.at else {}
        estimate = way.value * chance(skill.needed(state, QUIET, cast))
        if spell.kind != "jet":
            keys = {key: value for key, value in values.items() if key in ("defend", "at", "range")}
            throw = {"attackers": [me.name], "targets": [line["target"]], "with": weapon.name, **keys}
            lines = [*[("cast", said)] * turns, ("attack", throw)]
            if step:
                where = {"step": step.hex, "facing": step.facing}
                values, lines[0] = values | where, ("cast", said | where)
    label = f"{spell.name}, with {amount} energy" + (f", at the {values['at']}" if "at" in values else "")
    cost = energy.cost(state, QUIET, cast)
    return estimate / len(lines), Other(label, "cast", values, lines, f"{cost} energy" if cost else "")


def _to_a_clear_line(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> stands.Stand | None:
    """A step, if someone is in the way from here."""
    if not (state.figure(me) and state.figure(foe) and stands.may_move(me)):
        return None
    if (here := stands.seen_from_here(state, me, foe, weapon)) and not here.situation.in_the_way:
        return None
    best = stands.best_of(stands.stands(state, me, foe, weapon, stands.free_hexes(state, me, gaits.stepping(me))))
    return best if best and best.is_clear else None


def holds(state: State, line: Line, me: Fighter, harmless: bool) -> Iterator[Other]:
    """What he can do with a hold; or taking one, if he is otherwise `harmless`."""
    foe, given = state.fighters[line["target"]], {key: value for key, value in line.given().items() if key != "goal"}
    both = {"attacker": me.name, "target": foe.name}
    if any(grip.on == foe.name for grip in me.grips):
        for verb in () if given else ("choke" * bool(contests.can_choke(me, foe)), "takedown", "pin"):
            if verb:
                yield Other(verb.capitalize(), verb, both, [(verb, both)])
    elif harmless and set(given) <= set(VERBS["grapple"].key_named):
        values = both | {key: value[0] if isinstance(value, list) else value for key, value in given.items()}
        yield Other("Grapple, to choke or pin him later", "grapple", values, [("grapple", values)])
