"""What a token says of its fighter: to those who may know his numbers, and to those who may not."""

from onmark.game.views import Row
from onmark.web.map.scene import Look

BYSTANDERS_COLOUR = 4  # grey
_PERCENT_FOR = {"unhurt": 100, "scratched": 80, "hurt": 55, "badly hurt": 25}  # any other word is 0


def in_numbers(row: Row, calm: list[str], colour: int, up: bool) -> Look:
    meters = [meter for meter in row.meters if meter.most > 0]
    percent = max(0, min(100, round(100 * meters[0].now / meters[0].most))) if meters else 100
    words = ", ".join(f"{meter.label} {meter.now}/{meter.most}" for meter in meters)
    return in_words(row.health, row.conditions, calm, colour, up)._replace(health=percent, words=words)


def in_words(health: str, conditions: list[str], calm: list[str], colour: int, up: bool) -> Look:
    alarm = any(one not in calm for one in conditions)
    return Look(colour, _PERCENT_FOR.get(health, 0), health, [one.replace("_", " ") for one in conditions], alarm, up)
