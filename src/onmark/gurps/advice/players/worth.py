"""A veteran's judgement of what a hit is worth: the share that it takes of all that the foe could still do."""

from copy import copy
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from onmark.gurps.advice.harm import Harm
from onmark.gurps.model.fighter import Fighter, Posture
from onmark.gurps.rules.injury import death
from onmark.gurps.rules.injury.consequences import DROPS_WEAPON, FALLS, NOTHING

_PAST_ZERO = 0.6  # of his HP: about how far below 0 he fights on
_STUN, _STUN_AGAIN = 0.5, 0.1
_LEG, _LEG_WHEN_DOWN = 0.35, 0.15
_SWORD_ARM, _OTHER_ARM = 0.4, 0.05
_TO_THE_UNDYING = 0.01  # what is left of a wound's worth


class Plight(Struct, frozen=True, gc=False):
    """What a hit's worth depends on."""

    halves: int  # of his HP that it would still take to stop him
    stunned: bool = False
    down: bool = False
    lost: tuple[str, ...] = ()
    undying: bool = False  # he has Supernatural Durability and is below 0 HP, so only his limbs are left to take


class Stance(Struct, frozen=True, gc=False):
    """What his defence mostly depends on."""

    posture: Posture = "standing"
    stunned: bool = False
    reeling: bool = False
    disarmed: bool = False
    retreats: bool = True
    open: bool = False  # he has no defence

    def of(self, rested: Fighter) -> Fighter:
        posed = copy(rested)
        posed.posture, posed.stunned = self.posture, "physical" if self.stunned else ""
        posed.hp, posed.maneuver = 0 if self.reeling else rested.hp, "all-out attack" if self.open else ""
        if self.disarmed:
            posed.weapons = [replace(one, parry=None) for one in rested.weapons]
        return posed


@lru_cache(maxsize=4096)
def halves_left(hp: int, max_hp: int) -> int:
    return max(1, round(2 * (hp / max_hp + _PAST_ZERO)))


FRESH, STANDING, OPEN = Plight(halves_left(1, 1)), Stance(), Stance(open=True)


def plight_of(foe: Fighter) -> Plight:
    lost = (*foe.crippled, *foe.severed) if foe.crippled or foe.severed else ()
    undying = foe.hp < 0 and foe.supernatural_durability
    return Plight(halves_left(foe.hp, foe.max_hp), foe.stunned != "", foe.posture == "prone", lost, undying)


def stance_of(foe: Fighter, me: Fighter, helpless: bool) -> Stance:
    if helpless or foe.maneuver == "all-out attack":
        return OPEN
    disarmed = False
    for weapon in foe.weapons:
        if weapon.parries or weapon.mishap or weapon.struck:
            disarmed = True
    retreats = not foe.held and (not foe.retreated_from or foe.retreated_from == me.name)
    return Stance(foe.posture, foe.stunned != "", foe.hp * 3 < foe.max_hp, disarmed, retreats)


def worth_of(foe: Fighter, plight: Plight, harm: Harm) -> float:
    left = 1 - 2 * harm.injury / (plight.halves * foe.max_hp)
    if plight.undying:
        left = 0 if harm.injury >= death.destroying_wound(foe) else 1 - _TO_THE_UNDYING * min(1, 1 - left)
    if left <= 0:
        return 1.0
    if harm.stuns:
        left *= 1 - harm.fells - (harm.stuns - harm.fells) * (_STUN_AGAIN if plight.stunned else _STUN)
    if harm.limb is NOTHING or (foe.supernatural_durability and not plight.undying):
        return 1 - left
    if FALLS in harm.limb:
        return 1 - left * (1 - (_LEG_WHEN_DOWN if plight.down else _LEG))
    armed = DROPS_WEAPON in harm.limb and any(one.held and one.damage for one in foe.weapons[:1])
    return 1 - left * (1 - (_SWORD_ARM if armed else _OTHER_ARM))
