"""Being on fire (B434), and the Fragile who catch fire (B136)."""

from collections.abc import Sequence
from typing import NamedTuple

from onmark.core.modifiers import Modifier
from onmark.core.table import Table
from onmark.dice.notation import Dice
from onmark.gurps.model import forms
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import FIRES, Fire, FireSize
from onmark.gurps.model.success_rolls import succeeds
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.injury import susceptibility
from onmark.gurps.rules.injury.penetration import Hit

_PARTLY, _WHOLLY = 3, 10  # basic damage in one hit
_ALWAYS_IGNITES = 10  # injury, to the Combustible
_FLAMES = Damage("burn")


class Burning(NamedTuple):
    damage: Damage
    past_dr: bool


def burning(fire: Fire) -> Burning:
    """What it does each turn."""
    return Burning(Damage("burn", Dice(1, add=FIRES[fire.size].add, least=0)), past_dr=fire.size == "fragile")


def _is_fiery(damage: Damage) -> bool:
    return damage.incendiary or forms.FIRE in forms.of(damage)


def catch(table: Table, target: Fighter, hits: Sequence[Hit]) -> None:
    heat = max((_heat_of(hit) for hit in hits if _is_fiery(hit.damage)), default=0)
    if heat >= _PARTLY:
        _set_alight(table, target, "wholly" if heat >= _WHOLLY else "partly")


def _heat_of(hit: Hit) -> int:
    """A tight beam counts a tenth, and the flame of an incendiary that does not itself burn is 1 point (B105)."""
    if hit.damage.type != "burn":
        return 1
    return hit.basic // 10 if hit.damage.tight_beam else hit.basic


def ignite_the_fragile(table: Table, target: Fighter, hits: Sequence[Hit], lost: int, major: bool) -> None:
    if not (lost or major):
        return
    combustible, flammable = scores.now(target).combustible, scores.now(target).flammable
    if (target.on_fire and target.on_fire.size == "fragile") or target.dead:
        return
    burns = min(lost, sum(hit.injury for hit in hits if hit.damage.explosive or _is_fiery(hit.damage)))
    if combustible and burns >= _ALWAYS_IGNITES:
        table.explain("B136", "{burns} injury from fire or a blast always ignites the Combustible.", burns=burns)
    elif not (major and (flammable or burns)) or _stays_unlit(table, target, hits, flammable, burns > 0):
        return
    _set_alight(table, target, "fragile")


def _stays_unlit(table: Table, target: Fighter, hits: Sequence[Hit], flammable: bool, fiery: bool) -> bool:
    vitals = any(hit.injury and hit.location.part == "vitals" for hit in hits)
    modifiers = [Modifier("fire", -3 * fiery), Modifier("vitals", -3 * vitals)] if flammable else []
    needed = scores.needed(table, target, scores.attribute(target, "ht"), modifiers)
    return table.check(target, "ignite", needed, succeeds)


def _set_alight(table: Table, target: Fighter, size: FireSize) -> None:
    """A fire only grows."""
    sizes = list(FIRES)
    if target.dead or susceptibility.immune_to(target, forms.of(_FLAMES)):
        return
    if target.on_fire is None or sizes.index(size) > sizes.index(target.on_fire.size):
        target.on_fire = Fire(size)
        table.tell("{who} catches fire." if size == "partly" else "{who} goes up in flames.", who=target)


def readies_left(fire: Fire) -> int:
    return max(0, FIRES[fire.size].readies - fire.beaten)


def beat_out(table: Table, helper: Fighter, victim: Fighter, fire: Fire, mod: int = 0) -> bool:
    """One Ready of it. After the last that it takes there is a DX roll, and on a failure he starts again."""
    fire.beaten += 1
    if left := readies_left(fire):
        wording = "{who} beats at the flames on {victim}: {left} more to go."
        table.tell(wording, who=helper, victim=victim, left=str(left))
        return False
    needed = scores.needed(table, helper, scores.attribute(helper, "dx"), [Modifier("referee", mod)])
    if table.check(helper, "douse", needed, succeeds):
        victim.on_fire = None
        table.tell("The fire on {victim} is out.", who=helper, victim=victim)
        return True
    fire.beaten = 0
    table.tell("{victim} is still burning.", who=helper, victim=victim)
    return False
