import pytest

from onmark import Fight, Refused
from onmark.fight.amend import replay

from helpers.support import conditions, do, needs, played, state_of

WAREHOUSE = """
system gurps
option group_order=numbered
scene breakables indoors
add Dart side=heroes speed=8 ets real_dice
weapon Dart bolt skill=15 damage="5d cr" ranged source=super
add Ember side=heroes speed=7 real_dice
weapon Ember blast skill=16 damage="5d cr" ranged source=super
add Anvil side=heroes speed=6.25 hp=30 dr=4 real_dice
weapon Anvil hammer skill=17 damage="8d cr" source=super
add Slab side=foes st=30 dx=11 ht=12 hp=40 speed=6 dodge=9 dr=15 flexible real_dice
weapon Slab crate skill=12 damage="6d cr" ranged
add Mook x6 side=foes hp=10 speed=5.25 dodge=8
weapon Mook pistol skill=11 damage="2d+2 pi" ranged
set Slab hp=34
bill add 1000 "a wall"
start
wait Dart
wait Ember
coord wound Dart Ember Anvil vs Slab
9 11 8
12 12 12
14 13 23
10
attack Slab vs Anvil
15 12
attack Mook1 vs Anvil defend=none no_collateral
attack Mook2 vs Anvil defend=none no_collateral
"""
WOUND = 19


def asked(outcome):
    return outcome.pending and outcome.pending["for"]


def shown(outcome):
    return {one["what"]: (one["before"], one["after"]) for one in outcome.result["differences"]}


def log(fight):
    lines = fight.do("log 1000").text.splitlines()
    return [line.partition(". ")[2] for line in lines if not line.startswith("(undone)")]


def test_the_misheard_roll():
    fight = played(WAREHOUSE)
    before, history = fight.state, log(fight)
    assert (state_of(fight, "Slab")["hp"], before["bill"]) == (21, 11_000)

    first = fight.do("amend Anvil.damage=33 ask")
    assert asked(first) == "knockdown" and "set Slab hp=11" in first.text
    assert shown(first) == {
        "Slab hp": ("21", "11"),
        "injury, in entry 19": ("13", "23"),
        "knockback, in entry 19": ("1", "2"),
        "major wound, in entry 19": ("no", "yes"),
        "Slab shock, in entry 19": ("-3", "-4"),
        "Slab Dodge, in entry 19": ("9", "5"),
    }
    crate = fight.do("14")
    assert crate.pending["choices"] == ["drop", "stand", "cancel"] and "attack Slab vs Anvil" in crate.pending["text"]
    assert asked(fight.do("drop")) == "recover"
    last = fight.do("13")
    assert shown(last)["bill"] == ("$11,000", "$1,000") and not last.result["applied"] and fight.state == before

    done = do(fight, "apply")
    assert [roll["total"] for roll in done.rolls if roll["who"] == "Slab"] == [12, 12, 12, 10, 14, 13]
    assert needs(done, "Slab.footing") == [10]
    assert (state_of(fight, "Slab")["hp"], conditions(fight, "Slab")) == (11, ["stunned", "prone"])
    assert (done.state["bill"], done.state["up"]) == (1000, "Mook3")
    assert state_of(fight, "Anvil") == before["fighters"]["Anvil"]
    assert log(fight)[-3:] == [*history[-2:], "Corrected. Entry 19: Anvil.damage is 33, not 23."]

    assert (fight.do("undo").state, log(fight)) == (before, history)
    assert fight.do("redo").state == done.state


def test_an_impossible_action_may_stand():
    fight = played(f"{WAREHOUSE}amend Anvil.damage=33 Slab.knockdown=14\nstand")
    assert (fight.state["bill"], fight.state["up"]) == (11_000, "Mook3") and "stunned" in conditions(fight, "Slab")
    assert "stands after a correction" in log(fight)[WOUND]


def test_the_cheap_way_leaves_history_alone():
    fight = played(WAREHOUSE)
    history = log(fight)
    cheap = fight.do("amend Anvil.damage=33").text.partition("cancel, then ")[2].splitlines()[0]
    fight.do("cancel")
    fight.do(cheap)
    assert (state_of(fight, "Slab")["hp"], log(fight)[:-1]) == (11, history)


def test_no_number_is_shown_that_hangs_on_a_roll_not_yet_made():
    fight = played("system gurps\nadd Ash real_dice\nweapon Ash club skill=12 damage='2d cr'\nadd Bo hp=40 st=40")
    do(fight, "attack Ash vs Bo defend=none Ash.hit=15")
    waiting = fight.do("amend Ash.hit=9")
    assert asked(waiting) == "damage" and "Bo hp" not in waiting.text and "injury" not in waiting.text
    assert fight.do("7").result["injury"] == 7


def test_auto_rolls_the_dice_but_leaves_the_decisions():
    fight = played(f"{WAREHOUSE}amend Anvil.damage=33 ask")
    assert asked(fight.do("14 auto")) == "impossible"
    assert asked(fight.do("d")) == "amend"
    assert do(fight, "a").result["applied"]


def test_it_waits_through_a_restart_and_holds_back_other_changes(tmp_path):
    played(f"{WAREHOUSE}amend Anvil.damage=33\n14", path=tmp_path / "fight").close()
    with Fight(tmp_path / "fight") as fight:
        with pytest.raises(Refused, match="waiting"):
            fight.do("set Slab hp=3")
        assert fight.do("drop 13").state["bill"] == 1000
    with Fight(tmp_path / "fight") as fight:
        assert fight.do("undo").state["bill"] == 11_000


def test_a_corrected_history_can_be_corrected_and_undone_in_steps():
    fight = played(WAREHOUSE)
    states = [fight.state, do(fight, "amend Anvil.damage=33 Slab.knockdown=14 impossible=drop Slab.recover=13").state]
    do(fight, "amend Slab.knockdown=8")
    assert (state_of(fight, "Slab")["hp"], conditions(fight, "Slab")) == (11, [])
    assert sum(text.startswith("Corrected") for text in log(fight)) == 2
    assert [fight.do("undo").state, fight.do("undo").state] == states[::-1]


@pytest.mark.parametrize(
    ("words", "dodges"),
    [("Slab.dodge=13", [12, 12, 13]), ("Slab.dodge=13 nth=1", [13, 12, 12]), ("Slab.dodge=13,14,15", [13, 14, 15])],
)
def test_rolls_of_one_name_in_one_entry(words, dodges):
    rolls = do(played(WAREHOUSE), f"amend {words}").rolls
    assert [roll["total"] for roll in rolls if roll["for"] == "dodge"] == dodges


def test_a_defence_stays_with_its_attacker():
    fight = played(f"{WAREHOUSE}amend Slab.dodge=13,14,15")
    rolls = do(fight, "amend Dart.hit=14 Dart.collateral=3").rolls
    assert [roll["total"] for roll in rolls if roll["for"] == "dodge"] == [14, 15]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend", "needs the corrected roll"),
        ("amend Anvil.damage=99", "8d6 cannot show 99"),
        ("amend Anvil.damage=33 Slab.knockdown=2", "cannot show 2"),
        ("amend Anvil.parry=9", "the log has no roll called Anvil.parry"),
        ("amend 3 Anvil.hit=9", "entry 3 has no roll"),
        ("amend 99 Anvil.hit=9", "no entry 99"),
        ("amend Slab.dodge=9 nth=4", "only 3"),
        ("amend Anvl.hit=9", "did you mean Anvil"),
    ],
)
def test_a_correction_that_cannot_be_changes_nothing(line, cause):
    fight = played(WAREHOUSE)
    history = log(fight)
    with pytest.raises(Refused, match=cause):
        fight.do(line)
    assert log(fight) == history and not fight.do("show").pending


DUEL = """
system gurps
option critical_tables=off
add Ash side=a speed=7 hp=30 st=30
weapon Ash maul skill=14 damage="12d cr"
add Birch side=b speed=6 st=99 hp=10 real_dice
add Birchard side=b speed=5 hp=30 st=30 real_dice
start
"""
BLOW = "attack Ash vs Birch defend=none Ash.hit=9"


@pytest.mark.parametrize("line", ["amend 9 birch.hit=15", "amend Birch.hit=15"])
def test_a_roll_of_someone_since_removed(line):
    fight = played(
        f"{DUEL}next\nattack Birch vs Ash Birch.hit=16\nattack Birchard vs Ash Birchard.hit=16\nremove Birch"
    )
    assert "Birch.hit is 15, not 16" in do(fight, line).text
    assert "Birch" not in fight.state["fighters"]


def test_whoever_is_kept_alive_is_up():
    fight = played(f"{DUEL}{BLOW} Ash.damage=70 Birch.knockdown=9\nnote gruesome")
    assert (fight.state["up"], do(fight, "amend Ash.hit=16").state["up"]) == ("Birchard", "Birch")


def test_their_unplayed_turns_are_passed_and_later_actions_stay():
    later = "attack Birchard vs Ash Birchard.hit=16\nnext\nattack Birchard vs Ash Birchard.hit=15"
    fight = played(f"{DUEL}{BLOW} Ash.damage=70 Birch.knockdown=9\n{later}")
    outcome = fight.do("amend Ash.hit=16")
    assert outcome.warnings == ["Birch now has a turn that was never played, so it is passed."]
    assert (outcome.pending, outcome.state["round"], outcome.state["up"]) == (None, 3, "Ash")
    assert log(fight).count("Birchard misses Ash.") == log(fight).count("Birch's turn ends.") == 2


def test_a_roll_made_as_turns_pass_moves_to_the_line_that_now_needs_it():
    fight = played(f"{DUEL}set Birchard hp=0\nattack Ash vs Birch defend=none Ash.hit=16\nnext Birchard.conscious=7")
    outcome = do(fight, "amend Ash.hit=9 Ash.damage=70 Birch.knockdown=9")
    assert (outcome.pending, outcome.state["up"]) == (None, "Birchard")
    assert [roll["total"] for roll in outcome.rolls if roll["for"] == "conscious"] == [7]
    assert "Birch no longer has that turn" in log(fight)[-2]


def test_an_answer_by_name_goes_to_the_roll_that_was_asked():
    fight = played(f"{DUEL}attack Ash vs Birch defend=none Ash.hit=16\nnext\nnext\nnext\nnext\nnext\nnext")
    assert asked(fight.do("amend Ash.hit=9 Ash.damage=12 Birch.knockdown=14")) == "recover"
    assert asked(fight.do("15")) == "recover"
    outcome = fight.do("Birch.recover=16 auto")
    assert [roll["total"] for roll in outcome.rolls if roll["for"] == "recover"] == [15, 16]


def test_a_load_is_replayed_without_its_file(tmp_path):
    sheet = tmp_path / "ogre.txt"
    sheet.write_text("Ogre\nST 20; DX 10; IQ 7; HT 12.\nHP 20; Dodge 8; DR 2.\nClub (13): 3d+2 crushing.\n")
    fight = played(f'{DUEL}attack Ash vs Birch Ash.hit=16\nload "{sheet}"\nset Ogre hp=9')
    sheet.unlink()
    assert do(fight, "amend Ash.hit=15").state["fighters"]["Ogre"]["hp"] == 9


def test_only_the_entries_since_the_roll_are_run_again(monkeypatch):
    fight, runs, resolve = played(DUEL + "next\n" * 150 + "attack Ash vs Birch Ash.hit=16\nnext"), [], replay.resolve
    monkeypatch.setattr(replay, "resolve", lambda *given, **named: runs.append(1) or resolve(*given, **named))
    do(fight, "amend Ash.hit=15")
    assert len(runs) == 2


HERO = """
system hero5
option knockback=off
add Ash side=a dex=23 spd=4 end=90
weapon Ash beam damage=10d6 ranged
add Birch side=b dex=18 spd=4 con=18 pd=10 stun=25
add Cedar side=b dex=11 spd=2
start
"""


def test_hero_a_harder_hit_stuns_and_the_phase_goes_on_recovering():
    fight = played(f"{HERO}attack Ash vs Birch Ash.hit=8 Ash.damage=28/10\nattack Birch vs Ash Birch.hit=17")
    assert "Stunned" in fight.do("amend Ash.damage=29/10").pending["text"]
    outcome = do(fight, "drop")
    assert (outcome.result["stun"], outcome.state["up"], conditions(fight, "Birch")) == (19, "Cedar", [])


def test_hero_someone_no_longer_knocked_out_keeps_the_chart_in_step():
    later = "attack Cedar vs Ash Cedar.hit=17\nattack Ash vs Cedar Ash.hit=17\nattack Ash vs Cedar Ash.hit=17"
    fight = played(f"{HERO}attack Ash vs Birch Ash.hit=8 Ash.damage=50/10\n{later}")
    state = fight.do("amend Ash.damage=20/10").state
    assert (state["round"], state["segment"], state["up"]) == (2, 6, "Birch")
    assert not [text for text in log(fight) if "Dropped" in text]


PALLADIUM = """
system palladium
add Ash side=a attacks=2 hp=20 sdc=20 real_dice
weapon Ash axe damage=4d6
add Birch side=b attacks=2 hp=5 sdc=5 pe=5 real_dice
weapon Birch maul damage=3d6
add Cedar side=b attacks=2 hp=20 sdc=20 real_dice
start Ash.initiative=18 Birch.initiative=12 Cedar.initiative=6
"""
MISSES = "attack Ash vs Cedar Ash.hit=2\nattack Birch vs Ash Birch.hit=2\nattack Cedar vs Ash Cedar.hit=2\n"


def test_palladium_a_round_that_ends_sooner_keeps_its_initiative():
    fight = played(f"{PALLADIUM}{MISSES}attack Ash vs Cedar Ash.hit=2\nattack Birch vs Cedar Birch.hit=2")
    do(fight, "next Ash.initiative=3 Birch.initiative=4 Cedar.initiative=19")
    outcome = do(fight, "amend Birch.hit=15 Cedar.dodge=20")
    assert (outcome.pending, outcome.state["round"], outcome.state["up"]) == (None, 2, "Cedar")
    assert [roll["total"] for roll in outcome.rolls if roll["for"] == "initiative"] == [3, 4, 19]


def test_palladium_a_new_initiative_plays_the_turns_in_the_new_order():
    fight = played(PALLADIUM + MISSES * 2 + "auto")
    before, history = fight.state, log(fight)
    outcome = fight.do("amend 7 Ash.initiative=3")
    assert (outcome.pending, outcome.state) == (None, before) and "new order" in outcome.warnings[0]
    assert [text.split()[0] for text in history[7:]] == ["Ash", "Birch", "Cedar"] * 2
    assert [text.split()[0] for text in log(fight)[7:-1]] == ["Birch", "Cedar", "Ash"] * 2


def test_palladium_a_die_that_no_longer_fits_is_asked_again():
    fight = played(PALLADIUM)
    do(fight, "attack Ash vs Birch as=disarm defend=simultaneous Ash.hit=2 Birch.hit=15 Birch.damage=17")
    waiting = fight.do("amend Ash.hit=18")
    assert (asked(waiting), waiting.pending["dice"]) == ("damage", "1d4")
    assert fight.do("3").warnings == ["Birch.damage=17 no longer fits, so it is settled afresh."]
    assert state_of(fight, "Ash")["sdc"] == 17


def test_palladium_an_initiative_corrected_to_a_tie_is_rolled_again():
    fight = played(PALLADIUM)
    assert asked(fight.do("amend Birch.initiative=18")) == "initiative"
    assert fight.do("4 9").state["up"] == "Birch"


def test_when_the_first_of_two_strikes_becomes_a_miss_the_second_keeps_its_own_damage():
    fight = played("""
        system gurps
        add Ada
        weapon Ada club skill=20 damage="2d cr"
        add Bo hp=30 st=30
        add Cy hp=30 st=30
        attack Ada vs Bo Cy rapid defend=none Ada.hit=9,9 Ada.damage=3,11
    """)
    do(fight, "amend nth=1 Ada.hit=16")
    assert (state_of(fight, "Bo")["hp"], state_of(fight, "Cy")["hp"]) == (30, 19)


def test_a_new_initiative_shows_the_new_order():
    fight = played("system palladium\nadd Ash\nadd Bo\nadd Cy\nstart Ash.initiative=18 Bo.initiative=9 Cy.initiative=5")
    assert shown(fight.do("amend Cy.initiative=12"))["order of turns"] == ("Bo, Cy", "Cy, Bo")


@pytest.mark.parametrize(
    ("system", "target", "damage", "hit"),
    [("gurps", "hp=10", "'20d cr'", 10), ("palladium", "hp=10 sdc=20", "20D6", 15)],
)
def test_a_later_attack_on_one_who_is_now_dead_is_asked_about(system, target, damage, hit):
    attack = f"attack Ash vs Ogre defend=none Ash.hit={hit} Ash.damage=20"
    armour = "dr=19" if system == "gurps" else ""
    fight = played(f"system {system}\nadd Ash\nweapon Ash axe damage={damage}\nadd Ogre {target} {armour}")
    for line in (attack, attack):
        number = fight.do(line).entry
    outcome = fight.do(f"amend {number - 1} Ash.damage=120")
    assert "Ogre would have been dead by then" in outcome.pending["text"]
    assert outcome.pending["choices"] == ["drop", "stand", "cancel"]
    fight.do("stand")
    assert fight.do(f"amend {number - 1} Ash.damage=119").pending is None


def test_undo_takes_back_one_answer_of_a_correction():
    fight = played(WAREHOUSE)
    first = fight.do(f"amend {WOUND} Anvil.damage=43 ask")
    assert fight.do("14").pending != first.pending
    assert fight.do("undo").pending == first.pending
    assert fight.do("undo").pending is None


PUNCH = "system gurps\nadd Al side=a st=30\nadd Bo side=b hp=20\nattack Al vs Bo defend=none Al.hit=9 Al.damage=4\n"


@pytest.mark.parametrize(
    "words", ["Sir.damage=12 Imp.knockdown=15", "4 Sir.damage=12 Imp.knockdown=15", "Al.damage=12 Bo.knockdown=15"]
)
def test_someone_who_was_renamed_is_corrected_by_either_name(words):
    reply = played(f"{PUNCH}rename Al as Cy\nrename Cy as Sir\nrename Bo as Imp").do(f"amend {words}")
    imp = reply.state["fighters"]["Imp"]
    assert (imp["hp"], "unconscious" in imp["conditions"], reply.warnings) == (8, True, [])


def test_a_name_that_has_passed_to_another_is_his_unless_an_entry_is_given():
    fight = played(f"{PUNCH}attack Bo vs Al Bo.hit=15\nattack Al vs Bo Al.hit=15\nrename Al as Cy\nrename Bo as Al")
    assert fight.do("amend Al.hit=14").text.startswith("Entry 5: Bo.hit is 14")
    assert fight.do("amend 6 Al.hit=14").text.startswith("Entry 6: Al.hit is 14")


def test_the_differences_say_who_now_stands_elsewhere():
    fight = played(
        "system gurps\nadd Al side=a\nadd Bo side=b\nmap 9x9\nplace Al hex=C3 facing=s\nplace Bo hex=C4 facing=n\n"
        "grapple Al vs Bo defend=none Al.hit=9"
    )
    assert "Al hex: C4 → C3" in fight.do("amend Al.hit=15").text
