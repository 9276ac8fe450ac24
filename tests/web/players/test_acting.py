"""A seat acts for its own fighter, at once or by way of the referee."""

import html
import re

import pytest

from onmark.fight.language import language_of
from onmark.fight.seats.desk import NOT_TAKEN

from helpers.seated import PARTY, Seated, lines_played, party, proposals, rule


@pytest.mark.parametrize("system", PARTY)
def test_a_proposal_changes_nothing_until_it_is_accepted(serve, system):
    served = serve(party(system))
    assert Seated(served, "Ash").act("a ash vs og Ash.hit=10") == {"ok": True, "proposed": True}
    assert lines_played(served) == [] and "against Ogre, hit 10" in rule(served, "dismiss")
    rule(served, "accept")
    assert lines_played(served) == ["attack Ash vs Ogre Ash.hit=10"] and proposals(served) == []


@pytest.mark.parametrize("system", PARTY)
def test_a_direct_action_is_played_at_once_or_when_its_turn_comes(serve, system):
    served = serve(party(system, "direct"))
    assert Seated(served, "Cinder").act("attack Cinder vs Ogre") == {"ok": True, "proposed": True}
    assert Seated(served, "Birch").act("next") == {"ok": True, "proposed": True}
    assert lines_played(served) == []
    assert Seated(served, "Ash").act("attack Ash vs Ogre") == {"ok": True, "proposed": False}
    assert lines_played(served) == ["attack Ash vs Ogre", "next", "attack Cinder vs Ogre"]


@pytest.mark.parametrize("system", PARTY)
def test_a_seat_says_nothing_that_is_the_referees_or_anothers(serve, system):
    served = serve(party(system, "direct"))
    ash = Seated(served, "Ash")
    extras = [
        "defend=none",
        "result=hit",
        "injury=50",
        "mod=9",
        "!",
        '! "why"',
        "Ogre.dodge=17",
        "Birch.hit=9",
        "+prone",
    ]
    lines = ["attack Birch vs Ogre", "attack Ash Birch vs Ogre", "attack heroes vs Ogre", "attack Ogre vs Ash", "!", ""]
    lines += ["set Ash hp=99", "undo", "show Ogre", "odds attack Ash vs Ogre", "auto", "cancel", "10", "Ogre.hit=17"]
    lines += ["option player_actions=off", "attack Ash vs Ogre\nnext", "attack Ash vs Ogre Ash.hit=99", "x" * 600]
    lines += [
        "coord overwhelm Ash Ogre vs Birch",
        "coord overwhelm Ash vs Ogre out=Birch",
        "coord Birch Cinder vs Ogre",
    ]
    for line in [*lines, *(f"attack Ash vs Ogre {extra}" for extra in extras)]:
        answer = ash.act(line)
        assert not answer["ok"] and answer["error"] != NOT_TAKEN, line
    assert lines_played(served) == [] and proposals(served) == []
    assert ash.post("/api/commands", line="next").status_code == ash.get("/api/seats").status_code == 401
    assert served.anyone.post("/api/players/act", json={"line": "next"}).status_code == 401


@pytest.mark.parametrize("system", PARTY)
def test_no_verb_gives_a_player_the_referees_keys(system):
    allowed = {key for command in language_of(system).commands.values() for key in command.players or ()}
    if system == "hero6":  # there, these put levels in damage and say what a grab does
        allowed -= {"damage", "then"}
    assert "with" in allowed and allowed.isdisjoint({"defend", "result", "injury", "mod", "damage", "then", "retreat"})


def test_off_refuses_actions_and_drops_those_that_wait(serve):
    served = serve(party("gurps"))
    ash = Seated(served, "Ash")
    ash.act("attack Ash vs Ogre")
    served.play("option player_actions=off")
    assert proposals(served) == [] and "not taking actions" in ash.act("attack Ash vs Ogre")["error"]


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        ("remove Ogre", "Ogre is no longer to be seen"),
        ("set Ogre hidden", "Ogre is no longer to be seen"),
        ("set Ogre +dead", "Ogre is out of the fight"),
        ("set Birch +stunned\nnext", "tunned"),
    ],
)
def test_a_stale_or_illegal_proposal_is_told_and_changes_nothing(serve, meanwhile, why):
    served = serve(party("gurps", "direct", "add Ogre2 side=foes speed=1"))
    birch = Seated(served, "Birch")
    assert birch.act("attack Birch vs Ogre")["ok"]
    served.play(meanwhile)
    assert why in birch.you["word"] and birch.you["waiting"] == []
    assert lines_played(served) == meanwhile.splitlines()


def test_a_proposal_lapses_with_its_turn_and_the_referee_can_turn_one_down(serve):
    served = serve(party("gurps"))
    ash, birch = Seated(served, "Ash"), Seated(served, "Birch")
    ash.act("attack Ash vs Ogre")
    served.play("next")
    assert "Your turn ended first" in ash.you["word"]
    birch.act("attack Birch vs Ogre")
    rule(served, "turn down", word="He is <b>behind</b> the door")
    assert birch.you["word"].endswith("He is <b>behind</b> the door") and "<b>behind" not in birch.get("/players").text
    assert lines_played(served) == ["next"]


def test_a_change_of_mind_replaces_and_what_fits_one_turn_is_bounded(serve):
    served = serve(party("gurps"))
    birch = Seated(served, "Birch")
    for weapon in ("sword", "flame"):
        birch.act(f"attack Birch vs Ogre with={weapon}")
    assert [one["line"] for one in birch.you["waiting"]] == ["attack Birch vs Ogre with=flame"]
    assert not Seated(served, "Ash").plan("withdraw", id=proposals(served)[0])["ok"]
    assert birch.plan("withdraw", id=proposals(served)[0])["ok"]
    served.play("set Birch maneuvers=5")
    assert [birch.act("evaluate Birch vs Ogre")["ok"] for _ in range(4)] == [True, True, True, False]


def test_a_seat_that_floods_is_slowed_and_the_others_are_not(serve, monkeypatch):
    monkeypatch.setattr("onmark.web.http.rate.BURST", 3)
    monkeypatch.setattr("onmark.web.http.rate.PER_SECOND", 0)
    served = serve(party("gurps"))
    ash = Seated(served, "Ash")
    assert [ash.post("/api/players/act", line="next").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert Seated(served, "Birch").act("next")["ok"]


def test_a_player_answers_with_a_retreat_and_is_told_the_roll_and_the_cost(serve):
    served = serve(party("gurps", "direct", "set Ash real_dice", "set Ogre speed=9"))
    ash = Seated(served, "Ash")
    served.play('attack Ogre vs Ash damage="5 cr" Ogre.hit=9')
    ways = ash.get("/api/players").json()["asked"]["ways"]
    assert {"answer": "dodge retreat", "label": "Dodge and retreat", "bonus": 3} in ways
    assert not ash.act("dodge unaware")["ok"]
    assert ash.act("dodge retreat")["ok"] and ash.act("Ash.dodge=16")["ok"]
    latest = ash.you["lately"][0]
    assert latest["rolls"] == [{"what": "dodge", "versus": "Ogre", "dice": "3d6", "total": 16, "verdict": "failure"}]
    assert latest["lost"] == {"HP": 5} and "bolt" in str(ash.you["card"])


def test_a_hold_and_a_foes_weapon_are_known_well_enough_to_act_on(serve):
    served = serve(party("gurps", "direct", 'weapon Ogre club skill=12 damage="1d cr"'))
    served.play("grapple Ash vs Ogre defend=none Ash.hit=8")
    assert Seated(served, "Ash").act("takedown Ash vs Ogre")["ok"]
    assert Seated(served, "Birch").act("disarm Birch vs Ogre with=sword")["ok"]
    served.play("next\nnext")
    assert [line.split()[0] for line in lines_played(served)] == ["grapple", "disarm", "next", "next", "takedown"]


@pytest.mark.parametrize("system", PARTY)
def test_every_button_of_the_phone_writes_a_line_that_a_player_may_send(serve, system):
    served = serve(party(system))
    birch = Seated(served, "Birch")
    buttons = re.findall(r'name="action" value="([^"]+)">', birch.get("/players").text)
    assert len(buttons) > 4
    for button in map(html.unescape, buttons):
        form = {"action": [button], "target": ["Ash" if "Aid" in button else "Ogre"]}
        assert birch.post("/players/draft", form=form).json()["ok"], button
        assert birch.post("/players/draft", form=form, send=True).json() == {"ok": True, "proposed": True}, button
        birch.plan("withdraw", id=birch.you["waiting"][0]["id"])


def test_a_player_can_turn_to_a_foe_at_his_side_and_strike(serve):
    places = ["map 7x6", "place Birch hex=C3 facing=s", "place Ogre hex=D2"]
    served = serve(party("gurps", "direct", *places) + "\nnext")
    birch, form = Seated(served, "Birch"), {"action": ["attack:sword"], "target": ["Ogre"]}
    assert "Turn first, to face" in birch.post("/players/draft", form=form).text
    assert birch.post("/players/draft", form=form | {"k.facing": ["ne"]}, send=True).json()["ok"]
    assert served.state["fighters"]["Birch"]["facing"] == "ne"


def test_a_phone_opens_on_the_spell_that_is_half_cast(serve):
    served = serve(party("palladium", "direct", "set Ash ppe=50", "spell Ash wither ppe=10 damage=2D6 level=7"))

    def unfolded():
        return re.findall(r'class="kind" data-id="(\w+)" open', served.anyone.get(served.link("Ash")).text)

    assert unfolded() == ["attack"]
    served.play("cast Ash wither vs Ogre")
    assert unfolded() == ["spell"]


def test_one_who_is_out_is_not_asked_to_plan_a_turn(serve):
    served = serve("system gurps\noption players=a\nadd A side=a\nadd B side=a\nadd T side=b speed=9\nstart")
    assert "Plan your turn" in served.anyone.get(served.link("A")).text
    served.play("set A +unconscious")
    page = served.anyone.get(served.link("A")).text
    assert "Plan your turn" not in page and "You are out of the fight" in page


def test_one_on_wait_can_plan_any_maneuver_for_his_turn(serve):
    served = serve(party("gurps", "direct") + "\nwait Ash")
    page = served.anyone.get(served.link("Ash")).text
    assert "Close in" in page and "is on Wait" not in page


@pytest.mark.parametrize(
    ("system", "area", "action"),
    [
        ("gurps", 'spell Ash hail skill=18 kind=area damage="1d cr"', "spell:hail"),
        ("hero6", "weapon Ash bomb damage=6d6 ranged area", "attack:Bomb"),
    ],
)
def test_with_no_map_an_area_takes_several_targets(serve, system, area, action):
    served = serve(party(system, "direct", area, "add Imp side=foes"))
    ash, form = Seated(served, "Ash"), {"action": [action], "target": ["Ogre", "Imp"]}
    assert 'type=\\"checkbox\\" name=\\"target\\"' in ash.post("/players/draft", form=form).text
    assert ash.post("/players/draft", form=form, send=True).json()["ok"]
    assert "vs Ogre Imp" in lines_played(served)[-1]


def test_a_palladium_blast_can_be_aimed_at_a_hex_and_a_move_has_a_list_of_facings(serve):
    grenade = "weapon Ash grenade damage=3D6 ranged blast=5"
    served = serve(party("palladium", "direct", grenade, "map 12x12", "place Ash hex=B2", "place Ogre hex=H8"))
    ash = Seated(served, "Ash")
    assert "north-east" in ash.post("/players/draft", form={"action": ["maneuver:Move"], "target": ["B3"]}).text
    assert ash.post("/players/draft", form={"action": ["attack:Grenade at a hex"], "target": ["H7"]}, send=True).json()[
        "ok"
    ]
    assert "hex=H7" in lines_played(served)[-1]


def test_a_grapple_can_be_all_out_and_with_one_hand(serve):
    served = serve(party("gurps", "direct"))
    form = {"action": ["attack:Grapple"], "target": ["Ogre"], "k.all_out": ["determined"], "k.hands": ["1"]}
    assert Seated(served, "Ash").post("/players/draft", form=form, send=True).json()["ok"]
    assert "all_out=determined hands=1" in lines_played(served)[-1]


def test_a_foe_out_of_sight_is_marked_and_gets_no_total(serve):
    places = ["map 12x12", "place Ash hex=C2", "place Ogre hex=C9", "option fog=on", "wall 0/5.2 10.8/5.2"]
    served = serve(party("gurps", "direct", *places))
    page = Seated(served, "Ash").post("/players/draft", form={"action": ["attack:bolt"], "target": ["Ogre"]}).text
    assert "out of sight" in page and "Your modifiers" not in page


def test_a_player_is_told_that_his_action_waits_for_the_referee(serve):
    served = serve(party("gurps", "direct", "set Ogre real_dice"))
    served.play("attack Ash vs Ogre Ash.hit=9")
    assert "still settling" in served.anyone.get(served.link("Ash")).text
    assert "still settling" not in served.anyone.get(served.link("Birch")).text
