"""What a critical miss does to the one who made it (B556), and what a botched defence does (B381)."""

from typing import NamedTuple

from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.gurps.model.attack import Attack
from onmark.gurps.model.conditions import STRAINED_ARM
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.character import gear, hit_locations, strength
from onmark.gurps.rules.injury import critical_tables, penetration, wounds
from onmark.gurps.rules.injury.consequences import FALLS, NOTHING, Consequences
from onmark.gurps.rules.injury.critical_tables import Mishap
from onmark.gurps.rules.injury.penetration import PendingHit
from onmark.gurps.rules.injury.wounds import Wound
from onmark.language.tokens import quote

_STRAIN_TURNS = 30 * 60  # half an hour
_WEAPON_LOST: dict[Mishap, gear.Loss] = {"breaks": "broken", "unready": "unready", "dropped": "dropped"}
_HITS_SELF: dict[Mishap, int] = {"hits self": 1, "grazes self": 2}  # what the damage is divided by


class Fumble(NamedTuple):
    """What is still to be suffered."""

    consequences: Consequences = NOTHING
    hits_self: PendingHit | None = None


_NO_FUMBLE = Fumble()


def after_attack(state: State, table: Table, attack: Attack) -> None:
    """For the attacker's critical failure, or the defender's critical success."""
    attacker, weapon = attack.attacker, attack.weapon
    if weapon.set and not attack.stopped_by:
        table.warn(
            "A critical failure can disable {member}, and its whole set. If you rule so: disable {name} {member}",
            member=quote(weapon.setting),
            name=quote(attacker.name),
        )
    if state.options.critical_tables and not attacker.out:
        fumble = _critical_miss(table, attacker, weapon)
        wounds.suffer(table, attacker, self_inflicted(table, attacker, fumble), fumble.consequences)


def after_defences(state: State, table: Table, target: Fighter, botches: Botches) -> Fumble:
    """A botched dodge falls, a botched block loses the shield, and a botched parry is a critical miss."""
    fumble = _NO_FUMBLE
    if botches.shield:
        gear.lose(target, gear.weapon_named(target, botches.shield), "unready")
        table.tell("{who}'s {shield} is knocked aside.", who=target, shield=botches.shield)
    if botches.weapon and state.options.critical_tables:
        fumble = _critical_miss(table, target, gear.weapon_named(target, botches.weapon))
    return Fumble(fumble.consequences | FALLS, fumble.hits_self) if botches.falls else fumble


def self_inflicted(table: Table, fighter: Fighter, fumble: Fumble) -> list[Wound]:
    """Roll the damage, if he has hit himself."""
    if fumble.hits_self is None:
        return []
    wound = wounds.wound_from(fighter, penetration.roll(table, fighter, fumble.hits_self, fighter))
    wording = "{who} takes a self-inflicted wound to the {place}[, for {lost}]."
    table.tell(wording, who=fighter, place=wound.location.name, lost=wound.injury)
    return [wound]


def _critical_miss(table: Table, fighter: Fighter, weapon: Weapon) -> Fumble:
    mishap = critical_tables.critical_miss(table, fighter)
    if not _fits(mishap, weapon):
        wording = "the table's result ({mishap}) does not fit {weapon}, so balance is lost instead"
        table.ruling(wording, mishap=mishap, weapon=weapon.name)
        mishap = "off balance"
    if mishap == "falls":
        return Fumble(FALLS)
    if mishap in _HITS_SELF and (damage := strength.damage_now(fighter, weapon)):
        leg = hit_locations.first_of(fighter, "leg") or hit_locations.torso(fighter)
        pending = penetration.pending_on(fighter, leg, damage)
        pending.divided = _HITS_SELF[mishap]
        return Fumble(hits_self=pending)
    if mishap in _WEAPON_LOST:
        gear.lose(fighter, weapon, _WEAPON_LOST[mishap])
        wording = "{who}'s {weapon} is {state}."
        table.tell(wording, who=fighter, weapon=weapon.item or weapon.name, state=_WEAPON_LOST[mishap])
    elif mishap == "strain":
        fighter.effects.append(Effect(STRAINED_ARM, imposes=[STRAINED_ARM], turns=_STRAIN_TURNS))
        if weapon.held:
            gear.lose(fighter, weapon, "unready")
        table.tell("{who} strains an arm.", who=fighter)
    else:
        fighter.off_balance, fighter.attacks_left = True, 0
        table.tell("{who} is off balance.", who=fighter)
    return _NO_FUMBLE


def _fits(mishap: Mishap, weapon: Weapon) -> bool:
    if mishap in _HITS_SELF:
        return not weapon.ranged and weapon.damage is not None and weapon.damage.lethal
    return weapon.held or mishap not in _WEAPON_LOST
