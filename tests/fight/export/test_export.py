from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from onmark import AgainstRules, Refused
from onmark.fight.engine import Engine
from onmark.fight.play.context import Permissions
from onmark.language.tokens import quote

from helpers.support import played

NIGHT = """
system palladium
option players=heroes
add Ash side=heroes hp=20 sdc=30
add Brute side=foes hp=777 sdc=555
add Lurker side=foes hidden
start Ash.initiative=20 Brute.initiative=10 Lurker.initiative=1
attack Ash vs Brute defend=none Ash.hit=15 Ash.damage=3
note "the floor is trapped"
note "the lights fail" public
"""


class Shown(HTMLParser):
    """What a browser would make of a page."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def shown(fight, words):
    text = fight.do(f"export {words}").text
    if words.startswith("markdown"):
        text = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return Shown(text)


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_the_referees_log_has_everything(form):
    text = shown(played(NIGHT), form).text
    for part in ("Round 1", "7. ", "Lurker", "552", "Ash.hit", "called 15", "the floor is trapped"):
        assert part in text


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_the_players_log_has_only_what_they_heard(form):
    text = shown(played(NIGHT), f"{form} players").text
    assert all(part in text for part in ("Round 1", "hits Brute", "the lights fail"))
    assert [part for part in ("Lurker", "552", "777", "Ash.hit", "trapped", "7. ") if part in text] == []


@pytest.mark.parametrize("form", ["page", "script"])
def test_what_shows_everything_has_no_players_version(form):
    with pytest.raises(Refused, match="only the log"):
        played(NIGHT).do(f"export {form} players")


@pytest.mark.parametrize("form", ["markdown", "markdown players", "html", "html players", "page"])
def test_users_text_stays_text(form):
    fight, usual = played(NIGHT), shown(played(NIGHT), form).tags
    names = ["<script>x()</script>", "*a* _b_ `c` ~~d~~", "[e](f) ![g](h)", "# i", "1. j", "- k", "&amp; \\* {{7*7}}"]
    for name in names:
        fight.do(f"add {quote(name)}")
    page = shown(fight, form)
    assert page.tags == usual
    assert [name for name in names if name not in page.text] == []


def test_the_page_gives_each_fighter_a_line_and_a_card():
    fight = played(NIGHT + 'add Mook x3 hp=9\nweapon Mook cosh damage="2D4"')
    text = shown(fight, "page").text
    assert all(part in text for part in ("Brute is up", "SDC 552/555", "Mook1", "Mook2", "Mook3", "players=heroes"))
    assert (text.count("HP 9/9"), text.count("cosh: 2D4")) == (3, 1)


def test_a_file_is_replaced_only_when_forced(tmp_path):
    fight, log = played(NIGHT), tmp_path / "log.md"
    log.write_text("mine")
    with pytest.raises(AgainstRules, match="is there already"):
        fight.do(f"export markdown {quote(str(log))}")
    assert log.read_text() == "mine"
    fight.do("!")
    assert log.read_text("utf-8") == fight.do("export markdown").text + "\n"


def test_a_fight_file_is_never_replaced(tmp_path):
    with played(NIGHT, path=tmp_path / "f") as fight:
        before = (tmp_path / "f").read_bytes()
        with pytest.raises(Refused, match="never replaces"):
            fight.do(f"export html {quote(str(tmp_path / 'f'))} !")
    assert (tmp_path / "f").read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(Refused, match="No such file or directory"):
        played(NIGHT).do(f"export html {quote(str(tmp_path / 'gone' / 'log.html'))}")


def test_no_file_is_written_where_none_may_be_named(tmp_path):
    engine = Engine()
    engine.do("system palladium")
    with pytest.raises(Refused, match="files cannot be named"):
        engine.do(f"export html {quote(str(tmp_path / 'log.html'))}", Permissions(None))
    assert list(tmp_path.iterdir()) == []
