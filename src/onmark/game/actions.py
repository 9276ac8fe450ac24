"""What a fighter can do now, as data. The composer, the phone, `plans` and the simulated players all draw from it."""

from typing import Any, Literal

from msgspec import Struct

Heading = Literal["attack", "spell", "power", "maneuver", "gear", "teamwork"]
Aim = Literal["", "foe", "friend", "anyone", "hex"]


class Value(Struct, frozen=True):
    """One setting of an option."""

    value: str  # as it is typed after `key=`
    label: str  # in the players' words
    price: str = ""  # "-7 to hit", "5 more END"


class Option(Struct, frozen=True):
    """A key that applies to an action. With no `values` it is a flag, or a box of the key's own kind."""

    key: str
    label: str  # "Deceptive Attack"
    price: str = ""
    values: tuple[Value, ...] = ()
    usual: str = ""  # what leaving it alone comes to: "torso"
    common: bool = False  # it is kept in sight; the rest fold away


class Action(Struct, kw_only=True):
    """Its line is the verb and `values`, with the target and the chosen options put in."""

    heading: Heading
    label: str  # "Broadsword", "All-Out Defense"
    numbers: str = ""  # "14, 2d+1 cut; 5 shots left"
    verb: str
    values: dict[str, Any]  # the words and keys that are settled, as a `Line` holds them
    aim: Aim = ""  # at whom or what it is still to be pointed
    target: str = ""  # the word or key of the verb that takes that
    several: bool = False  # it is an area with no map, so all who are in it are named
    options: list[Option] = []
    begun: bool = False  # he is in the middle of it, so his turn opens on it
    moot: tuple[str, ...] = ()  # those of the referee's own keys that would do nothing for it
    why_not: str = ""  # the rule's own reason, if he cannot do it even in his turn


class Answer(Struct, kw_only=True):
    """One way to meet a question, such as a dodge with a retreat."""

    choice: str  # one of the question's choices
    flags: tuple[str, ...] = ()  # those that join the waiting line with it
    label: str  # "Dodge and drop"
    needs: int | None = None
    price: str = ""  # "costs the next attack"


class Decision(Struct):
    """One line that the table has chosen to play. A turn may take several."""

    verb: str  # "next", to let the turn pass
    values: dict[str, Any]  # as a `Line` holds them
    why: str  # in a few words: "Bo is nearly down"


ALL_HIDDEN = "he knows of no foe; set NAME -hidden reveals one"
