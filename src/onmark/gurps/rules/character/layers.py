"""The DR at one location, layer by layer (B46-47)."""

from msgspec import Struct

from onmark.core.modifiers import from_effects
from onmark.core.text import fold
from onmark.gurps.model import forms
from onmark.gurps.model.body import SKULL_DR, Armour, Location
from onmark.gurps.model.damage_notation import PIERCING
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.traits import Layer, Wear
from onmark.gurps.rules.character import scores

PLAIN = -1  # the place of the DR that is in no layer


class Cover(Struct, frozen=True, gc=False):
    """One layer, as it stands against one attack."""

    place: int  # among his layers, or PLAIN
    dr: int
    rigid: int  # how much of it is not flexible
    hardened: int
    wears: Wear
    wearable: int  # how much of it can still wear away
    skin: int  # how much of it is Tough Skin


def plain(target: Fighter, location: Location, type: str) -> tuple[int, int]:
    """The DR that is in no layer, and how much of it is rigid. It is negative where corrosion has eaten more."""
    there, everywhere = location.armour, target.armour
    dr, rigid = there.dr + everywhere.dr, there.rigid + everywhere.rigid
    if there.against or everywhere.against:
        dr += _against(there, type) + _against(everywhere, type)
    if target.ablated:
        dr -= min(target.ablated, _own(target, location))
    if target.tough_skin:
        rigid = min(rigid, _skull(location))
    for power in (*target.weapons, *target.abilities):
        if power.dr and not power.off:
            dr += power.dr
            rigid += 0 if power.flexible else power.dr
    if target.effects:
        more = sum(modifier.amount for modifier in from_effects(target, "dr"))
        dr, rigid = dr + more, rigid + more
    if type == "tox" and location.part == "skull":
        dr, rigid = dr - SKULL_DR, rigid - SKULL_DR
    if target.corroded:
        dr -= target.corroded.get(location.name, 0)
    return dr, rigid if 0 <= rigid <= dr else max(0, min(rigid, dr))


def _against(armour: Armour, type: str) -> int:
    """What is listed for "pi" holds for every size of piercing."""
    return armour.against.get(type, armour.against.get("pi", 0) if type in PIERCING else 0)


def _skull(location: Location) -> int:
    return SKULL_DR if location.part == "skull" else 0


def _own(target: Fighter, location: Location) -> int:
    """The plain DR that is neither his skull nor given by a power or an effect."""
    return max(0, location.armour.dr + target.armour.dr - _skull(location))


def has_any(target: Fighter) -> bool:
    """Whether there is more to his DR than one number at each location."""
    return bool(target.layers or target.ablative or target.semi_ablative or target.tough_skin)


def covers(target: Fighter, location: Location, type: str, harm: set[str]) -> list[Cover]:
    """What stands against these forms of harm, from the outside in."""
    dr, rigid = plain(target, location, type)
    eaten, touch, found = max(0, -dr), forms.CONTACT in harm, []
    for place, layer in enumerate(target.layers):
        if _serves(target, layer, location, harm) and not (touch and layer.tough_skin):
            whole = max(0, layer.dr - layer.lost)
            left, eaten = max(0, whole - eaten), max(0, eaten - whole)
            stiff, skin = 0 if layer.flexible or layer.tough_skin else left, left if layer.tough_skin else 0
            found.append(Cover(place, left, stiff, layer.hardened, layer.wears, left, skin))
    own = max(0, min(dr, _own(target, location) - target.ablated))
    skin = own if target.tough_skin else 0
    if touch:
        dr, own, skin = dr - skin, own - skin, 0
    wears: Wear = "ablative" if target.ablative else "semi_ablative" if target.semi_ablative else ""
    return [*found, Cover(PLAIN, max(0, dr), rigid, scores.now(target).hardened, wears, own, skin)]


def _serves(target: Fighter, layer: Layer, location: Location, harm: set[str]) -> bool:
    if layer.only and harm.isdisjoint(layer.only):
        return False
    if layer.at and location.name not in layer.at and location.part not in layer.at:
        return False
    return is_on(target, layer)


def is_on(target: Fighter, layer: Layer) -> bool:
    if not layer.power:
        return True
    givers = [one for one in (*target.abilities, *target.weapons) if fold(one.name) == fold(layer.power)]
    return not any(power.off for power in givers)


def wear_away(target: Fighter, place: int, points: int) -> str:
    """Gives what the layer is called."""
    if place == PLAIN:
        target.ablated += points
        return "DR"
    layer = target.layers[place]
    layer.lost = min(layer.dr, layer.lost + points)
    return layer.name


def is_worn(fighter: Fighter) -> bool:
    return bool(fighter.ablated) or any(layer.lost for layer in fighter.layers)


def worn_away(fighter: Fighter) -> int:
    """All the DR that he has lost, to corrosion too."""
    lost = fighter.ablated + sum(fighter.corroded.values()) if fighter.corroded else fighter.ablated
    for layer in fighter.layers:
        lost += layer.lost
    return lost


def mend(fighter: Fighter, points: int) -> None:
    """Ablative DR comes back as fast as HP do."""
    fighter.ablated = max(0, fighter.ablated - points)
    for layer in fighter.layers:
        layer.lost = max(0, layer.lost - points)
