"""Sheets in a fight: our own, and other people's."""

import json

import pytest

from onmark import Fight, Refused
from onmark.gurps.model.fighter import Fighter
from onmark.gurps.rules.character.hit_locations import protection, torso
from onmark.gurps.rules.character.pricing import cost
from onmark.sheets.gurps.common.draft import Draft
from onmark.sheets.gurps.common.rows import Row
from onmark.sheets.gurps.gcs.trait_tree import TraitReader
from onmark.sheets.read import read_sheets

from helpers.gcs_sheets import alternatives, body, dr, item, line, sheet, trait
from helpers.support import SHARED, do, needs, needs_shared, played, state_of

SAMPLES = SHARED / "sheets" / "gurps"
DUMMY = 'system gurps\nadd Dummy hp=500\nweapon Dummy club skill=14 damage="2d cr"'


def saved(folder, document):
    (folder / "wren.gcs").write_text(json.dumps(document))
    return f'load "{folder / "wren.gcs"}"'


def test_loading_again_keeps_wounds_and_corrections(tmp_path):
    load = saved(tmp_path, sheet(equipment=[item("Sword", line(level=14))]))
    fight = played(f"{DUMMY}\n{load}\nset Wren hp=9 dodge=12")
    do(fight, saved(tmp_path, sheet(scores={"hp": 16}, equipment=[item("Sword", line(level=15))])))
    assert state_of(fight, "Wren")["hp"] == 11
    assert needs(do(fight, "attack Dummy vs Wren defend=dodge Dummy.hit=10 Wren.dodge=8"), "Wren.dodge") == [12]
    assert needs(do(fight, "attack Wren vs Dummy Wren.hit=16"), "Wren.hit") == [15]


def test_an_inactive_members_dr_and_dodge_are_really_gone(tmp_path):
    features = [dr(1, "all", per_level=True), {"type": "attribute_bonus", "attribute": "dodge", "amount": 1}]
    gifts = alternatives("Gifts", trait("Bolt", weapons=[line()]), trait("Shell", levels=5, features=features))
    fight = played(f"{DUMMY}\n{saved(tmp_path, sheet(gifts, locations=body(5, 7, 5)))}")
    blow = "attack Dummy vs Wren defend=dodge Dummy.hit=10 Wren.dodge=12 Dummy.damage=6"
    bare = do(fight, blow)
    do(fight, "switch Wren Shell")
    shelled = do(fight, blow)
    assert [(one.result["injury"], needs(one, "Wren.dodge")) for one in (bare, shelled)] == [(6, [8]), (1, [9])]


def samples(pattern):
    found = sorted(SAMPLES.glob(pattern))
    assert found
    return found


def fighter_in(path):
    (found,) = read_sheets(path.read_bytes(), path.name)
    return found.fighter(Fighter)


def rows_on(rows):
    for row in rows or []:
        if not row.get("disabled") and ("description" not in row or (row.get("equipped") and row.get("quantity", 1))):
            yield row
            yield from rows_on(row.get("children"))


@needs_shared
def test_every_gcs_sample_has_its_own_numbers_and_attacks():
    for path in samples("gcs-v[245]_*"):
        document, fighter = json.loads(path.read_bytes()), fighter_in(path)
        stored = {row["attr_id"]: row["calc"]["value"] for row in document["attributes"] if "calc" in row}
        ours = {key: getattr(fighter, key) for key in ("st", "dx", "iq", "ht", "will", "per")}
        ours |= {"basic_speed": fighter.speed, "basic_move": fighter.move}
        assert ours == {key: stored[key] for key in ours}, path.name
        assert (fighter.max_hp, fighter.max_fp) == (max(1, stored["hp"]), stored.get("fp", 0)), path.name
        if "calc" in document and not any(name in path.name for name in ("golem", "specter", "johnny")):
            assert fighter.dodge == document["calc"]["dodge"][fighter.encumbrance], path.name
        places = (document["settings"].get("body_type") or document["settings"]["hit_locations"])["locations"]
        total = next(row["calc"]["dr"] for row in places if row["id"] in ("torso", "chest"))
        total = total if isinstance(total, int) else total["all"]
        limited = sum(layer.dr for layer in fighter.layers if layer.only)
        assert protection(fighter, torso(fighter), "imp").dr in (total, total - limited), path.name
        keys = ("traits", "advantages", "equipment", "skills", "spells")
        lines = [one for key in keys for row in rows_on(document.get(key)) for one in row.get("weapons", [])]
        listed = [(one.skill, one.text or str(one.damage)) for one in fighter.weapons]
        for calc in (one["calc"] for one in lines if not one.get("hide") and one.get("calc", {}).get("level")):
            dice = calc.get("damage", "").split(" ")[0].removeprefix("R-")
            dice = "" if " +1d" in calc.get("damage", "") else dice  # a spell's first helping is added in
            assert any(skill == calc["level"] and text.startswith(dice) for skill, text in listed), (path.name, calc)


@needs_shared
def test_our_rule_gives_every_stored_price():
    def check(row, priced):
        assert cost(priced) == row["calc"]["points"], (path.name, row["name"])
        for child, price in zip(row.get("children", []), priced.children or [], strict=not row.get("disabled")):
            check(child, price)

    for path in samples("gcs-v[245]_*"):
        document = Row(json.loads(path.read_bytes()))
        reader = TraitReader(document, Draft(Fighter(name="Sample"), []))
        for row in document.rows(reader.key):
            check(row.data, reader.priced(row, []))


@needs_shared
@pytest.mark.parametrize(
    ("name", "totals"),
    [("c31r07", [297, 297]), ("couatl", [91]), ("aboleth-mage", [82]), ("hunger", [56]), ("daedroth", [43])],
)
def test_sample_sets_are_priced_and_switched(name, totals):
    path = SAMPLES / f"gcs-v5_{name}.gcs"
    fighter = fighter_in(path)
    assert [cost(one.sheet) for one in fighter.sets] == totals
    fight = played(f'system gurps\nload "{path}" as It')
    assert do(fight, "price It").result["total"] == sum(totals)
    for setting in reversed([one.setting for one in [*fighter.weapons, *fighter.abilities] if one.set]):
        assert setting in do(fight, f'switch It "{setting}"').text


@needs_shared
def test_every_sample_with_stored_values_can_attack_and_be_attacked():
    for path in [*samples("gcs-v[245]_*"), *samples("gcs-xml*"), *samples("foundry_*"), *samples("gca5_*")]:
        fight = played(f'{DUMMY}\nweapon Dummy club damage="100 cut"\nload "{path}" as It')
        assert "injury" in fight.do("attack It vs Dummy defend=none It.hit=7").result, path.name
        assert fight.do("attack Dummy vs It defend=none Dummy.hit=7").result["injury"] > 0, path.name


@needs_shared
def test_the_other_samples():
    ampua, gurren, dwarf = map(fighter_in, [*samples("foundry_*"), *samples("gca5_*")])
    assert (ampua.st, ampua.dx, ampua.will, ampua.dodge, str(ampua.weapons[0].damage)) == (
        11,
        14,
        18,
        9,
        "2d+2(3) cr dkb",
    )
    assert (gurren.hp, gurren.max_hp, gurren.hard_to_kill, gurren.weapons[0].rof) == (8, 11, 2, 13)
    assert (dwarf.dx, dwarf.speed, dwarf.sm, dwarf.weapons[0].skill, str(dwarf.weapons[0].damage)) == (
        12,
        5.75,
        -1,
        13,
        "2d pi+",
    )
    for pattern, advice in {
        "gcs-v1*": "re-save",
        "gca4*": "GCA 4",
        "fg-*": "Fantasy Grounds",
    }.items():
        fight = Fight()
        fight.do("system gurps")
        with pytest.raises(Refused, match=advice):
            fight.do(f'load "{samples(pattern)[0]}"')
