from io import BytesIO
from random import Random

from PIL import Image

from onmark.battlefield import fog
from onmark.battlefield.field import Field
from onmark.battlefield.hexes import hex_at
from onmark.battlefield.state import Picture, Scale
from onmark.fight.play.audience import Audience
from onmark.game.battlefield.svg import as_svg
from onmark.game.battlefield.view import players_view
from onmark.sheets.maps.pictures import only_seen

from helpers.maps import engine_after, field_after, picture

TWO_ROOMS = """system gurps
option players=a fog=on
map 20x20
wall 0/6.2 17.8/6.2 door
wall 3/15 9/15
add Ada side=a
add Bo side=b
add Lurker side=b hidden
object Idol hex=E10 hp=5 low
place Ada hex=C2
place Lurker hex=D3
place Bo hex=C12"""


def view(engine):
    moment = engine.now().moment
    return players_view(moment.game, moment.state, Audience(moment.state).hidden)


def test_the_players_get_only_what_their_side_has_seen():
    engine = engine_after(TWO_ROOMS)
    before = view(engine)
    assert [token.name for token in before.tokens] == ["Ada"] and not before.walls and not before.props
    assert "C6" in before.seen and "C7" not in before.seen
    assert not any(word in as_svg(before) for word in (">Bo", "Lurker", "Idol"))
    assert fog.never_seen(engine.now().moment.state) == {"Bo", "Lurker"}
    engine.do("door C6 open")
    assert [token.name for token in view(engine).tokens] == ["Ada", "Bo"] and view(engine).walls
    engine.do("door C6 shut")
    assert "C12" in view(engine).seen and [token.name for token in view(engine).tokens] == ["Ada"]
    assert fog.never_seen(engine.now().moment.state) == {"Lurker"}
    engine.do("undo"), engine.do("undo")
    assert view(engine) == before


def test_with_no_fog_only_the_hidden_are_kept_back():
    found = view(engine_after(TWO_ROOMS + "\noption fog=off"))
    assert [token.name for token in found.tokens] == ["Ada", "Bo"] and found.seen is None


def test_the_ground_that_is_seen_is_that_with_a_clear_line():
    random = Random(3)
    walls = [" ".join(f"{random.uniform(0, 17):.2f}/{random.uniform(0, 20):.2f}" for _ in range(2)) for _ in range(3)]
    state = field_after("\n".join([*(f"wall {wall}" for wall in walls), "object Pillar hex=D3,D2 hp=9"])).state
    every = [hex_at(column, row) for column in range(20) for row in range(20)]
    for hex in ("C2", "K11", "T1", "B19"):
        state.map.seen, state.map.figures["Ada"].hex = "", hex
        fog.look_around(state, ["Ada"])
        clear = {other for other in every if Field(state).is_clear(hex, other)}
        assert fog.seen_hexes(state.map) == clear and 10 < len(clear) < 400


def test_the_picture_is_blank_where_nobody_has_looked():
    data = only_seen(picture(colour="white"), Picture("", 10, 8, 5), Scale(5, 5, "foot", "feet"), ["A1"])
    image = Image.open(BytesIO(data))
    assert min(image.getpixel((5, 5))) > 200 and max(image.getpixel((60, 60))) < 50


def test_a_foes_move_is_told_only_if_it_ends_in_sight():
    def heard(*lines):
        engine = engine_after("\n".join([TWO_ROOMS, "place Bo hex=C4", *lines]))
        return Audience(engine.now().moment.state).told(engine.context().history.entry(engine.now().head.id))

    assert heard("move Bo to=C5").startswith("Bo moves to C5")
    assert heard("place Bo hex=C12") == heard("place Bo hex=C12", "move Bo to=C13") == ""
    assert heard("move Lurker to=D4") == ""
