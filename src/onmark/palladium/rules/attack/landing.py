"""One blow, in stages: the roll to strike, how it lands, its damage, and what follows. Odds run each stage apart."""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.table import Table
from onmark.dice.notation import D6, D20
from onmark.palladium.model.fighter import Fighter, State
from onmark.palladium.model.rolls import D4, D100, at_least, at_most
from onmark.palladium.model.state import Options
from onmark.palladium.model.weapon import Damage, Weapon
from onmark.palladium.rules.attack import defence
from onmark.palladium.rules.attack.declare import HARMLESS, Attack, helpless, part_at
from onmark.palladium.rules.injury import wounds
from onmark.palladium.rules.turn.spending import spend_next

PULLS = ("half", "quarter", "one", "none")
_PULL_ON = 11


class Hit(Struct, frozen=True):
    """All that matters about a hit once the d20s are down."""

    damage: tuple[Damage, ...]  # to be rolled
    layer: str
    effect: str = ""  # the move, if it works
    dice_times: int = 1
    adds_times: int = 1
    critical: bool = False
    halved: bool = False
    pull: str = ""
    at: str = ""


def _judge_strike(natural: int, least: int) -> tuple[str, int]:
    return ("hit" if natural >= least else "miss"), natural


def strike_needs(table: Table, blow: Attack) -> int:
    """The natural roll that hits."""
    least = table.score("least total", blow.least) - blow.bonus
    if table.explaining:
        for label, amount in blow.terms:
            table.mod(label, -amount)
    if least < 2:
        least += table.mod("a natural 1 always misses", 2 - least)
    elif least > 20:
        least += table.mod("a natural 20 always hits", 20 - least)
    return least


def roll_strike(table: Table, attacker: Fighter, blow: Attack, target: Fighter) -> int:
    """The natural roll if it hits, or else 0."""
    least = strike_needs(table, blow)
    if blow.rolled:
        verdict, natural = _judge_strike(blow.rolled, least)
    else:
        verdict, natural = table.check(attacker, "hit", least, _judge_strike, target, D20)
    if table.explaining:
        _explain_strike(table, attacker, blow, natural)
    if verdict == "hit":
        return natural
    if table.explaining:
        table.tell("{who} misses {target} with {blow}.", who=attacker, blow=blow.means, target=target)
    return 0


def _explain_strike(table: Table, attacker: Fighter, blow: Attack, natural: int) -> None:
    total = natural + blow.bonus
    table.explain("strike", "{who}'s strike totals {total}.", who=attacker, total=total)
    if natural == 1 and total >= blow.least:
        table.ruling("A natural 1 always misses, whatever the bonus.")
    elif total < blow.least and natural < 20:
        option = "min_gun_strike" if blow.gun else "min_strike"
        table.ruling("A total below {least} misses ({option}).", least=blow.least, option=option)
    if blow.gun and attacker.strike and not attacker.gun_strike:
        table.explain("guns", "The hand to hand bonus to strike does not count with a gun; gun_strike= does.")


def no_roll(blow: Attack, target: Fighter) -> str:
    """Why the target could not roll with this blow, if so."""
    if not all(weapon.blunt for weapon in blow.weapons):
        return f"only a blunt blow or a blast can be rolled with, and the {blow.name} is not marked blunt"
    if not target.attacks:
        return f"rolling with the impact needs an attack in hand, and {target.name} has none until the next round"
    return helpless(target)


def landing(
    state: State,
    table: Table,
    attacker: Fighter,
    blow: Attack,
    target: Fighter,
    natural: int,
    stopped: int = 0,
    rolls: bool = False,
) -> Hit:
    """`stopped` weapons have been parried. `rolls` is whether the target tries to roll with the impact."""
    rules, total, damage = state.options, natural + blow.bonus, blow.damage[stopped:]
    effect = "" if blow.move == "strike" and natural < 20 else _effect(table, rules, attacker, blow, natural)
    if effect in HARMLESS or effect == "knockout":
        return Hit((), wounds.BODY, effect)
    layer = wounds.cover(table, rules, target, total, damage[0].mega or damage[-1].mega)
    if effect == "death_blow":
        if layer == wounds.BODY:
            layer = wounds.VITALS
        else:
            table.explain("death blow", "A death blow does not work through armour.")
            effect = ""
    critical, deadly = natural >= attacker.critical, effect == "death_blow"
    halved = rolls and roll_with(
        state, table, target, defence.needed(table, rules, blow, target, "roll", natural), attacker
    )
    return Hit(
        damage,
        layer,
        effect,
        dice_times=1 + critical + deadly + (effect == "power"),
        adds_times=1 + (critical and rules.critical == "all") + deadly,
        critical=critical,
        halved=halved,
        pull=blow.pull if blow.pull and _pull(table, attacker) else "",
        at=blow.at if blow.at and _on_the_mark(table, rules, total) else "",
    )


def _effect(table: Table, rules: Options, attacker: Fighter, blow: Attack, natural: int) -> str:
    move = blow.move
    if attacker.boxing and natural == 20 and move in ("strike", "power") and blow.weapons[0].name == "punch":
        return "boxing" if move == "strike" else move
    least = {"knockout": attacker.knockout or rules.knockout_on, "death_blow": attacker.death_blow}.get(move) or 1
    if natural < least:
        table.explain(blow.name, "That takes a natural {least} or more, so this is an ordinary blow.", least=least)
        return ""
    if move == "knockout":
        if attacker.knockout is None:
            table.ruling("{who} lists no knockout range, so knockout_on={least} serves.", who=attacker, least=least)
        table.ruling("A knockout that works does no damage.")
    return "" if move == "strike" else move


def roll_with(state: State, table: Table, target: Fighter, least: int, attacker: Fighter | None = None) -> bool:
    """Spend an attack on rolling with an impact, which takes this natural roll."""
    spend_next(state, target, "roll")
    rolled = table.check(target, "roll", least, at_least, attacker, D20)
    table.tell("{who} rolls with it." if rolled else "{who} fails to roll with it.", who=target)
    return rolled


def _pull(table: Table, attacker: Fighter) -> bool:
    least = table.score("pull punch", _PULL_ON) + table.mod("pull bonus", -attacker.pull)
    pulled = table.check(attacker, "pull", least, at_least, dice=D20)
    table.tell("{who} pulls the blow." if pulled else "{who} fails to pull the blow.", who=attacker)
    return pulled


def _on_the_mark(table: Table, rules: Options, total: int) -> bool:
    if total < rules.called_shot:
        table.explain("called shot", "A total below {least} lands on the main body.", least=rules.called_shot)
    return total >= rules.called_shot


def multiplied(hit: Hit, damage: Damage, total: int) -> int:
    """One weapon's damage. Two doublings make three times, not four."""
    adds = damage.dice.add if damage.dice.count else 0
    return max(0, (total - adds) * hit.dice_times + adds * hit.adds_times)


def softened(hit: Hit, points: int) -> int:
    if hit.pull:
        points = {"half": points // 2, "quarter": points // 4, "one": min(1, points), "none": 0}[hit.pull]
    return points // 2 if hit.halved else points


def land(
    state: State,
    table: Table,
    attacker: Fighter,
    blow: Attack,
    target: Fighter,
    hit: Hit,
    raised: Sequence[Weapon] = (),
) -> int:
    """Roll the damage, and apply all of the hit. Gives the points lost. `raised` is what the target replies with."""
    lost = 0
    if hit.damage:
        ordinary = mega = 0
        if hit.layer not in (wounds.HIDE, wounds.WRECK):
            for damage in hit.damage:
                total = table.roll(attacker, "damage", damage.dice, target) if damage.dice.count else damage.dice.high
                points = multiplied(hit, damage, total)
                ordinary, mega = (ordinary, mega + points) if damage.mega else (ordinary + points, mega)
                if points != total:
                    table.explain("critical and power blows", "{total} becomes {points}.", total=total, points=points)
        ordinary, mega = softened(hit, ordinary), softened(hit, mega)
        before, left = copy(target) if table.explaining else target, wounds.points_left(target)
        wounds.wound(table, state.options, target, ordinary, mega, hit.layer, part_at(target, hit.at))
        lost = left - wounds.points_left(target)
        if table.explaining:
            _tell_hit(table, attacker, blow, target, hit, (ordinary, mega), lost)
            wounds.tell_wounds(table, before, target)
    elif hit.effect != "hold":
        table.tell("{who}'s {blow} lands.", who=attacker, blow=blow.name)
    if hit.effect:
        aftermath(state, table, attacker, target, hit.effect, raised)
    return lost


def _tell_hit(
    table: Table, attacker: Fighter, blow: Attack, target: Fighter, hit: Hit, harm: tuple[int, int], lost: int
) -> None:
    name = replace(blow, weapons=blow.weapons[-len(hit.damage) :], move=blow.move if hit.effect else "strike").means
    amounts = [f"{points}{scale}" for points, scale in zip(harm, ("", " MD"), strict=True) if points]
    wording = "{who} hits {target}" + ("'s armour" if hit.layer == wounds.ARMOR and not hit.at else "")
    wording += (
        (" in the {at}" if hit.at else "") + " with {blow}" + ("[ for {points}]" if lost else ", and does no harm")
    )
    wording = ("Critical! " if hit.critical else "") + wording + "."
    table.tell(wording, who=attacker, blow=name, target=target, at=hit.at, points=" and ".join(amounts))
    if hit.layer == wounds.WRECK:
        table.explain("mega-damage", "Wrecked M.D.C. armour still stops an S.D.C. strike that totals under 8.")
    elif harm[0] and not lost and not hit.at:
        table.explain("mega-damage", "{points} S.D.C. does not harm M.D.C.", points=harm[0])


def aftermath(
    state: State, table: Table, attacker: Fighter, target: Fighter, effect: str, raised: Sequence[Weapon] = ()
) -> None:
    """What a move does besides damage."""
    if effect == "disarm":
        wounds.disarm(table, target, raised)
    elif effect == "hold":
        table.tell("{who} gets {target} in a hold.", who=attacker, target=target)
        if not target.held_by:
            target.held, target.held_by, attacker.holding = True, attacker.name, target.name
    elif target.out:
        return
    elif effect in ("knockdown", "flip"):
        wounds.knock_down(state, table, target)
    elif effect == "tackle":
        chance = table.score("tackle", 50) + table.mod("P.S. over 20", max(0, attacker.ps - 20) // 5 * 5)
        if table.check(attacker, "knockdown", chance, at_most, target, D100):
            wounds.knock_down(state, table, target)
        else:
            spend_next(state, target, "stagger")
            table.tell("{who} stays up, but loses an attack.", who=target)
    elif effect == "knockout":
        wounds.knock_out(table, attacker, target, D4, state.options.knockout == "dazed")
    elif effect == "boxing":
        wounds.knock_out(table, attacker, target, D6)
