"""The order of play for every attack: to hit, defence, damage, its effects, and the attacker's own part in it."""

from msgspec import Struct

from onmark.core.table import Table
from onmark.gurps.model.attack import BY_THE_RULES, Attack, RuledResults
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.rules.attack import apply, collateral, damage_roll, defence, fumbles, narration, to_hit
from onmark.gurps.rules.attack.apply import Outcome
from onmark.gurps.rules.attack.damage_roll import LandedAttack
from onmark.gurps.rules.attack.defence import Botches
from onmark.gurps.rules.attack.options import effort, malfunction
from onmark.gurps.rules.character import alternative_abilities, gear
from onmark.gurps.rules.magic import blocking, charges
from onmark.gurps.rules.on_map import cover, damages, strays, things, thrown
from onmark.gurps.rules.supplies import ammunition, costs, hands


class Volley(Struct, kw_only=True, gc=False):
    """Attacks made at one instant: most often, just one.

    An area, a slam and each mode of Coordinated Attack are kinds of it, which replace only the steps that they change.
    """

    attacks: list[Attack]
    ruled: RuledResults = BY_THE_RULES

    def rolled_for(self) -> list[Attack]:
        """The attacks that have an attack roll of their own."""
        return self.attacks

    @property
    def fighters(self) -> list[Fighter]:
        """Those who must all act, for it to be made."""
        return [attack.attacker for attack in self.rolled_for()]

    def is_meant_for(self, target: Fighter) -> bool:
        """On a map, only what these suffer is among the line's results."""
        return True

    def before_rolls(self) -> None:
        """Its turn has come, among the volleys of a maneuver."""

    def come_down(self, state: State, table: Table) -> None:
        """On a map, the attack rolls have settled where it lands."""

    def before_defences(self, table: Table) -> None:
        """Every attack roll has been made."""

    def before_damage(self, table: Table, botches: dict[Fighter, Botches]) -> None:
        """Every defence has been rolled."""

    def outcome(self, state: State, table: Table, target: Fighter, landed: list[LandedAttack]) -> Outcome:
        """Turn the hits on one target into wounds and knockback. It changes no fighter."""
        return apply.separately(table, target, landed)

    def after_wounds(self, table: Table, outcome: Outcome) -> None:
        """One target has suffered his outcome."""

    def move_figure(self, state: State, table: Table, attacks: list[Attack], yards: int) -> None:
        """On a map, one target is knocked back, away from the middle of those who hit."""
        hitters = [one.attacker for one in attacks if one.hits] or [one.attacker for one in attacks]
        thrown.knock_back(state, table, attacks[0], yards, thrown.hexes_of(state, hitters))


def resolve(state: State, table: Table, volley: Volley) -> None:
    """All attack rolls, then all defences, then for each target all damage, and only then its effects."""
    volley.before_rolls()
    table.begins(volley)
    rolled_for = volley.rolled_for()
    for attack in rolled_for:
        to_hit.roll(table, attack)
    flights = None
    if state.map:
        flights = _flights(state, volley)
        volley.come_down(state, table)
    volley.before_defences(table)
    landed = suffer(state, table, volley)
    if flights:
        for flight in flights:
            flight.follow(table, _landing_of(flight.attack, landed))
    for attack in rolled_for:
        wrap_up(state, table, attack)


def _flights(state: State, volley: Volley) -> list[strays.Flight]:
    return [strays.Flight(state, one) for one in volley.attacks if strays.can_stray(state, one)]


def _landing_of(attack: Attack, landed: list[LandedAttack]) -> LandedAttack | None:
    return next((one for one in landed if one.attack is attack), None)


def suffer(state: State, table: Table, volley: Volley) -> list[LandedAttack]:
    """The targets' side of it: all defences, and then each one's damage."""
    botches: dict[Fighter, Botches] = {}
    for attack in volley.attacks:
        if attack.target not in botches:
            botches[attack.target] = Botches()
        if attack.hits:
            _defend(state, table, attack, botches[attack.target])
    volley.before_damage(table, botches)
    landed: list[LandedAttack] = []
    for target in botches:
        if state.map and not volley.is_meant_for(target):
            with damages.apart(table):
                landed += _strike(state, table, volley, target, botches[target])
        else:
            landed += _strike(state, table, volley, target, botches[target])
    return landed


def _defend(state: State, table: Table, attack: Attack, botches: Botches) -> None:
    target = attack.target
    had_retreated = target.retreated_from
    if not target.spells:
        defence.defend(table, attack, botches)
    elif not blocking.defends(state, table, attack):
        named = attack.declared.blocking
        defence.defend(table, attack, botches, blocking.on_offer(state, attack))
        if attack.declared.blocking != named:
            blocking.defends(state, table, attack)
    if attack.situation.aim:
        if target.retreated_from != had_retreated:
            thrown.retreat(state, table, attack)
        elif had_retreated and attack.declared.retreat_to:
            thrown.stay(state, table, attack)
    if attack.situation.cover:
        cover.roll_locations(table, attack)
    if attack.weapon.spell and attack.hits and charges.may_be_resisted(attack):
        charges.touch(state, table, attack)


def _strike(state: State, table: Table, volley: Volley, target: Fighter, botches: Botches) -> list[LandedAttack]:
    """All of a volley's damage to one target, and then its effects."""
    attacks, landed, attackers, hitters = [], [], [], []
    for attack in volley.attacks:
        if attack.target is target:
            attacks.append(attack)
            attackers.append(attack.attacker)
    if table.explaining:
        narration.tell_misses(table, attacks)
    for attack in attacks:
        if attack.hits:
            hitters.append(attack.attacker)
            landed.append(damage_roll.land(state, table, attack))
    outcome = volley.outcome(state, table, target, landed)
    if state.objects:
        _harm_cover(state, table, attacks, landed)
    if type(target) is things.StandIn:
        _harm_thing(state, table, volley, target, outcome)
        return landed
    apply.conclude(state, table, target, outcome, botches, volley.ruled, hitters or attackers)
    volley.after_wounds(table, outcome)
    if state.map:
        volley.move_figure(state, table, attacks, outcome.yards)
    if outcome.landed and (target.bystander or attacks[-1].stray):
        damages.after_striking(state, table, attacks[-1], target, by_accident=attacks[-1].stray)
    return landed


def _harm_thing(state: State, table: Table, volley: Volley, target: things.StandIn, outcome: Outcome) -> None:
    if target.is_ground:
        return
    is_the_aim, injury = target is volley.attacks[0].target, sum(wound.injury for wound in outcome.wounds)
    if is_the_aim and volley.ruled.injury is not None:
        injury = volley.ruled.injury
    lost = things.harm(state, table, volley.attacks[0], target, injury)
    if is_the_aim:
        table.tally("injury", lost)
        table.result["hit"] = table.result.get("hit", False) or bool(outcome.landed)


def _harm_cover(state: State, table: Table, attacks: list[Attack], landed: list[LandedAttack]) -> None:
    """What is shot through is damaged, and so is what stops a hit."""
    for one in landed:
        attack = one.attack
        for basic in [hit.basic for hit in one.hits if hit.damage is attack.damage]:
            for shelter in cover.pierced(attack):
                things.take(state, table, attack, shelter.name, shelter.hex, max(0, basic), attack.damage)
                basic -= int(shelter.dr / attack.damage.divisor)
    for attack in (one for one in attacks if one.damage.is_rolled):
        for _ in range(attack.in_cover):
            shelter, rolled = attack.situation.cover[-1], table.roll(attack.attacker, "damage", attack.damage.dice)
            things.take(state, table, attack, shelter.name, shelter.hex, rolled + attack.damage_bonus, attack.damage)


def wrap_up(state: State, table: Table, attack: Attack) -> None:
    """The attacker's side of it: what is used up, a fumble, and collateral damage."""
    if attack.unfound:
        return
    shots = malfunction.shots_fired(attack)
    if attack.same_burst:
        ammunition.spend(state, table, attack.attacker, attack.weapon, shots if attack.fires else 0)
    else:
        use_up(state, table, attack.attacker, attack.weapon, shots)
    if attack.weapon.spell:
        charges.after_attack(state, table, attack)
    if attack.declared.effort != "none":
        effort.pay(table, attack)
    if attack.malfunction:
        malfunction.suffer(table, attack)
    if attack.fumbled:
        fumbles.after_attack(state, table, attack)
    if shots:
        collateral.after(state, table, attack)


def use_up(state: State, table: Table, attacker: Fighter, weapon: Weapon, shots: int = 1) -> None:
    """What every attack costs, hit or miss."""
    attacker.aim = None
    if weapon.unbalanced:
        for usage in gear.same_thing(attacker, weapon):
            usage.struck = True
    if weapon.set:
        alternative_abilities.used(state, table, attacker, weapon)
    if weapon.hands > 1:
        hands.after_attack(state, table, attacker, weapon)
    ammunition.spend(state, table, attacker, weapon, shots)
    if not costs.is_free(weapon):
        costs.pay(state, table, attacker, weapon)
