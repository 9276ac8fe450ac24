"""What an armour divisor, Hardened and a critical hit leave of DR (B47, B378, B556)."""

from onmark.gurps.model.damage_notation import IGNORES_DR
from onmark.gurps.rules.character.hit_locations import NO_PROTECTION, Protection
from onmark.gurps.rules.character.layers import Cover
from onmark.gurps.rules.injury.critical_tables import Critical

_STEPS = (IGNORES_DR, 100, 10, 5, 3, 2, 1)  # each level of Hardened moves one along
_ROUNDING_ERROR = 1e-9  # so that DR 3 against a divisor of 0.1 is 30, not 29


def after_hardened(divisor: float, levels: int) -> float:
    if divisor > 1:
        for _ in range(min(levels, len(_STEPS))):
            divisor = next((step for step in _STEPS if step < divisor), 1)
    return divisor


def after_divisor(protection: Protection, divisor: float) -> Protection:
    if divisor == 1:
        return protection
    dr = divided(protection.dr, divisor)
    if not protection.flexible:
        return Protection(dr, dr)
    return Protection(dr, divided(protection.rigid, divisor) if protection.rigid else 0)


def divided(dr: int, divisor: float) -> int:
    if divisor < 1:
        return max(1, int(dr / divisor + _ROUNDING_ERROR))
    return 0 if divisor == IGNORES_DR else int(dr / divisor + _ROUNDING_ERROR)


def of_layers(places: list[list[Cover]], divisor: float) -> Protection:
    """The mean over these places, rounded up. Layers that meet the same divisor are added before it is applied."""
    if divisor == 1 and len(places) == 1:
        return _together(places[0])
    alike: dict[float, list[Cover]] = {}
    for covers in places:
        for cover in covers:
            alike.setdefault(after_hardened(divisor, cover.hardened), []).append(cover)
    dr = rigid = 0
    for own, covers in alike.items():
        whole = _together(covers)
        left = after_divisor(Protection(-(-whole.dr // len(places)), -(-whole.rigid // len(places))), own)
        dr, rigid = dr + left.dr, rigid + left.rigid
    return Protection(dr, rigid)


def _together(covers: list[Cover]) -> Protection:
    dr = rigid = 0
    for cover in covers:
        dr, rigid = dr + cover.dr, rigid + cover.rigid
    return Protection(dr, rigid)


def after_critical(protection: Protection, critical: Critical) -> Protection:
    match critical.dr:
        case "whole":
            return protection
        case "half, rounded down":
            return Protection(protection.dr // 2, protection.rigid // 2)
        case "half, rounded up":
            return Protection((protection.dr + 1) // 2, (protection.rigid + 1) // 2)
        case "none":
            return NO_PROTECTION
