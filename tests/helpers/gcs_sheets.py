"""Small GCS sheets of our own, built a row at a time."""

import json

from onmark.gurps.model.fighter import Fighter
from onmark.sheets.read import read_sheets

SCORES = {"st": 12, "dx": 13, "iq": 11, "ht": 12, "will": 12, "per": 11, "basic_speed": 6.25, "basic_move": 6}
SCORES |= {"hp": 14, "fp": 12}


def place(id, name, rolls="-", penalty=0, dr=0, **more):
    totals = dr if isinstance(dr, dict) else {"all": dr}
    return {"id": id, "table_name": name, "hit_penalty": penalty, "calc": {"roll_range": rolls, "dr": totals}, **more}


def body(torso=0, skull=2, arm=0):
    return [
        place("skull", "Skull", "3-5", -7, skull),
        place("arm", "Right Arm", "6-7", -2, arm),
        place("torso", "Torso", "8-16", 0, torso),
        place("arm", "Left Arm", "17-18", -2, arm),
    ]


def sheet(*traits, scores=None, left=None, locations=None, **more):
    """`left` has the current value of a pool; a score of None is left out."""
    values = {key: value for key, value in (SCORES | (scores or {})).items() if value is not None}
    current = {key: {"current": value} for key, value in (left or {}).items()}
    return {
        "version": 5,
        "profile": {"name": "Wren"},
        "attributes": [{"attr_id": key, "calc": {"value": one, **current.get(key, {})}} for key, one in values.items()],
        "settings": {"body_type": {"name": "Humanoid", "roll": "3d", "locations": locations or body()}},
        "traits": list(traits),
        "calc": {"thrust": "1d-1", "swing": "1d+2", "basic_lift": "29 lb", "dodge": [9, 8, 7, 6, 5]},
        **more,
    }


def line(damage="1d+2 cut", level=14, ranged=False, calc=None, **more):
    return {"id": "W1" if ranged else "w1", "calc": {"level": level, "damage": damage, **(calc or {})}, **more}


def trait(name, *modifiers, **more):
    return {
        "id": "t1",
        "name": name,
        "modifiers": [mod(one) if isinstance(one, str) else one for one in modifiers],
        **more,
    }


def mod(name, cost="-10%", **more):
    return {"id": "m1", "name": name, "cost_adj": cost, **more}


def container(name, *children, **more):
    return {"id": "T1", "name": name, **({"children": list(children)} if children else {}), **more}


def alternatives(name, *children, **more):
    return container(name, *children, container_type="alternative_abilities", **more)


def item(name, *weapons, weight="1 lb", **more):
    row = {"description": name, "equipped": True, "quantity": 1, "calc": {"extended_weight": weight}}
    return row | {"weapons": list(weapons)} | more


def dr(amount, *locations, **more):
    return {"type": "dr_bonus", "locations": list(locations), "amount": amount, **more}


def read(document):
    """The fighter, and all the warnings as one text."""
    (found,) = read_sheets(json.dumps(document).encode(), "wren-file.gcs")
    return found.fighter(Fighter), "\n".join(found.warnings)


def armed(*lines):
    """The first weapon of a sheet that has one item with these lines."""
    fighter, warnings = read(sheet(equipment=[item("Blade", *lines)]))
    return next(one for one in fighter.weapons if one.name.startswith("Blade")), warnings


def names(parts):
    return [part.name for part in parts]


def at(fighter, name):
    return next(one for one in fighter.body.locations if one.name == name)
