"""What the quick exact method understands. A line with anything else in it goes to the general method.

A new field may be listed if no attack reads it, or only the roll to hit, the defence, `land` or `conclude` does.
List it, and tests/gurps/test_against_play.py will hold the result to play.
"""

from collections import Counter
from functools import partial

import msgspec
from msgspec.structs import replace

from onmark.battlefield.field import Field
from onmark.core.enumeration import outcomes
from onmark.core.state import Effect
from onmark.core.table import Table
from onmark.game.understood import NotUnderstood, Understood, require_understood
from onmark.gurps.model.attack import Attack, Declaration, Situation
from onmark.gurps.model.body import LIMBS
from onmark.gurps.model.damage_notation import Damage
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.state import Options, State
from onmark.gurps.model.weapon import Weapon
from onmark.gurps.odds.defender import Rolled, counts_hands
from onmark.gurps.odds.dry_run import DryRun, copy_of, with_own_attacker
from onmark.gurps.rules.attack import path
from onmark.gurps.rules.attack.area import Area
from onmark.gurps.rules.attack.options import sight
from onmark.gurps.rules.attack.options.automatic_fire import Suppression
from onmark.gurps.rules.attack.path import Volley
from onmark.gurps.rules.character import scores
from onmark.gurps.rules.coordinated.launch import Launch
from onmark.gurps.rules.coordinated.overwhelm import Overwhelm
from onmark.gurps.rules.coordinated.pooled_wound import PooledWound
from onmark.gurps.rules.coordinated.team import Team, TeamVolley
from onmark.gurps.rules.magic import charges
from onmark.gurps.rules.on_map import cover, thrown, watches

_MOST_ATTACKS = 20

_FIELDS = {
    State: "system options fighters scene round order turn up instructed bill decided supposing map objects",
    Options: """players critical_tables group_order campaign signal_turns knockback_pool collateral hesitation
        miss_by_five briefing gear double_knockback darkness mana fog morale player_actions""",
    Fighter: """name side group hidden real_dice sheet defaulted effects st dx iq ht will per hp fp max_hp max_fp speed
        move dodge encumbrance db sm attacks maneuvers armour flexible body hardened leadership tactics jumping
        acrobatics judo first_aid reflexes combat_reflexes ets high_pain_threshold low_pain_threshold
        supernatural_durability weakness mute master male ambidextrous perfect_balance unnatural unkillable
        hard_to_kill hard_to_subdue fit super_jump tolerance damage_reduction no_brain no_vitals no_head no_neck no_eyes
        weapons abilities sets unconscious dying dead crippled severed corroded posture stunned shock pain fresh_pain
        bound cover waking prepared late to_spend attacks_left lying_still aim evaluate feint concentrating signalled
        doing promised lost_turns lost_to briefed maneuver variant rapid waiting defended blocks retreated_from
        off_balance hesitated brawling sumo_wrestling stunned_by switched_to arms night_vision dark_vision
        see_invisible invisible luck luck_used effort skills noted kept_effects pools spells magery magic_resistance
        running healed casting charge blocked_by_spell fearlessness fright_bonus unfazeable wrestling slippery
        flexibility constriction unhealing doesnt_breathe regeneration regeneration_every regenerating bane_wounds doses
        tried_pin vulnerable resistant immune tough_skin ablated on_fire fright layers ablative semi_ablative bane
        brittle combustible flammable explosive berserk raging deaths_defied held grips
        peripheral_vision vision_360 stepped came_from underway mending resupplying waited_under""",
    Effect: "name changes imposes turns fresh damage heals every waited",
    Weapon: """name source focus power set cost duration link dr flexible attack member changes tolerance overruled off
        switched_off disabled skill damage parry block talent ranged acc rof pellets rcl bulk half_range max_range
        follow_up inflicts resist area cone malediction nonlethal thrown blockable swung flail fencing unbalanced
        unarmed martial holstered fast_draw item text reach mishap parries struck min_range fp uses recharge spends
        lasting aids typed used recharging paid_for holds_slot attacked tags ammo chambered reload reload_each
        revolver mounted hands min_st unwieldy buckler stoppage swung_out stowed fired from_empty readies hurried zones
        spell fast_reload muscle follow_up_resist cycles every radius width""",
    Damage: """type dice divisor explosive incendiary double_knockback no_knockback no_wounding no_blunt_trauma
        tight_beam surge radiation resisted_by strength tags""",
    Attack: """attacker target weapon damage aimed_at situation declared shots damage_bonus hit_modifiers
        defence_modifiers resistance_modifiers coordinated any_defence any_retreat dive barred massed doubles_push
        strict rapid same_burst most_hits""",
    Situation: """range speed arc from_centre unseen invisible unaware darkness cover aim arcs in_the_way retreats
        objection""",
    Declaration: """at damage shots all_out mod careful deceptive bonus result weakness no_collateral defend defend_mod
        retreat drop acrobatic range speed arc unseen unaware darkness effort located tags cover retreat_to""",
    Team: "mode target declared opted_out jump vertical",
    Volley: "attacks",
    Area: "attacks",
    Suppression: "attacks zone opens",
    Overwhelm: "attacks team",
    PooledWound: "attacks team",
    Launch: "attacks team",
}
UNDERSTOOD: Understood = {kind: frozenset(names.split()) for kind, names in _FIELDS.items()}
_ONLY_ON_AN_ATTACKER = """ablative semi_ablative bane brittle combustible flammable raging
    deaths_defied held grips charge"""
_ON_A_TARGET: Understood = {Fighter: UNDERSTOOD[Fighter] - set(_ONLY_ON_AN_ATTACKER.split())}
_WAYS_TO_END = (Rolled(), Rolled(hits=1), Rolled(hits=1, critical=True), Rolled(stopped_by="dodge"))


def require(state: State, run: DryRun) -> None:
    """Raises NotUnderstood, with the reason."""
    volleys = [one.volley for one in run.volleys]
    attacks = [attack for volley in volleys for attack in volley.attacks]
    _require(bool(attacks), "nobody attacks")
    target = attacks[0].target
    _require(target.name in state.fighters, "an object")
    _require(not run.other_rolls, "a roll that may change the attacks")
    _require(len(attacks) <= _MOST_ATTACKS, "too many attacks")
    targets = {msgspec.msgpack.encode(one) for one in {attack.target for attack in attacks}}
    _require(len(targets) == 1, "several targets, or one who changes even when every attack misses")
    require_understood(UNDERSTOOD, state, state.options, *target.effects, *volleys)
    require_understood(_ON_A_TARGET, target)
    _require(not any(layer.wears for layer in target.layers), "DR that wears away")
    _require(not any(map(sight.must_listen, attacks)), "an attacker who may not find his target")
    _require(not any(map(charges.may_be_resisted, attacks)), "a spell that may be resisted")
    require_understood(UNDERSTOOD, *(volley.team for volley in volleys if isinstance(volley, TeamVolley)))
    for attack in attacks:
        parts = attack.attacker, attack.weapon, attack.damage, attack.situation, attack.declared
        require_understood(UNDERSTOOD, attack, *parts, *attack.attacker.effects)
    for volley in volleys:
        for attack in volley.attacks:
            shares_a_roll = attack.weapon.resist or attack.weapon.malediction or isinstance(volley, Area)
            _require(attack.projectiles == 1 or not shares_a_roll, "a burst whose hits are not independent")
    for attack in (one for one in attacks if one.situation.cover):
        _require(attack.aimed_at is not None and not cover.pierced(attack), "cover that may be hit")
    if scores.now(target).supernatural_durability:
        _require(not any(attack.declared.weakness for attack in attacks), "death rolls that do not go by the total")
    if len(volleys) > 1:
        _require_for_a_sequence(state, run, attacks)


def require_of_the_worst(target: Fighter, most_injury: float, major_wound: bool) -> None:
    """Two traits are understood only where no injury is great enough to bring them in."""
    full = scores.now(target).max_hp
    _require(not target.berserk or not most_injury or target.fresh_pain + most_injury <= full / 4, "he may go berserk")
    if scores.now(target).explosive:
        _require(not major_wound and scores.now(target).hp - most_injury > -full, "he may explode")


def require_of_the_map(state: State, run: DryRun, most_yards: float) -> None:
    """The map may only supply the situation: nobody may be moved before a later attack, or into anything."""
    attacks = [attack for one in run.volleys for attack in one.volley.attacks]
    target, is_last = attacks[0].target, len(run.volleys) == 1
    if not state.figure(target):
        return
    _require(is_last or not (most_yards or any(one.declared.retreat for one in attacks)), "a target who may be moved")
    _require(not isinstance(run.volleys[0].volley, Launch), "a flight over the map")
    for attack in (one for one in attacks if one.declared.all_out == "suppress"):
        field, zone = Field(state), watches.hexes_under_fire(state, attack.attacker, attack.situation.aim)
        inside = {name for hex in zone for name in field.figures_at.get(hex, ())}
        _require(inside <= {target.name}, "others under the same suppression fire")
    _require(
        thrown.is_clear_behind(state, target, [attack.attacker for attack in attacks], int(most_yards)),
        "knockback into something",
    )


def _require_for_a_sequence(state: State, run: DryRun, attacks: list[Attack]) -> None:
    target, made_by = attacks[0].target, Counter(attack.attacker.name for attack in attacks)
    aimed_at_limbs = any(attack.aimed_at is None or attack.aimed_at.part in (*LIMBS, "eye") for attack in attacks)
    if scores.now(target).supernatural_durability:
        _require(not aimed_at_limbs, "whether a hit cripples depends on the HP left")
    _require(not any(attack.attacker.raging for attack in attacks), "a rage that may end as the target falls")
    if counts_hands(target):
        _require(not aimed_at_limbs, "a crippled arm may leave him no hand to parry with")
    if max(made_by.values()) > 1:
        _require(not aimed_at_limbs and all(one.chance == 1 for one in run.volleys), "attacks that hang on each other")
    for attack in attacks[-1:] if run.is_one_maneuver else attacks:  # the others' ends are followed
        again = made_by[attack.attacker.name] > 1 and not run.is_one_maneuver
        ends = [end.on(attack) for end in _WAYS_TO_END] + (
            [replace(attack, fumbled=True, overreached=attack.declared.effort != "none")] if again else []
        )
        left = {one for end in ends for one in outcomes(partial(_wrapped_up, state, end, again))}
        _require(len(left) == 1, "how an attack ends changes the next")


def _wrapped_up(state: State, attack: Attack, again: bool, table: Table) -> bytes:
    """The target after the attacker's side of an attack, with the attacker if he attacks `again`."""
    attack = with_own_attacker(attack, copy_of(attack.target))
    attack.declared = replace(attack.declared, no_collateral=True)
    path.wrap_up(state, table, attack)
    return msgspec.msgpack.encode((attack.target, attack.attacker if again else None))


def _require(understood: bool, or_else: str) -> None:
    if not understood:
        raise NotUnderstood(or_else)
