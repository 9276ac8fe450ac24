"""One spell's range, duration, saving throw, damage and armour."""

import re
from typing import Any

from msgspec.structs import replace

from onmark.core.limits import MOST_SCORE
from onmark.dice.notation import Dice, parse_dice
from onmark.game.notices import Fix, Notice
from onmark.palladium.model.spell import Spell
from onmark.palladium.model.weapon import Damage
from onmark.palladium.rules.injury import fields
from onmark.sheets.palladium.powers import PERIOD, in_rounds
from onmark.sheets.palladium.reading import READ, Reading
from onmark.sheets.palladium.words import AR, COUNT, DICE, IS, MDC, POOL, SDC, WHOLE, number, pattern

DETAIL = (
    r"(?:(?:effective )?range|duration|(?:mega-)?damage|dmg|saving throws?|save|(?:ppe|isp)(?: cost)?|cost|level"
    r"|casting time|actions?|effect|notes?)"
)
_EACH_LEVEL = r"(?P<levels>(?:\sper\s|/)(?:level|lvl)(?:\sof\s(?:experience|the\s(?:spell\s)?caster))?)?"
_WHOLLY = r"(?![\dDx]|[ ,]{0,2}(?:\+|plus\b|or\s\d|per\b))"  # no more of the value follows
_COST = pattern(rf"\b(?:(?P<unit>ppe|isp)(?: cost)?|cost) ?[:=] ?(?P<cost>{COUNT})(?: (?:ppe|isp))?")
_LEVEL = pattern(rf"\blevel{IS}(?P<level>{COUNT})")
_ACTIONS = pattern(
    rf"\b(?:(?:casting time|takes){IS})?(?P<count>{COUNT})\s(?:melee\s)?(?:actions?|attacks?)(?:\sto\scast|"
    rf"(?=[.,;)]|$))"
)
_RANGE = pattern(
    rf"\brange{IS}(?:(?:self|touch|(?:one\s)?others?|by|or|and|up\sto)\b[ ,/]{{0,2}}){{0,6}}"
    rf"(?:(?P<feet>{WHOLE}) ?(?:feet|foot|ft\b|')(?: ?\([\d.,]{{1,9}} ?k?m\))?{_EACH_LEVEL}{_WHOLLY}"
    r"(?!\s(?:radius|area|diameter))|(?=[.;]|$))"
)
_DURATION = pattern(
    rf"\b(?:duration{IS}|lasts\s(?:for\s)?|for\s(?=\d))(?:instant(?:aneous)?\b|{PERIOD}(?: \({COUNT} "
    rf"(?:melee rounds?|melees?|rounds?|minutes?|seconds)\))?{_EACH_LEVEL}{_WHOLLY}(?! \([^()]{{1,40}}\) per\b))"
)
_NONE = r"(?:none|n/a|not applicable)"
_BUT = r"[,;.]?\s\(?(?:except|but|other\sthan)(?:\s(?:a|to|for|it|can|may|be|the|victims?|targets?)){0,4}\s"
_SAVE = pattern(
    rf"\b(?:saving throws?|save){IS}(?:(?:{_NONE}{_BUT}(?=dodg))?"
    rf"(?:(?P<none>{_NONE})|(?P<standard>standard|yes|normal)"
    r"|(?:vs\.?\s)?(?P<kind>magic|psionics|ritual|poison)"
    r"|(?P<dodge>dodged?)(?:[^.\n\d:]{0,80}?\b(?:of|needs?|roll|vs\.?|against)\s(?:an?\s)?|\s\(?)?(?:"
    r"(?P<total>\d\d)(?:\+| or (?:higher|better|more))?\)?)?))"
    r"(?P<half>[^.\n:\d]{0,50}\bhal(?:f|ves|ved)(?:\sdamage)?\)?"
    r"|\. half damage (?:if|on a) (?:successful(?: save)?|saved?))?"
)
# With no label, as in a player's own notes.
_SAVE_IN_SHORT = pattern(
    r"(?:\A|(?<=[,;:(.]))\s?(?:(?P<dodge>dodge\sto\savoid|can\sbe\sdodged)|(?P<half>save\sfor\shalf(?:\sdamage)?)"
    r"|save\snegates)(?=[.,;)]|$)"
)
_SCALE = rf"(?:\spoints(?:\sof)?)?(?:\s?(?:(?P<mega>{MDC}|md|mega-damage)|{POOL}|sd)\b)?"
_HEALS = pattern(rf"\b(?:heals|restores)\s(?P<dice>{DICE}|{WHOLE}){_SCALE}{_EACH_LEVEL}{_WHOLLY}")
_DAMAGE = pattern(
    rf"(?:\b(?P<label>(?:mega-)?damage|dmg){IS}|\b(?:does|inflicts|deals)\s|\A[\s,;:(-]{{0,4}})"
    rf"(?:none\b|(?P<dice>{DICE})(?!\s(?:melee|round|minute|hour|day|feet|ft)){_SCALE}(?:\sdamage)?{_EACH_LEVEL}"
    rf"(?P<recurs>\s(?:per|each|every)\s(?:melee(?:\sround)?|round))?{_WHOLLY})"
)
_WARDS = pattern(r"\b(?:armou?r|field|shield|barrier|ward|aura|shell|cloak|mail|protect\w*)\b")
_POINTS = pattern(
    rf"(?<![+D\d])(?<!plus )(?:(?P<points>{WHOLE})\s(?P<scale>{MDC}|{SDC})|(?P<first>{MDC}|{SDC}){IS}"
    rf"(?P<after>{WHOLE})){_EACH_LEVEL}{_WHOLLY}"
)
_RATING = pattern(rf"\b{AR}(?:\sof)?{IS}(?P<rating>\d{{1,2}})\b")


class _Figures:
    """The text about one spell, from which each figure is taken once."""

    def __init__(self, reading: Reading, name: str, text: str) -> None:
        self.reading, self.name, self.text = reading, name, text

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        found = wanted.search(self.text)
        if found:
            self.text = self.text[: found.start()] + READ + self.text[found.end() :]
        return found

    def times(self, found: re.Match[str], key: str) -> int:
        """For a figure that is so much a level."""
        if found["levels"] and not self.reading.level:
            self.warn(f"{self.name} goes by level, and the block gives none, so level 1 is assumed", key)
        return max(1, self.reading.level) if found["levels"] else 1

    def dice(self, found: re.Match[str], key: str) -> Dice | None:
        try:
            dice, times = parse_dice(found["dice"].replace(",", "")), self.times(found, key)
            return replace(dice, count=dice.count * times, add=dice.add * times)
        except ValueError as error:
            self.warn(f"{self.name} cannot be rolled: {error}", key)
            return None

    def warn(self, text: str, key: str) -> None:
        self.reading.warnings.append(Notice(text, Fix("spell", key, self.name)))


def with_figures(reading: Reading, spell: Spell, text: str, *, ritual: bool) -> tuple[Spell, str]:
    """The spell with all that its text gives, and the text that is left."""
    figures = _Figures(reading, spell.name, text)
    given: dict[str, Any] = {}
    if spell.cost is None and (found := figures.take(_COST)):
        given |= {"cost": number(found["cost"]), "energy": (found["unit"] or spell.energy).lower()}
    saving = figures.take(_SAVE) or figures.take(_SAVE_IN_SHORT)
    if saving:
        given |= _save(
            saving, "ritual" if ritual else "magic" if given.get("energy", spell.energy) == "ppe" else "psionics"
        )
    if (found := figures.take(_RANGE)) and found["feet"]:
        given["range"] = number(found["feet"]) * figures.times(found, "range")
    if (found := figures.take(_DURATION)) and found["unit"]:
        given["rounds"] = in_rounds(found) * figures.times(found, "rounds")
    given |= _harm_or_help(figures, given.get("rounds", 0))
    if found := figures.take(_LEVEL):
        given["level"] = number(found["level"])
    if not re.search(r"(?i)\b(?:los\w+|extra|additional|gains?)\b|[+-]\d (?:melee )?a", figures.text) and (
        found := figures.take(_ACTIONS)
    ):
        given["actions"] = number(found["count"])
    if given.get("damage") and not saving:
        figures.warn(f"{spell.name} lists no saving throw that was read, so its damage always lands", "save")
    elif given.get("damage") and not given.get("save") and re.search(r"(?i)\bdodged?\b", figures.text):
        figures.warn(f"{spell.name} speaks of a dodge that was not read, so it always lands", "save")
    if re.search(r"(?i)\b(?:damage|dmg) ?:", figures.text):
        figures.warn(f"{spell.name}'s damage was not read, so it does none", "damage")
    capped = {key: min(value, MOST_SCORE) if isinstance(value, int) else value for key, value in given.items()}
    return replace(spell, **capped), figures.text


def _save(found: re.Match[str], standard: str) -> dict[str, Any]:
    said = found.groupdict()
    if said["dodge"]:
        return {"save": "dodge", "strike_total": int(said.get("total") or 0)}
    return {} if said.get("none") else {"save": (said.get("kind") or standard).lower(), "half": bool(said["half"])}


def _harm_or_help(figures: _Figures, rounds: int) -> dict[str, Any]:
    if found := figures.take(_HEALS):
        return {"heals": figures.dice(found, "heals")}
    if (found := figures.take(_DAMAGE)) and found["dice"]:
        dice, mega = figures.dice(found, "damage"), found["mega"] or (found["label"] or "").lower().startswith("mega")
        if found["recurs"] and not rounds:
            figures.warn(
                f"{figures.name} harms every round, and no duration was read, so it goes on until lifted", "rounds"
            )
        return {"damage": dice and Damage(dice, bool(mega)), "every": int(bool(dice and found["recurs"]))}
    if not _WARDS.search(f"{figures.name} {figures.text}") or not (found := figures.take(_POINTS)):
        return {}
    points = min(number(found["points"] or found["after"]) * figures.times(found, "armor"), MOST_SCORE)
    changes = {fields.MEGA if (found["scale"] or found["first"])[0] in "Mm" else fields.ORDINARY: points}
    if rating := figures.take(_RATING):
        changes[fields.RATING] = int(rating["rating"])
    return {"changes": tuple(changes.items())}
