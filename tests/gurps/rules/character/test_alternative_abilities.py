import json

import pytest

from onmark import Refused

from helpers.support import SHARED, do, needs, needs_shared, played, state_of

CAST = """
system gurps
option critical_tables=off
add Ash side=a speed=7 hp=40 st=30
weapon Ash flame skill=14 damage="2d burn" ranged set=fire cost=30
weapon Ash blast skill=12 damage="2d cr" ranged set=fire cost=26
weapon Ash knife skill=11 damage="1d imp"
ability Ash shield set=fire cost=21 dr=5
ability Ash theft set=fire cost=20 attack duration=2
add Birch side=a speed=6
weapon Birch club skill=13 damage="1d cr"
add Ogre side=b st=30 hp=40 speed=5
weapon Ogre fist skill=14 damage="1d cr"
"""
FLAME = "attack Ash vs Ogre with=flame Ash.hit=15"
BLAST = "attack Ash vs Ogre with=blast Ash.hit=15"
ROUND = "next\nnext\n"  # Birch's turn and the Ogre's


def fight_of(script=""):
    return played(CAST + script)


def refusal(fight, line):
    before = fight.state
    with pytest.raises(Refused) as caught:
        fight.do(line)
    assert fight.state == before
    return str(caught.value)


def active(fight, name="Ash"):
    return state_of(fight, name)["active"]


def punched(fight, name="Ash"):
    return do(fight, f"attack Ogre vs {name} defend=none Ogre.hit=9 Ogre.damage=6").result["injury"]


def status(fight):
    return " ".join(do(fight, "show").text.split())


def test_the_first_member_listed_is_active_even_if_it_is_no_weapon():
    assert active(fight_of()) == ["flame"]
    fight = fight_of('ability Birch hide set=oak dr=4\nweapon Birch thorn damage="1d imp" set=oak')
    assert (active(fight, "Birch"), punched(fight, "Birch")) == (["hide"], 2)


def test_there_is_always_exactly_one_active_member():
    fight = fight_of()
    assert "exactly one" in refusal(fight, "switch Ash flame off")
    do(fight, "weapon Ash flame remove")
    assert active(fight) == ["blast"]


def test_only_the_active_member_gives_dr():
    fight = fight_of()
    assert punched(fight) == 6
    do(fight, "switch Ash shield")
    assert punched(fight) == 1
    do(fight, "switch Ash blast")
    assert punched(fight) == 6


def test_an_inactive_member_cannot_parry():
    fight = fight_of('weapon Ash blade damage="1d cut" parry=12 set=fire')
    line = "attack Ogre vs Ash defend=parry Ogre.hit=9 Ash.parry=10"
    assert "parry" in refusal(fight, line)
    do(fight, "switch Ash blade")
    assert needs(do(fight, line), "Ash.parry") == [12]


def test_an_inactive_member_is_not_the_default_weapon():
    fight = fight_of("switch Ash blast")
    assert needs(do(fight, "attack Ash vs Ogre Ash.hit=15"), "Ash.hit") == [12]
    do(fight, "switch Ash shield")
    assert needs(do(fight, "attack Ash vs Ogre Ash.hit=15"), "Ash.hit") == [11]


@pytest.mark.parametrize(
    "lines",
    [
        ["weapon Ash blast link=flame"],
        ["ability Ash glow set=fire link=SHIELD"],
        ["weapon Ash knife link=flame", "weapon Ash knife set=fire"],
        ["weapon Ash flame link=glow", "ability Ash glow set=fire"],
    ],
)
def test_no_member_may_be_linked_to_another(lines):
    assert "Linked" in refusal(fight_of("\n".join(lines[:-1])), lines[-1])


def test_a_link_from_outside_carries_a_member_only_while_it_is_active():
    fight = fight_of("weapon Ash knife link=flame")
    line = "attack Ash vs Ogre with=knife defend=none Ash.hit=9 Ash.damage=1"
    assert do(fight, f"{line} Ash.follow_up=5").result["injury"] == 7
    do(fight, "switch Ash blast")
    assert do(fight, line).result["injury"] == 2


@pytest.mark.parametrize(
    ("first", "second", "action"),
    [
        ("flame", "blast", "free"),
        ("flame", "theft", "free"),  # the referee has marked it as an attack
        ("theft", "flame", "free"),
        ("flame", "shield", "ready"),
        ("shield", "flame", "ready"),
        ("shield", "wings", "ready"),
        ("shield", "shield", "free"),
        ("flame", "daze", "free"),
        ("daze", "web", "free"),
    ],
)
def test_switching_takes_a_ready_except_from_attack_to_attack(first, second, action):
    more = 'weapon Ash daze damage="HT aff" set=fire\nweapon Ash web damage="ST 9 bind" set=fire'
    fight = fight_of(f"{more}\nability Ash wings set=fire\nswitch Ash {first}\nstart")
    assert do(fight, f"switch Ash {second}").result["action"] == action
    assert (active(fight), fight.state["up"]) == ([second], "Ash" if action == "free" else "Birch")


def test_naming_another_attack_is_the_free_switch():
    fight = fight_of("start")
    outcome = do(fight, BLAST)
    assert (needs(outcome, "Ash.hit"), active(fight)) == ([12], ["blast"])
    assert any(line.startswith("Ruling: naming another attack") for line in outcome.why)


def test_an_attack_is_a_ready_away_from_a_defence():
    fight = fight_of("switch Ash shield\nstart")
    assert "takes a Ready, and it can be used the turn after" in refusal(fight, FLAME)
    assert do(fight, "ready Ash flame").result["action"] == "ready"
    assert (active(fight), fight.state["up"]) == (["flame"], "Birch")


def test_even_a_free_switch_needs_his_turn_and_his_wits():
    assert "Birch's turn" in refusal(fight_of("start\nnext"), "switch Ash blast")
    assert "stunned" in refusal(fight_of("start\nset Ash +stunned"), "switch Ash blast")


@pytest.mark.parametrize("line", [BLAST, "switch Ash blast", "use Ash theft"])
def test_all_of_a_turns_attacks_use_one_setting(line):
    fight = fight_of(f"set Ash attacks=2\nstart\n{FLAME}")
    assert "possible next turn" in refusal(fight, line)
    for each in (FLAME, "next", "next", line):
        do(fight, each)
    assert active(fight) != ["flame"]


def test_two_weapons_at_once_use_one_setting():
    more = 'weapon Ash claw skill=18 damage="1d cut" set=fire\nweapon Ash lash skill=18 damage="1d cr" set=fire'
    assert "one setting" in refusal(fight_of(f"{more}\nstart"), "attack Ash vs Ogre with=claw,lash")


def test_a_turn_may_mix_a_setting_with_other_weapons_and_other_sets():
    fight = fight_of(f'set Ash attacks=3\nweapon Ash frost damage="1d burn" set=ice\nstart\n{FLAME}')
    do(fight, "attack Ash vs Ogre with=knife Ash.hit=15")
    do(fight, "attack Ash vs Ogre with=frost Ash.hit=15")
    assert (active(fight), fight.state["up"]) == (["flame", "frost"], "Birch")


def test_a_ready_cannot_replace_an_extra_attack_but_can_be_a_second_maneuver():
    assert "chosen to attack" in refusal(fight_of(f"set Ash attacks=2\nstart\n{FLAME}"), "switch Ash shield")
    fight = fight_of(f"set Ash maneuvers=2\nstart\n{FLAME}")
    assert "one setting" in refusal(fight, BLAST)
    do(fight, "switch Ash shield")
    assert (active(fight), fight.state["up"]) == (["shield"], "Birch")


def test_a_wait_can_become_the_ready_that_raises_a_defence():
    fight = fight_of("start\nwait Ash\nnext\nswitch Ash shield")
    assert (state_of(fight, "Ash")["conditions"], punched(fight)) == ([], 1)


def test_a_waits_attacks_use_one_setting_and_the_next_turn_is_fresh():
    fight = fight_of(f"set Ash attacks=2\nstart\nwait Ash\n{FLAME}")
    assert "one setting" in refusal(fight, BLAST)
    for line in ("next", "next", BLAST):
        do(fight, line)
    assert active(fight) == ["blast"]


def test_a_coordinated_attack_switches_freely_and_obeys_the_set():
    line = "coord wound Ash Birch vs Ogre with=blast,club Ash.hit=12 Birch.hit=12"
    fight = fight_of("start\nwait Ash")
    assert (needs(do(fight, line), "Ash.hit"), active(fight)) == ([9], ["blast"])
    assert "takes a Ready" in refusal(fight_of("switch Ash shield\nstart\nwait Ash"), line)
    assert "disabled" in refusal(fight_of("start\nwait Ash\ndisable Ash theft"), line)


@pytest.mark.parametrize("line", [FLAME, BLAST, "switch Ash shield", "use Ash theft"])
def test_one_disabled_member_disables_all_until_it_recovers(line):
    fight = fight_of("start\ndisable Ash shield")
    assert "until it is restored" in refusal(fight, line)
    assert "fire: disabled, with shield" in status(fight)
    assert "stays disabled until shield" in do(fight, "restore Ash flame").warnings[0]
    assert "disabled" in refusal(fight, line)
    do(fight, "restore Ash shield")
    do(fight, line)
    assert fight.state["up"] == "Birch"


def test_a_disabled_set_gives_no_dr_and_leaves_other_weapons_alone():
    fight = fight_of("switch Ash shield\ndisable Ash flame\ndisable Ash blast\nrestore Ash flame")
    assert needs(do(fight, "attack Ash vs Ogre Ash.hit=15"), "Ash.hit") == [11]
    assert punched(fight) == 6
    do(fight, "restore Ash blast")
    assert punched(fight) == 1


def test_a_critical_failure_with_a_member_offers_to_disable_it():
    fight = fight_of()
    assert do(fight, "attack Ash vs Ogre with=knife Ash.hit=18").warnings == []
    assert do(fight, FLAME).warnings == []
    (offer,) = do(fight, "attack Ash vs Ogre with=blast Ash.hit=18").warnings
    do(fight, FLAME)  # it is only an offer
    do(fight, offer.rpartition(": ")[2])
    assert "blast is disabled" in refusal(fight, FLAME)


def test_a_duration_locks_the_set_for_the_users_following_turns():
    fight = fight_of("start\nuse Ash theft\n")
    assert "fire: theft, locked for 2 turns" in status(fight)
    for left in ("2 more turns", "1 more turn"):
        do(fight, "next")
        assert "free in round 4" in refusal(fight, FLAME)
        do(fight, "next")
        for line in (FLAME, "switch Ash shield", "use Ash theft"):
            assert f"locked by theft for {left}; it is free in round 4" in refusal(fight, line)
        do(fight, "attack Ash vs Ogre with=knife Ash.hit=15")
    for line in ("next", "next", FLAME):
        do(fight, line)
    assert fight.state["round"] == 4
    assert "locked" not in status(fight)


def test_a_lock_stops_an_extra_attack_and_an_instant_attack_locks_nothing():
    fight = fight_of("set Ash attacks=2\nweapon Ash blast duration=1\nstart\n" + BLAST)
    assert "free in round 3" in refusal(fight, BLAST)
    assert "locked" not in status(fight_of(f"start\n{FLAME}"))


def test_a_duration_begun_from_a_wait_counts_the_turns_that_follow():
    fight = fight_of("start\nwait Ash\nuse Ash theft\n" + ROUND + "next\n" + ROUND)
    assert "1 more turn; it is free in round 4" in refusal(fight, FLAME)


def test_a_lasting_defence_works_while_it_locks_its_set():
    fight = fight_of("ability Ash shield duration=3\nswitch Ash shield\nstart\nuse Ash shield")
    assert "locked" in refusal(fight, "switch Ash flame")
    do(fight, "next")
    do(fight, "next")
    assert punched(fight) == 1


def test_the_referee_can_end_a_lock_early_but_recovering_does_not():
    fight = fight_of("start\nuse Ash theft\n" + ROUND + "disable Ash theft\nrestore Ash theft")
    assert "locked" in refusal(fight, FLAME)
    do(fight, "restore Ash theft")
    assert needs(do(fight, FLAME), "Ash.hit") == [14]


def test_a_power_outside_a_set_is_switched_on_and_off():
    fight = fight_of("ability Birch field dr=4")
    assert punched(fight, "Birch") == 2
    for line in ("start", "next"):
        do(fight, line)
    assert do(fight, "switch Birch field off").result["action"] == "ready"
    assert "field off" in status(fight)
    assert "switching it on takes a Ready" in refusal(fight, "use Birch field")
    do(fight, "set Birch max_hp=30 hp=30 st=30")
    assert punched(fight, "Birch") == 6
    for line in ("next", "switch Birch field"):
        do(fight, line)
    assert punched(fight, "Birch") == 2


def test_each_of_a_group_has_its_own_setting():
    fight = fight_of("add Imp x2\nability Imp hide set=skin dr=2\nability Imp wings set=skin\nswitch Imp2 wings")
    assert (active(fight, "Imp1"), active(fight, "Imp2")) == (["hide"], ["wings"])


def test_a_switch_is_undone():
    fight = fight_of("switch Ash shield\nundo")
    assert (active(fight), punched(fight)) == (["flame"], 6)


def shapeshifter(tmp_path):
    """The sheet's totals count every member at once, as GCS does."""

    def giving(name, **amounts):
        features = [{"type": "attribute_bonus", "attribute": key, "amount": one} for key, one in amounts.items()]
        return {"name": name, "features": features}

    forms = [
        {"name": "Plain"},
        {"name": "Cat", "children": [giving("Quick", basic_speed=1.25, parry=2), {"name": "Extra Attack"}]},
        {"name": "Bear", "children": [giving("Big", st=4, hp=2), {"name": "Injury Tolerance (Homogenous)"}]},
        {"name": "Doll", "children": [{"name": "Injury Tolerance (Unliving)"}]},
    ]
    scores = {"st": 14, "dx": 10, "iq": 10, "ht": 10, "hp": 16, "fp": 10, "basic_speed": 6.25, "basic_move": 6}
    sword = {"id": "w1", "calc": {"level": 12, "damage": "1d cut", "parry": "11"}}
    document = {
        "version": 5,
        "attributes": [{"attr_id": key, "calc": {"value": one}} for key, one in scores.items()],
        "traits": [{"name": "Forms", "container_type": "alternative_abilities", "children": forms}],
        "equipment": [{"description": "Sword", "equipped": True, "quantity": 1, "weapons": [sword]}],
    }
    path = tmp_path / "wren.gcs"
    path.write_text(json.dumps(document))
    return fight_of(f'load "{path}" as Wren\nweapon Ogre dart skill=14 damage="1d pi+"')


@pytest.mark.parametrize(
    ("form", "hp", "dodge", "parry", "injury"),
    [("Plain", 10, 8, 9, 4), ("Cat", 10, 9, 11, 4), ("Bear", 16, 8, 9, 1), ("Doll", 10, 8, 9, 1)],
)
def test_a_sheet_members_hp_speed_parry_and_tolerance_come_and_go(form, hp, dodge, parry, injury, tmp_path):
    fight = shapeshifter(tmp_path)
    for each in ("Bear", "Cat", "Doll", form):
        do(fight, f"switch Wren {each}")
    assert state_of(fight, "Wren")["hp"] == hp
    line = "attack Ogre vs Wren with=dart Ogre.hit=9"
    assert needs(do(fight, f"{line} defend=dodge Wren.dodge=7"), "Wren.dodge") == [dodge]
    assert needs(do(fight, f"{line} defend=parry Wren.parry=7"), "Wren.parry") == [parry]
    assert do(fight, f"{line} defend=none Ogre.damage=3").result["injury"] == injury
    card = do(fight, "show Wren").text
    assert ["Homogenous" in card, "Unliving" in card, "Extra Attack" in card] == [
        form == one for one in ("Bear", "Doll", "Cat")
    ]


@pytest.mark.parametrize(
    "name", ["Innate Attack", "Affliction", "Leech", "Binding", "Static", "Obscure", "Neutralize", "Flight"]
)
def test_which_of_a_sheets_traits_count_as_attacks(name, tmp_path):
    members = [{"name": "Burning Attack", "levels": 2}, {"name": name, "levels": 1}]
    traits = [{"name": "Gifts", "container_type": "alternative_abilities", "children": members}]
    path = tmp_path / "wren.gcs"
    path.write_text(
        json.dumps({"version": 5, "attributes": [{"attr_id": "st", "calc": {"value": 9}}], "traits": traits})
    )
    outcome = do(fight_of(f'load "{path}" as Wren'), f'switch Wren "{name}"')
    assert outcome.result["action"] == ("ready" if name == "Flight" else "free")


def loaded(sheet):
    return fight_of(f'load "{SHARED}/sheets/gurps/gcs-v5_{sheet}.gcs" as It side=a\nstart\nturn It')


@needs_shared
@pytest.mark.parametrize(
    ("sheet", "steps"),
    [
        ("c31r07", {"Plasma Cannon": "free", "Plasma Cannon 2": "free", "Chain Gun": "free"}),
        ("daedroth", {"Fire Breath": "free", "Poison Breath": "free"}),
        ("hunger", {"Paralytic Touch": "ready", "Drain Magicka": "free"}),
        ("couatl", {"Prismatic Jet 2": "free", "Enveloping Winds 1": "ready", "Color Spray": "ready"}),
        ("aboleth-mage", {"Magic Missile": "ready", "Dispel Magic": "free", "Wizardly Study": "ready"}),
    ],
)
def test_real_sets_are_switched_in_a_fight(sheet, steps):
    fight = loaded(sheet)
    for member, action in steps.items():
        assert do(fight, f'switch It "{member}"').result["action"] == action
        assert member in active(fight, "It")
        assert (fight.state["up"] == "It") == (action == "free")
        do(fight, "turn It")


@needs_shared
def test_a_real_members_dr_is_there_only_while_it_is_active():
    def injury(member):
        fight = loaded("aboleth-mage")
        for line in (f'switch It "{member}"', "turn Ogre"):
            do(fight, line)
        return do(fight, 'attack Ogre vs It damage="3d burn" defend=none Ogre.hit=9 Ogre.damage=14').result["injury"]

    assert injury("Magic Missile") - injury("Mage Armor 2") == 4
