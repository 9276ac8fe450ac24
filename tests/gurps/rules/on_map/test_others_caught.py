"""A line's results are those of its target, or of the foes at its hex."""

import pytest

from helpers.support import played, state_of

SCENE = """
system gurps
option critical_tables=off
map 12x20
add Ash side=a speed=7
weapon Ash bomb skill=16 damage="12 cr ex nkb" ranged
weapon Ash flame skill=16 damage="6 burn" ranged area radius=2
weapon Ash gun skill=14 damage="4 pi" ranged rof=10
spell Ash fire kind=area skill=16 energy=1 damage="6 burn"
add Pal side=a hp=50
add Bo side=b hp=50
add Cy side=b hp=50
place Ash hex=C2
place Pal hex=C7
place Bo hex=C8
place Cy hex=C9
"""


def lost(fight, name):
    return 50 - state_of(fight, name)["hp"]


def test_an_area_aimed_at_a_foe_counts_only_him():
    fight = played(SCENE)
    result = fight.do("attack Ash vs Bo with=flame defend=none Ash.hit=7").result
    assert [lost(fight, name) for name in ("Pal", "Bo", "Cy")] == [6, 6, 6]
    assert result["injury"] == 6 and result["hit_friend"]


@pytest.mark.parametrize(
    "line", ["attack Ash hex=C8 with=flame Ash.hit=10", "cast Ash fire hex=C8 radius=2 Ash.cast=5"]
)
def test_an_area_aimed_at_a_hex_counts_the_foes(line):
    fight = played(SCENE)
    result = fight.do(line).result
    assert lost(fight, "Pal") == 6 and result["injury"] == 12 and result["hit_friend"]


def test_the_odds_at_a_hex_give_the_chance_to_drop_a_foe():
    fight = played(f"{SCENE}set Bo hp=1 max_hp=1")
    assert fight.do("odds attack Ash hex=C8 with=flame").view.chances["drop"] > 0.9


@pytest.mark.parametrize("line", ["attack Ash vs Bo with=gun all_out=suppress", "suppress Ash with=gun hex=C8"])
def test_the_odds_of_suppression_fire_give_the_risk_to_a_friend_and_leave_out_his_wounds(line):
    odds = played(f"{SCENE}set Bo dr=50\nset Cy dr=50\nset Pal max_hp=1 hp=1").do(f"odds {line}").view
    assert odds.chances["hit_friend"] > 0.1 and not odds.chances.get("drop")
    assert list(odds.distributions["injury"]) == [0]


def test_an_area_spell_is_resisted_if_every_foe_resists():
    fight = played(f"{SCENE}spell Ash sleep kind=area skill=16 energy=1 resist=HT helpless lasts=9")
    assert fight.do("cast Ash sleep hex=C8 radius=2 Ash.cast=9 Bo.resist=3 Cy.resist=3 Pal.resist=17").result[
        "resisted"
    ]
