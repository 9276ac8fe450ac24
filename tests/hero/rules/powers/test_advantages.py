"""What changes one blow: advantages, maneuvers, rare defences and talents. Then their odds, and simulation."""

from random import Random

import pytest

from onmark import Refused
from onmark.hero.model.dice import Damage, d6
from onmark.hero.model.faces import Count, Faces, Shown, added_up

from helpers.hero import duel, scores_of
from helpers.support import conditions, do, needs, state_of


def harm(fight, rest=""):
    result = do(fight, f"attack Ada vs Bo Ada.hit=3 {rest}").result
    return result["stun"], result["body"]


def test_each_hit_of_a_burst_stuns_alone_and_only_the_first_is_coordinated():
    script = "option coordination=automatic\nadd Cy side=a str=30\nweapon Ada burst damage=6d6 autofire=3"
    alone = do(duel(script), "attack Ada vs Bo Ada.hit=3 Ada.damage=20/6,20/6,20/6").result
    assert (alone["stun"], alone["stunned"]) == (54, False)
    for damage, stunned in (("14/4", False), ("15/4", True)):
        line = f"coord Ada Cy vs Bo shots=2 Ada.hit=3 Cy.hit=3 Ada.damage=20/6,20/6 Cy.damage={damage}"
        assert do(duel(script), line).result["stunned"] is stunned


def test_a_coordinated_drain_comes_after_the_damage():
    fight = duel("option coordination=automatic\nadd Cy side=a\nweapon Ada sap does=drain of=pd damage=2d6")
    outcome = do(fight, "coord Ada Cy vs Bo Ada.hit=3 Cy.hit=3 Ada.effect=8 Cy.damage=7/2")
    assert (outcome.result["stun"], scores_of(fight, "Bo")["pd"]) == (5, 0)


def test_a_sweep_and_a_spread_roll_against_each_target():
    fight = duel("add Cy side=b\nweapon Ada burst damage=4d6 ranged autofire=3\nweapon Ada bolt damage=4d6 ranged")
    assert needs(do(fight, "attack Ada vs Bo Cy swept=6 Ada.hit=18,18"), "Ada.hit") == [8, 12]
    assert needs(do(fight, "attack Ada vs Bo Cy with=bolt spread=1 Ada.hit=18,18"), "Ada.hit") == [11, 15]
    outcome = do(fight, "attack Ada vs Bo with=bolt spread=2 Ada.hit=13")
    assert any(step.startswith("Ada.damage") and "2d6" in step for step in outcome.why)


@pytest.mark.parametrize(("system", "hardening"), [("hero5", "set Bo hpd=20"), ("hero6", "traits Bo impenetrable=1")])
def test_hardening_cancels_penetrating(system, hardening):
    fight = duel("weapon Ada drill damage=4d6 penetrating\nset Bo pd=20", system)
    assert harm(fight, "Ada.damage=14/4") == (4, 0)
    do(fight, hardening)
    assert harm(fight, "Ada.damage=14/4") == (0, 0)


def test_a_count_or_faces_must_fit_the_total():
    assert Count(Shown(d6(2), 9)).chances() == {2: 0.5, 3: 0.5}
    faces = Faces(Shown(d6(5), 17, 4))
    assert {added_up(faces.roll(Random(seed).random)) for seed in range(20)} == {Damage(17, 4)}
    with pytest.raises(ValueError, match="does not come to"):
        faces.read("66221")


def test_an_nnd_is_all_or_nothing_and_an_avad_subtracts():
    fight = duel("weapon Ada gas damage=3d6 nnd=gills\nweapon Ada ray damage=3d6 avad=power_defense")
    assert harm(fight, "Ada.damage=10") == (10, 0)
    do(fight, "traits Bo protections=gills")
    do(fight, "set Bo power_defense=4")
    assert (harm(fight, "Ada.damage=10"), harm(fight, "with=ray Ada.damage=10")) == ((0, 0), (6, 0))


def test_a_limited_defence_is_asked_about_only_when_it_matters():
    fight = duel('power Bo ward pd=5 only="vs fire"')
    fight.do("option ask_defences=on")
    assert harm(fight, "Ada.damage=2/0") == (0, 0)
    assert "Does ward (vs fire) apply" in fight.do("attack Ada vs Bo Ada.hit=3 Ada.damage=10/2").text
    assert fight.do("always").result["stun"] == 3
    assert harm(fight, "Ada.damage=10/2") == (3, 0)


def test_a_vulnerability_comes_before_defences():
    fight = duel('vulnerable Bo fire\nweapon Ada "Fire Bolt" damage=3d6')
    assert harm(fight, "Ada.damage=11/3") == (14, 1)
    assert harm(fight, "with=strike Ada.damage=7/2 Bo.applies=no") == (5, 0)


def test_combat_luck_fails_the_unaware():
    fight = duel("power Bo luck rpd=3 luck")
    assert (harm(fight, "Ada.damage=7/2"), harm(fight, "unaware Ada.damage=7/2")) == ((2, 0), (12, 0))


def test_deadly_blow_waits_to_be_confirmed():
    fight = duel("weapon Ada knife damage=1d6 killing\npower Ada deadly adds_classes=3 killing_only")
    with pytest.raises(Refused, match="cannot show 12"):
        harm(fight, "Ada.damage=12")
    do(fight, "switch Ada deadly")
    assert harm(fight, "Ada.damage=12 Ada.multiplier=1") == (12, 12)


def test_aiming_at_a_place_or_a_band():
    fight = duel("option hit_locations=on")
    assert needs(do(fight, "attack Ada vs Bo at=head Ada.hit=18"), "Ada.hit") == [3]
    assert harm(fight, "at=head Ada.damage=12/4") == (20, 4)
    assert harm(fight, "at=low_shot Ada.location=19 Ada.damage=12/4") == (5, 1)


def test_an_automaton_loses_abilities_and_is_destroyed_at_0_body():
    fight = duel("set Bo takes_no_stun loses_abilities body=3")
    harm(fight, "Ada.damage=12/4 Bo.ability=1")
    assert scores_of(fight, "Bo")["str"] == 30
    harm(fight, "Ada.damage=11/3")
    assert "dead" in conditions(fight, "Bo")


def test_trip_and_shove():
    fight = duel()
    assert do(fight, "attack Bo vs Ada maneuver=shove Bo.hit=10").result["distance"] == 8
    do(fight, "attack Bo vs Ada maneuver=trip Bo.hit=3")
    assert conditions(fight, "Ada") == ["prone"]


@pytest.mark.parametrize(("system", "needed"), [("hero5", 12), ("hero6", 11)])
def test_breakfall_keeps_ones_feet(system, needed):
    fight = duel("option knockback=on\nskill Bo Breakfall 13\nweapon Ada ram damage=5d6", system)
    outcome = do(fight, "attack Ada vs Bo Ada.hit=3 Ada.damage=17/5 Ada.knockback=2 Bo.breakfall=11")
    assert (needs(outcome, "Bo.breakfall"), conditions(fight, "Bo")) == ([needed], [])


def test_check_knows_skills_and_an_unknown_roll_is_asked_for():
    fight = duel("skill Ada Stealth 14\nweapon Ada bolt damage=1d6 requires=Magic")
    assert needs(do(fight, "check Ada steal vs Bo against=per Ada.check=12"), "Bo.per") == [9]
    with pytest.raises(Refused, match="give it with: skill"):
        fight.do("attack Ada vs Bo")


def test_reloading_takes_a_clip():
    fight = duel("weapon Ada gun damage=1d6 charges=1 clips=1\nattack Ada vs Bo\nreload Ada")
    assert state_of(fight, "Ada")["ammo"] == {"gun": 1}
    do(fight, "attack Ada vs Bo")
    with pytest.raises(Refused, match="no spare clip"):
        fight.do("reload Ada")


def test_the_odds_of_reaching_a_level():
    odds = do(
        duel("set Bo ego=2\nweapon Ada sway does=mind_control damage=2d6"), "odds attack Ada vs Bo level=10"
    ).result
    assert odds["exact"]
    assert odds["controlled"] == pytest.approx(135 / 216 / 36)


def test_simulated_fighters_break_out_and_do_not_heal_their_foes():
    fight = duel("""set Ada stun=5
        weapon Bo mend does=heal damage=12d6
        weapon Ada web does=entangle damage=2d6
        attack Ada vs Bo Ada.hit=3 Ada.effect=2
        set Bo +blind rec=10""")
    assert do(fight, "sim 10").result["wins"]["b"] == 1


def test_a_simulated_mentalist_uses_his_power():
    fight = duel("set Ada omcv=20 rec=20\nweapon Ada sway does=mind_control damage=30d6\nweapon Ada jab damage=3d6")
    assert do(fight, "sim 5").result["wins"]["a"] == 1


def test_a_bystander_has_no_phases():
    fight = duel("add Kid dex=30 spd=12 bystander\nstart")
    assert fight.state["up"] == "Ada"


def test_the_slot_switched_to_is_the_default_attack():
    slots = "\n".join(f"weapon Ada {name} damage=4d6 multipower=kit" for name in ("gale", "squall"))
    fight = duel(f"multipower Ada kit reserve=20\n{slots}\nswitch Ada squall")
    assert "with squall" in do(fight, "attack Ada vs Bo Ada.hit=3").text


def test_the_odds_of_a_presence_attack_tell_level_0_from_none():
    odds = do(duel("set Ada pre=10\nset Bo pre=11 ego=11"), "odds presence Ada vs Bo").result
    assert (odds["impressed"], odds["hesitant"]) == (pytest.approx(3 / 36), 0)


@pytest.mark.parametrize("trait", ['power Bo ward pd=10 only="against fire"', "vulnerable Bo fire"])
@pytest.mark.parametrize(
    ("setting", "asks"),
    [("", False), ("option ask_defences=on", True), ("set Ada real_dice", True), ("set Bo real_dice", True)],
)
def test_a_limited_defence_or_vulnerability_is_asked_about_only_at_a_live_table(trait, setting, asks):
    line = "attack Ada vs Bo Ada.hit=9 Ada.damage=7/2"
    outcome = duel(f"{trait}\n{setting}").do(line)
    assert bool(outcome.pending) == asks
    if not asks:
        assert outcome.result["stun"] == 5 and "Bo.applies=yes" in outcome.warnings[0]
        assert not duel(trait).do(f"{line} Bo.applies=no").warnings
