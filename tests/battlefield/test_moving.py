from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from onmark.battlefield.course import Gait
from onmark.battlefield.hexes import HEADINGS, away_from, towards, within
from onmark.battlefield.paths import cheapest, reachable, within_budget
from onmark.battlefield.shoves import retreats, shove
from onmark.core.errors import AgainstRules
from onmark.core.table import Table
from onmark.game.battlefield.moving import route_to, walk

from helpers.maps import field_after

FACED = Gait(budget=6, backward=2, turn=1, rough=1, crowded=1, shares=True, one_hex=True, free_turn_within=3)
SOUTH = HEADINGS["s"]


def cost(script, to, gait=FACED, facing=None):
    route = cheapest(field_after(script), "Ada", to, gait, facing)
    return route and route.cost


@pytest.mark.parametrize(
    ("script", "to", "wanted"),
    [
        ("", "C8", 6),
        ("", "C9", 7),
        ("", "C1", 2),
        ("terrain rough hex=B2,B3,C3,D2,D3", "C4", 3),
        ("terrain drop hex=C3 depth=2", "C4", 3),
        ("terrain drop hex=C3 depth=2", "C3", None),
        ("terrain drop hex=C3 depth=2\nplace Ada height=1", "C4", 2),
        ("place Cy hex=C3", "C3", 2),
        ("place Bo hex=C3", "C3", 1),
        ("place Bo hex=C3", "C4", 3),
        ("object Crate hex=C3 hp=5 low", "C4", 3),
        ("wall 0/3.2 17.8/3.2", "C5", None),
        ("wall 0/3.2 17.8/3.2 window", "C5", None),
        ("wall 0/3.2 17.8/3.2 door", "C5", None),
        ("wall 0/3.2 17.8/3.2 door\ndoor C3 open", "C5", 3),
    ],
)
def test_the_cheapest_way(script, to, wanted):
    assert cost(script, to) == wanted


def test_the_facing_at_the_end_is_paid_for_past_half_the_budget():
    assert cost("", "C5", facing="n") == 3 and cost("", "C6", facing="se") == 4 and cost("", "C6", facing="n") == 6


def test_one_hex_is_always_possible():
    assert cost("", "C1", replace(FACED, budget=1)) == 1
    assert cost("", "C1", replace(FACED, budget=1, one_hex=False)) == 2
    assert cost("", "C1", replace(FACED, backward=inf, turn=inf)) > 2


@pytest.mark.parametrize("gait", [FACED, Gait(budget=4, rough=1)], ids=["facings", "hexes"])
def test_the_reachable_hexes_are_those_with_a_route_within_the_budget(gait):
    field = field_after("wall 1/3.2 5/3.2\nterrain rough hex=E2,F2\nplace Bo hex=B2\nplace Cy hex=D2")
    routes = {hex: cheapest(field, "Ada", hex, gait) for hex in within("C2", 7)}
    wanted = {hex: route.cost for hex, route in routes.items() if route and route.cost <= gait.budget}
    assert {hex: reach.cost for hex, reach in reachable(field, "Ada", gait).items()} == wanted
    assert {hex: route.cost for hex in routes if (route := within_budget(field, "Ada", hex, gait))} == wanted
    assert len(wanted) > 10


@pytest.mark.parametrize("seed", range(6))
def test_in_a_crowd_there_is_a_way_to_every_reachable_hex_and_to_no_other(seed):
    blank = field_after().map
    ground = [hex for hex in sorted(within("C2", 4)) if hex != "C2" and hex in blank]
    taken = Random(seed).sample(ground, len(ground) // 2)
    lines = [f"add Foe x{len(taken)} side=b", *(f"place Foe{n} hex={hex}" for n, hex in enumerate(taken, 1))]
    field, gait = field_after("\n".join(lines)), Gait(budget=inf, shares=True)
    with_a_way = {hex for hex in ground if cheapest(field, "Ada", hex, gait)}
    assert with_a_way == set(ground) & set(reachable(field, "Ada", gait)) and with_a_way


def test_a_hidden_foe_blocks_no_path():
    state = field_after("place Bo hex=C3\nset Bo hidden").state
    ada, table = state.fighters["Ada"], Table()
    route = route_to(state, table, ada, "C5", FACED)
    assert walk(state, table, ada, route, steps=2) == 2 and state.figure(ada).hex == "C4"
    step = Gait(budget=1, shares=True)
    walk(state, table, ada, route_to(state, table, ada, "D3", step, "ne"))
    assert (state.figure(ada).hex, state.figure(ada).facing) == ("D3", "ne")
    with pytest.raises(AgainstRules, match="costs 2, and Ada has 1"):
        route_to(state, table, ada, "D5", step, "ne")


@pytest.mark.parametrize(
    ("script", "ends", "stopped_by"),
    [
        ("", "C6", None),
        ("wall 0/4.2 9/4.2", "C4", "wall"),
        ("object Crate hex=C5 hp=5 low", "C4", "object"),
        ("place Bo hex=C4", "C3", "figure"),
        ("terrain drop hex=C4,C5 depth=7", "C4", "drop"),
        ("place Ada hex=C19", "C20", "edge"),
    ],
)
def test_a_shove_says_what_stopped_it(script, ends, stopped_by):
    field = field_after(script)
    found = shove(field, "Ada", SOUTH, 4)
    assert (field.figure("Ada").hex, found.stopped_by and found.stopped_by.kind) == (ends, stopped_by)
    assert found.fell == -field.figure("Ada").height == (7 if stopped_by == "drop" else 0)


def test_what_gives_way_lets_him_go_on_and_the_edge_does_no_harm():
    field, hit = field_after("place Ada hex=C16\nobject Pane hex=C18 hp=1"), []
    found = shove(field, "Ada", SOUTH, 9, collide=lambda what, come: not hit.append((what.name, come)))
    assert hit == [("Pane", 1)] and found.path == ["C17", "C18", "C19", "C20"]


def test_he_goes_away_from_the_middle_of_those_who_hit():
    field = field_after("place Ada hex=H8")
    assert shove(field, "Ada", away_from(["G8", "I8"], "H8"), 2).path == ["H9", "H10"]


def test_a_launch_flies_over_and_lands_where_there_is_room():
    script = "terrain drop hex=C3 depth=9\nobject Car hex=C4 hp=9 low\nplace Bo hex=C6"
    for hexes, ends in ((5, "C7"), (4, "C5"), (1, "C3")):
        field = field_after(script)
        assert shove(field, "Ada", towards("C2", "C7"), hexes, flying=True).fell == (9 if ends == "C3" else 0)
        assert field.figure("Ada").hex == ends


def test_a_retreat_is_straight_away_if_that_is_free_and_the_edge_stops_it():
    assert retreats(field_after(), "Ada", "C1") == ["C3", "D2", "B2"]
    assert retreats(field_after("place Cy hex=C3\nterrain drop hex=D2 depth=1"), "Ada", "C1") == ["B2"]
    assert retreats(field_after("place Ada hex=C1"), "Ada", "C2") == []


@pytest.mark.parametrize(
    "change",
    [
        "terrain rough hex=C3",
        "terrain drop hex=C3 depth=2",
        "place Cy hex=C3",
        "place Bo hex=C3",
        "place Bo hex=C8",
        "place Ada facing=n",
        "object Crate hex=C3 hp=5 low",
        "wall 0/3.2 17.8/3.2",
        "wall 0/3.2 17.8/3.2 door",
    ],
)
def test_a_way_that_was_found_before_is_not_given_once_the_map_has_changed(change):
    gait = replace(FACED, shares=False)
    before, after = field_after(""), field_after(change)
    assert reachable(before, "Ada", gait) != reachable(after, "Ada", gait)
    assert within_budget(before, "Ada", "C8", gait) != within_budget(after, "Ada", "C8", gait)
