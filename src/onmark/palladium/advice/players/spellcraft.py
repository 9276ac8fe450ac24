"""Spells and psionics, for the simulated players."""

from collections.abc import Callable, Iterator
from math import inf

from onmark.core.table import QUIET
from onmark.game.actions import Decision
from onmark.palladium.advice import estimates
from onmark.palladium.advice.players import footwork, strikes
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.spell import Spell
from onmark.palladium.model.state import State
from onmark.palladium.rules import payload
from onmark.palladium.rules.injury import armor, fields
from onmark.palladium.rules.magic import casting, saves
from onmark.palladium.rules.on_map import sights

_GETS_THROUGH = 0.55  # about how often a spell is not dodged
_BREAKS = 0.85  # and how often an attack on a caster hits him or makes him defend, which breaks his casting
_UNBROKEN = 0.6  # at best, the share of a casting's worth that is left for each further action that it takes
_ROUNDS = 3  # of a fight that are taken to be left
_MOST_FRIENDS = 6
# What each is worth while it lasts, as a share of its bearer.
_CONDITIONS = {"unconscious": 1.0, "held": 0.6, "dazed": 0.7, "blind": 0.6, "prone": 0.05}
_SCORES = {"attacks": 0.2, "strike": 0.04, "gun_strike": 0.04, "parry": 0.04, "dodge": 0.02, "auto_dodge": 0.04}


def heaviest(state: State, me: Fighter, foe: Fighter, weapon: float) -> Decision | None:
    """For the simple tactics: finish a casting, or put up a field, or cast what does more harm than the weapon."""

    def damage(spell: Spell) -> float:
        if spell.damage is None or spell.every or not _reaches(state, me, spell, foe):
            return 0.0
        mean = estimates.mean_damage(state.options, [spell.damage], armor.is_mega(foe) and not spell.past_armor)
        return mean * (1.0 if spell.save == "none" else _GETS_THROUGH) / casting.actions_left(state, me, spell) ** 2

    usable = _usable(state, me)
    wards = [
        one for one in usable if _ward(state, one) and not one.is_hostile and casting.actions_left(state, me, one) == 1
    ]
    if wards and not me.casting and not fields.around(me):
        return _cast(me, wards[0], me, "he has no field up")
    spell = max(usable, key=damage, default=None)
    return _cast(me, spell, foe, "it does more than a weapon") if spell and damage(spell) > weapon else None


def best(
    state: State, me: Fighter, foes: list[Fighter], danger: Callable[[Fighter], float], to_beat: float
) -> Decision | None:
    """A share of someone counts for as much as he is dangerous, be he friend or foe."""
    friends = [one for one in (me, *state.allies(me)) if not (one.dead or one.bystander)]
    friends = sorted(friends, key=lambda one: (one is not me, one.life - one.max_hp - one.max_mdc))[:_MOST_FRIENDS]
    found, unbroken = None, _unbroken(state, me, foes)
    for spell in _usable(state, me):
        actions = casting.actions_left(state, me, spell)
        for target, share, why in _uses(state, me, spell, foes, friends):
            gain = share and share * danger(target) * unbroken ** (actions - 1) / actions
            if gain <= to_beat:
                continue
            if _reaches(state, me, spell, target):
                found, to_beat = _cast(me, spell, target, why), gain
            elif not me.casting:
                feet = spell.range or inf
                gain *= footwork.after(footwork.moves_to(state, me, target, feet))
                why = f"{spell.name} does not reach {target.name} from here"
                if gain > to_beat and (move := footwork.into_range(state, me, target, feet, why)):
                    found, to_beat = move, gain
    return found


def _unbroken(state: State, me: Fighter, foes: list[Fighter]) -> float:
    """From one of his actions to the next. The foes who can get at him share their attacks among his side."""
    standing = 1 + sum(not one.has_no_turns for one in state.allies(me))
    near = [foe for foe in foes if payload.firearms(foe) or not footwork.moves_to(state, foe, me)]
    return min(_UNBROKEN, (1 - _BREAKS / standing) ** sum(foe.attacks > 0 for foe in near))


def _uses(
    state: State, me: Fighter, spell: Spell, foes: list[Fighter], friends: list[Fighter]
) -> Iterator[tuple[Fighter, float, str]]:
    if spell.is_hostile or _hindrance(spell) > 0:
        yield from ((foe, harm(state, me, spell, foe), f"it is his best against {foe.name}") for foe in foes)
        return
    for friend in friends:
        why = f"{friend.name} is hurt" if spell.heals else f"{friend.name} is the better for it"
        yield friend, _help(state, spell, friend), why


def harm(state: State, me: Fighter, spell: Spell, foe: Fighter) -> float:
    """The share of the foe that it takes."""
    if spell.cost is None or _is_under(foe, spell):
        return 0.0
    share = 0.0
    if spell.damage:
        bare = spell.past_armor or bool(spell.every)
        mean = estimates.mean_damage(
            state.options, [spell.damage], armor.has_mega_body(foe) if bare else armor.is_mega(foe)
        )
        life = estimates.body(state.options, foe) if bare else estimates.life(state.options, foe)
        share = min(1.0, mean * _ticks(spell) / life)
    takes = _takes_hold(me, spell, foe)
    hinders = 0.0 if any(map(foe.has, spell.imposes)) else max(0.0, _hindrance(spell))  # type: ignore[arg-type]
    halved = share / 2 * (1 - takes) if spell.half and takes else 0.0
    return min(1.0, share + hinders) * takes + halved


def _takes_hold(me: Fighter, spell: Spell, foe: Fighter) -> float:
    if spell.save == "none" or spell.save == "dodge":
        return 1.0 if spell.save == "none" else _GETS_THROUGH
    return (
        0.0 if saves.is_impervious(foe, spell.save) else 1 - estimates.chance(saves.needed(QUIET, foe, spell.save, me))
    )


def _help(state: State, spell: Spell, friend: Fighter) -> float:
    """Points that are added count against all that he will then have."""
    if _is_under(friend, spell):
        return 0.0
    options, healed = state.options, 0.0
    if spell.heals:
        lost = friend.max_hp + friend.max_sdc + friend.max_mdc - friend.hp - friend.sdc - friend.mdc
        healed = min(lost, spell.heals.mean * _ticks(spell))
    if friend.out:
        return 0.3 * (friend.coma and friend.life + healed > 0)
    points = healed * (options.mega if friend.max_mdc else 1) + _ward(state, spell)
    return points / (points + estimates.life(options, friend)) - _hindrance(spell)


def _hindrance(spell: Spell) -> float:
    """Below 0, it helps."""
    share = sum([_CONDITIONS[name] for name in spell.imposes])
    share -= sum([_SCORES.get(score, 0.0) * amount for score, amount in spell.changes])
    return share * min(spell.rounds or _ROUNDS, _ROUNDS) / _ROUNDS


def _ticks(spell: Spell) -> float:
    return min(spell.rounds or _ROUNDS, _ROUNDS) / spell.every / 2 if spell.every else 1.0


def _ward(state: State, spell: Spell) -> int:
    changes = dict(spell.changes)
    return armor.as_ordinary(state.options, changes.get(fields.ORDINARY, 0), changes.get(fields.MEGA, 0))


def _is_under(fighter: Fighter, spell: Spell) -> bool:
    return spell.lasts and any(effect.name == spell.name for effect in fighter.effects)


def _usable(state: State, me: Fighter) -> list[Spell]:
    return [one for one in me.spells if casting.is_affordable(me, one) and not casting.has_cast_enough(state, me, one)]


def _reaches(state: State, me: Fighter, spell: Spell, target: Fighter) -> bool:
    return target is me or not casting.out_of_reach(me, spell, target, sights.between(state, me, target))


def _cast(me: Fighter, spell: Spell, target: Fighter, why: str) -> Decision:
    targets = {} if target is me and not me.casting else {"targets": [target.name]}
    return strikes.by(me, "cast", why, spell=spell.name, **targets)


def is_used(state: State, spell: Spell) -> bool:
    return spell.cost is not None and bool(spell.damage or spell.heals or _ward(state, spell) or _hindrance(spell))
