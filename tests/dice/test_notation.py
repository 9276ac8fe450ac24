from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onmark.dice.notation import Dice, leading_dice, parse_dice

HANDFULS = st.builds(
    Dice, st.integers(1, 3), st.sampled_from([4, 6, 8]), st.integers(-9, 9), st.integers(1, 10), st.booleans()
)


@pytest.mark.parametrize(
    ("dice", "spellings"),
    [
        (Dice(1, add=-1), ["1d-1", "1D6-1", "1d–1", "1d6 − 1", " d6-1 ", "1 d6—1", "1d+1-2"]),
        (Dice(6, times=3), ["6d×3", "6dx3", "6D6 X 3", "6d*3"]),
        (Dice(2, half=True), ["2½d6", "2 1/2d6", "2.5d6", "2,5D6", "2 ½ d6"]),
        (Dice(0, half=True), ["½d6", "1/2d6"]),
        (Dice(2, add=4, times=10), ["2D6x10+4"]),
        (Dice(2, add=40, times=10), ["2D6+4x10"]),
        (Dice(1, 4, times=1000), ["1D4x1,000", "1d4x1000"]),
        (Dice(0, add=5), ["5", "+5"]),
    ],
)
def test_dice_mean_what_they_say(dice, spellings):
    assert {text: parse_dice(text) for text in spellings} == dict.fromkeys(spellings, dice)


@pytest.mark.parametrize(
    "text", ["", "x", "2d+", "2d+1d", "1d6+1.5", "2.25d6", "1001d", "1d0", "1d1001", "1dx0", "1d+1000001", "9" * 5000]
)
def test_what_is_not_wholly_dice_is_refused_briefly(text):
    with pytest.raises(ValueError, match=r"^.{10,120}$"):
        parse_dice(text)


def test_the_rest_of_a_damage_is_left_as_written():
    assert leading_dice("5d(2) Cr dkb") == (Dice(5), "(2) Cr dkb")


@given(HANDFULS)
def test_dice_are_written_as_they_are_read(dice):
    assert parse_dice(str(dice)) == dice


@given(HANDFULS)
def test_chances_totals_and_rolls_agree_with_counting_the_faces(dice):
    faces = [range(1, dice.sides + 1)] * dice.count + [range(1, dice.sides // 2 + 1)] * dice.half
    ways = Counter(sum(fall) * dice.times + dice.add for fall in product(*faces))
    assert dice.chances() == pytest.approx({total: way / ways.total() for total, way in ways.items()})
    for total in range(min(ways) - 2, max(ways) + 3):
        if total in ways:
            assert dice.read(str(total)) == total
        else:
            with pytest.raises(ValueError, match=f"cannot show {total}"):
                dice.read(str(total))
    random = Random(1).random
    assert {dice.roll(random) for _ in range(30)} <= set(ways)


def test_a_total_below_the_least_counts_as_the_least():
    assert [Dice(1, add=-3, least=1).read(total) for total in ("-2", "1", "3")] == [1, 1, 3]
