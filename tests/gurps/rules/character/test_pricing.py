import json
from fractions import Fraction
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onmark import Refused

from helpers.support import SHARED, do, needs_shared, played


def price(words):
    return do(played("system gurps"), f"price {words}")


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("36 18 18", 44),
        ("18 18 36", 44),
        ("36, 18, 18", 44),
        ("15 15", 18),  # the dearest is paid once on a tie
        ("15 15 15", 21),
        ("30 11 11 11", 39),  # each fifth is rounded up on its own: 33 / 5 would give 37
        ("30 1", 31),
        ("30 0", 30),
        ("12", 12),
        ("40-10% 20-10% 20-10%", 44),
        ("40 -10% 20 -10%", 40),
        ("40−10% 20–10%", 40),
        ("40-50% 30", 34),  # the dearest is judged after its modifiers
        ("20+50%-10% 10", 30),  # modifiers add up; they do not compound
        ("100-50%-45% 10", 22),  # held at -80%
        ("100+20%-95% 10", 27),  # the floor is on the net
        ("50+10% 50+10%", 66),  # in floating point, 50 x 1.1 rounds up to 56
        ("15-10% 7-10%", 16),  # 13.5 is 14, and 6.3 is 7, whose fifth is 2
        ("7,5 2.5", 9),
        ("36,18", 40),
        ("36,18,18", 44),
        ("36/18/18", 44),
        ("40-12,5%,20", 39),
    ],
)
def test_the_dearest_is_paid_in_full_and_the_rest_at_a_fifth(words, total):
    assert price(words).result["total"] == total


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 500), st.integers(-120, 300)), min_size=1, max_size=6))
def test_any_set_costs_what_plain_fractions_say(members):
    *rest, dearest = sorted(ceil(base * Fraction(100 + max(percent, -80), 100)) for base, percent in members)
    result = price(" ".join(f"{base}{percent:+}%" for base, percent in members)).result
    assert result["total"] == dearest + sum((one + 4) // 5 for one in rest)
    assert result["total"] + result["saved"] == dearest + sum(rest)


def test_the_price_is_explained_line_by_line_with_what_it_saves():
    assert price("40-10% 100-90% 15-10% 7.5").text.splitlines() == [
        "The set: 45 points, which saves 33 of 78.",
        "  Ability 1: 40 with -10% = 36, the dearest, in full",
        "  Ability 2: 100 with -90% (held at -80%) = 20, a fifth: 4",
        "  Ability 3: 15 with -10% = 13.5, rounded to 14, a fifth: 3",
        "  Ability 4: 7.5, rounded to 8, a fifth: 2",
    ]


@pytest.mark.parametrize("words", ["36 x", "36 18-10", "36 10%", "1e9 2", "99999999 1", "36 nan", "1,000 18", ", ,"])
def test_a_bad_cost_is_refused(words):
    with pytest.raises(Refused, match="such as 36"):
        price(words)


TWO_SETS = """
system gurps
add Ash
weapon Ash bolt damage="2d burn" set=fire cost=36 source=super
ability Ash smoke set=Fire cost=18 source=Super
ability Ash wings set=air cost=40
ability Ash gust set=air cost=11
ability Ash luck cost=15
"""


def test_a_fighters_sets_are_priced_each_on_its_own():
    outcome = do(played(TWO_SETS), "price Ash")
    assert outcome.result["sets"] == [{"name": "fire", "cost": 40}, {"name": "air", "cost": 43}]
    assert (outcome.result["total"], outcome.result["saved"], outcome.warnings) == (83, 22, [])


def test_the_price_follows_a_correction():
    fight = played(TWO_SETS + "ability Ash smoke cost=50\nability Ash gust remove")
    assert [one["cost"] for one in do(fight, "price Ash").result["sets"]] == [58, 40]


def test_a_fighter_without_a_set_has_no_price():
    with pytest.raises(Refused, match="no alternative abilities"):
        played("system gurps\nadd Ash\nprice Ash")


@pytest.mark.parametrize(("key", "other"), [("source", "magical"), ("power", "dark")])
def test_members_that_may_not_fit_together_only_get_a_warning(key, other):
    fight = played(TWO_SETS + "weapon Ash bolt power=fire")
    added, priced = do(fight, f"ability Ash gloom set=fire cost=10 {key}={other}"), do(fight, "price Ash")
    for outcome in (added, priced):
        assert [f"differ in {key}" in warning and other in warning for warning in outcome.warnings] == [True]
    assert priced.result["total"] == 85


def test_a_sheets_nested_containers_are_priced_from_the_inside_out(tmp_path):
    def trait(name, points, *costs):
        return {"name": name, "base_points": points, "modifiers": [{"name": "Mod", "cost_adj": one} for one in costs]}

    def set_of(name, *children):
        return {"name": name, "container_type": "alternative_abilities", "children": list(children)}

    form = {"name": "Form", "children": [trait("Hide", 20), trait("Wings", 10, "+50%")]}  # 18 + 14
    outer = set_of("Gifts", form, set_of("Mists", trait("Fog", 40), trait("Haze", 20)), trait("Glow", 50, "-90%"))
    outer["modifiers"] = [{"name": "Magical", "cost_adj": "-10%"}]
    path = tmp_path / "wren.gcs"
    attributes = [{"attr_id": "st", "calc": {"value": 10}}]
    path.write_text(json.dumps({"version": 5, "attributes": attributes, "traits": [outer]}))
    outcome = do(played(f'system gurps\nload "{path}" as Wren'), "price Wren")
    assert outcome.result["total"] == (36 + 4) + 7 + 2
    assert "    Haze: 20 with Magical -10% = 18, a fifth: 4" in outcome.text.splitlines()


@needs_shared
@pytest.mark.parametrize(
    ("sheet", "costs"),
    [("c31r07", [297, 297]), ("couatl", [91]), ("aboleth-mage", [82]), ("hunger", [56]), ("daedroth", [43])],
)
def test_real_sets_cost_what_gcs_stored_even_with_its_totals_wiped(sheet, costs, tmp_path):
    document, stored = json.loads((SHARED / f"sheets/gurps/gcs-v5_{sheet}.gcs").read_text("utf-8")), []

    def wipe(rows):
        for row in rows:
            points = row.get("calc", {}).pop("points", None)
            if row.get("container_type") == "alternative_abilities":
                stored.append(points)
            wipe(row.get("children", []))

    wipe(document["traits"])
    path = tmp_path / "sheet.gcs"
    path.write_text(json.dumps(document))
    outcome = do(played(f'system gurps\nload "{path}" as It'), "price It")
    assert [one["cost"] for one in outcome.result["sets"]] == stored == costs
