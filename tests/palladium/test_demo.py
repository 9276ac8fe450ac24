"""The demo, and what the players hear of it."""

import re

from onmark.fight.demos import demo
from onmark.fight.engine import Engine
from onmark.fight.play.audience import Audience
from onmark.palladium.game import GAME


def told(lines):
    engine = Engine(seed=1)
    return engine, [engine.do(line) for line in [*demo("palladium").setup, *lines]]


def test_it_tells_the_three_cases():
    _, replies = told(demo("palladium").story)
    story = " ".join(reply.text for reply in replies)
    assert [warning for reply in replies for warning in reply.warnings] == []
    assert [reply.result["reply"] for reply in replies if "reply" in reply.result] == [*["hit"] * 3, *["cancelled"] * 2]
    for case in ("Bruiser hits Tamsin with a punch", "Deacon is dead. Deacon's reply never happens", "becomes a punch"):
        assert case in story
    assert "The hold neutralises Pip's reply" in story


def test_the_players_hear_no_number_of_a_foes():
    engine, _ = told([*demo("palladium").story, "hurt Bruiser damage=12", "heal Bruiser hp=1", "hurt Pip damage=15"])
    now = engine.now()
    heard = " ".join(map(Audience(now.moment.state).told, engine.history.entries(now.head.id, 100)))
    assert "Pip falls into a coma." in heard
    assert re.findall(r"(\w+ (?:\w+ )?)\d+", heard) == ["Tamsin has ", "Oro has "]


def test_who_comes_next_allows_for_spent_turns():
    engine, _ = told(["attack Tamsin vs Deacon defend=dodge Tamsin.hit=15 Deacon.dodge=20"])
    coming = [fighter.name for fighter in GAME.upcoming(engine.now().moment.state)]
    assert coming == ["Oro", "Pip", "Tamsin", "Bruiser", "Deacon"]
