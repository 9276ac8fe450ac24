"""A fighter's card, with what was defaulted, corrected or not understood."""

from typing import Any

from msgspec import Struct

from onmark.core import effects, pools
from onmark.core.state import Fighter
from onmark.core.text import in_words
from onmark.game.game import AnyGame
from onmark.game.notices import Notice
from onmark.game.sheet import Sheet, as_read
from onmark.game.views import Card
from onmark.language.writing import as_typed


class FullCard(Struct):
    name: str
    system: str
    card: Card
    notices: list[Notice]

    @property
    def warnings(self) -> list[str]:
        return [notice.text for notice in self.notices]

    def text(self) -> str:
        lines = [self.name]
        numbered = list(enumerate(self.notices, 1))
        serious = [self._worded(number, notice) for number, notice in numbered if notice.serious]
        minor = [self._worded(number, notice) for number, notice in numbered if not notice.serious]
        for heading, items in {
            "To check first": serious,
            **self.card.sections,
            "Guessed or not understood": minor,
        }.items():
            if items:
                lines += [f"  {heading}", *(f"    {item}" for item in items)]
        return "\n".join(lines)

    def _worded(self, number: int, notice: Notice) -> str:
        return f"{number}. {notice.text}" + (f" To correct it: {notice.fix.line(self.name)}" if notice.fix else "")

    def result(self) -> dict[str, Any]:
        return {
            "system": self.system,
            "name": self.name,
            "warnings": self.warnings,
            "weapons": self.card.weapons,
            "stats": self.card.stats,
            **self.card.extra,
        }


def sheet_card(game: AnyGame, sheet: Sheet) -> FullCard:
    fighter = sheet.fighter(game.fighter_type)
    card = _card(game, fighter)
    game.try_out(card, fighter)
    return FullCard(fighter.name, sheet.system, card, sheet.open_notices(fighter))


def fighter_card(game: AnyGame, system: str, fighter: Fighter) -> FullCard:
    card, sheet = _card(game, fighter), as_read(fighter)
    card.extra = {**card.extra, "scores": game.scores(fighter)}
    if sheet is not None:
        read = game.card(sheet.fighter(game.fighter_type)).stats
        changed = [key for key, value in card.stats.items() if read.get(key, value) != value]
        card.sections["Corrected"] = [
            f"{in_words(key)} {as_typed(card.stats[key])} (sheet: {as_typed(read[key])})" for key in changed
        ]
    if defaults := [key for key in fighter.defaulted if card.stats.get(key) and key not in game.taken_for_granted]:
        words = (word for items in card.sections.values() for item in items for word in item.split())
        spelt = {word.replace(".", ""): word for word in words}  # as the card has them: DX, or P.E.
        names = [spelt.get(key.upper(), in_words(key)) for key in defaults]
        card.sections["Left at the default"] = [", ".join(names)]
    return FullCard(fighter.name, system, card, sheet.open_notices(fighter) if sheet else [])


def _card(game: AnyGame, fighter: Fighter) -> Card:
    card = game.card(fighter)
    if fighter.pools:
        card.sections["Pools"] = [pools.in_full(pool) for pool in fighter.pools]
    if fighter.kept_effects:
        card.sections["Effects kept"] = [
            effects.described(kept.effect) + (f", for {kept.spends.points} {kept.spends.pool}" if kept.spends else "")
            for kept in fighter.kept_effects
        ]
    return card
