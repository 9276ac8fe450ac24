import pytest

from onmark import Refused
from onmark.language.kinds import read_number, read_time, read_whole

from helpers.support import played


@pytest.mark.parametrize(("text", "number"), [("6,25", 6.25), ("6.25", 6.25), ("–2", -2), (",5", 0.5), ("６", 6)])
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize("text", ["nan", "inf", "1e9", "6,250", "6.2.5", "", "1_0", "1000001"])
def test_doubtful_numbers_are_refused(text):
    with pytest.raises(ValueError):
        read_number(text)


def test_a_whole_number_is_never_cut_short():
    assert read_whole("10,000") == 10_000
    for text in ("6,25", "6.5", "12abc"):
        with pytest.raises(ValueError, match="not a whole number"):
            read_whole(text)


def test_lengths_of_time():
    assert [read_time(text) for text in ("1 Week", "a day and 2 hrs", "1,5 min")] == [604_800, 93_600, 90]
    with pytest.raises(Refused, match="fortnight"):
        read_time("1 fortnight")


def test_they_read_alike_on_a_line():
    fight = played("system gurps\nadd Ash speed=6,25\nweapon Ash knife skill=12 damage=“1D6–1 cut”")
    card = fight.do("show Ash").result
    assert (card["stats"]["speed"], card["weapons"][0]["damage"]) == (6.25, "1d-1 cut")
