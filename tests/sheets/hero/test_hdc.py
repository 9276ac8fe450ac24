"""Hero Designer sheets of our own making, each for one trap of the format."""

import pytest

from onmark import Fight, Refused

from helpers.support import do, needs


def hdc(powers="", *, stats="", skills="", arts="", gear="", root='TEMPLATE="builtIn.Superheroic6E.hdt"', more=""):
    return f"""<?xml version="1.0" encoding="UTF-16"?>
    <CHARACTER version="6.0" {root}>{more}<CHARACTER_INFO CHARACTER_NAME="Tess"/>
    <CHARACTERISTICS>{stats}</CHARACTERISTICS><SKILLS>{skills}</SKILLS><MARTIALARTS>{arts}</MARTIALARTS>
    <POWERS>{powers}</POWERS><EQUIPMENT>{gear}</EQUIPMENT></CHARACTER>"""


FIFTH = 'TEMPLATE="builtIn.Superheroic.hdt"'


def power(id, inside="", **attributes):
    words = " ".join(f'{name.upper()}="{value}"' for name, value in attributes.items())
    return f'<POWER XMLID="{id}" {words}>{inside}</POWER>'


def loaded(sheet, system="hero6"):
    fight = Fight(seed=1)
    do(fight, f"system {system}")
    fight.paste(sheet)
    do(fight, "add Dummy dcv=3 pd=0 ed=0 stun=200 con=200 body=100")
    return fight


def card(sheet):
    return do(loaded(sheet), "show Tess").result


def warned(sheet):
    return " ".join(card(sheet)["warnings"])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8", "utf-8-sig", "cp1252"])
def test_any_encoding_whatever_it_declares(encoding):
    sheet = hdc(power("RKA", name="Épée", levels=2, input="PD")).replace("\n", "\r\n").encode(encoding)
    assert card(sheet)["weapons"][0]["name"] == "Épée"


@pytest.mark.parametrize(
    ("parts", "stun"),
    [
        ({"root": FIFTH}, 27),
        ({}, 20),
        ({"root": "", "more": '<BASIC_CONFIGURATION TEMPLATE="builtIn.Heroic.hdt"/>'}, 27),
        ({"root": 'TEMPLATE="mine.hdt"', "more": '<TEMPLATE extends="builtIn.Heroic.hdt"/>'}, 27),
        ({"root": 'TEMPLATE="mine.hdt"', "stats": "<COM/>"}, 27),
        ({"root": 'TEMPLATE="BaseRules.hdt"', "stats": "<OMCV/>"}, 20),
    ],
)
def test_the_edition_decides_the_figured_characteristics(parts, stun):
    stats = '<STR LEVELS="1"/><CON LEVELS="3"/><BODY LEVELS="4"/>' + parts.get("stats", "")
    assert card(hdc(**{**parts, "stats": stats}))["base"]["stun"] == stun


@pytest.mark.parametrize(
    ("template", "kind"),
    [("Vehicle6E", "a vehicle"), ("Base", "a base"), ("Computer6E", "a computer"), ("AI", "an AI")],
)
def test_things_are_refused_by_name(template, kind):
    with pytest.raises(Refused, match=f"Tess is {kind}"):
        card(hdc(root=f'TEMPLATE="builtIn.{template}.hdt"'))


def test_a_bad_characteristic_is_refused_and_a_bad_power_is_only_left_out():
    with pytest.raises(Refused, match=r"DEX cannot be read.*'many'"):
        card(hdc(stats='<DEX LEVELS="many"/>'))
    found = card(
        hdc(
            power("RKA", name="Odd", levels="2x")
            + power("RKA", name="Vast", levels=5000, input="PD")
            + power("HKA", levels=1, input="PD")
        )
    )
    assert len(found["weapons"]) == 2
    assert [warning.split()[0] for warning in found["warnings"] if "left out" in warning] == ["Odd", "Vast"]


def test_an_unknown_power_is_a_warning():
    assert "Time Stop (CHRONO)" in warned(hdc(power("CHRONO", name="Time Stop", levels=3)))


def test_too_many_entries_are_refused():
    with pytest.raises(Refused, match="limit"):
        card(hdc(power("RKA") * 1001))


@pytest.mark.parametrize(
    ("id", "levels", "inside", "damage"),
    [
        ("RKA", 0, '<ADDER XMLID="MINUSONEPIP"/>', "1d6-1"),
        ("RKA", 1, '<ADDER XMLID="PLUSONEHALFDIE"/>', "1½d6"),
        ("ENERGYBLAST", 8, '<ADDER XMLID="PLUSONEPIP"/>', "8d6+1"),
        ("HANDTOHANDATTACK", 3, "", "7d6"),
        ("HKA", 1, "", "2d6+1"),
        ("HKA", 1, '<MODIFIER XMLID="NOSTRBONUS"/>', "1d6"),
        ("HKA", 1, '<MODIFIER XMLID="STRMINIMUM" OPTIONID="9-13" OPTION_ALIAS="13"/>', "1d6+1"),
        ("HKA", 1, '<MODIFIER XMLID="MODIFIER" ALIAS="STR Min:  13"/>', "1d6+1"),
        ("HKA", 1, '<MODIFIER XMLID="ARMORPIERCING" LEVELS="1"/>', "2d6"),
    ],
)
def test_dice_with_str_in(id, levels, inside, damage):
    assert (
        card(hdc(power(id, inside, levels=levels, input="PD"), stats='<STR LEVELS="10"/>'))["weapons"][0]["damage"]
        == damage
    )


def test_fifth_edition_at_most_doubles_a_weapon():
    assert (
        card(hdc(power("HKA", levels=1, input="PD"), stats='<STR LEVELS="40"/>', root=FIFTH))["weapons"][0]["damage"]
        == "2d6"
    )


@pytest.mark.parametrize(
    ("inside", "end"),
    [
        ("", 4),
        ('<MODIFIER XMLID="REDUCEDEND" OPTIONID="ZERO" BASECOST="0.5"/>', 0),
        ('<MODIFIER XMLID="REDUCEDEND" OPTIONID="HALFEND" BASECOST="0.25"/>', 2),
        ('<MODIFIER XMLID="INCREASEDEND" OPTIONID="3X" BASECOST="-1.0"/>', 12),
        ('<MODIFIER XMLID="CHARGES" OPTIONID="SIX" BASECOST="-0.75"/>', 0),
        ('<MODIFIER XMLID="AOE" OPTIONID="RADIUS" LEVELS="8"/>', 6),
    ],
)
def test_end_by_active_points(inside, end):
    assert card(hdc(power("ENERGYBLAST", inside, levels=8, input="ED")))["weapons"][0]["end"] == end


def test_a_mental_attack_is_no_ordinary_blast():
    fight = loaded(hdc(power("EGOATTACK", levels=3), stats='<OMCV LEVELS="4"/>'))
    do(fight, "set Dummy pd=30 ed=30 dcv=20")
    outcome = do(fight, "attack Tess vs Dummy Tess.hit=9 Tess.damage=18")
    assert (needs(outcome, "Tess.hit"), outcome.result["stun"], outcome.result["body"]) == ([15], 18, 0)


def test_a_compound_power_is_read_part_by_part():
    parts = power("HKA", levels=1, input="PD") + power("HKA", levels=1, input="PD") + '<PD LEVELS="3"/><NOTES/>'
    parts += '<SKILL XMLID="COMBAT_LEVELS" LEVELS="2" OPTIONID="SINGLE"/>' + power("COMPOUNDPOWER", power("IMAGES"))
    sheet = hdc(gear=power("COMPOUNDPOWER", parts, name="Sun, Blade") + power("COMPOUNDPOWER"))
    found = card(sheet)
    assert (found["weapons"][0]["name"], found["weapons"][0]["damage"], found["stats"]["pd"]) == (
        "Sun Blade",
        "2½d6",
        5,
    )
    assert "Images" in warned(sheet)
    assert needs(do(loaded(sheet), "attack Tess vs Dummy"), "Tess.hit") == [13]


@pytest.mark.parametrize(
    ("parts", "pd", "rpd"),
    [
        ({"powers": power("FORCEFIELD", levels=9, pdlevels=6, edlevels=3)}, 8, 6),
        ({"powers": power("DAMAGERESISTANCE", pdlevels=9) + '<PD LEVELS="3"/>', "root": FIFTH}, 5, 5),
        ({"powers": '<PD LEVELS="3"><MODIFIER XMLID="RESISTANT" BASECOST="0.5"/></PD>'}, 5, 3),
        ({"powers": '<PD LEVELS="3" ADD_MODIFIERS_TO_BASE="Yes"><MODIFIER XMLID="RESISTANT"/></PD>'}, 5, 5),
        ({"stats": '<PD LEVELS="3"><MODIFIER XMLID="RESISTANT"/></PD>'}, 5, 3),
        ({"powers": '<TALENT XMLID="COMBAT_LUCK" LEVELS="2"/>'}, 8, 6),
        ({"gear": power("FORCEFIELD", pdlevels=6, carried="No")}, 2, 0),
        ({"gear": power("FORCEFIELD", name="Steel Helm", pdlevels=6) + power("FORCEFIELD", pdlevels=3)}, 5, 3),
        ({"gear": "".join(power("FORCEFIELD", '<MODIFIER XMLID="REALARMOR"/>', pdlevels=n) for n in (3, 5))}, 7, 5),
    ],
)
def test_defences(parts, pd, rpd):
    stats = card(hdc(**parts))["stats"]
    assert (stats["pd"], stats["rpd"]) == (pd, rpd)


@pytest.mark.parametrize("limit", ["CHARGES", "TIMELIMIT"])
def test_a_defence_that_runs_out_waits_for_the_referee(limit):
    sheet = hdc(
        power(
            "FORCEFIELD", f'<MODIFIER XMLID="{limit}" COMMENTS="by night" BASECOST="-0.5"/>', name="Shade", pdlevels=9
        )
    )
    fight = loaded(sheet)
    assert (do(fight, "show Tess").result["stats"]["pd"], "by night" in warned(sheet)) == (2, True)
    do(fight, "switch Tess Shade")
    assert do(fight, "show Tess").result["stats"]["pd"] == 11


@pytest.mark.parametrize("limit", ["CONDITIONALPOWER", "LIMITEDPOWER", "MODIFIER"])
@pytest.mark.parametrize(("answer", "stun"), [("yes", 1), ("no", 10)])
def test_a_defence_with_a_condition_is_asked_about(limit, answer, stun):
    shade = power("FORCEFIELD", f'<MODIFIER XMLID="{limit}" COMMENTS="by night" BASECOST="-0.5"/>', pdlevels=9)
    line = f"attack Dummy vs Tess Dummy.hit=3 Dummy.damage=12/4 Dummy.knockback=12 Tess.applies={answer}"
    assert do(loaded(hdc(shade)), line).result["stun"] == stun


def test_an_activation_roll_is_rolled():
    fight = loaded(hdc(power("ARMOR", '<MODIFIER XMLID="ACTIVATIONROLL" OPTIONID="14"/>', pdlevels=9)))
    assert needs(do(fight, "attack Dummy vs Tess Dummy.hit=3"), "Tess.activation") == [14]


@pytest.mark.parametrize(("inside", "stun"), [("", 30), ('<MODIFIER XMLID="NOFIGURED" BASECOST="-0.5"/>', 20)])
def test_fifth_edition_powers_raise_figured_characteristics_but_not_the_base(inside, stun):
    found = card(hdc(f'<STR LEVELS="20">{inside}</STR>', root=FIFTH))
    assert (found["stats"]["str"], found["stats"]["stun"], found["base"]["str"], found["base"]["stun"]) == (
        30,
        stun,
        10,
        20,
    )


def test_growth_and_density():
    stats = card(hdc(power("GROWTH", optionid="ENORMOUS") + power("DENSITYINCREASE", levels=2)))["stats"]
    assert [stats[key] for key in ("str", "pd", "stun", "kb_resistance")] == [50, 10, 32, 16]


def test_slots_follow_the_latest_framework_with_their_id_and_switch_within_its_reserve():
    pool = '<LIST ID="1" NAME="Odds"/><MULTIPOWER ID="1" NAME="Storm" BASECOST="40.0"/>'
    pool += power("ENERGYBLAST", name="Bolt", levels=8, input="ED", parentid=1, ultra_slot="Yes")
    pool += power("FORCEFIELD", name="Wall", pdlevels=10, parentid=1, ultra_slot="Yes")
    fight = loaded(hdc(pool + power("RKA", name="Stray", levels=1, input="PD", parentid=77)))
    seen = []
    for line in ("attack Tess vs Dummy", "switch Tess Wall", "attack Tess vs Dummy with=Stray", "attack Tess vs Dummy"):
        do(fight, line)
        seen.append(do(fight, "show Tess").result["stats"]["pd"])
    assert seen == [2, 12, 12, 2]


def test_skills_and_levels():
    skills = (
        '<SKILL XMLID="TEAMWORK" CHARACTERISTIC="DEX" LEVELS="1"/><SKILL XMLID="COMBAT_PILOTING" PROFICIENCY="Yes"/>'
    )
    skills += '<SKILL XMLID="COMBAT_LEVELS" LEVELS="3" OPTIONID="SINGLE" OPTION_ALIAS="with Axes"/>'
    skills += '<SKILL XMLID="COMBAT_LEVELS" LEVELS="2" OPTIONID="BROAD" OPTION_ALIAS="with a large group of attacks"/>'
    gear = power("HKA", name="Knife", levels=1, input="PD") + power("HKA", name="War Axe", levels=1, input="PD")
    sheet = hdc(gear=gear, skills=skills, stats='<DEX LEVELS="3"/>')
    assert [card(sheet)["stats"][key] for key in ("teamwork_skill", "piloting", "ocv")] == [13, 10, 3]
    assert "does not say which attacks" in warned(sheet)
    fight = loaded(sheet)
    do(fight, "option knockback=off")
    assert [needs(do(fight, f"attack Tess vs Dummy with={one}"), "Tess.hit") for one in ("War", "Knife")] == [
        [14],
        [11],
    ]
    do(fight, 'levels Tess "combat levels 2" with=Knife')
    assert needs(do(fight, "attack Tess vs Dummy with=Knife"), "Tess.hit") == [13]


@pytest.mark.parametrize(("root", "dc", "dice"), [(FIFTH, 4, "1d6+1"), ('TEMPLATE="builtIn.Heroic6E.hdt"', 2, "1d6+1")])
def test_a_killing_strike_is_a_half_die_before_str_in_either_edition(root, dc, dice):
    arts = f'<MANEUVER ALIAS="Chop" OCV="-2" DCV="+0" DC="{dc}" EFFECT="[KILLINGDC]"/>'
    arts += '<MANEUVER ALIAS="Weave" OCV="--" DCV="+5" EFFECT="Dodge, Affects All Attacks, Abort"/>'
    fight = loaded(hdc(arts=arts, root=root))
    assert any(
        line.startswith(f"Tess.damage: {dice},") for line in do(fight, "attack Tess vs Dummy with=Chop Tess.hit=3").why
    )
    assert needs(do(fight, "attack Dummy vs Tess defend=dodge !"), "Dummy.hit") == [11 + 3 - 8]


def test_loading_again_keeps_wounds_and_time_together():
    fight = loaded(hdc())
    do(fight, 'set Tess stun=12 together="1 week"')
    fight.paste(hdc(stats='<STUN LEVELS="10"/>'))
    tess = fight.state["fighters"]["Tess"]
    assert (tess["stun"], tess["teamwork"]) == (22, 11)


@pytest.mark.parametrize(("id", "pd"), [("FORCEFIELD", 2), ("ARMOR", 10)])
def test_a_fifth_edition_force_field_drops_when_stunned_even_at_no_end(id, pd):
    free = '<MODIFIER XMLID="REDUCEDEND" OPTIONID="ZERO" BASECOST="0.5"/>'
    fight = loaded(hdc(power(id, free, pdlevels=8), root=FIFTH), "hero5")
    for line in ("start", "next", "set Tess +stunned", "next"):
        do(fight, line)
    assert do(fight, "show Tess").result["stats"]["pd"] == pd


def test_a_skill_follows_a_change_to_its_characteristic_unless_it_is_a_familiarity():
    skills = '<SKILL XMLID="STEALTH" CHARACTERISTIC="DEX" LEVELS="1"/><SKILL XMLID="TEAMWORK" CHARACTERISTIC="DEX"/>'
    fight = loaded(hdc(skills=f'{skills}<SKILL XMLID="CLIMBING" CHARACTERISTIC="DEX" FAMILIARITY="Yes"/>'))
    do(fight, "effect Tess quick dex=10")
    rolls = [needs(do(fight, f"check Tess {skill}"), "Tess.check") for skill in ("stealth", "teamwork", "climbing")]
    assert rolls == [[14], [13], [8]] and "Stealth 14-" in do(fight, "show Tess").text
    assert "To move those that follow DEX, use effect" in " ".join(fight.do("set Tess dex=30").warnings)
