"""What is said first of some odds."""

from typing import NamedTuple

from onmark.game.odds import Odds
from onmark.game.odds_text import amount, percent
from onmark.web.forms.labels import words

_HARM = ("injury", "stun", "damage")
_GAINS = (*_HARM, "body", "effect", "healed", "penalty", "knockback", "distance")  # as against costs, such as energy
_CERTAIN = 1 - 1e-9
_AIMS = {"success": "to succeed", "held": "to hold", "prone": "to floor", "disarmed": "to disarm", "placed": "to place"}


class Headline(NamedTuple):
    name: str  # of the amount or the chance
    figure: str
    words: str
    rest: str = ""  # which is left out where there is little room


def headline(odds: Odds, compared: bool = False) -> Headline | None:
    """What the action is for. Ways that are `compared` all lead with the same amount, even if it is nothing."""
    means = odds.all_means()
    main = next(iter(means), "")
    harmless = f", with no {words(main)}" if main in _HARM and not means[main] else ""

    def average(name: str, rest: str = "") -> Headline:
        return Headline(name, amount(name, means[name]), words(name), f" on average{rest}")

    if compared and main in _HARM:
        return average(main)
    if gain := next((name for name in means if name in _GAINS and means[name]), ""):
        return average(gain, "" if "success" in odds.chances else harmless)
    if aim := next((name for name in _AIMS if name in odds.chances), ""):
        is_a_formality = odds.chances[aim] > _CERTAIN and not odds.needs
        return None if is_a_formality else Headline(aim, percent(odds.chances[aim]), _AIMS[aim])
    if "hit" in odds.chances:
        return Headline("hit", percent(odds.chances["hit"]), "to work" if main == "effect" else "to hit", harmless)
    return average(main) if main in _GAINS or (main and len(odds.distributions.get(main, ())) > 1) else None


def says_anything(odds: Odds) -> bool:
    """A reload, say, leaves nothing to chance."""
    varies = any(len(one) > 1 for one in odds.distributions.values())
    in_doubt = any(0 < chance < _CERTAIN for chance in odds.chances.values())
    return bool(headline(odds) or odds.needs or varies or in_doubt or (odds.remarks and odds.chances))


def charted(odds: Odds) -> str:
    """The distribution that is drawn as columns: that of the headline, or the main one if there is none."""
    lead = headline(odds)
    return lead.name if lead else next(iter(odds.distributions), "")
