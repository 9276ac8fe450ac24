"""Spraying fire and suppression fire (B409)."""

from math import ceil

from msgspec.structs import replace

from onmark.core.errors import Refused
from onmark.core.table import QUIET, Table
from onmark.core.text import counted
from onmark.gurps.model.attack import Attack, Declaration, RuledResults
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon, Zone
from onmark.gurps.rules.attack import attack_maneuver, defence_limits, path, to_hit
from onmark.gurps.rules.attack.declare import AUTOMATIC_ROF, check_automatic, declare
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import condition
from onmark.gurps.rules.grappling import holds
from onmark.gurps.rules.on_map import cover
from onmark.gurps.rules.supplies import ammunition, costs
from onmark.gurps.rules.turn import maneuvers

_FAST_ROF = 16  # above it, twice as many shots go between targets


def spray(table: Table, attacks: list[Attack], gaps: list[float]) -> None:
    """Make one burst of these attacks. `gaps` are the yards from each target to the next."""
    weapon = attacks[0].weapon
    check_automatic(table, weapon, "spraying fire")
    if any(attack.weapon is not weapon for attack in attacks):
        raise Refused("spraying fire is one burst, from one weapon")
    for place, (attack, yards) in enumerate(zip(attacks[1:], gaps, strict=True), 1):
        attack.extra_recoil, attack.same_burst = place, True
        attack.wasted = max(0, ceil(yards) - 1) * (2 if weapon.rof > _FAST_ROF else 1)
    aimed, wasted = sum(attack.shots for attack in attacks), sum(attack.wasted for attack in attacks)
    if aimed + wasted > weapon.rof:
        between = f", with the {wasted} that go between the targets" if wasted else ""
        table.forbid(
            f"{weapon.name} fires at most {counted(weapon.rof, 'shot')}, and that is {aimed + wasted}{between}"
        )
    wording = "Spraying fire: {aimed:shot} at the targets and {wasted} between them; Rcl is 1 more for each later one."
    table.explain("B409", wording, aimed=aimed, wasted=wasted)


class Suppression(Volley, kw_only=True):
    """An attack on someone in a zone. All those on one zone together hit no more often than there were shots."""

    zone: Zone
    opens: bool = False  # this is the attack that fires the shots

    def before_rolls(self) -> None:
        (attack,) = self.attacks
        if self.opens:
            attack.weapon.zones = [*attack.weapon.zones, self.zone]
        attack.most_hits = attack.projectiles - self.zone.hits

    def before_defences(self, table: Table) -> None:
        self.zone.hits += self.attacks[0].hits


def on_those_in_it(attacks: list[Attack], ruled: RuledResults) -> list[Volley]:
    """Suppression fire on one zone, in which these targets stand already."""
    first, *others = attacks
    if any((attack.weapon, attack.shots) != (first.weapon, first.shots) for attack in others):
        raise Refused("those in one zone are all under the same shots, from one weapon: give with= and shots= once")
    zone = Zone(first.shots, first.declared.range, hex=first.situation.aim)
    zone.attacked = [attack.target.name for attack in attacks if zone.hex]
    for attack in others:
        attack.same_burst = True
    return [Suppression(attacks=[attack], zone=zone, opens=attack is first, ruled=ruled) for attack in attacks]


def suppress(state: State, table: Table, firer: Fighter, weapon: Weapon, zones: list[Zone]) -> None:
    """Fire on ground that nobody is in yet. It lasts until his next turn."""
    shots = sum(zone.shots for zone in zones)
    maneuvers.check_not_stuck(state, table, firer)
    check_automatic(table, weapon, "suppression fire")
    if shots > weapon.rof:
        table.forbid(f"{weapon.name} fires at most {counted(weapon.rof, 'shot')}")
    if len(zones) > 1 and min(zone.shots for zone in zones) < AUTOMATIC_ROF:
        table.forbid(f"each of several zones takes {AUTOMATIC_ROF} shots or more")
    if any(0 < weapon.max_range < (zone.range or 0) for zone in zones):
        table.forbid(f"{weapon.name} reaches only {counted(weapon.max_range, 'yard')}")
    attack_maneuver.wield(state, table, firer, weapon)
    ammunition.check(state, table, firer, weapon, shots)
    costs.check(state, table, firer, weapon)
    if not maneuvers.take(state, table, firer, "all-out attack", "suppress"):
        return
    weapon.zones = [*weapon.zones, *zones]
    table.tell(
        "{who} lays down suppression fire[: {shots:shot} on {zones:zone}].", who=firer, shots=shots, zones=len(zones)
    )
    path.use_up(state, table, firer, weapon, shots)
    attack_maneuver.end(state, table, firer, weapon)


def zones_of(firer: Fighter) -> list[tuple[Weapon, Zone]]:
    """Those that he still has under fire."""
    if firer.stunned or condition.helpless(firer):
        return []
    firing = (one for one in firer.weapons if one.zones and not (one.mishap or one.stoppage or one.off or one.disabled))
    return [(weapon, zone) for weapon in firing if not holds.cannot_wield(firer, weapon) for zone in weapon.zones]


def enter(state: State, table: Table, firer: Fighter, target: Fighter, number: int, said: Declaration) -> None:
    """The target comes into the firer's zone of that number, from 1. It takes nobody's turn."""
    zones = zones_of(firer)
    if not 1 <= number <= len(zones):
        raise Refused(f"{firer.name} has {counted(len(zones), 'zone')} under fire")
    weapon, zone = zones[number - 1]
    yards = zone.range if said.range is None else said.range
    attack = declare(
        state, table, firer, target, weapon, replace(said, all_out="suppress", shots=zone.shots, range=yards)
    )
    attack.same_burst = True
    attack.declared = replace(attack.declared, through=cover.objection(attack) != "")
    defence_limits.check_declared(table, [attack])
    table.tell("{who} comes under {firer}'s fire.", who=target, firer=firer)
    if zone.hits >= attack.projectiles:
        table.tell("Every shot has found a mark already.", firer=firer)
    elif to_hit.needed(QUIET, attack) < to_hit.LEAST_SKILL and said.result == "roll":
        table.tell("{firer}'s shots go wide[: below 3 there is no roll to hit].", firer=firer)
    else:
        path.resolve(state, table, Suppression(attacks=[attack], zone=zone))
