"""Alternative abilities in play: one setting of a set is active, and the others give nothing."""

from collections.abc import Callable

from onmark.core.errors import Refused
from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.core.text import counted, fold, listed
from onmark.gurps.model.fighter import AbilitySet, Fighter, Priced
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Ability, Weapon
from onmark.gurps.rules.character import gear


def powers(fighter: Fighter) -> list[Ability]:
    return [*fighter.weapons, *fighter.abilities]


def power_named(fighter: Fighter, typed: str) -> Ability:
    """By its own name or, failing that, by the setting that it is part of."""
    named = {power.name: power for power in powers(fighter)}
    settings = {power.setting: power for power in reversed(powers(fighter))}
    found = [*candidates(typed, settings), *candidates(typed, named)]
    exact = [name for name in found if fold(name) == fold(typed)]
    everything = settings | named
    if exact or len({everything[name].setting for name in found}) == 1:
        return everything[(exact or found)[0]]
    return everything[pick(typed, everything, f"ability of {fighter.name}'s called")]


def set_of(fighter: Fighter, power: Ability) -> AbilitySet | None:
    return next((one for one in fighter.sets if one.name == power.set), None) if power.set else None


def members(fighter: Fighter, group: AbilitySet) -> list[Ability]:
    return [power for power in powers(fighter) if power.set == group.name]


def parts_of(fighter: Fighter, power: Ability) -> list[Ability]:
    """All the weapons and traits that make up the same member of a set."""
    return [part for part in powers(fighter) if (part.set, part.setting) == (power.set, power.setting)]


def is_attack(fighter: Fighter, group: AbilitySet, setting: str) -> bool:
    return any(isinstance(part, Weapon) or part.attack for part in members(fighter, group) if part.setting == setting)


def is_free(fighter: Fighter, group: AbilitySet, setting: str) -> bool:
    """Only a change from one attack to another takes no Ready."""
    return setting == group.active or (is_attack(fighter, group, group.active) and is_attack(fighter, group, setting))


def refresh(fighter: Fighter) -> None:
    """Bring the sets into line with their members, and turn each power on or off as it should be."""
    for power in powers(fighter):
        if power.set:
            group = next((one for one in fighter.sets if fold(one.name) == fold(power.set)), None)
            if group is None:
                fighter.sets.append(group := AbilitySet(power.set, power.setting))
            power.set = group.name
    fighter.sets = [group for group in fighter.sets if members(fighter, group)]
    for group in fighter.sets:
        parts = members(fighter, group)
        if all(part.setting != group.active for part in parts):
            group.active = parts[0].setting
        broken = any(part.disabled for part in parts)
        for part in parts:
            _turn(part, off=broken or part.setting != group.active)
    for power in powers(fighter):
        if not power.set:
            _turn(power, off=power.switched_off or power.disabled)


def _turn(power: Ability, off: bool) -> None:
    if power.off != off:
        power.off, power.overruled = off, []


def is_available(fighter: Fighter, power: Ability) -> bool:
    return not _objections(fighter, power, free_again=lambda group: "")


def check_available(state: State, table: Table, fighter: Fighter, power: Ability) -> None:
    for why in _objections(fighter, power, lambda group: _free_again(state, fighter, group)):
        table.forbid(why)


def _objections(fighter: Fighter, power: Ability, free_again: Callable[[AbilitySet], str]) -> list[str]:
    """A power cannot be used if it is disabled, or if its set is disabled, locked or already used another way."""
    group = set_of(fighter, power)
    if group is None:
        return [f"{fighter.name}'s {power.setting} is disabled, until it is restored"] if power.disabled else []
    found = []
    if broken := next((part for part in members(fighter, group) if part.disabled), None):
        found.append(
            f"{fighter.name}'s {broken.setting} is disabled, and with it the whole {group.name} set,"
            " until it is restored"
        )
    if group.locked:
        found.append(f"{fighter.name}'s {group.name} set is locked by {group.active}{free_again(group)}")
    if group.attacked_with not in ("", power.setting) and is_attack(fighter, group, power.setting):
        found.append(
            f"all of a turn's attacks use one setting, and {fighter.name} has used {group.attacked_with};"
            f" {power.setting} is possible next turn"
        )
    return found


def check_together(table: Table, fighter: Fighter, weapons: list[Weapon]) -> None:
    """For the attacks that one line makes."""
    settings: dict[str, str] = {}
    for weapon in weapons:
        if weapon.set and (first := settings.setdefault(weapon.set, weapon.setting)) != weapon.setting:
            table.forbid(
                f"all of a turn's attacks use one setting, so {fighter.name} cannot use both {first}"
                f" and {weapon.setting}; the other is possible next turn"
            )


def _free_again(state: State, fighter: Fighter, group: AbilitySet) -> str:
    text = f" for {counted(group.locked, 'more turn')}"
    if fighter.name not in state.order:
        return text
    had_turn = group.fresh or state.order.index(fighter.name) < state.turn
    next_turn = state.round + 1 if had_turn else state.round
    return f"{text}; it is free in round {next_turn + group.locked}"


def bring_to_bear(state: State, table: Table, fighter: Fighter, power: Ability) -> None:
    """Make sure that a power can be used now. Naming another attack of the set is the free switch to it."""
    check_available(state, table, fighter, power)
    group = set_of(fighter, power)
    if group is None:
        if power.switched_off:
            table.forbid(f"{fighter.name}'s {power.name} is switched off; switching it on takes a Ready")
    elif group.active != power.setting:
        if not is_free(fighter, group, power.setting):
            table.forbid(
                f"{fighter.name}'s {group.name} set is on {group.active}: switching to {power.setting} takes a Ready,"
                " and it can be used the turn after"
            )
        table.ruling("naming another attack of the set is the free switch to it, here to {name}", name=power.setting)
        group.active = power.setting
        refresh(fighter)


def used(state: State, table: Table, fighter: Fighter, power: Ability) -> None:
    group = set_of(fighter, power)
    if group is None:
        return
    if state.round and is_attack(fighter, group, power.setting):
        group.attacked_with = power.setting
    if power.duration:
        group.locked, group.fresh = power.duration, state.up == fighter.name
        table.confide(
            "{who}'s {set} set is locked for {turns:turn}.", who=fighter, set=group.name, turns=power.duration
        )
        table.ruling("a duration counts its user's own following turns")


def restore(table: Table, fighter: Fighter, power: Ability) -> None:
    """It recovers; or, if nothing was wrong with it, its running duration ends early."""
    group, parts = set_of(fighter, power), parts_of(fighter, power)
    broken = [part for part in parts if isinstance(part, Weapon) and part.mishap == "broken"]
    if broken or any(part.disabled for part in parts):
        for part in parts:
            part.disabled = False
        for weapon in broken:
            gear.take_up(fighter, weapon)
        refresh(fighter)
        table.tell("{who}'s {power} is restored.", who=fighter, power=power.setting)
    elif group and group.locked:
        group.locked, group.fresh = 0, False
        table.confide("{who}'s {set} set is no longer locked.", who=fighter, set=group.name)
    else:
        table.confide("{who}'s {power} was not disabled.", who=fighter, power=power.setting)
    if group and (other := next((part for part in members(fighter, group) if part.disabled), None)):
        table.warn("The {set} set stays disabled until {other} is restored.", set=group.name, other=other.setting)


def disable(table: Table, fighter: Fighter, power: Ability) -> None:
    for part in parts_of(fighter, power):
        part.disabled = True
    refresh(fighter)
    whole = f", and with it the whole {power.set} set" if power.set else ""
    table.tell("{who}'s {power} is disabled[{whole}].", who=fighter, power=power.setting, whole=whole)


def forget_attacks(fighter: Fighter) -> None:
    """His next attack may use any setting."""
    for group in fighter.sets:
        group.attacked_with = ""


def end_turn(table: Table, fighter: Fighter) -> None:
    for group in fighter.sets:
        if group.locked and not group.fresh:
            group.locked -= 1
            if not group.locked:
                table.confide("{who}'s {set} set is free again.", who=fighter, set=group.name)
        group.fresh = False
    forget_attacks(fighter)


def check_links(table: Table, fighter: Fighter, group: AbilitySet) -> None:
    parts = members(fighter, group)
    for part in parts:
        for other in parts:
            if fold(part.link) in (fold(other.name), fold(other.setting)) and part.setting != other.setting:
                table.forbid(f"{part.name} cannot be Linked to {other.name}: no two members of a set work at once")


def warn_of_mismatch(table: Table, fighter: Fighter, group: AbilitySet) -> None:
    """Whether abilities fit together is the referee's call."""
    parts = members(fighter, group)
    for field in ("source", "power"):
        kinds = {fold(getattr(part, field)): getattr(part, field) for part in parts if getattr(part, field)}
        if len(kinds) > 1:
            table.warn(
                "The members of {who}'s {set} set differ in {field} ({kinds}): do they belong together?",
                who=fighter,
                set=group.name,
                field=field,
                kinds=listed(list(kinds.values())),
            )


def priced(fighter: Fighter, group: AbilitySet) -> Priced:
    """The sheet's own container, or else the costs that were typed."""
    if group.sheet is not None:
        return group.sheet
    costs: dict[str, int] = {}
    for part in members(fighter, group):
        costs[part.setting] = costs.get(part.setting) or part.cost
    return Priced(group.name, children=[Priced(name, str(cost)) for name, cost in costs.items()], alternatives=True)


def sets_of(fighter: Fighter) -> list[AbilitySet]:
    if not fighter.sets:
        raise Refused(f"{fighter.name} has no alternative abilities; give two weapons or abilities the same set=")
    return fighter.sets
