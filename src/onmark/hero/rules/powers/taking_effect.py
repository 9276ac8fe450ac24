"""A hit by a power whose dice are not damage: its effect roll, the defence that meets it, and what it then does."""

from collections.abc import Sequence

from onmark.core.errors import Refused
from onmark.core.table import Table
from onmark.hero.model.characteristics import Score
from onmark.hero.model.dice import BodyCount, Damage, Normal, d6, standard
from onmark.hero.model.faces import Shown
from onmark.hero.model.fighter import Fighter
from onmark.hero.model.lasting import Adjustment, MindHold
from onmark.hero.model.powers import Sense
from onmark.hero.model.state import State
from onmark.hero.model.weapon import ADJUSTING, ON_THE_MIND, Does, Weapon
from onmark.hero.rules import multipowers
from onmark.hero.rules.attack.attack import Attack, Hit, Shared
from onmark.hero.rules.powers import adjusting, areas, minds, obstacles, senses, sometimes, traits, upkeep

_COUNTED: tuple[Does, ...] = ("entangle", "flash")
_RESULTS: dict[Does, str] = {
    "entangle": "entangled",
    "drain": "drained",
    "suppress": "suppressed",
    "dispel": "dispelled",
    "aid": "aided",
    "heal": "healed",
    **minds.CONDITIONS,
}


def result_of(weapon: Weapon) -> str:
    """The result that says whether it worked."""
    if weapon.does == "flash":
        return senses.word_for_losing(_senses(weapon)[0])
    return _RESULTS.get(weapon.does, "placed")


def _senses(weapon: Weapon) -> Sequence[Sense]:
    return weapon.senses or ["sight"]


def check_target(table: Table, attack: Attack, target: Fighter) -> None:
    weapon = attack.weapon
    if weapon.self_only and target is not attack.attacker:
        table.forbid(f"{weapon.name} works only on {attack.attacker.name}")
    if weapon.does not in ADJUSTING:
        return
    struck = traits.struck(attack, target)
    if not struck and weapon.does != "heal":
        raise Refused(f"say what {weapon.name} works on, as in of=str or of=POWER")
    if weapon.does == "dispel" and all(traits.score_named(target, trait) for trait in struck):
        raise Refused(f"a Dispel switches off a power, and {traits.title(struck[0])} is a score; name one with of=")


def roll(state: State, table: Table, hit: Hit, shared: Shared) -> None:
    """Its total goes where STUN would, and its count where BODY would."""
    attack, weapon = hit.attack, hit.attack.weapon
    dice = d6(attack.dice.count + weapon.more_body, attack.dice.half, attack.dice.add)
    counted, simplified = weapon.does in _COUNTED, _is_simplified(attack)
    if shared.effect is None:
        versus = hit.target if attack.targets == 1 else None
        if weapon.standard_effect or not (dice.count or dice.half):
            shared.effect = standard(dice)
        elif counted:
            shared.effect = Damage(body=table.roll(attack.attacker, "effect", BodyCount(dice), versus))
        elif simplified:
            shared.effect = table.roll(attack.attacker, "effect", Normal(dice), versus)
        else:
            shared.effect = Damage(stun=table.roll(attack.attacker, "effect", dice, versus))
    hit.damage, total, count = shared.effect, shared.effect.stun, shared.effect.body
    areas.weaken(
        state, table, hit, Shown(dice, None if counted else total, count if counted or simplified else None), shared
    )


def _is_simplified(attack: Attack) -> bool:
    return attack.weapon.does == "heal" and not (attack.weapon.of or attack.declared.of)


def _past(state: State, table: Table, hit: Hit, points: int, score: Score | None, other: int = 0) -> int:
    """What is left of hostile points after a Vulnerability and the defence."""
    target, weapon, blow = hit.target, hit.attack.weapon, hit.blow
    points = int(points * sometimes.vulnerability(state, table, target, blow, "effect")["effect"])
    if weapon.vs == "none":
        defence = sometimes.unusual_defence(state, table, target, blow)
        defence = points if defence and not weapon.subtracts else defence
    else:
        defence = sometimes.defence(state, table, target, score, blow) if score else other
    if defence:
        wording = "{points}, less {who}'s defence of {defence}."
        table.explain(weapon.name, wording, who=target, points=points, defence=defence)
    return max(0, points - defence)


def apply(state: State, table: Table, hit: Hit) -> None:
    attack, target, weapon = hit.attack, hit.target, hit.attack.weapon
    stun, body = target.stun, target.body
    is_own_doing = attack.attacker is not target or weapon.helps or weapon.self_only
    wording = "{who} uses {power} on {target}." if is_own_doing else "The {power} works on {target}."
    table.tell(wording, who=attack.attacker, power=weapon.name, target=target)
    if weapon.does == "entangle":
        points = _past(state, table, hit, hit.damage.body, None)
        worked = obstacles.entangle(state, table, attack, target, points)
    elif weapon.does in ON_THE_MIND:
        points = _past(state, table, hit, hit.damage.stun, "md")
        hold = MindHold(weapon.does, attack.attacker.name, attack.declared.level, 0, attack.declared.order)
        worked = minds.take_hold(table, attack.attacker, target, hold, points)
    else:
        points = _flash(state, table, hit) if weapon.does == "flash" else _adjust(state, table, hit)
        worked = points > 0
        if not worked:
            table.tell("It has no effect on {target}.", target=target, who=attack.attacker)
    table.tally("effect", points)
    table.result[result_of(weapon)] = worked or table.result.get(result_of(weapon), False)
    table.tally("stun", max(0, stun - target.stun))
    table.tally("body", max(0, body - target.body))


def _flash(state: State, table: Table, hit: Hit) -> int:
    longest = 0
    for sense in _senses(hit.attack.weapon):
        shield = sum(power.in_proportion(power.shields.get(sense, 0)) for power in hit.target.powers if power.on)
        if length := _past(state, table, hit, hit.damage.body, "flash_defense" if sense == "sight" else None, shield):
            senses.flash(state, table, hit.target, sense, length)
        longest = max(longest, length)
    return longest


def _adjust(state: State, table: Table, hit: Hit) -> int:
    """Each trait gets the whole roll. Gives the most points that any took."""
    attack, target, weapon = hit.attack, hit.target, hit.attack.weapon
    if weapon.helps and target.dead:
        table.ruling("A Healing or an Aid does nothing for the dead; heal or set brings {who} back.", who=target)
        return 0
    if _is_simplified(attack):
        return adjusting.heal_simply(state, table, target, hit.damage, weapon.reuse)
    points = hit.damage.stun if weapon.helps else _past(state, table, hit, hit.damage.stun, "power_defense")
    if not points:
        return 0
    taken = max(_adjust_trait(state, table, attack, target, trait, points) for trait in traits.struck(attack, target))
    if taken and _is_kept_up(weapon):
        upkeep.begin(state, attack, target)
    if taken and weapon.does == "drain":
        for trait in traits.meant(attack.attacker, weapon.into):
            adjusting.aid(state, table, attack.attacker, _use(attack, trait, points), _cap(attack))
    return taken


def _is_kept_up(weapon: Weapon) -> bool:
    return weapon.does == "suppress" or (weapon.kept_up and weapon.does in ("aid", "drain"))


def _use(attack: Attack, trait: str, points: int) -> Adjustment:
    weapon = attack.weapon
    return Adjustment(trait, points, weapon.name, attack.attacker.name, 0 if _is_kept_up(weapon) else weapon.fades)


def _cap(attack: Attack) -> int:
    return attack.dice.high + attack.weapon.more_maximum


def _adjust_trait(state: State, table: Table, attack: Attack, target: Fighter, trait: str, points: int) -> int:
    weapon, slot = attack.weapon, traits.slot_named(target, trait)
    if slot is not None and not slot.active_points:
        wording = "{who}'s {power} has no active points on the card, so it is taken to have 0; points= gives them."
        table.warn(wording, who=target, power=slot.name)
    if weapon.does == "dispel":
        return points if _dispel(state, table, target, trait, points) else 0
    if weapon.does == "heal" or (weapon.does == "aid" and weapon.restores_only):
        return adjusting.heal(state, table, target, trait, points, weapon.reuse if weapon.does == "heal" else 0)
    if weapon.does == "aid":
        return adjusting.aid(state, table, target, _use(attack, trait, points), _cap(attack))
    return adjusting.drain(state, table, target, _use(attack, trait, points))


def _dispel(state: State, table: Table, target: Fighter, trait: str, points: int) -> bool:
    """All or nothing, and never halved. Its owner may start it again in his phase."""
    slot = traits.slot_named(target, trait)
    if slot is None:
        table.warn(
            "{trait} is no power on {who}'s card: {n} points would dispel it.", trait=trait, who=target, n=points
        )
        return False
    wording = "{points} against the {active} active points of {who}'s {power}."
    table.explain("Dispel", wording, who=target, points=points, active=slot.points_now, power=slot.name)
    if points < slot.points_now:
        return False
    table.tell("{who}'s {power} is dispelled.", who=target, power=slot.name)
    if slot.on:
        multipowers.knock_off(target, slot)
    upkeep.end(state, table, target, slot.name)
    for zone in state.zones:  # a Barrier stands with no upkeep
        if (zone.by, zone.power) == (target.name, slot.name):
            state.lift(zone)
    if target.windup is not None and slot.name in (target.windup.power, target.windup.declared.weapon):
        target.windup = None
    return True
