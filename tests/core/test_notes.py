"""What the players hear of a note."""

import pytest

from onmark.core.notes import arithmetic, read_aloud
from onmark.core.recorder import Recorder
from onmark.core.state import Fighter

ASH, OGRE = Fighter(name="Ash"), Fighter(name="Ogre")


def noted(how, *wording, **facts):
    table = Recorder(lambda _: None)
    getattr(table, how)(*wording, **facts)
    return table.steps[0]


def heard(note, hidden=()):
    return note.for_players({"Ash"}, hidden)


def test_numbers_are_heard_only_of_their_own_side():
    own, foe = (noted("tell", "{who} is hit[ for {injury}].", who=who, injury=6) for who in (ASH, OGRE))
    assert (heard(own), heard(foe), foe.text()) == ("Ash is hit for 6.", "Ogre is hit.", "Ogre is hit for 6.")


def test_a_number_outside_brackets_withholds_the_note():
    assert heard(noted("tell", "{who} have {hp} left.", who=[ASH, OGRE], hp=6)) is None


def test_nothing_is_heard_of_someone_hidden_now_or_at_the_time():
    assert heard(noted("tell", "{who} moves.", who=OGRE), hidden={"Ogre"}) is None
    assert heard(noted("tell", "{who} moves.", who=Fighter(name="Ogre", hidden=True))) is None


@pytest.mark.parametrize("how", ["confide", "ruling", "warn"])
def test_the_referees_notes_are_never_heard(how):
    assert heard(noted(how, "{who} is cursed.", who=ASH)) is None


def test_a_name_is_never_taken_for_wording():
    note = noted("tell", "{who} falls[ {yards:yard}].", who=Fighter(name="[{yards}]"), yards=1)
    assert (note.text(), heard(note)) == ("[{yards}] falls 1 yard.", "[{yards}] falls.")


def test_the_arithmetic_is_kept_apart_from_the_line_to_read_aloud():
    steps = [noted("explain", "B419", "Shock is {shock:+}.", shock=-2), noted("tell", "{who} reels.", who=ASH)]
    assert (read_aloud(steps), arithmetic(steps)) == ("Ash reels.", ["Shock is -2. (B419)"])


def test_an_abbreviation_at_the_end_of_a_sentence_has_one_full_stop():
    note = noted("tell", "{who} has[ {left} {pool}]. So has {other}.", who=ASH, left=3, pool="S.D.C.", other=OGRE)
    assert note.text() == "Ash has 3 S.D.C. So has Ogre."
