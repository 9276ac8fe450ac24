"""On a map: attacking from here, making a half move to a better place first, or closing on a foe."""

from collections.abc import Callable
from operator import itemgetter

from msgspec.structs import replace

from onmark.battlefield import fire
from onmark.battlefield.field import Field, supposing_at
from onmark.battlefield.hexes import Hex, neighbours
from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.hero.advice import closing, prices, stands
from onmark.hero.advice.candidates import allowed
from onmark.hero.advice.estimates import chance
from onmark.hero.advice.players.choices import Choice, Strike, by, is_a_pass, let_pass
from onmark.hero.advice.players.options import Option, Prospect
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules import modes
from onmark.hero.rules.attack import combat_values
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.on_map import movement
from onmark.hero.rules.turn.phases import FULL

_WORTH_A_STEP = 1.1  # times what he could do from here
_WORTH_A_RUN = 0.3  # with less than this share of what he could do up close, he spends the phase getting there
_LEAST = 1e-6
_GOES = {"flight": "flies at", "teleport": "teleports toward", "leaping": "leaps at"}

Shoots = Callable[[Fighter, Fighter], bool]


def choose(state: State, me: Fighter, offers: list[Prospect], shoots: Shoots) -> Choice:
    """The offers are valued as if range and reach were nothing. `shoots` says whether a foe would shoot at him."""
    least, firsts = min(one.cost for one in offers), dict[object, Prospect]()
    for offer in offers:
        attack = offer.option.attack
        levels = attack.ranged and attack.levels_ocv  # more of them may be better at long range
        way = offer.foe.name, attack.kind, attack.weapon.at_a_spot, offer.option.full, levels
        firsts.setdefault(way, offer._replace(cost=offer.cost - least))
    attacks = [(offer, own) for offer in firsts.values() if (own := allowed(state, me, offer.option.declared))]
    here = [(_worth(state, offer, attack), offer.option, offer.foe) for offer, attack in attacks]
    worth, option, foe = max(here, key=itemgetter(0), default=(0.0, offers[0].option, offers[0].foe))
    if me.halves_left == FULL and stands.may_move(state, me):
        if worth and option.attack.ranged and (flight := _take_off(state, me, {one.foe for one in offers}, shoots)):
            return flight
        hopeful = [pair for pair in attacks if _at_best(pair[0]) > _WORTH_A_STEP * worth and not pair[0].option.full]
        if step := _half_move(state, me, hopeful, worth):
            return step
        if worth and option.attack.ranged and shoots(foe, me) and (shelter := _take_cover(state, me, option, foe)):
            return shelter
    runs: dict[Fighter, Option] = {}  # the best against each foe that is worth one
    for offer in sorted(firsts.values(), key=_at_best, reverse=True):
        if not worth or (worth < _WORTH_A_RUN * _at_best(offer) and me.halves_left == FULL):
            runs.setdefault(offer.foe, offer.option)
    stuck = []
    for aim, best in runs.items():
        has_a_shot = best.attack.ranged and any(one and its is best and at is aim for one, its, at in here)
        if not is_a_pass(move := _run(state, me, aim, best, has_a_shot, shoots)):
            return move
        stuck.append(move)
    return Strike({me.name: option.declared}, foe, option.why, option) if worth else stuck[0]


def _run(state: State, me: Fighter, foe: Fighter, option: Option, has_a_shot: bool, shoots: Shoots) -> Decision:
    if has_a_shot:
        short = combat_values.RANGE_WITHOUT_PENALTY
        return _to_a_fair_range(state, me, foe, short if shoots(foe, me) else 2 * short)
    if not option.attack.ranged and shoots(me, foe) and _may_rest_aloft(state, me, foe):
        return by(me, "recover", f"he needs the END, and {foe.name} cannot reach him")
    return _by_the_best_way(state, me, foe, option)


def _take_off(state: State, me: Fighter, foes: set[Fighter], shoots: Shoots) -> Decision | None:
    """A shooter who can fly rises above foes who can neither shoot nor follow."""
    if not modes.can_fly(me) or any(shoots(foe, me) or modes.can_fly(foe) or not state.figure(foe) for foe in foes):
        return None
    field = Field(state)
    own, highest = field.figure(me.name), max(field.figure(foe.name).height for foe in foes)
    height = highest + state.hex + 1
    can_climb = movement.climb_cost(own.height, height) <= modes.half_of(modes.rate(me, "flight"))
    if own.height >= height or not can_climb or "indoors" in state.scene:
        return None
    return by(me, "move", "up there they cannot reach him", mode="flight", height=height)


def _may_rest_aloft(state: State, me: Fighter, foe: Fighter) -> bool:
    """A shooter who is too tired to shoot does better to stay there than to come down and punch."""
    is_aloft = stands.are_placed(state, me, foe) and closing.is_on_another_level(state, me, foe)
    return is_aloft and me.halves_left == FULL and 2 * me.end < me.max_end


def _to_a_fair_range(state: State, me: Fighter, foe: Fighter, hexes: int) -> Decision:
    """For one who has a shot already. He keeps his height."""
    hex = stands.nearer(state, me, foe, full=True, keeping_off=hexes) if stands.may_go_to(state, me, foe) else None
    return by(me, "move", f"he wants a better shot at {foe.name}", to=hex) if hex else let_pass("he is near enough")


def _by_the_best_way(state: State, me: Fighter, foe: Fighter, option: Option) -> Decision:
    usual = close_in(state, me, foe, option)
    if not (stands.may_go_to(state, me, foe) and me.halves_left):
        return usual
    is_stuck = is_a_pass(usual) or closing.is_on_another_level(state, me, foe)
    keys = closing.another_way(state, me, foe, full=me.halves_left == FULL, is_stuck=is_stuck)
    return by(me, "move", f"he {_GOES[keys['mode']]} {foe.name}", **keys) if keys else usual


def _at_best(offer: Prospect, share: float = 1.0) -> float:
    """With so much of its gain. Any attack is better than none."""
    return max(share * offer.gain - offer.cost, _LEAST * share * (1 + offer.gain))


def _worth(state: State, offer: Prospect, attack: Attack) -> float:
    """From where he stands. An area counts for each foe in it, and for nothing if anyone else is."""
    foe = offer.foe
    needed = stands.needed_from_here(state, attack, foe)
    if needed is None:
        return 0.0
    caught = prices.in_the_area(state, attack, foe)
    if foe not in caught or any(map(attack.attacker.would_spare, caught)):
        return 0.0
    up_close = combat_values.needed_to_hit(replace(state, map=None), QUIET, attack, foe)
    return _at_best(offer, sum(not one.out for one in caught) * chance(needed) / chance(up_close))


def _half_move(state: State, me: Fighter, hopeful: list[tuple[Prospect, Attack]], worth: float) -> Decision | None:
    best, to_beat = None, _WORTH_A_STEP * worth
    hexes = stands.within_a_half_move(state, me) if hopeful else []
    for offer, attack in sorted(hopeful, key=lambda pair: -_at_best(pair[0])):
        foe = offer.foe
        if _at_best(offer) > to_beat and state.figure(foe) and (stand := stands.best_stand(state, attack, foe, hexes)):
            with supposing_at(Field(state).figure(me.name), stand.hex):
                there = _worth(state, offer, attack)
            if there > to_beat:
                why = f"he has a better shot at {foe.name} from there" if attack.ranged else f"he closes on {foe.name}"
                best, to_beat = by(me, "move", why, to=stand.hex), there
    return best


def close_in(state: State, me: Fighter, foe: Fighter, option: Option) -> Decision:
    """By a half move if he can attack after it, and otherwise as far as he can go."""
    if not (stands.may_go_to(state, me, foe) and me.halves_left):
        return let_pass(f"{foe.name} is out of his reach")
    full, attack = me.halves_left == FULL, allowed(state, me, option.declared)
    stand = None
    if full and attack and stands.needed_from_here(state, attack, foe) is None:
        stand = _nearest_stand(state, attack, foe)
    hex = stand.hex if stand else stands.nearer(state, me, foe, full)
    return by(me, "move", f"he closes on {foe.name}", to=hex) if hex else let_pass(f"he has no way to {foe.name}")


def to_touch(state: State, me: Fighter, friend: Fighter, option: Option) -> Decision | None:
    """A half move, after which he can use a power on him."""
    attack = allowed(state, me, option.declared)
    if option.full or not (attack and stands.may_go_to(state, me, friend)):
        return None
    stand = _nearest_stand(state, attack, friend)
    return stand and by(me, "move", f"{friend.name} is badly hurt", to=stand.hex)


def _nearest_stand(state: State, attack: Attack, target: Fighter) -> stands.Stand | None:
    return next(stands.stands(state, attack, target, stands.within_a_half_move(state, attack.attacker)), None)


def _take_cover(state: State, me: Fighter, option: Option, foe: Fighter) -> Decision | None:
    """Behind something low, if he can shoot as well from there."""
    attack = allowed(state, me, option.declared)
    if not (state.objects and attack and state.figure(foe)) or fire.has_cover(state, me, foe):
        return None
    beside = {near for hex, thing in Field(state).object_at.items() if thing.low for near in neighbours(hex)}
    hexes = [hex for hex in stands.within_a_half_move(state, me) if hex in beside] if beside else []
    stand = stands.best_stand(state, attack, foe, [hex for hex in hexes if _covers(state, me, foe, hex)])
    if stand is None or stand.needed < (stands.needed_from_here(state, attack, foe) or 0):
        return None
    return by(me, "move", f"it gives him cover from {foe.name}", to=stand.hex)


def _covers(state: State, me: Fighter, foe: Fighter, hex: Hex) -> bool:
    with supposing_at(Field(state).figure(me.name), hex):
        return fire.has_cover(state, me, foe)


def step_away(state: State, me: Fighter, foe: Fighter) -> Decision | None:
    """From a Haymaker, to where he can still strike back if there is such a place."""
    why = f"{foe.name}'s Haymaker is on its way"
    if not stands.may_move(state, me):
        return None
    if not state.figure(me):
        return by(me, "move", why, distance=state.hex, away=True)
    hexes, theirs = stands.within_a_half_move(state, me), state.figure(foe)
    beside = [hex for hex in hexes if theirs and hex in neighbours(theirs.hex)]
    return by(me, "move", why, to=(beside or hexes)[0], away=True) if hexes else None
