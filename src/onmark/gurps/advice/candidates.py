"""The plans that are worth working out exactly, picked by an estimate of all of them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from onmark.core.errors import Refused
from onmark.core.table import QUIET
from onmark.gurps.actions.attacks import arms_of
from onmark.gurps.advice.blows import LEAST_DECEPTIVE, PLAIN, Blows, Style, Way, best_way
from onmark.gurps.advice.estimates import Estimator, Option, subgroups
from onmark.gurps.commands import declaring
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import attack_maneuver, collateral, to_hit
from onmark.gurps.rules.character import gear, scores
from onmark.gurps.rules.coordinated import instructions
from onmark.gurps.rules.coordinated.team import Mode
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.on_map import cover, situation
from onmark.gurps.rules.supplies import ammunition, costs, hands
from onmark.gurps.rules.turn import maneuvers
from onmark.language.command import Line

_MODES: tuple[Mode, ...] = ("overwhelm", "wound")
_CAREFUL = 2  # the levels that are tried, where the goal is the least collateral damage
_DETERMINED = {"all_out": "determined"}


class Prelude(NamedTuple):
    """A turn that comes before the attack."""

    verb: str
    bonus: int  # to hit


class Candidate(NamedTuple):
    mode: Mode | None  # none if each is for himself
    team: list[Attack]
    alone: list[Attack]
    estimate: float = 0.0
    maneuver: dict[str, Any] = {}
    careful: int = 0
    left_out: tuple[str, ...] = ()  # those who take no part at all
    prelude: Prelude | None = None

    @property
    def attacks(self) -> list[Attack]:
        return [*self.team, *self.alone]


class Use(NamedTuple):
    blows: Blows
    way: Way

    @property
    def attack(self) -> Attack:
        return self.blows.declared(**{key: value for key, value in self.way.keys.items() if key != "rapid"})

    @property
    def maneuver(self) -> dict[str, Any]:
        return {key: value for key, value in self.way.style.keys.items() if key != "effort"}


def attacks_open_to(state: State, line: Line, fighter: Fighter, fresh: Callable[[], State]) -> Iterator[Attack]:
    """The plainest with each weapon on his list that he could use when his turn comes."""
    if maneuvers.stuck(fighter):
        return
    if fighter.name != state.up and not fighter.waiting:
        maneuvers.suppose_turn(fighter)
    at_hand = [one for one in arms_of(fighter) if _is_to_hand(fighter, one)]
    holds_him = any(grip.on == line["target"] for grip in fighter.grips)
    at_hand = at_hand or ([] if holds_him and hands.lacks(fighter, gear.punch(fighter)) else [gear.punch(fighter)])
    armed = [one for one in at_hand if one in fighter.weapons] or at_hand
    weapons = [declared(state, line, fighter, {}).weapon] if "with" in line else armed
    for weapon in weapons:
        try:
            plain = declared(state, line, fighter, {"with": [weapon.name], "shots": [ammunition.full_burst(weapon)]})
            if weapon.set or weapon.off:  # naming it switches to it, if that is allowed
                twin = (trial := fresh()).fighters[fighter.name]
                attack_maneuver.wield(trial, QUIET, twin, gear.weapon_named(twin, weapon.name))
        except Refused:
            if len(weapons) == 1 and len(line["attackers"]) == 1:
                raise
            continue
        if _reaches(plain):
            yield plain


def declared(state: State, line: Line, fighter: Fighter, keys: dict[str, Any]) -> Attack:
    """The line's own keys win."""
    own, names = Line(line.command, keys | line.values), line["attackers"]
    target = state.fighters[line["target"]]
    return declaring.attack_of(state, QUIET, own, fighter, target, names.index(fighter.name), len(names))


def not_to_hand(fighter: Fighter) -> list[str]:
    """The things that he could attack with after a Ready, a reload or a rest."""
    waiting = (one for one in arms_of(fighter) if not (_is_to_hand(fighter, one) or holds.cannot_wield(fighter, one)))
    return list(dict.fromkeys(one.thing for one in waiting if not one.unarmed))


def _is_to_hand(fighter: Fighter, weapon: Weapon) -> bool:
    """Plans keep to his limits, even where the fight is lenient about them."""
    unready = gear.must_be_readied(weapon) or ammunition.is_empty(weapon) or hands.lacks(fighter, weapon)
    return not (unready or holds.cannot_wield(fighter, weapon)) and costs.can_pay(fighter, weapon)


def _reaches(attack: Attack) -> bool:
    """With no map, a step is taken to add a yard to the reach of a blow."""
    weapon, where = attack.weapon, attack.situation
    if where.aim:
        return not (where.objection or cover.objection(attack))
    at_a_distance = weapon.ranged or weapon.malediction or weapon.spell or weapon.spreads
    return bool(at_a_distance) or where.range <= max(situation.reach_of(weapon)) + 1


def may_use(line: Line, blows: Blows, style: Style) -> bool:
    """Whether he is free to, and the line leaves it open."""
    me = blows.attack.attacker
    if style.fp and ("effort" in line or me.raging or scores.now(me).fp < style.fp + blows.weapon.fp):
        return False
    if style.all_out and ("wild" in line or (me.waiting and me.defended) or blows.attack.declared.effort != "none"):
        return False
    too_hard = blows.attack.declared.deceptive and blows.skill + min(style.modifiers) < LEAST_DECEPTIVE
    return style is PLAIN or not (me.attacks_left or too_hard)


def ways_of(line: Line, estimator: Estimator, blows: Blows, style: Style, bonus: int = 0) -> list[Use]:
    """The best at each spot that is worth a look. `bonus` is added to his skill."""
    skill, guard = blows.skill + bonus, blows.guard
    least = LEAST_DECEPTIVE if blows.attack.declared.deceptive else to_hit.LEAST_SKILL
    spots = blows.spots(estimator.worth, style.bonus, least - skill - min(style.modifiers))
    deceives = not (blows.weapon.ranged or "deceptive" in line)
    return [Use(blows, best_way(style, [spot], skill, guard, deceives, torso=spots[0].worth)) for spot in spots]


def candidates_of(state: State, line: Line, estimator: Estimator, arms: list[list[Blows]]) -> list[Candidate]:
    """`arms` has each attacker's weapons. The plainest plan comes first."""
    choices = [_options(estimator, some) for some in arms]
    plain = [[one for one in options if one.attack.aimed_at is options[0].attack.aimed_at] for options in choices]
    plainest = [max(options, key=estimator.value) for options in plain]
    found = [Candidate(None, [], [one.attack for one in plainest], sum(map(estimator.value, plainest)))]
    if line.get("goal") == "collateral" and "careful" not in line:
        tidy = [min(options, key=lambda one: (_recklessness(state, one), -estimator.value(one))) for options in plain]
        found += [Candidate(None, [], [one.attack for one in tidy], careful=levels) for levels in (0, _CAREFUL)]
        found.append(Candidate(None, [], [max(tidy, key=estimator.hits).attack], careful=_CAREFUL))
    if len(arms) == 1:
        return found
    alone, mighty, determined, strong = _separately(line, estimator, arms)
    bolder = [uses for uses in (mighty, max(determined, strong, key=_total)) if _total(uses) > 1.02 * _total(alone)]
    found += [_each_for_himself(uses) for uses in (alone, *bolder)]
    able = [instructions.can_take_part(state, some[0].attack.attacker) for some in arms]
    teams = [team for team in subgroups(choices) if all(able[place] for place in team)]
    for mode in _MODES:
        found += _best_teams(estimator, mode, choices, teams, alone)
    if determined and any(one.mode and one.estimate > 0.8 * _total(alone) for one in found):
        surer = [[_all_out(option, some) for option in options] for options, some in zip(choices, arms, strict=True)]
        all_out = [one for mode in _MODES for one in _best_teams(estimator, mode, surer, teams, determined)]
        found.append(max(all_out, key=lambda one: one.estimate)._replace(maneuver=_DETERMINED))
    return found


def _all_out(option: Option, arms: list[Blows]) -> Option:
    styles = next(blows.styles for blows in arms if blows.weapon is option.attack.weapon)
    return option._replace(skill=option.skill + next(one.modifiers[0] for one in styles if one.keys == _DETERMINED))


def _options(estimator: Estimator, arms: list[Blows]) -> list[Option]:
    found = []
    for blows in arms:
        for spot in blows.spots(estimator.worth, hardest=to_hit.LEAST_SKILL - blows.skill):
            found.append(estimator.option(blows.aims[spot.at], spot.worth))
    return found


def _total(uses: list[Use]) -> float:
    return sum(one.way.value for one in uses)


def _each_for_himself(uses: list[Use]) -> Candidate:
    return Candidate(None, [], [one.attack for one in uses], _total(uses), uses[0].maneuver)


def _separately(line: Line, estimator: Estimator, arms: list[list[Blows]]) -> list[list[Use]]:
    """The best that is free, with Mighty Blows, Determined and Strong. One line has one maneuver for them all."""

    def best(some: list[Blows], fits: Callable[[Style], bool]) -> Use | None:
        styles = [(one, style) for one in some for style in one.styles if fits(style) and may_use(line, one, style)]
        uses = [use for one, style in styles for use in ways_of(line, estimator, one, style)]
        return max(uses, key=lambda use: use.way.value, default=None)

    def everyone(*allowed: dict[str, Any]) -> list[Use]:
        uses = [best(some, lambda style: style.keys in allowed) for some in arms]
        return [use for use in uses if use] if all(uses) else []

    return [everyone({}), everyone({}, {"effort": "mighty"}), everyone(_DETERMINED), everyone({"all_out": "strong"})]


def _best_teams(
    estimator: Estimator, mode: Mode, choices: list[list[Option]], teams: list[tuple[int, ...]], alone: list[Use]
) -> list[Candidate]:
    """The best with as many as can join, the best of those at the torso, and the best that leaves someone out."""
    ranked, aims, attacks = [], _common_aims(mode, choices), [use.attack for use in alone]
    for team in teams:
        rest = [place for place in range(len(alone)) if place not in team]
        apart = sum(alone[place].way.value for place in rest)
        for members in ([aim[place] for place in team] for aim in aims):
            if all(members) and (estimate := estimator.together(mode, members)).value:
                together = [option.attack for option in estimate.options]
                ranked.append(Candidate(mode, together, [attacks[place] for place in rest], estimate.value + apart))
    ranked.sort(key=lambda one: -one.estimate)
    largest, usual = max((len(one.team) for one in ranked), default=0), choices[0][0].attack.aimed_at
    whole = [one for one in ranked if len(one.team) == largest]
    plain = [one for one in whole if all(attack.aimed_at is usual for attack in one.team)]
    partial = [one for one in ranked if len(one.team) < largest]
    return [*whole[:1], *plain[:1], *partial[:1]]


def _common_aims(mode: Mode, choices: list[list[Option]]) -> list[list[list[Option]]]:
    """The choices, narrowed to each one place, as a Wound attack needs. An Overwhelm may also aim freely."""
    places = {one.attack.aimed_at.name: one.attack.aimed_at for some in choices for one in some if one.attack.aimed_at}
    at_one = [[[one for one in some if one.attack.aimed_at is place] for some in choices] for place in places.values()]
    return at_one if mode == "wound" else [choices, *at_one[:1]]


def _recklessness(state: State, option: Option) -> int:
    attack = option.attack
    return sum(one.amount for one in collateral.modifiers(state, attack.weapon, attack.damage, 0, on_purpose=False))
