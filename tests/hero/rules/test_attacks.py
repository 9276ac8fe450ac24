"""Everyday attacks: to hit, maneuvers, damage, END, knockback and multipowers."""

from itertools import product

import pytest

from onmark import Refused
from onmark.hero.model.dice import Damage, Normal, d6

from helpers.support import conditions, do, needs, played, state_of


def pair(more="", system="hero5"):
    return played(f"""
        system {system}
        option knockback=off
        add Ash side=a str=30 ocv=8 dcv=8 pd=5 con=30 stun=60 end=60 running=15
        add Ogre side=b str=20 ocv=6 dcv=7 con=30 body=20 pd=10 ed=6 stun=100 end=60
        {more}""")


def harm(fight, rest):
    result = do(fight, f"attack Ash vs Ogre Ash.hit=3 {rest}").result
    return result["stun"], result["body"]


def dice(fight, rest=""):
    line = next(one for one in do(fight, f"attack Ash vs Ogre Ash.hit=3 {rest}").why if one.startswith("Ash.damage"))
    return line.split()[1].rstrip(",")


def needed(fight, rest=""):
    return needs(do(fight, f"attack Ash vs Ogre Ash.hit=18 {rest}"), "Ash.hit")[0]


@pytest.mark.parametrize(
    ("system", "figures"),
    [("hero4", (3, 8, 2, 3, 5, 26, 27)), ("hero5", (3, 8, 2, 3, 5, 26, 27)), ("hero6", (2, 3, 2, 2, 4, 20, 20))],
)
def test_defaults_by_edition(system, figures):
    stats = do(played(f"system {system}\nadd A str=11 dex=23 con=13 body=14"), "show A").result["stats"]
    assert tuple(stats[key] for key in ("spd", "ocv", "pd", "ed", "rec", "end", "stun")) == figures


def test_a_figured_characteristic_left_at_its_default_follows_a_correction():
    stats = do(played("system hero5\nadd A dcv=2\nset A dex=21"), "show A").result["stats"]
    assert (stats["ocv"], stats["dcv"], stats["spd"]) == (7, 2, 3)


def test_3_always_hits_and_18_always_misses():
    assert do(pair(), "attack Ash vs Ogre mod=-30 Ash.hit=3").result["success"]
    assert not do(pair(), "attack Ash vs Ogre mod=30 Ash.hit=18").result["success"]


@pytest.mark.parametrize(
    ("system", "distance", "penalty"),
    [("hero5", 4, 0), ("hero5", 5, -2), ("hero4", 16, -4), ("hero6", 8, 0), ("hero6", 9, -2), ("hero6", 129, -10)],
)
def test_range(system, distance, penalty):
    assert needed(pair("weapon Ash bolt damage=6d6 ranged", system), f"range={distance}") == 12 + penalty


def test_range_does_not_count_hand_to_hand():
    outcome = do(pair(), "attack Ash vs Ogre range=20")
    assert needs(outcome, "Ash.hit") == [12]
    assert "hand to hand" in outcome.warnings[0]


def test_set_and_brace():
    fight = pair("weapon Ash bolt damage=6d6 ranged\naim Ash vs Ogre")
    assert (needed(fight, "brace range=2"), needed(fight, "brace range=16")) == (13, 11)
    assert needs(do(fight, "attack Ogre vs Ash"), "Ogre.hit") == [11 + 6 - 4]


def test_modifiers_are_added_first_and_dcv_is_halved_last_and_once():
    assert needed(pair("dodge Ogre\nset Ogre +prone +grabbed"), "surprised") == 11 + 8 - 5


@pytest.mark.parametrize(("before", "rest", "number"), [("set Ogre stun=0", "", 19), ("", "unaware", 15)])
def test_the_knocked_out_and_the_unaware_take_double_stun_before_defences(before, rest, number):
    fight = pair(before)
    assert (needed(fight, rest), harm(fight, f"{rest} Ash.damage=20/6")) == (number, (30, 0))


def test_combat_levels_go_to_ocv_until_assigned():
    fight = pair(
        "levels Ash brawling count=3 with=hth\nweapon Ash bolt damage=4d6 ranged\nweapon Ogre rock damage=1d6 ranged"
    )
    assert (needed(fight, "with=strike"), needed(fight)) == (15, 12)
    do(fight, "assign Ash dcv=1 damage=2")
    assert (needed(fight, "with=strike"), dice(fight, "with=strike")) == (12, "7d6")
    assert [needs(do(fight, f"attack Ogre vs Ash with={one}"), "Ogre.hit") for one in ("strike", "rock")] == [[8], [9]]
    with pytest.raises(Refused, match="0 levels to move"):
        pair("levels Ash cheap count=3 only=ocv").do("assign Ash dcv=1")


@pytest.mark.parametrize(
    ("system", "rest", "number", "damage"),
    [
        ("hero5", "maneuver=move_by", 10, "6d6"),
        ("hero6", "maneuver=move_by velocity=20", 10, "5d6"),
        ("hero5", "maneuver=move_through", 9, "11d6"),
        ("hero6", "maneuver=move_through velocity=24", 10, "10d6"),
        ("hero4", "with=haymaker", 12, "9d6"),
        ("hero5", "maneuver=haymaker", 12, "10d6"),
        ("hero5", "maneuver=haymaker with=claw", 12, "2½d6"),
        ("hero6", "maneuver=haymaker with=claw", 12, "3d6+1"),
        ("hero5", "push=10", 12, "8d6"),
        ("hero5", "dc=2", 12, "2d6"),
        ("hero5", "maneuver=Offensive", 10, "10d6"),
        ("hero5", "maneuver=Offensive with=claw", 10, "2½d6"),
        ("hero5", "maneuver=Nerve", 12, "2d6"),
        ("hero5", "maneuver=Killing", 12, "1d6+1"),
        ("hero6", "maneuver=Killing", 12, "2½d6"),
    ],
)
def test_maneuvers(system, rest, number, damage):
    setup = "maneuver Ash Offensive ocv=-2 dc=4\nmaneuver Ash Nerve dc=4 damage=nnd"
    setup += "\nmaneuver Ash Killing dc=2 damage=killing"
    fight = pair(setup + ('\nweapon Ash claw damage="2d6 K"' if "claw" in rest else ""), system)
    assert (needed(fight, rest), dice(fight, rest)) == (number, damage)


@pytest.mark.parametrize(("strength", "damage"), [(12, "2d6"), (13, "2½d6"), (15, "3d6")])
def test_three_points_of_str_left_over_add_a_half_die(strength, damage):
    assert dice(pair(f"set Ash str={strength}")) == damage


@pytest.mark.parametrize(
    ("maneuver", "roll", "rest", "lost"),
    [
        ("move_by", "21/6", "Ash.knockback=12", 2),
        ("move_through", "40/11", "Ash.knockback=4", 15),
        ("move_through", "40/11", "Ash.knockback=12", 35),
    ],
)
def test_the_attacker_shares_in_a_collision(maneuver, roll, rest, lost):
    fight = pair("option knockback=on")
    harm(fight, f"maneuver={maneuver} Ash.damage={roll} {rest}")
    assert state_of(fight, "Ash")["stun"] == 60 - lost


def test_blocks_are_ocv_against_ocv_get_harder_and_end_at_a_miss():
    fight = pair("block Ogre")
    tries = [do(fight, f"attack Ash vs Ogre {roll}") for roll in ("Ogre.block=9", "Ogre.block=8", "")]
    assert [needs(one, "Ogre.block") for one in tries] == [[9], [7], []]
    assert [len(needs(one, "Ash.hit")) for one in tries] == [0, 1, 1]


def test_blocking_for_someone_else_and_never_a_ranged_attack():
    fight = pair("add Pal side=b ocv=9\nmaneuver Pal Parry does=block ocv=2\nblock Pal for=Ogre")
    do(fight, "weapon Ash bolt damage=2d6 ranged")
    assert not needs(do(fight, "attack Ash vs Ogre"), "Pal.block")
    assert needs(do(fight, "attack Ash vs Ogre with=strike"), "Pal.block") == [11 + 9 + 2 - 8 - 2]
    assert "of no use" in do(fight, "attack Ash vs Ogre defend=block").warnings[0]


def test_rolling_with_a_punch_halves_what_gets_through():
    assert harm(pair(), "defend=roll_with Ogre.roll_with=7 Ash.damage=31/8") == (10, 0)


def test_a_grab_halves_both_until_the_victim_escapes():
    fight = pair("add Pal side=b ocv=4 dcv=2")
    assert needs(do(fight, "attack Ash vs Ogre maneuver=grab Ash.hit=10"), "Ash.hit") == [11]
    assert needs(do(fight, "attack Ogre vs Ash Ogre.hit=18"), "Ogre.hit") == [11 + 6 - 3 - 3]
    assert needs(do(fight, "attack Ash vs Pal Ash.hit=18"), "Ash.hit") == [11 + 4 - 2]
    assert do(fight, "attack Ash vs Ogre maneuver=squeeze Ash.damage=21/6").result["stun"] == 11
    assert not do(fight, "escape Ogre Ash.strength=6 Ogre.strength=5").result["success"]
    do(fight, "escape Ogre Ash.strength=5 Ogre.strength=5")
    assert conditions(fight, "Ogre") == []
    with pytest.raises(Refused, match="must follow a grab"):
        fight.do("attack Ash vs Ogre maneuver=throw")


def test_a_grab_and_throw_leaves_him_prone_and_free():
    fight = pair()
    assert harm(fight, "maneuver=grab then=throw Ash.damage=21/6") == (11, 0)
    assert conditions(fight, "Ogre") == ["prone"]


@pytest.mark.parametrize(("ties", "disarmed"), [("defender", False), ("attacker", True)])
def test_a_disarm_is_a_str_contest(ties, disarmed):
    fight = pair(f"weapon Ogre club damage=6d6\noption contest_ties={ties}")
    outcome = do(fight, "attack Ash vs Ogre maneuver=disarm Ash.hit=10 Ash.strength=4 Ogre.strength=4")
    assert (needs(outcome, "Ash.hit"), outcome.result["disarmed"]) == ([10], disarmed)
    assert ("club" in do(fight, "attack Ogre vs Ash Ogre.hit=3").text) is not disarmed
    if disarmed:
        do(fight, "ready Ogre")
        assert "club" in do(fight, "attack Ogre vs Ash Ogre.hit=3").text


@pytest.mark.parametrize(
    ("system", "weapon", "target", "roll", "taken"),
    [
        ("hero5", "12d6", "pd=10", "45/13", (35, 3)),
        ("hero5", "12d6 vs=ed", "pd=10", "45/13", (39, 7)),
        ("hero5", "3d6 killing", "rpd=4", "11 Ash.multiplier=3", (23, 7)),
        ("hero5", "3D6K", "rpd=0", "11 Ash.multiplier=3", (33, 11)),
        ("hero6", "3d6 killing", "rpd=0", "11 Ash.multiplier=3", (23, 11)),
        ("hero6", "3d6 killing", "rpd=1", "11 Ash.multiplier=1", (10, 10)),
        ("hero6", "12d6 armor_piercing", "pd=11", "45/13", (39, 7)),
        ("hero6", "12d6 armor_piercing", "pd=11 hpd=8", "45/13", (35, 3)),
        ("hero6", "12d6", "pd_reduction=50", "45/13", (17, 1)),
        ("hero6", "3d6 killing", "pd_reduction=50", "11 Ash.multiplier=3", (23, 11)),
        ("hero6", "12d6", "pd_negation=10", "12/4", (2, 0)),
        ("hero6", "6d6 vs=mental", "md=5", "21", (16, 0)),
        ("hero6", "6d6 vs=none", "md=5", "21/6", (21, 0)),
        ("hero6", "12d6 stun_only", "pd=1", "45", (44, 0)),
    ],
)
def test_what_gets_through(system, weapon, target, roll, taken):
    assert harm(pair(f"weapon Ash it damage={weapon}\nset Ogre {target}", system), f"Ash.damage={roll}") == taken


def test_the_killing_stun_option():
    fight = pair("weapon Ash it damage=3d6 killing\noption killing_stun=any")
    assert harm(fight, "Ash.damage=11 Ash.multiplier=3") == (23, 11)


@pytest.mark.parametrize(("system", "most"), [("hero4", 5), ("hero5", 5), ("hero6", 3)])
def test_the_stun_multiplier_is_by_edition(system, most):
    fight = pair("weapon Ash it damage=1d6 killing", system)
    with pytest.raises(Refused, match=f"1 to {most}"):
        harm(fight, f"Ash.multiplier={most + 1}")


@pytest.mark.parametrize(("count", "half", "add"), [(3, False, 0), (2, True, 0), (4, False, 1), (1, False, -1)])
def test_normal_dice_take_just_the_calls_that_they_can_show(count, half, add):
    ways = {}
    for faces in product(range(1, 7), repeat=count + half):
        whole, rest = faces[:count], faces[count:]
        stun = sum(whole) + sum((face + 1) // 2 for face in rest) + add
        body = sum((face > 1) + (face == 6) for face in whole) + sum(face >= 4 for face in rest)
        ways[stun, body] = ways.get((stun, body), 0) + 6.0 ** -len(faces)
    normal = Normal(d6(count, half, add))
    assert {(key.stun, key.body): chance for key, chance in normal.chances().items()} == pytest.approx(ways)
    for stun, body in product(range(30), range(10)):
        if (stun, body) in ways:
            assert normal.read(f"{stun}/{body}") == Damage(stun, body)
        else:
            with pytest.raises(ValueError, match="cannot show"):
                normal.read(f"{stun}/{body}")


def test_a_defence_with_an_activation_roll_is_rolled_for_each_hit():
    fight = pair("power Ogre mail rpd=5 activation=12")
    assert [harm(fight, f"Ash.damage=21/6 Ogre.activation={roll}")[0] for roll in (12, 13)] == [6, 11]


def test_a_mental_attack_uses_mental_cv_and_ignores_range_and_dodging():
    fight = pair("weapon Ash pain damage=4d6 vs=mental ranged\nset Ash omcv=6\ndodge Ogre\noption knockback=on")
    assert needed(fight, "range=200") == 11 + 6 - 3
    assert do(fight, "attack Ash vs Ogre Ash.hit=3").result["knockback"] == 0


def test_an_area_is_one_roll_at_dcv_3_which_a_dive_escapes():
    fight = pair("weapon Ash bomb damage=6d6 ranged area\nadd Imp x2 side=b\nabort Imp2 dive distance=3 Imp2.dive=8")
    outcome = do(fight, "attack Ash vs b Ash.hit=16 Ash.damage=20/6")
    assert (needs(outcome, "Ash.hit"), needed(fight, "adjacent")) == ([16], 19)
    assert [state_of(fight, name)["stun"] for name in ("Ogre", "Imp1", "Imp2")] == [90, 2, 20]
    assert conditions(fight, "Imp2") == ["prone"]


@pytest.mark.parametrize(("body", "state"), [(1, []), (0, ["dying"]), (-19, ["dying"]), (-20, ["dead", "prone"])])
def test_dying_and_dead(body, state):
    assert conditions(pair(f"set Ogre body={body}"), "Ogre") == state


@pytest.mark.parametrize(
    ("before", "rest", "spent"),
    [
        ("weapon Ash it damage=9d6", "", 4),
        ("weapon Ash it damage=1d6", "", 1),
        ("weapon Ash it damage=2d6 killing", "", 3),
        ("weapon Ash it damage=9d6 charges=2", "", 0),
        ("weapon Ash it damage=9d6 end=7", "push=5", 12),
        ("", "", 3),
        ("set Ash heroic", "", 6),
        ("option endurance=off", "", 0),
    ],
)
def test_end_costs(before, rest, spent):
    fight = pair(before)
    needed(fight, rest)
    assert state_of(fight, "Ash")["end"] == 60 - spent


def test_without_end_he_burns_a_die_of_stun_for_each_2():
    fight = pair("weapon Ash it damage=12d6\nset Ash end=1")
    needed(fight, "Ash.exertion=18")
    assert (state_of(fight, "Ash")["end"], state_of(fight, "Ash")["stun"]) == (0, 42)


def test_charges_run_out():
    fight = pair("weapon Ash dart damage=2d6 charges=1")
    needed(fight)
    with pytest.raises(Refused, match="no charges"):
        needed(fight, "with=dart")


@pytest.mark.parametrize(
    ("system", "roll", "distance", "prone"),
    [("hero5", 9, 0, False), ("hero5", 8, 0, True), ("hero5", 5, 3, True), ("hero6", 5, 6, True)],
)
def test_knockback_is_from_the_body_rolled_and_pd_plays_no_part(system, roll, distance, prone):
    fight = pair("option knockback=on\nset Ogre pd=50", system)
    outcome = do(fight, f"attack Ash vs Ogre Ash.hit=3 Ash.damage=27/8 Ash.knockback={roll}")
    assert (outcome.result["stun"], outcome.result["knockback"]) == (0, distance)
    assert ("prone" in conditions(fight, "Ogre")) is prone


@pytest.mark.parametrize(
    ("before", "rest", "count"),
    [
        ("weapon Ash it damage=9d6 killing", "", 3),
        ("maneuver Ash Kick", "maneuver=Kick Ash.damage=36/12", 3),
        ("set Ogre +underwater +clinging", "Ash.damage=36/12", 4),
        ("set Ogre +airborne", "Ash.damage=36/12", 1),
    ],
)
def test_knockback_dice(before, rest, count):
    why = do(pair(f"option knockback=on\n{before}"), f"attack Ash vs Ogre Ash.hit=3 {rest}").why
    assert any(line.startswith(f"Ash.knockback: {count}d6") for line in why)


@pytest.mark.parametrize(("rest", "count"), [("", 4), ("obstacle=20", 8), ("obstacle=5", 5)])
def test_impact_after_resistance(rest, count):
    fight = pair(
        "option knockback=on\nset Ogre kb_resistance=2\nattack Ash vs Ogre Ash.hit=3 Ash.damage=36/12 Ash.knockback=2"
    )
    assert do(fight, f"impact Ogre {rest} Ogre.impact={6 * count}/{2 * count}").result["stun"] == 6 * count - 10


def test_impact_can_be_rolled_unasked():
    fight = pair("option knockback=on impact=ground")
    assert harm(fight, "Ash.damage=36/12 Ash.knockback=4 Ogre.impact=14/4") == (30, 2)


def test_throwing_goes_by_spare_str():
    fight = pair()
    outcome = do(fight, "throw Ash vs Ogre weight=400 range=8 toughness=4 unbalanced Ash.hit=8 Ash.damage=24/8")
    assert (needs(outcome, "Ash.hit"), outcome.result["stun"]) == ([8], 14)
    for rest, cause in (("weight=400 range=5 standing", 'throw it 4"'), ("weight=3200", "takes STR 35")):
        with pytest.raises(Refused, match=cause):
            fight.do(f"throw Ash vs Ogre {rest}")


def test_damage_with_no_attacker():
    assert do(pair(), "hurt Ogre 6d6 vs=ed Ogre.damage=24/7").result["stun"] == 18


POOL = """multipower Ash storm reserve=60
    weapon Ash bolt damage=12d6 multipower=storm variable
    weapon Ash gust damage=6d6 multipower=storm
    power Ash shield rpd=10 multipower=storm points=30"""


@pytest.mark.parametrize(
    ("rest", "pd"), [("with=gust", 15), ("with=bolt", 5), ("with=bolt dc=6", 15), ("with=bolt dc=7", 5)]
)
def test_slots_run_together_while_they_fit_and_a_slot_switched_out_gives_nothing(rest, pd):
    fight = pair(POOL)
    needed(fight, rest)
    assert do(fight, "show Ash").result["stats"]["pd"] == pd


def test_switching_is_free_before_the_attack_and_within_the_reserve():
    fight = pair(POOL + "\nset Ash dex=20\nstart")
    with pytest.raises(Refused, match="30 points more than the reserve"):
        fight.do("switch Ash bolt shield")
    do(fight, "switch Ash bolt")
    do(fight, "move Ash")
    with pytest.raises(Refused, match="changed slots in this phase"):
        fight.do("switch Ash shield")
    needed(fight)
    with pytest.raises(Refused, match="Ogre is up"):
        fight.do("switch Ash shield")


def test_contests_and_complementary_rolls():
    fight = pair()
    outcome = do(
        fight, "check Ash 12 vs Ogre against=per complementary=str Ash.complementary=10 Ash.check=11 Ogre.per=9"
    )
    assert (needs(outcome, "Ash.check"), needs(outcome, "Ogre.per"), outcome.result["success"]) == ([14], [8], True)
    do(fight, "option complementary=steps")
    assert needs(do(fight, "check Ash 12 complementary=11 Ash.complementary=11"), "Ash.check") == [13]
    assert "Ogre goes first" in do(fight, "race Ash vs Ogre Ash.check=10 Ogre.check=9").text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("weapon Ash it damage=2d8", "plain d6"),
        ('weapon Ash it damage="2d6 cr"', "left over"),
        ("weapon Ash it", "needs damage"),
        ("add Imp pd=2 rpd=5", "part of pd"),
        ("add Imp spd=13", "between 0 and 12"),
        ('together Ash "a fortnight"', "unit of time"),
        ("attack Ash vs Ogre Ash.hit=3 Ash.damage=21", "STUN/BODY"),
        ("attack Ash vs Ogre Ash.hit=3 Ash.damage=36/6", "12 BODY"),
        ("attack Ash vs Ogre maneuver=move_by velocity=1000000", "at most 1,000"),
        ("attack Ash vs Ogre with=haymakr", "no attack of Ash's"),
    ],
)
def test_bad_lines_say_why_and_change_nothing(line, cause):
    fight = pair()
    before = fight.state
    with pytest.raises(Refused, match=cause):
        fight.do(line)
    assert fight.state == before


GROUP = "add Birch side=a ocv=8\nweapon Ogre club damage=2d6\nadd Imp x2 side=b stun=1"


@pytest.mark.parametrize(
    ("setup", "line", "cause"),
    [
        ("", "attack Ash Birch vs Ogre maneuver=strike,squeeze", "must follow a grab"),
        ("", "attack Ash Birch vs Ogre Birch", "both attacker and target"),
        ("", "attack Ash vs Ogre maneuver=squeeze defend=dive", "must follow a grab"),
        ("set a dex=20\nstart\nset Imp1 +stunned", "attack a vs Ogre Imp1 defend=dodge", "Imp1 is Stunned"),
    ],
)
def test_a_line_is_refused_before_any_die_is_asked_for(setup, line, cause):
    with pytest.raises(Refused, match=cause):
        pair(f"{GROUP}\n{setup}\nset a real_dice\nset b real_dice").do(line)


@pytest.mark.parametrize(
    ("setup", "line", "warning"),
    [
        ("", "attack a vs Ogre maneuver=disarm Ash.strength=9 Ogre.strength=1", "Birch does not attack after all"),
        ("set a dex=20\nstart\nset Ogre +stunned", "attack a vs Imp Ogre defend=dodge", "Ogre makes no defence"),
        ("set a dex=20\nstart", "attack a vs Birch Ogre Ash.damage=36/12", "Birch does not attack after all"),
    ],
)
def test_what_the_dice_make_impossible_is_left_out_and_never_refused(setup, line, warning):
    outcome = do(pair(f"{GROUP}\n{setup}"), f"{line} Ash.hit=3")
    assert any(warning in one for one in outcome.warnings)


@pytest.mark.parametrize("kind", ["stun_only", "vs=none", "vs=mental"])
def test_an_attack_without_body_does_the_knockback_that_it_is_given(kind):
    fight = pair(
        f'option knockback=on\nweapon Ash shove damage="8d6" ranged {kind} knockback=1\nset Ogre pd=0', "hero6"
    )
    result = do(fight, "attack Ash vs Ogre Ash.hit=3 Ash.damage=30/9 Ash.knockback=4").result
    assert (result["stun"], result["body"], result["knockback"]) == (30, 0, 10)


def test_multiplied_knockback_rounds_up():
    fight = pair('option knockback=on\nweapon Ash blast damage="8d6" ranged knockback=1.5')
    assert do(fight, "attack Ash vs Ogre Ash.hit=3 Ash.damage=30/9 Ash.knockback=7").result["knockback"] == 7


def test_size_helps_the_attacker_and_is_not_halved():
    fight = pair("set Ogre easier_to_hit=4 +prone", "hero6")
    assert needs(do(fight, "attack Ash vs Ogre Ash.hit=18"), "Ash.hit") == [11 + 8 - 4 + 4]


def test_saying_what_a_grab_does_at_once_is_enough_to_make_one():
    lines = [
        f"attack Ada vs Bo {keys} Ada.hit=5 Ada.damage=7/2" for keys in ("then=squeeze", "maneuver=grab then=squeeze")
    ]
    short, full = (played(f"system hero6\nadd Ada\nadd Bo\n{line}").state for line in lines)
    assert short == full and "grabbed" in short["fighters"]["Bo"]["conditions"]
