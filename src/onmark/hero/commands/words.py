"""The words, keys and kinds of value that several commands share."""

from onmark.core.text import one_line
from onmark.hero.model.dice import read_damage
from onmark.language import kinds
from onmark.language.command import Key, Word

DISTANCE = kinds.number(0)
MANEUVER = kinds.from_text("MANEUVER", one_line, offers="maneuver")
SLOT = kinds.from_text("SLOT", one_line, offers="slot")
DAMAGE = kinds.from_text("DICE", read_damage, examples=("1d6", "2d6", "1d6+3", "1½d6", "1d6 killing", "3"))

ONE = Word("who", kinds.FIGHTER)
GROUP = Word("who", kinds.GROUP)
SEVERAL = Word("who", kinds.GROUP, many=True)

MOD = Key("mod", kinds.WHOLE, "any modifier to the roll")
VS = Key("vs", kinds.choice("pd", "ed", "mental", "none"), "the defence that it meets (pd); none is NND")
