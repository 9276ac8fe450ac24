"""Tokens, names, suggestions, help and the referee's `!`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onmark import AgainstRules, Fight, Refused
from onmark.core.text import unprintable
from onmark.fight.language import language_of
from onmark.language.tokens import quote, split

from helpers.support import conditions, do, needs, played, state_of

CAST = """
system gurps
add Al side=Heroes
add Alma side=heroes
add Zoë side=heroes
add "Doctor Night" side=foes
add Mook x12 side=foes
"""


@pytest.mark.parametrize(
    ("line", "tokens"),
    [
        ('a "b c"  d=e # f', ["a", "b c", ("d", "e")]),
        ("a “b c” «d e» ‘f g’ 'h i'", ["a", "b c", "d e", "f g", "h i"]),
        ("O'Hara D’Arcy 'Tis 'twas", ["O'Hara", "D’Arcy", "'Tis", "'twas"]),
        ("'Bob's axe'", ["Bob's axe"]),
        ('"say ""when""" "#1" "a=b" "!"', ['say "when"', "#1", "a=b", "!"]),
        ("hp = 10\u00a0with=a, b", [("hp", "10"), ("with", "a,b")]),
        ('with="a b", "c d" e', [("with", "a b,c d"), "e"]),
        ("hp=10, dx=12, A.hit=9, 10", [("hp", "10"), ("dx", "12"), ("A.hit", "9,10")]),
        ('a="" b="c," d', [("a", ""), ("b", "c,"), "d"]),
        ('\ufeff"Dr. X".hit=9', [("Dr. X.hit", "9")]),
    ],
)
def test_tokens(line, tokens):
    assert [one.text if one.key is None else (one.key, one.text) for one in split(line).tokens] == tokens


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('add "Ash', "never closed"),
        ("=3", "no key"),
        ("add Ash side= hp=3", "side= lacks a value"),
        ("show\nshow", "one line"),
        ("add A\x1b[2J", "control character"),
        ("set Ash ! hp=3", "only a reason"),
    ],
)
def test_broken_lines(line, cause):
    with pytest.raises(Refused, match=cause):
        split(line)


def test_the_bang_is_no_part_of_the_line():
    assert split('set A hp=1, ! "too far" # x')[1:] == (True, "too far", "set A hp=1")


@given(st.text(st.sampled_from("a1 .,=#!\"'“”‘’«-é龍")).filter(lambda text: not unprintable(text)))
def test_any_text_can_be_quoted(text):
    assert [token.text for token in split(f"a {quote(text)} b={quote(text)} c").tokens] == ["a", text, text, "c"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("AL", ["Al"]),
        ("alm", ["Alma"]),
        ("zoe", ["Zoë"]),
        ("ZOE\u0308", ["Zoë"]),
        ("night", ["Doctor Night"]),
        ("mook1", ["Mook1"]),
        ("mook2,mook11", ["Mook2", "Mook11"]),
        ("mo", [f"Mook{number}" for number in range(1, 13)]),
        ("HEROES", ["Al", "Alma", "Zoë"]),
    ],
)
def test_who_is_meant(typed, meant):
    fight = played(f"{CAST}SET {typed} +Prone")
    assert [name for name in fight.state["fighters"] if conditions(fight, name)] == meant


@pytest.mark.parametrize("system", ["gurps", "hero6", "palladium"])
@pytest.mark.parametrize(
    "name",
    [
        *(
            "龍",
            "Ярослав",
            "ليلى",
            "hidden",
            "vs",
            "next",
            "auto",
            "7",
            "x6",
            "-prone",
            "!",
            "#1",
            "a=b",
            "{who}",
            "[b]",
        ),
        "Dr. X",
        "Smith, John",
        'Al "Ace" O\'Neil',
        "A.hit",
    ],
)
def test_any_name_can_fight(system, name):
    fight, typed = played(f"system {system}\nadd Other\nadd {quote(name)}"), quote(name)
    miss = 2 if system == "palladium" else 16
    outcome = do(fight, f"attack {typed} vs Other {typed}.hit={miss}")
    assert (outcome.rolls[0]["who"], outcome.rolls[0]["total"]) == (name, miss)
    assert name in outcome.text
    assert name in do(fight, f"attack Other vs {typed} Other.hit={miss}").text
    assert f"{name}.hit is {miss - 1}, not {miss}" in do(fight, f"amend {typed}.hit={miss - 1}").text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("atack Al vs Zoë", "did you mean attack"),
        ("attack Amla vs Zoë", "did you mean Alma"),
        ("attack a vs Zoë", "could be Al or Alma"),
        ("attack Al vs Zoë rnage=3", "did you mean range"),
        ("attack Al vs Zoë Al.hti=3", "did you mean .*hit"),
        ("attack Al vs Zoë defend=dogde", "did you mean dodge"),
        ("set Al +prnoe", "did you mean prone"),
        ("attack Al", "vs TARGETS is missing"),
        ("attack Mook Mook3 vs Al", "Mook3 is named twice"),
        ("add Bo hp=3 HP=4", "hp is given twice"),
        ("add Bo hp", "hp needs a value"),
        ("add Big Bo", "quotes hold a value with spaces"),
        ("add ALMA", "already here"),
        ('add " "', "cannot be empty"),
        ("attack Al vs Zoë Al.hit=19", "3d6 cannot show 19"),
        ("attack Al vs Zoë Al.hit=9,", "lacks a total"),
        ("system hero5", "already a gurps fight"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(line, cause):
    fight = played(CAST)
    before = fight.do("show")
    with pytest.raises(Refused, match=cause):
        fight.do(line)
    after = fight.do("show")
    assert (after.entry, after.state) == (before.entry, before.state)


def test_keys_flags_and_dice_come_in_any_order():
    lines = "attack Al vs Zoë mod=2 retreat Al.hit=9 Zoë.dodge=5", "attack al VS. zo zo.DODGE=5 al.hit=9 RETREAT Mod=2"
    one, other = (do(played(CAST), line) for line in lines)
    assert one.rolls == other.rolls and needs(one, "Al.hit") == [12]


def test_more_of_a_group_carry_on_its_numbers():
    fight = played(f"{CAST}add mook ×2\nset mo hp=3")
    assert state_of(fight, "mook14")["hp"] == state_of(fight, "Mook1")["hp"] == 3


def test_the_game_comes_first():
    with pytest.raises(Refused, match="choose the game first"):
        Fight().do("add Ash")


@pytest.mark.parametrize("system", ["gurps", "hero5", "palladium"])
def test_help_covers_every_command_key_and_die(system):
    fight, language = played(f"system {system}"), language_of(system)
    overview, dice = fight.do("help").text, fight.do("help dice").text
    for verb, command in language.commands.items():
        detail = fight.do(f"help {verb}").text
        assert verb in overview and command.help in detail
        assert [key.name for key in command.keys if key.name not in detail] == []
    assert [die for die in language.dice if f"Name.{die}=" not in dice] == []
    with pytest.raises(Refused, match="did you mean attack"):
        fight.do("help atack")


TURNS = "system gurps\nadd Ash speed=7\nadd Bo speed=5\nstart"


def test_a_broken_rule_can_be_forced_and_both_answers_are_logged():
    fight = played(TURNS)
    with pytest.raises(AgainstRules) as refusal:
        fight.do("attack Bo vs Ash Bo.hit=16")
    outcome = do(fight, 'attack Bo vs Ash Bo.hit=16 ! "he saw it coming"')
    assert "he saw it coming" in outcome.text and str(refusal.value) in fight.do("log").text
    assert outcome.state["up"] == "Ash"


def test_a_bang_alone_forces_only_the_line_just_refused():
    fight = played(TURNS)
    with pytest.raises(AgainstRules):
        fight.do("attack Bo vs Ash Bo.hit=16")
    assert "Bo misses Ash. Referee's ruling: why not" in fight.do("! why not").text
    with pytest.raises(Refused, match="there is none"):
        fight.do("!")


def test_a_second_start_is_forced_back_to_round_1():
    fight = played(f"{TURNS}\nnext\nnext\nnext")
    with pytest.raises(AgainstRules):
        fight.do("start")
    state = fight.do("start !").state
    assert (state["round"], state["up"]) == (1, "Ash")
