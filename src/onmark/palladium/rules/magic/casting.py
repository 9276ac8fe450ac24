"""Casting a spell or using a psionic power: its actions, its cost, and what it does. There is no roll to cast."""

from msgspec import Struct
from msgspec.structs import replace

from onmark.core import effects, pools
from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.state import Effect
from onmark.core.table import QUIET, Table
from onmark.dice.notation import Dice
from onmark.language.tokens import quote
from onmark.palladium.model.attack import Attack, Declaration, Defence, Exchange, Response, Wound
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.rolls import rolled
from onmark.palladium.model.sight import Sight, StandIn
from onmark.palladium.model.spell import ENERGIES, Casting, Spell
from onmark.palladium.model.state import Options, State
from onmark.palladium.model.weapon import Damage, Weapon
from onmark.palladium.rules import conditions, scores
from onmark.palladium.rules.attack import answer, declare, path
from onmark.palladium.rules.injury import armor, healing, wounds
from onmark.palladium.rules.magic import energy, saves
from onmark.palladium.rules.magic.breaking import break_casting
from onmark.palladium.rules.on_map import bystanders, movement, sights, things
from onmark.palladium.rules.turn import melee_round

_ONE_ACTION, _TWO_ACTIONS = 5, 10  # the highest level that takes so many
_TWO_A_ROUND, _ONE_A_ROUND = 8, 10  # and where magic is low
_PLAIN_ROLL = 10  # stands for the d20 of a fixed total, which is neither a fumble nor a critical


class Aim(Struct, frozen=True, kw_only=True):
    """What a line says of where a spell goes."""

    targets: list[str] = []
    feet: int | None = None
    mod: int = 0  # to strike, with a spell that can be dodged
    response: Response = Response()


def actions_for(options: Options, caster: Fighter, spell: Spell) -> int:
    """The block's own time wins. A psionic power takes one action, and a spell goes by its level."""
    if spell.actions or spell.energy == "isp":
        return spell.actions or 1
    if not options.low_magic:
        return 1 if spell.level <= _ONE_ACTION else 2 if spell.level <= _TWO_ACTIONS else 3
    a_round = scores.attacks_per_melee(caster)
    if spell.level <= _TWO_A_ROUND:
        return max(1, a_round // 2)
    return a_round if spell.level <= _ONE_A_ROUND else 2 * a_round


def is_affordable(caster: Fighter, spell: Spell) -> bool:
    return spell.cost is not None and spell.cost <= energy.left(caster, spell.energy)


def has_cast_enough(state: State, caster: Fighter, spell: Spell) -> bool:
    """Where magic is low, two spells a round is the most, however many attacks the caster has."""
    slowed = state.options.low_magic and spell.energy == "ppe" and not spell.actions
    return slowed and caster.spent.count("spell") >= 2


def cast(state: State, table: Table, caster: Fighter, spell: Spell, aim: Aim) -> None:
    """One action of the casting. Before `start`, all of them."""
    require_castable(state, table, caster, spell)
    if caster.casting and caster.casting.spell != spell.name:
        break_casting(table, caster, "beginning another")
    begun = caster.casting or Casting(
        spell.name, 0, actions_for(state.options, caster, spell), blind=caster.has("blind")
    )
    casting = replace(begun, done=begun.done + 1, targets=tuple(aim.targets) or begun.targets)
    finished = not state.round or casting.done >= casting.takes
    table.result.update(finished=finished, success=False, damage=0)
    if not finished:
        melee_round.take_turn(state, table, caster, "casting")
        caster.casting = casting
        wording = "{who} is casting[ {spell}: {done} of {takes:action}]."
        table.tell(wording, who=caster, spell=spell.name, done=casting.done, takes=casting.takes)
        return
    targets = _targets(state, table, caster, spell, casting, aim)
    melee_round.take_turn(state, table, caster, "spell")
    caster.casting = None
    _pay(table, caster, spell, targets)
    if spell.save == "dodge":
        affected = _strike(state, table, caster, spell, targets, aim)
        _heal(table, caster, spell, affected)
    else:
        affected = _resist(state, table, caster, spell, targets)
        _heal(table, caster, spell, affected)
        for target in affected:
            _take_hold(table, caster, spell, target)
    table.result["success"] = bool(affected)


def require_castable(state: State, table: Table, caster: Fighter, spell: Spell) -> None:
    conditions.require_able(table, caster)
    _require_points(table, caster, spell)
    if state.round and has_cast_enough(state, caster, spell) and actions_left(state, caster, spell) == 1:
        table.forbid(f"where magic is low two spells a round is the most, and {caster.name} has cast them")


def actions_left(state: State, caster: Fighter, spell: Spell) -> int:
    if caster.casting and caster.casting.spell == spell.name:
        return max(1, caster.casting.takes - caster.casting.done)
    return actions_for(state.options, caster, spell)


def _require_points(table: Table, caster: Fighter, spell: Spell) -> None:
    who, label = caster.name, ENERGIES[spell.energy]
    if spell.cost is None:
        line = f"spell {quote(who)} {quote(spell.name)} {spell.energy}=N"
        raise Refused(f"the block gives no cost for {spell.name}; give it once: {line}")
    if not is_affordable(caster, spell):
        table.forbid(
            f"{spell.name} costs {spell.cost} {label}, and {who} has {energy.left(caster, spell.energy)}; "
            f"rest brings it back, or set {quote(who)} {spell.energy}=N"
        )


def _targets(state: State, table: Table, caster: Fighter, spell: Spell, casting: Casting, aim: Aim) -> list[Fighter]:
    if spell.range and aim.feet is not None and aim.feet > spell.range:
        table.forbid(f"{spell.name} reaches {spell.range} feet")
    if spell.save == "dodge" and caster.name in casting.targets:
        raise Refused(f"{caster.name} is both caster and target of a spell that must strike")
    if spell.is_hostile and not casting.targets:
        raise Refused(f"{spell.name} needs a target: cast {quote(caster.name)} {quote(spell.name)} vs WHO")
    targets = [things.target(state, name) for name in casting.targets] or [caster]
    for target in targets:
        if isinstance(target, StandIn) and (not spell.damage or spell.every):
            raise Refused(f"{target.name} is an object, and {spell.name} does no damage at once")
        if target is not caster and (
            why := out_of_reach(caster, spell, target, sights.between(state, caster, target), aim.feet)
        ):
            table.forbid(why)
    if targets[0] is not caster:
        movement.face(state, caster, sights.between(state, caster, targets[0]))
    return targets


def out_of_reach(caster: Fighter, spell: Spell, target: Fighter, sight: Sight | None, typed: int | None = None) -> str:
    """On a map, the target must be within its range, and in sight."""
    if sight is None:
        return ""
    if typed is None and 0 < spell.range < sight.feet:
        return f"{spell.name} reaches {spell.range} feet, and {target.name} is {sight.feet} from {caster.name}"
    between = sight.wall or next((one.name for one in sight.cover if one.hides), "")
    return between and f"{between} is between {caster.name} and {target.name}"


def _pay(table: Table, caster: Fighter, spell: Spell, targets: list[Fighter]) -> None:
    """The cost is paid on completion, whatever comes of the spell."""
    seen = [one for one in targets if one is not caster and not one.hidden]
    wording = "{who} casts {spell}" if spell.energy == "ppe" else "{who} uses {spell}"
    table.tell(wording + (" on {targets}." if seen else "."), who=caster, spell=spell.name, targets=seen)
    if spell.cost and (pool := pools.named(caster, spell.energy)):
        pool.left = max(0, pool.left - spell.cost)
        table.tell("[{who} has {left} {pool} left.]", who=caster, left=pool.left, pool=ENERGIES[spell.energy])


def _resist(state: State, table: Table, caster: Fighter, spell: Spell, targets: list[Fighter]) -> list[Fighter]:
    """Each target saves, and then one roll of damage serves for them all. Gives those who have not saved."""
    kind = spell.save
    saved = [
        target
        for target in targets
        if kind != "none"
        and kind != "dodge"
        and target is not caster
        and not isinstance(target, StandIn)
        and saves.save(table, target, kind, caster)
    ]
    harmed = [one for one in targets if one not in saved or (spell.half and not saves.is_impervious(one, kind))]
    if spell.damage and harmed and not spell.every:
        points = rolled(table, caster, "damage", spell.damage.dice)
        for target in harmed:
            share = points // 2 if target in saved else points
            wound = armor.unaimed(target, share, spell.damage.mega, past_armor=spell.past_armor)
            cause = "" if caster.hidden else spell.name
            table.tally("damage", _harm(state, table, caster, target, wound, cause))
    return [target for target in targets if target not in saved]


def _harm(state: State, table: Table, caster: Fighter, target: Fighter, wound: Wound, cause: str) -> int:
    if isinstance(target, StandIn):
        sight = sights.between(state, caster, target)
        return things.harm(state, table, target.name, sight.aim if sight else "", wound, caster, cause)[0]
    lost = wounds.take(table, state.options, target, wound, cause, caster)
    bystanders.charge_for(state, table, target, caster, cause)
    return lost


def _strike(
    state: State, table: Table, caster: Fighter, spell: Spell, targets: list[Fighter], aim: Aim
) -> list[Fighter]:
    """A spell that can be dodged is an attack on each target. Gives those who are hit."""

    def take_hold(_state: State, _table: Table, exchange: Exchange) -> None:
        if exchange.outcome == "hit":
            _take_hold(table, caster, spell, exchange.target)

    hit, steps = [], path.steps_with(take_hold)
    for place, target in enumerate(targets):
        if place and caster.out:  # a reply has felled him
            break
        response = replace(aim.response, strict=aim.response.strict and not place, only_foe=len(targets) == 1)
        exchange = Exchange(caster, target, _as_a_shot(state, table, caster, spell, target, aim), response)
        path.resolve(state, table, exchange, steps)
        if exchange.outcome == "hit":
            hit.append(target)
    return hit


def expected_defence(state: State, caster: Fighter, spell: Spell, target: Fighter, aim: Aim) -> Defence:
    if spell.save != "dodge":
        return "none"
    exchange = Exchange(caster, target, _as_a_shot(state, QUIET, caster, spell, target, aim), aim.response)
    return aim.response.defence or answer.expected(state, exchange)


def _as_a_shot(state: State, table: Table, caster: Fighter, spell: Spell, target: Fighter, aim: Aim) -> Attack:
    bolt = Weapon(name=spell.name, damage=spell.damage or Damage(Dice(0)), gun=True, natural=True)
    declared, sight = Declaration(mod=aim.mod, feet=aim.feet), sights.between(state, caster, target)
    attack = declare.declare(state, table, caster, target, [bolt], declared, sight)
    if spell.damage is None or spell.every:
        attack = replace(attack, damage=())
    if not spell.strike_total:
        return attack
    bonus = spell.strike_total + aim.mod - _PLAIN_ROLL
    return replace(attack, rolled=_PLAIN_ROLL, bonus=bonus, modifiers=(Modifier("fixed total", bonus),), least=bonus)


def _heal(table: Table, caster: Fighter, spell: Spell, targets: list[Fighter]) -> None:
    patients = [one for one in targets if not isinstance(one, StandIn)]
    if spell.heals and patients and not spell.every:
        points = rolled(table, caster, "heals", spell.heals)
        for target in patients:
            if target.dead:
                table.tell("{who} is dead, and past healing.", who=target)
            healing.mend(table, target, points, "magic" if caster.hidden else spell.name)


def _take_hold(table: Table, caster: Fighter, spell: Spell, target: Fighter) -> None:
    """What lasts lies on its target, so it outlasts its caster. Cast again, it takes the place of the old."""
    if spell.lasts and not isinstance(target, StandIn):
        effects.lay_on(target, as_effect(spell))
        wording = "{target} is under {spell}" + ("[ for {rounds:round}]." if spell.rounds else ".")
        table.tell(wording, target=target, spell=spell.name, rounds=spell.rounds, who=caster)


def as_effect(spell: Spell) -> Effect:
    effect = Effect(spell.name, dict(spell.changes), list(spell.imposes), spell.rounds)
    if spell.every:
        effect.damage, effect.heals, effect.every = str(spell.damage or ""), str(spell.heals or ""), spell.every
    return effect


def forget(state: State, target: Fighter) -> None:
    for caster in state.fighters.values():
        if (casting := caster.casting) and target.name in casting.targets:
            caster.casting = replace(casting, targets=tuple(name for name in casting.targets if name != target.name))
