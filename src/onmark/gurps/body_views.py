"""What is shown of a fighter's DR, his skills, and all that has him in its grip."""

from onmark.core.text import counted, listed
from onmark.gurps.model import forms
from onmark.gurps.model.body import Location
from onmark.gurps.model.damage_notation import Damage, written
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.model.lasting import FIRES, Dose, Hold
from onmark.gurps.model.traits import Layer
from onmark.gurps.rules.character import condition, hit_locations, layers, scores
from onmark.gurps.rules.character.hit_locations import Protection
from onmark.gurps.rules.lasting import fire

BY_FORM = {"vulnerable": "Vulnerability", "resistant": "Resistant", "immune": "Immunity", "bane": "bane"}


def conditions(fighter: Fighter) -> dict[str, object]:
    return {
        "grappled": fighter.held,
        "pinned": fighter.held and condition.pinned(fighter),
        "burning": fighter.on_fire and not fighter.dead,
        "poisoned": fighter.doses and not fighter.dead,
        "raging": fighter.raging,
    }


def remarks(fighter: Fighter) -> list[str]:
    found = [*map(_hold_text, fighter.held), *map(_dose_text, fighter.doses)]
    found += [f"holds {grip.on}" + " in one hand" * (grip.hands == 1) for grip in fighter.grips]
    if flames := fighter.on_fire:
        readies = counted(FIRES[flames.size].readies - flames.beaten, "turn")
        found.append(f"on fire: {written(fire.burning(flames).damage.dice)} a turn, {readies} to douse")
    if fright := fighter.fright:
        ends = [counted(fright.turns, "turn")] * bool(fright.turns)
        ends += [f"{scores.attribute(fighter, fright.roll).label} to recover"] if fright.roll else []
        found.append(f"{'retching' if fright.roll == 'ht' else 'frightened'}: {', then '.join(ends)}")
    found += [f"{fighter.bane_wounds} HP will not regenerate"] if fighter.bane_wounds else []
    found += [f"{fighter.ablated} DR worn away"] if fighter.ablated else []
    return found + [f"{one.name} {one.dr - one.lost}/{one.dr}" for one in fighter.layers if one.lost]


def _hold_text(hold: Hold) -> str:
    how = "pinned" if hold.pinned else "choked" if hold.choked else "held"
    wait = f", next try in {counted(hold.next_try, 'turn')}" if hold.next_try else ""
    return f"{how} by {hold.by} ({hold.at}{wait})"


def _dose_text(dose: Dose) -> str:
    text = f"{dose.name}: {dose.damage}, {counted(dose.left, 'cycle')} left"
    text += f", next in {lasting(dose.every - dose.waited)}" if dose.every > 1 else ""
    return text + (f", {roll_text(dose.resist)} ends it" if dose.resist else "")


def roll_text(resist: Damage) -> str:
    return str(resist).removesuffix(" aff")


def lasting(turns: int) -> str:
    if turns < 120:
        return counted(turns, "turn")
    return counted(turns // 60, "minute") if turns < 7200 else counted(turns // 3600, "hour")


def starred(protection: Protection) -> str:
    return f"{protection.dr}*" if protection.flexible else str(protection.dr)


def armour(fighter: Fighter) -> list[str]:
    alike: dict[str, list[str]] = {}
    for location in hit_locations.body_of(fighter).locations:
        alike.setdefault(_dr_text(fighter, location), []).append(location.name)
    commonest = max(alike, key=lambda dr: len(alike[dr]), default="0")
    rest = [f"{dr}: {', '.join(names)}" for dr, names in alike.items() if dr != commonest]
    found = [*rest, f"{commonest}: {'elsewhere' if rest else 'everywhere'}"]
    return found + [f"{'besides' if one.only else 'in that'}, {layer_text(fighter, one)}" for one in fighter.layers]


def _dr_text(fighter: Fighter, location: Location) -> str:
    usual = hit_locations.protection(fighter, location, "")
    kinds = location.armour.against | fighter.armour.against
    by_kind = {kind: hit_locations.protection(fighter, location, kind).dr for kind in kinds}
    against = [f"{dr} against {kind}" for kind, dr in by_kind.items() if dr != usual.dr]
    return starred(usual) + (f" ({', '.join(against)})" if against else "")


def layer_text(fighter: Fighter, layer: Layer) -> str:
    dr = f"{layer.dr - layer.lost} of {layer.dr}" if layer.lost else str(layer.dr)
    parts = {
        f"{layer.name} {dr}{'*' if layer.flexible or layer.tough_skin else ''}": True,
        f"only against {listed([_form_text(form) for form in layer.only])}": layer.only,
        f"on the {listed(layer.at)}": layer.at,
        f"Hardened {layer.hardened}": layer.hardened,
        layer.wears.replace("_", "-"): layer.wears,
        "Tough Skin": layer.tough_skin,
        "off": not layers.is_on(fighter, layer),
    }
    return ", ".join(text for text, holds in parts.items() if holds)


def _form_text(form: str) -> str:
    return form if form in forms.UNTAGGED else f"{form} (by an attack's tags=)"


def traits(fighter: Fighter) -> list[str]:
    found = [f"Vulnerability to {_form_text(form)} x{times}" for form, times in fighter.vulnerable]
    found += [f"Resistant to {_form_text(form)} +{bonus}" for form, bonus in fighter.resistant]
    found += [f"Immunity to {_form_text(form)}" for form in fighter.immune]
    if rate := scores.now(fighter).regeneration:
        often = "a turn" if fighter.regeneration_every == 1 else f"in {lasting(fighter.regeneration_every)}"
        bane = f" (not from {listed([_form_text(form) for form in fighter.bane], 'or')})" if fighter.bane else ""
        found.append(f"Regeneration {rate} HP {often}{bane}")
    return found


def skills(fighter: Fighter) -> list[str]:
    levels: dict[str, str] = {}
    for skill in scores.known_skills(fighter):
        levels.setdefault(skill.label.lower(), f"{skill.label} {skill.level}")
    return [", ".join(levels.values())] if levels else []
