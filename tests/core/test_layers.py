"""What is cleared follows from where a field is declared."""

from msgspec import Struct

from onmark.core.layers import resetter


class Lasting(Struct):
    scars: int = 0


class Passing(Lasting):
    blocks: int = 0
    foes: list[str] = []


def test_only_the_layers_own_fields_go_back_to_their_defaults():
    one, other, forget = Passing(3, 2, ["Bo"]), Passing(), resetter(Passing)
    forget(one)
    forget(other)
    assert one == Passing(scars=3) and one.foes is not other.foes
