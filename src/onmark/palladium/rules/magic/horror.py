"""Horror Factor: one save in an encounter, and a bad first round for those who fail it."""

from onmark.core.errors import Refused
from onmark.core.names import of_his_kind
from onmark.core.table import Table
from onmark.palladium.model.fighter import Fighter
from onmark.palladium.model.state import State
from onmark.palladium.rules import scores
from onmark.palladium.rules.magic import saves


def factor(creature: Fighter) -> int:
    return scores.value(creature, "horror") if creature.horror or creature.effects else 0


def has_faced(victim: Fighter, creatures: list[Fighter]) -> bool:
    return any(creature.name in victim.faced for creature in creatures)


def due(state: State, creature: Fighter) -> tuple[list[Fighter], list[Fighter]] | None:
    """Its pack, and those of its foes who can see it and have yet to roll."""
    fighters = state.fighters.values()
    foes = [one for one in fighters if one.side != creature.side and creature.name not in one.faced]
    if not foes or creature.out or creature.hidden or factor(creature) <= 0:
        return None
    pack = of_his_kind(creature, fighters)
    victims = [foe for foe in foes if not (foe.has_no_turns or foe in pack or has_faced(foe, pack))]
    return (pack, victims) if victims else None


def confront(state: State, table: Table, creatures: list[Fighter], victims: list[Fighter], mod: int = 0) -> bool:
    """Each victim rolls once for a whole pack, against its worst. Gives whether they all saved."""
    worst = max(creatures, key=factor)
    if factor(worst) <= 0:
        raise Refused(f"{worst.name} has no Horror Factor; give one with: set {worst.name} horror=12")
    awake = [victim for victim in victims if not victim.out]
    if not awake:
        raise Refused("none of them is awake to see it")
    new = [victim for victim in awake if not has_faced(victim, creatures)]
    if not new:
        table.forbid(f"Horror Factor is rolled once in an encounter, and {awake[0].name} has faced {worst.name}")
    if new and (others := [victim for victim in victims if victim not in new]):
        table.explain("Horror Factor", "No roll for those who have made it, or are out: {who}.", who=others)
    names, all_saved = tuple(creature.name for creature in creatures), True
    for victim in new or awake:
        victim.faced = tuple(dict.fromkeys(victim.faced + names))
        if saves.save(table, victim, "horror", worst, mod=mod):
            continue
        all_saved = False
        victim.horrified_by = tuple(dict.fromkeys(victim.horrified_by + names))
        first = "the first from each of them" if creatures[1:] else "{foe}'s first"
        table.tell(f"{{who}} acts last, loses an attack, and cannot defend against {first}.", who=victim, foe=worst)
        table.ruling("That is its first attack on this victim, and only in this round.")
        recoil(state, victim)
    return all_saved


def recoil(state: State, victim: Fighter) -> None:
    """Last in the order, and one attack the fewer. Before `start`, this waits for the first round."""
    if not state.round:
        return
    victim.lost_initiative = True
    if victim.attacks:
        victim.attacks -= 1
    else:
        victim.borrowed += 1


def first_attack_made(creature: Fighter, victim: Fighter) -> None:
    if creature.name in victim.horrified_by:
        victim.horrified_by = tuple(name for name in victim.horrified_by if name != creature.name)


def forget(state: State, creature: Fighter) -> None:
    for fighter in state.fighters.values():
        fighter.faced = tuple(name for name in fighter.faced if name != creature.name)
        first_attack_made(creature, fighter)
