"""An XML sheet in the layout of a later one. A tag that is not known becomes a key, for the reader to name."""

from typing import Any
from xml.etree.ElementTree import Element

from onmark.core.text import fold
from onmark.sheets.gurps.common.rows import Row

Data = dict[str, Any]

_LISTS = {
    "advantage_list": "traits",
    "skill_list": "skills",
    "spell_list": "spells",
    "equipment_list": "equipment",
    "other_equipment_list": "other_equipment",
    "note_list": "notes",
}
_ROWS = ("advantage", "skill", "technique", "spell", "ritual_magic_spell", "equipment", "note")
_ATTRIBUTES = {"perception": "per", "speed": "basic_speed", "move": "basic_move"}
_PLURALS = {"eyes": "eye", "arms": "arm", "hands": "hand", "legs": "leg", "feet": "foot"}
_ALL_BUT_EYES = ["skull", "face", "neck", "torso", "vitals", "groin", "arm", "hand", "leg", "foot"]
_SPANS = {"full_body": ["all"], "full_body_except_eyes": _ALL_BUT_EYES, "torso": ["torso", "vitals"]}
_NO_BEARING = ("prereq_list", "print_settings", "portrait")


def document(root: Element) -> Data:
    found: Data = {key: [] for key in _LISTS.values()}
    for child in root:
        tag = child.tag.lower()
        if tag in _LISTS:
            key = "other_equipment" if _word(child.get("carried")) == "no" else _LISTS[tag]
            found[key] += [_row(one) for one in child]
        elif tag in ("profile", "settings"):
            found[tag] = {one.tag: _text(one) for one in child if one.tag not in _NO_BEARING}
        elif tag in (*_LISTS.values(), "attributes", "calc"):
            found[f"tag_{tag}"] = True  # not a tag of this format, and it must not stand in for the list
        elif tag not in _NO_BEARING:
            found[tag] = _text(child) or len(child) or None
    gear, found["equipment"] = found["equipment"], []
    _unpack(gear, 1, found)
    return found


def attribute_id(name: str) -> str:
    return _ATTRIBUTES.get(_word(name), _word(name))


def _text(element: Element) -> str:
    return (element.text or "").strip()


def _word(text: str | None) -> str:
    return fold(text or "").strip().replace(" ", "_")


def _row(element: Element) -> Data:
    row: Data = {"type": element.tag, "disabled": _word(element.get("enabled")) == "no"}
    row |= {key: element.get(key) for key in ("limit", "state") if key in element.attrib}
    if element.tag.endswith("_container"):
        row |= {"children": [], "container_type": _word(element.get("type"))}
    if element.tag.startswith("equipment"):
        equipped = _word(element.get("equipped")) != "no"
        row["state"] = _word(element.get("state")) or ("equipped" if equipped else "carried")
    if element.tag == "spell":
        row["difficulty"] = "IQ/VH" if _word(element.get("very_hard")) == "yes" else "IQ/H"
    row["round_down"] = _word(element.get("round_down")) == "yes"
    for child in element:
        _add(row, child)
    features = row.get("features", [])
    if any(one.get("locations") == ["vitals"] for one in features):  # so the torso's DR is not counted there too
        for feature in features:
            if feature.get("locations") == _SPANS["torso"]:
                feature["locations"] = ["torso"]
    return row


def _add(row: Data, child: Element) -> None:
    tag = child.tag
    if tag.removesuffix("_container") in _ROWS:
        row.setdefault("children", []).append(_row(child))
    elif tag in ("modifier", "eqp_modifier"):
        row.setdefault("modifiers", []).append(_row(child))
    elif tag in ("melee_weapon", "ranged_weapon"):
        row.setdefault("weapons", []).append(_row(child))
    elif tag.endswith(("_bonus", "_reduction")) or tag == "conditional_modifier":
        row.setdefault("features", []).append(_feature(child))
    elif tag == "default":
        row.setdefault("defaults", []).append(_default(child))
    elif tag == "defaulted_from":
        row[tag] = _default(child)
    elif tag == "categories":
        row[tag] = [_text(one) for one in child]
    elif tag == "damage":
        row[tag] = {**child.attrib, "text": _text(child)}
    elif tag == "cost":
        row |= {"cost": _text(child), "cost_type": _word(child.get("type"))}
    elif tag == "affects":
        row[tag] = _word(child.text)
    elif tag == "weight" and row["type"] == "eqp_modifier":
        row["change_of_weight"] = _text(child)
    elif tag in ("children", "modifiers", "weapons", "features", "defaults", "calc"):
        row[f"tag_{tag}"] = True  # not a tag of this format, and it must not stand in for the list
    elif tag != "type" and tag not in _NO_BEARING:
        row[tag] = _text(child) or len(child) or None


def _default(element: Element) -> Data:
    found = {one.tag: _text(one) for one in element}
    return found | {"type": attribute_id(found.get("type", ""))}


def _feature(element: Element) -> Data:
    # No weight is worked out for a container that lightens its load, so it is given a kind that is named.
    feature: Data = {"type": element.tag.replace("contained_weight", "weight")}
    for child in element:
        if "compare" in child.attrib:
            feature[child.tag] = {"compare": _word(child.get("compare")), "qualifier": _text(child)}
        elif child.tag == "amount":
            feature |= {"amount": _text(child), "per_level": _word(child.get("per_level")) == "yes"}
        elif child.tag == "attribute":
            feature |= {"attribute": attribute_id(_text(child)), "limitation": _word(child.get("limitation"))}
        elif child.tag == "location":
            place = _word(child.text)
            feature["locations"] = _SPANS.get(place, [_PLURALS.get(place, place)])
            if place not in (*_SPANS, *_PLURALS, *_ALL_BUT_EYES):
                feature["type"] = f"DR on the {place}"
        elif child.tag != "type":
            feature[child.tag] = _text(child)
    return feature


def _unpack(items: list[Data], copies: float, sheet: Data) -> None:
    """Here an item can be equipped inside a container that is not, so each is listed by itself."""
    for item in items:
        state = item.pop("state", "")
        if state == "not_carried":
            sheet["other_equipment"].append(item)
            continue
        item["quantity"] = copies * Row(item, "equipment").number("quantity", 1, least=0)
        item["equipped"] = state == "equipped"
        sheet["equipment"].append(item)
        _unpack(item.pop("children", []), item["quantity"], sheet)
