"""The traits that Drain, Aid and their like work on, and what follows when one of them changes.

A trait is a score's key or a power's name. Any other word, such as Tunneling, is kept as points for the referee.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.hero.model.characteristics import FIGURED, OTHER_MODES, POOLS, PRIMARY, Score
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.powers import Power, Slot
from onmark.hero.model.state import State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules import health, multipowers, scores
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.health import Wound
from onmark.hero.rules.scores import letters
from onmark.hero.rules.turn import speed_chart

_DEFENCES: tuple[Score, ...] = ("pd", "ed", "md", "power_defense", "flash_defense", "kb_resistance")
_HALVED_IN_6TH: tuple[Score, ...] = ("con", "dcv", "dmcv", "rec", "end", "body", "stun")
SCORES: dict[str, Score] = {score: score for score in (*PRIMARY, *FIGURED, *_DEFENCES)}


def slots_of(fighter: Fighter) -> list[Slot]:
    return [*fighter.powers, *fighter.weapons]


def slot_named(fighter: Fighter, trait: str) -> Slot | None:
    return None if trait in SCORES else next((slot for slot in slots_of(fighter) if slot.name == trait), None)


def score_named(fighter: Fighter, trait: str) -> Score | None:
    return SCORES.get(trait) or next((mode for mode in fighter.adjustable_modes() if mode == trait), None)


def on_the_card(fighter: Fighter, word: str) -> list[str]:
    """The traits that a word stands for. Of several powers of one kind, it is the one in use, or else the first."""
    score, wanted, slots = scores.named(word), letters(word), slots_of(fighter)
    if score in SCORES and letters(word) == letters(score or ""):
        return [SCORES[score]]
    if named := [slot.name for slot in slots if wanted in (letters(slot.name), letters(slot.pool) or None)]:
        return named
    of_kind = [slot for slot in slots if wanted in map(letters, slot.kinds)]
    if of_kind:
        return [next((slot for slot in of_kind if slot.on), of_kind[0]).name]
    return [score] if score and score_named(fighter, score) else []


def meant(fighter: Fighter, words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(trait for word in words for trait in on_the_card(fighter, word) or [word]))


def struck(attack: Attack, target: Fighter) -> list[str]:
    """Those that the line names, which must be on his card, or else the power's own."""
    if not attack.declared.of:
        return meant(target, attack.weapon.of)
    names = [*SCORES, *target.adjustable_modes(), *(one.name for one in slots_of(target))]
    names += [one.name for one in target.multipowers]
    found = []
    for typed in map(str.strip, attack.declared.of.split(",")):
        if not on_the_card(target, typed) and (candidates(typed, names) or typed not in attack.weapon.of):
            typed = pick(typed, names, f"score or power of {target.name}'s called")
        found.append(typed)
    return meant(target, found)


def title(trait: str) -> str:
    score = SCORES.get(trait) or next((mode for mode in OTHER_MODES if mode == trait), None)
    return scores.title(score) if score else trait


def is_halved(fighter: Fighter, trait: str) -> bool:
    """Adjustments have half their effect on defences."""
    slot = slot_named(fighter, trait)
    if isinstance(slot, Power):
        return any(score in _DEFENCES or "reduction" in score or "negation" in score for score in slot.changes)
    if isinstance(slot, Weapon):
        return slot.does == "barrier"
    return trait in _DEFENCES or (fighter.edition == 6 and trait in _HALVED_IN_6TH)


@contextmanager
def changing(state: State, table: Table, fighter: Fighter) -> Iterator[None]:
    """Wraps any change to his adjustments. STUN, BODY and END move with their maxima."""
    before = {score: fighter.score(score) for score in POOLS}
    spd, count = fighter.score("spd"), fighter.dex_count
    yield
    fighter.adjustments = [one for one in fighter.adjustments if one.points]
    slots = [slot for slot in slots_of(fighter) if slot.name not in SCORES]
    for slot in slots:
        gained, lost = fighter.points_on(slot.name)
        slot.adjusted = gained - lost
    _follow_maxima(state, table, fighter, *(fighter.score(score) - amount for score, amount in before.items()))
    for slot in slots:
        _fit_into_multipower(table, fighter, slot)
    _follow_walls(state, fighter)
    if state.round and (fighter.score("spd"), fighter.dex_count) != (spd, count):
        fighter.out_of_place = True
        speed_chart.note_change(fighter, spd)


def follow_effects(state: State, table: Table, fighter: Fighter) -> None:
    """An effect on STUN, BODY or END comes and goes as an Aid or a Drain does. So does the end of one on SPD."""
    was = fighter.effect_points
    now = {str(score): sum(effect.changes.get(score, 0) for effect in fighter.effects) for score in (*POOLS, "spd")}
    fighter.effect_points = {score: points for score, points in now.items() if points}
    if state.round and was.get("spd", now["spd"]) != now["spd"]:
        fighter.out_of_place = True
        speed_chart.note_change(fighter, fighter.score("spd") - now["spd"] + was["spd"])
    if any(changes := [now[pool] - was.get(pool, 0) for pool in POOLS]):
        _follow_maxima(state, table, fighter, *changes)


def _follow_maxima(state: State, table: Table, fighter: Fighter, stun: int, body: int, end: int) -> None:
    was_out = fighter.knocked_out
    fighter.end = max(0, fighter.end + end)
    if end > 0:
        fighter.end = min(fighter.end, fighter.max_end)  # a Drain may have found less than it would have taken
    fighter.stun += 0 if fighter.takes_no_stun else max(0, stun)
    fighter.body += max(0, body)
    if was_out and not fighter.knocked_out:
        health.come_round(table, fighter)
    health.lose(state, table, fighter, Wound(max(0, -stun), max(0, -body)))


def _follow_walls(state: State, fighter: Fighter) -> None:
    """A wall that he keeps up is as strong as its power is now. A Barrier stays as it was made."""
    for zone in state.zones:
        power, wall = slot_named(fighter, zone.power), zone.wall
        if wall is not None and zone.kept_up and zone.by == fighter.name and isinstance(power, Weapon):
            wall.pd = wall.pd if power.pd is None else power.in_proportion(power.pd)
            wall.ed = wall.ed if power.ed is None else power.in_proportion(power.ed)
            if zone.hexes and zone.name in state.objects:
                state.objects[zone.name].defence = wall.pd


def _fit_into_multipower(table: Table, fighter: Fighter, slot: Slot) -> None:
    """A slot claims only what is left of it, and one that is drained away leaves the reserve to the others."""
    slot.claimed = min(slot.claimed, slot.points_now) if slot.adjusted else slot.claimed
    if slot.drained_away and slot.on:
        multipowers.knock_off(fighter, slot)
        table.tell("{who}'s {power} is drained away.", who=fighter, power=slot.name)
