"""What a plan costs besides the phase."""

from msgspec.structs import replace

from onmark.core.text import counted, listed
from onmark.hero.advice.candidates import end_of, takes_a_full_phase
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.state import State
from onmark.hero.rules.attack.attack import Attack
from onmark.hero.rules.on_map import blasts
from onmark.hero.rules.powers import limits


def of(state: State, attacks: list[Attack], target: Fighter, moves: bool) -> str:
    ends = {end_of(attack) for attack in attacks} if state.options.endurance else {0}
    each = " each" * (len(attacks) > 1)
    parts = [f"{'up to ' * (len(ends) > 1)}{max(ends)} END{each}"] * bool(max(ends)) + ["a half move"] * moves
    for attack in attacks:
        parts += _besides_end(state, attack, target)
    return ", ".join(dict.fromkeys(parts))


def _besides_end(state: State, attack: Attack, target: Fighter) -> list[str]:
    me, weapon, maneuver = attack.attacker, attack.weapon, attack.maneuver
    lost = sum(one.dcv for one in me.combat_levels) - sum(one.dcv for one in attack.levels or me.combat_levels)
    halved = attack.others or attack.declared.brace or weapon.concentration == "half"
    caught = endangered(state, attack, target)
    phrases = {
        f"{me.name} burns STUN for lack of END": not limits.can_pay(state, me, weapon, end_of(attack)),
        counted(attack.shots * (1 + len(attack.others)), "charge"): weapon.charges,
        f"{weapon.spends.points} of {weapon.spends.pool}" if weapon.spends else "": weapon.spends,
        f"{maneuver.dcv} DCV": maneuver.dcv < 0,
        f"{counted(lost, 'level')} out of DCV": lost > 0,
        "half DCV": halved,
        "no DCV": weapon.concentration == "zero",
        "a full phase": takes_a_full_phase(attack),
        "it lands in the next segment": maneuver.slow,
        "extra time": weapon.extra_time not in ("", "full"),
        "a run at him": maneuver.moving,
        "some of the damage comes back": maneuver.recoil,
        "a fall": maneuver.you_fall,
        f"it catches {listed(caught)}": caught,
    }
    return [phrase for phrase, holds in phrases.items() if holds]


def endangered(state: State, attack: Attack, target: Fighter) -> list[str]:
    """The friends and bystanders in its area."""
    others = [one for one in in_the_area(state, attack, target) if one is not target]
    return [one.name for one in others if attack.attacker.would_spare(one)]


def in_the_area(state: State, attack: Attack, target: Fighter) -> list[Fighter]:
    """Those who are known to be in it, if the map says."""
    if state.map is None or not attack.weapon.at_a_spot:
        return [target]
    aimed = replace(attack)
    blasts.aim(state, aimed, [target])
    if not blasts.is_on_the_map(state, aimed):
        return [target]
    caught = [one for one, _ in blasts.caught(state, aimed, aimed.declared.hex, [target]) if one.name in state.fighters]
    return [one for one in caught if one is target or not one.hidden or one.side == attack.attacker.side]
