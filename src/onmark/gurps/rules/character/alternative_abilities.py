"""Alternative abilities in play: one setting of a set is active, or one for each slot, and the others give nothing."""

from collections.abc import Callable

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.names import candidates, pick
from onmark.core.table import Table
from onmark.core.text import counted, fold, listed
from onmark.gurps.model.fighter import AbilitySet, Fighter, Priced
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Ability, Weapon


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


def is_free(fighter: Fighter, group: AbilitySet, setting: str, instead: str = "") -> bool:
    """Only a change from one attack to another takes no Ready."""
    if setting in active(group):
        return True
    return is_attack(fighter, group, giving_way(fighter, group, setting, instead)) and is_attack(
        fighter, group, setting
    )


def active(group: AbilitySet) -> list[str]:
    """The latest to be switched to comes first."""
    return [group.active, *group.also_active]


def giving_way(fighter: Fighter, group: AbilitySet, setting: str, instead: str = "") -> str:
    """The setting whose slot this one would take: the one named, or else the oldest, of its own kind if it can be."""
    if instead or not group.also_active:
        return instead or group.active
    attack = is_attack(fighter, group, setting)

    def reluctance(other: str) -> tuple[bool, bool]:
        return bool(_slot_is_busy(fighter, group, other, attack)), is_attack(fighter, group, other) != attack

    return min(reversed(active(group)), key=reluctance)


def _slot_is_busy(fighter: Fighter, group: AbilitySet, setting: str, for_an_attack: bool) -> str:
    parts = [part for part in members(fighter, group) if part.setting == setting]
    if any(part.holds_slot for part in parts):
        return f"is locked by {setting} for {counted(max(part.holds_slot for part in parts), 'more turn')}"
    return f"has attacked with {setting} this turn" if for_an_attack and any(part.attacked for part in parts) else ""


def activate(fighter: Fighter, group: AbilitySet, setting: str, instead: str = "") -> None:
    leaves = setting if setting in active(group) else giving_way(fighter, group, setting, instead)
    group.active, group.also_active = setting, [other for other in active(group) if other != leaves]
    for part in members(fighter, group):
        if part.setting == setting:
            part.switched_off = False
    refresh(fighter)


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
        settings = [part.setting for part in parts]
        kept = [setting for setting in active(group) if setting in settings]
        group.active, *group.also_active = list(dict.fromkeys([*kept, *settings]))[: group.slots]
        broken = any(part.disabled for part in parts)
        for part in parts:
            _turn(part, off=broken or part.setting not in active(group) or (part.switched_off and bool(part.fp)))
    for power in powers(fighter):
        if not power.set:
            _turn(power, off=power.switched_off or power.disabled)


def _turn(power: Ability, off: bool) -> None:
    if power.off != off:
        power.switched_off = power.switched_off or bool(off and power.paid_for and power.fp)  # it must be paid for anew
        power.off, power.overruled, power.paid_for = off, [], 0


def is_available(fighter: Fighter, power: Ability) -> bool:
    return not (power.set or power.disabled) or not _objections(fighter, power, free_again=lambda group: "")


def check_available(state: State, table: Table, fighter: Fighter, power: Ability, instead: str = "") -> None:
    for why in _objections(fighter, power, lambda group: _free_again(state, fighter, group), instead):
        table.forbid(why)


def _objections(
    fighter: Fighter, power: Ability, free_again: Callable[[AbilitySet], str], instead: str = ""
) -> list[str]:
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
    if group.slots > 1:
        is_on = power.setting in active(group)
        slot = power.setting if is_on else giving_way(fighter, group, power.setting, instead)
        if why := _slot_is_busy(fighter, group, slot, not is_on and is_attack(fighter, group, power.setting)):
            found.append(f"the slot of {fighter.name}'s {group.name} set that {power.setting} needs {why}")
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
        group = set_of(fighter, weapon)
        if group and (first := settings.setdefault(weapon.set, weapon.setting)) != weapon.setting:
            if {first, weapon.setting} <= {*active(group)}:
                continue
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
    if group is None or power.setting in active(group):
        if power.switched_off and power.off:
            table.forbid(f"{fighter.name}'s {power.name} is switched off; switching it on takes a Ready")
    else:
        if not is_free(fighter, group, power.setting):
            if used := [
                one.setting for one in members(fighter, group) if one.attacked and one.setting in active(group)
            ]:
                table.forbid(f"{power.setting} can take the slot of {used[0]} next turn, since that has just attacked")
            table.forbid(
                f"{fighter.name}'s {group.name} set is on {listed(active(group))}: switching to {power.setting} takes a"
                " Ready, and it can be used the turn after"
            )
        table.ruling("naming another attack of the set is the free switch to it, here to {name}", name=power.setting)
        activate(fighter, group, power.setting)


def used(state: State, table: Table, fighter: Fighter, power: Ability) -> None:
    group = set_of(fighter, power)
    if group is None:
        return
    if group.slots > 1:
        power.attacked = state.round > 0
        if power.duration:
            power.holds_slot = power.duration + (state.up == fighter.name)  # the rest of this turn does not count
            wording = "{who}'s {power} locks its slot for {turns:turn}."
            table.confide(wording, who=fighter, power=power.setting, turns=power.duration)
        return
    if state.round and is_attack(fighter, group, power.setting):
        group.attacked_with = power.setting
    if power.duration:
        group.locked, group.fresh = power.duration, state.up == fighter.name
        table.confide(
            "{who}'s {set} set is locked for {turns:turn}.", who=fighter, set=group.name, turns=power.duration
        )
        table.ruling("a duration counts its user's own following turns")


def forget_attacks(fighter: Fighter) -> None:
    """His next attack may use any setting."""
    for group in fighter.sets:
        _forget_attacks_with(fighter, group)


def _forget_attacks_with(fighter: Fighter, group: AbilitySet) -> None:
    group.attacked_with = ""
    for part in members(fighter, group) if group.slots > 1 else ():
        part.attacked = False


def end_turn(table: Table, fighter: Fighter) -> None:
    for group in fighter.sets:
        if group.locked and not group.fresh:
            group.locked -= 1
            if not group.locked:
                table.confide("{who}'s {set} set is free again.", who=fighter, set=group.name)
        group.fresh = False
        for part in members(fighter, group) if group.slots > 1 else ():
            part.holds_slot = max(0, part.holds_slot - 1)
        _forget_attacks_with(fighter, group)


def priced(fighter: Fighter, group: AbilitySet) -> Priced:
    """The sheet's own container, or else the costs that were typed."""
    if group.sheet is not None:
        return replace(group.sheet, slots=group.slots)
    costs: dict[str, int] = {}
    for part in members(fighter, group):
        costs[part.setting] = costs.get(part.setting) or part.cost
    return Priced(
        group.name,
        children=[Priced(name, str(cost)) for name, cost in costs.items()],
        alternatives=True,
        slots=group.slots,
    )


def sets_of(fighter: Fighter) -> list[AbilitySet]:
    if not fighter.sets:
        raise Refused(f"{fighter.name} has no alternative abilities; give two weapons or abilities the same set=")
    return fighter.sets
