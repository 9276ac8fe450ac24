"""What a fighter holds, and how many hands that leaves him (B270, B382)."""

from functools import lru_cache

from onmark.core.table import Table
from onmark.core.text import counted, fold, listed
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.spell import Spell
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.character import gear, scores
from onmark.gurps.rules.supplies import limits
from onmark.language.tokens import quote


def usable(fighter: Fighter) -> int:
    """All his hands, less those of crippled arms."""
    if not (fighter.crippled or fighter.severed):
        return scores.now(fighter).arms
    return max(0, scores.now(fighter).arms - _sides_lost(*fighter.crippled, *fighter.severed))


@lru_cache(maxsize=256)
def _sides_lost(*locations: str) -> int:
    lost = [name.split() for name in locations]
    return len({" ".join(words[:-1]) for words in lost if words[-1].lower() in ("arm", "hand")})


def grip(fighter: Fighter, weapon: Weapon) -> int:
    """The fewest hands that he can use it with. No strength will draw a bow with one."""
    if weapon.hands < 2 or not weapon.min_st or weapon.unarmed or (weapon.ranged and weapon.blockable):
        return weapon.hands
    return 1 if scores.now(fighter).st >= (3 if weapon.unwieldy else 1.5) * weapon.min_st else 2


def holding(fighter: Fighter, except_for: str = "") -> dict[str, int]:
    """The things in his hands, each with how many it fills."""
    found: dict[str, int] = {}
    for weapon in fighter.weapons:
        if weapon.hands and not weapon.unarmed and (thing := weapon.thing) != except_for and gear.in_hand(weapon):
            needs = grip(fighter, weapon)
            if thing not in found or needs < found[thing]:
                found[thing] = needs
    return found


def free(fighter: Fighter) -> int:
    """How many of his hands are empty."""
    return max(0, _beside(fighter, ""))


def _beside(fighter: Fighter, thing: str) -> int:
    """His hands, less those that are busy with anything else."""
    left = usable(fighter) - _holds_a_spell(fighter)
    if things := holding(fighter, thing):
        left -= sum(things.values())
    if fighter.grips:
        left -= sum(hold.hands for hold in fighter.grips)
    return left


def _holds_a_spell(fighter: Fighter) -> bool:
    """In a hand of its own."""
    if fighter.charge is None:
        return False
    return not any(one.name == fighter.charge.spell and lies_in_a_staff(fighter, one) for one in fighter.spells)


def lies_in_a_staff(caster: Fighter, spell: Spell) -> bool:
    """A Melee spell needs no hand if he holds a staff or a wand (B240)."""
    return spell.kind == "melee" and any(word in fold(thing) for thing in holding(caster) for word in ("staff", "wand"))


def lacks(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether he has too few hands to spare for it."""
    if not weapon.hands or weapon.spell:
        return False
    spare = _beside(fighter, weapon.thing)
    return spare < weapon.hands and spare < grip(fighter, weapon)


def can_ever_hold(fighter: Fighter, weapon: Weapon) -> bool:
    return not weapon.hands or usable(fighter) >= grip(fighter, weapon)


def can_make_room(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether dropping every other thing would free enough hands. A spell or a foe stays where it is."""
    spare = _beside(fighter, weapon.thing) + sum(holding(fighter, weapon.thing).values())
    return not weapon.hands or bool(weapon.spell) or spare >= grip(fighter, weapon)


def why_not(fighter: Fighter, weapon: Weapon) -> str:
    """For a weapon that he `lacks` the hands for."""
    busy = [f"the {thing}" for thing in holding(fighter, weapon.thing)]
    busy += (["a foe"] if fighter.grips else []) + (["a spell"] if _holds_a_spell(fighter) else [])
    needs = counted(grip(fighter, weapon), "free hand")
    has = f"holds {listed(busy)}" if busy else f"has the use of {counted(usable(fighter), 'hand')}"
    return f"{weapon.name} needs {needs}, and {fighter.name} {has}"


def check(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """That he has it in hand and ready, with the hands to use it."""
    if not (weapon.stowed or (weapon.hands and (weapon.swung_out or lacks(fighter, weapon)))):
        return
    typed = "hands" in weapon.typed
    ready = f"ready {quote(fighter.name)} {quote(weapon.name)}"
    if weapon.stowed:
        typed = typed or (weapon.leaves_hand and "ammo" in weapon.typed)
        limits.exceed(state, table, f"{fighter.name}'s {weapon.thing} is not in hand; to draw it: {ready}", typed)
    elif weapon.swung_out:
        limits.exceed(state, table, f"{fighter.name}'s {weapon.thing} is unready after its attack: {ready}", typed)
    else:
        typed = typed or any("hands" in one.typed for one in fighter.weapons if gear.in_hand(one))
        limits.exceed(state, table, f"{why_not(fighter, weapon)}; stow puts a thing away, or drops it", typed)


def after_attack(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """For a two-handed weapon: if it is heavy for him, it must be readied again."""
    if not weapon.min_st or not state.round or weapon.stowed:
        return
    st = scores.now(fighter).st
    one_handed = _beside(fighter, weapon.thing) < 2 and grip(fighter, weapon) == 1
    heavy = st < 1.5 * weapon.min_st if weapon.unwieldy else one_handed and st < 2 * weapon.min_st
    for usage in gear.same_thing(fighter, weapon):
        usage.swung_out = heavy
    if heavy:
        table.explain("B270", "At ST {st}, {who}'s {weapon} is now unready.", st=st, who=fighter, weapon=weapon.thing)


def make_room(state: State, table: Table, fighter: Fighter, weapon: Weapon) -> None:
    """For a weapon that he is taking up. To drop a thing is free; he parts with a shield last, and slings it."""
    if (fighter.charge or fighter.grips) and not can_make_room(fighter, weapon):
        return
    for other in sorted(fighter.weapons, key=lambda one: gear.is_shield(fighter, one)):
        if other.hands and gear.in_hand(other) and other.thing != weapon.thing and lacks(fighter, weapon):
            if state.round and not gear.is_shield(fighter, other):
                gear.lose(fighter, other, "dropped")
                table.tell("{who} lets go of the {thing}.", who=fighter, thing=other.thing)
            else:
                gear.stow(fighter, other)
                table.tell("{who} puts the {thing} away.", who=fighter, thing=other.thing)


def fit(fighter: Fighter) -> None:
    """Stow whatever he has no hand for. He keeps his default weapon first, and then a shield."""
    held = [weapon for weapon in fighter.weapons if weapon.hands and gear.in_hand(weapon)]
    if not held:
        return
    default = gear.default_weapon(fighter, aimed=False)
    held.sort(key=lambda one: (one is not default, not gear.is_shield(fighter, one)))
    left, fills = scores.now(fighter).arms, holding(fighter)
    for weapon in held:
        needs = fills.pop(weapon.thing, 0)
        if needs > left:
            gear.stow(fighter, weapon)
        else:
            left -= needs


def start(fighter: Fighter) -> None:
    """For one fresh from a sheet: his first weapon in hand, and a shield if it fits. The rest are stowed."""
    held = [weapon for weapon in fighter.weapons if weapon.hands and gear.in_hand(weapon)]
    shield = next((one for one in held if gear.is_shield(fighter, one)), None)
    first = next((one for one in held if one.damage and not gear.is_shield(fighter, one)), None)
    kept = [one.thing for one in (first, shield) if one]
    for weapon in held:
        if weapon.thing not in kept:
            gear.stow(fighter, weapon)
    if first and shield and lacks(fighter, first):
        gear.stow(fighter, shield)
