"""What the controls of the card and of Simulate stand for."""

import html
import re

COPIED = """system gurps
add Ash side=heroes
add Thug x2 side=foes
add Ogre side=foes
copy Ogre x2"""


def panel(served, name, *about):
    return html.unescape(served.referee.get(f"/table/panels/{name}", params={"about": about}).json()["html"])


def test_copies_are_not_taken_for_their_original(serve):
    served = serve(COPIED)
    variants = re.findall(r'value="remove ([^"]+)"', panel(served, "simulate"))
    assert variants == ["Ash", "Ogre", "Thug", "Ogre1 Ogre2"]
    card = panel(served, "fighter", "Ogre1", "Ogre2")
    assert re.findall(r'aria-pressed="true">(\w+)', card) == ["Ogre1", "Ogre2"]
    assert not re.search(r'"actor": ?\["Ogre"\]', card)
    assert re.search(r'"actor": ?\["Thug"\]', panel(served, "fighter", "Thug1", "Thug2"))
    form = {"form": {"verb": ["weapon"], "was": ["add"]}, "slot": "quick"}
    assert "<code>weapon Ogre2</code>" in served.referee.post("/table/compose", json=form).json()["html"]


def test_a_small_form_insists_only_on_what_its_line_needs(serve):
    card = panel(serve(COPIED), "fighter", "Ash")
    required = re.findall(r'<input id="small-([^"]+)-0-in"[^>]* required', card)
    assert "spend-w.name" in required and not any(one.startswith("copy") or "-k." in one for one in required)
