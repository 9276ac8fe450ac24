"""What the exact method understands. A field or a die that is added later is played out, until it is listed here."""

from msgspec.structs import replace

from onmark.game.understood import NotUnderstood, Understood, require_understood
from onmark.hero.model.character import BASE_FIELDS
from onmark.hero.model.fighter import Declaration, Fighter
from onmark.hero.model.maneuvers import Maneuver
from onmark.hero.model.powers import Power
from onmark.hero.model.state import Options, State
from onmark.hero.model.weapon import Weapon
from onmark.hero.rules.attack.attack import Attack


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


DICE = _names("hit activation block roll_with damage multiplier knockback exertion scatter location")

_SLOT = _names("name pool points variable on claimed activation remark kinds adjusted reserve spends")
_TARGET = frozenset(BASE_FIELDS.values()) | _names(
    """name side group hidden real_dice sheet defaulted effects edition stun body end bought hardened heroic unstunnable
    together levels_granted teamwork_bonus physical cerebral weapons maneuvers combat_levels powers multipowers stable
    resupplying
    mending marked_stunned marked_prone marked_airborne marked_underwater marked_clinging given_count set_on grabbed_by
    carried_by knocked_out_at knocked_back tiebreak old_spd phase_began_at acted_at halves_left halves_held trigger
    holding_for aborted halves_at_switch blocked recovering windup stance stance_dcv stance_halves_dcv guard guard_ocv
    guarding blocks noted kept_effects pools skills impenetrable protections settled targeting rapid_attack healed
    switched_to bystander impressed_by adjustments flashed sensed concentrating out_of_place absorbing
    takes_no_stun effect_points skill_bases back_at blocked_at"""
)
_OF_THE_SCENE: Understood = {
    State: _names("system options fighters scene round edition segment order queue format_1_blocking objects bill"),
    Options: _names(
        """fog morale collateral ask_impact
        players teamwork_shift outside_activity coordination multiple_attacker_bonus knockback coordinated_knockback
        killing_stun damage_cap ties contest_ties complementary endurance ask_abort ask_defences dogfight_bands
        hit_locations"""
    ),
    Fighter: _TARGET,
    Power: _SLOT
    | _names("changes end nonpersistent lapsed covers")
    | _names(
        """requires requires_per invisible extra_time extra_seconds concentration luck impenetrable shields
        no_fringe regenerates per waited adds_classes adds_to killing_only"""
    ),
}
_OF_AN_ATTACK: Understood = {
    **_OF_THE_SCENE,
    Power: _OF_THE_SCENE[Power] | _names("only absorption"),
    Fighter: _TARGET | _names("grabbing grip combined vulnerabilities loses_abilities over_time"),
    Attack: _names(
        """attacker declared weapon maneuver ranged dice end maneuver_ocv levels_ocv contest_str slot_points
        levels others shots"""
    ),
    Declaration: _names(
        """weapon maneuver mod range velocity push dc of brace surprised unaware adjacent spread darkness
        at multiple dcv_levels damage_levels shots"""
    ),
    Maneuver: _names("name damage ocv dcv dc velocity moving recoil falls you_fall follows reach slow martial armed"),
    Weapon: _SLOT
    | _names(
        """damage vs killing ranged throwable area stun_only piercing multiplier knockback ocv end adds_str str_min
        advantages does_knockback charges used dropped innate clips clips_used beam requires requires_per
        concentration autofire"""
    ),
}

# Fields that attacks may change in their target, and that have no bearing on the next attack that he meets.
NO_BEARING_ON_TARGET = _names(
    """blocked knocked_back knocked_out_at stable recovering set_on windup halves_left halves_held trigger
    holding_for"""
)
# Fields in which two attackers may differ, and still make the same attack once it is declared.
NO_BEARING_ON_ATTACK = _names("name group sheet stun body end tiebreak phase_began_at acted_at halves_left halves_held")


def require_target(state: State, target: Fighter) -> None:
    require_understood(_OF_THE_SCENE, state, state.options, target, *(one for one in target.powers if one.on))


def require_attack(attack: Attack) -> None:
    attacker, weapon = attack.attacker, attack.weapon
    if not attack.does_damage:
        raise NotUnderstood("an attack that does no damage")
    changes_him = attack.maneuver.recoil or attack.maneuver.follows or attacker.combined
    if attack.others and (changes_him or attack.end * len(attack.others) > attacker.end):
        raise NotUnderstood("a Multiple Attack whose later attacks may differ from its first")
    if attack.shots > 1 and (attack.others or weapon.at_a_spot or attack.maneuver.recoil):
        raise NotUnderstood("an Autofire that is more than one burst at one target")
    if not (weapon.explosion or (weapon.area and attack.ranged)):
        weapon = replace(weapon, shape="radius", size=0)  # they tell only where a miss lands
    require_understood(_OF_AN_ATTACK, attack, attack.declared, weapon, attack.maneuver, attacker, *attacker.powers)
