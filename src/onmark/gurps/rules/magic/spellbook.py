"""The spells that a fighter knows, the attacks that deliver them, and what energy buys."""

from msgspec import Struct
from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.modifiers import Modifier
from onmark.core.names import candidates, pick, unknown
from onmark.core.text import fold
from onmark.dice.notation import MOST_DICE, MOST_SCORE, Dice
from onmark.gurps.model.damage_notation import Damage, floored
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Spell
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import scores
from onmark.language.tokens import quote

MOST_SPELLS = 1_000


class Cast(Struct, gc=False):
    """One casting, as it is declared."""

    caster: Fighter
    spell: Spell
    subjects: list[Fighter] = []
    energy: int | None = None  # the least, if none is named
    range: float = 0  # yards to the subject, or to the nearest edge of an area
    radius: int = 1
    unseen: bool | None = None  # the subject is neither seen nor touched; if nothing says, it goes by the light
    mod: int = 0
    time: int | None = None  # in place of the spell's
    item: str = ""  # a pool that pays first
    hp: int = 0  # how much of the cost he pays in HP
    centre: str = ""  # of an Area that takes in all that is there
    to_cast: tuple[Modifier, ...] = ()  # from the attack that it meets
    to_resist: tuple[Modifier, ...] = ()  # from the attack that carries it


def named(fighter: Fighter, typed: str) -> Spell:
    """The spell that the referee means, or a refusal."""
    if exact := find(fighter, typed):
        return exact
    spells = {spell.name: spell for spell in fighter.spells}
    if not candidates(typed, spells):
        why = unknown(typed, spells, f"spell of {fighter.name}'s called")
        why += "" if why.endswith("?") else "."
        raise Refused(f"{why} To add it: spell {quote(fighter.name)} {quote(typed)} skill=14 energy=2")
    return spells[pick(typed, spells, "spell")]


def find(fighter: Fighter, name: str) -> Spell | None:
    for spell in fighter.spells:
        if spell.name == name:
            return spell
    return None


def attacks_of(fighter: Fighter, name: str) -> list[Weapon]:
    return [weapon for weapon in fighter.weapons if weapon.spell == name]


def new_attack(fighter: Fighter, spell: Spell) -> Weapon:
    """With no damage yet. A Melee spell strikes at DX, and the others at Innate Attack or its default."""
    level = scores.untrained_skill(fighter)
    if spell.kind != "melee":
        trained = (one.level for one in fighter.skills if fold(one.name).startswith("innate attack"))
        level = max(trained, default=level - 4)
    name, missile = spell.name.replace(",", ""), spell.kind == "missile"
    taken = {fold(one.name) for one in (*fighter.weapons, *fighter.abilities)}
    while fold(name) in taken:
        name += " spell"
    return Weapon(name=name, spell=spell.name, skill=level, unarmed=True, ranged=missile, blockable=missile)


def helpings(spell: Spell, energy: int) -> int:
    """How many times over it harms or heals."""
    return max(1, energy // spell.per) if spell.per else 1


def damage_for(spell: Spell, first: Damage, energy: int) -> Damage:
    """Dice and adds both grow with the energy."""
    first = replace(first, tags=tuple(dict.fromkeys((*first.tags, "magic"))))
    times = helpings(spell, energy)
    if times == 1 or not first.is_rolled:
        return first
    return replace(
        first, dice=floored(added_up(spell.name, first.dice, spell.further or first.dice, times), first.type)
    )


def added_up(spell: str, first: Dice, further: Dice, times: int) -> Dice:
    """So many helpings, as one roll."""
    more = times - 1
    count, half = divmod(2 * (first.count + more * further.count) + first.half + more * further.half, 2)
    add = first.add + more * further.add
    if count > MOST_DICE or abs(add) > MOST_SCORE:
        raise Refused(f"so much energy in {spell} is more than the {MOST_DICE:,} dice that a roll may have")
    return Dice(count, first.sides, add=add, times=first.times, half=bool(half))
