"""Damage follows the ST that a power gives."""

import json
from pathlib import Path

from helpers.gcs_sheets import item, line, read, sheet, trait
from helpers.support import do, played, state_of

HULDA = Path(__file__).parents[2] / "reported" / "gcs-switchable-st.gcs"


def surge(**more):
    return trait("Surge", "Switchable", features=[{"type": "attribute_bonus", "attribute": "st", "amount": 2, **more}])


def test_a_swipe_weakens_with_the_power_off():
    fight = played(f'system gurps\nadd Dummy hp=500\nload "{HULDA}"\nswitch Hulda Surge off')
    assert "ST 10" in do(fight, "show Hulda").text and "Swipe 12, 1d cr" in do(fight, "show Hulda").text
    do(fight, "attack Hulda vs Dummy defend=none Hulda.hit=10 Hulda.damage=1")  # two dice cannot show 1
    assert state_of(fight, "Dummy")["hp"] == 499
    do(fight, "switch Hulda Surge on")
    assert "Swipe 12, 2d cr" in do(fight, "show Hulda").text


def test_damage_is_corrected_as_it_stands_now():
    fight = played(f'system gurps\nload "{HULDA}"\nswitch Hulda Surge off')
    assert "1d+1 cr" in do(fight, 'weapon Hulda Swipe damage="1d+1 cr"').text
    do(fight, "switch Hulda Surge on")
    assert "2d+1 cr" in do(fight, "show Hulda").text


def test_striking_st_counts_and_a_crossbow_keeps_its_own(tmp_path):
    spear, bolt = line("1d+2 imp"), line("1d+4 imp", ranged=True)
    spear["damage"] = bolt["damage"] = {"st": "thr"}
    gear = [item("Spear", spear), item("Crossbow", bolt, rated_strength=14)]
    document = sheet(surge(limitation="striking_only"), equipment=gear, calc={"thrust": "1d", "swing": "2d"})
    (tmp_path / "wren.gcs").write_text(json.dumps(document))
    card = do(played(f'system gurps\nload "{tmp_path / "wren.gcs"}"\nswitch Wren Surge off'), "show Wren").text
    assert "ST 12" in card and "Spear 14, 1d+1 imp" in card and "Crossbow 14, 1d+4 imp" in card


def test_a_house_table_is_warned_of():
    axe = line("3d cut") | {"damage": {"st": "sw"}}
    fighter, warnings = read(sheet(surge(), equipment=[item("Axe", axe)], calc={"swing": "3d"}))
    assert fighter.weapons[0].muscle is None and "does not weaken while Surge is off" in warnings


def test_a_power_that_would_account_for_every_hit_point_leaves_them_his_own(tmp_path):
    (tmp_path / "frail.gcs").write_text(HULDA.read_text().replace('14, "points": 0, "current": 14', '4, "current": 4'))
    fight = played(f'system gurps\nadd Foe side=foes speed=9\nload "{tmp_path / "frail.gcs"}"\nstart')
    assert state_of(fight, "Hulda")["hp"] == 4
    assert "Hulda" in do(fight, "auto preview").result["lines"][0]


def test_damage_follows_effects_and_corrections_up_to_three_times_the_weapons_st(tmp_path):
    axe = line("2d+2 cut") | {"damage": {"st": "sw"}, "strength": "5"}
    bow = line("1d imp", ranged=True) | {"damage": {"st": "thr"}}
    document = sheet(equipment=[item("Axe", axe), item("Bow", bow)], calc={"thrust": "1d-1", "swing": "1d+2"})
    (tmp_path / "wren.gcs").write_text(json.dumps(document))
    fight = played(f'system gurps\nload "{tmp_path / "wren.gcs"}"')
    for change, damage in [("effect Wren weak st=-2", "2d"), ("set Wren st=12", "2d+2"), ("set Wren st=30", "3d+1")]:
        fight.do(change)
        card = do(fight, "show Wren").text
        assert f"Axe 14, {damage} cut" in card and "Bow 14, 1d imp" in card


def test_a_raise_is_not_counted_twice_when_a_newer_sheet_has_it(tmp_path):
    path, fight = tmp_path / "wren.gcs", played("system gurps")
    for st, thrust, swing in [(12, "1d-1", "1d+2"), (16, "1d+1", "2d+2")]:
        axe = line(f"{swing} cut") | {"damage": {"st": "sw"}}
        document = sheet(equipment=[item("Axe", axe)], calc={"thrust": thrust, "swing": swing})
        next(one for one in document["attributes"] if one["attr_id"] == "st")["calc"]["value"] = st
        path.write_text(json.dumps(document))
        fight.do(f'load "{path}"')
        fight.do("set Wren st=16")
        assert "Axe 14, 2d+2 cut" in do(fight, "show Wren").text


def test_a_stat_block_follows_st_where_it_names_the_swing_and_warns_where_it_gives_dice():
    fight = played("system gurps")
    fight.paste("Brute\nST 14 DX 10 IQ 10 HT 10\nSword (14): sw+1 cut. Reach 1.\nClub (12): 2d cr. Reach 1.")
    warnings = " ".join(fight.do("set Brute st=20 dx=12").warnings)
    assert "the damage of Club as dice" in warnings and "follow dx, use effect" in warnings
    assert "Sword 14, 3d+3 cut" in fight.do("show Brute").text
